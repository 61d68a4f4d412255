#include "gui/editor/editor.h"

#include "base/error.h"
#include "editing/template.h"
#include "gui/editor/document.h"
#include "gui/editor/editor-pane.h"
#include "gui/editor/live-verdict.h"
#include "gui/editor/saving.h"

constexpr guint MAX_LISTED_FILES = 20;

struct _EverestEditor {
  GtkBox parent;
  GtkToggleButton *model_tab, *iut_tab;
  GtkLabel *model_name, *iut_name;
  GtkStack *panes;
  EverestEditorPane *model_pane, *iut_pane;
  GtkMenuButton *new_menu, *start_menu;
  GtkWidget *draw, *copy;
  EverestVerdictBanner *verdict;

  EverestSession *session;
  EverestRole role;
  char *pending_source; /* see everest_editor_replace() */
  EverestRole pending_role;
};

G_DEFINE_FINAL_TYPE(EverestEditor, everest_editor, GTK_TYPE_BOX)

static EverestDocument *get_document(EverestEditor *self)
{
  return everest_session_get_document(self->session, self->role);
}

static EverestEditorPane *get_pane(EverestEditor *self)
{
  return self->role == EVEREST_ROLE_MODEL ? self->model_pane : self->iut_pane;
}

static bool can_copy_model(EverestSession *session, EverestRole role)
{
  return role == EVEREST_ROLE_IUT && everest_session_get_name(session, EVEREST_ROLE_MODEL) &&
         everest_session_get_files(session, EVEREST_ROLE_MODEL)->len <= 1;
}

static void update_controls(EverestEditor *self)
{
  GtkWidget *widget = GTK_WIDGET(self);
  const EverestDocument *document = get_document(self);
  bool is_writable = document && !document->is_read_only;
  everest_label_show(self->model_name, everest_session_get_name(self->session, EVEREST_ROLE_MODEL));
  everest_label_show(self->iut_name, everest_session_get_name(self->session, EVEREST_ROLE_IUT));
  gtk_toggle_button_set_active(self->role == EVEREST_ROLE_MODEL ? self->model_tab : self->iut_tab,
                               true);
  gtk_stack_set_visible_child_name(self->panes,
                                   document ? everest_role_field(self->role) : "start");
  gtk_widget_set_visible(self->copy, can_copy_model(self->session, self->role));
  gtk_widget_action_set_enabled(widget, "editor.undo",
                                document && everest_history_can_undo(document->history));
  gtk_widget_action_set_enabled(widget, "editor.redo",
                                document && everest_history_can_redo(document->history));
  gtk_widget_action_set_enabled(widget, "editor.save", is_writable);
  gtk_widget_action_set_enabled(widget, "editor.save-as", is_writable);
  gtk_widget_action_set_enabled(widget, "editor.explain",
                                everest_session_get_name(self->session, EVEREST_ROLE_MODEL) &&
                                    everest_session_get_name(self->session, EVEREST_ROLE_IUT));
}

static void present_role(EverestEditor *self, EverestRole role)
{
  self->role = role;
  update_controls(self);
  g_signal_emit_by_name(self, "opened");
  if (get_document(self))
    everest_editor_pane_focus(get_pane(self));
  else
    gtk_widget_grab_focus(self->draw);
}

static char *format_untitled_name(EverestRole role, const EverestFormat *format)
{
  return g_strconcat(everest_role_field(role), format->extensions[0], nullptr);
}

static EverestDocument *copy_model(EverestSession *session, GError **error)
{
  EverestDocument *current = everest_session_get_document(session, EVEREST_ROLE_MODEL);
  g_autoptr(EverestDocument) model =
      current ? g_object_ref(current)
              : everest_document_open(
                    everest_session_get_files(session, EVEREST_ROLE_MODEL)->pdata[0], error);
  if (!model)
    return nullptr;
  if (model->is_read_only) {
    everest_error_set(error, EVEREST_ERROR_INPUT, _("The model is too large to edit."));
    return nullptr;
  }
  /* Once the model is edited, the copy alone has this text. */
  g_autofree char *file_name = format_untitled_name(EVEREST_ROLE_IUT, model->format);
  g_autofree char *name = everest_document_append_selector(model, file_name);
  return everest_document_new_unsaved(name, model->text->str);
}

