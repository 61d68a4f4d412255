#include "generation/complete/cliques.h"

#include "base/intern.h"

/* In a larger machine, only a state that is in no clique yet starts one. */
constexpr guint32 MAX_STATES_WITH_OWN_CLIQUE = 200;
constexpr guint MAX_PATH_LENGTH = 2000;
/* The nodes of a path are separated pairwise, so a deep one counts as several. */
constexpr guint DEPTH_PER_COUNTED_PATH = 32;

/* The states, those with the most distinguishable others first. */
static EverestKeys sort_by_degree(const EverestPairs *pairs)
{
  EverestKeys order = {};
  for (guint32 state = 0; state < pairs->machine->states; state++) {
    guint32 degree = 0;
    for (guint32 other = 0; other < pairs->machine->states; other++)
      degree += everest_pairs_length(pairs, state, other) > 0;
    everest_vec_push(&order, everest_key(~degree, state));
  }
  everest_sort_keys(order.data, order.len);
  return order;
}

/* A maximal clique with `seed`, chosen greedily, and sorted. */
static void grow_clique(const EverestPairs *pairs, const EverestKeys *order, guint32 seed,
                        EverestIds *clique)
{
  clique->len = 0;
  everest_vec_push(clique, seed);
  for (gsize i = 0; i < order->len; i++) {
    guint32 candidate = everest_key_low(order->data[i]);
    gsize k = 0;
    while (k < clique->len && everest_pairs_length(pairs, candidate, clique->data[k]))
      k++;
    if (k == clique->len)
      everest_vec_push(clique, candidate);
  }
  everest_sort_ids(clique->data, clique->len);
}

bool everest_cliques_init(EverestCliques *self, const EverestPairs *pairs, EverestBudget *budget,
                          GError **error)
{
  guint32 state_count = pairs->machine->states;
  *self = (EverestCliques){.machine = pairs->machine,
                           .cliques_by_state = g_new0(EverestIds, state_count)};
  g_auto(EverestKeys) order = sort_by_degree(pairs);
  g_auto(EverestInterner) known = {};
  g_auto(EverestIds) clique = {};
  for (guint32 seed = 0; seed < state_count; seed++) {
    if (self->cliques_by_state[seed].len && state_count > MAX_STATES_WITH_OWN_CLIQUE)
      continue;
    if (!everest_budget_check(budget, error))
      return false;
    grow_clique(pairs, &order, seed, &clique);
    guint32 index = everest_interner_add_ids(&known, clique.data, clique.len);
    if (index < self->counts.len)
      continue;
    everest_vec_push(&self->counts, (guint32)clique.len);
    self->largest_size = MAX(self->largest_size, (guint32)clique.len);
    for (gsize i = 0; i < clique.len; i++)
      everest_vec_push(&self->cliques_by_state[clique.data[i]], index);
  }
  return true;
}

void everest_cliques_init_single(EverestCliques *self, const EverestMealy *machine)
{
  *self = (EverestCliques){.largest_size = machine->states,
                           .machine = machine,
                           .cliques_by_state = g_new0(EverestIds, machine->states)};
  everest_vec_push(&self->counts, machine->states);
  for (guint32 state = 0; state < machine->states; state++)
    everest_vec_push(&self->cliques_by_state[state], 0);
}

void everest_cliques_clear(EverestCliques *self)
{
  for (guint32 state = 0; self->cliques_by_state && state < self->machine->states; state++)
    everest_vec_clear(&self->cliques_by_state[state]);
  g_free(self->cliques_by_state);
  everest_vec_clear(&self->counts);
}

bool everest_cliques_push_state(EverestCliques *self, guint32 state)
{
  const EverestIds *cliques = &self->cliques_by_state[state];
  bool is_exceeded = false;
  for (gsize i = 0; i < cliques->len; i++)
    is_exceeded |= ++self->counts.data[cliques->data[i]] > self->max_states;
  return is_exceeded;
}

void everest_cliques_pop_state(EverestCliques *self, guint32 state)
{
  const EverestIds *cliques = &self->cliques_by_state[state];
  for (gsize i = 0; i < cliques->len; i++)
    self->counts.data[cliques->data[i]]--;
}

/* Subtracts the paths from `state` on from `remaining`, and stops when that is negative. */
static void subtract_paths(EverestCliques *self, guint32 state, guint depth, gint64 *remaining)
{
  bool is_leaf = everest_cliques_push_state(self, state);
  *remaining -= is_leaf + depth / DEPTH_PER_COUNTED_PATH;
  if (depth == MAX_PATH_LENGTH)
    *remaining = -1;
  bool has_child = false;
  for (guint32 input = 0; !is_leaf && input < self->machine->inputs.len && *remaining >= 0; input++)
    if (everest_mealy_has_input(self->machine, state, input)) {
      has_child = true;
      subtract_paths(self, everest_mealy_next(self->machine, state, input), depth + 1, remaining);
    }
  *remaining -= !is_leaf && !has_child;
  everest_cliques_pop_state(self, state);
}

bool everest_cliques_fit_limit(EverestCliques *self, guint64 max_path_count)
{
  gint64 remaining = (gint64)max_path_count;
  const EverestIds *targets = &self->machine->next;
  for (gsize i = 0; i < targets->len && remaining >= 0; i++)
    if (targets->data[i] != EVEREST_NONE)
      subtract_paths(self, targets->data[i], 0, &remaining);
  return remaining >= 0;
}
