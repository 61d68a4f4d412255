#include "gui/session.h"

#include "base/error.h"
#include "gui/editor/saving.h"
#include "gui/slot.h"
#include "gui/trail/chart-jobs.h"
#include "gui/widgets/file-field.h"
#include "options/stored-field.h"

constexpr int MAX_RECENT_FILES = 10;

struct _EverestSession {
  GObject parent;
  GSettings *settings;
  EverestFields *fields;
  EverestLabelOptions labels;
  EverestSlot *slots[EVEREST_ROLE_COUNT];
  gboolean reloading;
  GtkWidget *dialog_parent;                 /* weak */
  char *pending_values[EVEREST_ROLE_COUNT]; /* of fields, until their change is confirmed */
  guint confirmation_source;
};

G_DEFINE_FINAL_TYPE(EverestSession, everest_session, G_TYPE_OBJECT)

static guint changed_signal, reloaded_signal;

GStrv everest_session_get_recent_files(EverestSession *self)
{
  return g_settings_get_strv(self->settings, "recent-files");
}

static void remember(EverestSession *self, const char *path)
{
  if (!g_utf8_validate(path, -1, NULL))
    return;
  g_auto(GStrv) earlier = everest_session_get_recent_files(self);
  const char *recent[MAX_RECENT_FILES + 1] = {path};
  for (guint i = 0, count = 1; earlier[i] && count < MAX_RECENT_FILES; i++)
    if (!g_str_equal(earlier[i], path))
      recent[count++] = earlier[i];
  g_settings_set_strv(self->settings, "recent-files", recent);
}

static void on_slot_changed(EverestSession *self, EverestSlot *slot)
{
  if (slot->model && slot->files->len == 1 && !(slot->document && slot->document->is_modified))
    remember(self, slot->files->pdata[0]);
  g_signal_emit(self, changed_signal, 0);
  if (!self->reloading || everest_runner_is_busy(self->slots[EVEREST_ROLE_MODEL]->loader) ||
      everest_runner_is_busy(self->slots[EVEREST_ROLE_IUT]->loader))
    return;
  self->reloading = FALSE;
  g_signal_emit(self, reloaded_signal, 0);
}

static void open_role(EverestSession *self, EverestRole role)
{
  const EverestDocument *document = self->slots[role]->document;
  const char *text =
      document ? document->field_value : everest_fields_get(self->fields, everest_role_field(role));
  gboolean components =
      role == EVEREST_ROLE_MODEL || everest_fields_is_on(self->fields, "implementation.compose");
  everest_slot_open(self->slots[role], everest_paths_split(text), components,
                    everest_fields_get(self->fields, everest_role_get_buffer_field(role)),
                    &self->labels);
}

/* Neither model may be seen under the old options beside the other under the new. */
static void open_both(EverestSession *self)
{
  g_signal_handlers_block_by_func(self->slots[EVEREST_ROLE_MODEL], on_slot_changed, self);
  open_role(self, EVEREST_ROLE_MODEL);
  g_signal_handlers_unblock_by_func(self->slots[EVEREST_ROLE_MODEL], on_slot_changed, self);
  open_role(self, EVEREST_ROLE_IUT);
}

static void check_origin(const EverestSlot *slot)
{
  if (slot->document)
    everest_document_check_origin(slot->document);
}

void everest_session_reload(EverestSession *self)
{
  for (EverestRole role = 0; role < EVEREST_ROLE_COUNT; role++) {
    EverestSlot *slot = self->slots[role];
    bool was_undecided = slot->error && everest_error_is_undecided(slot->error);
    check_origin(slot);
    slot->is_next_load_unbounded = was_undecided;
  }
  self->reloading = TRUE;
  open_both(self);
}

static void on_slot_saved(EverestSession *self, EverestSlot *slot)
{
  check_origin(slot);
  self->reloading = TRUE;
  open_role(self, slot == self->slots[EVEREST_ROLE_MODEL] ? EVEREST_ROLE_MODEL : EVEREST_ROLE_IUT);
}

static void read_label_options(EverestSession *self)
{
  g_autoptr(GPtrArray) strings = everest_strings_new();
  EverestLabelOptions labels = {};
  everest_options_load(everest_label_table, everest_fields_get_values(self->fields), &labels,
                       strings, nullptr);
  everest_stored_labels_restrict(&labels, everest_fields_is_on(self->fields, "labels.manual"));
  everest_label_options_clear(&self->labels);
  self->labels = everest_label_options_copy(&labels);
}

gboolean everest_field_shapes_models(const char *name)
{
  return g_str_has_prefix(name, "model") || g_str_has_prefix(name, "implementation") ||
         g_str_has_prefix(name, "labels.");
}

static void on_document_changed(EverestSession *self, const EverestDocument *document)
{
  self->reloading = TRUE;
  open_role(self, document == self->slots[EVEREST_ROLE_MODEL]->document ? EVEREST_ROLE_MODEL
                                                                        : EVEREST_ROLE_IUT);
}

