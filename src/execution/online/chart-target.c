#include "execution/online/chart-target.h"

#include "execution/online/race-detection.h"
#include "execution/online/replay.h"
#include "generation/symbolic/cover.h"

typedef struct {
  EverestTarget target;
  EverestTestSession *session;
  const EverestSymbolicChart *chart;
} ChartTarget;

/* Also sets `intended` to the transitions that the test covers. */
static void build_script(EverestSymbolicModel *model, const EverestTest *test, EverestSteps *script,
                         EverestKeyTable *intended)
{
  guint32 node = EVEREST_SYMBOLIC_ROOT;
  for (gsize i = 0; i < test->labels.len && node != EVEREST_NONE; i++) {
    EverestLabelId label = everest_symbolic_add_label(
        model, everest_alphabet_text(test->alphabet, test->labels.data[i]));
    everest_vec_push(script, (EverestStep){label, .source = node});
    node = everest_symbolic_cover_step(model, node, label, intended);
  }
  if (!script->len || everest_alphabet_is_input(model->alphabet, everest_vec_last(script).label))
    everest_vec_push(script, (EverestStep){model->alphabet->delta, .source = node});
}

/* Whether the run had the events of `script`, with any values, and took all of `intended`. */
static bool has_followed_script(const EverestTestSession *session, const EverestSteps *script,
                                const EverestKeyTable *intended)
{
  EverestSymbolicModel *model = session->oracle.symbolic;
  const guint32 *events = model->events.data;
  g_auto(EverestKeyTable) taken = {};
  gsize index = 0;
  for (gsize i = 0; i < session->steps.len; i++) {
    EverestStep step = session->steps.data[i];
    everest_symbolic_cover_step(model, step.source, step.label, &taken);
    index += index < script->len && events[step.label] == events[script->data[index].label];
  }
  for (gsize i = 0; i < intended->keys.len; i++)
    if (everest_key_table_find(&taken, intended->keys.data[i]) == EVEREST_NONE)
      return false;
  return index == script->len;
}

static gboolean run_test(EverestTarget *target, const EverestTest *test, EverestTestResult *result,
                         EverestBudget *budget, GError **error)
{
  auto self = (ChartTarget *)target;
  EverestTestSession *session = self->session;
  g_autoptr(EverestSymbolicModel) model = everest_symbolic_model_new(self->chart, budget, error);
  if (!model)
    return false;
  everest_test_session_set_oracle(session, everest_oracle_init_for_chart(model), budget);
  g_auto(EverestSteps) script = {};
  g_auto(EverestKeyTable) intended = {};
  build_script(model, test, &script, &intended);
  g_autofree char *name = everest_test_name(test);
  gsize race_index = EVEREST_NO_RACE;
  if (!everest_replay_script(session, &script, name, true, error) ||
      (session->has_failed && !everest_find_race(session, &race_index, error)) ||
      !everest_replay_without_race(session, race_index, error))
    return false;
  if (session->has_failed) {
    result->verdict = EVEREST_VERDICT_FAIL;
    everest_test_session_log_violation(session);
    everest_test_session_await_late_output(session);
    result->counterexample = everest_test_session_get_counterexample(session, true);
    return everest_test_session_end_run(session, error);
  }
  result->trace = everest_test_session_get_trace(session, true);
  if (session->refused_input != EVEREST_NONE)
    result->refused_input =
        g_strdup(everest_alphabet_text(model->alphabet, session->refused_input));
  result->verdict = !result->refused_input && has_followed_script(session, &script, &intended)
                        ? EVEREST_VERDICT_PASS
                        : EVEREST_VERDICT_INCONCLUSIVE;
  return everest_test_session_end_run(session, error);
}

static void free_target(EverestTarget *target)
{
  g_free(target);
}

EverestTarget *everest_chart_target_new(EverestTestSession *session,
                                        const EverestSymbolicChart *chart)
{
  ChartTarget *self = g_new(ChartTarget, 1);
  *self = (ChartTarget){{run_test, free_target}, session, chart};
  return &self->target;
}
