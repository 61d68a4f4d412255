/* The entries of a console. */
#pragma once

#include "jobs/console.h"
#include "report/report.h"

/* For a GPtrArray of EverestConsoleEntry. */
extern const EverestReporter everest_console_reporter;
