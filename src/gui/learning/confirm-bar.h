/* For a fault that was found on a learned model: a button that repeats it on the program, and the
 * outcome. */
#pragma once

#include "gui/session.h"
#include "gui/toolkit.h"
#include "jobs/check.h"

#define EVEREST_TYPE_CONFIRM_BAR (everest_confirm_bar_get_type())
G_DECLARE_FINAL_TYPE(EverestConfirmBar, everest_confirm_bar, EVEREST, CONFIRM_BAR, GtkBox)

/* Call it once. */
void everest_confirm_bar_watch(EverestConfirmBar *self, EverestSession *session);
/* Hides the bar unless `result`, which may be nullptr, has an ioco fault of one learned model. */
void everest_confirm_bar_set_result(EverestConfirmBar *self, const EverestCheckResult *result);
