#include "gui/graph/mealy-table.h"

#include "gui/runner.h"
#include "gui/widgets/numbers.h"
#include "layout/mealy-table.h"
#include "report/text.h"

/* GTK creates some 200 widgets for each column, so the inputs come in pages. */
constexpr guint PAGE_COLUMNS = 16;
constexpr guint MAX_ROWS = 50000000;
constexpr int CELL_PADDING = 20;
constexpr int MAX_COLUMN_WIDTH = 440;
constexpr guint WIDTH_SAMPLE_ROWS = 60;

typedef struct {
  EverestMealyTable *table;
  EverestLabelId input;
} Column;

struct _EverestMealyTable {
  AdwBin parent;
  GtkColumnView *view;
  GtkLabel *summary;
  GtkWidget *next_button;
  EverestRunner *runner;
  EverestMealyAxes *axes;
  EverestNumbers *rows;
  Column columns[PAGE_COLUMNS];
  guint first_input;
};

G_DEFINE_FINAL_TYPE(EverestMealyTable, everest_mealy_table, ADW_TYPE_BIN)

static GtkWidget *create_cell(gpointer)
{
  return everest_text_cell_new(3, TRUE);
}

static void fill_state(gpointer data, GtkWidget *cell, guint row)
{
  const EverestMealyAxes *axes = EVEREST_MEALY_TABLE(data)->axes;
  g_autofree char *name = everest_lts_state_name(axes->view->lts, axes->states.data[row]);
  everest_text_cell_set(cell, name);
}

static char *format_cell(const Column *column, guint row, bool abbreviates)
{
  const EverestMealyAxes *axes = column->table->axes;
  return everest_mealy_format_cell(axes, axes->states.data[row], column->input, abbreviates);
}

static void fill_cell(gpointer column, GtkWidget *cell, guint row)
{
  g_autofree char *text = format_cell(column, row, true);
  everest_text_cell_set(cell, text);
  g_autofree char *full_text = format_cell(column, row, false);
  g_autofree char *printable = everest_text_printable(full_text);
  everest_set_tooltip(cell, printable);
  everest_set_accessible_name(cell, printable);
  /* Transitions that change the state stand out. */
  (g_str_has_prefix(text, "↺") ? gtk_widget_add_css_class
                               : gtk_widget_remove_css_class)(cell, "dim-label");
}

static int measure_width(EverestMealyTable *self, const char *text)
{
  g_autofree char *printable = everest_text_printable(text);
  g_autoptr(PangoLayout) layout = gtk_widget_create_pango_layout(GTK_WIDGET(self->view), printable);
  int width;
  pango_layout_get_pixel_size(layout, &width, nullptr);
  return width;
}

static void append_column(EverestMealyTable *self, const char *title, GtkListItemFactory *factory,
                          const char *longest_cell)
{
  g_autofree char *printable = everest_text_printable(title);
  g_autoptr(GtkColumnViewColumn) column = gtk_column_view_column_new(printable, factory);
  int cell_width = measure_width(self, longest_cell);
  int title_width = measure_width(self, title);
  int width = MIN(MAX_COLUMN_WIDTH, MAX(cell_width, title_width) + CELL_PADDING);
  g_object_set(column, "resizable", TRUE, "fixed-width", width, nullptr);
  gtk_column_view_append_column(self->view, column);
}

static void clear_page(EverestMealyTable *self)
{
  everest_numbers_reset(self->rows, 0);
  GListModel *columns = gtk_column_view_get_columns(self->view);
  for (GtkColumnViewColumn *column; (column = g_list_model_get_item(columns, 0));
       g_object_unref(column))
    gtk_column_view_remove_column(self->view, column);
}

static void show_page(EverestMealyTable *self, guint first_input)
{
  static const EverestCellClass STATE_CELLS = {create_cell, fill_state};
  static const EverestCellClass CELLS = {create_cell, fill_cell};
  const EverestMealyAxes *axes = self->axes;
  clear_page(self);
  self->first_input = first_input;
  guint count = (guint)MIN(PAGE_COLUMNS, axes->inputs.len - first_input);
  append_column(self, _("State"), everest_cell_factory_new(&STATE_CELLS, self), "000000");
  for (guint i = 0; i < count; i++) {
    Column *column = &self->columns[i];
    *column = (Column){self, axes->inputs.data[first_input + i]};
    g_autofree char *longest_cell = g_strdup("");
    for (guint row = 0; row < MIN(axes->states.len, WIDTH_SAMPLE_ROWS); row++) {
      g_autofree char *text = format_cell(column, row, true);
      if (g_utf8_strlen(text, -1) > g_utf8_strlen(longest_cell, -1)) {
        g_free(longest_cell);
        longest_cell = g_steal_pointer(&text);
      }
    }
    append_column(self, axes->view->lts->alphabet->labels[column->input].name,
                  everest_cell_factory_new(&CELLS, column), longest_cell);
  }
  g_autofree char *summary = g_strdup_printf(
      _("Inputs %u to %u of %u. A cell gives the next state (↺ for the same) and the output."),
      first_input + (count > 0), first_input + count, (guint)axes->inputs.len);
  gtk_label_set_text(self->summary, summary);
  gtk_widget_set_visible(self->next_button, axes->inputs.len > PAGE_COLUMNS);
  everest_numbers_reset_gradually(self->rows, (guint)MIN(axes->states.len, MAX_ROWS));
}

