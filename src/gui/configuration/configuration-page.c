#include "gui/configuration/configuration-page.h"

#include "base/error.h"
#include "gui/configuration/example-views.h"
#include "gui/configuration/label-fields.h"
#include "gui/configuration/label-window.h"
#include "gui/configuration/model-card.h"
#include "gui/editor/document.h"
#include "gui/editor/editor.h"
#include "gui/editor/recovery-bar.h"
#include "gui/learning/learn-window.h"
#include "gui/trail/chart-jobs.h"
#include "gui/widgets/field.h"
#include "gui/widgets/file-field.h"
#include "gui/widgets/warnings.h"

struct _EverestConfigurationPage {
  GtkBox parent;
  EverestFileField *model_field, *iut_field;
  EverestModelCard *model_card, *iut_card;
  GtkMenuButton *model_menu, *iut_menu;
  GtkWidget *swap, *compose, *learn;
  GWeakRef learn_window; /* hidden when it is closed, so that its rounds stay */
  EverestField *model_buffer, *iut_buffer;
  GtkEntry *model_buffer_entry, *iut_buffer_entry;
  EverestLabelFields *labels;
  EverestWarnings *warnings;
  GtkStack *content, *modes;
  EverestRecoveryBar *recovery;
  EverestEditor *editor; /* created when it is first needed */
  AdwClamp *gallery;
  EverestSession *session;
};

G_DEFINE_FINAL_TYPE(EverestConfigurationPage, everest_configuration_page, GTK_TYPE_BOX)

static EverestFileField *field_of(EverestConfigurationPage *self, EverestRole role)
{
  return role == EVEREST_ROLE_MODEL ? self->model_field : self->iut_field;
}

static EverestModelCard *card_of(EverestConfigurationPage *self, EverestRole role)
{
  return role == EVEREST_ROLE_MODEL ? self->model_card : self->iut_card;
}

void everest_configuration_page_browse(EverestConfigurationPage *self, EverestRole role)
{
  everest_file_field_browse(field_of(self, role), EVEREST_CHOOSE_MODELS);
}

EverestGraphPane *everest_configuration_page_get_pane(EverestConfigurationPage *self,
                                                      EverestRole role)
{
  return everest_model_card_get_pane(card_of(self, role));
}

/* The field above shows the path, and the card below has buttons in place of the options that the
 * command line is advised to use. */
static char *describe_error(const GError *error, const GPtrArray *paths)
{
  if (everest_error_is_undecided(error))
    return g_strdup_printf(_("Not read: %s. Press F5 to try again."), error->message);
  g_autofree char *folder = g_path_get_dirname(paths->pdata[0]);
  g_autofree char *message = everest_error_without_advice(error);
  const char *start = message;
  if (g_str_has_prefix(start, folder) && start[strlen(folder)] == G_DIR_SEPARATOR)
    start += strlen(folder) + 1;
  return g_strdup(start);
}

/* Messages name a draft by its base name. */
static void add_warnings(EverestSession *session, EverestRole role, GPtrArray *warnings)
{
  const GPtrArray *messages = everest_session_get_warnings(session, role);
  const EverestDocument *document = everest_session_get_document(session, role);
  for (guint i = 0; messages && i < messages->len; i++) {
    GString *message = g_string_new(messages->pdata[i]);
    if (document)
      g_string_replace(message, everest_draft_get_path(document->draft), document->name, 0);
    g_ptr_array_add(warnings, g_string_free(message, false));
  }
}

static bool is_editing(EverestConfigurationPage *self)
{
  return self->editor && gtk_stack_get_visible_child(self->modes) == GTK_WIDGET(self->editor);
}

/* Returns whether the field shows `error`, which may be nullptr. */
static bool update_buffer_field(EverestConfigurationPage *self, EverestRole role,
                                const GError *error)
{
  bool is_model = role == EVEREST_ROLE_MODEL;
  EverestField *field = is_model ? self->model_buffer : self->iut_buffer;
  gtk_widget_set_visible(GTK_WIDGET(field),
                         everest_session_get_files(self->session, role)->len > 1 &&
                             (is_model || !everest_session_has_many_iuts(self->session)));
  bool has_error = error && g_strcmp0(everest_error_get_field(error), "buffer") == 0;
  everest_field_set_text_error(field, has_error ? error : nullptr);
  return has_error;
}

