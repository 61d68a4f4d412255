/* A modal window that sends single inputs to a live program, and lists the bytes beside the labels.
 * The program starts at the first input, and ends when the window closes. */
#pragma once

#include "gui/session.h"
#include "gui/toolkit.h"
#include "sut/options.h"

#define EVEREST_TYPE_CONSOLE_WINDOW (everest_console_window_get_type())
G_DECLARE_FINAL_TYPE(EverestConsoleWindow, everest_console_window, EVEREST, CONSOLE_WINDOW,
                     AdwWindow)

/* Copies `options`. Without a mapping, the window offers the inputs of the model of `session`. */
void everest_console_window_present(GtkWidget *parent, EverestSession *session,
                                    const EverestLiveOptions *options);
