#include "execution/online/tester.h"

#include "base/i18n.h"
#include "execution/gates/fault-replay.h"
#include "execution/online/data-selection.h"
#include "execution/online/input-selection.h"
#include "execution/online/race-detection.h"
#include "execution/online/replay.h"
#include "execution/online/shrinker.h"
#include "generation/symbolic/cover.h"
#include "generation/symbolic/error-trace.h"

/* Where the model requires quiescence, an output shows at the next step anyway, unless it is the
 * one that is expected then. So the checks for that become rarer by this factor. */
constexpr guint64 QUIESCENCE_CHECK_BACKOFF = 3;
constexpr guint FINAL_OBSERVATIONS = 2;
constexpr guint MAX_UNAVOIDABLE_FAULTS = 8; /* in a tour; no input precedes such a fault */
/* One defect may show in many states, and a later run fails on any that was not written. So writing
 * goes on after each new fault, for this many times the requested steps. */
constexpr guint64 WRITING_STEP_FACTOR = 20;
/* A symbolic model keeps every state, so it is replaced after this many steps. */
constexpr guint64 MAX_STEPS_PER_MODEL = 500000;

typedef struct {
  EverestSource *model; /* or null, with `chart` */
  EverestTestSession *session;
  EverestWalkOptions options;
  const EverestTraces *replay;
  EverestBudget *budget;
  _Atomic bool *is_stopped; /* shared: a tester that ends early ends them all */
  bool is_tour;
  const EverestKeyTable *goals;
  const EverestSymbolicChart *chart;
  EverestSymbolicModel *symbolic, *own_symbolic;
  guint64 model_start_step;

  EverestWalk *result;
  EverestKeyTable covered; /* as in EverestCoverage */
  EverestInputSelector *selector;
  EverestKeyTable covered_edges;   /* of the oracle */
  EverestKeyTable quiescent_nodes; /* where quiescence was checked */
  guint64 next_quiescence_check;
  guint unavoidable_fault_count;
  guint64 requested_steps;
  EverestKeyTable violations;             /* see get_violation_key(); or ids of the registry */
  EVEREST_VEC(EverestLiveFault *) faults; /* by violation */
} Tester;

static void record_coverage(Tester *self, gsize step_count)
{
  const EverestTestSession *session = self->session;
  for (gsize i = 0; i < MIN(step_count, session->steps.len); i++) {
    EverestStep step = session->steps.data[i];
    if (self->chart) {
      everest_symbolic_cover_step(self->symbolic, step.source, step.label, &self->covered);
      continue;
    }
    gsize known_count = self->covered_edges.keys.len;
    if (everest_key_table_add(&self->covered_edges, everest_key(step.source, step.label)) <
        known_count)
      continue;
    EverestIdSpan states =
        everest_suspension_get_sources(session->oracle.suspension, step.source, step.label);
    for (gsize j = 0; j < states.len; j++)
      everest_key_table_add(&self->covered, everest_key(states.data[j], step.label));
  }
}

static void exclude_last_input(Tester *self)
{
  const EverestSteps *steps = &self->session->steps;
  for (gsize i = steps->len; i-- > 0;)
    if (everest_alphabet_is_input(self->session->oracle.alphabet, steps->data[i].label)) {
      self->selector->exclude(self->selector, steps->data[i].source, steps->data[i].label);
      return;
    }
  if (self->is_tour && ++self->unavoidable_fault_count == MAX_UNAVOIDABLE_FAULTS)
    self->options.steps = 0;
}

static guint64 get_violation_key(const EverestTestSession *session)
{
  /* τ is never observed, so it can stand for a crash. */
  EverestLabelId label = session->violation_text
                             ? everest_oracle_get_event(&session->oracle, session->violation)
                             : EVEREST_TAU;
  return everest_key(everest_oracle_get_configuration(&session->oracle, session->node), label);
}

