/* The steps of a run: inputs, observations and expiries, each judged by the oracle. */
#include "base/error.h"
#include "base/i18n.h"
#include "execution/online/session-private.h"

constexpr guint MAX_FINAL_OUTPUTS = 32;
constexpr guint MAX_FLUSH_STEPS = 1000;
constexpr gint64 LATE_OUTPUT_TIMEOUT_US = 2 * G_TIME_SPAN_SECOND;
constexpr guint MAX_FAILED_LATE_SEARCHES = 2; /* so that a hung program does not slow every test */

/* Logs `observation`, and returns its label: EVEREST_NONE for a crash or an unknown output. */
static EverestLabelId record_observation(EverestTestSession *self, EverestObservation *observation)
{
  if (observation->kind == EVEREST_OBSERVATION_CRASH) {
    everest_test_session_log_event(self, EVEREST_LIVE_CRASH, observation->text);
    return EVEREST_NONE;
  }
  bool is_output = observation->kind == EVEREST_OBSERVATION_OUTPUT;
  if (!is_output)
    *observation = (EverestObservation){EVEREST_OBSERVATION_QUIESCENCE, EVEREST_DELTA_TEXT};
  EverestLabelId label = everest_oracle_find_label(&self->oracle, observation->text);
  self->timeout_us =
      is_output && label != EVEREST_NONE ? everest_test_session_get_label_timeout(self, label) : 0;
  self->has_pending_output = is_output;
  everest_test_session_log_event(self, is_output ? EVEREST_LIVE_OUTPUT : EVEREST_LIVE_SILENCE,
                                 observation->text);
  return label;
}

/* The program took the step within `time`. */
static bool append_step(EverestTestSession *self, EverestLabelId label, bool awaits_quiescence,
                        EverestInterval time, GError **error)
{
  EverestStep step = {label, self->node, .awaits_quiescence = awaits_quiescence};
  guint32 successor = EVEREST_NONE;
  if (!everest_oracle_follow_edge(&self->oracle, step.source, label, &successor, self->budget,
                                  error))
    return false;
  if (self->timers.model)
    everest_clocks_record_step(&self->timers.clocks, self->timers.model, step.source, label, time);
  everest_vec_push(&self->steps, step);
  self->node = successor;
  self->is_quiescent = label == self->oracle.alphabet->delta;
  return true;
}

static EverestStepResult record_refusal(EverestTestSession *self, EverestLabelId input)
{
  self->refused_input = input;
  everest_test_session_log_event(self, EVEREST_LIVE_REFUSAL,
                                 everest_alphabet_text(self->oracle.alphabet, input));
  return EVEREST_STEP_REFUSED;
}

/* After an exit: removes the steps from the first input that was never read on, and refuses it. */
static bool retract_unread_inputs(EverestTestSession *self)
{
  gsize first = self->steps.len;
  gsize remaining = self->sut->unread_input_count;
  for (gsize i = self->steps.len; i-- > 0 && remaining;)
    if (everest_alphabet_is_input(self->oracle.alphabet, self->steps.data[i].label)) {
      first = i;
      remaining--;
    }
  self->sut->unread_input_count = 0;
  if (first == self->steps.len)
    return false;
  self->steps.len = first;
  self->node = self->steps.data[first].source;
  self->needs_reset = true;
  record_refusal(self, self->steps.data[first].label);
  return true;
}

static guint get_milliseconds_since(const EverestTestSession *self, gint64 time)
{
  return (guint)MAX(1, (self->sut->get_time(self->sut) - time) / G_TIME_SPAN_MILLISECOND);
}

static void record_violation(EverestTestSession *self, EverestObservation observation,
                             EverestLabelId label)
{
  self->has_failed = true;
  self->violation = label;
  if (observation.kind != EVEREST_OBSERVATION_CRASH)
    self->violation_text = g_strdup(observation.text);
  if (observation.kind != EVEREST_OBSERVATION_OUTPUT)
    self->diagnostics = self->sut->get_diagnostics(self->sut, observation);
  else if (self->timeout_node != EVEREST_NONE && !self->sut->is_instantaneous &&
           everest_oracle_get_successor(&self->oracle, self->timeout_node, label) != EVEREST_NONE)
    self->late_ms = get_milliseconds_since(self, self->timeout_start_time);
}

