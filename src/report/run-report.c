#include "report/run-report.h"

#include "base/i18n.h"
#include "report/gate-report.h"
#include "report/learned-bound-report.h"
#include "report/live-test-report.h"
#include "report/suite-text.h"

#include <float.h>
#include <math.h>

constexpr int MOST_TESTS_IN_TEXT = 50;
constexpr int MOST_TESTS_IN_JSON = 1000; /* of those that do not fail */

static EverestOutcome outcome(gconstpointer data)
{
  const EverestRunResult *result = data;
  EverestOutcome worst = EVEREST_OUTCOME_OK;
  for (guint i = 0; i < result->rows->len; i++)
    worst = everest_outcome_worse(worst, everest_run_row_outcome(result->rows->pdata[i]));
  return worst;
}

static const GPtrArray *warnings(gconstpointer result)
{
  return ((const EverestRunResult *)result)->warnings;
}

static void write_details(const EverestRunRow *row, const EverestTestResult *result,
                          EverestText *text)
{
  g_autofree char *why = everest_test_result_sentence(result, row->live);
  everest_text_line(text, "      %s", why);
  if (result->trace) {
    g_autofree char *trace = result->verdict == EVEREST_VERDICT_FAIL
                                 ? everest_trace_text(result->trace)
                                 : everest_trace_text_short(result->trace);
    everest_text_line(text, _("      trace: %s"), trace);
  }
  if (result->states) {
    g_autofree char *path = everest_strings_join(result->states, " → ");
    everest_text_line(text, _("      IUT path: %s"), path);
  }
}

static void write_tests(const EverestRunRow *row, EverestText *text)
{
  guint shown[2] = {0}; /* others, and failures */
  for (guint i = 0; i < row->run->results->len; i++) {
    const EverestTestResult *result = row->run->results->pdata[i];
    gboolean failed = result->verdict == EVEREST_VERDICT_FAIL;
    if (shown[failed] == MOST_TESTS_IN_TEXT)
      continue;
    shown[failed]++;
    g_autofree char *name = everest_test_name(result->test);
    g_autofree char *way = everest_test_text(result->test);
    everest_text_line(text, "  %s  %s  %s", name, everest_verdict_word(result->verdict), way);
    if (result->verdict != EVEREST_VERDICT_PASS)
      write_details(row, result, text);
  }
  guint64 rest = everest_suite_run_count(row->run) - shown[0] - shown[1];
  if (rest)
    everest_text_line(text, everest_ngettext("  … and %s more", "  … and %s more", rest),
                      everest_count(rest).text);
}

static void write_text(gconstpointer data, EverestText *text)
{
  const EverestRunResult *result = data;
  gboolean several = result->rows->len > 1;
  for (guint i = 0; i < result->rows->len; i++) {
    const EverestRunRow *row = result->rows->pdata[i];
    g_autofree char *sentence = everest_run_row_sentence(row);
    if (row->run && !several) {
      write_tests(row, text);
      everest_gates_write_text(&row->gates, text);
    }
    everest_text_verdict(text, everest_run_row_outcome(row), "%s%s%s",
                         several ? row->implementation : "", several ? ": " : "", sentence);
    if (row->run && !several && !everest_run_row_judge(row).has_min_coverage)
      everest_coverage_write_uncovered(row->run->coverage, text);
  }
  g_autofree char *summary = everest_run_summary(result);
  if (several)
    everest_text_line(text, "%s", summary);
}

static void test_json(gconstpointer item, JsonBuilder *json)
{
  const EverestTestResult *result = item;
  g_autofree char *name = everest_test_name(result->test);
  everest_json_string(json, "test", name);
  everest_json_string(json, "verdict", everest_verdict_name(result->verdict));
  if (result->reason)
    everest_json_string(json, "reason", result->reason);
  if (result->refused_input)
    everest_json_string(json, "refused_input", result->refused_input);
}

