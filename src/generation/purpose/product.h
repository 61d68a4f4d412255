/* The product of a specification's suspension automaton and a purpose, as far as it is needed. */
#pragma once

#include "automata/search-tree.h"
#include "automata/suspension.h"
#include "generation/purpose/aim.h"

typedef struct {
  EverestLabelId label;
  guint32 target;
  gboolean own; /* one of the purpose's own actions */
} EverestAimProductEdge;

typedef struct {
  guint32 first, end; /* its edges */
  gboolean expanded;  /* never one that accepts or refuses */
  /* Set by everest_aim_product_plan(): the cost of getting to ACCEPT and the edge to take, or
   * EVEREST_NONE for both where no way is known. */
  guint32 cost, best;
} EverestAimProductNode;

/* Node 0 is the initial one. */
typedef struct {
  const EverestAlphabet *alphabet;
  EverestAim *aim;
  const EverestIds *purpose_states; /* see hidden.h; or NULL */
  EverestSuspension *suspension;
  EverestSearchTree tree;
  EverestKeyTable pairs; /* by node: its set and its state of the purpose */
  EVEREST_VEC(EverestAimProductNode) nodes;
  EVEREST_VEC(EverestAimProductEdge) edges;
  guint32 nearest; /* the first node whose purpose got nearest to ACCEPT */
  guint64 expanded;
  gboolean exhausted; /* nothing is left to expand */
} EverestAimProduct;

/* Borrows `source` and `aim`. Explores all of the product if `whole`, and otherwise until a
 * while after the first ACCEPT. */
EverestAimProduct *everest_aim_product_explore(EverestSource *source, EverestAim *aim,
                                               const EverestIds *purpose_states, gboolean whole,
                                               EverestBudget *budget, GError **error);
void everest_aim_product_free(EverestAimProduct *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(EverestAimProduct, everest_aim_product_free)

gboolean everest_aim_product_plan(EverestAimProduct *self, EverestBudget *budget, GError **error);

static inline EverestSetId everest_aim_product_set(const EverestAimProduct *self, guint32 node)
{
  return everest_key_high(self->pairs.keys.data[node]);
}

static inline EverestStateId everest_aim_product_purpose_state(const EverestAimProduct *self,
                                                               guint32 node)
{
  return everest_key_low(self->pairs.keys.data[node]);
}

/* As EverestAim's `distance`. */
static inline guint32 everest_aim_product_distance(const EverestAimProduct *self, guint32 node)
{
  return self->aim->distance[everest_aim_product_purpose_state(self, node)];
}
