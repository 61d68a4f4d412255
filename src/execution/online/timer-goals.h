/* Input selection that tests when timers start. A goal is a timer and a transition that an input
 * takes while it runs. The input is sent shortly before the timer is due, where a wrong or a
 * missing restart moves the expiry the most, and the expiry is then awaited. An expiry without an
 * output is located by probes: inputs whose responses differ before and after it. */
#pragma once

#include "execution/online/session.h"

typedef struct EverestTimerGoals EverestTimerGoals;

/* Borrows `session`, which has timers. Timers longer than `max_wait_us` are not awaited. */
EverestTimerGoals *everest_timer_goals_new(const EverestTestSession *session, guint32 seed,
                                           gint64 max_wait_us, guint32 max_depth);
void everest_timer_goals_free(EverestTimerGoals *self);

/* For a session that expects no output. Sets `label` to an input or a time event, to EVEREST_NONE
 * for a reset, or to τ once every goal has been tried. */
[[nodiscard]] bool everest_timer_goals_select(EverestTimerGoals *self, EverestLabelId *label,
                                              bool *is_delayed, GError **error);
/* After a violation or a refusal. */
void everest_timer_goals_abandon_current(EverestTimerGoals *self);
