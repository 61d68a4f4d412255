/* The project commands, as a container for the main menu's button. It tracks the open project and
 * whether the fields differ from it, and asks before unsaved work is replaced. The project's
 * directory is the working directory, so that the paths in its command are relative to it too.
 *
 * Signals, without arguments:
 * - "changed": the project's name or modified state may have changed.
 * - "opened": a project or an example has filled the fields.
 * - "close-confirmed": the window may close. */
#pragma once

#include "gui/examples.h"
#include "gui/session.h"
#include "gui/toolkit.h"

#define EVEREST_TYPE_PROJECT_MENU (everest_project_menu_get_type())
G_DECLARE_FINAL_TYPE(EverestProjectMenu, everest_project_menu, EVEREST, PROJECT_MENU, AdwBin)

/* Call it once. It keeps the recent projects in `recent_menu`. */
void everest_project_menu_watch(EverestProjectMenu *self, EverestSession *session,
                                GSettings *settings, GMenu *recent_menu);
/* Writes the fields and the project's state to the settings. */
void everest_project_menu_store_settings(EverestProjectMenu *self);
/* Associates the restored fields with their project, unless its file has changed since. */
void everest_project_menu_resume(EverestProjectMenu *self);

/* The file name for display, or nullptr without a project. */
const char *everest_project_menu_get_name(EverestProjectMenu *self);
bool everest_project_menu_is_modified(EverestProjectMenu *self);

void everest_project_menu_browse(EverestProjectMenu *self);
void everest_project_menu_open(EverestProjectMenu *self, const char *path);
void everest_project_menu_open_example(EverestProjectMenu *self, const EverestExample *example);
/* Asks for a path if `choose_path` is true or there is no project. */
void everest_project_menu_save(EverestProjectMenu *self, bool choose_path);
void everest_project_menu_save_to(EverestProjectMenu *self, const char *path);
/* Returns true if the window may close now. Otherwise it asks, and may emit "close-confirmed". */
bool everest_project_menu_confirm_close(EverestProjectMenu *self);
