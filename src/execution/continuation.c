#include "execution/continuation.h"

#include "base/i18n.h"
#include "execution/gates/fault-replay.h"
#include "execution/gates/model-search.h"
#include "execution/online/chart-target.h"
#include "execution/online/sut-target.h"
#include "execution/online/tester.h"
#include "generation/symbolic/cover.h"

/* What the tests of a live run have reached, and what they were meant to. */
typedef struct {
  const EverestLts *specification;
  EverestSuspension *suspension;
  EverestCoverage *covered, intended;
  EverestSymbolicModel *symbolic; /* in place of the first two */
} Progress;

/* Takes `test`, and moves `fault` into a further result. */
static void add_result(EverestSuiteRun *run, EverestTest *test, EverestCounterexample *fault)
{
  EverestTestResult *result = g_new(EverestTestResult, 1);
  *result =
      (EverestTestResult){.counterexample = *fault, .test = test, .verdict = EVEREST_VERDICT_FAIL};
  *fault = (EverestCounterexample){};
  result->states = g_steal_pointer(&result->implementation_states);
  g_clear_pointer(&result->specification_states, g_ptr_array_unref);
  g_ptr_array_add(run->results, result);
  run->counts[EVEREST_VERDICT_FAIL]++;
}

/* A suite of one trace. A timer whose guard is false is no input of the chart, so a trace with one
 * gives an empty test. */
static EverestSuite *create_suite(const EverestLts *specification, EverestSymbolicModel *symbolic,
                                  const GPtrArray *trace)
{
  g_auto(EverestTraces) traces = {};
  const EverestAlphabet *alphabet = symbolic ? symbolic->alphabet : specification->alphabet;
  for (guint i = 0; trace && i < trace->len; i++)
    everest_vec_push(&traces.labels, everest_alphabet_find(alphabet, trace->pdata[i]));
  everest_traces_end(&traces);
  if (!symbolic)
    return everest_suite_new_traces(specification, &traces, nullptr, nullptr, nullptr, nullptr);
  EverestSuite *suite =
      everest_suite_new_for_chart(symbolic, &traces, &(gsize){}, nullptr, nullptr);
  return suite || !trace ? suite : create_suite(nullptr, symbolic, nullptr);
}

static EverestTest *create_trace_test(const EverestLts *specification,
                                      EverestSymbolicModel *symbolic, const GPtrArray *trace,
                                      const char *name)
{
  g_autoptr(EverestSuite) suite = create_suite(specification, symbolic, trace);
  EverestTest *test = everest_test_ref(suite->tests->pdata[0]);
  test->path = g_strdup(name);
  return test;
}

static void add_fault(EverestSuiteRun *run, const EverestLts *specification,
                      EverestSymbolicModel *symbolic, EverestCounterexample *fault)
{
  add_result(run, create_trace_test(specification, symbolic, fault->trace, "continuation"), fault);
}

/* Between two Moore machines, the output that the tests leave out counts too. */
static void compare_initial_outputs(EverestSuiteRun *run, const EverestSuite *suite,
                                    const EverestLts *model, EverestFaultRegistry *registry)
{
  const char *observed = everest_alphabet_text(model->alphabet, model->initial_output);
  if (!suite->initial_output || model->initial_output == EVEREST_TAU ||
      g_str_equal(observed, suite->initial_output))
    return;
  EverestCounterexample fault = {.trace = everest_strings_new(),
                                 .allowed = everest_strings_new(),
                                 .observed = everest_strings_new()};
  g_ptr_array_add(fault.allowed, g_strdup(suite->initial_output));
  g_ptr_array_add(fault.observed, g_strdup(observed));
  if (!registry || everest_fault_registry_record(registry, &fault) != EVEREST_FAULT_KNOWN)
    add_result(run, create_trace_test(model, nullptr, fault.trace, "initial-output"), &fault);
  everest_counterexample_clear(&fault);
}

EverestConformance *everest_check_whole_model(const EverestLts *specification,
                                              const EverestLts *model, bool allow_refusals,
                                              EverestBudget *budget, GError **error)
{
  g_autoptr(EverestSpecification) prepared = everest_specification_new(specification);
  const EverestCheckOptions options = {.tests = 1, .allow_refusals = allow_refusals};
  return everest_conformance_check(prepared, model, &options, budget, error);
}

/* Without a specification, the tests themselves judge the model that ignores what it refuses. */
static void check_refusals_by_tests(EverestSuiteRun *run, const EverestSuite *suite,
                                    const EverestLts *model, EverestSelection selection,
                                    EverestBudget *budget)
{
  g_autoptr(EverestLts) enabled =
      everest_lts_input_enabled(model, suite->alphabet, budget, &run->error);
  if (!enabled)
    return;
  g_autoptr(EverestSuiteRun) second = everest_suite_run_on_model(
      suite, enabled, &(EverestRunOptions){.selection = selection}, budget);
  run->refusals_pass = second->verdict == EVEREST_VERDICT_PASS;
  run->error = g_steal_pointer(&second->error);
}

