#include "execution/suite-run.h"

#include "automata/path.h"
#include "base/i18n.h"
#include "execution/gates/fault-registry.h"
#include "execution/product-run.h"

/* What the threads of one run share. */
typedef struct {
  const EverestRunOptions *options;
  EverestBudget *budget;
  GMutex lock; /* of all below */
  EverestSuiteCursor *cursor;
  EverestSuiteRun *run;
  guint listed;
  gboolean stopped;
} Runner;

typedef struct {
  Runner *runner;
  EverestTarget *target;
} Worker;

static void free_result(gpointer result)
{
  everest_test_result_clear(result);
  g_free(result);
}

static EverestSuiteRun *run_new(void)
{
  EverestSuiteRun *self = g_new0(EverestSuiteRun, 1);
  self->results = g_ptr_array_new_with_free_func(free_result);
  return self;
}

void everest_suite_run_free(EverestSuiteRun *self)
{
  g_ptr_array_unref(self->results);
  g_free(self->refused_input);
  g_clear_pointer(&self->refused_after, g_ptr_array_unref);
  g_clear_error(&self->error);
  if (self->coverage)
    everest_coverage_clear(self->coverage);
  g_free(self->coverage);
  g_free(self);
}

guint64 everest_suite_run_count(const EverestSuiteRun *self)
{
  return self->counts[EVEREST_VERDICT_PASS] + self->counts[EVEREST_VERDICT_FAIL] +
         self->counts[EVEREST_VERDICT_INCONCLUSIVE];
}

EverestRunFacts everest_suite_run_get_facts(const EverestSuiteRun *self)
{
  EverestRunFacts facts = {
      .pass_count = self->counts[EVEREST_VERDICT_PASS] +
                    (self->is_checked_whole || (self->has_continued && self->diverted_count)),
      .fail_count = self->counts[EVEREST_VERDICT_FAIL],
      .inconclusive_count = self->counts[EVEREST_VERDICT_INCONCLUSIVE],
      .is_interrupted = self->error != nullptr,
      .has_refusal = self->refused_input && !self->refusals_pass,
      .lacks_guarantee = self->lacks_guarantee,
      .is_prediction = self->is_prediction,
      .is_exhausted = self->exhausted};
  if (self->gates)
    everest_gate_result_add_facts(self->gates, self->coverage, &facts);
  return facts;
}

void everest_suite_run_update_verdict(EverestSuiteRun *self)
{
  self->verdict = everest_judge_run(everest_suite_run_get_facts(self)).verdict;
}

bool everest_test_result_is_diverted(const EverestTestResult *self)
{
  return self->is_cut_short || (self->verdict == EVEREST_VERDICT_INCONCLUSIVE &&
                                self->test->kind == EVEREST_TEST_TRACE && !self->refused_input);
}

/* Takes what it keeps from `result`. */
static void record(Runner *self, EverestTestResult *result)
{
  EverestSuiteRun *run = self->run;
  gboolean failed = result->verdict == EVEREST_VERDICT_FAIL;
  run->counts[result->verdict]++;
  run->diverted_count += everest_test_result_is_diverted(result);
  if (self->options->observer)
    self->options->observer(result, self->options->observer_data);
  everest_budget_advance(self->budget, everest_suite_run_count(run));
  self->stopped |= failed && !self->options->keep_going;
  if (result->refused_input && result->trace && !run->refused_input) {
    run->refused_input = g_strdup(result->refused_input);
    run->refused_after = g_ptr_array_ref(result->trace);
  }
  if (failed || self->listed < self->options->listed) {
    self->listed += !failed;
    g_ptr_array_add(run->results, g_memdup2(result, sizeof *result));
    *result = (EverestTestResult){0};
  }
}

static gpointer work(gpointer data)
{
  const Worker *worker = data;
  Runner *self = worker->runner;
  g_autoptr(GError) error = NULL;
  g_mutex_lock(&self->lock);
  while (!self->stopped) {
    g_autoptr(EverestTest) test = NULL;
    if (!everest_suite_cursor_next(self->cursor, &test, self->budget, &error) || !test ||
        !everest_budget_check(self->budget, &error))
      break;
    g_mutex_unlock(&self->lock);
    g_auto(EverestTestResult) result = {0};
    gboolean judged = worker->target->run(worker->target, test, &result, self->budget, &error);
    g_mutex_lock(&self->lock);
    if (!judged)
      break;
    result.test = g_steal_pointer(&test);
    record(self, &result);
  }
  self->stopped |= error != NULL;
  if (!self->run->error)
    self->run->error = g_steal_pointer(&error);
  g_mutex_unlock(&self->lock);
  return NULL;
}

static int compare_numbers(gconstpointer first, gconstpointer second)
{
  guint64 a = (*(EverestTestResult *const *)first)->test->number;
  guint64 b = (*(EverestTestResult *const *)second)->test->number;
  return (a > b) - (a < b);
}

