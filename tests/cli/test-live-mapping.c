/* `test`, `run` and `console` through mappings, on pipes and TCP. */
#include "cli/live-programs.h"
#include "cli/mock-server.h"

#include <stdatomic.h>

static const char COUNTER[] =
    "@startuml\n[*] --> A\nA : set(n: 0..3, on: bool) / value(n)\n@enduml\n";
static const char COUNTER_MAPPING[] = "[inputs]\nset(${n},${on})=SET ${on} ${n}\n"
                                      "[outputs]\nvalue(${n})=^SET (true|false) (?<n>\\d)$\n";

/* A silence that was awaited would exceed the time limit of the test. */
#define run_synchronously(...) \
  run_cli(__VA_ARGS__, "--json", "--map", "m.ini", "--synchronous", "--quiescence", "200000")

START_TEST(values_pass_in_both_directions)
{
  write_file("m.ini", COUNTER_MAPPING);
  write_file("counter.puml", COUNTER);
  g_auto(CliRun) conversion = run_cli("convert", "counter.puml", "counter.aut");
  const char *model = _i ? "counter.aut" : "counter.puml";
  g_auto(CliRun) right = run_synchronously("test", model, "--command", "cat", "--steps", "100");
  assert_status(right, 0);
  g_auto(CliRun) wrong = run_synchronously("test", model, "--command", "sed -u s/3/2/", "--seed",
                                           "1", "--shorten", "0");
  assert_json(wrong, "$.results[0].failures[0].observed", "[\"!value(2)\"]");
  g_auto(CliRun) generation = run_cli("generate", model, "--method", "cover", "--out", "suite");
  g_auto(CliRun) suite_run =
      run_cli("run", "suite", "--command", "cat", "--map", "m.ini", "--synchronous");
  assert_status(suite_run, 0);
}
END_TEST

START_TEST(a_surplus_output_fails_a_synchronous_program)
{
  write_file("m.ini", "[outputs]\npong=^ping$");
  g_auto(CliRun) run =
      run_synchronously("test", live_ping_model(), "--command", "sed -u p", "--steps", "2",
                        "--shorten", "0", "--quiescence-after", "pong=50", "--grace", "1000");
  assert_status(run, 1);
}
END_TEST

static const struct {
  const char *mapping, *expected;
} BAD_MAPPINGS[] = {
    {"[inputs]\n\nget=GET", "m.ini:3: [inputs] lacks an entry for set"},
    {"[inputs]\nset(${n})=SET", "m.ini:2: [inputs] lacks an entry for set with 2 values"},
    {"[inputs]\nset(${a},${b})=${env:EVEREST_UNSET}", "m.ini:2: the environment variable"},
    {"[headers]\nA=b", "m.ini:2: headers are sent only with --http"},
    {"[connection]\nconnections=a,b", "need --connect or --http"},
};

START_TEST(a_bad_mapping_starts_nothing)
{
  g_auto(CliRun) run =
      run_cli("test", write_file("counter.puml", COUNTER), "--command", "touch started", "--map",
              write_file("m.ini", BAD_MAPPINGS[_i].mapping));
  assert_status(run, 2);
  assert_contains(run.err, BAD_MAPPINGS[_i].expected);
  ck_assert(!g_file_test("started", G_FILE_TEST_EXISTS));
}
END_TEST

START_TEST(no_output_replaces_the_mapping)
{
  write_file("m.ini", "[outputs]\npong=^ping$");
  g_auto(CliRun) run = run_cli("test", live_ping_model(), "--command", "cat", "--map", "m.ini",
                               _i ? "--log" : "--junit", "m.ini");
  assert_status(run, 2);
  g_autofree char *text = read_file("m.ini");
  assert_contains(text, "[outputs]");
}
END_TEST

START_TEST(an_exit_is_closed_but_a_crash_is_not)
{
  write_file("m.ini", "[connection]\nclosed=pong");
  g_auto(CliRun) run = live_ping("--map", "m.ini", "--steps", "6", "--shorten", "0", "--command",
                                 _i ? "read line; exit 4" : "read line");
  assert_status(run, _i);
  assert_json(run, "$.results[0].failures[*].reason",
              _i ? "\"The program crashed: exit status 4.\"" : "");
}
END_TEST

START_TEST(an_unfinished_continuation_is_an_output)
{
  write_file("m.ini", "[continued]\nheader=^HEAD\n[outputs]\npong=^ping$");
  g_auto(CliRun) run = live_ping("--map", "m.ini", "--steps", "2", "--shorten", "0", "--command",
                                 "read line; printf 'ping\\nHEAD\\n'; cat >/dev/null");
  assert_json(run, "$.results[0].failures[0].observed", "[\"!HEAD\"]");
}
END_TEST

