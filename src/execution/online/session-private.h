/* What session.c, which has the runs, shares with session-steps.c. */
#pragma once

#include "execution/online/session.h"

void everest_test_session_log_event(EverestTestSession *self, EverestLiveEventKind kind,
                                    const char *text);
/* The quiescence time for the next observation. */
gint64 everest_test_session_get_timeout(const EverestTestSession *self);
