/* A call lists every gate that its callee can come to use, so N transitions back to one state with
 * N labels need N² gate names. If they `exit` instead, and the state's process is `body >> itself`,
 * one call remains, and the other processes need only the gates up to their `exit`. The internal
 * step of `>>` is inert. */
#pragma once

#include "parser/lotos/from-chart/processes.h"

/* Rewrites the calls of the hub in this way, if there is one whose gate lists would be long.
 * Returns false, with no change, if the hub is not a top-level process. */
bool everest_chart_processes_merge_hub_calls(EverestChartProcesses *self);
