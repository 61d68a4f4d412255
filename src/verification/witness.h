/* Turns faults into test cases by replaying them on the user's own models, whatever was reduced to
 * find them. */
#pragma once

#include "verification/conformance.h"
#include "verification/findings.h"
#include "verification/prepared.h"

typedef struct {
  EverestRelation relation;
  const EverestLts *specification;
  const EverestLts *implementation; /* as searched: with the loops of --input-enable */
  const EverestForm *collapsed;     /* the implementation; prepared if a fault names a state */
} EverestWitnessModels;

/* An array of EverestTestCase. */
GPtrArray *everest_witnesses(const EverestWitnessModels *models, const EverestFindings *findings,
                             EverestBudget *budget, GError **error);