static void update(EverestConfigurationPage *self)
{
  EverestSession *session = self->session;
  if (is_editing(self))
    return;
  g_autoptr(GPtrArray) warnings = everest_strings_new();
  gboolean any = FALSE;
  for (EverestRole role = 0; role < EVEREST_ROLE_COUNT; role++) {
    const GError *error = everest_session_get_error(session, role);
    g_autofree char *message = NULL;
    bool is_large_chart = role == EVEREST_ROLE_MODEL && everest_session_needs_slices(session);
    if (is_large_chart)
      everest_strings_add(warnings, "%s (%s)", everest_session_get_obstacle(session, role),
                          error->message);
    if (!update_buffer_field(self, role, error) && error && !is_large_chart &&
        !everest_label_fields_own_error(self->labels, error))
      message = describe_error(error, everest_session_get_paths(session, role));
    everest_file_field_set_error(field_of(self, role), message);
    add_warnings(session, role, warnings);
    any |= everest_session_get_name(session, role) != NULL;
  }
  everest_warnings_set(self->warnings, warnings);
  gtk_stack_set_visible_child_name(self->content, any ? "models" : "welcome");
  gtk_widget_set_sensitive(self->swap, any && !everest_session_has_many_iuts(session));
  gtk_widget_set_visible(
      self->compose,
      everest_session_get_files(session, EVEREST_ROLE_IUT)->len > 1 ||
          everest_fields_is_on(everest_session_get_fields(session), "implementation.compose"));
}

static void append_item(GMenu *menu, const char *text, const char *action, EverestRole role,
                        const char *path)
{
  g_autoptr(GMenuItem) item = g_menu_item_new(text, NULL);
  g_menu_item_set_action_and_target(item, action, "(us)", role, path);
  g_menu_append_item(menu, item);
}

/* "s.aut — published", with nothing in it taken for a mnemonic. */
static char *recent_title(const char *path)
{
  g_autofree char *name = g_path_get_basename(path);
  g_autofree char *parent = g_path_get_dirname(path);
  g_autofree char *folder = g_path_get_basename(parent);
  GString *title = g_string_new(NULL);
  g_string_printf(title, "%s — %s", name, folder);
  g_string_replace(title, "_", "__", 0);
  return g_string_free(title, FALSE);
}

static void fill_menu(GtkMenuButton *button, gpointer data)
{
  EverestConfigurationPage *self = data;
  EverestRole role = button == self->model_menu ? EVEREST_ROLE_MODEL : EVEREST_ROLE_IUT;
  g_autoptr(GMenu) menu = g_menu_new();
  append_item(menu, role == EVEREST_ROLE_MODEL ? _("_Add Components…") : _("_Add Files…"),
              "page.add", role, "");
  if (role == EVEREST_ROLE_IUT)
    append_item(menu, _("Choose a _Folder…"), "page.folder", role, "");
  append_item(menu, _("_Clear"), "page.open", role, "");

  g_autoptr(GMenu) recent = g_menu_new();
  g_auto(GStrv) paths = everest_session_get_recent_files(self->session);
  for (GStrv path = paths; *path; path++) {
    g_autofree char *title = recent_title(*path);
    append_item(recent, title, "page.open", role, *path);
  }
  if (*paths)
    g_menu_append_section(menu, _("Recent Files"), G_MENU_MODEL(recent));
  gtk_menu_button_set_menu_model(button, G_MENU_MODEL(menu));
}

static void add_paths(gpointer field, const GPtrArray *more)
{
  g_autoptr(GPtrArray) paths = everest_paths_split(everest_file_field_get_path(field));
  for (guint i = 0; i < more->len; i++)
    if (!everest_strings_contain(paths, more->pdata[i]))
      g_ptr_array_add(paths, g_strdup(more->pdata[i]));
  everest_file_field_set_paths(field, paths);
}

static void on_menu_item(GtkWidget *widget, const char *action, GVariant *target)
{
  EverestConfigurationPage *self = EVEREST_CONFIGURATION_PAGE(widget);
  guint32 role;
  const char *path;
  g_variant_get(target, "(u&s)", &role, &path);
  EverestFileField *field = field_of(self, role);
  const GPtrArray *present = everest_session_get_files(self->session, role);
  if (g_str_equal(action, "page.open"))
    everest_file_field_set_path(field, path);
  else if (g_str_equal(action, "page.folder"))
    everest_file_field_browse(field, EVEREST_CHOOSE_FOLDER);
  else
    everest_choose(field, EVEREST_CHOOSE_MODELS, _("Add Files"),
                   present->len ? present->pdata[0] : NULL, add_paths);
}

