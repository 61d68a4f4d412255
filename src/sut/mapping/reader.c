/* Reads a mapping file. GKeyFile would not do: it has no line numbers, accepts duplicate keys, and
 * takes brackets in a key for a locale. */
#include "base/error.h"
#include "base/i18n.h"
#include "base/input.h"
#include "sut/mapper.h"
#include "sut/mapping/rules.h"

constexpr gsize MAX_FILE_BYTES = 1 << 20;
constexpr guint MAX_CONNECTIONS = 64;

static const char *const SECTION_NAMES[] = {
    [EVEREST_MAPPING_INPUTS] = "inputs",         [EVEREST_MAPPING_OUTPUTS] = "outputs",
    [EVEREST_MAPPING_LOG_INPUTS] = "log-inputs", [EVEREST_MAPPING_IGNORED] = "ignored",
    [EVEREST_MAPPING_CONTINUED] = "continued",   [EVEREST_MAPPING_HEADERS] = "headers",
    [EVEREST_MAPPING_CONNECTION] = "connection",
};

typedef struct {
  EverestMapping *mapping;
  GError **error;
  guint line;
  const char *line_start;
  EverestMappingSection section; /* the count, before the first header */
  char *input_key;               /* of the current [headers KEY] */
  GHashTable *key_lines;         /* from each section and key to its line */
} Reader;

static EverestPlace get_location(const Reader *self, const char *cursor)
{
  return (EverestPlace){self->mapping->path, self->line,
                        cursor ? (guint)g_utf8_pointer_to_offset(self->line_start, cursor) + 1 : 0};
}

static bool is_name_character(char c)
{
  return g_ascii_isalnum(c) || c == '_';
}

static gsize measure_name(const char *text)
{
  gsize length = 0;
  while (is_name_character(text[length]))
    length++;
  return length;
}

static void append_literal(EverestTemplate *template, char byte)
{
  if (!template->len || everest_vec_last(template).kind != EVEREST_PART_LITERAL)
    everest_vec_push(template, ((EverestPart){EVEREST_PART_LITERAL, g_string_new(nullptr), 0}));
  g_string_append_c(everest_vec_last(template).text, byte);
}

static bool read_variable(Reader *self, const char *name)
{
  const char *value = g_getenv(name);
  return !value || !*value ||
         !g_hash_table_insert(self->mapping->environment, g_strdup(name), g_strdup(value)) ||
         everest_mapping_add_secret(self->mapping, value) ||
         everest_error_at(
             self->error, get_location(self, nullptr),
             _("the environment variable %s has fewer than 4 bytes, too few to mask; write its value in the mapping"),
             name);
}

/* Returns the end of the placeholder at `text`, or null. */
static const char *parse_placeholder(Reader *self, const char *text, bool is_message,
                                     EverestTemplate *template)
{
  bool is_variable = is_message && g_str_has_prefix(text, "${env:");
  const char *name = text + strlen(is_variable ? "${env:" : "${");
  gsize length = measure_name(name);
  if (!length || name[length] != '}') {
    everest_error_at(self->error, get_location(self, is_message ? text : nullptr), "%s",
                     _("“${” must be followed by a name of letters, digits and “_”, and by “}”"));
    return nullptr;
  }
  EverestPart part = {is_variable ? EVEREST_PART_ENVIRONMENT : EVEREST_PART_VALUE,
                      g_string_new_len(name, (gssize)length), 0};
  everest_vec_push(template, part);
  return !is_variable || read_variable(self, part.text->str) ? name + length + 1 : nullptr;
}

