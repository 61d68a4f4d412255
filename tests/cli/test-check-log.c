#include "support/models.h"
#include "support/support.h"

static const char *write_vending_model(void)
{
  g_autoptr(EverestLts) model = model_from(
      "idle ?coin paid; paid ?tea brew; brew !cup idle; paid ?cancel back; back !coin idle");
  return write_model("vending.aut", model);
}

static const char *write_bank_chart(void)
{
  return write_file("bank.puml",
                    "@startuml\n'@var balance: 0..1000000000 = 500\n[*] --> Open\n"
                    "Open : withdraw(amount: 1..1000000000) [amount <= balance] / "
                    "balance -= amount; cash(amount, balance)\n"
                    "Open : deposit(amount: 1..1000000000) / balance += amount\n@enduml\n");
}

static CliRun check_vending_log(const char *text)
{
  return run_cli("check-log", write_vending_model(), write_file("a.log", text), "--json");
}

START_TEST(a_conforming_log_passes_wherever_it_ends)
{
  g_auto(CliRun) run =
      check_vending_log("\xef\xbb\xbf# note\r\n ?coin \r\n\r\nδ\n?tea\n!cup\n?coin\n?tea");
  assert_status(run, 0);
  assert_json(run, "$.results[0].verdict", "\"pass\"");
  assert_json(run, "$.results[0].events", "6");
  assert_json(run, "$.results[0].sessions", "1");
  assert_json(run, "$.results[0].coverage.covered", "3");
  assert_json(run, "$.results[0].coverage.transitions", "5");
}
END_TEST

START_TEST(a_violation_has_its_line_and_trace)
{
  g_auto(CliRun) run = check_vending_log("?coin\n\n?tea\n!coin\n");
  assert_status(run, 1);
  assert_json(run, "$.results[0].failures[0].line", "4");
  assert_json(run, "$.results[0].failures[0].trace", "[\"?coin\",\"?tea\"]");
  assert_json(run, "$.results[0].failures[0].allowed", "[\"!cup\"]");
  assert_json(run, "$.results[0].failures[0].observed", "[\"!coin\"]");
  g_auto(CliRun) silent = check_vending_log("?coin\n?tea\nδ\n");
  assert_status(silent, 1);
  g_auto(CliRun) unknown = check_vending_log("!soup\n");
  assert_json(unknown, "$.results[0].failures[0].observed", "[\"!soup\"]");
}
END_TEST

START_TEST(unchecked_events_and_empty_logs_do_not_pass)
{
  g_auto(CliRun) run = check_vending_log("?coin\n?coin\n!anything\n?tea\n");
  assert_status(run, 3);
  assert_json(run, "$.results[0].verdict", "\"inconclusive\"");
  assert_json(run, "$.results[0].unchecked", "3");
  assert_json(run, "$.results[0].gaps[0].line", "2");
  static const char *const TEXTS[] = {
      "",        "\n# nothing\n",       "?kick\n",
      "?coin\n", "?coin\nδ\n?tea\n!cu", "# seconds\tjob\tevent\tlabel\n"};
  for (gsize i = 0; i < G_N_ELEMENTS(TEXTS); i++) {
    g_auto(CliRun) empty = check_vending_log(TEXTS[i]);
    assert_status(empty, 3);
  }
}
END_TEST

START_TEST(malformed_logs_name_the_line_and_the_cause)
{
  g_autofree char *long_line = g_strnfill(2 << 20, 'x');
  const char *const cases[][2] = {
      {"?coin\n12:00 GET /\n", "a.log:2: “12:00 GET /” is not a label"},
      {"?coin\r?tea\r", "lone carriage return"},
      {"?coin\n!\xff\n", "a.log:2:2: this is not UTF-8"},
      {"0.1\t1\tstart\trun\nstop\n", "a.log:2: expected seconds"},
      {long_line, "a.log:1: the line is longer than 1 MiB"},
  };
  for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_auto(CliRun) run = check_vending_log(cases[i][0]);
    assert_status(run, 2);
    assert_contains(run.out, cases[i][1]);
  }
  g_auto(CliRun) no_group = run_cli("check-log", "vending.aut", "a.log", "--session", "x");
  assert_status(no_group, 2);
  assert_contains(no_group.err, "has no group");
}
END_TEST

