/* A result of `run` or `test` as one self-contained HTML page, with coverage on the model and each
 * fault as a sequence chart. Set `gates.measures_coverage` in the request. Pictures are laid out
 * under `budget`, so call these off the main loop. */
#pragma once

#include "jobs/live-test.h"
#include "jobs/run.h"

char *everest_run_format_html(const EverestRunResult *result, EverestBudget *budget);
char *everest_live_test_format_html(const EverestLiveTestResult *result, EverestBudget *budget);
