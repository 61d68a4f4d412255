#include "gui/live/program-form.h"

#include "gui/live/console-window.h"
#include "gui/live/option-form.h"
#include "gui/widgets/field.h"
#include "gui/widgets/file-field.h"
#include "sut/transport/http-transport.h"

struct _EverestProgramForm {
  GtkBox parent;
  GtkCheckButton *start;
  GtkExpander *details;
  GtkWidget *console;
  EverestSession *session;
  EverestStoredTarget target;
};

G_DEFINE_FINAL_TYPE(EverestProgramForm, everest_program_form, GTK_TYPE_BOX)

static void update_visibility(EverestProgramForm *self)
{
  bool has_address = self->target != EVEREST_STORED_TARGET_COMMAND;
  bool is_http = self->target == EVEREST_STORED_TARGET_HTTP;
  const struct {
    const char *id;
    bool is_visible;
  } controls[] = {
      {"connect", self->target == EVEREST_STORED_TARGET_CONNECT},
      {"listen", self->target == EVEREST_STORED_TARGET_LISTEN},
      {"http", is_http},
      {"start", has_address},
      {"command", !has_address || gtk_check_button_get_active(self->start)},
      {"protocol-field", !is_http},
      {"synchronous", !is_http},
      {"patient", !is_http},
  };
  for (gsize i = 0; i < G_N_ELEMENTS(controls); i++)
    everest_control_set_visible(everest_form_get_child(self, controls[i].id),
                                controls[i].is_visible);
  everest_file_field_set_placeholder(everest_form_get_child(self, "map"),
                                     is_http ? nullptr : _("Optional"));
  gtk_widget_set_visible(GTK_WIDGET(self), everest_stored_target_is_program(self->target));
}

void everest_program_form_set_target(EverestProgramForm *self, EverestStoredTarget target)
{
  self->target = target;
  update_visibility(self);
}

void everest_program_form_watch(EverestProgramForm *self, EverestSession *session)
{
  self->session = g_object_ref(session);
  everest_controls_bind(self, everest_live_table, session);
  everest_session_bind(session, "live.start", self->start, "active");
}

void everest_program_form_read_options(EverestProgramForm *self, EverestLiveOptions *options,
                                       GPtrArray *strings, GError **error)
{
  everest_form_load_options(self, everest_live_table, self->session, options, strings, error);
  /* A hidden field keeps its text, which must have no effect. */
  EverestMissingEndpoint missing = everest_live_options_restrict(
      options, self->target, gtk_check_button_get_active(self->start));
  everest_form_require(!missing.name, missing.name, missing.prompt, error);
  /* The jobs check these too, but their messages name command-line options. */
  everest_form_require(
      !options->http || everest_http_check_url(options->http, nullptr), "http",
      _("Type a URL such as http://localhost:8000, without a user, password, query or fragment."),
      error);
  everest_form_require(!options->synchronous || options->protocol == EVEREST_PROTOCOL_LINES,
                       "protocol", _("Synchronous needs the protocol “lines”."), error);
}

bool everest_program_form_show_error(EverestProgramForm *self, const GError *error)
{
  bool blames_protocol = error && g_strcmp0(everest_error_get_field(error), "protocol") == 0;
  everest_field_set_text_error(everest_form_get_child(self, "protocol-field"),
                               blames_protocol ? error : nullptr);
  return everest_form_show_error(self, everest_live_table, self->details, error);
}

static void open_console(EverestProgramForm *self)
{
  EverestLiveOptions options = {};
  g_autoptr(GPtrArray) strings = everest_strings_new();
  g_autoptr(GError) error = nullptr;
  everest_program_form_read_options(self, &options, strings, &error);
  everest_program_form_show_error(self, error);
  if (!error)
    everest_console_window_present(GTK_WIDGET(self), self->session, &options);
}

static void dispose(GObject *object)
{
  EverestProgramForm *self = EVEREST_PROGRAM_FORM(object);
  g_clear_object(&self->session);
  G_OBJECT_CLASS(everest_program_form_parent_class)->dispose(object);
}

static void everest_program_form_class_init(EverestProgramFormClass *class)
{
  G_OBJECT_CLASS(class)->dispose = dispose;
  GtkWidgetClass *widget = GTK_WIDGET_CLASS(class);
  gtk_widget_class_set_template_from_resource(widget, EVEREST_UI("program-form.ui"));
  everest_controls_declare(widget, everest_live_table);
  EVEREST_BIND_CHILDREN(widget, EverestProgramForm, start, details, console);
  gtk_widget_class_bind_template_child_full(widget, "protocol-field", false, 0);
  gtk_widget_class_bind_template_callback(widget, update_visibility);
  gtk_widget_class_bind_template_callback(widget, open_console);
}

static void everest_program_form_init(EverestProgramForm *self)
{
  gtk_widget_init_template(GTK_WIDGET(self));
  everest_file_field_set_choice(everest_form_get_child(self, "log"), EVEREST_CHOOSE_SAVE);
  everest_file_field_add_suffix(everest_form_get_child(self, "map"), self->console);
  update_visibility(self);
}
