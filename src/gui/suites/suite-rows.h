/* The rows of the fourth tab's list, whatever the outcome holds: tests, their verdicts, a verdict
 * for each of many implementations, or the faults found on the fly or in a log. */
#pragma once

#include "gui/suites/suite-order.h"
#include "report/report.h"

/* Owns its strings, and borrows the rest from the outcome. What does not apply is NULL. */
typedef struct {
  char *name, *text;
  char *explanation;
  const char *verdict; /* translated */
  EverestOutcome outcome;
  bool is_sample;          /* an implementation passes, but with no guarantee */
  bool is_trace_truncated; /* so it does not start at the initial state */
  const EverestTest *test;
  EverestCounterexample counterexample;
} EverestSuiteRow;

guint everest_suite_row_count(const EverestSuiteOutcome *outcome);
EverestSuiteRow everest_suite_row(const EverestSuiteOutcome *outcome, guint index);
/* The first that fails, or else the first. */
guint everest_suite_row_of_interest(const EverestSuiteOutcome *outcome);
void everest_suite_row_clear(EverestSuiteRow *self);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(EverestSuiteRow, everest_suite_row_clear)

/* Of the last job that ran. */
const EverestReporter *everest_suite_outcome_reporter(const EverestSuiteOutcome *outcome,
                                                      gconstpointer *result);
/* Whether it is a pass that does not show that every implementation conforms. */
bool everest_suite_outcome_is_sample(const EverestSuiteOutcome *outcome);
char *everest_suite_outcome_sentence(const EverestSuiteOutcome *outcome);