static void replace_document(gpointer data)
{
  EverestEditor *self = data;
  EverestRole role = self->pending_role;
  g_autofree char *source = g_steal_pointer(&self->pending_source);
  const GPtrArray *files = everest_session_get_files(self->session, role);
  g_autoptr(GError) error = nullptr;
  g_autoptr(EverestDocument) document = nullptr;
  const char *field_value = "";
  if (g_str_has_prefix(source, "new:")) {
    const EverestFormat *format = everest_format_find(source);
    g_autofree char *text = everest_template_expand(format, role == EVEREST_ROLE_MODEL ? "s" : "q");
    g_autofree char *name = format_untitled_name(role, format);
    document = everest_document_new(name, text);
  } else if (g_str_has_prefix(source, "file:")) {
    guint64 index = g_ascii_strtoull(source + strlen("file:"), nullptr, 10);
    document = index < files->len ? everest_document_open(files->pdata[index], &error) : nullptr;
    field_value =
        everest_fields_get(everest_session_get_fields(self->session), everest_role_field(role));
  } else if (can_copy_model(self->session, role)) {
    document = copy_model(self->session, &error);
  }
  if (document)
    everest_session_set_document(self->session, role, document, field_value);
  if (error)
    everest_toast(GTK_WIDGET(self), error->message);
  present_role(self, role);
}

void everest_editor_replace(EverestEditor *self, EverestRole role, const char *source)
{
  g_free(self->pending_source);
  self->pending_source = g_strdup(source);
  self->pending_role = role;
  everest_confirm_documents(self->session, 1U << role, GTK_WIDGET(self), false, replace_document,
                            self);
}

void everest_editor_show_role(EverestEditor *self, EverestRole role)
{
  if (!everest_session_get_document(self->session, role) &&
      everest_session_get_files(self->session, role)->len == 1)
    everest_editor_replace(self, role, "file:0");
  else
    present_role(self, role);
}

static void append_item(GMenu *menu, const char *label, const char *action, EverestRole role,
                        const char *source)
{
  g_autoptr(GString) escaped = g_string_new(label);
  g_string_replace(escaped, "_", "__", 0);
  g_autoptr(GMenuItem) item = g_menu_item_new(escaped->str, nullptr);
  g_menu_item_set_action_and_target(item, action, "(us)", role, source);
  g_menu_append_item(menu, item);
}

void everest_editor_fill_new_menu(GMenu *menu, const char *action, EverestSession *session,
                                  EverestRole role)
{
  append_item(menu, _("Drawing (.aut)"), action, role, "new:.aut");
  append_item(menu, _("Drawing (DOT)"), action, role, "new:.dot");
  append_item(menu, _("Statechart (PlantUML)"), action, role, "new:.puml");
  append_item(menu, _("Statechart (Mermaid)"), action, role, "new:.mmd");
  append_item(menu, _("Process (LOTOS)"), action, role, "new:.lotos");
  if (can_copy_model(session, role))
    append_item(menu, _("Copy of the Model"), action, role, "copy");
}

static void create_menu(GtkMenuButton *button, gpointer data)
{
  EverestEditor *self = data;
  g_autoptr(GMenu) menu = g_menu_new();
  g_autoptr(GMenu) templates = g_menu_new();
  g_autoptr(GMenu) components = g_menu_new();
  everest_editor_fill_new_menu(templates, "editor.replace", self->session, self->role);
  g_menu_append_section(menu, nullptr, G_MENU_MODEL(templates));
  const GPtrArray *files = everest_session_get_files(self->session, self->role);
  for (guint i = 0; i < MIN(files->len, MAX_LISTED_FILES); i++) {
    g_autofree char *name = g_filename_display_basename(files->pdata[i]);
    g_autofree char *source = g_strdup_printf("file:%u", i);
    append_item(components, name, "editor.replace", self->role, source);
  }
  if (files->len > 1 || (files->len && !get_document(self)))
    g_menu_append_section(menu, _("Edit"), G_MENU_MODEL(components));
  gtk_menu_button_set_menu_model(button, G_MENU_MODEL(menu));
}

