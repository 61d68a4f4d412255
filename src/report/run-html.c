#include "report/run-html.h"

#include "base/i18n.h"
#include "jobs/coverage-views.h"
#include "report/gate-report.h"
#include "report/html.h"
#include "report/live-test-report.h"
#include "report/run-report.h"
#include "report/sequence-svg.h"
#include "report/suite-text.h"

constexpr guint MAX_FAULTS = 100;           /* of each kind, for one implementation */
constexpr guint MAX_COVERAGE_PICTURES = 20; /* in one report */
constexpr EverestPoint FIGURE_SIZE = {960, 720};

static void add_fault(GString *page, const char *heading, const char *sentence,
                      const EverestCounterexample *fault, bool is_live)
{
  g_autofree char *trace = everest_trace_text(fault->trace);
  g_autofree char *svg =
      everest_fault_format_svg(fault, is_live ? _("Program") : _("Implementation"));
  g_string_append(page, "<section>\n");
  everest_html_element(page, "h3", heading);
  everest_html_element(page, "p", sentence);
  g_string_append(page, "<table>\n");
  everest_html_fact(page, _("Trace"), trace);
  g_string_append(page, "</table>\n<figure>\n");
  g_string_append(page, svg);
  g_string_append(page, "</figure>\n</section>\n");
}

static void add_omitted_count(GString *page, guint64 total_count)
{
  if (total_count <= MAX_FAULTS)
    return;
  guint64 count = total_count - MAX_FAULTS;
  g_autofree char *text = g_strdup_printf(
      everest_ngettext("  … and %s more", "  … and %s more", count), everest_count(count).text);
  everest_html_element(page, "p", text);
}

static void add_known_faults(GString *page, const EverestGateResult *gates, bool is_live)
{
  guint count = gates->known_faults ? gates->known_faults->len : 0;
  for (guint i = 0; i < MIN(count, MAX_FAULTS); i++) {
    const EverestKnownFault *fault = gates->known_faults->pdata[i];
    g_autofree char *status = everest_known_fault_format_status(fault);
    g_autofree char *description = everest_known_fault_describe(fault);
    add_fault(page, status, description, &fault->counterexample, is_live);
  }
  add_omitted_count(page, count);
}

/* `view` may be null. */
static void add_coverage(GString *page, const EverestCoverage *coverage, EverestView *view,
                         EverestBudget *budget)
{
  g_autofree char *sentence = everest_coverage_sentence(coverage);
  everest_html_element(page, "h3", _("Coverage"));
  if (view) {
    g_autoptr(EverestPicture) picture =
        everest_picture_copy(&(EverestPicture){.model = view, .room = FIGURE_SIZE});
    everest_html_figure(page, picture, sentence, budget);
  } else {
    everest_html_element(page, "p", sentence);
  }
  if (!coverage->uncovered->len)
    return;
  everest_html_element(page, "h3", _("Not covered"));
  g_string_append(page, "<ul>\n");
  for (guint i = 0; i < coverage->uncovered->len; i++)
    everest_html_element(page, "li", coverage->uncovered->pdata[i]);
  if (coverage->total - coverage->covered > coverage->uncovered->len)
    everest_html_element(page, "li", "…");
  g_string_append(page, "</ul>\n");
}

static void add_failed_tests(GString *page, const EverestRunRow *row)
{
  guint count = 0;
  for (guint i = 0; i < row->run->results->len && count < MAX_FAULTS; i++) {
    const EverestTestResult *result = row->run->results->pdata[i];
    if (result->verdict != EVEREST_VERDICT_FAIL)
      continue;
    count++;
    g_autofree char *name = everest_test_name(result->test);
    g_autofree char *sentence = everest_test_result_sentence(result, row->live);
    add_fault(page, name, sentence, &result->counterexample, row->live);
  }
  add_omitted_count(page, row->run->counts[EVEREST_VERDICT_FAIL]);
}

static EverestView *create_coverage_view(const EverestRunRow *row)
{
  const EverestSuite *suite = row->suite;
  if (suite->chart || (suite->timed_chart && row->live))
    return everest_chart_coverage_view_new(everest_suite_get_chart(suite), row->run->coverage);
  return everest_model_coverage_view_new(everest_suite_get_oracle(suite), row->run->coverage);
}

char *everest_run_format_html(const EverestRunResult *result, EverestBudget *budget)
{
  GString *page = everest_html_begin(_("Test report"));
  g_string_append(page, "<table>\n");
  if (result->suite->path)
    everest_html_fact(page, _("Suite"), result->suite->path);
  g_string_append(page, "</table>\n");
  g_autofree char *summary = everest_run_summary(result);
  if (result->rows->len > 1)
    everest_html_element(page, "p", summary);
  for (guint i = 0; i < result->rows->len; i++) {
    const EverestRunRow *row = result->rows->pdata[i];
    g_autofree char *sentence = everest_run_row_sentence(row);
    everest_html_element(page, "h2", row->implementation);
    everest_html_verdict(page, everest_run_row_outcome(row), sentence);
    if (!row->run)
      continue;
    add_failed_tests(page, row);
    add_known_faults(page, &row->gates, row->live);
    if (!row->run->coverage)
      continue;
    g_autoptr(EverestView) view = i < MAX_COVERAGE_PICTURES ? create_coverage_view(row) : nullptr;
    add_coverage(page, row->run->coverage, view, budget);
  }
  everest_html_warnings(page, result->warnings);
  return everest_html_finish(page);
}

char *everest_live_test_format_html(const EverestLiveTestResult *result, EverestBudget *budget)
{
  const EverestWalk *walk = result->walk;
  GString *page = everest_html_begin(_("Test report"));
  g_autofree char *sentence = everest_live_test_sentence(result);
  g_autofree char *statistics = everest_live_test_format_statistics(result);
  g_string_append(page, "<table>\n");
  everest_html_fact(page, _("Model"), result->specification);
  g_string_append(page, "</table>\n");
  everest_html_element(page, "h2", result->implementation);
  everest_html_verdict(page, everest_live_test_outcome(result), sentence);
  everest_html_element(page, "p", statistics);
  for (guint i = 0; i < MIN(walk->faults->len, MAX_FAULTS); i++) {
    const EverestLiveFault *fault = walk->faults->pdata[i];
    g_autofree char *heading = g_strdup_printf(_("Fault %u"), i + 1);
    g_autofree char *description = everest_live_fault_sentence(result, i);
    add_fault(page, heading, description, &fault->counterexample, result->live);
  }
  add_omitted_count(page, walk->faults->len);
  add_known_faults(page, &result->gates, result->live);
  add_coverage(page, &result->coverage, result->coverage_view, budget);
  everest_html_warnings(page, result->warnings);
  return everest_html_finish(page);
}