static bool report_fault(Tester *self, GError **error)
{
  EverestTestSession *session = self->session;
  EverestFaultRegistry *registry = session->fault_registry;
  everest_test_session_log_violation(session);
  EverestLiveFault *fault = g_new(EverestLiveFault, 1);
  *fault = (EverestLiveFault){
      .counterexample = everest_test_session_get_counterexample(session, false), .times = 1};
  bool succeeded =
      !registry || everest_test_session_localize_fault(session, &fault->counterexample, error);
  guint64 key = registry ? everest_fault_registry_identify(registry, &fault->counterexample)
                         : get_violation_key(session);
  /* An intermittent fault may not have recurred while it was localized. */
  bool is_current = !registry || (succeeded && everest_test_session_identify_fault(session) == key);
  EverestFaultClass class = registry
                                ? everest_fault_registry_record(registry, &fault->counterexample)
                                : EVEREST_FAULT_UNSEEN;
  bool is_known = class == EVEREST_FAULT_KNOWN;
  bool is_collecting = registry && registry->is_writing && !self->is_tour && !self->replay;
  /* An input that fails only sometimes may be the only way to the faults behind it. */
  if (is_current && (!is_collecting || class == EVEREST_FAULT_UNSEEN))
    exclude_last_input(self);
  guint32 index = is_known ? EVEREST_NONE : everest_key_table_add(&self->violations, key);
  if (index != self->faults.len) {
    if (!is_known)
      self->faults.data[index]->times++;
    everest_counterexample_free(fault);
    return succeeded;
  }
  fault->found_after = fault->trace->len;
  if (is_collecting) {
    self->options.steps = self->result->steps + WRITING_STEP_FACTOR * self->requested_steps;
    everest_budget_begin(self->budget, N_("testing"), self->options.steps);
  }
  if (is_current) {
    everest_test_session_await_late_output(session);
    everest_counterexample_clear(&fault->counterexample);
    fault->counterexample = everest_test_session_get_counterexample(session, false);
    double seconds = self->options.shorten_seconds;
    succeeded = seconds <= 0 || everest_shrink_fault(session, fault, seconds, error);
  }
  if (registry)
    everest_fault_registry_record(registry, &fault->counterexample);
  everest_vec_push(&self->faults, everest_walk_add_fault(self->result, fault));
  return succeeded;
}

static void add_refusal(EverestWalk *result, const char *input)
{
  if (!everest_strings_contain(result->refused, input))
    g_ptr_array_add(result->refused, g_strdup(input));
}

static void record_refusal(Tester *self, guint32 node)
{
  EverestTestSession *session = self->session;
  if (session->refused_input == EVEREST_NONE)
    return;
  self->selector->penalize(self->selector, session->needs_reset ? session->node : node,
                           session->refused_input);
  if (!self->result->refused_after)
    self->result->refused_after = everest_test_session_get_trace(session, false);
  add_refusal(self->result,
              everest_alphabet_text(session->oracle.alphabet, session->refused_input));
  session->refused_input = EVEREST_NONE;
}

static bool evaluate_run(Tester *self, GError **error)
{
  EverestTestSession *session = self->session;
  record_refusal(self, session->node);
  gsize race_index = EVEREST_NO_RACE;
  if (session->has_failed && !everest_find_race(session, &race_index, error))
    return false;
  record_coverage(self, race_index);
  if (race_index != EVEREST_NO_RACE) {
    EverestStep raced = session->steps.data[race_index];
    self->selector->penalize(self->selector, raced.source, raced.label);
    if (!everest_replay_without_race(session, race_index, error))
      return false;
    self->result->crossings += !session->has_failed;
  }
  return !session->has_failed || report_fault(self, error);
}

static EverestStepResult execute_step(Tester *self, EverestLabelId label, GError **error)
{
  EverestTestSession *session = self->session;
  const EverestAlphabet *alphabet = session->oracle.alphabet;
  guint32 node = session->node;
  EverestStepResult result;
  if (!everest_alphabet_is_input(alphabet, label))
    result = everest_test_session_observe_output(session, error);
  else if (self->selector->is_input_delayed)
    result = everest_test_session_send_delayed_input(session, label, error);
  else
    result = everest_test_session_send_input(session, label, false, error);
  if (result == EVEREST_STEP_ERROR)
    return result;
  bool has_advanced = result == EVEREST_STEP_SENT || result == EVEREST_STEP_OBSERVED;
  self->selector->record_step(
      self->selector, node, has_advanced ? everest_vec_last(&session->steps).label : EVEREST_NONE);
  record_refusal(self, node);
  everest_budget_advance(self->budget, ++self->result->steps);
  return result;
}

