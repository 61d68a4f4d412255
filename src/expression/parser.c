#include "base/i18n.h"
#include "expression/expression.h"

typedef struct {
  EverestScanner *scanner;
  EverestResolver *resolve;
  gpointer data;
} Parser;

typedef struct {
  const char *text;
  EverestOp op;
  guint precedence;
} Operator;

static const Operator BINARY[] = {
    {"||", EVEREST_OP_OR, 1},     {"&&", EVEREST_OP_AND, 2},    {"|", EVEREST_OP_BIT_OR, 3},
    {"^", EVEREST_OP_BIT_XOR, 4}, {"&", EVEREST_OP_BIT_AND, 5}, {"==", EVEREST_OP_EQ, 6},
    {"!=", EVEREST_OP_NE, 6},     {"<", EVEREST_OP_LT, 7},      {"<=", EVEREST_OP_LE, 7},
    {">", EVEREST_OP_GT, 7},      {">=", EVEREST_OP_GE, 7},     {"<<", EVEREST_OP_SHL, 8},
    {">>", EVEREST_OP_SHR, 8},    {"+", EVEREST_OP_ADD, 9},     {"-", EVEREST_OP_SUB, 9},
    {"*", EVEREST_OP_MUL, 10},    {"/", EVEREST_OP_DIV, 10},    {"%", EVEREST_OP_REM, 10},
};

static const struct {
  const char *text, *c_text;
  EverestDialect dialect;
} SYNONYMS[] = {
    {"or", "||", EVEREST_DIALECT_ACTION},  {"and", "&&", EVEREST_DIALECT_ACTION},
    {"===", "==", EVEREST_DIALECT_ACTION}, {"!==", "!=", EVEREST_DIALECT_ACTION},
    {"=", "==", EVEREST_DIALECT_GUARD},
};

/* As in Python, `not a == b` negates the comparison. */
constexpr guint NOT_PRECEDENCE = 3;
constexpr guint SUM_PRECEDENCE = 9;

static const struct {
  const char *name;
  EverestOp op;
  guint arity;
} FUNCTIONS[] = {
    {"len", EVEREST_OP_LENGTH, 1},
    {"tail", EVEREST_OP_TAIL, 1},
    {"append", EVEREST_OP_APPEND, 2},
    {"contains", EVEREST_OP_CONTAINS, 2},
};

/* Each is a binary operator with a fixed left operand. */
static const struct {
  const char *text;
  gint64 left;
  EverestOp op;
} UNARY[] = {
    {"-", 0, EVEREST_OP_SUB},
    {"+", 0, EVEREST_OP_ADD},
    {"~", -1, EVEREST_OP_SUB},
    {"!", 0, EVEREST_OP_EQ},
};

void everest_expression_free(EverestExpression *self)
{
  for (guint i = 0; self && i < 3; i++)
    everest_expression_free(self->operands[i]);
  g_free(self);
}

EverestExpression *everest_expression_new_binary(EverestOp op, EverestExpression *left,
                                                 EverestExpression *right)
{
  EverestExpression node = {op, .height = MAX(left->height, right->height) + 1,
                            .location = right->location, .operands = {left, right}};
  return g_memdup2(&node, sizeof node);
}

EverestExpression *everest_expression_negate(EverestExpression *operand)
{
  return everest_expression_new_binary(EVEREST_OP_EQ, g_new0(EverestExpression, 1), operand);
}

bool everest_expression_has_leaf(const EverestExpression *self, EverestOp op, gint64 index)
{
  for (guint i = 0; i < 3 && self->operands[i]; i++)
    if (everest_expression_has_leaf(self->operands[i], op, index))
      return true;
  return self->op == op && (index < 0 || self->number == index);
}

