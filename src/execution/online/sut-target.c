#include "execution/online/sut-target.h"

#include "base/i18n.h"
#include "base/id-span.h"
#include "execution/online/race-detection.h"

constexpr int MAX_VISITS = 100; /* to one node of a cyclic test, which is then inconclusive */
constexpr guint REPEAT_COUNT = 5;
constexpr guint MAX_REPEATED_FAULTS = 3; /* so that --keep-going does not repeat a whole suite */

typedef struct {
  EverestTarget target;
  EverestTestSession *session;
  const EverestLts *specification;
  EverestSuspension *suspension;     /* of that; a test holds only the part along its path */
  const EverestSymbolicChart *chart; /* in place of `specification`, or null */
  EverestSymbolicModel *symbolic;    /* of that */
  guint repeated_fault_count;
  /* The current test. */
  const EverestTest *test;
  EverestTestNode node;
  EverestIds nodes;            /* before each step */
  EverestKeyTable raced_nodes; /* whose input awaits quiescence */
} SutTarget;

/* A saved test has an alphabet of its own. */
static EverestLabelId map_label(EverestLabelId label, const EverestAlphabet *source,
                                const EverestAlphabet *target)
{
  return source == target ? label
                          : everest_alphabet_find(target, everest_alphabet_text(source, label));
}

static EverestStepResult execute_step(SutTarget *self, GError **error)
{
  EverestIdSpan inputs = everest_test_inputs(self->test, self->node);
  if (!inputs.len)
    return everest_test_session_observe_output(self->session, error);
  bool has_raced = everest_key_table_find(&self->raced_nodes, self->node) != EVEREST_NONE;
  const EverestOracle *oracle = &self->session->oracle;
  EverestLabelId input =
      self->chart ? everest_oracle_find_label(
                        oracle, everest_alphabet_text(self->test->alphabet, inputs.data[0]))
                  : map_label(inputs.data[0], self->test->alphabet, oracle->alphabet);
  if (!everest_test_session_allows(self->session, input)) {
    self->node = EVEREST_NODE_INCONCLUSIVE;
    return EVEREST_STEP_OBSERVED;
  }
  return everest_test_session_send_input(self->session, input, has_raced, error);
}

/* An observation may add several steps, since it shows that timers have expired. */
static void follow_new_steps(SutTarget *self)
{
  const EverestTestSession *session = self->session;
  const EverestTest *test = self->test;
  while (self->nodes.len < session->steps.len && !everest_test_node_is_verdict(self->node)) {
    EverestLabelId label = map_label(session->steps.data[self->nodes.len].label,
                                     session->oracle.alphabet, test->alphabet);
    bool is_expected = label != EVEREST_NONE &&
                       (!everest_alphabet_is_input(test->alphabet, label) ||
                        everest_id_span_contains(everest_test_inputs(test, self->node), label));
    everest_vec_push(&self->nodes, self->node);
    self->node =
        is_expected ? everest_test_after(test, self->node, label) : EVEREST_NODE_INCONCLUSIVE;
  }
}

/* Stops at a verdict, or at the node of a violation or a refusal. */
static bool execute_run(SutTarget *self, const char *title, GError **error)
{
  self->node = self->test->root;
  self->nodes.len = 0;
  if (!everest_test_session_begin_run(self->session, title, error))
    return false;
  g_auto(EverestIds) visit_counts = {};
  while (!everest_test_node_is_verdict(self->node)) {
    everest_ids_extend(&visit_counts, (gsize)self->node + 1, 0);
    if (visit_counts.data[self->node]++ == MAX_VISITS)
      break;
    EverestStepResult result = execute_step(self, error);
    if (result != EVEREST_STEP_SENT && result != EVEREST_STEP_OBSERVED)
      return result != EVEREST_STEP_ERROR;
    follow_new_steps(self);
  }
  return everest_test_session_finish_run(self->session, error) != EVEREST_STEP_ERROR;
}

/* Terminates, since each repeat awaits quiescence at one more node, where no race is possible. */
static bool execute_until_race_free(SutTarget *self, const char *name, GError **error)
{
  if (!execute_run(self, name, error))
    return false;
  while (self->session->has_failed) {
    gsize race_index = EVEREST_NO_RACE;
    if (!everest_find_race(self->session, &race_index, error))
      return false;
    if (race_index == EVEREST_NO_RACE)
      break;
    everest_key_table_add(&self->raced_nodes, self->nodes.data[race_index]);
    g_autofree char *title =
        name ? g_strdup_printf(_("%s again, with a full wait"), name) : nullptr;
    if (!execute_run(self, title, error))
      return false;
  }
  return true;
}

