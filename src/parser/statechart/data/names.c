/* Resolves the names in a chart's expressions. */
#include "base/i18n.h"
#include "parser/statechart/data/compiler.h"

/* Longer lines get no columns: minified JSON has a whole model on one line. */
constexpr gsize MAX_SEARCHED_BYTES = 1024;

static const EverestChartArgument *find_bound(const EverestChartData *data, guint32 first,
                                              guint32 end, const char *name)
{
  while (end-- > first) {
    const EverestChartAction *action = &data->actions.data[end];
    for (gsize i = 0; i < action->arguments.len; i++)
      if (!g_strcmp0(action->arguments.data[i].name, name))
        return &action->arguments.data[i];
  }
  return nullptr;
}

static const EverestChartArgument *find_in_trigger(const EverestChartData *data, guint32 transition,
                                                   const char *name)
{
  guint32 trigger = data->transitions[transition].trigger;
  return trigger == EVEREST_NONE ? nullptr : find_bound(data, trigger, trigger + 1, name);
}

/* Searches backwards from the source of `transition`, through pseudostates. */
static const EverestChartArgument *find_upstream(EverestChartCompiler *self, guint32 transition,
                                                 const char *name, bool *is_ambiguous)
{
  const EverestChartArgument *result = nullptr;
  bool has_unbound_path = false;
  g_auto(EverestIds) pending = {};
  everest_vec_push(&pending, transition);
  self->search_count++;
  while (pending.len) {
    guint32 vertex = self->chart->transitions.data[everest_vec_pop(&pending)].sources.data[0];
    const EverestIds *incoming = &self->incoming[vertex];
    has_unbound_path |= !incoming->len;
    for (gsize i = 0; i < incoming->len && self->visited_by[vertex] != self->search_count; i++) {
      const EverestIds *steps = &self->chart->transitions.data[incoming->data[i]].steps;
      const EverestChartArgument *found =
          steps->len ? find_bound(self->data, steps->data[0], everest_vec_last(steps) + 1, name)
                     : nullptr;
      if (!found && !(found = find_in_trigger(self->data, incoming->data[i], name))) {
        everest_vec_push(&pending, incoming->data[i]);
        continue;
      }
      *is_ambiguous |=
          result && (result->slot != found->slot || result->domain.type != found->domain.type);
      result = found;
    }
    self->visited_by[vertex] = self->search_count;
  }
  *is_ambiguous |= result && has_unbound_path;
  return result;
}

const EverestChartArgument *everest_scope_find_parameter(const EverestNameScope *scope,
                                                         const char *name, bool *is_ambiguous)
{
  EverestChartCompiler *self = scope->compiler;
  if (scope->is_constant || everest_find_name(&self->parameter_names, name) == EVEREST_NONE)
    return nullptr;
  const EverestChartArgument *found =
      find_bound(self->data, scope->first_action, scope->action, name);
  if (found || scope->transition == EVEREST_NONE)
    return found;
  found = find_in_trigger(self->data, scope->transition, name);
  return found ? found : find_upstream(self, scope->transition, name, is_ambiguous);
}

void everest_compiler_add_environment(EverestChartCompiler *self, const char *name,
                                      EverestExpression *leaf)
{
  EverestChartData *data = self->data;
  guint32 index = everest_add_name(&data->environment_names, name);
  if (index == data->environment_domains.len)
    everest_vec_push(&data->environment_domains, (EverestDomain){.type = EVEREST_TYPE_ANY});
  leaf->op = EVEREST_OP_PARAMETER;
  leaf->type = EVEREST_TYPE_ANY;
  leaf->number = index;
}

static bool is_token(const EverestScanner *scanner, const char *text)
{
  return g_str_equal(scanner->token.text, text);
}

static void append_brackets(EverestScanner *scanner, GString *name)
{
  gint64 depth = 0;
  do {
    if (scanner->token.kind == EVEREST_TOKEN_END) {
      everest_scanner_expect(scanner, ")");
      return;
    }
    depth += is_token(scanner, "(") + is_token(scanner, "[");
    depth -= is_token(scanner, ")") + is_token(scanner, "]");
    g_string_append(name, everest_scanner_take(scanner).text);
  } while (depth);
}

