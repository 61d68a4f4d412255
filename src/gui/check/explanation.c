#include "gui/check/explanation.h"

#include "gui/check/stepper.h"
#include "gui/check/wrapping-cell.h"
#include "gui/trail/simulator.h"
#include "gui/widgets/numbers.h"
#include "report/check-causes.h"
#include "report/check-report.h"
#include "report/trail-report.h"

constexpr int SHORT_FAULT = 7; /* characters that fit beside a trace */
constexpr int CASES_SAMPLED = 100;

struct _EverestExplanation {
  GtkBox parent;
  GtkStack *cases;
  GtkListView *list;
  GtkLabel *count, *no_cases, *sentence;
  GtkWidget *steps;
  EverestStepper *stepper;
  EverestTrailView *view;
  EverestNumbers *numbers;
  GtkSingleSelection *selection;
  const EverestCheckRow *row;   /* NULL without a verdict */
  const EverestTestCase *test;  /* the chosen one, or NULL */
  EverestCheckRow ignoring_row; /* what `row` is for an inconclusive verdict */
  gboolean long_faults;
};

G_DEFINE_FINAL_TYPE(EverestExplanation, everest_explanation, GTK_TYPE_BOX)

static EverestStateId end_of(const EverestPath *path)
{
  return path->states.len ? everest_vec_last(&path->states) : EVEREST_NONE;
}

static void on_stepped(EverestExplanation *self)
{
  const EverestTestCase *test = self->test;
  EverestStateId ends[] = {end_of(&test->specification_path), end_of(&test->implementation_path)};
  everest_trail_view_go(self->view, test->trace, everest_stepper_get_position(self->stepper), ends);
}

/* Only ioco makes a fault of every output that is not allowed; a language decides for itself. */
static char *explain_step(EverestExplanation *self, const EverestTrail *trail)
{
  const EverestTestCase *test = self->test;
  const GPtrArray *out = trail->sides[EVEREST_SIDE_SPECIFICATION].observations;
  gboolean at_fault = trail->taken->len == test->agreed;
  gboolean is_ioco = test->kind == EVEREST_FAULT_OUTPUT;
  if (at_fault)
    everest_trail_view_light(self->view, test->allowed, test->observed);
  else
    everest_trail_view_light(self->view, out, is_ioco ? trail->unexpected : NULL);
  return is_ioco && !at_fault ? everest_trail_sentence(trail)
                              : everest_test_case_sentence(self->row, test);
}

static void on_walked(EverestExplanation *self)
{
  const EverestTrail *trail = everest_trail_view_get_trail(self->view);
  g_autofree char *sentence = trail ? explain_step(self, trail)
                                    : g_strdup(everest_trail_view_get_error(self->view)->message);
  everest_label_show_sentence(self->sentence, sentence, FALSE);
  everest_set_tooltip(self->sentence, gtk_label_get_text(self->sentence));
}

static void on_selected(EverestExplanation *self)
{
  guint index = gtk_single_selection_get_selected(self->selection);
  gboolean any = self->row && index < self->row->conformance->tests->len;
  self->test = any ? self->row->conformance->tests->pdata[index] : NULL;
  gtk_widget_set_visible(self->steps, any);
  everest_stepper_set_test(self->stepper, self->test);
}

static char *fault_text(const EverestCheckRow *row, const EverestTestCase *test)
{
  if (test->kind == EVEREST_FAULT_OUTPUT || row->conformance->trace_inclusion)
    return everest_strings_summarise(test->observed, 3);
  /* Translators: D is the desirable behaviour, and F the undesirable. */
  return g_strdup(test->kind == EVEREST_FAULT_DESIRABLE ? _("from D") : _("from F"));
}

static gboolean has_long_faults(const EverestCheckRow *row)
{
  const GPtrArray *tests = row->conformance->tests;
  for (guint i = 0; i < MIN(tests->len, CASES_SAMPLED); i++) {
    g_autofree char *fault = fault_text(row, tests->pdata[i]);
    if (g_utf8_strlen(fault, -1) > SHORT_FAULT - 1)
      return TRUE;
  }
  return FALSE;
}

static void list_cases(EverestExplanation *self, const EverestCheckRow *row, const char *otherwise)
{
  self->row = NULL;
  everest_numbers_reset(self->numbers, 0);
  guint count = row ? row->conformance->tests->len : 0;
  self->row = row;
  self->long_faults = row && has_long_faults(row);
  everest_numbers_reset_gradually(self->numbers, count);
  gtk_label_set_text(self->count, count ? everest_count(count).text : "");
  gtk_label_set_text(self->no_cases, otherwise);
  gtk_stack_set_visible_child_name(self->cases, count ? "list" : "none");
  on_selected(self);
}

void everest_explanation_show_models(EverestExplanation *self, const EverestComparison *comparison)
{
  list_cases(
      self, NULL,
      _("If there are faults, Verify lists the shortest traces that show them.\n\nTo compare the two graphs, choose Differences in the menu beside the verdict."));
  everest_trail_view_set_models(self->view, comparison);
}