/* A backslash before any other character stands for itself, as in IMAP's \Seen. */
static const char *parse_escape(Reader *self, const char *text, EverestTemplate *template)
{
  static const char LETTERS[] = "rnt\\", BYTES[] = "\r\n\t\\";
  if (text[1] != 'x') {
    const char *letter = text[1] ? strchr(LETTERS, text[1]) : nullptr;
    append_literal(template, (char)(letter ? BYTES[letter - LETTERS] : '\\'));
    return text + (letter ? 2 : 1);
  }
  if (!g_ascii_isxdigit(text[2]) || !g_ascii_isxdigit(text[3])) {
    everest_error_at(self->error, get_location(self, text), "%s",
                     _("“\\x” must be followed by two hexadecimal digits"));
    return nullptr;
  }
  append_literal(template,
                 (char)((g_ascii_xdigit_value(text[2]) * 16) + g_ascii_xdigit_value(text[3])));
  return text + 4;
}

static bool parse_template(Reader *self, const char *text, bool is_message,
                           EverestTemplate *template)
{
  while (text && *text)
    if (g_str_has_prefix(text, "${"))
      text = parse_placeholder(self, text, is_message, template);
    else if (is_message && *text == '\\')
      text = parse_escape(self, text, template);
    else
      append_literal(template, *text++);
  return text != nullptr;
}

/* Removes the marker, and the spaces that a label with values does not have. */
static char *normalize_label(const char *key)
{
  key += (*key == '?' || *key == '!') && key[1];
  if (!strstr(key, "${") || !g_str_has_suffix(key, ")"))
    return g_strdup(key);
  GString *compact = g_string_new(nullptr);
  everest_remove_value_spaces(key, compact);
  return g_string_free(compact, false);
}

/* `cursor` is where `expression` stands in the line, or null. */
static bool compile_pattern(Reader *self, EverestRule *rule, const char *expression,
                            const char *cursor)
{
  g_autofree char *message = nullptr;
  gsize offset = 0;
  rule->pattern = everest_pattern_new(expression, &message, &offset);
  return rule->pattern ||
         everest_error_at(self->error, get_location(self, cursor ? cursor + offset : nullptr),
                          _("the expression is malformed: %s"), message);
}

static bool parse_expression(Reader *self, EverestRule *rule, const char *value)
{
  if (!*value)
    return everest_error_at(self->error, get_location(self, value), "%s",
                            _("the expression is empty; write “^” to match every line"));
  if (!compile_pattern(self, rule, value, value))
    return false;
  for (gsize i = 0; i < rule->label.len; i++) {
    EverestPart *part = &rule->label.data[i];
    if (part->kind != EVEREST_PART_VALUE)
      continue;
    part->group = everest_pattern_find_group(rule->pattern, part->text->str);
    if (!part->group)
      return everest_error_at(self->error, get_location(self, nullptr),
                              _("“${%s}” is unknown: the expression has no group (?<%s>…)"),
                              part->text->str, part->text->str);
  }
  return true;
}

static bool check_value_names(Reader *self, const EverestRule *rule, const EverestTemplate *label)
{
  for (gsize i = 0; i < rule->message.len; i++) {
    const EverestPart *part = &rule->message.data[i];
    if (part->kind == EVEREST_PART_VALUE && !g_str_equal(part->text->str, "unique") &&
        everest_template_find_value(label, part->text->str) == EVEREST_NONE)
      return everest_error_at(
          self->error, (EverestPlace){self->mapping->path, rule->line, 0},
          _("“${%s}” is unknown: name it in the input's key, or write “${env:%s}” for an environment variable"),
          part->text->str, part->text->str);
  }
  return true;
}

