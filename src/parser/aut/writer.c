#include "parser/aut/aut.h"
#include "parser/aut/escapes.h"
#include "parser/output.h"
#include "parser/portability.h"

static gboolean needs_no_quotes(const char *text)
{
  for (const char *at = text; *at; at++)
    if (!g_ascii_isalnum(*at) && !strchr("_?!.'", *at) && (guchar)*at < 0x80)
      return FALSE;
  return *text != '\0';
}

/* The format has no escapes, so a look-alike stands in for what it cannot hold. */
static void append_quoted(GString *quoted, const char *text, bool may_hold_quotes)
{
  g_string_append_c(quoted, '"');
  for (;;) {
    gsize length = strcspn(text, may_hold_quotes ? "\n" : "\n\"");
    g_string_append_len(quoted, text, (gssize)length);
    if (!text[length])
      break;
    g_string_append(quoted, text[length] == '"' ? "”" : "␊");
    text += length + 1;
  }
  g_string_append_c(quoted, '"');
}

static char *quote_state(const char *name)
{
  if (needs_no_quotes(name))
    return g_strdup(name);
  GString *quoted = g_string_new(nullptr);
  append_quoted(quoted, name, false);
  return g_string_free(quoted, FALSE);
}

/* Each label with the commas around it, from offsets[id] to offsets[id + 1] of the result. */
static GString *format_labels(const EverestAlphabet *alphabet, EverestAutStyle style,
                              gsize *offsets)
{
  g_autoptr(GPtrArray) labels =
      everest_labels_for_writing(alphabet, style == EVEREST_AUT_CADP ? "i" : "tau");
  GString *middles = g_string_new(nullptr);
  offsets[0] = 0;
  bool is_for_lattest =
      style == EVEREST_AUT_NUMBERED && everest_labels_have_direction_suffixes(alphabet, labels);
  /* Labels that a reader would decode must be encoded. */
  bool needs_escapes =
      everest_aut_labels_are_escaped((const char *const *)labels->pdata, labels->len);
  for (guint id = 0; id < labels->len; id++) {
    g_autofree char *escaped =
        needs_escapes ? everest_aut_escape_label(labels->pdata[id]) : nullptr;
    const char *text = escaped ? escaped : labels->pdata[id];
    bool is_bare = style == EVEREST_AUT_NAMED
                       ? needs_no_quotes(text)
                       : is_for_lattest && everest_label_is_lattest_compatible(text);
    g_string_append_c(middles, ',');
    if (is_bare)
      g_string_append(middles, text);
    else
      append_quoted(middles, text, true);
    g_string_append_c(middles, ',');
    offsets[id + 1] = middles->len;
  }
  return middles;
}

typedef struct {
  const EverestLts *lts;
  EverestAutStyle style;
  const GPtrArray *names;
  EverestStateId first; /* changes numbers with state 0 */
} States;

static EverestStateId swapped(const States *states, EverestStateId state)
{
  if (state == states->first)
    return 0;
  return state ? state : states->first;
}

static inline void put_state(EverestOutput *output, const States *states, EverestStateId state)
{
  if (states->style == EVEREST_AUT_NAMED)
    everest_output_state(output, states->lts, states->names, state);
  else
    everest_output_number(output, swapped(states, state));
}

gboolean everest_aut_write(FILE *stream, const EverestLts *lts, EverestAutStyle style,
                           EverestBudget *budget, GError **error)
{
  g_autofree gsize *offsets = everest_new(gsize, (gsize)lts->alphabet->count + 1);
  g_autoptr(GString) middles = format_labels(lts->alphabet, style, offsets);
  g_autoptr(GPtrArray) names =
      style == EVEREST_AUT_NAMED ? everest_output_state_names(lts, quote_state) : NULL;
  const States states = {lts, style, names, style == EVEREST_AUT_CADP ? lts->initial : 0};

  g_auto(EverestOutput) output = {.stream = stream};
  everest_output_text(&output, "des (");
  put_state(&output, &states, lts->initial);
  everest_output_text(&output, ",");
  everest_output_number(&output, everest_lts_edge_count(lts));
  everest_output_text(&output, ",");
  everest_output_number(&output, lts->state_count);
  everest_output_text(&output, ")\n");

  for (guint32 number = 0; number < lts->state_count; number++) {
    if (number % 1024 == 0 && !everest_budget_check(budget, error))
      return FALSE;
    EverestStateId state = swapped(&states, number);
    EVEREST_FOR_EDGES(edge, everest_lts_edges(lts, state)) {
      everest_output_text(&output, "(");
      put_state(&output, &states, state);
      everest_output_bytes(&output, middles->str + offsets[edge->label],
                           offsets[edge->label + 1] - offsets[edge->label]);
      put_state(&output, &states, edge->target);
      everest_output_text(&output, ")\n");
    }
  }
  return TRUE;
}