void everest_explanation_show_run(EverestExplanation *self, const EverestCheckRun *run)
{
  const EverestCheckRow *row = run->result->rows->pdata[0];
  EverestComparison comparison = {run->specification, run->implementation, run->options};
  if (row->conformance && row->conformance->if_ignored) {
    self->ignoring_row = *row;
    self->ignoring_row.conformance = row->conformance->if_ignored;
    row = &self->ignoring_row;
    comparison.options.input_enable = TRUE;
  }
  everest_explanation_show_models(self, &comparison);
  if (row->conformance)
    list_cases(self, row, row->conformance->conforms ? _("No trace shows a fault.") : "");
}

void everest_explanation_focus_cases(EverestExplanation *self)
{
  if (self->test)
    gtk_widget_child_focus(GTK_WIDGET(self->list), GTK_DIR_TAB_FORWARD);
}

EverestGraphPane *everest_explanation_get_pane(EverestExplanation *self, EverestSide side)
{
  return everest_trail_view_get_pane(self->view, side);
}

GtkWindow *everest_explanation_simulate(EverestExplanation *self, EverestSession *session)
{
  return everest_simulator_new(
      session, everest_trail_view_get_model(self->view, EVEREST_SIDE_IMPLEMENTATION),
      self->test ? self->test->trace : NULL,
      self->test ? everest_stepper_get_position(self->stepper) : 0);
}

static GtkWidget *make_case(gpointer)
{
  GtkWidget *cell = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 0);
  GtkWidget *trace = everest_wrapping_cell_new();
  GtkWidget *fault = everest_wrapping_cell_new();
  g_object_set(fault, "hexpand", FALSE, "width-chars", SHORT_FAULT - 1, "max-width-chars",
               SHORT_FAULT - 1, nullptr);
  gtk_widget_add_css_class(fault, "fault");
  gtk_box_append(GTK_BOX(cell), trace);
  gtk_box_append(GTK_BOX(cell), fault);
  return cell;
}

/* A long fault has a line of its own. */
static void fill_case(gpointer owner, GtkWidget *cell, guint index)
{
  const EverestCheckRow *row = EVEREST_EXPLANATION(owner)->row;
  const EverestTestCase *test = row->conformance->tests->pdata[index];
  gboolean inputs_only = everest_test_case_is_mealy(row, test);
  g_autofree char *trace = everest_test_case_format_row(row, index);
  g_autofree char *fault =
      inputs_only ? everest_mealy_outputs(test->observed) : fault_text(row, test);
  gboolean below = EVEREST_EXPLANATION(owner)->long_faults;
  g_object_set(cell, "orientation", below ? GTK_ORIENTATION_VERTICAL : GTK_ORIENTATION_HORIZONTAL,
               "margin-top", below ? 4 : 0, "margin-bottom", below ? 4 : 0, NULL);
  gtk_label_set_xalign(GTK_LABEL(gtk_widget_get_last_child(cell)), below ? 0 : 1);
  everest_wrapping_cell_set_text(gtk_widget_get_first_child(cell), trace);
  everest_wrapping_cell_set_text(gtk_widget_get_last_child(cell), fault);
}

/* Before the list, which would take these keys to scroll sideways. */
static gboolean on_list_key(EverestExplanation *self, guint key)
{
  if (key != GDK_KEY_Left && key != GDK_KEY_Right)
    return GDK_EVENT_PROPAGATE;
  everest_stepper_step(self->stepper, key == GDK_KEY_Left ? -1 : 1);
  return GDK_EVENT_STOP;
}

static void everest_explanation_class_init(EverestExplanationClass *class)
{
  g_type_ensure(EVEREST_TYPE_STEPPER);
  g_type_ensure(EVEREST_TYPE_TRAIL_VIEW);
  GtkWidgetClass *widget = GTK_WIDGET_CLASS(class);
  gtk_widget_class_set_template_from_resource(widget, EVEREST_UI("explanation.ui"));
  EVEREST_BIND_CHILDREN(widget, EverestExplanation, cases, list, count, no_cases, sentence, steps,
                        stepper, view);
  gtk_widget_class_bind_template_callback(widget, on_stepped);
  gtk_widget_class_bind_template_callback(widget, on_walked);
  gtk_widget_class_bind_template_callback(widget, on_list_key);
}

static void everest_explanation_init(EverestExplanation *self)
{
  static const EverestCellClass cells = {make_case, fill_case};
  gtk_widget_init_template(GTK_WIDGET(self));
  self->numbers = everest_numbers_new();
  g_autoptr(GtkSingleSelection) selection = gtk_single_selection_new(G_LIST_MODEL(self->numbers));
  g_autoptr(GtkListItemFactory) factory = everest_cell_factory_new(&cells, self);
  self->selection = selection;
  g_object_set(self->list, "model", selection, "factory", factory, NULL);
  g_signal_connect_swapped(selection, "selection-changed", G_CALLBACK(on_selected), self);
}
