#include "jobs/live-test.h"

#include "base/i18n.h"
#include "base/input.h"
#include "execution/continuation.h"
#include "execution/gates/fault-replay.h"
#include "execution/gates/model-search.h"
#include "execution/online/tester.h"
#include "generation/suite.h"
#include "jobs/coverage-views.h"
#include "jobs/internal/gates.h"
#include "jobs/internal/tested-model.h"
#include "verification/comparable.h"

/* Copies share state numbers only through a model that is unfolded whole. Between two models, the
 * initial output of a Moore machine counts. */
static EverestSource *open_model(const EverestLiveTestRequest *request,
                                 const EverestTestedModel *tested, EverestBudget *budget,
                                 GError **error)
{
  bool is_live = !request->implementation.path;
  if (is_live && !everest_tested_model_check_timers(tested, error))
    return nullptr;
  if (!is_live || request->live->jobs <= 1)
    return everest_tested_model_open(tested, is_live, budget, error);
  g_autoptr(EverestLts) lts = everest_tested_model_load(tested, true, budget, error);
  return lts ? everest_source_new_for_lts(lts) : NULL;
}

/* Adds the last field of each line of the log `text`. */
static void add_logged_labels(EverestSymbolicModel *model, const char *text)
{
  g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
  for (GStrv line = lines; *line; line++) {
    const char *separator = strrchr(g_strchomp(*line), '\t');
    if (separator)
      everest_symbolic_add_label(model, separator + 1);
  }
}

/* `symbolic` is null, or the owner of `alphabet`. */
static gboolean read_replay(const EverestLiveTestRequest *request, const EverestAlphabet *alphabet,
                            EverestSymbolicModel *symbolic, EverestTraces *runs,
                            EverestBudget *budget, GError **error)
{
  if (request->live->jobs > 1)
    return everest_error_set(error, EVEREST_ERROR_INPUT,
                             _("a log is replayed on one copy of the program; leave out --jobs"));
  if (!everest_live_options_check_log(request->live, request->replay, error))
    return FALSE;
  g_autofree char *text = request->replay_text
                              ? g_strdup(request->replay_text)
                              : everest_file_load_text(request->replay, budget, error);
  if (text && symbolic)
    add_logged_labels(symbolic, text);
  return text && everest_log_parse(request->replay, text, alphabet, runs, budget, error);
}

/* An array of one session, which tests the implementation model. Borrows `options`. */
static GPtrArray *create_model_session(const EverestLiveTestRequest *request,
                                       const EverestLiveOptions *options,
                                       const EverestAlphabet *alphabet, EverestLts **loaded,
                                       GPtrArray *warnings, EverestBudget *budget, GError **error)
{
  if (!everest_suite_check_type(alphabet->type, error))
    return nullptr;
  /* With the labels of a chart, which grow, no two alphabets can be compared in advance. */
  bool is_symbolic = alphabet->capacity > 0;
  g_autoptr(EverestSymbolicChart) chart =
      everest_symbolic_chart_try_open(request->implementation.path, request->labels, budget);
  if (chart && (is_symbolic || chart->is_large)) {
    everest_strings_extend(warnings, chart->chart->notes);
    return everest_test_sessions_new_for_sut(everest_sut_new_for_chart(chart, request->walk.seed),
                                             options);
  }
  const EverestLts *model = *loaded = everest_model_input_load(
      request->implementation, "implementation", request->labels, budget, error);
  if (!model || !everest_suite_check_type(model->alphabet->type, error) ||
      (!is_symbolic && !everest_alphabets_comparable(alphabet, model->alphabet, warnings, error)))
    return nullptr;
  everest_strings_extend(warnings, model->notes);
  return everest_test_sessions_new_for_sut(everest_sut_new_for_model(model, request->walk.seed),
                                           options);
}

static void add_model_fault(EverestWalk *walk, const EverestCounterexample *found)
{
  EverestLiveFault *fault = g_new0(EverestLiveFault, 1);
  fault->trace = g_ptr_array_ref(found->trace);
  fault->allowed = g_ptr_array_ref(found->allowed);
  fault->observed = g_ptr_array_ref(found->observed);
  fault->found_after = found->trace->len;
  fault->times = 1;
  g_ptr_array_add(walk->faults, fault);
}

static void search_beside_known_faults(EverestLiveTestResult *result, EverestModelSearch *search,
                                       EverestBudget *budget)
{
  g_autoptr(GPtrArray) faults = g_ptr_array_new_with_free_func(everest_counterexample_free);
  search->faults = faults;
  search->max_faults = search->registry->is_writing ? EVEREST_MAX_LIVE_FAULTS : 1;
  result->refusals_pass =
      everest_model_search_run(search, budget, &result->walk->error) && !faults->len &&
      everest_model_search_accepts_refusals(search, budget, &result->walk->error);
  for (guint i = 0; i < faults->len; i++)
    add_model_fault(result->walk, faults->pdata[i]);
}

