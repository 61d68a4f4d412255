/* The states of a program's behaviour (see behaviour.h). A process runs a whole macro-step at once,
 * then shows its visible actions one at a time, so that other processes can come between them. */
#pragma once

#include "base/intern.h"
#include "concolic/interpreter.h"
#include "concolic/queues.h"

typedef enum {
  EVEREST_VISIBLE_INPUT,
  EVEREST_VISIBLE_SEND,
  EVEREST_VISIBLE_FAULT,
} EverestVisibleKind;

/* An action that has not been shown yet. Interned, so a list of them is one id. */
typedef struct {
  guint32 kind; /* an EverestVisibleKind */
  guint32 process, receiver;
  guint32 value; /* its name */
  guint32 next;  /* the next action of `process`, or EVEREST_NONE */
} EverestVisible;

typedef struct {
  guint32 next; /* instruction; EVEREST_NONE once it has ended */
  guint32 inputs_read;
  guint32 action; /* its oldest one, or EVEREST_NONE */
} EverestWorldProcess;

/* The waiting messages that have one sender under FIFO delivery, and one value otherwise. */
typedef struct {
  guint32 receiver;
  guint32 key;   /* the sender, or the value's name */
  guint32 queue; /* of the names of values; not empty */
} EverestChannel;

typedef struct {
  guint32 started; /* processes */
  EverestWorldProcess *actors;
  EverestValue *variables;
  EVEREST_VEC(EverestChannel) channels; /* sorted; none leads to a process that has ended */
} EverestWorld;

/* What all the states of one program share. Starts with `program`, `delivery` and a solver. */
typedef struct {
  const EverestMpil *program;
  EverestDelivery delivery;
  EverestCondition condition;
  /* private */
  EverestIds term_names;  /* the same for the same term, on whichever path it arose */
  EverestIds named_terms; /* by name: its first term on the current path, if it has one */
  EverestInterner parts, states, actions;
  EverestQueues queues;
  EVEREST_VEC(struct EverestPendingAction) new_actions; /* of the running macro-step */
  bool *may_send;                                       /* by receiver, then sender */
  EverestIds key, part;
  EverestKeys sorted;
} EverestWorlds;

void everest_worlds_clear(EverestWorlds *self);

/* Returns the initial state; call it once. */
EverestWorld *everest_world_new(EverestWorlds *self);
void everest_world_free(EverestWorld *world);

/* Moves are numbered below this; not every one is possible. */
gsize everest_world_move_count(const EverestWorlds *self, const EverestWorld *world);
gboolean everest_world_allows(const EverestWorlds *self, const EverestWorld *world, gsize move);
/* The action that a possible move shows, or NULL for a start or a receive. Borrowed until the
 * next move. */
const EverestVisible *everest_world_shows(const EverestWorlds *self, const EverestWorld *world,
                                          gsize move);
/* Returns a possible receive with which no other message can ever race, or EVEREST_NONE. Unless it
 * depends on an input, it commutes with every other move and is inert. */
guint32 everest_world_find_confluent_move(const EverestWorlds *self, const EverestWorld *world);
/* Makes a possible move under the current inputs, adding to the condition. NULL when that meets a
 * false assumption. Every macro-step of the program must be known to end. */
EverestWorld *everest_world_move(EverestWorlds *self, const EverestWorld *world, gsize move);

/* Numbers the world together with the current condition, densely from 0. */
guint32 everest_world_identify(EverestWorlds *self, const EverestWorld *world);
