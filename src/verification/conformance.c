#include "verification/conformance.h"

#include "automata/suspension.h"
#include "base/error.h"
#include "base/i18n.h"
#include "verification/comparable.h"
#include "verification/input-loops.h"
#include "verification/strategy.h"
#include "verification/witness.h"

void everest_conformance_free(EverestConformance *self)
{
  g_clear_pointer(&self->tests, g_ptr_array_unref);
  g_clear_pointer(&self->refused_after, g_ptr_array_unref);
  g_ptr_array_unref(self->warnings);
  g_free(self->refused_input);
  g_clear_pointer(&self->faults, everest_fault_summary_free);
  g_clear_pointer(&self->if_ignored, everest_conformance_free);
  g_free(self);
}

EverestLts *everest_implementation_as_checked(const EverestLts *specification,
                                              const EverestLts *implementation,
                                              const EverestCheckOptions *options,
                                              EverestBudget *budget, GError **error)
{
  if (!options->input_enable || specification->alphabet->type != implementation->alphabet->type)
    return everest_lts_ref(implementation);
  return everest_lts_input_enabled(implementation, specification->alphabet, budget, error);
}

/* It only explains the verdict, so a spent budget leaves it unsaid. */
static gboolean may_refuse(const EverestLts *model, const GPtrArray *trace, EverestLabelId input,
                           EverestBudget *budget)
{
  g_autoptr(EverestWalker) walker = everest_walker_new(model);
  if (!everest_walker_follow(walker, trace, trace->len, NULL, budget, NULL))
    return FALSE;
  EverestIdSpan states = everest_walker_states(walker);
  for (gsize i = 0; i < states.len; i++)
    if (!everest_walker_enables(walker, states.data[i], EVEREST_TAU) &&
        !everest_walker_enables(walker, states.data[i], input))
      return TRUE;
  return FALSE;
}

static void add_remarks(EverestConformance *self, const EverestFindings *findings,
                        const EverestAlphabet *specification, const EverestAlphabet *implementation)
{
  if (self->conforms && findings->refuses) {
    self->refused_input = g_strdup(everest_alphabet_text(specification, findings->refused_input));
    self->refused_after = everest_alphabet_spell(implementation, findings->before_refusal.data,
                                                 findings->before_refusal.len);
  }
  if (self->conforms && findings->refusal_unsure)
    everest_strings_add(self->warnings, "%s",
                        _("The model has too many sets of states to look in all of them for inputs "
                          "that the implementation refuses. The verdict does not depend on that."));
  if (findings->gave_up)
    everest_strings_add(
        self->warnings, "%s",
        _("Listing the test cases exactly would take too long, so these are the shortest "
          "ones found."));
  if (findings->does_undesirable) {
    g_autoptr(GPtrArray) word = everest_alphabet_spell(
        implementation, findings->undesirable_word.data, findings->undesirable_word.len);
    g_autofree char *text = everest_strings_join(word, " ");
    everest_strings_add(self->warnings,
                        _("The implementation can do the undesirable %s. By the definition that is "
                          "no fault, because the model cannot; add the expression to the desirable "
                          "behavior to have such traces reported."),
                        text);
  }
}

/* The first refusal of all may be harmless, so the one on the failing `trace` replaces it. */
static bool locate_refusal(EverestConformance *self, const EverestLts *implementation,
                           const GPtrArray *trace, EverestBudget *budget, GError **error)
{
  g_autoptr(EverestSuspension) suspension = everest_suspension_new(implementation, budget, error);
  if (!suspension)
    return false;
  EverestSetId set = 0;
  for (guint i = 0; i < trace->len && set != EVEREST_NONE; i++) {
    const char *text = trace->pdata[i];
    EverestLabelId label = everest_alphabet_find(implementation->alphabet, text);
    if (*text == '?' && everest_suspension_refuser(suspension, set, label) != EVEREST_NONE) {
      g_free(self->refused_input);
      g_clear_pointer(&self->refused_after, g_ptr_array_unref);
      self->refused_input = g_strdup(text);
      self->refused_after = everest_strings_prefix(trace, i);
      break;
    }
    EverestEdges edges;
    if (!everest_suspension_edges(suspension, set, &edges, budget, error))
      return false;
    set = everest_edges_follow(edges, label);
  }
  return true;
}

static bool check_ignoring_inputs(EverestConformance *self, EverestStrategy first,
                                  EverestSpecification *specification,
                                  const EverestLts *implementation, EverestBudget *budget,
                                  GError **error)
{
  const EverestCheckOptions options = {
      .relation = EVEREST_RELATION_UIOCO, .tests = 1, .input_enable = TRUE};
  g_autoptr(EverestConformance) second =
      everest_conformance_check_from(first, specification, implementation, &options, budget, error);
  if (!second || second->conforms)
    return second != nullptr;
  const EverestTestCase *test = second->tests->pdata[0];
  self->if_ignored = g_steal_pointer(&second);
  self->specification_may_refuse = FALSE;
  return locate_refusal(self, implementation, test->trace, budget, error);
}

/* Fills `self->faults` and, with `replaces_repeats`, brings the faults that `self->tests` lacks
 * into it. The verdict is proved by now, so a limit only leaves the summary out. */
