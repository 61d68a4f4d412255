#include "jobs/learn.h"

#include "base/file.h"
#include "base/i18n.h"
#include "jobs/internal/learn-inputs.h"
#include "jobs/internal/learn-output.h"
#include "jobs/internal/learn-target.h"
#include "learning/learner.h"
#include "learning/sut-models.h"
#include "parser/format.h"
#include "parser/load.h"

constexpr gint64 PROGRESS_INTERVAL_US = 50000;

typedef struct {
  const EverestLearnRequest *request;
  EverestLearnTarget *target;
  EverestLearnResult *result;
  EverestBudget *budget;
  guint64 replacement_threshold;    /* of the request's `output_path` */
  EverestLearningProgress progress; /* after the last query */
  gint64 next_progress_time;
  EverestLearnStatistics statistics; /* as last reported */
} Learning;

static void free_round(void *data)
{
  EverestLearnRound *round = data;
  everest_lts_unref(round->hypothesis);
  g_clear_pointer(&round->counterexample, g_ptr_array_unref);
  g_free(round->predicted);
  g_free(round->observed);
  g_free(round);
}

void everest_learn_result_free(EverestLearnResult *self)
{
  g_free(self->implementation);
  g_free(self->output_path);
  g_clear_pointer(&self->model, everest_lts_unref);
  g_clear_pointer(&self->inputs, g_ptr_array_unref);
  g_clear_error(&self->error);
  for (gsize i = 0; i < G_N_ELEMENTS(self->conflict); i++)
    g_clear_pointer(&self->conflict[i], g_ptr_array_unref);
  g_ptr_array_unref(self->rounds);
  g_ptr_array_unref(self->warnings);
  g_free(self);
}

EverestOutcome everest_learn_get_outcome(const EverestLearnResult *self)
{
  return self->error ? EVEREST_OUTCOME_UNDECIDED : EVEREST_OUTCOME_OK;
}

static bool check_extension(const char *path, GError **error)
{
  return everest_format_find(path) == &everest_dot_format ||
         everest_error_at(error, (EverestPlace){.file = path},
                          _("a learned model is written as .dot, which keeps its guarantee"));
}

gboolean everest_learn_save_model(const EverestLts *model, const char *path, GPtrArray *warnings,
                                  EverestBudget *budget, GError **error)
{
  g_autoptr(GPtrArray) dropped_warnings = everest_strings_new();
  return check_extension(path, error) &&
         everest_model_save(model, path, false, warnings ? warnings : dropped_warnings, budget,
                            error);
}

static bool check_files(const EverestLearnRequest *request, GError **error)
{
  const EverestLiveOptions *live = request->live;
  const char *outputs[] = {request->output_path, request->cache_path, live->log};
  const char *inputs[] = {request->implementation.path, request->reference.path, live->map};
  for (gsize i = 0; i < G_N_ELEMENTS(outputs); i++) {
    for (gsize j = 0; j < G_N_ELEMENTS(inputs); j++)
      if (!everest_model_check_distinct(outputs[i], inputs[j], error))
        return false;
    if (!everest_file_check_not_in_command(outputs[i], live->command, error))
      return false;
  }
  return everest_file_check_distinct(live->log, request->cache_path, error) &&
         (!request->output_path || (check_extension(request->output_path, error) &&
                                    everest_file_check_writable(request->output_path, error)));
}

/* The learner also counts what the cache answers, and not the restarts. */
static EverestLearnStatistics get_statistics(const Learning *self, EverestLearningProgress progress)
{
  if (!self->target->model_box) {
    progress.reset_count = self->target->group.reset_count;
    progress.input_count = self->target->group.cost - progress.reset_count;
  }
  return (EverestLearnStatistics){progress.state_count, progress.round_count, progress.input_count,
                                  progress.reset_count};
}

static void report_progress(const EverestLearningProgress *progress, void *data)
{
  Learning *self = data;
  self->progress = *progress;
  everest_budget_advance(self->budget, progress->state_count);
  gint64 now = g_get_monotonic_time();
  if (!self->request->listener || now < self->next_progress_time)
    return;
  self->next_progress_time = now + PROGRESS_INTERVAL_US;
  self->statistics = get_statistics(self, *progress);
  self->request->listener(&self->statistics, nullptr, self->request->listener_data);
}

/* `trace` has each input and then its output or δ. */
static void set_counterexample(EverestLearnRound *round, const EverestLts *hypothesis,
                               const GPtrArray *trace)
{
  const EverestAlphabet *alphabet = hypothesis->alphabet;
  round->counterexample = everest_strings_new();
  EverestStateId state = hypothesis->initial;
  const char *predicted = "";
  for (guint i = 0; i < trace->len && state != EVEREST_NONE; i += 2) {
    g_ptr_array_add(round->counterexample, g_strdup(trace->pdata[i]));
    state = everest_edges_follow(everest_lts_edges(hypothesis, state),
                                 everest_alphabet_find(alphabet, trace->pdata[i]));
    predicted = "";
    if (state != EVEREST_NONE && everest_lts_is_transient(hypothesis, state)) {
      const EverestEdge *reply = everest_lts_edges(hypothesis, state).begin;
      predicted = alphabet->labels[reply->label].name;
      state = reply->target;
    }
  }
  const char *observed = trace->pdata[trace->len - 1];
  round->predicted = g_strdup(predicted);
  round->observed = g_strdup(*observed == '!' ? observed + 1 : "");
}