static bool append_expiry(EverestTestSession *self, EverestExpiry expiry, GError **error)
{
  self->timers.start_time = 0;
  self->step_time = expiry.time.latest;
  everest_test_session_log_event(self, EVEREST_LIVE_INPUT,
                                 everest_alphabet_text(self->oracle.alphabet, expiry.label));
  return append_step(self, expiry.label, true, expiry.time, error);
}

/* Appends the expiries that `output` needs. Sets `early_us` if they are not due yet. */
static bool infer_expiries(EverestTestSession *self, const char *output, gint64 *early_us,
                           GError **error)
{
  EverestLabelId label = everest_oracle_find_label(&self->oracle, output);
  g_auto(EverestExpiries) expiries = {};
  if (everest_test_session_allows(self, label))
    return true;
  gint64 now = self->sut->get_time(self->sut);
  *early_us = everest_timers_explain_output(&self->timers, self->node, label, now, &expiries);
  /* A wrong output at the right time is the response to that timer, which a replay must await. */
  EverestExpiry next = everest_timers_get_next(&self->timers, self->node);
  if (!expiries.len && !*early_us && next.label != EVEREST_NONE &&
      next.time.earliest - EVEREST_TIMER_TOLERANCE_US <= now)
    everest_vec_push(&expiries, next);
  for (gsize i = 0; i < expiries.len; i++)
    if (!append_expiry(self, expiries.data[i], error))
      return false;
  return true;
}

/* Where the run has met a time event that is only an input, the program's own timer may explain a
 * violation. A mapping or a TorX adapter is taken to control the program's clock. */
static bool check_independent_of_timers(const EverestTestSession *self, GError **error)
{
  if (self->options->map || self->options->protocol == EVEREST_PROTOCOL_TORX)
    return true;
  for (gsize i = 0; i < self->sent_time_events.len; i++)
    for (gsize k = 0; k <= self->steps.len; k++) {
      guint32 node = k < self->steps.len ? self->steps.data[k].source : self->node;
      EverestLabelId event = self->sent_time_events.data[i];
      if (!everest_oracle_is_terminal(node) &&
          everest_oracle_get_successor(&self->oracle, node, event) != EVEREST_NONE)
        return everest_error_set(
            error, EVEREST_ERROR_EXTERNAL,
            _("the program deviates from the model, but its timer for %s may explain that; test with a single chart, or map that input"),
            everest_alphabet_text(self->oracle.alphabet, event));
    }
  return true;
}

/* Allowed quiescence becomes a step only if `is_delta_a_step`. */
static EverestStepResult judge_observation(EverestTestSession *self, EverestObservation observation,
                                           bool is_delta_a_step, GError **error)
{
  if (observation.kind == EVEREST_OBSERVATION_END_OF_STREAM)
    everest_error_set(error, EVEREST_ERROR_EXTERNAL, "%s", observation.text);
  if (observation.kind == EVEREST_OBSERVATION_END_OF_STREAM ||
      observation.kind == EVEREST_OBSERVATION_ERROR)
    return EVEREST_STEP_ERROR;
  if (observation.kind == EVEREST_OBSERVATION_EXIT && retract_unread_inputs(self))
    return EVEREST_STEP_REFUSED;
  gint64 early_us = 0, output_timeout_us = everest_test_session_get_timeout(self);
  if (self->timers.model && observation.kind == EVEREST_OBSERVATION_OUTPUT &&
      !infer_expiries(self, observation.text, &early_us, error))
    return EVEREST_STEP_ERROR;
  EverestLabelId label = record_observation(self, &observation);
  if (!everest_test_session_allows(self, label)) {
    if (observation.kind != EVEREST_OBSERVATION_CRASH && !check_independent_of_timers(self, error))
      return EVEREST_STEP_ERROR;
    record_violation(self, observation, label);
    if (early_us)
      self->diagnostics =
          g_strdup_printf(_("The output came %s ms before its time event was due."),
                          everest_count((guint64)early_us / G_TIME_SPAN_MILLISECOND).text);
    return EVEREST_STEP_VIOLATION;
  }
  bool is_delta = label == self->oracle.alphabet->delta;
  if (!is_delta) {
    self->timeout_node = EVEREST_NONE;
    self->step_time = self->sut->get_time(self->sut);
    everest_timers_record_output(&self->timers, self->step_time, output_timeout_us);
  } else if (everest_test_session_expects_output(self)) {
    self->timeout_node = self->node;
    self->timeout_start_time = self->step_time;
  }
  if (is_delta && !is_delta_a_step)
    self->is_quiescent = true;
  else if (!append_step(self, label, false, (EverestInterval){self->step_time, self->step_time},
                        error))
    return EVEREST_STEP_ERROR;
  return EVEREST_STEP_OBSERVED;
}

