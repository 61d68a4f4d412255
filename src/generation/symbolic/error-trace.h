/* Shorter traces for the run-time errors of a symbolic model. */
#pragma once

#include "generation/symbolic/model.h"

/* If `error` is the latest that everest_symbolic_follow() reported, replaces it by a run-time error
 * with the shortest trace that a bounded search finds. Otherwise does nothing. */
void everest_symbolic_shorten_error(EverestSymbolicModel *self, GError **error);
