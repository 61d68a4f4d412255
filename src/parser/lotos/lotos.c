/* Basic LOTOS (ISO 8807 without data) as a model that is unfolded on demand. */
#include "parser/format.h"

#include "base/i18n.h"
#include "parser/locate.h"
#include "parser/lotos/rules.h"
#include "parser/lotos/scanner.h"

constexpr int GATES_NAMED = 8;

typedef struct {
  EverestLotosRules rules;
  EverestLabelId *label_of; /* by action */
} Lotos;

static gboolean successors(gpointer data, EverestStateId state, EverestEdgeVec *edges,
                           EverestBudget *budget, GError **error)
{
  Lotos *self = data;
  gsize first = edges->len;
  if (!everest_lotos_rules_edges(&self->rules, state, edges, budget, error))
    return FALSE;
  for (gsize i = first; i < edges->len; i++)
    edges->data[i] = everest_edge(self->label_of[edges->data[i].label], edges->data[i].target);
  return TRUE;
}

static void lotos_free(gpointer data)
{
  Lotos *self = data;
  everest_lotos_rules_clear(&self->rules);
  g_free(self->label_of);
  g_free(self);
}

static const EverestSourceClass LOTOS = {.successors = successors, .free = lotos_free};

/* The usual advice, to write ?a and !x, would be a syntax error here. */
static void explain_directions(const EverestLotosSyntax *syntax, const EverestLabelOptions *options,
                               EverestBudget *budget, GError **error)
{
  g_autoptr(GStringChunk) strings = g_string_chunk_new(256);
  g_autofree EverestLabel *labels =
      everest_label_options_classify(options, (const char *const *)syntax->labels->pdata,
                                     syntax->labels->len, strings, budget, NULL);
  g_autoptr(GPtrArray) gates = g_ptr_array_new();
  for (guint i = 0; labels && i < syntax->labels->len; i++)
    if (labels[i].kind == EVEREST_LABEL_PLAIN)
      g_ptr_array_add(gates, syntax->labels->pdata[i]);
  g_autofree char *names = everest_strings_summarise(gates, GATES_NAMED);
  g_clear_error(error);
  everest_error_at(error, (EverestPlace){.file = syntax->path},
                   everest_ngettext("this gate has no direction: %s",
                                    "these gates have no direction: %s", gates->len),
                   names);
  everest_error_advise(
      error,
      _("LOTOS does not tell inputs from outputs, so list the inputs or the outputs (--inputs, --outputs, --io), or read the model as an LTS (--lts)"));
  everest_error_blame(error, "labels");
}

/* True unless label comments made two of `labels` differ only in case. */
static gboolean ignores_case(const GPtrArray *labels)
{
  g_auto(EverestInterner) folded = {0};
  for (guint i = 0; i < labels->len; i++) {
    g_autofree char *lower = g_utf8_strdown(labels->pdata[i], -1);
    everest_interner_add_string(&folded, lower, strlen(lower));
  }
  return everest_interner_count(&folded) == labels->len;
}

static EverestSource *open_lotos(EverestInput *input, const EverestLabelOptions *labels,
                                 EverestBudget *budget, GError **error)
{
  g_autofree char *text = everest_input_read_text(input, error);
  EverestLotosSyntax *syntax =
      text ? everest_lotos_parse(everest_input_path(input), text, budget, error) : nullptr;
  if (!syntax)
    return nullptr;
  EverestLabelOptions options = *labels;
  options.any_case = ignores_case(syntax->labels);
  Lotos *self = g_new(Lotos, 1);
  /* Nobody outside takes part in the specification's termination, so that is τ, as `i` is. */
  self->label_of = g_new0(EverestLabelId, EVEREST_LOTOS_FIRST_GATE + syntax->labels->len);
  g_autoptr(EverestAlphabet) alphabet = NULL;
  if (everest_lotos_rules_init(&self->rules, syntax, budget, error))
    alphabet = everest_label_options_apply(
        &options, syntax->path, (const char *const *)syntax->labels->pdata, syntax->labels->len,
        self->label_of + EVEREST_LOTOS_FIRST_GATE, budget, error);
  if (!alphabet) {
    if (error && g_strcmp0(everest_error_get_field(*error), "labels") == 0)
      explain_directions(syntax, &options, budget, error);
    lotos_free(self);
    return NULL;
  }
  EverestSource *source = everest_source_new(&LOTOS, self, alphabet);
  everest_strings_extend(source->notes, syntax->notes);
  return source;
}

static EverestProbeScore probe_lotos(const char *prefix)
{
  g_autofree char *text = g_utf8_make_valid(prefix, -1);
  EverestLotosScanner scanner = everest_lotos_scanner(nullptr, text);
  return everest_lotos_at(&scanner, "specification") || everest_lotos_at(&scanner, "process")
             ? EVEREST_PROBE_WEAK
             : EVEREST_PROBE_NONE;
}

/* The comment at the top of a file is likely to mention its gates. */
static guint64 locate_gate(const char *text, const EverestLabel *label)
{
  return everest_text_locate_label(text, everest_lotos_scanner(nullptr, text).token, label);
}

const EverestFormat everest_lotos_format = {"LOTOS",
                                            {".lotos", ".lot"},
                                            probe_lotos,
                                            .open = open_lotos,
                                            .locate_label = locate_gate,
                                            .ignores_case = ignores_case,
                                            .may_be_infinite = true};
