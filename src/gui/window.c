#include "gui/window.h"

#include "base/file.h"
#include "config.h"
#include "gui/check/check-page.h"
#include "gui/configuration/configuration-page.h"
#include "gui/configuration/example-views.h"
#include "gui/examples.h"
#include "gui/help/help-window.h"
#include "gui/project/project-menu.h"
#include "gui/suites/suite-page.h"
#include "gui/trail/simulator.h"
#include "gui/widgets/file-field.h"
#include "options/project.h"

struct _EverestWindow {
  AdwApplicationWindow parent;
  GtkStack *tabs;
  GtkWidget *switcher;
  GtkMenuButton *examples;
  EverestConfigurationPage *configuration;
  EverestProjectMenu *project;
  GMenu *recent_projects;
  GSettings *settings;
  guint store_source;
  EverestSession *session;
};

G_DEFINE_FINAL_TYPE(EverestWindow, everest_window, ADW_TYPE_APPLICATION_WINDOW)

static void set_field(EverestWindow *self, const char *name, const char *value)
{
  everest_fields_set(everest_session_get_fields(self->session), name, value);
}

static gboolean open_program(EverestWindow *self, const GPtrArray *paths)
{
  if (!paths->len || !everest_file_has_extension(paths->pdata[0], ".mpil"))
    return FALSE;
  set_field(self, "explore.program", paths->pdata[0]);
  gtk_stack_set_visible_child_name(self->tabs, "suite");
  return TRUE;
}

static bool open_project(EverestWindow *self, const GPtrArray *paths)
{
  if (!paths->len || !everest_file_has_extension(paths->pdata[0], EVEREST_PROJECT_EXTENSION))
    return false;
  everest_project_menu_open(self->project, paths->pdata[0]);
  if (paths->len > 1)
    everest_toast(GTK_WIDGET(self->tabs),
                  _("A project opens alone; the other files were left out."));
  return true;
}

void everest_window_resume_project(EverestWindow *self)
{
  everest_project_menu_resume(self->project);
}

void everest_window_open(EverestWindow *self, const GPtrArray *paths)
{
  if (open_project(self, paths) || open_program(self, paths))
    return;
  g_autofree char *rest = g_strjoinv(EVEREST_PATH_SEPARATOR, (char **)paths->pdata + 1);
  set_field(self, "implementation.compose", NULL);
  set_field(self, "model", paths->pdata[0]);
  set_field(self, "implementation", rest);
}

/* A lone file is the implementation once there is a model. */
static gboolean on_drop(EverestWindow *self, const GValue *value)
{
  g_autoptr(GPtrArray) paths = everest_paths_of_files(g_value_get_boxed(value));
  if (open_project(self, paths) || open_program(self, paths))
    return TRUE;
  if (paths->len == 1 && everest_session_get_name(self->session, EVEREST_ROLE_MODEL))
    set_field(self, "implementation", paths->pdata[0]);
  else if (paths->len)
    everest_window_open(self, paths);
  return paths->len > 0;
}

static void open_example(GtkWidget *widget, const char *, GVariant *id)
{
  EverestWindow *self = EVEREST_WINDOW(widget);
  const EverestExample *example = everest_example_find(g_variant_get_string(id, NULL));
  everest_project_menu_open_example(self->project, example);
}

static void on_project_opened(EverestWindow *self)
{
  EverestFields *fields = everest_session_get_fields(self->session);
  if (!*everest_fields_get(fields, "model") && *everest_fields_get(fields, "explore.program"))
    gtk_stack_set_visible_child_name(self->tabs, "suite");
  /* The next step is a tab, and the row that had the focus is gone. */
  gtk_widget_grab_focus(gtk_widget_get_first_child(self->switcher));
}

static void run_project_action(GtkWidget *widget, const char *action, GVariant *path)
{
  EverestProjectMenu *project = EVEREST_WINDOW(widget)->project;
  if (path)
    everest_project_menu_open(project, g_variant_get_bytestring(path));
  else if (g_str_equal(action, "win.open-project"))
    everest_project_menu_browse(project);
  else
    everest_project_menu_save(project, g_str_equal(action, "win.save-project-as"));
}

static void browse(GtkWidget *widget, const char *, GVariant *role)
{
  EverestWindow *self = EVEREST_WINDOW(widget);
  everest_configuration_page_browse(self->configuration, g_variant_get_uint32(role));
}

