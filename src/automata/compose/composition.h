/* The subsystem that a network forms, built a component at a time and reduced after each step, and
 * the deadlocks in it.
 *
 * Some components are stuck when each can only talk to others among them, and no two of them agree
 * on an event; the rest of the network may still run. That is a deadlock, unless it is a proper
 * end: at least one of them has finished (it has no transition left), and each of the others is
 * back in its initial state and only listens. */
#pragma once

#include "automata/compose/network.h"
#include "base/budget.h"

enum {
  EVEREST_MAX_DEADLOCKS = 10,
};

/* One component's part in a step. */
typedef struct {
  guint32 component;
  EverestStateId from, to;
  EverestLabelId label; /* in the component's alphabet */
} EverestComponentMove;

/* A component moves alone, and `second.component` is EVEREST_NONE; or `first` sends to `second`. */
typedef struct {
  EverestComponentMove first, second;
} EverestNetworkStep;

typedef struct {
  GPtrArray *trace;                      /* a shortest one, in the labels of the composition */
  EVEREST_VEC(EverestNetworkStep) steps; /* a run with that trace, hidden steps included */
  EverestIds states;                     /* each component's state after it */
  EverestIds stuck;                      /* the components that block each other, ascending */
  /* NULL, or for each step the environment values that it needs, as "server: stock=0", or "". */
  GPtrArray *environment;
} EverestDeadlock;

typedef struct {
  EverestLts *model;      /* minimal under divergence-preserving branching bisimulation; no δ */
  GPtrArray *deadlocks;   /* EverestDeadlock, shortest first; empty only when there is none */
  EverestIds unreceived;  /* the sending ports whose event happens in no run */
  guint32 largest_states; /* of any intermediate product */
} EverestComposition;

EverestComposition *everest_composition_new(const EverestNetwork *network, EverestBudget *budget,
                                            GError **error);
void everest_composition_free(EverestComposition *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(EverestComposition, everest_composition_free)
