#include "gui/suites/suite-list.h"

#include "base/file.h"
#include "gui/runner.h"
#include "gui/saver.h"
#include "gui/suites/suite-rows.h"
#include "gui/widgets/chooser.h"
#include "gui/widgets/numbers.h"
#include "gui/widgets/verdict.h"
#include "report/run-html.h"

constexpr int NAME_CHARACTERS = sizeof "continuation" - 1;
constexpr int MOST_EXPLANATION_CHARACTERS = 4000;

struct _EverestSuiteList {
  GtkBox parent;
  GtkLabel *heading, *placeholder, *explanation;
  GtkWidget *export_button, *explanation_scroller;
  GtkListView *list;
  GtkSingleSelection *selection;
  EverestNumbers *numbers;
  EverestSuiteOutcome *outcome;
  gboolean lists_faults;
  EverestRunner *exporter;
  const char *format; /* for which a file is being chosen */
};

G_DEFINE_FINAL_TYPE(EverestSuiteList, everest_suite_list, GTK_TYPE_BOX)

static guint chosen_signal;

static bool write_html(const EverestSuiteOutcome *outcome, const char *path, EverestBudget *budget,
                       GError **error)
{
  if (!outcome->run && !outcome->tested)
    return everest_error_set(error, EVEREST_ERROR_INPUT, "%s",
                             _("The models have changed since these results."));
  g_autofree char *html = outcome->run ? everest_run_format_html(outcome->run, budget)
                                       : everest_live_test_format_html(outcome->tested, budget);
  return everest_budget_check(budget, error) && everest_file_write_text(path, html, error);
}

static gboolean write_outcome(gconstpointer outcome, const char *format, const char *path,
                              EverestBudget *budget, GError **error)
{
  if (g_str_equal(format, "html"))
    return write_html(outcome, path, budget, error);
  gconstpointer result = NULL;
  const EverestReporter *reporter = everest_suite_outcome_reporter(outcome, &result);
  g_autofree char *text = everest_format_export(reporter, result, format);
  return everest_file_write_text(path, text, error);
}

void everest_suite_list_export(EverestSuiteList *self, const char *format, const char *path)
{
  static const EverestSaver SAVER = {write_outcome, (GDestroyNotify)everest_suite_outcome_unref};
  if (self->outcome)
    everest_saver_start(&SAVER, self->exporter, everest_suite_outcome_ref(self->outcome), format,
                        path);
}

static void on_export_chosen(gpointer owner, const GPtrArray *paths)
{
  everest_suite_list_export(owner, EVEREST_SUITE_LIST(owner)->format, paths->pdata[0]);
}

static void on_export(GtkWidget *widget, const char *action, GVariant *)
{
  EverestSuiteList *self = EVEREST_SUITE_LIST(widget);
  self->format = g_intern_string(strchr(action, '.') + 1);
  g_autofree char *name = g_strconcat("results.", self->format, NULL);
  everest_choose(self, EVEREST_CHOOSE_SAVE, _("Export the results"), name, on_export_chosen);
}

static GtkWidget *make_cell(gpointer)
{
  GtkBox *cell = GTK_BOX(gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 6));
  GtkWidget *name = everest_text_cell_new(NAME_CHARACTERS, FALSE);
  gtk_widget_add_css_class(name, "dim-label");
  gtk_box_append(cell, gtk_image_new());
  gtk_box_append(cell, name);
  gtk_box_append(cell, everest_text_cell_new(1, TRUE));
  return GTK_WIDGET(cell);
}

static void fill_cell(gpointer owner, GtkWidget *cell, guint index)
{
  g_auto(EverestSuiteRow) row = everest_suite_row(EVEREST_SUITE_LIST(owner)->outcome, index);
  GtkWidget *icon = gtk_widget_get_first_child(cell);
  gtk_widget_set_visible(icon, row.verdict != NULL);
  if (row.verdict) {
    if (row.is_sample)
      everest_image_show_sample(GTK_IMAGE(icon));
    else
      everest_image_show_outcome(GTK_IMAGE(icon), row.outcome);
    everest_set_accessible_name(icon, row.verdict);
    everest_set_tooltip(icon, row.verdict);
  }
  everest_text_cell_set(gtk_widget_get_next_sibling(icon), row.name);
  everest_text_cell_set(gtk_widget_get_last_child(cell), row.text);
}

guint everest_suite_list_get_chosen(EverestSuiteList *self)
{
  return gtk_single_selection_get_selected(self->selection);
}

static void on_selected(EverestSuiteList *self)
{
  guint index = everest_suite_list_get_chosen(self);
  gboolean chosen = self->outcome && index < everest_suite_row_count(self->outcome);
  g_auto(EverestSuiteRow) row =
      chosen ? everest_suite_row(self->outcome, index) : (EverestSuiteRow){0};
  g_autofree char *start =
      row.explanation
          ? g_utf8_substring(row.explanation, 0,
                             MIN(g_utf8_strlen(row.explanation, -1), MOST_EXPLANATION_CHARACTERS))
          : NULL;
  everest_label_show_sentence(self->explanation, start, FALSE);
  gtk_widget_set_visible(self->explanation_scroller, start != NULL);
  if (chosen)
    g_signal_emit(self, chosen_signal, 0);
}

