/* The interface of helpers/solver, the only code that links Z3, and its loader. */
#pragma once

#include "base/budget.h"
#include "expression/operator.h"

/* In order of difficulty. */
typedef enum : guint16 {
  EVEREST_THEORY_LINEAR,
  EVEREST_THEORY_NONLINEAR,
  EVEREST_THEORY_BITS,
  EVEREST_THEORY_COUNT,
} EverestTheory;

/* Operands precede their term; an unused one repeats another. Has no padding, for memcmp(). */
typedef struct {
  EverestOp op;
  guint32 operands[3];
  EverestRange range; /* a NUMBER is its own range */
  guint32 variable;
  guint16 bits; /* of the operands, and of the result before it overflows */
  EverestTheory theory;
} EverestTerm;

typedef struct {
  guint32 term;
  guint32 term_count; /* when it was asserted */
  guint32 holds;
} EverestAssertion;

typedef struct {
  const EverestTerm *terms;
  gsize term_count;
  const EverestAssertion *assertions; /* at least one */
  gsize assertion_count;
} EverestQuery;

typedef enum : guint8 {
  EVEREST_SAT,
  EVEREST_UNSAT,
  EVEREST_UNKNOWN,
} EverestSatResult;

typedef struct {
  gpointer (*open)();
  void (*close)(gpointer self);
  /* Incremental for the prefix shared with the previous query. Sets `model`, by variable. */
  EverestSatResult (*solve)(gpointer self, const EverestQuery *query, gint64 *model);
  /* Stops solve() from another thread. It may miss a call that is starting, so repeat it. */
  void (*interrupt)(gpointer self);
} EverestSolverModule;

extern const EverestSolverModule everest_solver_module;

/* An instance of the module, with a thread that enforces `timeout_us` and `budget`. */
typedef struct EverestBackend EverestBackend;

EverestBackend *everest_backend_new(gint64 timeout_us, EverestBudget *budget, GError **error);
void everest_backend_free(EverestBackend *self);
EverestSatResult everest_backend_solve(EverestBackend *self, const EverestQuery *query,
                                       gint64 *model);
