/* A window that learns a model from a live program, draws each hypothesis, and steps through the
 * rounds. The result becomes the session's implementation. */
#pragma once

#include "gui/session.h"
#include "gui/toolkit.h"

#define EVEREST_TYPE_LEARN_WINDOW (everest_learn_window_get_type())
G_DECLARE_FINAL_TYPE(EverestLearnWindow, everest_learn_window, EVEREST, LEARN_WINDOW, AdwWindow)

GtkWindow *everest_learn_window_new(EverestSession *session);
