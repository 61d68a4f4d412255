#include "parser/typed-trace.h"

#include "automata/regex/regex.h"
#include "base/error.h"
#include "base/i18n.h"

#define BYTE_ORDER_MARK "\xef\xbb\xbf"

typedef struct {
  const char *text;
  const EverestAlphabet *alphabet;
  gsize longest; /* the most bytes that name one label */
  GPtrArray *trace;
  EverestBudget *budget;
} Parser;

static gboolean is_separator(char byte)
{
  return !byte || byte == ',' || g_ascii_isspace(byte);
}

static EverestPlace place_of(const Parser *parser, const char *at)
{
  return (EverestPlace){.column = (guint)g_utf8_pointer_to_offset(parser->text, at) + 1};
}

/* The one visible label that has `word` as its spelling, or else as its name. */
static EverestLabelId find_by_other_names(const EverestAlphabet *alphabet, const char *word)
{
  for (int by_name = 0; by_name < 2; by_name++) {
    EverestLabelId found = EVEREST_NONE;
    guint match_count = 0;
    for (EverestLabelId id = 1; id < alphabet->count; id++)
      if (g_str_equal(by_name ? alphabet->labels[id].name : alphabet->labels[id].spelling, word)) {
        found = id;
        match_count++;
      }
    if (match_count == 1)
      return found;
  }
  return EVEREST_NONE;
}

static gboolean add_label(Parser *parser, const char *word)
{
  EverestLabelId label = everest_alphabet_find(parser->alphabet, word);
  if (label == EVEREST_NONE || label == EVEREST_TAU)
    label = find_by_other_names(parser->alphabet, word);
  if (label != EVEREST_NONE)
    g_ptr_array_add(parser->trace, g_strdup(everest_alphabet_text(parser->alphabet, label)));
  return label != EVEREST_NONE;
}

/* Expressions know how to split a run such as "abx"; it must stand for a single trace. */
static gboolean add_run(Parser *parser, const char *word)
{
  if (strpbrk(word, "?*+|&~.[]{}()@#"))
    return FALSE;
  g_autoptr(EverestLanguage) language =
      everest_language_compile(word, parser->alphabet, parser->budget, NULL);
  if (!language)
    return FALSE;
  const EverestLts *lts = language->lts;
  EverestStateId state = lts->initial;
  for (EverestEdges edges; everest_edges_count(edges = everest_lts_edges(lts, state)) == 1;
       state = edges.begin->target)
    g_ptr_array_add(parser->trace,
                    g_strdup(everest_alphabet_text(lts->alphabet, edges.begin->label)));
  return language->accepting[state];
}

static gboolean refuse(const Parser *parser, const char *at, const char *word, GError **error)
{
  g_autoptr(GPtrArray) known = everest_strings_new();
  for (EverestLabelId id = 1; id < parser->alphabet->count; id++)
    g_ptr_array_add(known, g_strdup(everest_alphabet_text(parser->alphabet, id)));
  const char *nearest = everest_strings_nearest(known, word);
  if (!nearest)
    return everest_error_at(error, place_of(parser, at), _("the models have no visible label"));
  return everest_error_at(error, place_of(parser, at),
                          _("“%s” does not name exactly one visible label; did you mean %s?"), word,
                          nearest);
}

/* A label may hold commas, so a word is tried whole before it is split at them. */
static const char *read_word(Parser *parser, const char *at, GError **error)
{
  gsize length = 0;
  while (length < parser->longest && at[length] && !g_ascii_isspace(at[length]))
    length++;
  for (; length > 0; length--) {
    g_autofree char *whole = is_separator(at[length]) ? g_strndup(at, length) : NULL;
    if (whole && add_label(parser, whole))
      return at + length;
  }
  while (!is_separator(at[length]))
    length++;
  g_autofree char *word = g_strndup(at, length);
  gboolean is_arrow = g_str_equal(word, "->") || g_str_equal(word, "→");
  if (is_arrow || add_run(parser, word))
    return at + length;
  if (everest_budget_check(parser->budget, error))
    refuse(parser, at, word, error);
  return NULL;
}

/* There are no escapes: a label ends at the first quote that makes it a known one. */
static const char *read_quoted(Parser *parser, const char *at, GError **error)
{
  g_autofree char *first = NULL;
  for (const char *end = strchr(at + 1, '"'); end; end = strchr(end + 1, '"')) {
    if (first && (gsize)(end - at - 1) > parser->longest)
      break;
    if (!is_separator(end[1]))
      continue;
    g_autofree char *word = g_strndup(at + 1, end - at - 1);
    if (add_label(parser, word))
      return end + 1;
    if (!first)
      first = g_steal_pointer(&word);
  }
  if (first)
    refuse(parser, at, first, error);
  else
    everest_error_at(error, place_of(parser, at), _("this quote is never closed"));
  return NULL;
}

GPtrArray *everest_typed_trace_parse(const char *text, const EverestAlphabet *alphabet,
                                     EverestBudget *budget, GError **error)
{
  g_autoptr(GPtrArray) trace = everest_strings_new();
  Parser parser = {.text = text, .alphabet = alphabet, .trace = trace, .budget = budget};
  for (const EverestLabel *label = alphabet->labels; label < alphabet->labels + alphabet->count;
       label++)
    parser.longest = MAX(parser.longest, MAX(strlen(label->text), strlen(label->spelling)));
  for (const char *at =
           text + (g_str_has_prefix(text, BYTE_ORDER_MARK) ? strlen(BYTE_ORDER_MARK) : 0);
       *at;) {
    if (is_separator(*at))
      at++;
    else
      at = *at == '"' ? read_quoted(&parser, at, error) : read_word(&parser, at, error);
    if (!at)
      return NULL;
  }
  return g_steal_pointer(&trace);
}
