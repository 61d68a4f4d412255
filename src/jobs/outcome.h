/* How a job ended. The values are the command line's exit codes. */
#pragma once

#include "base/error.h"
#include "execution/verdict.h"

typedef enum {
  EVEREST_OUTCOME_OK = 0,
  EVEREST_OUTCOME_FAULT = 1,
  EVEREST_OUTCOME_BAD_INPUT = 2,
  EVEREST_OUTCOME_UNDECIDED = 3,
} EverestOutcome;

EverestOutcome everest_outcome_of_error(const GError *error);
EverestOutcome everest_verdict_outcome(EverestVerdict verdict);

/* For several results: bad input outranks a fault, and a fault an open question. */
EverestOutcome everest_outcome_worse(EverestOutcome a, EverestOutcome b);