static void on_tab_clicked(EverestEditor *self, GtkToggleButton *tab)
{
  everest_editor_show_role(self, tab == self->model_tab ? EVEREST_ROLE_MODEL : EVEREST_ROLE_IUT);
}

static void on_action(GtkWidget *widget, const char *action, GVariant *parameter)
{
  EverestEditor *self = EVEREST_EDITOR(widget);
  const char *name = action + strlen("editor.");
  if (g_str_equal(name, "undo")) {
    everest_document_undo(get_document(self));
  } else if (g_str_equal(name, "redo")) {
    everest_document_redo(get_document(self));
  } else if (g_str_has_prefix(name, "save")) {
    if (everest_editor_pane_commit_input(get_pane(self)))
      everest_save_document(self->session, self->role, widget, g_str_equal(name, "save-as"));
  } else if (g_str_equal(name, "start")) {
    everest_editor_replace(self, self->role, g_variant_get_string(parameter, nullptr));
  } else if (g_str_equal(name, "explain")) {
    gtk_widget_activate_action(widget, "win.go-on", nullptr);
    gtk_widget_activate_action(widget, "win.primary", nullptr);
  } else {
    g_signal_emit_by_name(self, "closed");
  }
}

static void on_replace(GtkWidget *widget, const char *, GVariant *parameters)
{
  guint32 role = 0;
  const char *source = nullptr;
  g_variant_get(parameters, "(u&s)", &role, &source);
  everest_editor_replace(EVEREST_EDITOR(widget), role, source);
}

GtkWidget *everest_editor_new(EverestSession *session)
{
  EverestEditor *self = g_object_new(EVEREST_TYPE_EDITOR, nullptr);
  self->session = g_object_ref(session);
  everest_editor_pane_watch(self->model_pane, session, EVEREST_ROLE_MODEL);
  everest_editor_pane_watch(self->iut_pane, session, EVEREST_ROLE_IUT);
  everest_live_verdict_attach(self->verdict, session);
  g_signal_connect_object(session, "changed", G_CALLBACK(update_controls), self, G_CONNECT_SWAPPED);
  update_controls(self);
  return GTK_WIDGET(self);
}

static void finalize(GObject *object)
{
  g_object_unref(EVEREST_EDITOR(object)->session);
  g_free(EVEREST_EDITOR(object)->pending_source);
  G_OBJECT_CLASS(everest_editor_parent_class)->finalize(object);
}

static void everest_editor_class_init(EverestEditorClass *class)
{
  static const char *const ACTIONS[] = {"editor.undo",    "editor.redo",    "editor.save",
                                        "editor.save-as", "editor.explain", "editor.close"};
  G_OBJECT_CLASS(class)->finalize = finalize;
  g_type_ensure(EVEREST_TYPE_EDITOR_PANE);
  GtkWidgetClass *widget = GTK_WIDGET_CLASS(class);
  gtk_widget_class_set_template_from_resource(widget, EVEREST_UI("editor.ui"));
  EVEREST_BIND_CHILDREN(widget, EverestEditor, model_tab, iut_tab, model_name, iut_name, panes,
                        model_pane, iut_pane, new_menu, start_menu, draw, copy, verdict);
  gtk_widget_class_bind_template_callback(widget, on_tab_clicked);
  for (gsize i = 0; i < G_N_ELEMENTS(ACTIONS); i++)
    gtk_widget_class_install_action(widget, ACTIONS[i], nullptr, on_action);
  gtk_widget_class_install_action(widget, "editor.start", "s", on_action);
  gtk_widget_class_install_action(widget, "editor.replace", "(us)", on_replace);
  everest_signal_new(class, "opened");
  everest_signal_new(class, "closed");
}

static void everest_editor_init(EverestEditor *self)
{
  gtk_widget_init_template(GTK_WIDGET(self));
  gtk_menu_button_set_create_popup_func(self->new_menu, create_menu, self, nullptr);
  gtk_menu_button_set_create_popup_func(self->start_menu, create_menu, self, nullptr);
}