/* As in `ioco`, where the specification can be unfolded. */
static void check_refusals(EverestLiveTestResult *result, const EverestLiveTestRequest *request,
                           const EverestTestedModel *tested, const EverestSource *model,
                           const EverestLts *implementation, EverestFaultRegistry *registry,
                           EverestBudget *budget)
{
  EverestWalk *walk = result->walk;
  result->refusals_pass = request->walk.allow_refusals;
  if (!implementation || result->refusals_pass || !walk->refused->len || walk->faults->len ||
      walk->error || (!model->lts && model->alphabet->format->may_be_infinite))
    return;
  g_autoptr(EverestLts) specification =
      model->lts ? everest_lts_ref(model->lts)
                 : everest_tested_model_load(tested, false, budget, &walk->error);
  g_autoptr(EverestConformance) check =
      specification
          ? everest_check_whole_model(specification, implementation, false, budget, &walk->error)
          : nullptr;
  result->refusals_pass = check && check->conforms && !check->if_ignored;
  if (!check || check->conforms)
    return;
  g_auto(EverestModelSearch) search = {specification, implementation, .registry = registry};
  if (registry)
    search_beside_known_faults(result, &search, budget);
  else
    add_model_fault(walk, check->tests->pdata[0]);
}

/* A chart that unfolds gets the same check, and for a run-time error a shortest trace. */
static void consult_unfolding(EverestLiveTestResult *result, const EverestLiveTestRequest *request,
                              const EverestTestedModel *tested, EverestFaultRegistry *registry,
                              EverestBudget *budget)
{
  EverestWalk *walk = result->walk;
  result->refusals_pass = request->walk.allow_refusals;
  bool has_refusal = !result->live && walk->refused->len && !result->refusals_pass &&
                     !walk->error && !walk->faults->len;
  if (tested->chart->is_large ||
      !(has_refusal || g_error_matches(walk->error, EVEREST_ERROR, EVEREST_ERROR_INPUT)))
    return;
  g_autoptr(GError) cause = nullptr;
  g_autoptr(EverestLts) specification = everest_tested_model_load(tested, false, budget, &cause);
  if (g_error_matches(cause, EVEREST_ERROR, EVEREST_ERROR_INPUT)) {
    g_clear_error(&walk->error);
    walk->error = g_steal_pointer(&cause);
  }
  g_autoptr(EverestLts) implementation =
      specification && has_refusal
          ? everest_model_input_load(request->implementation, "implementation", request->labels,
                                     budget, nullptr)
          : nullptr;
  if (implementation) {
    g_autoptr(EverestSource) model = everest_source_new_for_lts(specification);
    check_refusals(result, request, tested, model, implementation, registry, budget);
  }
}

static void add_warnings(EverestLiveTestResult *result)
{
  const EverestWalk *walk = result->walk;
  if (walk->refused->len) {
    g_autofree char *inputs = everest_strings_summarise(walk->refused, 10);
    everest_strings_add(result->warnings, _("These inputs were not always accepted: %s."), inputs);
  }
  if (walk->divergence)
    everest_strings_add(result->warnings, "%s", walk->divergence);
  if (walk->faults->len >= EVEREST_MAX_LIVE_FAULTS)
    everest_strings_add(result->warnings, _("Testing stopped after %d different faults."),
                        EVEREST_MAX_LIVE_FAULTS);
}

/* One of `model` and `symbolic` is null. */
static void test_sessions(EverestLiveTestResult *result, const EverestLiveTestRequest *request,
                          EverestSource *model, EverestSymbolicModel *symbolic,
                          const GPtrArray *sessions, EverestFaultRegistry *registry,
                          const EverestTraces *runs, EverestBudget *budget)
{
  auto copies = (EverestTestSession *const *)sessions->pdata;
  EverestWalkOptions options = request->walk;
  options.keep_going |= registry && registry->is_writing;
  const EverestTraces *replay = request->replay ? runs : nullptr;
  everest_budget_begin(budget, N_("testing"),
                       replay ? runs->labels.len : options.steps / sessions->len);
  for (guint i = 0; i < sessions->len; i++)
    copies[i]->fault_registry = registry;
  EverestWalk *walk = result->walk =
      model ? everest_run_online_tester(model, copies, sessions->len, options, replay,
                                        &result->coverage, budget)
            : everest_run_chart_tester(symbolic, copies, sessions->len, options, replay,
                                       &result->coverage, budget);
  if (registry && !replay && !walk->error && (options.keep_going || !walk->faults->len))
    everest_test_session_finish_faults(copies[0], true, walk->faults, budget, &walk->error);
}