/* A protocol that reports quiescence may do so at once, so it is asked again. */
static EverestObservation observe_until(EverestTestSession *self, gint64 deadline, GError **error)
{
  EverestSut *sut = self->sut;
  EverestObservation observation;
  self->has_pending_output = true;
  do
    observation =
        sut->observe_output(sut, MAX(deadline - sut->get_time(sut), 1), self->budget, error);
  while (observation.kind == EVEREST_OBSERVATION_QUIESCENCE && sut->get_time(sut) < deadline);
  return observation;
}

static EverestStepResult await_observation(EverestTestSession *self, bool is_delta_a_step,
                                           GError **error)
{
  EverestEnabledKinds enabled = everest_test_session_get_enabled(self);
  gint64 timeout_us = everest_test_session_get_timeout(self);
  if (self->sut->is_starting && !(enabled & EVEREST_ENABLES_QUIESCENCE))
    timeout_us = MAX(timeout_us, everest_live_options_startup(self->options));
  if (self->sut->is_idle && !(enabled & EVEREST_ENABLES_OUTPUT))
    timeout_us = 0;
  self->has_pending_output = true;
  gint64 now = self->timers.model ? self->sut->get_time(self->sut) : 0;
  gint64 cancelled_deadline =
      enabled & EVEREST_ENABLES_OUTPUT
          ? 0
          : everest_timers_get_cancelled_deadline(&self->timers, self->node, now);
  EverestObservation observation =
      cancelled_deadline > now + timeout_us
          ? observe_until(self, cancelled_deadline, error)
          : self->sut->observe_output(self->sut, timeout_us, self->budget, error);
  /* In a deadlock state of the model, the program may close its stream. */
  if (observation.kind == EVEREST_OBSERVATION_END_OF_STREAM &&
      enabled == EVEREST_ENABLES_QUIESCENCE)
    observation = EVEREST_OBSERVATION(QUIESCENCE);
  return judge_observation(self, observation, is_delta_a_step, error);
}

/* Counts from the expiry, as `late_ms` does; the adapter knows only its latest timeout. */
static void describe_missing_output(EverestTestSession *self, gint64 timeout_us)
{
  g_autofree char *sentence =
      g_strdup_printf(_("No output came within %s ms after its time event was due."),
                      everest_count((guint64)timeout_us / G_TIME_SPAN_MILLISECOND).text);
  g_autofree char *details = self->sut->get_diagnostics(self->sut, EVEREST_OBSERVATION(NONE));
  g_free(self->diagnostics);
  self->diagnostics = g_strjoin(" ", sentence, details, nullptr);
}

