/* A fault or a generated test: one concrete execution, with all that it takes to repeat it. */
#pragma once

#include "concolic/program.h"

typedef struct EverestSystem EverestSystem;

typedef enum {
  EVEREST_SCENARIO_START,
  EVEREST_SCENARIO_INPUT,
  EVEREST_SCENARIO_SEND,
  EVEREST_SCENARIO_RECEIVE,
  EVEREST_SCENARIO_FAULT,
  EVEREST_SCENARIO_STUCK, /* waits for ever at a receive */
} EverestScenarioEventKind;

typedef struct {
  EverestScenarioEventKind kind;
  guint32 process;
  guint32 peer;    /* the other end of a message */
  guint32 message; /* its number among its sender's */
  gint64 value;    /* of a message or an input */
  guint32 line;
  const char *variable; /* that takes an input; borrowed from the program */
  EverestMpilFaultKind fault;
} EverestScenarioEvent;

typedef struct {
  const EverestMpil *program; /* borrowed */
  EverestDelivery delivery;
  EVEREST_VEC(EverestScenarioEvent) events;
  /* Of a fault; for a deadlock, the first process that is stuck. */
  EverestMpilFaultKind fault;
  guint32 process;
  EverestMpilPlace place;
  /* Of a test: the lines on which it covers something that no earlier test does. */
  EverestIds new_lines;
} EverestScenario;

/* The system's execution so far and, in a deadlock, who is stuck. */
EverestScenario *everest_scenario_new(const EverestSystem *system);
/* The fault of the last macro-step, with only the macro-steps that happen before it. */
EverestScenario *everest_scenario_new_fault(const EverestSystem *system);
EverestScenario *everest_scenario_new_deadlock(const EverestSystem *system);
void everest_scenario_free(EverestScenario *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(EverestScenario, everest_scenario_free)

/* Names for files and options, which are never translated. */
const char *everest_mpil_fault_name(EverestMpilFaultKind kind);
const char *everest_delivery_name(EverestDelivery delivery);
gboolean everest_delivery_from_name(const char *name, EverestDelivery *delivery);
