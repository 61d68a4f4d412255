#include "report/gate-report.h"

#include "base/i18n.h"
#include "report/live-test-report.h"
#include "report/suite-text.h"

static EverestJudgement judge_gates(const EverestGateResult *gates, const EverestCoverage *coverage)
{
  EverestRunFacts facts = {.pass_count = 1};
  everest_gate_result_add_facts(gates, coverage, &facts);
  return everest_judge_run(facts);
}

static char *format_minimum(const EverestGateResult *gates, const EverestCoverage *coverage)
{
  g_autofree char *percentage = g_strdup_printf("%.10g%%", gates->min_coverage);
  return g_strdup_printf(judge_gates(gates, coverage).has_min_coverage
                             ? _("The required coverage of %s is reached.")
                         : coverage && coverage->open_ended
                             ? _("The required coverage of %s cannot be shown, since the model has "
                                 "too many transitions to count.")
                             : _("The required coverage of %s is not reached."),
                         percentage);
}

void everest_gates_add_sentences(const EverestGateResult *gates, const EverestCoverage *coverage,
                                 GPtrArray *sentences)
{
  if (gates->min_coverage > 0)
    g_ptr_array_add(sentences, format_minimum(gates, coverage));
  if (!everest_gate_result_has_known_faults(gates))
    return;
  static const char *const FORMATS[] = {
      [EVEREST_KNOWN_FAULT_UNTRIED] = N_("not tried: %s"),
      [EVEREST_KNOWN_FAULT_RECURRED] = N_("recurred: %s"),
      [EVEREST_KNOWN_FAULT_GONE] = N_("gone: %s"),
      [EVEREST_KNOWN_FAULT_OBSOLETE] = N_("obsolete: %s"),
  };
  g_autoptr(GPtrArray) counts = everest_strings_new();
  for (EverestKnownFaultStatus status = 0; status < EVEREST_KNOWN_FAULT_STATUS_COUNT; status++) {
    guint count = everest_known_faults_count(gates->known_faults, status);
    if (count)
      everest_strings_add(counts, _(FORMATS[status]), everest_count(count).text);
  }
  g_autofree char *list = everest_strings_join(counts, ", ");
  everest_strings_add(sentences, _("Known faults (%s) rule out a completeness guarantee."), list);
}

const char *everest_gates_get_inconclusive_sentence(const EverestGateResult *gates,
                                                    const EverestCoverage *coverage)
{
  EverestJudgement judgement = judge_gates(gates, coverage);
  if (judgement.verdict == EVEREST_VERDICT_PASS)
    return nullptr;
  return judgement.has_min_coverage
             ? _("Inconclusive: known faults kept every transition from being tested.")
             : _("Inconclusive: no test failed, but too little of the model was covered.");
}

char *everest_known_fault_format_status(const EverestKnownFault *fault)
{
  static const char *const FORMATS[] = {
      [EVEREST_KNOWN_FAULT_UNTRIED] = N_("The known fault of line %s was not tried."),
      [EVEREST_KNOWN_FAULT_RECURRED] = N_("The known fault of line %s recurred."),
      [EVEREST_KNOWN_FAULT_GONE] =
          N_("The known fault of line %s is gone: it was tried, and did not recur."),
      [EVEREST_KNOWN_FAULT_OBSOLETE] =
          N_("The known fault of line %s is obsolete: the model lacks its trace, or allows it."),
  };
  return g_strdup_printf(_(FORMATS[fault->status]), everest_count(fault->line).text);
}

char *everest_known_fault_describe(const EverestKnownFault *fault)
{
  g_autofree char *moment = everest_moment_text(fault->trace, fault->trace->len);
  g_autofree char *observed = everest_alternatives_text(fault->observed);
  g_autofree char *allowed = everest_alternatives_text(fault->allowed);
  const char *event = fault->observed->len ? observed : _("a crash");
  /* Translators: the first %s is "After ?a !x" or "At the start". */
  g_autofree char *sentence =
      fault->allowed->len ? g_strdup_printf(_("%s: %s in place of %s."), moment, event, allowed)
                          : g_strdup_printf(_("%s: %s."), moment, event);
  return g_strjoin(" ", sentence, fault->note, nullptr);
}

void everest_gates_write_text(const EverestGateResult *gates, EverestText *text)
{
  for (guint i = 0; gates->known_faults && i < gates->known_faults->len; i++) {
    g_autofree char *status = everest_known_fault_format_status(gates->known_faults->pdata[i]);
    g_autofree char *description = everest_known_fault_describe(gates->known_faults->pdata[i]);
    everest_text_line(text, "%s", status);
    everest_text_line(text, "  %s", description);
  }
}

static void write_fault_json(gconstpointer item, JsonBuilder *json)
{
  static const char *const STATUSES[] = {[EVEREST_KNOWN_FAULT_UNTRIED] = "not-tried",
                                         [EVEREST_KNOWN_FAULT_RECURRED] = "recurred",
                                         [EVEREST_KNOWN_FAULT_GONE] = "gone",
                                         [EVEREST_KNOWN_FAULT_OBSOLETE] = "obsolete"};
  const EverestKnownFault *fault = item;
  everest_json_int(json, "line", (gint64)fault->line);
  everest_json_string(json, "status", STATUSES[fault->status]);
  everest_counterexample_write_json(&fault->counterexample, json);
  everest_json_string(json, "note", fault->note);
}

void everest_gates_write_json(const EverestGateResult *gates, const EverestCoverage *coverage,
                              JsonBuilder *json)
{
  if (gates->min_coverage > 0) {
    json_builder_set_member_name(json, "min_coverage");
    json_builder_begin_object(json);
    everest_json_double(json, "percent", gates->min_coverage);
    everest_json_bool(json, "reached", judge_gates(gates, coverage).has_min_coverage);
    json_builder_end_object(json);
  }
  if (gates->known_faults)
    everest_json_objects(json, "known_faults", gates->known_faults, write_fault_json);
}

void everest_gates_write_junit(const EverestGateResult *gates, const EverestCoverage *coverage,
                               const char *group, EverestJunit *junit)
{
  if (gates->min_coverage > 0) {
    g_autofree char *message = format_minimum(gates, coverage);
    g_autoptr(GString) details = g_string_new(nullptr);
    if (coverage)
      everest_coverage_write_text(coverage, &(EverestText){details, false});
    everest_junit_case(junit, group, "min-coverage",
                       judge_gates(gates, coverage).has_min_coverage ? EVEREST_JUNIT_PASSED
                                                                     : EVEREST_JUNIT_ERROR,
                       message, details->str);
  }
  for (guint i = 0; gates->known_faults && i < gates->known_faults->len; i++) {
    const EverestKnownFault *fault = gates->known_faults->pdata[i];
    g_autofree char *name = g_strdup_printf("known-fault-%" G_GUINT64_FORMAT, fault->line);
    g_autofree char *status = everest_known_fault_format_status(fault);
    g_autofree char *description = everest_known_fault_describe(fault);
    everest_junit_case(junit, group, name,
                       fault->status == EVEREST_KNOWN_FAULT_GONE ? EVEREST_JUNIT_PASSED
                                                                 : EVEREST_JUNIT_SKIPPED,
                       status, description);
  }
}
