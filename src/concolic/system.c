#include "concolic/system.h"

#include <string.h>

constexpr int MANY_VARIABLES =
    256; /* of one process, whose every macro-step keeps a copy of them */

gboolean everest_system_admit(const EverestMpil *program, EverestBudget *budget, GError **error)
{
  return everest_budget_admit(budget, program->variable_count * sizeof(EverestValue), error);
}

void everest_system_init(EverestSystem *self, const EverestMpil *program, EverestDelivery delivery,
                         guint64 max_steps, EverestSolver *solver, EverestBudget *budget)
{
  guint32 count = (guint32)program->processes.len;
  *self = (EverestSystem){
      .program = program,
      .delivery = delivery,
      .max_work = max_steps,
      .budget = budget,
      .condition = {.solver = solver},
      .processes = g_new(EverestProcessState, count),
      .census = {[EVEREST_PROCESS_NEW] = count},
      .variables = everest_values_new_unset(program->variable_count),
      .channels = delivery == EVEREST_DELIVERY_FIFO ? everest_new_unset(count * count) : NULL,
  };
  everest_mpil_goals_init(&self->goals, program);
  for (guint32 i = 0; i < count; i++) {
    self->processes[i] = (EverestProcessState){.next = everest_mpil_family_of(program, i)->entry,
                                               .last_step = EVEREST_NONE};
    everest_vec_push(&self->messages, (EverestMessage){.before = i, .after = i});
  }
}

void everest_system_clear(EverestSystem *self)
{
  everest_condition_clear(&self->condition);
  everest_mpil_goals_clear(&self->goals);
  everest_vec_clear(&self->steps);
  everest_vec_clear(&self->messages);
  everest_vec_clear(&self->readings);
  everest_vec_clear(&self->saved_variables);
  everest_vec_clear(&self->clocks);
  g_free(self->processes);
  g_free(self->variables);
  g_free(self->channels);
}

/* A message keeps its own links while it is out, so that undoing can put it back. */
static void take_out(EverestMessage *all, guint32 message)
{
  all[all[message].before].after = all[message].after;
  all[all[message].after].before = all[message].before;
}

static void put_back(EverestMessage *all, guint32 message)
{
  all[all[message].before].after = all[all[message].after].before = message;
}

static void put_last(EverestMessage *all, guint32 message)
{
  all[message].after = all[message].receiver;
  all[message].before = all[all[message].receiver].before;
  put_back(all, message);
}

static gboolean is_held_up(const EverestMessage *all, guint32 message)
{
  return all[message].ahead != EVEREST_NONE && all[all[message].ahead].taken_in == EVEREST_NONE;
}

static guint32 *channel_of(const EverestSystem *self, const EverestMessage *message)
{
  return &self->channels[message->sender * self->program->processes.len + message->receiver];
}

static void post(EverestSystem *self, const EverestInterpreter *interpreter, guint32 sender)
{
  guint32 id = (guint32)self->messages.len;
  everest_vec_push(&self->messages, (EverestMessage){.value = interpreter->value,
                                                     .sender = sender,
                                                     .receiver = interpreter->receiver,
                                                     .number = ++self->processes[sender].sent,
                                                     .instruction = interpreter->next - 1,
                                                     .sent_in = (guint32)self->steps.len - 1,
                                                     .taken_in = EVEREST_NONE,
                                                     .ahead = EVEREST_NONE,
                                                     .behind = EVEREST_NONE});
  EverestMessage *all = self->messages.data;
  if (self->channels) {
    guint32 *last = channel_of(self, &all[id]);
    all[id].ahead = *last;
    if (*last != EVEREST_NONE)
      all[*last].behind = id;
    *last = id;
  }
  if (!is_held_up(all, id))
    put_last(all, id);
}

static void recall_messages(EverestSystem *self, gsize count)
{
  EverestMessage *all = self->messages.data;
  while (self->messages.len > count) {
    guint32 id = (guint32)--self->messages.len;
    if (!is_held_up(all, id))
      take_out(all, id);
    if (all[id].ahead != EVEREST_NONE)
      all[all[id].ahead].behind = EVEREST_NONE;
    if (self->channels)
      *channel_of(self, &all[id]) = all[id].ahead;
  }
}

static void push_clock(EverestSystem *self, const EverestMacroStep *step)
{
  gsize count = self->program->processes.len;
  everest_vec_reserve(&self->clocks, self->steps.len * count);
  guint32 *clock = self->clocks.data + self->clocks.len;
  self->clocks.len += count;
  if (step->message == EVEREST_NONE) {
    memset(clock, 0, count * sizeof *clock);
  } else {
    const guint32 *own = everest_system_clock(self, step->state.last_step);
    const guint32 *sender = everest_system_clock(self, self->messages.data[step->message].sent_in);
    for (gsize i = 0; i < count; i++)
      clock[i] = MAX(own[i], sender[i]);
  }
  clock[step->process] = (guint32)self->steps.len;
}

