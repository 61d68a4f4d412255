#include "gui/editor/document.h"

#include "base/error.h"
#include "base/file.h"
#include "base/helper.h"
#include "config.h"
#include "gui/toolkit.h"
#include "parser/mermaid/markdown.h"

#include <stdlib.h>

#define BYTE_ORDER_MARK "\xef\xbb\xbf"

G_DEFINE_FINAL_TYPE(EverestDocument, everest_document, G_TYPE_OBJECT)

static guint changed_signal;

const char *everest_get_drafts_directory(void)
{
  g_autofree char *path = g_build_filename(g_get_user_data_dir(), "everest", "drafts", nullptr);
  return g_intern_string(path);
}

bool everest_document_uses_draft(const EverestDocument *self)
{
  return self->is_modified || !self->origin;
}

bool everest_document_is_consistent(const EverestDocument *self)
{
  return !self->is_applying && !self->is_in_user_action && !self->is_buffer_dirty;
}

static gpointer write_draft(gpointer draft, EverestBudget *, GError **error)
{
  everest_draft_flush(draft, error);
  return nullptr;
}

static void on_draft_written(gpointer owner, gpointer, const GError *error)
{
  EverestDocument *self = owner;
  if ((error != nullptr) == (self->draft_error != nullptr))
    return;
  g_clear_error(&self->draft_error);
  self->draft_error = error ? g_error_copy(error) : nullptr;
  g_signal_emit_by_name(self, "draft-status-changed");
}

static void update_draft(EverestDocument *self)
{
  static const EverestWork work = {write_draft, on_draft_written,
                                   (GDestroyNotify)everest_draft_unref, nullptr};
  if (!everest_document_uses_draft(self)) {
    everest_draft_discard(self->draft);
    return;
  }
  g_autoptr(GBytes) text = g_bytes_new(self->text->str, self->text->len);
  everest_draft_set_text(self->draft, text, self->is_modified);
  everest_runner_start(self->draft_writer, &work, everest_draft_ref(self->draft));
}

/* The previous draft is discarded only once the new one holds the text. */
static void replace_draft(EverestDocument *self)
{
  g_autoptr(EverestDraft) previous = self->draft;
  const EverestDraftInfo info = {self->name, self->origin, self->base_checksum, (char *)self->field,
                                 self->field_value};
  self->draft = everest_draft_new(everest_get_drafts_directory(), &info);
  if (self->is_modified) {
    g_autoptr(GBytes) text = g_bytes_new(self->text->str, self->text->len);
    everest_draft_set_text(self->draft, text, true);
  }
  if (everest_draft_flush(self->draft, nullptr) && previous)
    everest_draft_discard(previous);
  update_draft(self);
}

void everest_document_attach(EverestDocument *self, const char *field, const char *field_value)
{
  g_autofree char *previous = self->field_value;
  self->field = g_intern_string(field);
  self->field_value = g_strdup(field_value);
  replace_draft(self);
}

static void update_outline(EverestDocument *self)
{
  g_clear_pointer(&self->outline, everest_outline_free);
  if (!self->is_read_only)
    self->outline = everest_outline_parse(self->format, self->text->str);
}

static void publish_text(EverestDocument *self)
{
  self->is_modified = g_strcmp0(self->text->str, self->base_text) != 0;
  update_draft(self);
  g_signal_emit(self, changed_signal, 0);
}

GtkTextIter everest_document_get_iter(const EverestDocument *self, gsize offset)
{
  GtkTextIter iter;
  gtk_text_buffer_get_iter_at_offset(GTK_TEXT_BUFFER(self->buffer), &iter,
                                     (int)g_utf8_strlen(self->text->str, (gssize)offset));
  return iter;
}

gsize everest_document_get_cursor_offset(const EverestDocument *self)
{
  int remaining = 0;
  g_object_get(self->buffer, "cursor-position", &remaining, nullptr);
  const char *at = self->text->str;
  for (; *at && remaining > 0; remaining--)
    at = g_utf8_next_char(at);
  return (gsize)(at - self->text->str);
}

/* Applies `patch` to both the buffer and `text`. */
static void apply_patch(EverestDocument *self, const EverestPatch *patch)
{
  GtkTextBuffer *buffer = GTK_TEXT_BUFFER(self->buffer);
  self->is_applying = true;
  for (guint i = 0; i < patch->len; i++) {
    const EverestSplice *splice = &g_array_index(patch, EverestSplice, i);
    GtkTextIter start = everest_document_get_iter(self, splice->offset);
    GtkTextIter end = start;
    gtk_text_iter_forward_chars(&end, (int)g_utf8_strlen(splice->removed, -1));
    gtk_text_buffer_delete(buffer, &start, &end);
    gtk_text_buffer_insert(buffer, &start, splice->inserted, -1);
    everest_splice_apply(splice, self->text);
  }
  self->is_applying = false;
  update_outline(self);
}

