/* Real processes and loopback sockets that behave, and that do not. */
#include "cli/live-programs.h"

#include <fcntl.h>
#include <sys/stat.h>

#define PONG "while read -r l; do echo pong; done"

static const struct {
  const char *protocol, *command;
  int status;
  const char *said;
} PROGRAMS[] = {
    {"lines", PONG, 0, "\"pass\""},
    {"lines", "printf '\\357\\273\\277'; while read -r l; do printf '\\r\\n pong \\r\\n'; done", 0,
     "\"pass\""},
    {"lines", "while read -r l; do head -c 200000 /dev/zero >&2; echo pong; done", 0, "\"pass\""},
    {"lines", "./no-such-program", 3, "could not start: exit status 127; its last standard error"},
    {"lines", "echo no licence >&2; exit 2", 3, "no licence"},
    {"lines", "true", 3, "ended before it read or wrote anything"},
    {"lines", "read -r l; echo pong; read -r l; echo dying >&2; kill -SEGV $$", 1,
     "crashed: signal 11"},
    {"lines", "read -r l; echo dying >&2; exit 4", 1,
     "exit status 4. Its last standard error: “dying”"},
    {"lines", "read -r l; printf pong", 3, "\"refused_inputs\":[\"?ping\"]"},
    {"lines", "read -r l", 1, "had ended"},
    {"lines", "yes", 1, "\"observed\":[\"!y\"]"},
    {"lines", "cat /dev/zero", 1, "�…"},
    {"lines", "read -r l; printf 'p\\377\\000\\033g\\n'", 1, "!p���g"},
    {"torx",
     "while read -r c e; do case $c in C_IOKIND) echo 'A_IOKIND ';; C_INPUT) echo A_ERROR jam;; *) exit;; esac; done",
     3, "A_ERROR jam"},
    {"torx",
     "while read -r c e; do case $c in C_IOKIND) echo A_IOKIND;; C_INPUT) echo A_INPUT_ERROR;; C_OUTPUT) printf 'A_OUTPUT\\tsuspension=1\\n';; *) exit;; esac; done",
     3, "\"inconclusive\""},
    {"torx",
     "while read -r c e; do case $c in C_IOKIND) echo A_IOKIND;; C_QUIT) exit;; *) printf 'A_OUTPUT channel=c\\tevent=%s %s\\n' $TORXTIMEOUT $TORXTIMEUNIT;; esac; done",
     1, "\"!10 milliseconds\""},
    {"torx", PONG, 3, "answered “C_IOKIND” with “pong”"},
};

START_TEST(each_program_gets_its_verdict)
{
  g_auto(CliRun) run = live_ping("--steps", "20", "--protocol", PROGRAMS[_i].protocol, "--command",
                                 PROGRAMS[_i].command);
  assert_status(run, PROGRAMS[_i].status);
  assert_contains(run.out, PROGRAMS[_i].said);
}
END_TEST

START_TEST(a_program_that_never_reads_is_undecided)
{
  static const char *const MODELS[] = {"des (0, 2, 2)\n(0, ?a, 1)\n(1, !x, 0)\n",
                                       "des (0, 1, 1)\n(0, ?a, 0)\n"};
  static const char *const COMMANDS[] = {"yes ''", "read -r l; exec tail -f /dev/null"};
  g_auto(CliRun) run = run_cli("test", write_file("m.aut", MODELS[_i]), "--command", COMMANDS[_i],
                               "--steps", "1000000", "--startup", "100", "--quiescence", "10");
  assert_status(run, 3);
  assert_contains(run.out, "has not read its input");
}
END_TEST