static void on_remedy(GtkWidget *widget, const char *action, GVariant *)
{
  EverestSession *session = EVEREST_CONFIGURATION_PAGE(widget)->session;
  if (g_str_equal(action, "page.read-as-lts"))
    everest_fields_set(everest_session_get_fields(session), "labels.lts", "1");
  else
    everest_present_beside(everest_label_window_new(session), widget);
}

static void on_learn(GtkWidget *widget, const char *, GVariant *)
{
  EverestConfigurationPage *self = EVEREST_CONFIGURATION_PAGE(widget);
  g_autoptr(GtkWindow) existing = g_weak_ref_get(&self->learn_window);
  if (existing) {
    gtk_window_present(existing);
    return;
  }
  GtkWindow *window = everest_learn_window_new(self->session);
  g_weak_ref_set(&self->learn_window, window);
  everest_present_beside(window, widget);
}

static void show_editor(EverestConfigurationPage *self)
{
  gtk_stack_set_visible_child(self->modes, GTK_WIDGET(self->editor));
}

static void show_files(EverestConfigurationPage *self)
{
  gtk_stack_set_visible_child_name(self->modes, "files");
  update(self);
}

static EverestEditor *get_editor(EverestConfigurationPage *self)
{
  if (!self->editor) {
    self->editor = EVEREST_EDITOR(everest_editor_new(self->session));
    gtk_stack_add_child(self->modes, GTK_WIDGET(self->editor));
    g_signal_connect_swapped(self->editor, "opened", G_CALLBACK(show_editor), self);
    g_signal_connect_swapped(self->editor, "closed", G_CALLBACK(show_files), self);
  }
  return self->editor;
}

static void on_edit(GtkWidget *widget, const char *, GVariant *role)
{
  everest_editor_show_role(get_editor(EVEREST_CONFIGURATION_PAGE(widget)),
                           g_variant_get_uint32(role));
}

static void on_new(GtkWidget *widget, const char *, GVariant *parameters)
{
  GtkWidget *editor = GTK_WIDGET(get_editor(EVEREST_CONFIGURATION_PAGE(widget)));
  gtk_widget_activate_action_variant(editor, "editor.replace", parameters);
}

static gboolean on_editor_shortcut(GtkWidget *window, GVariant *arguments, gpointer page)
{
  bool is_edit = g_variant_is_of_type(arguments, G_VARIANT_TYPE_UINT32);
  gtk_widget_activate_action(window, "win.tab", "s", "configuration");
  return gtk_widget_activate_action_variant(page, is_edit ? "page.edit" : "page.new", arguments);
}

/* GTK ignores the shortcuts of an unmapped page, so they are added to its window. */
static void add_editor_shortcuts(EverestConfigurationPage *self)
{
  static const char *const SHORTCUTS[][2] = {
      {"<Control>n", "(uint32 0, 'new:.aut')"},
      {"<Control><Shift>n", "(uint32 1, 'new:.aut')"},
      {"<Control>e", "uint32 0"},
      {"<Control><Shift>e", "uint32 1"},
  };
  GtkRoot *window = gtk_widget_get_root(GTK_WIDGET(self));
  if (!window)
    return;
  GtkEventController *controller = gtk_shortcut_controller_new();
  gtk_event_controller_set_propagation_phase(controller, GTK_PHASE_CAPTURE);
  for (gsize i = 0; i < G_N_ELEMENTS(SHORTCUTS); i++) {
    GtkShortcut *shortcut =
        gtk_shortcut_new(gtk_shortcut_trigger_parse_string(SHORTCUTS[i][0]),
                         gtk_callback_action_new(on_editor_shortcut, self, nullptr));
    g_autoptr(GVariant) arguments =
        g_variant_parse(nullptr, SHORTCUTS[i][1], nullptr, nullptr, nullptr);
    gtk_shortcut_set_arguments(shortcut, arguments);
    gtk_shortcut_controller_add_shortcut(GTK_SHORTCUT_CONTROLLER(controller), shortcut);
  }
  gtk_widget_add_controller(GTK_WIDGET(window), controller);
}

/* An example or a file that replaces a model is shown with its fields. */
static void on_field_changed(EverestConfigurationPage *self, const char *name)
{
  for (EverestRole role = 0; role < EVEREST_ROLE_COUNT; role++)
    if (g_str_equal(name, everest_role_field(role)) && is_editing(self) &&
        !everest_session_get_document(self->session, role))
      show_files(self);
}

static void go_on(GtkWidget *widget, const char *, GVariant *)
{
  gtk_widget_activate_action(widget, "win.go-on", NULL);
}

static void on_swap(EverestConfigurationPage *self)
{
  everest_session_swap(self->session);
}

