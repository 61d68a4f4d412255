/* Compiles assignments and outputs with values, and infers the undeclared variables. */
#include "base/i18n.h"
#include "expression/assignment.h"
#include "parser/statechart/data/compiler.h"

typedef struct {
  char *text, *name;
  EverestPlace start;
  EverestAssignment parts;
} Assignment;

static void clear_assignment(Assignment *self)
{
  g_free(self->text);
  g_free(self->name);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Assignment, clear_assignment)

static Assignment split_assignment(const EverestChartCompiler *self,
                                   const EverestChartAction *action)
{
  Assignment result = {};
  result.text = everest_compiler_locate(self, action->line, action->name, &result.start);
  if (!everest_assignment_split(result.text, &result.parts)) {
    g_free(result.text);
    result.text = g_strdup(action->name);
    everest_assignment_split(result.text, &result.parts);
  }
  result.name = g_strndup(result.parts.name, result.parts.name_length);
  return result;
}

static bool add_target(EverestChartCompiler *self, guint32 index)
{
  EverestChartAction *action = &self->data->actions.data[index];
  g_auto(Assignment) assignment = split_assignment(self, action);
  EverestNameScope scope = everest_compiler_get_scope(self, index);
  if (everest_find_name(&self->constant_names, assignment.name) != EVEREST_NONE ||
      everest_scope_find_parameter(&scope, assignment.name, &(bool){}))
    return everest_error_at(self->error, assignment.start,
                            _("“%s” is a constant or a parameter, so it cannot be assigned"),
                            assignment.name);
  action->column = assignment.start.column;
  action->variable = everest_find_name(&self->variable_names, assignment.name);
  if (action->variable == EVEREST_NONE)
    action->variable = everest_compiler_add_variable(
        self, assignment.name, everest_domain_make_full(EVEREST_TYPE_INT), action->line);
  return !assignment.parts.has_subscript ||
         !self->data->variables.data[action->variable].is_declared ||
         everest_error_at(self->error, assignment.start,
                          _("an item cannot be assigned; assign all of %s"), assignment.name);
}

/* Triggers share slots by position, because a step has one event. */
static void allocate_parameters(EverestChartData *data)
{
  guint32 first = data->first_parameter_slot = (guint32)data->initial_values.len, next = first;
  for (guint pass = 0; pass < 2; pass++)
    for (guint32 i = 0; i < data->actions.len; i++) {
      EverestChartAction *action = &data->actions.data[i];
      bool is_trigger =
          action->transition != EVEREST_NONE && data->transitions[action->transition].trigger == i;
      for (guint32 k = 0; k < action->arguments.len && is_trigger == !pass; k++) {
        action->arguments.data[k].slot = is_trigger ? first + k : next;
        next = MAX(next, action->arguments.data[k].slot + 1);
      }
    }
  while (data->initial_values.len < next)
    everest_vec_push(&data->initial_values, everest_make_value(0));
}

/* Sets the `value` of an assignment, to nullptr if it cannot be computed. */
static bool parse_value(EverestChartCompiler *self, guint32 index)
{
  EverestChartAction *action = &self->data->actions.data[index];
  const EverestChartVariable *variable = &self->data->variables.data[action->variable];
  g_auto(Assignment) assignment = split_assignment(self, action);
  EverestNameScope scope = everest_compiler_get_scope(self, index);
  EverestPlace start = assignment.start;
  const char *text = assignment.parts.value;
  start.column += text ? (guint)g_utf8_pointer_to_offset(assignment.text, text) : 0;
  g_autoptr(GError) error = nullptr;
  g_autoptr(EverestExpression) value =
      everest_scope_parse(&scope, text ? text : "1", start, EVEREST_DIALECT_ACTION, &error);
  g_clear_pointer(&action->value, everest_expression_free);
  if (!value && (scope.is_fatal || (variable->is_declared && !scope.has_environment))) {
    g_propagate_error(self->error, g_steal_pointer(&error));
    return false;
  }
  if (!value || scope.has_environment || assignment.parts.has_subscript)
    return true;
  action->value = g_steal_pointer(&value);
  if (assignment.parts.op != EVEREST_OP_NUMBER) {
    EverestExpression old_value = {EVEREST_OP_VARIABLE, variable->domain.type,
                                   variable->domain.capacity > 0, .number = variable->slot,
                                   .location = {action->line, action->column}};
    action->value = everest_expression_new_binary(
        assignment.parts.op, g_memdup2(&old_value, sizeof old_value), action->value);
  }
  return true;
}

/* An undeclared variable is an integer until a value of another type is assigned to it. */
static bool infer_variable(EverestChartCompiler *self, guint32 index, bool *changed)
{
  const EverestChartAction *action = &self->data->actions.data[index];
  EverestChartVariable *variable = &self->data->variables.data[action->variable];
  if (variable->is_environment)
    return true;
  if (!parse_value(self, index))
    return false;
  bool is_inferred = action->value && !variable->is_declared &&
                     everest_expression_check_types(action->value, nullptr, nullptr);
  if (!action->value || (is_inferred && action->value->is_list)) {
    *changed = variable->is_environment = true;
    everest_strings_add(self->chart->notes,
                        action->value ? _("%s:%u: %s is an environment value, because a list needs "
                                          "a capacity; declare it with @var")
                                      : _("%s:%u: %s is an environment value, because the value "
                                          "assigned here cannot be computed"),
                        self->chart->path, action->line, variable->name);
  } else if (is_inferred && variable->domain.type == EVEREST_TYPE_INT &&
             action->value->type != EVEREST_TYPE_INT) {
    variable->domain = everest_domain_make_full(action->value->type);
    *changed = true;
  }
  return true;
}

