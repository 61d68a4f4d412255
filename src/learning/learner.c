#include "learning/learner.h"

#include "base/error.h"
#include "learning/basis.h"
#include "learning/machine.h"
#include "learning/oracle.h"
#include "learning/repair.h"

static const EverestOracleFunc ORACLES[] = {
    everest_test_reference_differences,
    everest_test_random_walks,
    everest_test_complete_suite,
};

/* The reference is edited in at most this many transitions, plus one for each state. */
constexpr gsize BASE_EDIT_COUNT = 8;

typedef struct {
  EverestTeacher teacher;
  EverestBasis basis;
  EverestMealy reference; /* has no states if there is none */
  EverestMealy repaired;  /* has states while hypotheses are made from it */
  gsize remaining_edit_count;
  EverestMealy hypothesis;
  EverestIds visit_counts; /* by its transitions */
  EverestKeys conflicts;   /* of the tree with it */
  GRand *random;
} Learner;

static void load_reference(Learner *self, const EverestLts *reference)
{
  EverestTeacher *teacher = &self->teacher;
  g_autoptr(GError) error = nullptr;
  if (!everest_machine_read_lts(&self->reference, reference, teacher->box, &teacher->outputs,
                                teacher->budget, &error)) {
    teacher->result->is_reference_ignored = !everest_error_is_undecided(error);
    if (!teacher->result->is_reference_ignored)
      everest_teacher_fail(teacher, g_steal_pointer(&error));
    return;
  }
  everest_machine_copy_reachable(&self->repaired, &self->reference);
  self->remaining_edit_count = BASE_EDIT_COUNT + self->repaired.states;
  guint32 max_states = teacher->options->max_states;
  if (everest_mealy_is_partial(&self->repaired) ||
      self->repaired.states > (max_states ? max_states : EVEREST_DEFAULT_MAX_LEARNED_STATES))
    self->repaired.states = 0;
}

/* Returns whether the tree agrees with the hypothesis. */
static bool match_hypothesis(Learner *self)
{
  self->visit_counts.len = 0;
  everest_ids_extend(&self->visit_counts, self->hypothesis.next.len, 0);
  everest_tree_match_machine(&self->teacher.tree, &self->hypothesis, self->visit_counts.data,
                             &self->conflicts);
  return !self->conflicts.len;
}

static bool repair_reference(Learner *self)
{
  EverestTeacher *teacher = &self->teacher;
  if (!everest_repair_machine(&self->repaired, teacher, &self->remaining_edit_count))
    return false;
  everest_machine_copy_reachable(&self->hypothesis, &self->repaired);
  GError *error = nullptr;
  if (!everest_mealy_minimise(&self->hypothesis, teacher->budget, &error))
    return everest_teacher_fail(teacher, error);
  return match_hypothesis(self);
}

/* Makes a complete, minimal hypothesis that agrees with the tree. False if the teacher stops. */
static bool build_hypothesis(Learner *self)
{
  EverestTeacher *teacher = &self->teacher;
  if (self->repaired.states && repair_reference(self))
    return true;
  if (self->hypothesis.states && everest_teacher_is_stopped(teacher))
    return false;
  self->repaired.states = 0;
  teacher->result->progress.state_count = self->basis.machine.states;
  bool is_complete;
  do {
    teacher->growing_machine = &self->basis.machine;
    is_complete = everest_basis_refine(&self->basis, &self->conflicts);
    teacher->growing_machine = nullptr;
    everest_machine_copy_reachable(&self->hypothesis, &self->basis.machine);
  } while (is_complete && !match_hypothesis(self));
  return is_complete;
}

static EverestLts *build_lts(const Learner *self)
{
  return everest_machine_build_lts(&self->hypothesis, self->teacher.box, &self->teacher.outputs,
                                   nullptr);
}

static void report_round(Learner *self, EverestLearningProgress progress)
{
  EverestTeacher *teacher = &self->teacher;
  g_autoptr(GPtrArray) counterexample =
      self->conflicts.len ? everest_teacher_format_trace(teacher, teacher->counterexample)
                          : nullptr;
  g_autoptr(EverestLts) lts = build_lts(self);
  teacher->options->on_round(&(EverestLearningRound){lts, counterexample, progress},
                             teacher->options->data);
}

