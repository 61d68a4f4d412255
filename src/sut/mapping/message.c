/* Turns input labels into messages. Each value is escaped for where it goes, or refused. */
#include "base/error.h"
#include "base/i18n.h"
#include "sut/mapping/rules.h"

typedef enum {
  SYNTAX_LINE,   /* has no escapes, so a value must have no control character */
  SYNTAX_COOKIE, /* nor a semicolon */
  SYNTAX_URI,
  SYNTAX_JSON,
  SYNTAX_XML,
  SYNTAX_TEXT,
} Syntax;

typedef struct {
  EverestMatcher *matcher;
  const EverestRule *rule; /* null for a text that is sent as it is */
  const char *name;        /* the label that matched `rule`; null to use "0" for each value */
  GError **error;
} Expansion;

static const EverestRule *match_input(EverestMatcher *self, const char *name)
{
  const EverestRule *rule = g_hash_table_lookup(self->mapping->plain_inputs, name);
  const GPtrArray *rules = self->mapping->rules[EVEREST_MAPPING_INPUTS];
  for (guint i = 0; !rule && i < rules->len; i++) {
    const EverestRule *candidate = rules->pdata[i];
    if (candidate->pattern && everest_pattern_match(candidate->pattern, self->state, name,
                                                    strlen(name)) == EVEREST_PATTERN_MATCH)
      rule = candidate;
  }
  return rule;
}

/* Tries `name`, and then advances it past its connection. */
static const EverestRule *find_input(EverestMatcher *self, const char **name)
{
  guint connection = everest_mapping_find_connection(self->mapping, *name);
  const EverestRule *rule = match_input(self, *name);
  if (connection == EVEREST_NONE ||
      (rule && everest_mapping_find_connection(self->mapping, rule->key) == connection))
    return rule;
  *name = strchr(*name, '.') + 1;
  return match_input(self, *name);
}

bool everest_matcher_has_input(EverestMatcher *self, const char *input)
{
  const char *name = input + 1;
  return find_input(self, &name) != nullptr;
}

/* Returns null for a value that the input does not have. */
static char *get_value(const Expansion *self, const EverestPart *part)
{
  const char *name = part->text->str;
  if (part->kind == EVEREST_PART_ENVIRONMENT)
    return g_strdup(g_hash_table_lookup(self->matcher->mapping->environment, name));
  guint index = self->rule ? everest_template_find_value(&self->rule->label, name) : EVEREST_NONE;
  if (index == EVEREST_NONE)
    return g_str_equal(name, "unique") ? g_strdup(self->matcher->unique) : nullptr;
  if (!self->name)
    return g_strdup("0");
  gsize offset = 0;
  gsize length = everest_match_state_get_group(self->matcher->state, index + 1, &offset);
  return g_strndup(self->name + offset, length);
}

void everest_append_json_escaped(GString *json, const char *text)
{
  for (; *text; text++)
    if ((guchar)*text < ' ')
      g_string_append_printf(json, "\\u%04x", (guint)*text);
    else
      g_string_append_c(*text == '"' || *text == '\\' ? g_string_append_c(json, '\\') : json,
                        *text);
}

static const char *skip_digits(const char *text)
{
  return text && g_ascii_isdigit(*text) ? text + strspn(text, "0123456789") : nullptr;
}

static bool is_json_literal(const char *text)
{
  if (g_strv_contains((const char *const[]){"true", "false", "null", nullptr}, text))
    return true;
  text += *text == '-';
  text = *text == '0' ? text + 1 : skip_digits(text);
  if (text && *text == '.')
    text = skip_digits(text + 1);
  if (text && g_ascii_tolower(*text) == 'e')
    text = skip_digits(text + 1 + (text[1] == '+' || text[1] == '-'));
  return text && !*text;
}

static bool ends_in_json_string(const char *json, const char *end)
{
  bool is_in_string = false;
  for (; json < end; json++)
    if (*json == '"')
      is_in_string = !is_in_string;
    else if (*json == '\\')
      json++;
  return is_in_string;
}

static bool has_control_character(const char *text, gsize length)
{
  for (gsize i = 0; i < length; i++)
    if (g_ascii_iscntrl(text[i]) && text[i] != '\t')
      return true;
  return false;
}

