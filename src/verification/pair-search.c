/* The pairs that one trace reaches first form a group. Groups are expanded in order, label by
 * label, so every pair and every fault is met by its first trace in test order. */
#include "verification/pair-search.h"

#include "automata/search-tree.h"
#include "base/error.h"
#include "base/i18n.h"
#include "verification/antichain.h"
#include "verification/pair-set.h"
#include "verification/twins.h"

constexpr int PREFETCH_DISTANCE = 8;
constexpr int HASHED_PAIR_COST = 8;
constexpr gsize MAX_BATCHED_DEGREE = 64;
constexpr gsize BATCH_MOVES = 128;

typedef struct {
  guint32 end; /* of its states in `members` */
  guint32 observer_state;
} Group;

typedef struct {
  EverestStateId source;
  EverestEdge edge;
} Transition;

typedef struct {
  EverestEdge edge;
  guint32 group;
  guint32 observer_state; /* after `edge` */
} Move;

typedef struct {
  Move moves[BATCH_MOVES + MAX_BATCHED_DEGREE];
  gsize move_count;
  /* By the specification's label, with one more entry for the labels that it lacks: the last group
   * that enabled the label plus 1, and its target there. */
  guint64 specified_targets[];
} Batch;

typedef struct {
  EverestSearch request;
  const EverestLts *lts;
  gboolean by_words; /* a language, in which a fault is a whole word */
  EverestObserver observer;
  EverestFindings *findings;
  EverestPairSet seen;
  EverestSearchTree tree;
  EVEREST_VEC(Group) groups; /* by node; its `len` is not kept */
  EverestIds members;
  guint64 work;

  /* Of the group that is being expanded. */
  EverestEdgeVec moves;
  guint32 *state_after; /* the observer's, by label */
  EVEREST_VEC(Transition) offences;
  EverestLabelId refused, undesirable;
  Batch *batch; /* nullptr unless expand_batch() applies */

  EverestInterner reported;
  EverestAntichain antichain;
  guint32 specified_inputs;
  gboolean pruned, met_twin, met_unspecified_input, met_missing_input;
} Search;

static void search_clear(Search *self)
{
  everest_observer_clear(&self->observer);
  everest_pair_set_clear(&self->seen);
  everest_antichain_clear(&self->antichain);
  everest_interner_clear(&self->reported);
  everest_search_tree_clear(&self->tree);
  everest_vec_clear(&self->groups);
  everest_vec_clear(&self->members);
  everest_vec_clear(&self->moves);
  everest_vec_clear(&self->offences);
  g_free(self->state_after);
  g_free(self->batch);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Search, search_clear)

static EverestIds trace_to(const Search *self, guint32 group)
{
  EverestIds trace = {};
  everest_search_tree_get_trace(&self->tree, group, &trace);
  return trace;
}

static inline void reach(Search *self, EverestStateId state, guint32 observer_state)
{
  if (!everest_pair_set_add(&self->seen, state, observer_state))
    return;
  if (self->request.twins &&
      everest_twin_covers(&self->observer, self->request.twins[state], observer_state))
    self->met_twin = TRUE;
  else if (self->request.prune &&
           everest_antichain_covers(&self->antichain, &self->observer, state, observer_state))
    self->pruned = TRUE;
  else
    everest_vec_push(&self->members, state);
}

/* Makes a group of the members from `start` on, if there are any, and of their τ-closure. */
[[gnu::always_inline]] static inline void
close_group(Search *self, gsize start, guint32 observer_state, guint32 parent, EverestLabelId label)
{
  if (start == self->members.len)
    return;
  for (gsize at = start; self->request.implementation->has_tau && at < self->members.len; at++)
    for (EverestEdges edges = everest_lts_edges(self->lts, self->members.data[at]);
         everest_edges_have_tau(edges); edges.begin++)
      reach(self, edges.begin->target, observer_state);
  guint32 node = everest_search_tree_add_node(&self->tree, parent, label);
  if (G_UNLIKELY(node >= self->groups.room))
    everest_vec_reserve(&self->groups, self->tree.nodes.room);
  self->groups.data[node] = (Group){(guint32)self->members.len, observer_state};
}

