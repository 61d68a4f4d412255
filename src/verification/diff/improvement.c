/* Local search in the manner of Kernighan and Lin. A chain forces one pair, then the pairs of its
 * neighbours, and so on, and keeps the prefix with the best score. A long chain thereby corrects a
 * whole region that was matched with a similar one. */
#include "base/key-heap.h"
#include "verification/diff/matching.h"

constexpr guint64 FIXED_WORK = 3000000;
constexpr guint64 WORK_PER_TRANSITION = 150;
constexpr guint64 MAX_VARIABLE_WORK = 60000000;
constexpr guint64 MAX_NEIGHBOR_PAIRS = 16;
constexpr guint64 MAX_EXHAUSTIVE_PAIRS = 10000;
constexpr guint32 CHAIN_LIMIT_FACTOR = 8;
constexpr int UNRELATED_SCORE_DIVISOR = 4;

typedef struct {
  guint32 a, b;
  guint32 previous_a, previous_b; /* the partners of `b` and `a` before the exchange */
} Exchange;

typedef struct {
  EverestMatching *matching;
  EverestKeys proposals; /* pairs */
  EverestKeys queue;     /* label conflicts, and index in `proposals` */
  EVEREST_VEC(Exchange) exchanges;
  guint8 *is_locked[2]; /* by node: it is initial, or the current chain has forced it */
  guint64 work_limit;
} Search;

static void clear_search(Search *self)
{
  everest_vec_clear(&self->proposals);
  everest_vec_clear(&self->queue);
  everest_vec_clear(&self->exchanges);
  g_free(self->is_locked[0]);
  g_free(self->is_locked[1]);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Search, clear_search)

/* Returns the points that the matching loses without the pair of `a`, which may be EVEREST_NONE. */
static gint64 compute_contribution(EverestMatching *matching, guint32 a)
{
  if (a == EVEREST_NONE || matching->partners[0][a] == EVEREST_NONE)
    return 0;
  return (gint64)everest_matching_compare_labels(matching, a, matching->partners[0][a]).agreements +
         everest_matching_compare_targets(matching, 0, a).agreements;
}

static void unlink_node(EverestMatching *matching, guint32 a)
{
  if (a == EVEREST_NONE)
    return;
  everest_matching_link(matching, EVEREST_NONE, matching->partners[0][a]);
  everest_matching_link(matching, a, EVEREST_NONE);
}

/* Pairs `a` with `b`, and their previous partners with each other. Returns the gain in score. */
static gint64 exchange_partners(Search *self, guint32 a, guint32 b)
{
  EverestMatching *matching = self->matching;
  Exchange exchange = {a, b, matching->partners[1][b], matching->partners[0][a]};
  everest_vec_push(&self->exchanges, exchange);
  self->is_locked[0][a] = self->is_locked[1][b] = true;
  gint64 gain = -compute_contribution(matching, a);
  unlink_node(matching, a);
  gain -= compute_contribution(matching, exchange.previous_a);
  unlink_node(matching, exchange.previous_a);
  everest_matching_link(matching, a, b);
  gain += compute_contribution(matching, a);
  everest_matching_link(matching, exchange.previous_a, exchange.previous_b);
  return gain + compute_contribution(matching, exchange.previous_a);
}

static bool can_exchange(const Search *self, guint32 a, guint32 b)
{
  return !self->is_locked[0][a] && !self->is_locked[1][b] && self->matching->partners[0][a] != b;
}

static void propose_neighbors(void *data, EverestIds nodes[2], bool)
{
  Search *self = data;
  if ((guint64)nodes[0].len * nodes[1].len > MAX_NEIGHBOR_PAIRS)
    return;
  for (gsize i = 0; i < nodes[0].len; i++)
    for (gsize j = 0; j < nodes[1].len; j++)
      if (can_exchange(self, nodes[0].data[i], nodes[1].data[j]))
        everest_vec_push(&self->proposals, everest_key(nodes[0].data[i], nodes[1].data[j]));
}

/* Runs a chain from `pair`, until `chain_limit` exchanges in a row give no new best score. Returns
 * true if the score rose. */
