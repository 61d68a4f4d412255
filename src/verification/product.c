#include "verification/product.h"

#define NO_NODE G_MAXUINT64

constexpr int PREFETCH_DISTANCE = 4;

static guint32 new_node(EverestProduct *self, guint32 state, guint32 observer_state)
{
  everest_vec_push(&self->nodes, everest_key(state, observer_state));
  return (guint32)self->nodes.len - 1;
}

static guint32 node_of(EverestProduct *self, guint32 state, guint32 observer_state)
{
  while (self->first_node.len <= state)
    everest_vec_push(&self->first_node, NO_NODE);
  guint64 *first = &self->first_node.data[state];
  if (*first == NO_NODE)
    *first = everest_key(observer_state, new_node(self, state, observer_state));
  if (everest_key_high(*first) == observer_state)
    return everest_key_low(*first);
  guint32 other = everest_key_table_add(&self->other_keys, everest_key(state, observer_state));
  if (other == self->other_nodes.len)
    everest_vec_push(&self->other_nodes, new_node(self, state, observer_state));
  return self->other_nodes.data[other];
}

gboolean everest_product_init(EverestProduct *self, const EverestQuestion *question,
                              const EverestLts *specification, const guint32 *specification_summary,
                              const EverestLts *implementation,
                              const guint32 *implementation_summary, EverestBudget *budget,
                              GError **error)
{
  if (!everest_side_init(&self->implementation, implementation, implementation_summary, FALSE,
                         budget, error) ||
      !everest_observer_init(&self->observer, question, specification, specification_summary,
                             implementation->alphabet, budget, error))
    return FALSE;
  node_of(self, self->implementation.initial, self->observer.initial);
  everest_vec_push(&self->first, 0);
  return TRUE;
}

void everest_product_clear(EverestProduct *self)
{
  everest_side_clear(&self->implementation);
  everest_observer_clear(&self->observer);
  everest_vec_clear(&self->nodes);
  everest_vec_clear(&self->first_node);
  everest_key_table_clear(&self->other_keys);
  everest_vec_clear(&self->other_nodes);
  everest_vec_clear(&self->first);
  everest_vec_clear(&self->edges);
  everest_vec_clear(&self->faulty);
}

static void add_edge(EverestProduct *self, guint64 from, EverestCursor *cursor, EverestEdge edge)
{
  guint32 next = everest_observer_step(&self->observer, cursor, edge.label);
  guint64 to = everest_key(edge.target, next);
  if (next == EVEREST_OFF_SPEC && self->observer.question->relation != EVEREST_RELATION_LANGUAGE)
    everest_vec_last(&self->faulty) = TRUE;
  else if (next != EVEREST_UNWATCHED &&
           (to != from || edge.label != self->observer.alphabet->delta))
    everest_vec_push(&self->edges, everest_edge(edge.label, node_of(self, edge.target, next)));
}

static void prefetch(const EverestProduct *self)
{
  gsize next = self->faulty.len + PREFETCH_DISTANCE;
  if (next + 2 * PREFETCH_DISTANCE >= self->nodes.len)
    return;
  guint64 near = self->nodes.data[next + PREFETCH_DISTANCE];
  guint64 far = self->nodes.data[next + 2 * PREFETCH_DISTANCE];
  everest_side_prefetch(&self->implementation, everest_key_high(near), everest_key_high(far));
  everest_observer_prefetch(&self->observer, everest_key_low(near), everest_key_low(far));
  if (self->implementation.subsets)
    return;
  EverestStateId state = everest_key_high(self->nodes.data[next]);
  EVEREST_FOR_EDGES(edge, everest_lts_edges(self->implementation.lts, state))
    if (edge->target < self->first_node.len)
      everest_prefetch(&self->first_node.data[edge->target]);
}

gboolean everest_product_expand(EverestProduct *self, EverestBudget *budget, GError **error)
{
  prefetch(self);
  guint64 node = self->nodes.data[self->faulty.len];
  EverestMoves moves;
  EverestCursor cursor;
  if (!everest_budget_tick(budget, self->faulty.len, error) ||
      !everest_side_moves(&self->implementation, everest_key_high(node), &moves, budget, error) ||
      !everest_observer_open(&self->observer, everest_key_low(node), &cursor, budget, error))
    return FALSE;
  everest_vec_push(&self->faulty, everest_observer_judge(&self->observer, everest_key_low(node)) ==
                                      EVEREST_SIGHT_FAULT);
  EVEREST_FOR_EDGES(edge, moves.edges)
    add_edge(self, node, &cursor, *edge);
  if (moves.delta_loop)
    add_edge(self, node, &cursor,
             everest_edge(self->observer.alphabet->delta, everest_key_high(node)));
  everest_vec_push(&self->first, (guint32)self->edges.len);
  return TRUE;
}

guint64 everest_product_work(const EverestProduct *self)
{
  return self->edges.len + self->faulty.len + everest_side_work(&self->implementation) +
         everest_side_work(&self->observer.specification);
}
