/* The Configuration tab while a model is edited: a toolbar, each role's pane, and the verdict.
 *
 * Emits "opened" when it must be shown, and "closed" when the user leaves it. */
#pragma once

#include "gui/session.h"
#include "gui/toolkit.h"

#define EVEREST_TYPE_EDITOR (everest_editor_get_type())
G_DECLARE_FINAL_TYPE(EverestEditor, everest_editor, EVEREST, EDITOR, GtkBox)

GtkWidget *everest_editor_new(EverestSession *session);

/* Shows the document of `role`, opening its file if it has exactly one. */
void everest_editor_show_role(EverestEditor *self, EverestRole role);
/* Replaces the document of `role`, after confirmation. `source` is "new:" and an extension for a
 * template, "file:" and the index of one of the role's files, or "copy" for the model's text. */
void everest_editor_replace(EverestEditor *self, EverestRole role, const char *source);

/* Items for `action`, whose parameters (us) are those of everest_editor_replace(). */
void everest_editor_fill_new_menu(GMenu *menu, const char *action, EverestSession *session,
                                  EverestRole role);
