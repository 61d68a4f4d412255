#include "parser/dot/graph.h"

#include "base/error.h"
#include "base/helper.h"
#include "base/i18n.h"
#include "parser/dot/dot.h"
#include "parser/dot/records.h"

/* What Graphviz holds, in its own process, for each byte of a file of short edges. */
constexpr int GRAPHVIZ_BYTES_PER_BYTE = 12;

void everest_dot_graph_clear(EverestDotGraph *self)
{
  everest_vec_clear(&self->nodes);
  everest_vec_clear(&self->edges);
  everest_interner_clear(&self->labels);
  g_clear_pointer(&self->records, g_bytes_unref);
}

gboolean everest_dot_refuse_edge(const EverestDotGraph *self, const EverestDotEdge *edge,
                                 const char *cause, GError **error)
{
  return everest_error_at(error, (EverestPlace){.file = self->path}, _("the edge %s -> %s: %s"),
                          self->nodes.data[edge->tail].name, self->nodes.data[edge->head].name,
                          cause);
}

static const char *skip_comments(const char *at)
{
  for (;;) {
    at += strspn(at, " \t\r\n");
    const char *end = g_str_has_prefix(at, "/*") ? strstr(at + 2, "*/") : NULL;
    if (end)
      at = end + 2;
    else if (*at == '#' || (at[0] == '/' && at[1] == '/'))
      at += strcspn(at, "\n");
    else
      return at;
  }
}

static gboolean begins_with_word(const char *at, const char *word)
{
  return g_ascii_strncasecmp(at, word, strlen(word)) == 0 && !g_ascii_isalnum(at[strlen(word)]);
}

EverestProbeScore everest_dot_probe(const char *prefix)
{
  const char *at = skip_comments(prefix);
  return begins_with_word(at, "digraph") || begins_with_word(at, "strict") ? EVEREST_PROBE_STRONG
                                                                           : EVEREST_PROBE_NONE;
}

/* A strict graph would merge parallel edges, and so lose transitions. */
static void drop_strict(char *text)
{
  char *at = text + (skip_comments(text) - text);
  if (begins_with_word(at, "strict"))
    memset(at, ' ', strlen("strict"));
}

/* Graphviz says "Error: syntax error in line 3 near 'x'", and perhaps more on further lines. */
static gboolean refuse_syntax(const char *path, const char *complaint, GError **error)
{
  const char *line = strstr(complaint, "in line ");
  EverestPlace place = {path, line ? g_ascii_strtoull(line + strlen("in line "), NULL, 10) : 0, 0};
  const char *colon = strstr(complaint, ": ");
  const char *start = colon ? colon + 2 : complaint;
  g_autofree char *said = g_utf8_make_valid(start, (gssize)strcspn(start, "\n"));
  return everest_error_at(error, place, _("this is not valid DOT; Graphviz says: %s"), said);
}

static const char *take_field(const char **at)
{
  const char *field = *at;
  *at += strlen(field) + 1;
  return field;
}

static void take_node(EverestDotGraph *self, const char **at)
{
  EverestDotNode node;
  const char **fields[] = {&node.name,  &node.label,       &node.shape,  &node.style,
                           &node.color, &node.peripheries, &node.initial};
  for (gsize i = 0; i < G_N_ELEMENTS(fields); i++)
    *fields[i] = take_field(at);
  node.has_html_label = *node.label++ == EVEREST_DOT_HTML;
  everest_vec_push(&self->nodes, node);
}

static void take_edge(EverestDotGraph *self, const char **at)
{
  EverestDotEdge edge = {.label = EVEREST_NONE};
  edge.tail = (guint32)g_ascii_strtoull(take_field(at), NULL, 10);
  edge.head = (guint32)g_ascii_strtoull(take_field(at), NULL, 10);
  edge.invisible = strstr(take_field(at), "invis") != NULL;
  const char *label = take_field(at);
  if (label[1 + (self->verbatim ? 0 : strspn(label + 1, " \t\r\n"))])
    edge.label = everest_interner_add_string(&self->labels, label, strlen(label));
  everest_vec_push(&self->edges, edge);
}

static gboolean take_record(EverestDotGraph *self, const char **at, GError **error)
{
  EverestPlace file = {.file = self->path};
  switch (*(*at)++) {
  case EVEREST_DOT_GRAPH:
    self->is_declared_moore = g_str_equal(*at, "moore");
    self->verbatim = g_str_equal(take_field(at), "verbatim");
    self->learned = take_field(at);
    return TRUE;
  case EVEREST_DOT_NODE:
    take_node(self, at);
    return TRUE;
  case EVEREST_DOT_EDGE:
    take_edge(self, at);
    return TRUE;
  case EVEREST_DOT_SYNTAX_ERROR:
    return refuse_syntax(self->path, *at, error);
  case EVEREST_DOT_SECOND_GRAPH:
    return everest_error_at(error, file, _("the file holds several graphs; keep one a file"));
  case EVEREST_DOT_UNDIRECTED:
    return everest_error_at(error, file,
                            _("this graph is undirected, so it is no state machine; a model is a "
                              "“digraph” with -> edges"));
  default:
    return everest_error_at(error, file, _("the file holds no graph; a model is a “digraph”"));
  }
}

gboolean everest_dot_graph_read(EverestDotGraph *self, EverestInput *input, EverestBudget *budget,
                                GError **error)
{
  self->path = everest_input_path(input);
  char *source = everest_input_read_utf8(input, error);
  if (!source)
    return FALSE;
  drop_strict(source);
  g_autoptr(GBytes) text = g_bytes_new_take(source, strlen(source));
  if (!everest_budget_admit(budget, g_bytes_get_size(text) * GRAPHVIZ_BYTES_PER_BYTE, error))
    return FALSE;
  g_autofree char *program = everest_helper_path("dot", "everest-dot");
  self->records = everest_helper_run((const char *const[]){program, NULL}, text, 0, budget, error);
  if (!self->records) {
    g_prefix_error(error, "%s: ", self->path);
    return FALSE;
  }
  gsize size = 0;
  const char *start = g_bytes_get_data(self->records, &size);
  for (const char *at = start; at < start + size;)
    if (!everest_budget_tick(budget, self->nodes.len + self->edges.len, error) ||
        !take_record(self, &at, error))
      return FALSE;
  return TRUE;
}
