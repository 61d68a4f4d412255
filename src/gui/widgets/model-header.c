#include "gui/widgets/model-header.h"

#include "gui/widgets/partition.h"

constexpr int LEAST_CHARACTERS = 14; /* of a name, however long the lists of labels are */

struct _EverestModelHeader {
  GtkBox parent;
  GtkLabel *model_name, *iut_name;
  GtkWidget *view_model, *view_iut;
  EverestPartition *partition;
};

G_DEFINE_FINAL_TYPE(EverestModelHeader, everest_model_header, GTK_TYPE_BOX)

static void show_name(GtkLabel *label, EverestSession *session, EverestRole role)
{
  const char *name = everest_session_get_name(session, role);
  gtk_label_set_text(label, name ? name : "—");
  gtk_label_set_width_chars(label, name ? (int)MIN(g_utf8_strlen(name, -1), LEAST_CHARACTERS) : -1);
  everest_set_tooltip(label, name);
}

static void update(EverestModelHeader *self, EverestSession *session)
{
  show_name(self->model_name, session, EVEREST_ROLE_MODEL);
  show_name(self->iut_name, session, EVEREST_ROLE_IUT);
  everest_set_tooltip(self->view_model, everest_session_get_obstacle(session, EVEREST_ROLE_MODEL));
  everest_set_tooltip(self->view_iut,
                      everest_session_has_many_iuts(session)
                          ? _("There are several. Press Verify, and choose one in the table.")
                          : everest_session_get_obstacle(session, EVEREST_ROLE_IUT));
}

void everest_model_header_watch(EverestModelHeader *self, EverestSession *session)
{
  everest_partition_watch(self->partition, session);
  g_signal_connect_object(session, "changed", G_CALLBACK(update), self, G_CONNECT_SWAPPED);
  update(self, session);
}

static void everest_model_header_class_init(EverestModelHeaderClass *class)
{
  g_type_ensure(EVEREST_TYPE_PARTITION);
  GtkWidgetClass *widget = GTK_WIDGET_CLASS(class);
  gtk_widget_class_set_template_from_resource(widget, EVEREST_UI("model-header.ui"));
  EVEREST_BIND_CHILDREN(widget, EverestModelHeader, model_name, iut_name, view_model, view_iut,
                        partition);
}

static void everest_model_header_init(EverestModelHeader *self)
{
  gtk_widget_init_template(GTK_WIDGET(self));
}