static void failure_json(gconstpointer item, JsonBuilder *json)
{
  const EverestTestResult *result = item;
  test_json(result, json);
  everest_counterexample_write_json(&result->counterexample, json);
  everest_json_strings(json, "implementation_path", result->states);
}

/* A product stands for every test purpose, or for those up to the one that fails. */
static void tests_run_json(const EverestRunRow *row, JsonBuilder *json)
{
  const EverestSuiteRun *run = row->run;
  const EverestSuiteSize *size = &row->suite->size;
  gboolean product = run && run->as_product;
  guint64 count = run ? everest_suite_run_count(run) : 0;
  if (product && run->exhausted) {
    count = everest_suite_size_count(size);
  } else if (product && count) {
    count = ((const EverestTestResult *)run->results->pdata[count - 1])->test->number;
    count = count ? count : G_MAXUINT64;
  }
  if (count <= G_MAXINT64)
    everest_json_int(json, "tests_run", (gint64)count);
  else if (product && run->exhausted && size->log10 < DBL_MAX_10_EXP)
    everest_json_double(json, "tests_run", pow(10, size->log10));
  else
    everest_json_string(json, "tests_run", NULL);
}

static void results_json(const EverestSuiteRun *run, JsonBuilder *json)
{
  g_autoptr(GPtrArray) failures = g_ptr_array_new();
  g_autoptr(GPtrArray) tests = g_ptr_array_new();
  for (guint i = 0; run && i < run->results->len; i++) {
    EverestTestResult *result = run->results->pdata[i];
    if (result->verdict == EVEREST_VERDICT_FAIL)
      g_ptr_array_add(failures, result);
    if (tests->len < MOST_TESTS_IN_JSON)
      g_ptr_array_add(tests, result);
  }
  everest_json_int(json, "inconclusive",
                   run ? (gint64)run->counts[EVEREST_VERDICT_INCONCLUSIVE] : 0);
  everest_json_objects(json, "failures", failures, failure_json);
  everest_json_objects(json, "tests", tests, test_json);
  if (run && run->refused_input) {
    everest_json_string(json, "refused_input", run->refused_input);
    everest_json_strings(json, "refused_after", run->refused_after);
  }
}

static const char *row_verdict(const EverestRunRow *row)
{
  return everest_verdict_name(everest_run_row_judge(row).verdict);
}

static void row_json(gconstpointer item, JsonBuilder *json)
{
  const EverestRunRow *row = item;
  const GError *error = row->run ? row->run->error : row->error;
  g_autofree char *sentence = everest_run_row_sentence(row);
  everest_json_string(json, "implementation", row->implementation);
  everest_json_string(json, "verdict", row_verdict(row));
  everest_json_string(json, "summary", sentence);
  tests_run_json(row, json);
  everest_json_bool(json, "complete", everest_run_row_is_complete(row));
  if (everest_run_row_bound(row) && row->run && !row->live)
    everest_json_bool(json, "within_bound", everest_run_row_judge(row).is_within_bound);
  everest_learned_bound_write_json(&row->learned, json);
  results_json(row->run, json);
  if (row->run && row->run->coverage)
    everest_coverage_write_json(row->run->coverage, json);
  if (row->run)
    everest_gates_write_json(&row->gates, row->run->coverage, json);
  if (error)
    everest_json_string(json, "error", error->message);
}

static void write_json(gconstpointer data, JsonBuilder *json)
{
  const EverestRunResult *result = data;
  everest_json_objects(json, "results", result->rows, row_json);
  everest_suite_size_json(&result->suite->size, json);
}

/* Whether the tests that are listed leave something unsaid about the run as a whole. */
static gboolean needs_summary(const EverestRunRow *row)
{
  const EverestSuiteRun *run = row->run;
  return !run || run->error || run->verdict == EVEREST_VERDICT_INCONCLUSIVE ||
         run->results->len == 0 || run->results->len < everest_suite_run_count(run);
}