/* For nodes without outputs. Each is checked once; a deadlock, where no later step would reveal an
 * output, is checked again at growing intervals. */
static bool should_check_quiescence(Tester *self, EverestStepResult previous)
{
  const EverestTestSession *session = self->session;
  EverestEnabledKinds enabled = everest_test_session_get_enabled(session);
  bool is_deadlock = !(enabled & EVEREST_ENABLES_INPUT);
  bool is_due = self->result->steps >= self->next_quiescence_check;
  if (session->is_quiescent || enabled & EVEREST_ENABLES_OUTPUT ||
      !(is_deadlock || (is_due && previous == EVEREST_STEP_SENT)))
    return false;
  gsize known_count = self->quiescent_nodes.keys.len;
  if (everest_key_table_add(&self->quiescent_nodes,
                            everest_oracle_get_configuration(&session->oracle, session->node)) <
          known_count &&
      !(is_deadlock && is_due))
    return false;
  if (is_due)
    self->next_quiescence_check = QUIESCENCE_CHECK_BACKOFF * self->result->steps + 1;
  return true;
}

static bool has_steps_left(const Tester *self)
{
  return (self->result->steps < self->options.steps ||
          (self->options.steps && self->selector->has_required_goals)) &&
         !*self->is_stopped;
}

static bool should_replace_model(const Tester *self)
{
  return self->chart && !self->is_tour && !self->replay &&
         self->result->steps - self->model_start_step >= MAX_STEPS_PER_MODEL;
}

static bool execute_selected_run(Tester *self, const char *title, GError **error)
{
  EverestTestSession *session = self->session;
  if (!everest_test_session_begin_run(session, title, error))
    return false;
  EverestStepResult result = EVEREST_STEP_OBSERVED;
  while (has_steps_left(self)) {
    EverestLabelId label = session->oracle.alphabet->delta;
    self->selector->is_past_step_limit = self->result->steps >= self->options.steps;
    if (!should_check_quiescence(self, result) &&
        !self->selector->select(self->selector, &label, error))
      return false;
    if (label == EVEREST_TAU)
      self->options.steps = 0;
    else if (label == EVEREST_NONE || should_replace_model(self))
      return everest_test_session_finish_run(session, error) != EVEREST_STEP_ERROR;
    else
      result = execute_step(self, label, error);
    if (result == EVEREST_STEP_ERROR || session->has_failed || session->needs_reset)
      return result != EVEREST_STEP_ERROR;
  }
  /* Observes the response to the last input, and any surplus output. */
  result = everest_test_session_send_postponed_input(session, error);
  for (guint i = 0; i < FINAL_OBSERVATIONS && result == EVEREST_STEP_OBSERVED; i++)
    if (!session->is_quiescent && (session->steps.len || !self->is_tour))
      result = everest_test_session_observe_output(session, error);
  if (result == EVEREST_STEP_OBSERVED)
    result = everest_test_session_finish_run(session, error);
  return result != EVEREST_STEP_ERROR;
}

static bool execute_replayed_run(Tester *self, const char *title, GError **error)
{
  g_auto(EverestSteps) script = {};
  everest_replay_parse_script(self->session, everest_traces_get(self->replay, self->result->runs),
                              &script);
  bool succeeded = everest_replay_script(self->session, &script, title, true, error);
  if (succeeded && !self->session->has_failed)
    everest_replay_compare_with_log(self->session, &script, self->result);
  self->result->steps += self->session->steps.len + self->session->has_failed;
  everest_budget_advance(self->budget, self->result->steps);
  return succeeded;
}

