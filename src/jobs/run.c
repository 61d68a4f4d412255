#include "jobs/run.h"

#include "base/i18n.h"
#include "base/parallel.h"
#include "execution/continuation.h"
#include "execution/gates/model-coverage.h"
#include "execution/tested-part.h"
#include "jobs/internal/batch.h"
#include "jobs/internal/gates.h"
#include "model/label-list.h"
#include "parser/format.h"
#include "verification/comparable.h"

typedef struct {
  const EverestRunRequest *request;
  EverestRunResult *result;
  EverestBudget *budget;
  EverestRunOptions options;
  EverestBatch *batch;
  const EverestGates *gates;
} Job;

static void free_row(gpointer data)
{
  EverestRunRow *row = data;
  g_free(row->implementation);
  everest_learned_bound_clear(&row->learned);
  g_clear_pointer(&row->model, everest_lts_unref);
  g_clear_pointer(&row->run, everest_suite_run_free);
  g_clear_error(&row->error);
  everest_gate_result_clear(&row->gates);
  g_ptr_array_unref(row->warnings);
  g_free(row);
}

void everest_run_result_free(EverestRunResult *self)
{
  g_ptr_array_unref(self->rows);
  g_ptr_array_unref(self->warnings);
  g_clear_pointer(&self->suite, everest_suite_unref);
  g_free(self);
}

EverestOutcome everest_run_row_outcome(const EverestRunRow *row)
{
  return row->run ? everest_verdict_outcome(row->run->verdict)
                  : everest_outcome_of_error(row->error);
}

guint32 everest_run_row_bound(const EverestRunRow *row)
{
  return row->suite->multigraph ? row->suite->multigraph->max_states : row->suite->mealy_bound;
}

EverestJudgement everest_run_row_judge(const EverestRunRow *row)
{
  EverestRunFacts facts =
      row->run ? everest_suite_run_get_facts(row->run) : (EverestRunFacts){.is_interrupted = true};
  facts.state_bound = everest_run_row_bound(row);
  facts.state_count = row->states;
  return everest_judge_run(facts);
}

gboolean everest_run_row_is_complete(const EverestRunRow *row)
{
  return everest_run_row_judge(row).is_complete;
}

static EverestRunRow *add_row(const Job *job, const char *name, const EverestLts *model,
                              GPtrArray *owned_warnings)
{
  EverestRunRow *row = g_new(EverestRunRow, 1);
  *row = (EverestRunRow){.suite = job->result->suite,
                         .implementation = g_strdup(name),
                         .model = model ? everest_lts_ref(model) : NULL,
                         .warnings = owned_warnings,
                         .gates = everest_gates_create_result(job->gates)};
  g_ptr_array_add(job->result->rows, row);
  return row;
}

/* Null unless the suite has its specification. */
static EverestSource *open_specification(const EverestSuite *suite)
{
  const EverestLts *specification = everest_suite_get_oracle(suite);
  return specification ? everest_source_new_for_lts(specification) : nullptr;
}

/* Tests that promise nothing about the size of a model need only a part of an infinite one. */
static EverestLts *load_with(const Job *job, const EverestRunRow *row,
                             const EverestLabelOptions *labels, EverestBudget *budget,
                             GError **error)
{
  if (row->model || everest_run_row_bound(row) || labels->type != EVEREST_MODEL_IOLTS ||
      !*row->implementation)
    return everest_model_input_load_for_testing(
        (EverestModelInput){row->implementation, row->model}, "implementation", labels, budget,
        error);
  g_autoptr(EverestSource) source = everest_model_input_open_for_testing(
      (EverestModelInput){.path = row->implementation}, "implementation", labels, budget, error);
  if (source && source->alphabet->format->may_be_infinite)
    return everest_tested_part(row->suite, &job->options, source, budget, error);
  EverestLts *model = source ? everest_source_explore(source, budget, error) : nullptr;
  if (model && !model->path)
    model->path = g_strdup(row->implementation);
  if (!model)
    everest_error_blame(error, "implementation");
  return model;
}

/* The label options with which the suite was generated stand in for those that are not given; its
 * directions only where the file has none of its own. */
