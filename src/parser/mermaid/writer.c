#include "base/i18n.h"
#include "parser/mermaid/flat.h"
#include "parser/mermaid/text.h"

/* Mermaid's default for its setting maxTextSize. */
constexpr guint MAX_RENDERED_CHARACTERS = 50000;

/* Keywords, and names that Mermaid uses internally. */
static const char *const RESERVED_NAMES[] = {
    "accDescr",     "accTitle", "as",    "class",  "classDef", "click",
    "constructor",  "default",  "hide",  "href",   "mermaid",  "note",
    "root",         "root_end", "scale", "state",  "toString", "root_start",
    "stateDiagram", "style",    "title", "valueOf"};

typedef struct {
  const EverestLts *lts;
  GPtrArray *labels;
  guint32 *in_degrees;
  GString *text;
} Writer;

static Writer create_writer(const EverestLts *lts)
{
  Writer self = {lts, everest_labels_for_writing(lts->alphabet, "tau"),
                 g_new0(guint32, lts->state_count), g_string_new("")};
  for (guint32 i = 0; i < everest_lts_edge_count(lts); i++)
    self.in_degrees[lts->edges[i].target]++;
  return self;
}

static void clear_writer(Writer *self)
{
  g_ptr_array_unref(self->labels);
  g_free(self->in_degrees);
  g_string_free(self->text, true);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Writer, clear_writer)

static bool is_identifier(const char *name)
{
  for (const char *at = name; *at; at++)
    if (!g_ascii_isalnum(*at) && (*at != '_' || at == name))
      return false;
  for (gsize i = 0; i < G_N_ELEMENTS(RESERVED_NAMES); i++)
    if (!g_ascii_strcasecmp(name, RESERVED_NAMES[i]))
      return false;
  return *name && !strcasestr(name, "direction");
}

static void append_identifier(const Writer *self, EverestStateId state)
{
  g_autofree char *name = everest_lts_state_name(self->lts, state);
  if (is_identifier(name))
    g_string_append(self->text, name);
  else
    g_string_append_printf(self->text, "_%u", state);
}

/* The only edge of `state` if it continues the arrows into it, or nullptr. No arrow leads into a
 * cycle of such states, since the state at which it entered would have two incoming edges. */
static const EverestEdge *find_continuation(const Writer *self, EverestStateId state)
{
  EverestEdges edges = everest_lts_edges(self->lts, state);
  bool is_inner =
      everest_lts_is_transient(self->lts, state) && state != self->lts->initial &&
      everest_edges_count(edges) == 1 &&
      (self->in_degrees[state] == 1 || !everest_lts_is_transient(self->lts, edges.begin->target));
  return is_inner ? edges.begin : nullptr;
}

static void append_arrow(const Writer *self, EverestStateId source, const EverestEdge *edge)
{
  EverestStateId target = edge->target;
  for (const EverestEdge *step = edge; step; step = find_continuation(self, target))
    target = step->target;
  g_string_append(self->text, "    ");
  append_identifier(self, source);
  g_string_append(self->text, " --> ");
  append_identifier(self, target);
  for (const EverestEdge *step = edge; step; step = find_continuation(self, step->target)) {
    g_string_append(self->text, step == edge ? " : " : EVEREST_MERMAID_STEP_SEPARATOR);
    everest_mermaid_append_escaped(self->text, self->labels->pdata[step->label]);
  }
  g_string_append_c(self->text, '\n');
}

/* The header comes with state 0. */
static void append_state(const Writer *self, EverestStateId state)
{
  if (state == 0) {
    g_string_append(self->text,
                    "stateDiagram-v2\n    %%" EVEREST_MERMAID_VERBATIM "\n    [*] --> ");
    append_identifier(self, self->lts->initial);
    g_string_append_c(self->text, '\n');
  }
  if (find_continuation(self, state))
    return;
  g_autofree char *name = everest_lts_state_name(self->lts, state);
  if (!is_identifier(name) && *name) {
    g_string_append(self->text, "    state \"");
    everest_mermaid_append_escaped(self->text, name);
    g_string_append_printf(self->text, "\" as _%u\n", state);
  }
  EVEREST_FOR_EDGES(edge, everest_lts_edges(self->lts, state))
    append_arrow(self, state, edge);
}

gboolean everest_mermaid_write(FILE *stream, const EverestLts *lts, bool, EverestBudget *budget,
                               GError **error)
{
  g_auto(Writer) self = create_writer(lts);
  for (EverestStateId state = 0; state < lts->state_count; state++) {
    if (!everest_budget_tick(budget, state, error))
      return false;
    append_state(&self, state);
    fputs(self.text->str, stream);
    g_string_truncate(self.text, 0);
  }
  return true;
}

void everest_mermaid_check_portability(const EverestLts *lts, const char *path, GPtrArray *warnings)
{
  g_auto(Writer) self = create_writer(lts);
  glong character_count = 0;
  for (EverestStateId state = 0;
       state < lts->state_count && character_count <= MAX_RENDERED_CHARACTERS; state++) {
    append_state(&self, state);
    character_count += g_utf8_strlen(self.text->str, -1);
    g_string_truncate(self.text, 0);
  }
  if (character_count > MAX_RENDERED_CHARACTERS)
    everest_strings_add(warnings,
                        _("%s: Mermaid draws a diagram of more than %u characters only if its "
                          "setting maxTextSize is raised."),
                        path, MAX_RENDERED_CHARACTERS);
}
