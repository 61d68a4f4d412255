#include "generation/mealy-oracle.h"
#include "learning/machine-support.h"
#include "learning/machine.h"
#include "support/models.h"
#include "support/support.h"

static EverestLearningResult *learn_model(const EverestLts *model, EverestLearnerOptions options,
                                          guint copy_count)
{
  g_autoptr(EverestModelBox) box = everest_model_box_new(model, copy_count, nullptr, nullptr);
  ck_assert_ptr_nonnull(box);
  return everest_learn_machine(box, &options, nullptr);
}

static guint64 get_cost(const EverestLearningResult *result)
{
  return result->progress.input_count + result->progress.reset_count;
}

static void assert_learned(const EverestLearningResult *result, const EverestLts *model)
{
  ck_assert_int_eq(result->status, EVEREST_LEARNING_FINISHED);
  ck_assert(are_machines_equivalent(result->hypothesis, model));
  ck_assert_uint_eq(everest_lts_count_own_states(result->hypothesis), count_minimal_states(model));
  ck_assert_uint_eq(result->progress.state_count, count_minimal_states(model));
}

/* Whatever the hypothesis, its guarantee must hold. Returns whether it covers `model`. */
static bool check_guarantee(const EverestLearningResult *result, const EverestLts *model,
                            guint extra_states)
{
  ck_assert_uint_eq(result->max_states, result->progress.state_count + extra_states);
  bool is_covered = count_minimal_states(model) <= result->max_states;
  if (is_covered)
    assert_learned(result, model);
  return is_covered;
}

START_TEST(learns_random_machines)
{
  guint covered_count = 0;
  for (guint seed = 0; seed < 60; seed++) {
    g_autoptr(GRand) random = g_rand_new_with_seed(seed);
    g_autoptr(EverestLts) model =
        random_mealy_model(random, 1 + (seed % 10), 1 + (seed % 3), 2, seed % 4 != 0);
    g_autoptr(EverestLearningResult) result = learn_model(
        model, (EverestLearnerOptions){.seed = seed, .extra_states = 1}, seed % 7 ? 1 : 3);
    covered_count += check_guarantee(result, model, 1);
  }
  ck_assert_uint_eq(covered_count, 60);
}
END_TEST

/* Only the last of `length` right inputs has another output; a wrong input restarts. */
static EverestLts *create_lock(GRand *random, guint32 length)
{
  const EverestLabel inputs[] = {{.name = "a"}, {.name = "b"}, {.name = "c"}, {.name = "d"}};
  EverestBlackBox box = {.inputs = inputs, .input_count = G_N_ELEMENTS(inputs)};
  g_auto(EverestInterner) outputs = {};
  everest_interner_add_string(&outputs, "", 0);
  everest_interner_add_string(&outputs, "open", 4);
  g_auto(EverestMealy) machine = {};
  everest_machine_resize(&machine, length, box.input_count);
  for (guint32 state = 0; state < length; state++) {
    guint32 key = (guint32)g_rand_int_range(random, 0, (gint32)box.input_count);
    for (guint32 input = 0; input < box.input_count; input++) {
      gsize transition = ((gsize)state * box.input_count) + input;
      machine.next.data[transition] = input == key ? (state + 1) % length : 0;
      machine.output.data[transition] = input == key && state + 1 == length;
    }
  }
  return everest_machine_build_lts(&machine, &box, &outputs, nullptr);
}

START_TEST(learns_combination_locks_within_the_bound)
{
  for (guint32 length = 2; length <= 12; length++) {
    g_autoptr(GRand) random = g_rand_new_with_seed(length);
    g_autoptr(EverestLts) lock = create_lock(random, length);
    g_autoptr(EverestLearningResult) result =
        learn_model(lock, (EverestLearnerOptions){.extra_states = 1}, 1);
    check_guarantee(result, lock, 1);
  }
}
END_TEST

