/* Compiles guards, in which prose is a Boolean environment value, and infers the types of all
 * environment values. */
#include "base/i18n.h"
#include "parser/statechart/behaviour.h"
#include "parser/statechart/data/compiler.h"

static const struct {
  const char *text;
  EverestOp op;
} CONNECTIVES[] = {{"||", EVEREST_OP_OR},
                   {" or ", EVEREST_OP_OR},
                   {"&&", EVEREST_OP_AND},
                   {" and ", EVEREST_OP_AND}};

/* In prose, the first of a pair is the negation of the second. */
static const char *const COMPLEMENTS[][2] = {{"!=", "=="}, {"<=", ">"}, {">=", "<"},
                                             {"≠", "="},   {"≤", ">"},  {"≥", "<"}};

typedef struct {
  EverestNameScope scope;
  const char *text; /* the whole guard */
  EverestPlace start;
} GuardParser;

/* Returns the first `token` in `text` outside brackets, or nullptr. */
static const char *find_outer_token(const char *text, const char *token)
{
  for (; text && *text; text = everest_chart_skip_token(text))
    if (!g_ascii_strncasecmp(text, token, strlen(token)))
      return text;
  return nullptr;
}

static EverestExpression *new_proposition(EverestChartCompiler *compiler, const char *name,
                                          EverestPlace start)
{
  EverestExpression leaf = {.location = {(guint32)start.line, start.column}};
  everest_compiler_add_environment(compiler, name, &leaf);
  return g_memdup2(&leaf, sizeof leaf);
}

static EverestExpression *parse_prose(EverestChartCompiler *compiler, const char *text,
                                      EverestPlace start)
{
  g_autoptr(GString) name = g_string_new(text);
  while (g_string_replace(name, "  ", " ", 0))
    ;
  for (gsize i = 0; i < G_N_ELEMENTS(COMPLEMENTS); i++)
    if (find_outer_token(text, COMPLEMENTS[i][0]) &&
        g_string_replace(name, COMPLEMENTS[i][0], COMPLEMENTS[i][1], 1))
      return everest_expression_negate(new_proposition(compiler, name->str, start));
  return new_proposition(compiler, name->str, start);
}

/* Whether `text` compares a declared variable or a parameter, so that it cannot be prose. */
static bool is_meant_as_expression(const GuardParser *self, const char *text)
{
  const EverestChartCompiler *compiler = self->scope.compiler;
  const char *end = text;
  while (everest_chart_is_name_byte(*end))
    end++;
  g_autofree char *name = g_strndup(text, (gsize)(end - text));
  guint32 index = everest_find_name(&compiler->variable_names, name);
  return strchr("<>=!+-*/%&|[", *everest_chart_skip_spaces(end)) &&
         ((index != EVEREST_NONE && compiler->data->variables.data[index].is_declared) ||
          everest_scope_find_parameter(&self->scope, name, &(bool){}));
}

static EverestExpression *parse_part(GuardParser *self, const char *begin, const char *end,
                                     guint depth);

static EverestExpression *parse_connective(GuardParser *self, EverestOp op,
                                           const char *const bounds[4], guint depth)
{
  g_autoptr(EverestExpression) left = parse_part(self, bounds[0], bounds[1], depth);
  EverestExpression *right = left ? parse_part(self, bounds[2], bounds[3], depth) : nullptr;
  return right ? everest_expression_new_binary(op, g_steal_pointer(&left), right) : nullptr;
}

