#include "report/suite-text.h"

#include "base/i18n.h"

#include <math.h>

constexpr int MOST_DIGITS_SHOWN = 15;
constexpr int LABELS_NAMED = 6;

char *everest_suite_size_text(const EverestSuiteSize *size)
{
  if (!size->exact)
    return g_strdup_printf("≈1e%.0f", round(size->log10));
  gsize digits = strlen(size->exact);
  if (digits <= MOST_DIGITS_SHOWN)
    return g_strdup(everest_count(everest_suite_size_count(size)).text);
  return g_strdup_printf("%c.%ce%" G_GSIZE_FORMAT, size->exact[0], size->exact[1], digits - 1);
}

void everest_suite_size_json(const EverestSuiteSize *size, JsonBuilder *json)
{
  everest_json_string(json, "total_tests", size->exact);
  everest_json_double(json, "total_tests_log10", size->log10);
}

char *everest_test_text(const EverestTest *test)
{
  EverestTestNode end;
  g_autoptr(GPtrArray) outline = everest_test_outline(test, &end);
  g_autofree char *way = everest_trace_text_short(outline);
  if (!everest_test_is_purpose(test) || everest_test_node_is_verdict(end))
    return g_steal_pointer(&way);
  g_autoptr(GPtrArray) forbidden = everest_test_forbidden(test, end);
  g_autoptr(GPtrArray) allowed = everest_test_allowed(test, end);
  gboolean by_allowed =
      forbidden->len > LABELS_NAMED && allowed->len && allowed->len < forbidden->len;
  g_autofree char *labels =
      everest_strings_summarise(by_allowed ? allowed : forbidden, LABELS_NAMED);
  if (by_allowed)
    return g_strdup_printf(_("%s, then nothing but %s"), way, labels);
  /* Translators: a test purpose: its path, and the outputs that must not follow. */
  return forbidden->len ? g_strdup_printf(_("%s, then not %s"), way, labels)
                        : g_strdup_printf(_("%s, then any known output"), way);
}

void everest_test_write_steps(const EverestTest *test, EverestText *text)
{
  EverestTestNode end;
  g_autoptr(GPtrArray) outline = everest_test_outline(test, &end);
  for (guint i = 0; i < outline->len; i++) {
    const EverestLabel *label =
        &test->alphabet->labels[everest_alphabet_find(test->alphabet, outline->pdata[i])];
    if (label->kind == EVEREST_LABEL_QUIESCENCE)
      everest_text_line(text, "  QUIET");
    else
      everest_text_line(text, "  %-4s %s", label->kind == EVEREST_LABEL_INPUT ? "IN" : "OUT",
                        label->name);
  }
  for (guint i = 0; test->covers && i < test->covers->len; i++)
    everest_text_line(text, _("  covers %s"), (const char *)test->covers->pdata[i]);
}

const char *everest_get_partial_guarantee_sentence(void)
{
  return _("The specification is partial: a fault is a wrong answer to an input sequence that it "
           "specifies, and no other sequence is tested.");
}

const char *everest_verdict_name(EverestVerdict verdict)
{
  static const char *const NAMES[] = {N_("pass"), N_("fail"), N_("inconclusive"), N_("undecided")};
  return NAMES[verdict];
}

const char *everest_verdict_word(EverestVerdict verdict)
{
  return _(everest_verdict_name(verdict));
}

static char *deviation_sentence(const EverestDeviation *self, gboolean live)
{
  g_autofree char *when = everest_moment_text(self->trace, self->trace->len);
  g_autofree char *allowed = everest_alternatives_text(self->allowed);
  g_autofree char *observed = everest_alternatives_text(self->observed);
  /* Translators: in these sentences, the first %s is "After ?a !x" or "At the start". */
  if (!self->allowed->len && self->observed->len && live)
    return g_strdup_printf(
        _("%s the test had ended, but the program answered %s, which the test does not know."),
        when, observed);
  if (!self->allowed->len)
    return g_strdup_printf(self->reason ? _("%s the test had ended.")
                                        : _("%s the test fails, whatever is observed."),
                           when);
  if (!self->observed->len)
    return g_strdup_printf(_("%s the model allows %s."), when, allowed);
  if (g_str_equal(self->observed->pdata[0], EVEREST_DELTA_TEXT))
    return g_strdup_printf(
        live ? _("%s the model requires %s, but the program stayed silent (δ).")
             : _("%s the model requires %s, but the implementation can stay silent (δ)."),
        when, allowed);
  return g_strdup_printf(
      live ? _("%s the model allows only %s, but the program answered %s.")
           : _("%s the model allows only %s, but the implementation can answer %s."),
      when, allowed, observed);
}

char *everest_deviation_sentences(const EverestDeviation *self, gboolean live)
{
  g_autoptr(GPtrArray) sentences = everest_strings_new();
  g_ptr_array_add(sentences, deviation_sentence(self, live));
  if (self->reason)
    everest_strings_add(sentences, "%s", self->reason);
  if (self->late_ms)
    everest_strings_add(sentences,
                        _("The reply was late: it came after %s ms, beyond the quiescence time."),
                        everest_count(self->late_ms).text);
  if (self->recurrence_count < self->repeat_count)
    everest_strings_add(sentences, _("The fault is intermittent: it recurred in %u of %u repeats."),
                        self->recurrence_count, self->repeat_count);
  return everest_strings_join(sentences, " ");
}

void everest_counterexample_write_json(const EverestCounterexample *self, JsonBuilder *json)
{
  everest_json_strings(json, "trace", self->trace);
  everest_json_strings(json, "allowed", self->allowed);
  everest_json_strings(json, "observed", self->observed);
  if (self->specification_states)
    everest_json_strings(json, "specification_path", self->specification_states);
  if (self->implementation_states)
    everest_json_strings(json, "implementation_path", self->implementation_states);
  if (self->late_ms)
    everest_json_int(json, "late_ms", self->late_ms);
  if (self->repeat_count) {
    everest_json_int(json, "repeats", self->repeat_count);
    everest_json_int(json, "recurrences", self->recurrence_count);
  }
}

char *everest_test_result_sentence(const EverestTestResult *result, gboolean live)
{
  if (result->verdict == EVEREST_VERDICT_FAIL)
    return everest_deviation_sentences(&result->counterexample, live);
  if (result->reason)
    return g_strdup(result->reason);
  if (result->verdict == EVEREST_VERDICT_PASS)
    return g_strdup(_("Nothing forbidden was observed."));
  if (!result->refused_input)
    return g_strdup(_("The implementation takes another allowed way than the test's."));
  g_autofree char *when = everest_moment_text(result->trace, result->trace->len);
  return g_strdup_printf(_("%s the implementation refuses %s."), when, result->refused_input);
}

char *everest_format_refusal(const char *input, const GPtrArray *trace)
{
  g_autofree char *text = everest_trace_text_short(trace);
  return trace->len
             ? g_strdup_printf(_("It refuses inputs that the model offers, first %s after %s."),
                               input, text)
             : g_strdup_printf(_("It refuses inputs that the model offers, first %s at the start."),
                               input);
}
