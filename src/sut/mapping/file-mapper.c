#include "sut/mapping/file-mapper.h"

#include "sut/mapping/rules.h"
#include "sut/transport/line-stream.h"

typedef struct {
  EverestMapper mapper;
  EverestMapper *labels; /* finds the abstracted outputs in the alphabet, and hides some */
  EverestAlphabet *alphabet;
  EverestMatcher *matcher;
  bool is_http, names_connections;
  GPtrArray *continued_lines; /* for each connection, a GString of those that await the next */
  GString *text;
} FileMapper;

static const EverestMessage *concretize_text(EverestMapper *mapper, const char *text,
                                             GError **error)
{
  auto self = (FileMapper *)mapper;
  return everest_matcher_build_message(self->matcher, text ? nullptr : mapper->mapping->teardown,
                                       text, self->is_http, error);
}

static const EverestMessage *concretize_input(EverestMapper *mapper, const char *input,
                                              GError **error)
{
  auto self = (FileMapper *)mapper;
  if (!mapper->mapping->rules[EVEREST_MAPPING_INPUTS]->len)
    return concretize_text(mapper, input + 1, error);
  const EverestMessage *message =
      everest_matcher_concretize_input(self->matcher, input, self->is_http, error);
  if (!self->names_connections)
    self->matcher->message.connection = 0;
  return message;
}

static const char *get_connection_name(const FileMapper *self, guint connection)
{
  return self->names_connections ? self->mapper.mapping->connections->pdata[connection] : nullptr;
}

/* Sets `self->text` to the output `name` on a connection, unless `name` has one. */
static void qualify_name(FileMapper *self, guint connection, const char *name)
{
  const char *prefix = get_connection_name(self, connection);
  g_string_truncate(self->text, 0);
  if (prefix)
    g_string_append_c(g_string_append(self->text, prefix), '.');
  g_string_append(self->text, name);
}

/* Finds the output in `self->text`. The value of ${unique} would make each test's fault a new one.
 */
static EverestObservation abstract_text(FileMapper *self, GError **error)
{
  g_string_replace(self->text, self->matcher->unique, "${unique}", 0);
  return self->labels->abstract_output(self->labels, 0, self->text->str, error);
}

static EverestObservation abstract_line(FileMapper *self, guint connection, const char *line,
                                        GError **error)
{
  const char *label = nullptr;
  EverestLineKind kind = everest_matcher_abstract_output(
      self->matcher, get_connection_name(self, connection), line, strlen(line), &label, error);
  if (kind == EVEREST_LINE_ERROR)
    return EVEREST_OBSERVATION(ERROR);
  if (kind == EVEREST_LINE_IGNORED || (kind == EVEREST_LINE_UNMATCHED && !*line))
    return EVEREST_OBSERVATION(NONE);
  /* An expression that captures nothing must not hide its line. */
  if (kind == EVEREST_LINE_LABEL && label[1]) {
    g_string_assign(self->text, label + 1);
    return abstract_text(self, error);
  }
  qualify_name(self, connection, line);
  if (self->mapper.mapping->secrets->len) {
    g_autofree char *text = g_strconcat("!", self->text->str, nullptr);
    if (!self->alphabet || everest_alphabet_find(self->alphabet, text) == EVEREST_NONE)
      everest_mapping_mask_secrets(self->mapper.mapping, self->text);
  }
  return abstract_text(self, error);
}

static EverestObservation abstract_continued_lines(FileMapper *self, guint connection,
                                                   GError **error)
{
  GString *lines = self->continued_lines->pdata[connection];
  EverestObservation output = abstract_line(self, connection, lines->str, error);
  g_string_truncate(lines, 0);
  return output;
}

