/* The distinct faults of a check, grouped by cause. */
#pragma once

#include "verification/counterexample.h"

enum {
  EVEREST_MAX_SUMMARIZED_FAULTS = 1000,
};

/* Where a test case's fault lies in the implementation as checked. */
typedef struct {
  EverestStateId source;
  EverestLabelId label;  /* EVEREST_NONE for the empty word */
  EverestStateId target; /* EVEREST_NONE for ioco, where any transition with `label` is at fault */
  gsize path_length;     /* the steps of the implementation's path up to `source` */
} EverestFaultLocation;

typedef struct {
  GPtrArray *tests;                /* EverestCounterexample: one for each fault, in test order */
  EverestFaultLocation *locations; /* by test */
  GPtrArray *state_names;          /* by test: the last state of the user's up to the fault */
  /* EverestIds of indices in `tests`, the largest group first. Faults have one cause if they agree
   * in kind, in the offending label and, for ioco, in the outputs that are allowed. */
  GPtrArray *causes;
  gboolean is_complete; /* FALSE if a bound ended the search */
  gboolean is_trace_inclusion;
} EverestFaultSummary;

/* Takes a reference to `tests`, whose paths run through `implementation`. */
EverestFaultSummary *everest_fault_summary_new(GPtrArray *tests, gboolean is_complete,
                                               gboolean is_trace_inclusion,
                                               const EverestLts *implementation);
void everest_fault_summary_free(EverestFaultSummary *self);

/* `missing` receives the indices of faults that no test of `listed` shows, in ascending order: at
 * most one for each test that repeats an earlier one's fault. */
void everest_fault_summary_find_missing(const EverestFaultSummary *self, const GPtrArray *listed,
                                        EverestIds *missing);
/* Moves the tests that repeat an earlier one's fault to the end of `listed`. It is stable. */
void everest_fault_summary_move_repeats_last(const EverestFaultSummary *self, GPtrArray *listed);
