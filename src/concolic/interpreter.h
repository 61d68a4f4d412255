/* Runs one process an instruction at a time, concretely and symbolically together. Messages are the
 * caller's business. */
#pragma once

#include "concolic/condition.h"
#include "concolic/program.h"
#include "expression/evaluator.h"

typedef enum {
  EVEREST_EFFECT_NONE,
  EVEREST_EFFECT_ELSE, /* a branch's condition was false */
  EVEREST_EFFECT_INPUT,
  EVEREST_EFFECT_SEND,
  /* After these the process stays at its instruction. */
  EVEREST_EFFECT_WAIT,
  EVEREST_EFFECT_HALT,
  EVEREST_EFFECT_DROP, /* an assumption was false */
  EVEREST_EFFECT_FAULT,
} EverestEffect;

typedef struct {
  const EverestMpil *program;
  EverestCondition *condition;
  EverestValue *variables; /* of this process */
  EverestValue self;
  EverestEvaluator evaluator;
  guint32 next; /* instruction */
  /* After a send; `value` after an input too. */
  guint32 receiver;
  EverestValue value;
  /* After a fault. */
  EverestMpilFaultKind fault;
  EverestMpilPlace fault_place;
  guint32 unset_variable;
} EverestInterpreter;

/* `variables` are those of all processes. */
void everest_interpreter_init(EverestInterpreter *self, const EverestMpil *program,
                              EverestCondition *condition, EverestValue *variables, guint32 process,
                              guint32 next);
EverestEffect everest_interpreter_step(EverestInterpreter *self);
/* Completes the receive at which the process waits. */
void everest_interpreter_receive(EverestInterpreter *self, EverestValue message);

/* `count` variables that have not been set. Free with g_free(). */
EverestValue *everest_values_new_unset(gsize count);
