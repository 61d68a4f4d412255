/* How far values are from meeting a goal, and the parameters that come closest. It only evaluates
 * expressions; constraints.h has the solver. */
#pragma once

#include "generation/symbolic/chart.h"

EVEREST_DEFINE_VEC(EverestArguments, gint64);

/* Starts with only `chart` set. */
typedef struct {
  const EverestSymbolicChart *chart;
  const EverestGoal *goal;
  /* Optional: a goal of the next event, with fixed arguments, to approach by the assignments. */
  const EverestGoal *next_goal;
  const gint64 *next_arguments;
  EverestValues variables; /* by slot */
  /* private */
  EverestValues slots;
  EVEREST_VEC(double) differences; /* of the comparisons that the last evaluation met */
} EverestObjective;

void everest_objective_clear(EverestObjective *self);

/* Copies `variables`, and removes any `next_goal`. */
void everest_objective_set(EverestObjective *self, const EverestGoal *goal,
                           const EverestValue *variables);
/* Returns 0 if `arguments`, for the goal's event, meet it; otherwise more, the further they are. */
double everest_objective_evaluate(EverestObjective *self, const gint64 *arguments);
/* Moves `arguments`, within their domains, to a local minimum, and returns its distance. */
double everest_objective_minimize(EverestObjective *self, gint64 *arguments);