static bool has_reached_fault_limit(const Tester *self)
{
  return self->result->faults->len >= (self->options.keep_going ? EVEREST_MAX_LIVE_FAULTS : 1);
}

static void clear_selection(Tester *self)
{
  if (self->selector)
    self->selector->free(self->selector);
  self->selector = nullptr;
  everest_key_table_clear(&self->covered_edges);
  everest_key_table_clear(&self->quiescent_nodes);
  everest_key_table_clear(&self->violations);
  everest_vec_clear(&self->faults);
  g_clear_pointer(&self->own_symbolic, everest_symbolic_model_free);
}

static bool prepare_chart(Tester *self, GError **error)
{
  if (!self->symbolic)
    self->symbolic = self->own_symbolic =
        everest_symbolic_model_new(self->chart, self->budget, error);
  if (!self->symbolic)
    return false;
  everest_test_session_set_oracle(self->session, everest_oracle_init_for_chart(self->symbolic),
                                  self->budget);
  self->selector = everest_data_selector_new(
      self->session, self->options.seed + (guint32)self->result->steps, self->options.steps);
  return true;
}

static bool replace_model(Tester *self, GError **error)
{
  if (!everest_test_session_end_run(self->session, error))
    return false;
  clear_selection(self);
  self->symbolic = nullptr;
  self->model_start_step = self->result->steps;
  return prepare_chart(self, error);
}

static bool prepare_source(Tester *self, EverestSuspension **suspension, GError **error)
{
  g_assert(self->model);
  self->selector = everest_input_selector_new(self->session, self->model, self->options.seed);
  *suspension = everest_suspension_new_for_source(self->model, self->budget, error);
  EverestOracle oracle;
  if (!*suspension || !everest_oracle_init_for_suspension(
                          &oracle, *suspension, self->model->alphabet, self->budget, error))
    return false;
  everest_test_session_set_oracle(self->session, oracle, self->budget);
  return true;
}

static bool execute_runs(Tester *self, GError **error)
{
  EverestWalk *result = self->result;
  while (
      !has_reached_fault_limit(self) &&
      (self->replay ? result->runs < everest_traces_count(self->replay) : has_steps_left(self))) {
    if (should_replace_model(self) && !replace_model(self, error))
      return false;
    guint64 previous_steps = result->steps;
    g_autofree char *title = g_strdup_printf(self->is_tour ? _("continuation %s") : _("run %s"),
                                             everest_count(result->runs + 1).text);
    bool succeeded =
        (self->replay ? execute_replayed_run : execute_selected_run)(self, title, error);
    result->runs += succeeded || result->steps > previous_steps;
    if (!succeeded)
      record_coverage(self, G_MAXSIZE);
    if (!succeeded || !evaluate_run(self, error))
      return false;
    /* The model enables no step in its initial state. */
    if (!self->replay && result->steps == previous_steps)
      break;
  }
  return everest_test_session_end_run(self->session, error) &&
         (result->faults->len || everest_timers_check_inputs(&self->session->timers, error));
}

static gpointer run_tester(gpointer data)
{
  Tester *self = data;
  EverestWalk *result = self->result = g_new0(EverestWalk, 1);
  result->faults = g_ptr_array_new_with_free_func(everest_counterexample_free);
  result->refused = everest_strings_new();
  self->requested_steps = self->options.steps;
  g_autoptr(EverestSuspension) suspension = nullptr;
  if (self->chart ? prepare_chart(self, &result->error)
                  : prepare_source(self, &suspension, &result->error)) {
    if (self->is_tour)
      self->selector->limit_to_tour(self->selector, self->goals, &self->covered);
    execute_runs(self, &result->error);
  }
  if (result->error || has_reached_fault_limit(self))
    *self->is_stopped = true;
  if (self->symbolic)
    everest_symbolic_shorten_error(self->symbolic, &result->error);
  clear_selection(self);
  return nullptr;
}

