/* Charts with data and timers, tested without unfolding. */
#include "execution/boundary-mutants.h"
#include "execution/live-fake.h"
#include "support/support.h"

#include <link.h>

static int match_solver(struct dl_phdr_info *library, size_t, void *)
{
  return strstr(library->dlpi_name, "libz3") != nullptr;
}

START_TEST(each_boundary_mutant_is_detected_without_the_solver)
{
  g_autofree char *text = read_file(source_path(BOUNDARY_MODELS[_i]));
  g_autoptr(GPtrArray) mutants = list_boundary_mutants(text);
  ck_assert_uint_ge(mutants->len, 8);
  ck_assert_uint_eq(count_directed_steps(text, text, 1, 500), 501);
  for (guint i = 0; i < mutants->len; i++)
    ck_assert_msg(count_directed_steps(text, mutants->pdata[i], i, 500) <= 500, "undetected:\n%s",
                  (char *)mutants->pdata[i]);
  ck_assert_int_eq(dl_iterate_phdr(match_solver, nullptr), 0);
}
END_TEST

#define LOCK(duration)                                                                              \
  "[*] --> Shut\nShut --> Open : badge / open\nOpen : poll / busy\nOpen --> Shut : after(" duration \
  ") / shut\n"
#define REGIONS(first, second)                                \
  "[*] --> On\nstate On {\n[*] --> A\nA --> A : after(" first \
  ") / a\n--\n[*] --> B\nB --> B : after(" second ") / b\nB : poll / busy\n}\n"
#define DELAY(duration)                                \
  "[*] --> A\nA --> B : go\nB --> C : after(" duration \
  ")\nB : poll / early\nC --> A : poll / late\n"

static const struct {
  const char *specification, *program;
  const char *observed, *reason; /* of the fault; null for a pass */
} TIMER_CASES[] = {
    {LOCK("30s"), LOCK("30s"), nullptr, nullptr},
    {LOCK("30s"), LOCK("29990ms"), nullptr, nullptr},
    {LOCK("30s"), LOCK("30400ms"), nullptr, nullptr},
    {LOCK("30s"), LOCK("29900ms"), "!shut", "before its time event"},
    {LOCK("30s"), LOCK("30700ms"), EVEREST_DELTA_TEXT, nullptr},
    {REGIONS("1s", "1s"), REGIONS("1s", "1s"), nullptr, nullptr},
    {REGIONS("1s", "1500ms"), REGIONS("1010ms", "1500ms"), nullptr, nullptr},
    {REGIONS("1s", "3s"), REGIONS("1s", "2500ms"), "!b", "before its time event"},
    {DELAY("5s"), DELAY("5s"), nullptr, nullptr},
    {DELAY("5s"), DELAY("7s"), "!early", nullptr},
};

START_TEST(a_timer_is_judged_by_the_injected_clock)
{
  g_autoptr(EverestSymbolicChart) specification = parse_chart(TIMER_CASES[_i].specification);
  g_autoptr(EverestSymbolicChart) program = parse_chart(TIMER_CASES[_i].program);
  g_autoptr(EverestSymbolicModel) model =
      everest_symbolic_model_new(specification, nullptr, nullptr);
  g_autoptr(EverestSymbolicModel) played = everest_symbolic_model_new(program, nullptr, nullptr);
  FakeProgram fake = {.chart = played, .latency = 2000, .jitter = 1000};
  EverestTestSession *session = fake_program(&fake, &(EverestLiveOptions){});
  EverestCoverage coverage = {};
  g_autoptr(EverestWalk) walk = everest_run_chart_tester(
      model, &session, 1, (EverestWalkOptions){2000, 1, .shorten_seconds = 600}, nullptr, &coverage,
      nullptr);
  everest_test_session_free(session);
  assert_no_error(walk->error);
  ck_assert_uint_eq(walk->faults->len, TIMER_CASES[_i].observed != nullptr);
  if (walk->faults->len) {
    const EverestLiveFault *fault = walk->faults->pdata[0];
    assert_strings(fault->observed, TIMER_CASES[_i].observed);
    ck_assert(!fault->unrepeatable);
    if (TIMER_CASES[_i].reason)
      assert_contains(fault->reason, TIMER_CASES[_i].reason);
  } else {
    ck_assert_uint_eq(coverage.covered, coverage.total);
  }
  everest_coverage_clear(&coverage);
}
END_TEST

START_TEST(shrinking_simplifies_values)
{
  write_file("s.puml", "[*] --> A\nA : put(v: 0..1000000) / ok\n");
  write_file(
      "i.puml",
      "[*] --> A\nA : put(v: 0..1000000) [v < 777] / ok\nA : put(v: 0..1000000) [else] / no\n");
  g_auto(CliRun) run = run_cli("test", "s.puml", "i.puml", "--seed", "1", "--json");
  assert_status(run, 1);
  assert_json(run, "$.results[0].failures[0].trace", "[\"?put(777)\"]");
}
END_TEST

