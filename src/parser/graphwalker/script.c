#include "parser/graphwalker/script.h"

#include "base/i18n.h"
#include "base/string-list.h"
#include "expression/assignment.h"
#include "expression/expression.h"
#include "parser/statechart/behaviour.h"

static const char *const DECLARATORS[] = {"var", "let", "const", nullptr};
static const char *const LITERALS[] = {"true", "false", "True", "False", nullptr};
static const char *const OPERATORS[] = {"and", "or", "not", nullptr};
static const char *const UNSUPPORTED_WORDS[] = {
    "null", "undefined", "NaN",  "Infinity", "function", "new",    "typeof",
    "this", "if",        "else", "for",      "while",    "return", nullptr};

static bool reject_token(const char *token, gsize length, GError **error)
{
  return everest_error_set(error, EVEREST_ERROR_INPUT, _("“%.*s” is unsupported JavaScript"),
                           (int)length, token);
}

static bool resolve_operand(EverestScanner *scanner, EverestExpression *, gpointer)
{
  if (scanner->token.kind != EVEREST_TOKEN_NAME && scanner->token.kind != EVEREST_TOKEN_STRING)
    return false;
  everest_scanner_take(scanner);
  while (everest_scanner_accept(scanner, "."))
    everest_scanner_expect_name(scanner);
  return true;
}

/* A chart would read invalid syntax as prose, so it is checked here. */
static bool finish_statement(GString *statement, bool is_guard, GPtrArray *statements,
                             GError **error)
{
  g_autofree char *text = g_strstrip(g_strdup(statement->str));
  g_string_truncate(statement, 0);
  if (!*text)
    return true;
  EverestAssignment assignment = {.value = text};
  if (is_guard ? statements->len > 0 : !everest_assignment_split(text, &assignment))
    return reject_token(text, strlen(text), error);
  if (assignment.value) {
    EverestScanner scanner;
    everest_scanner_init_dialect(&scanner, assignment.value, (EverestPlace){.line = 1, .column = 1},
                                 EVEREST_DIALECT_ACTION);
    g_autoptr(EverestExpression) value = everest_expression_finish(
        everest_expression_read(&scanner, resolve_operand, nullptr), &scanner, error);
    if (!value)
      return false;
  }
  g_ptr_array_add(statements, g_steal_pointer(&text));
  return true;
}

/* Consumes a name with its members. */
static bool translate_name(const char **cursor, const char *prefix, GString *statement,
                           GError **error)
{
  const char *begin = *cursor, *end = begin;
  while (everest_chart_is_name_byte(*end) || *end == '.')
    end++;
  *cursor = end;
  g_autofree char *name = g_strndup(begin, (gsize)(end - begin));
  bool is_global = g_str_has_prefix(name, "global.");
  if (g_strv_contains(DECLARATORS, name) && everest_string_is_blank(statement->str))
    return true;
  bool is_keyword = g_strv_contains(LITERALS, name) || g_strv_contains(OPERATORS, name);
  if (!is_keyword && *everest_chart_skip_spaces(end) == '(')
    return reject_token(begin, (gsize)(everest_chart_skip_spaces(end) + 1 - begin), error);
  if (strchr(name + (is_global ? strlen("global.") : 0), '.') ||
      g_strv_contains(UNSUPPORTED_WORDS, name))
    return reject_token(name, strlen(name), error);
  g_string_append(g_string_append(statement, is_global || is_keyword ? "" : prefix), name);
  return true;
}

/* JavaScript inserts a semicolon at a line end between two complete statements. */
static bool is_statement_end(const GString *statement, const char *at)
{
  return *at == ';' || (*at == '\n' && everest_assignment_split(statement->str, nullptr) &&
                        everest_assignment_split(at, nullptr));
}

bool everest_graphwalker_translate_script(const char *script, const char *prefix, bool is_guard,
                                          GPtrArray *statements, GError **error)
{
  g_autoptr(GString) statement = g_string_new(nullptr);
  for (const char *at = script; *at;) {
    if (g_str_has_prefix(at, "//")) {
      at += strcspn(at, "\n");
    } else if (g_str_has_prefix(at, "/*") && strstr(at + 2, "*/")) {
      at = strstr(at + 2, "*/") + 2;
    } else if (*at == '"' || *at == '\'') {
      gsize length = strcspn(at + 1, *at == '"' ? "\"\\\n" : "'\"\\\n");
      if (at[length + 1] != *at)
        return reject_token(at, length + 1, error);
      g_string_append_printf(statement, "\"%.*s\"", (int)length, at + 1);
      at += length + 2;
    } else if (g_ascii_isdigit(*at)) {
      const char *begin = at;
      while (g_ascii_isalnum(*at) || *at == '.')
        g_string_append_c(statement, *at++);
      if (memchr(begin, '.', (gsize)(at - begin)))
        return reject_token(begin, (gsize)(at - begin), error);
    } else if (everest_chart_is_name_byte(*at)) {
      if (!translate_name(&at, prefix, statement, error))
        return false;
    } else if (strchr("/[{`.", *at)) { /* JavaScript's division is not integer division */
      return reject_token(at, 1, error);
    } else if (is_statement_end(statement, at) || (*at == ',' && !is_guard)) {
      if (!finish_statement(statement, is_guard, statements, error))
        return false;
      at++;
    } else if (g_ascii_isspace(*at)) {
      g_string_append_c(statement, ' ');
      at += *at == '\n' ? strspn(at, " \t\r\n") : 1;
    } else {
      g_string_append_c(statement, *at++);
    }
  }
  return finish_statement(statement, is_guard, statements, error);
}
