#include "generation/mealy-oracle.h"
#include "support/models.h"
#include "support/support.h"

static EverestMealy minimal_machine(const EverestLts *model)
{
  EverestMealy machine = {0};
  ck_assert(everest_mealy_from_partial_lts(&machine, model, NULL, NULL));
  ck_assert(everest_mealy_minimise(&machine, NULL, NULL));
  return machine;
}

/* Even loop indices force the search of proof.h, and odd ones the tests of schedule.h. */
static EverestCompleteSuite *generate_suite(const EverestLts *model, guint extra_states,
                                            int loop_index)
{
  return everest_complete_suite_full(
      model, extra_states, loop_index % 2 ? EVEREST_COMPLETE_SCHEDULE : EVEREST_COMPLETE_SEARCH,
      nullptr, nullptr);
}

static const struct {
  guint states, inputs, extra_states, rounds;
} TINY[] = {
    {1, 2, 2, 2},  {4, 1, 3, 40}, {2, 2, 3, 15},  {3, 2, 0, 150}, {3, 2, 1, 150},
    {3, 2, 2, 60}, {3, 3, 1, 40}, {4, 2, 1, 120}, {5, 2, 0, 80},  {5, 2, 1, 40},
};

START_TEST(no_faulty_machine_within_the_bound_passes)
{
  guint row = (guint)_i / 2;
  g_autoptr(GRand) random = g_rand_new_with_seed(row);
  guint fooled_beyond = 0;
  for (guint round = 0; round < TINY[row].rounds; round++) {
    g_autoptr(EverestLts) model =
        random_mealy_model(random, TINY[row].states, TINY[row].inputs, 2, round % 2 != 0);
    g_autoptr(EverestCompleteSuite) suite = generate_suite(model, TINY[row].extra_states, _i);
    g_auto(EverestMealy) machine = {0};
    ck_assert(everest_mealy_from_lts(&machine, model, NULL, NULL));
    ck_assert_uint_eq(suite->max_states, suite->minimal_states + TINY[row].extra_states);
    if (some_faulty_machine_passes(&machine, &suite->tests, suite->max_states))
      ck_abort_msg("%s", model_text(model));
    if (!fooled_beyond)
      fooled_beyond += some_faulty_machine_passes(&machine, &suite->tests, suite->max_states + 1);
  }
  /* The search does find a faulty machine where there is one. */
  ck_assert_uint_gt(fooled_beyond, 0);
}
END_TEST

START_TEST(mutants_of_larger_machines_are_caught)
{
  guint extra_states = (guint)_i / 2;
  g_autoptr(GRand) random = g_rand_new_with_seed(7);
  g_autoptr(EverestLts) model = random_mealy_model(random, extra_states ? 12 : 80, 3, 2, TRUE);
  g_autoptr(EverestCompleteSuite) suite = generate_suite(model, extra_states, _i);
  g_auto(EverestMealy) machine = minimal_machine(model);
  MutantCount count = try_mealy_mutants(&machine, &suite->tests, extra_states, 4000, random);
  ck_assert_uint_gt(count.faulty, 2000);
  ck_assert_uint_eq(count.survived, 0);
}
END_TEST

START_TEST(the_default_suite_is_the_smaller_of_both_algorithms)
{
  g_autoptr(GRand) random = g_rand_new_with_seed(3);
  g_autoptr(EverestLts) model = random_mealy_model(random, 6, 3, 2, true);
  g_autoptr(EverestCompleteSuite) searched = generate_suite(model, 1, 0);
  g_autoptr(EverestCompleteSuite) scheduled = generate_suite(model, 1, 1);
  g_autoptr(EverestCompleteSuite) suite = everest_complete_suite(model, 1, nullptr, nullptr);
  ck_assert_uint_ne(searched->tests.labels.len, scheduled->tests.labels.len);
  ck_assert_uint_eq(suite->tests.labels.len,
                    MIN(searched->tests.labels.len, scheduled->tests.labels.len));
}
END_TEST

static const struct {
  guint states, inputs, extra_states, removed_percent, rounds;
} TINY_PARTIAL[] = {
    {2, 2, 2, 30, 15}, {3, 2, 0, 30, 150}, {3, 2, 1, 30, 60},
    {3, 3, 0, 30, 40}, {4, 2, 0, 25, 80},  {4, 2, 1, 15, 15},
};

START_TEST(no_faulty_machine_within_the_bound_passes_a_partial_specification)
{
  g_autoptr(GRand) random = g_rand_new_with_seed(_i);
  bool is_fooled_beyond = false;
  guint partial_count = 0;
  for (guint round = 0; round < TINY_PARTIAL[_i].rounds; round++) {
    g_autoptr(EverestLts) total = random_mealy_model(random, TINY_PARTIAL[_i].states,
                                                     TINY_PARTIAL[_i].inputs, 2, round % 2 != 0);
    g_autoptr(EverestLts) model =
        remove_random_inputs(random, total, TINY_PARTIAL[_i].removed_percent);
    g_autoptr(EverestCompleteSuite) suite =
        everest_complete_suite(model, TINY_PARTIAL[_i].extra_states, nullptr, nullptr);
    g_auto(EverestMealy) machine = {};
    ck_assert(everest_mealy_from_partial_lts(&machine, model, nullptr, nullptr));
    partial_count += suite->is_partial;
    ck_assert_uint_eq(suite->max_states, suite->minimal_states + TINY_PARTIAL[_i].extra_states);
    if (some_faulty_machine_passes(&machine, &suite->tests, suite->max_states))
      ck_abort_msg("%s", model_text(model));
    is_fooled_beyond = is_fooled_beyond ||
                       (suite->is_partial &&
                        some_faulty_machine_passes(&machine, &suite->tests, suite->max_states + 1));
  }
  ck_assert(is_fooled_beyond);
  ck_assert_uint_gt(partial_count, TINY_PARTIAL[_i].rounds / 3);
}
END_TEST

