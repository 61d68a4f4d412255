/* One execution of a whole program, as a stack of macro-steps that can be undone. A macro-step is
 * a process's start, or its taking of a message, and all that it does up to its next receive. */
#pragma once

#include "concolic/coverage.h"
#include "concolic/interpreter.h"

enum {
  /* Work on inputs counts for more steps, since the solver must follow it. */
  EVEREST_MPIL_FORMULA_STEPS = 10,
  EVEREST_MPIL_DECISION_STEPS = 1000,
};

typedef enum {
  EVEREST_PROCESS_NEW,
  EVEREST_PROCESS_WAITING,
  EVEREST_PROCESS_HALTED,
  EVEREST_PROCESS_FAULTED,
  EVEREST_PROCESS_DROPPED, /* its last macro-step assumed something false, and sent nothing */
  EVEREST_PROCESS_CUT,     /* by the step bound */
  EVEREST_PROCESS_STATUS_COUNT,
} EverestProcessStatus;

typedef struct {
  EverestProcessStatus status;
  guint32 next;      /* instruction */
  guint32 last_step; /* or EVEREST_NONE */
  guint32 sent;
  guint64 work; /* against the step bound */
} EverestProcessState;

/* A mailbox is a ring of the messages that its process could take now, newest last. Message p, for
 * each process p, is no message but the head of that ring. */
typedef struct {
  EverestValue value;
  guint32 sender, receiver;
  guint32 number; /* among the sender's, from 1 */
  guint32 instruction;
  guint32 sent_in, taken_in; /* macro-steps; EVEREST_NONE while it waits */
  guint32 before, after;     /* in the mailbox */
  guint32 ahead, behind;     /* from the same sender, under FIFO delivery; else EVEREST_NONE */
} EverestMessage;

typedef struct {
  EverestValue value;
  guint32 instruction;
  guint32 message_count; /* when it was read, which orders it among the sends */
} EverestReading;

typedef struct {
  guint32 process;
  guint32 message; /* EVEREST_NONE for a start */
  EverestMpilFaultKind fault;
  EverestMpilPlace fault_place;
  guint32 unset_variable;
  /* As things were before it. */
  EverestProcessState state;
  EverestScope mark;
  guint32 message_count;
  guint32 untested_count;
} EverestMacroStep;

typedef struct EverestSystem {
  const EverestMpil *program;
  EverestDelivery delivery;
  guint64 max_work;
  EverestBudget *budget;
  EverestCondition condition;
  EverestMpilGoals goals;
  EverestProcessState *processes;
  guint32 census[EVEREST_PROCESS_STATUS_COUNT];
  EVEREST_VEC(EverestMacroStep) steps;
  EVEREST_VEC(EverestMessage) messages;
  EVEREST_VEC(EverestReading) readings; /* one for each input */
  /* private */
  EverestValue *variables;
  EVEREST_VEC(EverestValue) saved_variables;
  EverestIds clocks;
  guint32 *channels; /* the last message from each process to each, under FIFO delivery */
  guint64 ticks;
} EverestSystem;

/* Whether the budget has room for the variables of all the program's processes. */
gboolean everest_system_admit(const EverestMpil *program, EverestBudget *budget, GError **error);

void everest_system_init(EverestSystem *self, const EverestMpil *program, EverestDelivery delivery,
                         guint64 max_steps, EverestSolver *solver, EverestBudget *budget);
void everest_system_clear(EverestSystem *self);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(EverestSystem, everest_system_clear)

/* `process` is new and `message` is EVEREST_NONE, or it waits and `message` is in its mailbox.
 * Fails when the budget is spent, after which the system can only be read. */
gboolean everest_system_step(EverestSystem *self, guint32 process, guint32 message, GError **error);
/* Undoes the last macro-step. `again` is as for everest_condition_backtrack(). */
gboolean everest_system_undo(EverestSystem *self, gboolean *again, GError **error);

/* The message after `message` in the mailbox of `process`, or EVEREST_NONE. Give the process itself
 * for its first. */
static inline guint32 everest_system_message_after(const EverestSystem *self, guint32 process,
                                                   guint32 message)
{
  guint32 after = self->messages.data[message].after;
  return after == process ? EVEREST_NONE : after;
}

/* The vector clock of a macro-step: for each process, one more than its last macro-step that
 * happens before this one or is this one; 0 when there is none. */
static inline const guint32 *everest_system_clock(const EverestSystem *self, gsize step)
{
  return self->clocks.data + step * self->program->processes.len;
}

gboolean everest_system_can_move(const EverestSystem *self);
/* Whether the process waits at a `receive`, as opposed to an `await`. */
gboolean everest_system_needs_message(const EverestSystem *self, guint32 process);
/* Of a system that cannot move. */
gboolean everest_system_is_deadlocked(const EverestSystem *self);
