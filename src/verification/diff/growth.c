/* Percolation matching: each new pair votes for the pairs of its neighbours, and the candidate with
 * the fewest conflicts is matched next, so a redirected transition waits until its true target is
 * taken. Colour refinement gives further seeds, and breaks ties among nondeterministic choices. */
#include "base/i18n.h"
#include "base/key-heap.h"
#include "verification/diff/matching.h"

constexpr int LEVEL_COUNT = 8; /* level n has the colours after 2^n rounds */
constexpr guint64 MAX_COLOR_WORK = 20000000;
constexpr int RESTART_LEVEL_COUNT = 6;
constexpr guint64 MAX_RESTART_WORK = 60000000;
constexpr guint64 RESTART_WORK_PER_TRANSITION = 16; /* beside one for each round */
constexpr guint64 MAX_NEIGHBOR_PAIRS = 64;
constexpr guint64 MAX_LEFTOVER_PAIRS = 20000;
constexpr guint64 FIXED_WORK = 4000000;
constexpr guint64 WORK_PER_TRANSITION = 24;
constexpr guint32 MAX_CONFLICT_RATIO = 0xffff;
constexpr guint32 MAX_VOTES = 0x7ff;

typedef struct {
  guint16 conflict_ratio; /* as last evaluated */
  guint16 vote_count;
  guint8 level_count; /* of the levels at which the nodes have one colour */
  bool is_forced;     /* some proposal left it no rival */
  guint32 voter;      /* the last node of A that voted for it, or EVEREST_NONE */
} Candidate;

typedef struct {
  EverestMatching *matching;
  guint32 *colors[LEVEL_COUNT][2];
  int level_count;
  EverestKeyTable pairs;
  EVEREST_VEC(Candidate) candidates; /* by id in `pairs` */
  EverestKeys queue;
  guint64 work_limit; /* past it, candidates are matched without evaluation */
  guint64 transition_count;
  guint64 match_count;
  guint64 restart_match_count; /* `match_count` at the last restart */
  guint64 restart_work;
  guint32 voter; /* the node of A whose neighbours are proposed; EVEREST_NONE for seeds */
} Growth;

static void clear_growth(Growth *self)
{
  for (int level = 0; level < LEVEL_COUNT; level++)
    for (int side = 0; side < 2; side++)
      g_free(self->colors[level][side]);
  everest_key_table_clear(&self->pairs);
  everest_vec_clear(&self->candidates);
  everest_vec_clear(&self->queue);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Growth, clear_growth)

static guint32 hash_color(guint64 label, guint32 color)
{
  guint64 hash = (label + 1) * 0x9e3779b97f4a7c15 + color;
  hash = (hash ^ hash >> 29) * 0xbf58476d1ce4e5b9;
  return (guint32)(hash >> 32);
}

/* Returns the colours after one round more than `colors`. The first round ignores predecessors. */
static guint32 *refine_colors(const EverestDiffGraph *graph, const guint32 *colors, bool is_first)
{
  guint32 *refined = g_memdup2(colors, graph->node_count * sizeof *colors);
  for (guint32 i = 0; i < graph->transition_count; i++) {
    const EverestDiffTransition *transition = &graph->outgoing[i];
    guint64 label = everest_diff_transition_get_label(transition);
    refined[transition->source] += hash_color(label, colors[transition->target]);
    if (!is_first)
      refined[transition->target] += hash_color(~label, colors[transition->source]);
  }
  return refined;
}

/* Gives each matched pair a colour of its own. */
static void color_matched_nodes(const EverestMatching *matching, int side, guint32 *colors)
{
  for (guint32 node = 0; node < matching->graphs[side].node_count; node++)
    if (matching->partners[side][node] != EVEREST_NONE)
      colors[node] = hash_color(side ? node : matching->partners[0][node], 0);
}

