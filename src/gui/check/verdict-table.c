#include "gui/check/verdict-table.h"

#include "gui/widgets/numbers.h"
#include "gui/widgets/verdict.h"
#include "report/check-report.h"

struct _EverestVerdictTable {
  AdwBin parent;
  GtkColumnView *columns;
  EverestNumbers *numbers;
  const EverestCheckResult *result;
  gsize shared_prefix; /* the bytes of the folder that all rows lie in */
};

G_DEFINE_FINAL_TYPE(EverestVerdictTable, everest_verdict_table, ADW_TYPE_BIN)

static guint opened_signal;

static const EverestCheckRow *row_at(gpointer self, guint index)
{
  return EVEREST_VERDICT_TABLE(self)->result->rows->pdata[index];
}

static gsize find_shared_prefix(EverestVerdictTable *self)
{
  const char *first = row_at(self, 0)->implementation;
  gsize length = strlen(first);
  for (guint i = 0; i < self->result->rows->len; i++)
    while (length && (first[length - 1] != G_DIR_SEPARATOR ||
                      strncmp(first, row_at(self, i)->implementation, length) != 0))
      length--;
  return length;
}

void everest_verdict_table_set_result(EverestVerdictTable *self, const EverestCheckResult *result)
{
  self->result = result;
  self->shared_prefix = result ? find_shared_prefix(self) : 0;
  everest_numbers_reset_gradually(self->numbers, result ? result->rows->len : 0);
}

const char *everest_verdict_table_skip_folder(EverestVerdictTable *self, const char *text)
{
  gboolean inside =
      self->result && strncmp(text, row_at(self, 0)->implementation, self->shared_prefix) == 0;
  return inside ? text + self->shared_prefix : text;
}

static GtkWidget *make_name(gpointer)
{
  GtkWidget *cell = everest_text_cell_new(26, TRUE);
  gtk_inscription_set_text_overflow(GTK_INSCRIPTION(cell),
                                    GTK_INSCRIPTION_OVERFLOW_ELLIPSIZE_MIDDLE);
  return cell;
}

static void fill_name(gpointer self, GtkWidget *cell, guint index)
{
  everest_text_cell_set(
      cell, everest_verdict_table_skip_folder(self, row_at(self, index)->implementation));
}

static GtkWidget *make_verdict(gpointer)
{
  GtkWidget *cell = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 6);
  gtk_box_append(GTK_BOX(cell), gtk_image_new());
  gtk_box_append(GTK_BOX(cell), everest_text_cell_new(18, TRUE));
  return cell;
}

static void fill_verdict(gpointer self, GtkWidget *cell, guint index)
{
  const EverestCheckRow *row = row_at(self, index);
  everest_image_show_outcome(GTK_IMAGE(gtk_widget_get_first_child(cell)),
                             everest_check_row_outcome(row));
  everest_text_cell_set(gtk_widget_get_last_child(cell), everest_check_row_verdict(row));
}

static char *reason_of(const EverestCheckRow *row)
{
  if (row->error)
    return g_strdup(row->error->message);
  if (row->conformance->tests->len)
    return everest_test_case_sentence(row, row->conformance->tests->pdata[0]);
  return row->conformance->refused_input ? everest_check_row_sentence(row) : g_strdup("");
}

/* The arrow says that a row opens. */
static GtkWidget *make_reason(gpointer)
{
  GtkWidget *cell = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 6);
  GtkWidget *text = everest_text_cell_new(26, TRUE);
  gtk_inscription_set_min_lines(GTK_INSCRIPTION(text), 2);
  gtk_box_append(GTK_BOX(cell), text);
  gtk_box_append(GTK_BOX(cell), gtk_image_new_from_icon_name("go-next-symbolic"));
  return cell;
}

static void fill_reason(gpointer self, GtkWidget *cell, guint index)
{
  g_autofree char *reason = reason_of(row_at(self, index));
  everest_text_cell_set(gtk_widget_get_first_child(cell),
                        everest_verdict_table_skip_folder(self, reason));
}

static void add_column(EverestVerdictTable *self, const char *title, const EverestCellClass *cells,
                       gboolean expand)
{
  g_autoptr(GtkColumnViewColumn) column =
      gtk_column_view_column_new(title, everest_cell_factory_new(cells, self));
  gtk_column_view_column_set_expand(column, expand);
  gtk_column_view_column_set_resizable(column, TRUE);
  gtk_column_view_append_column(self->columns, column);
}

static void on_activate(EverestVerdictTable *self, guint index)
{
  g_signal_emit(self, opened_signal, 0, index);
}

static void everest_verdict_table_class_init(EverestVerdictTableClass *class)
{
  opened_signal = g_signal_new("opened", EVEREST_TYPE_VERDICT_TABLE, G_SIGNAL_RUN_LAST, 0, NULL,
                               NULL, NULL, G_TYPE_NONE, 1, G_TYPE_UINT);
  GtkWidgetClass *widget = GTK_WIDGET_CLASS(class);
  gtk_widget_class_set_template_from_resource(widget, EVEREST_UI("verdict-table.ui"));
  gtk_widget_class_bind_template_child(widget, EverestVerdictTable, columns);
  gtk_widget_class_bind_template_callback(widget, on_activate);
}

static void everest_verdict_table_init(EverestVerdictTable *self)
{
  static const EverestCellClass names = {make_name, fill_name};
  static const EverestCellClass verdicts = {make_verdict, fill_verdict};
  static const EverestCellClass reasons = {make_reason, fill_reason};
  gtk_widget_init_template(GTK_WIDGET(self));
  self->numbers = everest_numbers_new();
  g_autoptr(GtkNoSelection) rows = gtk_no_selection_new(G_LIST_MODEL(self->numbers));
  gtk_column_view_set_model(self->columns, GTK_SELECTION_MODEL(rows));
  add_column(self, _("Implementation"), &names, FALSE);
  add_column(self, _("Verdict"), &verdicts, FALSE);
  add_column(self, _("Shortest fault"), &reasons, TRUE);
}
