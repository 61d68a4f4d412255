#include "generation/complete/evidence.h"

static EverestEvidenceNode *node_at(const EverestEvidence *self, guint32 node)
{
  return &self->nodes.data[node];
}

static guint32 *edge_at(const EverestEvidence *self, guint32 node, guint32 input)
{
  return &self->next.data[node * self->machine->inputs.len + input];
}

static guint32 new_node(EverestEvidence *self, guint32 state, guint32 parent, guint32 input)
{
  EverestEvidenceNode fresh = {state, parent, input, EVEREST_NONE, 0, FALSE};
  if (self->unused.len) {
    *node_at(self, everest_vec_last(&self->unused)) = fresh;
    return everest_vec_pop(&self->unused);
  }
  everest_vec_push(&self->nodes, fresh);
  everest_ids_extend(&self->next, self->nodes.len * self->machine->inputs.len, EVEREST_NONE);
  return (guint32)self->nodes.len - 1;
}

static void count_waiting(EverestEvidence *self, guint32 node, guint32 change)
{
  if (everest_evidence_in_basis(self, node))
    node_at(self, node)->waiting += change;
  for (; !everest_evidence_in_basis(self, node); node = node_at(self, node)->parent)
    node_at(self, node)->waiting += change;
}

static void link_test(EverestEvidence *self, guint32 node, guint32 test)
{
  self->tests.data[test].next = node_at(self, node)->ending;
  node_at(self, node)->ending = test;
}

static guint32 unlink_test(EverestEvidence *self, guint32 node)
{
  guint32 test = node_at(self, node)->ending;
  node_at(self, node)->ending = self->tests.data[test].next;
  return test;
}

static void append_step(EverestEvidence *self, guint32 test, guint32 input)
{
  self->tests.data[test].last =
      everest_search_tree_add_node(&self->steps, self->tests.data[test].last, input);
}

/* The node of the basis nearest to `target` at which a test ends; or 0, where a new one starts. */
static guint32 nearest_end(const EverestEvidence *self, guint32 target)
{
  const guint16 *distance = self->distance + (gsize)target * self->machine->states;
  guint32 nearest = 0;
  for (guint32 node = 1; node < self->machine->states; node++)
    if (distance[node] < distance[nearest] && node_at(self, node)->ending != EVEREST_NONE)
      nearest = node;
  return nearest;
}

static gboolean must_climb(const EverestEvidence *self, guint32 node)
{
  return !everest_evidence_in_basis(self, node) && node_at(self, node)->ending == EVEREST_NONE;
}

guint32 everest_evidence_cost(const EverestEvidence *self, guint32 node)
{
  guint32 cost = 0;
  for (; must_climb(self, node); node = node_at(self, node)->parent)
    cost++;
  if (node_at(self, node)->ending != EVEREST_NONE)
    return cost;
  return cost + everest_evidence_distance(self, nearest_end(self, node), node);
}

static void append_proven_way(EverestEvidence *self, guint32 test, guint32 from, guint32 to)
{
  for (guint32 input = 0; from != to;) {
    guint32 next = *edge_at(self, from, input);
    if (everest_evidence_in_basis(self, next) &&
        everest_evidence_distance(self, next, to) < everest_evidence_distance(self, from, to)) {
      append_step(self, test, input);
      from = next;
      input = 0;
    } else {
      input++;
    }
  }
}

/* Returns a test that now ends at `node`, and is in no list. */
static guint32 bring_test(EverestEvidence *self, guint32 node)
{
  for (; must_climb(self, node); node = node_at(self, node)->parent)
    everest_vec_push(&self->way, node_at(self, node)->input);
  guint32 from = node_at(self, node)->ending != EVEREST_NONE ? node : nearest_end(self, node);
  guint32 test = (guint32)self->tests.len;
  if (node_at(self, from)->ending == EVEREST_NONE) {
    everest_vec_push(&self->tests, (EverestEvidenceTest){0, EVEREST_NONE});
  } else {
    test = unlink_test(self, from);
    count_waiting(self, from, -1U);
  }
  append_proven_way(self, test, from, node);
  while (self->way.len)
    append_step(self, test, everest_vec_pop(&self->way));
  return test;
}

static void leave_test(EverestEvidence *self, guint32 node, guint32 test)
{
  link_test(self, node, test);
  count_waiting(self, node, 1);
}

