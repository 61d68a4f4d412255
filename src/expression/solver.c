#include "expression/solver.h"

EverestSolver *everest_solver_new(double timeout_seconds, EverestBudget *budget)
{
  EverestSolver self = {(gint64)(timeout_seconds * G_USEC_PER_SEC), .budget = budget};
  return g_memdup2(&self, sizeof self);
}

void everest_solver_free(EverestSolver *self)
{
  g_clear_pointer(&self->backend, everest_backend_free);
  g_free(self->terms.data);
  g_free(self->values.data);
  g_free(self->model.data);
  g_free(self->assertions.data);
  g_free(self);
}

void everest_solver_reset(EverestSolver *self)
{
  everest_solver_pop(self, (EverestScope){});
  self->model.len = 0;
}

static gint64 evaluate(const EverestSolver *self, const EverestTerm *term)
{
  const gint64 *values = self->values.data;
  const guint32 *operands = term->operands;
  gint64 result;
  switch (term->op) {
  case EVEREST_OP_NUMBER:
    return term->range.low;
  case EVEREST_OP_VARIABLE:
    return self->model.data[term->variable];
  case EVEREST_OP_ITE:
    return values[operands[values[operands[0]] ? 1 : 2]];
  case EVEREST_OP_OVERFLOWS:
    term = &self->terms.data[operands[0]];
    return everest_op_apply(term->op, values[term->operands[0]], values[term->operands[1]],
                            &result);
  default:
    everest_op_apply(term->op, values[operands[0]], values[operands[1]], &result);
    return result;
  }
}

static EverestValue add_term(EverestSolver *self, EverestTerm term)
{
  everest_vec_reserve(&self->values, self->values.len + 1);
  gint64 value = evaluate(self, &term);
  everest_vec_push(&self->terms, term);
  everest_vec_push(&self->values, value);
  return (EverestValue){.term = (guint32)self->terms.len - 1};
}

static EverestRange get_range(const EverestSolver *self, EverestValue value)
{
  return value.term == EVEREST_CONSTANT ? (EverestRange){value.number, value.number}
                                        : self->terms.data[value.term].range;
}

static guint32 get_term(EverestSolver *self, EverestValue value)
{
  if (value.term != EVEREST_CONSTANT)
    return value.term;
  return add_term(self, (EverestTerm){EVEREST_OP_NUMBER, .range = get_range(self, value)}).term;
}

static EverestTheory get_theory(const EverestSolver *self, EverestValue value)
{
  return value.term == EVEREST_CONSTANT ? EVEREST_THEORY_LINEAR
                                        : self->terms.data[value.term].theory;
}

EverestValue everest_solver_add_variable(EverestSolver *self, EverestRange range)
{
  guint32 index = self->variable_count++;
  if (index == self->model.len)
    everest_vec_push(&self->model, 0);
  self->model.data[index] = CLAMP(self->model.data[index], range.low, range.high);
  if (range.low == range.high)
    return everest_make_value(range.low);
  return add_term(self, (EverestTerm){EVEREST_OP_VARIABLE, .range = range, .variable = index,
                                      .bits = (guint16)everest_range_get_width(range)});
}

static EverestTheory get_op_theory(EverestOp op, EverestValue a, EverestValue b)
{
  if (op >= EVEREST_OP_SHL && op <= EVEREST_OP_BIT_XOR)
    return EVEREST_THEORY_BITS;
  if (op == EVEREST_OP_MUL && a.term != EVEREST_CONSTANT && b.term != EVEREST_CONSTANT)
    return EVEREST_THEORY_NONLINEAR;
  bool divides = op == EVEREST_OP_DIV || op == EVEREST_OP_REM;
  return divides && (b.term != EVEREST_CONSTANT || b.number == 0) ? EVEREST_THEORY_NONLINEAR
                                                                  : EVEREST_THEORY_LINEAR;
}

static guint16 compute_width(EverestOp op, EverestRange a, EverestRange b, EverestRange result,
                             bool may_overflow)
{
  guint a_bits = everest_range_get_width(a), b_bits = everest_range_get_width(b);
  if (!may_overflow)
    return (guint16)MAX(MAX(a_bits, b_bits), everest_range_get_width(result));
  if (op == EVEREST_OP_MUL)
    return (guint16)(a_bits + b_bits);
  return op == EVEREST_OP_SHL ? 128 : 65;
}