/* The program and a child of it ignore SIGTERM and hold a pipe, which ends when both have. */
START_TEST(no_process_survives)
{
  const int signals[] = {SIGINT, SIGKILL};
  ck_assert_int_eq(mkfifo("alive", 0600), 0);
  g_autoptr(GSubprocess) tester = g_subprocess_new(
      G_SUBPROCESS_FLAGS_STDOUT_PIPE, NULL, build_path("src/everest-cli"), "test",
      live_ping_model(), "--steps", "2000000000", "--quiescence", "60000", "--command",
      "trap '' TERM; read -r l; echo pong; read -r l; exec 3>alive; tail -f /dev/null & wait",
      NULL);
  int alive = open("alive", O_RDONLY | O_CLOEXEC);
  g_subprocess_send_signal(tester, signals[_i]);
  char byte = 0;
  ck_assert_int_eq(read(alive, &byte, 1), 0);
  close(alive);

  g_autofree char *out = NULL;
  ck_assert(g_subprocess_communicate_utf8(tester, NULL, NULL, &out, NULL, NULL));
  if (signals[_i] == SIGINT) {
    ck_assert_int_eq(g_subprocess_get_exit_status(tester), 3);
    assert_contains(out, "Undecided: cancelled");
    assert_contains(out, "Covered 2 of 2");
  }
}
END_TEST

START_TEST(a_refused_connection_is_undecided)
{
  g_autoptr(GSocket) closed = live_reserve_port();
  g_auto(CliRun) run = live_ping("--connect", live_port(closed, "127.0.0.1:"));
  assert_status(run, 3);
  assert_json(run, "$.results[0].verdict", "\"undecided\"");
  assert_contains(run.out, "could not be reached");
}
END_TEST

static gpointer serve_one_ping(gpointer listener)
{
  char line[16];
  g_autoptr(GSocket) client = g_socket_accept(listener, NULL, NULL);
  g_socket_receive(client, line, sizeof line, NULL, NULL);
  g_socket_send(client, "pong\r\n", strlen("pong\r\n"), NULL, NULL);
  return NULL;
}

START_TEST(a_lost_connection_is_undecided_unless_the_model_ends)
{
  static const char *const MODELS[] = {"des (0, 2, 2)\n(0, ?ping, 1)\n(1, !pong, 0)\n",
                                       "des (0, 2, 3)\n(0, ?ping, 1)\n(1, !pong, 2)\n"};
  g_autoptr(GSocket) listener = live_reserve_port();
  ck_assert(g_socket_listen(listener, NULL));
  GThread *server = g_thread_new("server", serve_one_ping, listener);
  g_auto(CliRun) run = run_cli("test", write_file("m.aut", MODELS[_i]), "--steps", "3", "--connect",
                               live_port(listener, "127.0.0.1:"), "--quiescence", "60000");
  g_thread_join(server);
  assert_status(run, _i ? 0 : 3);
  assert_contains(run.out, _i ? "Passes" : "the connection was lost");
}
END_TEST

START_TEST(programs_may_connect_to_us)
{
  write_file("client", "exec <>/dev/tcp/127.0.0.1/$EVEREST_PORT >&0; touch job$EVEREST_JOB; " PONG);
  g_auto(CliRun) run =
      live_ping("--listen", "0", "--command", "bash client", "--jobs", "2", "--steps", "101");
  assert_status(run, 0);
  assert_json(run, "$.results[0].steps", "101");
  ck_assert(g_file_test("job1", G_FILE_TEST_EXISTS) && g_file_test("job2", G_FILE_TEST_EXISTS));
}
END_TEST

START_TEST(a_port_in_use_is_undecided)
{
  g_autoptr(GSocket) taken = live_reserve_port();
  ck_assert(g_socket_listen(taken, NULL));
  g_auto(CliRun) run = live_ping("--listen", live_port(taken, ""));
  assert_status(run, 3);
  assert_contains(run.out, "cannot listen");
}
END_TEST

static const struct {
  const char *option, *value, *said;
} MISTAKES[] = {
    {"--connect", "localhost", "not a host and a port"},
    {"--listen", "70000", "not a port"},
    {"--protocol", "http", "lines or torx"},
    {"--quiescence", "0", "not a whole number from 1"},
    {"--quiescence-after", "pign=5", "no label “pign”"},
    {"--quiescence-after", "ping", "a label and milliseconds"},
    {"--reset-reply", "ok", "needs --reset"},
    {"--jobs", "1000", "from 1 to 128"},
    {"--steps", "-1", "not a whole number"},
    {"--replay", "ping.aut", "ping.aut:1:1: expected seconds"},
    {"--log", "other.log", "takes one value"},
    {"--lts", "--patient", "needs inputs and outputs"},
};