static bool can_continue(const EverestSuiteRun *run)
{
  return !run->error && !run->counts[EVEREST_VERDICT_FAIL];
}

/* Returns false if the model has no fault at all, so that the usual rules apply. */
static bool search_beside_known_faults(EverestSuiteRun *run, const EverestLts *specification,
                                       const EverestLts *model, const EverestRunOptions *options,
                                       EverestBudget *budget)
{
  g_autoptr(GPtrArray) faults = g_ptr_array_new_with_free_func(everest_counterexample_free);
  g_auto(EverestModelSearch) search = {specification, model, options->fault_registry, faults,
                                       .max_faults =
                                           options->keep_going ? EVEREST_MAX_KNOWN_FAULTS : 1};
  run->has_continued = everest_model_search_run(&search, budget, &run->error);
  if (run->as_product)
    run->exhausted = run->has_continued && faults->len < search.max_faults;
  for (guint i = 0; i < faults->len; i++)
    add_fault(run, specification, nullptr, faults->pdata[i]);
  if (!search.has_fault)
    return false;
  /* A known fault may have hidden a refusal from the tests. */
  if (!run->refused_input && run->diverted_count) {
    run->refused_input = g_steal_pointer(&search.refused_input);
    run->refused_after = g_steal_pointer(&search.refused_after);
  }
  if (can_continue(run) && run->refused_input && !run->refusals_pass)
    run->refusals_pass = everest_model_search_accepts_refusals(&search, budget, &run->error);
  run->is_checked_whole = can_continue(run) && (run->refusals_pass || !search.refused_input);
  return true;
}

/* Returns true if that replaces the usual continuation. */
static bool check_known_faults(EverestSuiteRun *run, const EverestLts *specification,
                               const EverestLts *model, const EverestRunOptions *options,
                               EverestBudget *budget)
{
  EverestFaultRegistry *registry = options->fault_registry;
  bool should_search = specification && (options->keep_going || can_continue(run)) &&
                       (registry->result->known_faults->len || run->counts[EVEREST_VERDICT_FAIL]);
  bool has_fault = should_search && !run->error &&
                   search_beside_known_faults(run, specification, model, options, budget);
  return run->error || !everest_model_retry_known_faults(model, registry, budget, &run->error) ||
         has_fault;
}

void everest_continue_on_model(EverestSuiteRun *run, const EverestSuite *suite,
                               const EverestLts *model, const EverestRunOptions *options,
                               EverestBudget *budget)
{
  compare_initial_outputs(run, suite, model, options->fault_registry);
  const EverestLts *specification = everest_suite_get_oracle(suite);
  if (options->fault_registry && check_known_faults(run, specification, model, options, budget)) {
    everest_suite_run_update_verdict(run);
    return;
  }
  bool has_open_refusal = run->refused_input && !run->refusals_pass;
  if (can_continue(run) && specification && (run->diverted_count || has_open_refusal)) {
    g_autoptr(EverestConformance) check =
        everest_check_whole_model(specification, model, !has_open_refusal, budget, &run->error);
    run->has_continued = check && run->diverted_count;
    run->is_checked_whole = check && check->conforms && !check->if_ignored;
    run->refusals_pass |= run->is_checked_whole;
    if (check && !check->conforms)
      add_fault(run, specification, nullptr, check->tests->pdata[0]);
  } else if (can_continue(run) && has_open_refusal) {
    check_refusals_by_tests(run, suite, model, options->selection, budget);
  }
  everest_suite_run_update_verdict(run);
}

static void add_trace(Progress *self, EverestCoverage *coverage, const GPtrArray *trace)
{
  if (!self->symbolic) {
    everest_coverage_add_trace(coverage, self->suspension, self->specification->alphabet, trace,
                               nullptr, nullptr);
    return;
  }
  guint32 node = EVEREST_SYMBOLIC_ROOT;
  for (guint i = 0; i < trace->len && node != EVEREST_NONE; i++)
    node = everest_symbolic_cover_step(self->symbolic, node,
                                       everest_symbolic_add_label(self->symbolic, trace->pdata[i]),
                                       &coverage->taken);
}

/* Outside the budget, so that a run that was stopped has its coverage too. */
static void record_result(const EverestTestResult *result, gpointer data)
{
  Progress *self = data;
  add_trace(self, self->covered, result->trace);
  if (!everest_test_result_is_diverted(result))
    return;
  EverestTestNode end;
  g_autoptr(GPtrArray) outline = everest_test_outline(result->test, &end);
  add_trace(self, &self->intended, outline);
}

/* Moves `faults`, an array of EverestLiveFault, into further results. */
static void add_live_faults(EverestSuiteRun *run, const Progress *progress, GPtrArray *faults)
{
  for (guint i = 0; i < faults->len; i++)
    add_fault(run, progress->specification, progress->symbolic,
              &((EverestLiveFault *)faults->pdata[i])->counterexample);
}

