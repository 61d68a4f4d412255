#include "gui/check/summary-view.h"

#include "gui/check/summary-view-content.h"
#include "gui/check/wrapping-cell.h"
#include "gui/graph/graph-pane.h"
#include "gui/widgets/numbers.h"
#include "gui/widgets/verdict.h"

constexpr int ROW_INDENT = 12;

struct _EverestSummaryView {
  GtkBox parent;
  GtkWidget *controls;
  EverestVerdictBanner *diff_banner;
  GtkCheckButton *unchanged, *each_fault;
  GtkLabel *heading, *description;
  GtkListView *marked_rows;
  EverestGraphPane *marked_graph;
  EverestNumbers *numbers;
  GtkSingleSelection *selection;
  EverestRunner *runner;
  EverestLts *models[2]; /* while it shows differences */
  EverestCheckRun *run;  /* while it shows faults */
  EverestSummaryViewContent *content;
};

G_DEFINE_FINAL_TYPE(EverestSummaryView, everest_summary_view, GTK_TYPE_BOX)

static void on_selected(EverestSummaryView *self)
{
  guint index = gtk_single_selection_get_selected(self->selection);
  const EverestSummaryViewContent *content = self->content;
  const EverestSummaryViewRow *row =
      content && index < content->rows.len ? &content->rows.data[index] : nullptr;
  const char *description = content ? content->description : nullptr;
  everest_label_show_sentence(self->description, row ? row->description : description, FALSE);
  everest_set_tooltip(self->description, gtk_label_get_text(self->description));
  const EverestView *view = content ? content->view : nullptr;
  everest_graph_pane_set_view(self->marked_graph, row && row->view ? row->view : view);
  everest_graph_pane_set_highlight(self->marked_graph, row ? row->highlight : nullptr);
}

/* Takes `content`, which may be nullptr. */
static void set_content(EverestSummaryView *self, EverestSummaryViewContent *content)
{
  everest_numbers_reset(self->numbers, 0);
  everest_clear_later(&self->content, everest_summary_view_content_free);
  self->content = content;
  everest_numbers_reset_gradually(self->numbers, content ? (guint)content->rows.len : 0);
  if (content && content->initial_row)
    gtk_single_selection_set_selected(self->selection, content->initial_row);
  on_selected(self);
}

static void on_computed(void *owner, void *result, const GError *error)
{
  EverestSummaryView *self = owner;
  EverestSummaryViewContent *content = result;
  if (!content)
    everest_verdict_banner_show_error(self->diff_banner, error);
  else if (content->verdict)
    everest_verdict_banner_show(self->diff_banner, content->outcome, content->verdict);
  if (content && !content->view)
    everest_graph_pane_set_placeholder(self->marked_graph,
                                       _("Without matched states there is no merged graph."));
  set_content(self, content);
}

static void start_job(EverestSummaryView *self)
{
  static const EverestWork work = {everest_summary_view_content_compute, on_computed,
                                   everest_summary_view_request_free,
                                   everest_summary_view_content_free};
  EverestSummaryViewRequest *request = g_new0(EverestSummaryViewRequest, 1);
  request->run = self->run ? everest_check_run_ref(self->run) : nullptr;
  for (int side = 0; !self->run && side < 2; side++)
    request->models[side] = everest_lts_ref(self->models[side]);
  request->shows_unchanged = gtk_check_button_get_active(self->unchanged);
  request->lists_each_fault = gtk_check_button_get_active(self->each_fault);
  everest_runner_start(self->runner, &work, request);
}

static void release_inputs(EverestSummaryView *self)
{
  everest_clear_later(&self->run, everest_check_run_unref);
  everest_clear_later(&self->models[0], everest_lts_unref);
  everest_clear_later(&self->models[1], everest_lts_unref);
}

static void reset_view(EverestSummaryView *self, const char *heading, const char *title,
                       const char *placeholder)
{
  everest_runner_abandon(self->runner);
  release_inputs(self);
  set_content(self, nullptr);
  gtk_widget_set_visible(self->controls, FALSE);
  gtk_widget_set_visible(GTK_WIDGET(self->each_fault), FALSE);
  gtk_label_set_text(self->heading, heading);
  everest_graph_pane_set_title(self->marked_graph, title);
  everest_graph_pane_set_placeholder(self->marked_graph, placeholder);
}