START_TEST(a_mapping_serves_torx)
{
  write_file("m.ini", "[inputs]\nping=request\n[outputs]\npong=^!?reply$");
  write_file("peer.aut", "des (0, 2, 2)\n(0, ?request, 1)\n(1, !reply, 0)\n");
  g_auto(CliRun) run =
      live_ping("--map", "m.ini", "--protocol", "torx", "--steps", "10", "--command",
                live_command("src/everest-cli", "simulate peer.aut --protocol torx"));
  assert_status(run, 0);
}
END_TEST

START_TEST(the_console_shows_bytes_beside_labels)
{
  g_setenv("PASSWORD", "open-sesame", true);
  write_file("m.ini", "[connection]\nline-end=cr\n[inputs]\nlogin=#\\x00\\rAUTH ${env:PASSWORD}\n"
                      "[ignored]\ncomment=^#\n[outputs]\nok=^AUTH");
  g_auto(CliRun) run = run_cli("console", "--command", "cat", "--map", "m.ini", "--synchronous",
                               "--quiescence", "10", "--quiescence-after", "login=60000",
                               "--quiescence-after", "raw=60000", "login", ">raw");
  ck_assert_str_eq(run.out, "?login               > #\\x00\\rAUTH ***\\r\n"
                            "                     < #\\x00\\r\n"
                            "!ok                  < AUTH ***\\r\n"
                            "                     > raw\\r\n"
                            "!raw                 < raw\\r\n");
}
END_TEST

/* "SUB" subscribes, "PUB" reaches the latest subscriber, and "QUIT" closes. */
static void serve_broker(FILE *input, int socket)
{
  static atomic_int subscriber = -1;
  for (char line[64]; fgets(line, sizeof line, input) && !g_str_equal(line, "QUIT\r\n");)
    if (g_str_equal(line, "SUB\r\n")) {
      subscriber = socket;
      mock_send_text(socket, "+OK\r\n");
    } else {
      mock_send_text(subscriber, "MSG\r\n");
    }
}

START_TEST(labels_address_several_connections)
{
  static const char *const INPUTS[] = {
      "connections=a,b\n[inputs]\nsubscribe=SUB\npublish=PUB\nquit=QUIT\n",
      "[inputs]\na.publish=PUB\na.quit=QUIT\na.subscribe=SUB\nb.subscribe=SUB\n"};
  g_autofree char *mapping =
      g_strconcat("[connection]\nline-end=crlf\nclosed=closed\nreconnect=true\n", INPUTS[_i],
                  "[outputs]\nok=^\\+OK$\nmessage=^MSG$\n", nullptr);
  write_file("m.ini", mapping);
  write_file("broker.dot", "digraph { __start0 -> none\n"
                           "none -> b [label=\"b.subscribe / b.ok\"]\n"
                           "b -> b [label=\"a.publish / b.message\"]\n"
                           "b -> b [label=\"a.quit / a.closed\"]\n"
                           "b -> a [label=\"a.subscribe / a.ok\"]\n"
                           "a -> a [label=\"a.publish / a.message\"]\n"
                           "a -> b [label=\"b.subscribe / b.ok\"] }");
  g_auto(CliRun) run = run_synchronously("test", "broker.dot", "--connect",
                                         mock_server_start(serve_broker), "--steps", "200");
  assert_status(run, 0);
  assert_json(run, "$.results[0].coverage.uncovered", "[]");
}
END_TEST

void everest_add_tests(TCase *tests)
{
  tcase_add_loop_test(tests, values_pass_in_both_directions, 0, 2);
  tcase_add_test(tests, a_surplus_output_fails_a_synchronous_program);
  tcase_add_loop_test(tests, a_bad_mapping_starts_nothing, 0, G_N_ELEMENTS(BAD_MAPPINGS));
  tcase_add_loop_test(tests, no_output_replaces_the_mapping, 0, 2);
  tcase_add_loop_test(tests, an_exit_is_closed_but_a_crash_is_not, 0, 2);
  tcase_add_test(tests, an_unfinished_continuation_is_an_output);
  tcase_add_test(tests, a_mapping_serves_torx);
  tcase_add_test(tests, the_console_shows_bytes_beside_labels);
  tcase_add_loop_test(tests, labels_address_several_connections, 0, 2);
}
