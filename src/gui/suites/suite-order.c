#include "gui/suites/suite-order.h"

#include "generation/files/names.h"
#include "generation/symbolic/chart.h"
#include "jobs/coverage-views.h"
#include "jobs/suite-views.h"
#include "report/gate-report.h"
#include "report/generate-report.h"

constexpr int MOST_LISTED = 1000000;

static void models_clear(EverestOrderModels *self)
{
  g_clear_pointer(&self->paths, g_ptr_array_unref);
  g_clear_pointer(&self->model, everest_lts_unref);
}

void everest_suite_order_free(EverestSuiteOrder *self)
{
  models_clear(&self->specification);
  models_clear(&self->implementation);
  everest_label_options_clear(&self->labels);
  g_clear_pointer(&self->feed, everest_live_feed_free);
  g_ptr_array_unref(self->strings);
  g_free(self);
}

GPtrArray *everest_suite_request_list_auxiliary_files(const EverestSuiteOrder *self)
{
  const char *const candidates[] = {self->log_path, self->log_check.map, self->live.map,
                                    self->gates.known_faults_path};
  GPtrArray *paths = everest_strings_new();
  for (gsize i = 0; i < G_N_ELEMENTS(candidates); i++)
    if (candidates[i])
      g_ptr_array_add(paths, g_strdup(candidates[i]));
  return paths;
}

EverestSuiteOutcome *everest_suite_outcome_ref(const EverestSuiteOutcome *self)
{
  return g_atomic_rc_box_acquire((EverestSuiteOutcome *)self);
}

static void outcome_clear(gpointer data)
{
  EverestSuiteOutcome *self = data;
  g_clear_pointer(&self->generated, everest_generate_result_free);
  g_clear_pointer(&self->run, everest_run_result_free);
  g_clear_pointer(&self->tested, everest_live_test_result_free);
  g_clear_pointer(&self->log_check, everest_check_log_result_free);
  g_clear_pointer(&self->model, everest_lts_unref);
  g_clear_pointer(&self->overview, everest_view_unref);
  g_ptr_array_unref(self->warnings);
}

void everest_suite_outcome_unref(EverestSuiteOutcome *self)
{
  g_atomic_rc_box_release_full(self, outcome_clear);
}

/* Components go by their paths, since a job composes them itself. */
static EverestModelInput *inputs_of(const EverestOrderModels *models)
{
  EverestModelInput *inputs =
      everest_model_inputs_new((char **)models->paths->pdata, models->paths->len);
  if (models->paths->len == 1)
    inputs[0].model = models->model;
  return inputs;
}

static gboolean generate(const EverestSuiteOrder *self, EverestSuiteOutcome *outcome,
                         EverestBudget *budget, GError **error)
{
  g_autofree EverestModelInput *inputs = inputs_of(&self->specification);
  EverestGenerateRequest request = self->generation.request;
  const char *directory = self->generation.output_directory;
  request.specifications = inputs;
  request.specification_count = self->specification.paths->len;
  request.labels = &self->labels;
  request.listed = self->action == EVEREST_SUITE_GENERATE ? MOST_LISTED : 0;
  if (self->action != EVEREST_SUITE_GENERATE && !directory)
    request.purposes = 0;
  outcome->generated = everest_generate(&request, budget, error);
  if (!outcome->generated)
    return FALSE;
  everest_generate_warn_of_deadlocks(outcome->generated);
  everest_strings_extend(outcome->warnings, outcome->generated->warnings);
  return !directory || everest_generate_save(outcome->generated, directory, budget, error);
}

/* "Run TPs" on a whole suite's folder means the test purposes in it, not its multigraph. */
static char *path_to_run(const EverestSuiteOrder *self)
{
  if (self->action != EVEREST_SUITE_RUN_FOLDER)
    return g_strdup(self->multigraph_path);
  g_autofree char *below = g_build_filename(self->tests_directory, EVEREST_PURPOSES_FOLDER, NULL);
  return g_strdup(g_file_test(below, G_FILE_TEST_IS_DIR) ? below : self->tests_directory);
}

/* The verdict only counts the known faults, so this names those that can be removed. */
static void warn_of_resolved_faults(const EverestGateResult *gates, GPtrArray *warnings)
{
  for (guint i = 0; gates->known_faults && i < gates->known_faults->len; i++) {
    const EverestKnownFault *fault = gates->known_faults->pdata[i];
    if (fault->status == EVEREST_KNOWN_FAULT_GONE || fault->status == EVEREST_KNOWN_FAULT_OBSOLETE)
      g_ptr_array_add(warnings, everest_known_fault_format_status(fault));
  }
}

static gboolean run(const EverestSuiteOrder *self, EverestSuiteOutcome *outcome,
                    EverestBudget *budget, GError **error)
{
  g_autofree EverestModelInput *inputs = inputs_of(&self->implementation);
  g_autofree char *path = outcome->generated ? NULL : path_to_run(self);
  EverestRunRequest request = {
      .suite_path = path,
      .suite = outcome->generated ? outcome->generated->suite : NULL,
      .implementations = inputs,
      .implementation_count = self->implementation.paths->len,
      .live = everest_live_options_name(&self->live) ? &self->live : NULL,
      .labels = &self->labels,
      .options = self->run,
      .gates = self->gates,
  };
  request.options.listed = MOST_LISTED;
  outcome->run = everest_run(&request, budget, error);
  if (!outcome->run)
    return FALSE;
  everest_strings_extend(outcome->warnings, outcome->run->warnings);
  const EverestRunRow *first = outcome->run->rows->pdata[0];
  if (outcome->run->rows->len == 1)
    warn_of_resolved_faults(&first->gates, outcome->warnings);
  outcome->model = first->model ? everest_lts_ref(first->model) : NULL;
  return TRUE;
}