static void note_refusal(Search *self, EverestStateId state, const EverestCursor *cursor)
{
  const EverestAlphabet *specified = self->request.specification->lts->alphabet;
  EVEREST_FOR_EDGES(edge, cursor->moves.edges) {
    if (!everest_alphabet_is_input(specified, edge->label))
      continue;
    EverestLabelId own =
        everest_alphabet_find(self->lts->alphabet, everest_alphabet_text(specified, edge->label));
    if (everest_edges_follow(everest_lts_edges(self->lts, state), own) == EVEREST_NONE) {
      self->refused = MIN(self->refused, edge->label);
      return;
    }
  }
}

/* Queues one transition, and tells whether the observer follows it. */
static inline gboolean watch(Search *self, EverestCursor *cursor, EverestStateId source,
                             EverestEdge edge)
{
  guint32 next = everest_observer_step(&self->observer, cursor, edge.label);
  if (G_UNLIKELY(next == EVEREST_UNWATCHED)) {
    self->met_unspecified_input |=
        self->request.question->specification_label[edge.label] != EVEREST_NONE;
    return FALSE;
  }
  EverestSight sight = everest_observer_judge(&self->observer, next);
  if (G_UNLIKELY(sight == EVEREST_SIGHT_FAULT)) {
    everest_vec_push(&self->offences, (Transition){source, edge});
    if (!self->by_words || self->request.stops_at_fault)
      return FALSE;
  } else if (G_UNLIKELY(sight == EVEREST_SIGHT_UNDESIRABLE_OFF_SPEC)) {
    self->undesirable = MIN(self->undesirable, edge.label);
  }
  self->state_after[edge.label] = next;
  self->moves.data[self->moves.len++] = edge;
  return TRUE;
}

static inline void watch_state(Search *self, EverestStateId state, guint32 observer_state,
                               const EverestCursor *start)
{
  const EverestAlphabet *alphabet = self->lts->alphabet;
  EverestEdges edges = everest_lts_edges(self->lts, state);
  everest_vec_reserve(&self->moves, self->moves.len + everest_edges_count(edges) + 1);
  self->work += everest_edges_count(edges) + 1;

  EverestCursor cursor = *start;
  EverestLabelId previous = EVEREST_TAU;
  guint32 accepted = 0;
  EVEREST_FOR_EDGES(edge, edges) {
    if (edge->label != EVEREST_TAU && watch(self, &cursor, state, *edge))
      accepted += (edge->label != previous) & everest_alphabet_is_input(alphabet, edge->label);
    previous = edge->label;
  }
  if (everest_edges_imply_delta(alphabet, edges)) {
    /* A δ that changes nothing is no step. */
    EverestCursor probe = cursor;
    if (everest_observer_step(&self->observer, &probe, alphabet->delta) != observer_state)
      watch(self, &cursor, state, everest_edge(alphabet->delta, state));
  }
  if (self->by_words || self->findings->refuses || everest_edges_have_tau(edges))
    return;
  self->met_missing_input |= accepted < self->specified_inputs;
  if (accepted < start->moves.inputs)
    note_refusal(self, state, start);
}

static int compare_transitions(const void *first, const void *second)
{
  const Transition *a = first;
  const Transition *b = second;
  guint64 key_a = everest_key(a->edge.label, a->source);
  guint64 key_b = everest_key(b->edge.label, b->source);
  if (key_a != key_b)
    return key_a < key_b ? -1 : 1;
  return (a->edge.target > b->edge.target) - (a->edge.target < b->edge.target);
}

static void report_offences(Search *self, guint32 group)
{
  qsort(self->offences.data, self->offences.len, sizeof(Transition), compare_transitions);
  for (gsize i = 0; i < self->offences.len && self->findings->faults.len < self->request.faults;
       i++) {
    Transition offence = self->offences.data[i];
    const guint32 identity[] = {offence.source, offence.edge.label, offence.edge.target};
    guint32 known = everest_interner_count(&self->reported);
    if (everest_interner_add_ids(&self->reported, identity, self->by_words ? 3 : 2) < known)
      continue;
    EverestFault fault = {trace_to(self, group), offence.source, offence.edge};
    if (self->by_words)
      everest_vec_push(&fault.trace, offence.edge.label);
    everest_vec_push(&self->findings->faults, fault);
  }
  self->offences.len = 0;
}