/* `start` is the offset in `text` at which `syntax` began. */
static bool append_value(GString *text, gsize start, Syntax syntax, const char *value)
{
  if (syntax == SYNTAX_URI) {
    g_string_append_uri_escaped(text, value, nullptr, false);
  } else if (syntax == SYNTAX_XML) {
    g_autofree char *valid = g_utf8_make_valid(value, -1);
    g_autofree char *escaped = g_markup_escape_text(valid, -1);
    g_string_append(text, escaped);
  } else if (syntax == SYNTAX_JSON) {
    const char *quote =
        is_json_literal(value) || ends_in_json_string(text->str + start, text->str + text->len)
            ? ""
            : "\"";
    everest_append_json_escaped(g_string_append(text, quote), value);
    g_string_append(text, quote);
  } else {
    g_string_append(text, value);
  }
  return syntax > SYNTAX_COOKIE || !has_control_character(value, strlen(value));
}

static EverestPlace get_location(const Expansion *self, const EverestRule *rule)
{
  return rule ? (EverestPlace){self->matcher->mapping->path, rule->line, 0} : (EverestPlace){};
}

static bool expand_part(const Expansion *self, const EverestRule *rule, const EverestPart *part,
                        GString *text, gsize start, Syntax syntax)
{
  if (part->kind == EVEREST_PART_LITERAL) {
    g_string_append_len(text, part->text->str, (gssize)part->text->len);
    return true;
  }
  g_autofree char *value = get_value(self, part);
  if (value && part->kind == EVEREST_PART_VALUE && syntax == SYNTAX_COOKIE && strchr(value, ';'))
    return everest_error_at(self->error, get_location(self, rule),
                            _("the value of “%s” has a semicolon, which would end the cookie"),
                            part->text->str);
  return append_value(text, start, syntax, value ? value : "") ||
         everest_error_at(self->error, get_location(self, rule),
                          _("the value of “%s” has a control character, which could end the line"),
                          part->text->str);
}

static bool expand_line(const Expansion *self, const EverestRule *rule, GString *text,
                        Syntax syntax)
{
  for (gsize i = 0; i < rule->message.len; i++)
    if (!expand_part(self, rule, &rule->message.data[i], text, 0, syntax))
      return false;
  return true;
}

static bool is_header_applicable(const Expansion *self, const EverestRule *header)
{
  if (header->input_key)
    return self->rule && g_str_equal(header->input_key, self->rule->key);
  for (gsize i = 0; i < header->message.len; i++) {
    const EverestPart *part = &header->message.data[i];
    if (part->kind != EVEREST_PART_VALUE)
      continue;
    g_autofree char *value = get_value(self, part);
    if (!value)
      return false;
  }
  return true;
}

/* Returns the index of the value of the header `name`, or 0. */
static guint find_header(const GPtrArray *headers, const char *name)
{
  for (guint i = 0; i < headers->len; i += 2)
    if (g_ascii_strcasecmp(headers->pdata[i], name) == 0)
      return i + 1;
  return 0;
}

static void add_header(GPtrArray *headers, const char *name, const char *value)
{
  if (find_header(headers, name))
    return;
  g_ptr_array_add(headers, g_strdup(name));
  g_ptr_array_add(headers, g_strdup(value));
}

static bool expand_headers(const Expansion *self, bool are_specific)
{
  const GPtrArray *rules = self->matcher->mapping->rules[EVEREST_MAPPING_HEADERS];
  for (guint i = 0; i < rules->len; i++) {
    const EverestRule *header = rules->pdata[i];
    if ((header->input_key != nullptr) != are_specific || !is_header_applicable(self, header))
      continue;
    g_autoptr(GString) value = g_string_new(nullptr);
    bool is_cookie = g_ascii_strcasecmp(header->key, "Cookie") == 0;
    if (!expand_line(self, header, value, is_cookie ? SYNTAX_COOKIE : SYNTAX_LINE))
      return false;
    if (has_control_character(value->str, value->len))
      return everest_error_at(self->error, get_location(self, header), "%s",
                              _("a header cannot have a control character"));
    add_header(self->matcher->message.headers, header->key, value->str);
  }
  return true;
}

/* By the Content-Type header or, without one, by the start of `body`. */
static Syntax get_body_syntax(const GPtrArray *headers, const char *body)
{
  guint index = find_header(headers, "Content-Type");
  const char *type = index ? headers->pdata[index] : nullptr;
  body += strspn(body, " \t\r\n");
  if (type ? strcasestr(type, "json") != nullptr : *body == '{' || *body == '[')
    return SYNTAX_JSON;
  if (type ? strcasestr(type, "xml") != nullptr : *body == '<')
    return SYNTAX_XML;
  return type && strcasestr(type, "urlencoded") ? SYNTAX_URI : SYNTAX_TEXT;
}