static void close_document(EverestSession *self, EverestRole role)
{
  g_autoptr(EverestDocument) document = g_steal_pointer(&self->slots[role]->document);
  if (!document)
    return;
  g_signal_handlers_disconnect_by_data(document, self);
  everest_draft_discard(document->draft);
}

void everest_session_set_document(EverestSession *self, EverestRole role, EverestDocument *document,
                                  const char *field_value)
{
  if (document != self->slots[role]->document) {
    close_document(self, role);
    g_set_object(&self->slots[role]->document, document);
    if (document)
      g_signal_connect_object(document, "changed", G_CALLBACK(on_document_changed), self,
                              G_CONNECT_SWAPPED);
  }
  if (document) {
    everest_document_attach(document, everest_role_field(role), field_value);
    everest_fields_set(self->fields, everest_role_field(role),
                       *document->field_value ? document->field_value : nullptr);
  }
  open_role(self, role);
}

static void apply_pending_values(gpointer data)
{
  EverestSession *self = data;
  for (EverestRole role = 0; role < EVEREST_ROLE_COUNT; role++) {
    g_autofree char *value = g_steal_pointer(&self->pending_values[role]);
    if (value)
      everest_fields_set(self->fields, everest_role_field(role), *value ? value : nullptr);
  }
}

/* Restores the fields first, since a binding cannot be written while it is setting its field. */
static gboolean confirm_field_changes(gpointer data)
{
  EverestSession *self = data;
  self->confirmation_source = 0;
  guint role_mask = 0;
  for (EverestRole role = 0; role < EVEREST_ROLE_COUNT; role++) {
    const EverestDocument *document = self->slots[role]->document;
    const char *value = everest_fields_get(self->fields, everest_role_field(role));
    g_clear_pointer(&self->pending_values[role], g_free);
    if (!document || g_str_equal(value, document->field_value))
      continue;
    role_mask |= 1U << role;
    self->pending_values[role] = g_strdup(value);
    everest_fields_set(self->fields, everest_role_field(role), document->field_value);
  }
  if (self->dialog_parent && role_mask)
    everest_confirm_documents(self, role_mask, self->dialog_parent, false, apply_pending_values,
                              self);
  return G_SOURCE_REMOVE;
}

/* Closes a document whose field has another value now, unless that needs confirmation. */
static void release_document(EverestSession *self, EverestRole role)
{
  const EverestDocument *document = self->slots[role]->document;
  const char *value = everest_fields_get(self->fields, everest_role_field(role));
  if (!document || g_str_equal(value, document->field_value))
    return;
  if (!document->is_modified)
    close_document(self, role);
  else if (!self->confirmation_source)
    self->confirmation_source =
        g_idle_add_full(G_PRIORITY_DEFAULT, confirm_field_changes, self, nullptr);
}

static void on_field_changed(EverestSession *self, const char *name)
{
  if (!everest_field_shapes_models(name))
    return;
  self->reloading = FALSE;
  if (g_str_has_prefix(name, "labels.")) {
    read_label_options(self);
    open_both(self);
  } else {
    EverestRole role = g_str_has_prefix(name, "model") ? EVEREST_ROLE_MODEL : EVEREST_ROLE_IUT;
    release_document(self, role);
    open_role(self, role);
  }
}

void everest_session_swap(EverestSession *self)
{
  g_autofree char *model = g_strdup(everest_fields_get(self->fields, "model"));
  g_autofree char *buffers = g_strdup(everest_fields_get(self->fields, "model.buffer"));
  gboolean components = self->slots[EVEREST_ROLE_MODEL]->paths->len > 1;
  EverestDocument *document = self->slots[EVEREST_ROLE_MODEL]->document;
  self->slots[EVEREST_ROLE_MODEL]->document = self->slots[EVEREST_ROLE_IUT]->document;
  self->slots[EVEREST_ROLE_IUT]->document = document;
  for (EverestRole role = 0; role < EVEREST_ROLE_COUNT; role++) {
    document = self->slots[role]->document;
    if (document)
      everest_document_attach(document, everest_role_field(role), document->field_value);
  }
  g_signal_handlers_block_by_func(self->fields, on_field_changed, self);
  everest_fields_set(self->fields, "model", everest_fields_get(self->fields, "implementation"));
  everest_fields_set(self->fields, "implementation.compose", components ? "true" : NULL);
  everest_fields_set(self->fields, "implementation", model);
  const char *iut_buffers = everest_fields_get(self->fields, "implementation.buffer");
  everest_fields_set(self->fields, "model.buffer", *iut_buffers ? iut_buffers : nullptr);
  everest_fields_set(self->fields, "implementation.buffer", *buffers ? buffers : nullptr);
  g_signal_handlers_unblock_by_func(self->fields, on_field_changed, self);
  self->reloading = FALSE;
  open_both(self);
}

EverestSession *everest_session_new(GSettings *settings)
{
  EverestSession *self = g_object_new(EVEREST_TYPE_SESSION, NULL);
  self->settings = g_object_ref(settings);
  g_autoptr(GVariant) saved = g_settings_get_value(settings, "fields");
  self->fields = everest_fields_new(saved);
  g_signal_connect_object(self->fields, "changed", G_CALLBACK(on_field_changed), self,
                          G_CONNECT_SWAPPED);
  read_label_options(self);
  open_both(self);
  return self;
}

