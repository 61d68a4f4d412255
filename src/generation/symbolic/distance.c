#include "generation/symbolic/distance.h"

#include "parser/statechart/data/effects.h"

#include <math.h>

constexpr double UNDEFINED_DISTANCE = 1e6;
constexpr double PRECONDITION_WEIGHT = 1e12; /* so that `next_goal` never outweighs `goal` */
constexpr gint64 BISECTION_BOUND = G_MAXINT32;
constexpr guint MAX_ROUNDS = 4;

void everest_objective_clear(EverestObjective *self)
{
  everest_vec_clear(&self->variables);
  everest_vec_clear(&self->slots);
  everest_vec_clear(&self->differences);
}

static void copy_values(EverestValues *to, const EverestValue *from, gsize count)
{
  everest_vec_reserve(to, count + 1);
  for (to->len = 0; to->len < count; to->len++)
    to->data[to->len] = from[to->len];
}

void everest_objective_set(EverestObjective *self, const EverestGoal *goal,
                           const EverestValue *variables)
{
  self->goal = goal;
  self->next_goal = nullptr;
  copy_values(&self->variables, variables, self->chart->chart->data->initial_values.len);
}

static bool evaluate(const EverestObjective *self, const EverestExpression *expression,
                     gint64 *result)
{
  if (self->chart->chart->data->environment_domains.len &&
      everest_expression_has_leaf(expression, EVEREST_OP_PARAMETER, -1))
    return false;
  EverestEvaluator evaluator = {.variables = self->slots.data};
  *result = everest_expression_evaluate(expression, &evaluator).number;
  return !evaluator.status;
}

/* NAN if it is undefined. */
static double record_difference(EverestObjective *self, const EverestExpression *comparison)
{
  gint64 left = 0, right = 0, exact = 0;
  double difference = NAN;
  if (evaluate(self, comparison->operands[0], &left) &&
      evaluate(self, comparison->operands[1], &right))
    difference =
        __builtin_sub_overflow(left, right, &exact) ? (double)left - (double)right : (double)exact;
  everest_vec_push(&self->differences, difference);
  return difference;
}

static double measure_comparison(EverestOp op, double difference, bool holds)
{
  if (op == EVEREST_OP_EQ || op == EVEREST_OP_NE)
    return (op == EVEREST_OP_EQ) == holds ? fabs(difference) : difference == 0;
  bool is_less = (op == EVEREST_OP_LT || op == EVEREST_OP_LE) == holds;
  bool is_strict = (op == EVEREST_OP_LT || op == EVEREST_OP_GT) == holds;
  return fmax(0, (is_less ? difference : -difference) + is_strict);
}

static bool is_negation(const EverestExpression *expression)
{
  return expression->op == EVEREST_OP_EQ && expression->operands[0]->op == EVEREST_OP_NUMBER &&
         expression->operands[0]->number == 0 &&
         everest_op_is_predicate(expression->operands[1]->op);
}

/* The branch distance to `condition` having the truth value `holds`. */
static double measure_condition(EverestObjective *self, const EverestExpression *condition,
                                bool holds)
{
  if (!condition)
    return 0;
  if (condition->op == EVEREST_OP_AND || condition->op == EVEREST_OP_OR) {
    double left = measure_condition(self, condition->operands[0], holds);
    double right = measure_condition(self, condition->operands[1], holds);
    return (condition->op == EVEREST_OP_AND) == holds ? left + right : fmin(left, right);
  }
  if (is_negation(condition))
    return measure_condition(self, condition->operands[1], !holds);
  if (everest_expression_has_leaf(condition, EVEREST_OP_PARAMETER, -1))
    return 0; /* the environment decides */
  if (everest_expression_is_scalar_comparison(condition)) {
    double difference = record_difference(self, condition);
    return isnan(difference) ? UNDEFINED_DISTANCE
                             : measure_comparison(condition->op, difference, holds);
  }
  gint64 value = 0;
  return evaluate(self, condition, &value) ? (value != 0) != holds : UNDEFINED_DISTANCE;
}

static bool contains_node(const EverestExpression *expression, const EverestExpression *node)
{
  return expression && (expression == node || contains_node(expression->operands[0], node) ||
                        contains_node(expression->operands[1], node) ||
                        contains_node(expression->operands[2], node));
}

/* The distance to the goal's comparison being at its offset, and deciding `expression`. */
static double measure_boundary(EverestObjective *self, const EverestGoal *goal,
                               const EverestExpression *expression)
{
  if (expression == goal->comparison) {
    double difference = record_difference(self, expression);
    return isnan(difference) ? UNDEFINED_DISTANCE : fabs(difference - goal->offset);
  }
  int side = 0;
  while (side < 2 && !contains_node(expression->operands[side], goal->comparison))
    side++;
  double distance = measure_boundary(self, goal, expression->operands[side]);
  if (expression->op == EVEREST_OP_AND || expression->op == EVEREST_OP_OR)
    distance +=
        measure_condition(self, expression->operands[!side], expression->op == EVEREST_OP_AND);
  return distance;
}

/* A scalar may leave its range here, which keeps differences linear. */
static void execute_assignment(EverestObjective *self, guint32 index)
{
  const EverestChart *chart = self->chart->chart;
  g_assert(chart->data->actions.data);
  const EverestChartAction *action = &chart->data->actions.data[index];
  const EverestChartVariable *variable = &chart->data->variables.data[action->variable];
  gint64 value = 0;
  if (variable->domain.capacity)
    (void)!everest_chart_assign(chart, action, self->slots.data, nullptr);
  else if (evaluate(self, action->value, &value))
    self->slots.data[variable->slot] = everest_make_value(value);
}

