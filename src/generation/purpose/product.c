#include "generation/purpose/product.h"

#include "base/i18n.h"
#include "generation/purpose/buckets.h"

/* After the first ACCEPT the search goes on for this many of the specification's states, to find
 * shorter ways, and ways back from outputs that lead aside. It exhausts a small model. */
constexpr int AFTERTHOUGHT = 30000;

constexpr int OWN_STEP_COST = 4;
constexpr int OTHER_STEP_COST = 5;
constexpr int REFUSAL_COST = 10; /* on top, for an input that the specification itself may refuse */

/* Two searches take turns: breadth first, which misses nothing in an infinite model, and one that
 * goes on from wherever the purpose has got furthest, which finds a deep goal in a wide model. */
typedef struct {
  EverestAimProduct *product;
  guint32 next_in_breadth;
  EverestBuckets by_distance;
  guint64 work;
} Search;

static void search_clear(Search *self)
{
  everest_buckets_clear(&self->by_distance);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Search, search_clear)

static gboolean needs_expanding(const EverestAimProduct *self, guint32 node)
{
  guint32 distance = everest_aim_product_distance(self, node);
  return !self->nodes.data[node].expanded && distance != 0 && distance != EVEREST_NONE;
}

static guint32 reach(Search *self, guint64 pair, guint32 parent, EverestLabelId label)
{
  EverestAimProduct *product = self->product;
  guint32 node = everest_key_table_add(&product->pairs, pair);
  if (node < product->nodes.len)
    return node;
  everest_search_tree_add_node(&product->tree, parent, label);
  everest_vec_push(&product->nodes,
                   (EverestAimProductNode){.cost = EVEREST_NONE, .best = EVEREST_NONE});
  guint32 distance = everest_aim_product_distance(product, node);
  if (distance < everest_aim_product_distance(product, product->nearest))
    product->nearest = node;
  if (needs_expanding(product, node))
    everest_buckets_push(&self->by_distance, distance, node);
  return node;
}

/* Of the purpose's states in `set`, the one nearest to ACCEPT. */
static EverestStateId find_nearest_purpose_state(const EverestAimProduct *self, EverestSetId set)
{
  EverestIdSpan members = everest_suspension_members(self->suspension, set);
  guint64 nearest = G_MAXUINT64;
  for (gsize i = 0; i < members.len; i++) {
    EverestStateId state = self->purpose_states->data[members.data[i]];
    nearest = MIN(nearest, everest_key(self->aim->distance[state], state));
  }
  return everest_key_low(nearest);
}

static gboolean expand(Search *self, guint32 node, EverestBudget *budget, GError **error)
{
  EverestAimProduct *product = self->product;
  EverestEdges edges;
  if (!everest_suspension_edges(product->suspension, everest_aim_product_set(product, node), &edges,
                                budget, error))
    return FALSE;
  EverestStateId purpose_state = everest_aim_product_purpose_state(product, node);
  const EverestAimStep *steps = everest_aim_steps(product->aim, purpose_state);
  product->nodes.data[node].first = (guint32)product->edges.len;
  EVEREST_FOR_EDGES(edge, edges) {
    EverestAimStep step = steps[edge->label];
    if (product->purpose_states) {
      step.target = find_nearest_purpose_state(product, edge->target);
      step.own = step.target != purpose_state;
    }
    guint32 target = reach(self, everest_key(edge->target, step.target), node, edge->label);
    everest_vec_push(&product->edges, (EverestAimProductEdge){edge->label, target, step.own});
    self->work += everest_suspension_members(product->suspension, edge->target).len;
  }
  product->nodes.data[node].end = (guint32)product->edges.len;
  product->nodes.data[node].expanded = TRUE;
  everest_budget_advance(budget, ++product->expanded);
  return everest_budget_check(budget, error);
}

/* EVEREST_NONE when nothing is left. */
static guint32 next_node(Search *self)
{
  const EverestAimProduct *product = self->product;
  if (product->expanded % 2) {
    guint32 node = everest_buckets_pop(&self->by_distance);
    while (node != EVEREST_NONE && !needs_expanding(product, node))
      node = everest_buckets_pop(&self->by_distance);
    return node;
  }
  for (; self->next_in_breadth < product->nodes.len; self->next_in_breadth++)
    if (needs_expanding(product, self->next_in_breadth))
      return self->next_in_breadth;
  return EVEREST_NONE;
}

