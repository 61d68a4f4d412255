#include "jobs/confirm.h"

#include "base/i18n.h"

void everest_confirm_result_free(EverestConfirmResult *self)
{
  g_clear_pointer(&self->check, everest_check_result_free);
  g_clear_pointer(&self->replay, everest_live_test_result_free);
  g_ptr_array_unref(self->warnings);
  g_free(self);
}

static void append_event(GString *log, const char *label)
{
  const char *observation = *label == '!' ? "output" : "silence";
  g_string_append_printf(log, "0\t1\t%s\t%s\n", *label == '?' ? "input" : observation, label);
}

/* Each of `tests` as a run of a log. */
static char *format_log(const GPtrArray *tests)
{
  GString *log = g_string_new(nullptr);
  for (guint i = 0; i < tests->len; i++) {
    const EverestCounterexample *test = tests->pdata[i];
    g_string_append(log, "0\t1\tstart\t\n");
    for (guint step = 0; step < test->trace->len; step++)
      append_event(log, test->trace->pdata[step]);
    append_event(log, test->observed->pdata[0]);
  }
  return g_string_free(log, false);
}

EverestConfirmResult *everest_confirm_run(const EverestConfirmRequest *request,
                                          EverestBudget *budget, GError **error)
{
  if (!everest_live_options_check(request->live, nullptr, error))
    return nullptr;
  g_autoptr(EverestConfirmResult) result = g_new0(EverestConfirmResult, 1);
  result->warnings = everest_strings_new();
  result->check = everest_check(&(EverestCheckRequest){request->specification, &request->learned, 1,
                                                       request->labels, request->options},
                                budget, error);
  if (!result->check)
    return nullptr;
  if (result->check->rows->len > 1) {
    everest_error_in_field(error, "implementation",
                           _("name one learned model, not a directory of models"));
    return nullptr;
  }
  everest_strings_extend(result->warnings, result->check->warnings);
  const EverestCheckRow *row = result->check->rows->pdata[0];
  if (!row->conformance || row->conformance->conforms)
    return g_steal_pointer(&result);
  g_autofree char *log = format_log(row->conformance->tests);
  g_auto(EverestLiveOptions) live = everest_live_options_copy(request->live);
  live.jobs = 1;
  result->replay =
      everest_live_test(&(EverestLiveTestRequest){.specification = request->specification,
                                                  .labels = request->labels,
                                                  .live = &live,
                                                  .replay = request->learned.path,
                                                  .replay_text = log},
                        budget, error);
  if (!result->replay)
    return nullptr;
  for (guint i = 0; i < result->replay->warnings->len; i++) {
    const char *warning = result->replay->warnings->pdata[i];
    /* The sentence on a divergence names a log, which the user has not given. */
    if (!everest_strings_contain(result->warnings, warning) &&
        g_strcmp0(warning, result->replay->walk->divergence) != 0)
      g_ptr_array_add(result->warnings, g_strdup(warning));
  }
  return g_steal_pointer(&result);
}

EverestOutcome everest_confirm_get_outcome(const EverestConfirmResult *self)
{
  if (!self->replay)
    return everest_check_row_outcome(self->check->rows->pdata[0]);
  EverestOutcome outcome = everest_live_test_outcome(self->replay);
  return outcome == EVEREST_OUTCOME_OK ? EVEREST_OUTCOME_UNDECIDED : outcome;
}