/* An edit within the counts is left alone, so that they can be typed. */
static void update_header(EverestDocument *self, EverestPatch *patch)
{
  const EverestSplice *typed = &g_array_index(patch, EverestSplice, 0);
  if (!self->outline)
    return;
  EverestSpan counts = {self->outline->count_spans[0].start, self->outline->count_spans[1].end};
  if (everest_span_contains(counts, typed->offset))
    return;
  g_autoptr(GString) text = g_string_new_len(self->text->str, (gssize)self->text->len);
  g_autoptr(EverestPatch) correction = everest_patch_new();
  if (everest_edit_update_header(self->outline, text, correction)) {
    apply_patch(self, correction);
    everest_patch_extend(patch, correction);
  }
}

static void read_buffer(EverestDocument *self, bool may_modify_buffer)
{
  self->is_buffer_dirty = false;
  g_autofree char *text = nullptr;
  g_object_get(self->buffer, "text", &text, nullptr);
  g_autoptr(EverestPatch) patch = everest_patch_new();
  everest_patch_assign(patch, self->text, text);
  if (!patch->len)
    return;
  update_outline(self);
  if (may_modify_buffer)
    update_header(self, patch);
  everest_history_record(self->history, patch, true);
  publish_text(self);
}

static void on_buffer_changed(EverestDocument *self)
{
  self->is_buffer_dirty |= !self->is_applying;
  /* The caller of an insertion or deletion still holds iterators. */
  if (self->is_buffer_dirty && !self->is_in_user_action)
    read_buffer(self, false);
}

static void on_begin_user_action(EverestDocument *self)
{
  self->is_in_user_action = true;
}

static void on_end_user_action(EverestDocument *self)
{
  self->is_in_user_action = false;
  if (self->is_buffer_dirty)
    read_buffer(self, true);
}

bool everest_document_edit(EverestDocument *self, const EverestEdit *edit, GError **error)
{
  g_autoptr(EverestPatch) patch =
      everest_edit_compute_patch(edit, self->outline, self->text->str, error);
  if (patch && patch->len) {
    apply_patch(self, patch);
    everest_history_record(self->history, patch, false);
    publish_text(self);
  }
  return patch != nullptr;
}

/* Takes `patch`, and puts the cursor after its splice with the highest offset. */
static void replay_patch(EverestDocument *self, EverestPatch *patch)
{
  if (!patch)
    return;
  apply_patch(self, patch);
  gsize cursor = 0;
  for (guint i = 0; i < patch->len; i++) {
    const EverestSplice *splice = &g_array_index(patch, EverestSplice, i);
    gsize removed_end = splice->offset + strlen(splice->removed);
    cursor = MAX(cursor, removed_end) - strlen(splice->removed) + strlen(splice->inserted);
  }
  g_array_unref(patch);
  GtkTextIter iter = everest_document_get_iter(self, MIN(cursor, self->text->len));
  publish_text(self);
  gtk_text_buffer_place_cursor(GTK_TEXT_BUFFER(self->buffer), &iter);
}

void everest_document_undo(EverestDocument *self)
{
  replay_patch(self, everest_history_undo(self->history));
}

void everest_document_redo(EverestDocument *self)
{
  replay_patch(self, everest_history_redo(self->history));
}

typedef struct {
  char *text;
  bool has_byte_order_mark, is_truncated;
} FileText;

/* Reads the bytes as they are, since saving must reproduce them: no decompression. */
static FileText read_file(const char *origin, GError **error)
{
  g_autofree char *path = everest_path_resolve_selector(origin);
  if (!g_file_test(path, G_FILE_TEST_IS_REGULAR)) {
    everest_error_at(error, (EverestPlace){.file = path},
                     _("only an existing, regular file can be edited"));
    return (FileText){};
  }
  g_autoptr(GFile) file = g_file_new_for_path(path);
  g_autoptr(GFileInputStream) stream = g_file_read(file, nullptr, error);
  g_autofree char *bytes = g_malloc(EVEREST_MAX_EDITABLE_BYTES + 1);
  gsize length = 0;
  if (!stream || !g_input_stream_read_all(G_INPUT_STREAM(stream), bytes,
                                          EVEREST_MAX_EDITABLE_BYTES + 1, &length, nullptr, error))
    return (FileText){};
  FileText result = {.is_truncated = length > EVEREST_MAX_EDITABLE_BYTES};
  while (result.is_truncated && length && bytes[length - 1] != '\n')
    length--;
  if (!everest_file_check_text(path, 1, bytes, length, error))
    return (FileText){};
  gsize skipped = strlen(BYTE_ORDER_MARK);
  result.has_byte_order_mark = length >= skipped && memcmp(bytes, BYTE_ORDER_MARK, skipped) == 0;
  skipped *= result.has_byte_order_mark;
  result.text = g_strndup(bytes + skipped, length - skipped);
  return result;
}