static EverestLearnRound *append_round(Learning *self, const EverestLts *model,
                                       EverestLearnStatistics statistics)
{
  EverestLearnRound *round = g_new(EverestLearnRound, 1);
  *round = (EverestLearnRound){.hypothesis = everest_lts_ref(model), .statistics = statistics};
  g_ptr_array_add(self->result->rounds, round);
  return round;
}

static void record_round(const EverestLearningRound *ended, void *data)
{
  Learning *self = data;
  const EverestLearnRequest *request = self->request;
  if (!ended->counterexample)
    return; /* it is the result */
  g_autoptr(EverestLts) model =
      everest_hypothesis_to_model(ended->hypothesis, self->target->group.greeting, 0);
  /* A failure recurs, and is reported, when the result is written. */
  if (request->output_path && everest_learn_may_replace(model, self->replacement_threshold))
    everest_learn_save_model(model, request->output_path, nullptr, nullptr, nullptr);
  if (!request->keeps_rounds)
    return;
  EverestLearningProgress progress = ended->progress;
  progress.input_count = self->progress.input_count;
  progress.reset_count = self->progress.reset_count;
  EverestLearnRound *round = append_round(self, model, get_statistics(self, progress));
  set_counterexample(round, ended->hypothesis, ended->counterexample);
  if (request->listener)
    request->listener(&round->statistics, model, request->listener_data);
}

static void report_growth(const EverestLts *hypothesis, void *data)
{
  const Learning *self = data;
  g_autoptr(EverestLts) model =
      everest_hypothesis_to_model(hypothesis, self->target->group.greeting, 0);
  self->request->listener(&self->statistics, model, self->request->listener_data);
}

static guint32 get_state_limit(const EverestLearnRequest *request)
{
  return request->state_limit ? request->state_limit : EVEREST_DEFAULT_STATE_LIMIT;
}

static void set_stop_reason(const Learning *self, EverestLearningResult *learned)
{
  EverestLearnResult *result = self->result;
  switch (learned->status) {
  case EVEREST_LEARNING_COST_LIMIT:
    everest_error_set_cost_limit(&result->error, self->request->max_cost);
    break;
  case EVEREST_LEARNING_STATE_LIMIT:
    everest_error_set(
        &result->error, EVEREST_ERROR_LIMIT,
        _("the state limit of %s (--state-limit) was reached; the program may have no finite model"),
        everest_count(get_state_limit(self->request)).text);
    break;
  case EVEREST_LEARNING_NONDETERMINISM:
    everest_error_set(
        &result->error, EVEREST_ERROR_EXTERNAL,
        _("the same inputs gave different outputs: the program is not deterministic, or its reset does not reset it"));
    for (gsize i = 0; i < G_N_ELEMENTS(result->conflict); i++)
      result->conflict[i] = g_ptr_array_ref(learned->conflicting_traces[i]);
    break;
  default:
    result->error = g_steal_pointer(&learned->error);
  }
}

static bool ends_in_silence(const GPtrArray *trace)
{
  return trace && g_str_equal(trace->pdata[trace->len - 1], EVEREST_DELTA_TEXT);
}

static void add_warnings(const Learning *self, const EverestLearningResult *learned)
{
  const EverestLearnResult *result = self->result;
  const EverestDriverGroup *group = &self->target->group;
  for (gsize i = 0; i < G_N_ELEMENTS(group->warnings); i++)
    if (group->warnings[i])
      everest_strings_add(result->warnings, "%s", group->warnings[i]);
  if (!self->request->implementation.path &&
      (ends_in_silence(result->conflict[0]) || ends_in_silence(result->conflict[1])))
    everest_strings_add(
        result->warnings, "%s",
        _("One of the two runs ends in silence; a longer quiescence time may help."));
  const EverestLearnTarget *target = self->target;
  guint discarded_count = learned->discarded_answer_count;
  for (guint i = 0; target->cache && i < target->box.copy_count; i++)
    discarded_count += ((const EverestCachedSut *)target->box.copies[i])->discarded_answer_count;
  if (target->cache && everest_cache_has_conflict(target->cache))
    everest_strings_add(
        result->warnings, "%s",
        _("The cache holds different answers to one query, so the program may not be deterministic; the last answer is used."));
  if (discarded_count)
    everest_strings_add(result->warnings,
                        _("Answers that did not recur in a retry, and were discarded: %u."),
                        discarded_count);
  if (learned->is_refuted)
    everest_strings_add(result->warnings, "%s",
                        _("An observation of this run already contradicts the last hypothesis."));
  if (learned->is_reference_ignored)
    everest_strings_add(result->warnings, "%s",
                        _("The reference could not be used to save queries."));
  if (learned->max_states &&
      learned->max_states - learned->progress.state_count < self->request->extra_states)
    everest_strings_add(result->warnings,
                        _("A suite for %u extra states would be too large, so the bound is lower."),
                        self->request->extra_states);
}

