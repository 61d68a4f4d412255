#include "base/i18n.h"
#include "report/check-report.h"
#include "report/learned-bound-report.h"
#include "report/suite-text.h"

GPtrArray *everest_mealy_names(const GPtrArray *labels, char marker)
{
  GPtrArray *names = everest_strings_new();
  for (guint i = 0; i < labels->len; i++) {
    const char *label = labels->pdata[i];
    if (*label == marker)
      everest_strings_add(names, "%s", label + 1);
  }
  return names;
}

char *everest_mealy_outputs(const GPtrArray *labels)
{
  g_autoptr(GPtrArray) names = everest_mealy_names(labels, '!');
  if (names->len < labels->len)
    everest_strings_add(names, "%s", EVEREST_DELTA_TEXT);
  return everest_alternatives_text(names);
}

static char *mealy_sentence(const EverestTestCase *test)
{
  g_autoptr(GPtrArray) inputs = everest_mealy_names(test->trace, '?');
  g_autofree char *sent = everest_trace_text_short(inputs);
  g_autofree char *expected = everest_mealy_outputs(test->allowed);
  g_autofree char *observed = everest_mealy_outputs(test->observed);
  return g_strdup_printf(_("Output expected: %s. Output observed: %s. Inputs sent: %s."), expected,
                         observed, sent);
}

static char *desirable_sentence(const EverestCheckRow *row, const EverestTestCase *test)
{
  g_autofree char *word = everest_trace_text_short(test->trace);
  g_autofree char *when = everest_moment_text(test->trace, test->agreed);
  g_autofree char *observed = everest_alternatives_text(test->observed);
  if (row->conformance->trace_inclusion)
    return g_strdup_printf(
        _("The implementation has the trace %s, and the model does not. %s the model cannot go on "
          "with %s."),
        word, when, observed);
  return g_strdup_printf(_("The implementation has the trace %s, which is in the desirable "
                           "behavior (D), and the model does not. %s the model cannot go on with "
                           "%s."),
                         word, when, observed);
}

char *everest_test_case_sentence(const EverestCheckRow *row, const EverestTestCase *test)
{
  if (test->kind == EVEREST_FAULT_OUTPUT)
    return row->mealy ? mealy_sentence(test) : everest_deviation_sentences(test, FALSE);
  if (test->kind == EVEREST_FAULT_DESIRABLE)
    return desirable_sentence(row, test);
  g_autofree char *word = everest_trace_text_short(test->trace);
  return g_strdup_printf(_("The implementation has the trace %s, which is in the undesirable "
                           "behavior (F) and is a trace of the model too."),
                         word);
}

const char *everest_check_row_verdict(const EverestCheckRow *row)
{
  static const char *const VERDICTS[] = {[EVEREST_OUTCOME_OK] = N_("Conforms"),
                                         [EVEREST_OUTCOME_FAULT] = N_("Does not conform"),
                                         [EVEREST_OUTCOME_BAD_INPUT] = N_("Unreadable"),
                                         [EVEREST_OUTCOME_UNDECIDED] = N_("Undecided")};
  if (everest_check_row_get_verdict(row) == EVEREST_VERDICT_INCONCLUSIVE)
    return _("Inconclusive");
  return _(VERDICTS[everest_check_row_outcome(row)]);
}

static char *refusal_sentence(const EverestConformance *conformance)
{
  if (!conformance->refused_after->len)
    return g_strdup_printf(
        _("Conforms, but refuses inputs that the model offers, first %s at the start."),
        conformance->refused_input);
  g_autofree char *trace = everest_trace_text_short(conformance->refused_after);
  return g_strdup_printf(
      _("Conforms, but refuses inputs that the model offers, first %s after %s."),
      conformance->refused_input, trace);
}

