#include "generation/symbolic/constraints.h"

/* Returns how often parameters occur in `node`, or at least 2 if one occurs nonlinearly. */
static guint count_parameters(const EverestChartData *data, const EverestExpression *node)
{
  if (!node)
    return 0;
  if (node->op == EVEREST_OP_VARIABLE)
    return node->number >= data->first_parameter_slot;
  guint count = 0, max_count = 0;
  for (gsize i = 0; i < G_N_ELEMENTS(node->operands); i++) {
    guint operand_count = count_parameters(data, node->operands[i]);
    count += operand_count;
    max_count = MAX(max_count, operand_count);
  }
  if (node->op == EVEREST_OP_AND || node->op == EVEREST_OP_OR)
    return max_count;
  bool is_linear = everest_op_is_comparison(node->op) || node->op == EVEREST_OP_ADD ||
                   node->op == EVEREST_OP_SUB || node->op == EVEREST_OP_MUL;
  return MIN(is_linear ? count : 2 * count, 2);
}

bool everest_condition_needs_solver(const EverestChart *chart, guint32 transition)
{
  return everest_chart_get_event(chart, transition) &&
         count_parameters(chart->data, chart->data->transitions[transition].condition) > 1;
}

static EverestValue add_term(EverestSolver *solver, const EverestDomain *domain)
{
  EverestValue term = everest_solver_add_variable(solver, domain->range);
  EverestValue is_member = everest_make_value(!domain->symbols.len);
  for (gsize i = 0; i < domain->symbols.len; i++) {
    EverestValue symbol = everest_make_value(domain->symbols.data[i]);
    EverestValue is_equal = everest_solver_apply(solver, EVEREST_OP_EQ, term, symbol, nullptr);
    is_member = everest_solver_apply(solver, EVEREST_OP_OR, is_member, is_equal, nullptr);
  }
  everest_solver_assert(solver, is_member, true);
  return term;
}

static void add_free_slots(const EverestChartData *data, EverestSolver *solver, EverestValue *slots)
{
  for (gsize i = data->first_parameter_slot; i < data->initial_values.len; i++)
    slots[i] = everest_solver_add_variable(solver, (EverestRange){G_MININT64, G_MAXINT64});
  for (gsize i = 0; i < data->variables.len; i++) {
    const EverestChartVariable *variable = &data->variables.data[i];
    const EverestDomain *domain = &variable->domain;
    if (variable->is_environment)
      continue;
    slots[variable->slot] =
        domain->capacity ? everest_solver_add_variable(solver, (EverestRange){0, domain->capacity})
                         : add_term(solver, domain);
    for (guint32 k = 0; k < domain->capacity; k++)
      slots[variable->slot + 1 + k] = add_term(solver, domain);
  }
}

bool everest_condition_solve(const EverestChart *chart, guint32 transition,
                             const EverestValue *variables, gint64 *arguments,
                             EverestSolver *solver, EverestSatResult *result, GError **error)
{
  const EverestChartData *data = chart->data;
  const EverestTransitionData *compiled = &data->transitions[transition];
  everest_solver_reset(solver);
  g_autofree EverestValue *slots = g_new(EverestValue, data->initial_values.len + 1);
  for (gsize i = 0; i < data->initial_values.len; i++)
    slots[i] = variables ? variables[i] : data->initial_values.data[i];
  if (!variables)
    add_free_slots(data, solver, slots);
  g_autofree EverestValue *environment = g_new(EverestValue, data->environment_domains.len + 1);
  for (gsize i = 0; i < data->environment_domains.len; i++)
    environment[i] = add_term(solver, &data->environment_domains.data[i]);
  const EverestChartAction *trigger =
      compiled->trigger == EVEREST_NONE ? nullptr : &data->actions.data[compiled->trigger];
  for (gsize i = 0; trigger && i < trigger->arguments.len; i++)
    slots[trigger->arguments.data[i].slot] = add_term(solver, &trigger->arguments.data[i].domain);

  EverestEvaluator evaluator = {slots, environment, .solver = solver};
  if (compiled->condition)
    everest_solver_assert(solver, everest_expression_evaluate(compiled->condition, &evaluator),
                          true);
  *result = EVEREST_UNKNOWN;
  if (!evaluator.status && !everest_solver_check(solver, result, error))
    return false;
  for (gsize i = 0; *result == EVEREST_SAT && arguments && trigger && i < trigger->arguments.len;
       i++)
    arguments[i] = everest_solver_get_model(solver, slots[trigger->arguments.data[i].slot]);
  return true;
}