static inline void report(Search *self, guint32 group)
{
  EverestFindings *findings = self->findings;
  if (self->offences.len)
    report_offences(self, group);
  if (self->refused != EVEREST_NONE && !findings->refuses) {
    findings->refuses = TRUE;
    findings->refused_input = self->refused;
    findings->before_refusal = trace_to(self, group);
  }
  if (self->undesirable != EVEREST_NONE && !findings->does_undesirable) {
    findings->does_undesirable = TRUE;
    findings->undesirable_word = trace_to(self, group);
    everest_vec_push(&findings->undesirable_word, self->undesirable);
  }
}

/* The queue tells which states come next, long before they are needed. */
static inline void prefetch_states(const Search *self, guint32 group)
{
  if (group + 2 * PREFETCH_DISTANCE >= self->tree.nodes.len)
    return;
  const Group *near = &self->groups.data[group + PREFETCH_DISTANCE];
  const Group *far = near + PREFETCH_DISTANCE;
  EverestStateId far_state = self->members.data[far->end - 1];
  everest_prefetch(&self->lts->first[far_state]);
  if (self->batch)
    everest_prefetch(&self->request.implementation->summary[far_state]);
  EverestEdges edges = everest_lts_edges(self->lts, self->members.data[near->end - 1]);
  everest_prefetch(edges.begin);
  everest_prefetch(edges.end);
  everest_observer_prefetch(&self->observer, near->observer_state, far->observer_state);
}

static inline void prefetch_targets(const Search *self, guint32 group)
{
  if (group + PREFETCH_DISTANCE / 2 >= self->tree.nodes.len)
    return;
  EverestStateId next =
      self->members.data[self->groups.data[group + PREFETCH_DISTANCE / 2].end - 1];
  EVEREST_FOR_EDGES(edge, everest_lts_edges(self->lts, next))
    everest_prefetch(&self->seen.right_of[edge->target]);
}

/* Appends the moves of `group` to `self->batch`. Returns false, without effect, if the group has a
 * fault, a refusal or an unspecified label, or if its moves do not fit. */
static inline bool queue_moves(Search *self, guint32 group)
{
  Batch *batch = self->batch;
  const EverestForm *specification = self->request.specification;
  EverestStateId state = self->members.data[group];
  guint32 specified_state = self->groups.data[group].observer_state;
  if (specified_state == EVEREST_OFF_SPEC)
    return false;
  EverestEdges edges = everest_lts_edges(self->lts, state);
  EverestEdges specified = everest_lts_edges(specification->lts, specified_state);
  guint32 summary = self->request.implementation->summary[state];
  guint32 specified_summary = specification->summary[specified_state];
  bool checks_refusal = !self->by_words && !self->findings->refuses;
  bool has_unspecified_delta = summary & ~specified_summary & 1;
  if (MAX(everest_edges_count(specified), everest_edges_count(edges)) > MAX_BATCHED_DEGREE ||
      has_unspecified_delta || (checks_refusal && summary >> 1 < specified_summary >> 1))
    return false;

  guint64 *targets = batch->specified_targets;
  EVEREST_FOR_EDGES(edge, specified)
    targets[edge->label] = everest_key(group + 1, edge->target);
  const EverestLabelId *specified_labels = self->request.question->specification_label;
  EverestLabelId label_count = specification->lts->alphabet->count;
  const guint32 *right_of = self->seen.right_of;
  Move *move = batch->moves + batch->move_count;
  EVEREST_FOR_EDGES(edge, edges) {
    guint64 entry = targets[MIN(specified_labels[edge->label], label_count)];
    if (G_UNLIKELY(everest_key_high(entry) != group + 1))
      return false;
    everest_prefetch(&right_of[edge->target]);
    *move++ = (Move){*edge, group, everest_key_low(entry)};
  }
  batch->move_count += everest_edges_count(edges);
  self->work += everest_edges_count(edges) + 1;
  self->met_missing_input |= checks_refusal && summary >> 1 < self->specified_inputs;
  return true;
}

