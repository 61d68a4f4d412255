#include "report/html-report.h"

#include "base/i18n.h"
#include "jobs/fault-view.h"
#include "report/check-causes.h"
#include "report/check-report.h"
#include "report/html.h"

constexpr int MOST_PICTURED_TESTS = 20; /* in one report */
constexpr int FIGURE_WIDTH = 520;
constexpr int FIGURE_HEIGHT = 440;

typedef struct {
  GString *page;
  EverestPicture *specification, *implementation; /* NULL without the model */
  guint pictured_tests;
  EverestBudget *budget;
} Report;

static EverestPicture *picture_of(const EverestLts *model)
{
  if (!model)
    return NULL;
  g_autoptr(EverestView) view = everest_view_new(model);
  return everest_picture_copy(
      &(EverestPicture){.model = view, .room = {FIGURE_WIDTH, FIGURE_HEIGHT}});
}

static void add_figure(const Report *self, EverestPicture *picture, const char *caption,
                       const EverestHighlight *highlight)
{
  if (!picture)
    return;
  g_clear_pointer(&picture->highlight, everest_highlight_unref);
  picture->highlight = highlight ? everest_highlight_copy(highlight) : NULL;
  everest_html_figure(self->page, picture, caption, self->budget);
}

static void add_figures(const Report *self, const EverestHighlight *specification,
                        const EverestHighlight *implementation)
{
  g_string_append(self->page, "<div class=\"figures\">\n");
  add_figure(self, self->specification, _("Model"), specification);
  add_figure(self, self->implementation, _("Implementation"), implementation);
  g_string_append(self->page, "</div>\n");
}

static void add_list(GString *page, const char *name, const GPtrArray *items, const char *separator)
{
  if (!items || !items->len)
    return;
  g_autofree char *list = everest_strings_join(items, separator);
  everest_html_fact(page, name, list);
}

static void add_test(Report *self, const EverestCheckRow *row, guint index)
{
  const EverestTestCase *test = row->conformance->tests->pdata[index];
  GString *page = self->page;
  g_autofree char *heading = g_strdup_printf(_("Test case %u"), index + 1);
  g_autofree char *trace = everest_trace_text(test->trace);
  g_autofree char *sentence = everest_test_case_sentence(row, test);
  g_string_append(page, "<section>\n");
  everest_html_element(page, "h3", heading);
  everest_html_element(page, "p", sentence);
  g_string_append(page, "<table>\n");
  everest_html_fact(page, _("Trace"), trace);
  add_list(page, _("Allowed"), test->allowed, ", ");
  add_list(page, _("Observed"), test->observed, ", ");
  add_list(page, _("Path in the model"), test->specification_states, " → ");
  add_list(page, _("Path in the implementation"), test->implementation_states, " → ");
  g_string_append(page, "</table>\n");

  /* A faulty word may go on past the point where the models part. */
  EverestHighlight expected = {.path = &test->specification_path, .allowed = test->allowed};
  EverestHighlight actual = {.path = &test->implementation_path,
                             .offending =
                                 test->kind == EVEREST_FAULT_OUTPUT ? test->observed : NULL};
  if (self->pictured_tests < MOST_PICTURED_TESTS)
    add_figures(self, &expected, &actual);
  else if (self->pictured_tests == MOST_PICTURED_TESTS)
    everest_html_element(page, "p", _("From here on, test cases are listed without pictures."));
  self->pictured_tests++;
  g_string_append(page, "</section>\n");
}

/* The test cases' paths run through this model, and use its label ids. */
static EverestLts *model_as_checked(const EverestCheckResult *result, const EverestCheckRow *row,
                                    EverestBudget *budget)
{
  EverestCheckOptions options = {.relation = result->relation,
                                 .input_enable = result->input_enable};
  if (!result->model || !row->model)
    return NULL;
  return everest_implementation_as_checked(result->model, row->model, &options, budget, NULL);
}

/* `model` is the implementation as checked, or NULL. */
static void add_causes(const Report *self, const EverestCheckRow *row, const EverestLts *model)
{
  const EverestFaultSummary *faults = row->conformance ? row->conformance->faults : nullptr;
  if (!faults || faults->tests->len < 2)
    return;
  g_autofree char *summary = everest_faults_format_summary(faults);
  everest_html_element(self->page, "h3", _("All faults"));
  everest_html_element(self->page, "p", summary);
  g_string_append(self->page, "<table>\n");
  for (guint i = 0; i < faults->causes->len; i++) {
    g_autofree char *title = everest_cause_format_title(row, i);
    g_autofree char *locations = everest_cause_format_locations(row, i);
    everest_html_fact(self->page, title, locations);
  }
  g_string_append(self->page, "</table>\n");
  if (!model)
    return;
  g_autoptr(EverestPicture) picture = g_new0(EverestPicture, 1);
  picture->model = everest_fault_view_new(faults, model);
  everest_html_figure(self->page, picture, _("Implementation"), self->budget);
}

static void add_row(Report *self, const EverestCheckResult *result, const EverestCheckRow *row)
{
  g_autoptr(EverestLts) model = model_as_checked(result, row, self->budget);
  g_autoptr(EverestPicture) implementation = picture_of(model);
  g_autofree char *sentence = everest_check_row_sentence(row);
  guint tests = row->conformance ? row->conformance->tests->len : 0;
  self->implementation = implementation;
  everest_html_element(self->page, "h2", row->implementation);
  everest_html_verdict(self->page, everest_check_row_outcome(row), sentence);
  add_causes(self, row, model);
  for (guint i = 0; i < tests; i++)
    add_test(self, row, i);
  if (!tests && implementation)
    add_figures(self, NULL, NULL);
  self->implementation = NULL;
}

char *everest_check_html(const EverestCheckResult *result, EverestBudget *budget)
{
  static const char *const relations[] = {[EVEREST_RELATION_IOCO] = "ioco",
                                          [EVEREST_RELATION_UIOCO] = "uioco",
                                          [EVEREST_RELATION_LANGUAGE] = N_("language-based")};
  g_autoptr(EverestPicture) specification = picture_of(result->model);
  Report self = {everest_html_begin(_("Conformance report")), specification, .budget = budget};
  g_string_append(self.page, "<table>\n");
  everest_html_fact(self.page, _("Model"), result->specification);
  everest_html_fact(self.page, _("Relation"), _(relations[result->relation]));
  if (result->desirable && *result->desirable)
    everest_html_fact(self.page, _("Desirable behavior"), result->desirable);
  if (result->undesirable && *result->undesirable)
    everest_html_fact(self.page, _("Undesirable behavior"), result->undesirable);
  if (result->input_enable)
    everest_html_fact(self.page, _("Implementation"),
                      _("with a loop for every input that it lacks"));
  g_string_append(self.page, "</table>\n");
  for (guint i = 0; i < result->rows->len; i++)
    add_row(&self, result, result->rows->pdata[i]);
  everest_html_warnings(self.page, result->warnings);
  return everest_html_finish(self.page);
}

char *everest_error_html(const GError *error)
{
  GString *page = everest_html_begin(_("Conformance report"));
  g_autofree char *sentence = everest_error_sentence(error);
  everest_html_verdict(page, everest_outcome_of_error(error), sentence);
  return everest_html_finish(page);
}
