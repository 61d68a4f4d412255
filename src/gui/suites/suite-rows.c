#include "gui/suites/suite-rows.h"

#include "base/i18n.h"
#include "report/check-log-report.h"
#include "report/generate-report.h"
#include "report/live-test-report.h"
#include "report/run-report.h"
#include "report/suite-text.h"

void everest_suite_row_clear(EverestSuiteRow *self)
{
  g_free(self->name);
  g_free(self->text);
  g_free(self->explanation);
}

static const EverestRunRow *only_implementation(const EverestSuiteOutcome *outcome)
{
  return outcome->run && outcome->run->rows->len == 1 ? outcome->run->rows->pdata[0] : NULL;
}

guint everest_suite_row_count(const EverestSuiteOutcome *outcome)
{
  const EverestRunRow *only = only_implementation(outcome);
  if (only)
    return only->run ? only->run->results->len : 0;
  if (outcome->run)
    return outcome->run->rows->len;
  if (outcome->log)
    return outcome->log->failures->len + outcome->log->gaps->len;
  return outcome->tested ? outcome->tested->walk->faults->len : outcome->generated->tests->len;
}

static guint first_failure(const EverestSuiteRun *run)
{
  for (guint i = 0; run && i < run->results->len; i++)
    if (((const EverestTestResult *)run->results->pdata[i])->verdict == EVEREST_VERDICT_FAIL)
      return i;
  return 0;
}

guint everest_suite_row_of_interest(const EverestSuiteOutcome *outcome)
{
  const EverestRunRow *only = only_implementation(outcome);
  return only ? first_failure(only->run) : 0;
}

static EverestSuiteRow test_row(const EverestTest *test)
{
  EverestSuiteRow row = {
      .name = everest_test_name(test), .text = everest_test_text(test), .test = test};
  if (!everest_test_is_purpose(test)) {
    EverestText steps = {g_string_new(NULL), FALSE};
    everest_test_write_steps(test, &steps);
    row.explanation = g_strchomp(g_string_free(steps.string, FALSE));
  }
  return row;
}

static char *explain_result(const EverestTestResult *result, gboolean live)
{
  g_autofree char *sentence = everest_test_result_sentence(result, live);
  if (!result->states)
    return g_steal_pointer(&sentence);
  g_autofree char *path = everest_strings_join(result->states, " → ");
  return g_strdup_printf(_("%s\nIUT path: %s"), sentence, path);
}

static EverestSuiteRow result_row(const EverestTestResult *result, gboolean live)
{
  return (EverestSuiteRow){
      .name = everest_test_name(result->test),
      .text = everest_test_text(result->test),
      .explanation = explain_result(result, live),
      .verdict = everest_verdict_word(result->verdict),
      .outcome = everest_verdict_outcome(result->verdict),
      .test = result->test,
      .counterexample = result->counterexample,
  };
}

static bool is_sample(const EverestRunRow *implementation)
{
  EverestJudgement judgement = everest_run_row_judge(implementation);
  return judgement.verdict == EVEREST_VERDICT_PASS &&
         !(judgement.is_complete && judgement.is_within_bound);
}

static EverestSuiteRow implementation_row(const EverestRunRow *implementation)
{
  const EverestSuiteRun *run = implementation->run;
  EverestSuiteRow row = {0};
  if (run && run->verdict == EVEREST_VERDICT_FAIL)
    row = result_row(run->results->pdata[first_failure(run)], FALSE);
  everest_suite_row_clear(&row);
  row.name = g_filename_display_basename(implementation->implementation);
  row.text = everest_run_row_sentence(implementation);
  row.explanation = g_strdup(row.text);
  row.verdict = everest_verdict_word(everest_run_row_judge(implementation).verdict);
  row.outcome = everest_run_row_outcome(implementation);
  row.is_sample = is_sample(implementation);
  return row;
}

