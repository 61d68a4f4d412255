/* A program's behaviour as an IOLTS, with every interleaving of its visible actions:
 * ?p_input (p reads an input), !p_to_q (p sends to q) and !p_fault. Receives are internal.
 *
 * Values are hidden, but followed: a state holds its path condition, so the model has a trace
 * exactly when some inputs give it to an execution that no assumption drops. */
#pragma once

#include "concolic/interpreter.h"
#include "model/lts.h"

/* Both give the same model, up to the numbers of its states. */
typedef enum {
  EVEREST_INTERLEAVING_REDUCED, /* a receive that cannot race is taken at once */
  EVEREST_INTERLEAVING_FULL,
} EverestInterleaving;

/* Reduced by branching bisimulation. A search of the program that kept going must have been
 * exhaustive, and have completed an execution. */
EverestLts *everest_mpil_build_behaviour(const EverestMpil *program, EverestDelivery delivery,
                                         EverestInterleaving interleaving, EverestSolver *solver,
                                         EverestBudget *budget, GError **error);
