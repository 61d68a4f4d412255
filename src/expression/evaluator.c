/* &&, || and ?: do not branch on a term. Their operands are evaluated under a `guard`, and can fail
 * only where it holds. */
#include "expression/evaluator.h"

#include "base/i18n.h"

static EverestValue apply_operator(EverestSolver *solver, EverestOp op, EverestValue a,
                                   EverestValue b)
{
  return everest_solver_apply(solver, op, a, b, nullptr);
}

static EverestValue make_zero_test(EverestSolver *solver, EverestValue value)
{
  return apply_operator(solver, EVEREST_OP_EQ, value, everest_make_value(0));
}

static EverestValue is_outside(EverestSolver *solver, EverestValue value, EverestValue count)
{
  EverestValue below = apply_operator(solver, EVEREST_OP_LT, value, everest_make_value(0));
  return apply_operator(solver, EVEREST_OP_OR, below,
                        apply_operator(solver, EVEREST_OP_GE, value, count));
}

EverestValue everest_value_is_outside(EverestSolver *solver, EverestValue value, gint64 count)
{
  return is_outside(solver, value, everest_make_value(count));
}

static EverestValue conjoin_guard(EverestSolver *solver, EverestValue guard, EverestValue test)
{
  return guard.term == EVEREST_CONSTANT && guard.number
             ? test
             : apply_operator(solver, EVEREST_OP_AND, guard, test);
}

static void add_fault_condition(EverestEvaluator *self, const EverestExpression *node,
                                EverestValue guard, EverestValue test,
                                EverestEvaluationStatus status)
{
  if ((test.term == EVEREST_CONSTANT && !test.number) || self->status)
    return;
  test = conjoin_guard(self->solver, guard, test);
  if (test.term != EVEREST_CONSTANT && !self->decide) {
    everest_solver_assert(self->solver, test, false);
  } else if (test.term == EVEREST_CONSTANT ? test.number
                                           : self->decide(self->data, test, node->location.line)) {
    self->status = status;
    self->failed = node;
  }
}

static EverestValue evaluate(EverestEvaluator *self, const EverestExpression *node,
                             EverestValue guard);

static EverestValue select_value(EverestSolver *solver, EverestValue test, EverestValue a,
                                 EverestValue b)
{
  if (test.term == EVEREST_CONSTANT)
    return test.number ? a : b;
  return everest_solver_add_ite(solver, test, a, b);
}

static gint64 get_upper_bound(const EverestSolver *solver, EverestValue value)
{
  return value.term == EVEREST_CONSTANT ? value.number : solver->terms.data[value.term].range.high;
}

/* Appends the items of `list` to `items`, up to the upper bound of the length that it returns. */
static EverestValue evaluate_list(EverestEvaluator *self, const EverestExpression *list,
                                  EverestValue guard, EverestValues *items);

static EverestValue evaluate_append(EverestEvaluator *self, const EverestExpression *node,
                                    EverestValue guard, EverestValues *items)
{
  EverestValue length = evaluate_list(self, node->operands[0], guard, items);
  EverestValue item = evaluate(self, node->operands[1], guard);
  for (gsize i = 0; length.term != EVEREST_CONSTANT && i < items->len; i++) {
    EverestValue is_end =
        apply_operator(self->solver, EVEREST_OP_EQ, length, everest_make_value((gint64)i));
    items->data[i] = select_value(self->solver, is_end, item, items->data[i]);
  }
  everest_vec_push(items, item);
  return apply_operator(self->solver, EVEREST_OP_ADD, length, everest_make_value(1));
}

static EverestValue evaluate_tail(EverestEvaluator *self, const EverestExpression *node,
                                  EverestValue guard, EverestValues *items)
{
  EverestValue length = evaluate_list(self, node->operands[0], guard, items);
  add_fault_condition(self, node, guard, make_zero_test(self->solver, length),
                      EVEREST_EVALUATION_BAD_INDEX);
  if (!items->len)
    return everest_make_value(0);
  items->len--;
  memmove(items->data, items->data + 1, items->len * sizeof *items->data);
  return apply_operator(self->solver, EVEREST_OP_SUB, length, everest_make_value(1));
}