static void view_large(GtkWidget *widget, const char *action, GVariant *)
{
  EverestWindow *self = EVEREST_WINDOW(widget);
  EverestRole role = g_str_equal(action, "win.view-model") ? EVEREST_ROLE_MODEL : EVEREST_ROLE_IUT;
  GtkWidget *tab = gtk_stack_get_visible_child(self->tabs);
  EverestGraphPane *pane = EVEREST_IS_CHECK_PAGE(tab)
                               ? everest_check_page_get_pane(EVEREST_CHECK_PAGE(tab), role)
                               : NULL;
  everest_graph_pane_open_large(
      pane ? pane : everest_configuration_page_get_pane(self->configuration, role));
}

static void show_tab(GtkWidget *widget, const char *action, GVariant *name)
{
  EverestWindow *self = EVEREST_WINDOW(widget);
  gboolean directed = everest_session_get_labels(self->session)->type == EVEREST_MODEL_IOLTS;
  if (g_str_equal(action, "win.go-on"))
    gtk_stack_set_visible_child_name(self->tabs, directed ? "ioco" : "language");
  else
    gtk_stack_set_visible_child_name(self->tabs, g_variant_get_string(name, NULL));
}

/* Keys and the main menu reach the tab on show, wherever the focus is. */
static void pass_to_tab(GtkWidget *widget, const char *action, GVariant *target)
{
  GtkWidget *tab = gtk_stack_get_visible_child(EVEREST_WINDOW(widget)->tabs);
  g_autofree char *name = g_strconcat("page.", action + strlen("win."), NULL);
  gtk_widget_activate_action_variant(tab, name, target);
}

static void simulate(GtkWidget *widget, const char *action, GVariant *target)
{
  EverestWindow *self = EVEREST_WINDOW(widget);
  if (EVEREST_IS_CHECK_PAGE(gtk_stack_get_visible_child(self->tabs)))
    pass_to_tab(widget, action, target);
  else
    everest_present_beside(everest_simulator_new(self->session, NULL, NULL, 0), widget);
}

static void reload(GtkWidget *widget, const char *, GVariant *)
{
  everest_session_reload(EVEREST_WINDOW(widget)->session);
}

static void show_manual(GtkWidget *widget, const char *, GVariant *)
{
  everest_help_present(widget);
}

static void show_help(GtkWidget *widget, const char *action, GVariant *)
{
  gboolean about = g_str_equal(action, "win.about");
  g_autoptr(GtkBuilder) builder =
      gtk_builder_new_from_resource(about ? EVEREST_UI("about.ui") : EVEREST_UI("shortcuts.ui"));
  GObject *window = gtk_builder_get_object(builder, "window");
  if (about)
    g_object_set(window, "version", EVEREST_VERSION, "application-icon", EVEREST_APP_ID, NULL);
  everest_present_beside(GTK_WINDOW(window), widget);
}

static void update_title(EverestWindow *self)
{
  const char *project = everest_project_menu_get_name(self->project);
  const char *name =
      project ? project : everest_session_get_name(self->session, EVEREST_ROLE_MODEL);
  const char *mark = project && everest_project_menu_is_modified(self->project) ? "• " : "";
  g_autofree char *title =
      name ? g_strdup_printf("%s%s — Everest", mark, name) : g_strdup("Everest");
  gtk_window_set_title(GTK_WINDOW(self), title);
}

static void update_actions(EverestWindow *self)
{
  GtkWidget *widget = GTK_WIDGET(self);
  gboolean has_model = everest_session_get_model(self->session, EVEREST_ROLE_MODEL) != NULL;
  gboolean has_iut = everest_session_get_model(self->session, EVEREST_ROLE_IUT) != NULL;
  gtk_widget_action_set_enabled(widget, "win.view-model", has_model);
  gtk_widget_action_set_enabled(widget, "win.simulate",
                                everest_simulator_is_available(self->session));
  gtk_widget_action_set_enabled(widget, "win.view-iut", has_iut);
  gtk_widget_action_set_enabled(widget, "win.go-on",
                                has_model &&
                                    !everest_session_get_obstacle(self->session, EVEREST_ROLE_IUT));
  update_title(self);
}

static void apply_style(GSettings *settings)
{
  g_autofree char *style = g_settings_get_string(settings, "style");
  AdwColorScheme scheme = ADW_COLOR_SCHEME_DEFAULT;
  if (g_str_equal(style, "light"))
    scheme = ADW_COLOR_SCHEME_FORCE_LIGHT;
  else if (g_str_equal(style, "dark"))
    scheme = ADW_COLOR_SCHEME_FORCE_DARK;
  adw_style_manager_set_color_scheme(adw_style_manager_get_default(), scheme);
}

static void store_settings(EverestWindow *self)
{
  GtkWindow *window = GTK_WINDOW(self);
  int width, height;
  gtk_window_get_default_size(window, &width, &height);
  g_settings_set_int(self->settings, "width", width);
  g_settings_set_int(self->settings, "height", height);
  g_settings_set_boolean(self->settings, "maximised", gtk_window_is_maximized(window));
  everest_project_menu_store_settings(self->project);
  g_settings_apply(self->settings);
}

