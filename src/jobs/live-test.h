/* Tests a live program or a model on the fly, or replays a log on it: `test`. */
#pragma once

#include "execution/gates/gates.h"
#include "execution/online/coverage.h"
#include "execution/online/test-run.h"
#include "jobs/model-input.h"
#include "jobs/outcome.h"
#include "layout/view.h"
#include "model/learned-bound.h"
#include "sut/options.h"

/* Everything is borrowed for the call. */
typedef struct {
  EverestModelInput specification;
  const EverestLabelOptions *labels;
  const EverestLiveOptions *live;
  EverestModelInput implementation; /* with a path, it is tested in place of a program */
  EverestWalkOptions walk;          /* its steps are shared among the copies of the program */
  const char *replay;               /* a log to follow in place of a walk, or NULL */
  EverestGateOptions gates;
  const char *replay_text; /* or NULL; it is read in place of the file `replay` */
} EverestLiveTestRequest;

typedef struct {
  char *specification;  /* its path */
  char *implementation; /* the command, the address or the path */
  gboolean live;        /* it is no model */
  char *replay;
  guint32 seed;
  EverestWalk *walk; /* of all copies together */
  EverestCoverage coverage;
  GPtrArray *warnings;
  gboolean refusals_pass; /* they are allowed, or were shown to be harmless */
  EverestGateResult gates;
  EverestView *coverage_view; /* null unless `measures_coverage` was asked for */
  EverestLearnedBound learned;
} EverestLiveTestResult;

/* Fails for bad input, or a budget spent before the program starts. What ends testing early after
 * that is the walk's error. */
EverestLiveTestResult *everest_live_test(const EverestLiveTestRequest *request,
                                         EverestBudget *budget, GError **error);
void everest_live_test_result_free(EverestLiveTestResult *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(EverestLiveTestResult, everest_live_test_result_free)

EverestOutcome everest_live_test_outcome(const EverestLiveTestResult *self);
EverestVerdict everest_live_test_verdict(const EverestLiveTestResult *self);
