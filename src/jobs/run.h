/* Runs a suite against models or a live program: `run`, and the Run buttons. */
#pragma once

#include "execution/gates/gates.h"
#include "execution/suite-run.h"
#include "jobs/model-input.h"
#include "jobs/outcome.h"
#include "model/learned-bound.h"
#include "sut/options.h"

enum {
  /* Test by test, more than this is refused. */
  EVEREST_MAX_TESTS_RUN = 1000000000,
  /* How much of a multigraph a live program gets, unless told, before the rest of its transitions.
   */
  EVEREST_DEFAULT_LIVE_PURPOSES = 100,
};

/* Everything is borrowed for the call. */
typedef struct {
  const char *suite_path;
  const EverestSuite *suite;                /* or NULL, to read it from that path */
  const EverestModelInput *implementations; /* a path may be a folder of models */
  gsize implementation_count;
  const EverestLiveOptions *live; /* in place of those; or NULL */
  const EverestLabelOptions *labels;
  EverestRunOptions options;
  EverestGateOptions gates;
} EverestRunRequest;

/* Has either `run` or `error`. */
typedef struct {
  const EverestSuite *suite; /* the result's */
  char *implementation;      /* its path, or how the program is reached */
  gboolean live;
  EverestLts *model; /* kept only when it is the only implementation */
  guint32 states;    /* that the model can reach, as the suite's guarantee counts them */
  EverestSuiteRun *run;
  GError *error;
  EverestGateResult gates;
  GPtrArray *warnings;
  EverestLearnedBound learned;
} EverestRunRow;

typedef struct {
  EverestSuite *suite;
  GPtrArray *rows; /* EverestRunRow, in the order of the request */
  GPtrArray *warnings;
} EverestRunResult;

/* Fails for bad input in the suite, in the options, or in a lone implementation. Any other failure
 * is the error of its row. */
EverestRunResult *everest_run(const EverestRunRequest *request, EverestBudget *budget,
                              GError **error);
void everest_run_result_free(EverestRunResult *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(EverestRunResult, everest_run_result_free)

/* The verdict and the guarantee that every report shows. */
EverestJudgement everest_run_row_judge(const EverestRunRow *row);
EverestOutcome everest_run_row_outcome(const EverestRunRow *row);
/* Whether every test of a complete suite passed. */
gboolean everest_run_row_is_complete(const EverestRunRow *row);
/* The most states for which the suite is complete; 0 when it is not. */
guint32 everest_run_row_bound(const EverestRunRow *row);
