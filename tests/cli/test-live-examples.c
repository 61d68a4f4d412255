/* `test`, `run` and `simulate` on the example server, and on each other. */
#include "cli/live-programs.h"
#include "support/models.h"

#define QUEUE source_path("examples/queue/queue.dot")
#define SERVER "examples/queue/server"
#define CLI "src/everest-cli"

/* An answer may take a minute, and yet silence is quick to see. */
#define QUEUE_WAITS                                                                               \
  "--quiescence", "10", "--quiescence-after", "put a=60000", "--quiescence-after", "put b=60000", \
      "--quiescence-after", "get=60000", "--quiescence-after", "size=60000"

START_TEST(the_server_passes_over_tcp)
{
  g_autoptr(GSocket) port = live_reserve_port();
  g_auto(CliRun) run =
      run_cli("test", QUEUE, QUEUE_WAITS, "--command", live_command(SERVER, live_port(port, "")),
              "--connect", live_port(port, "127.0.0.1:"), "--json", "--junit", "report.xml");
  assert_status(run, 0);
  assert_json(run, "$.results[0].coverage",
              "{\"covered\":28,\"transitions\":28,\"open_ended\":false,\"uncovered\":[]}");
  assert_json(run, "$.results[0].complete", "false");
  g_autofree char *junit = read_file("report.xml");
  assert_contains(junit, "no fault in 1,000 steps");
}
END_TEST

START_TEST(the_planted_bug_is_found_shortened_and_replayed)
{
  g_auto(CliRun) found =
      run_cli("test", QUEUE, QUEUE_WAITS, "--command", live_command(SERVER, "--bug"), "--seed", "1",
              "--log", "run.log", "--json");
  assert_status(found, 1);
  g_autofree char *inputs_and_outputs = json_at(found.json, "$.results[0].failures[0].trace[*]");
  g_auto(GStrv) steps = g_strsplit(inputs_and_outputs, ",", -1);
  ck_assert_uint_le(g_strv_length(steps), 11);
  g_autofree char *log = read_file("run.log");
  assert_contains(log, "\t1\tinput\t?get\n");

  g_auto(CliRun) again = run_cli("test", QUEUE, QUEUE_WAITS, "--command",
                                 live_command(SERVER, "--bug"), "--replay", "run.log", "--json");
  assert_json(again, "$.results[0].failures[0].trace[*]", inputs_and_outputs);
  g_auto(CliRun) fixed = run_cli("test", QUEUE, QUEUE_WAITS, "--command", live_command(SERVER, ""),
                                 "--replay", "run.log");
  assert_status(fixed, 0);
}
END_TEST

START_TEST(a_suite_runs_on_several_copies_and_its_log_replays)
{
  g_auto(CliRun) made =
      run_cli("generate", QUEUE, "--method", "complete", "--extra-states", "1", "--out", "suite");
  const char *server = live_command(SERVER, _i ? "--bug" : "");
  g_auto(CliRun) run = run_cli("run", "suite", QUEUE_WAITS, "--command", server, "--jobs", "3",
                               "--reset", "reset", "--log", "run.log");
  assert_status(run, _i);
  g_auto(CliRun) again = run_cli("test", QUEUE, QUEUE_WAITS, "--command", server, "--reset",
                                 "reset", "--replay", "run.log");
  assert_status(again, _i);
}
END_TEST

START_TEST(simulate_answers_piped_inputs_in_order)
{
  g_autofree char *command = g_strconcat("printf 'put a\\r\\n\\nfly\\nsize\\nagain\\nget' | ",
                                         live_command(CLI, "simulate --reset again \"$0\""), NULL);
  g_autoptr(GSubprocess) shell =
      g_subprocess_new(G_SUBPROCESS_FLAGS_STDOUT_PIPE | G_SUBPROCESS_FLAGS_STDERR_PIPE, NULL, "sh",
                       "-c", command, QUEUE, NULL);
  g_autofree char *out = NULL;
  g_autofree char *err = NULL;
  ck_assert(g_subprocess_communicate_utf8(shell, NULL, NULL, &out, &err, NULL));
  ck_assert_str_eq(out, "ok\n1\nempty\n");
  assert_contains(err, "“fly” is not an input");
  ck_assert(g_subprocess_get_successful(shell));
}
END_TEST

