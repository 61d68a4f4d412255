#include "jobs/check-log.h"

#include "base/i18n.h"
#include "execution/log-check/log-check.h"
#include "generation/suite.h"
#include "jobs/internal/tested-model.h"

static EverestLogResult *check_one_log(const EverestLogCheckOptions *options, const char *path,
                                       GPtrArray *warnings, EverestBudget *budget)
{
  EverestLogResult *result = everest_log_result_new(path);
  g_autoptr(EverestInput) input = everest_input_open_stream(path, budget, &result->error);
  if (!input || !everest_check_log_input(options, input, result, warnings, budget, &result->error))
    everest_error_blame(&result->error, "logs");
  return result;
}

static bool check_paths(const char *const *paths, GError **error)
{
  if (!paths || !*paths || !**paths)
    return everest_error_in_field(error, "logs", _("no log is named; choose a file"));
  guint stdin_count = 0;
  for (; *paths; paths++)
    stdin_count += g_str_equal(*paths, "-");
  return stdin_count < 2 ||
         everest_error_in_field(error, "logs", _("standard input (-) can be read only once"));
}

static void free_log_result(gpointer result)
{
  everest_log_result_free(result);
}

EverestCheckLogResult *everest_check_log(const EverestCheckLogRequest *request,
                                         EverestBudget *budget, GError **error)
{
  g_autoptr(EverestPattern) session = nullptr;
  g_autoptr(EverestMapping) mapping = nullptr;
  g_auto(EverestTestedModel) tested = {};
  if (!check_paths(request->logs, error) ||
      (request->session && !(session = everest_compile_session_regex(request->session, error))) ||
      (request->map && !(mapping = everest_mapping_load(request->map, budget, error))) ||
      !everest_tested_model_init(&tested, request->specification, "specification", request->labels,
                                 budget, error))
    return nullptr;
  g_autoptr(EverestSource) source = nullptr;
  if (!tested.chart && (!(source = everest_tested_model_open(&tested, true, budget, error)) ||
                        !everest_suite_check_type(source->alphabet->type, error)))
    return nullptr;

  g_autoptr(EverestCheckLogResult) result = g_new(EverestCheckLogResult, 1);
  *result = (EverestCheckLogResult){g_strdup(request->specification.path),
                                    g_ptr_array_new_with_free_func(free_log_result),
                                    everest_strings_new()};
  everest_strings_extend(result->warnings, source ? source->notes : tested.chart->chart->notes);
  EverestLogCheckOptions options = {source, tested.chart, request->labels, mapping, session};
  for (const char *const *path = request->logs; *path; path++) {
    EverestLogResult *log = check_one_log(&options, *path, result->warnings, budget);
    everest_learned_bound_add(&log->learned, source ? source->lts : nullptr, nullptr);
    g_ptr_array_add(result->logs, log);
  }

  EverestLogResult *first = result->logs->pdata[0];
  if (result->logs->len == 1 &&
      everest_log_result_get_outcome(first) == EVEREST_OUTCOME_BAD_INPUT) {
    g_propagate_error(error, g_steal_pointer(&first->error));
    return nullptr;
  }
  return g_steal_pointer(&result);
}

void everest_check_log_result_free(EverestCheckLogResult *self)
{
  g_free(self->specification);
  g_ptr_array_unref(self->logs);
  g_ptr_array_unref(self->warnings);
  g_free(self);
}

EverestVerdict everest_log_result_get_verdict(const EverestLogResult *self)
{
  EverestRunFacts facts = {.pass_count = self->unchecked_count ? 0 : self->output_count,
                           .fail_count = self->failed_session_count,
                           .inconclusive_count = self->unchecked_count + !self->output_count,
                           .is_interrupted = self->error != nullptr,
                           .lacks_guarantee = everest_learned_bound_lacks_guarantee(&self->learned),
                           .is_prediction = everest_learned_bound_is_missing(&self->learned)};
  return everest_judge_run(facts).verdict;
}

EverestOutcome everest_log_result_get_outcome(const EverestLogResult *self)
{
  EverestVerdict verdict = everest_log_result_get_verdict(self);
  return verdict == EVEREST_VERDICT_UNDECIDED ? everest_outcome_of_error(self->error)
                                              : everest_verdict_outcome(verdict);
}

EverestOutcome everest_check_log_get_outcome(const EverestCheckLogResult *self)
{
  EverestOutcome outcome = EVEREST_OUTCOME_OK;
  for (guint i = 0; i < self->logs->len; i++)
    outcome = everest_outcome_worse(outcome, everest_log_result_get_outcome(self->logs->pdata[i]));
  return outcome;
}