static void row_junit(const EverestRunRow *row, EverestJunit *junit)
{
  static const EverestJunitStatus STATUSES[] = {EVEREST_JUNIT_PASSED, EVEREST_JUNIT_FAILURE,
                                                EVEREST_JUNIT_SKIPPED, EVEREST_JUNIT_ERROR};
  g_autofree char *sentence = everest_run_row_sentence(row);
  for (guint i = 0; row->run && i < row->run->results->len; i++) {
    const EverestTestResult *result = row->run->results->pdata[i];
    g_autofree char *name = everest_test_name(result->test);
    gboolean passed = result->verdict == EVEREST_VERDICT_PASS;
    g_autofree char *message =
        passed ? everest_test_text(result->test) : everest_test_result_sentence(result, row->live);
    g_autoptr(GString) details = g_string_new(NULL);
    if (!passed)
      write_details(row, result, &(EverestText){details, FALSE});
    if (i == 0 && row->run->verdict != EVEREST_VERDICT_FAIL)
      g_string_append(details, sentence);
    bool is_blocking_refusal = result->refused_input && !row->run->refusals_pass;
    everest_junit_case(junit, row->implementation, name,
                       is_blocking_refusal ? EVEREST_JUNIT_ERROR : STATUSES[result->verdict],
                       message, details->len ? details->str : NULL);
  }
  EverestOutcome status =
      row->run && row->run->error ? EVEREST_OUTCOME_UNDECIDED : everest_run_row_outcome(row);
  bool is_empty = status == EVEREST_OUTCOME_OK && row->run && !row->run->as_product &&
                  everest_suite_run_count(row->run) == 0;
  if (needs_summary(row))
    everest_junit_case(junit, row->implementation, "suite",
                       is_empty ? EVEREST_JUNIT_SKIPPED : everest_junit_status(status), sentence,
                       NULL);
  if (row->run)
    everest_gates_write_junit(&row->gates, row->run->coverage, row->implementation, junit);
}

static void write_junit(gconstpointer data, EverestJunit *junit)
{
  const EverestRunResult *result = data;
  for (guint i = 0; i < result->rows->len; i++)
    row_junit(result->rows->pdata[i], junit);
}

static void test_csv(const EverestRunRow *row, const EverestTestResult *result, GString *csv)
{
  EverestTestNode end;
  g_autoptr(GPtrArray) steps =
      result->trace ? everest_strings_new() : everest_test_outline(result->test, &end);
  everest_strings_extend(steps, result->trace);
  if (result->observed && result->observed->len)
    g_ptr_array_add(steps, g_strdup(result->observed->pdata[0]));
  g_autofree char *trace = everest_trace_text(steps);
  g_autofree char *name = everest_test_name(result->test);
  g_autofree char *path = result->states ? everest_strings_join(result->states, " -> ") : NULL;
  everest_csv_row(csv, row->implementation, result->test->path ? result->test->path : name, trace,
                  path ? path : "", everest_verdict_name(result->verdict), NULL);
}

static void write_csv(gconstpointer data, GString *csv)
{
  const EverestRunResult *result = data;
  everest_csv_row(csv, "iut file", "tp file", "test case", "state path", "verdict", NULL);
  for (guint i = 0; i < result->rows->len; i++) {
    const EverestRunRow *row = result->rows->pdata[i];
    for (guint k = 0; row->run && k < row->run->results->len; k++)
      test_csv(row, row->run->results->pdata[k], csv);
    g_autofree char *sentence = everest_run_row_sentence(row);
    if (needs_summary(row) || (row->run->verdict == EVEREST_VERDICT_PASS && !row->run->exhausted))
      everest_csv_row(csv, row->implementation, "(suite)", sentence, "", row_verdict(row), NULL);
  }
}

const EverestReporter everest_run_reporter = {
    .outcome = outcome,
    .warnings = warnings,
    .text = write_text,
    .json = write_json,
    .junit = write_junit,
    .csv = write_csv,
};