static gboolean on_store_timeout(gpointer data)
{
  EverestWindow *self = data;
  self->store_source = 0;
  store_settings(self);
  return G_SOURCE_REMOVE;
}

/* So that a draft that is restored after a crash has the files and options that it was made with.
 */
static void schedule_store(EverestWindow *self)
{
  if (!self->store_source)
    self->store_source = g_timeout_add_seconds(2, on_store_timeout, self);
}

static void cancel_store(EverestWindow *self)
{
  g_signal_handlers_disconnect_by_func(everest_session_get_fields(self->session), schedule_store,
                                       self);
  g_clear_handle_id(&self->store_source, g_source_remove);
}

void everest_window_force_close(EverestWindow *self)
{
  store_settings(self);
  gtk_window_destroy(GTK_WINDOW(self));
}

static gboolean close_request(GtkWindow *window)
{
  EverestWindow *self = EVEREST_WINDOW(window);
  if (!everest_project_menu_confirm_close(self->project))
    return true;
  store_settings(self);
  return GTK_WINDOW_CLASS(everest_window_parent_class)->close_request(window);
}

static void restore_size(EverestWindow *self)
{
  gtk_window_set_default_size(GTK_WINDOW(self), g_settings_get_int(self->settings, "width"),
                              g_settings_get_int(self->settings, "height"));
  if (g_settings_get_boolean(self->settings, "maximised"))
    gtk_window_maximize(GTK_WINDOW(self));
}

static void add_tab(EverestWindow *self, GtkWidget *page, const char *name, const char *title)
{
  gtk_widget_set_name(page, name);
  gtk_stack_add_titled(self->tabs, page, name, title);
  /* A wide font or a long translation must not make the window outgrow a projector. */
  GtkWidget *label = gtk_button_get_child(GTK_BUTTON(gtk_widget_get_last_child(self->switcher)));
  if (GTK_IS_LABEL(label))
    gtk_label_set_ellipsize(GTK_LABEL(label), PANGO_ELLIPSIZE_END);
}

static void add_tabs(EverestWindow *self)
{
  EverestSession *session = self->session;
  self->configuration = EVEREST_CONFIGURATION_PAGE(everest_configuration_page_new(session));
  add_tab(self, GTK_WIDGET(self->configuration), "configuration", _("Configuration"));
  add_tab(self, everest_check_page_new(session, EVEREST_RELATION_IOCO), "ioco",
          _("IOCO Conformance"));
  add_tab(self, everest_check_page_new(session, EVEREST_RELATION_LANGUAGE), "language",
          _("Language-Based Conformance"));
  add_tab(self, everest_suite_page_new(session), "suite", _("Test Generation & Run"));
}

EverestWindow *everest_window_new(GtkApplication *application)
{
  return g_object_new(EVEREST_TYPE_WINDOW, "application", application, NULL);
}

EverestSession *everest_window_get_session(EverestWindow *self)
{
  return self->session;
}

static void finalize(GObject *object)
{
  g_object_unref(EVEREST_WINDOW(object)->session);
  g_object_unref(EVEREST_WINDOW(object)->settings);
  G_OBJECT_CLASS(everest_window_parent_class)->finalize(object);
}

static void install_actions(GtkWidgetClass *widget)
{
  gtk_widget_class_install_action(widget, "win.example", "s", open_example);
  gtk_widget_class_install_action(widget, "win.open", "u", browse);
  gtk_widget_class_install_action(widget, "win.open-project", nullptr, run_project_action);
  gtk_widget_class_install_action(widget, "win.open-project-path", "ay", run_project_action);
  gtk_widget_class_install_action(widget, "win.save-project", nullptr, run_project_action);
  gtk_widget_class_install_action(widget, "win.save-project-as", nullptr, run_project_action);
  gtk_widget_class_install_action(widget, "win.view-model", NULL, view_large);
  gtk_widget_class_install_action(widget, "win.view-iut", NULL, view_large);
  gtk_widget_class_install_action(widget, "win.tab", "s", show_tab);
  gtk_widget_class_install_action(widget, "win.go-on", NULL, show_tab);
  gtk_widget_class_install_action(widget, "win.primary", NULL, pass_to_tab);
  gtk_widget_class_install_action(widget, "win.export", "s", pass_to_tab);
  gtk_widget_class_install_action(widget, "win.simulate", NULL, simulate);
  gtk_widget_class_install_action(widget, "win.reload", NULL, reload);
  gtk_widget_class_install_action(widget, "win.help", nullptr, show_manual);
  gtk_widget_class_install_action(widget, "win.shortcuts", NULL, show_help);
  gtk_widget_class_install_action(widget, "win.about", NULL, show_help);
  gtk_widget_class_install_property_action(widget, "win.fullscreen", "fullscreened");
}

