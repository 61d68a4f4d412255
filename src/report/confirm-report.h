/* The words for confirming a learned model's fault, shared by every output and the window. */
#pragma once

#include "jobs/confirm.h"
#include "report/report.h"

/* Reports an EverestConfirmResult. */
extern const EverestReporter everest_confirm_reporter;

char *everest_confirm_format_sentence(const EverestConfirmResult *result);
