#include "gui/graph/table.h"

#include "gui/runner.h"
#include "gui/widgets/numbers.h"
#include "layout/arcs.h"

constexpr int MOST_ROWS = 50000000; /* GTK counts the list's height in an int */

struct _EverestTransitionTable {
  AdwBin parent;
  GtkColumnView *columns;
  GtkLabel *total;
  EverestRunner *runner;
  EverestArcList *arcs;
  EverestNumbers *rows;
};

G_DEFINE_FINAL_TYPE(EverestTransitionTable, everest_transition_table, ADW_TYPE_BIN)

static GtkWidget *make_cell(gpointer)
{
  return everest_text_cell_new(3, TRUE);
}

static EverestArc arc_at(EverestTransitionTable *self, guint row)
{
  EverestArc arc;
  everest_arc_follow(&arc, self->arcs->view, everest_arc_list_edge(self->arcs, row));
  return arc;
}

static void show_state(EverestTransitionTable *self, GtkWidget *cell, EverestStateId state)
{
  g_autofree char *name = everest_lts_state_name(self->arcs->view->lts, state);
  everest_text_cell_set(cell, name);
}

static void fill_source(gpointer self, GtkWidget *cell, guint row)
{
  const EverestArcList *arcs = EVEREST_TRANSITION_TABLE(self)->arcs;
  show_state(self, cell, everest_arc_source(arcs->view, everest_arc_list_edge(arcs, row)));
}

static void fill_label(gpointer self, GtkWidget *cell, guint row)
{
  EverestArc arc = arc_at(self, row);
  g_autofree char *text = everest_arc_text(&arc, EVEREST_TRANSITION_TABLE(self)->arcs->view);
  everest_text_cell_set(cell, text);
}

static void fill_target(gpointer self, GtkWidget *cell, guint row)
{
  show_state(self, cell, arc_at(self, row).target);
}

static void add_column(EverestTransitionTable *self, const char *title,
                       const EverestCellClass *cells, int width)
{
  g_autoptr(GtkColumnViewColumn) added =
      gtk_column_view_column_new(title, everest_cell_factory_new(cells, self));
  g_object_set(added, "expand", TRUE, "resizable", TRUE, "fixed-width", width, NULL);
  gtk_column_view_append_column(self->columns, added);
}

typedef struct {
  EverestView *view;
  char *search;
} Request;

static void request_free(gpointer data)
{
  g_autofree Request *request = data;
  everest_view_unref(request->view);
  g_free(request->search);
}

static gpointer list_arcs(gpointer data, EverestBudget *budget, GError **error)
{
  const Request *request = data;
  return everest_arc_list_new(request->view, request->search, budget, error);
}

static void on_listed(gpointer owner, gpointer arcs, const GError *error)
{
  EverestTransitionTable *self = owner;
  self->arcs = arcs;
  if (error) {
    everest_label_show(self->total, error->message);
    return;
  }
  guint32 count = self->arcs->count;
  g_autofree char *total = g_strdup_printf(
      everest_ngettext("%s transition", "%s transitions", count), everest_count(count).text);
  everest_label_show(self->total, total);
  everest_numbers_reset_gradually(self->rows, MIN(count, MOST_ROWS));
}

static const EverestWork listing = {list_arcs, on_listed, request_free,
                                    (GDestroyNotify)everest_arc_list_free};

void everest_transition_table_show(EverestTransitionTable *self, const EverestView *view,
                                   const char *search)
{
  everest_runner_abandon(self->runner);
  everest_numbers_reset(self->rows, 0);
  gtk_label_set_text(self->total, "");
  everest_clear_later(&self->arcs, everest_arc_list_free);
  Request request = {view ? everest_view_ref(view) : NULL, view ? g_strdup(search) : NULL};
  if (view)
    everest_runner_start(self->runner, &listing, g_memdup2(&request, sizeof request));
}

static void on_activate(EverestTransitionTable *self, guint position)
{
  g_signal_emit_by_name(self, "reveal", everest_arc_list_edge(self->arcs, position));
}

static void dispose(GObject *object)
{
  EverestTransitionTable *self = EVEREST_TRANSITION_TABLE(object);
  gtk_widget_dispose_template(GTK_WIDGET(self), EVEREST_TYPE_TRANSITION_TABLE);
  G_OBJECT_CLASS(everest_transition_table_parent_class)->dispose(object);
  everest_clear_later(&self->arcs, everest_arc_list_free);
}

static void everest_transition_table_class_init(EverestTransitionTableClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
  G_OBJECT_CLASS(class)->dispose = dispose;
  gtk_widget_class_set_template_from_resource(widget_class, EVEREST_UI("graph-table.ui"));
  EVEREST_BIND_CHILDREN(widget_class, EverestTransitionTable, columns, total);
  gtk_widget_class_bind_template_callback(widget_class, on_activate);
  g_signal_new("reveal", EVEREST_TYPE_TRANSITION_TABLE, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
               G_TYPE_NONE, 1, G_TYPE_UINT);
}

static void everest_transition_table_init(EverestTransitionTable *self)
{
  gtk_widget_init_template(GTK_WIDGET(self));
  self->runner = everest_runner_new(self);
  self->rows = everest_numbers_new();
  g_autoptr(GtkSingleSelection) selection = gtk_single_selection_new(G_LIST_MODEL(self->rows));
  gtk_column_view_set_model(self->columns, GTK_SELECTION_MODEL(selection));
  static const EverestCellClass sources = {make_cell, fill_source};
  static const EverestCellClass labels = {make_cell, fill_label};
  static const EverestCellClass targets = {make_cell, fill_target};
  add_column(self, _("From"), &sources, 44);
  add_column(self, _("Label"), &labels, 190);
  add_column(self, _("To"), &targets, 44);
}