static void run_learner(Learning *self, const EverestLts *reference, EverestBudget *budget)
{
  const EverestLearnRequest *request = self->request;
  EverestLearnTarget *target = self->target;
  EverestLearnResult *result = self->result;
  everest_budget_begin(budget, N_("learning states"), 0);
  if (target->cache && !everest_cached_sut_check_sample(target->box.copies[0], request->max_cost,
                                                        budget, &result->error)) {
    result->statistics = get_statistics(self, (EverestLearningProgress){});
    return;
  }
  const EverestLearnerOptions options = {
      .seed = request->seed,
      .extra_states = request->extra_states,
      .max_cost = target->model_box ? request->max_cost : 0,
      .max_states = get_state_limit(request),
      .reference = reference,
      .on_round = request->keeps_rounds || (request->output_path && !target->model) ? record_round
                                                                                    : nullptr,
      .on_growth = request->keeps_rounds && request->listener ? report_growth : nullptr,
      .on_progress = report_progress,
      .data = self};
  g_autoptr(EverestLearningResult) learned = everest_learn_machine(&target->box, &options, budget);
  result->statistics = get_statistics(self, learned->progress);
  result->random_test_cost = learned->random_test_cost;
  set_stop_reason(self, learned);
  if (!result->error && !learned->max_states)
    everest_error_set(&result->error, EVEREST_ERROR_LIMIT,
                      _("a complete suite for the hypothesis would be too large"));
  const EverestLearnedInfo *source = target->model ? &target->model->learned : nullptr;
  if (!result->error && source && source->is_hypothesis) {
    learned->max_states = MIN(learned->max_states, source->max_states);
    if (!source->max_states)
      everest_error_set(&result->error, EVEREST_ERROR_LIMIT,
                        _("the queried model is itself a hypothesis with no guarantee"));
  }
  if (target->group.log && !result->error)
    everest_log_flush(target->group.log, &result->error);
  add_warnings(self, learned);
  result->statistics.state_count = 0;
  if (!learned->progress.input_count || !everest_lts_edge_count(learned->hypothesis)) {
    result->statistics.round_count = 0;
    return;
  }
  result->statistics.state_count = everest_lts_count_own_states(learned->hypothesis);
  result->model = everest_hypothesis_to_model(learned->hypothesis, target->group.greeting,
                                              result->error ? 0 : learned->max_states);
  if (!request->keeps_rounds)
    return;
  /* A hypothesis that was stopped while it was built is a round too. */
  result->statistics.round_count = result->rounds->len + 1;
  append_round(self, result->model, result->statistics)->is_stopped = result->error != nullptr;
}

EverestLearnResult *everest_learn_run(const EverestLearnRequest *request, EverestBudget *budget,
                                      GError **error)
{
  if (!check_files(request, error))
    return nullptr;
  g_autoptr(EverestLearnResult) result = g_new0(EverestLearnResult, 1);
  result->rounds = g_ptr_array_new_with_free_func(free_round);
  result->warnings = everest_strings_new();
  g_autoptr(EverestLts) reference = nullptr;
  if ((request->reference.path || request->reference.model) &&
      !(reference =
            everest_learn_load_model(request, request->reference, "reference", budget, error)))
    return nullptr;
  g_auto(EverestLearnTarget) target = {};
  if (!everest_learn_target_init(&target, request, reference, result->warnings, budget, error))
    return nullptr;
  g_autoptr(EverestLts) mealy_reference = nullptr;
  if (reference && !(mealy_reference = reference->mealy && target.model_box
                                           ? everest_lts_ref(reference)
                                           : everest_reference_to_mealy(reference, budget, error)))
    return nullptr;
  const char *path = request->implementation.path;
  result->implementation = g_strdup(path ? path : everest_live_options_name(request->live));
  result->inputs = g_ptr_array_ref(target.input_texts);
  result->seed = request->seed;
  result->cached_count = target.cache ? everest_cache_count_loaded(target.cache) : 0;
  guint64 threshold = everest_learn_get_replacement_threshold(request->output_path, budget);
  run_learner(&(Learning){request, &target, result, budget, .replacement_threshold = threshold},
              mealy_reference, budget);
  if (g_error_matches(result->error, EVEREST_ERROR, EVEREST_ERROR_INPUT)) {
    g_propagate_error(error, g_steal_pointer(&result->error));
    return nullptr;
  }
  if (result->model && request->output_path &&
      !everest_learn_write_result(result, request->output_path, threshold, error))
    return nullptr;
  return g_steal_pointer(&result);
}
