#include "gui/configuration/label-window.h"

#include "gui/widgets/numbers.h"
#include "gui/widgets/verdict.h"
#include "jobs/label-table.h"
#include "layout/arcs.h"

struct _EverestLabelWindow {
  AdwWindow parent;
  EverestVerdictBanner *banner;
  GtkListView *list;
  GtkEditable *filter;
  GtkLabel *bulk_title;
  GtkWidget *bulk_buttons;
  EverestNumbers *numbers;
  EverestSession *session;
  EverestRunner *runner;
  GPtrArray *rows;       /* EverestLabelRow */
  GPtrArray *shown_rows; /* those that match the filter */
};

G_DEFINE_FINAL_TYPE(EverestLabelWindow, everest_label_window, ADW_TYPE_WINDOW)

typedef struct {
  GPtrArray *paths;
  EverestLabelOptions labels;
} Request;

static void request_free(gpointer data)
{
  g_autofree Request *request = data;
  g_ptr_array_unref(request->paths);
  everest_label_options_clear(&request->labels);
}

static gpointer read_labels(gpointer data, EverestBudget *budget, GError **error)
{
  const Request *request = data;
  return everest_label_table_read(request->paths, &request->labels, budget, error);
}

static gboolean is_directed(EverestLabelWindow *self)
{
  return everest_session_get_labels(self->session)->type == EVEREST_MODEL_IOLTS;
}

static void fill_row(gpointer owner, GtkWidget *cell, guint number)
{
  EverestLabelWindow *self = owner;
  const EverestLabelRow *row = self->shown_rows->pdata[number];
  g_object_set_data(G_OBJECT(cell), "row", GUINT_TO_POINTER(number));
  everest_text_cell_set(gtk_widget_get_first_child(cell), row->spelling);
  for (GtkWidget *button = gtk_widget_get_first_child(gtk_widget_get_last_child(cell)); button;
       button = gtk_widget_get_next_sibling(button)) {
    EverestLabelKind kind = GPOINTER_TO_UINT(g_object_get_data(G_OBJECT(button), "kind"));
    gtk_toggle_button_set_active(GTK_TOGGLE_BUTTON(button), kind == row->kind);
    gtk_widget_set_sensitive(button, row->kind != EVEREST_LABEL_QUIESCENCE);
    gtk_accessible_update_property(GTK_ACCESSIBLE(button), GTK_ACCESSIBLE_PROPERTY_DESCRIPTION,
                                   row->spelling, -1);
  }
}

/* Unlike a reset, this keeps the scroll position and the focus. */
static void refill_rows(EverestLabelWindow *self)
{
  for (GtkWidget *item = gtk_widget_get_first_child(GTK_WIDGET(self->list)); item;
       item = gtk_widget_get_next_sibling(item)) {
    GtkWidget *cell = gtk_widget_get_first_child(item);
    guint index = GPOINTER_TO_UINT(g_object_get_data(G_OBJECT(cell), "row"));
    if (index < self->shown_rows->len)
      fill_row(self, cell, index);
  }
}

static void apply_filter(EverestLabelWindow *self)
{
  const char *filter = gtk_editable_get_text(self->filter);
  guint previous_count = self->shown_rows->len;
  g_ptr_array_set_size(self->shown_rows, 0);
  for (guint i = 0; self->rows && i < self->rows->len; i++) {
    EverestLabelRow *row = self->rows->pdata[i];
    if (!*filter || everest_search_matches(row->spelling, filter))
      g_ptr_array_add(self->shown_rows, row);
  }
  guint count = self->shown_rows->len;
  if (count == previous_count)
    refill_rows(self);
  else
    everest_numbers_reset_gradually(self->numbers, count);
  g_autofree char *title =
      g_strdup_printf(everest_ngettext("Set %s label to", "Set all %s labels to", count),
                      everest_count(count).text);
  gtk_label_set_text(self->bulk_title, count ? title : _("No match"));
  gtk_widget_set_sensitive(self->bulk_buttons, count > 0);
}

static void say_what_is_left(EverestLabelWindow *self)
{
  guint open = 0;
  for (guint i = 0; is_directed(self) && i < self->rows->len; i++)
    open += ((EverestLabelRow *)self->rows->pdata[i])->kind == EVEREST_LABEL_PLAIN;
  g_autofree char *sentence = g_strdup_printf(
      everest_ngettext("%s label has no direction yet.", "%s labels have no direction yet.", open),
      everest_count(open).text);
  if (open)
    everest_verdict_banner_show(self->banner, EVEREST_OUTCOME_BAD_INPUT, sentence);
  else
    everest_verdict_banner_show_hint(self->banner, _("A change applies at once, to both models."));
}

static void show_labels(gpointer owner, gpointer result, const GError *error)
{
  EverestLabelWindow *self = owner;
  if (!result) {
    everest_verdict_banner_show_error(self->banner, error);
    return;
  }
  g_autoptr(GPtrArray) previous = self->rows;
  self->rows = result;
  apply_filter(self);
  say_what_is_left(self);
}

static void reread(EverestLabelWindow *self)
{
  static const EverestWork work = {read_labels, show_labels, request_free,
                                   (GDestroyNotify)g_ptr_array_unref};
  Request *request = g_new(Request, 1);
  *request = (Request){everest_strings_new(),
                       everest_label_options_copy(everest_session_get_labels(self->session))};
  for (EverestRole role = 0; role < EVEREST_ROLE_COUNT; role++)
    everest_strings_extend(request->paths, everest_session_get_paths(self->session, role));
  everest_runner_start(self->runner, &work, request);
}