static EverestValue evaluate_list_ite(EverestEvaluator *self, const EverestExpression *node,
                                      EverestValue guard, EverestValues *items)
{
  EverestSolver *solver = self->solver;
  EverestValue test = evaluate(self, node->operands[0], guard);
  if (test.term == EVEREST_CONSTANT)
    return evaluate_list(self, node->operands[test.number ? 1 : 2], guard, items);
  g_auto(EverestValues) others = {};
  EverestValue length =
      evaluate_list(self, node->operands[1], conjoin_guard(solver, guard, test), items);
  guard = conjoin_guard(solver, guard, make_zero_test(solver, test));
  EverestValue other_length = evaluate_list(self, node->operands[2], guard, &others);
  for (gsize i = 0; i < others.len; i++)
    if (i < items->len)
      items->data[i] = select_value(solver, test, items->data[i], others.data[i]);
    else
      everest_vec_push(items, others.data[i]);
  return select_value(solver, test, length, other_length);
}

static EverestValue evaluate_list(EverestEvaluator *self, const EverestExpression *list,
                                  EverestValue guard, EverestValues *items)
{
  items->len = 0;
  switch (list->op) {
  case EVEREST_OP_VARIABLE:
    const EverestValue *slots = self->variables + list->number;
    for (gint64 i = 0; i < get_upper_bound(self->solver, slots[0]); i++)
      everest_vec_push(items, slots[1 + i]);
    return slots[0];
  case EVEREST_OP_APPEND:
    return evaluate_append(self, list, guard, items);
  case EVEREST_OP_TAIL:
    return evaluate_tail(self, list, guard, items);
  case EVEREST_OP_ITE:
    return evaluate_list_ite(self, list, guard, items);
  default:
    return everest_make_value(0);
  }
}

/* Returns the condition that `index` < `length`, and that `a` `op` `b`. */
static EverestValue compare_item(EverestSolver *solver, gsize index, EverestValue length,
                                 EverestOp op, EverestValue a, EverestValue b)
{
  EverestValue exists =
      apply_operator(solver, EVEREST_OP_LT, everest_make_value((gint64)index), length);
  return apply_operator(solver, EVEREST_OP_AND, exists, apply_operator(solver, op, a, b));
}

static EverestValue compare_lists(EverestEvaluator *self, const EverestExpression *node,
                                  EverestValue guard)
{
  EverestSolver *solver = self->solver;
  g_auto(EverestValues) left = {};
  g_auto(EverestValues) right = {};
  EverestValue length = evaluate_list(self, node->operands[0], guard, &left);
  EverestValue differ = apply_operator(solver, EVEREST_OP_NE, length,
                                       evaluate_list(self, node->operands[1], guard, &right));
  for (gsize i = 0; i < MIN(left.len, right.len); i++)
    differ =
        apply_operator(solver, EVEREST_OP_OR, differ,
                       compare_item(solver, i, length, EVEREST_OP_NE, left.data[i], right.data[i]));
  return node->op == EVEREST_OP_NE ? differ : make_zero_test(solver, differ);
}

/* An operation on a list whose result is a scalar. */
[[gnu::noinline]] static EverestValue query_list(EverestEvaluator *self,
                                                 const EverestExpression *node, EverestValue guard)
{
  if (everest_op_is_comparison(node->op))
    return compare_lists(self, node, guard);
  EverestSolver *solver = self->solver;
  g_auto(EverestValues) items = {};
  EverestValue length = evaluate_list(self, node->operands[0], guard, &items);
  if (node->op == EVEREST_OP_LENGTH)
    return length;
  EverestValue operand = evaluate(self, node->operands[1], guard), result = everest_make_value(0);
  if (node->op == EVEREST_OP_CONTAINS) {
    for (gsize i = 0; i < items.len; i++)
      result =
          apply_operator(solver, EVEREST_OP_OR, result,
                         compare_item(solver, i, length, EVEREST_OP_EQ, items.data[i], operand));
    return result;
  }
  add_fault_condition(self, node, guard, is_outside(solver, operand, length),
                      EVEREST_EVALUATION_BAD_INDEX);
  for (gsize i = 0; i < items.len; i++)
    result = select_value(
        solver, apply_operator(solver, EVEREST_OP_EQ, operand, everest_make_value((gint64)i)),
        items.data[i], result);
  return result;
}

