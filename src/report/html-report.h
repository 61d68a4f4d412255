/* A result as one self-contained HTML page, for a bug report or a hand-in. Pictures are laid out
 * under `budget`, so call this off the main loop; one that fails is replaced by its reason. */
#pragma once

#include "jobs/check.h"
#include "report/report.h"

/* The verdicts and test cases, with their paths lit on pictures of the models. */
char *everest_check_html(const EverestCheckResult *result, EverestBudget *budget);
/* For a run that `error` left without a result. */
char *everest_error_html(const GError *error);
