/* Checks a log that `test` or `run` wrote, in which each run is a session. */
#pragma once

#include "execution/log-check/checker.h"

/* Whether `line` is the header of such a log, or one of its events. */
bool everest_is_run_log_line(const char *line);
/* Checks `first_line` and the rest of the checker's input. */
[[nodiscard]] bool everest_check_run_log(EverestLogChecker *checker, EverestLine first_line,
                                         GError **error);
