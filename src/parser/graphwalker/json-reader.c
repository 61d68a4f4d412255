/* GraphWalker's and AltWalker's JSON, and entries of "models" that name other files. */
#include "base/file.h"
#include "base/i18n.h"
#include "base/json-line.h"
#include "base/string-list.h"
#include "parser/format.h"
#include "parser/graphwalker/document.h"
#include "parser/graphwalker/graphwalker.h"
#include "parser/graphwalker/json-cursor.h"

typedef struct {
  EverestGraphwalkerDocument *document;
  EverestJsonCursor cursor;
  GPtrArray *entries; /* of "models", as JSON with each file's text; nullptr in an included file */
  bool has_include;
} Reader;

static const struct {
  const char *key;
  gsize offset;
} STRING_MEMBERS[] = {
    {"id", offsetof(EverestGraphwalkerElement, id)},
    {"name", offsetof(EverestGraphwalkerElement, name)},
    {"sourceVertexId", offsetof(EverestGraphwalkerElement, source)},
    {"targetVertexId", offsetof(EverestGraphwalkerElement, target)},
    {"guard", offsetof(EverestGraphwalkerElement, guard)},
    {"sharedState", offsetof(EverestGraphwalkerElement, shared_state)},
    {"startElementId", offsetof(EverestGraphwalkerElement, start)},
};

static bool read_json(EverestGraphwalkerDocument *document, const char *path, const char *text,
                      bool is_included, GError **error);

static bool has_key(const Reader *self, const char *key)
{
  return g_str_equal(self->cursor.string->str, key);
}

static const char *read_text(Reader *self)
{
  everest_json_cursor_read_scalar(&self->cursor);
  return everest_graphwalker_store_text(self->document, self->cursor.string->str,
                                        self->cursor.string->len);
}

static EverestGraphwalkerList read_list(Reader *self)
{
  guint32 first = (guint32)self->document->items.len;
  if (everest_json_cursor_open(&self->cursor, '['))
    while (everest_json_cursor_advance(&self->cursor, ']')) {
      const char *item = read_text(self);
      if (item)
        everest_vec_push(&self->document->items, item);
    }
  return (EverestGraphwalkerList){first, (guint32)self->document->items.len - first};
}

static void read_properties(Reader *self, EverestGraphwalkerElement *element)
{
  /* GraphWalker Studio writes [] for no properties. */
  if (everest_json_cursor_peek(&self->cursor) != '{') {
    everest_json_cursor_skip_value(&self->cursor, 0);
    return;
  }
  everest_json_cursor_open(&self->cursor, '{');
  while (everest_json_cursor_advance(&self->cursor, '}'))
    if (has_key(self, "blocked"))
      element->is_blocked = !g_strcmp0(read_text(self), "true");
    else
      everest_json_cursor_skip_value(&self->cursor, 0);
}

static void read_member(Reader *self, EverestGraphwalkerElement *element)
{
  for (gsize i = 0; i < G_N_ELEMENTS(STRING_MEMBERS); i++)
    if (has_key(self, STRING_MEMBERS[i].key)) {
      G_STRUCT_MEMBER(const char *, element, STRING_MEMBERS[i].offset) = read_text(self);
      return;
    }
  if (has_key(self, "actions"))
    element->actions = read_list(self);
  else if (has_key(self, "requirements"))
    element->requirements = read_list(self);
  else if (has_key(self, "properties"))
    read_properties(self, element);
  else
    everest_json_cursor_skip_value(&self->cursor, 0);
}

static void read_elements(Reader *self, EverestGraphwalkerElements *elements)
{
  EverestJsonCursor *cursor = &self->cursor;
  if (!everest_json_cursor_open(cursor, '['))
    return;
  while (everest_json_cursor_advance(cursor, ']') && everest_json_cursor_open(cursor, '{')) {
    EverestGraphwalkerElement element = {.model = (guint32)self->document->models.len,
                                         .line = cursor->line};
    while (everest_json_cursor_advance(cursor, '}'))
      read_member(self, &element);
    everest_vec_push(elements, element);
    GError *error = nullptr;
    if (!everest_budget_tick(self->document->budget, elements->len, &error))
      everest_json_cursor_fail(cursor, error);
  }
}

