#include "execution/suite-run.h"
#include "generation/files/folder.h"
#include "support/models.h"
#include "support/support.h"
#include "verification/conformance.h"

static EverestConformance *check_ioco(const EverestLts *model, const EverestLts *implementation)
{
  g_autoptr(EverestSpecification) specification = everest_specification_new(model);
  const EverestCheckOptions options = {.relation = EVEREST_RELATION_IOCO, .tests = 1};
  return everest_conformance_check(specification, implementation, &options, NULL, NULL);
}

static EverestSuiteRun *run_first(const EverestSuite *suite, const EverestLts *model, guint64 tests)
{
  return everest_suite_run_on_model(
      suite, model, &(EverestRunOptions){.selection.tests = tests, .allow_refusals = true}, NULL);
}

static const EverestTestResult *first_result(const EverestSuiteRun *run)
{
  return run->results->pdata[0];
}

static void assert_same_strings(const GPtrArray *found, const GPtrArray *expected)
{
  g_autofree char *text = everest_strings_join(expected, " ");
  assert_strings(found, text);
}

static void assert_same_runs(const EverestSuiteRun *a, const EverestSuiteRun *b)
{
  ck_assert_int_eq(a->verdict, b->verdict);
  if (a->verdict == EVEREST_VERDICT_FAIL) {
    assert_same_strings(first_result(a)->trace, first_result(b)->trace);
    assert_same_strings(first_result(a)->observed, first_result(b)->observed);
  } else {
    ck_assert_pstr_eq(a->refused_input, b->refused_input);
  }
}

static ModelShape shape_of(guint states, guint degree)
{
  return (ModelShape){.states = states,
                      .inputs = 2,
                      .outputs = 2,
                      .max_degree = degree,
                      .tau_percent = 15,
                      .delta_percent = 3};
}

START_TEST(the_whole_suite_fails_exactly_when_ioco_does)
{
  g_autoptr(GRand) random = g_rand_new_with_seed(5);
  guint failures = 0;
  for (guint round = 0; round < 1500; round++) {
    g_autoptr(EverestLts) model = random_model(random, shape_of(2 + round % 5, 3));
    g_autoptr(EverestLts) implementation = round % 4 ? mutated_model(random, model, 1 + round % 2)
                                                     : random_model(random, shape_of(3, 3));
    g_autoptr(EverestSuite) suite =
        everest_suite_new_multigraph(model, implementation->state_count, NULL, NULL);
    g_autoptr(EverestSuiteRun) run = run_first(suite, implementation, 0);
    g_autoptr(EverestConformance) ioco = check_ioco(model, implementation);
    ck_assert_int_eq(run->verdict, ioco->conforms ? EVEREST_VERDICT_PASS : EVEREST_VERDICT_FAIL);
    ck_assert_int_eq(run->exhausted, ioco->conforms);
    if (ioco->conforms) {
      ck_assert_int_eq(run->refused_input != NULL, ioco->refused_input != NULL);
      continue;
    }
    assert_same_strings(first_result(run)->trace,
                        ((EverestTestCase *)ioco->tests->pdata[0])->trace);
    g_autoptr(EverestSuiteRun) singly =
        run_first(suite, implementation, first_result(run)->test->number);
    assert_same_runs(run, singly);
    ck_assert_uint_eq(everest_suite_run_count(singly), first_result(run)->test->number);
    failures++;
  }
  ck_assert(failures > 300 && failures < 1200);
}
END_TEST

START_TEST(beyond_the_bound_the_product_is_still_the_suite)
{
  g_autoptr(GRand) random = g_rand_new_with_seed(6);
  guint missed = 0;
  for (guint round = 0; round < 3000; round++) {
    ModelShape shape = {.states = 1 + round % 2, .inputs = 2, .outputs = 1, .max_degree = 3};
    g_autoptr(EverestLts) model = random_model(random, shape);
    shape.states = 7;
    shape.tau_percent = 10;
    g_autoptr(EverestLts) implementation = random_model(random, shape);
    g_autoptr(EverestSuite) suite = everest_suite_new_multigraph(model, 1, NULL, NULL);
    g_autoptr(EverestSuiteRun) product = run_first(suite, implementation, 0);
    g_autoptr(EverestSuiteRun) singly = run_first(suite, implementation, G_MAXUINT);
    assert_same_runs(product, singly);
    g_autoptr(EverestConformance) ioco = check_ioco(model, implementation);
    missed += product->verdict == EVEREST_VERDICT_PASS && !ioco->conforms;
  }
  ck_assert_uint_gt(missed, 10);
}
END_TEST