/* Consumes a name with its members and calls, such as `door.isOpen()`, and with its subscripts
 * unless it is a list variable. */
static char *read_compound_name(const EverestChartCompiler *self, EverestScanner *scanner)
{
  GString *name = g_string_new(everest_scanner_take(scanner).text);
  for (;;) {
    guint32 index = everest_find_name(&self->variable_names, name->str);
    const EverestChartVariable *variable =
        index == EVEREST_NONE ? nullptr : &self->data->variables.data[index];
    bool is_typed = variable && variable->is_declared && !variable->is_environment;
    if (is_token(scanner, ".") || is_token(scanner, "::") || is_token(scanner, "->")) {
      g_string_append(name, everest_scanner_take(scanner).text);
      g_string_append(name, everest_scanner_expect_name(scanner).text);
    } else if (is_token(scanner, "(") || (is_token(scanner, "[") && !is_typed)) {
      append_brackets(scanner, name);
    } else {
      return g_string_free(name, FALSE);
    }
  }
}

static void set_slot(EverestExpression *leaf, const EverestDomain *domain, guint32 slot)
{
  leaf->op = EVEREST_OP_VARIABLE;
  leaf->type = domain->type;
  leaf->is_list = domain->capacity > 0;
  leaf->number = slot;
}

bool everest_scope_resolve(EverestScanner *scanner, EverestExpression *leaf, gpointer data)
{
  EverestNameScope *scope = data;
  EverestChartCompiler *self = scope->compiler;
  if (scanner->token.kind == EVEREST_TOKEN_STRING) {
    scope->has_string = true;
    leaf->type = EVEREST_TYPE_ENUM;
    leaf->number = everest_symbol_read(scanner, &self->data->symbols);
    return true;
  }
  if (scanner->token.kind != EVEREST_TOKEN_NAME)
    return false;
  scope->has_name = true;
  g_autofree char *name = read_compound_name(self, scanner);
  bool is_ambiguous = false;
  const EverestChartArgument *parameter = everest_scope_find_parameter(scope, name, &is_ambiguous);
  guint32 constant = everest_find_name(&self->constant_names, name);
  guint32 index = everest_find_name(&self->variable_names, name);
  const EverestChartVariable *variable =
      index == EVEREST_NONE ? nullptr : &self->data->variables.data[index];
  if (is_ambiguous) {
    scope->is_fatal = true;
    everest_scanner_fail(scanner, leaf->location,
                         _("“%s” is not the same parameter on every transition that leads here; "
                           "assign it to a variable"),
                         name);
  } else if (parameter) {
    set_slot(leaf, &parameter->domain, parameter->slot);
  } else if (constant != EVEREST_NONE) {
    leaf->type = self->constants.data[constant].type;
    leaf->number = self->constants.data[constant].number;
  } else if (scope->is_constant) {
    everest_scanner_fail(scanner, leaf->location,
                         _("“%s” is not a constant; declare it above with @const"), name);
  } else if (variable && !variable->is_environment) {
    set_slot(leaf, &variable->domain, variable->slot);
  } else {
    scope->has_environment = true;
    everest_compiler_add_environment(self, name, leaf);
  }
  return true;
}

static bool makes_list(const EverestExpression *node)
{
  return node && (node->is_list || node->op == EVEREST_OP_APPEND || node->op == EVEREST_OP_TAIL);
}

/* An environment value is no list. Its length becomes a value of its own, and any other use as a
 * list fails `scanner`, so that the text is prose. */