static bool compute_colors(Growth *self, int max_level_count, EverestBudget *budget, GError **error)
{
  self->level_count = 1;
  while (self->level_count < max_level_count &&
         self->transition_count << self->level_count <= MAX_COLOR_WORK)
    self->level_count++;
  for (int side = 0; side < 2; side++) {
    const EverestDiffGraph *graph = &self->matching->graphs[side];
    g_autofree guint32 *colors = everest_new0(guint32, graph->node_count);
    for (int round = 1, level = 0; level < self->level_count; round++) {
      if (!everest_budget_check(budget, error))
        return false;
      g_autofree guint32 *previous = colors;
      colors = refine_colors(graph, previous, round == 1);
      color_matched_nodes(self->matching, side, colors);
      if (round != 1 << level)
        continue;
      g_free(self->colors[level][side]);
      self->colors[level++][side] = g_memdup2(colors, graph->node_count * sizeof *colors);
    }
  }
  return true;
}

/* Fewest conflicts first, then the most similar surroundings, then the most votes. A choice among
 * symmetric nodes waits for all forced pairs, so that it agrees with the earlier choices. */
static guint64 get_queue_key(const Growth *self, guint32 id)
{
  const Candidate *candidate = &self->candidates.data[id];
  return everest_key((guint32)candidate->conflict_ratio << 16 |
                         (guint32)(LEVEL_COUNT - candidate->level_count) << 12 |
                         (guint32)!candidate->is_forced << 11 | (MAX_VOTES - candidate->vote_count),
                     ~id);
}

static void propose_pair(Growth *self, guint32 a, guint32 b, bool is_forced)
{
  guint32 id = everest_key_table_add(&self->pairs, everest_key(a, b));
  if (id == self->candidates.len) {
    Candidate candidate = {};
    for (int level = 0; level < self->level_count; level++)
      candidate.level_count += self->colors[level][0][a] == self->colors[level][1][b];
    everest_vec_push(&self->candidates, candidate);
  }
  Candidate *candidate = &self->candidates.data[id];
  candidate->vote_count += self->voter != EVEREST_NONE && candidate->vote_count < MAX_VOTES;
  candidate->is_forced |= is_forced;
  candidate->voter = self->voter;
  everest_heap_push(&self->queue, get_queue_key(self, id));
}

/* Returns how many keys from `start` on have the colour of that at `start`. */
static gsize count_same_color(const EverestKeys *keys, gsize start)
{
  gsize end = start;
  while (end < keys->len &&
         everest_key_high(keys->data[end]) == everest_key_high(keys->data[start]))
    end++;
  return end - start;
}

/* Proposes pairs of one colour, finest colours first, and removes them from `nodes`. With
 * `must_be_unique`, a colour that several nodes of one side have gives no pair. */
static void propose_by_color(Growth *self, EverestIds nodes[2], bool must_be_unique)
{
  EverestKeys keys[2] = {};
  for (int level = self->level_count - 1; level >= 0 && nodes[0].len && nodes[1].len; level--) {
    for (int side = 0; side < 2; side++) {
      keys[side].len = 0;
      for (gsize i = 0; i < nodes[side].len; i++)
        everest_vec_push(&keys[side], everest_key(self->colors[level][side][nodes[side].data[i]],
                                                  nodes[side].data[i]));
      keys[side].len = everest_sort_keys(keys[side].data, keys[side].len);
      nodes[side].len = 0;
    }
    for (gsize at[2] = {}; at[0] < keys[0].len || at[1] < keys[1].len;) {
      guint64 colors[2];
      gsize counts[2];
      for (int side = 0; side < 2; side++)
        colors[side] =
            at[side] < keys[side].len ? everest_key_high(keys[side].data[at[side]]) : G_MAXUINT64;
      for (int side = 0; side < 2; side++)
        counts[side] = colors[side] <= colors[!side] ? count_same_color(&keys[side], at[side]) : 0;
      gsize pair_count =
          must_be_unique && MAX(counts[0], counts[1]) > 1 ? 0 : MIN(counts[0], counts[1]);
      for (gsize i = 0; i < pair_count; i++)
        propose_pair(self, everest_key_low(keys[0].data[at[0] + i]),
                     everest_key_low(keys[1].data[at[1] + i]), must_be_unique);
      for (int side = 0; side < 2; at[side] += counts[side], side++)
        for (gsize i = pair_count; i < counts[side]; i++)
          everest_vec_push(&nodes[side], everest_key_low(keys[side].data[at[side] + i]));
    }
  }
  everest_vec_clear(&keys[0]);
  everest_vec_clear(&keys[1]);
}

