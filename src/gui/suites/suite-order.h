/* What a button of the fourth tab asks for, and what comes of it. */
#pragma once

#include "gui/sequence/live-feed.h"
#include "jobs/check-log.h"
#include "jobs/live-test.h"
#include "jobs/run.h"
#include "layout/view.h"
#include "options/tables.h"

typedef enum {
  EVEREST_SUITE_MEASURE, /* only the suite's size */
  EVEREST_SUITE_GENERATE,
  EVEREST_SUITE_GENERATE_AND_RUN,
  EVEREST_SUITE_RUN_MULTIGRAPH,
  EVEREST_SUITE_RUN_FOLDER,
  EVEREST_SUITE_TEST_ON_THE_FLY,
  EVEREST_SUITE_CHECK_LOG,
} EverestSuiteAction;

static inline bool everest_suite_action_runs_saved_tests(EverestSuiteAction action)
{
  return action == EVEREST_SUITE_RUN_MULTIGRAPH || action == EVEREST_SUITE_RUN_FOLDER;
}

/* The files of one role, and their model if it has been read. */
typedef struct {
  GPtrArray *paths;
  EverestLts *model;
} EverestOrderModels;

/* Owns all that it holds. */
typedef struct {
  EverestSuiteAction action;
  EverestOrderModels specification, implementation;
  EverestLabelOptions labels;
  GPtrArray *strings;                /* that the options below borrow */
  EverestGenerateOptions generation; /* without its models and labels */
  EverestRunOptions run;
  const char *multigraph_path, *tests_directory;
  gboolean whole;
  EverestGateOptions gates;
  EverestLiveOptions live; /* names no program when the target is a model */
  EverestLiveFeed *feed;
  EverestWalkOptions walk;
  EverestCheckLogRequest log_check; /* without its model, labels and logs */
  const char *log_path;
} EverestSuiteOrder;

void everest_suite_order_free(EverestSuiteOrder *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(EverestSuiteOrder, everest_suite_order_free)
/* The log, the mapping and the known faults that it reads. */
GPtrArray *everest_suite_request_list_auxiliary_files(const EverestSuiteOrder *self);

/* Whatever does not apply is NULL. Immutable. */
typedef struct {
  EverestGenerateResult *generated;
  EverestRunResult *run;
  EverestLiveTestResult *tested;
  EverestCheckLogResult *log_check;
  const EverestLogResult *log; /* the only one of `log_check` */
  EverestLts *model; /* in which a trace is lit: for a suite the IUT, or else the specification */
  EverestView *overview; /* the multigraph, or coverage */
  GPtrArray *warnings;
} EverestSuiteOutcome;

/* On a worker thread. */
EverestSuiteOutcome *everest_suite_order_fulfil(const EverestSuiteOrder *self,
                                                EverestBudget *budget, GError **error);
EverestSuiteOutcome *everest_suite_outcome_ref(const EverestSuiteOutcome *self);
void everest_suite_outcome_unref(EverestSuiteOutcome *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(EverestSuiteOutcome, everest_suite_outcome_unref)
