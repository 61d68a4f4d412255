#include "base/error.h"
#include "base/i18n.h"
#include "base/json-line.h"
#include "generation/files/formats.h"
#include "generation/symbolic/cover.h"

static const char LINE_START[] = "{\"trace\": [";

typedef struct {
  const EverestAlphabet *alphabet;
  EverestPlace place;
  JsonParser *parser;
  EverestTraces traces;
  EverestKeys lines; /* of each trace */
  GPtrArray *covers;
  EverestSymbolicModel *symbolic; /* or null */
  EverestInterner texts;          /* of the labels that earlier lines have had, unless `symbolic` */
  EverestIds labels;              /* by index in `texts` */
} Reader;

static void reader_clear(Reader *self)
{
  g_object_unref(self->parser);
  everest_traces_clear(&self->traces);
  everest_vec_clear(&self->lines);
  g_ptr_array_unref(self->covers);
  everest_interner_clear(&self->texts);
  everest_vec_clear(&self->labels);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Reader, reader_clear)

void everest_trace_file_write(FILE *stream, const EverestSuite *suite)
{
  g_autoptr(GPtrArray) labels = everest_strings_new();
  for (EverestLabelId id = 0; id < suite->alphabet->count; id++)
    g_ptr_array_add(labels, everest_json_quote_string(everest_alphabet_text(suite->alphabet, id)));
  g_autoptr(GString) line = g_string_new(nullptr);
  for (guint i = 0; i < suite->tests->len; i++) {
    const EverestTest *test = suite->tests->pdata[i];
    g_string_assign(line, LINE_START);
    for (gsize step = 0; step < test->labels.len; step++) {
      if (step)
        g_string_append(line, ", ");
      g_string_append(line, labels->pdata[test->labels.data[step]]);
    }
    for (guint k = 0; test->covers && k < test->covers->len; k++) {
      g_autofree char *interaction = everest_json_quote_string(test->covers->pdata[k]);
      g_string_append_printf(line, "%s%s", k ? ", " : "], \"covers\": [", interaction);
    }
    g_string_append(line, "]}\n");
    fwrite(line->str, 1, line->len, stream);
  }
}

static void end_trace(Reader *self, GPtrArray *covers)
{
  everest_traces_end(&self->traces);
  everest_vec_push(&self->lines, self->place.line);
  g_ptr_array_add(self->covers, covers ? covers : everest_strings_new());
}

/* Reads a line as everest_trace_file_write() formats it, without building a JSON tree. Returns
 * false for any other line, and for one with an escape or with a label that is not in `texts`. */
static bool read_canonical_line(Reader *self, const char *line)
{
  if (!g_str_has_prefix(line, LINE_START))
    return false;
  gsize old_length = self->traces.labels.len;
  for (const char *at = line + strlen(LINE_START); *at++ == '"'; at += strlen("\", ")) {
    gsize length = strcspn(at, "\"\\");
    guint32 index = everest_interner_find_string(&self->texts, at, length);
    at += length;
    if (*at != '"' || index == EVEREST_NONE)
      break;
    everest_vec_push(&self->traces.labels, self->labels.data[index]);
    if (at[1] == ']' && g_str_equal(at, "\"]}")) {
      end_trace(self, nullptr);
      return true;
    }
    if (at[1] != ',' || at[2] != ' ')
      break;
  }
  self->traces.labels.len = old_length;
  return false;
}

static gboolean read_line(Reader *self, const char *line, GError **error)
{
  JsonObject *object = everest_json_parse_line(self->parser, line, EVEREST_MAX_TRACE_LINE_NESTING);
  g_autoptr(GPtrArray) trace = object ? everest_json_get_strings(object, "trace") : NULL;
  if (!trace)
    return everest_error_at(error, self->place,
                            _("this line is not a test; write one a line, as %s"),
                            "{\"trace\": [\"?a\", \"!x\"]}");
  for (guint i = 0; i < trace->len; i++) {
    const char *text = trace->pdata[i];
    if (self->symbolic)
      everest_symbolic_add_label(self->symbolic, text);
    EverestLabelId label = g_ascii_strcasecmp(text, "delta") == 0
                               ? self->alphabet->delta
                               : everest_alphabet_find(self->alphabet, text);
    if (label == EVEREST_NONE)
      return everest_error_at(error, self->place,
                              _("the specification has no label “%s”; write labels as ?a, !x or δ"),
                              text);
    everest_vec_push(&self->traces.labels, label);
    if (!self->symbolic &&
        everest_interner_add_string(&self->texts, text, strlen(text)) == self->labels.len)
      everest_vec_push(&self->labels, label);
  }
  end_trace(self, everest_json_get_strings(object, "covers"));
  return TRUE;
}

static EverestSuite *finish(Reader *self, const EverestLts *specification, EverestBudget *budget,
                            GError **error)
{
  if (self->lines.len == 0) {
    everest_error_at(error, (EverestPlace){.file = self->place.file}, _("this file holds no test"));
    return NULL;
  }
  g_autoptr(GError) failure = NULL;
  gsize stray = 0;
  EverestSuite *suite =
      self->symbolic
          ? everest_suite_new_for_chart(self->symbolic, &self->traces, &stray, budget, &failure)
          : everest_suite_new_traces(specification, &self->traces, self->covers, &stray, budget,
                                     &failure);
  self->place.line = self->lines.data[MIN(stray, self->lines.len - 1)];
  if (g_error_matches(failure, EVEREST_ERROR, EVEREST_ERROR_INPUT))
    everest_error_at(error, self->place, "%s", failure->message);
  else if (failure)
    g_propagate_error(error, g_steal_pointer(&failure));
  return suite;
}

/* One of `specification` and `symbolic` is null. */
static EverestSuite *parse_lines(const char *path, const char *text,
                                 const EverestLts *specification, EverestSymbolicModel *symbolic,
                                 EverestBudget *budget, GError **error)
{
  g_assert(symbolic || specification);
  g_auto(Reader) self = {
      .alphabet = symbolic ? symbolic->alphabet : specification->alphabet,
      .symbolic = symbolic,
      .place = {path, 0, 1},
      .parser = json_parser_new(),
      .covers = g_ptr_array_new_with_free_func((GDestroyNotify)g_ptr_array_unref),
  };
  everest_budget_begin(budget, N_("reading tests"), 0);
  for (const char *start = text; *start;) {
    const char *end = strchrnul(start, '\n');
    g_autofree char *line = g_strstrip(g_strndup(start, (gsize)(end - start)));
    start = *end ? end + 1 : end;
    if (!everest_budget_tick(budget, ++self.place.line, error) ||
        (*line && !read_canonical_line(&self, line) && !read_line(&self, line, error)))
      return NULL;
  }
  return finish(&self, specification, budget, error);
}

EverestSuite *everest_trace_file_parse(const char *path, const char *text,
                                       const EverestLts *specification, EverestBudget *budget,
                                       GError **error)
{
  return parse_lines(path, text, specification, nullptr, budget, error);
}

EverestSuite *everest_trace_file_parse_for_chart(const char *path, const char *text,
                                                 EverestSymbolicModel *model, EverestBudget *budget,
                                                 GError **error)
{
  return parse_lines(path, text, nullptr, model, budget, error);
}