START_TEST(the_complete_suite_finds_what_random_tests_miss)
{
  g_autoptr(GRand) random = g_rand_new_with_seed(1);
  g_autoptr(EverestLts) lock = create_lock(random, 7);
  g_autoptr(EverestLearningResult) missed = learn_model(lock, (EverestLearnerOptions){}, 1);
  ck_assert_uint_eq(missed->max_states, 1);
  /* `max_states` ends the run once the lock is open, before the huge suite for 7 + 6 states. */
  g_autoptr(EverestLearningResult) found =
      learn_model(lock, (EverestLearnerOptions){.extra_states = 6, .max_states = 2}, 1);
  ck_assert_int_eq(found->status, EVEREST_LEARNING_STATE_LIMIT);
}
END_TEST

START_TEST(a_reference_never_changes_the_result)
{
  for (guint seed = 0; seed < 32; seed++) {
    g_autoptr(GRand) random = g_rand_new_with_seed(seed);
    g_autoptr(EverestLts) model = random_mealy_model(random, 7, 3, 3, seed % 3 == 0);
    g_autoptr(EverestLts) reference =
        seed % 4 == 0   ? change_random_transitions(random, model, 3)
        : seed % 4 == 1 ? remove_random_inputs(random, model, 20)
                        : random_mealy_model(random, 2 + (seed % 11), 2 + (seed % 3), 4, false);
    g_autoptr(EverestLearningResult) result = learn_model(
        model, (EverestLearnerOptions){.seed = seed, .extra_states = 1, .reference = reference}, 1);
    ck_assert(!result->is_reference_ignored);
    assert_learned(result, model);
  }
}
END_TEST

START_TEST(ignores_a_nondeterministic_reference)
{
  g_autoptr(EverestLts) model = model_from("s ?a t; t !x s");
  g_autoptr(EverestLts) reference = model_from("s ?a t; t !x s; t !y s");
  g_autoptr(EverestLearningResult) result =
      learn_model(model, (EverestLearnerOptions){.reference = reference}, 1);
  ck_assert(result->is_reference_ignored);
  assert_learned(result, model);
}
END_TEST

typedef struct {
  guint round_count;
  guint64 last_cost; /* when the last hypothesis was made */
} RoundLog;

/* A counterexample is a trace of the hypothesis, except for its last output. */
static void check_round(const EverestLearningRound *round, void *data)
{
  RoundLog *log = data;
  ck_assert_uint_eq(round->progress.round_count, ++log->round_count);
  log->last_cost = round->progress.input_count + round->progress.reset_count;
  const EverestLts *lts = round->hypothesis;
  EverestStateId state = lts->initial;
  for (guint i = 0; round->counterexample && i < round->counterexample->len; i++) {
    EverestLabelId label = everest_alphabet_find(lts->alphabet, round->counterexample->pdata[i]);
    state = everest_edges_follow(everest_lts_edges(lts, state), label);
    ck_assert_int_eq(state == EVEREST_NONE, i + 1 == round->counterexample->len);
  }
}

START_TEST(a_close_reference_saves_queries)
{
  g_autoptr(GRand) random = g_rand_new_with_seed(3);
  g_autoptr(EverestLts) reference = random_mealy_model(random, 16, 4, 3, true);
  g_autoptr(EverestLts) model = change_random_transitions(random, reference, 2);
  ck_assert(!are_machines_equivalent(model, reference));
  RoundLog logs[2] = {};
  for (guint i = 0; i < 2; i++) {
    EverestLearnerOptions options = {
        .reference = i ? reference : nullptr, .on_round = check_round, .data = &logs[i]};
    g_autoptr(EverestLearningResult) result = learn_model(model, options, 1);
    assert_learned(result, model);
    ck_assert_uint_eq(result->progress.round_count, logs[i].round_count);
  }
  ck_assert_uint_lt(3 * logs[1].last_cost, logs[0].last_cost);
}
END_TEST

