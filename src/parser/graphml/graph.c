#include "parser/graphml/graph.h"

#include "base/i18n.h"
#include "base/string-list.h"

#include <string.h>

constexpr gsize CHUNK_BYTES = 1 << 18;

typedef enum : guint8 {
  FIELD_NONE,
  FIELD_INITIAL,
  /* The sources of a label, by increasing priority. */
  FIELD_NAME,
  FIELD_ACTION,
  FIELD_EVENT,
  FIELD_LABEL,
  FIELD_DRAWN_LABEL,
} Field;

typedef struct {
  EverestGraphml *graph;
  const char *path;
  GStringChunk *strings;
  GHashTable *fields;                /* by the id of a key */
  EverestGraphmlElements *current;   /* its last item is open; or nullptr */
  EverestGraphmlElement defaults[2]; /* of nodes, and of edges */
  bool key_applies[2];               /* to these, for the open key */
  Field key_field;                   /* of the open key */
  Field field;                       /* that `text` belongs to */
  GString *text;
  guint depth, field_depth, graph_count;
  bool is_undirected;
} Parser;

static const char *find_attribute(const char **names, const char **values, const char *name)
{
  for (; *names; names++, values++)
    if (g_str_equal(*names, name))
      return *values;
  return nullptr;
}

static EverestPlace get_location(const Parser *self, GMarkupParseContext *context)
{
  int line, column;
  g_markup_parse_context_get_position(context, &line, &column);
  /* In a callback, the position has passed a line end that follows the tag. */
  return (EverestPlace){self->path, (guint64)MAX(1, line - (column == 1)), 0};
}

static Field classify_key(const char *name)
{
  g_autofree char *lower = g_ascii_strdown(name ? name : "", -1);
  static const char *const NAMES[] = {
      [FIELD_INITIAL] = "initial", "name", "action", "event", "label"};
  for (Field field = FIELD_INITIAL; field <= FIELD_LABEL; field++)
    if (g_str_equal(lower, NAMES[field]))
      return field;
  return g_str_equal(lower, "start") ? FIELD_INITIAL : FIELD_NONE;
}

static void add_element(Parser *self, bool is_edge, EverestPlace location, const char **names,
                        const char **values, GError **error)
{
  EverestGraphmlElement element = self->defaults[is_edge];
  element.line = (guint32)location.line;
  element.is_undirected = self->is_undirected;
  for (; *names; names++, values++) {
    const char **member = g_str_equal(*names, "id")       ? &element.id
                          : g_str_equal(*names, "source") ? &element.source
                          : g_str_equal(*names, "target") ? &element.target
                          : g_str_equal(*names, "label")  ? &element.label
                                                          : nullptr;
    if (member && **values)
      *member = g_string_chunk_insert(self->strings, *values);
    if (member == &element.label && **values)
      element.label_priority = FIELD_LABEL;
    if (g_str_equal(*names, "directed"))
      element.is_undirected = g_str_equal(*values, "false");
  }
  const char *missing = !is_edge          ? (element.id ? nullptr : "id")
                        : !element.source ? "source"
                                          : (element.target ? nullptr : "target");
  if (missing)
    everest_error_at(error, location, _("this element lacks the attribute “%s”"), missing);
  self->current = is_edge ? &self->graph->edges : &self->graph->nodes;
  everest_vec_push(self->current, element);
}

static const char *strip_namespace(const char *name)
{
  const char *colon = strchr(name, ':');
  return colon ? colon + 1 : name;
}

static void begin_field(Parser *self, Field field)
{
  self->field = field;
  self->field_depth = self->depth;
  g_string_truncate(self->text, 0);
}

static void begin_key(Parser *self, const char **names, const char **values)
{
  const char *domain = find_attribute(names, values, "for");
  bool is_for_all = !domain || g_str_equal(domain, "all");
  self->key_applies[0] = is_for_all || g_str_equal(domain, "node");
  self->key_applies[1] = is_for_all || g_str_equal(domain, "edge");
  self->key_field = classify_key(find_attribute(names, values, "attr.name"));
  g_hash_table_insert(self->fields, g_strdup(find_attribute(names, values, "id")),
                      GUINT_TO_POINTER(self->key_field));
}