static bool check_assignment(EverestChartCompiler *self, EverestChartAction *action)
{
  const EverestChartVariable *variable = &self->data->variables.data[action->variable];
  if (variable->is_environment) {
    action->kind = EVEREST_ACTION_FORGET;
    return true;
  }
  return (everest_compiler_check_types(self, action->value) &&
          everest_expression_require_type(action->value, variable->domain.type,
                                          variable->domain.capacity > 0, self->chart->path,
                                          self->error)) ||
         everest_compiler_add_script_to_error(self, action->transition, action->name, false);
}

void everest_compiler_locate_call(const EverestChartCompiler *self,
                                  const EverestChartAction *action, EverestCall *call)
{
  const char *open = strchr(action->name, '(');
  g_autofree char *text =
      everest_compiler_locate(self, action->line, action->name + 1, &call->start);
  /* The source may spell the name otherwise, as in _link!send(x). */
  const char *name = open;
  while (name > action->name + 1 && name[-1] != '.')
    name--;
  if (call->start.column == 1) {
    g_free(text);
    text = everest_compiler_locate(self, action->line, name, &call->start);
  }
  everest_call_split(call, text);
}

void everest_compiler_warn_of_label(EverestChartCompiler *self, const EverestChartAction *action)
{
  if (!everest_strings_contain(self->literal_labels, action->name))
    everest_strings_add(self->literal_labels, "%s", action->name);
}

static void clear_arguments(EverestChartAction *action)
{
  for (gsize i = 0; i < action->arguments.len; i++)
    everest_expression_free(action->arguments.data[i].value);
  everest_vec_clear(&action->arguments);
}

/* An output stays as it is written unless all its arguments can be computed. */
static bool compile_output(EverestChartCompiler *self, guint32 index)
{
  EverestChartAction *action = &self->data->actions.data[index];
  bool has_parameter = action->arguments.len > 0;
  EverestNameScope scope = everest_compiler_get_scope(self, index);
  g_auto(EverestCall) call = {};
  everest_compiler_locate_call(self, action, &call);
  for (gsize i = 0; i < call.arguments.len; i++) {
    if (!has_parameter)
      everest_vec_push(&action->arguments, (EverestChartArgument){});
    EverestChartArgument *argument = &action->arguments.data[i];
    if (argument->name)
      continue;
    g_autoptr(GError) error = nullptr;
    EverestPlace start = everest_call_locate_argument(&call, i);
    argument->value =
        everest_scope_parse(&scope, call.arguments.data[i], start, EVEREST_DIALECT_ACTION, &error);
    if (argument->value && !scope.has_environment)
      continue;
    if (has_parameter || scope.is_fatal)
      return error ? (g_propagate_error(self->error, g_steal_pointer(&error)), false)
                   : everest_error_at(self->error, start, _("this value cannot be computed"));
    if (self->has_explicit_types)
      everest_compiler_warn_of_label(self, action);
    clear_arguments(action);
    return true;
  }
  if (!has_parameter && !scope.has_name && (scope.has_string || !self->has_explicit_types))
    clear_arguments(action);
  for (gsize i = 0; i < action->arguments.len; i++)
    if (action->arguments.data[i].value &&
        !everest_compiler_check_types(self, action->arguments.data[i].value))
      return false;
  return true;
}

static bool compile_label(EverestChartCompiler *self, guint32 index)
{
  EverestChartAction *action = &self->data->actions.data[index];
  if (*action->name == '!' && strchr(action->name, '(') && !compile_output(self, index))
    return false;
  if (action->arguments.len)
    action->name = g_strchomp(g_string_chunk_insert_len(self->chart->strings, action->name,
                                                        (gssize)strcspn(action->name, "(")));
  return true;
}

bool everest_compiler_compile_actions(EverestChartCompiler *self)
{
  EverestChartData *data = self->data;
  g_auto(EverestIds) assignments = {};
  for (guint32 i = 0; i < data->actions.len; i++)
    if (data->actions.data[i].kind == EVEREST_ACTION_ASSIGN) {
      everest_vec_push(&assignments, i);
      if (!everest_budget_check(self->budget, self->error) || !add_target(self, i))
        return false;
    }
  allocate_parameters(data);
  for (bool changed = true; changed;) {
    changed = false;
    for (gsize i = 0; i < assignments.len; i++)
      if (!everest_budget_check(self->budget, self->error) ||
          !infer_variable(self, assignments.data[i], &changed))
        return false;
  }
  for (guint32 i = 0; i < data->actions.len; i++)
    if (!everest_budget_tick(self->budget, i, self->error) ||
        !(data->actions.data[i].kind == EVEREST_ACTION_ASSIGN
              ? check_assignment(self, &data->actions.data[i])
              : compile_label(self, i)))
      return false;
  return true;
}