/* Within parentheses a value ends at a comma, so that the number of values selects the entry. */
static bool compile_input_key(Reader *self, EverestRule *rule)
{
  g_autoptr(GString) expression = g_string_new("(?s)\\A");
  guint value_count = 0;
  bool is_in_parentheses = false;
  for (gsize i = 0; i < rule->label.len; i++) {
    const EverestPart *part = &rule->label.data[i];
    if (part->kind == EVEREST_PART_LITERAL) {
      g_autofree char *escaped = g_regex_escape_string(part->text->str, -1);
      g_string_append(expression, escaped);
      is_in_parentheses |= strchr(part->text->str, '(') != nullptr;
    } else if (everest_template_find_value(&rule->label, part->text->str) != value_count++) {
      return everest_error_at(self->error, get_location(self, nullptr),
                              _("“${%s}” occurs twice in the key"), part->text->str);
    } else {
      g_string_append(expression, is_in_parentheses ? "([^,]+?)" : "(.+?)");
    }
  }
  if (value_count > EVEREST_MAX_KEY_VALUES)
    return everest_error_at(self->error, get_location(self, nullptr),
                            _("a key may have %u values at most"), EVEREST_MAX_KEY_VALUES);
  if (!value_count)
    g_hash_table_insert(self->mapping->plain_inputs, rule->key, rule);
  return !value_count ||
         compile_pattern(self, rule, g_string_append(expression, "\\z")->str, nullptr);
}

static bool add_connection(Reader *self, const char *name, gsize length)
{
  GPtrArray *connections = self->mapping->connections;
  g_autofree char *copy = g_strndup(name, length);
  if (!everest_strings_contain(connections, copy))
    g_ptr_array_add(connections, g_steal_pointer(&copy));
  return connections->len <= MAX_CONNECTIONS ||
         everest_error_at(self->error, get_location(self, nullptr),
                          _("a mapping may have %u connections at most"), MAX_CONNECTIONS);
}

static bool parse_connections(Reader *self, const char *value)
{
  self->mapping->declares_connections = true;
  g_auto(GStrv) names = g_strsplit_set(value, ",; \t", -1);
  for (GStrv name = names; *name; name++) {
    if ((*name)[measure_name(*name)])
      return everest_error_at(self->error, get_location(self, value),
                              _("“%s” is no connection name; use letters, digits and “_”"), *name);
    if (**name && !add_connection(self, *name, strlen(*name)))
      return false;
  }
  return true;
}

static bool parse_line_end(Reader *self, const char *value)
{
  static const char *const LINE_ENDS[][2] = {
      {"lf", "\n"}, {"crlf", "\r\n"}, {"cr", "\r"}, {"none", ""}};
  for (gsize i = 0; i < G_N_ELEMENTS(LINE_ENDS); i++)
    if (g_ascii_strcasecmp(value, LINE_ENDS[i][0]) == 0) {
      self->mapping->line_end = LINE_ENDS[i][1];
      return true;
    }
  return everest_error_at(self->error, get_location(self, value),
                          _("line-end is “%s”; write lf, crlf, cr or none"), value);
}

static bool parse_setting(Reader *self, EverestRule *rule, const char *value)
{
  if (g_str_equal(rule->key, "line-end"))
    return parse_line_end(self, value);
  if (g_str_equal(rule->key, "connections"))
    return parse_connections(self, value);
  if (g_str_equal(rule->key, "closed")) {
    self->mapping->closed = *value ? normalize_label(value) : nullptr;
    return true;
  }
  if (g_str_equal(rule->key, "reconnect")) {
    self->mapping->reconnects = g_ascii_strcasecmp(value, "true") == 0;
    return self->mapping->reconnects || g_ascii_strcasecmp(value, "false") == 0 ||
           everest_error_at(self->error, get_location(self, value),
                            _("reconnect is “%s”; write true or false"), value);
  }
  if (!g_str_equal(rule->key, "teardown"))
    return everest_error_at(
        self->error, get_location(self, nullptr),
        _("[connection] has no key “%s”; its keys are line-end, closed, connections, reconnect and teardown"),
        rule->key);
  self->mapping->teardown = rule;
  return parse_template(self, value, true, &rule->message) &&
         check_value_names(self, rule, &rule->label);
}

