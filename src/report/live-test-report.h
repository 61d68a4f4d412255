/* The words for on-the-fly testing, shared by every output and the window. */
#pragma once

#include "jobs/live-test.h"
#include "report/report.h"

/* Reports an EverestLiveTestResult. */
extern const EverestReporter everest_live_test_reporter;

/* The verdict with its reason. */
char *everest_live_test_sentence(const EverestLiveTestResult *result);
/* "Steps: 1,000. Runs: 3. Seed: 7." */
char *everest_live_test_format_statistics(const EverestLiveTestResult *result);
/* "Covered 12 of 14 transitions (85%)." */
char *everest_coverage_sentence(const EverestCoverage *coverage);
/* That sentence, and the first transitions that were not covered. */
void everest_coverage_write_text(const EverestCoverage *coverage, EverestText *text);
/* Only those transitions. */
void everest_coverage_write_uncovered(const EverestCoverage *coverage, EverestText *text);
/* Adds "coverage". */
void everest_coverage_write_json(const EverestCoverage *coverage, JsonBuilder *json);
/* Of one of the walk's faults. */
char *everest_live_fault_sentence(const EverestLiveTestResult *result, guint index);
