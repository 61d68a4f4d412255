/* The path condition of an execution: the decisions that depended on its inputs, asserted in a
 * solver whose model holds those inputs. */
#pragma once

#include "expression/solver.h"

typedef struct {
  EverestScope scope; /* before its assertion */
  guint32 term, line;
  bool holds;
  bool negated; /* its other outcome has been tried */
} EverestDecision;

/* Starts with only `solver` set, which it borrows and resets at the end. */
typedef struct {
  EverestSolver *solver;
  bool fixed; /* inputs are constants: those in `inputs`, then 0 */
  EVEREST_VEC(gint64) inputs;
  EVEREST_VEC(EverestDecision) decisions;
  gsize repeated; /* so many decisions are those of the run before */
  guint64 queries;
  guint64 unsolved;
  guint32 unsolved_line; /* of the first decision on which the solver gave up */
} EverestCondition;

void everest_condition_clear(EverestCondition *self);

EverestValue everest_condition_input(EverestCondition *self);
/* Whether `test` holds under the current inputs, which from now on it must. */
bool everest_condition_decide(gpointer condition, EverestValue test, guint32 line);
/* Pops to `scope`. If a decision since then has an outcome that is possible and untried, sets
 * `again` and inputs that lead there: the caller must then run the same code once more. */
bool everest_condition_backtrack(EverestCondition *self, EverestScope scope, gboolean *again,
                                 GError **error);