EverestSuiteRun *everest_suite_run(const EverestSuite *suite, EverestTarget *const *targets,
                                   guint target_count, const EverestRunOptions *options,
                                   EverestBudget *budget)
{
  guint64 selected = everest_suite_count(suite, options->selection);
  everest_budget_begin(budget, N_("running tests"), selected == G_MAXUINT64 ? 0 : selected);
  g_autoptr(EverestSuiteCursor) cursor = everest_suite_cursor_new(suite, options->selection);
  Runner runner = {.options = options, .budget = budget, .cursor = cursor, .run = run_new()};
  g_mutex_init(&runner.lock);
  g_autofree Worker *workers = g_new(Worker, target_count);
  g_autoptr(GPtrArray) threads = g_ptr_array_new();
  for (guint i = 1; i < target_count; i++) {
    workers[i] = (Worker){&runner, targets[i]};
    g_ptr_array_add(threads, g_thread_new("run", work, &workers[i]));
  }
  work(&(Worker){&runner, targets[0]});
  for (guint i = 0; i < threads->len; i++)
    g_thread_join(threads->pdata[i]);
  g_mutex_clear(&runner.lock);

  EverestSuiteRun *run = runner.run;
  if (target_count > 1)
    g_ptr_array_sort(run->results, compare_numbers);
  run->exhausted = everest_suite_run_count(run) == everest_suite_size_count(&suite->size);
  run->refusals_pass = options->allow_refusals;
  everest_suite_run_update_verdict(run);
  return run;
}

/* Among the states reached, one that gives what the result observed. */
static gsize witness(const EverestWalker *walker, const EverestLts *model,
                     const EverestTestResult *result)
{
  EverestIdSpan states = everest_walker_states(walker);
  for (gsize i = 0; result->observed && i < states.len; i++)
    if (everest_walker_enables(walker, states.data[i],
                               everest_alphabet_find(model->alphabet, result->observed->pdata[0])))
      return i;
  return 0;
}

/* The paths only explain verdicts, so a spent budget leaves the rest without one. So do very large
 * τ-closures, except for the tests that fail. */
static void find_paths(EverestSuiteRun *run, const EverestLts *model, EverestBudget *budget)
{
  constexpr gint64 VISITS_PER_STEP = 64;
  constexpr gint64 MAX_SURPLUS_VISITS = 10000000;
  gint64 surplus_visits = 0;
  g_autoptr(EverestWalker) walker = everest_walker_new(model);
  g_auto(EverestPath) path = {0};
  for (guint i = 0; i < run->results->len; i++) {
    EverestTestResult *result = run->results->pdata[i];
    if (result->verdict != EVEREST_VERDICT_FAIL && surplus_visits > MAX_SURPLUS_VISITS)
      continue;
    EverestTestNode end;
    g_autoptr(GPtrArray) trace =
        result->trace ? g_ptr_array_ref(result->trace) : everest_test_outline(result->test, &end);
    if (!everest_walker_follow(walker, trace, trace->len, NULL, budget, NULL))
      return;
    surplus_visits += (gint64)everest_walker_count_visits(walker) - VISITS_PER_STEP * trace->len;
    everest_walker_path(walker, witness(walker, model, result), &path);
    result->states = everest_lts_name_path(model, path.states.data, path.states.len);
  }
}

/* The product may have stopped at one of them, so the run is left to its continuation. */
static void remove_known_faults(EverestSuiteRun *run, EverestFaultRegistry *registry)
{
  for (guint i = 0; i < run->results->len;) {
    EverestTestResult *result = run->results->pdata[i];
    run->diverted_count++;
    if (everest_fault_registry_filter(registry, &result->counterexample, EVEREST_FAULT_RECORDED))
      i++;
    else
      g_ptr_array_remove_index(run->results, i);
  }
  run->counts[EVEREST_VERDICT_FAIL] = run->results->len;
}

EverestSuiteRun *everest_suite_run_on_model(const EverestSuite *suite, const EverestLts *model,
                                            const EverestRunOptions *options, EverestBudget *budget)
{
  EverestSuiteRun *run = NULL;
  if (suite->multigraph && options->selection.tests == 0 && options->selection.shards <= 1) {
    run = run_new();
    run->as_product = TRUE;
    everest_product_run(suite->multigraph, model, options->keep_going, run, budget, &run->error);
    if (options->fault_registry)
      remove_known_faults(run, options->fault_registry);
  } else {
    GError *error = NULL;
    g_autoptr(EverestTarget) target = everest_model_target_new(model, budget, &error);
    if (target)
      everest_model_target_set_registry(target, options->fault_registry);
    run = target ? everest_suite_run(suite, &target, 1, options, budget) : run_new();
    if (error)
      run->error = error;
  }
  run->refusals_pass = options->allow_refusals;
  everest_suite_run_update_verdict(run);
  find_paths(run, model, budget);
  return run;
}

guint32 everest_suite_count_states(const EverestSuite *suite, const EverestLts *model)
{
  g_autofree guint8 *seen = everest_new0(guint8, model->state_count);
  g_auto(EverestIds) queue = {0};
  everest_vec_push(&queue, model->initial);
  seen[model->initial] = TRUE;
  guint32 count = 0;
  for (gsize i = 0; i < queue.len; i++) {
    gboolean counts = suite->mealy_bound == 0;
    EVEREST_FOR_EDGES(edge, everest_lts_edges(model, queue.data[i])) {
      counts |= everest_alphabet_is_input(model->alphabet, edge->label);
      if (!seen[edge->target])
        everest_vec_push(&queue, edge->target);
      seen[edge->target] = TRUE;
    }
    count += counts;
  }
  return count;
}
