/* Inputs that distinguish two nodes of a symbolic model. */
#pragma once

#include "generation/symbolic/inputs.h"

/* Replaces `inputs` by a short sequence, last input first, that is specified in `node` and has a
 * response that `other_node` forbids. That is taken to ignore inputs that it does not specify. The
 * result is empty if the bounded search finds none, or if `other_node` is EVEREST_NONE. */
void everest_symbolic_find_probes(EverestSymbolicModel *self, guint32 node, guint32 other_node,
                                  GRand *random, EverestIds *inputs);
