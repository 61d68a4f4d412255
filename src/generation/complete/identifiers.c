#include "generation/complete/identifiers.h"

#include "automata/search-tree.h"
#include "base/i18n.h"
#include "generation/complete/refinement.h"

#include <math.h>

/* Below so many splits, a block gets a shortest sequence without a search. */
constexpr guint32 MAX_SEARCH_DEPTH = 64;
constexpr guint32 CANDIDATE_COUNT = 32;
constexpr guint32 MAX_DETOUR_LENGTH = 3;
constexpr guint32 MAX_EXCESS_LENGTH = 16; /* of a candidate, over a shortest one */
/* The estimated inputs of one more sequence, and of each doubling of the states that need it. */
constexpr double MERGE_COST = 20;
constexpr double MERGE_DOUBLING_COST = 5;

typedef struct {
  guint16 origin, current; /* the state before and after the inputs so far */
} Member;

/* States that have given the same outputs so far. */
typedef struct {
  guint32 start, count; /* in `members` */
  guint32 node;         /* of `tree`: the inputs so far */
  guint32 depth;        /* the number of splits above it */
} Block;

typedef struct {
  const EverestMealy *machine;
  EverestTraces *identifiers;
  EverestRefinement refinement;
  EverestIds minima;           /* by j, then rank: the least of 2^j `split_rounds` from there on */
  EverestTraces moving_inputs; /* by state: the inputs that lead to another state */
  double *logarithms;          /* by count, to base 2 */
  GRand *random;
  Member *members;
  EVEREST_VEC(Block) pending;
  EverestSearchTree tree;
  EverestIds candidate, best;
  EverestKeys keys;
} Builder;

static void clear_builder(Builder *self)
{
  everest_refinement_clear(&self->refinement);
  everest_vec_clear(&self->minima);
  everest_traces_clear(&self->moving_inputs);
  g_free(self->logarithms);
  g_rand_free(self->random);
  g_free(self->members);
  everest_vec_clear(&self->pending);
  everest_search_tree_clear(&self->tree);
  everest_vec_clear(&self->candidate);
  everest_vec_clear(&self->best);
  everest_vec_clear(&self->keys);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Builder, clear_builder)

static void fill_tables(Builder *self)
{
  const EverestMealy *machine = self->machine;
  guint32 count = machine->states;
  everest_ids_append(&self->minima, self->refinement.split_rounds, count);
  for (guint32 width = 1; 2 * width < count; width *= 2)
    for (guint32 rank = 0; rank < count; rank++) {
      const guint32 *above = &self->minima.data[self->minima.len - count];
      guint32 least = rank + width < count ? MIN(above[0], above[width]) : above[0];
      everest_vec_push(&self->minima, least);
    }
  for (guint32 state = 0; state < count; state++) {
    self->members[state] = (Member){(guint16)state, (guint16)state};
    self->logarithms[state + 1] = log2(state + 1);
    for (guint32 input = 0; input < machine->inputs.len; input++)
      if (everest_mealy_next(machine, state, input) != state)
        everest_vec_push(&self->moving_inputs.labels, input);
    everest_traces_end(&self->moving_inputs);
  }
}

/* The length of a shortest sequence that distinguishes `a` from `b`; EVEREST_NONE if `a` is `b`. */
static guint32 get_distance(const Builder *self, guint32 a, guint32 b)
{
  if (a == b)
    return EVEREST_NONE;
  const guint32 *ranks = self->refinement.ranks;
  guint32 start = MIN(ranks[a], ranks[b]) + 1;
  guint32 end = MAX(ranks[a], ranks[b]) + 1;
  guint level = g_bit_storage(end - start) - 1;
  const guint32 *row = self->minima.data + (gsize)level * self->machine->states;
  return MIN(row[start], row[end - (1U << level)]);
}

static guint32 draw_index(const Builder *self, gsize count)
{
  return (guint32)g_rand_int_range(self->random, 0, (gint32)count);
}

/* The input at `index` among those that move `a`, followed by those that move `b`. */
static guint32 get_moving_input(EverestIdSpan of_a, EverestIdSpan of_b, gsize index)
{
  index %= of_a.len + of_b.len;
  return index < of_a.len ? of_a.data[index] : of_b.data[index - of_a.len];
}

/* Sets `candidate` to at most `detour_length` random inputs that do not merge `a` and `b`, and then
 * a random shortest sequence that distinguishes them. */
