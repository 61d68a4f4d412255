#include "learning/basis.h"

#include "learning/machine.h"
#include "learning/splitter.h"

typedef struct EverestFrontier {
  /* Of this many states, the node is apart from all, except its target if it `has_target`. */
  guint32 compared_count;
  bool has_target;
  bool is_in_basis;
} Frontier;

static guint32 get_input_count(const EverestBasis *self)
{
  return self->teacher->tree.input_count;
}

static void add_state(EverestBasis *self, guint32 node)
{
  everest_vec_push(&self->nodes, node);
  everest_vec_push(&self->in_degrees, 0);
  everest_machine_resize(&self->machine, (guint32)self->nodes.len, get_input_count(self));
  while (self->frontier.len < self->machine.next.len)
    everest_vec_push(&self->frontier, (Frontier){});
  EverestLearningProgress *progress = &self->teacher->result->progress;
  progress->state_count = MAX(progress->state_count, self->machine.states);
}

void everest_basis_init(EverestBasis *self, EverestTeacher *teacher)
{
  *self = (EverestBasis){.teacher = teacher};
  add_state(self, 0);
}

void everest_basis_clear(EverestBasis *self)
{
  everest_vec_clear(&self->candidates);
  everest_vec_clear(&self->frontier);
  everest_vec_clear(&self->nodes);
  everest_vec_clear(&self->in_degrees);
  everest_mealy_clear(&self->machine);
}

static void set_target(EverestBasis *self, gsize transition, guint32 target)
{
  guint32 *entry = &self->machine.next.data[transition];
  if (*entry != EVEREST_NONE)
    self->in_degrees.data[*entry]--;
  self->in_degrees.data[target]++;
  *entry = target;
}

/* Removes the candidates, from index `start`, that `node` is apart from. */
static void filter_candidates(EverestBasis *self, guint32 node, gsize start)
{
  EverestIds *candidates = &self->candidates;
  gsize count = start;
  for (gsize i = start; i < candidates->len; i++)
    if (!everest_tree_are_apart(&self->teacher->tree, node, self->nodes.data[candidates->data[i]],
                                nullptr))
      candidates->data[count++] = candidates->data[i];
  candidates->len = count;
}

/* Proportional to the estimated probability that `transition` leads to `state`: transitions tend to
 * lead where others do, and to keep their target when a new state is found. */
static float weigh_candidate(const EverestBasis *self, gsize transition, guint32 state)
{
  gsize bonus = state == self->machine.next.data[transition] ? self->machine.next.len / 4 : 0;
  return (float)(1 + self->in_degrees.data[state] + bonus);
}

/* Fills `sample` with the likeliest candidates, the likeliest of all first. */
static gsize sample_candidates(const EverestBasis *self, gsize transition, EverestCandidate *sample)
{
  const EverestIds *candidates = &self->candidates;
  gsize count = 0;
  for (gsize i = 0; i < candidates->len; i++) {
    EverestCandidate candidate = {self->nodes.data[candidates->data[i]],
                                  weigh_candidate(self, transition, candidates->data[i])};
    if (count == EVEREST_MAX_SPLIT_CANDIDATES && candidate.weight <= sample[count - 1].weight)
      continue;
    count = MIN(count + 1, EVEREST_MAX_SPLIT_CANDIDATES);
    gsize index = count - 1;
    for (; index && sample[index - 1].weight < candidate.weight; index--)
      sample[index] = sample[index - 1];
    sample[index] = candidate;
  }
  return count;
}

/* One adaptive query from `node`, which eliminates at least one of two or more candidates. */
static void query_distinguishing_sequence(EverestBasis *self, gsize transition, guint32 node)
{
  EverestTree *tree = &self->teacher->tree;
  EverestCandidate sample[EVEREST_MAX_SPLIT_CANDIDATES] = {};
  gsize count = sample_candidates(self, transition, sample);
  /* A witness for the likeliest two, after the lookahead has failed to eliminate any. */
  g_auto(EverestIds) witness = {};
  gsize witness_index = 0;
  guint32 fallback[] = {node, sample[0].node, sample[1].node};
  bool has_eliminated = false;
  while (count > 1) {
    guint32 input = witness_index < witness.len
                        ? witness.data[witness_index++]
                        : everest_choose_splitting_input(tree, sample, count);
    if (input == EVEREST_NONE &&
        everest_tree_are_apart(tree, sample[1].node, sample[0].node, &witness))
      continue;
    if (input == EVEREST_NONE)
      break;
    node = everest_teacher_query_input(self->teacher, node, input);
    if (node == EVEREST_NONE)
      return;
    gsize kept_count = 0;
    for (gsize i = 0; i < count; i++) {
      guint32 child = everest_tree_find_child(tree, sample[i].node, input);
      if (child == EVEREST_NONE)
        continue;
      if (everest_tree_get_output(tree, child) == everest_tree_get_output(tree, node))
        sample[kept_count++] = (EverestCandidate){child, sample[i].weight};
      else
        has_eliminated = true;
    }
    count = kept_count;
  }
  witness.len = 0;
  if (!has_eliminated && everest_tree_are_apart(tree, fallback[2], fallback[1], &witness))
    everest_teacher_query_word(self->teacher, fallback[0], &witness);
}

