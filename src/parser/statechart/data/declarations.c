/* Reads `@var x: TYPE = e`, `@const N = e`, typed parameters and time events. */
#include "base/i18n.h"
#include "parser/statechart/behaviour.h"
#include "parser/statechart/data/compiler.h"
#include "parser/statechart/data/effects.h"

static const struct {
  const char *names;
  double microseconds;
} TIME_UNITS[] = {
    {" us µs ", 1},
    {" ms msec millisecond milliseconds ", 1e3},
    {" s sec secs second seconds ", 1e6},
    {" min mins minute minutes ", 60e6},
    {" h hour hours ", 3600e6},
    {" d day days ", 86400e6},
};

static void add_constant(EverestChartCompiler *self, const char *name, EverestType type,
                         gint64 value)
{
  if (everest_add_name(&self->constant_names, name) == self->constants.len)
    everest_vec_push(&self->constants, (EverestExpression){.type = type, .number = value});
}

static bool is_declared(const EverestChartCompiler *self, const char *name)
{
  return everest_find_name(&self->constant_names, name) != EVEREST_NONE ||
         everest_find_name(&self->variable_names, name) != EVEREST_NONE;
}

EverestDomain everest_compiler_read_domain(EverestChartCompiler *self, EverestScanner *scanner)
{
  EverestNameScope scope = {self, .is_constant = true};
  EverestLocation location = scanner->token.location;
  EverestDomain domain =
      everest_domain_read(scanner, &self->data->symbols, everest_scope_resolve, &scope);
  for (gsize i = 0; i < domain.symbols.len; i++) {
    const char *name = everest_interner_string(&self->data->symbols, domain.symbols.data[i]);
    guint32 known = everest_find_name(&self->constant_names, name);
    if (known == EVEREST_NONE ? is_declared(self, name)
                              : self->constants.data[known].type != EVEREST_TYPE_ENUM)
      everest_scanner_fail(scanner, location, _("“%s” is already declared"), name);
    add_constant(self, name, EVEREST_TYPE_ENUM, domain.symbols.data[i]);
  }
  self->has_explicit_types = true;
  return domain;
}

guint32 everest_compiler_add_variable(EverestChartCompiler *self, const char *name,
                                      EverestDomain domain, guint32 line)
{
  EverestChartData *data = self->data;
  everest_vec_push(&data->variables,
                   (EverestChartVariable){g_string_chunk_insert(self->chart->strings, name), domain,
                                          (guint32)data->initial_values.len, .line = line});
  bool starts_at_zero = domain.capacity || everest_domain_contains(&domain, 0);
  gint64 initial = starts_at_zero ? 0 : everest_domain_get_value(&domain, 0);
  for (guint32 i = 0; i <= domain.capacity; i++)
    everest_vec_push(&data->initial_values, everest_make_value(initial));
  return everest_add_name(&self->variable_names, name);
}

static bool define_constant(EverestChartCompiler *self, const char *name,
                            const EverestExpression *value)
{
  EverestEvaluator evaluator = {};
  if (!everest_expression_require_type(value, EVEREST_TYPE_ANY, false, self->chart->path,
                                       self->error))
    return false;
  add_constant(self, name, value->type, everest_expression_evaluate(value, &evaluator).number);
  return !evaluator.status || everest_chart_fail_evaluation(self->chart, evaluator.status,
                                                            evaluator.failed, self->error);
}

static bool initialise_variable(EverestChartCompiler *self, guint32 index, EverestExpression *value)
{
  const EverestDomain *domain = &self->data->variables.data[index].domain;
  EverestChartAction action = {.line = value->location.line,
                               .variable = index,
                               .column = value->location.column,
                               .value = value};
  return everest_expression_require_type(value, domain->type, domain->capacity > 0,
                                         self->chart->path, self->error) &&
         everest_chart_assign(self->chart, &action, self->data->initial_values.data, self->error);
}

static char *read_declared_name(const EverestChartCompiler *self, EverestScanner *scanner)
{
  EverestToken first = everest_scanner_expect_name(scanner);
  GString *name = g_string_new(first.text);
  while (everest_scanner_accept(scanner, "."))
    g_string_append_printf(name, ".%s", everest_scanner_expect_name(scanner).text);
  if (is_declared(self, name->str))
    everest_scanner_fail(scanner, first.location, _("“%s” is already declared"), name->str);
  return g_string_free(name, FALSE);
}

static bool read_declaration(EverestChartCompiler *self, const EverestChartDeclaration *declaration)
{
  EverestPlace start;
  g_autofree char *text =
      everest_compiler_locate(self, declaration->line, declaration->text, &start);
  EverestScanner scanner;
  everest_scanner_init_dialect(&scanner, text, start, EVEREST_DIALECT_ACTION);
  everest_scanner_expect(&scanner, "@");
  bool is_constant = everest_scanner_accept(&scanner, "const");
  if (!is_constant)
    everest_scanner_expect(&scanner, "var");
  g_autofree char *name = read_declared_name(self, &scanner);
  guint32 index = EVEREST_NONE;
  if (!is_constant && everest_scanner_accept(&scanner, ":"))
    index = everest_compiler_add_variable(self, name, everest_compiler_read_domain(self, &scanner),
                                          declaration->line);
  g_autoptr(EverestExpression) value = nullptr;
  if (index == EVEREST_NONE || g_str_equal(scanner.token.text, "=")) {
    everest_scanner_expect(&scanner, "=");
    value = everest_expression_read(&scanner, everest_scope_resolve,
                                    &(EverestNameScope){self, .is_constant = true});
  }
  everest_scanner_accept(&scanner, ";");
  if (scanner.token.kind != EVEREST_TOKEN_END)
    everest_scanner_reject(&scanner, _("expected the end of the declaration"));
  if (!everest_scanner_finish(&scanner, self->error) ||
      (value && !everest_compiler_check_types(self, value)))
    return false;
  self->has_explicit_types = true;
  if (value && is_constant)
    return define_constant(self, name, value);
  if (value && index == EVEREST_NONE)
    index = everest_compiler_add_variable(self, name, everest_domain_make_full(value->type),
                                          declaration->line);
  self->data->variables.data[index].is_declared = true;
  return !value || initialise_variable(self, index, value);
}

