/* Maps the states and edges of an unfolded chart back to its vertices and transitions. The model
 * keeps neither, so the chart is executed again, only as far as it is asked. Serves one thread. */
#pragma once

#include "parser/statechart/snapshot.h"

typedef struct EverestChartReplay EverestChartReplay;

/* Borrows `model`, whose origin is a chart, and `budget`. */
EverestChartReplay *everest_chart_replay_new(const EverestLts *model, EverestBudget *budget,
                                             GError **error);
void everest_chart_replay_free(EverestChartReplay *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(EverestChartReplay, everest_chart_replay_free)

/* The transitions that fire before the model's initial state. */
EverestIdSpan everest_chart_replay_get_initial_transitions(const EverestChartReplay *self);
/* Appends the transitions that `edge` of the reachable state `source` can fire to `transitions`. */
[[nodiscard]] bool everest_chart_replay_list_transitions(EverestChartReplay *self,
                                                         EverestStateId source, EverestEdge edge,
                                                         EverestIds *transitions, GError **error);
/* The configuration of the reachable `state`, valid until the next call of any function. */
const EverestSnapshot *everest_chart_replay_get_snapshot(EverestChartReplay *self,
                                                         EverestStateId state, GError **error);