START_TEST(a_later_path_on_a_lower_level_still_finds_the_fault)
{
  /* ?a ?a ?c meets q first, but too high for the fault. ?b ?b ?c is a level lower. */
  g_autoptr(EverestLts) model =
      model_from("s ?a s; s ?b t; s ?c u; t ?b u; t ?c s; u ?c u; u ?d u");
  g_autoptr(EverestLts) implementation =
      model_from("p ?a a1; a1 ?a a2; a2 ?c q; p ?b b1; b1 ?b b2; b2 ?c q; q ?d r; r ?d v; v !x v");
  g_autoptr(EverestSuite) suite = everest_suite_new_multigraph(model, 1, NULL, NULL);
  g_autoptr(EverestSuiteRun) product = run_first(suite, implementation, 0);
  g_autoptr(EverestSuiteRun) singly = run_first(suite, implementation, G_MAXUINT);
  assert_same_runs(product, singly);
  assert_strings(first_result(product)->trace, "?b ?b ?c ?d ?d");
}
END_TEST

START_TEST(saved_purposes_fail_exactly_when_ioco_does)
{
  g_autoptr(GRand) random = g_rand_new_with_seed(7);
  guint verdicts[EVEREST_VERDICT_COUNT] = {0};
  for (guint round = 0; round < 60; round++) {
    g_autoptr(EverestLts) model = random_model(random, shape_of(2, 2));
    g_autoptr(EverestSuite) suite = everest_suite_new_multigraph(model, 2, NULL, NULL);
    guint64 count = everest_suite_size_count(&suite->size);
    if (count > 130)
      continue;
    ck_assert(
        everest_suite_save(&(EverestSaveRequest){suite, "suite", .purposes = count}, NULL, NULL));
    g_autoptr(EverestSuite) saved =
        everest_suite_open("suite/TPs", &(EverestLabelOptions){0}, NULL, NULL);
    ck_assert_uint_eq(saved->tests->len, count);
    for (guint i = 0; i < 10; i++) {
      g_autoptr(EverestLts) implementation =
          i % 2 ? mutated_model(random, model, 1) : random_model(random, shape_of(2, 3));
      g_autoptr(EverestSuiteRun) from_files = run_first(saved, implementation, 0);
      g_autoptr(EverestSuiteRun) in_memory = run_first(suite, implementation, count);
      g_autoptr(EverestConformance) ioco = check_ioco(model, implementation);
      ck_assert_int_eq(from_files->verdict == EVEREST_VERDICT_PASS, ioco->conforms);
      assert_same_runs(from_files, in_memory);
      ck_assert_mem_eq(from_files->counts, in_memory->counts, sizeof in_memory->counts);
      verdicts[from_files->verdict]++;
    }
  }
  ck_assert(verdicts[EVEREST_VERDICT_PASS] > 30 && verdicts[EVEREST_VERDICT_FAIL] > 30);
}
END_TEST

static const char CASE[] = "0 ?a 1; 1 !x pass; 1 !y inconclusive; 1 !z 0; 1 delta fail";

