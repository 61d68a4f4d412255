/* The dialogs around saving and discarding the session's documents. */
#pragma once

#include "gui/session.h"

/* Asks for a file if `choose_path` is set or the document has none, and before overwriting a file
 * that changed on disk. */
void everest_save_document(EverestSession *session, EverestRole role, GtkWidget *parent,
                           bool choose_path);

/* everest_session_confirm_models() for the roles whose bits (1 << role) are in `role_mask`. */
void everest_confirm_documents(EverestSession *session, guint role_mask, GtkWidget *parent,
                               bool must_have_paths, void (*proceed)(gpointer), gpointer data);
