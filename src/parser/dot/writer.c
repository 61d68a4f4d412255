#include "parser/dot/dot.h"
#include "parser/dot/learned.h"
#include "parser/dot/records.h"
#include "parser/output.h"
#include "parser/portability.h"

typedef struct {
  const EverestLts *lts;
  gboolean pairs;
  bool is_moore;
  const char *separator; /* of a pair */
  GPtrArray *names;
  GPtrArray *labels; /* by id, in quotes */
  EverestOutput output;
} Writer;

static void writer_clear(Writer *self)
{
  everest_output_flush(&self->output);
  g_clear_pointer(&self->names, g_ptr_array_unref);
  g_ptr_array_unref(self->labels);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Writer, writer_clear)

/* In quotes, with an entity for what a reader would take for structure. */
static char *quote_hiding(const char *text, const char *structure, const char *entity)
{
  g_autofree char *quoted = everest_dot_quote(text);
  GString *hidden = g_string_new(quoted);
  g_string_replace(hidden, structure, entity, 0);
  return g_string_free(hidden, FALSE);
}

static char *quote_state(const char *name)
{
  if (everest_state_is_aalpy_compatible(name))
    return g_strdup(name);
  return quote_hiding(name, "\"__start", "\"&#95;_start");
}

/* Entities stand for the start of a word that would mean silence, and for a record's structure. */
static char *quote_output(const char *name, bool is_moore)
{
  g_autofree char *quoted = everest_dot_quote(name);
  GString *text = g_string_new(nullptr);
  for (const char *at = quoted; *at; at = g_utf8_next_char(at)) {
    bool is_first = at == quoted + 1;
    if ((is_first && everest_label_is_silence(name)) ||
        (is_moore && (strchr("|{}<>", *at) || (is_first && *at == '!'))))
      g_string_append_printf(text, "&#%u;", g_utf8_get_char(at));
    else
      g_string_append_unichar(text, g_utf8_get_char(at));
  }
  return g_string_free(text, FALSE);
}

/* AALpy keeps spaces round the slash as part of the labels. A reader needs them only if no output
 * shows that the file is one of pairs that split at the first slash. */
static const char *choose_separator(const EverestAlphabet *alphabet)
{
  const char *separator = "/";
  for (EverestLabelId id = 0; id < alphabet->count; id++) {
    const char *name = alphabet->labels[id].name;
    if (alphabet->labels[id].kind != EVEREST_LABEL_OUTPUT)
      continue;
    if (!strstr(name, " /") && !g_str_has_suffix(name, "?") && !g_str_has_suffix(name, "!"))
      return "/";
    separator = " / ";
  }
  return separator;
}

static GPtrArray *quote_labels(const EverestAlphabet *alphabet, gboolean pairs, bool is_moore)
{
  g_autoptr(GPtrArray) spellings = everest_labels_for_writing(alphabet, "tau");
  GPtrArray *labels = everest_strings_new();
  for (EverestLabelId id = 0; id < alphabet->count; id++) {
    const char *name = alphabet->labels[id].name;
    if (pairs && everest_alphabet_is_input(alphabet, id))
      g_ptr_array_add(labels, quote_hiding(name, "/", "&#47;"));
    else if (pairs && alphabet->labels[id].kind == EVEREST_LABEL_OUTPUT)
      g_ptr_array_add(labels, quote_output(name, is_moore));
    else
      g_ptr_array_add(labels, everest_dot_quote(spellings->pdata[id]));
  }
  return labels;
}

/* Whether a reader would split or trim some label. */
static gboolean needs_verbatim(const EverestAlphabet *alphabet)
{
  for (EverestLabelId id = 0; id < alphabet->count; id++) {
    const char *spelling = alphabet->labels[id].spelling;
    if (strchr(spelling, '/') || g_ascii_isspace(*spelling) ||
        g_ascii_isspace(spelling[strlen(spelling) - 1]))
      return TRUE;
  }
  return FALSE;
}

static void put_state(Writer *self, const char *before, EverestStateId state)
{
  everest_output_text(&self->output, before);
  everest_output_state(&self->output, self->lts, self->names, state);
}

/* `output`, in quotes, makes it a pair. */
static void put_edge(Writer *self, EverestStateId source, const char *label, const char *output,
                     EverestStateId target)
{
  put_state(self, "  ", source);
  put_state(self, " -> ", target);
  everest_output_text(&self->output, " [label=");
  everest_output_bytes(&self->output, label, strlen(label) - (output != NULL));
  if (output) {
    everest_output_text(&self->output, self->separator);
    everest_output_text(&self->output, output + 1);
  }
  everest_output_text(&self->output, "];\n");
}