static void draw_candidate(Builder *self, guint32 a, guint32 b, guint32 detour_length)
{
  const EverestMealy *machine = self->machine;
  self->candidate.len = 0;
  for (guint32 distance; (distance = get_distance(self, a, b)) > 1 || detour_length;) {
    EverestIdSpan of_a = everest_traces_get(&self->moving_inputs, a);
    EverestIdSpan of_b = everest_traces_get(&self->moving_inputs, b);
    if (!of_a.len && !of_b.len)
      break;
    gsize index = draw_index(self, of_a.len + of_b.len);
    guint32 input;
    guint32 next_distance;
    do {
      input = get_moving_input(of_a, of_b, index++);
      next_distance = get_distance(self, everest_mealy_next(machine, a, input),
                                   everest_mealy_next(machine, b, input));
    } while (!detour_length && next_distance >= distance);
    detour_length -= detour_length > 0;
    if (next_distance > distance + MAX_EXCESS_LENGTH)
      continue;
    everest_vec_push(&self->candidate, input);
    a = everest_mealy_next(machine, a, input);
    b = everest_mealy_next(machine, b, input);
  }
  guint32 input = draw_index(self, machine->inputs.len);
  while (!everest_mealy_differ(machine, a, b, input))
    input = input + 1 < machine->inputs.len ? input + 1 : 0;
  everest_vec_push(&self->candidate, input);
}

/* Sorts by `outputs`, then by the current state. */
static guint64 encode_member(guint32 outputs, Member member)
{
  return everest_key(outputs, (guint32)member.current << 16 | member.origin);
}

/* The end of the run of `keys` from `start` that are equal above their lowest `bit_count` bits. */
static gsize find_run_end(const EverestKeys *keys, gsize start, guint bit_count)
{
  gsize end = start + 1;
  while (end < keys->len && keys->data[end] >> bit_count == keys->data[start] >> bit_count)
    end++;
  return end;
}

/* Sets `keys` to the members after `inputs`, sorted by a hash of their outputs. The hash of a
 * single output is that output. */
static void simulate_block(Builder *self, Block block, const guint32 *inputs, gsize length)
{
  everest_vec_reserve(&self->keys, block.count);
  self->keys.len = block.count;
  for (guint32 i = 0; i < block.count; i++) {
    Member member = self->members[block.start + i];
    guint32 hash = 0;
    for (gsize step = 0; step < length; step++) {
      hash = hash * 0x9e3779b1U + everest_mealy_output(self->machine, member.current, inputs[step]);
      member.current = (guint16)everest_mealy_next(self->machine, member.current, inputs[step]);
    }
    self->keys.data[i] = encode_member(hash, member);
  }
  everest_sort_keys(self->keys.data, self->keys.len);
}

/* Sums over the members of a block. */
typedef struct {
  double entropy;    /* the bits that are needed to identify each among those with its outputs */
  double merge_cost; /* the estimated inputs of further sequences */
} Estimate;

static Estimate estimate_sequence(Builder *self, Block block, const guint32 *inputs, gsize length)
{
  simulate_block(self, block, inputs, length);
  Estimate estimate = {};
  for (gsize start = 0, end; start < block.count; start = end) {
    end = find_run_end(&self->keys, start, 32);
    estimate.entropy += (double)(end - start) * self->logarithms[end - start];
  }
  for (gsize start = 0, end; start < block.count; start = end) {
    end = find_run_end(&self->keys, start, 16);
    if (end - start > 1)
      estimate.merge_cost += (double)(end - start) *
                             (MERGE_COST + MERGE_DOUBLING_COST * self->logarithms[end - start]);
  }
  return estimate;
}

/* Copies `candidate` to `best` if its inputs per bit of information are below `best_cost`. */
static void compare_candidate(Builder *self, Block block, Estimate before, double *best_cost)
{
  const EverestIds *candidate = &self->candidate;
  double input_count = (double)candidate->len * block.count;
  if (input_count >= *best_cost * before.entropy)
    return;
  Estimate after = estimate_sequence(self, block, candidate->data, candidate->len);
  double gain = before.entropy - after.entropy;
  double cost = input_count + after.merge_cost - before.merge_cost;
  if (gain <= 0 || cost >= *best_cost * gain)
    return;
  *best_cost = cost / gain;
  self->best.len = 0;
  everest_ids_append(&self->best, candidate->data, candidate->len);
}

static bool is_split_by_input(const Builder *self, Block block, guint32 input)
{
  const Member *members = self->members + block.start;
  for (guint32 i = 1; i < block.count; i++)
    if (everest_mealy_differ(self->machine, members[0].current, members[i].current, input))
      return true;
  return false;
}