static char *compute_checksum(const char *text)
{
  return g_compute_checksum_for_string(G_CHECKSUM_SHA1, text, -1);
}

static void set_base_text(EverestDocument *self, const char *text)
{
  g_free(self->base_text);
  g_free(self->base_checksum);
  self->base_text = g_strdup(text);
  self->base_checksum = compute_checksum(text);
  self->is_modified = self->has_conflict = false;
}

static bool is_example_path(const char *path)
{
  g_autofree char *link = everest_helper_find("gui/examples", EVEREST_DATA_DIR "/examples");
  g_autofree char *directory = realpath(link, nullptr);
  g_autofree char *resolved = everest_path_resolve_selector(path);
  g_autofree char *file = realpath(resolved, nullptr);
  return directory && file && g_str_has_prefix(file, directory) &&
         file[strlen(directory)] == G_DIR_SEPARATOR;
}

static void set_origin(EverestDocument *self, const char *path)
{
  g_autofree char *previous = self->origin;
  self->origin = g_strdup(path);
  self->is_example = is_example_path(self->origin);
  g_free(self->name);
  self->name = g_path_get_basename(self->origin);
}

int everest_document_find_model_line(const EverestDocument *self)
{
  guint64 line = 1;
  if (g_str_equal(self->format->name, everest_markdown_format.name))
    g_free(everest_markdown_extract_diagram(self->name, self->text->str, &line, nullptr));
  return (int)line;
}

static EverestDocument *create_document(const char *name, const char *text, bool is_read_only)
{
  EverestDocument *self = g_object_new(EVEREST_TYPE_DOCUMENT, nullptr);
  g_autoptr(EverestInput) input = everest_input_new_for_text(name, text, strlen(text), nullptr);
  self->name = g_strdup(name);
  self->format = everest_format_detect(input, nullptr);
  self->is_read_only = is_read_only;
  set_base_text(self, text);
  g_autoptr(EverestPatch) patch = everest_patch_new();
  g_autoptr(GString) empty = g_string_new("");
  everest_patch_assign(patch, empty, text);
  apply_patch(self, patch);
  GtkTextIter start;
  gtk_text_buffer_get_iter_at_line(GTK_TEXT_BUFFER(self->buffer), &start,
                                   everest_document_find_model_line(self) - 1);
  gtk_text_buffer_place_cursor(GTK_TEXT_BUFFER(self->buffer), &start);
  return self;
}

EverestDocument *everest_document_new(const char *name, const char *text)
{
  return create_document(name, text, false);
}

EverestDocument *everest_document_new_unsaved(const char *name, const char *text)
{
  EverestDocument *self = everest_document_new(name, text);
  g_clear_pointer(&self->base_text, g_free);
  self->is_modified = true;
  return self;
}

EverestDocument *everest_document_open(const char *path, GError **error)
{
  FileText file = read_file(path, error);
  g_autofree char *text = file.text;
  if (!text)
    return nullptr;
  EverestDocument *self = create_document(path, text, file.is_truncated);
  self->has_byte_order_mark = file.has_byte_order_mark;
  set_origin(self, path);
  return self;
}

EverestDocument *everest_document_restore(EverestDraft *orphan, GError **error)
{
  const EverestDraftInfo *info = everest_draft_get_info(orphan);
  g_autofree char *text = everest_draft_read_text(orphan, error);
  if (!text)
    return nullptr;
  EverestDocument *self = everest_document_new_unsaved(info->name, text);
  g_free(self->base_checksum);
  self->base_checksum = g_strdup(info->base_checksum);
  if (*info->origin) {
    set_origin(self, info->origin);
    /* A draft has no byte order mark. */
    FileText file = read_file(self->origin, nullptr);
    self->has_byte_order_mark = file.has_byte_order_mark;
    g_free(file.text);
  }
  self->has_conflict = everest_document_is_outdated(self);
  self->draft = everest_draft_ref(orphan);
  everest_document_attach(self, info->field, info->field_value);
  return self;
}

bool everest_document_is_outdated(const EverestDocument *self)
{
  if (!self->origin || !everest_file_test(self->origin, G_FILE_TEST_EXISTS))
    return false;
  FileText file = read_file(self->origin, nullptr);
  g_autofree char *text = file.text;
  g_autofree char *checksum = text ? compute_checksum(text) : nullptr;
  return g_strcmp0(checksum, self->base_checksum) != 0 || file.is_truncated != self->is_read_only;
}

