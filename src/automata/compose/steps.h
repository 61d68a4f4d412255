/* The steps of the flat product from one tuple, which has a state for each component. The cost does
 * not depend on the edges that wait for another component. */
#pragma once

#include "automata/compose/composition.h"

/* Starts as {}. */
typedef struct {
  EVEREST_VEC(EverestNetworkStep) list;
  /* private */
  EverestIds edge_indices;
} EverestNetworkSteps;

void everest_network_steps_clear(EverestNetworkSteps *self);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(EverestNetworkSteps, everest_network_steps_clear)

/* Returns the `edge_index` of `component`, once the ports and the alphabet are complete. */
EverestEdge *everest_network_index_edges(const EverestNetwork *network, guint32 component);

/* Replaces `steps` by the hidden steps of `tuple` and those with `label` of the network's alphabet,
 * or with any label for EVEREST_NONE. They are ordered by their first move, then their second. */
void everest_network_list_steps(const EverestNetwork *network, const guint32 *tuple,
                                EverestLabelId label, EverestNetworkSteps *steps);

/* Returns the label of `step` in the network's alphabet. */
static inline EverestLabelId everest_network_get_step_label(const EverestNetwork *network,
                                                            const EverestNetworkStep *step)
{
  return step->second.component == EVEREST_NONE
             ? network->components[step->first.component].visible_as[step->first.label]
             : EVEREST_TAU;
}

/* Undoes `step` if `forward` is false. */
static inline void everest_network_apply_step(guint32 *tuple, const EverestNetworkStep *step,
                                              bool forward)
{
  tuple[step->first.component] = forward ? step->first.to : step->first.from;
  if (step->second.component != EVEREST_NONE)
    tuple[step->second.component] = forward ? step->second.to : step->second.from;
}