static void resolve_environment_lists(EverestChartCompiler *self, EverestScanner *scanner,
                                      EverestExpression *node)
{
  EverestExpression **operands = node->operands;
  for (guint i = 0; i < 3 && operands[i]; i++)
    resolve_environment_lists(self, scanner, operands[i]);
  if (!operands[0] || operands[0]->op != EVEREST_OP_PARAMETER)
    return;
  if (node->op == EVEREST_OP_LENGTH) {
    g_autofree char *name =
        g_strdup_printf("len(%s)", everest_interner_string(&self->data->environment_names,
                                                           (guint32)operands[0]->number));
    g_clear_pointer(&operands[0], everest_expression_free);
    everest_compiler_add_environment(self, name, node);
    self->data->environment_domains.data[node->number] = (EverestDomain){.range = {0, G_MAXINT64}};
  } else if ((node->op >= EVEREST_OP_APPEND && node->op <= EVEREST_OP_CONTAINS) ||
             (everest_op_is_comparison(node->op) && makes_list(operands[1]))) {
    everest_scanner_fail(scanner, node->location, _("this value cannot be computed"));
  }
}

EverestExpression *everest_scope_parse(EverestNameScope *scope, const char *text,
                                       EverestPlace start, EverestDialect dialect, GError **error)
{
  EverestScanner scanner;
  everest_scanner_init_dialect(&scanner, text, start, dialect);
  EverestExpression *expression = everest_expression_read(&scanner, everest_scope_resolve, scope);
  scope->is_fatal |= scanner.too_deep;
  if (!scanner.error)
    resolve_environment_lists(scope->compiler, &scanner, expression);
  return everest_expression_finish(expression, &scanner, error);
}

/* Returns the end of `text` in `source`, ignoring spaces, or nullptr if they differ. */
static const char *match_text(const char *source, const char *text)
{
  for (; *text; text++) {
    if (*text == ' ')
      continue;
    source += strspn(source, " \t");
    if (*source++ != *text)
      return nullptr;
  }
  return source;
}

static bool is_word_byte(char c)
{
  return g_ascii_isalnum(c) || c == '_';
}

char *everest_compiler_locate(const EverestChartCompiler *self, guint32 line, const char *text,
                              EverestPlace *start)
{
  *start = (EverestPlace){self->chart->path, line, 1};
  if (!line || line > self->lines->len)
    return g_strdup(text);
  const char *begin = self->lines->pdata[line - 1];
  gsize length = strnlen(begin, MAX_SEARCHED_BYTES);
  if (length == MAX_SEARCHED_BYTES && !memchr(begin, '\n', length))
    return g_strdup(text);
  for (const char *at = begin; *at && *at != '\n' && *at != '\r'; at++) {
    const char *end = *at == *text ? match_text(at, text) : nullptr;
    if (!end || (at > begin && is_word_byte(at[-1])) || is_word_byte(*end))
      continue;
    start->column += (guint)g_utf8_pointer_to_offset(begin, at);
    return g_strndup(at, (gsize)(end - at));
  }
  return g_strdup(text);
}

static const EverestChartVariable *find_enumeration(const EverestChartData *data,
                                                    const EverestExpression *node)
{
  for (gsize i = 0; node->op == EVEREST_OP_VARIABLE && i < data->variables.len; i++)
    if (data->variables.data[i].slot == node->number && data->variables.data[i].domain.symbols.len)
      return &data->variables.data[i];
  return nullptr;
}

bool everest_compiler_check_types(const EverestChartCompiler *self, EverestExpression *expression)
{
  const char *path = self->chart->path;
  if (!everest_expression_check_types(expression, path, self->error))
    return false;
  g_autoptr(GPtrArray) comparisons = g_ptr_array_new();
  everest_expression_list_comparisons(expression, comparisons);
  for (guint i = 0; i < 2 * comparisons->len; i++) {
    const EverestExpression *comparison = comparisons->pdata[i / 2];
    const EverestExpression *value = comparison->operands[i % 2];
    const EverestChartVariable *variable =
        value->op == EVEREST_OP_NUMBER && value->type == EVEREST_TYPE_ENUM
            ? find_enumeration(self->data, comparison->operands[1 - i % 2])
            : nullptr;
    if (variable && !everest_domain_contains(&variable->domain, value->number))
      return everest_error_at(
          self->error, (EverestPlace){path, value->location.line, value->location.column},
          _("“%s” is not a value of %s"),
          everest_interner_string(&self->data->symbols, (guint32)value->number), variable->name);
  }
  return true;
}