static EverestValue add_operation(EverestSolver *self, EverestOp op, EverestValue a, EverestValue b,
                                  EverestValue *overflows)
{
  EverestTerm term = {.op = op};
  bool may_overflow = everest_op_bound(op, get_range(self, a), get_range(self, b), &term.range);
  if (term.range.low == term.range.high)
    return everest_make_value(term.range.low);
  term.bits = compute_width(op, get_range(self, a), get_range(self, b), term.range, may_overflow);
  term.theory = MAX(MAX(get_theory(self, a), get_theory(self, b)), get_op_theory(op, a, b));
  term.operands[0] = get_term(self, a);
  term.operands[1] = term.operands[2] = get_term(self, b);
  EverestValue result = add_term(self, term);
  if (may_overflow && overflows)
    *overflows = add_term(self, (EverestTerm){EVEREST_OP_OVERFLOWS,
                                              {result.term, result.term, result.term},
                                              {0, 1},
                                              .theory = term.theory});
  return result;
}

EverestValue everest_solver_apply(EverestSolver *self, EverestOp op, EverestValue a, EverestValue b,
                                  EverestValue *overflows)
{
  bool constant = a.term == EVEREST_CONSTANT && b.term == EVEREST_CONSTANT;
  gint64 result = 0;
  bool overflowed = constant && everest_op_apply(op, a.number, b.number, &result);
  if (overflows)
    *overflows = everest_make_value(overflowed);
  return constant ? everest_make_value(result) : add_operation(self, op, a, b, overflows);
}

EverestValue everest_solver_add_ite(EverestSolver *self, EverestValue test, EverestValue a,
                                    EverestValue b)
{
  EverestRange a_range = get_range(self, a), b_range = get_range(self, b);
  EverestTerm term = {
      EVEREST_OP_ITE,
      {get_term(self, test)},
      {MIN(a_range.low, b_range.low), MAX(a_range.high, b_range.high)},
      .theory = MAX(get_theory(self, test), MAX(get_theory(self, a), get_theory(self, b))),
  };
  term.operands[1] = get_term(self, a);
  term.operands[2] = get_term(self, b);
  return add_term(self, term);
}

void everest_solver_assert(EverestSolver *self, EverestValue value, bool holds)
{
  guint32 term = get_term(self, value);
  everest_vec_push(&self->assertions, (EverestAssertion){term, (guint32)self->terms.len, holds});
}

/* Returns the term of the first assertion that the model violates, or nullptr. */
static const EverestTerm *find_violation(const EverestSolver *self)
{
  for (gsize i = 0; i < self->assertions.len; i++) {
    EverestAssertion assertion = self->assertions.data[i];
    if ((self->values.data[assertion.term] != 0) != assertion.holds)
      return &self->terms.data[assertion.term];
  }
  return nullptr;
}

static void set_model(EverestSolver *self, const gint64 *model)
{
  memcpy(self->model.data, model, self->variable_count * sizeof *model);
  for (gsize i = 0; i < self->terms.len; i++)
    self->values.data[i] = evaluate(self, &self->terms.data[i]);
}

bool everest_solver_check(EverestSolver *self, EverestSatResult *result, GError **error)
{
  const EverestTerm *violated = find_violation(self);
  *result = violated ? EVEREST_UNSAT : EVEREST_SAT;
  if (!violated || violated->op == EVEREST_OP_NUMBER)
    return true;
  if (!self->backend &&
      !(self->backend = everest_backend_new(self->timeout_us, self->budget, error)))
    return false;
  g_autofree gint64 *previous = g_memdup2(self->model.data, self->variable_count * sizeof(gint64));
  g_autofree gint64 *model = g_memdup2(previous, self->variable_count * sizeof(gint64));
  EverestQuery query = {self->terms.data, self->terms.len, self->assertions.data,
                        self->assertions.len};
  *result = everest_backend_solve(self->backend, &query, model);
  if (*result == EVEREST_SAT)
    set_model(self, model);
  /* Z3's model is verified, not trusted. */
  if (*result == EVEREST_SAT && find_violation(self)) {
    set_model(self, previous);
    *result = EVEREST_UNKNOWN;
  }
  return everest_budget_check(self->budget, error);
}