static const struct {
  const char *test, *implementation;
  EverestVerdict verdict;
} VERDICTS[] = {
    {CASE, "q ?a r; r !x q", EVEREST_VERDICT_PASS},
    {CASE, "q ?a r; r !x q; r !y q; r !z q", EVEREST_VERDICT_PASS},
    {CASE, "q ?a r; r !y q", EVEREST_VERDICT_INCONCLUSIVE},
    {CASE, "q ?a r; r !z q", EVEREST_VERDICT_INCONCLUSIVE},
    {CASE, "q ?a r; r !x q; q ?a silent", EVEREST_VERDICT_FAIL},
    {CASE, "q ?a r; r !x q; r !unknown q", EVEREST_VERDICT_FAIL},
    {CASE, "q ?b q", EVEREST_VERDICT_INCONCLUSIVE},
    {CASE, "q tau deaf; q tau p; p ?a r; r !x q", EVEREST_VERDICT_INCONCLUSIVE},
    {CASE, "q tau p; p tau q; p ?a r; r !x q", EVEREST_VERDICT_PASS},
    {CASE, "q ?a r; r !x q; q !y q", EVEREST_VERDICT_PASS},
    {"0 ?a pass; 0 ?b 1; 1 !x fail; 1 delta pass", "q ?a q; q ?b r; r !x q", EVEREST_VERDICT_FAIL},
};

START_TEST(a_test_explores_every_answer)
{
  g_autoptr(EverestLts) graph = model_from(VERDICTS[_i].test);
  g_autoptr(EverestLts) implementation = model_from(VERDICTS[_i].implementation);
  GPtrArray *tests = g_ptr_array_new_with_free_func((GDestroyNotify)everest_test_unref);
  g_ptr_array_add(tests, everest_test_new_for_graph(graph, NULL));
  g_autoptr(EverestSuite) suite = everest_suite_new_graphs(tests);
  g_autoptr(EverestSuiteRun) run = run_first(suite, implementation, 0);
  ck_assert_int_eq(run->verdict, VERDICTS[_i].verdict);
}
END_TEST

START_TEST(a_cancelled_run_is_undecided)
{
  g_autoptr(EverestLts) model = model_from("s ?a s");
  g_autoptr(EverestSuite) suite = everest_suite_new_multigraph(model, 30, NULL, NULL);
  g_autoptr(EverestBudget) budget = everest_budget_new((EverestLimits){0}, NULL);
  everest_budget_cancel(budget);
  const EverestRunOptions options = {.selection.tests = _i ? 1000 : 0};
  g_autoptr(EverestSuiteRun) run = everest_suite_run_on_model(suite, model, &options, budget);
  ck_assert_int_eq(run->verdict, EVEREST_VERDICT_UNDECIDED);
  ck_assert(!run->exhausted);
}
END_TEST

START_TEST(several_targets_keep_the_order_of_the_suite)
{
  g_autoptr(EverestLts) model = model_from("s ?a s; s ?b s");
  g_autoptr(EverestSuite) suite = everest_suite_new_multigraph(model, 6, NULL, NULL);
  g_autoptr(EverestTarget) first = everest_model_target_new(model, NULL, NULL);
  g_autoptr(EverestTarget) second = everest_model_target_new(model, NULL, NULL);
  g_autoptr(EverestSuiteRun) run = everest_suite_run(suite, (EverestTarget *[]){first, second}, 2,
                                                     &(EverestRunOptions){.listed = 2000}, NULL);
  ck_assert(run->exhausted);
  ck_assert_uint_eq(run->results->len, 1093);
  for (guint i = 0; i < run->results->len; i++)
    g_assert_cmpuint(((EverestTestResult *)run->results->pdata[i])->test->number, ==, i + 1);
}
END_TEST

void everest_add_tests(TCase *tests)
{
  tcase_add_test(tests, the_whole_suite_fails_exactly_when_ioco_does);
  tcase_add_test(tests, beyond_the_bound_the_product_is_still_the_suite);
  tcase_add_test(tests, a_later_path_on_a_lower_level_still_finds_the_fault);
  tcase_add_test(tests, saved_purposes_fail_exactly_when_ioco_does);
  tcase_add_loop_test(tests, a_test_explores_every_answer, 0, G_N_ELEMENTS(VERDICTS));
  tcase_add_loop_test(tests, a_cancelled_run_is_undecided, 0, 2);
  tcase_add_test(tests, several_targets_keep_the_order_of_the_suite);
}