/* Waits for an output until the next timer's deadline. An exit is silence for ever. */
static EverestStepResult await_expiry(EverestTestSession *self, GError **error)
{
  EverestExpiry expiry = everest_timers_get_next(&self->timers, self->node);
  if (expiry.label == EVEREST_NONE || everest_test_session_expects_output(self))
    return await_observation(self, true, error);
  gint64 deadline = MAX(expiry.deadline, self->sut->get_time(self->sut));
  guint32 successor = everest_oracle_get_successor(&self->oracle, self->node, expiry.label);
  if (self->sut->is_starting &&
      !(everest_oracle_get_enabled_kinds(&self->oracle, successor) & EVEREST_ENABLES_QUIESCENCE))
    deadline += everest_live_options_startup(self->options);
  bool is_starting = self->sut->is_starting;
  EverestObservation observation = observe_until(self, deadline, error);
  if (is_starting && observation.kind == EVEREST_OBSERVATION_OUTPUT &&
      self->sut->get_time(self->sut) > expiry.deadline)
    everest_test_session_add_warning(
        self,
        _("The first output came later than %s and the quiescence time allow. The delay was accepted as startup time (--startup)."),
        everest_alphabet_text(self->oracle.alphabet, expiry.label));
  bool is_silent = observation.kind == EVEREST_OBSERVATION_QUIESCENCE ||
                   (observation.kind == EVEREST_OBSERVATION_EXIT && !self->sut->unread_input_count);
  if (is_silent && !append_expiry(self, expiry, error))
    return EVEREST_STEP_ERROR;
  if (is_silent && !everest_test_session_expects_output(self))
    return EVEREST_STEP_OBSERVED;
  EverestStepResult result = judge_observation(self, observation, true, error);
  if (is_silent && result == EVEREST_STEP_VIOLATION)
    describe_missing_output(self, deadline - expiry.time.latest);
  return result;
}

EverestStepResult everest_test_session_observe_output(EverestTestSession *self, GError **error)
{
  return await_observation(self, true, error);
}

static EverestStepResult collect_output(EverestTestSession *self, GError **error)
{
  if (!self->sut->collect_output)
    return EVEREST_STEP_NONE;
  /* The quiescence of an idle program was not awaited. */
  gint64 grace_us =
      self->is_quiescent && !self->sut->is_idle ? 0 : everest_live_options_get_grace(self->options);
  EverestObservation observation =
      self->sut->collect_output(self->sut, grace_us, self->budget, error);
  switch (observation.kind) {
  case EVEREST_OBSERVATION_QUIESCENCE:
    return EVEREST_STEP_NONE;
  case EVEREST_OBSERVATION_END_OF_STREAM:
    if (everest_test_session_get_enabled(self) & (EVEREST_ENABLES_INPUT | EVEREST_ENABLES_OUTPUT))
      break;
    return EVEREST_STEP_NONE;
  case EVEREST_OBSERVATION_EXIT:
    return retract_unread_inputs(self) ? EVEREST_STEP_REFUSED : EVEREST_STEP_NONE;
  case EVEREST_OBSERVATION_OUTPUT:
    /* Beyond its verdict, a test still forbids the outputs that it does not know. */
    if (!everest_oracle_is_terminal(self->node) ||
        everest_oracle_find_label(&self->oracle, observation.text) == EVEREST_NONE)
      break;
    record_observation(self, &observation);
    return EVEREST_STEP_OBSERVED;
  default:
    break;
  }
  return judge_observation(self, observation, true, error);
}

static bool is_last_step_input(const EverestTestSession *self)
{
  return self->steps.len &&
         everest_alphabet_is_input(self->oracle.alphabet, everest_vec_last(&self->steps).label);
}

EverestStepResult everest_test_session_finish_run(EverestTestSession *self, GError **error)
{
  /* Such a reset would discard the outputs that are still to come, without judging them. */
  bool reset_discards = self->options->reset && !self->options->reset_reply;
  EverestStepResult result = self->needs_reset ? EVEREST_STEP_NONE : EVEREST_STEP_OBSERVED;
  EverestKeyTable visited_nodes = {}; /* a cycle of required outputs is awaited once */
  for (guint i = 0; i < MAX_FINAL_OUTPUTS && result == EVEREST_STEP_OBSERVED; i++) {
    gsize visited_count = visited_nodes.keys.len;
    bool should_await = everest_test_session_expects_output(self) &&
                        (reset_discards || is_last_step_input(self) ||
                         (!(everest_test_session_get_enabled(self) & EVEREST_ENABLES_QUIESCENCE) &&
                          everest_key_table_add(&visited_nodes, self->node) == visited_count));
    result = should_await ? await_observation(self, true, error) : collect_output(self, error);
  }
  everest_key_table_clear(&visited_nodes);
  return result;
}