GtkWidget *everest_summary_view_get_controls(EverestSummaryView *self)
{
  return self->controls;
}

void everest_summary_view_show_hint(EverestSummaryView *self, const char *hint)
{
  reset_view(self, "", "", hint);
}

void everest_summary_view_show_faults(EverestSummaryView *self, EverestCheckRun *run)
{
  if (self->run == run)
    return;
  reset_view(self, _("Causes"), _("Implementation"), "");
  self->run = everest_check_run_ref(run);
  gtk_widget_set_visible(GTK_WIDGET(self->each_fault), TRUE);
  start_job(self);
}

void everest_summary_view_show_differences(EverestSummaryView *self, const EverestLts *model,
                                           const EverestLts *implementation)
{
  if (self->models[0] == model && self->models[1] == implementation &&
      (self->content || everest_runner_is_busy(self->runner)))
    return;
  reset_view(self, _("Changes"), _("Model (A) and implementation (B)"), "");
  self->models[0] = everest_lts_ref(model);
  self->models[1] = everest_lts_ref(implementation);
  gtk_widget_set_visible(self->controls, TRUE);
  start_job(self);
}

static void on_option_toggled(EverestSummaryView *self)
{
  if (self->run || self->models[0])
    start_job(self);
}

static GtkWidget *make_row(void *)
{
  GtkWidget *cell = g_object_new(GTK_TYPE_BOX, "orientation", GTK_ORIENTATION_VERTICAL, "valign",
                                 GTK_ALIGN_CENTER, "margin-top", 3, "margin-bottom", 3, nullptr);
  gtk_box_append(GTK_BOX(cell), everest_wrapping_cell_new());
  gtk_box_append(GTK_BOX(cell), everest_wrapping_cell_new());
  gtk_widget_add_css_class(gtk_widget_get_last_child(cell), "field-title");
  return cell;
}

static void fill_row(void *owner, GtkWidget *cell, guint index)
{
  const EverestSummaryViewRow *first = EVEREST_SUMMARY_VIEW(owner)->content->rows.data;
  const EverestSummaryViewRow *row = &first[index];
  GtkWidget *title = gtk_widget_get_first_child(cell);
  everest_wrapping_cell_set_text(title, row->title);
  everest_wrapping_cell_set_text(gtk_widget_get_last_child(cell), row->detail);
  gtk_widget_set_css_classes(title,
                             (const char *[]){row->is_heading ? "heading" : nullptr, nullptr});
  gtk_widget_set_margin_start(cell, row->is_heading || !first->is_heading ? 0 : ROW_INDENT);
}

static void finalize(GObject *object)
{
  EverestSummaryView *self = EVEREST_SUMMARY_VIEW(object);
  release_inputs(self);
  everest_clear_later(&self->content, everest_summary_view_content_free);
  G_OBJECT_CLASS(everest_summary_view_parent_class)->finalize(object);
}

static void everest_summary_view_class_init(EverestSummaryViewClass *class)
{
  G_OBJECT_CLASS(class)->finalize = finalize;
  g_type_ensure(EVEREST_TYPE_GRAPH_PANE);
  GtkWidgetClass *widget = GTK_WIDGET_CLASS(class);
  gtk_widget_class_set_template_from_resource(widget, EVEREST_UI("summary-view.ui"));
  EVEREST_BIND_CHILDREN(widget, EverestSummaryView, controls, diff_banner, unchanged, each_fault,
                        heading, description, marked_rows, marked_graph);
  gtk_widget_class_bind_template_callback(widget, on_option_toggled);
}

static void everest_summary_view_init(EverestSummaryView *self)
{
  static const EverestCellClass cells = {make_row, fill_row};
  gtk_widget_init_template(GTK_WIDGET(self));
  self->runner = everest_runner_new(self);
  everest_verdict_banner_watch(self->diff_banner, self->runner);
  self->numbers = everest_numbers_new();
  g_autoptr(GtkSingleSelection) selection = gtk_single_selection_new(G_LIST_MODEL(self->numbers));
  g_autoptr(GtkListItemFactory) factory = everest_cell_factory_new(&cells, self);
  g_object_set(selection, "autoselect", FALSE, "can-unselect", TRUE, nullptr);
  self->selection = selection;
  g_object_set(self->marked_rows, "model", selection, "factory", factory, nullptr);
  g_signal_connect_swapped(selection, "selection-changed", G_CALLBACK(on_selected), self);
}