/* The state of a Moore machine that `state` is, or is the entry of. */
static EverestStateId skip_output(const EverestLts *lts, EverestStateId state)
{
  return everest_lts_is_transient(lts, state) ? everest_lts_edges(lts, state).begin->target : state;
}

/* AALpy takes only nodes with a label for states. `output`, in quotes, makes it a Moore state. */
static void put_node_label(Writer *self, EverestStateId state, const char *output)
{
  g_autofree char *name = everest_lts_state_name(self->lts, state);
  g_autofree char *quoted = output ? quote_output(name, true) : everest_dot_quote(name);
  everest_output_text(&self->output, " [label=");
  everest_output_bytes(&self->output, quoted, strlen(quoted) - (output != nullptr));
  if (output) {
    everest_output_text(&self->output, "|");
    everest_output_text(&self->output, output + 1);
    everest_output_text(&self->output, ", shape=record, style=rounded");
  }
  everest_output_text(&self->output, "]");
}

static void put_edges(Writer *self, EverestStateId state)
{
  const EverestLts *lts = self->lts;
  EVEREST_FOR_EDGES(edge, everest_lts_edges(lts, state)) {
    const char *label = self->labels->pdata[edge->label];
    if (self->is_moore)
      put_edge(self, state, label, nullptr, skip_output(lts, edge->target));
    else if (!self->pairs || !everest_alphabet_is_input(lts->alphabet, edge->label))
      put_edge(self, state, label, NULL, edge->target);
    else if (!everest_lts_is_transient(lts, edge->target))
      put_edge(self, state, label, "\"\"", edge->target);
    else
      EVEREST_FOR_EDGES(answer, everest_lts_edges(lts, edge->target))
        put_edge(self, state, label, self->labels->pdata[answer->label], answer->target);
  }
}

static gboolean is_written(const Writer *self, EverestStateId state)
{
  return !self->pairs || !everest_lts_is_transient(self->lts, state);
}

static void put_nodes(Writer *self)
{
  const EverestLts *lts = self->lts;
  g_autofree EverestLabelId *outputs =
      g_new0(EverestLabelId, self->is_moore ? lts->state_count : 1);
  for (EverestStateId state = 0; self->is_moore && state < lts->state_count; state++)
    if (everest_lts_is_transient(lts, state))
      outputs[skip_output(lts, state)] = everest_lts_edges(lts, state).begin->label;
  for (EverestStateId state = 0; state < lts->state_count; state++) {
    if (!is_written(self, state))
      continue;
    put_state(self, "  ", state);
    if (self->is_moore)
      put_node_label(self, state, outputs[state] ? self->labels->pdata[outputs[state]] : "\"\"");
    else if (self->pairs)
      put_node_label(self, state, nullptr);
    everest_output_text(&self->output, ";\n");
  }
}

gboolean everest_dot_write(FILE *stream, const EverestLts *lts, bool, EverestBudget *budget,
                           GError **error)
{
  bool pairs = (lts->mealy || lts->is_moore) && lts->alphabet->type == EVEREST_MODEL_IOLTS;
  bool is_moore = pairs && lts->is_moore;
  g_auto(Writer) self = {.lts = lts,
                         .pairs = pairs,
                         .is_moore = is_moore,
                         .separator = choose_separator(lts->alphabet),
                         .names = everest_output_state_names(lts, quote_state),
                         .labels = quote_labels(lts->alphabet, pairs, is_moore),
                         .output.stream = stream};
  everest_output_text(&self.output, "digraph model {\n");
  if (!pairs && needs_verbatim(lts->alphabet))
    everest_output_text(&self.output, "  " EVEREST_DOT_LABELS_ATTRIBUTE "=verbatim;\n");
  if (lts->learned.is_hypothesis) {
    g_autofree char *value = everest_dot_format_learned(&lts->learned);
    everest_output_text(&self.output, "  " EVEREST_DOT_LEARNED_ATTRIBUTE "=\"");
    everest_output_text(&self.output, value);
    everest_output_text(&self.output, "\";\n");
  }
  everest_output_text(&self.output, "  __start0 [label=\"\", shape=none];\n");
  put_nodes(&self);
  put_state(&self, "  __start0 -> ", is_moore ? skip_output(lts, lts->initial) : lts->initial);
  everest_output_text(&self.output, ";\n");
  for (EverestStateId state = 0; state < lts->state_count; state++) {
    if (state % 1024 == 0 && !everest_budget_check(budget, error))
      return FALSE;
    if (is_written(&self, state))
      put_edges(&self, state);
  }
  everest_output_text(&self.output, "}\n");
  return TRUE;
}
