#include "gui/suites/suite-pictures.h"

#include "gui/graph/graph-pane.h"
#include "gui/runner.h"
#include "gui/suites/suite-rows.h"
#include "jobs/suite-views.h"

struct _EverestSuitePictures {
  GtkBox parent;
  GtkStack *stack;
  GtkWidget *switcher;
  EverestGraphPane *test, *model, *overview;
  GtkWidget *chart_panel;
  EverestSequenceChart *chart;
  EverestRunner *runner;
  gboolean following; /* the next row is to be brought to the front */
};

G_DEFINE_FINAL_TYPE(EverestSuitePictures, everest_suite_pictures, GTK_TYPE_BOX)

typedef struct {
  EverestSuiteOutcome *outcome;
  guint row;
} Request;

/* A view, and the row's trace on it. */
typedef struct {
  EverestView *view;
  EverestHighlight *highlight;
} Lit;

typedef struct {
  char *name;
  Lit test, model;
} Drawn;

static void request_free(gpointer data)
{
  g_autofree Request *request = data;
  everest_suite_outcome_unref(request->outcome);
}

static void lit_clear(Lit *lit)
{
  g_clear_pointer(&lit->view, everest_view_unref);
  g_clear_pointer(&lit->highlight, everest_highlight_unref);
}

static void drawn_free(gpointer data)
{
  g_autofree Drawn *drawn = data;
  g_free(drawn->name);
  lit_clear(&drawn->test);
  lit_clear(&drawn->model);
}

/* Takes `view`. */
static Lit light(EverestView *view, const EverestSuiteRow *row, EverestBudget *budget)
{
  const EverestCounterexample *shown = &row->counterexample;
  EverestTestNode end;
  g_autoptr(GPtrArray) trace =
      shown->trace ? g_ptr_array_ref(shown->trace) : everest_test_outline(row->test, &end);
  EverestPathGoal goal = EVEREST_PATH_ANYWHERE;
  if (shown->observed && shown->observed->len)
    goal.enabling = shown->observed->pdata[0];
  g_auto(EverestPath) path = {0};
  if (!everest_path_find(view->lts, trace, goal, &path, NULL, budget, NULL))
    return (Lit){view, NULL};
  const EverestHighlight highlight = {
      .path = &path, .allowed = shown->allowed, .offending = shown->observed};
  return (Lit){view, everest_highlight_copy(&highlight)};
}

static gpointer draw(gpointer data, EverestBudget *budget, GError **)
{
  const Request *request = data;
  g_auto(EverestSuiteRow) row = everest_suite_row(request->outcome, request->row);
  Drawn *drawn = g_new0(Drawn, 1);
  if (row.test) {
    drawn->name = everest_test_name(row.test);
    drawn->test =
        light(everest_test_view(row.test, row.counterexample.trace, row.counterexample.observed),
              &row, budget);
  }
  if (request->outcome->model && row.is_trace_truncated)
    drawn->model.view = everest_view_new(request->outcome->model);
  else if (request->outcome->model)
    drawn->model = light(everest_view_new(request->outcome->model), &row, budget);
  return drawn;
}

static GtkStackPage *page_of(EverestSuitePictures *self, gpointer child)
{
  return gtk_stack_get_page(self->stack, child);
}

static void set_title(EverestSuitePictures *self, EverestGraphPane *pane, const char *title)
{
  gtk_stack_page_set_title(page_of(self, pane), title);
  everest_graph_pane_set_title(pane, title);
}

static void offer(EverestSuitePictures *self, gpointer child, gboolean offered)
{
  gtk_widget_set_visible(child, offered);
  gtk_stack_page_set_visible(page_of(self, child), offered);
  gpointer children[] = {self->test, self->model, self->overview, self->chart_panel};
  guint count = 0;
  for (gsize i = 0; i < G_N_ELEMENTS(children); i++)
    count += gtk_widget_get_visible(children[i]) != FALSE;
  gtk_widget_set_visible(self->switcher, count > 1);
}