/* Proposes every pair of `nodes`, unless there are more than `max_pair_count`. */
static bool propose_all(Growth *self, const EverestIds nodes[2], guint64 max_pair_count)
{
  if ((guint64)nodes[0].len * nodes[1].len > max_pair_count)
    return false;
  for (gsize i = 0; i < nodes[0].len; i++)
    for (gsize j = 0; j < nodes[1].len; j++)
      propose_pair(self, nodes[0].data[i], nodes[1].data[j], nodes[0].len * nodes[1].len == 1);
  return true;
}

static void remove_matched(const Growth *self, EverestIds nodes[2])
{
  for (int side = 0; side < 2; side++) {
    gsize kept = 0;
    for (gsize i = 0; i < nodes[side].len; i++)
      if (self->matching->partners[side][nodes[side].data[i]] == EVEREST_NONE)
        nodes[side].data[kept++] = nodes[side].data[i];
    nodes[side].len = kept;
  }
}

static void vote_for_neighbors(void *data, EverestIds nodes[2], bool are_successors)
{
  Growth *self = data;
  remove_matched(self, nodes);
  if (propose_all(self, nodes, 1) || (!are_successors && self->matching->work >= self->work_limit))
    return;
  self->matching->work += nodes[0].len + nodes[1].len;
  bool needs_fallback = are_successors && (self->matching->work >= self->work_limit ||
                                           !propose_all(self, nodes, MAX_NEIGHBOR_PAIRS));
  propose_by_color(self, nodes, true);
  if (needs_fallback)
    propose_by_color(self, nodes, false);
}

static void cast_votes(Growth *self, guint32 voter)
{
  self->voter = voter;
  everest_matching_visit_neighbors(self->matching, voter, vote_for_neighbors, self);
  self->voter = EVEREST_NONE;
}

static void match_pair(Growth *self, guint32 a, guint32 b)
{
  everest_matching_link(self->matching, a, b);
  cast_votes(self, a);
  self->match_count++;
}

/* Returns the share of conflicts if `a` and `b` were partners; MAX_CONFLICT_RATIO if nothing
 * agrees. */
static guint16 evaluate_pair(EverestMatching *matching, guint32 a, guint32 b)
{
  EverestPairScore labels = everest_matching_compare_labels(matching, a, b);
  everest_matching_link(matching, a, b);
  EverestPairScore left = everest_matching_compare_targets(matching, 0, a);
  EverestPairScore right = everest_matching_compare_targets(matching, 1, b);
  matching->partners[0][a] = matching->partners[1][b] = EVEREST_NONE;
  guint64 conflicts = (guint64)labels.conflicts + left.conflicts + right.conflicts;
  guint64 agreements = 2 * ((guint64)labels.agreements + left.agreements);
  if (!conflicts || !agreements)
    return conflicts ? MAX_CONFLICT_RATIO : 0;
  return (guint16)(1 + conflicts * (MAX_CONFLICT_RATIO - 2) / (conflicts + agreements));
}

/* Proposes pairs of unmatched nodes: with `must_be_unique`, only those of a unique colour. */
static void propose_seeds(Growth *self, bool must_be_unique)
{
  EverestIds nodes[2] = {};
  for (int side = 0; side < 2; side++)
    for (guint32 node = 0; node < self->matching->graphs[side].node_count; node++)
      everest_vec_push(&nodes[side], node);
  self->matching->work += (nodes[0].len + nodes[1].len) * (guint64)self->level_count;
  remove_matched(self, nodes);
  if (must_be_unique || !propose_all(self, nodes, MAX_LEFTOVER_PAIRS))
    propose_by_color(self, nodes, must_be_unique);
  everest_vec_clear(&nodes[0]);
  everest_vec_clear(&nodes[1]);
}