/* Returns the offset of the body in `request`, or 0 if it has not begun. */
static gsize find_body(const GString *request)
{
  const char *space = strchr(request->str, ' ');
  space = space ? strchr(space + strspn(space, " "), ' ') : nullptr;
  return space ? (gsize)(space - request->str) + 1 : 0;
}

static guint count_dot_segments(const GString *request)
{
  guint count = 0;
  const char *path = request->str + strcspn(request->str, "/");
  for (const char *end = path + strcspn(path, " ?"); path < end; path++) {
    gsize dot_count = strspn(path + 1, ".");
    count += *path == '/' && dot_count >= 1 && dot_count <= 2 &&
             (path + 1 + dot_count == end || path[1 + dot_count] == '/');
  }
  return count;
}

static bool check_request(const Expansion *self, const GString *request)
{
  gsize method_length = strspn(request->str, "ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-_");
  const char *path = request->str + method_length + strspn(request->str + method_length, " ");
  gsize body_offset = find_body(request);
  if (!method_length || request->str[method_length] != ' ' || *path != '/' ||
      has_control_character(request->str, body_offset ? body_offset : request->len))
    return everest_error_at(self->error, get_location(self, self->rule), "%s",
                            _("write a request as METHOD /PATH [BODY], such as GET /items"));
  return !count_dot_segments(request) ||
         everest_error_at(
             self->error, get_location(self, self->rule), "%s",
             _("the path has the segment “.” or “..”, which would select another path"));
}

static bool expand_request(const Expansion *self, EverestMessage *message)
{
  static const char *const TYPES[] = {[SYNTAX_JSON] = "application/json",
                                      [SYNTAX_XML] = "application/xml",
                                      [SYNTAX_TEXT] = "text/plain; charset=utf-8"};
  if (!expand_headers(self, true) || !expand_headers(self, false))
    return false;
  GString *request = message->bytes;
  Syntax body_syntax = SYNTAX_LINE; /* until the body's first value, which must not select it */
  for (gsize i = 0; self->rule && i < self->rule->message.len; i++) {
    const EverestPart *part = &self->rule->message.data[i];
    gsize offset = find_body(request);
    if (offset && part->kind != EVEREST_PART_LITERAL && body_syntax == SYNTAX_LINE)
      body_syntax = get_body_syntax(message->headers, request->str + offset);
    expand_part(self, self->rule, part, request, offset, offset ? body_syntax : SYNTAX_URI);
  }
  gsize offset = find_body(request);
  if (offset && body_syntax == SYNTAX_LINE)
    body_syntax = get_body_syntax(message->headers, request->str + offset);
  if (offset && TYPES[body_syntax])
    add_header(message->headers, "Content-Type", TYPES[body_syntax]);
  return check_request(self, request);
}

static const EverestMessage *build_message(const Expansion *self, const char *text, bool is_http)
{
  EverestMessage *message = &self->matcher->message;
  g_string_assign(message->bytes, self->rule ? "" : text);
  g_ptr_array_set_size(message->headers, 0);
  bool is_valid = is_http
                      ? expand_request(self, message)
                      : !self->rule || expand_line(self, self->rule, message->bytes, SYNTAX_LINE);
  return is_valid ? message : nullptr;
}

const EverestMessage *everest_matcher_build_message(EverestMatcher *self, const EverestRule *rule,
                                                    const char *text, bool is_http, GError **error)
{
  self->message.connection = 0;
  return build_message(&(Expansion){self, rule, nullptr, error}, text, is_http);
}

const EverestMessage *everest_matcher_concretize_input(EverestMatcher *self, const char *input,
                                                       bool is_http, GError **error)
{
  const char *name = input + 1;
  guint connection = everest_mapping_find_connection(self->mapping, name);
  self->message.connection = connection == EVEREST_NONE ? 0 : connection;
  const EverestRule *rule = find_input(self, &name);
  if (rule)
    return build_message(&(Expansion){self, rule, name, error}, nullptr, is_http);
  everest_error_at(error, (EverestPlace){.file = self->mapping->path},
                   _("[inputs] lacks an entry for %s"), input + 1);
  return nullptr;
}