bool everest_document_revert(EverestDocument *self, GError **error)
{
  FileText file = read_file(self->origin, error);
  g_autofree char *text = file.text;
  if (!text)
    return false;
  g_autoptr(EverestPatch) patch = everest_patch_new();
  g_autoptr(GString) previous = g_string_new(self->text->str);
  everest_patch_assign(patch, previous, text);
  /* Undo must never bring back a truncated text as one that can be saved. */
  if (self->is_read_only) {
    everest_history_free(self->history);
    self->history = everest_history_new();
  } else {
    everest_history_record(self->history, patch, false);
  }
  self->is_read_only = file.is_truncated;
  self->has_byte_order_mark = file.has_byte_order_mark;
  apply_patch(self, patch);
  set_base_text(self, text);
  replace_draft(self);
  publish_text(self);
  return true;
}

void everest_document_check_origin(EverestDocument *self)
{
  if (!self->origin)
    return;
  /* Once the file is deleted, only the document has its text. */
  if (!self->is_modified && !self->is_read_only &&
      !everest_file_test(self->origin, G_FILE_TEST_EXISTS)) {
    g_clear_pointer(&self->base_text, g_free);
    publish_text(self);
    return;
  }
  bool is_outdated = everest_document_is_outdated(self);
  g_autofree char *checksum = self->base_text ? nullptr : compute_checksum(self->text->str);
  bool should_revert =
      checksum ? g_strcmp0(checksum, self->base_checksum) == 0 : is_outdated && !self->is_modified;
  if (should_revert && everest_document_revert(self, nullptr))
    return;
  if (is_outdated != self->has_conflict) {
    self->has_conflict = is_outdated;
    g_signal_emit(self, changed_signal, 0);
  }
}

char *everest_document_append_selector(const EverestDocument *self, const char *path)
{
  bool is_markdown = everest_format_find(path) == &everest_markdown_format;
  return g_strconcat(path,
                     is_markdown && !everest_path_find_selector(path)
                         ? everest_path_find_selector(self->name)
                         : nullptr,
                     nullptr);
}

bool everest_document_save(EverestDocument *self, const char *path, GError **error)
{
  const EverestFormat *format = everest_format_find(path);
  bool is_origin = g_strcmp0(path, self->origin) == 0;
  if (format && !is_origin && !g_str_equal(format->name, self->format->name))
    return everest_error_set(error, EVEREST_ERROR_INPUT,
                             _("The text is in another notation. Use a name that ends in “%s”."),
                             self->format->extensions[0]);
  if (is_example_path(path))
    return everest_error_set(error, EVEREST_ERROR_INPUT,
                             _("A built-in example cannot be replaced. Choose another folder."));
  g_autofree char *bytes =
      g_strconcat(self->has_byte_order_mark ? BYTE_ORDER_MARK : "", self->text->str, nullptr);
  /* Any other path is literal: the file chooser has confirmed only that name. */
  g_autofree char *file = is_origin ? everest_path_resolve_selector(path) : g_strdup(path);
  if (!everest_file_write_text(file, bytes, error))
    return false;
  g_autofree char *origin = everest_document_append_selector(self, path);
  set_origin(self, origin);
  set_base_text(self, self->text->str);
  return true;
}

static void finalize(GObject *object)
{
  EverestDocument *self = EVEREST_DOCUMENT(object);
  g_object_unref(self->buffer);
  g_string_free(self->text, true);
  g_clear_pointer(&self->outline, everest_outline_free);
  g_clear_pointer(&self->draft, everest_draft_unref);
  g_clear_error(&self->draft_error);
  everest_history_free(self->history);
  g_free(self->name);
  g_free(self->origin);
  g_free(self->field_value);
  g_free(self->base_text);
  g_free(self->base_checksum);
  G_OBJECT_CLASS(everest_document_parent_class)->finalize(object);
}

static void everest_document_class_init(EverestDocumentClass *class)
{
  G_OBJECT_CLASS(class)->finalize = finalize;
  changed_signal = everest_signal_new(class, "changed");
  everest_signal_new(class, "draft-status-changed");
}

static void everest_document_init(EverestDocument *self)
{
  /* The buffer's own history would record a correction of the header as a step of its own. */
  self->buffer = g_object_new(GTK_SOURCE_TYPE_BUFFER, "enable-undo", false, nullptr);
  self->text = g_string_new("");
  self->history = everest_history_new();
  self->draft_writer = everest_runner_new(self);
  g_signal_connect_object(self->buffer, "changed", G_CALLBACK(on_buffer_changed), self,
                          G_CONNECT_SWAPPED | G_CONNECT_AFTER);
  g_signal_connect_object(self->buffer, "begin-user-action", G_CALLBACK(on_begin_user_action), self,
                          G_CONNECT_SWAPPED);
  g_signal_connect_object(self->buffer, "end-user-action", G_CALLBACK(on_end_user_action), self,
                          G_CONNECT_SWAPPED);
}