static void show_lit(EverestGraphPane *pane, const Lit *lit)
{
  everest_graph_pane_set_view(pane, lit->view);
  everest_graph_pane_set_highlight(pane, lit->highlight);
}

static void on_drawn(gpointer owner, gpointer result, const GError *)
{
  EverestSuitePictures *self = owner;
  const Drawn *drawn = result;
  everest_graph_pane_set_title(self->test, drawn->name ? drawn->name : _("Test"));
  show_lit(self->test, &drawn->test);
  everest_graph_pane_set_model(self->model, drawn->model.view ? drawn->model.view->lts : NULL);
  everest_graph_pane_set_highlight(self->model, drawn->model.highlight);
  offer(self, self->model, drawn->model.view != NULL);
  if (drawn->test.view) {
    offer(self, self->test, TRUE);
    if (self->following || gtk_stack_get_visible_child(self->stack) == GTK_WIDGET(self->overview))
      gtk_stack_set_visible_child(self->stack, GTK_WIDGET(self->test));
  }
  if (drawn->name && !self->following && gtk_widget_get_visible(self->chart_panel))
    everest_sequence_chart_show_section(self->chart, drawn->name);
  self->following = FALSE;
  everest_free_later(result, drawn_free);
}

void everest_suite_pictures_show_row(EverestSuitePictures *self, const EverestSuiteOutcome *outcome,
                                     guint row)
{
  static const EverestWork WORK = {draw, on_drawn, request_free, drawn_free};
  set_title(self, self->model, outcome->tested || outcome->log ? _("Model") : _("IUT"));
  Request request = {everest_suite_outcome_ref(outcome), row};
  everest_runner_start(self->runner, &WORK, g_memdup2(&request, sizeof request));
}

void everest_suite_pictures_show_overview(EverestSuitePictures *self,
                                          const EverestSuiteOutcome *outcome)
{
  if (!outcome->overview)
    return;
  set_title(self, self->overview, outcome->overview->covered ? _("Coverage") : _("Multigraph"));
  everest_graph_pane_set_view(self->overview, outcome->overview);
  offer(self, self->overview, TRUE);
  offer(self, self->test, FALSE);
}

void everest_suite_pictures_show_model(EverestSuitePictures *self, const EverestLts *model)
{
  if (!model)
    return;
  set_title(self, self->model, _("Model"));
  everest_graph_pane_set_model(self->model, model);
  offer(self, self->model, TRUE);
  offer(self, self->test, FALSE);
}

EverestLiveFeed *everest_suite_pictures_start_chart(EverestSuitePictures *self, const char *tested)
{
  offer(self, self->chart_panel, TRUE);
  offer(self, self->test, FALSE);
  self->following = FALSE;
  return everest_live_feed_new(self->chart, tested);
}

void everest_suite_pictures_clear(EverestSuitePictures *self)
{
  everest_runner_abandon(self->runner);
  self->following = TRUE;
  everest_graph_pane_set_title(self->test, _("Test"));
  EverestGraphPane *panes[] = {self->test, self->model, self->overview};
  for (gsize i = 0; i < G_N_ELEMENTS(panes); i++) {
    everest_graph_pane_set_view(panes[i], NULL);
    offer(self, panes[i], panes[i] == self->test);
  }
  offer(self, self->chart_panel, FALSE);
}

static void everest_suite_pictures_class_init(EverestSuitePicturesClass *class)
{
  GtkWidgetClass *widget = GTK_WIDGET_CLASS(class);
  g_type_ensure(EVEREST_TYPE_GRAPH_PANE);
  g_type_ensure(EVEREST_TYPE_SEQUENCE_CHART);
  gtk_widget_class_set_template_from_resource(widget, EVEREST_UI("suite-pictures.ui"));
  EVEREST_BIND_CHILDREN(widget, EverestSuitePictures, stack, switcher, test, model, overview,
                        chart_panel, chart);
}

static void everest_suite_pictures_init(EverestSuitePictures *self)
{
  gtk_widget_init_template(GTK_WIDGET(self));
  self->runner = everest_runner_new(self);
  everest_suite_pictures_clear(self);
}