static void begin_step(EverestSystem *self, EverestInterpreter *interpreter, guint32 process,
                       guint32 message)
{
  const EverestMpilProcess *declared = &self->program->processes.data[process];
  everest_interpreter_init(interpreter, self->program, &self->condition, self->variables, process,
                           self->processes[process].next);
  everest_vec_push(&self->steps,
                   (EverestMacroStep){.process = process,
                                      .message = message,
                                      .state = self->processes[process],
                                      .mark = everest_solver_push(self->condition.solver),
                                      .message_count = (guint32)self->messages.len,
                                      .untested_count = (guint32)self->goals.untested.len});
  push_clock(self, &everest_vec_last(&self->steps));
  for (guint32 i = 0; i < declared->variable_count; i++)
    everest_vec_push(&self->saved_variables, interpreter->variables[i]);
  self->processes[process].last_step = (guint32)self->steps.len - 1;

  if (message != EVEREST_NONE) {
    EverestMessage *all = self->messages.data;
    take_out(all, message);
    all[message].taken_in = (guint32)self->steps.len - 1;
    if (all[message].behind != EVEREST_NONE)
      put_last(all, all[message].behind);
    everest_interpreter_receive(interpreter, all[message].value);
  }
}

static guint64 symbolic_work(const EverestCondition *condition)
{
  return condition->solver->terms.len * EVEREST_MPIL_FORMULA_STEPS +
         condition->decisions.len * EVEREST_MPIL_DECISION_STEPS;
}

static EverestProcessStatus status_after(EverestEffect effect)
{
  switch (effect) {
  case EVEREST_EFFECT_WAIT:
    return EVEREST_PROCESS_WAITING;
  case EVEREST_EFFECT_HALT:
    return EVEREST_PROCESS_HALTED;
  case EVEREST_EFFECT_DROP:
    return EVEREST_PROCESS_DROPPED;
  case EVEREST_EFFECT_FAULT:
    return EVEREST_PROCESS_FAULTED;
  default:
    return EVEREST_PROCESS_CUT;
  }
}

gboolean everest_system_step(EverestSystem *self, guint32 process, guint32 message, GError **error)
{
  if (self->program->processes.data[process].variable_count > MANY_VARIABLES &&
      !everest_budget_check(self->budget, error))
    return FALSE;
  EverestInterpreter interpreter;
  begin_step(self, &interpreter, process, message);
  EverestProcessState *state = &self->processes[process];
  guint64 symbolic_before = symbolic_work(&self->condition);
  EverestEffect effect = EVEREST_EFFECT_NONE;
  while (effect < EVEREST_EFFECT_WAIT &&
         state->work + (symbolic_work(&self->condition) - symbolic_before) < self->max_work) {
    if (G_UNLIKELY(self->ticks++ % 4096 == 0) && !everest_budget_check(self->budget, error))
      return FALSE;
    guint32 instruction = interpreter.next;
    effect = everest_interpreter_step(&interpreter);
    state->work += self->program->code.data[instruction].is_statement;
    everest_mpil_goals_meet(&self->goals, instruction, effect == EVEREST_EFFECT_ELSE,
                            effect == EVEREST_EFFECT_FAULT);
    if (effect == EVEREST_EFFECT_SEND)
      post(self, &interpreter, process);
    else if (effect == EVEREST_EFFECT_INPUT)
      everest_vec_push(&self->readings, (EverestReading){interpreter.value, instruction,
                                                         (guint32)self->messages.len});
  }

  EverestMacroStep *step = &everest_vec_last(&self->steps);
  step->fault = interpreter.fault;
  step->fault_place = interpreter.fault_place;
  step->unset_variable = interpreter.unset_variable;
  if (effect == EVEREST_EFFECT_DROP)
    recall_messages(self, step->message_count);
  state->work += symbolic_work(&self->condition) - symbolic_before;
  state->next = interpreter.next;
  self->census[state->status]--;
  state->status = status_after(effect);
  self->census[state->status]++;
  return TRUE;
}

gboolean everest_system_undo(EverestSystem *self, gboolean *again, GError **error)
{
  const EverestMacroStep *step = &everest_vec_pop(&self->steps);
  const EverestMpilProcess *declared = &self->program->processes.data[step->process];
  recall_messages(self, step->message_count);
  if (step->message != EVEREST_NONE) {
    EverestMessage *all = self->messages.data;
    if (all[step->message].behind != EVEREST_NONE)
      take_out(all, all[step->message].behind);
    all[step->message].taken_in = EVEREST_NONE;
    put_back(all, step->message);
  }
  for (guint32 i = declared->variable_count; i-- > 0;)
    self->variables[declared->first_variable + i] = everest_vec_pop(&self->saved_variables);
  self->census[self->processes[step->process].status]--;
  self->census[step->state.status]++;
  self->processes[step->process] = step->state;
  self->clocks.len -= self->program->processes.len;
  self->readings.len = step->mark.variable_count;
  everest_mpil_goals_rewind(&self->goals, step->untested_count);
  return everest_condition_backtrack(&self->condition, step->mark, again, error);
}

gboolean everest_system_can_move(const EverestSystem *self)
{
  for (guint32 i = 0; i < self->program->processes.len; i++)
    if (self->processes[i].status == EVEREST_PROCESS_WAITING &&
        everest_system_message_after(self, i, i) != EVEREST_NONE)
      return TRUE;
  return self->census[EVEREST_PROCESS_NEW] > 0;
}

gboolean everest_system_needs_message(const EverestSystem *self, guint32 process)
{
  const EverestProcessState *state = &self->processes[process];
  return state->status == EVEREST_PROCESS_WAITING &&
         self->program->code.data[state->next].action == EVEREST_MPIL_RECEIVE;
}

gboolean everest_system_is_deadlocked(const EverestSystem *self)
{
  if (self->census[EVEREST_PROCESS_DROPPED] || self->census[EVEREST_PROCESS_CUT])
    return FALSE;
  for (guint32 i = 0; i < self->program->processes.len; i++)
    if (everest_system_needs_message(self, i))
      return TRUE;
  return FALSE;
}
