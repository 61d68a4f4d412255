#include "jobs/generate.h"

#include "base/error.h"
#include "base/i18n.h"
#include "generation/complete/complete.h"
#include "generation/cover/cover.h"
#include "generation/files/folder.h"
#include "generation/offline-paths.h"
#include "generation/purpose/purpose.h"
#include "generation/symbolic/cover.h"
#include "jobs/internal/tested-model.h"
#include "parser/graphwalker/graphwalker.h"
#include "parser/statechart/requirements.h"

constexpr guint32 MAX_ORACLE_TRANSITIONS = 200000;

constexpr gsize MAX_PLANNED_EDGES = 10000;

typedef struct {
  const EverestGenerateRequest *request;
  const EverestTestedModel *specification;
  EverestGenerateResult *result;
  EverestBudget *budget;
} Job;

const char *everest_method_name(EverestMethod method)
{
  static const char *const NAMES[] = {"multigraph", "complete", "cover", "purpose"};
  return NAMES[method];
}

void everest_generate_result_free(EverestGenerateResult *self)
{
  g_clear_pointer(&self->suite, everest_suite_unref);
  g_clear_pointer(&self->composed, everest_compose_result_free);
  g_ptr_array_unref(self->tests);
  g_ptr_array_unref(self->sources);
  g_ptr_array_unref(self->warnings);
  g_clear_pointer(&self->offline_paths, g_ptr_array_unref);
  g_clear_pointer(&self->covered_requirements, g_ptr_array_unref);
  g_clear_pointer(&self->uncovered_requirements, g_ptr_array_unref);
  g_free(self->folder);
  g_free(self);
}

static gboolean compose(Job *job, GError **error)
{
  const EverestGenerateRequest *request = job->request;
  const EverestComposeRequest components = {request->specifications, request->specification_count,
                                            request->labels, .buffers = request->buffers};
  EverestComposeResult *composed = everest_compose(&components, job->budget, error);
  if (!composed)
    return FALSE;
  job->result->composed = composed;
  everest_strings_extend(job->result->warnings, composed->warnings);
  return TRUE;
}

static EverestSuite *by_multigraph(const Job *job, const EverestLts *specification, GError **error)
{
  guint32 bound = job->request->max_states ? job->request->max_states : specification->state_count;
  return everest_suite_new_multigraph(specification, bound, job->budget, error);
}

static EverestSuite *by_complete(const Job *job, const EverestLts *specification, GError **error)
{
  g_autoptr(EverestCompleteSuite) complete =
      everest_complete_suite(specification, job->request->extra_states, job->budget, error);
  EverestSuite *suite = complete ? everest_suite_new_traces(specification, &complete->tests, NULL,
                                                            NULL, job->budget, error)
                                 : NULL;
  if (suite) {
    suite->mealy_bound = complete->max_states;
    suite->is_partial = complete->is_partial;
    job->result->minimal_states = complete->minimal_states;
  }
  if (suite && complete->is_bound_lowered)
    everest_strings_add(
        job->result->warnings,
        _("So many states are indistinguishable by specified inputs that a suite for "
          "%s states would be too large; its bound is lowered to %s."),
        everest_count(complete->minimal_states).text, everest_count(complete->max_states).text);
  return suite;
}

static EverestSuite *by_cover(const Job *job, const EverestLts *specification, GError **error)
{
  EverestGenerateResult *result = job->result;
  g_autoptr(EverestCover) cover =
      result->composed ? everest_cover_network(result->composed->network, specification,
                                               result->depth, job->budget, error)
                       : everest_cover(specification, (EverestCoverOptions){.depth = result->depth},
                                       job->budget, error);
  if (!cover)
    return NULL;
  result->covered = cover->covered;
  result->sequence_count = cover->sequence_count;
  result->unreachable = cover->unreachable;
  result->interactions = cover->interactions;
  return everest_suite_new_traces(specification, &cover->tests, cover->covers, NULL, job->budget,
                                  error);
}

/* `suite` may be null, and is returned. */
static EverestSuite *record_initial_output(EverestSuite *suite, const EverestLts *specification)
{
  if (suite && specification && specification->initial_output != EVEREST_TAU)
    suite->initial_output =
        g_strdup(everest_alphabet_text(specification->alphabet, specification->initial_output));
  return suite;
}

static EverestSuite *from_whole_model(const Job *job, GError **error)
{
  g_autoptr(EverestLts) specification =
      everest_tested_model_load(job->specification, true, job->budget, error);
  if (!specification)
    return NULL;
  everest_strings_extend(job->result->warnings, specification->notes);
  EverestMethod method = job->request->method;
  auto generate = method == EVEREST_METHOD_MULTIGRAPH ? by_multigraph
                  : method == EVEREST_METHOD_COMPLETE ? by_complete
                                                      : by_cover;
  return record_initial_output(generate(job, specification, error), specification);
}