/* A composition goes by its own path: a job would read the first component's file as the chart. */
static EverestModelInput get_specification(const EverestSuiteOrder *self)
{
  const EverestOrderModels *models = &self->specification;
  bool is_composed = models->model && models->paths->len > 1;
  return (EverestModelInput){is_composed ? models->model->path : models->paths->pdata[0],
                             models->model};
}

/* The coverage of a chart with data is by its drawn transitions, not by the unfolded model's. */
static EverestView *create_log_coverage_view(const EverestSuiteOrder *self,
                                             const EverestCoverage *coverage)
{
  EverestModelInput specification = get_specification(self);
  g_autoptr(EverestSymbolicChart) chart =
      everest_symbolic_chart_try_open(specification.path, &self->labels, nullptr);
  if (chart)
    return everest_chart_coverage_view_new(chart, coverage);
  return specification.model ? everest_model_coverage_view_new(specification.model, coverage)
                             : nullptr;
}

static bool check_log(const EverestSuiteOrder *self, EverestSuiteOutcome *outcome,
                      EverestBudget *budget, GError **error)
{
  const EverestOrderModels *specification = &self->specification;
  const char *const paths[] = {self->log_path, nullptr};
  EverestCheckLogRequest request = self->log_check;
  request.specification = get_specification(self);
  request.labels = &self->labels;
  request.logs = paths;
  outcome->log_check = everest_check_log(&request, budget, error);
  if (!outcome->log_check)
    return false;
  outcome->log = outcome->log_check->logs->pdata[0];
  everest_strings_extend(outcome->warnings, outcome->log_check->warnings);
  outcome->model = specification->model ? everest_lts_ref(specification->model) : nullptr;
  outcome->overview = create_log_coverage_view(self, &outcome->log->coverage);
  return true;
}

static gboolean test_on_the_fly(const EverestSuiteOrder *self, EverestSuiteOutcome *outcome,
                                EverestBudget *budget, GError **error)
{
  const EverestOrderModels *specification = &self->specification;
  g_autofree EverestModelInput *inputs = inputs_of(&self->implementation);
  const EverestLiveTestRequest request = {
      .specification = get_specification(self),
      .implementation = inputs[0],
      .labels = &self->labels,
      .live = &self->live,
      .walk = self->walk,
      .gates = self->gates,
  };
  outcome->tested = everest_live_test(&request, budget, error);
  if (!outcome->tested)
    return FALSE;
  everest_strings_extend(outcome->warnings, outcome->tested->warnings);
  warn_of_resolved_faults(&outcome->tested->gates, outcome->warnings);
  outcome->model = specification->model ? everest_lts_ref(specification->model) : nullptr;
  outcome->overview = everest_view_ref(outcome->tested->coverage_view);
  return TRUE;
}

/* Outside the budget: a run that was stopped still shows what it covered. */
static EverestView *overview_of(const EverestSuiteOutcome *outcome)
{
  const EverestSuite *suite = outcome->run ? outcome->run->suite : outcome->generated->suite;
  const EverestRunRow *row =
      outcome->run && outcome->run->rows->len == 1 ? outcome->run->rows->pdata[0] : NULL;
  bool has_coverage = row && row->run && row->run->coverage;
  if (has_coverage && (suite->chart || (suite->timed_chart && row->live)))
    return everest_chart_coverage_view_new(everest_suite_get_chart(suite), row->run->coverage);
  if (has_coverage)
    return everest_model_coverage_view_new(everest_suite_get_oracle(suite), row->run->coverage);
  if (suite->multigraph)
    return everest_multigraph_view(suite->multigraph);
  if (suite->kind != EVEREST_SUITE_TRACES)
    return NULL;
  return row && !row->run ? NULL
                          : everest_suite_coverage_view(suite, row ? row->run : NULL, NULL, NULL);
}

EverestSuiteOutcome *everest_suite_order_fulfil(const EverestSuiteOrder *self,
                                                EverestBudget *budget, GError **error)
{
  g_autoptr(EverestSuiteOutcome) outcome = g_atomic_rc_box_new0(EverestSuiteOutcome);
  outcome->warnings = everest_strings_new();
  if (self->action == EVEREST_SUITE_CHECK_LOG)
    return check_log(self, outcome, budget, error) ? g_steal_pointer(&outcome) : nullptr;
  if (self->action == EVEREST_SUITE_TEST_ON_THE_FLY)
    return test_on_the_fly(self, outcome, budget, error) ? g_steal_pointer(&outcome) : NULL;
  if ((self->action <= EVEREST_SUITE_GENERATE_AND_RUN && !generate(self, outcome, budget, error)) ||
      (self->action >= EVEREST_SUITE_GENERATE_AND_RUN && !run(self, outcome, budget, error)))
    return NULL;
  outcome->overview = overview_of(outcome);
  return g_steal_pointer(&outcome);
}
