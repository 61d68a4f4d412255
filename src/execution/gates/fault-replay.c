#include "execution/gates/fault-replay.h"

#include "base/i18n.h"
#include "execution/online/race-detection.h"
#include "execution/online/replay.h"

/* A fault may be intermittent, and a model answers at random. */
constexpr guint PROGRAM_ATTEMPTS = 5;
constexpr guint MODEL_ATTEMPTS = 200;
constexpr gint64 MAX_TIMER_WAIT_US = G_TIME_SPAN_MINUTE;

typedef struct {
  EverestTarget target;
  EverestTarget *inner;
  EverestTestSession *session;
  EverestFaultLocator locator; /* only for its oracle; initialised by the first unseen fault */
} GatedTarget;

guint32 everest_test_session_identify_fault(const EverestTestSession *self)
{
  if (!self->has_failed || !self->fault_registry)
    return EVEREST_NONE;
  EverestCounterexample fault = everest_test_session_get_counterexample(self, false);
  guint32 id = everest_fault_registry_identify(self->fault_registry, &fault);
  everest_counterexample_clear(&fault);
  return id;
}

/* The steps of `fault`, and its violation; empty if the oracle lacks its trace. */
static bool build_script(EverestTestSession *self, const EverestCounterexample *fault,
                         EverestSteps *script, GError **error)
{
  const EverestOracle *oracle = &self->oracle;
  guint32 node = oracle->root;
  for (guint i = 0; i < fault->trace->len; i++) {
    EverestStep step = {everest_oracle_find_label(oracle, fault->trace->pdata[i]), .source = node};
    if (step.label != EVEREST_NONE &&
        !everest_oracle_follow_edge(oracle, step.source, step.label, &node, self->budget, error))
      return false;
    if (step.label == EVEREST_NONE || node == EVEREST_NONE) {
      script->len = 0;
      return true;
    }
    /* A trace shows the delay of an input as δ. */
    step.is_delayed = self->timers.model && script->len &&
                      everest_vec_last(script).label == oracle->alphabet->delta &&
                      everest_alphabet_is_input(oracle->alphabet, step.label) &&
                      everest_symbolic_get_duration(oracle->symbolic, step.label) < 0;
    script->len -= step.is_delayed;
    everest_vec_push(script, step);
  }
  EverestLabelId violation = fault->observed->len
                                 ? everest_oracle_find_label(oracle, fault->observed->pdata[0])
                                 : EVEREST_NONE;
  everest_vec_push(script, (EverestStep){violation, .source = node});
  return true;
}

static bool replay_race_free(EverestTestSession *self, const EverestSteps *script,
                             const char *title, GError **error)
{
  gsize race_index = EVEREST_NO_RACE;
  return everest_replay_script(self, script, title, true, error) &&
         (!self->has_failed || everest_find_race(self, &race_index, error)) &&
         everest_replay_without_race(self, race_index, error);
}

bool everest_test_session_localize_fault(EverestTestSession *self, EverestCounterexample *fault,
                                         GError **error)
{
  const EverestOracle *oracle = &self->oracle;
  if (self->sut->is_instantaneous || self->timers.model ||
      everest_strings_contain(fault->observed, EVEREST_DELTA_TEXT) ||
      everest_fault_registry_classify(self->fault_registry, fault) != EVEREST_FAULT_UNSEEN)
    return true;
  g_auto(EverestSteps) script = {};
  if (!build_script(self, fault, &script, error))
    return false;
  bool has_wait = false;
  for (gsize i = script.len ? script.len - 1 : 0;
       i-- > 0 && everest_alphabet_is_input(oracle->alphabet, script.data[i].label);) {
    EverestStep *step = &script.data[i];
    step->awaits_quiescence =
        !(everest_oracle_get_enabled_kinds(oracle, step->source) & EVEREST_ENABLES_OUTPUT);
    has_wait |= step->awaits_quiescence;
  }
  if (!has_wait)
    return true;
  if (!replay_race_free(self, &script, nullptr, error))
    return false;
  if (self->has_failed && self->steps.len < script.len - 1 &&
      g_strcmp0(self->violation_text, fault->observed->len ? fault->observed->pdata[0] : nullptr) ==
          0) {
    everest_counterexample_clear(fault);
    *fault = everest_test_session_get_counterexample(self, false);
  }
  return true;
}

/* Whether the run had the events of `script` and then an observation, apart from δ. */
static bool has_followed_script(const EverestTestSession *self, const EverestSteps *script)
{
  const EverestOracle *oracle = &self->oracle;
  EverestLabelId delta = oracle->alphabet->delta;
  gsize index = 0;
  for (gsize i = 0; i + 1 < script->len; i++) {
    if (script->data[i].label == delta)
      continue;
    while (index < self->steps.len && self->steps.data[index].label == delta)
      index++;
    if (index == self->steps.len ||
        everest_oracle_get_event(oracle, self->steps.data[index++].label) !=
            everest_oracle_get_event(oracle, script->data[i].label))
      return false;
  }
  return index < self->steps.len || self->has_failed || self->is_quiescent;
}

static guint get_attempt_count(const EverestTestSession *self)
{
  return self->sut->is_instantaneous ? MODEL_ATTEMPTS : PROGRAM_ATTEMPTS;
}

static bool record_violation(EverestTestSession *self, GPtrArray *faults, GError **error)
{
  everest_test_session_log_violation(self);
  EverestLiveFault *fault = g_new(EverestLiveFault, 1);
  *fault = (EverestLiveFault){
      .counterexample = everest_test_session_get_counterexample(self, false), .times = 1};
  bool succeeded = everest_test_session_localize_fault(self, &fault->counterexample, error);
  fault->found_after = fault->trace->len;
  if (everest_fault_registry_record(self->fault_registry, &fault->counterexample) ==
      EVEREST_FAULT_UNSEEN)
    g_ptr_array_add(faults, fault);
  else
    everest_counterexample_free(fault);
  return succeeded;
}

