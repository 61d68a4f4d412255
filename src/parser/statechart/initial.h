/* Initial states for the regions that have no marker. */
#pragma once

#include "parser/statechart/chart.h"

/* Where a region's initial state is needed and evident, sets it and adds a note. The transitions of
 * `chart` must have their scopes. */
void everest_chart_infer_initial_states(EverestChart *chart);