static void on_start_element(GMarkupParseContext *context, const char *qualified_name,
                             const char **names, const char **values, gpointer data, GError **error)
{
  Parser *self = data;
  const char *name = strip_namespace(qualified_name);
  EverestPlace location = get_location(self, context);
  if (!self->depth++ && !g_str_equal(name, "graphml")) {
    everest_error_at(error, location, _("this is no GraphML file: its root element is “%s”"), name);
  } else if (g_str_equal(name, "node") || g_str_equal(name, "edge")) {
    add_element(self, *name == 'e', location, names, values, error);
  } else if (g_str_equal(name, "hyperedge") ||
             (g_str_equal(name, "graph") && self->depth == 2 && self->graph_count++)) {
    everest_error_at(error, location, _("a model is one graph, without hyperedges"));
  } else if (g_str_equal(name, "graph")) {
    if (self->current)
      everest_vec_last(self->current).is_decoration = true;
    self->current = nullptr;
    self->is_undirected = !g_strcmp0(find_attribute(names, values, "edgedefault"), "undirected");
  } else if (g_str_equal(name, "key") && find_attribute(names, values, "id")) {
    begin_key(self, names, values);
  } else if (g_str_equal(name, "default") && self->key_field) {
    begin_field(self, self->key_field);
  } else if (!self->current) {
    return;
  } else if (g_str_equal(name, "data") && find_attribute(names, values, "key")) {
    const char *key = find_attribute(names, values, "key");
    gpointer field;
    begin_field(self, g_hash_table_lookup_extended(self->fields, key, nullptr, &field)
                          ? (Field)GPOINTER_TO_UINT(field)
                          : classify_key(key));
  } else if (g_str_equal(name, "NodeLabel") || g_str_equal(name, "EdgeLabel")) {
    begin_field(self, FIELD_DRAWN_LABEL);
  } else if (g_str_equal(name, "UMLNoteNode")) {
    everest_vec_last(self->current).is_decoration = true;
  }
}

static void finish_field(Parser *self, EverestGraphmlElement *element)
{
  if (self->field == FIELD_DRAWN_LABEL && element->label_priority == FIELD_DRAWN_LABEL)
    g_string_prepend(g_string_prepend_c(self->text, '\n'), element->label);
  const char *text = g_strstrip(self->text->str);
  if (self->field == FIELD_INITIAL) {
    element->is_initial = !g_ascii_strcasecmp(text, "true") || g_str_equal(text, "1");
  } else if (*text && self->field >= element->label_priority) {
    element->label = g_string_chunk_insert(self->strings, text);
    element->label_priority = self->field;
  }
}

static void on_end_element(GMarkupParseContext *, const char *qualified_name, gpointer data,
                           GError **)
{
  Parser *self = data;
  const char *name = strip_namespace(qualified_name);
  if (self->depth-- == self->field_depth && self->field) {
    if (self->current)
      finish_field(self, &everest_vec_last(self->current));
    for (gsize i = 0; self->key_field && i < G_N_ELEMENTS(self->defaults); i++)
      if (self->key_applies[i])
        finish_field(self, &self->defaults[i]);
    self->field = FIELD_NONE;
  }
  if (g_str_equal(name, "key"))
    self->key_field = FIELD_NONE;
  if (g_str_equal(name, "node") || g_str_equal(name, "edge"))
    self->current = nullptr;
}

static void on_text(GMarkupParseContext *, const char *text, gsize length, gpointer data, GError **)
{
  Parser *self = data;
  if (self->field && self->depth == self->field_depth)
    g_string_append_len(self->text, text, (gssize)length);
}

bool everest_graphml_parse(EverestGraphml *self, const char *path, const char *text,
                           GStringChunk *strings, EverestBudget *budget, GError **error)
{
  static const GMarkupParser CALLBACKS = {on_start_element, on_end_element, .text = on_text};
  g_autoptr(GHashTable) fields = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, nullptr);
  g_autoptr(GString) field_text = g_string_new(nullptr);
  Parser parser = {self, path, strings, fields, .text = field_text};
  g_autoptr(GMarkupParseContext) context =
      g_markup_parse_context_new(&CALLBACKS, G_MARKUP_TREAT_CDATA_AS_TEXT, &parser, nullptr);
  g_autoptr(GError) cause = nullptr;
  gsize length = strlen(text);
  for (gsize offset = 0; offset < length && !cause; offset += CHUNK_BYTES)
    if (everest_budget_check(budget, &cause))
      g_markup_parse_context_parse(context, text + offset,
                                   (gssize)MIN(CHUNK_BYTES, length - offset), &cause);
  if (!cause && g_markup_parse_context_end_parse(context, &cause))
    return self->nodes.len ||
           everest_error_at(error, (EverestPlace){path, 1, 0}, _("the graph has no nodes"));
  if (cause->domain == G_MARKUP_ERROR)
    return everest_error_at(error, get_location(&parser, context), _("invalid XML: %s"),
                            cause->message);
  g_propagate_error(error, g_steal_pointer(&cause));
  return false;
}

void everest_graphml_clear(EverestGraphml *self)
{
  everest_vec_clear(&self->nodes);
  everest_vec_clear(&self->edges);
}
