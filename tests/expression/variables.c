#include "expression/variables.h"

static bool resolve_name(EverestScanner *scanner, EverestExpression *leaf, gpointer)
{
  if (scanner->token.kind != EVEREST_TOKEN_NAME)
    return false;
  EverestToken name = everest_scanner_take(scanner);
  if (!g_strv_contains((const char *[]){"x", "y", "b", "p", nullptr}, name.text))
    everest_scanner_fail(scanner, name.location, "unknown name %s", name.text);
  leaf->op = *name.text == 'p' ? EVEREST_OP_PARAMETER : EVEREST_OP_VARIABLE;
  leaf->type = *name.text == 'b' ? EVEREST_TYPE_BOOL : EVEREST_TYPE_INT;
  leaf->number = *name.text == 'b' ? 2 : *name.text == 'y';
  return true;
}

EverestExpression *parse_guard(const char *text, GError **error)
{
  return everest_expression_parse(text, (EverestPlace){"chart.puml", 7, 20}, resolve_name, nullptr,
                                  error);
}