EverestFields *everest_session_get_fields(EverestSession *self)
{
  return self->fields;
}

void everest_session_bind(EverestSession *self, const char *name, gpointer object,
                          const char *property)
{
  everest_fields_bind(self->fields, name, object, property);
}

const EverestLabelOptions *everest_session_get_labels(EverestSession *self)
{
  return &self->labels;
}

const char *everest_role_field(EverestRole role)
{
  return role == EVEREST_ROLE_MODEL ? "model" : "implementation";
}

const char *everest_role_get_buffer_field(EverestRole role)
{
  return role == EVEREST_ROLE_MODEL ? "model.buffer" : "implementation.buffer";
}

const GPtrArray *everest_session_get_files(EverestSession *self, EverestRole role)
{
  return self->slots[role]->files;
}

const GPtrArray *everest_session_get_paths(EverestSession *self, EverestRole role)
{
  /* A failure removes the draft's file, so the job that reads it reports an error. */
  if (self->slots[role]->document)
    everest_draft_flush(self->slots[role]->document->draft, nullptr);
  return self->slots[role]->paths;
}

const EverestLts *everest_session_get_model(EverestSession *self, EverestRole role)
{
  return self->slots[role]->model;
}

gboolean everest_session_has_many_iuts(EverestSession *self)
{
  return self->slots[EVEREST_ROLE_IUT]->many;
}

const char *everest_session_get_name(EverestSession *self, EverestRole role)
{
  return self->slots[role]->name;
}

const GError *everest_session_get_error(EverestSession *self, EverestRole role)
{
  return self->slots[role]->error;
}

const GPtrArray *everest_session_get_warnings(EverestSession *self, EverestRole role)
{
  return self->slots[role]->warnings;
}

const char *everest_session_get_obstacle(EverestSession *self, EverestRole role)
{
  const EverestSlot *slot = self->slots[role];
  gboolean is_model = role == EVEREST_ROLE_MODEL;
  if (slot->model || slot->many)
    return NULL;
  if (!slot->paths->len)
    return is_model ? _("Choose a model in the Configuration tab, or open an example.")
                    : _("Choose an implementation in the Configuration tab.");
  if (!slot->error)
    return is_model ? _("The model is being read…") : _("The implementation is being read…");
  if (is_model && everest_session_needs_slices(self))
    return _(
        "This chart is too large to unfold. It can be simulated (Ctrl+M), and tested against a program.");
  return is_model ? _("The model could not be read. The Configuration tab says why.")
                  : _("The implementation could not be read. The Configuration tab says why.");
}

EverestRunner *everest_session_get_loader(EverestSession *self, EverestRole role)
{
  return self->slots[role]->loader;
}

EverestDocument *everest_session_get_document(EverestSession *self, EverestRole role)
{
  return self->slots[role]->document;
}

void everest_session_set_dialog_parent(EverestSession *self, GtkWidget *parent)
{
  g_set_weak_pointer(&self->dialog_parent, parent);
}

bool everest_session_has_unsaved_models(EverestSession *self)
{
  for (EverestRole role = 0; role < EVEREST_ROLE_COUNT; role++)
    if (self->slots[role]->document && self->slots[role]->document->is_modified)
      return true;
  return false;
}

void everest_session_confirm_models(EverestSession *self, GtkWidget *parent, bool must_have_paths,
                                    void (*proceed)(gpointer), gpointer data)
{
  everest_confirm_documents(self, (1U << EVEREST_ROLE_COUNT) - 1, parent, must_have_paths, proceed,
                            data);
}

static void finalize(GObject *object)
{
  EverestSession *self = EVEREST_SESSION(object);
  g_clear_handle_id(&self->confirmation_source, g_source_remove);
  g_clear_weak_pointer(&self->dialog_parent);
  for (EverestRole role = 0; role < EVEREST_ROLE_COUNT; role++) {
    g_object_unref(self->slots[role]);
    g_free(self->pending_values[role]);
  }
  everest_label_options_clear(&self->labels);
  g_object_unref(self->fields);
  g_object_unref(self->settings);
  G_OBJECT_CLASS(everest_session_parent_class)->finalize(object);
}

static void everest_session_class_init(EverestSessionClass *class)
{
  G_OBJECT_CLASS(class)->finalize = finalize;
  changed_signal = everest_signal_new(class, "changed");
  reloaded_signal = everest_signal_new(class, "reloaded");
}

static void everest_session_init(EverestSession *self)
{
  for (EverestRole role = 0; role < EVEREST_ROLE_COUNT; role++) {
    self->slots[role] = everest_slot_new();
    g_signal_connect_swapped(self->slots[role], "changed", G_CALLBACK(on_slot_changed), self);
    g_signal_connect_swapped(self->slots[role], "saved", G_CALLBACK(on_slot_saved), self);
  }
}