START_TEST(sessions_are_judged_separately)
{
  write_file("a.log", "9:00 id=a ?coin\n9:01 id=b ?coin\n9:02 id=b ?tea\n9:03 id=a ?cancel\n"
                      "9:04 id=a !cup\n9:05 id=b !cup\n9:06 ?coin\n");
  g_auto(CliRun) run =
      run_cli("check-log", write_vending_model(), "a.log", "--session", "id=(\\w+)", "--json");
  assert_status(run, 1);
  assert_json(run, "$.results[0].sessions", "2");
  assert_json(run, "$.results[0].failures[*].session", "\"a\"");
  assert_json(run, "$.results[0].failures[0].trace", "[\"?coin\",\"?cancel\"]");
  assert_json(run, "$.results[0].gaps[*].line", "7");
}
END_TEST

START_TEST(a_mapping_reads_any_text_with_values)
{
  write_file("bank.ini", "[log-inputs]\nwithdraw(${n})=debit (?<n>\\d+)\n"
                         "[outputs]\ncash(${n},${b})=paid (?<n>\\d+), left (?<b>\\S+)\n");
  write_file("a.log", "starting \xff\n[u1] debit 50\n[u2] debit 7\n[u1] paid 50, left 450\n"
                      "[u2] paid 7, left 49\xff\n");
  g_auto(CliRun) run = run_cli("check-log", write_bank_chart(), "a.log", "--map", "bank.ini",
                               "--session", "^\\[(\\w+)\\]", "--json");
  assert_status(run, 1);
  assert_json(run, "$.results[0].skipped", "1");
  assert_json(run, "$.results[0].failures[*].line", "5");
  assert_json(run, "$.results[0].failures[0].allowed", "[\"!cash(7,493)\"]");
  g_auto(CliRun) unmatched =
      run_cli("check-log", "bank.puml", write_file("b.log", "hello\n"), "--map", "bank.ini");
  assert_status(unmatched, 3);
  assert_contains(unmatched.out, "the mapping finds no event");
}
END_TEST

START_TEST(sessions_keep_their_states_when_the_cache_is_compacted)
{
  constexpr guint STEP_COUNT = 9000;
  g_autoptr(GString) text = g_string_new("idle ?withdraw(1)\n");
  for (guint i = 1; i <= STEP_COUNT; i++)
    g_string_append_printf(text, "a ?deposit(2)\na ?withdraw(1)\na !cash(1,%u)\n", 500 + i);
  g_string_append(text, "idle !cash(1,499)\nidle ?withdraw(2)\nidle !cash(2,0)\n");
  g_auto(CliRun) run = run_cli("check-log", write_bank_chart(), write_file("a.log", text->str),
                               "--session", "^(\\w+)", "--json");
  assert_json(run, "$.results[0].failures[*].trace",
              "[\"?withdraw(1)\",\"!cash(1,499)\",\"?withdraw(2)\"]");
  assert_json(run, "$.results[0].failures[*].allowed", "[\"!cash(2,497)\"]");
  assert_json(run, "$.results[0].coverage.covered", "2");
}
END_TEST

START_TEST(continued_lines_are_joined)
{
  write_file("m.ini", "[continued]\nmore=,$\n[log-inputs]\ncoin=^paid, by coin$\n"
                      "[outputs]\ncup=^cup$\n");
  write_file("a.log", " paid,\nby coin \ncup\n");
  g_auto(CliRun) run =
      run_cli("check-log", write_vending_model(), "a.log", "--map", "m.ini", "--json");
  assert_json(run, "$.results[0].failures[0].line", "3");
  assert_json(run, "$.results[0].failures[0].trace", "[\"?coin\"]");
}
END_TEST