/* Parses an expression, or else takes it apart until the prose in it is isolated. */
static EverestExpression *parse_part(GuardParser *self, const char *begin, const char *end,
                                     guint depth)
{
  EverestChartCompiler *compiler = self->scope.compiler;
  while (begin < end && g_ascii_isspace(*begin))
    begin++;
  g_autofree char *text = g_strchomp(g_strndup(begin, (gsize)(end - begin)));
  end = begin + strlen(text);
  EverestPlace start = self->start;
  start.column += (guint)g_utf8_pointer_to_offset(self->text, begin);
  g_autoptr(GError) error = nullptr;
  EverestExpression *parsed =
      everest_scope_parse(&self->scope, text, start, EVEREST_DIALECT_GUARD, &error);
  if (parsed)
    return parsed;
  bool is_fatal = self->scope.is_fatal || depth++ > EVEREST_MAX_NESTING;
  for (gsize i = 0; i < G_N_ELEMENTS(CONNECTIVES) && !is_fatal; i++) {
    const char *found = find_outer_token(text, CONNECTIVES[i].text);
    const char *at = found ? begin + (found - text) : nullptr;
    if (at)
      return parse_connective(self, CONNECTIVES[i].op,
                              (const char *[]){begin, at, at + strlen(CONNECTIVES[i].text), end},
                              depth);
  }
  if (is_fatal || (*text && is_meant_as_expression(self, text))) {
    g_propagate_error(compiler->error, g_steal_pointer(&error));
    return nullptr;
  }
  const char *operand = *text == '!' ? text + 1 : everest_chart_after_word(text, "not");
  if (operand) {
    parsed = parse_part(self, begin + (operand - text), end, depth);
    return parsed ? everest_expression_negate(parsed) : nullptr;
  }
  if (*text == '(' && everest_chart_skip_token(text) == text + strlen(text))
    return parse_part(self, begin + 1, end - 1, depth);
  return parse_prose(compiler, text, start);
}

static bool has_branch(const EverestChart *chart, const EverestVertex *vertex, const char *guard)
{
  for (gsize i = 0; i < vertex->outgoing.len; i++) {
    const char *text = chart->transitions.data[vertex->outgoing.data[i]].guard_text;
    if (text && !g_ascii_strcasecmp(text, guard))
      return true;
  }
  return false;
}

/* In a flowchart, "yes" and "no", or "true" and "false", answer the question that the vertex asks.
 * Returns nullptr for any other guard. */
static EverestExpression *parse_answer(const GuardParser *self, guint32 source)
{
  EverestChartCompiler *compiler = self->scope.compiler;
  const EverestVertex *vertex = &compiler->chart->vertices.data[source];
  bool has_truth_values = has_branch(compiler->chart, vertex, "false");
  bool is_yes = !g_ascii_strcasecmp(self->text, has_truth_values ? "true" : "yes");
  if (!everest_vertex_is_pseudostate(vertex) ||
      everest_find_name(&compiler->variable_names, self->text) != EVEREST_NONE ||
      (!is_yes && g_ascii_strcasecmp(self->text, has_truth_values ? "false" : "no") != 0))
    return nullptr;
  g_autofree char *name = g_strconcat(vertex->name, "?", nullptr);
  EverestExpression *answer = new_proposition(compiler, name, self->start);
  return is_yes ? answer : everest_expression_negate(answer);
}

static bool parse_guard(EverestChartCompiler *self, guint32 index)
{
  const EverestChartTransition *transition = &self->chart->transitions.data[index];
  GuardParser parser = {.scope = {self, .transition = index}};
  g_autofree char *text = everest_compiler_locate(self, (guint32)transition->line,
                                                  transition->guard_text, &parser.start);
  parser.text = text;
  EverestExpression *guard = parse_answer(&parser, transition->sources.data[0]);
  if (!guard)
    guard = parse_part(&parser, text, text + strlen(text), 0);
  self->data->transitions[index].guard = guard;
  return guard != nullptr;
}

static EverestType get_type(const EverestChartData *data, const EverestExpression *node)
{
  if (node->op == EVEREST_OP_PARAMETER)
    return data->environment_domains.data[node->number].type;
  if (node->op == EVEREST_OP_ITE || node->op == EVEREST_OP_APPEND)
    return get_type(data, node->operands[1]);
  if (node->op == EVEREST_OP_INDEX || node->op == EVEREST_OP_TAIL)
    return get_type(data, node->operands[0]);
  return everest_op_is_predicate(node->op) || node->op == EVEREST_OP_CONTAINS ? EVEREST_TYPE_BOOL
                                                                              : node->type;
}

