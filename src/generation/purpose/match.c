#include "generation/purpose/match.h"

#include "base/error.h"
#include "base/i18n.h"
#include "base/posix-regex.h"
#include "model/label-options.h"
#include "parser/format.h"
#include "parser/locate.h"

static gboolean is_spelt(const EverestLabel *label, const char *text,
                         int (*compare)(const char *, const char *))
{
  if (label->kind == EVEREST_LABEL_QUIESCENCE)
    return everest_label_is_delta(text);
  gsize length = strlen(label->name);
  gboolean marked_behind = strncmp(text, label->name, length) == 0 &&
                           text[length] == label->text[0] && !text[length + 1];
  return marked_behind || compare(text, label->name) == 0 || compare(text, label->text) == 0 ||
         compare(text, label->spelling) == 0;
}

static void collect_spelt(const EverestAlphabet *alphabet, const char *text,
                          int (*compare)(const char *, const char *), EverestIds *matches)
{
  for (EverestLabelId id = EVEREST_TAU + 1; id < alphabet->count; id++)
    if (is_spelt(&alphabet->labels[id], text, compare))
      everest_vec_push(matches, id);
}

bool everest_purpose_is_keyword(const char *text, const char *keyword)
{
  static const char PREFIX[] = "TESTOR_";
  if (g_ascii_strncasecmp(text, PREFIX, strlen(PREFIX)) != 0)
    return g_ascii_strcasecmp(text, keyword) == 0;
  return g_ascii_strcasecmp(text + strlen(PREFIX), *keyword == '*' ? "OTHERWISE" : keyword) == 0;
}

const char *everest_purpose_spelling(const EverestLts *purpose, EverestLabelId label)
{
  const EverestLabel *about = &purpose->alphabet->labels[label];
  gboolean undirected = everest_label_is_delta(about->name) ||
                        everest_purpose_is_keyword(about->name, "*") ||
                        everest_purpose_is_keyword(about->name, "ACCEPT") ||
                        everest_purpose_is_keyword(about->name, "REFUSE");
  const EverestFormat *format = purpose->alphabet->format;
  return undirected && format && format->build_chart ? about->name : about->spelling;
}

void everest_purpose_match_literally(const EverestLts *purpose, EverestLabelId label,
                                     const EverestAlphabet *alphabet, EverestIds *matches)
{
  const char *text = everest_purpose_spelling(purpose, label);
  const EverestFormat *format = purpose->alphabet->format;
  gsize before = matches->len;
  collect_spelt(alphabet, text, strcmp, matches);
  if (matches->len == before && format && format->ignores_case)
    collect_spelt(alphabet, text, g_ascii_strcasecmp, matches);
}

/* A marker in front is a direction, not an operator. Returns what is wrong with the expression, or
 * NULL. */
static char *collect_matching(const EverestAlphabet *alphabet, const char *text, int syntax,
                              EverestIds *matches)
{
  if (everest_posix_regex_is_too_large(text))
    return g_strdup(_("it is too large"));
  gboolean marked = *text == '?' || *text == '!';
  char *problem = NULL;
  g_autoptr(regex_t) expression = everest_posix_regex_new(text + marked, syntax, &problem);
  if (!expression)
    return problem;
  /* CADP's ".*|.*" must not come to match any label. */
  if (syntax == REG_EXTENDED && everest_posix_regex_matches(expression, ""))
    return NULL;
  for (EverestLabelId id = EVEREST_TAU + 1; id < alphabet->delta; id++) {
    const EverestLabel *label = &alphabet->labels[id];
    if (marked ? *label->text == *text && everest_posix_regex_matches(expression, label->name)
               : everest_posix_regex_matches(expression, label->name) ||
                     everest_posix_regex_matches(expression, label->text) ||
                     everest_posix_regex_matches(expression, label->spelling))
      everest_vec_push(matches, id);
  }
  return NULL;
}

gboolean everest_purpose_match(const EverestLts *purpose, EverestLabelId label,
                               const EverestAlphabet *alphabet, EverestIds *matches, GError **error)
{
  const char *text = everest_purpose_spelling(purpose, label);
  everest_purpose_match_literally(purpose, label, alphabet, matches);
  if (!matches->len)
    g_free(collect_matching(alphabet, text, 0, matches));
  g_autofree char *problem =
      matches->len ? NULL : collect_matching(alphabet, text, REG_EXTENDED, matches);
  if (matches->len)
    return TRUE;

  EverestPlace place = {purpose->path, everest_model_locate(purpose, label), 0};
  g_autoptr(GPtrArray) known = everest_strings_new();
  for (EverestLabelId id = EVEREST_TAU + 1; id < alphabet->count; id++)
    g_ptr_array_add(known, g_strdup(everest_alphabet_text(alphabet, id)));
  const char *nearest = everest_strings_nearest(known, text);
  if (problem)
    return everest_error_at(error, place,
                            _("“%s” is neither a label of the specification nor a POSIX expression "
                              "(%s); the nearest label is “%s”"),
                            text, problem, nearest);
  return everest_error_at(error, place,
                          _("“%s” matches no label of the specification; the nearest is “%s”"),
                          text, nearest);
}
