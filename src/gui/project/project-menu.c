#include "gui/project/project-menu.h"

#include "base/file.h"
#include "gui/project/dialogs.h"
#include "gui/project/recent-projects.h"
#include "gui/widgets/file-field.h"

#include <glib/gstdio.h>

struct _EverestProjectMenu {
  AdwBin parent;
  GMenu *recent_menu;
  EverestSession *session;
  EverestFields *fields;
  GSettings *settings;
  EverestRunner *runner;
  char *initial_directory;

  EverestProject *project; /* or nullptr */
  char *name;
  GHashTable *saved_fields;     /* as they were last opened or saved */
  GHashTable *withheld_outputs; /* the project's output paths that the user has not accepted */

  /* The operation in progress. Its dialogs are modal, so there is one at a time. */
  void (*continuation)(void *self); /* runs when no work is unsaved; or nullptr */
  char *path_to_open, *path_to_save;
  const EverestExample *example_to_open;
  GHashTable *fields_being_saved;
  guint close_source;
};

G_DEFINE_FINAL_TYPE(EverestProjectMenu, everest_project_menu, ADW_TYPE_BIN)

static guint changed_signal, opened_signal, close_confirmed_signal;

static void replace_table(GHashTable **table, GHashTable *replacement)
{
  g_clear_pointer(table, g_hash_table_unref);
  *table = replacement;
}

static void replace_string(char **string, const char *replacement)
{
  g_autofree char *previous = *string;
  *string = g_strdup(replacement);
}

static GHashTable *copy_fields(EverestProjectMenu *self)
{
  return everest_stored_fields_copy(everest_fields_get_values(self->fields));
}

const char *everest_project_menu_get_name(EverestProjectMenu *self)
{
  return self->name;
}

bool everest_project_menu_is_modified(EverestProjectMenu *self)
{
  GHashTable *values = everest_fields_get_values(self->fields);
  return (self->project || g_hash_table_size(values)) &&
         !everest_stored_fields_equal(values, self->saved_fields);
}

/* Takes `saved_fields`. `project` may be nullptr. */
static void set_project(EverestProjectMenu *self, const EverestProject *project,
                        GHashTable *saved_fields)
{
  g_clear_pointer(&self->project, everest_project_unref);
  g_clear_pointer(&self->name, g_free);
  replace_table(&self->saved_fields, saved_fields);
  if (project) {
    self->project = everest_project_ref(project);
    self->name = g_filename_display_basename(project->path);
    everest_recent_projects_add(self->settings, project->path);
    everest_recent_projects_fill_menu(self->settings, self->recent_menu);
  }
  g_chdir(project ? project->directory : self->initial_directory);
  g_signal_emit(self, changed_signal, 0);
}

static void on_field_changed(EverestProjectMenu *self, const char *key)
{
  g_hash_table_remove(self->withheld_outputs, key);
  g_signal_emit(self, changed_signal, 0);
}

/* A path or a number that is still being typed has not reached its field. */
static void commit_typed_text(EverestProjectMenu *self)
{
  GtkWidget *widget = gtk_root_get_focus(gtk_widget_get_root(GTK_WIDGET(self)));
  for (; widget; widget = gtk_widget_get_parent(widget))
    if (EVEREST_IS_FILE_FIELD(widget))
      everest_file_field_get_path(EVEREST_FILE_FIELD(widget));
    else if (GTK_IS_SPIN_BUTTON(widget))
      gtk_spin_button_update(GTK_SPIN_BUTTON(widget));
}

static void connect_response(EverestProjectMenu *self, AdwMessageDialog *dialog,
                             void (*handler)(EverestProjectMenu *self, const char *response))
{
  g_signal_connect_object(dialog, "response", G_CALLBACK(handler), self, G_CONNECT_SWAPPED);
}

static void start_saving(EverestProjectMenu *self, bool may_replace);

static void on_save_path_chosen(void *owner, const GPtrArray *paths)
{
  EverestProjectMenu *self = owner;
  /* The chooser has confirmed replacing only the name that was typed. */
  bool has_extension = everest_file_has_extension(paths->pdata[0], EVEREST_PROJECT_EXTENSION);
  g_free(self->path_to_save);
  self->path_to_save =
      g_strconcat(paths->pdata[0], has_extension ? "" : EVEREST_PROJECT_EXTENSION, nullptr);
  start_saving(self, has_extension);
}