/* Only one shard tries the known faults that its tests did not meet. */
static void finish_faults(EverestSuiteRun *run, const Progress *progress,
                          EverestTestSession *session, const EverestRunOptions *options,
                          EverestBudget *budget)
{
  g_autoptr(GPtrArray) faults = g_ptr_array_new_with_free_func(everest_counterexample_free);
  everest_test_session_finish_faults(session, options->selection.shard <= 1, faults, budget,
                                     &run->error);
  add_live_faults(run, progress, faults);
  everest_suite_run_update_verdict(run);
}

static void continue_on_session(EverestSuiteRun *run, const Progress *progress,
                                EverestSource *model, EverestTestSession *session,
                                const EverestRunOptions *options, const EverestKeyTable *goals,
                                EverestBudget *budget)
{
  everest_budget_begin(budget, N_("covering the remaining transitions"), 0);
  const EverestWalkOptions tour_options = {.seed = 1,
                                           .keep_going = options->keep_going,
                                           .shorten_seconds = EVEREST_DEFAULT_SHORTEN_SECONDS};
  g_autoptr(EverestWalk) tour =
      progress->symbolic
          ? everest_run_chart_tour(progress->symbolic, session, tour_options, goals, run->coverage,
                                   budget)
          : everest_run_tour(model, session, tour_options, goals, run->coverage, budget);
  run->has_continued = !tour->error;
  run->continuation_steps = tour->steps;
  run->error = g_steal_pointer(&tour->error);
  add_live_faults(run, progress, tour->faults);
  if (tour->refused->len && !run->refused_input) {
    run->refused_input = g_strdup(tour->refused->pdata[0]);
    run->refused_after = g_ptr_array_ref(tour->refused_after);
  }
  everest_suite_run_update_verdict(run);
}

EverestSuiteRun *everest_suite_run_on_sessions(const EverestSuite *suite, const GPtrArray *sessions,
                                               EverestRunOptions options, EverestBudget *budget)
{
  const EverestLts *specification = everest_suite_get_oracle(suite);
  g_autoptr(GPtrArray) targets =
      g_ptr_array_new_with_free_func((GDestroyNotify)everest_target_free);
  for (guint i = 0; i < sessions->len; i++)
    g_ptr_array_add(targets,
                    suite->chart ? everest_chart_target_new(sessions->pdata[i], suite->chart)
                    : suite->timed_chart
                        ? everest_sut_target_new_for_chart(sessions->pdata[i], suite->timed_chart)
                        : everest_sut_target_new(sessions->pdata[i], specification));
  for (guint i = 0; options.fault_registry && i < sessions->len; i++) {
    ((EverestTestSession *)sessions->pdata[i])->fault_registry = options.fault_registry;
    targets->pdata[i] = everest_gated_target_new(targets->pdata[i], sessions->pdata[i]);
  }
  if (!specification)
    return everest_suite_run(suite, (EverestTarget *const *)targets->pdata, targets->len, &options,
                             budget);

  g_autoptr(EverestSuspension) suspension = everest_suspension_new(specification, nullptr, nullptr);
  const EverestSymbolicChart *chart = everest_suite_get_chart(suite);
  g_autoptr(EverestSymbolicModel) symbolic =
      chart ? everest_symbolic_model_new(chart, nullptr, nullptr) : nullptr;
  Progress progress = {specification, suspension, .covered = g_new0(EverestCoverage, 1),
                       .symbolic = symbolic};
  options.observer = record_result;
  options.observer_data = &progress;
  EverestSuiteRun *run = everest_suite_run(suite, (EverestTarget *const *)targets->pdata,
                                           targets->len, &options, budget);
  run->coverage = progress.covered;
  if (symbolic)
    everest_symbolic_model_set_budget(symbolic, budget);
  g_autoptr(EverestSource) model = everest_source_new_for_lts(specification);
  /* Traces have no delays, so the continuation tests when timers start. One shard does so. */
  const EverestTestSession *session = sessions->pdata[0];
  bool has_timer_goals = chart && chart->timers.len && !options.selection.tests &&
                         !session->sut->is_instantaneous && options.selection.shard <= 1;
  if (!run->error && (options.keep_going || can_continue(run)) &&
      (options.covers_model || run->diverted_count || has_timer_goals))
    continue_on_session(run, &progress, model, sessions->pdata[0], &options,
                        options.covers_model ? nullptr : &progress.intended.taken, budget);
  if (options.fault_registry && !run->error && (options.keep_going || can_continue(run)))
    finish_faults(run, &progress, sessions->pdata[0], &options, budget);
  if (symbolic)
    everest_coverage_count_chart(run->coverage, chart);
  else
    everest_coverage_count(run->coverage, model);
  if (symbolic && !run->coverage->covered && run->verdict == EVEREST_VERDICT_PASS &&
      everest_suite_run_count(run)) {
    everest_error_set(&run->error, EVEREST_ERROR_LIMIT, _("the tests cover no transition"));
    everest_suite_run_update_verdict(run);
  }
  everest_coverage_clear(&progress.intended);
  return run;
}