static EverestLts *load(const Job *job, const EverestRunRow *row, EverestBudget *budget,
                        GError **error)
{
  const EverestLabelOptions *saved = &row->suite->labels;
  EverestLabelOptions labels = everest_label_options_or(job->request->labels, saved);
  if (!everest_label_options_give_directions(job->request->labels) &&
      everest_label_options_give_directions(saved)) {
    EverestLabelOptions own = labels;
    own.inputs = own.outputs = own.io_file = NULL;
    EverestLts *model = load_with(job, row, &own, budget, NULL);
    if (model)
      return model;
  }
  return load_with(job, row, &labels, budget, error);
}

/* Tests that come without their specification mention only the inputs that they send. */
static gboolean compare_labels(EverestRunRow *row, const EverestAlphabet *own, GError **error)
{
  const EverestAlphabet *tested = row->suite->alphabet;
  g_autoptr(GArray) labels = g_array_new(FALSE, FALSE, sizeof(EverestLabel));
  g_array_append_vals(labels, tested->labels + 1, tested->count - 1);
  for (EverestLabelId id = 1; id < own->count; id++)
    if (everest_alphabet_is_input(own, id))
      g_array_append_val(labels, own->labels[id]);
  g_autoptr(EverestAlphabet) widened =
      everest_alphabet_new(tested->type, (const void *)labels->data, labels->len, NULL);
  return everest_alphabets_comparable(row->suite->specification ? tested : widened, own,
                                      row->warnings, error);
}

/* The implementation answers at random, as in `test`, since its values cannot be enumerated. */
static bool run_chart_suite(const Job *job, EverestRunRow *row, EverestBudget *budget,
                            GError **error)
{
  EverestLabelOptions labels = everest_label_options_or(job->request->labels, &row->suite->labels);
  g_autoptr(EverestSymbolicChart) chart =
      everest_symbolic_chart_try_open(row->implementation, &labels, budget);
  g_autoptr(EverestLts) model = chart ? nullptr
                                      : everest_model_input_load_for_testing(
                                            (EverestModelInput){row->implementation, row->model},
                                            "implementation", &labels, budget, error);
  if (!chart && !(model && everest_suite_check_type(model->alphabet->type, error)))
    return false;
  everest_learned_bound_add(&row->learned, model, row->suite->alphabet);
  const EverestLiveOptions options = {};
  g_autoptr(GPtrArray) sessions = everest_test_sessions_new_for_sut(
      chart ? everest_sut_new_for_chart(chart, 1) : everest_sut_new_for_model(model, 1), &options);
  row->run = everest_suite_run_on_sessions(row->suite, sessions, job->options, budget);
  return true;
}

static void run_model(Job *job, EverestRunRow *row, EverestBudget *budget, GError **error)
{
  if (!*error && row->suite->chart && run_chart_suite(job, row, budget, error))
    return;
  g_autoptr(EverestLts) model = *error ? NULL : load(job, row, budget, error);
  if (!model || !everest_suite_check_type(model->alphabet->type, error) ||
      !compare_labels(row, model->alphabet, error)) {
    row->error = g_error_copy(*error);
    return;
  }
  everest_strings_extend(row->warnings, model->notes);
  everest_learned_bound_add(&row->learned, model, row->suite->alphabet);
  row->states = everest_suite_count_states(row->suite, model);
  g_auto(EverestModelCoverage) coverage = {everest_suite_get_oracle(row->suite), model,
                                           .budget = budget};
  const EverestGateOptions *gates = &job->gates->options;
  bool measures_coverage =
      coverage.specification &&
      (gates->measures_coverage || gates->min_coverage > 0 || job->options.fault_registry);
  if (measures_coverage) {
    job->options.observer = everest_model_coverage_add_result;
    job->options.observer_data = &coverage;
  }
  row->run = everest_suite_run_on_model(row->suite, model, &job->options, budget);
  const EverestFormat *format = model->alphabet->format;
  if (row->model || everest_run_row_bound(row) || !format || !format->may_be_infinite ||
      model->state_count <= EVEREST_WHOLE_PART_STATES) {
    everest_continue_on_model(row->run, row->suite, model, &job->options, budget);
  } else if (row->run->diverted_count && row->run->verdict == EVEREST_VERDICT_PASS) {
    everest_error_set(
        &row->run->error, EVEREST_ERROR_LIMIT,
        _("some tests left their trace, and the model is too large to follow from there"));
    everest_suite_run_update_verdict(row->run);
  }
  if (measures_coverage)
    everest_model_coverage_finish(&coverage, row->run);
  if (job->result->rows->len == 1 && !row->model)
    row->model = g_steal_pointer(&model);
}