static bool run_chain(Search *self, guint64 pair, guint32 chain_limit)
{
  EverestMatching *matching = self->matching;
  self->proposals.len = self->queue.len = 0;
  everest_vec_push(&self->proposals, pair);
  everest_heap_push(&self->queue, 0);
  gint64 gain = 0, best_gain = 0;
  gsize best_length = 0;
  while (self->queue.len && matching->work < self->work_limit) {
    pair = self->proposals.data[everest_key_low(everest_heap_pop(&self->queue))];
    if (!can_exchange(self, everest_key_high(pair), everest_key_low(pair)))
      continue;
    gain += exchange_partners(self, everest_key_high(pair), everest_key_low(pair));
    if (gain > best_gain) {
      best_gain = gain;
      best_length = self->exchanges.len;
    }
    if (self->exchanges.len - best_length >= chain_limit)
      break;
    guint32 index = (guint32)self->proposals.len;
    everest_matching_visit_neighbors(matching, everest_key_high(pair), propose_neighbors, self);
    for (; index < self->proposals.len; index++) {
      guint64 next = self->proposals.data[index];
      EverestPairScore labels =
          everest_matching_compare_labels(matching, everest_key_high(next), everest_key_low(next));
      everest_heap_push(&self->queue, everest_key(labels.conflicts, index));
    }
  }
  while (self->exchanges.len) {
    Exchange exchange = everest_vec_pop(&self->exchanges);
    self->is_locked[0][exchange.a] = self->is_locked[1][exchange.b] = false;
    if (self->exchanges.len >= best_length) {
      everest_matching_link(matching, exchange.a, exchange.previous_b);
      everest_matching_link(matching, exchange.previous_a, exchange.b);
    }
  }
  return best_length > 0;
}

/* Returns the pairs at which chains start: the ends of unpreserved transitions with one label, or
 * all pairs of small graphs if the chains are short. */
static EverestKeys list_start_pairs(Search *self, guint32 chain_limit)
{
  EverestMatching *matching = self->matching;
  guint32 count_a = matching->graphs[0].node_count, count_b = matching->graphs[1].node_count;
  bool is_exhaustive = chain_limit == 1 && (guint64)count_a * count_b <= MAX_EXHAUSTIVE_PAIRS;
  self->proposals.len = 0;
  for (guint32 a = 0; a < count_a; a++) {
    for (guint32 b = 0; is_exhaustive && b < count_b; b++)
      everest_vec_push(&self->proposals, everest_key(a, b));
    if (!is_exhaustive && matching->partners[0][a] != EVEREST_NONE)
      everest_matching_visit_neighbors(matching, a, propose_neighbors, self);
  }
  EverestKeys pairs = self->proposals;
  self->proposals = (EverestKeys){};
  if (pairs.len)
    pairs.len = everest_sort_keys(pairs.data, pairs.len);
  return pairs;
}

/* Drops the pairs that add nothing, and returns an upper bound of the score. */
static guint64 unlink_zero_score_pairs(EverestMatching *self)
{
  guint64 total = 0;
  for (guint32 a = 0; a < self->graphs[0].node_count; a++) {
    guint32 b = self->partners[0][a];
    if (b == EVEREST_NONE)
      continue;
    gint64 contribution = compute_contribution(self, a);
    total += (guint64)contribution;
    if (!contribution && a != self->graphs[0].initial &&
        everest_matching_compare_labels(self, a, b).conflicts)
      unlink_node(self, a);
  }
  return total;
}

/* Pairs the unmatched nodes in any order, so that a node which an exchange displaces gets one. */
static void link_unmatched_nodes(EverestMatching *self)
{
  guint32 b = 0;
  for (guint32 a = 0; a < self->graphs[0].node_count; a++) {
    while (b < self->graphs[1].node_count && self->partners[1][b] != EVEREST_NONE)
      b++;
    if (b < self->graphs[1].node_count && self->partners[0][a] == EVEREST_NONE)
      everest_matching_link(self, a, b);
  }
}

bool everest_matching_improve(EverestMatching *self, EverestBudget *budget, GError **error)
{
  const EverestDiffGraph *graphs = self->graphs;
  guint64 transition_count = (guint64)graphs[0].transition_count + graphs[1].transition_count;
  /* No exchange makes unrelated models similar, so their size buys no work. */
  bool is_related = unlink_zero_score_pairs(self) > transition_count / UNRELATED_SCORE_DIVISOR;
  link_unmatched_nodes(self);
  g_auto(Search) search = {
      .matching = self,
      .is_locked = {everest_new0(guint8, graphs[0].node_count),
                    everest_new0(guint8, graphs[1].node_count)},
      .work_limit = self->work + FIXED_WORK +
                    is_related * MIN(WORK_PER_TRANSITION * transition_count, MAX_VARIABLE_WORK),
  };
  search.is_locked[0][graphs[0].initial] = search.is_locked[1][graphs[1].initial] = true;
  guint32 max_node_count = MAX(graphs[0].node_count, graphs[1].node_count);
  for (guint32 chain_limit = 1; self->work < search.work_limit;) {
    g_auto(EverestKeys) pairs = list_start_pairs(&search, chain_limit);
    bool has_improved = false;
    for (gsize i = 0; i < pairs.len && self->work < search.work_limit; i++) {
      if (!everest_budget_check(budget, error))
        return false;
      has_improved |= run_chain(&search, pairs.data[i], chain_limit);
    }
    if (!has_improved && chain_limit >= max_node_count)
      break;
    chain_limit = has_improved ? 1 : chain_limit * CHAIN_LIMIT_FACTOR;
  }
  unlink_zero_score_pairs(self);
  return true;
}
