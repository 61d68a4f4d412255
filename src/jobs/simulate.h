/* Makes a model a live program: `simulate`. */
#pragma once

#include "parser/load.h"
#include "sut/simulator.h"

/* Everything is borrowed for the call. */
typedef struct {
  const char *path;
  const EverestLabelOptions *labels;
  EverestPlayOptions play; /* `complain` also gets the reader's notes */
  int in, out;             /* descriptors */
} EverestSimulateRequest;

/* Returns when the input has ended, or the budget is cancelled. */
gboolean everest_simulate(const EverestSimulateRequest *request, EverestBudget *budget,
                          GError **error);