/* Replaces the colours and the candidates with those that the pairs so far give. */
static bool restart_search(Growth *self, int max_level_count, EverestBudget *budget, GError **error)
{
  EverestMatching *matching = self->matching;
  if (!compute_colors(self, max_level_count, budget, error))
    return false;
  everest_key_table_clear(&self->pairs);
  self->candidates.len = self->queue.len = 0;
  self->restart_match_count = self->match_count;
  self->restart_work +=
      self->transition_count * (RESTART_WORK_PER_TRANSITION + (1U << (self->level_count - 1)));
  guint64 previous_work = matching->work;
  for (guint32 a = 0; a < matching->graphs[0].node_count; a++)
    if (matching->partners[0][a] != EVEREST_NONE)
      cast_votes(self, a);
  propose_seeds(self, true);
  matching->work = previous_work;
  return true;
}

static bool drain_queue(Growth *self, EverestBudget *budget, GError **error)
{
  EverestMatching *matching = self->matching;
  while (self->queue.len) {
    guint64 key = everest_heap_pop(&self->queue);
    guint32 id = ~everest_key_low(key);
    guint32 a = everest_key_high(self->pairs.keys.data[id]);
    guint32 b = everest_key_low(self->pairs.keys.data[id]);
    if (matching->partners[0][a] != EVEREST_NONE || matching->partners[1][b] != EVEREST_NONE ||
        key != get_queue_key(self, id))
      continue;
    everest_budget_advance(budget, self->match_count);
    if (!everest_budget_check(budget, error))
      return false;
    guint16 ratio = matching->work < self->work_limit ? evaluate_pair(matching, a, b) : 0;
    if (ratio > self->candidates.data[id].conflict_ratio) {
      self->candidates.data[id].conflict_ratio = ratio;
      everest_heap_push(&self->queue, get_queue_key(self, id));
      continue;
    }
    Candidate candidate = self->candidates.data[id];
    if (ratio == MAX_CONFLICT_RATIO)
      continue;
    /* Earlier choices may have broken a symmetry that the colours still show. */
    if (!candidate.is_forced && !ratio && self->restart_match_count < self->match_count &&
        self->restart_work < MAX_RESTART_WORK && matching->work < self->work_limit) {
      if (!restart_search(self, RESTART_LEVEL_COUNT, budget, error))
        return false;
      continue;
    }
    match_pair(self, a, b);
    /* The choice may leave a sibling without a rival. */
    if (!candidate.is_forced && candidate.voter != EVEREST_NONE &&
        matching->work < self->work_limit)
      cast_votes(self, candidate.voter);
  }
  return true;
}

bool everest_matching_grow(EverestMatching *self, EverestBudget *budget, GError **error)
{
  const EverestDiffGraph *graphs = self->graphs;
  everest_budget_begin(budget, N_("matching states"),
                       MIN(graphs[0].node_count, graphs[1].node_count));
  guint64 transition_count = (guint64)graphs[0].transition_count + graphs[1].transition_count;
  g_auto(Growth) growth = {.matching = self,
                           .transition_count = transition_count,
                           .work_limit = FIXED_WORK + WORK_PER_TRANSITION * transition_count};
  everest_matching_link(self, graphs[0].initial, graphs[1].initial);
  if (!restart_search(&growth, LEVEL_COUNT, budget, error) || !drain_queue(&growth, budget, error))
    return false;
  guint64 previous_count = 0, previous_restart_work = 0;
  do {
    previous_count = growth.match_count;
    previous_restart_work = growth.restart_work;
    propose_seeds(&growth, false);
    if (!drain_queue(&growth, budget, error))
      return false;
  } while ((growth.match_count > previous_count || growth.restart_work > previous_restart_work) &&
           self->work < growth.work_limit);
  return true;
}
