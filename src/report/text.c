#include "report/text.h"

#include "base/error.h"
#include "base/i18n.h"
#include "model/alphabet.h"

#include <string.h>

constexpr int CONTROL_PICTURES = 0x2400;
constexpr int REPLACEMENT_CHARACTER = 0xfffd;
constexpr int STEPS_AT_EACH_END = 8;
constexpr int SHORT_TRACE_BYTES = 160;
constexpr int LABELS_IN_A_SENTENCE = 5;

char *everest_text_printable(const char *text)
{
  g_autofree char *valid = g_utf8_make_valid(text, -1);
  GString *printable = g_string_new(NULL);
  for (const char *at = valid; *at; at = g_utf8_next_char(at)) {
    gunichar c = g_utf8_get_char(at);
    if ((g_unichar_iscntrl(c) && c != '\t' && c != '\n') || c == 0xfffe || c == 0xffff)
      c = c < ' ' ? CONTROL_PICTURES + c : REPLACEMENT_CHARACTER;
    g_string_append_unichar(printable, c);
  }
  return g_string_free(printable, FALSE);
}

static void append_line(EverestText *self, const char *colour, const char *format,
                        va_list arguments)
{
  g_autofree char *line = g_strdup_vprintf(format, arguments);
  g_autofree char *printable = everest_text_printable(line);
  if (colour && self->colour)
    g_string_append_printf(self->string, "\033[1;%sm%s\033[0m\n", colour, printable);
  else
    g_string_append_printf(self->string, "%s\n", printable);
}

void everest_text_line(EverestText *self, const char *format, ...)
{
  va_list arguments;
  va_start(arguments, format);
  append_line(self, NULL, format, arguments);
  va_end(arguments);
}

void everest_text_verdict(EverestText *self, EverestOutcome outcome, const char *format, ...)
{
  static const char *const COLOURS[] = {[EVEREST_OUTCOME_OK] = "32",
                                        [EVEREST_OUTCOME_FAULT] = "31",
                                        [EVEREST_OUTCOME_BAD_INPUT] = "35",
                                        [EVEREST_OUTCOME_UNDECIDED] = "33"};
  va_list arguments;
  va_start(arguments, format);
  append_line(self, COLOURS[outcome], format, arguments);
  va_end(arguments);
}

static char *spell_ends(const GPtrArray *trace, guint steps_at_each_end)
{
  GString *text = g_string_new(trace->len ? NULL : "ε");
  for (guint i = 0; i < trace->len; i++) {
    if (i == steps_at_each_end && trace->len > 2 * steps_at_each_end + 1) {
      g_string_append(text, " …");
      i = trace->len - steps_at_each_end;
    }
    const char *quote = strchr(trace->pdata[i], ' ') ? "\"" : "";
    g_string_append_printf(text, "%s%s%s%s", i ? " " : "", quote, (char *)trace->pdata[i], quote);
  }
  return g_string_free(text, FALSE);
}

char *everest_trace_text(const GPtrArray *trace)
{
  return spell_ends(trace, trace->len);
}

char *everest_trace_text_short(const GPtrArray *trace)
{
  for (guint steps = STEPS_AT_EACH_END;; steps--) {
    g_autofree char *text = spell_ends(trace, steps);
    if (steps == 1 || strlen(text) <= SHORT_TRACE_BYTES)
      return g_steal_pointer(&text);
  }
}

char *everest_alternatives_text(const GPtrArray *labels)
{
  g_autoptr(GPtrArray) words = everest_strings_new();
  for (guint i = 0; i < labels->len; i++)
    everest_strings_add(words, "%s",
                        g_str_equal(labels->pdata[i], EVEREST_DELTA_TEXT)
                            ? _("silence (δ)")
                            : (char *)labels->pdata[i]);
  if (words->len < 2 || words->len > LABELS_IN_A_SENTENCE)
    return everest_strings_summarise(words, LABELS_IN_A_SENTENCE);
  g_autofree char *last = g_ptr_array_steal_index(words, words->len - 1);
  g_autofree char *others = everest_strings_join(words, ", ");
  return g_strdup_printf(_("%s or %s"), others, last);
}

char *everest_moment_text(const GPtrArray *trace, guint length)
{
  if (!length)
    return g_strdup(_("At the start"));
  g_autoptr(GPtrArray) prefix = everest_strings_prefix(trace, length);
  g_autofree char *text = everest_trace_text_short(prefix);
  return g_strdup_printf(_("After %s"), text);
}

char *everest_error_sentence(const GError *error)
{
  return g_strdup_printf(everest_error_is_undecided(error) ? _("Undecided: %s.")
                                                           : _("Unreadable: %s."),
                         error->message);
}
