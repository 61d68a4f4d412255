/* Checks a learned model by ioco, and repeats its faults on the program: `confirm`. */
#pragma once

#include "jobs/check.h"
#include "jobs/live-test.h"

/* Everything is borrowed for the call. */
typedef struct {
  EverestModelInput specification, learned;
  const EverestLabelOptions *labels;
  const EverestLiveOptions *live;
  EverestCheckOptions options;
} EverestConfirmRequest;

typedef struct {
  EverestCheckResult *check;     /* with one row */
  EverestLiveTestResult *replay; /* NULL if the check found no fault */
  GPtrArray *warnings;
} EverestConfirmResult;

EverestConfirmResult *everest_confirm_run(const EverestConfirmRequest *request,
                                          EverestBudget *budget, GError **error);
void everest_confirm_result_free(EverestConfirmResult *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(EverestConfirmResult, everest_confirm_result_free)

/* A fault that the program does not show refutes the model, and leaves conformance undecided. */
EverestOutcome everest_confirm_get_outcome(const EverestConfirmResult *self);