/* Returns the type that `node` requires of its operand `index`, or EVEREST_TYPE_ANY. */
static EverestType get_operand_type(const EverestChartData *data, const EverestExpression *node,
                                    guint index, EverestType fallback)
{
  EverestOp op = node->op;
  if (op == EVEREST_OP_AND || op == EVEREST_OP_OR || (op == EVEREST_OP_ITE && !index) ||
      (op == EVEREST_OP_EQ && !node->operands[0]->location.line))
    return EVEREST_TYPE_ANY;
  if (op != EVEREST_OP_EQ && op != EVEREST_OP_NE && op != EVEREST_OP_CONTAINS)
    return EVEREST_TYPE_INT;
  EverestType type = get_type(data, node->operands[1 - index]);
  return type == EVEREST_TYPE_ANY ? fallback : type;
}

/* Types the environment values in `node` by their use, and returns whether it typed any. */
static bool infer_environment(EverestChartData *data, const EverestExpression *node,
                              EverestType fallback)
{
  bool changed = false;
  for (guint i = 0; i < 3 && node->operands[i]; i++) {
    const EverestExpression *operand = node->operands[i];
    changed |= infer_environment(data, operand, fallback);
    if (operand->op != EVEREST_OP_PARAMETER || get_type(data, operand) != EVEREST_TYPE_ANY)
      continue;
    EverestType type = get_operand_type(data, node, i, fallback);
    data->environment_domains.data[operand->number] = everest_domain_make_full(type);
    changed |= type != EVEREST_TYPE_ANY;
  }
  return changed;
}

/* What is only ever tested is a Boolean. */
static void apply_environment_types(EverestChartData *data, EverestExpression *node)
{
  for (guint i = 0; i < 3 && node->operands[i]; i++)
    apply_environment_types(data, node->operands[i]);
  if (node->op != EVEREST_OP_PARAMETER)
    return;
  if (get_type(data, node) == EVEREST_TYPE_ANY)
    data->environment_domains.data[node->number] = everest_domain_make_full(EVEREST_TYPE_BOOL);
  node->type = get_type(data, node);
}

static void infer_environment_types(EverestChartData *data)
{
  for (gsize i = 0; i < data->variables.len; i++) {
    const EverestChartVariable *variable = &data->variables.data[i];
    guint32 index = everest_find_name(&data->environment_names, variable->name);
    if (index != EVEREST_NONE && variable->is_declared && !variable->domain.capacity)
      data->environment_domains.data[index] = everest_domain_copy(&variable->domain);
  }
  for (guint pass = 0; pass < 2;) {
    bool changed = false;
    for (gsize i = 0; i < data->transition_count; i++)
      if (data->transitions[i].guard)
        changed |= infer_environment(data, data->transitions[i].guard,
                                     pass ? EVEREST_TYPE_INT : EVEREST_TYPE_ANY);
    pass += !changed;
  }
}

bool everest_compiler_compile_guards(EverestChartCompiler *self)
{
  EverestChartData *data = self->data;
  EverestChart *chart = self->chart;
  for (guint32 i = 0; i < chart->transitions.len; i++)
    if (chart->transitions.data[i].guard_text &&
        (!everest_budget_check(self->budget, self->error) || !parse_guard(self, i)))
      return false;
  infer_environment_types(data);
  g_autoptr(GPtrArray) open_guards = everest_strings_new();
  g_auto(EverestInterner) seen = {};
  for (gsize i = 0; i < chart->transitions.len; i++) {
    EverestExpression *guard = data->transitions[i].guard;
    const char *text = chart->transitions.data[i].guard_text;
    if (!guard || !text)
      continue;
    apply_environment_types(data, guard);
    if (!everest_compiler_check_types(self, guard) ||
        !everest_expression_require_condition(guard, chart->path, self->error))
      return everest_compiler_add_script_to_error(self, (guint32)i, text, true);
    if (everest_expression_has_leaf(guard, EVEREST_OP_PARAMETER, -1) &&
        everest_add_name(&seen, text) == open_guards->len)
      everest_strings_add(open_guards, "[%s]", text);
  }
  g_autofree char *listed = everest_strings_join(open_guards, ", ");
  if (open_guards->len)
    everest_strings_add(chart->notes,
                        everest_ngettext("%s: this guard may hold or not: %s",
                                         "%s: each of these guards may hold or not: %s",
                                         open_guards->len),
                        chart->path, listed);
  return true;
}
