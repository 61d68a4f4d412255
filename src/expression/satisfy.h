/* Decides a conjunction of conditions whose variables are known and whose parameters are not.
 *
 * If each parameter is only tested, or compared with another or with a known value, the values near
 * those constants represent all, and a search among them decides. Only the rest loads Z3. */
#pragma once

#include "expression/domain.h"

typedef struct {
  const EverestExpression *expression;
  const EverestValue *variables; /* constants */
  bool holds;
} EverestCondition;

typedef struct {
  const EverestCondition *conditions;
  gsize condition_count;
  const EverestDomain *domains; /* by parameter */
  gsize parameter_count;
  /* Results. */
  EverestValue *model; /* by parameter, allocated by the caller; EVEREST_UNSET if it is unused */
  EverestSatResult result;
  /* An evaluation error that no parameter causes; `result` is then meaningless. Values of the
   * parameters that cause an error are no solutions. */
  EverestEvaluationStatus status;
  const EverestExpression *failed;
} EverestSatProblem;

/* Fails if Z3 is needed and cannot be loaded, or if the budget of `solver` is spent. */
[[nodiscard]] bool everest_problem_solve(EverestSatProblem *self, EverestSolver *solver,
                                         GError **error);