static char *conforming_sentence(const EverestCheckRow *row)
{
  const EverestConformance *conformance = row->conformance;
  if (conformance->trace_inclusion)
    return g_strdup(_("Conforms. With no desirable or undesirable behavior given, this is trace "
                      "inclusion: every trace of the implementation is a trace of the model."));
  if (conformance->relation == EVEREST_RELATION_LANGUAGE)
    return g_strdup(_("Conforms. The model has every desirable trace of the implementation, and "
                      "none of its undesirable ones."));
  if (!conformance->refused_input)
    return g_strdup(
        conformance->relation == EVEREST_RELATION_UIOCO
            ? _("Conforms. After every trace whose inputs the model surely accepts, the "
                "implementation shows only outputs and silence that the model allows.")
            : _("Conforms. After every trace of the model, the implementation shows "
                "only outputs and silence that the model allows."));
  g_autofree char *refusal = refusal_sentence(conformance);
  return g_strjoin(
      " ", refusal,
      conformance->specification_may_refuse
          ? _("The model too can be in a state that refuses it there; uioco leaves such inputs out.")
          : NULL,
      NULL);
}

char *everest_format_ignored_refusal(const EverestConformance *conformance)
{
  const GPtrArray *trace = conformance->refused_after;
  g_autofree char *when = everest_moment_text(trace, trace->len);
  g_autofree char *fault =
      everest_deviation_sentences(conformance->if_ignored->tests->pdata[0], FALSE);
  return g_strdup_printf(
      _("%s the implementation refuses %s. If it ignores that input, it does not conform. %s"),
      when, conformance->refused_input, fault);
}

char *everest_check_row_sentence(const EverestCheckRow *row)
{
  if (row->error)
    return everest_error_sentence(row->error);
  if (row->conformance->if_ignored && !row->learned.unlearned_inputs) {
    g_autofree char *reason = everest_format_ignored_refusal(row->conformance);
    return g_strdup_printf(_("Inconclusive. %s"), reason);
  }
  if (row->conformance->conforms) {
    g_autofree char *sentence = conforming_sentence(row);
    return everest_learned_bound_format_pass(&row->learned, sentence);
  }
  g_autofree char *reason = everest_test_case_sentence(row, row->conformance->tests->pdata[0]);
  g_autofree char *sentence =
      g_strdup_printf(row->conformance->trace_inclusion
                          ? _("Does not conform (trace inclusion, since no desirable or "
                              "undesirable behavior is given). %s")
                          : _("Does not conform. %s"),
                      reason);
  return everest_learned_bound_format_fault(&row->learned, sentence);
}

static void add_count(GString *text, const char *format, guint count)
{
  if (!count)
    return;
  g_string_append_c(text, ' ');
  g_string_append_printf(text, format, everest_count(count).text);
}

EverestCheckCounts everest_check_count_rows(const EverestCheckResult *result)
{
  EverestCheckCounts counts = {};
  for (guint i = 0; i < result->rows->len; i++)
    if (everest_check_row_outcome(result->rows->pdata[i]) == EVEREST_OUTCOME_BAD_INPUT)
      counts.unreadable++;
    else
      counts.verdicts[everest_check_row_get_verdict(result->rows->pdata[i])]++;
  return counts;
}

char *everest_check_summary(const EverestCheckResult *result)
{
  EverestCheckCounts counts = everest_check_count_rows(result);
  guint conforming = counts.verdicts[EVEREST_VERDICT_PASS];
  GString *text = g_string_new(NULL);
  g_string_printf(text, everest_ngettext("%s of %s conforms.", "%s of %s conform.", conforming),
                  everest_count(conforming).text, everest_count(result->rows->len).text);
  add_count(text, _("Not conforming: %s."), counts.verdicts[EVEREST_VERDICT_FAIL]);
  add_count(text, _("Inconclusive: %s."), counts.verdicts[EVEREST_VERDICT_INCONCLUSIVE]);
  add_count(text, _("Undecided: %s."), counts.verdicts[EVEREST_VERDICT_UNDECIDED]);
  add_count(text, _("Unreadable: %s."), counts.unreadable);
  return g_string_free(text, FALSE);
}