/* A chart with data is covered as drawn if it does not unfold, or if a program must be timed. */
static EverestSuite *generate_without_purpose(const Job *job, GError **error)
{
  EverestGenerateResult *result = job->result;
  const EverestSymbolicChart *chart = job->specification->chart;
  if (!chart || job->request->method != EVEREST_METHOD_COVER)
    return from_whole_model(job, error);
  if (result->depth > 1 && chart->is_large) {
    everest_error_in_field(
        error, "depth",
        _("a depth above 1 needs the unfolded chart, and this chart's domains are "
          "too large; narrow them, or cover it at depth 1"));
    return nullptr;
  }
  if (result->depth > 1)
    return from_whole_model(job, error);
  /* GraphWalker's edge coverage counts edges as drawn, which only the slower planner does. */
  bool covers_edges = everest_chart_is_graphwalker(chart->chart) &&
                      (!chart->chart->data->is_plain || chart->chart->requirements.len ||
                       chart->chart->transitions.len <= MAX_PLANNED_EDGES);
  if (!chart->is_large && !chart->timers.len && !covers_edges) {
    g_autoptr(GError) cause = nullptr;
    EverestSuite *suite = from_whole_model(job, &cause);
    if (!g_error_matches(cause, EVEREST_ERROR, EVEREST_ERROR_LIMIT) ||
        !everest_budget_check(job->budget, nullptr)) {
      if (cause)
        g_propagate_error(error, g_steal_pointer(&cause));
      return suite;
    }
  }
  return everest_cover_chart(chart, &result->covered, &result->unreachable, result->warnings,
                             job->budget, error);
}

static EverestLts *load_purpose(const Job *job, GError **error)
{
  const char *path = job->request->purpose;
  if (path && *path) {
    everest_strings_add(job->result->sources, "%s", path);
    return everest_model_input_load((EverestModelInput){.path = path}, "purpose",
                                    &(EverestLabelOptions){.type = EVEREST_MODEL_LTS}, job->budget,
                                    error);
  }
  everest_error_in_field(error, "purpose",
                         _("this method needs a test purpose; name its file (--purpose)"));
  return NULL;
}

/* The specification is not unfolded: it may be infinite. */
static EverestSuite *by_purpose(const Job *job, GError **error)
{
  const EverestGenerateRequest *request = job->request;
  g_autoptr(EverestLts) purpose = load_purpose(job, error);
  if (!purpose)
    return NULL;
  g_autoptr(EverestSource) source =
      everest_tested_model_open(job->specification, true, job->budget, error);
  g_autoptr(EverestPurposeTest) made =
      source ? everest_purpose_test(source, purpose, request->complete_graph, job->budget, error)
             : NULL;
  EverestTest *test = made ? everest_test_new_for_graph(made->test, error) : NULL;
  if (!test)
    return NULL;
  everest_strings_extend(job->result->warnings, source->notes);
  everest_strings_extend(job->result->warnings, made->warnings);
  job->result->complete_graph = request->complete_graph;
  GPtrArray *tests = g_ptr_array_new_with_free_func((GDestroyNotify)everest_test_unref);
  g_ptr_array_add(tests, test);
  EverestSuite *suite = everest_suite_new_graphs(tests);
  if (source->lts && everest_lts_edge_count(source->lts) <= MAX_ORACLE_TRANSITIONS)
    suite->oracle = everest_lts_ref(source->lts);
  return record_initial_output(suite, source->lts);
}

static gboolean list_tests(const Job *job, GError **error)
{
  EverestGenerateResult *result = job->result;
  EverestSelection selection = {.tests = result->suite->multigraph ? job->request->purposes : 0};
  if (result->suite->multigraph && selection.tests == 0)
    return TRUE;
  result->count = everest_suite_count(result->suite, selection);
  if (result->suite->multigraph && !everest_suite_check_purposes(result->count, error))
    return FALSE;
  g_autoptr(EverestSuiteCursor) cursor = everest_suite_cursor_new(result->suite, selection);
  while (TRUE) {
    g_autoptr(EverestTest) test = NULL;
    if (!everest_suite_cursor_next(cursor, &test, job->budget, error))
      return FALSE;
    if (!test)
      return TRUE;
    result->inputs += everest_test_count_inputs(test);
    if (result->tests->len < job->request->listed)
      g_ptr_array_add(result->tests, g_steal_pointer(&test));
  }
}

static bool has_timed_component(const Job *job)
{
  const EverestGenerateRequest *request = job->request;
  for (gsize i = 0; job->result->composed && i < request->specification_count; i++) {
    g_autoptr(EverestSymbolicChart) chart = everest_symbolic_chart_try_open(
        request->specifications[i].path, &(EverestLabelOptions){}, job->budget);
    if (chart && chart->timers.len)
      return true;
  }
  return false;
}

/* The tests of an unfolded chart do not show when its timers start, so the chart goes with them. */
static void attach_timers(const Job *job)
{
  const EverestSymbolicChart *chart = job->specification->chart;
  EverestSuite *suite = job->result->suite;
  if (chart && chart->timers.len && !suite->chart)
    suite->timed_chart = everest_symbolic_chart_ref(chart);
  if (job->specification->has_unsupported_timers || has_timed_component(job))
    everest_strings_add(
        job->result->warnings,
        _("This suite sends time events as inputs. A program is timed only by a "
          "single chart, whose label options hide at most outputs without parameters."));
}