/* Gives the kind of `button` to the shown rows from `first` up to `end`. */
static void assign_kind(EverestLabelWindow *self, GtkWidget *button, guint first, guint end)
{
  for (guint i = first; i < end; i++) {
    EverestLabelRow *row = self->shown_rows->pdata[i];
    if (row->kind != EVEREST_LABEL_QUIESCENCE)
      row->kind = GPOINTER_TO_UINT(g_object_get_data(G_OBJECT(button), "kind"));
  }
  refill_rows(self);

  g_auto(EverestLabelOptions) options =
      everest_label_table_options(self->rows, everest_session_get_labels(self->session)->type);
  EverestFields *fields = everest_session_get_fields(self->session);
  if (is_directed(self)) {
    everest_fields_set(fields, "labels.io", NULL);
    everest_fields_set(fields, "labels.inputs", options.inputs);
    everest_fields_set(fields, "labels.outputs", options.outputs);
  }
  /* A blank field would bring back the defaults, under which "i" is internal. */
  gboolean none_internal = !options.internal || !*options.internal;
  everest_fields_set(fields, "labels.internal",
                     none_internal ? EVEREST_TAU_TEXT : options.internal);
  everest_fields_set(fields, "labels.manual", "1");
  reread(self);
}

static void on_kind_clicked(EverestLabelWindow *self, GtkWidget *button)
{
  GtkWidget *buttons = gtk_widget_get_parent(button);
  if (buttons == self->bulk_buttons) {
    /* The entry reports its changes after a delay. */
    apply_filter(self);
    assign_kind(self, button, 0, self->shown_rows->len);
    return;
  }
  guint index =
      GPOINTER_TO_UINT(g_object_get_data(G_OBJECT(gtk_widget_get_parent(buttons)), "row"));
  assign_kind(self, button, index, index + 1);
}

static void add_button(EverestLabelWindow *self, GtkWidget *buttons, EverestLabelKind kind,
                       const char *text)
{
  bool is_bulk = buttons == self->bulk_buttons;
  GtkWidget *button =
      is_bulk ? gtk_button_new_with_label(text) : gtk_toggle_button_new_with_label(text);
  if (is_bulk)
    gtk_accessible_update_relation(GTK_ACCESSIBLE(button), GTK_ACCESSIBLE_RELATION_DESCRIBED_BY,
                                   self->bulk_title, nullptr, -1);
  g_object_set_data(G_OBJECT(button), "kind", GUINT_TO_POINTER(kind));
  g_signal_connect_swapped(button, "clicked", G_CALLBACK(on_kind_clicked), self);
  gtk_box_append(GTK_BOX(buttons), button);
}

static void add_buttons(EverestLabelWindow *self, GtkWidget *buttons)
{
  if (is_directed(self)) {
    add_button(self, buttons, EVEREST_LABEL_INPUT, _("Input"));
    add_button(self, buttons, EVEREST_LABEL_OUTPUT, _("Output"));
  } else {
    add_button(self, buttons, EVEREST_LABEL_PLAIN, _("Visible"));
  }
  add_button(self, buttons, EVEREST_LABEL_INTERNAL, _("Internal"));
}

static GtkWidget *make_row(gpointer self)
{
  GtkWidget *buttons = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 0);
  gtk_widget_add_css_class(buttons, "linked");
  add_buttons(self, buttons);
  GtkWidget *cell = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 12);
  gtk_box_append(GTK_BOX(cell), everest_text_cell_new(10, TRUE));
  gtk_box_append(GTK_BOX(cell), buttons);
  return cell;
}

GtkWindow *everest_label_window_new(EverestSession *session)
{
  EverestLabelWindow *self = g_object_new(EVEREST_TYPE_LABEL_WINDOW, NULL);
  self->session = g_object_ref(session);
  g_signal_connect_object(session, "reloaded", G_CALLBACK(reread), self, G_CONNECT_SWAPPED);
  add_buttons(self, self->bulk_buttons);
  reread(self);
  return GTK_WINDOW(self);
}

static void finalize(GObject *object)
{
  EverestLabelWindow *self = EVEREST_LABEL_WINDOW(object);
  g_clear_pointer(&self->rows, g_ptr_array_unref);
  g_ptr_array_unref(self->shown_rows);
  g_object_unref(self->session);
  G_OBJECT_CLASS(everest_label_window_parent_class)->finalize(object);
}

static void everest_label_window_class_init(EverestLabelWindowClass *class)
{
  G_OBJECT_CLASS(class)->finalize = finalize;
  GtkWidgetClass *widget = GTK_WIDGET_CLASS(class);
  gtk_widget_class_set_template_from_resource(widget, EVEREST_UI("label-window.ui"));
  EVEREST_BIND_CHILDREN(widget, EverestLabelWindow, banner, list, filter, bulk_title, bulk_buttons);
  gtk_widget_class_bind_template_callback(widget, apply_filter);
  gtk_widget_class_bind_template_callback(widget, gtk_window_close);
}

static void everest_label_window_init(EverestLabelWindow *self)
{
  static const EverestCellClass cells = {make_row, fill_row};
  self->shown_rows = g_ptr_array_new();
  gtk_widget_init_template(GTK_WIDGET(self));
  self->runner = everest_runner_new(self);
  everest_verdict_banner_watch(self->banner, self->runner);
  self->numbers = everest_numbers_new();
  g_autoptr(GtkNoSelection) rows = gtk_no_selection_new(G_LIST_MODEL(self->numbers));
  g_autoptr(GtkListItemFactory) factory = everest_cell_factory_new(&cells, self);
  g_object_set(self->list, "model", rows, "factory", factory, NULL);
}
