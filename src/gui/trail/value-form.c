#include "gui/trail/value-form.h"

#include "base/string-list.h"
#include "gui/widgets/field.h"

typedef struct {
  EverestField *field; /* nullptr for a fixed argument */
  GtkWidget *control;
} Row;

struct _EverestValueForm {
  GtkBox parent;
  GtkLabel *heading, *guards;
  GtkBox *fields;
  const EverestPrompt *prompt;
  EVEREST_VEC(Row) rows; /* by argument */
  char *label;
};

G_DEFINE_FINAL_TYPE(EverestValueForm, everest_value_form, GTK_TYPE_BOX)

static guint submitted_signal;

/* Returns nullptr, and shows an error, for a value outside the argument's domain. */
static char *read_value(const EverestPromptArgument *argument, const Row *row)
{
  if (!row->field)
    return g_strdup(argument->value);
  everest_field_set_error(row->field, nullptr);
  if (argument->choices->len)
    return g_strdup(
        argument->choices->pdata[gtk_drop_down_get_selected(GTK_DROP_DOWN(row->control))]);
  g_autofree char *text = g_strstrip(g_strdup(gtk_editable_get_text(GTK_EDITABLE(row->control))));
  gint64 value = 0;
  if (g_ascii_string_to_signed(text, 10, argument->range.low, argument->range.high, &value,
                               nullptr))
    return g_strdup_printf("%" G_GINT64_FORMAT, value);
  g_autofree char *message =
      g_strdup_printf(_("Enter an integer from %lld to %lld."), (long long)argument->range.low,
                      (long long)argument->range.high);
  everest_field_set_error(row->field, message);
  gtk_widget_grab_focus(row->control);
  return nullptr;
}

static void submit_values(EverestValueForm *self)
{
  if (!self->prompt)
    return;
  g_autoptr(GPtrArray) values = everest_strings_new();
  for (gsize i = 0; i < self->rows.len; i++) {
    char *value = read_value(&self->prompt->arguments.data[i], &self->rows.data[i]);
    if (!value)
      return;
    g_ptr_array_add(values, value);
  }
  g_free(self->label);
  self->label = everest_prompt_format_label(self->prompt, values);
  g_signal_emit(self, submitted_signal, 0);
}

static Row create_row(EverestValueForm *self, const EverestPromptArgument *argument)
{
  g_autoptr(GString) title = g_string_new(argument->name);
  g_string_replace(title, "_", "__", 0); /* a title may hold a mnemonic */
  GtkWidget *control = nullptr;
  if (argument->choices->len) {
    control = gtk_drop_down_new_from_strings((const char *const *)argument->choices->pdata);
  } else {
    control =
        g_object_new(GTK_TYPE_ENTRY, "text", argument->value, "width-chars", 8, "max-width-chars",
                     8, "input-purpose", GTK_INPUT_PURPOSE_NUMBER, nullptr);
    g_signal_connect_swapped(control, "activate", G_CALLBACK(submit_values), self);
    if (argument->range.low > G_MININT64 || argument->range.high < G_MAXINT64)
      g_string_append_printf(title, ": %" G_GINT64_FORMAT "..%" G_GINT64_FORMAT,
                             argument->range.low, argument->range.high);
  }
  gtk_widget_set_name(control, argument->name);
  EverestField *field =
      g_object_new(EVEREST_TYPE_FIELD, "title", title->str, "control", control, nullptr);
  gtk_box_append(self->fields, GTK_WIDGET(field));
  return (Row){field, control};
}

void everest_value_form_set_prompt(EverestValueForm *self, const EverestPrompt *prompt)
{
  gtk_widget_set_visible(GTK_WIDGET(self), prompt != nullptr);
  for (GtkWidget *field; (field = gtk_widget_get_first_child(GTK_WIDGET(self->fields)));)
    gtk_box_remove(self->fields, field);
  self->rows.len = 0;
  self->prompt = prompt;
  if (!prompt)
    return;
  g_autofree char *guards = everest_strings_join(prompt->guards, " ");
  everest_label_show(self->heading, prompt->label);
  everest_label_show(self->guards, guards);
  everest_set_tooltip(self->guards, guards);
  GtkWidget *first_control = nullptr;
  for (gsize i = 0; i < prompt->arguments.len; i++) {
    const EverestPromptArgument *argument = &prompt->arguments.data[i];
    Row row = argument->name ? create_row(self, argument) : (Row){};
    everest_vec_push(&self->rows, row);
    first_control = first_control ? first_control : row.control;
  }
  if (first_control)
    gtk_widget_grab_focus(first_control);
}

const char *everest_value_form_get_label(EverestValueForm *self)
{
  return self->label;
}

void everest_value_form_set_error(EverestValueForm *self, const char *message)
{
  GtkWidget *last_field = gtk_widget_get_last_child(GTK_WIDGET(self->fields));
  if (last_field)
    everest_field_set_error(EVEREST_FIELD(last_field), message);
}

static void finalize(GObject *object)
{
  EverestValueForm *self = EVEREST_VALUE_FORM(object);
  everest_vec_clear(&self->rows);
  g_free(self->label);
  G_OBJECT_CLASS(everest_value_form_parent_class)->finalize(object);
}

static void everest_value_form_class_init(EverestValueFormClass *class)
{
  G_OBJECT_CLASS(class)->finalize = finalize;
  submitted_signal = everest_signal_new(class, "submitted");
  GtkWidgetClass *widget = GTK_WIDGET_CLASS(class);
  gtk_widget_class_set_template_from_resource(widget, EVEREST_UI("value-form.ui"));
  EVEREST_BIND_CHILDREN(widget, EverestValueForm, heading, guards, fields);
  gtk_widget_class_bind_template_callback(widget, submit_values);
}

static void everest_value_form_init(EverestValueForm *self)
{
  gtk_widget_init_template(GTK_WIDGET(self));
}