static void warn_about_omitted_edges(const EverestChart *chart, const EverestKeyTable *taken,
                                     GPtrArray *warnings)
{
  g_auto(EverestKeyTable) seen = {};
  for (gsize i = 0; i < taken->keys.len; i++)
    everest_key_table_add(&seen, chart->routes.data[taken->keys.data[i]].edge);
  g_autoptr(GPtrArray) names = everest_strings_new();
  for (gsize i = 0; i < chart->routes.len; i++) {
    guint32 edge = chart->routes.data[i].edge;
    if (edge == EVEREST_NONE || everest_key_table_find(&seen, edge) != EVEREST_NONE)
      continue;
    everest_key_table_add(&seen, edge);
    everest_strings_add(names, "%s",
                        everest_chart_element_get_display_name(chart->elements.data[edge]));
  }
  g_autofree char *listed = everest_strings_summarise(names, EVEREST_CHART_MOST_NOTED);
  if (names->len)
    everest_strings_add(warnings, _("Edges on no offline path: %s."), listed);
}

/* Finds the offline paths, and the requirements on them. */
static bool find_offline_paths(const Job *job, GError **error)
{
  EverestGenerateResult *result = job->result;
  const EverestSuite *suite = result->suite;
  if (result->method != EVEREST_METHOD_COVER)
    return true;
  const EverestChart *chart =
      suite->chart ? suite->chart->chart : everest_lts_get_chart(suite->specification);
  if (chart && !everest_chart_is_graphwalker(chart))
    chart = nullptr;
  bool writes_paths = job->request->format == EVEREST_SUITE_FORMAT_GRAPHWALKER;
  if (!writes_paths && !(chart && chart->requirements.len))
    return true;
  g_auto(EverestKeyTable) taken = {};
  g_autoptr(GPtrArray) paths = everest_suite_format_offline_paths(
      suite, chart, writes_paths, &taken, job->budget, writes_paths ? error : nullptr);
  if (!paths)
    return !writes_paths && everest_budget_check(job->budget, error);
  if (chart)
    everest_chart_list_requirements(chart, &taken, &result->covered_requirements,
                                    &result->uncovered_requirements);
  if (chart && writes_paths)
    warn_about_omitted_edges(chart, &taken, result->warnings);
  if (writes_paths)
    result->offline_paths = g_steal_pointer(&paths);
  return true;
}

EverestGenerateResult *everest_generate(const EverestGenerateRequest *request,
                                        EverestBudget *budget, GError **error)
{
  g_autoptr(EverestGenerateResult) result = g_new(EverestGenerateResult, 1);
  *result = (EverestGenerateResult){
      .method = request->method,
      .depth = MAX(request->depth, 1),
      .tests = g_ptr_array_new_with_free_func((GDestroyNotify)everest_test_unref),
      .sources = everest_strings_new(),
      .warnings = everest_strings_new(),
  };
  for (gsize i = 0; i < request->specification_count; i++)
    everest_strings_add(result->sources, "%s", request->specifications[i].path);
  if (request->depth > EVEREST_MAX_COVER_DEPTH) {
    everest_error_in_field(error, "depth", _("the depth is at most %d"), EVEREST_MAX_COVER_DEPTH);
    return nullptr;
  }
  g_auto(EverestTestedModel) specification = {};
  Job job = {request, &specification, result, budget};
  g_autofree char *joined_text = request->specification_count > 1
                                     ? everest_graphwalker_join_files(result->sources, budget)
                                     : nullptr;
  for (gsize i = 0; i < request->specification_count; i++)
    everest_graphwalker_list_includes(request->specifications[i].path, result->sources);
  if (!everest_suite_check_type(request->labels->type, error) ||
      (request->specification_count > 1 && !joined_text && !compose(&job, error)))
    return NULL;
  EverestModelInput input = result->composed
                                ? (EverestModelInput){.model = result->composed->composition->model}
                                : request->specifications[0];
  if (joined_text)
    everest_tested_model_init_for_text(&specification, "models.json", g_steal_pointer(&joined_text),
                                       "specification", request->labels, budget);
  else if (!everest_tested_model_init(&specification, input, "specification", request->labels,
                                      budget, error))
    return NULL;
  result->suite = request->method == EVEREST_METHOD_PURPOSE ? by_purpose(&job, error)
                                                            : generate_without_purpose(&job, error);
  if (!result->suite || !list_tests(&job, error) || !find_offline_paths(&job, error))
    return NULL;
  attach_timers(&job);
  result->suite->labels = everest_label_options_copy(request->labels);
  return g_steal_pointer(&result);
}

gboolean everest_generate_save(EverestGenerateResult *self, const char *folder,
                               EverestBudget *budget, GError **error)
{
  const EverestSaveRequest request = {self->suite, folder, self->count, self->sources,
                                      self->offline_paths};
  if (!everest_suite_save(&request, budget, error))
    return FALSE;
  self->folder = g_strdup(folder);
  return TRUE;
}
