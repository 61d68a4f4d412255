/* Bounds the input sequences that prove a transition, by counting the states that an implementation
 * must have to hide a fault behind them (see proof.h). A clique is a set of pairwise
 * distinguishable states. If every state takes every input, the minimal machine is one clique. */
#pragma once

#include "generation/complete/pairs.h"

typedef struct {
  guint32 max_states;   /* of an implementation */
  guint32 largest_size; /* of a clique */
  /* private */
  const EverestMealy *machine;
  EverestIds *cliques_by_state; /* by state; each is in one at least */
  EverestIds counts;            /* by clique: its size, plus the visits to it on the current path */
} EverestCliques;

/* Borrows the machine of `pairs`. `max_states` is still to be set. */
[[nodiscard]] bool everest_cliques_init(EverestCliques *self, const EverestPairs *pairs,
                                        EverestBudget *budget, GError **error);
/* The same for a minimal machine that specifies every input. */
void everest_cliques_init_single(EverestCliques *self, const EverestMealy *machine);
void everest_cliques_clear(EverestCliques *self);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(EverestCliques, everest_cliques_clear)

/* Appends `state` to the current path. Returns whether a count now exceeds `max_states`, so that
 * the path need not be extended. */
bool everest_cliques_push_state(EverestCliques *self, guint32 state);
void everest_cliques_pop_state(EverestCliques *self, guint32 state);

/* Whether the paths after all transitions number at most about `max_path_count`. */
bool everest_cliques_fit_limit(EverestCliques *self, guint64 max_path_count);
