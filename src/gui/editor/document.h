/* A model's text while it is edited: the one state behind the source view and the drawing.
 *
 * Emits "changed" when the text or `has_conflict` changes, and "draft-status-changed" when
 * `draft_error` does. */
#pragma once

#include "editing/draft.h"
#include "editing/edit.h"
#include "editing/history.h"
#include "gui/runner.h"

#include <gtksourceview/gtksource.h>

/* Of a larger file only so many bytes are shown, read-only. */
constexpr gsize EVEREST_MAX_EDITABLE_BYTES = 2 << 20;

#define EVEREST_TYPE_DOCUMENT (everest_document_get_type())
G_DECLARE_FINAL_TYPE(EverestDocument, everest_document, EVEREST, DOCUMENT, GObject)

/* Read-only outside document.c, except that a text view edits `buffer`. */
struct _EverestDocument {
  GObject parent;
  GtkSourceBuffer *buffer;
  GString *text; /* equal to the buffer's, between user actions */
  const EverestFormat *format;
  EverestOutline *outline; /* nullptr for a notation that is not drawn */
  EverestHistory *history;
  char *name;
  char *origin;      /* the file that it was loaded from or saved to; or nullptr */
  char *field_value; /* the value of the session's field to which it belongs */
  bool is_example;   /* `origin` must not be written */
  bool is_read_only, is_modified;
  bool has_conflict; /* `origin` changed on disk while there were edits */
  EverestDraft *draft;
  GError *draft_error;

  /* private */
  const char *field;
  char *base_text;     /* the unmodified text; nullptr if it is unknown */
  char *base_checksum; /* of that text */
  bool has_byte_order_mark, is_applying, is_in_user_action, is_buffer_dirty;
  EverestRunner *draft_writer;
};

/* A document is usable after everest_document_attach(). */
EverestDocument *everest_document_new(const char *name, const char *text);
/* Modified until it is saved, for a `text` that may exist nowhere else. */
EverestDocument *everest_document_new_unsaved(const char *name, const char *text);
EverestDocument *everest_document_open(const char *path, GError **error);
/* Attached to the field of `orphan`, which is discarded once its text is in a new draft. */
EverestDocument *everest_document_restore(EverestDraft *orphan, GError **error);
void everest_document_attach(EverestDocument *self, const char *field, const char *field_value);

const char *everest_get_drafts_directory(void);
/* Returns true if jobs must read the draft, because no file holds the text. */
bool everest_document_uses_draft(const EverestDocument *self);

/* Returns false while a change has reached `buffer`, but not yet `text` and `outline`. */
bool everest_document_is_consistent(const EverestDocument *self);

bool everest_document_edit(EverestDocument *self, const EverestEdit *edit, GError **error);
void everest_document_undo(EverestDocument *self);
void everest_document_redo(EverestDocument *self);

/* Returns true if `origin` exists with contents other than those last loaded or saved. */
bool everest_document_is_outdated(const EverestDocument *self);
/* Loads an outdated `origin` if there are no edits, and otherwise sets `has_conflict`. */
void everest_document_check_origin(EverestDocument *self);
/* Replaces the text by that of `origin`, as a step that can be undone. */
bool everest_document_revert(EverestDocument *self, GError **error);
/* The line, from 1, on which the model begins: in Markdown, that of the selected diagram. */
int everest_document_find_model_line(const EverestDocument *self);
/* `path`, with the selector of the document's diagram if it names a Markdown file. The text of a
 * document is always the whole file. */
char *everest_document_append_selector(const EverestDocument *self, const char *path);
/* Replaces `path` atomically, and makes it the origin. Attach the document again afterwards. */
bool everest_document_save(EverestDocument *self, const char *path, GError **error);

GtkTextIter everest_document_get_iter(const EverestDocument *self, gsize offset);
gsize everest_document_get_cursor_offset(const EverestDocument *self);
