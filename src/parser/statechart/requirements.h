/* Which of a chart's requirements some transitions cover. */
#pragma once

#include "parser/statechart/chart.h"

/* Sets `covered` and `uncovered` to new lists of names, or leaves both if `chart` has no
 * requirements. `taken` holds indices of transitions. */
void everest_chart_list_requirements(const EverestChart *chart, const EverestKeyTable *taken,
                                     GPtrArray **covered, GPtrArray **uncovered);
