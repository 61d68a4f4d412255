/* Terms over integer variables, a stack of assertions, and a model: a value for each variable. Z3
 * is loaded by the first check that the current model and constants do not decide. */
#pragma once

#include "base/vec.h"
#include "expression/backend.h"

constexpr double EVEREST_SOLVER_SECONDS = 10;
constexpr guint32 EVEREST_CONSTANT = EVEREST_NONE;

/* `number` if `term` is EVEREST_CONSTANT. */
typedef struct {
  gint64 number;
  guint32 term;
} EverestValue;

typedef struct {
  guint32 term_count, variable_count, assertion_count;
} EverestScope;

/* Read-only outside solver.c. Serves one thread. */
typedef struct EverestSolver {
  gint64 timeout_us; /* of each check */
  EverestBudget *budget;
  EverestBackend *backend;
  EVEREST_VEC(EverestTerm) terms;
  EVEREST_VEC(gint64) values; /* by term, under `model` */
  EVEREST_VEC(gint64) model;  /* by variable; outlives a scope */
  guint32 variable_count;
  EVEREST_VEC(EverestAssertion) assertions;
} EverestSolver;

EverestSolver *everest_solver_new(double timeout_seconds, EverestBudget *budget);
void everest_solver_free(EverestSolver *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(EverestSolver, everest_solver_free)

static inline EverestValue everest_make_value(gint64 number)
{
  return (EverestValue){number, EVEREST_CONSTANT};
}

EverestValue everest_solver_add_variable(EverestSolver *self, EverestRange range);
/* A binary operation. Assert that it is defined: `overflows`, unless nullptr, receives that part of
 * the condition. With constant operands, `self` may be nullptr. */
EverestValue everest_solver_apply(EverestSolver *self, EverestOp op, EverestValue a, EverestValue b,
                                  EverestValue *overflows);
EverestValue everest_solver_add_ite(EverestSolver *self, EverestValue test, EverestValue a,
                                    EverestValue b);

static inline EverestScope everest_solver_push(const EverestSolver *self)
{
  return (EverestScope){(guint32)self->terms.len, self->variable_count,
                        (guint32)self->assertions.len};
}

/* Removes all that was added since `scope` was pushed. */
static inline void everest_solver_pop(EverestSolver *self, EverestScope scope)
{
  self->terms.len = self->values.len = scope.term_count;
  self->variable_count = scope.variable_count;
  self->assertions.len = scope.assertion_count;
}

/* Removes everything, the model included. */
void everest_solver_reset(EverestSolver *self);
/* Asserts that `(value != 0) == holds`. */
void everest_solver_assert(EverestSolver *self, EverestValue value, bool holds);
/* Only SAT changes the model. Fails if Z3 cannot be loaded or the budget is spent. */
[[nodiscard]] bool everest_solver_check(EverestSolver *self, EverestSatResult *result,
                                        GError **error);

/* Returns `value` under the model. */
static inline gint64 everest_solver_get_model(const EverestSolver *self, EverestValue value)
{
  return value.term == EVEREST_CONSTANT ? value.number : self->values.data[value.term];
}
