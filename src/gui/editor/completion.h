/* Completes the names of states and labels in a source view. */
#pragma once

#include "gui/editor/document.h"
#include "gui/session.h"

#define EVEREST_TYPE_COMPLETION (everest_completion_get_type())
G_DECLARE_FINAL_TYPE(EverestCompletion, everest_completion, EVEREST, COMPLETION, GObject)

GtkSourceCompletionProvider *everest_completion_new(EverestSession *session);
