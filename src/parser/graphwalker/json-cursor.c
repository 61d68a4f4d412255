#include "parser/graphwalker/json-cursor.h"

#include "base/i18n.h"

#include <string.h>

constexpr guint MAX_JSON_DEPTH = 64;

void everest_json_cursor_fail(EverestJsonCursor *self, GError *error)
{
  self->rest = "";
  if (self->error)
    g_error_free(error);
  else
    self->error = error;
}

static void reject_syntax(EverestJsonCursor *self, const char *cause)
{
  GError *error = nullptr;
  everest_error_at(&error, (EverestPlace){self->path, self->line, 0}, _("invalid JSON: %s"),
                   *self->rest ? cause : _("the file ends inside a value"));
  everest_json_cursor_fail(self, error);
}

/* GraphWalker accepts comments, and its own files begin with one. Returns `text` if none is there.
 */
static const char *skip_comment(const char *text)
{
  if (*text != '/')
    return text;
  if (text[1] == '/')
    return text + strcspn(text, "\n");
  const char *end = text[1] == '*' ? strstr(text + 2, "*/") : nullptr;
  return end ? end + 2 : text;
}

char everest_json_cursor_peek(EverestJsonCursor *self)
{
  for (;;) {
    const char *end = g_ascii_isspace(*self->rest) ? self->rest + 1 : skip_comment(self->rest);
    if (end == self->rest)
      return *end;
    for (; self->rest < end; self->rest++)
      self->line += *self->rest == '\n';
  }
}

static bool expect_symbol(EverestJsonCursor *self, char symbol)
{
  if (everest_json_cursor_peek(self) == symbol) {
    self->rest++;
    return true;
  }
  g_autofree char *cause = g_strdup_printf(_("expected “%c”"), symbol);
  reject_syntax(self, cause);
  return false;
}

/* Consumes \uXXXX; returns 0 if there is none. */
static gunichar read_code_unit(EverestJsonCursor *self)
{
  if (strncmp(self->rest, "\\u", 2) != 0)
    return 0;
  gunichar unit = 0;
  for (guint i = 2; i < 6; i++) {
    if (!g_ascii_isxdigit(self->rest[i]))
      return 0;
    unit = unit << 4 | (gunichar)g_ascii_xdigit_value(self->rest[i]);
  }
  self->rest += 6;
  return unit;
}

static void read_escape(EverestJsonCursor *self)
{
  static const char ESCAPES[] = "\"\\/'bfnrt";
  const char *escape = self->rest[1] ? strchr(ESCAPES, self->rest[1]) : nullptr;
  gunichar character =
      escape ? (gunichar) "\"\\/'\b\f\n\r\t"[escape - ESCAPES] : read_code_unit(self);
  self->rest += escape ? 2 : 0;
  if (character >> 10 == 0xD800 >> 10) {
    gunichar low = read_code_unit(self);
    character =
        low >> 10 == 0xDC00 >> 10 ? 0x10000 + ((character & 0x3FF) << 10) + (low & 0x3FF) : 0;
  }
  if (character && g_unichar_validate(character))
    g_string_append_unichar(self->string, character);
  else
    reject_syntax(self, _("a string has an invalid escape sequence"));
}

static void read_string(EverestJsonCursor *self)
{
  g_string_truncate(self->string, 0);
  if (!expect_symbol(self, '"'))
    return;
  for (;;) {
    gsize length = strcspn(self->rest, "\"\\\n");
    g_string_append_len(self->string, self->rest, (gssize)length);
    self->rest += length;
    if (*self->rest != '\\')
      break;
    read_escape(self);
  }
  if (*self->rest == '"')
    self->rest++;
  else
    reject_syntax(self, _("a string is not closed on its line"));
}

void everest_json_cursor_read_scalar(EverestJsonCursor *self)
{
  if (everest_json_cursor_peek(self) == '"') {
    read_string(self);
    return;
  }
  gsize length = strcspn(self->rest, ",]} \t\r\n");
  g_string_append_len(g_string_truncate(self->string, 0), self->rest, (gssize)length);
  char *end;
  g_ascii_strtod(self->string->str, &end);
  if (length && (!*end || g_strv_contains((const char *[]){"true", "false", "null", nullptr},
                                          self->string->str)))
    self->rest += length;
  else
    reject_syntax(self, _("expected a string, a number or a Boolean"));
  if (self->error || g_str_equal(self->string->str, "null"))
    g_string_truncate(self->string, 0);
}

bool everest_json_cursor_open(EverestJsonCursor *self, char bracket)
{
  if (everest_json_cursor_peek(self) == 'n' && !strncmp(self->rest, "null", 4)) {
    self->rest += 4;
    return false;
  }
  return self->is_at_first_item = expect_symbol(self, bracket);
}

bool everest_json_cursor_advance(EverestJsonCursor *self, char bracket)
{
  bool is_first = self->is_at_first_item;
  self->is_at_first_item = false;
  if (everest_json_cursor_peek(self) == bracket) {
    self->rest++;
    return false;
  }
  if ((is_first || expect_symbol(self, ',')) && bracket == '}') {
    read_string(self);
    expect_symbol(self, ':');
  }
  everest_json_cursor_peek(self);
  return !self->error;
}

void everest_json_cursor_skip_value(EverestJsonCursor *self, guint depth)
{
  char bracket = everest_json_cursor_peek(self);
  if (bracket != '[' && bracket != '{')
    everest_json_cursor_read_scalar(self);
  else if (depth == MAX_JSON_DEPTH)
    reject_syntax(self, _("values are nested too deeply"));
  else if (everest_json_cursor_open(self, bracket))
    while (everest_json_cursor_advance(self, bracket == '[' ? ']' : '}'))
      everest_json_cursor_skip_value(self, depth + 1);
}

bool everest_json_cursor_finish(EverestJsonCursor *self, GError **error)
{
  if (everest_json_cursor_peek(self))
    reject_syntax(self, _("text follows the outermost value"));
  g_string_free(self->string, TRUE);
  if (self->error)
    g_propagate_error(error, self->error);
  return !self->error;
}
