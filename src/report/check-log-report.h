/* The words for checked logs, shared by every output and the window. */
#pragma once

#include "jobs/check-log.h"
#include "report/report.h"

/* Reports an EverestCheckLogResult. */
extern const EverestReporter everest_check_log_reporter;

/* The verdict of one log, with its reason. */
char *everest_format_log_verdict(const EverestLogResult *log);
/* "Line 7, session b: After ?a the model allows only !x, but the program answered !y." */
char *everest_format_log_failure(const EverestLogFinding *failure);
/* "Line 3: ?b is not checked. The model does not specify this input here." */
char *everest_format_log_gap(const EverestLogFinding *gap);
/* "Events: 12. Sessions: 2. Unchecked: 0. Skipped lines: 3." */
char *everest_format_log_counts(const EverestLogResult *log);
