#include "report/live-test-report.h"

#include "base/i18n.h"
#include "report/gate-report.h"
#include "report/learned-bound-report.h"
#include "report/requirements-report.h"
#include "report/suite-text.h"

constexpr int UNCOVERED_IN_TEXT = 5;

char *everest_live_fault_sentence(const EverestLiveTestResult *result, guint index)
{
  const EverestLiveFault *fault = result->walk->faults->pdata[index];
  return everest_deviation_sentences(&fault->counterexample, result->live);
}

static char *format_transition_coverage(const EverestCoverage *coverage)
{
  if (coverage->open_ended)
    return g_strdup_printf(_("Covered %s of more than %s transitions."),
                           everest_count(coverage->covered).text,
                           everest_count(coverage->total).text);
  return g_strdup_printf(everest_ngettext("Covered %s of %s transition (%u%%).",
                                          "Covered %s of %s transitions (%u%%).", coverage->total),
                         everest_count(coverage->covered).text, everest_count(coverage->total).text,
                         coverage->total ? (guint)(100 * coverage->covered / coverage->total)
                                         : 100);
}

char *everest_coverage_sentence(const EverestCoverage *coverage)
{
  g_autoptr(GPtrArray) sentences = everest_strings_new();
  g_ptr_array_add(sentences, format_transition_coverage(coverage));
  everest_requirements_add_sentences(coverage->covered_requirements,
                                     coverage->uncovered_requirements, sentences);
  return everest_strings_join(sentences, " ");
}

static char *format_inconclusive_sentence(const EverestWalk *walk)
{
  if (!walk->refused->len)
    return g_strdup_printf(
        everest_ngettext(
            "Inconclusive: the answers differ from the log's, so %s of its inputs was not sent.",
            "Inconclusive: the answers differ from the log's, so %s of its inputs were not sent.",
            walk->omitted_input_count),
        everest_count(walk->omitted_input_count).text);
  g_autofree char *refusal = everest_format_refusal(walk->refused->pdata[0], walk->refused_after);
  return g_strjoin(
      " ", _("Inconclusive: no fault was found, but what follows a refused input was not tested."),
      refusal, nullptr);
}

static char *format_verdict(const EverestLiveTestResult *result)
{
  const EverestWalk *walk = result->walk;
  if (walk->faults->len) {
    g_autofree char *fault = everest_live_fault_sentence(result, 0);
    return g_strdup_printf(_("Fails. %s"), fault);
  }
  if (walk->error && walk->steps)
    return g_strdup_printf(everest_ngettext("Undecided: %s. The %s step so far showed no fault.",
                                            "Undecided: %s. The %s steps so far showed no fault.",
                                            walk->steps),
                           walk->error->message, everest_count(walk->steps).text);
  if (walk->error)
    return g_strdup_printf(_("Undecided: %s."), walk->error->message);
  const char *gate_sentence =
      everest_gates_get_inconclusive_sentence(&result->gates, &result->coverage);
  bool has_refusal = (walk->refused->len && !result->refusals_pass) || walk->omitted_input_count;
  if (everest_live_test_verdict(result) == EVEREST_VERDICT_INCONCLUSIVE)
    return gate_sentence && !has_refusal ? g_strdup(gate_sentence)
                                         : format_inconclusive_sentence(walk);
  if (everest_gate_result_has_known_faults(&result->gates))
    return g_strdup_printf(everest_ngettext("Passes: no new fault in %s step.",
                                            "Passes: no new fault in %s steps.", walk->steps),
                           everest_count(walk->steps).text);
  return g_strdup_printf(
      everest_ngettext("Passes: no fault in %s step, which does not prove that there is none.",
                       "Passes: no fault in %s steps, which does not prove that there is none.",
                       walk->steps),
      everest_count(walk->steps).text);
}

char *everest_live_test_sentence(const EverestLiveTestResult *result)
{
  g_autoptr(GPtrArray) sentences = everest_strings_new();
  g_autofree char *verdict = format_verdict(result);
  if (result->walk->faults->len)
    g_ptr_array_add(sentences, everest_learned_bound_format_fault(&result->learned, verdict));
  else if (result->walk->error)
    g_ptr_array_add(sentences, g_steal_pointer(&verdict));
  else
    g_ptr_array_add(sentences, everest_learned_bound_format_pass(&result->learned, verdict));
  everest_gates_add_sentences(&result->gates, &result->coverage, sentences);
  return everest_strings_join(sentences, " ");
}

char *everest_live_test_format_statistics(const EverestLiveTestResult *result)
{
  const EverestWalk *walk = result->walk;
  if (result->replay)
    return g_strdup_printf(_("Steps: %s. Runs: %s. Replayed from %s."),
                           everest_count(walk->steps).text, everest_count(walk->runs).text,
                           result->replay);
  return g_strdup_printf(_("Steps: %s. Runs: %s. Seed: %u."), everest_count(walk->steps).text,
                         everest_count(walk->runs).text, result->seed);
}

static EverestOutcome outcome(gconstpointer result)
{
  return everest_live_test_outcome(result);
}

static const GPtrArray *warnings(gconstpointer result)
{
  return ((const EverestLiveTestResult *)result)->warnings;
}