void everest_expression_list_comparisons(const EverestExpression *self, GPtrArray *comparisons)
{
  if (everest_op_is_comparison(self->op))
    g_ptr_array_add(comparisons, (gpointer)self);
  for (guint i = 0; i < 3 && self->operands[i]; i++)
    everest_expression_list_comparisons(self->operands[i], comparisons);
}

static EverestExpression *new_node(EverestScanner *scanner, EverestExpression node)
{
  for (guint i = 0; i < 3 && node.operands[i]; i++)
    node.height = MAX(node.height, node.operands[i]->height + 1);
  everest_scanner_check_depth(scanner, node.height, node.location);
  return g_memdup2(&node, sizeof node);
}

static EverestExpression *parse_binary(const Parser *self, guint min_precedence);

static EverestExpression *parse_list(const Parser *self, EverestLocation location)
{
  EverestScanner *scanner = self->scanner;
  EverestExpression *list =
      new_node(scanner, (EverestExpression){EVEREST_OP_EMPTY_LIST, EVEREST_TYPE_ANY, true,
                                            .location = location});
  if (everest_scanner_accept(scanner, "]"))
    return list;
  do {
    EverestExpression *item = everest_expression_read(scanner, self->resolve, self->data);
    list = new_node(scanner, (EverestExpression){EVEREST_OP_APPEND, .location = location,
                                                 .operands = {list, item}});
  } while (everest_scanner_accept(scanner, ","));
  everest_scanner_expect(scanner, "]");
  return list;
}

static EverestExpression *parse_call(const Parser *self, EverestOp op, guint arity)
{
  EverestScanner *scanner = self->scanner;
  EverestExpression node = {op, .location = everest_scanner_take(scanner).location};
  for (guint i = 0; i < arity; i++) {
    everest_scanner_expect(scanner, i ? "," : "(");
    node.operands[i] = everest_expression_read(scanner, self->resolve, self->data);
  }
  everest_scanner_expect(scanner, ")");
  return new_node(scanner, node);
}

/* Returns nullptr unless the operand has a form that C lacks. */
static EverestExpression *parse_dialect_operand(const Parser *self)
{
  EverestScanner *scanner = self->scanner;
  EverestToken token = scanner->token;
  if (everest_scanner_accept(scanner, "not")) {
    everest_scanner_nest(scanner);
    EverestExpression *negation = everest_expression_negate(parse_binary(self, NOT_PRECEDENCE));
    scanner->depth--;
    return negation;
  }
  if (everest_scanner_accept(scanner, "["))
    return parse_list(self, token.location);
  bool is_true = !g_ascii_strcasecmp(token.text, "true");
  if (is_true || !g_ascii_strcasecmp(token.text, "false")) {
    everest_scanner_take(scanner);
    return new_node(scanner, (EverestExpression){.type = EVEREST_TYPE_BOOL,
                                                 .number = is_true,
                                                 .location = token.location});
  }
  for (gsize i = 0; i < G_N_ELEMENTS(FUNCTIONS); i++)
    if (g_str_equal(token.text, FUNCTIONS[i].name) &&
        scanner->rest[strspn(scanner->rest, " ")] == '(')
      return parse_call(self, FUNCTIONS[i].op, FUNCTIONS[i].arity);
  return nullptr;
}

static EverestExpression *parse_operand(const Parser *self);

static EverestExpression *parse_primary(const Parser *self)
{
  EverestScanner *scanner = self->scanner;
  EverestExpression node = {.location = scanner->token.location};
  for (gsize i = 0; i < G_N_ELEMENTS(UNARY); i++) {
    if (!everest_scanner_accept(scanner, UNARY[i].text))
      continue;
    node.op = UNARY[i].op;
    node.operands[0] = new_node(scanner, (EverestExpression){.number = UNARY[i].left});
    everest_scanner_nest(scanner);
    node.operands[1] = parse_operand(self);
    scanner->depth--;
    return new_node(scanner, node);
  }
  if (everest_scanner_accept(scanner, "(")) {
    EverestExpression *inner = everest_expression_read(scanner, self->resolve, self->data);
    everest_scanner_expect(scanner, ")");
    return inner;
  }
  EverestExpression *operand = scanner->dialect ? parse_dialect_operand(self) : nullptr;
  if (operand)
    return operand;
  if (scanner->token.kind == EVEREST_TOKEN_NUMBER)
    node.number = everest_scanner_take(scanner).number;
  else if (!self->resolve(scanner, &node, self->data))
    everest_scanner_reject(scanner, _("expected a value"));
  return new_node(scanner, node);
}