static bool parse_header(Reader *self, EverestRule *rule, const char *value)
{
  for (const char *c = rule->key; *c; c++)
    if (!g_ascii_isalnum(*c) && !strchr("!#$%&'*+-.^_`|~", *c))
      return everest_error_at(self->error, get_location(self, nullptr), "%s",
                              _("the key is no header name; write NAME=VALUE"));
  if (g_ascii_strcasecmp(rule->key, "Content-Length") == 0 ||
      g_ascii_strcasecmp(rule->key, "Transfer-Encoding") == 0)
    return everest_error_at(self->error, get_location(self, nullptr),
                            _("the header %s follows from the body; remove it"), rule->key);
  rule->input_key = g_strdup(self->input_key);
  return parse_template(self, value, true, &rule->message);
}

static bool check_unique_key(Reader *self, const EverestRule *rule)
{
  /* Two inputs that differ only in the names of their values are one. */
  g_autoptr(GString) key = g_string_new(rule->label.len ? nullptr : rule->key);
  for (gsize i = 0; i < rule->label.len; i++) {
    const EverestPart *part = &rule->label.data[i];
    if (part->kind == EVEREST_PART_LITERAL)
      g_string_append(key, part->text->str);
    else
      g_string_append_printf(key, "${%s}",
                             self->section == EVEREST_MAPPING_INPUTS ? "" : part->text->str);
  }
  if (self->section == EVEREST_MAPPING_HEADERS)
    g_string_ascii_down(key);
  g_string_append_printf(key, "\n%s\n%s", SECTION_NAMES[self->section],
                         self->input_key ? self->input_key : "");
  guint first_line = GPOINTER_TO_UINT(g_hash_table_lookup(self->key_lines, key->str));
  g_hash_table_insert(self->key_lines, g_strdup(key->str), GUINT_TO_POINTER(self->line));
  return !first_line || everest_error_at(self->error, get_location(self, nullptr),
                                         _("the key “%s” is a duplicate of the one on line %u"),
                                         rule->key, first_line);
}

static bool parse_entry(Reader *self, const char *text)
{
  g_autoptr(GString) key = g_string_new(nullptr);
  for (; *text && *text != '='; text++) {
    text += g_str_has_prefix(text, "\\=");
    g_string_append_c(key, *text);
  }
  if (!*text || !*g_strchomp(key->str))
    return everest_error_at(self->error, get_location(self, nullptr), "%s",
                            _("expected KEY=VALUE, a [section] or a comment that starts with “#”"));
  if (self->section == EVEREST_MAPPING_SECTION_COUNT)
    return everest_error_at(self->error, get_location(self, nullptr), "%s",
                            _("an entry must follow a section header, such as [inputs]"));
  if (self->section == EVEREST_MAPPING_CONNECTION)
    g_string_ascii_down(key);
  const char *value = text + 1 + strspn(text + 1, " \t");
  bool is_label = self->section <= EVEREST_MAPPING_LOG_INPUTS;
  EverestRule *rule = g_new(EverestRule, 1);
  *rule = (EverestRule){.line = self->line,
                        .key = is_label ? normalize_label(key->str) : g_strdup(key->str)};
  g_ptr_array_add(self->mapping->rules[self->section], rule);
  if ((is_label && !parse_template(self, rule->key, false, &rule->label)) ||
      !check_unique_key(self, rule))
    return false;
  switch (self->section) {
  case EVEREST_MAPPING_INPUTS:
    return compile_input_key(self, rule) && parse_template(self, value, true, &rule->message) &&
           check_value_names(self, rule, &rule->label);
  case EVEREST_MAPPING_HEADERS:
    return parse_header(self, rule, value);
  case EVEREST_MAPPING_CONNECTION:
    return parse_setting(self, rule, value);
  default:
    return parse_expression(self, rule, value);
  }
}