static const EverestChartAction *get_trigger(const EverestObjective *self, const EverestGoal *goal)
{
  const EverestChartData *data = self->chart->chart->data;
  guint32 trigger = data->transitions[goal->first_transition].trigger;
  return trigger == EVEREST_NONE ? nullptr : &data->actions.data[trigger];
}

static double measure_path(EverestObjective *self, const EverestGoal *goal, const gint64 *arguments,
                           guint32 end_step)
{
  const EverestChartAction *trigger = get_trigger(self, goal);
  for (gsize i = 0; trigger && i < trigger->arguments.len; i++)
    self->slots.data[trigger->arguments.data[i].slot] = everest_make_value(arguments[i]);
  double distance = 0;
  for (guint32 i = goal->first_step; i < end_step; i++) {
    EverestPathStep step = self->chart->goals.steps.data[i];
    bool is_boundary = i == goal->condition_step && goal->comparison;
    if (step.kind == EVEREST_PATH_ASSIGNMENT)
      execute_assignment(self, step.index);
    else if (!is_boundary || goal->is_in_assignment)
      distance += measure_condition(
          self, self->chart->chart->data->transitions[step.index].condition, true);
    if (is_boundary)
      distance += measure_boundary(self, goal, goal->expression);
  }
  return distance;
}

double everest_objective_evaluate(EverestObjective *self, const gint64 *arguments)
{
  copy_values(&self->slots, self->variables.data, self->variables.len);
  self->differences.len = 0;
  if (!self->next_goal)
    return measure_path(self, self->goal, arguments, self->goal->condition_step + 1);
  double distance =
      PRECONDITION_WEIGHT * measure_path(self, self->goal, arguments, self->goal->end_step);
  return distance + measure_path(self, self->next_goal, self->next_arguments,
                                 self->next_goal->condition_step + 1);
}

/* One comparison as a function of one argument. */
typedef struct {
  EverestObjective *objective;
  gint64 *arguments;
  gsize argument_index, comparison_index;
  EverestRange range;
} Function;

static double evaluate_function(const Function *self, gint64 value)
{
  gint64 saved = self->arguments[self->argument_index];
  self->arguments[self->argument_index] = value;
  everest_objective_evaluate(self->objective, self->arguments);
  self->arguments[self->argument_index] = saved;
  return self->objective->differences.data[self->comparison_index];
}

static gint64 add_within(EverestRange range, gint64 value, double increment)
{
  gint64 sum = 0;
  if (fabs(increment) >= 0x1p63 || __builtin_add_overflow(value, (gint64)increment, &sum))
    return increment < 0 ? range.low : range.high;
  return CLAMP(sum, range.low, range.high);
}

static bool bisect(const Function *self, gint64 *root)
{
  gint64 low = MAX(self->range.low, -BISECTION_BOUND);
  gint64 high = MIN(self->range.high, BISECTION_BOUND);
  if (low > high)
    return false;
  double low_value = evaluate_function(self, low);
  if (!(low_value * evaluate_function(self, high) < 0))
    return false;
  while (high - low > 1) {
    gint64 middle = low + (high - low) / 2;
    *(evaluate_function(self, middle) * low_value > 0 ? &low : &high) = middle;
  }
  *root = high;
  return true;
}

/* Secant steps solve a linear comparison; the second corrects rounding beyond 53 bits. */
static bool find_root(const Function *self, gint64 *root)
{
  *root = self->arguments[self->argument_index];
  gint64 neighbor = add_within(self->range, *root, *root == self->range.high ? -1 : 1);
  double value = evaluate_function(self, *root);
  double slope = (evaluate_function(self, neighbor) - value) * (neighbor < *root ? -1 : 1);
  if (fabs(value) >= 0x1p53 && slope == 0)
    slope = copysign(1, evaluate_function(self, add_within(self->range, *root, 0x1p20)) - value);
  if (slope == 0 || isnan(slope))
    return bisect(self, root);
  for (int i = 0; i < 2 && fabs(value) >= fabs(slope); i++) {
    *root = add_within(self->range, *root, -value / slope);
    value = evaluate_function(self, *root);
  }
  if (!(fabs(value) < fabs(slope)))
    bisect(self, root);
  return true;
}

static void try_value(const Function *self, const EverestDomain *domain, gint64 value,
                      double *distance)
{
  gint64 *argument = &self->arguments[self->argument_index];
  gint64 saved = *argument;
  if (value == saved || !everest_domain_contains(domain, value))
    return;
  *argument = value;
  double candidate = everest_objective_evaluate(self->objective, self->arguments);
  if (candidate < *distance)
    *distance = candidate;
  else
    *argument = saved;
}

double everest_objective_minimize(EverestObjective *self, gint64 *arguments)
{
  const EverestChartAction *event =
      everest_chart_get_event(self->chart->chart, self->goal->first_transition);
  double distance = everest_objective_evaluate(self, arguments), previous = INFINITY;
  gsize comparison_count = self->differences.len;
  for (guint round = 0; event && round < MAX_ROUNDS && distance < previous; round++) {
    previous = distance;
    for (gsize i = 0; i < event->arguments.len; i++) {
      const EverestDomain *domain = &event->arguments.data[i].domain;
      Function function = {self, arguments, i, 0, domain->range};
      if (domain->type == EVEREST_TYPE_BOOL && distance > 0)
        try_value(&function, domain, !arguments[i], &distance);
      for (; function.comparison_index < comparison_count && distance > 0;
           function.comparison_index++) {
        gint64 root = 0;
        if (find_root(&function, &root))
          for (int offset = -1; offset <= 1; offset++)
            try_value(&function, domain, add_within(domain->range, root, offset), &distance);
      }
    }
  }
  return distance;
}