static const struct {
  const char *text;
  int status;
  const char *expected;
} MAPPED_LOGS[] = {
    {"[s] coin\n[s] tea\n[t] coin\n[s] cup,\n[t] soup\n", 1, "session “t”"},
    {"[s] coin\n[s] tea\n[s] cup,\n[t] coin\n[s] hot\n[t] tea\n[t] cup,\nhot\n", 0, "6 events"},
    {"[s] coin\n[s] tea\n[s] cup\n[s] soup,\n", 3, "may end in the middle"},
    {"[s] coin\n[s] tea\n[s] cup\n[s] coin\n[s] tea\n[s] error\n", 3, "Line 6"},
    {"[s] coin\n[s] tea\n[s] wait\n[s] cup\n[s] idle\n", 0, "3 events"},
    {"[open-sesame] soup\n", 1, "session “***”"},
};

START_TEST(no_reply_of_a_mapped_session_is_lost)
{
  g_setenv("TOKEN", "open-sesame", true);
  write_file("m.ini", "[inputs]\ncoin=${env:TOKEN}\n[continued]\nmore=,$\n[log-inputs]\n"
                      "coin=coin\ntea=tea\n[outputs]\ncup=cup\nsoup=soup\n");
  g_auto(CliRun) run =
      run_cli("check-log", write_vending_model(), write_file("a.log", MAPPED_LOGS[_i].text),
              "--map=m.ini", "--session=^\\[([\\w-]+)\\]");
  assert_status(run, MAPPED_LOGS[_i].status);
  assert_contains(run.out, MAPPED_LOGS[_i].expected);
}
END_TEST

START_TEST(a_backtracking_session_expression_is_undecided)
{
  g_autofree char *word = g_strnfill(900000, 'x');
  g_autofree char *line = g_strconcat(word, " ?coin =1\n", nullptr);
  g_auto(CliRun) run = run_cli("check-log", write_vending_model(), write_file("a.log", line),
                               "--session=(\\w+)\\w*=\\d", "--json");
  assert_status(run, 3);
  assert_contains(run.out, "the session expression needs more than 1 s");
}
END_TEST

START_TEST(a_run_time_error_of_the_chart_names_the_log_line)
{
  write_file("a.log", "?withdraw( 5 )\n!cash(5, 495)\n?deposit(1000000000)\n");
  g_auto(CliRun) run = run_cli("check-log", write_bank_chart(), "a.log");
  assert_status(run, 2);
  assert_contains(run.err, "!cash(5,495) ?deposit(1000000000) (a.log:3)");
}
END_TEST

START_TEST(unrecorded_timers_may_expire)
{
  write_file("door.puml", "@startuml\n[*] --> Shut\nShut --> Open : push / opened\n"
                          "Open --> Shut : after(2s)\nOpen : push / busy\n@enduml\n");
  g_auto(CliRun) inferred = run_cli(
      "check-log", "door.puml", write_file("a.log", "?push\n!opened\n?push\n!opened\n"), "--json");
  assert_status(inferred, 0);
  assert_contains(inferred.out, "no duration is checked");
  write_file("b.log", "?push\n!opened\n?after(2s)\n?push\n!opened\n?push\n!opened\n");
  g_auto(CliRun) recorded = run_cli("check-log", "door.puml", "b.log", "--json");
  assert_json(recorded, "$.results[0].failures[*].line", "7");
}
END_TEST

START_TEST(hidden_outputs_are_not_events)
{
  write_file("a.log", "?coin\n?tea\n!debug\n!cup\n");
  g_auto(CliRun) run =
      run_cli("check-log", write_vending_model(), "a.log", "--internal", "tau,debug", "--json");
  assert_status(run, 0);
  assert_json(run, "$.results[0].events", "3");
}
END_TEST

START_TEST(a_log_of_test_keeps_its_verdict)
{
  const char *model = source_path("examples/queue/queue.dot");
  g_autofree char *server = g_shell_quote(build_path("examples/queue/server"));
  for (int has_bug = 0; has_bug < 2; has_bug++) {
    g_autofree char *command = g_strconcat(server, has_bug ? " --bug" : "", nullptr);
    g_auto(CliRun) test = run_cli("test", model, "--command", command, "--seed", "1", "--steps",
                                  "400", "--jobs", "2", "--shorten", "0", "--log", "t.log");
    assert_status(test, has_bug);
    g_auto(CliRun) run = run_cli("check-log", model, "t.log");
    assert_status(run, has_bug);
  }
}
END_TEST

