#include "execution/live-fake.h"
#include "execution/online/race-detection.h"
#include "execution/online/sut-target.h"
#include "execution/suite-run.h"
#include "support/models.h"
#include "support/support.h"

static const EverestLiveOptions PLAIN = {0};
static const char MOTOR[] = "0 ?move 1; 1 !limit 0; 1 ?stop 2; 2 !stopped 0";

/* Runs the test purpose with this path, as such or, if `as_graph`, as it is read from a file. */
static EverestTestResult run_purpose(const char *specification, const char *path, gboolean as_graph,
                                     const char *program, FakeProgram *fake)
{
  g_autoptr(EverestLts) model = model_from(specification);
  g_autoptr(EverestLts) automaton = everest_lts_determinise(model, NULL, NULL);
  g_autoptr(GPtrArray) texts = words(path);
  g_auto(EverestIds) labels = {0};
  for (guint i = 0; i < texts->len; i++)
    everest_vec_push(&labels, everest_alphabet_find(model->alphabet, texts->pdata[i]));
  g_autoptr(EverestTest) purpose = everest_test_new_for_path(
      EVEREST_TEST_PURPOSE, automaton, (EverestIdSpan){labels.data, labels.len});
  g_autoptr(EverestLts) graph = everest_test_to_lts(purpose);
  g_autoptr(EverestTest) saved = everest_test_new_for_graph(graph, NULL);

  g_autoptr(EverestLts) played = model_from(program);
  fake->model = played;
  g_autoptr(EverestTestSession) session = fake_program(fake, &PLAIN);
  g_autoptr(EverestTarget) target = everest_sut_target_new(session, nullptr);
  EverestTestResult result = {0};
  ck_assert(target->run(target, as_graph ? saved : purpose, &result, NULL, NULL));
  return result;
}

START_TEST(a_crossing_is_settled_by_a_repeat)
{
  FakeProgram fake = {.latency = 1000, .touchy = TRUE};
  g_auto(EverestTestResult) result = run_purpose(MOTOR, "?move ?stop", _i, MOTOR, &fake);
  ck_assert_int_eq(result.verdict, EVEREST_VERDICT_PASS);
  assert_strings(result.trace, "?move !limit");
  ck_assert_uint_eq(fake.starts, 2);
}
END_TEST

START_TEST(an_answer_that_only_looks_crossed_fails)
{
  static const char LATE_LIMIT[] = "0 ?move 1; 1 ?stop 2; 2 !limit 0";
  FakeProgram fake = {0};
  g_auto(EverestTestResult) silent = run_purpose(MOTOR, "?move ?stop", _i, LATE_LIMIT, &fake);
  ck_assert_int_eq(silent.verdict, EVEREST_VERDICT_FAIL);
  assert_strings(silent.trace, "?move");
  assert_strings(silent.observed, "δ");

  g_auto(EverestTestResult) wrong =
      run_purpose("0 ?move 1; 1 !limit 0; 1 tau 3; 3 ?stop 2; 2 !stopped 0", "?move ?stop", _i,
                  LATE_LIMIT, &fake);
  ck_assert_int_eq(wrong.verdict, EVEREST_VERDICT_FAIL);
  assert_strings(wrong.trace, "?move ?stop");
  assert_strings(wrong.observed, "!limit");
}
END_TEST

START_TEST(a_waiting_output_is_read_first)
{
  FakeProgram fake = {0};
  g_auto(EverestTestResult) result =
      run_purpose("0 ?a 1; 1 !x 0", "?a", _i, "0 !x 1; 1 ?a 2; 2 !x 1", &fake);
  ck_assert_int_eq(result.verdict, EVEREST_VERDICT_FAIL);
  assert_strings(result.trace, "");
  assert_strings(result.observed, "!x");
}
END_TEST

START_TEST(a_crash_fails_with_its_trace)
{
  FakeProgram fake = {0};
  g_auto(EverestTestResult) result =
      run_purpose("0 ?a 1; 1 ?b 0", "?a", _i, "0 ?a 1; 1 !crash 0", &fake);
  ck_assert_int_eq(result.verdict, EVEREST_VERDICT_FAIL);
  assert_strings(result.trace, "?a");
  assert_contains(result.reason, "crashed");
}
END_TEST

START_TEST(no_suite_fails_a_correct_program)
{
  const EverestLiveOptions variants[] = {
      {0}, {.reset = "reset"}, {.reset = "reset", .reset_reply = "done"}};
  const ModelShape shape = {
      .states = 4, .inputs = 2, .outputs = 2, .max_degree = 3, .tau_percent = 15};
  g_autoptr(GRand) random = g_rand_new_with_seed(3);
  guint resets = 0;
  for (guint32 round = 0; round < 300; round++) {
    g_autoptr(EverestLts) model = random_model(random, shape);
    g_autoptr(EverestSuite) suite = everest_suite_new_multigraph(model, 2, NULL, NULL);
    FakeProgram fake = {
        .model = model, .seed = round, .latency = 100, .jitter = 400, .touchy = TRUE};
    g_autoptr(EverestTestSession) session = fake_program(&fake, &variants[round % 3]);
    g_autoptr(EverestTarget) target = everest_sut_target_new(session, nullptr);
    const EverestRunOptions options = {.selection.tests = 60};
    g_autoptr(EverestSuiteRun) run = everest_suite_run(suite, &target, 1, &options, NULL);
    assert_no_error(run->error);
    ck_assert_msg(run->verdict == EVEREST_VERDICT_PASS, "round %u", round);
    resets += fake.resets;
  }
  ck_assert_uint_gt(resets, 1000);
}
END_TEST