static EverestSuiteRow fault_row(const EverestLiveTestResult *tested, guint index)
{
  const EverestLiveFault *fault = tested->walk->faults->pdata[index];
  return (EverestSuiteRow){
      .name = g_strdup_printf(_("Fault %u"), index + 1),
      .text = everest_trace_text_short(fault->trace),
      .explanation = everest_live_fault_sentence(tested, index),
      .verdict = everest_verdict_word(EVEREST_VERDICT_FAIL),
      .outcome = EVEREST_OUTCOME_FAULT,
      .counterexample = fault->counterexample,
  };
}

/* The violations come first, and then the events that were not checked. */
static EverestSuiteRow create_log_row(const EverestLogResult *log, guint index)
{
  bool is_violation = index < log->failures->len;
  const EverestLogFinding *event =
      is_violation ? log->failures->pdata[index] : log->gaps->pdata[index - log->failures->len];
  EverestVerdict verdict = is_violation ? EVEREST_VERDICT_FAIL : EVEREST_VERDICT_INCONCLUSIVE;
  g_autofree char *line = g_strdup_printf("%" G_GUINT64_FORMAT, event->line);
  return (EverestSuiteRow){
      .name = g_strdup_printf(_("Line %s"), line),
      .text = everest_strings_join(event->observed, ", "),
      .explanation =
          is_violation ? everest_format_log_failure(event) : everest_format_log_gap(event),
      .verdict = everest_verdict_word(verdict),
      .outcome = everest_verdict_outcome(verdict),
      .is_trace_truncated = event->omitted_label_count > 0,
      .counterexample = event->counterexample,
  };
}

EverestSuiteRow everest_suite_row(const EverestSuiteOutcome *outcome, guint index)
{
  const EverestRunRow *only = only_implementation(outcome);
  if (only)
    return result_row(only->run->results->pdata[index], only->live);
  if (outcome->run)
    return implementation_row(outcome->run->rows->pdata[index]);
  if (outcome->log)
    return create_log_row(outcome->log, index);
  return outcome->tested ? fault_row(outcome->tested, index)
                         : test_row(outcome->generated->tests->pdata[index]);
}

const EverestReporter *everest_suite_outcome_reporter(const EverestSuiteOutcome *outcome,
                                                      gconstpointer *result)
{
  if (outcome->run) {
    *result = outcome->run;
    return &everest_run_reporter;
  }
  if (outcome->log) {
    *result = outcome->log_check;
    return &everest_check_log_reporter;
  }
  *result = outcome->tested ? (gconstpointer)outcome->tested : outcome->generated;
  return outcome->tested ? &everest_live_test_reporter : &everest_generate_reporter;
}

bool everest_suite_outcome_is_sample(const EverestSuiteOutcome *outcome)
{
  gconstpointer result = nullptr;
  const EverestReporter *reporter = everest_suite_outcome_reporter(outcome, &result);
  if (reporter->outcome(result) != EVEREST_OUTCOME_OK)
    return false;
  for (guint i = 0; outcome->run && i < outcome->run->rows->len; i++)
    if (is_sample(outcome->run->rows->pdata[i]))
      return true;
  return outcome->tested || outcome->log;
}

char *everest_suite_outcome_sentence(const EverestSuiteOutcome *outcome)
{
  const EverestRunRow *only = only_implementation(outcome);
  if (outcome->run)
    return only ? everest_run_row_sentence(only) : everest_run_summary(outcome->run);
  if (outcome->log) {
    g_autofree char *verdict = everest_format_log_verdict(outcome->log);
    g_autofree char *counts = everest_format_log_counts(outcome->log);
    g_autofree char *coverage =
        outcome->log->event_count ? everest_coverage_sentence(&outcome->log->coverage) : nullptr;
    return g_strjoin(" ", verdict, counts, coverage, nullptr);
  }
  if (!outcome->tested)
    return outcome->generated->folder
               ? everest_generate_saved_sentence(outcome->generated)
               : g_strdup(
                     _("Generated, but not saved. To keep the tests, name a folder to save to."));
  g_autofree char *first = everest_live_test_sentence(outcome->tested);
  g_autofree char *second = everest_coverage_sentence(&outcome->tested->coverage);
  return g_strjoin(" ", first, second, NULL);
}