static void choose_save_path(EverestProjectMenu *self)
{
  const GPtrArray *models = everest_session_get_files(self->session, EVEREST_ROLE_MODEL);
  g_autofree char *directory = g_path_get_dirname(models->len ? models->pdata[0] : "");
  g_autofree char *suggestion = g_build_filename(g_access(directory, W_OK) == 0 ? directory : ".",
                                                 "project" EVEREST_PROJECT_EXTENSION, nullptr);
  everest_choose(self, EVEREST_CHOOSE_SAVE, _("Save the Project"),
                 self->project ? self->project->path : suggestion, on_save_path_chosen);
}

static void on_conflict_response(EverestProjectMenu *self, const char *response)
{
  if (g_str_equal(response, "replace"))
    start_saving(self, true);
  else if (g_str_equal(response, "save-as"))
    choose_save_path(self);
}

static void on_saved(void *owner, void *result, const GError *error)
{
  EverestProjectMenu *self = owner;
  g_autoptr(EverestProjectReply) reply = result;
  if (!reply) {
    everest_tell_not_saved(owner, error->message);
    return;
  }
  if (!reply->project) {
    connect_response(self, everest_project_ask_to_replace(owner, self->path_to_save),
                     on_conflict_response);
    return;
  }
  set_project(self, reply->project, g_steal_pointer(&self->fields_being_saved));
  g_autofree char *message = g_strdup_printf(_("Saved “%s”"), self->name);
  everest_toast(owner, message);
  if (self->continuation)
    self->continuation(self);
}

static void start_saving(EverestProjectMenu *self, bool may_replace)
{
  static const EverestWork WORK = {everest_project_request_save, on_saved,
                                   everest_project_request_free, everest_project_reply_free};
  const EverestProjectRequest request = {
      g_strdup(self->path_to_save), self->project ? everest_project_ref(self->project) : nullptr,
      copy_fields(self), may_replace};
  everest_stored_fields_merge(request.fields, self->withheld_outputs);
  replace_table(&self->fields_being_saved, copy_fields(self));
  everest_runner_start(self->runner, &WORK, g_memdup2(&request, sizeof request));
}

static void on_models_saved(void *data)
{
  EverestProjectMenu *self = data;
  if (self->path_to_save)
    start_saving(self, false);
  else
    choose_save_path(self);
}

/* Asks for a path if `path` is nullptr. */
static void save_models_and_project(EverestProjectMenu *self, const char *path)
{
  commit_typed_text(self);
  replace_string(&self->path_to_save, path);
  everest_session_confirm_models(self->session, GTK_WIDGET(self), true, on_models_saved, self);
}

void everest_project_menu_save_to(EverestProjectMenu *self, const char *path)
{
  self->continuation = nullptr;
  save_models_and_project(self, path);
}

void everest_project_menu_save(EverestProjectMenu *self, bool choose_path)
{
  everest_project_menu_save_to(self, self->project && !choose_path ? self->project->path : nullptr);
}

static void on_unsaved_response(EverestProjectMenu *self, const char *response)
{
  if (g_str_equal(response, "save"))
    save_models_and_project(self, self->project ? self->project->path : nullptr);
  else if (g_str_equal(response, "discard"))
    everest_session_confirm_models(self->session, GTK_WIDGET(self), false, self->continuation,
                                   self);
}

static void ask_to_save_fields(EverestProjectMenu *self)
{
  connect_response(self, everest_project_ask_to_save(GTK_WIDGET(self), self->name),
                   on_unsaved_response);
}

/* Saving a model under a new path has changed its field. */
static void on_models_confirmed(void *data)
{
  EverestProjectMenu *self = data;
  if (self->project && everest_project_menu_is_modified(self))
    ask_to_save_fields(self);
  else
    self->continuation(self);
}

/* Calls `continuation` once the models, and the fields if `asks_for_fields`, are saved or
 * discarded. */
static void confirm_unsaved_work(EverestProjectMenu *self, bool asks_for_fields,
                                 void (*continuation)(void *self))
{
  commit_typed_text(self);
  self->continuation = continuation;
  if (asks_for_fields && everest_project_menu_is_modified(self))
    ask_to_save_fields(self);
  else
    everest_session_confirm_models(self->session, GTK_WIDGET(self), false, on_models_confirmed,
                                   self);
}

