#include "gui/explore/findings-view.h"

#include "gui/explore/listing.h"
#include "gui/explore/scenario-chart.h"
#include "gui/runner.h"
#include "gui/widgets/verdict.h"
#include "report/scenario-report.h"

struct _EverestFindingsView {
  AdwBin parent;
  /* Owned. */
  EverestExploreResult *result;
  GPtrArray *scenarios; /* borrowed from the result, one for each row of the list */
  EverestIds row_lines; /* of the chart */
  /* From the template. */
  GtkListView *list;
  GtkSingleSelection *selection;
  GtkStringList *titles;
  GtkWidget *list_column, *chart_column;
  GtkLabel *list_title, *coverage;
  EverestListing *listing;
  EverestSequenceChart *chart;
};

G_DEFINE_FINAL_TYPE(EverestFindingsView, everest_findings_view, ADW_TYPE_BIN)

const EverestScenario *everest_findings_view_get_selected(EverestFindingsView *self)
{
  guint position = gtk_single_selection_get_selected(self->selection);
  return position < self->scenarios->len ? self->scenarios->pdata[position] : NULL;
}

static void show_selected(EverestFindingsView *self)
{
  const EverestScenario *scenario = everest_findings_view_get_selected(self);
  everest_sequence_chart_clear(self->chart);
  self->row_lines.len = 0;
  if (scenario)
    everest_scenario_chart_fill(self->chart, scenario, &self->row_lines);
  everest_listing_point_at(self->listing, scenario ? scenario->place.line : 0);
  if (scenario && !scenario->fault && self->row_lines.len) {
    everest_sequence_chart_select(self->chart, 0);
    everest_listing_point_at(self->listing, self->row_lines.data[0]);
  }
}

static void on_row_selected(EverestFindingsView *self, guint row)
{
  everest_listing_point_at(self->listing,
                           row < self->row_lines.len ? self->row_lines.data[row] : 0);
}

static GtkWidget *new_row_label(const char *style)
{
  GtkWidget *label = g_object_new(GTK_TYPE_LABEL, "xalign", 0.0, "wrap", TRUE, "lines", 4,
                                  "ellipsize", PANGO_ELLIPSIZE_END, NULL);
  gtk_widget_add_css_class(label, style);
  return label;
}

static void set_up_row(EverestFindingsView *, GtkListItem *item)
{
  GtkWidget *row = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 8);
  GtkWidget *labels = gtk_box_new(GTK_ORIENTATION_VERTICAL, 0);
  gtk_box_append(GTK_BOX(labels), new_row_label("body"));
  gtk_box_append(GTK_BOX(labels), new_row_label("field-title"));
  gtk_box_append(GTK_BOX(row), gtk_image_new());
  gtk_box_append(GTK_BOX(row), labels);
  gtk_widget_add_css_class(row, "explore-row");
  gtk_list_item_set_child(item, row);
}

static void bind_row(EverestFindingsView *self, GtkListItem *item)
{
  const EverestScenario *scenario = self->scenarios->pdata[gtk_list_item_get_position(item)];
  GtkWidget *row = gtk_list_item_get_child(item), *labels = gtk_widget_get_last_child(row);
  g_autofree char *inputs = everest_scenario_inputs(scenario);
  gtk_label_set_text(GTK_LABEL(gtk_widget_get_first_child(labels)),
                     gtk_string_object_get_string(gtk_list_item_get_item(item)));
  gtk_label_set_text(GTK_LABEL(gtk_widget_get_last_child(labels)), inputs);
  gtk_widget_set_tooltip_text(row, inputs);
  gboolean faulty = FALSE;
  for (gsize i = 0; i < scenario->events.len; i++)
    faulty |= scenario->events.data[i].fault != EVEREST_MPIL_FAULT_NONE;
  everest_image_show_outcome(GTK_IMAGE(gtk_widget_get_first_child(row)),
                             faulty ? EVEREST_OUTCOME_FAULT : EVEREST_OUTCOME_OK);
}

static void drop_result(EverestFindingsView *self)
{
  gtk_string_list_splice(self->titles, 0, self->scenarios->len, NULL);
  g_ptr_array_set_size(self->scenarios, 0);
  everest_clear_later(&self->result, everest_explore_result_free);
}