static bool summarize_faults(EverestConformance *self, const EverestPlan *plan,
                             const EverestWitnessModels *models, bool replaces_repeats,
                             EverestBudget *budget, GError **error)
{
  g_autoptr(GError) stopped = nullptr;
  g_auto(EverestFindings) findings = {};
  const EverestTestCase *shortest = self->tests->pdata[0];
  g_autoptr(GPtrArray) tests =
      everest_plan_find_distinct_faults(plan, shortest->trace->len, &findings, budget, &stopped)
          ? everest_witnesses(models, &findings, budget, &stopped)
          : nullptr;
  if (tests && tests->len)
    self->faults = everest_fault_summary_new(tests, !findings.gave_up, self->trace_inclusion,
                                             models->implementation);
  g_auto(EverestIds) missing = {};
  if (self->faults && replaces_repeats)
    everest_fault_summary_find_missing(self->faults, self->tests, &missing);
  /* Replayed as plain traces, like the other test cases, so that each has all that it shows. */
  guint test_count = self->tests->len;
  for (gsize i = 0; i < missing.len && !stopped; i++) {
    EverestFault fault = {.trace = findings.faults.data[missing.data[i]].trace,
                          .source = EVEREST_NONE};
    GPtrArray *replayed =
        everest_witnesses(models, &(EverestFindings){.faults = {&fault, 1, 1}}, budget, &stopped);
    if (replayed)
      g_ptr_array_extend_and_steal(self->tests, replayed);
  }
  if (self->tests->len > test_count) {
    everest_fault_summary_move_repeats_last(self->faults, self->tests);
    g_ptr_array_set_size(self->tests, (int)test_count);
  }
  if (!stopped || stopped->code == EVEREST_ERROR_LIMIT)
    return true;
  g_propagate_error(error, g_steal_pointer(&stopped));
  return false;
}

EverestConformance *everest_conformance_check_from(EverestStrategy first,
                                                   EverestSpecification *specification,
                                                   const EverestLts *implementation,
                                                   const EverestCheckOptions *options,
                                                   EverestBudget *budget, GError **error)
{
  if (options->tests < 1 || options->tests > EVEREST_MAX_TEST_CASES) {
    everest_error_in_field(error, "tests", _("the number of test cases must be from 1 to %s"),
                           everest_count(EVEREST_MAX_TEST_CASES).text);
    return NULL;
  }
  const EverestAlphabet *specified = specification->lts->alphabet;
  g_autoptr(EverestConformance) self = g_new0(EverestConformance, 1);
  self->warnings = everest_strings_new();
  bool omits_loops = options->input_enable && options->relation != EVEREST_RELATION_LANGUAGE &&
                     specified->type == implementation->alphabet->type;
  g_autoptr(EverestLts) checked =
      omits_loops
          ? everest_add_reachable_input_loops(specification->lts, implementation,
                                              first != EVEREST_STRATEGY_PLAIN, budget, error)
          : everest_implementation_as_checked(specification->lts, implementation, options, budget,
                                              error);
  g_auto(EverestQuestion) question = {0};
  if (!checked ||
      !everest_alphabets_comparable(specified, implementation->alphabet, self->warnings, error) ||
      !everest_question_init(&question, options, specified, checked->alphabet, budget, error))
    return NULL;

  g_autoptr(EverestSpecification) prepared = everest_specification_new(checked);
  EverestPlan plan = {&question,         specification,        prepared, first, options->tests,
                      options->distinct, options->input_enable};
  g_auto(EverestFindings) findings = {0};
  if (!everest_plan_run(&plan, &findings, budget, error))
    return NULL;

  /* When a limit cut the list short, what was found is still explained. */
  g_autoptr(EverestBudget) afresh =
      findings.gave_up
          ? everest_budget_new((EverestLimits){0}, everest_budget_get_cancellable(budget))
          : NULL;
  EverestWitnessModels models = {options->relation, specification->lts, checked,
                                 &prepared->forms[EVEREST_FORM_COLLAPSED]};
  self->tests = everest_witnesses(&models, &findings, afresh ? afresh : budget, error);
  if (!self->tests)
    return NULL;
  self->relation = options->relation;
  self->conforms = findings.faults.len == 0;
  self->trace_inclusion = options->relation == EVEREST_RELATION_LANGUAGE && !question.desirable;
  add_remarks(self, &findings, specified, checked->alphabet);
  bool replaces_repeats = options->tests == EVEREST_DEFAULT_TEST_CASES && !options->distinct &&
                          !options->keeps_test_order;
  if (!self->conforms && options->groups_faults &&
      !summarize_faults(self, &plan, &models, replaces_repeats, budget, error))
    return NULL;
  self->specification_may_refuse =
      self->refused_input &&
      may_refuse(specification->lts, self->refused_after, findings.refused_input, budget);
  if (self->conforms && (findings.refuses || findings.refusal_unsure) && !options->allow_refusals &&
      !options->input_enable && options->relation != EVEREST_RELATION_LANGUAGE &&
      !check_ignoring_inputs(self, first, specification, implementation, budget, error))
    return NULL;
  return g_steal_pointer(&self);
}

EverestConformance *everest_conformance_check(EverestSpecification *specification,
                                              const EverestLts *implementation,
                                              const EverestCheckOptions *options,
                                              EverestBudget *budget, GError **error)
{
  return everest_conformance_check_from(EVEREST_STRATEGY_PLAIN, specification, implementation,
                                        options, budget, error);
}
