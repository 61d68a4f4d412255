/* The words for the gates of `test` and `run`. `coverage` is null if it was not measured. */
#pragma once

#include "execution/gates/gates.h"
#include "execution/gates/known-faults.h"
#include "report/report.h"

/* Appends "The required coverage is 80%." and "Known faults: 2 recurred, 1 gone.", as they apply.
 */
void everest_gates_add_sentences(const EverestGateResult *gates, const EverestCoverage *coverage,
                                 GPtrArray *sentences);
/* The verdict of a run that is inconclusive only because of a gate; otherwise null. */
const char *everest_gates_get_inconclusive_sentence(const EverestGateResult *gates,
                                                    const EverestCoverage *coverage);
/* "The known fault of line 2 recurred." */
char *everest_known_fault_format_status(const EverestKnownFault *fault);
/* What the fault is, and the user's note. */
char *everest_known_fault_describe(const EverestKnownFault *fault);

/* Two lines for each known fault. */
void everest_gates_write_text(const EverestGateResult *gates, EverestText *text);
/* Adds "min_coverage" and "known_faults", as they apply. */
void everest_gates_write_json(const EverestGateResult *gates, const EverestCoverage *coverage,
                              JsonBuilder *json);
/* A case for the minimum coverage, and one for each known fault. */
void everest_gates_write_junit(const EverestGateResult *gates, const EverestCoverage *coverage,
                               const char *group, EverestJunit *junit);