/* The common case of expand() when both models are deterministic, so that each group is one pair.
 * It expands several groups from `first` on, so that their cache misses overlap, and returns how
 * many; 0 if `first` needs expand(). */
static guint32 expand_batch(Search *self, guint32 first)
{
  Batch *batch = self->batch;
  batch->move_count = 0;
  guint32 end = first;
  for (; end < self->members.len && batch->move_count < BATCH_MOVES &&
         self->work <= self->request.work_limit && end - first < BATCH_MOVES;
       end++) {
    prefetch_states(self, end);
    if (!queue_moves(self, end))
      break;
  }
  /* Whether a pair is new is unpredictable, so it is counted without a branch. */
  guint32 *right_of = self->seen.right_of;
  guint32 new_moves[G_N_ELEMENTS(batch->moves)] = {};
  gsize new_count = 0;
  for (guint32 i = 0, count = (guint32)batch->move_count; i < count; i++) {
    EverestStateId target = batch->moves[i].edge.target;
    guint32 next = batch->moves[i].observer_state, partner = right_of[target];
    guint32 is_new = partner == EVEREST_NONE;
    if (G_LIKELY((partner & (next | (is_new - 1))) == next))
      right_of[target] = next;
    else
      is_new = (guint32)everest_pair_set_add_other(&self->seen, target, next);
    new_moves[new_count] = i;
    new_count += is_new;
  }
  for (gsize i = 0; i < new_count; i++) {
    const Move *move = &batch->moves[new_moves[i]];
    everest_vec_push(&self->members, move->edge.target);
    close_group(self, self->members.len - 1, move->observer_state, move->group, move->edge.label);
  }
  return end - first;
}

static inline gboolean expand(Search *self, guint32 group, EverestBudget *budget, GError **error)
{
  prefetch_states(self, group);
  prefetch_targets(self, group);
  gsize begin = group ? self->groups.data[group - 1].end : 0;
  Group own = self->groups.data[group];
  EverestCursor cursor;
  if (!everest_observer_open(&self->observer, own.observer_state, &cursor, budget, error))
    return FALSE;
  self->moves.len = 0;
  for (gsize at = begin; at < own.end; at++) {
    if (!everest_budget_tick(budget, at, error))
      return FALSE;
    if (self->request.prune && everest_antichain_superseded(&self->antichain, at))
      self->pruned = self->findings->out_of_order = TRUE;
    else
      watch_state(self, self->members.data[at], own.observer_state, &cursor);
  }
  report(self, group);

  if (own.end - begin > 1)
    self->moves.len = everest_edges_sort(self->moves.data, self->moves.len);
  const EverestEdge *end = self->moves.data + self->moves.len;
  for (const EverestEdge *move = self->moves.data; move < end;) {
    EverestLabelId label = move->label;
    guint32 observer_state = self->state_after[label];
    gsize start = self->members.len;
    for (; move < end && move->label == label; move++)
      reach(self, move->target, observer_state);
    close_group(self, start, observer_state, group, label);
  }
  return TRUE;
}

static bool poll_budget(EverestBudget *budget, guint32 batch_count, guint32 group, GError **error)
{
  constexpr guint32 BATCHES_PER_POLL = 32;
  if (batch_count % BATCHES_PER_POLL)
    return true;
  everest_budget_advance(budget, group);
  return everest_budget_check(budget, error);
}

/* The share of the implementation's states that `group_count` expanded groups stand for. */
static double estimate_progress(const Search *self, guint32 group_count)
{
  double pair_count = (double)self->members.len;
  return self->groups.data[group_count - 1].end / pair_count *
         (pair_count - (double)self->seen.other_count) / self->lts->state_count;
}