START_TEST(never_exceeds_the_cost_limit)
{
  g_autoptr(GRand) random = g_rand_new_with_seed(5);
  g_autoptr(EverestLts) model = random_mealy_model(random, 6, 3, 2, true);
  g_autoptr(EverestLts) reference = change_random_transitions(random, model, 3);
  for (guint max_cost = 1; max_cost < 1500; max_cost += 1 + (max_cost / 10)) {
    EverestLearnerOptions options = {.max_cost = max_cost,
                                     .reference = max_cost % 3 ? nullptr : reference};
    g_autoptr(EverestLearningResult) result = learn_model(model, options, 1 + (max_cost % 2));
    ck_assert_int_eq(result->status, EVEREST_LEARNING_COST_LIMIT);
    ck_assert_uint_le(get_cost(result), max_cost);
    ck_assert_uint_eq(result->max_states, 0);
    ck_assert_uint_eq(everest_lts_count_own_states(result->hypothesis),
                      result->progress.state_count);
  }
}
END_TEST

/* Counts its inputs modulo `modulus`, and outputs the count. */
typedef struct {
  guint modulus;
  guint count;
  guint64 step_count, reset_count;
  bool ignores_reset;
  guint64 corrupt_step, corrupt_period; /* from this step, every such step outputs "noise" */
  guint64 failing_step, cancelling_step;
  char output[16];
} Counter;

static bool reset_counter(void *copy, EverestBudget *, GError **)
{
  Counter *counter = copy;
  counter->reset_count++;
  if (!counter->ignores_reset)
    counter->count = 0;
  return true;
}

static const char *step_counter(void *copy, guint32 input, EverestBudget *budget, GError **error)
{
  Counter *counter = copy;
  if (counter->step_count + 1 == counter->failing_step) {
    everest_error_set(error, EVEREST_ERROR_EXTERNAL, "connection lost");
    return nullptr;
  }
  if (++counter->step_count == counter->cancelling_step)
    everest_budget_cancel(budget);
  counter->count = (counter->count + input) % counter->modulus;
  if (counter->corrupt_period && counter->step_count >= counter->corrupt_step &&
      (counter->step_count - counter->corrupt_step) % counter->corrupt_period == 0)
    return "noise";
  g_snprintf(counter->output, sizeof counter->output, "%u", counter->count);
  return counter->output;
}

static EverestLearningResult *learn_counter(Counter counter, EverestLearnerOptions options)
{
  const EverestLabel inputs[] = {{.name = "get"}, {.name = "increment"}};
  EverestBlackBox box = {inputs, 2, (void *[]){&counter}, 1, reset_counter, step_counter};
  g_autoptr(GCancellable) cancellable = g_cancellable_new();
  g_autoptr(EverestBudget) budget = everest_budget_new((EverestLimits){}, cancellable);
  EverestLearningResult *result = everest_learn_machine(&box, &options, budget);
  ck_assert_uint_eq(result->progress.input_count, counter.step_count);
  ck_assert_uint_eq(result->progress.reset_count, counter.reset_count);
  ck_assert_int_eq(result->max_states > 0, result->status == EVEREST_LEARNING_FINISHED);
  return result;
}

START_TEST(stops_an_unbounded_counter_at_max_states)
{
  g_autoptr(EverestLearningResult) result =
      learn_counter((Counter){.modulus = G_MAXUINT}, (EverestLearnerOptions){.max_states = 40});
  ck_assert_int_eq(result->status, EVEREST_LEARNING_STATE_LIMIT);
  ck_assert_uint_eq(everest_lts_count_own_states(result->hypothesis), 40);
}
END_TEST

static void store_edge_count(const EverestLts *hypothesis, void *edge_count)
{
  *(guint32 *)edge_count = everest_lts_edge_count(hypothesis);
}

START_TEST(reports_a_hypothesis_before_its_round_ends)
{
  g_autoptr(GRand) random = g_rand_new_with_seed(1);
  g_autoptr(EverestLts) model = random_mealy_model(random, 6, 8, 2, true);
  guint32 edge_count = 0;
  EverestLearnerOptions options = {
      .max_cost = 7, .on_growth = store_edge_count, .data = &edge_count};
  g_autoptr(EverestLearningResult) result = learn_model(model, options, 1);
  ck_assert_uint_eq(result->progress.round_count, 0);
  ck_assert_uint_gt(edge_count, 0);
}
END_TEST

