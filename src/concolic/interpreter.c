#include "concolic/interpreter.h"

EverestValue *everest_values_new_unset(gsize count)
{
  EverestValue *values = g_new(EverestValue, count + 1);
  for (gsize i = 0; i < count; i++)
    values[i] = (EverestValue){.term = EVEREST_UNSET};
  return values;
}

void everest_interpreter_init(EverestInterpreter *self, const EverestMpil *program,
                              EverestCondition *condition, EverestValue *variables, guint32 process,
                              guint32 next)
{
  variables += program->processes.data[process].first_variable;
  *self = (EverestInterpreter){program,
                               condition,
                               variables,
                               everest_make_value(program->processes.data[process].self),
                               {variables, &self->self, condition->solver,
                                .decide = everest_condition_decide, .data = condition},
                               .next = next};
}

static void fault_if(EverestInterpreter *self, bool occurs, EverestMpilFaultKind kind,
                     EverestMpilPlace place)
{
  if (self->fault || !occurs)
    return;
  self->fault = kind;
  self->fault_place = place;
}

static inline EverestValue evaluate(EverestInterpreter *self, const EverestExpression *expression)
{
  static const EverestMpilFaultKind FAULTS[] = {
      [EVEREST_EVALUATION_DIVISION_BY_ZERO] = EVEREST_MPIL_FAULT_DIVISION,
      [EVEREST_EVALUATION_OVERFLOW] = EVEREST_MPIL_FAULT_OVERFLOW,
      [EVEREST_EVALUATION_UNSET] = EVEREST_MPIL_FAULT_UNSET,
  };
  EverestValue value = everest_expression_evaluate(expression, &self->evaluator);
  const EverestExpression *failed = self->evaluator.failed;
  if (failed) {
    fault_if(self, true, FAULTS[self->evaluator.status], failed->location);
    self->unset_variable = (guint32)failed->number;
  }
  return value;
}

/* FALSE after a fault, too. */
static bool decide(EverestInterpreter *self, EverestValue test, EverestMpilPlace place)
{
  return !self->fault && everest_condition_decide(self->condition, test, place.line);
}

/* An index that depends on an input is narrowed down by halves, so each value gets its own path. */
static guint32 pick_index(EverestInterpreter *self, const EverestMpilInstruction *send)
{
  guint32 low = 0, high = self->program->families.data[send->target].count;
  EverestValue index = evaluate(self, send->index);
  EverestSolver *solver = self->condition->solver;
  fault_if(self, decide(self, everest_value_is_outside(solver, index, high), send->place),
           EVEREST_MPIL_FAULT_INDEX, send->place);
  if (index.term == EVEREST_CONSTANT)
    return (guint32)index.number;
  while (!self->fault && high - low > 1) {
    guint32 middle = (low + high) / 2;
    EverestValue below =
        everest_solver_apply(solver, EVEREST_OP_LT, index, everest_make_value(middle), NULL);
    if (decide(self, below, send->place))
      high = middle;
    else
      low = middle;
  }
  return low;
}

static gboolean holds(EverestInterpreter *self, const EverestMpilInstruction *instruction)
{
  return decide(self, evaluate(self, instruction->expression), instruction->place);
}

static EverestEffect perform(EverestInterpreter *self, const EverestMpilInstruction *instruction)
{
  switch (instruction->action) {
  case EVEREST_MPIL_ASSIGN:
    self->variables[instruction->variable] = evaluate(self, instruction->expression);
    return EVEREST_EFFECT_NONE;
  case EVEREST_MPIL_INPUT:
    self->variables[instruction->variable] = self->value = everest_condition_input(self->condition);
    return EVEREST_EFFECT_INPUT;
  case EVEREST_MPIL_SEND:
    self->value = evaluate(self, instruction->expression);
    self->receiver = self->program->families.data[instruction->target].first +
                     (instruction->index ? pick_index(self, instruction) : 0);
    return EVEREST_EFFECT_SEND;
  case EVEREST_MPIL_RECEIVE:
  case EVEREST_MPIL_AWAIT:
    return EVEREST_EFFECT_WAIT;
  case EVEREST_MPIL_BRANCH:
    return holds(self, instruction) ? EVEREST_EFFECT_NONE : EVEREST_EFFECT_ELSE;
  case EVEREST_MPIL_JUMP:
    return EVEREST_EFFECT_ELSE;
  case EVEREST_MPIL_ASSERT:
    fault_if(self, !holds(self, instruction), EVEREST_MPIL_FAULT_ASSERTION, instruction->place);
    return EVEREST_EFFECT_NONE;
  case EVEREST_MPIL_ASSUME:
    return holds(self, instruction) ? EVEREST_EFFECT_NONE : EVEREST_EFFECT_DROP;
  case EVEREST_MPIL_ERROR:
    fault_if(self, true, EVEREST_MPIL_FAULT_ERROR, instruction->place);
    return EVEREST_EFFECT_FAULT;
  default:
    return EVEREST_EFFECT_HALT;
  }
}

EverestEffect everest_interpreter_step(EverestInterpreter *self)
{
  const EverestMpilInstruction *instruction = &self->program->code.data[self->next];
  EverestEffect effect = perform(self, instruction);
  if (self->fault)
    return EVEREST_EFFECT_FAULT;
  if (effect < EVEREST_EFFECT_WAIT)
    self->next = effect == EVEREST_EFFECT_ELSE ? instruction->target : self->next + 1;
  return effect;
}

void everest_interpreter_receive(EverestInterpreter *self, EverestValue message)
{
  self->variables[self->program->code.data[self->next++].variable] = message;
}