static void bind_keys(GtkWidgetClass *widget)
{
  static const struct {
    const char *trigger, *action, *argument;
  } keys[] = {
      {"<Control>o", "win.open", "uint32 0"},
      {"<Control>i", "win.open", "uint32 1"},
      {"<Control><Shift>o", "win.open-project", nullptr},
      {"<Control><Shift>s", "win.save-project", nullptr},
      {"<Alt>1", "win.tab", "'configuration'"},
      {"<Alt>2", "win.tab", "'ioco'"},
      {"<Alt>3", "win.tab", "'language'"},
      {"<Alt>4", "win.tab", "'suite'"},
      {"<Control>Return|<Control>KP_Enter", "win.primary", NULL},
      {"<Control><Shift>c", "win.export", "'text'"},
      {"<Control><Shift>h", "win.export", "'html'"},
      {"<Control>m", "win.simulate", NULL},
      {"F5|<Control>r", "win.reload", NULL},
      {"F1", "win.help", nullptr},
      {"F11", "win.fullscreen", NULL},
      {"<Control>question", "win.shortcuts", NULL},
      {"<Control>q|<Control>w", "window.close", NULL},
  };
  for (gsize i = 0; i < G_N_ELEMENTS(keys); i++) {
    g_autoptr(GtkShortcut) shortcut = gtk_shortcut_new(
        gtk_shortcut_trigger_parse_string(keys[i].trigger), gtk_named_action_new(keys[i].action));
    g_autoptr(GVariant) argument =
        keys[i].argument ? g_variant_parse(NULL, keys[i].argument, NULL, NULL, NULL) : NULL;
    gtk_shortcut_set_arguments(shortcut, argument);
    gtk_widget_class_add_shortcut(widget, shortcut);
  }
}

static void everest_window_class_init(EverestWindowClass *class)
{
  G_OBJECT_CLASS(class)->finalize = finalize;
  GTK_WINDOW_CLASS(class)->close_request = close_request;
  GtkWidgetClass *widget = GTK_WIDGET_CLASS(class);
  g_type_ensure(EVEREST_TYPE_PROJECT_MENU);
  gtk_widget_class_set_template_from_resource(widget, EVEREST_UI("window.ui"));
  EVEREST_BIND_CHILDREN(widget, EverestWindow, tabs, switcher, examples, project, recent_projects);
  install_actions(widget);
  bind_keys(widget);
}

static void everest_window_init(EverestWindow *self)
{
  gtk_widget_init_template(GTK_WIDGET(self));
  self->settings = everest_settings_new();
  self->session = everest_session_new(self->settings);
  restore_size(self);
  add_tabs(self);
  everest_project_menu_watch(self->project, self->session, self->settings, self->recent_projects);
  g_signal_connect_object(self->project, "changed", G_CALLBACK(update_title), self,
                          G_CONNECT_SWAPPED);
  g_signal_connect_object(self->project, "opened", G_CALLBACK(on_project_opened), self,
                          G_CONNECT_SWAPPED);
  g_signal_connect_object(self->project, "close-confirmed", G_CALLBACK(everest_window_force_close),
                          self, G_CONNECT_SWAPPED);
  g_signal_connect_swapped(everest_session_get_fields(self->session), "changed",
                           G_CALLBACK(schedule_store), self);
  g_signal_connect(self, "unrealize", G_CALLBACK(cancel_store), nullptr);
  g_signal_connect(self, "destroy", G_CALLBACK(cancel_store), nullptr);

  g_autoptr(GAction) style = g_settings_create_action(self->settings, "style");
  g_action_map_add_action(G_ACTION_MAP(self), style);
  g_signal_connect(self->settings, "changed::style", G_CALLBACK(apply_style), NULL);
  apply_style(self->settings);
  g_autoptr(GMenuModel) examples = everest_examples_menu_new();
  gtk_menu_button_set_menu_model(self->examples, examples);
  GtkDropTarget *drops = gtk_drop_target_new(GDK_TYPE_FILE_LIST, GDK_ACTION_COPY);
  g_signal_connect_swapped(drops, "drop", G_CALLBACK(on_drop), self);
  gtk_widget_add_controller(GTK_WIDGET(self), GTK_EVENT_CONTROLLER(drops));

  g_signal_connect_object(self->session, "changed", G_CALLBACK(update_actions), self,
                          G_CONNECT_SWAPPED);
  update_actions(self);
}
