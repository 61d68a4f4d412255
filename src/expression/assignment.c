#include "expression/assignment.h"

#include <string.h>

static const struct {
  const char *text;
  EverestOp op;
} OPERATORS[] = {
    {"=", EVEREST_OP_NUMBER},   {":=", EVEREST_OP_NUMBER},  {"+=", EVEREST_OP_ADD},
    {"-=", EVEREST_OP_SUB},     {"*=", EVEREST_OP_MUL},     {"/=", EVEREST_OP_DIV},
    {"%=", EVEREST_OP_REM},     {"&=", EVEREST_OP_BIT_AND}, {"|=", EVEREST_OP_BIT_OR},
    {"^=", EVEREST_OP_BIT_XOR}, {"<<=", EVEREST_OP_SHL},    {">>=", EVEREST_OP_SHR},
};

static const char *skip_spaces(const char *text)
{
  return text + strspn(text, " \t\n");
}

static bool is_name_start(char c)
{
  return g_ascii_isalpha(c) || c == '_' || (guchar)c >= 0x80;
}

static const char *skip_name(const char *text)
{
  while (is_name_start(*text)) {
    while (is_name_start(*text) || g_ascii_isdigit(*text))
      text++;
    if (*text == '.' && is_name_start(text[1]))
      text++;
    else if (g_str_has_prefix(text, "->") && is_name_start(text[2]))
      text += 2;
  }
  return text;
}

/* Consumes ++ or --. */
static bool accept_increment(const char **text, EverestOp *op)
{
  if (!g_str_has_prefix(*text, "++") && !g_str_has_prefix(*text, "--"))
    return false;
  *op = **text == '+' ? EVEREST_OP_ADD : EVEREST_OP_SUB;
  *text += 2;
  return true;
}

bool everest_assignment_split(const char *text, EverestAssignment *assignment)
{
  EverestAssignment unused;
  EverestAssignment *self = assignment ? assignment : &unused;
  *self = (EverestAssignment){};
  text = skip_spaces(text);
  bool has_prefix = accept_increment(&text, &self->op);
  self->name = text;
  text = skip_name(text);
  self->name_length = (gsize)(text - self->name);
  if (!self->name_length)
    return false;
  for (; *text == '[' && strchr(text, ']'); text = strchr(text, ']') + 1)
    self->has_subscript = true;
  text += strspn(text, " \t");
  if (has_prefix || accept_increment(&text, &self->op))
    return strchr(";,}\n", text[strspn(text, " \t")]) != nullptr;
  for (gsize i = 0; i < G_N_ELEMENTS(OPERATORS); i++) {
    if (!g_str_has_prefix(text, OPERATORS[i].text))
      continue;
    text += strlen(OPERATORS[i].text);
    self->op = OPERATORS[i].op;
    self->value = skip_spaces(text);
    return *text != '=' && *text != '>';
  }
  return false;
}
