#include "gui/live/option-form.h"

#include "gui/widgets/file-field.h"

void everest_form_load_options(gpointer form, const EverestOptionSpec *table,
                               EverestSession *session, void *options, GPtrArray *strings,
                               GError **error)
{
  /* A path that is still being typed reaches its field when it is read. */
  for (const EverestOptionSpec *spec = table; spec->name; spec++)
    if (spec->field && spec->type == EVEREST_OPTION_PATH)
      everest_file_field_get_path(everest_control_get(form, spec));
  GHashTable *values = everest_fields_get_values(everest_session_get_fields(session));
  everest_options_load(table, values, options, strings, *error ? nullptr : error);
}

void everest_form_require(bool condition, const char *name, const char *message, GError **error)
{
  if (!condition && !*error)
    everest_error_in_field(error, name, "%s", message);
}

bool everest_form_show_error(gpointer form, const EverestOptionSpec *table, GtkExpander *expander,
                             const GError *error)
{
  const char *blamed_name =
      error && !everest_error_is_undecided(error) ? everest_error_get_field(error) : nullptr;
  bool is_shown = false;
  for (const EverestOptionSpec *spec = table; spec->name; spec++) {
    GtkWidget *control = everest_control_get(form, spec);
    bool has_error = control && g_strcmp0(blamed_name, spec->name) == 0;
    everest_control_set_error(control, has_error ? error : nullptr);
    if (has_error && expander && gtk_widget_is_ancestor(control, gtk_expander_get_child(expander)))
      gtk_expander_set_expanded(expander, true);
    is_shown |= has_error && gtk_widget_get_mapped(control);
  }
  return is_shown;
}

gpointer everest_form_get_child(gpointer form, const char *id)
{
  return gtk_widget_get_template_child(form, G_OBJECT_TYPE(form), id);
}
