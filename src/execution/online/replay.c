#include "execution/online/replay.h"

#include "base/i18n.h"
#include "execution/online/race-detection.h"

constexpr guint MAX_OUTPUTS_BEFORE_INPUT = 32;
constexpr guint MAX_FINAL_OUTPUTS = 4;
constexpr guint MAX_REPEATS = 8;

static EverestStepResult replay_input(EverestTestSession *session, EverestStep step, GError **error)
{
  EverestStepResult result = EVEREST_STEP_OBSERVED;
  for (guint i = 0; i < MAX_OUTPUTS_BEFORE_INPUT && result == EVEREST_STEP_OBSERVED; i++) {
    gsize step_count = session->steps.len;
    EverestSymbolicModel *model = session->oracle.symbolic;
    EverestLabelId input =
        model ? everest_symbolic_adapt_input(model, step.source, step.label, session->node)
              : step.label;
    if (everest_test_session_allows(session, input))
      result = step.is_delayed
                   ? everest_test_session_send_delayed_input(session, input, error)
                   : everest_test_session_send_input(session, input, step.awaits_quiescence, error);
    else if (everest_test_session_expects_output(session))
      result = everest_test_session_observe_output(session, error);
    else
      break;
    /* One wait is one time event, whichever timer expired. */
    if (session->timers.model && session->steps.len > step_count &&
        everest_symbolic_get_duration(model, input) >= 0 &&
        everest_alphabet_is_input(session->oracle.alphabet, session->steps.data[step_count].label))
      break;
  }
  return result;
}

static EverestStepResult await_violation(EverestTestSession *session, EverestLabelId violation,
                                         bool await_quiescence, GError **error)
{
  /* The early output of a timer may come at any time before that expires. */
  g_auto(EverestExpiries) expiries = {};
  if (everest_timers_explain_output(&session->timers, session->node, violation,
                                    session->sut->get_time(session->sut), &expiries))
    return everest_test_session_send_input(
        session, everest_timers_get_next(&session->timers, session->node).label, false, error);
  EverestStepResult result = EVEREST_STEP_OBSERVED;
  for (guint i = 0; i < MAX_FINAL_OUTPUTS && result == EVEREST_STEP_OBSERVED; i++)
    if (everest_test_session_expects_output(session) ||
        (await_quiescence && !session->is_quiescent))
      result = everest_test_session_observe_output(session, error);
  return result;
}

bool everest_replay_script(EverestTestSession *session, const EverestSteps *script,
                           const char *title, bool await_quiescence, GError **error)
{
  const EverestAlphabet *alphabet = session->oracle.alphabet;
  if (!everest_test_session_begin_run(session, title, error))
    return false;
  EverestStepResult result = EVEREST_STEP_SENT;
  for (gsize i = 0; i < script->len && !session->has_failed && !session->needs_reset &&
                    result != EVEREST_STEP_ERROR;
       i++) {
    EverestStep step = script->data[i];
    if (step.label != EVEREST_NONE && everest_alphabet_is_input(alphabet, step.label))
      result = replay_input(session, step, error);
    else if (i + 1 == script->len && !everest_test_session_allows(session, step.label))
      result = await_violation(session, step.label, await_quiescence, error);
    else if (step.label == alphabet->delta || everest_test_session_expects_output(session))
      result = everest_test_session_observe_output(session, error);
  }
  if (!session->has_failed && result != EVEREST_STEP_ERROR)
    result = everest_test_session_finish_run(session, error);
  return result != EVEREST_STEP_ERROR;
}

bool everest_replay_needs_quiescence(const EverestTestSession *session)
{
  return !session->violation_text || !everest_test_session_expects_output(session);
}

