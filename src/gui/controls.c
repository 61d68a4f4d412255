#include "gui/controls.h"

#include "gui/check/expression-field.h"
#include "gui/widgets/field.h"
#include "gui/widgets/file-field.h"
#include "options/stored-field.h"

/* The Configuration tab has the controls of the model's setup. */
static bool has_control(const EverestOptionSpec *spec)
{
  return spec->field && !everest_stored_field_is_model_setup(spec->field);
}

static const char *get_id(const EverestOptionSpec *spec)
{
  return strchr(spec->field, '.') + 1;
}

void everest_controls_declare(GtkWidgetClass *class, const EverestOptionSpec *table)
{
  for (const EverestOptionSpec *spec = table; spec->name; spec++)
    if (has_control(spec))
      gtk_widget_class_bind_template_child_full(class, get_id(spec), FALSE, 0);
}

gpointer everest_control_get(gpointer owner, const EverestOptionSpec *spec)
{
  return has_control(spec)
             ? gtk_widget_get_template_child(owner, G_OBJECT_TYPE(owner), get_id(spec))
             : nullptr;
}

static void bind_control(gpointer control, const EverestOptionSpec *spec, EverestSession *session)
{
  const char *property = "text";
  if (GTK_IS_CHECK_BUTTON(control)) {
    property = "active";
  } else if (GTK_IS_DROP_DOWN(control)) {
    property = "selected";
  } else if (EVEREST_IS_FILE_FIELD(control)) {
    property = "path";
  } else if (EVEREST_IS_EXPRESSION_FIELD(control)) {
    control = everest_expression_field_get_entry(control);
  } else if (GTK_IS_SPIN_BUTTON(control)) {
    property = "value";
    gtk_spin_button_set_range(control, (double)spec->range.min, (double)spec->range.max);
    gtk_spin_button_set_value(control, (double)spec->default_value);
  } else if (spec->default_value) {
    g_autofree char *placeholder = g_strdup_printf("%" G_GUINT64_FORMAT, spec->default_value);
    gtk_entry_set_placeholder_text(control, placeholder);
  }
  everest_session_bind(session, spec->field, control, property);
}

void everest_controls_bind(gpointer owner, const EverestOptionSpec *table, EverestSession *session)
{
  for (const EverestOptionSpec *spec = table; spec->name; spec++)
    if (has_control(spec))
      bind_control(everest_control_get(owner, spec), spec, session);
}

static gpointer get_container(gpointer control)
{
  GtkWidget *field = GTK_IS_ENTRY(control) || GTK_IS_DROP_DOWN(control)
                         ? gtk_widget_get_ancestor(control, EVEREST_TYPE_FIELD)
                         : nullptr;
  return field ? field : control;
}

void everest_control_set_visible(gpointer control, bool visible)
{
  gtk_widget_set_visible(get_container(control), visible);
}

void everest_control_set_error(gpointer control, const GError *error)
{
  if (GTK_IS_ENTRY(control))
    everest_field_set_text_error(get_container(control), error);
  else if (EVEREST_IS_FILE_FIELD(control))
    everest_file_field_set_error(control, error ? error->message : nullptr);
}
