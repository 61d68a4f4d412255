#include "expression/satisfy.h"

#include <stdckdint.h>

constexpr guint MAX_SEARCH_NODES = 100000;

typedef struct {
  EverestSatProblem *problem;
  EverestIds parameters; /* in the order of their first use */
  EverestIds ready_at;   /* by condition: how many of `parameters` it needs */
  EVEREST_VEC(gint64) constants;
  gint64 radius; /* of the candidates around each constant */
  bool is_exhaustive;
  guint node_count;
} Search;

static bool has_parameter(const EverestExpression *node)
{
  return everest_expression_has_leaf(node, EVEREST_OP_PARAMETER, -1);
}

static void add_constant(Search *self, gint64 value)
{
  for (gsize i = 0; i < self->constants.len; i++)
    if (self->constants.data[i] == value)
      return;
  everest_vec_push(&self->constants, value);
}

static void add_parameter(Search *self, guint32 index)
{
  if (self->problem->model[index].term != EVEREST_UNSET)
    return;
  self->problem->model[index] = everest_make_value(0);
  everest_vec_push(&self->parameters, index);
}

static void analyse_node(Search *self, const EverestExpression *node, const EverestValue *variables)
{
  if (node->op == EVEREST_OP_PARAMETER)
    add_parameter(self, (guint32)node->number);
  guint direct_count = 0;
  for (guint i = 0; i < 3 && node->operands[i]; i++) {
    const EverestExpression *operand = node->operands[i];
    direct_count += operand->op == EVEREST_OP_PARAMETER;
    if (has_parameter(operand)) {
      analyse_node(self, operand, variables);
      self->is_exhaustive &= everest_op_is_predicate(node->op);
    } else if (everest_op_is_comparison(node->op) && !operand->is_list) {
      EverestEvaluator evaluator = {.variables = variables};
      add_constant(self, everest_expression_evaluate(operand, &evaluator).number);
    }
  }
  /* A chain of comparisons between parameters needs that many values between two constants. */
  if (direct_count == 2 && everest_op_is_comparison(node->op))
    self->radius = MIN(self->radius + 1, (gint64)self->parameters.len);
}

/* Returns false if `evaluator` met an error, and reports one that no parameter causes. */
static bool check_evaluation(EverestSatProblem *problem, const EverestEvaluator *evaluator)
{
  if (evaluator->status && !has_parameter(evaluator->failed)) {
    problem->status = evaluator->status;
    problem->failed = evaluator->failed;
  }
  return !evaluator->status;
}

static bool search_from(Search *self, gsize depth);

static bool try_value(Search *self, gsize depth, gint64 value)
{
  guint32 index = self->parameters.data[depth];
  self->problem->model[index].number = value;
  return everest_domain_contains(&self->problem->domains[index], value) &&
         search_from(self, depth + 1);
}

static bool try_neighbours(Search *self, gsize depth, gint64 center)
{
  for (gint64 i = 0, value; i <= 2 * self->radius; i++)
    if (!ckd_add(&value, center, i % 2 ? (i + 1) / 2 : -i / 2) && try_value(self, depth, value))
      return true;
  return false;
}

/* The first `depth` parameters have values. */
static bool search_from(Search *self, gsize depth)
{
  EverestSatProblem *problem = self->problem;
  if (++self->node_count > MAX_SEARCH_NODES || problem->status)
    return false;
  for (gsize i = 0; i < problem->condition_count; i++) {
    if (self->ready_at.data[i] != depth)
      continue;
    const EverestCondition *condition = &problem->conditions[i];
    EverestEvaluator evaluator = {condition->variables, .parameters = problem->model};
    bool holds = everest_expression_evaluate(condition->expression, &evaluator).number;
    if (!check_evaluation(problem, &evaluator) || holds != condition->holds)
      return false;
  }
  if (depth == self->parameters.len)
    return true;
  const EverestDomain *domain = &problem->domains[self->parameters.data[depth]];
  bool is_listed = domain->symbols.len || domain->type == EVEREST_TYPE_BOOL;
  for (guint64 i = 0; is_listed && i < everest_domain_count_values(domain); i++)
    if (try_value(self, depth, everest_domain_get_value(domain, i)))
      return true;
  for (gsize i = 0; !is_listed && i < self->constants.len; i++)
    if (try_neighbours(self, depth, self->constants.data[i]))
      return true;
  return false;
}

static EverestValue add_unknown(EverestSolver *solver, const EverestDomain *domain)
{
  EverestValue unknown = everest_solver_add_variable(solver, domain->range);
  for (gint64 i = domain->range.low; domain->symbols.len && i <= domain->range.high; i++)
    if (!everest_domain_contains(domain, i))
      everest_solver_assert(
          solver,
          everest_solver_apply(solver, EVEREST_OP_EQ, unknown, everest_make_value(i), nullptr),
          false);
  return unknown;
}

static bool ask_solver(const Search *self, EverestSolver *solver, GError **error)
{
  EverestSatProblem *problem = self->problem;
  const EverestIds *used = &self->parameters;
  everest_solver_reset(solver);
  for (gsize i = 0; i < used->len; i++)
    problem->model[used->data[i]] = add_unknown(solver, &problem->domains[used->data[i]]);
  for (gsize i = 0; i < problem->condition_count; i++) {
    const EverestCondition *condition = &problem->conditions[i];
    EverestEvaluator evaluator = {condition->variables, problem->model, .solver = solver};
    EverestValue value = everest_expression_evaluate(condition->expression, &evaluator);
    if (evaluator.status) {
      problem->status = evaluator.status;
      problem->failed = evaluator.failed;
      return true;
    }
    everest_solver_assert(solver, value, condition->holds);
  }
  if (!everest_solver_check(solver, &problem->result, error))
    return false;
  for (gsize i = 0; i < used->len; i++) {
    EverestValue *value = &problem->model[used->data[i]];
    *value = everest_make_value(everest_solver_get_model(solver, *value));
  }
  return true;
}

bool everest_problem_solve(EverestSatProblem *self, EverestSolver *solver, GError **error)
{
  Search search = {self, .radius = 1, .is_exhaustive = true};
  for (gsize i = 0; i < self->parameter_count; i++)
    self->model[i] = (EverestValue){.term = EVEREST_UNSET};
  add_constant(&search, 0);
  for (gsize i = 0; i < self->condition_count; i++) {
    analyse_node(&search, self->conditions[i].expression, self->conditions[i].variables);
    everest_vec_push(&search.ready_at, (guint32)search.parameters.len);
  }
  for (gsize i = 0; i < search.parameters.len; i++) {
    EverestRange range = self->domains[search.parameters.data[i]].range;
    if (range.low > G_MININT64)
      add_constant(&search, range.low);
    if (range.high < G_MAXINT64)
      add_constant(&search, range.high);
  }
  self->result = search_from(&search, 0) ? EVEREST_SAT : EVEREST_UNSAT;
  bool solved = self->result == EVEREST_SAT || self->status ||
                (search.is_exhaustive && search.node_count <= MAX_SEARCH_NODES) ||
                ask_solver(&search, solver, error);
  everest_vec_clear(&search.parameters);
  everest_vec_clear(&search.ready_at);
  everest_vec_clear(&search.constants);
  return solved;
}
