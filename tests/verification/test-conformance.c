#include "automata/collapse.h"
#include "model/builder.h"
#include "support/models.h"
#include "support/support.h"
#include "verification/input-loops.h"
#include "verification/strategy.h"
#include "verification/tau-prefixes.h"

#define IOCO .relation = EVEREST_RELATION_IOCO
#define LANGUAGE .relation = EVEREST_RELATION_LANGUAGE

static EverestConformance *check_models(const EverestLts *s, const EverestLts *i,
                                        EverestCheckOptions options, EverestBudget *budget,
                                        GError **error)
{
  g_autoptr(EverestSpecification) specification = everest_specification_new(s);
  options.tests = MAX(options.tests, 1);
  return everest_conformance_check(specification, i, &options, budget, error);
}

static EverestConformance *check(const char *s_text, const char *i_text,
                                 EverestCheckOptions options)
{
  g_autoptr(EverestLts) s = model_from(s_text);
  g_autoptr(EverestLts) i = model_from(i_text);
  g_autoptr(GError) error = NULL;
  EverestConformance *result = check_models(s, i, options, NULL, &error);
  assert_no_error(error);
  return result;
}

static const struct {
  const char *specification, *implementation;
  EverestCheckOptions options;
  const char *first_test; /* NULL: conforms */
} CASES[] = {
    /* A state with only a τ is not quiescent, on either side. */
    {"s ?a t; t !x s", "p ?a q; q tau r; r !x p", {IOCO}, NULL},
    {"s ?a t; t tau u; u !x s", "p ?a q", {IOCO}, "?a"},
    /* A τ-cycle with no way out is. */
    {"s ?a t; t !x s", "p ?a q; q tau r; r tau q", {IOCO}, "?a"},
    /* Nondeterminism: an output of any branch is allowed, and one on any branch is a fault. */
    {"s ?a t; s ?a u; t !x s; u !y s", "p ?a q; q !x p; q !y p", {IOCO}, NULL},
    {"s ?a t; t !x s", "p ?a q; p ?a r; q !x p; r !y p", {IOCO}, "?a"},
    /* Silence tells branches apart. */
    {"s ?a t; s ?a u; t !x s; t ?a t; u ?a v; v !y s",
     "p ?a q; p ?a r; q !x p; q ?a q; r ?a w; w !y p; w !x p",
     {IOCO},
     "?a δ ?a"},
    /* An input that only one branch accepts binds ioco, and not uioco. */
    {"s ?a t; s ?a u; t ?b v; v !x s", "p ?a q; q ?b q", {IOCO}, "?a ?b"},
    {"s ?a t; s ?a u; t ?b v; v !x s",
     "p ?a q; q ?b q",
     {.relation = EVEREST_RELATION_UIOCO},
     NULL},
    {"s ?a t; t !x s", "p", {IOCO}, NULL},
    {"s ?a t; t !x s", "p", {IOCO, .input_enable = TRUE}, "?a"},
    /* Expressions are over labels, not letters. */
    {"s coin s", "p coin p; p coins p", {LANGUAGE, .desirable = "coin*"}, NULL},
    {"s coin s", "p coin p; p coins p", {LANGUAGE, .desirable = "coin coins"}, "coin coins"},
    {"s coin s", "p coin q; q tea p", {LANGUAGE, .desirable = ".*"}, "coin tea"},
    {"s ?a s; s !a s", "p ?a p; p !a p", {LANGUAGE, .undesirable = "\"!a\" a"}, "!a ?a"},
    /* The user's states may have any names. */
    {"fail ?a pass; pass !x fail", "pass ?a fail; fail !x pass", {IOCO}, NULL},
};

START_TEST(gives_the_verdict)
{
  g_autoptr(EverestConformance) result =
      check(CASES[_i].specification, CASES[_i].implementation, CASES[_i].options);
  ck_assert_int_eq(result->conforms, !CASES[_i].first_test);
  if (CASES[_i].first_test)
    assert_strings(((EverestTestCase *)result->tests->pdata[0])->trace, CASES[_i].first_test);
}
END_TEST

START_TEST(expressions_tell_more_than_26_labels_apart)
{
  g_autoptr(GString) loops = g_string_new("s");
  for (int i = 0; i < 60; i++)
    g_string_append_printf(loops, "; s label%d s", i);
  g_autoptr(EverestConformance) result =
      check(loops->str, loops->str,
            (EverestCheckOptions){LANGUAGE, .undesirable = "label59 label27", .tests = 5});
  ck_assert_uint_eq(result->tests->len, 1);
  assert_strings(((EverestTestCase *)result->tests->pdata[0])->trace, "label59 label27");
}
END_TEST