EverestLiveTestResult *everest_live_test(const EverestLiveTestRequest *request,
                                         EverestBudget *budget, GError **error)
{
  g_auto(EverestTestedModel) tested = {};
  g_auto(EverestGates) gates = {};
  if (!everest_gates_init(&gates, &request->gates, request->live, budget, error) ||
      !everest_tested_model_init(&tested, request->specification, "specification", request->labels,
                                 budget, error))
    return nullptr;
  const EverestSymbolicChart *chart = tested.chart;
  g_autoptr(EverestSymbolicModel) symbolic =
      chart ? everest_symbolic_model_new(chart, budget, error) : nullptr;
  g_autoptr(EverestSource) model = chart ? nullptr : open_model(request, &tested, budget, error);
  if (!model && !symbolic)
    return nullptr;
  const EverestAlphabet *alphabet = model ? model->alphabet : symbolic->alphabet;
  g_auto(EverestTraces) runs = {0};
  if (!everest_live_options_check_log(request->live, request->specification.path, error) ||
      (request->replay && !read_replay(request, alphabet, symbolic, &runs, budget, error)))
    return NULL;
  gboolean live = !request->implementation.path;
  g_autoptr(GPtrArray) warnings = everest_strings_new();
  g_auto(EverestLiveOptions) options =
      live ? everest_live_options_hiding(request->live, request->labels)
           : (EverestLiveOptions){.listener = request->live->listener,
                                  .listener_data = request->live->listener_data};
  g_autoptr(EverestLts) implementation = nullptr;
  g_autoptr(GPtrArray) sessions =
      live ? everest_test_sessions_new(&options, alphabet, error)
           : create_model_session(request, &options, alphabet, &implementation, warnings, budget,
                                  error);
  if (!sessions || (chart && !everest_sut_check_chart(
                                 ((EverestTestSession *)sessions->pdata[0])->sut, chart, error)))
    return NULL;

  g_autoptr(EverestLiveTestResult) result = g_new0(EverestLiveTestResult, 1);
  result->specification = g_strdup(request->specification.path);
  result->implementation =
      g_strdup(live ? everest_live_options_name(request->live) : request->implementation.path);
  result->live = live;
  result->replay = g_strdup(request->replay);
  result->seed = request->walk.seed;
  result->warnings = g_steal_pointer(&warnings);
  everest_strings_extend(result->warnings, model ? model->notes : chart->chart->notes);
  result->gates = everest_gates_create_result(&gates);
  g_autoptr(EverestFaultRegistry) registry = nullptr;
  if (!everest_gates_create_registry(&gates, &result->gates, model, chart, &registry, budget,
                                     error))
    return nullptr;
  test_sessions(result, request, model, symbolic, sessions, registry, &runs, budget);
  everest_learned_bound_add(&result->learned, implementation, alphabet);
  if (model) {
    everest_learned_bound_add(&result->learned, model->lts, nullptr);
    check_refusals(result, request, &tested, model, implementation, registry, budget);
  } else {
    everest_stepper_add_notes(symbolic->stepper, result->warnings);
    consult_unfolding(result, request, &tested, registry, budget);
  }
  if (symbolic && g_error_matches(result->walk->error, EVEREST_ERROR, EVEREST_ERROR_INPUT) &&
      !result->walk->faults->len) {
    g_propagate_error(error, g_steal_pointer(&result->walk->error));
    return nullptr;
  }
  if (request->gates.measures_coverage)
    result->coverage_view = model ? everest_source_coverage_view_new(model, &result->coverage)
                                  : everest_chart_coverage_view_new(chart, &result->coverage);
  everest_test_sessions_collect_warnings(sessions, result->warnings);
  add_warnings(result);
  const EverestGateResult *gate_result = &result->gates;
  return everest_gates_write_faults(&gates, &gate_result, 1, result->walk->error != nullptr,
                                    result->warnings, error)
             ? g_steal_pointer(&result)
             : nullptr;
}

void everest_live_test_result_free(EverestLiveTestResult *self)
{
  g_free(self->specification);
  g_free(self->implementation);
  g_free(self->replay);
  everest_learned_bound_clear(&self->learned);
  g_clear_pointer(&self->walk, everest_walk_free);
  everest_gate_result_clear(&self->gates);
  g_clear_pointer(&self->coverage_view, everest_view_unref);
  everest_coverage_clear(&self->coverage);
  g_ptr_array_unref(self->warnings);
  g_free(self);
}

EverestVerdict everest_live_test_verdict(const EverestLiveTestResult *self)
{
  const EverestWalk *walk = self->walk;
  EverestRunFacts facts = {.pass_count = self->coverage.covered,
                           .fail_count = walk->faults->len,
                           .inconclusive_count = walk->refused->len,
                           .is_interrupted = walk->error != nullptr,
                           .has_refusal = (walk->refused->len && !self->refusals_pass) ||
                                          walk->omitted_input_count,
                           .lacks_guarantee = everest_learned_bound_lacks_guarantee(&self->learned),
                           .is_prediction = everest_learned_bound_is_missing(&self->learned)};
  everest_gate_result_add_facts(&self->gates, &self->coverage, &facts);
  return everest_judge_run(facts).verdict;
}

EverestOutcome everest_live_test_outcome(const EverestLiveTestResult *self)
{
  EverestVerdict verdict = everest_live_test_verdict(self);
  return verdict == EVEREST_VERDICT_UNDECIDED ? everest_outcome_of_error(self->walk->error)
                                              : everest_verdict_outcome(verdict);
}
