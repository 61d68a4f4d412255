/* Concolic search of a message-passing program, after Sen and Agha, "Automated Systematic Testing
 * of Open Distributed Programs" (FASE 2006): depth first over macro-steps, negating each decision
 * that hangs on an input. */
#pragma once

#include "base/budget.h"
#include "concolic/findings.h"

typedef struct EverestSolver EverestSolver;

enum {
  EVEREST_MPIL_DEFAULT_STEPS = 1000000,
  /* A program that never ends may have no end of such executions. */
  EVEREST_MPIL_MAX_CUT = 100,
  EVEREST_MPIL_MAX_UNSOLVED = 5,
};

typedef enum {
  EVEREST_ALGORITHM_REDUCED, /* completes one execution of each class */
  EVEREST_ALGORITHM_SIMPLE,  /* every order of macro-steps */
} EverestAlgorithm;

typedef struct {
  EverestDelivery delivery;
  EverestAlgorithm algorithm;
  gboolean keep_going;
  guint64 max_steps; /* of one process in one execution */
  /* Optional: sees each complete execution. */
  void (*observe)(const EverestSystem *system, gpointer data);
  gpointer observer_data;
} EverestMpilOptions;

/* Fails for bad input, or a budget that does not let it begin. One that is spent later gives the
 * findings so far. */
EverestMpilFindings *everest_mpil_search(const EverestMpil *program,
                                         const EverestMpilOptions *options, EverestSolver *solver,
                                         EverestBudget *budget, GError **error);