static void set_up_role(EverestConfigurationPage *self, EverestRole role, GtkMenuButton *menu)
{
  EverestFileField *field = field_of(self, role);
  everest_file_field_set_choice(field, EVEREST_CHOOSE_MODELS);
  everest_file_field_add_suffix(field, GTK_WIDGET(menu));
  gtk_menu_button_set_create_popup_func(menu, fill_menu, self, NULL);
  everest_file_field_accept_drops(field, GTK_WIDGET(card_of(self, role)));
  everest_session_bind(self->session, everest_role_field(role), field, "path");
  everest_session_bind(
      self->session, everest_role_get_buffer_field(role),
      role == EVEREST_ROLE_MODEL ? self->model_buffer_entry : self->iut_buffer_entry, "text");
  everest_model_card_watch(card_of(self, role), self->session, role);
}

GtkWidget *everest_configuration_page_new(EverestSession *session)
{
  EverestConfigurationPage *self = g_object_new(EVEREST_TYPE_CONFIGURATION_PAGE, NULL);
  self->session = g_object_ref(session);
  set_up_role(self, EVEREST_ROLE_MODEL, self->model_menu);
  set_up_role(self, EVEREST_ROLE_IUT, self->iut_menu);
  everest_file_field_add_suffix(self->iut_field, self->learn);
  everest_file_field_set_placeholder(self->model_field, _("The specification, or its components"));
  everest_file_field_set_placeholder(self->iut_field, _("One file, several, or a folder"));
  everest_session_bind(session, "implementation.compose", self->compose, "active");
  everest_label_fields_watch(self->labels, session);
  everest_session_set_dialog_parent(session, GTK_WIDGET(self));
  everest_recovery_bar_watch(self->recovery, session);
  g_signal_connect_object(everest_session_get_fields(session), "changed",
                          G_CALLBACK(on_field_changed), self, G_CONNECT_SWAPPED);
  adw_clamp_set_child(self->gallery, everest_examples_gallery_new());
  g_signal_connect_object(session, "changed", G_CALLBACK(update), self, G_CONNECT_SWAPPED);
  update(self);
  return GTK_WIDGET(self);
}

static void finalize(GObject *object)
{
  g_weak_ref_clear(&EVEREST_CONFIGURATION_PAGE(object)->learn_window);
  g_object_unref(EVEREST_CONFIGURATION_PAGE(object)->session);
  G_OBJECT_CLASS(everest_configuration_page_parent_class)->finalize(object);
}

static void everest_configuration_page_class_init(EverestConfigurationPageClass *class)
{
  G_OBJECT_CLASS(class)->finalize = finalize;
  g_type_ensure(EVEREST_TYPE_MODEL_CARD);
  g_type_ensure(EVEREST_TYPE_LABEL_FIELDS);
  g_type_ensure(EVEREST_TYPE_RECOVERY_BAR);
  GtkWidgetClass *widget = GTK_WIDGET_CLASS(class);
  gtk_widget_class_set_template_from_resource(widget, EVEREST_UI("configuration-page.ui"));
  EVEREST_BIND_CHILDREN(widget, EverestConfigurationPage, model_field, iut_field, model_card,
                        iut_card, model_menu, iut_menu, swap, compose, labels, warnings, content,
                        gallery, modes, recovery, model_buffer, iut_buffer, model_buffer_entry,
                        iut_buffer_entry);
  EVEREST_BIND_CHILDREN(widget, EverestConfigurationPage, learn);
  gtk_widget_class_bind_template_callback(widget, on_swap);
  gtk_widget_class_install_action(widget, "page.learn", nullptr, on_learn);
  gtk_widget_class_install_action(widget, "page.edit", "u", on_edit);
  gtk_widget_class_install_action(widget, "page.new", "(us)", on_new);
  gtk_widget_class_install_action(widget, "page.open", "(us)", on_menu_item);
  gtk_widget_class_install_action(widget, "page.read-as-lts", NULL, on_remedy);
  gtk_widget_class_install_action(widget, "page.label-table", NULL, on_remedy);
  gtk_widget_class_install_action(widget, "page.primary", NULL, go_on);
  gtk_widget_class_install_action(widget, "page.add", "(us)", on_menu_item);
  gtk_widget_class_install_action(widget, "page.folder", "(us)", on_menu_item);
}

static void everest_configuration_page_init(EverestConfigurationPage *self)
{
  gtk_widget_init_template(GTK_WIDGET(self));
  g_signal_connect(self, "notify::root", G_CALLBACK(add_editor_shortcuts), nullptr);
}
