/* The conditions that a build sets on `test` and `run`, beyond the absence of faults. */
#pragma once

#include "execution/online/coverage.h"
#include "execution/verdict.h"

/* Starts as {0}, which sets none. Borrows its strings. */
typedef struct {
  double min_coverage; /* a percentage of the specification's transitions */
  const char *known_faults_path;
  const char *known_faults_output_path; /* receives this run's faults; implies `keep_going` */
  gboolean measures_coverage; /* for a picture; otherwise a model's is measured only for a gate */
} EverestGateOptions;

/* Of one implementation. Starts as {0}. */
typedef struct {
  double min_coverage;
  GPtrArray *known_faults; /* EverestKnownFault; null without either path */
  GPtrArray *new_faults;   /* an EverestNewFault for each other fault; null likewise */
} EverestGateResult;

void everest_gate_result_clear(EverestGateResult *self);

static inline bool everest_gate_result_has_known_faults(const EverestGateResult *self)
{
  return self->known_faults && self->known_faults->len;
}

/* Completes `facts` for everest_judge_run(). `coverage` is null if it was not measured. */
void everest_gate_result_add_facts(const EverestGateResult *self, const EverestCoverage *coverage,
                                   EverestRunFacts *facts);
