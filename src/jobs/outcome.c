#include "jobs/outcome.h"

EverestOutcome everest_outcome_of_error(const GError *error)
{
  return everest_error_is_undecided(error) ? EVEREST_OUTCOME_UNDECIDED : EVEREST_OUTCOME_BAD_INPUT;
}

EverestOutcome everest_verdict_outcome(EverestVerdict verdict)
{
  if (verdict == EVEREST_VERDICT_PASS)
    return EVEREST_OUTCOME_OK;
  return verdict == EVEREST_VERDICT_FAIL ? EVEREST_OUTCOME_FAULT : EVEREST_OUTCOME_UNDECIDED;
}

EverestOutcome everest_outcome_worse(EverestOutcome a, EverestOutcome b)
{
  static const int RANK[] = {[EVEREST_OUTCOME_UNDECIDED] = 1,
                             [EVEREST_OUTCOME_FAULT] = 2,
                             [EVEREST_OUTCOME_BAD_INPUT] = 3};
  return RANK[a] >= RANK[b] ? a : b;
}