static char *format_include(const char *file, const char *text)
{
  g_autofree char *quoted_file = everest_json_quote_string(file);
  g_autofree char *quoted_text = everest_json_quote_string(text);
  return g_strdup_printf("{\"file\": %s, \"text\": %s}", quoted_file, quoted_text);
}

static char *format_entries(const GPtrArray *entries)
{
  g_autofree char *joined = everest_strings_join(entries, ",\n");
  return g_strdup_printf("{\"models\": [%s]}\n", joined);
}

static bool read_included_text(EverestGraphwalkerDocument *document, const char *path,
                               const char *text, GError **error)
{
  return everest_graphwalker_is_xml(text)
             ? everest_graphwalker_read_yed(document, path, text, error)
             : read_json(document, path, text, true, error);
}

/* `text` is the copy of `file` that a suite keeps, or nullptr. */
static bool include_file(Reader *self, const char *file, const char *text, guint32 line,
                         GError **error)
{
  EverestGraphwalkerDocument *document = self->document;
  if (!self->entries)
    return everest_error_at(error, (EverestPlace){self->cursor.path, line, 0},
                            _("an included file cannot include “%s”"), file);
  g_autofree char *directory = g_path_get_dirname(self->cursor.path);
  g_autofree char *path =
      g_path_is_absolute(file) ? g_strdup(file) : g_build_filename(directory, file, nullptr);
  if (document->included_paths) {
    g_ptr_array_add(document->included_paths, g_steal_pointer(&path));
    return true;
  }
  g_autofree char *loaded = text ? nullptr : everest_file_load_text(path, document->budget, error);
  text = text ? text : loaded;
  gsize first = document->models.len;
  if (!text || !read_included_text(document, g_string_chunk_insert(document->chart->strings, path),
                                   text, error))
    return false;
  for (gsize i = first; i < document->models.len; i++)
    document->models.data[i].include_line = line;
  g_ptr_array_add(self->entries, format_include(file, text));
  return self->has_include = true;
}

static void read_model(Reader *self)
{
  EverestJsonCursor *cursor = &self->cursor;
  EverestGraphwalkerElement model = {.path = cursor->path, .line = cursor->line};
  const char *begin = cursor->rest, *file = nullptr, *text = nullptr;
  bool has_elements = false;
  if (!everest_json_cursor_open(cursor, '{'))
    return;
  while (everest_json_cursor_advance(cursor, '}'))
    if (has_key(self, "vertices") || has_key(self, "edges")) {
      has_elements = true;
      read_elements(self,
                    has_key(self, "edges") ? &self->document->edges : &self->document->vertices);
    } else if (has_key(self, "file")) {
      file = read_text(self);
    } else if (has_key(self, "text")) {
      text = read_text(self);
    } else {
      read_member(self, &model);
    }
  GError *error = nullptr;
  if (cursor->error)
    return;
  if (has_elements || !file) {
    everest_vec_push(&self->document->models, model);
    if (self->entries)
      g_ptr_array_add(self->entries, g_strndup(begin, (gsize)(cursor->rest - begin)));
  } else if (!include_file(self, file, text, model.line, &error)) {
    everest_json_cursor_fail(cursor, error);
  }
}

static bool read_json(EverestGraphwalkerDocument *document, const char *path, const char *text,
                      bool is_included, GError **error)
{
  g_autoptr(GPtrArray) entries = is_included ? nullptr : everest_strings_new();
  Reader self = {document, {path, text, 1, .string = g_string_new(nullptr)}, .entries = entries};
  gsize model_count = document->models.len;
  bool is_object = everest_json_cursor_open(&self.cursor, '{');
  while (is_object && everest_json_cursor_advance(&self.cursor, '}'))
    if (!has_key(&self, "models"))
      everest_json_cursor_skip_value(&self.cursor, 0);
    else if (everest_json_cursor_open(&self.cursor, '['))
      while (everest_json_cursor_advance(&self.cursor, ']'))
        read_model(&self);
  if (!everest_json_cursor_finish(&self.cursor, error))
    return false;
  if (self.has_include) {
    g_autofree char *standalone = format_entries(entries);
    document->chart->standalone_text = g_string_chunk_insert(document->chart->strings, standalone);
  }
  return document->models.len > model_count ||
         everest_error_at(error, (EverestPlace){path, 1, 0},
                          _("this JSON file is no GraphWalker model: it has no “models”"));
}