static void run_gated_model(gsize index, EverestBudget *budget, gpointer data)
{
  Job job = *(const Job *)data;
  EverestRunRow *row = job.result->rows->pdata[index];
  GError **error = &job.batch->entries.data[index].error;
  g_autoptr(EverestSource) source = open_specification(row->suite);
  g_autoptr(EverestFaultRegistry) registry = nullptr;
  if (!*error && everest_gates_create_registry(job.gates, &row->gates, source, row->suite->chart,
                                               &registry, budget, error))
    job.options.fault_registry = registry;
  run_model(&job, row, budget, error);
}

/* A program cannot be run as a product, and a multigraph has no end in practice. */
static void bound_live_run(Job *job)
{
  const EverestSuite *suite = job->result->suite;
  if (!job->request->live || !suite->multigraph || job->options.selection.tests)
    return;
  job->options.selection.tests = EVEREST_DEFAULT_LIVE_PURPOSES;
  job->options.covers_model = TRUE;
}

static gboolean check_selection(const Job *job, GError **error)
{
  EverestSelection selection = job->options.selection;
  guint64 count = everest_suite_count(job->result->suite, selection);
  if (count == 0)
    everest_strings_add(job->result->warnings, _("This shard holds no test."));
  if (count <= EVEREST_MAX_TESTS_RUN || (selection.tests == 0 && selection.shards <= 1))
    return TRUE;
  return everest_error_in_field(
      error, "tests",
      _("more than %s tests cannot be run one by one; ask for fewer (--tests), or "
        "run the whole suite against a model, unsharded"),
      everest_count(EVEREST_MAX_TESTS_RUN).text);
}

static gboolean run_models(Job job, GError **error)
{
  g_auto(EverestBatch) batch =
      everest_batch_expand(job.request->implementations, job.request->implementation_count);
  job.batch = &batch;
  for (gsize i = 0; i < batch.entries.len; i++) {
    const EverestBatchEntry *entry = &batch.entries.data[i];
    add_row(&job, entry->path, entry->model, g_ptr_array_ref(entry->warnings));
  }
  everest_parallel_for_stage(batch.entries.len, run_gated_model, &job, job.budget,
                             N_("checking implementations"));
  return everest_batch_finish(&batch, job.result->warnings, error);
}

static gboolean check_log(const EverestLiveOptions *live, const EverestSuite *suite, GError **error)
{
  for (guint i = 0; live->log && suite->tests && i < suite->tests->len; i++)
    if (!everest_live_options_check_log(live, ((EverestTest *)suite->tests->pdata[i])->path, error))
      return FALSE;
  return everest_live_options_check_log(live, suite->path, error) &&
         everest_live_options_check_log(
             live, suite->specification ? suite->specification->path : NULL, error);
}

/* A suite has no hidden labels left, so only the program's outputs show that an entry is right. */
static void warn_of_unused_hidden_entries(const GPtrArray *sessions, EverestRunResult *result)
{
  g_auto(EverestLiveOptions) saved =
      everest_live_options_hiding(&(EverestLiveOptions){}, &result->suite->labels);
  g_autoptr(EverestLabelList) saved_list =
      everest_label_list_parse(saved.hidden, false, "", nullptr);
  g_autoptr(GPtrArray) saved_entries =
      saved_list ? everest_label_list_unmatched(saved_list, nullptr, 0) : everest_strings_new();
  g_autoptr(GPtrArray) unused = everest_strings_new();
  for (guint i = 0; i < sessions->len; i++) {
    const GPtrArray *entries =
        ((EverestTestSession *)sessions->pdata[i])->sut->mapper->unused_hidden_entries;
    if (i == 0)
      everest_strings_extend(unused, entries);
    for (guint k = unused->len; k-- > 0;)
      if (!everest_strings_contain(entries, unused->pdata[k]) ||
          everest_strings_contain(saved_entries, unused->pdata[k]))
        g_ptr_array_remove_index(unused, k);
  }
  everest_label_list_drop_optional_entries(unused);
  g_autofree char *text = everest_strings_join(unused, ", ");
  if (unused->len)
    everest_strings_add(
        result->warnings,
        _("%s in --internal or --silent hid nothing: the program gave no such output, or the suite tests it."),
        text);
}