static void promote_node(EverestBasis *self, gsize transition, guint32 node)
{
  guint32 max_states = self->teacher->options->max_states;
  if (self->machine.states == (max_states ? max_states : EVEREST_DEFAULT_MAX_LEARNED_STATES)) {
    self->machine.next.data[transition] = self->machine.output.data[transition] = EVEREST_NONE;
    everest_teacher_stop(self->teacher, EVEREST_LEARNING_STATE_LIMIT);
    return;
  }
  self->frontier.data[transition].is_in_basis = true;
  add_state(self, node);
  set_target(self, transition, self->machine.states - 1);
}

/* Queries until the node after `transition` has one candidate, or is a new state. */
static void identify_target(EverestBasis *self, gsize transition)
{
  EverestTeacher *teacher = self->teacher;
  guint32 source = (guint32)(transition / get_input_count(self));
  guint32 node = everest_teacher_query_input(teacher, self->nodes.data[source],
                                             (guint32)(transition % get_input_count(self)));
  if (node == EVEREST_NONE)
    return;
  Frontier *frontier = &self->frontier.data[transition];
  EverestIds *candidates = &self->candidates;
  candidates->len = 0;
  if (frontier->has_target)
    everest_vec_push(candidates, self->machine.next.data[transition]);
  gsize old_count = candidates->len;
  while (frontier->compared_count < self->machine.states)
    everest_vec_push(candidates, frontier->compared_count++);
  filter_candidates(self, node, old_count);
  if (old_count && candidates->len > old_count)
    filter_candidates(self, node, 0);
  while (candidates->len > 1 && everest_teacher_check_budget(teacher)) {
    query_distinguishing_sequence(self, transition, node);
    filter_candidates(self, node, 0);
  }
  self->machine.output.data[transition] = everest_tree_get_output(&teacher->tree, node);
  frontier->has_target = candidates->len > 0;
  if (frontier->has_target)
    set_target(self, transition, candidates->data[0]);
  else
    promote_node(self, transition, node);
}

/* Applies `word`, from index `start`, at the basis node of the state that its prefix reaches.
 * Returns the length up to the first output that contradicts the machine, or 0 if none does. */
static gsize query_suffix(EverestBasis *self, const EverestIds *word, gsize start)
{
  guint32 state = everest_machine_run_word(&self->machine, word->data, start);
  guint32 node = self->nodes.data[state];
  for (gsize i = start; i < word->len; i++) {
    node = everest_teacher_query_input(self->teacher, node, word->data[i]);
    if (node == EVEREST_NONE)
      break;
    if (everest_tree_get_output(&self->teacher->tree, node) !=
        everest_mealy_output(&self->machine, state, word->data[i]))
      return i + 1;
    state = everest_mealy_next(&self->machine, state, word->data[i]);
  }
  return 0;
}

/* Finds a transition whose node is apart from its target, as Rivest and Schapire do. The search
 * starts at the end of the counterexample, where queries are short. */
static void process_counterexample(EverestBasis *self, const EverestIds *counterexample)
{
  g_auto(EverestIds) word = {};
  everest_ids_append(
      &word, counterexample->data,
      everest_tree_find_conflict(&self->teacher->tree, &self->machine, counterexample));
  gsize low = 0;             /* the suffix from here contradicts the machine */
  gsize high = word.len - 1; /* and the suffix from here does not */
  for (gsize stride = 1; high - low > 1; stride *= 2) {
    stride = MIN(stride, (high - low) / 2);
    gsize start = high - stride;
    gsize length = query_suffix(self, &word, start);
    if (length) {
      low = start;
      word.len = length;
      high = MIN(high, length - 1);
    } else {
      high = start;
    }
  }
  guint32 source = everest_machine_run_word(&self->machine, word.data, low);
  Frontier *frontier =
      &self->frontier.data[((gsize)source * get_input_count(self)) + word.data[low]];
  /* The frontier node was apart from every other state already. */
  frontier->has_target = false;
}

static bool needs_identification(const EverestBasis *self, gsize transition)
{
  const Frontier *frontier = &self->frontier.data[transition];
  return !frontier->is_in_basis &&
         (frontier->compared_count < self->machine.states || !frontier->has_target);
}

/* New transitions go first: their outputs spare queries for the old ones. */
static void identify_frontier(EverestBasis *self)
{
  for (bool has_changed = true; has_changed;) {
    has_changed = false;
    gsize unobserved = self->machine.next.len;
    while (unobserved && self->machine.next.data[unobserved - 1] == EVEREST_NONE)
      unobserved--;
    for (gsize old = 0; old < self->machine.next.len;) {
      gsize transition = unobserved < self->machine.next.len ? unobserved++ : old++;
      if (!needs_identification(self, transition))
        continue;
      if (!everest_teacher_check_budget(self->teacher))
        return;
      identify_target(self, transition);
      has_changed = true;
    }
  }
}

static bool is_counterexample(const EverestBasis *self, const EverestIds *word)
{
  return !everest_teacher_is_stopped(self->teacher) &&
         everest_tree_find_conflict(&self->teacher->tree, &self->machine, word) > 0;
}

bool everest_basis_refine(EverestBasis *self, const EverestKeys *conflicts)
{
  identify_frontier(self);
  g_auto(EverestIds) word = {};
  for (gsize i = 0; i < conflicts->len; i++) {
    word.len = 0;
    everest_tree_append_path(&self->teacher->tree, 0, everest_key_low(conflicts->data[i]), &word);
    while (is_counterexample(self, &word)) {
      process_counterexample(self, &word);
      identify_frontier(self);
    }
  }
  return !everest_teacher_is_stopped(self->teacher);
}
