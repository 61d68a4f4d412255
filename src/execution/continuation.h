/* Completes a run whose tests leave something unchecked: the rest of a test that an allowed output
 * diverted, the rest of a model, or what a refused input would have led to. */
#pragma once

#include "execution/online/session.h"
#include "execution/suite-run.h"
#include "verification/conformance.h"

/* `run` is that of `suite` on all of `model`. Every way in which the model can go on is checked. */
void everest_continue_on_model(EverestSuiteRun *run, const EverestSuite *suite,
                               const EverestLts *model, const EverestRunOptions *options,
                               EverestBudget *budget);

/* Runs `suite` with a thread for each of `sessions`, continues on the first, and counts the
 * coverage. */
EverestSuiteRun *everest_suite_run_on_sessions(const EverestSuite *suite, const GPtrArray *sessions,
                                               EverestRunOptions options, EverestBudget *budget);

/* The `ioco` check, for one test case. */
EverestConformance *everest_check_whole_model(const EverestLts *specification,
                                              const EverestLts *model, bool allow_refusals,
                                              EverestBudget *budget, GError **error);