static EverestExpression *parse_operand(const Parser *self)
{
  EverestScanner *scanner = self->scanner;
  EverestExpression *operand = parse_primary(self);
  if (!scanner->dialect || !g_str_equal(scanner->token.text, "["))
    return operand;
  EverestExpression node = {EVEREST_OP_INDEX, .location = everest_scanner_take(scanner).location,
                            .operands = {operand}};
  node.operands[1] = everest_expression_read(scanner, self->resolve, self->data);
  everest_scanner_expect(scanner, "]");
  return new_node(scanner, node);
}

static const Operator *find_operator(const EverestScanner *scanner)
{
  const char *text = scanner->token.text;
  for (gsize i = 0; i < G_N_ELEMENTS(SYNONYMS); i++)
    if (scanner->dialect >= SYNONYMS[i].dialect && !g_ascii_strcasecmp(text, SYNONYMS[i].text))
      text = SYNONYMS[i].c_text;
  for (gsize i = 0; i < G_N_ELEMENTS(BINARY); i++)
    if (g_str_equal(BINARY[i].text, text))
      return &BINARY[i];
  return nullptr;
}

static EverestExpression *parse_binary(const Parser *self, guint min_precedence)
{
  EverestExpression *left = parse_operand(self);
  for (const Operator *next;
       (next = find_operator(self->scanner)) && next->precedence >= min_precedence;) {
    EverestExpression node = {next->op, .location = everest_scanner_take(self->scanner).location,
                              .operands = {left}};
    node.operands[1] = parse_binary(self, next->precedence + 1);
    left = new_node(self->scanner, node);
  }
  return left;
}

EverestExpression *everest_expression_read(EverestScanner *scanner, EverestResolver *resolve,
                                           gpointer data)
{
  everest_scanner_nest(scanner);
  EverestExpression *result = parse_binary(&(Parser){scanner, resolve, data}, 0);
  EverestExpression node = {EVEREST_OP_ITE, .location = scanner->token.location,
                            .operands = {result}};
  if (everest_scanner_accept(scanner, "?")) {
    node.operands[1] = everest_expression_read(scanner, resolve, data);
    everest_scanner_expect(scanner, ":");
    node.operands[2] = everest_expression_read(scanner, resolve, data);
    result = new_node(scanner, node);
  }
  scanner->depth--;
  return result;
}

EverestExpression *everest_expression_finish(EverestExpression *parsed, EverestScanner *scanner,
                                             GError **error)
{
  g_autoptr(EverestExpression) self = parsed;
  if (scanner->token.kind != EVEREST_TOKEN_END)
    everest_scanner_reject(scanner, _("expected an operator"));
  return everest_scanner_finish(scanner, error) ? g_steal_pointer(&self) : nullptr;
}

EverestExpression *everest_expression_parse(const char *text, EverestPlace start,
                                            EverestResolver *resolve, gpointer data, GError **error)
{
  EverestScanner scanner;
  everest_scanner_init(&scanner, text, start, nullptr);
  return everest_expression_finish(everest_expression_read(&scanner, resolve, data), &scanner,
                                   error);
}

EverestExpression *everest_expression_read_sum(EverestScanner *scanner, EverestResolver *resolve,
                                               gpointer data)
{
  return parse_binary(&(Parser){scanner, resolve, data}, SUM_PRECEDENCE);
}