static void show_list(EverestFindingsView *self, const GPtrArray *titles)
{
  gtk_string_list_splice(self->titles, 0, 0, titles ? (const char *const *)titles->pdata : NULL);
  gtk_widget_set_visible(self->list_column, self->scenarios->len > 0);
  gtk_widget_set_visible(self->chart_column, self->scenarios->len > 0);
  show_selected(self);
}

void everest_findings_view_show_source(EverestFindingsView *self, const char *text, guint line)
{
  drop_result(self);
  gtk_label_set_text(self->coverage, _("Source"));
  everest_listing_show(self->listing, text, NULL);
  show_list(self, NULL);
  everest_listing_point_at(self->listing, line);
}

static void add_scenarios(EverestFindingsView *self, const GPtrArray *scenarios, GPtrArray *titles)
{
  for (guint i = 0; i < scenarios->len; i++) {
    g_ptr_array_add(self->scenarios, scenarios->pdata[i]);
    g_ptr_array_add(titles, everest_scenario_heading(scenarios->pdata[i], i + 1));
  }
}

void everest_findings_view_show(EverestFindingsView *self, EverestExploreResult *result)
{
  drop_result(self);
  self->result = result;
  const EverestMpilFindings *findings = result->findings;
  g_autofree char *coverage =
      g_strdup_printf(_("Statements: %u of %u. Branches: %u of %u."),
                      findings->coverage.statements_reached, findings->coverage.statements,
                      findings->coverage.branches_reached, findings->coverage.branches);
  gtk_label_set_text(self->coverage, coverage);
  everest_listing_show(self->listing, result->program->text, &findings->coverage);

  g_autoptr(GPtrArray) titles = everest_strings_new();
  add_scenarios(self, findings->faults, titles);
  add_scenarios(self, findings->tests, titles);
  if (result->replayed && !titles->len) {
    g_ptr_array_add(self->scenarios, result->replayed);
    everest_strings_add(titles, "%s", _("The replayed steps"));
  }
  g_autofree char *counts =
      g_strdup_printf(_("Faults: %u. Tests: %u."), findings->faults->len, findings->tests->len);
  gtk_label_set_text(self->list_title, counts);
  show_list(self, titles);
}

static void dispose(GObject *object)
{
  EverestFindingsView *self = EVEREST_FINDINGS_VIEW(object);
  if (self->selection)
    g_signal_handlers_disconnect_by_data(self->selection, self);
  gtk_widget_dispose_template(GTK_WIDGET(self), EVEREST_TYPE_FINDINGS_VIEW);
  G_OBJECT_CLASS(everest_findings_view_parent_class)->dispose(object);
}

static void finalize(GObject *object)
{
  EverestFindingsView *self = EVEREST_FINDINGS_VIEW(object);
  everest_clear_later(&self->result, everest_explore_result_free);
  g_ptr_array_unref(self->scenarios);
  everest_vec_clear(&self->row_lines);
  G_OBJECT_CLASS(everest_findings_view_parent_class)->finalize(object);
}

static void everest_findings_view_class_init(EverestFindingsViewClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
  G_OBJECT_CLASS(class)->dispose = dispose;
  G_OBJECT_CLASS(class)->finalize = finalize;
  g_type_ensure(EVEREST_TYPE_LISTING);
  g_type_ensure(EVEREST_TYPE_SEQUENCE_CHART);
  gtk_widget_class_set_template_from_resource(widget_class, EVEREST_UI("explore-findings.ui"));
  EVEREST_BIND_CHILDREN(widget_class, EverestFindingsView, list, selection, titles, list_column,
                        chart_column, list_title, coverage, listing, chart);
}

static void everest_findings_view_init(EverestFindingsView *self)
{
  self->scenarios = g_ptr_array_new();
  gtk_widget_init_template(GTK_WIDGET(self));
  g_autoptr(GtkListItemFactory) factory = gtk_signal_list_item_factory_new();
  g_signal_connect_swapped(factory, "setup", G_CALLBACK(set_up_row), self);
  g_signal_connect_swapped(factory, "bind", G_CALLBACK(bind_row), self);
  gtk_list_view_set_factory(self->list, factory);
  g_signal_connect_swapped(self->selection, "selection-changed", G_CALLBACK(show_selected), self);
  g_signal_connect_swapped(self->chart, "row-selected", G_CALLBACK(on_row_selected), self);
}
