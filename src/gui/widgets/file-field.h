/* A field for a path, which may be typed, chosen or dropped on it.
 *
 * Properties: "title", and "path", which changes when the user has finished typing. */
#pragma once

#include "gui/widgets/chooser.h"
#include "options/path-list.h"

#define EVEREST_TYPE_FILE_FIELD (everest_file_field_get_type())
G_DECLARE_FINAL_TYPE(EverestFileField, everest_file_field, EVEREST, FILE_FIELD, AdwBin)

/* EVEREST_CHOOSE_FILE unless told. */
void everest_file_field_set_choice(EverestFileField *self, EverestChoice choice);
void everest_file_field_set_placeholder(EverestFileField *self, const char *text);
void everest_file_field_add_suffix(EverestFileField *self, GtkWidget *suffix);
/* NULL says that nothing is wrong. */
void everest_file_field_set_error(EverestFileField *self, const char *message);

/* Takes in what has been typed so far. "" for none. */
const char *everest_file_field_get_path(EverestFileField *self);
void everest_file_field_set_path(EverestFileField *self, const char *path);
void everest_file_field_set_paths(EverestFileField *self, const GPtrArray *paths);
void everest_file_field_browse(EverestFileField *self, EverestChoice choice);
/* Files that are dropped on `widget` go into the field. */
void everest_file_field_accept_drops(EverestFileField *self, GtkWidget *widget);

/* The paths of those GFile items that are local. */
GPtrArray *everest_paths_of_files(const GSList *files);
