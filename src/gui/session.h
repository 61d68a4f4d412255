/* The models and options that the tabs are views of. Main loop only.
 *
 * Signals, without arguments (connect with g_signal_connect_object()):
 * - "changed": a model has gone, arrived or failed. Every earlier result is stale.
 * - "reloaded": follows "changed" once the files that an editor saved, or a document's
 *   edited text, have been read again. */
#pragma once

#include "gui/fields.h"
#include "gui/runner.h"
#include "jobs/model-input.h"

#include <gtk/gtk.h>

#define EVEREST_TYPE_SESSION (everest_session_get_type())
G_DECLARE_FINAL_TYPE(EverestSession, everest_session, EVEREST, SESSION, GObject)

typedef enum {
  EVEREST_ROLE_MODEL,
  EVEREST_ROLE_IUT,
  EVEREST_ROLE_COUNT,
} EverestRole;

EverestSession *everest_session_new(GSettings *settings);

EverestFields *everest_session_get_fields(EverestSession *self);
/* Keeps a widget's property in a field: see everest_fields_bind(). */
void everest_session_bind(EverestSession *self, const char *name, gpointer object,
                          const char *property);
const EverestLabelOptions *everest_session_get_labels(EverestSession *self);

/* The field that names the role's files: "model" or "implementation". */
const char *everest_role_field(EverestRole role);
/* The field that lists the buffers between the role's components. */
const char *everest_role_get_buffer_field(EverestRole role);

/* What the user chose: nothing, a file, the components of a model, or many IUTs (files and
 * folders). */
const GPtrArray *everest_session_get_files(EverestSession *self, EverestRole role);
/* What a job must read: the same, but with an up-to-date draft in place of a file that has unsaved
 * edits, or for an untitled document. */
const GPtrArray *everest_session_get_paths(EverestSession *self, EverestRole role);
/* The role's model, composed if it has components. NULL when there is none yet, and for many IUTs.
 * A request keeps it with everest_lts_ref(). */
const EverestLts *everest_session_get_model(EverestSession *self, EverestRole role);
gboolean everest_session_has_many_iuts(EverestSession *self);
/* A short name for the role's files, such as "s.aut" or "12 implementations"; NULL for none. */
const char *everest_session_get_name(EverestSession *self, EverestRole role);
const GError *everest_session_get_error(EverestSession *self, EverestRole role);
/* What the files' reader had to say, and a composition's deadlocks; or NULL. */
const GPtrArray *everest_session_get_warnings(EverestSession *self, EverestRole role);
/* What keeps the role from being used, as a sentence for beside a button; NULL when nothing does.
 */
const char *everest_session_get_obstacle(EverestSession *self, EverestRole role);
/* Busy while the role's files are being read. */
EverestRunner *everest_session_get_loader(EverestSession *self, EverestRole role);

/* Reads all files again; one whose reading was stopped, without the bounds on infinite models. */
void everest_session_reload(EverestSession *self);
/* Exchanges the model and the implementation. */
void everest_session_swap(EverestSession *self);
/* Whether the field decides what the models are. */
gboolean everest_field_shapes_models(const char *name);

/* The role's open document, or nullptr. */
struct _EverestDocument *everest_session_get_document(EverestSession *self, EverestRole role);
/* Sets the role's field to `field_value`, and its document. With nullptr for both, closes the
 * document and leaves the field. The edits of a replaced document are discarded. */
void everest_session_set_document(EverestSession *self, EverestRole role,
                                  struct _EverestDocument *document, const char *field_value);
/* A change of field that would drop unsaved edits is confirmed in a dialog over `parent`. */
void everest_session_set_dialog_parent(EverestSession *self, GtkWidget *parent);

/* Returns true if the model or the implementation has edits that are not in a file. */
bool everest_session_has_unsaved_models(EverestSession *self);
/* Asks Save, Discard or Cancel for unsaved documents, and calls `proceed` unless the user cancels:
 * at once if there are none. With `must_have_paths` there is no Discard, and untitled documents get
 * a file. */
void everest_session_confirm_models(EverestSession *self, GtkWidget *parent, bool must_have_paths,
                                    void (*proceed)(gpointer), gpointer data);

/* The models that were opened last, newest first. Free with g_strfreev(). */
GStrv everest_session_get_recent_files(EverestSession *self);