static EverestObservation abstract_output(EverestMapper *mapper, guint connection, const char *line,
                                          GError **error)
{
  auto self = (FileMapper *)mapper;
  GString *lines = self->continued_lines->pdata[connection];
  if (!line) {
    /* The reply was cut short, so the label must not be the one of a plain close. */
    qualify_name(self, connection, lines->str);
    g_string_append(g_string_append(self->text, lines->len ? " " : ""), mapper->mapping->closed);
    if (lines->len)
      everest_mapping_mask_secrets(mapper->mapping, self->text);
    g_string_truncate(lines, 0);
    return abstract_text(self, error);
  }
  EverestLineKind kind = everest_matcher_match_continued(self->matcher, line, strlen(line), error);
  if (kind == EVEREST_LINE_ERROR)
    return EVEREST_OBSERVATION(ERROR);
  if (kind == EVEREST_LINE_UNMATCHED && !lines->len)
    return abstract_line(self, connection, line, error);
  g_string_append(g_string_append(lines, lines->len ? " " : ""), line);
  return kind == EVEREST_LINE_LABEL && lines->len < EVEREST_MAX_LINE_BYTES
             ? EVEREST_OBSERVATION(NONE)
             : abstract_continued_lines(self, connection, error);
}

static EverestObservation end_partial_output(EverestMapper *mapper, GError **error)
{
  auto self = (FileMapper *)mapper;
  EverestObservation output = EVEREST_OBSERVATION(NONE);
  for (guint i = 0; i < self->continued_lines->len && output.kind == EVEREST_OBSERVATION_NONE; i++)
    if (((GString *)self->continued_lines->pdata[i])->len)
      output = abstract_continued_lines(self, i, error);
  return output;
}

static void begin_connection(EverestMapper *mapper)
{
  auto self = (FileMapper *)mapper;
  everest_matcher_renew_unique(self->matcher);
  for (guint i = 0; i < self->continued_lines->len; i++)
    g_string_truncate(self->continued_lines->pdata[i], 0);
}

static const char *abstract_input(EverestMapper *mapper, const char *message)
{
  EverestMapper *labels = ((FileMapper *)mapper)->labels;
  return labels->abstract_input(labels, message);
}

static void set_alphabet(EverestMapper *mapper, const EverestAlphabet *alphabet)
{
  auto self = (FileMapper *)mapper;
  g_clear_pointer(&self->alphabet, everest_alphabet_unref);
  self->alphabet = everest_alphabet_ref(alphabet);
  self->labels->keeps_long_outputs = mapper->keeps_long_outputs;
  self->labels->set_alphabet(self->labels, alphabet);
}

static void free_mapper(EverestMapper *mapper)
{
  auto self = (FileMapper *)mapper;
  self->labels->free(self->labels);
  g_clear_pointer(&self->alphabet, everest_alphabet_unref);
  everest_matcher_free(self->matcher);
  g_ptr_array_unref(self->continued_lines);
  g_string_free(self->text, true);
  g_free(self);
}

static void free_string(void *string)
{
  g_string_free(string, true);
}

EverestMapper *everest_file_mapper_new(const EverestLiveOptions *options,
                                       const EverestMapping *mapping, guint connection_count)
{
  EverestMapper *labels = everest_label_mapper_new(options);
  FileMapper *self = g_new(FileMapper, 1);
  *self = (FileMapper){
      .mapper = {concretize_input, concretize_text, abstract_output, abstract_input, set_alphabet,
                 free_mapper, .end_partial_output = end_partial_output,
                 .begin_connection = begin_connection, .mapping = mapping,
                 .unused_hidden_entries = labels->unused_hidden_entries},
      .labels = labels,
      .matcher = everest_matcher_new(mapping),
      .is_http = options->http != nullptr,
      .names_connections = connection_count > 0,
      .continued_lines = g_ptr_array_new_with_free_func(free_string),
      .text = g_string_new(nullptr),
  };
  while (self->continued_lines->len < MAX(connection_count, 1))
    g_ptr_array_add(self->continued_lines, g_string_new(nullptr));
  return &self->mapper;
}
