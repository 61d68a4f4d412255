#include "report/check-log-report.h"

#include "base/i18n.h"
#include "report/learned-bound-report.h"
#include "report/live-test-report.h"
#include "report/suite-text.h"

constexpr guint MAX_FINDINGS_IN_TEXT = 10;
constexpr guint MAX_TRACE_LABELS_IN_TEXT = 40;

static char *prefix_location(const EverestLogFinding *finding, const char *sentences)
{
  g_autofree char *line = g_strdup_printf("%" G_GUINT64_FORMAT, finding->line);
  return finding->session
             ? g_strdup_printf(_("Line %s, session “%s”: %s"), line, finding->session, sentences)
             : g_strdup_printf(_("Line %s: %s"), line, sentences);
}

/* The last labels of the trace, after "…" if it has more. */
static GPtrArray *get_trace_suffix(const EverestLogFinding *finding, guint max_length)
{
  const GPtrArray *trace = finding->trace;
  guint start = trace->len - MIN(trace->len, max_length);
  GPtrArray *suffix = everest_strings_new();
  if (start || finding->omitted_label_count)
    g_ptr_array_add(suffix, g_strdup("…"));
  for (guint i = start; i < trace->len; i++)
    g_ptr_array_add(suffix, g_strdup(trace->pdata[i]));
  return suffix;
}

char *everest_format_log_failure(const EverestLogFinding *failure)
{
  constexpr guint MAX_LABELS = 8;
  g_autoptr(GPtrArray) suffix = get_trace_suffix(failure, MAX_LABELS);
  EverestCounterexample counterexample = failure->counterexample;
  counterexample.trace = suffix;
  g_autofree char *sentences = everest_deviation_sentences(&counterexample, true);
  return prefix_location(failure, sentences);
}

char *everest_format_log_gap(const EverestLogFinding *gap)
{
  if (!gap->observed->len)
    return prefix_location(gap, gap->reason);
  g_autofree char *sentences = g_strdup_printf(_("%s is not checked. %s"),
                                               (const char *)gap->observed->pdata[0], gap->reason);
  return prefix_location(gap, sentences);
}

char *everest_format_log_counts(const EverestLogResult *log)
{
  return g_strdup_printf(
      _("Events: %s. Sessions: %s. Unchecked: %s. Skipped lines: %s."),
      everest_count(log->event_count).text, everest_count(log->session_count).text,
      everest_count(log->unchecked_count).text, everest_count(log->skipped_line_count).text);
}

char *everest_format_log_verdict(const EverestLogResult *log)
{
  if (log->failures->len) {
    g_autofree char *failure = everest_format_log_failure(log->failures->pdata[0]);
    g_autofree char *sentence = g_strdup_printf(_("Fails. %s"), failure);
    return everest_learned_bound_format_fault(&log->learned, sentence);
  }
  if (log->error)
    return everest_error_sentence(log->error);
  if (!log->event_count)
    return g_strdup(log->skipped_line_count
                        ? _("Inconclusive: the mapping finds no event in any line of the log.")
                        : _("Inconclusive: the log holds no event."));
  if (log->unchecked_count)
    return g_strdup_printf(
        everest_ngettext("Inconclusive: no fault was found, but %s event was not checked.",
                         "Inconclusive: no fault was found, but %s events were not checked.",
                         log->unchecked_count),
        everest_count(log->unchecked_count).text);
  if (!log->output_count)
    return g_strdup(_("Inconclusive: the log holds no output."));
  g_autofree char *sentence = g_strdup_printf(
      everest_ngettext("Passes: the model allows the log's %s event.",
                       "Passes: the model allows the log's %s events.", log->event_count),
      everest_count(log->event_count).text);
  return everest_learned_bound_format_pass(&log->learned, sentence);
}

static void write_trace(const EverestLogFinding *finding, EverestText *text)
{
  g_autoptr(GPtrArray) suffix = get_trace_suffix(finding, MAX_TRACE_LABELS_IN_TEXT);
  g_autofree char *trace = everest_trace_text(suffix);
  if (suffix->len)
    everest_text_line(text, _("  Trace: %s"), trace);
}