/* {t} comes before {t u}, but only u accepts ?b, behind which the fault lies. */
START_TEST(pruning_does_not_hide_a_fault_behind_an_input)
{
  g_autoptr(EverestLts) s = model_from("s !x t; s !y t; s !y u; t !z t; u !z u; u ?b v; v !z v");
  g_autoptr(EverestLts) i = model_from("p !x q; p !y q; q !z q; q ?b r; r !x r");
  g_autoptr(EverestSpecification) specification = everest_specification_new(s);
  g_autoptr(EverestConformance) result =
      everest_conformance_check_from(EVEREST_STRATEGY_PRUNED, specification, i,
                                     &(EverestCheckOptions){IOCO, .tests = 1}, NULL, NULL);
  ck_assert(!result->conforms);
  assert_strings(((EverestTestCase *)result->tests->pdata[0])->trace, "!y ?b");
}
END_TEST

START_TEST(points_out_an_undesirable_trace_that_is_no_fault)
{
  g_autoptr(EverestConformance) result =
      check("s a s; t b t", "p a p; p b p", (EverestCheckOptions){LANGUAGE, .undesirable = "ab"});
  ck_assert(result->conforms);
  assert_contains((char *)result->warnings->pdata[0], "undesirable a b");
}
END_TEST

/* Its sets of states remember which of the last 40 outputs were !x. */
static EverestLts *forty_outputs_remembered(const char *more)
{
  g_autoptr(GString) text = g_string_new("0 !x 0; 0 !y 0; 0 !x 1; 40 !z 0");
  for (int i = 1; i < 40; i++)
    g_string_append_printf(text, "; %d !x %d; %d !y %d", i, i + 1, i, i + 1);
  return model_from(g_string_append(text, more)->str);
}

START_TEST(decides_where_the_subset_construction_cannot_be_built)
{
  g_autoptr(EverestLts) s = forty_outputs_remembered("");
  g_autoptr(EverestLts) i = model_from("p !x p; p !y p");
  g_autoptr(EverestConformance) result =
      check_models(s, i, (EverestCheckOptions){IOCO}, NULL, NULL);
  ck_assert(result->conforms);
}
END_TEST

START_TEST(says_when_the_list_is_cut_short)
{
  g_autoptr(EverestLts) s = forty_outputs_remembered("");
  g_autoptr(GString) text = g_string_new("0");
  for (int i = 0; i < 60; i++)
    g_string_append_printf(text, "; %d !x %d; %d !y %d", i, i + 1, i, i + 1);
  g_autoptr(EverestLts) i = model_from(text->str);
  g_autoptr(EverestConformance) result =
      check_models(s, i, (EverestCheckOptions){IOCO, .tests = 10}, NULL, NULL);
  ck_assert_uint_eq(((EverestTestCase *)result->tests->pdata[0])->trace->len, 60);
  assert_contains((char *)result->warnings->pdata[result->warnings->len - 1],
                  "shortest ones found");
}
END_TEST

START_TEST(a_spent_budget_gives_no_verdict)
{
  g_autoptr(EverestLts) s = model_from("s ?a s");
  g_autoptr(EverestBudget) budget = everest_budget_new((EverestLimits){.bytes = _i ? 1 : 0}, NULL);
  if (_i == 0)
    everest_budget_cancel(budget);
  g_autoptr(GError) error = NULL;
  ck_assert_ptr_null(check_models(s, s, (EverestCheckOptions){IOCO}, budget, &error));
  ck_assert(everest_error_is_undecided(error));
}
END_TEST

START_TEST(a_deep_tau_chain_needs_no_stack)
{
  enum {
    DEPTH = 300000,
  };
  g_autoptr(EverestLts) s = model_from("s ?a s; t !x t");
  g_auto(EverestBuilder) builder = {0};
  for (guint32 state = 0; state < DEPTH; state++)
    everest_builder_add(&builder, state, EVEREST_TAU, state + 1);
  everest_builder_add(&builder, DEPTH, everest_alphabet_find(s->alphabet, "!x"), 0);
  g_autoptr(EverestLts) i = everest_builder_finish(&builder, s->alphabet, NULL, 0);
  g_autoptr(EverestConformance) result =
      check_models(s, i, (EverestCheckOptions){IOCO, .distinct = TRUE}, NULL, NULL);
  ck_assert_uint_eq(((EverestTestCase *)result->tests->pdata[0])->implementation_states->len,
                    DEPTH + 1);
}
END_TEST

/* The initial state has one input for each other state, which replies with its own output. */
static EverestLts *build_label_hub(guint leaf_count, const char *more_transitions)
{
  g_autoptr(GString) text = g_string_new(nullptr);
  for (guint leaf = 0; leaf < leaf_count; leaf++)
    g_string_append_printf(text, "hub ?i%u s%u; s%u !o%u hub; ", leaf, leaf, leaf, leaf);
  return model_from(g_string_append(text, more_transitions)->str);
}