/* An output that comes one input too early would pass as the response to the next one. So after an
 * input without a response, outputs are collected, once for each node. */
static bool should_collect_before_input(EverestTestSession *self)
{
  gsize known_count = self->settled_nodes.keys.len;
  return is_last_step_input(self) && !self->is_quiescent &&
         !(everest_test_session_get_enabled(self) & EVEREST_ENABLES_OUTPUT) &&
         everest_key_table_add(&self->settled_nodes, everest_oracle_get_configuration(
                                                         &self->oracle, self->node)) == known_count;
}

static bool append_input(EverestTestSession *self, EverestLabelId input, GError **error)
{
  self->timeout_us = MAX(self->timeout_us, everest_test_session_get_label_timeout(self, input));
  self->step_time = self->sut->get_time(self->sut);
  self->may_have_raced |= !self->sut->is_instantaneous && everest_test_session_expects_output(self);
  everest_test_session_log_event(self, EVEREST_LIVE_INPUT,
                                 everest_alphabet_text(self->oracle.alphabet, input));
  return append_step(self, input, self->is_quiescent,
                     (EverestInterval){self->step_time, self->step_time}, error);
}

/* `applied` is the input that the system took in place of `input`, or null. */
static EverestStepResult handle_refusal(EverestTestSession *self, EverestLabelId input,
                                        const char *applied, GError **error)
{
  record_refusal(self, input);
  EverestLabelId label = applied ? everest_oracle_find_label(&self->oracle, applied) : EVEREST_NONE;
  if (!everest_test_session_allows(self, label))
    self->needs_reset |= applied != nullptr;
  else if (!append_input(self, label, error))
    return EVEREST_STEP_ERROR;
  return EVEREST_STEP_REFUSED;
}

EverestStepResult everest_test_session_send_input(EverestTestSession *self, EverestLabelId input,
                                                  bool await_quiescence, GError **error)
{
  if (self->timers.model && everest_symbolic_get_duration(self->timers.model, input) >= 0)
    return await_expiry(self, error);
  if (!self->is_quiescent && (await_quiescence || self->options->patient)) {
    EverestStepResult result = await_observation(self, false, error);
    if (!self->is_quiescent)
      return result;
  } else if (should_collect_before_input(self)) {
    EverestStepResult result = collect_output(self, error);
    if (result != EVEREST_STEP_NONE)
      return result;
  }
  if (self->timers.model &&
      everest_timers_are_due(&self->timers, self->node, self->sut->get_time(self->sut)))
    return everest_timers_postpone_input(&self->timers, error) ? await_expiry(self, error)
                                                               : EVEREST_STEP_ERROR;
  self->timers.postponed_count = 0;
  self->timers.has_sent_input = true;
  self->has_pending_output = true;
  EverestObservation observation = self->sut->send_input(
      self->sut, everest_alphabet_text(self->oracle.alphabet, input), self->budget, error);
  switch (observation.kind) {
  case EVEREST_OBSERVATION_NONE:
    return append_input(self, input, error) ? EVEREST_STEP_SENT : EVEREST_STEP_ERROR;
  case EVEREST_OBSERVATION_REFUSAL:
    return handle_refusal(self, input, observation.text, error);
  case EVEREST_OBSERVATION_EXIT:
    self->needs_reset = true;
    return retract_unread_inputs(self) ? EVEREST_STEP_REFUSED : record_refusal(self, input);
  default:
    return judge_observation(self, observation, true, error);
  }
}