static void write_findings(const EverestLogResult *log, EverestText *text)
{
  for (guint i = 0; i < MIN(log->failures->len, MAX_FINDINGS_IN_TEXT); i++) {
    g_autofree char *failure = everest_format_log_failure(log->failures->pdata[i]);
    if (i)
      everest_text_line(text, _("Fault %u. %s"), i + 1, failure);
    write_trace(log->failures->pdata[i], text);
  }
  if (log->failed_session_count && log->session_count > 1)
    everest_text_line(text, _("Failed sessions: %s."),
                      everest_count(log->failed_session_count).text);
  for (guint i = 0; i < MIN(log->gaps->len, MAX_FINDINGS_IN_TEXT); i++) {
    g_autofree char *gap = everest_format_log_gap(log->gaps->pdata[i]);
    everest_text_line(text, "%s", gap);
    write_trace(log->gaps->pdata[i], text);
  }
  if (log->gaps->len > MAX_FINDINGS_IN_TEXT)
    everest_text_line(text, "…");
}

static void write_log_text(const EverestLogResult *log, bool shows_path, EverestText *text)
{
  g_autofree char *verdict = everest_format_log_verdict(log);
  everest_text_verdict(text, everest_log_result_get_outcome(log), "%s%s%s",
                       shows_path ? log->path : "", shows_path ? ": " : "", verdict);
  write_findings(log, text);
  if (log->failures->len && log->error)
    everest_text_line(text, _("Reading ended early: %s."), log->error->message);
  if (!log->event_count && !log->skipped_line_count)
    return;
  g_autofree char *counts = everest_format_log_counts(log);
  everest_text_line(text, "%s", counts);
  if (log->crossing_count)
    everest_text_line(text,
                      _("Runs in which an output crossed an input, judged by their repeats: %s."),
                      everest_count(log->crossing_count).text);
  if (log->event_count)
    everest_coverage_write_text(&log->coverage, text);
}

static void write_text(gconstpointer data, EverestText *text)
{
  const GPtrArray *logs = ((const EverestCheckLogResult *)data)->logs;
  for (guint i = 0; i < logs->len; i++)
    write_log_text(logs->pdata[i], logs->len > 1, text);
}

static void write_finding_json(gconstpointer item, JsonBuilder *json)
{
  const EverestLogFinding *finding = item;
  everest_json_int(json, "line", (gint64)finding->line);
  everest_json_string(json, "session", finding->session);
  everest_counterexample_write_json(&finding->counterexample, json);
  everest_json_int(json, "trace_omitted", (gint64)finding->omitted_label_count);
  everest_json_string(json, "reason", finding->reason);
}

static void write_log_json(gconstpointer item, JsonBuilder *json)
{
  const EverestLogResult *log = item;
  everest_json_string(json, "log", log->path);
  everest_json_string(json, "verdict", everest_verdict_name(everest_log_result_get_verdict(log)));
  everest_json_string(json, "error", log->error ? log->error->message : nullptr);
  everest_learned_bound_write_json(&log->learned, json);
  everest_json_int(json, "events", (gint64)log->event_count);
  everest_json_int(json, "sessions", (gint64)log->session_count);
  everest_json_int(json, "failed_sessions", (gint64)log->failed_session_count);
  everest_json_int(json, "unchecked", (gint64)log->unchecked_count);
  everest_json_int(json, "skipped", (gint64)log->skipped_line_count);
  everest_json_int(json, "crossings", (gint64)log->crossing_count);
  everest_coverage_write_json(&log->coverage, json);
  everest_json_objects(json, "failures", log->failures, write_finding_json);
  everest_json_objects(json, "gaps", log->gaps, write_finding_json);
}

static void write_json(gconstpointer data, JsonBuilder *json)
{
  everest_json_objects(json, "results", ((const EverestCheckLogResult *)data)->logs,
                       write_log_json);
}

static void write_junit(gconstpointer data, EverestJunit *junit)
{
  const EverestCheckLogResult *result = data;
  for (guint i = 0; i < result->logs->len; i++) {
    const EverestLogResult *log = result->logs->pdata[i];
    g_autofree char *verdict = everest_format_log_verdict(log);
    g_autoptr(GString) details = g_string_new(nullptr);
    write_log_text(log, false, &(EverestText){details, false});
    everest_junit_case(junit, result->specification, log->path,
                       everest_junit_status(everest_log_result_get_outcome(log)), verdict,
                       details->str);
  }
}

static EverestOutcome get_outcome(gconstpointer result)
{
  return everest_check_log_get_outcome(result);
}

static const GPtrArray *get_warnings(gconstpointer result)
{
  return ((const EverestCheckLogResult *)result)->warnings;
}

const EverestReporter everest_check_log_reporter = {
    .outcome = get_outcome,
    .warnings = get_warnings,
    .text = write_text,
    .json = write_json,
    .junit = write_junit,
};