static bool build_chart(EverestChart *chart, const char *text, EverestBudget *budget,
                        GError **error)
{
  g_auto(EverestGraphwalkerDocument) document = {chart, .budget = budget};
  return read_json(&document, chart->path, text, false, error) &&
         everest_graphwalker_build_chart(&document, error);
}

char *everest_graphwalker_join_files(const GPtrArray *paths, EverestBudget *budget)
{
  g_autoptr(GPtrArray) entries = everest_strings_new();
  for (guint i = 0; i < paths->len; i++) {
    const char *path = paths->pdata[i];
    const EverestFormat *format = everest_format_find(path);
    g_autofree char *text = format == &everest_graphwalker_format || format == &everest_yed_format
                                ? everest_file_try_load_text(path)
                                : nullptr;
    g_autoptr(GStringChunk) strings = g_string_chunk_new(1024);
    EverestChart chart = {.strings = strings};
    g_auto(EverestGraphwalkerDocument) document = {&chart, .budget = budget};
    bool has_shared_state = false;
    if (text && read_included_text(&document, path, text, nullptr))
      for (gsize k = 0; k < document.vertices.len; k++)
        has_shared_state |= document.vertices.data[k].shared_state != nullptr;
    if (!has_shared_state)
      return nullptr;
    g_autofree char *name = g_filename_display_basename(path);
    g_ptr_array_add(entries, format_include(name, text));
  }
  return format_entries(entries);
}

void everest_graphwalker_list_includes(const char *path, GPtrArray *paths)
{
  /* A pipe could not be read a second time. */
  g_autoptr(EverestInput) input = path && g_file_test(path, G_FILE_TEST_IS_REGULAR)
                                      ? everest_input_open(path, nullptr, nullptr)
                                      : nullptr;
  g_autofree char *text =
      input && everest_format_detect(input, nullptr) == &everest_graphwalker_format
          ? everest_input_read_text(input, nullptr)
          : nullptr;
  g_autoptr(GStringChunk) strings = g_string_chunk_new(1024);
  EverestChart chart = {.strings = strings};
  g_auto(EverestGraphwalkerDocument) document = {&chart, .included_paths = paths};
  if (text)
    read_json(&document, path, text, false, nullptr);
}

bool everest_model_check_distinct(const char *output, const char *model, GError **error)
{
  if (!output || !model || !g_file_test(output, G_FILE_TEST_EXISTS))
    return true;
  g_autoptr(GPtrArray) inputs = everest_strings_new();
  everest_strings_add(inputs, "%s", model);
  everest_graphwalker_list_includes(model, inputs);
  g_autoptr(GPtrArray) entries =
      everest_file_list(model, everest_graphwalker_format.extensions, nullptr);
  for (guint i = 0; entries && i < entries->len; i++)
    everest_graphwalker_list_includes(entries->pdata[i], inputs);
  for (guint i = 0; i < inputs->len; i++)
    if (!everest_file_check_distinct(output, inputs->pdata[i], error))
      return false;
  return true;
}

static EverestProbeScore probe_json(const char *prefix)
{
  return everest_json_cursor_peek(&(EverestJsonCursor){.rest = prefix}) == '{' &&
                 strstr(prefix, "\"models\"") &&
                 (strstr(prefix, "\"vertices\"") || strstr(prefix, "\"edges\""))
             ? EVEREST_PROBE_STRONG
             : EVEREST_PROBE_NONE;
}

const EverestFormat everest_graphwalker_format = {"GraphWalker",
                                                  {".json"},
                                                  probe_json,
                                                  .build_chart = build_chart,
                                                  .has_generic_extension = true};