void everest_replay_get_script(const EverestTestSession *session, EverestSteps *script)
{
  script->len = 0;
  for (gsize i = 0; i < session->steps.len; i++) {
    EverestStep step = session->steps.data[i];
    step.awaits_quiescence =
        step.awaits_quiescence &&
        everest_oracle_get_enabled_kinds(&session->oracle, step.source) & EVEREST_ENABLES_OUTPUT;
    /* With timers, the time that a δ takes may be what shows the fault. */
    if (session->timers.model || !everest_step_is_delta_loop(step, &session->oracle))
      everest_vec_push(script, step);
  }
  everest_vec_push(script, (EverestStep){session->violation, .source = session->node});
}

void everest_replay_parse_script(const EverestTestSession *session, EverestIdSpan labels,
                                 EverestSteps *script)
{
  /* The logged nodes let inputs with values follow the program's new outputs. */
  const EverestOracle *oracle = &session->oracle;
  guint32 node = oracle->symbolic ? oracle->root : EVEREST_NONE;
  gsize delta_count = 0;
  for (gsize i = 0; i < labels.len; i++) {
    EverestLabelId label = labels.data[i];
    bool is_delayed = session->timers.model && delta_count >= 2 && label != EVEREST_NONE &&
                      everest_alphabet_is_input(oracle->alphabet, label) &&
                      everest_symbolic_get_duration(oracle->symbolic, label) < 0;
    script->len -= is_delayed ? 2 : 0;
    everest_vec_push(script, (EverestStep){label, node, .is_delayed = is_delayed});
    delta_count = label == oracle->alphabet->delta ? delta_count + 1 : 0;
    node = node == EVEREST_NONE ? node : everest_oracle_get_successor(oracle, node, label);
  }
}

bool everest_replay_without_race(EverestTestSession *session, gsize race_index, GError **error)
{
  g_auto(EverestSteps) script = {};
  for (guint repeat_count = 0; race_index != EVEREST_NO_RACE; repeat_count++) {
    if (repeat_count == MAX_REPEATS) {
      session->has_failed = false;
      break;
    }
    EverestStep raced = session->steps.data[race_index];
    everest_replay_get_script(session, &script);
    for (EverestStep *step = script.data; step < script.data + script.len; step++)
      step->awaits_quiescence |= step->source == raced.source && step->label == raced.label;
    race_index = EVEREST_NO_RACE;
    if (!everest_replay_script(session, &script, _("again, with a full wait"),
                               everest_replay_needs_quiescence(session), error) ||
        (session->has_failed && !everest_find_race(session, &race_index, error)))
      return false;
  }
  return true;
}

static gsize count_inputs(const EverestSteps *steps, const EverestAlphabet *alphabet)
{
  gsize count = 0;
  for (gsize i = 0; i < steps->len; i++)
    count += steps->data[i].label != EVEREST_NONE &&
             everest_alphabet_is_input(alphabet, steps->data[i].label);
  return count;
}

void everest_replay_compare_with_log(const EverestTestSession *session, const EverestSteps *script,
                                     EverestWalk *result)
{
  const EverestSteps *steps = &session->steps;
  const EverestAlphabet *alphabet = session->oracle.alphabet;
  gsize sent_count = count_inputs(steps, alphabet);
  result->omitted_input_count += MAX(count_inputs(script, alphabet), sent_count) - sent_count;
  gsize index = 0;
  while (index < MIN(steps->len, script->len) && script->data[index].label != EVEREST_NONE &&
         g_str_equal(everest_alphabet_text(alphabet, steps->data[index].label),
                     everest_alphabet_text(alphabet, script->data[index].label)))
    index++;
  if (index == script->len || result->divergence)
    return;
  EverestLabelId logged = script->data[index].label;
  result->divergence = g_strdup_printf(
      _("The answers differ from the log's, first at step %s of run %s: the log has %s, and the replay %s."),
      everest_count(index + 1).text, everest_count(result->runs + 1).text,
      logged == EVEREST_NONE ? _("a crash or an unknown output")
                             : everest_alphabet_text(alphabet, logged),
      index < steps->len ? everest_alphabet_text(alphabet, steps->data[index].label)
                         : _("nothing"));
}
