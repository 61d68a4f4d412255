/* Sets up a GtkSourceView for models: highlighting, completion, and diagnostics on their lines. */
#pragma once

#include "gui/editor/document.h"
#include "gui/session.h"

void everest_source_view_set_up(GtkSourceView *view, EverestSession *session);
/* `document` may be nullptr. */
void everest_source_view_set_document(GtkSourceView *view, EverestDocument *document);

/* Marks the lines of `error` and `warnings`, which may be nullptr, in place of the earlier marks.
 * Returns the first message, or nullptr. */
char *everest_source_view_mark_diagnostics(EverestDocument *document, const GError *error,
                                           const GPtrArray *warnings);
/* Selects `span`, and scrolls to it. */
void everest_source_view_select(GtkSourceView *view, EverestDocument *document, EverestSpan span);
