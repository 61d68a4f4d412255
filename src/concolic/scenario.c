#include "concolic/scenario.h"

#include "concolic/system.h"

static void add_send(EverestScenario *self, const EverestSystem *system, gsize id)
{
  const EverestMessage *message = &system->messages.data[id];
  everest_vec_push(&self->events,
                   (EverestScenarioEvent){
                       EVEREST_SCENARIO_SEND, message->sender, message->receiver, message->number,
                       everest_solver_get_model(system->condition.solver, message->value),
                       .line = self->program->code.data[message->instruction].place.line});
}

static void add_input(EverestScenario *self, const EverestSystem *system, guint32 process,
                      const EverestReading *reading)
{
  const EverestMpilInstruction *instruction = &self->program->code.data[reading->instruction];
  const GPtrArray *names = everest_mpil_family_of(self->program, process)->variables;
  everest_vec_push(&self->events,
                   (EverestScenarioEvent){
                       EVEREST_SCENARIO_INPUT, process,
                       .value = everest_solver_get_model(system->condition.solver, reading->value),
                       .line = instruction->place.line,
                       .variable = names->pdata[instruction->variable]});
}

static void add_opening(EverestScenario *self, const EverestSystem *system,
                        const EverestMacroStep *step)
{
  EverestScenarioEvent event = {EVEREST_SCENARIO_START, step->process,
                                .line = self->program->code.data[step->state.next].place.line};
  if (step->message != EVEREST_NONE) {
    const EverestMessage *message = &system->messages.data[step->message];
    event.kind = EVEREST_SCENARIO_RECEIVE;
    event.peer = message->sender;
    event.message = message->number;
    event.value = everest_solver_get_model(system->condition.solver, message->value);
  }
  everest_vec_push(&self->events, event);
}

static void add_step(EverestScenario *self, const EverestSystem *system, gsize index)
{
  const EverestMacroStep *step = &system->steps.data[index];
  gboolean last = index + 1 == system->steps.len;
  gsize messages_end = last ? system->messages.len : step[1].message_count;
  gsize readings_end = last ? system->readings.len : step[1].mark.variable_count;
  add_opening(self, system, step);
  gsize message = step->message_count;
  for (gsize i = step->mark.variable_count; i < readings_end; i++) {
    for (; message < MIN(messages_end, system->readings.data[i].message_count); message++)
      add_send(self, system, message);
    add_input(self, system, step->process, &system->readings.data[i]);
  }
  for (; message < messages_end; message++)
    add_send(self, system, message);
  if (step->fault)
    everest_vec_push(&self->events,
                     (EverestScenarioEvent){EVEREST_SCENARIO_FAULT, step->process,
                                            .line = step->fault_place.line, .fault = step->fault});
}

/* With a `clock`, only the macro-steps that it has seen. */
static EverestScenario *capture(const EverestSystem *system, const guint32 *clock)
{
  EverestScenario *self = g_new0(EverestScenario, 1);
  self->program = system->program;
  self->delivery = system->delivery;
  for (gsize i = 0; i < system->steps.len; i++)
    if (!clock || i < clock[system->steps.data[i].process])
      add_step(self, system, i);
  return self;
}

EverestScenario *everest_scenario_new(const EverestSystem *system)
{
  EverestScenario *self = capture(system, NULL);
  if (everest_system_can_move(system) || !everest_system_is_deadlocked(system))
    return self;
  for (guint32 i = 0; i < self->program->processes.len; i++)
    if (everest_system_needs_message(system, i))
      everest_vec_push(&self->events,
                       (EverestScenarioEvent){
                           EVEREST_SCENARIO_STUCK, i,
                           .line = self->program->code.data[system->processes[i].next].place.line,
                           .fault = EVEREST_MPIL_FAULT_DEADLOCK});
  return self;
}

EverestScenario *everest_scenario_new_fault(const EverestSystem *system)
{
  const EverestMacroStep *step = &everest_vec_last(&system->steps);
  EverestScenario *self = capture(system, everest_system_clock(system, system->steps.len - 1));
  self->fault = step->fault;
  self->process = step->process;
  self->place = step->fault_place;
  return self;
}

EverestScenario *everest_scenario_new_deadlock(const EverestSystem *system)
{
  EverestScenario *self = everest_scenario_new(system);
  self->fault = EVEREST_MPIL_FAULT_DEADLOCK;
  while (!everest_system_needs_message(system, self->process))
    self->process++;
  self->place = self->program->code.data[system->processes[self->process].next].place;
  return self;
}

void everest_scenario_free(EverestScenario *self)
{
  everest_vec_clear(&self->events);
  everest_vec_clear(&self->new_lines);
  g_free(self);
}

const char *everest_mpil_fault_name(EverestMpilFaultKind kind)
{
  static const char *const NAMES[] = {
      [EVEREST_MPIL_FAULT_ERROR] = "error",
      [EVEREST_MPIL_FAULT_ASSERTION] = "assertion",
      [EVEREST_MPIL_FAULT_DEADLOCK] = "deadlock",
      [EVEREST_MPIL_FAULT_DIVISION] = "division-by-zero",
      [EVEREST_MPIL_FAULT_OVERFLOW] = "overflow",
      [EVEREST_MPIL_FAULT_INDEX] = "index-out-of-range",
      [EVEREST_MPIL_FAULT_UNSET] = "unset-variable",
  };
  return NAMES[kind];
}

const char *everest_delivery_name(EverestDelivery delivery)
{
  return delivery == EVEREST_DELIVERY_FIFO ? "fifo" : "unordered";
}

gboolean everest_delivery_from_name(const char *name, EverestDelivery *delivery)
{
  *delivery = g_ascii_strcasecmp(name, "fifo") ? EVEREST_DELIVERY_UNORDERED : EVEREST_DELIVERY_FIFO;
  return g_ascii_strcasecmp(name, everest_delivery_name(*delivery)) == 0;
}