/* Returns whether the hypothesis passed every oracle. */
static bool test_hypothesis(Learner *self)
{
  EverestLearningResult *result = self->teacher.result;
  result->progress.state_count = self->hypothesis.states;
  result->progress.round_count++;
  EverestLearningProgress progress = result->progress;
  EverestOracleContext context = {.teacher = &self->teacher,
                                  .hypothesis = &self->hypothesis,
                                  .reference = self->reference.states ? &self->reference : nullptr,
                                  .visit_counts = self->visit_counts.data,
                                  .random = self->random,
                                  .is_from_reference = self->repaired.states > 0};
  bool has_passed = true;
  for (gsize i = 0; has_passed && i < G_N_ELEMENTS(ORACLES); i++)
    has_passed = ORACLES[i](&context);
  if (has_passed) {
    result->max_states = context.max_states;
  } else if (!everest_teacher_is_stopped(&self->teacher)) {
    everest_vec_push(&self->conflicts, self->teacher.counterexample);
    result->random_test_cost = 0;
  }
  if (self->teacher.options->on_round)
    report_round(self, progress);
  return has_passed;
}

/* Removes the transitions that only the reference supplied, and sets `is_refuted`. */
static void keep_observed_transitions(Learner *self)
{
  const EverestTree *tree = &self->teacher.tree;
  const EverestMealy *hypothesis = &self->hypothesis;
  EverestMealy observed = {};
  everest_machine_resize(&observed, hypothesis->states, tree->input_count);
  g_auto(EverestIds) states = {}; /* by node; a parent precedes its children */
  everest_ids_extend(&states, tree->nodes.len, EVEREST_NONE);
  states.data[0] = 0;
  for (gsize i = 1; i < tree->nodes.len; i++) {
    const EverestTreeNode *node = &tree->nodes.data[i];
    gsize transition = ((gsize)states.data[node->parent] * tree->input_count) + node->input;
    if (states.data[node->parent] == EVEREST_NONE ||
        hypothesis->next.data[transition] == EVEREST_NONE)
      continue;
    if (hypothesis->output.data[transition] != node->output) {
      self->teacher.result->is_refuted = true;
      continue;
    }
    states.data[i] = observed.next.data[transition] = hypothesis->next.data[transition];
    observed.output.data[transition] = node->output;
  }
  everest_machine_copy_reachable(&self->hypothesis, &observed);
  everest_mealy_clear(&observed);
}

EverestLearningResult *everest_learn_machine(const EverestBlackBox *box,
                                             const EverestLearnerOptions *options,
                                             EverestBudget *budget)
{
  EverestLearningResult *result = g_new0(EverestLearningResult, 1);
  g_autoptr(GRand) random = g_rand_new_with_seed(options->seed);
  Learner self = {.random = random};
  everest_teacher_init(&self.teacher, box, options, budget, result);
  everest_basis_init(&self.basis, &self.teacher);
  if (options->reference)
    load_reference(&self, options->reference);
  while (build_hypothesis(&self))
    if (test_hypothesis(&self))
      break;
  if (everest_teacher_is_stopped(&self.teacher))
    keep_observed_transitions(&self);
  result->hypothesis = build_lts(&self);
  result->progress.state_count = self.hypothesis.states;
  everest_vec_clear(&self.conflicts);
  everest_vec_clear(&self.visit_counts);
  everest_mealy_clear(&self.hypothesis);
  everest_mealy_clear(&self.repaired);
  everest_mealy_clear(&self.reference);
  everest_basis_clear(&self.basis);
  everest_teacher_clear(&self.teacher);
  return result;
}

void everest_learning_result_free(EverestLearningResult *self)
{
  g_clear_error(&self->error);
  everest_lts_unref(self->hypothesis);
  for (gsize i = 0; i < G_N_ELEMENTS(self->conflicting_traces); i++)
    g_clear_pointer(&self->conflicting_traces[i], g_ptr_array_unref);
  g_free(self);
}