/* Sets `best` to a sequence that splits `block`. Returns false if its members have all merged. */
static bool choose_sequence(Builder *self, Block block)
{
  const Member *members = self->members + block.start;
  const guint32 *ranks = self->refinement.ranks;
  guint32 first = members[0].current;
  guint32 last = first;
  for (guint32 i = 1; i < block.count; i++) {
    first = ranks[members[i].current] < ranks[first] ? members[i].current : first;
    last = ranks[members[i].current] > ranks[last] ? members[i].current : last;
  }
  if (first == last)
    return false;
  draw_candidate(self, first, last, 0);
  self->best.len = 0;
  everest_ids_append(&self->best, self->candidate.data, self->candidate.len);
  if (block.depth > MAX_SEARCH_DEPTH)
    return true;

  guint32 min_length = (guint32)self->best.len;
  Estimate before = estimate_sequence(self, block, nullptr, 0);
  double best_cost = INFINITY;
  compare_candidate(self, block, before, &best_cost);
  for (guint32 input = 0; min_length == 1 && input < self->machine->inputs.len; input++)
    if (is_split_by_input(self, block, input)) {
      self->candidate.len = 0;
      everest_vec_push(&self->candidate, input);
      compare_candidate(self, block, before, &best_cost);
    }
  for (guint32 i = 0; i < CANDIDATE_COUNT; i++) {
    guint32 a = members[draw_index(self, block.count)].current;
    guint32 b = members[draw_index(self, block.count)].current;
    if (a == b)
      b = a == first ? last : first;
    if (get_distance(self, a, b) > min_length + MAX_EXCESS_LENGTH)
      continue;
    draw_candidate(self, a, b, i % (MAX_DETOUR_LENGTH + 1));
    compare_candidate(self, block, before, &best_cost);
  }
  return true;
}

/* Applies `best` up to the first input that splits `block`; each part then chooses anew. */
static void split_block(Builder *self, Block block)
{
  Member *members = self->members + block.start;
  const guint32 *input = self->best.data;
  for (; !is_split_by_input(self, block, *input); input++) {
    block.node = everest_search_tree_add_node(&self->tree, block.node, *input);
    for (guint32 i = 0; i < block.count; i++)
      members[i].current = (guint16)everest_mealy_next(self->machine, members[i].current, *input);
  }
  block.node = everest_search_tree_add_node(&self->tree, block.node, *input);
  simulate_block(self, block, input, 1);
  for (guint32 i = 0; i < block.count; i++)
    members[i] = (Member){(guint16)self->keys.data[i], (guint16)(self->keys.data[i] >> 16)};
  for (guint32 start = 0, end; start < block.count; start = end) {
    end = (guint32)find_run_end(&self->keys, start, 32);
    everest_vec_push(&self->pending,
                     (Block){block.start + start, end - start, block.node, block.depth + 1});
  }
}

/* Gives each member the inputs so far. Several members start a further sequence. */
static void end_sequence(Builder *self, Block block)
{
  everest_search_tree_get_trace(&self->tree, block.node, &self->best);
  for (guint32 i = 0; i < block.count; i++) {
    Member *member = &self->members[block.start + i];
    EverestTraces *identifier = &self->identifiers[member->origin];
    everest_ids_append(&identifier->labels, self->best.data, self->best.len);
    everest_traces_end(identifier);
    member->current = member->origin;
  }
  block.node = 0;
  if (block.count > 1)
    everest_vec_push(&self->pending, block);
}

EverestTraces *everest_compute_identifiers(const EverestMealy *machine, EverestBudget *budget,
                                           GError **error)
{
  g_auto(Builder) self = {.machine = machine,
                          .logarithms = g_new0(double, machine->states + 1),
                          .random = g_rand_new_with_seed(1),
                          .members = g_new(Member, machine->states)};
  everest_budget_begin(budget, N_("telling states apart"), machine->states);
  if (!everest_refinement_init(&self.refinement, machine, budget, error))
    return nullptr;
  fill_tables(&self);
  self.identifiers = g_new0(EverestTraces, machine->states);
  everest_search_tree_add_node(&self.tree, EVEREST_NONE, 0);
  everest_vec_push(&self.pending, (Block){.count = machine->states});
  while (self.pending.len) {
    Block block = everest_vec_pop(&self.pending);
    everest_budget_advance(budget, machine->states - block.start - block.count);
    if (!everest_budget_check(budget, error)) {
      everest_identifiers_free(self.identifiers, machine->states);
      return nullptr;
    }
    if (choose_sequence(&self, block))
      split_block(&self, block);
    else
      end_sequence(&self, block);
  }
  return self.identifiers;
}

void everest_identifiers_free(EverestTraces *identifiers, guint32 state_count)
{
  for (guint32 state = 0; state < state_count; state++)
    everest_traces_clear(&identifiers[state]);
  g_free(identifiers);
}