/* Moves the output paths from `fields` to the result, except those that the window already has. */
static GHashTable *extract_outputs(GHashTable *fields, GHashTable *accepted)
{
  GHashTable *outputs = everest_stored_fields_new();
  GHashTableIter iterator;
  void *key, *value;
  g_hash_table_iter_init(&iterator, fields);
  while (g_hash_table_iter_next(&iterator, &key, &value))
    if (everest_stored_field_is_output(key) &&
        !(accepted && g_hash_table_contains(accepted, key))) {
      g_hash_table_iter_steal(&iterator);
      g_hash_table_insert(outputs, key, value);
    }
  return outputs;
}

static void on_notes_response(EverestProjectMenu *self, const char *response)
{
  if (!g_str_equal(response, "use-outputs"))
    return;
  g_autoptr(GHashTable) outputs = everest_stored_fields_copy(self->withheld_outputs);
  everest_stored_fields_merge(self->saved_fields, outputs);
  everest_fields_set_all(self->fields, outputs);
}

static void on_loaded(void *owner, void *result, const GError *error)
{
  EverestProjectMenu *self = owner;
  g_autoptr(EverestProjectReply) reply = result;
  if (!reply) {
    everest_project_show_open_error(owner, error);
    return;
  }
  g_autoptr(GHashTable) fields = everest_stored_fields_copy(reply->project->fields);
  GHashTable *outputs = extract_outputs(fields, nullptr);
  everest_fields_reset(self->fields);
  everest_fields_set_all(self->fields, fields);
  replace_table(&self->withheld_outputs, outputs);
  set_project(self, reply->project, copy_fields(self));
  g_signal_emit(self, opened_signal, 0);
  AdwMessageDialog *notes = everest_project_show_notes(owner, reply, outputs);
  if (notes)
    connect_response(self, notes, on_notes_response);
}

static void start_loading(EverestProjectMenu *self, const EverestWork *work, const char *path)
{
  const EverestProjectRequest request = {.path = g_strdup(path)};
  everest_runner_start(self->runner, work, g_memdup2(&request, sizeof request));
}

static void load_project(void *data)
{
  static const EverestWork WORK = {everest_project_request_load, on_loaded,
                                   everest_project_request_free, everest_project_reply_free};
  EverestProjectMenu *self = data;
  start_loading(self, &WORK, self->path_to_open);
}

/* The project is loaded again after the questions, since saving may replace it. */
static void on_validated(void *owner, void *result, const GError *error)
{
  g_autoptr(EverestProjectReply) reply = result;
  if (reply)
    confirm_unsaved_work(owner, true, load_project);
  else
    everest_project_show_open_error(owner, error);
}

/* Validates first, so that no work is discarded for a project that is then refused. */
void everest_project_menu_open(EverestProjectMenu *self, const char *path)
{
  static const EverestWork WORK = {everest_project_request_load, on_validated,
                                   everest_project_request_free, everest_project_reply_free};
  replace_string(&self->path_to_open, path);
  start_loading(self, &WORK, self->path_to_open);
}

static void on_open_path_chosen(void *owner, const GPtrArray *paths)
{
  everest_project_menu_open(owner, paths->pdata[0]);
}

void everest_project_menu_browse(EverestProjectMenu *self)
{
  everest_choose(self, EVEREST_CHOOSE_FILE, _("Open a Project"),
                 self->project ? self->project->path : nullptr, on_open_path_chosen);
}

static void apply_example(void *data)
{
  EverestProjectMenu *self = data;
  everest_runner_abandon(self->runner);
  everest_example_apply(self->example_to_open, self->fields);
  g_hash_table_remove_all(self->withheld_outputs);
  set_project(self, nullptr, copy_fields(self));
  g_signal_emit(self, opened_signal, 0);
}

void everest_project_menu_open_example(EverestProjectMenu *self, const EverestExample *example)
{
  self->example_to_open = example;
  confirm_unsaved_work(self, true, apply_example);
}

static gboolean emit_close_confirmed(void *data)
{
  g_autoptr(EverestProjectMenu) self = g_object_ref(data);
  self->close_source = 0;
  g_signal_emit(self, close_confirmed_signal, 0);
  return G_SOURCE_REMOVE;
}

