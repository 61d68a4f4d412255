#include "concolic/condition.h"

void everest_condition_clear(EverestCondition *self)
{
  everest_solver_reset(self->solver);
  everest_vec_clear(&self->inputs);
  everest_vec_clear(&self->decisions);
}

EverestValue everest_condition_input(EverestCondition *self)
{
  guint32 index = self->solver->variable_count;
  EverestRange range = {G_MININT32, G_MAXINT32};
  if (self->fixed)
    range.low = range.high = index < self->inputs.len ? self->inputs.data[index] : 0;
  return everest_solver_add_variable(self->solver, range);
}

bool everest_condition_decide(gpointer condition, EverestValue test, guint32 line)
{
  EverestCondition *self = condition;
  if (test.term == EVEREST_CONSTANT)
    return test.number;
  bool holds = everest_solver_get_model(self->solver, test);
  gsize index = self->decisions.len;
  bool negated = index < self->repeated && self->decisions.data[index].negated;
  everest_vec_push(&self->decisions, (EverestDecision){everest_solver_push(self->solver), test.term,
                                                       line, holds, negated});
  everest_solver_assert(self->solver, test, holds);
  return holds;
}

bool everest_condition_backtrack(EverestCondition *self, EverestScope scope, gboolean *again,
                                 GError **error)
{
  for (*again = FALSE; self->decisions.len > scope.assertion_count; self->decisions.len--) {
    EverestDecision *last = &everest_vec_last(&self->decisions);
    if (last->negated)
      continue;
    last->negated = true;
    everest_solver_pop(self->solver, last->scope);
    everest_solver_assert(self->solver, (EverestValue){.term = last->term}, !last->holds);
    self->queries++;
    EverestSatResult result;
    if (!everest_solver_check(self->solver, &result, error))
      return false;
    *again = result == EVEREST_SAT;
    if (*again)
      break;
    if (result == EVEREST_UNKNOWN && self->unsolved++ == 0)
      self->unsolved_line = last->line;
  }
  self->repeated = self->decisions.len;
  self->decisions.len = scope.assertion_count;
  everest_solver_pop(self->solver, scope);
  return true;
}
