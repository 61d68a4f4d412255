/* The questions about a transition's condition that need the solver. */
#pragma once

#include "generation/symbolic/chart.h"

/* Whether the condition relates two parameters, or uses one in more than a sum or a multiple. If
 * not, the values at the boundaries of its comparisons represent all. */
bool everest_condition_needs_solver(const EverestChart *chart, guint32 transition);

/* Decides whether the condition can hold with `variables`, and if so sets the `arguments` of the
 * transition's event. With null `variables` and `arguments`, any values of their types may do. */
[[nodiscard]] bool everest_condition_solve(const EverestChart *chart, guint32 transition,
                                           const EverestValue *variables, gint64 *arguments,
                                           EverestSolver *solver, EverestSatResult *result,
                                           GError **error);
