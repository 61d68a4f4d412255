/* Maps the states and edges of a reduced composition back to its components. A tuple has one state
 * for each component. */
#pragma once

#include "automata/compose/composition.h"
#include "automata/compose/tree.h"

/* Past these, a composition keeps numbered states and no projection. */
constexpr guint32 EVEREST_MAX_PROJECTED_STATES = 10000;
constexpr guint32 EVEREST_MAX_PROJECTED_INTERMEDIATE_STATES = 100000;

/* Immutable; the `origin` of the composed model. */
typedef struct {
  EverestModelOrigin origin;
  EverestNetwork *network;
  guint32 *tuples; /* for each state of the model, a reachable tuple that it stands for */
  /* private */
  EverestTree *tree;
  EverestStateId *state_of; /* by state of the tree's root */
} EverestProjection;

EVEREST_DEFINE_VEC(EverestComponentMoves, EverestComponentMove);

/* Names the states of `model` by those of the components, and sets its `origin`, if it is within
 * the limits. Takes `tree`, which was built with marks, and `state_of`. */
[[nodiscard]] bool everest_projection_attach(EverestLts *model, EverestTree *tree,
                                             EverestStateId *state_of, EverestBudget *budget,
                                             GError **error);

static inline const EverestProjection *everest_lts_get_projection(const EverestLts *model)
{
  return model->origin && model->origin->kind == EVEREST_ORIGIN_COMPOSITION
             ? (const EverestProjection *)model->origin
             : nullptr;
}

/* Sets `tuple` to the initial one, and takes the hidden steps that stay in the initial state of the
 * model. Appends them to `moves`. */
void everest_projection_start(const EverestProjection *self, guint32 *tuple,
                              EverestComponentMoves *moves);
/* Advances `tuple` along an `edge` of its state, and then by the hidden steps that stay in the
 * edge's target. Appends one such run to `moves`. Returns false if a bounded search finds none. */
bool everest_projection_follow_edge(const EverestProjection *self, guint32 *tuple, EverestEdge edge,
                                    EverestComponentMoves *moves);