EverestAimProduct *everest_aim_product_explore(EverestSource *source, EverestAim *aim,
                                               const EverestIds *purpose_states, gboolean whole,
                                               EverestBudget *budget, GError **error)
{
  everest_budget_begin(budget, N_("looking for the goal"), 0);
  g_autoptr(EverestAimProduct) product = g_new0(EverestAimProduct, 1);
  product->alphabet = source->alphabet;
  product->aim = aim;
  product->purpose_states = purpose_states;
  product->suspension = everest_suspension_new_for_source(source, budget, error);
  if (!product->suspension)
    return NULL;
  g_auto(Search) search = {.product = product};
  reach(&search, everest_key(0, purpose_states ? find_nearest_purpose_state(product, 0) : 0),
        EVEREST_NONE, EVEREST_TAU);

  guint64 limit = G_MAXUINT64;
  guint32 node;
  while ((node = next_node(&search)) != EVEREST_NONE && search.work < limit) {
    if (!expand(&search, node, budget, error))
      return NULL;
    if (!whole && everest_aim_product_distance(product, product->nearest) == 0)
      limit = MIN(limit, search.work + AFTERTHOUGHT);
  }
  product->exhausted = node == EVEREST_NONE;
  return g_steal_pointer(&product);
}

void everest_aim_product_free(EverestAimProduct *self)
{
  g_clear_pointer(&self->suspension, everest_suspension_free);
  everest_search_tree_clear(&self->tree);
  everest_key_table_clear(&self->pairs);
  everest_vec_clear(&self->nodes);
  everest_vec_clear(&self->edges);
  g_free(self);
}

static guint32 step_cost(const EverestAimProduct *self, guint32 node,
                         const EverestAimProductEdge *edge)
{
  gboolean refusable =
      everest_alphabet_is_input(self->alphabet, edge->label) &&
      everest_suspension_refuser(self->suspension, everest_aim_product_set(self, node),
                                 edge->label) != EVEREST_NONE;
  return (edge->own ? OWN_STEP_COST : OTHER_STEP_COST) + (refusable ? REFUSAL_COST : 0);
}

/* Among equally good edges: the purpose's own, then an observation, then the first label. */
static guint64 preference(const EverestAimProduct *self, guint32 index)
{
  const EverestAimProductEdge *edge = &self->edges.data[index];
  return everest_key(2 * !edge->own + everest_alphabet_is_input(self->alphabet, edge->label),
                     index);
}

/* Dijkstra's algorithm, backwards from the nodes that accept. */
gboolean everest_aim_product_plan(EverestAimProduct *self, EverestBudget *budget, GError **error)
{
  g_autofree guint32 *last_into = everest_new_unset(self->nodes.len);
  g_autofree guint32 *previous = everest_new(guint32, self->edges.len);
  g_autofree guint32 *source = everest_new(guint32, self->edges.len);
  g_auto(EverestBuckets) queue = {0};
  for (guint32 node = 0; node < self->nodes.len; node++) {
    for (guint32 edge = self->nodes.data[node].first; edge < self->nodes.data[node].end; edge++) {
      source[edge] = node;
      previous[edge] = last_into[self->edges.data[edge].target];
      last_into[self->edges.data[edge].target] = edge;
    }
    if (everest_aim_product_distance(self, node) == 0) {
      self->nodes.data[node].cost = 0;
      everest_buckets_push(&queue, 0, node);
    }
  }
  guint64 done = 0;
  for (guint32 node; (node = everest_buckets_pop(&queue)) != EVEREST_NONE;) {
    if (!everest_budget_tick(budget, ++done, error))
      return FALSE;
    if (self->nodes.data[node].cost < queue.lowest)
      continue;
    for (guint32 edge = last_into[node]; edge != EVEREST_NONE; edge = previous[edge]) {
      EverestAimProductNode *from = &self->nodes.data[source[edge]];
      guint32 cost =
          self->nodes.data[node].cost + step_cost(self, source[edge], &self->edges.data[edge]);
      if (cost < from->cost)
        everest_buckets_push(&queue, cost, source[edge]);
      if (cost < from->cost ||
          (cost == from->cost && preference(self, edge) < preference(self, from->best))) {
        from->cost = cost;
        from->best = edge;
      }
    }
  }
  return TRUE;
}
