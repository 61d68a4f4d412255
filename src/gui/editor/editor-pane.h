/* The source and the picture of one role's document, side by side, with its diagnostics. */
#pragma once

#include "gui/session.h"
#include "gui/toolkit.h"

#define EVEREST_TYPE_EDITOR_PANE (everest_editor_pane_get_type())
G_DECLARE_FINAL_TYPE(EverestEditorPane, everest_editor_pane, EVEREST, EDITOR_PANE, GtkBox)

/* Call it once. */
void everest_editor_pane_watch(EverestEditorPane *self, EverestSession *session, EverestRole role);
/* Focuses the drawing if it is editable, and otherwise the source view. */
void everest_editor_pane_focus(EverestEditorPane *self);
/* Applies a label or a name that is still being typed. Returns false if it is refused. */
bool everest_editor_pane_commit_input(EverestEditorPane *self);