static bool parse_section_header(Reader *self, const char *text)
{
  g_autofree char *name = g_strstrip(g_strndup(text + 1, strlen(text) - 2));
  g_clear_pointer(&self->input_key, g_free);
  if (g_ascii_strncasecmp(name, "headers ", strlen("headers ")) == 0) {
    self->input_key = normalize_label(g_strchug(name + strlen("headers ")));
    name[strlen("headers")] = '\0';
  }
  for (self->section = 0; self->section < EVEREST_MAPPING_SECTION_COUNT; self->section++)
    if (g_ascii_strcasecmp(name, SECTION_NAMES[self->section]) == 0)
      return true;
  return everest_error_at(
      self->error, get_location(self, nullptr),
      _("there is no section [%s]; the sections are connection, inputs, outputs, ignored, continued, headers and log-inputs"),
      name);
}

static bool parse_line(Reader *self, char *line)
{
  self->line++;
  self->line_start = g_strchomp(line);
  const char *text = line + strspn(line, " \t");
  if (!*text || *text == '#' || *text == ';')
    return true;
  return *text == '[' && g_str_has_suffix(text, "]") && !strchr(text, '=')
             ? parse_section_header(self, text)
             : parse_entry(self, text);
}

/* One input must supply all the values of `header`. */
static bool check_header(Reader *self, const EverestRule *header)
{
  const GPtrArray *inputs = self->mapping->rules[EVEREST_MAPPING_INPUTS];
  Reader errorless_reader = {.mapping = self->mapping};
  for (guint i = 0; i < inputs->len; i++) {
    const EverestRule *input = inputs->pdata[i];
    if (header->input_key && g_str_equal(header->input_key, input->key))
      return check_value_names(self, header, &input->label);
    if (!header->input_key && check_value_names(&errorless_reader, header, &input->label))
      return true;
  }
  return header->input_key
             ? everest_error_at(self->error, (EverestPlace){self->mapping->path, header->line, 0},
                                _("this header is for “%s”, which is no key of [inputs]"),
                                header->input_key)
             : check_value_names(self, header, &header->label);
}

static bool resolve_references(Reader *self)
{
  const GPtrArray *headers = self->mapping->rules[EVEREST_MAPPING_HEADERS];
  for (guint i = 0; i < headers->len; i++)
    if (!check_header(self, headers->pdata[i]))
      return false;
  const GPtrArray *inputs = self->mapping->rules[EVEREST_MAPPING_INPUTS];
  for (guint i = 0; i < inputs->len && !self->mapping->declares_connections; i++) {
    const EverestRule *rule = inputs->pdata[i];
    gsize length = measure_name(rule->key);
    self->line = rule->line;
    if (length && rule->key[length] == '.' && !add_connection(self, rule->key, length))
      return false;
  }
  return true;
}

EverestMapping *everest_mapping_parse(const char *path, const char *text, GError **error)
{
  if (strlen(text) > MAX_FILE_BYTES) {
    everest_error_in_field(error, "map", _("%s: a mapping may have 1 MiB at most"), path);
    return nullptr;
  }
  g_autoptr(EverestMapping) mapping = everest_mapping_new(path);
  g_autoptr(GHashTable) key_lines = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, nullptr);
  Reader reader = {mapping, error, .section = EVEREST_MAPPING_SECTION_COUNT,
                   .key_lines = key_lines};
  g_autofree char *copy = g_strdup(text);
  bool is_valid = true;
  for (char *rest = copy; rest && is_valid;)
    is_valid = parse_line(&reader, strsep(&rest, "\n"));
  g_free(reader.input_key);
  if (is_valid && !g_hash_table_size(key_lines))
    is_valid = everest_error_at(error, (EverestPlace){.file = path}, "%s",
                                _("the mapping has no entries"));
  if (is_valid && resolve_references(&reader))
    return g_steal_pointer(&mapping);
  everest_error_blame(error, "map");
  return nullptr;
}

EverestMapping *everest_mapping_load(const char *path, EverestBudget *budget, GError **error)
{
  g_autofree char *text = everest_file_load_text(path, budget, error);
  if (!text)
    everest_error_blame(error, "map");
  return text ? everest_mapping_parse(path, text, error) : nullptr;
}
