/* Runs a suite against mutants of a specification, on all cores. */
#pragma once

#include "generation/mutation/mutation.h"
#include "generation/suite.h"
#include "verification/conformance.h"

typedef enum {
  EVEREST_MUTANT_UNJUDGED, /* the budget ran out first */
  EVEREST_MUTANT_CONFORMS,
  EVEREST_MUTANT_CAUGHT,
  EVEREST_MUTANT_SURVIVED,
  EVEREST_MUTANT_FATE_COUNT,
} EverestMutantFate;

typedef struct {
  EVEREST_EXTENDS_COUNTEREXAMPLE; /* a shortest test that would catch it */
  const EverestLts *specification;
  const EverestMutation *mutation;
} EverestSurvivor;

/* Borrows the specification and the mutations. */
typedef struct {
  guint counts[EVEREST_MUTANT_FATE_COUNT];
  GPtrArray *survivors; /* EverestSurvivor, in the order of the mutations */
  GError *error;        /* what cut the work short, or NULL */
} EverestMutantRun;

EverestMutantRun *everest_mutant_run(const EverestSuite *suite, const EverestLts *specification,
                                     const GPtrArray *mutations, EverestBudget *budget);
void everest_mutant_run_free(EverestMutantRun *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(EverestMutantRun, everest_mutant_run_free)