START_TEST(generation_plans_through_counters_and_names_what_it_cannot_cover)
{
  write_file(
      "s.puml",
      "'@var n: 0..1000000 = 0\n[*] --> A\nA : up [n < 1000000] / n++; ok\n"
      "A : far [n == 300] / far\nA : never [n < 0] / never\nA : last [n == 999999] / last\n"
      "A : pair(x: 0..1000000, y: 0..1000000) [x + y == 70001 && 2 * x - y == 19999] / solved\n");
  g_auto(CliRun) run = run_cli("generate", "s.puml", "--method", "cover", "--out", "suite");
  assert_status(run, 0);
  g_autofree char *text = g_strconcat(run.out, run.err, nullptr);
  assert_contains(text, "It covers 3 transitions.");
  assert_contains(text, "no values satisfy its guard: A: ?never [n < 0]");
  assert_contains(text, "no trace that enables it: A: ?last [n == 999999]");
}
END_TEST

START_TEST(a_suite_returns_the_token_that_the_implementation_chose)
{
#define SESSION(test)                                                                                                  \
  "'@var token: int\n[*] --> Out\nOut --> In : login / granted(t: int); token = t\nIn --> Out : logout(t: int) [" test \
  "] / bye\nIn : logout(t: int) [else] / denied\n"
  write_file("s.puml", SESSION("t == token"));
  write_file("i.puml", SESSION("t == token + 1"));
  g_auto(CliRun) generated = run_cli("generate", "s.puml", "--method", "cover", "--out", "suite");
  assert_status(generated, 0);
  g_autofree char *command = g_strdup_printf("'%s' simulate s.puml", build_path("src/everest-cli"));
  g_auto(CliRun) correct = run_cli("run", "suite", "--command", command);
  assert_status(correct, 0);
  assert_contains(correct.out, "Covered 3 of 3");
  g_auto(CliRun) faulty = run_cli("run", "suite", "i.puml");
  assert_status(faulty, 1);
}
END_TEST

START_TEST(an_assignment_out_of_range_is_an_error_of_the_model)
{
  write_file("s.puml", "'@var n: 0..2\n[*] --> A\nA : up / n++; ok\n");
  g_auto(CliRun) run = run_cli("test", "s.puml", "--command", "while read l; do echo ok; done");
  assert_status(run, 2);
  assert_contains(run.err, "?up !ok ?up !ok ?up");
}
END_TEST

START_TEST(an_error_without_unfolding_has_a_shortest_trace)
{
  write_file("s.puml", "'@var n: 0..1000000 = 0\n[*] --> A\nA : noise(v: 0..1000000) / ok\n"
                       "A : up(v: 0..400000) / n += v; ok\nA : down [n > 0] / n--; ok\n");
  g_autofree char *seed = g_strdup_printf("--seed=%d", _i);
  g_auto(CliRun) run =
      run_cli("test", "s.puml", seed, "--command", "while read l; do echo ok; done");
  assert_status(run, 2);
  ck_assert_msg(g_regex_match_simple("the trace( \\?up\\(\\d+\\) !ok){2} \\?up\\(\\d+\\)$", run.err,
                                     G_REGEX_MULTILINE, 0),
                "%s", run.err);
}
END_TEST

START_TEST(a_test_without_a_step_is_undecided)
{
  write_file("s.puml", "[*] --> A\nA --> B : after(2 min) / ring\n");
  g_auto(CliRun) run = run_cli("test", "s.puml", "--command", "cat", "--json");
  assert_json(run, "$.results[0].verdict", "\"undecided\"");
}
END_TEST

void everest_add_tests(TCase *tests)
{
  tcase_add_test(tests, a_test_without_a_step_is_undecided);
  tcase_add_loop_test(tests, each_boundary_mutant_is_detected_without_the_solver, 0, 3);
  tcase_add_loop_test(tests, a_timer_is_judged_by_the_injected_clock, 0, G_N_ELEMENTS(TIMER_CASES));
  tcase_add_loop_test(tests, an_error_without_unfolding_has_a_shortest_trace, 1, 5);
  tcase_add_test(tests, shrinking_simplifies_values);
  tcase_add_test(tests, generation_plans_through_counters_and_names_what_it_cannot_cover);
  tcase_add_test(tests, a_suite_returns_the_token_that_the_implementation_chose);
  tcase_add_test(tests, an_assignment_out_of_range_is_an_error_of_the_model);
}