static void fault_details(const EverestLiveFault *fault, EverestText *text)
{
  g_autofree char *trace = everest_trace_text(fault->trace);
  everest_text_line(text, _("  Trace: %s"), trace);
  if (fault->found_after > fault->trace->len)
    everest_text_line(text, _("  Steps: %s, shortened from %s."),
                      everest_count(fault->trace->len).text,
                      everest_count(fault->found_after).text);
  if (fault->times > 1)
    everest_text_line(text, everest_ngettext("  Seen %s time.", "  Seen %s times.", fault->times),
                      everest_count(fault->times).text);
  if (fault->unrepeatable)
    everest_text_line(text, "%s",
                      _("  It did not recur when the trace was run again: it depends on chance, on "
                        "timing or on an earlier run."));
}

void everest_coverage_write_text(const EverestCoverage *coverage, EverestText *text)
{
  g_autofree char *sentence = everest_coverage_sentence(coverage);
  everest_text_line(text, "%s", sentence);
  everest_coverage_write_uncovered(coverage, text);
}

void everest_coverage_write_uncovered(const EverestCoverage *coverage, EverestText *text)
{
  guint shown = MIN(coverage->uncovered->len, UNCOVERED_IN_TEXT);
  for (guint i = 0; i < shown; i++)
    everest_text_line(text, _("  Not covered: %s"), (const char *)coverage->uncovered->pdata[i]);
  if (coverage->total - coverage->covered > shown)
    everest_text_line(text, "  …");
}

static void write_text(gconstpointer data, EverestText *text)
{
  const EverestLiveTestResult *result = data;
  const EverestWalk *walk = result->walk;
  g_autofree char *sentence = everest_live_test_sentence(result);
  everest_text_verdict(text, everest_live_test_outcome(result), "%s", sentence);
  for (guint i = 0; i < walk->faults->len; i++) {
    g_autofree char *fault = everest_live_fault_sentence(result, i);
    if (i)
      everest_text_line(text, _("Fault %u. %s"), i + 1, fault);
    fault_details(walk->faults->pdata[i], text);
  }
  if (walk->faults->len && walk->error)
    everest_text_line(text, _("Testing ended early: %s."), walk->error->message);
  everest_gates_write_text(&result->gates, text);
  if (!walk->steps)
    return;
  g_autofree char *statistics = everest_live_test_format_statistics(result);
  everest_text_line(text, "%s", statistics);
  if (walk->crossings)
    everest_text_line(
        text,
        everest_ngettext("%s output crossed an input; a repeat with a full wait showed no fault.",
                         "%s outputs crossed an input; repeats with a full wait showed no fault.",
                         walk->crossings),
        everest_count(walk->crossings).text);
  everest_coverage_write_text(&result->coverage, text);
}

static void fault_json(gconstpointer item, JsonBuilder *json)
{
  const EverestLiveFault *fault = item;
  everest_counterexample_write_json(&fault->counterexample, json);
  everest_json_bool(json, "crash", !fault->observed->len);
  everest_json_string(json, "reason", fault->reason);
  everest_json_int(json, "found_after", (gint64)fault->found_after);
  everest_json_int(json, "times", (gint64)fault->times);
  everest_json_bool(json, "unrepeatable", fault->unrepeatable);
}

void everest_coverage_write_json(const EverestCoverage *coverage, JsonBuilder *json)
{
  json_builder_set_member_name(json, "coverage");
  json_builder_begin_object(json);
  everest_json_int(json, "covered", (gint64)coverage->covered);
  everest_json_int(json, "transitions", (gint64)coverage->total);
  everest_json_bool(json, "open_ended", coverage->open_ended);
  everest_json_strings(json, "uncovered", coverage->uncovered);
  everest_requirements_write_json(coverage->covered_requirements, coverage->uncovered_requirements,
                                  json);
  json_builder_end_object(json);
}

static void write_json(gconstpointer data, JsonBuilder *json)
{
  const EverestLiveTestResult *result = data;
  const EverestWalk *walk = result->walk;
  json_builder_set_member_name(json, "results");
  json_builder_begin_array(json);
  json_builder_begin_object(json);
  everest_json_string(json, "implementation", result->implementation);
  everest_json_string(json, "verdict", everest_verdict_name(everest_live_test_verdict(result)));
  everest_json_string(json, "error", walk->error ? walk->error->message : NULL);
  everest_json_int(json, "tests_run", (gint64)walk->runs);
  everest_json_bool(json, "complete", FALSE);
  everest_learned_bound_write_json(&result->learned, json);
  everest_json_int(json, "steps", (gint64)walk->steps);
  if (!result->replay)
    everest_json_int(json, "seed", result->seed);
  everest_json_int(json, "crossings", (gint64)walk->crossings);
  everest_coverage_write_json(&result->coverage, json);
  everest_gates_write_json(&result->gates, &result->coverage, json);
  everest_json_strings(json, "refused_inputs", walk->refused);
  if (result->replay)
    everest_json_bool(json, "differs_from_log", walk->divergence != nullptr);
  everest_json_objects(json, "failures", walk->faults, fault_json);
  json_builder_end_object(json);
  json_builder_end_array(json);
}

static void write_junit(gconstpointer data, EverestJunit *junit)
{
  const EverestLiveTestResult *result = data;
  g_autofree char *sentence = everest_live_test_sentence(result);
  g_autofree char *details = everest_report_text(&everest_live_test_reporter, result, FALSE);
  everest_junit_case(junit, result->specification, result->implementation,
                     everest_junit_status(everest_live_test_outcome(result)), sentence, details);
  everest_gates_write_junit(&result->gates, &result->coverage, result->specification, junit);
}

const EverestReporter everest_live_test_reporter = {
    .outcome = outcome,
    .warnings = warnings,
    .text = write_text,
    .json = write_json,
    .junit = write_junit,
};