START_TEST(a_wrong_option_starts_and_writes_nothing)
{
  g_auto(CliRun) run = run_cli("test", live_ping_model(), "--command", "touch started", "--log",
                               "log", MISTAKES[_i].option, MISTAKES[_i].value);
  assert_status(run, 2);
  assert_contains(run.err, MISTAKES[_i].said);
  ck_assert(!g_file_test("started", G_FILE_TEST_EXISTS) && !g_file_test("log", G_FILE_TEST_EXISTS));
}
END_TEST

START_TEST(outputs_hidden_in_the_model_are_passed_over_in_the_program)
{
  write_file("m.aut",
             "des (0, 4, 4)\n(0, ?ping, 1)\n(1, !log(1), 2)\n(2, !pong, 3)\n(3, !done, 0)\n");
  g_auto(CliRun) made = run_cli("generate", "m.aut", "--internal=log", "--silent=done",
                                "--method=cover", "--out=suite");
  for (guint torx = 0; torx < 2; torx++) {
    const char *protocol = torx ? "--protocol=torx" : "--protocol=lines";
    g_autofree char *command = g_strjoin(
        " ", "--command=exec", live_command("src/everest-cli", "simulate m.aut"), protocol, NULL);
    g_auto(CliRun) walk =
        run_cli("test", "m.aut", "--internal=log", "--silent=done", "--steps=6", protocol, command);
    assert_status(walk, 0);
    g_auto(CliRun) saved = run_cli("run", "suite", protocol, command);
    assert_status(saved, 0);
    g_auto(CliRun) shown = run_cli("run", "suite", "--internal=", protocol, command);
    assert_status(shown, 1);
  }
}
END_TEST

START_TEST(an_output_named_delta_is_not_silence)
{
  write_file("m.aut", "des (0, 2, 2)\n(0, a?, 1)\n(1, delta!, 0)\n");
  g_auto(CliRun) run = run_cli("test", "m.aut", "m.aut", "--steps=10");
  assert_status(run, 0);
}
END_TEST

START_TEST(a_report_never_replaces_the_replayed_log)
{
  g_auto(CliRun) logged = live_ping("--steps=2", "--command", PONG, "--log=run.log");
  g_auto(CliRun) run = live_ping("--command", PONG, "--replay=run.log", "--junit=run.log");
  assert_status(run, 2);
  assert_contains(run.err, "an input too");
}
END_TEST

START_TEST(a_redirected_stream_keeps_what_it_holds)
{
  live_ping_model();
  write_file("all.txt", "earlier\n");
  const char *shell[] = {"/bin/sh", "-c",
                         live_command("src/everest-cli",
                                      "test ping.aut --steps=2 --command '" PONG
                                      "' --log /dev/stdout --junit /dev/stdout >>all.txt"),
                         NULL};
  ck_assert(g_spawn_sync(NULL, (char **)shell, NULL, 0, NULL, NULL, NULL, NULL, NULL, NULL));
  g_autofree char *text = read_file("all.txt");
  assert_contains(text, "earlier\n# seconds");
  assert_contains(text, "</testsuites>\nPasses");
}
END_TEST

void everest_add_tests(TCase *tests)
{
  tcase_add_loop_test(tests, each_program_gets_its_verdict, 0, G_N_ELEMENTS(PROGRAMS));
  tcase_add_loop_test(tests, a_program_that_never_reads_is_undecided, 0, 2);
  tcase_add_loop_test(tests, no_process_survives, 0, 2);
  tcase_add_test(tests, a_refused_connection_is_undecided);
  tcase_add_loop_test(tests, a_lost_connection_is_undecided_unless_the_model_ends, 0, 2);
  tcase_add_test(tests, programs_may_connect_to_us);
  tcase_add_test(tests, a_port_in_use_is_undecided);
  tcase_add_loop_test(tests, a_wrong_option_starts_and_writes_nothing, 0, G_N_ELEMENTS(MISTAKES));
  tcase_add_test(tests, outputs_hidden_in_the_model_are_passed_over_in_the_program);
  tcase_add_test(tests, an_output_named_delta_is_not_silence);
  tcase_add_test(tests, a_report_never_replaces_the_replayed_log);
  tcase_add_test(tests, a_redirected_stream_keeps_what_it_holds);
}