START_TEST(a_cancel_or_a_failure_gives_no_guarantee)
{
  for (guint64 step = 1; step < 1000; step += 1 + (step / 3)) {
    g_autoptr(EverestLearningResult) cancelled =
        learn_counter((Counter){.modulus = 4, .cancelling_step = step}, (EverestLearnerOptions){});
    ck_assert_int_eq(cancelled->status, EVEREST_LEARNING_ERROR);
    ck_assert(g_error_matches(cancelled->error, EVEREST_ERROR, EVEREST_ERROR_CANCELLED));
    g_autoptr(EverestLearningResult) failed =
        learn_counter((Counter){.modulus = 4, .failing_step = step}, (EverestLearnerOptions){});
    assert_error_contains(failed->error, "connection lost");
    if (step > 200)
      ck_assert_uint_eq(failed->progress.state_count, 4);
  }
}
END_TEST

static void assert_nondeterminism(const EverestLearningResult *result)
{
  ck_assert_int_eq(result->status, EVEREST_LEARNING_NONDETERMINISM);
  GPtrArray *const *traces = result->conflicting_traces;
  ck_assert_uint_eq(traces[0]->len, traces[1]->len);
  for (guint i = 0; i < traces[0]->len; i++)
    ck_assert_int_eq(g_str_equal(traces[0]->pdata[i], traces[1]->pdata[i]), i + 1 < traces[0]->len);
}

START_TEST(reports_nondeterminism_with_both_traces)
{
  g_autoptr(EverestLearningResult) unreset =
      learn_counter((Counter){.modulus = 5, .ignores_reset = true}, (EverestLearnerOptions){});
  assert_nondeterminism(unreset);
  for (guint period = 3; period < 200; period += 13) {
    g_autoptr(EverestLearningResult) noisy =
        learn_counter((Counter){.modulus = 3, .corrupt_step = period, .corrupt_period = period},
                      (EverestLearnerOptions){});
    assert_nondeterminism(noisy);
  }
}
END_TEST

START_TEST(one_wrong_answer_is_discarded_or_reported)
{
  g_autoptr(EverestLearningResult) expected =
      learn_counter((Counter){.modulus = 3}, (EverestLearnerOptions){});
  guint discarded_count = 0;
  for (guint step = 1; step < 400; step += 11) {
    g_autoptr(EverestLearningResult) result =
        learn_counter((Counter){.modulus = 3, .corrupt_step = step, .corrupt_period = G_MAXUINT},
                      (EverestLearnerOptions){});
    if (result->status == EVEREST_LEARNING_FINISHED)
      assert_learned(result, expected->hypothesis);
    else
      assert_nondeterminism(result);
    discarded_count += result->discarded_answer_count;
  }
  ck_assert_uint_gt(discarded_count, 0);
}
END_TEST

void everest_add_tests(TCase *tests)
{
  tcase_add_test(tests, learns_random_machines);
  tcase_add_test(tests, learns_combination_locks_within_the_bound);
  tcase_add_test(tests, the_complete_suite_finds_what_random_tests_miss);
  tcase_add_test(tests, a_reference_never_changes_the_result);
  tcase_add_test(tests, ignores_a_nondeterministic_reference);
  tcase_add_test(tests, a_close_reference_saves_queries);
  tcase_add_test(tests, never_exceeds_the_cost_limit);
  tcase_add_test(tests, stops_an_unbounded_counter_at_max_states);
  tcase_add_test(tests, reports_a_hypothesis_before_its_round_ends);
  tcase_add_test(tests, a_cancel_or_a_failure_gives_no_guarantee);
  tcase_add_test(tests, reports_nondeterminism_with_both_traces);
  tcase_add_test(tests, one_wrong_answer_is_discarded_or_reported);
}