guint32 everest_evidence_add(EverestEvidence *self, guint32 node, const guint32 *inputs,
                             gsize count)
{
  gsize i = 0;
  for (; i < count && *edge_at(self, node, inputs[i]) != EVEREST_NONE; i++)
    node = *edge_at(self, node, inputs[i]);
  if (i == count)
    return node;
  guint32 test = bring_test(self, node);
  for (; i < count; i++) {
    guint32 state = everest_mealy_next(self->machine, node_at(self, node)->state, inputs[i]);
    guint32 child = new_node(self, state, node, inputs[i]);
    *edge_at(self, node, inputs[i]) = child;
    append_step(self, test, inputs[i]);
    node = child;
  }
  leave_test(self, node, test);
  return node;
}

static void add_proven_edge(EverestEvidence *self, guint32 source, guint32 input)
{
  gsize states = self->machine->states;
  guint32 target = everest_mealy_next(self->machine, source, input);
  *edge_at(self, source, input) = target;
  const guint16 *to_source = self->distance + source * states;
  for (gsize to = 0; to < states; to++) {
    guint16 *row = self->distance + to * states;
    guint32 rest = row[target] + 1U;
    if (rest >= row[source])
      continue;
    for (gsize from = 0; from < states; from++)
      row[from] = (guint16)MIN(row[from], to_source[from] + rest);
  }
}

/* Moves what is known of `node` to `into`, and pushes the children that must follow. */
static void fold(EverestEvidence *self, guint32 node, guint32 into, EverestKeys *pending)
{
  gboolean basis = everest_evidence_in_basis(self, into);
  node_at(self, into)->identified |= node_at(self, node)->identified;
  node_at(self, into)->waiting += basis ? 0 : node_at(self, node)->waiting;
  while (node_at(self, node)->ending != EVEREST_NONE) {
    link_test(self, into, unlink_test(self, node));
    node_at(self, into)->waiting += basis;
  }
  for (guint32 input = 0; input < self->machine->inputs.len; input++) {
    guint32 child = *edge_at(self, node, input);
    if (child == EVEREST_NONE)
      continue;
    *edge_at(self, node, input) = EVEREST_NONE;
    if (*edge_at(self, into, input) == EVEREST_NONE) {
      *edge_at(self, into, input) = child;
      node_at(self, child)->parent = into;
    } else {
      everest_vec_push(pending, everest_key(child, *edge_at(self, into, input)));
    }
  }
  everest_vec_push(&self->unused, node);
}

void everest_evidence_prove(EverestEvidence *self, guint32 state, guint32 input)
{
  g_auto(EverestKeys) pending = {0};
  guint32 node = *edge_at(self, state, input);
  everest_vec_push(&pending, everest_key(node, node_at(self, node)->state));
  add_proven_edge(self, state, input);
  while (pending.len) {
    guint64 pair = everest_vec_pop(&pending);
    fold(self, everest_key_high(pair), everest_key_low(pair), &pending);
  }
}

EverestEvidence *everest_evidence_new(const EverestMealy *machine)
{
  gsize states = machine->states;
  EverestEvidence *self = g_new0(EverestEvidence, 1);
  self->machine = machine;
  everest_search_tree_add_node(&self->steps, EVEREST_NONE, 0);
  self->distance = everest_new(guint16, states * states);
  memset(self->distance, 0xff, states * states * sizeof(guint16));
  for (guint32 state = 0; state < states; state++) {
    new_node(self, state, EVEREST_NONE, EVEREST_NONE);
    self->distance[state * states + state] = 0;
  }
  /* States are numbered breadth first, so the first edge into each makes a tree of shortest ways.
   */
  for (guint32 state = 0, reached = 1; state < states; state++) {
    guint32 before = reached;
    for (guint32 input = 0; input < machine->inputs.len; input++)
      if (everest_mealy_next(machine, state, input) == reached) {
        add_proven_edge(self, state, input);
        reached++;
      }
    if (reached == before)
      leave_test(self, state, bring_test(self, state));
  }
  return self;
}

void everest_evidence_free(EverestEvidence *self)
{
  everest_vec_clear(&self->nodes);
  everest_vec_clear(&self->next);
  everest_search_tree_clear(&self->steps);
  everest_vec_clear(&self->tests);
  everest_vec_clear(&self->unused);
  everest_vec_clear(&self->way);
  g_free(self->distance);
  g_free(self);
}