const EverestSuiteOutcome *everest_suite_list_get_outcome(EverestSuiteList *self)
{
  return self->outcome;
}

static const char *heading_of(const EverestSuiteList *self)
{
  if (self->lists_faults)
    return _("Faults");
  const EverestRunResult *run = self->outcome ? self->outcome->run : NULL;
  return run && run->rows->len > 1 ? _("Implementations") : _("Extracted test cases");
}

/* NULL when there are rows. */
static const char *placeholder_of(const EverestSuiteList *self)
{
  const EverestSuiteOutcome *outcome = self->outcome;
  if (!outcome)
    return self->lists_faults ? _("Faults are listed here.") : _("The tests are listed here.");
  if (everest_suite_row_count(outcome))
    return NULL;
  if (outcome->tested || outcome->log)
    return _("No fault was found.");
  if (!outcome->run)
    return _("No test purpose was asked for.");
  const EverestSuiteRun *run = ((const EverestRunRow *)outcome->run->rows->pdata[0])->run;
  return run && run->as_product && run->exhausted
             ? _("All test purposes ran at once, and none fails.")
             : _("No test ran to its end.");
}

static void show_headings(EverestSuiteList *self)
{
  gtk_label_set_text(self->heading, heading_of(self));
  everest_label_show(self->placeholder, placeholder_of(self));
}

void everest_suite_list_expect_faults(EverestSuiteList *self, gboolean faults)
{
  self->lists_faults = faults;
  show_headings(self);
}

void everest_suite_list_set_outcome(EverestSuiteList *self, const EverestSuiteOutcome *outcome)
{
  everest_numbers_reset(self->numbers, 0);
  everest_clear_later(&self->outcome, everest_suite_outcome_unref);
  self->outcome = outcome ? everest_suite_outcome_ref(outcome) : NULL;
  show_headings(self);
  gtk_widget_set_sensitive(self->export_button, outcome != NULL);
  gtk_widget_action_set_enabled(GTK_WIDGET(self), "export.html",
                                outcome && (outcome->run || outcome->tested));
  gtk_widget_set_visible(self->explanation_scroller, FALSE);
  if (!outcome)
    return;
  gconstpointer result = NULL;
  const EverestReporter *reporter = everest_suite_outcome_reporter(outcome, &result);
  gtk_widget_action_set_enabled(GTK_WIDGET(self), "export.csv", reporter->csv != NULL);
  gtk_widget_action_set_enabled(GTK_WIDGET(self), "export.xml", reporter->junit != NULL);
  guint count = everest_suite_row_count(outcome);
  if (count == 0)
    return;
  guint first = everest_suite_row_of_interest(outcome);
  everest_numbers_reset_gradually(self->numbers, count);
  if (first >= g_list_model_get_n_items(G_LIST_MODEL(self->numbers)))
    everest_numbers_reset(self->numbers, count);
  gtk_single_selection_set_selected(self->selection, first);
  gtk_widget_activate_action(GTK_WIDGET(self->list), "list.scroll-to-item", "u", first);
}

static void dispose(GObject *object)
{
  EverestSuiteList *self = EVEREST_SUITE_LIST(object);
  if (self->selection) {
    g_signal_handlers_disconnect_by_data(self->selection, self);
    everest_numbers_reset(self->numbers, 0);
  }
  g_clear_object(&self->selection);
  everest_clear_later(&self->outcome, everest_suite_outcome_unref);
  G_OBJECT_CLASS(everest_suite_list_parent_class)->dispose(object);
}

static void everest_suite_list_class_init(EverestSuiteListClass *class)
{
  G_OBJECT_CLASS(class)->dispose = dispose;
  chosen_signal = everest_signal_new(class, "chosen");
  GtkWidgetClass *widget = GTK_WIDGET_CLASS(class);
  gtk_widget_class_set_template_from_resource(widget, EVEREST_UI("suite-list.ui"));
  EVEREST_BIND_CHILDREN(widget, EverestSuiteList, heading, placeholder, explanation,
                        explanation_scroller, export_button, list);
  gtk_widget_class_install_action(widget, "export.html", nullptr, on_export);
  gtk_widget_class_install_action(widget, "export.csv", NULL, on_export);
  gtk_widget_class_install_action(widget, "export.xml", NULL, on_export);
  gtk_widget_class_install_action(widget, "export.json", NULL, on_export);
}

static void everest_suite_list_init(EverestSuiteList *self)
{
  static const EverestCellClass CELL = {make_cell, fill_cell};
  gtk_widget_init_template(GTK_WIDGET(self));
  self->exporter = everest_runner_new(self);
  self->numbers = everest_numbers_new();
  self->selection = gtk_single_selection_new(G_LIST_MODEL(self->numbers));
  gtk_single_selection_set_autoselect(self->selection, FALSE);
  g_signal_connect_swapped(self->selection, "notify::selected", G_CALLBACK(on_selected), self);
  g_autoptr(GtkListItemFactory) factory = everest_cell_factory_new(&CELL, self);
  gtk_list_view_set_factory(self->list, factory);
  gtk_list_view_set_model(self->list, GTK_SELECTION_MODEL(self->selection));
  everest_suite_list_set_outcome(self, NULL);
}