static EverestValue evaluate_operation(EverestEvaluator *self, const EverestExpression *node,
                                       EverestValue guard)
{
  EverestSolver *solver = self->solver;
  EverestOp op = node->op;
  if (node->operands[0]->is_list)
    return query_list(self, node, guard);
  EverestValue a = evaluate(self, node->operands[0], guard);
  if (op == EVEREST_OP_ITE) {
    if (a.term == EVEREST_CONSTANT)
      return evaluate(self, node->operands[a.number ? 1 : 2], guard);
    EverestValue b = evaluate(self, node->operands[1], conjoin_guard(solver, guard, a));
    guard = conjoin_guard(solver, guard, make_zero_test(solver, a));
    return everest_solver_add_ite(solver, a, b, evaluate(self, node->operands[2], guard));
  }
  if (op == EVEREST_OP_AND || op == EVEREST_OP_OR) {
    if (a.term != EVEREST_CONSTANT)
      guard = conjoin_guard(solver, guard, op == EVEREST_OP_AND ? a : make_zero_test(solver, a));
    else if ((a.number != 0) == (op == EVEREST_OP_OR))
      return everest_make_value(a.number != 0);
  }
  EverestValue b = evaluate(self, node->operands[1], guard);
  if (op == EVEREST_OP_DIV || op == EVEREST_OP_REM)
    add_fault_condition(self, node, guard, make_zero_test(solver, b),
                        EVEREST_EVALUATION_DIVISION_BY_ZERO);
  else if (op == EVEREST_OP_SHL || op == EVEREST_OP_SHR)
    add_fault_condition(self, node, guard, everest_value_is_outside(solver, b, 64),
                        EVEREST_EVALUATION_OVERFLOW);
  EverestValue overflows;
  EverestValue result = everest_solver_apply(solver, op, a, b, &overflows);
  add_fault_condition(self, node, guard, overflows, EVEREST_EVALUATION_OVERFLOW);
  return result;
}

static inline EverestValue evaluate(EverestEvaluator *self, const EverestExpression *node,
                                    EverestValue guard)
{
  switch (node->op) {
  case EVEREST_OP_NUMBER:
    return everest_make_value(node->number);
  case EVEREST_OP_PARAMETER:
    return self->parameters[node->number];
  case EVEREST_OP_VARIABLE:
    if (G_LIKELY(self->variables[node->number].term != EVEREST_UNSET))
      return self->variables[node->number];
    add_fault_condition(self, node, guard, everest_make_value(1), EVEREST_EVALUATION_UNSET);
    return everest_make_value(0);
  default:
    return evaluate_operation(self, node, guard);
  }
}

EverestValue everest_expression_evaluate(const EverestExpression *node, EverestEvaluator *self)
{
  return evaluate(self, node, everest_make_value(1));
}

EverestValue everest_expression_evaluate_list(const EverestExpression *list, EverestEvaluator *self,
                                              EverestValues *items)
{
  return evaluate_list(self, list, everest_make_value(1), items);
}

const char *everest_evaluation_describe(EverestEvaluationStatus status)
{
  switch (status) {
  case EVEREST_EVALUATION_DIVISION_BY_ZERO:
    return _("the divisor is zero");
  case EVEREST_EVALUATION_BAD_INDEX:
    return _("the list has no such item");
  default:
    return _("the result does not fit 64 bits");
  }
}