/* An output where none is due may be the wrong response to a timer, which its trace does not show.
 * Awaits the next timer, or clears `is_followed` if that would take too long. */
static bool await_timer(EverestTestSession *self, EverestStep violation, bool *is_followed,
                        GError **error)
{
  if (!*is_followed || self->has_failed || !self->timers.model ||
      everest_oracle_get_enabled_kinds(&self->oracle, violation.source) & EVEREST_ENABLES_OUTPUT)
    return true;
  EverestLabelId timer = everest_timers_get_next(&self->timers, self->node).label;
  *is_followed = everest_symbolic_get_duration(self->timers.model, timer) <= MAX_TIMER_WAIT_US;
  return timer == EVEREST_NONE || !*is_followed ||
         everest_test_session_send_input(self, timer, false, error) != EVEREST_STEP_ERROR;
}

static bool retry_known_fault(EverestTestSession *self, EverestKnownFault *fault, GPtrArray *faults,
                              GError **error)
{
  g_auto(EverestSteps) script = {};
  if (!build_script(self, &fault->counterexample, &script, error))
    return false;
  g_autofree char *title =
      g_strdup_printf(_("the known fault of line %s"), everest_count(fault->line).text);
  bool was_followed = false;
  for (guint i = 0;
       script.len && i < get_attempt_count(self) && fault->status == EVEREST_KNOWN_FAULT_UNTRIED;
       i++) {
    if (!replay_race_free(self, &script, i ? nullptr : title, error))
      return false;
    bool is_followed = has_followed_script(self, &script);
    if (!await_timer(self, everest_vec_last(&script), &is_followed, error))
      return false;
    was_followed |= is_followed;
    if (self->has_failed && !record_violation(self, faults, error))
      return false;
  }
  if (was_followed && fault->status == EVEREST_KNOWN_FAULT_UNTRIED)
    fault->status = EVEREST_KNOWN_FAULT_GONE;
  return true;
}

/* A fault that depends on how its location was reached keeps the trace that showed it. */
static bool normalize_trace(EverestTestSession *self, EverestFaultLocator *locator,
                            EverestCounterexample *fault, GError **error)
{
  g_autoptr(GPtrArray) shortest = everest_fault_locator_find_trace(locator, fault->trace);
  g_auto(EverestSteps) script = {};
  const EverestCounterexample candidate = {.trace = shortest, .observed = fault->observed};
  if (shortest && !build_script(self, &candidate, &script, error))
    return false;
  guint32 id = everest_fault_registry_identify(self->fault_registry, fault);
  for (guint i = 0; script.len && i < get_attempt_count(self); i++) {
    if (!replay_race_free(self, &script, nullptr, error))
      return false;
    if (everest_test_session_identify_fault(self) == id) {
      everest_counterexample_clear(fault);
      *fault = everest_test_session_get_counterexample(self, false);
      break;
    }
  }
  return true;
}

static bool use_specification(EverestTestSession *self, EverestFaultLocator *locator,
                              EverestBudget *budget, GError **error)
{
  const EverestFaultRegistry *registry = self->fault_registry;
  if (!locator->oracle.alphabet &&
      !everest_fault_locator_init(locator, registry->source, registry->chart, budget, error))
    return false;
  everest_test_session_set_oracle(self, locator->oracle, budget);
  return true;
}

bool everest_test_session_finish_faults(EverestTestSession *self, bool retries_known,
                                        GPtrArray *faults, EverestBudget *budget, GError **error)
{
  const EverestGateResult *result = self->fault_registry->result;
  g_auto(EverestFaultLocator) locator = {};
  if (!use_specification(self, &locator, budget, error))
    return false;
  for (guint i = 0; retries_known && i < result->known_faults->len; i++)
    if (!retry_known_fault(self, result->known_faults->pdata[i], faults, error))
      return false;
  for (guint i = 0; self->fault_registry->is_writing && i < result->new_faults->len; i++)
    if (!normalize_trace(self, &locator, result->new_faults->pdata[i], error))
      return false;
  return everest_test_session_end_run(self, error);
}

static gboolean run_test(EverestTarget *target, const EverestTest *test, EverestTestResult *result,
                         EverestBudget *budget, GError **error)
{
  auto self = (GatedTarget *)target;
  EverestFaultRegistry *registry = self->session->fault_registry;
  bool has_specification = registry->source || registry->chart;
  if (!self->inner->run(self->inner, test, result, budget, error))
    return false;
  if (result->verdict != EVEREST_VERDICT_FAIL) {
    if (!has_specification)
      everest_fault_registry_record_pass(registry, result->trace);
    return true;
  }
  /* The fault stands whatever its replay gives, so an error is left to the next test. */
  if (has_specification && use_specification(self->session, &self->locator, budget, nullptr) &&
      everest_test_session_localize_fault(self->session, &result->counterexample, nullptr))
    everest_test_session_end_run(self->session, nullptr);
  result->is_cut_short = true;
  if (everest_fault_registry_record(registry, &result->counterexample) == EVEREST_FAULT_KNOWN)
    everest_test_result_set_known_fault(result);
  return true;
}

static void free_target(EverestTarget *target)
{
  auto self = (GatedTarget *)target;
  everest_target_free(self->inner);
  everest_fault_locator_clear(&self->locator);
  g_free(self);
}

EverestTarget *everest_gated_target_new(EverestTarget *target, EverestTestSession *session)
{
  GatedTarget *self = g_new(GatedTarget, 1);
  *self = (GatedTarget){{run_test, free_target}, target, .session = session};
  return &self->target;
}
