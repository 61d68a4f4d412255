/* Time events that cannot occur, because a shorter one always leaves their state first. */
#pragma once

#include "parser/statechart/data/data.h"

/* Whether `transition` has such a time event. Only an unguarded transition counts as leaving. */
bool everest_chart_is_preempted(const EverestChart *chart, guint32 transition);
/* Appends a warning that lists them, if there are any, to the chart's notes. */
void everest_chart_warn_of_preempted_timers(EverestChart *chart);