START_TEST(crossings_crashes_and_refusals_in_a_run_log)
{
  g_autoptr(EverestLts) model = model_from("s0 !tick s0; s0 ?stop s1; s1 !done s2");
  write_model("m.aut", model);
#define CROSSING "0.1\t1\tstart\trun 1\n0.2\t1\tinput\t?stop\n0.3\t1\toutput\t!tick\n"
  static const struct {
    const char *text;
    int status;
  } CASES[] = {
      {CROSSING "0.4\t1\tstart\tagain, with a full wait\n0.5\t1\toutput\t!tick\n", 3},
      {CROSSING
       "0.4\t1\tstart\tagain, with a full wait\n0.5\t1\tinput\t?stop\n0.6\t1\toutput\t!done\n",
       0},
      {CROSSING "0.4\t1\tfault\t!tick\n0.4\t1\tstart\tagain, with a full wait\n", 1},
      {CROSSING "0.4\t1\tstart\trun 2\n", 1},
      {CROSSING, 1},
      {"0.1\t1\toutput\t!tick\n0.2\t1\tcrash\tIt died.\n", 1},
      {"# note\n0.1\t1\toutput\t!tick\n0.2\t1\trefusal\t?stop\n", 3},
  };
  for (gsize i = 0; i < G_N_ELEMENTS(CASES); i++) {
    g_auto(CliRun) run = run_cli("check-log", "m.aut", write_file("a.log", CASES[i].text));
    assert_status(run, CASES[i].status);
  }
}
END_TEST

START_TEST(each_log_has_a_junit_case)
{
  g_auto(CliRun) run = run_cli("check-log", write_vending_model(),
                               write_file("a.log", "?coin\nδ\n"), write_file("b.log", "!cup\n"),
                               write_file("c.log", ""), "missing.log", "--junit", "r.xml");
  assert_status(run, 2);
  g_autofree char *xml = read_file("r.xml");
  assert_contains(xml, "tests=\"4\" failures=\"1\" errors=\"2\"");
}
END_TEST

START_TEST(standard_input_is_a_log)
{
  g_autofree char *program = g_shell_quote(build_path("src/everest-cli"));
  g_autofree char *command = g_strdup_printf("(echo '?coin'; yes '!cup') | %s check-log %s -",
                                             program, write_vending_model());
  g_autofree char *output = nullptr;
  ck_assert(g_spawn_sync(nullptr, (char *[]){"/bin/sh", "-c", command, nullptr}, nullptr,
                         G_SPAWN_STDERR_TO_DEV_NULL, nullptr, nullptr, &output, nullptr, nullptr,
                         nullptr));
  assert_contains(output, "Fails. Line 2: After ?coin");
}
END_TEST

void everest_add_tests(TCase *tests)
{
  tcase_add_test(tests, a_conforming_log_passes_wherever_it_ends);
  tcase_add_test(tests, a_violation_has_its_line_and_trace);
  tcase_add_test(tests, unchecked_events_and_empty_logs_do_not_pass);
  tcase_add_test(tests, malformed_logs_name_the_line_and_the_cause);
  tcase_add_test(tests, sessions_are_judged_separately);
  tcase_add_test(tests, a_mapping_reads_any_text_with_values);
  tcase_add_test(tests, sessions_keep_their_states_when_the_cache_is_compacted);
  tcase_add_test(tests, continued_lines_are_joined);
  tcase_add_loop_test(tests, no_reply_of_a_mapped_session_is_lost, 0, G_N_ELEMENTS(MAPPED_LOGS));
  tcase_add_test(tests, a_backtracking_session_expression_is_undecided);
  tcase_add_test(tests, a_run_time_error_of_the_chart_names_the_log_line);
  tcase_add_test(tests, unrecorded_timers_may_expire);
  tcase_add_test(tests, hidden_outputs_are_not_events);
  tcase_add_test(tests, a_log_of_test_keeps_its_verdict);
  tcase_add_test(tests, crossings_crashes_and_refusals_in_a_run_log);
  tcase_add_test(tests, each_log_has_a_junit_case);
  tcase_add_test(tests, standard_input_is_a_log);
}
