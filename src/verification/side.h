/* One model as a deterministic automaton with δ: read in place when it is deterministic already,
 * and through the subset construction otherwise. */
#pragma once

#include "automata/suspension.h"

typedef struct {
  EverestEdges edges;
  guint32 inputs;      /* how many of them are inputs */
  gboolean delta_loop; /* beside `edges` */
} EverestMoves;

typedef struct {
  const EverestLts *lts;
  guint32 initial;
  EverestSuspension *subsets; /* NULL when read in place */
  /* private */
  const guint32 *summary;
  gboolean sure_inputs;
  EVEREST_VEC(EverestMoves) known;
  EverestEdgeStore store;
  EverestEdgeVec scratch;
} EverestProductSide;

/* What reading a model in place needs; NULL if it is not deterministic. Free with g_free(). */
guint32 *everest_side_summarise(const EverestLts *lts);

/* Borrows `lts` and `summary`, which may be NULL. With `sure_inputs`, a set has only the inputs
 * that all its stable states accept, as uioco asks. */
gboolean everest_side_init(EverestProductSide *self, const EverestLts *lts, const guint32 *summary,
                           gboolean sure_inputs, EverestBudget *budget, GError **error);
void everest_side_clear(EverestProductSide *self);

gboolean everest_side_subset_moves(EverestProductSide *self, EverestSetId set, EverestMoves *moves,
                                   EverestBudget *budget, GError **error);

static inline gboolean everest_side_moves(EverestProductSide *self, guint32 state,
                                          EverestMoves *moves, EverestBudget *budget,
                                          GError **error)
{
  if (self->subsets)
    return everest_side_subset_moves(self, state, moves, budget, error);
  *moves = (EverestMoves){everest_lts_edges(self->lts, state), self->summary[state] >> 1,
                          (gboolean)(self->summary[state] & 1)};
  return TRUE;
}

/* For a queue of states: `near` will be asked for its moves soon, and `far` after that. */
static inline void everest_side_prefetch(const EverestProductSide *self, guint32 near, guint32 far)
{
  if (self->subsets)
    return;
  everest_prefetch(&self->lts->first[far]);
  everest_prefetch(&self->summary[far]);
  everest_prefetch(everest_lts_edges(self->lts, near).begin);
  everest_prefetch(everest_lts_edges(self->lts, near).end);
}

/* Effort so far, in edges of a plain search. */
guint64 everest_side_work(const EverestProductSide *self);
char *everest_side_state_name(const EverestProductSide *self, guint32 state);
