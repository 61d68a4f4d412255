/* The dialogs about projects. Each is presented over the window of `parent`, and its "response"
 * signal gives one of the listed ids. */
#pragma once

#include "gui/project/project-io.h"
#include "gui/toolkit.h"

/* "cancel", "discard" or "save". `name` is nullptr for fields that belong to no project. */
AdwMessageDialog *everest_project_ask_to_save(GtkWidget *parent, const char *name);
/* "cancel", "replace" or "save-as". */
AdwMessageDialog *everest_project_ask_to_replace(GtkWidget *parent, const char *path);
/* Lists missing files, problems, commands and `outputs`, the fields of the paths to be written:
 * "close", or "use-outputs" if there are any. Returns nullptr if there is nothing to list. */
AdwMessageDialog *everest_project_show_notes(GtkWidget *parent, const EverestProjectReply *loaded,
                                             GHashTable *outputs);
void everest_project_show_open_error(GtkWidget *parent, const GError *error);