/* Moves the results of `other` into `self`, and frees the rest of it. */
static void merge_tester(Tester *self, Tester *other)
{
  EverestWalk *total = self->result;
  g_autoptr(EverestWalk) part = other->result;
  total->steps += part->steps;
  total->runs += part->runs;
  total->crossings += part->crossings;
  while (part->faults->len)
    everest_walk_add_fault(total, g_ptr_array_steal_index(part->faults, 0));
  for (guint i = 0; i < part->refused->len; i++)
    add_refusal(total, part->refused->pdata[i]);
  if (!total->refused_after)
    total->refused_after = g_steal_pointer(&part->refused_after);
  if (!total->error)
    total->error = g_steal_pointer(&part->error);
  for (gsize i = 0; i < other->covered.keys.len; i++)
    everest_key_table_add(&self->covered, other->covered.keys.data[i]);
  everest_key_table_clear(&other->covered);
  g_clear_pointer(&other->model, everest_source_free);
  g_clear_pointer(&other->budget, everest_budget_free);
}

/* `first` has the model, the options and the budget. */
static EverestWalk *run_testers(Tester first, EverestTestSession *const *sessions,
                                guint session_count, EverestCoverage *coverage)
{
  _Atomic bool is_stopped = false;
  first.is_stopped = &is_stopped;
  g_autofree Tester *testers = g_new0(Tester, session_count);
  g_autofree GThread **threads = g_new(GThread *, session_count);
  for (guint i = 0; i < session_count; i++) {
    testers[i] = first;
    testers[i].session = sessions[i];
    testers[i].options.seed += i;
    testers[i].options.steps =
        first.options.steps / session_count + (i < first.options.steps % session_count);
    if (!i)
      continue;
    testers[i].model = first.model ? everest_source_new_for_lts(first.model->lts) : nullptr;
    testers[i].symbolic = nullptr;
    testers[i].budget = everest_budget_new_child(first.budget);
    threads[i] = g_thread_new("everest-tester", run_tester, &testers[i]);
  }
  run_tester(&testers[0]);
  for (guint i = 1; i < session_count; i++) {
    g_thread_join(threads[i]);
    merge_tester(&testers[0], &testers[i]);
  }
  coverage->taken = testers[0].covered;
  return testers[0].result;
}

EverestWalk *everest_run_online_tester(EverestSource *model, EverestTestSession *const *sessions,
                                       guint session_count, EverestWalkOptions options,
                                       const EverestTraces *replay, EverestCoverage *coverage,
                                       EverestBudget *budget)
{
  Tester first = {model, nullptr, options, replay, .budget = budget};
  EverestWalk *result = run_testers(first, sessions, session_count, coverage);
  everest_coverage_count(coverage, model);
  return result;
}

EverestWalk *everest_run_chart_tester(EverestSymbolicModel *model,
                                      EverestTestSession *const *sessions, guint session_count,
                                      EverestWalkOptions options, const EverestTraces *replay,
                                      EverestCoverage *coverage, EverestBudget *budget)
{
  Tester first = {nullptr,          nullptr, options, replay, budget, .chart = model->chart,
                  .symbolic = model};
  EverestWalk *result = run_testers(first, sessions, session_count, coverage);
  everest_coverage_count_chart(coverage, model->chart);
  return result;
}

EverestWalk *everest_run_tour(EverestSource *model, EverestTestSession *session,
                              EverestWalkOptions options, const EverestKeyTable *goals,
                              EverestCoverage *coverage, EverestBudget *budget)
{
  options.steps = G_MAXUINT64;
  Tester tester = {
      model, nullptr, options, nullptr, budget, nullptr, true, goals, .covered = coverage->taken};
  return run_testers(tester, &session, 1, coverage);
}

EverestWalk *everest_run_chart_tour(EverestSymbolicModel *model, EverestTestSession *session,
                                    EverestWalkOptions options, const EverestKeyTable *goals,
                                    EverestCoverage *coverage, EverestBudget *budget)
{
  options.steps = G_MAXUINT64;
  Tester tester = {nullptr,
                   nullptr,
                   options,
                   nullptr,
                   budget,
                   nullptr,
                   true,
                   goals,
                   model->chart,
                   model,
                   .covered = coverage->taken};
  return run_testers(tester, &session, 1, coverage);
}
