/* Offers the drafts that an earlier process left, one at a time. It is hidden when there is none.
 *
 * Activates "page.edit" with the role of a draft that it has restored. */
#pragma once

#include "gui/session.h"
#include "gui/toolkit.h"

#define EVEREST_TYPE_RECOVERY_BAR (everest_recovery_bar_get_type())
G_DECLARE_FINAL_TYPE(EverestRecoveryBar, everest_recovery_bar, EVEREST, RECOVERY_BAR, GtkBox)

/* Call it once. */
void everest_recovery_bar_watch(EverestRecoveryBar *self, EverestSession *session);
