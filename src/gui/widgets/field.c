#include "gui/widgets/field.h"

#include "base/error.h"

struct _EverestField {
  GtkBox parent;
  GtkLabel *title, *error;
  GtkBox *row;
  GtkWidget *control;
};

G_DEFINE_FINAL_TYPE(EverestField, everest_field, GTK_TYPE_BOX)

enum {
  PROP_TITLE = 1,
  PROP_CONTROL,
};

void everest_field_set_error(EverestField *self, const char *message)
{
  everest_label_show_sentence(self->error, message, FALSE);
  everest_set_tooltip(self->error, gtk_label_get_text(self->error));
  if (message)
    gtk_widget_add_css_class(self->control, "error");
  else
    gtk_widget_remove_css_class(self->control, "error");
  gtk_accessible_update_state(GTK_ACCESSIBLE(self->control), GTK_ACCESSIBLE_STATE_INVALID,
                              message ? GTK_ACCESSIBLE_INVALID_TRUE : GTK_ACCESSIBLE_INVALID_FALSE,
                              -1);
}

void everest_field_set_text_error(EverestField *self, const GError *error)
{
  guint column = error ? everest_error_get_column(error) : 0;
  if (!column || everest_error_get_line(error)) {
    everest_field_set_error(self, error ? error->message : NULL);
    return;
  }
  g_autofree char *message =
      g_strdup_printf(_("At character %u: %s"), column, everest_error_without_place(error));
  everest_field_set_error(self, message);
}

void everest_field_add_suffix(EverestField *self, GtkWidget *suffix)
{
  gtk_box_append(self->row, suffix);
}

static void set_property(GObject *object, guint id, const GValue *value, GParamSpec *)
{
  EverestField *self = EVEREST_FIELD(object);
  if (id == PROP_TITLE) {
    gtk_label_set_text_with_mnemonic(self->title, g_value_get_string(value));
    return;
  }
  self->control = g_value_get_object(value);
  gtk_widget_set_hexpand(self->control, TRUE);
  gtk_box_prepend(self->row, self->control);
  gtk_label_set_mnemonic_widget(self->title, self->control);
  gtk_accessible_update_relation(GTK_ACCESSIBLE(self->control), GTK_ACCESSIBLE_RELATION_LABELLED_BY,
                                 self->title, NULL, GTK_ACCESSIBLE_RELATION_DESCRIBED_BY,
                                 self->error, NULL, -1);
}

static void everest_field_class_init(EverestFieldClass *class)
{
  GObjectClass *object = G_OBJECT_CLASS(class);
  object->set_property = set_property;
  GParamFlags flags = G_PARAM_WRITABLE | G_PARAM_STATIC_STRINGS;
  g_object_class_install_property(object, PROP_TITLE,
                                  g_param_spec_string("title", NULL, NULL, "", flags));
  g_object_class_install_property(
      object, PROP_CONTROL, g_param_spec_object("control", NULL, NULL, GTK_TYPE_WIDGET, flags));

  GtkWidgetClass *widget = GTK_WIDGET_CLASS(class);
  gtk_widget_class_set_template_from_resource(widget, EVEREST_UI("field.ui"));
  EVEREST_BIND_CHILDREN(widget, EverestField, title, row, error);
}

static void everest_field_init(EverestField *self)
{
  gtk_widget_init_template(GTK_WIDGET(self));
}
