/* The main window: four tabs on one session. */
#pragma once

#include "gui/session.h"
#include "gui/toolkit.h"

#define EVEREST_TYPE_WINDOW (everest_window_get_type())
G_DECLARE_FINAL_TYPE(EverestWindow, everest_window, EVEREST, WINDOW, AdwApplicationWindow)

/* With the files, options and size of the last time. `application` may be NULL. */
EverestWindow *everest_window_new(GtkApplication *application);
EverestSession *everest_window_get_session(EverestWindow *self);

/* Opens a project, or a specification and any implementations, as on the command line. */
void everest_window_open(EverestWindow *self, const GPtrArray *paths);
/* For a start without files: the restored fields belong to their project again. */
void everest_window_resume_project(EverestWindow *self);
/* Stores the settings and closes, without asking about unsaved work. */
void everest_window_force_close(EverestWindow *self);
