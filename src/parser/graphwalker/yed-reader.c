/* yEd's GraphML, whose labels are in GraphWalker's syntax. */
#include "base/i18n.h"
#include "parser/format.h"
#include "parser/graphml/graph.h"
#include "parser/graphwalker/document.h"
#include "parser/statechart/behaviour.h"

EVEREST_DEFINE_VEC(Items, const char *);

/* The lists that are being read: the fields of a label may alternate. */
typedef struct {
  Items actions, requirements, model_actions;
} PendingLists;

static void clear_pending_lists(PendingLists *self)
{
  everest_vec_clear(&self->actions);
  everest_vec_clear(&self->requirements);
  everest_vec_clear(&self->model_actions);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(PendingLists, clear_pending_lists)

static const char SPACES[] = " \t\r\n\f";

/* Returns what follows `keyword` and one of `separators`, or nullptr. */
static const char *skip_keyword(const char *text, const char *keyword, const char *separators)
{
  gsize length = strlen(keyword);
  if (g_ascii_strncasecmp(text, keyword, length) != 0)
    return nullptr;
  text += length + strspn(text + length, SPACES);
  return *text && strchr(separators, *text) ? text + 1 + strspn(text + 1, SPACES) : nullptr;
}

static const char *skip_blocked(const char *text)
{
  return *text == 'B' && !strncmp(text, "BLOCKED", 7) ? everest_chart_after_word(text, "BLOCKED")
                                                      : nullptr;
}

/* `weight=` and `dependency=` with a number, which only guide GraphWalker's generators. In a
 * script, a semicolon would follow. */
static const char *skip_generator_hint(const char *text)
{
  const char *value = skip_keyword(text, "weight", "=");
  value = value ? value : skip_keyword(text, "dependency", "=");
  gsize length = value ? strspn(value, "0123456789.") : 0;
  return length && (!value[length] || g_ascii_isspace(value[length])) &&
                 !strpbrk((char[]){*everest_chart_skip_spaces(value + length), 0}, ";+-*")
             ? value + length
             : nullptr;
}

/* Returns the end of the comment or the string at `text`, or else the next byte. */
static const char *skip_script_token(const char *text)
{
  if (g_str_has_prefix(text, "//"))
    return text + strcspn(text, "\n");
  if (g_str_has_prefix(text, "/*")) {
    const char *end = strstr(text + 2, "*/");
    return end ? end + 2 : text + strlen(text);
  }
  if (*text != '"' && *text != '\'')
    return text + 1;
  const char *end = text + 1 + strcspn(text + 1, (char[]){*text, '\n', 0});
  return end + (*end == *text);
}

/* Returns the end of a script or a list of requirements: the next field, or the label's end. */
static const char *find_field_end(const char *text, bool is_script)
{
  const char *first = text + strspn(text, SPACES);
  for (; *text; text = is_script ? skip_script_token(text) : text + 1)
    if ((g_ascii_isspace(text[-1]) || text[-1] == ';') &&
        (skip_blocked(text) || (text != first && skip_generator_hint(text)) ||
         skip_keyword(text, "REQTAG", ":=") || skip_keyword(text, "SHARED", ":") ||
         skip_keyword(text, "INIT", ":") ||
         (text[-1] == '\n' && (*text == '[' || (*text == '/' && !strchr("/*", text[1]))))))
      break;
  return text;
}

static const char *skip_name(const char *text)
{
  while (everest_chart_is_name_byte(*text) ||
         ((*text == '.' || *text == ';') && everest_chart_is_name_byte(text[1])))
    text++;
  return text;
}

/* Appends the text from `begin` to `end` to `list`, split at `separator`. */
static void add_items(EverestGraphwalkerDocument *self, Items *list, const char *begin,
                      const char *end, char separator)
{
  for (const char *next; begin < end; begin = next + (next < end)) {
    next = memchr(begin, separator, (gsize)(end - begin));
    next = next ? next : end;
    const char *item = everest_graphwalker_store_text(self, begin, (gsize)(next - begin));
    if (item)
      everest_vec_push(list, item);
  }
}

/* Moves `items` into the document. */
static EverestGraphwalkerList flush_items(EverestGraphwalkerDocument *self, Items *items)
{
  EverestGraphwalkerList list = {(guint32)self->items.len, (guint32)items->len};
  for (gsize i = 0; i < items->len; i++)
    everest_vec_push(&self->items, items->data[i]);
  items->len = 0;
  return list;
}

/* Returns the end of the field at `at`, or nullptr if there is none. */
static const char *read_field(EverestGraphwalkerDocument *self, EverestGraphwalkerElement *element,
                              PendingLists *lists, const char *at)
{
  bool is_edge = element->target != nullptr;
  const char *value, *end;
  if (g_str_has_prefix(at, "//"))
    return at + strcspn(at, "\n");
  if (g_str_has_prefix(at, "/*"))
    return (end = strstr(at + 2, "*/")) ? end + 2 : nullptr;
  if ((end = skip_generator_hint(at)))
    return end;
  if ((end = skip_blocked(at))) {
    element->is_blocked = true;
  } else if ((value = skip_keyword(at, "REQTAG", ":="))) {
    add_items(self, &lists->requirements, value, end = find_field_end(value, false), ',');
  } else if (!is_edge && (value = skip_keyword(at, "INIT", ":"))) {
    add_items(self, &lists->model_actions, value, end = find_field_end(value, true), '\0');
  } else if (!is_edge && (value = skip_keyword(at, "SHARED", ":"))) {
    end = skip_name(value);
    element->shared_state = everest_graphwalker_store_text(self, value, (gsize)(end - value));
  } else if (is_edge && *at == '/') {
    add_items(self, &lists->actions, at + 1, end = find_field_end(at + 1, true), '\0');
  } else if (is_edge && *at == '[' && !element->guard) {
    if ((end = everest_chart_skip_token(at)))
      element->guard = everest_graphwalker_store_text(self, at + 1, (gsize)(end - at - 2));
  } else if (!element->name && skip_name(at) > at) {
    end = skip_name(at);
    element->name = everest_graphwalker_store_text(self, at, (gsize)(end - at));
  }
  return end;
}

static bool add_element(EverestGraphwalkerDocument *self, const char *path, PendingLists *lists,
                        EverestGraphwalkerElement element, const char *label, GError **error)
{
  label = label ? label : "";
  for (const char *at = label, *end; *(at += strspn(at, SPACES)); at = end)
    if (!(end = read_field(self, &element, lists, at)))
      return everest_error_at(error, (EverestPlace){path, element.line, 0},
                              _("the label “%.*s” is not in GraphWalker's syntax at “%.*s”"),
                              (int)strcspn(label, "\r\n"), label, (int)strcspn(at, "\r\n"), at);
  element.actions = flush_items(self, &lists->actions);
  element.requirements = flush_items(self, &lists->requirements);
  element.model = (guint32)self->models.len;
  everest_vec_push(element.target ? &self->edges : &self->vertices, element);
  return true;
}

bool everest_graphwalker_read_yed(EverestGraphwalkerDocument *self, const char *path,
                                  const char *text, GError **error)
{
  g_auto(EverestGraphml) graph = {};
  if (!everest_graphml_parse(&graph, path, text, self->chart->strings, self->budget, error))
    return false;
  g_autofree char *name = g_filename_display_basename(path);
  EverestGraphwalkerElement model = {
      .name = everest_graphwalker_store_text(self, name, strcspn(name, ".")),
      .path = path,
      .line = 1};
  g_autoptr(GHashTable) notes = g_hash_table_new(g_str_hash, g_str_equal);
  g_auto(PendingLists) lists = {};
  const char *start = nullptr;
  for (gsize i = 0; i < graph.nodes.len; i++) {
    const EverestGraphmlElement *node = &graph.nodes.data[i];
    bool is_start = node->label && !g_ascii_strcasecmp(node->label, "Start");
    if (node->is_decoration)
      g_hash_table_add(notes, (gpointer)node->id);
    else if (is_start && start)
      return everest_error_at(error, (EverestPlace){path, node->line, 0},
                              _("“%s” is a second initial node"), node->id);
    else if (is_start)
      start = node->id;
    else if (!add_element(self, path, &lists,
                          (EverestGraphwalkerElement){node->id, .line = node->line}, node->label,
                          error))
      return false;
  }
  for (gsize i = 0; i < graph.edges.len; i++) {
    const EverestGraphmlElement *edge = &graph.edges.data[i];
    EverestGraphwalkerElement element = {edge->id, .source = edge->source, .target = edge->target,
                                         .line = edge->line};
    if (g_hash_table_contains(notes, edge->source) || g_hash_table_contains(notes, edge->target))
      continue;
    if (!element.id) {
      g_autofree char *id = g_strdup_printf("#%zu", i + 1);
      element.id = everest_graphwalker_store_text(self, id, strlen(id));
    }
    if (!g_strcmp0(edge->source, start))
      element.source = nullptr;
    if (!add_element(self, path, &lists, element, edge->label, error))
      return false;
    if (element.source || everest_vec_last(&self->edges).is_blocked)
      continue;
    if (model.start)
      return everest_error_at(
          error, (EverestPlace){path, edge->line, 0},
          _("a second edge leaves the Start vertex; GraphWalker takes only one"));
    model.start = element.id;
  }
  model.actions = flush_items(self, &lists.model_actions);
  everest_vec_push(&self->models, model);
  return true;
}

static bool build_chart(EverestChart *chart, const char *text, EverestBudget *budget,
                        GError **error)
{
  g_auto(EverestGraphwalkerDocument) document = {chart, .budget = budget};
  if (!everest_graphwalker_read_yed(&document, chart->path, text, error))
    return false;
  if (!document.models.data[0].start)
    return everest_error_at(
        error, (EverestPlace){chart->path, 1, 0},
        _("there is no start element: no edge leaves a Start vertex; for a transition system, begin the edges' labels with ? or !"));
  return everest_graphwalker_build_chart(&document, error);
}

static EverestProbeScore probe_yed(const char *prefix)
{
  return everest_graphwalker_is_xml(prefix) && strstr(prefix, "<graphml") ? EVEREST_PROBE_STRONG
                                                                          : EVEREST_PROBE_NONE;
}

static const EverestFormat *select_dialect(EverestInput *input, GError **error)
{
  g_autofree char *prefix = everest_input_peek(input, EVEREST_PROBE_BYTES, error);
  if (!prefix)
    return nullptr;
  return everest_graphml_format.probe(prefix) ? &everest_graphml_format : &everest_yed_format;
}

const EverestFormat everest_yed_format = {
    "yEd", {".graphml"}, probe_yed, .build_chart = build_chart, .select_dialect = select_dialect};
