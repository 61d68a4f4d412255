/* The editable picture of a document's outline.
 *
 * Emits "selected" when the user selects an element in it. Its actions are in the group "drawing".
 */
#pragma once

#include "gui/editor/document.h"
#include "gui/session.h"

/* A larger outline is edited as text. */
constexpr gsize EVEREST_MAX_DRAWN_STATES = 500;
constexpr gsize EVEREST_MAX_DRAWN_TRANSITIONS = 2000;

#define EVEREST_TYPE_DRAWING (everest_drawing_get_type())
G_DECLARE_FINAL_TYPE(EverestDrawing, everest_drawing, EVEREST, DRAWING, GtkWidget)

/* `document` may be nullptr. `labels` is borrowed for as long as the document is set. */
void everest_drawing_set_document(EverestDrawing *self, EverestDocument *document,
                                  const EverestLabelOptions *labels);
/* Rebuilds the picture. While the outline cannot be drawn, the previous one remains, dimmed. */
void everest_drawing_update(EverestDrawing *self);
bool everest_drawing_is_editable(EverestDrawing *self);
/* Returns false if the prompt stays open, because its text is refused. */
bool everest_drawing_commit_prompt(EverestDrawing *self);

EverestElement everest_drawing_get_selection(EverestDrawing *self);
/* Scrolls to `element`, and emits nothing. */
void everest_drawing_set_selection(EverestDrawing *self, EverestElement element);
/* The centre of a state or of a transition's label, in the widget's coordinates. */
EverestPoint everest_drawing_locate(EverestDrawing *self, EverestElement element);