EverestStepResult everest_test_session_send_delayed_input(EverestTestSession *self,
                                                          EverestLabelId input, GError **error)
{
  gint64 send_time = everest_timers_get_next_send_time(&self->timers, self->node);
  if (send_time == G_MAXINT64 || everest_test_session_expects_output(self))
    return everest_test_session_send_input(self, input, false, error);
  if (send_time > self->sut->get_time(self->sut)) {
    EverestObservation observation = observe_until(self, send_time, error);
    EverestStepResult result = judge_observation(self, observation, false, error);
    if (result != EVEREST_STEP_OBSERVED || observation.kind == EVEREST_OBSERVATION_OUTPUT)
      return result;
    everest_test_session_log_event(self, EVEREST_LIVE_SILENCE, EVEREST_DELTA_TEXT);
  }
  EverestStepResult result = everest_test_session_send_input(self, input, false, error);
  if (result == EVEREST_STEP_SENT)
    everest_vec_last(&self->steps).is_delayed = true;
  return result;
}

EverestStepResult everest_test_session_send_postponed_input(EverestTestSession *self,
                                                            GError **error)
{
  g_autoptr(GRand) random = self->timers.postponed_count ? g_rand_new_with_seed(1) : nullptr;
  EverestStepResult result = EVEREST_STEP_OBSERVED;
  for (guint i = 0;
       i < MAX_FLUSH_STEPS && self->timers.postponed_count && result == EVEREST_STEP_OBSERVED;
       i++) {
    EverestLabelId input = EVEREST_NONE;
    if (everest_test_session_expects_output(self))
      result = await_observation(self, true, error);
    else if (!everest_symbolic_select_input(self->timers.model, self->node, -1, random, &input,
                                            error))
      return EVEREST_STEP_ERROR;
    else if (input == EVEREST_NONE)
      break;
    else
      result = everest_test_session_send_input(self, input, false, error);
  }
  return result == EVEREST_STEP_SENT ? EVEREST_STEP_OBSERVED : result;
}

gint64 everest_test_session_get_label_timeout(const EverestTestSession *self, EverestLabelId label)
{
  return self->timeouts_us[everest_oracle_get_event(&self->oracle, label)];
}

EverestObservation everest_test_session_observe_after_violation(EverestTestSession *self,
                                                                gint64 timeout_us,
                                                                EverestLabelId *label,
                                                                GError **error)
{
  timeout_us = self->sut->is_idle ? everest_live_options_get_grace(self->options)
                                  : MAX(timeout_us, everest_test_session_get_timeout(self));
  EverestObservation observation =
      self->sut->observe_output(self->sut, timeout_us, self->budget, error);
  if (observation.kind == EVEREST_OBSERVATION_EXIT && !self->sut->unread_input_count)
    observation = EVEREST_OBSERVATION(QUIESCENCE);
  if (observation.kind == EVEREST_OBSERVATION_CRASH) {
    g_clear_pointer(&self->violation_text, g_free);
    g_clear_pointer(&self->diagnostics, g_free);
    record_violation(self, observation, EVEREST_NONE);
  }
  if (observation.kind == EVEREST_OBSERVATION_CRASH ||
      observation.kind == EVEREST_OBSERVATION_OUTPUT ||
      observation.kind == EVEREST_OBSERVATION_QUIESCENCE)
    *label = record_observation(self, &observation);
  return observation;
}

void everest_test_session_await_late_output(EverestTestSession *self)
{
  if (self->violation != self->oracle.alphabet->delta || self->sut->is_instantaneous ||
      self->late_search_count == MAX_FAILED_LATE_SEARCHES)
    return;
  /* The fault stands whatever comes, so an error here is dropped. */
  EverestObservation observation =
      self->sut->observe_output(self->sut, LATE_OUTPUT_TIMEOUT_US, self->budget, nullptr);
  if (observation.kind == EVEREST_OBSERVATION_OUTPUT) {
    self->late_ms = get_milliseconds_since(self, self->step_time);
    g_clear_pointer(&self->diagnostics, g_free);
    record_observation(self, &observation);
  }
  self->late_search_count += !self->late_ms;
}