static void finish_closing(void *data)
{
  EverestProjectMenu *self = data;
  /* Discarded changes must not come back at the next start. */
  if (self->project && everest_project_menu_is_modified(self)) {
    everest_fields_reset(self->fields);
    everest_fields_set_all(self->fields, self->saved_fields);
  }
  /* A dialog must not lose its parent window while it emits its response. */
  if (!self->close_source)
    self->close_source = g_idle_add_full(G_PRIORITY_HIGH, emit_close_confirmed, self, nullptr);
}

/* Fields without a project need no question, because the settings keep them. */
bool everest_project_menu_confirm_close(EverestProjectMenu *self)
{
  commit_typed_text(self);
  if (!(self->project && everest_project_menu_is_modified(self)) &&
      !everest_session_has_unsaved_models(self->session))
    return true;
  confirm_unsaved_work(self, self->project != nullptr, finish_closing);
  return false;
}

static char *compute_checksum(const EverestProject *project)
{
  return g_compute_checksum_for_string(G_CHECKSUM_SHA256, project ? project->text : "", -1);
}

void everest_project_menu_store_settings(EverestProjectMenu *self)
{
  g_autofree char *checksum = compute_checksum(self->project);
  g_settings_set_value(self->settings, "fields", everest_fields_save(self->fields));
  g_settings_set_boolean(self->settings, "fields-modified", everest_project_menu_is_modified(self));
  g_settings_set(self->settings, "project", "(^ays)", self->project ? self->project->path : "",
                 checksum);
}

static void on_resumed(void *owner, void *result, const GError *)
{
  EverestProjectMenu *self = owner;
  g_autoptr(EverestProjectReply) reply = result;
  if (!reply)
    return;
  g_autofree char *checksum = compute_checksum(reply->project);
  g_autofree char *stored_checksum = nullptr;
  g_settings_get(self->settings, "project", "(^ays)", nullptr, &stored_checksum);
  if (!g_str_equal(checksum, stored_checksum))
    return;
  GHashTable *fields = everest_stored_fields_copy(reply->project->fields);
  replace_table(&self->withheld_outputs,
                extract_outputs(fields, everest_fields_get_values(self->fields)));
  set_project(self, reply->project, fields);
}

void everest_project_menu_resume(EverestProjectMenu *self)
{
  static const EverestWork WORK = {everest_project_request_load, on_resumed,
                                   everest_project_request_free, everest_project_reply_free};
  g_autofree char *path = nullptr;
  g_settings_get(self->settings, "project", "(^ays)", &path, nullptr);
  if (*path)
    start_loading(self, &WORK, path);
}

void everest_project_menu_watch(EverestProjectMenu *self, EverestSession *session,
                                GSettings *settings, GMenu *recent_menu)
{
  self->recent_menu = g_object_ref(recent_menu);
  self->session = g_object_ref(session);
  self->settings = g_object_ref(settings);
  self->fields = everest_session_get_fields(session);
  self->saved_fields = g_settings_get_boolean(settings, "fields-modified")
                           ? everest_stored_fields_new()
                           : copy_fields(self);
  everest_recent_projects_fill_menu(settings, self->recent_menu);
  g_signal_connect_object(self->fields, "changed", G_CALLBACK(on_field_changed), self,
                          G_CONNECT_SWAPPED);
}

static void finalize(GObject *object)
{
  EverestProjectMenu *self = EVEREST_PROJECT_MENU(object);
  g_clear_handle_id(&self->close_source, g_source_remove);
  g_clear_object(&self->session);
  g_clear_object(&self->settings);
  g_clear_object(&self->recent_menu);
  g_clear_pointer(&self->project, everest_project_unref);
  replace_table(&self->saved_fields, nullptr);
  replace_table(&self->withheld_outputs, nullptr);
  replace_table(&self->fields_being_saved, nullptr);
  g_free(self->initial_directory);
  g_free(self->name);
  g_free(self->path_to_open);
  g_free(self->path_to_save);
  G_OBJECT_CLASS(everest_project_menu_parent_class)->finalize(object);
}

static void everest_project_menu_class_init(EverestProjectMenuClass *class)
{
  G_OBJECT_CLASS(class)->finalize = finalize;
  changed_signal = everest_signal_new(class, "changed");
  opened_signal = everest_signal_new(class, "opened");
  close_confirmed_signal = everest_signal_new(class, "close-confirmed");
}

static void everest_project_menu_init(EverestProjectMenu *self)
{
  self->runner = everest_runner_new(self);
  self->withheld_outputs = everest_stored_fields_new();
  self->initial_directory = g_get_current_dir();
}
