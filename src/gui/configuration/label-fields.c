#include "gui/configuration/label-fields.h"

#include "gui/controls.h"
#include "gui/widgets/file-field.h"
#include "gui/widgets/partition.h"

struct _EverestLabelFields {
  GtkBox parent;
  GtkDropDown *mode;
  GtkWidget *manual, *table;
  EverestPartition *partition;
  EverestFileField *io;
  EverestSession *session;
};

G_DEFINE_FINAL_TYPE(EverestLabelFields, everest_label_fields, GTK_TYPE_BOX)

static const GError *error_in(EverestSession *session, const char *field)
{
  for (EverestRole role = 0; role < EVEREST_ROLE_COUNT; role++) {
    const GError *error = everest_session_get_error(session, role);
    if (error && g_strcmp0(everest_error_get_field(error), field) == 0)
      return error;
  }
  return NULL;
}

static gboolean is_offered(EverestLabelFields *self, const char *field)
{
  return everest_fields_is_on(everest_session_get_fields(self->session), "labels.manual") &&
         (everest_session_get_labels(self->session)->type == EVEREST_MODEL_IOLTS ||
          g_str_equal(field, "internal"));
}

gboolean everest_label_fields_own_error(EverestLabelFields *self, const GError *error)
{
  const char *field = everest_error_get_field(error);
  for (const EverestOptionSpec *spec = everest_label_table; spec->name; spec++)
    if (g_strcmp0(field, spec->name) == 0)
      return is_offered(self, field);
  return FALSE;
}

static void update(EverestLabelFields *self)
{
  EverestSession *session = self->session;
  for (const EverestOptionSpec *spec = everest_label_table; spec->name; spec++) {
    gpointer control = everest_control_get(self, spec);
    everest_control_set_error(control, error_in(session, spec->name));
    everest_control_set_visible(control,
                                spec->type == EVEREST_OPTION_FLAG || is_offered(self, spec->name));
  }
  gtk_widget_set_visible(self->manual, is_offered(self, "internal"));
  gtk_widget_set_visible(self->table, everest_session_get_name(session, EVEREST_ROLE_MODEL) ||
                                          everest_session_get_name(session, EVEREST_ROLE_IUT));
}

void everest_label_fields_watch(EverestLabelFields *self, EverestSession *session)
{
  self->session = g_object_ref(session);
  everest_session_bind(session, "labels.manual", self->mode, "selected");
  everest_controls_bind(self, everest_label_table, session);
  everest_file_field_set_placeholder(self->io, _("TGV’s .io file"));
  everest_partition_watch(self->partition, session);
  g_signal_connect_object(session, "changed", G_CALLBACK(update), self, G_CONNECT_SWAPPED);
  update(self);
}

static void finalize(GObject *object)
{
  g_clear_object(&EVEREST_LABEL_FIELDS(object)->session);
  G_OBJECT_CLASS(everest_label_fields_parent_class)->finalize(object);
}

static void everest_label_fields_class_init(EverestLabelFieldsClass *class)
{
  G_OBJECT_CLASS(class)->finalize = finalize;
  g_type_ensure(EVEREST_TYPE_PARTITION);
  GtkWidgetClass *widget = GTK_WIDGET_CLASS(class);
  gtk_widget_class_set_template_from_resource(widget, EVEREST_UI("label-fields.ui"));
  EVEREST_BIND_CHILDREN(widget, EverestLabelFields, mode, manual, table, partition, io);
  everest_controls_declare(widget, everest_label_table);
}

static void everest_label_fields_init(EverestLabelFields *self)
{
  gtk_widget_init_template(GTK_WIDGET(self));
}