static void on_next_clicked(EverestMealyTable *self)
{
  guint next = self->first_input + PAGE_COLUMNS;
  if (self->axes)
    show_page(self, next < self->axes->inputs.len ? next : 0);
}

static gpointer list_axes(gpointer view, EverestBudget *, GError **)
{
  return everest_mealy_axes_new(view);
}

static void on_axes_listed(gpointer owner, gpointer axes, const GError *)
{
  EverestMealyTable *self = owner;
  self->axes = axes;
  if (axes)
    show_page(self, 0);
}

void everest_mealy_table_show(EverestMealyTable *self, const EverestView *view)
{
  static const EverestWork LISTING = {list_axes, on_axes_listed, (GDestroyNotify)everest_view_unref,
                                      (GDestroyNotify)everest_mealy_axes_free};
  if (self->axes && self->axes->view == view)
    return;
  everest_runner_abandon(self->runner);
  clear_page(self);
  everest_clear_later(&self->axes, everest_mealy_axes_free);
  if (view)
    everest_runner_start(self->runner, &LISTING, everest_view_ref(view));
}

static void on_activate(EverestMealyTable *self, guint row)
{
  g_signal_emit_by_name(self, "state-activated", self->axes->states.data[row]);
}

static void dispose(GObject *object)
{
  G_OBJECT_CLASS(everest_mealy_table_parent_class)->dispose(object);
  everest_clear_later(&EVEREST_MEALY_TABLE(object)->axes, everest_mealy_axes_free);
}

static void everest_mealy_table_class_init(EverestMealyTableClass *class)
{
  G_OBJECT_CLASS(class)->dispose = dispose;
  g_signal_new("state-activated", EVEREST_TYPE_MEALY_TABLE, G_SIGNAL_RUN_LAST, 0, nullptr, nullptr,
               nullptr, G_TYPE_NONE, 1, G_TYPE_UINT);
}

static void everest_mealy_table_init(EverestMealyTable *self)
{
  self->runner = everest_runner_new(self);
  self->rows = everest_numbers_new();
  self->view = GTK_COLUMN_VIEW(
      gtk_column_view_new(GTK_SELECTION_MODEL(gtk_single_selection_new(G_LIST_MODEL(self->rows)))));
  g_object_set(self->view, "reorderable", FALSE, "show-column-separators", TRUE, nullptr);
  gtk_widget_add_css_class(GTK_WIDGET(self->view), "data-table");
  gtk_widget_add_css_class(GTK_WIDGET(self->view), "caption");
  everest_set_accessible_name(self->view, _("State × input table"));
  g_signal_connect_swapped(self->view, "activate", G_CALLBACK(on_activate), self);
  self->summary = g_object_new(GTK_TYPE_LABEL, "xalign", 0.0, "hexpand", TRUE, "ellipsize",
                               PANGO_ELLIPSIZE_END, nullptr);
  self->next_button = g_object_new(GTK_TYPE_BUTTON, "label", _("Next Inputs"), "has-frame", FALSE,
                                   "visible", FALSE, nullptr);
  g_signal_connect_swapped(self->next_button, "clicked", G_CALLBACK(on_next_clicked), self);
  GtkBox *footer = g_object_new(GTK_TYPE_BOX, "css-classes",
                                (const char *[]){"caption", "graph-note", nullptr}, nullptr);
  gtk_box_append(footer, GTK_WIDGET(self->summary));
  gtk_box_append(footer, self->next_button);
  GtkBox *box = GTK_BOX(gtk_box_new(GTK_ORIENTATION_VERTICAL, 0));
  gtk_box_append(
      box, g_object_new(GTK_TYPE_SCROLLED_WINDOW, "vexpand", TRUE, "child", self->view, nullptr));
  gtk_box_append(box, GTK_WIDGET(footer));
  adw_bin_set_child(ADW_BIN(self), GTK_WIDGET(box));
}