static gboolean must_give_up(const Search *self, guint32 group_count)
{
  /* Under ioco, a larger set may accept an input that the one in its place lacks. */
  if (self->pruned && self->met_unspecified_input &&
      self->request.question->relation == EVEREST_RELATION_IOCO)
    return TRUE;
  guint64 work = self->work + self->seen.others.keys.len * HASHED_PAIR_COST;
  if (self->observer.specification.subsets)
    work += everest_side_work(&self->observer.specification);
  return work > self->request.work_limit ||
         (self->request.min_work_limit && work > self->request.min_work_limit &&
          (double)work >
              2 * estimate_progress(self, group_count) * (double)self->request.work_limit);
}

static void start(Search *self)
{
  const EverestAlphabet *specified = self->request.specification->lts->alphabet;
  for (EverestLabelId label = 0; label < specified->count; label++)
    self->specified_inputs += (guint32)everest_alphabet_is_input(specified, label);
  reach(self, self->lts->initial, self->observer.initial);
  close_group(self, 0, self->observer.initial, EVEREST_NONE, EVEREST_TAU);
  if (everest_observer_judge(&self->observer, self->observer.initial) == EVEREST_SIGHT_FAULT)
    everest_vec_push(&self->findings->faults, (EverestFault){.source = EVEREST_NONE});
}

static gboolean may_refuse(const Search *self, EverestStateId state)
{
  EverestEdges edges = everest_lts_edges(self->lts, state);
  EverestLabelId previous = EVEREST_TAU;
  guint32 accepted = 0;
  EVEREST_FOR_EDGES(edge, edges) {
    accepted += edge->label != previous &&
                everest_alphabet_is_input(self->lts->alphabet, edge->label) &&
                self->request.question->specification_label[edge->label] != EVEREST_NONE;
    previous = edge->label;
  }
  return !everest_edges_have_tau(edges) && accepted < self->specified_inputs;
}

static gboolean is_refusal_unsure(const Search *self)
{
  for (EverestStateId state = 0;
       self->met_twin && !self->by_words && state < self->lts->state_count; state++)
    if (may_refuse(self, state))
      return TRUE;
  return self->pruned && self->met_missing_input &&
         (self->request.question->relation == EVEREST_RELATION_IOCO ||
          (self->findings->out_of_order && self->findings->refuses));
}

gboolean everest_search_pairs(const EverestSearch *search, EverestFindings *findings,
                              EverestBudget *budget, GError **error)
{
  const EverestLts *lts = search->implementation->lts;
  everest_budget_begin(budget, N_("comparing pairs of states"), 0);
  g_auto(Search) self = {
      .request = *search,
      .lts = lts,
      .by_words = search->question->relation == EVEREST_RELATION_LANGUAGE,
      .findings = findings,
      .seen = everest_pair_set(lts->state_count),
      .state_after = g_new(guint32, lts->alphabet->count),
      .refused = EVEREST_NONE,
      .undesirable = EVEREST_NONE,
  };
  if (!everest_observer_init(&self.observer, search->question, search->specification->lts,
                             search->specification->summary, lts->alphabet, budget, error))
    return FALSE;
  if (search->implementation->summary && search->specification->summary &&
      !search->question->desirable && !search->prune && !search->twins)
    self.batch = g_malloc0(sizeof(Batch) +
                           (search->specification->lts->alphabet->count + 1) * sizeof(guint64));
  start(&self);
  gsize layer_end = 0;
  for (guint32 group = 0, batch_count = 0; group < self.tree.nodes.len &&
                                           findings->faults.len < search->faults &&
                                           !findings->gave_up;) {
    if (group >= layer_end) {
      layer_end = self.tree.nodes.len;
      self.antichain.layer++;
    }
    guint32 expanded_count = self.batch ? expand_batch(&self, group) : 0;
    if (expanded_count ? !poll_budget(budget, batch_count++, group, error)
                       : !expand(&self, group, budget, error))
      return FALSE;
    group += MAX(expanded_count, 1);
    if (G_UNLIKELY(self.members.len > G_MAXINT32))
      return everest_error_set(error, EVEREST_ERROR_LIMIT, _("the product has more than %s states"),
                               everest_count(G_MAXINT32).text);
    findings->gave_up = findings->faults.len < search->faults && must_give_up(&self, group);
  }
  findings->refusal_unsure = is_refusal_unsure(&self);
  return TRUE;
}