/* Tries every order in which the program may have seen the steps; the fault is the last of them. */
static gboolean some_order_is_allowed(const EverestOracle *oracle, const EverestSteps *steps,
                                      guint32 node, gsize input, gsize observation)
{
  while (input < steps->len &&
         !everest_alphabet_is_input(oracle->alphabet, steps->data[input].label))
    input++;
  while (observation < steps->len &&
         everest_alphabet_is_input(oracle->alphabet, steps->data[observation].label))
    observation++;
  if (observation == steps->len)
    return TRUE;
  if (input < observation) {
    guint32 next = everest_oracle_get_successor(oracle, node, steps->data[input].label);
    if (next == EVEREST_NONE || some_order_is_allowed(oracle, steps, next, input + 1, observation))
      return TRUE;
  }
  EverestLabelId label = steps->data[observation].label;
  guint32 next = everest_oracle_get_successor(oracle, node, label);
  return next != EVEREST_NONE && (input > observation || label != oracle->alphabet->delta) &&
         some_order_is_allowed(oracle, steps, next, input, observation + 1);
}

/* A random trace, and then an observation that is forbidden; FALSE if there is none. */
static gboolean make_failed_run(GRand *random, EverestTestSession *session)
{
  const EverestOracle *oracle = &session->oracle;
  for (int left = g_rand_int_range(random, 0, 10); left; left--) {
    EverestEdges edges = everest_oracle_get_edges(oracle, session->node);
    EverestEdge edge = edges.begin[g_rand_int_range(random, 0, (gint32)everest_edges_count(edges))];
    everest_vec_push(&session->steps, (EverestStep){edge.label, .source = session->node});
    session->node = edge.target;
  }
  session->violation = (EverestLabelId)g_rand_int_range(random, 1, (gint32)oracle->alphabet->count);
  return everest_alphabet_is_observation(oracle->alphabet, session->violation) &&
         everest_oracle_get_successor(oracle, session->node, session->violation) == EVEREST_NONE;
}

START_TEST(crossings_agree_with_trying_every_order)
{
  const ModelShape shape = {
      .states = 4, .inputs = 2, .outputs = 2, .max_degree = 5, .tau_percent = 10};
  g_autoptr(GRand) random = g_rand_new_with_seed(5);
  g_autoptr(EverestLts) silent = model_from("0 ?a 0");
  guint counts[2] = {0};
  for (guint round = 0; round < 10000; round++) {
    g_autoptr(EverestLts) model = random_model(random, shape);
    g_autoptr(EverestLts) automaton = everest_lts_determinise(model, NULL, NULL);
    FakeProgram fake = {.model = silent};
    g_autoptr(EverestTestSession) session = fake_program(&fake, &PLAIN);
    everest_test_session_set_oracle(
        session, (EverestOracle){.alphabet = automaton->alphabet, .automaton = automaton}, nullptr);
    ck_assert(everest_test_session_begin_run(session, nullptr, nullptr));
    session->may_have_raced = true;
    session->violation_text = g_strdup("!output");
    if (!make_failed_run(random, session))
      continue;
    gsize crossed = 0;
    ck_assert(everest_find_race(session, &crossed, NULL));
    everest_vec_push(&session->steps, (EverestStep){.label = session->violation});
    /* The race is read to its end, which is quiescence here. */
    if (session->violation != automaton->alphabet->delta)
      everest_vec_push(&session->steps, (EverestStep){.label = automaton->alphabet->delta});
    gboolean explained = some_order_is_allowed(&session->oracle, &session->steps, 0, 0, 0);
    ck_assert_msg(explained == (crossed != EVEREST_NO_RACE), "round %u", round);
    counts[explained]++;
  }
  ck_assert_uint_gt(MIN(counts[0], counts[1]), 100);
}
END_TEST

void everest_add_tests(TCase *tests)
{
  tcase_add_loop_test(tests, a_crossing_is_settled_by_a_repeat, 0, 2);
  tcase_add_loop_test(tests, an_answer_that_only_looks_crossed_fails, 0, 2);
  tcase_add_loop_test(tests, a_waiting_output_is_read_first, 0, 2);
  tcase_add_loop_test(tests, a_crash_fails_with_its_trace, 0, 2);
  tcase_add_test(tests, no_suite_fails_a_correct_program);
  tcase_add_test(tests, crossings_agree_with_trying_every_order);
}