static void fill_result(SutTarget *self, EverestTestResult *result)
{
  EverestTestSession *session = self->session;
  /* A test cannot tell two timers with one label apart, so a chart overrules it. */
  if (session->has_failed || (self->node == EVEREST_NODE_FAIL && !self->chart)) {
    result->verdict = EVEREST_VERDICT_FAIL;
    everest_test_session_log_violation(session);
    if (session->has_failed)
      everest_test_session_await_late_output(session);
    result->counterexample = everest_test_session_get_counterexample(session, true);
    return;
  }
  result->trace = everest_test_session_get_trace(session, true);
  result->verdict = self->node == EVEREST_NODE_PASS && session->refused_input == EVEREST_NONE
                        ? EVEREST_VERDICT_PASS
                        : EVEREST_VERDICT_INCONCLUSIVE;
  if (session->refused_input != EVEREST_NONE)
    result->refused_input =
        g_strdup(everest_alphabet_text(session->oracle.alphabet, session->refused_input));
  else if (!everest_test_node_is_verdict(self->node))
    result->reason = g_strdup_printf(
        _("The test went round a loop %d times, and reached no verdict."), MAX_VISITS);
}

/* The fault stands whatever the repeats give, so an error only ends them. */
static void count_recurrences(SutTarget *self, EverestTestResult *result)
{
  while (result->repeat_count < REPEAT_COUNT && execute_until_race_free(self, nullptr, nullptr)) {
    result->repeat_count++;
    result->recurrence_count += self->session->has_failed;
  }
}

static bool get_oracle(SutTarget *self, EverestOracle *oracle, EverestBudget *budget,
                       GError **error)
{
  if (self->chart) {
    if (!self->symbolic)
      self->symbolic = everest_symbolic_model_new(self->chart, budget, error);
    if (self->symbolic)
      *oracle = everest_oracle_init_for_chart(self->symbolic);
    return self->symbolic != nullptr;
  }
  *oracle = everest_oracle_init_for_test(self->test);
  if (!self->specification)
    return true;
  if (!self->suspension)
    self->suspension = everest_suspension_new(self->specification, budget, error);
  return self->suspension &&
         everest_oracle_init_for_suspension(oracle, self->suspension, self->specification->alphabet,
                                            budget, error);
}

static gboolean run_test(EverestTarget *target, const EverestTest *test, EverestTestResult *result,
                         EverestBudget *budget, GError **error)
{
  auto self = (SutTarget *)target;
  self->test = test;
  everest_key_table_clear(&self->raced_nodes);
  EverestOracle oracle;
  if (!get_oracle(self, &oracle, budget, error))
    return false;
  everest_test_session_set_oracle(self->session, oracle, budget);
  g_autofree char *name = everest_test_name(test);
  if (!execute_until_race_free(self, name, error))
    return false;
  fill_result(self, result);
  if (self->session->has_failed && self->repeated_fault_count++ < MAX_REPEATED_FAULTS)
    count_recurrences(self, result);
  return everest_test_session_end_run(self->session, error);
}

static void free_target(EverestTarget *target)
{
  auto self = (SutTarget *)target;
  g_clear_pointer(&self->suspension, everest_suspension_free);
  g_clear_pointer(&self->symbolic, everest_symbolic_model_free);
  everest_vec_clear(&self->nodes);
  everest_key_table_clear(&self->raced_nodes);
  g_free(self);
}

EverestTarget *everest_sut_target_new(EverestTestSession *session, const EverestLts *specification)
{
  SutTarget *self = g_new(SutTarget, 1);
  *self = (SutTarget){{run_test, free_target}, session, .specification = specification};
  return &self->target;
}

EverestTarget *everest_sut_target_new_for_chart(EverestTestSession *session,
                                                const EverestSymbolicChart *chart)
{
  EverestTarget *target = everest_sut_target_new(session, nullptr);
  ((SutTarget *)target)->chart = chart;
  return target;
}