START_TEST(adds_only_the_input_loops_that_the_specification_takes)
{
  g_autoptr(EverestLts) s = build_label_hub(300, "s7 ?i9 t; t !o9 hub");
  g_autoptr(EverestLts) i = build_label_hub(300, "hub ?i0 s0");
  g_autoptr(EverestLts) enabled = everest_add_reachable_input_loops(s, i, false, nullptr, nullptr);
  ck_assert_uint_eq(everest_lts_edge_count(enabled), everest_lts_edge_count(i) + 1);
  g_autoptr(EverestConformance) result =
      check_models(s, i, (EverestCheckOptions){IOCO, .input_enable = true}, nullptr, nullptr);
  g_autofree char *trace =
      everest_strings_join(((EverestTestCase *)result->tests->pdata[0])->trace, " ");
  ck_assert_str_eq(trace, "?i7 ?i9");
}
END_TEST

/* Pairs of deterministic models are expanded in batches, unless there is an expression. */
START_TEST(batches_find_the_same_first_fault_as_single_steps)
{
  g_autoptr(GRand) random = g_rand_new_with_seed(5);
  guint failing_count = 0;
  for (guint pair = 0; pair < 20; pair++) {
    g_autoptr(EverestLts) s = random_model(random, (ModelShape){.type = EVEREST_MODEL_IOLTS,
                                                                .states = 2000,
                                                                .inputs = 4,
                                                                .outputs = 4,
                                                                .max_degree = 8,
                                                                .deterministic = true});
    g_autoptr(EverestLts) i = mutated_model(random, s, 1);
    g_autofree char *batched = nullptr;
    for (int mode = 0; mode < 2; mode++) {
      EverestCheckOptions options = {LANGUAGE, .desirable = mode ? ".*" : nullptr};
      g_autoptr(EverestConformance) result = check_models(s, i, options, nullptr, nullptr);
      g_autofree char *trace =
          result->conforms
              ? g_strdup("")
              : everest_strings_join(((EverestTestCase *)result->tests->pdata[0])->trace, " ");
      failing_count += !result->conforms;
      if (mode)
        ck_assert_str_eq(batched, trace);
      else
        batched = g_steal_pointer(&trace);
    }
  }
  ck_assert_uint_gt(failing_count, 4);
}
END_TEST

START_TEST(skipping_tau_prefixes_equals_collapsing)
{
  g_autoptr(GRand) random = g_rand_new_with_seed(6);
  guint smaller_count = 0;
  for (int trial = 0; trial < 2000; trial++) {
    g_autoptr(EverestLts) lts = random_model(random, (ModelShape){.type = EVEREST_MODEL_IOLTS,
                                                                  .states = 6,
                                                                  .inputs = 3,
                                                                  .outputs = 3,
                                                                  .max_degree = 2,
                                                                  .tau_percent = 30});
    g_autofree EverestStateId *actual_ids = nullptr;
    g_autofree EverestStateId *expected_ids = nullptr;
    g_autoptr(EverestLts) actual = everest_lts_skip_tau_prefixes(lts, &actual_ids);
    g_autoptr(EverestLts) expected =
        everest_lts_collapse(lts, EVEREST_COLLAPSE_PREFIXES, &expected_ids, nullptr, nullptr);
    if (!actual || !expected_ids)
      continue;
    smaller_count++;
    g_autofree EverestStateId *expected_of = everest_new(EverestStateId, actual->state_count);
    for (EverestStateId state = 0; state < lts->state_count; state++)
      expected_of[actual_ids[state]] = expected_ids[state];
    bool is_equal = actual->state_count == expected->state_count &&
                    expected_of[actual->initial] == expected->initial &&
                    everest_lts_edge_count(actual) == everest_lts_edge_count(expected);
    for (EverestStateId state = 0; state < lts->state_count; state++) {
      is_equal &= expected_of[actual_ids[state]] == expected_ids[state];
      EVEREST_FOR_EDGES(edge, everest_lts_edges(actual, actual_ids[state]))
        is_equal &= everest_edges_follow(everest_lts_edges(expected, expected_ids[state]),
                                         edge->label) == expected_of[edge->target];
    }
    if (!is_equal)
      ck_abort_msg("the results differ for %s", model_text(lts));
  }
  ck_assert_uint_gt(smaller_count, 100);
}
END_TEST

void everest_add_tests(TCase *tests)
{
  tcase_add_test(tests, skipping_tau_prefixes_equals_collapsing);
  tcase_add_test(tests, adds_only_the_input_loops_that_the_specification_takes);
  tcase_add_test(tests, batches_find_the_same_first_fault_as_single_steps);
  tcase_add_loop_test(tests, gives_the_verdict, 0, G_N_ELEMENTS(CASES));
  tcase_add_test(tests, expressions_tell_more_than_26_labels_apart);
  tcase_add_test(tests, pruning_does_not_hide_a_fault_behind_an_input);
  tcase_add_test(tests, points_out_an_undesirable_trace_that_is_no_fault);
  tcase_add_test(tests, decides_where_the_subset_construction_cannot_be_built);
  tcase_add_test(tests, says_when_the_list_is_cut_short);
  tcase_add_loop_test(tests, a_spent_budget_gives_no_verdict, 0, 2);
  tcase_add_test(tests, a_deep_tau_chain_needs_no_stack);
}
