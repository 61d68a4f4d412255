#include "gui/live/log-form.h"

#include "gui/live/option-form.h"
#include "gui/widgets/file-field.h"
#include "options/stored-field.h"

struct _EverestLogForm {
  GtkBox parent;
  EverestSession *session;
};

G_DEFINE_FINAL_TYPE(EverestLogForm, everest_log_form, GTK_TYPE_BOX)

static const EverestOptionSpec FILE_OPTION[] = {
    {"logs", EVEREST_OPTION(PATH, EverestSetupOptions, log_path), .field = "log.file"},
    {},
};

void everest_log_form_watch(EverestLogForm *self, EverestSession *session)
{
  self->session = g_object_ref(session);
  everest_controls_bind(self, FILE_OPTION, session);
  everest_controls_bind(self, everest_check_log_table, session);
}

const char *everest_log_form_read_options(EverestLogForm *self, EverestCheckLogRequest *request,
                                          GPtrArray *strings, GError **error)
{
  EverestSetupOptions setup = {};
  everest_form_load_options(self, FILE_OPTION, self->session, &setup, strings, error);
  everest_form_require(setup.log_path, "logs", _("Choose a log."), error);
  everest_form_load_options(self, everest_check_log_table, self->session, request, strings, error);
  return setup.log_path;
}

bool everest_log_form_show_error(EverestLogForm *self, const GError *error)
{
  bool is_shown = everest_form_show_error(self, FILE_OPTION, nullptr, error);
  return everest_form_show_error(self, everest_check_log_table, nullptr, error) || is_shown;
}

static void dispose(GObject *object)
{
  g_clear_object(&EVEREST_LOG_FORM(object)->session);
  G_OBJECT_CLASS(everest_log_form_parent_class)->dispose(object);
}

static void everest_log_form_class_init(EverestLogFormClass *class)
{
  G_OBJECT_CLASS(class)->dispose = dispose;
  GtkWidgetClass *widget = GTK_WIDGET_CLASS(class);
  gtk_widget_class_set_template_from_resource(widget, EVEREST_UI("log-form.ui"));
  everest_controls_declare(widget, FILE_OPTION);
  everest_controls_declare(widget, everest_check_log_table);
}

static void everest_log_form_init(EverestLogForm *self)
{
  gtk_widget_init_template(GTK_WIDGET(self));
  everest_file_field_set_placeholder(everest_form_get_child(self, "map"), _("Optional"));
}