START_TEST(simulate_passes_on_a_mealy_machine)
{
  write_file("m.dot", "digraph { a -> b [label=\"i/x\"]; b -> a [label=\"i/y\"]; "
                      "b -> b [label=\"i/x\"] }");
  g_auto(CliRun) run =
      run_cli("test", "m.dot", "--command", live_command(CLI, "simulate m.dot"), "--quiescence",
              "10", "--quiescence-after", "i=60000", "--steps", "5000", "--json");
  assert_status(run, 0);
  assert_json(run, "$.results[0].steps", "5000");
}
END_TEST

/* In this protocol silence is said, not timed. */
START_TEST(any_model_passes_against_its_simulation)
{
  const ModelShape shape = {
      .states = 6, .inputs = 2, .outputs = 2, .max_degree = 4, .tau_percent = 25};
  g_autoptr(GRand) random = g_rand_new_with_seed((guint32)_i);
  g_autoptr(EverestLts) model = random_model(random, shape);
  g_auto(CliRun) run = run_cli("test", write_model("m.aut", model), "--protocol", "torx", "--reset",
                               "C_RESET", "--steps", "500", "--startup", "60000", "--command",
                               live_command(CLI, "simulate m.aut --protocol torx --reset C_RESET"));
  assert_status(run, 0);
}
END_TEST

START_TEST(a_model_tested_on_the_fly_fails_exactly_when_ioco_does)
{
  const ModelShape shape = {
      .states = 3, .inputs = 2, .outputs = 2, .max_degree = 4, .tau_percent = 15};
  g_autoptr(GRand) random = g_rand_new_with_seed(3);
  guint failures = 0;
  for (guint round = 0; round < 30; round++) {
    g_autoptr(EverestLts) specification = random_model(random, shape);
    g_autoptr(EverestLts) other = random_model(random, shape);
    write_model("s.aut", specification);
    write_model("i.aut", round % 3 ? other : specification);
    g_auto(CliRun) checked = run_cli("ioco", "s.aut", "i.aut");
    g_auto(CliRun) tested = run_cli("test", "s.aut", "i.aut", "--seed", "1");
    ck_assert_int_ne(checked.status, 2);
    ck_assert_msg((tested.status == 1) == (checked.status == 1), "%s\n%s\n%s%s",
                  model_text(specification), model_text(other), tested.out, tested.err);
    failures += tested.status == 1;
  }
  ck_assert_uint_gt(failures, 5);
}
END_TEST

/* On a wire, that output might have crossed the input. */
START_TEST(no_output_of_a_model_crosses_an_input)
{
  write_file("s.aut", "des (0,4,3)\n(0,?move,1)\n(1,!limit,0)\n(1,?stop,2)\n(2,!stopped,0)\n");
  write_file("i.aut", "des (0,4,3)\n(0,move?,1)\n(1,limit!,0)\n(1,stop?,2)\n(2,limit!,0)\n");
  g_auto(CliRun) run = run_cli("test", "s.aut", "i.aut", "--seed", "1");
  assert_status(run, 1);
  assert_contains(
      run.out,
      "After ?move ?stop the model allows only !stopped, but the implementation can answer !limit.");
}
END_TEST

START_TEST(a_crash_in_a_suite_is_told_with_its_trace)
{
  g_auto(CliRun) made = run_cli("generate", QUEUE, "--method", "complete", "--out", "suite");
  g_auto(CliRun) run = run_cli("run", "suite", QUEUE_WAITS, "--command", "read line; exit 7");
  assert_status(run, 1);
  assert_contains(
      run.out,
      "Fails test_0001. After ?get the model allows !empty. The program crashed: exit status 7.");
}
END_TEST