static gboolean run_live(const Job *job, GError **error)
{
  EverestRunResult *result = job->result;
  const EverestLiveOptions *live = job->request->live;
  EverestLabelOptions labels =
      everest_label_options_or(job->request->labels, &result->suite->labels);
  g_auto(EverestLiveOptions) options = everest_live_options_hiding(live, &labels);
  /* --quiescence-after names the events of a chart, without values. */
  const EverestSymbolicChart *chart = everest_suite_get_chart(result->suite);
  g_autoptr(EverestSymbolicModel) model =
      chart ? everest_symbolic_model_new(chart, nullptr, nullptr) : nullptr;
  g_autoptr(GPtrArray) sessions =
      check_log(live, result->suite, error)
          ? everest_test_sessions_new(&options, model ? model->alphabet : result->suite->alphabet,
                                      error)
          : NULL;
  if (!sessions || (chart && !everest_sut_check_chart(
                                 ((EverestTestSession *)sessions->pdata[0])->sut, chart, error)))
    return FALSE;
  EverestRunRow *row = add_row(job, everest_live_options_name(live), NULL, everest_strings_new());
  row->live = TRUE;
  g_autoptr(EverestSource) source = open_specification(result->suite);
  g_autoptr(EverestFaultRegistry) registry = nullptr;
  if (!everest_gates_create_registry(job->gates, &row->gates, source, chart, &registry, job->budget,
                                     error))
    return FALSE;
  EverestRunOptions run_options = job->options;
  run_options.fault_registry = registry;
  row->run = everest_suite_run_on_sessions(result->suite, sessions, run_options, job->budget);
  everest_test_sessions_collect_warnings(sessions, result->warnings);
  if (!row->run->error)
    warn_of_unused_hidden_entries(sessions, result);
  return TRUE;
}

static bool prepare_gates(Job *job, EverestGates *gates, GError **error)
{
  const EverestGateOptions *options = &job->request->gates;
  EverestSuite *suite = job->result->suite;
  EverestLts *specification = suite->specification ? suite->specification : suite->oracle;
  if (specification && !job->request->suite)
    everest_restore_mealy_edges(specification);
  if (!specification && options->min_coverage > 0)
    return everest_error_in_field(
        error, "min-coverage",
        _("coverage cannot be measured, since these tests come without their specification"));
  job->gates = gates;
  job->options.keep_going |= options->known_faults_output_path != nullptr;
  return everest_gates_init(gates, options, job->request->live, job->budget, error);
}

static bool apply_gates(const Job *job, GError **error)
{
  g_autoptr(GPtrArray) results = g_ptr_array_new();
  bool is_interrupted = false;
  for (guint i = 0; i < job->result->rows->len; i++) {
    EverestRunRow *row = job->result->rows->pdata[i];
    g_ptr_array_add(results, &row->gates);
    is_interrupted |= !row->run || row->run->error;
    if (!row->run)
      continue;
    row->run->gates = &row->gates;
    row->run->lacks_guarantee = everest_learned_bound_lacks_guarantee(&row->learned);
    row->run->is_prediction = everest_learned_bound_is_missing(&row->learned);
    everest_suite_run_update_verdict(row->run);
  }
  return everest_gates_write_faults(job->gates, (const EverestGateResult *const *)results->pdata,
                                    results->len, is_interrupted, job->result->warnings, error);
}

EverestRunResult *everest_run(const EverestRunRequest *request, EverestBudget *budget,
                              GError **error)
{
  g_autoptr(EverestRunResult) result = g_new(EverestRunResult, 1);
  *result = (EverestRunResult){
      .suite = request->suite
                   ? everest_suite_ref(request->suite)
                   : everest_suite_open(request->suite_path, request->labels, budget, error),
      .rows = g_ptr_array_new_with_free_func(free_row),
      .warnings = everest_strings_new(),
  };
  if (!result->suite) {
    everest_error_blame(error, "suite");
    return NULL;
  }
  everest_strings_extend(result->warnings, result->suite->warnings);
  Job job = {request, result, budget, .options = request->options};
  bound_live_run(&job);
  g_auto(EverestGates) gates = {};
  if (!prepare_gates(&job, &gates, error) || !check_selection(&job, error) ||
      !(request->live ? run_live(&job, error) : run_models(job, error)) ||
      !apply_gates(&job, error))
    return NULL;
  return g_steal_pointer(&result);
}
