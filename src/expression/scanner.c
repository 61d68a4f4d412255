#include "expression/scanner.h"

#include "base/i18n.h"

static const char *const PAIRS[] = {"==", "!=", "<=", ">=", "&&",   "||",
                                    "<<", ">>", "++", "--", nullptr};

static const char *const DIALECT_SYMBOLS[] = {"===", "!==", "..", "::", "->"};

static void start_scanner(EverestScanner *self, const char *text, EverestPlace start)
{
  self->path = start.file;
  self->rest = text;
  self->location = (EverestLocation){(guint32)start.line, start.column};
  self->texts = g_string_chunk_new(1024);
  everest_scanner_take(self);
}

void everest_scanner_init(EverestScanner *self, const char *text, EverestPlace start,
                          const char *const *keywords)
{
  *self = (EverestScanner){.keywords = keywords};
  start_scanner(self, text, start);
}

void everest_scanner_init_dialect(EverestScanner *self, const char *text, EverestPlace start,
                                  EverestDialect dialect)
{
  *self = (EverestScanner){.dialect = dialect};
  start_scanner(self, text, start);
}

bool everest_scanner_finish(EverestScanner *self, GError **error)
{
  g_string_chunk_free(self->texts);
  if (!self->error)
    return true;
  g_propagate_error(error, self->error);
  return false;
}

void everest_scanner_fail(EverestScanner *self, EverestLocation location, const char *format, ...)
{
  if (self->error)
    return;
  va_list arguments;
  va_start(arguments, format);
  g_autofree char *message = g_strdup_vprintf(format, arguments);
  va_end(arguments);
  everest_error_at(&self->error, (EverestPlace){self->path, location.line, location.column}, "%s",
                   message);
  self->rest = "";
  self->token = (EverestToken){.text = "", .location = location};
}

void everest_scanner_check_depth(EverestScanner *self, guint depth, EverestLocation location)
{
  self->too_deep |= depth > EVEREST_MAX_NESTING && !self->error;
  if (depth > EVEREST_MAX_NESTING)
    everest_scanner_fail(self, location,
                         _("this is nested more than %d levels deep; split it into smaller parts"),
                         EVEREST_MAX_NESTING);
}

static void advance(EverestScanner *self)
{
  if (self->rest[0] == '\n' || (self->rest[0] == '\r' && self->rest[1] != '\n'))
    self->location = (EverestLocation){self->location.line + 1, 0};
  self->location.column++;
  self->rest = g_utf8_next_char(self->rest);
}

static void skip_space(EverestScanner *self)
{
  for (bool in_comment = false; *self->rest; advance(self)) {
    if (*self->rest == '\n' || *self->rest == '\r')
      in_comment = false;
    else if (self->keywords && (*self->rest == '#' || !strncmp(self->rest, "//", 2)))
      in_comment = true;
    else if (!in_comment && !g_unichar_isspace(g_utf8_get_char(self->rest)))
      return;
  }
}

static bool is_word_char(const EverestScanner *self)
{
  return *self->rest == '_' || g_unichar_isalnum(g_utf8_get_char(self->rest));
}

static void read_number(EverestScanner *self)
{
  const char *text = self->token.text;
  bool hexadecimal = text[0] == '0' && g_ascii_tolower(text[1]) == 'x';
  guint64 number = 0;
  if (text[0] == '0' && g_ascii_isdigit(text[1]))
    everest_scanner_fail(self, self->token.location,
                         _("“%s” would be octal in C; write it without the leading zero"), text);
  else if (!g_ascii_string_to_unsigned(text + (hexadecimal ? 2 : 0), hexadecimal ? 16 : 10, 0,
                                       G_MAXINT64, &number, nullptr))
    everest_scanner_fail(self, self->token.location,
                         _("“%s” is not a whole number that fits 64 bits"), text);
  self->token.number = (gint64)number;
}

/* Returns the length of the string or symbol at `start` that C lacks, or 0. */
static gsize measure_dialect_token(const char *start)
{
  const char *quote = *start == '"' || *start == '\'' ? strchr(start + 1, *start) : nullptr;
  if (quote)
    return (gsize)(quote + 1 - start);
  for (gsize i = 0; i < G_N_ELEMENTS(DIALECT_SYMBOLS); i++)
    if (g_str_has_prefix(start, DIALECT_SYMBOLS[i]))
      return strlen(DIALECT_SYMBOLS[i]);
  return 0;
}

static void read_token(EverestScanner *self)
{
  const char *start = self->rest;
  bool word = is_word_char(self);
  self->token = (EverestToken){.kind = EVEREST_TOKEN_SYMBOL, .location = self->location};
  gsize length = self->dialect ? measure_dialect_token(start) : 0;
  if (length && (*start == '"' || *start == '\''))
    self->token.kind = EVEREST_TOKEN_STRING;
  else if (!length && g_strv_contains(PAIRS, (const char[]){start[0], start[1], 0}))
    length = 2;
  do
    advance(self);
  while (self->rest < start + length || (word && is_word_char(self)));

  g_autofree char *text = g_strndup(start, (gsize)(self->rest - start));
  self->token.text = g_string_chunk_insert_const(self->texts, text);
  if (g_ascii_isdigit(*start)) {
    self->token.kind = EVEREST_TOKEN_NUMBER;
    read_number(self);
  } else if (word && !(self->keywords && g_strv_contains(self->keywords, text))) {
    self->token.kind = EVEREST_TOKEN_NAME;
  }
}

EverestToken everest_scanner_take(EverestScanner *self)
{
  EverestToken taken = self->token;
  self->previous_end = self->location;
  skip_space(self);
  if (*self->rest)
    read_token(self);
  else
    self->token = (EverestToken){.text = "", .location = self->previous_end};
  return taken;
}

bool everest_scanner_accept(EverestScanner *self, const char *text)
{
  if (!g_str_equal(self->token.text, text))
    return false;
  everest_scanner_take(self);
  return true;
}

void everest_scanner_reject(EverestScanner *self, const char *expected)
{
  if (self->token.kind == EVEREST_TOKEN_END)
    everest_scanner_fail(self, self->token.location,
                         self->keywords ? _("%s, but the file ends here")
                                        : _("%s, but the expression ends here"),
                         expected);
  else
    everest_scanner_fail(self, self->token.location, _("%s, but found “%s”"), expected,
                         self->token.text);
}

void everest_scanner_expect(EverestScanner *self, const char *text)
{
  if (everest_scanner_accept(self, text))
    return;
  /* A missing semicolon belongs to the previous line. */
  if (*text == ';' && self->token.location.line > self->previous_end.line)
    self->token.location = self->previous_end;
  g_autofree char *expected = g_strdup_printf(_("expected “%s”"), text);
  everest_scanner_reject(self, expected);
}

EverestToken everest_scanner_expect_name(EverestScanner *self)
{
  if (self->token.kind != EVEREST_TOKEN_NAME)
    everest_scanner_reject(self, _("expected a name"));
  return everest_scanner_take(self);
}