START_TEST(a_log_never_replaces_a_file_of_the_suite)
{
  g_auto(CliRun) made = run_cli("generate", QUEUE, "--method", "cover", "--out", "suite");
  const char *log = _i ? "suite/suite.jsonl" : "suite/specification.aut";
  g_autofree char *before = read_file(log);
  g_auto(CliRun) run = run_cli("run", "suite", "--command", "cat", "--log", log);
  assert_status(run, 2);
  g_autofree char *after = read_file(log);
  ck_assert(g_str_equal(before, after));
}
END_TEST

START_TEST(each_test_keeps_its_own_spelling)
{
  write_file("tests/1.aut", "des (0,2,3)\n(0,a,1)\n(1,x,pass)\n");
  write_file("tests/2.aut", "des (0,2,3)\n(0,?b,1)\n(1,!x,pass)\n");
  g_auto(CliRun) run =
      run_cli("run", "tests", "--inputs", "a,b", "--outputs", "x", "--quiescence", "60000",
              "--json", "--command", "read l; [ $l = a ] && echo x || echo '!x'; cat");
  assert_json(run, "$.results[0].tests[*].verdict", "\"pass\",\"pass\"");
}
END_TEST

START_TEST(a_version_1_log_replays)
{
  write_file("run.log", "# seconds\tjob\tevent\tlabel\n"
                        "0.001000\t1\tstart\trun 1\n0.001100\t2\tstart\trun 1\n"
                        "0.002000\t1\tinput\t?ping\n0.002100\t2\trefusal\t?ping\n"
                        "0.003000\t1\toutput\t!pong\n0.003100\t2\tinput\t?ping\n"
                        "0.004000\t1\tsilence\tδ\n0.004100\t2\tcrash\texit status 3\n"
                        "0.004200\t2\tfault\t\n0.005000\t1\tinput\t?ping\n"
                        "0.006000\t1\toutput\t!pang\n0.006100\t1\tfault\t!pang\n");
  g_auto(CliRun) faulty =
      live_ping("--replay", "run.log", "--command", "read l; echo pong; read l; echo pang; cat");
  assert_status(faulty, 1);
  assert_json(faulty, "$.results[0].failures[0].trace", "[\"?ping\",\"!pong\",\"?ping\"]");
  g_auto(CliRun) correct =
      live_ping("--replay", "run.log", "--command", "while read l; do echo pong; done");
  assert_status(correct, 0);
  assert_json(correct, "$.results[0].tests_run", "2");
}
END_TEST

START_TEST(a_test_that_keeps_looping_is_inconclusive)
{
  write_file("t.aut", "des (0,3,3)\n(0,?a,1)\n(1,!a,0)\n(1,!b,pass)\n");
  g_auto(CliRun) run = run_cli("run", "t.aut", "--command", "cat", "--quiescence", "60000");
  assert_status(run, 3);
  assert_contains(run.out, "went round a loop 100 times");
  ck_assert_uint_lt(strlen(run.out), 500);
}
END_TEST

void everest_add_tests(TCase *tests)
{
  tcase_add_test(tests, the_server_passes_over_tcp);
  tcase_add_test(tests, the_planted_bug_is_found_shortened_and_replayed);
  tcase_add_loop_test(tests, a_suite_runs_on_several_copies_and_its_log_replays, 0, 2);
  tcase_add_test(tests, simulate_answers_piped_inputs_in_order);
  tcase_add_test(tests, simulate_passes_on_a_mealy_machine);
  tcase_add_loop_test(tests, any_model_passes_against_its_simulation, 0, 6);
  tcase_add_test(tests, a_model_tested_on_the_fly_fails_exactly_when_ioco_does);
  tcase_add_test(tests, no_output_of_a_model_crosses_an_input);
  tcase_add_test(tests, a_crash_in_a_suite_is_told_with_its_trace);
  tcase_add_loop_test(tests, a_log_never_replaces_a_file_of_the_suite, 0, 2);
  tcase_add_test(tests, each_test_keeps_its_own_spelling);
  tcase_add_test(tests, a_version_1_log_replays);
  tcase_add_test(tests, a_test_that_keeps_looping_is_inconclusive);
}