START_TEST(mutants_of_larger_partial_machines_are_caught)
{
  guint extra_states = (guint)_i;
  g_autoptr(GRand) random = g_rand_new_with_seed(11);
  g_autoptr(EverestLts) total = random_mealy_model(random, _i ? 10 : 25, 4, 4, false);
  g_autoptr(EverestLts) model = remove_random_inputs(random, total, 20);
  g_autoptr(EverestCompleteSuite) suite =
      everest_complete_suite(model, extra_states, nullptr, nullptr);
  ck_assert(suite->is_partial && !suite->is_bound_lowered);
  g_auto(EverestMealy) machine = minimal_machine(model);
  MutantCount count = try_mealy_mutants(&machine, &suite->tests, extra_states, 3000, random);
  ck_assert_uint_gt(count.faulty, 1000);
  ck_assert_uint_eq(count.survived, 0);
}
END_TEST

START_TEST(the_bound_is_lowered_if_too_many_states_are_indistinguishable)
{
  /* A ring without outputs, in which only the last state takes ?c. */
  constexpr guint STATE_COUNT = 12;
  g_autoptr(GString) text = g_string_new(nullptr);
  for (guint i = 0; i < STATE_COUNT; i++)
    g_string_append_printf(text, "s%u ?a s%u; s%u ?b s%u; ", i, (i + 1) % STATE_COUNT, i, i);
  g_string_append_printf(text, "s%u ?c s0", STATE_COUNT - 1);
  g_autoptr(EverestLts) model = model_from(text->str);
  g_autoptr(EverestCompleteSuite) suite = everest_complete_suite(model, 1, nullptr, nullptr);
  ck_assert(suite->is_bound_lowered);
  ck_assert_uint_eq(suite->minimal_states, STATE_COUNT);
  ck_assert_uint_lt(suite->max_states, STATE_COUNT);
  g_auto(EverestMealy) machine = minimal_machine(model);
  ck_assert(!some_faulty_machine_passes(&machine, &suite->tests, MIN(suite->max_states, 2)));
}
END_TEST

START_TEST(the_bound_counts_from_the_minimised_machine_and_silence_is_an_answer)
{
  g_autoptr(EverestLts) model =
      model_from("a ?i b; b ?i m; m tau n; n !x c; c ?i o; o tau d; d ?i p; p !x a");
  g_autoptr(EverestCompleteSuite) suite = everest_complete_suite(model, 1, NULL, NULL);
  ck_assert_uint_eq(suite->states, 4);
  ck_assert_uint_eq(suite->minimal_states, 2);
  ck_assert_uint_eq(suite->max_states, 3);
  g_autoptr(GPtrArray) labels =
      everest_alphabet_spell(model->alphabet, suite->tests.labels.data, suite->tests.labels.len);
  assert_strings(labels, "?i δ ?i !x ?i δ ?i !x");
}
END_TEST

static const struct {
  const char *model, *reason;
} OTHER_SHAPES[] = {
    {"s !x s", "it has no input"},
    {"s !x t; t ?a s", "state s gives !x, which is not the one answer"},
    {"s ?a t; t !x u; u !y s", "state u gives !y"},
    {"s ?a t; t !x s; t !y s", "state s may answer ?a with !x or with !y"},
    {"s ?a t; s ?a s; t !x s", "with !x or with δ"},
    {"s ?a t; t !x s; t ?a t", "takes ?a before it has answered with !x"},
    {"s tau s; t ?a s", "the initial state s takes no input"},
    {"s ?a s; s delta t; t ?a t", "silence alone leads out of state s"},
};

START_TEST(another_shape_is_explained)
{
  g_autoptr(EverestLts) model = model_from(OTHER_SHAPES[_i].model);
  g_autoptr(GError) error = NULL;
  ck_assert_ptr_null(everest_complete_suite(model, 1, NULL, &error));
  assert_error_contains(error, OTHER_SHAPES[_i].reason);
  assert_error_contains(error, "“multigraph”");
}
END_TEST

START_TEST(a_suite_that_is_too_large_is_refused_at_once)
{
  g_autoptr(EverestLts) model = model_from("s ?a s; s ?b s; s ?c s; s ?d s");
  g_autoptr(GError) error = NULL;
  ck_assert_ptr_null(everest_complete_suite(model, 9, NULL, &error));
  assert_error_contains(error, "the most extra states is 8");
}
END_TEST

void everest_add_tests(TCase *tests)
{
  tcase_add_loop_test(tests, no_faulty_machine_within_the_bound_passes, 0, 2 * G_N_ELEMENTS(TINY));
  tcase_add_loop_test(tests, mutants_of_larger_machines_are_caught, 0, 6);
  tcase_add_loop_test(tests, no_faulty_machine_within_the_bound_passes_a_partial_specification, 0,
                      G_N_ELEMENTS(TINY_PARTIAL));
  tcase_add_loop_test(tests, mutants_of_larger_partial_machines_are_caught, 0, 3);
  tcase_add_test(tests, the_default_suite_is_the_smaller_of_both_algorithms);
  tcase_add_test(tests, the_bound_is_lowered_if_too_many_states_are_indistinguishable);
  tcase_add_test(tests, the_bound_counts_from_the_minimised_machine_and_silence_is_an_answer);
  tcase_add_loop_test(tests, another_shape_is_explained, 0, G_N_ELEMENTS(OTHER_SHAPES));
  tcase_add_test(tests, a_suite_that_is_too_large_is_refused_at_once);
}