bool everest_compiler_read_declarations(EverestChartCompiler *self)
{
  for (gsize i = 0; i < self->chart->declarations.len; i++)
    if (!everest_budget_check(self->budget, self->error) ||
        !read_declaration(self, &self->chart->declarations.data[i]))
      return false;
  return true;
}

/* Returns the duration of "?after(2s)" or "?after(LIMIT ms)", or -1. */
static gint64 parse_duration(const EverestChartCompiler *self, const char *label)
{
  const char *at = *label == '?' ? everest_chart_after_word(label + 1, "after") : nullptr;
  if (!at || *at != '(' || !g_str_has_suffix(at, ")"))
    return -1;
  g_autofree char *text = g_strstrip(g_strndup(at + 1, strlen(at) - 2));
  char *unit = text + strcspn(text, " ");
  guint32 constant =
      everest_interner_find_string(&self->constant_names, text, (gsize)(unit - text));
  double count = -1;
  if (g_ascii_isdigit(*text))
    count = g_ascii_strtod(text, &unit);
  else if (constant != EVEREST_NONE && self->constants.data[constant].type == EVEREST_TYPE_INT)
    count = (double)self->constants.data[constant].number;
  g_autofree char *word = g_strdup_printf(" %s ", g_strchug(unit));
  for (gsize i = 0; i < G_N_ELEMENTS(TIME_UNITS) && count >= 0; i++)
    if (strstr(TIME_UNITS[i].names, word))
      return (gint64)MIN(count * TIME_UNITS[i].microseconds + 0.5, 1e18);
  return -1;
}

/* Returns what follows "name:" in `argument`, or nullptr. */
static const char *find_type(const char *argument)
{
  const char *colon = argument;
  while (everest_chart_is_name_byte(*colon))
    colon++;
  bool has_name = colon > argument;
  colon = everest_chart_skip_spaces(colon);
  return has_name && *colon == ':' && colon[1] != ':' ? everest_chart_skip_spaces(colon + 1)
                                                      : nullptr;
}

static bool is_type(const char *text)
{
  const char *range = strstr(text, "..");
  return g_str_equal(text, "bool") || g_str_equal(text, "int") ||
         (*text == '{' && !strchr(text, ':')) || g_str_has_prefix(text, "list<") ||
         (range && range[2] != '.' && *text != '"');
}

static bool read_parameter(EverestChartCompiler *self, EverestChartArgument *argument,
                           const char *text, EverestPlace start)
{
  EverestScanner scanner;
  everest_scanner_init_dialect(&scanner, text, start, EVEREST_DIALECT_ACTION);
  argument->name =
      g_string_chunk_insert(self->chart->strings, everest_scanner_expect_name(&scanner).text);
  everest_add_name(&self->parameter_names, argument->name);
  everest_scanner_expect(&scanner, ":");
  if (g_str_equal(scanner.token.text, "list"))
    everest_scanner_fail(&scanner, scanner.token.location,
                         _("a parameter cannot be a list; send its items one at a time"));
  argument->domain = everest_compiler_read_domain(self, &scanner);
  if (scanner.token.kind != EVEREST_TOKEN_END)
    everest_scanner_reject(&scanner, _("expected the end of the declaration"));
  return everest_scanner_finish(&scanner, self->error);
}

/* If the label of `action` has a parameter, gives it all its arguments, the computed ones blank. */
static bool read_signature(EverestChartCompiler *self, EverestChartAction *action)
{
  g_auto(EverestCall) call = {};
  bool has_parameter = false, has_unknown_type = false;
  everest_call_split(&call, action->name);
  for (gsize i = 0; i < call.arguments.len; i++) {
    const char *type = find_type(call.arguments.data[i]);
    has_parameter |= type && is_type(type);
    has_unknown_type |= type && g_ascii_isalpha(*type);
  }
  if (!has_parameter) {
    if (has_unknown_type)
      everest_compiler_warn_of_label(self, action);
    return true;
  }
  everest_compiler_locate_call(self, action, &call);
  for (gsize i = 0; i < call.arguments.len; i++) {
    everest_vec_push(&action->arguments, (EverestChartArgument){});
    if ((find_type(call.arguments.data[i]) || *action->name == '?') &&
        !read_parameter(self, &action->arguments.data[i], call.arguments.data[i],
                        everest_call_locate_argument(&call, i)))
      return false;
  }
  return true;
}

bool everest_compiler_read_signatures(EverestChartCompiler *self)
{
  for (gsize i = 0; i < self->data->actions.len; i++) {
    EverestChartAction *action = &self->data->actions.data[i];
    if (action->kind != EVEREST_ACTION_LABEL)
      continue;
    if (!everest_budget_tick(self->budget, i, self->error) || !read_signature(self, action))
      return false;
    action->duration_us = parse_duration(self, action->name);
  }
  return true;
}
