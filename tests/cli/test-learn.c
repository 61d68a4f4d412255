/* `learn` and `confirm`, on models and on real processes. */
#include "cli/live-programs.h"

#define QUEUE source_path("examples/queue/queue.dot")
#define SERVER(arguments) live_command("examples/queue/server", arguments)
/* A reply may take a minute, and yet the absence of a greeting is quick to see. */
#define SYNCHRONOUS "--synchronous", "--quiescence", "10", "--json"
#define QUEUE_TIMEOUTS                                                                            \
  "--quiescence-after", "put a=60000", "--quiescence-after", "put b=60000", "--quiescence-after", \
      "get=60000", "--quiescence-after", "size=60000"
#define learn_queue(arguments, ...)                                                               \
  run_cli("learn", "--command", SERVER(arguments), "--inputs", "put a,put b,get,size", "--reset", \
          "reset", "--seed", "1", SYNCHRONOUS, QUEUE_TIMEOUTS, __VA_ARGS__)
#define confirm_queue(arguments)                                                       \
  run_cli("confirm", QUEUE, "faulty.dot", "--command", SERVER(arguments), SYNCHRONOUS, \
          QUEUE_TIMEOUTS)
/* `script` is a shell script that answers the input "a". */
#define learn_script(script, ...)                                                             \
  (write_file("p.sh", script),                                                                \
   run_cli("learn", "--command", "exec sh p.sh", "--inputs", "a", "--seed", "1", SYNCHRONOUS, \
           "--quiescence-after", "a=60000", __VA_ARGS__))
#define assert_exit(expected, ...)              \
  do {                                          \
    g_auto(CliRun) run_ = run_cli(__VA_ARGS__); \
    assert_status(run_, expected);              \
  } while (0)

static gint64 get_integer(const CliRun *run, const char *name)
{
  return json_object_get_int_member(json_node_get_object(run->json), name);
}

static gint64 get_cost(const CliRun *run)
{
  return get_integer(run, "inputs_sent") + get_integer(run, "resets");
}

START_TEST(diff_shows_the_queue_servers_bug_and_confirm_repeats_it)
{
  g_auto(CliRun) correct = learn_queue("", "--out", "correct.dot", "--jobs", "2");
  assert_status(correct, 0);
  assert_json(correct, "$.states", "7");
  assert_json(correct, "$.max_states", "8");
  g_auto(CliRun) pass = run_cli("ioco", QUEUE, "correct.dot");
  assert_status(pass, 0);
  assert_contains(pass.out, "at most 8 states");

  g_auto(CliRun) faulty = learn_queue("--bug", "--out", "faulty.dot", "--reference", "correct.dot");
  assert_status(faulty, 0);
  g_auto(CliRun) diff = run_cli("diff", "correct.dot", "faulty.dot", "--json");
  assert_status(diff, 1);
  assert_json(diff, "$.equivalent", "false");
  g_auto(CliRun) confirmed = confirm_queue("--bug");
  assert_status(confirmed, 1);
  assert_json(confirmed, "$.confirmed", "true");
  g_auto(CliRun) refuted = confirm_queue("");
  assert_status(refuted, 3);
  assert_json(refuted, "$.confirmed", "false");
}
END_TEST

START_TEST(several_lines_and_a_greeting_are_compared_as_sequences)
{
  write_file("s.aut",
             "des (0,6,5)\n(0,!hi,1)\n(1,?a,2)\n(2,!x,3)\n(3,\"!y & z\",1)\n(1,?b,4)\n(4,?a,1)\n");
  g_auto(CliRun) run = run_cli("learn", "s.aut", "--out", "l.dot", "--json");
  assert_status(run, 0);
  assert_contains(run.out, "was refused");
  assert_exit(0, "ioco", "s.aut", "l.dot");
  write_file("swapped.aut", "des (0,4,4)\n(0,!hi,1)\n(1,?a,2)\n(2,\"!y & z\",3)\n(3,!x,1)\n");
  assert_exit(1, "ioco", "swapped.aut", "l.dot");
}
END_TEST

START_TEST(a_mealy_machines_joined_output_matches_a_sequence)
{
  write_file("s.aut", "des (0,3,3)\n(0,?a,1)\n(1,!x,2)\n(2,!y,0)\n");
  write_file("m.dot", "digraph { __start0 -> s; s -> s [label=\"a / x & y\"] }");
  assert_exit(0, "ioco", "s.aut", "m.dot");
  assert_exit(0, "ioco", "m.dot", "s.aut");
  assert_exit(0, "learn", "s.aut", "--out", "sequence.dot");
  assert_exit(0, "diff", "m.dot", "sequence.dot");
  assert_exit(0, "learn", "m.dot", "--out", "copy.dot");
  assert_exit(0, "diff", "m.dot", "copy.dot");
}
END_TEST

START_TEST(a_stopped_hypothesis_earns_no_pass)
{
  g_auto(CliRun) run = run_cli("learn", QUEUE, "--max-cost", "60", "--out", "l.dot", "--json");
  assert_status(run, 3);
  assert_json(run, "$.max_states", "null");
  ck_assert_int_le(get_cost(&run), 60);
  g_auto(CliRun) check = run_cli("ioco", "l.dot", "l.dot", "--json");
  assert_status(check, 3);
  assert_json(check, "$.results[0].verdict", "\"inconclusive\"");
}
END_TEST

#define LOOP "s -> s [label=\"a/x\"]"
#define write_model(name, attribute, edges) \
  write_file(name, "digraph { " attribute " __start0 -> s; " edges " }")
#define BOUND(value) "everest_learned=\"max-states=" value "\";"

/* Expects `status` and `text` from every check of `path` against "s.dot". */
static void assert_checks(const char *path, int status, const char *text)
{
  assert_exit(0, "generate", "s.dot", "--out", "suite");
  static const char *const CHECKS[][2] = {
      {"ioco", "s.dot"}, {"lang", "s.dot"}, {"test", "s.dot"}, {"run", "suite"}};
  for (gsize i = 0; i < G_N_ELEMENTS(CHECKS); i++) {
    g_auto(CliRun) run = run_cli(CHECKS[i][0], CHECKS[i][1], path);
    assert_status(run, status);
    assert_contains(run.out, text);
  }
}

START_TEST(every_check_is_inconclusive_without_a_guarantee)
{
  write_model("s.dot", "", LOOP);
  write_model("l.dot", BOUND("none"), LOOP);
  assert_checks("l.dot", 3, "no guarantee");
  assert_exit(3, "diff", "s.dot", "l.dot");
  assert_exit(3, "test", "l.dot", "s.dot");
  assert_exit(3, "check-log", "l.dot", write_file("log", "?a\n!x\n"));
  assert_exit(0, "check-log", "s.dot", "log");
  assert_exit(0, "convert", "l.dot", "reduced.dot", "--reduce", "strong");
  assert_exit(3, "ioco", "s.dot", "reduced.dot");
  g_auto(CliRun) lossy = run_cli("convert", "l.dot", "l.aut");
  assert_contains(lossy.err, "does not record that the model was learned");
}
END_TEST

START_TEST(a_fault_of_a_stopped_hypothesis_is_inconclusive)
{
  write_model("s.dot", "", LOOP);
  write_model("l.dot", BOUND("none"), "s -> s [label=\"a/y\"]");
  assert_checks("l.dot", 3, "holds only for the hypothesis");
  assert_exit(3, "diff", "s.dot", "l.dot");
  assert_exit(3, "learn", "l.dot");
  write_file("p.sh", "while read x; do echo y; done");
  assert_exit(1, "confirm", "s.dot", "l.dot", "--command", "exec sh p.sh", SYNCHRONOUS,
              "--quiescence-after", "a=60000");
}
END_TEST

START_TEST(a_reference_does_not_merge_two_spellings_of_an_output)
{
  write_file("r.aut", "des (0,2,2)\n(0,a?,1)\n(1,ok!,0)\n");
  g_auto(CliRun) run = learn_script("while read x; do echo ok; read x && echo 'ok!'; done",
                                    "--reference", "r.aut", "--max-cost", "50");
  assert_json(run, "$.states", "2");
}
END_TEST

START_TEST(every_pass_states_the_bound_and_its_inputs)
{
  static const char SENTENCE[] = "inputs ?a, if that is deterministic and has at most 9 states";
  write_model("s.dot", "", LOOP);
  write_model("l.dot", BOUND("9"), LOOP);
  assert_exit(0, "convert", "l.dot", "copy.dot");
  assert_checks("copy.dot", 0, SENTENCE);
  g_auto(CliRun) diff = run_cli("diff", "s.dot", "l.dot", "--json");
  assert_status(diff, 0);
  assert_json(diff, "$.max_states", "9");
  assert_json(diff, "$.learned_inputs[0]", "\"?a\"");
}
END_TEST

START_TEST(an_unlearned_input_makes_every_check_inconclusive)
{
  write_model("s.dot", "", LOOP "; s -> s [label=\"b/x\"]");
  write_model("l.dot", BOUND("9"), LOOP);
  assert_checks("l.dot", 3, "without the input ?b");
  assert_exit(3, "ioco", "--allow-refusals", "s.dot", "l.dot");
}
END_TEST

START_TEST(a_stopped_run_keeps_a_better_file)
{
  assert_exit(3, "learn", QUEUE, "--max-cost", "60", "--out", "l.dot");
  g_autofree char *stopped = read_file("l.dot");
  assert_exit(3, "learn", QUEUE, "--max-cost", "5", "--out", "l.dot");
  g_autofree char *after_smaller = read_file("l.dot");
  ck_assert_str_eq(after_smaller, stopped);
  assert_exit(0, "info", "l.stopped-1.dot");

  assert_exit(0, "learn", QUEUE, "--out", "l.dot");
  assert_exit(3, "learn", QUEUE, "--max-cost", "300", "--out", "l.dot");
  g_auto(CliRun) missing = run_cli("learn", "--command", "./missing", "--reference", QUEUE, "--out",
                                   "l.dot", SYNCHRONOUS);
  assert_status(missing, 3);
  assert_json(missing, "$.output", "null");
  assert_exit(0, "diff", QUEUE, "l.dot");
}
END_TEST

START_TEST(a_stopped_run_writes_no_unobserved_output_of_the_reference)
{
  write_model("m.dot", "", LOOP "; s -> s [label=\"b/x\"]");
  write_model("r.dot", "", LOOP "; s -> s [label=\"b/unobserved\"]");
  assert_exit(3, "learn", "m.dot", "--reference", "r.dot", "--inputs", "a,b", "--max-cost", "2",
              "--out", "l.dot", "--seed", "1");
  g_autofree char *model = read_file("l.dot");
  ck_assert_ptr_null(strstr(model, "unobserved"));
}
END_TEST

START_TEST(the_reset_line_is_no_input)
{
  assert_exit(2, "learn", "--command", "cat", "--inputs", "a,reset", "--reset", "reset");
}
END_TEST

START_TEST(a_counter_stops_at_the_state_limit)
{
  g_auto(CliRun) run = learn_script("n=0; while read x; do n=$((n+1)); echo $n; done",
                                    "--state-limit", "5", "--out", "l.dot");
  assert_status(run, 3);
  ck_assert_int_eq(get_integer(&run, "states"), 5);
  assert_exit(0, "info", "l.dot");
}
END_TEST

START_TEST(a_reset_that_does_not_reset_gives_two_traces)
{
  g_auto(CliRun) run = learn_script(
      "n=0; while read x; do [ $x = a ] && { n=$((n+1)); echo $n; }; done", "--reset", "reset");
  assert_status(run, 3);
  g_autofree char *first = json_at(run.json, "$.nondeterminism.first");
  g_autofree char *second = json_at(run.json, "$.nondeterminism.second");
  assert_contains(first, "?a");
  assert_contains(second, "?a");
  ck_assert_str_ne(first, second);
}
END_TEST

START_TEST(a_crash_is_an_output_and_is_followed_by_a_restart)
{
  g_auto(CliRun) run = learn_script("read x; echo ok; read x; exit 9", "--out", "l.dot");
  assert_status(run, 0);
  assert_contains(run.out, "The program crashed after ?a, ?a");
  write_file("expected.dot",
             "digraph { __start0 -> s; s -> t [label=\"a/ok\"]; t -> s [label=\"a/crash\"] }");
  assert_exit(0, "diff", "expected.dot", "l.dot");
}
END_TEST

START_TEST(a_cache_resumes_after_a_torn_line)
{
  g_auto(CliRun) full = run_cli("learn", QUEUE, "--seed", "1", "--json");
  g_autofree char *half = g_strdup_printf("%" G_GINT64_FORMAT, get_cost(&full) / 2);
  assert_exit(3, "learn", QUEUE, "--seed", "1", "--cache", "c", "--max-cost", half);
  g_autofree char *text = read_file("c");
  g_autofree char *torn = g_strconcat(text, "99 1", nullptr);
  write_file("c", torn);
  g_auto(CliRun) resumed = run_cli("learn", QUEUE, "--seed", "1", "--cache", "c", "--json");
  assert_status(resumed, 0);
  assert_json(resumed, "$.states", "7");
  ck_assert_int_lt(get_cost(&resumed), get_cost(&full));
  g_auto(CliRun) cached = run_cli("learn", QUEUE, "--seed", "1", "--cache", "c", "--json");
  ck_assert_int_lt(get_cost(&cached), get_cost(&full) / 3);
}
END_TEST

START_TEST(a_resumed_run_discards_one_wrong_answer)
{
  static const char SCRIPT[] =
      "while read x; do if [ -e flake ]; then rm flake; echo no; else echo ok; fi; done";
  g_auto(CliRun) first = learn_script(SCRIPT, "--cache", "c", "--max-cost", "10");
  write_file("flake", "");
  g_auto(CliRun) resumed = learn_script(SCRIPT, "--cache", "c", "--max-cost", "40");
  assert_status(resumed, 3);
  assert_contains(resumed.out, "were discarded: 1");
}
END_TEST

START_TEST(a_cache_of_another_program_or_alphabet_is_refused)
{
  static const char SCRIPT[] = "while read x; do cat reply; done";
  write_file("reply", "old\n");
  g_auto(CliRun) old = learn_script(SCRIPT, "--cache", "d", "--max-cost", "20");
  g_auto(CliRun) inputs = learn_script(SCRIPT, "--cache", "d", "--inputs", "b");
  assert_status(inputs, 2);
  assert_contains(inputs.out, "other inputs");
  write_file("reply", "new\n");
  g_auto(CliRun) changed = learn_script(SCRIPT, "--cache", "d");
  assert_status(changed, 2);
  assert_contains(changed.out, "it has changed");
  g_auto(CliRun) edited = learn_script("while read x; do echo old; done", "--cache", "d");
  assert_status(edited, 2);
  assert_contains(edited.out, "another program");

  assert_exit(2, "learn", QUEUE, "--cache", write_file("notes", "no line end"));
  g_autofree char *notes = read_file("notes");
  ck_assert_str_eq(notes, "no line end");
}
END_TEST

START_TEST(a_secret_reaches_neither_the_cache_nor_the_model)
{
  g_setenv("LEARN_TOKEN", "hunter22", true);
  write_file("m.ini", "[inputs]\na=login ${env:LEARN_TOKEN}\n");
  g_auto(CliRun) run = learn_script("while read x; do echo \"$x\"; done", "--map", "m.ini",
                                    "--cache", "c", "--out", "l.dot");
  assert_status(run, 0);
  g_autofree char *cache = read_file("c");
  g_autofree char *model = read_file("l.dot");
  assert_contains(model, "login ***");
  assert_contains(cache, "login");
  ck_assert_ptr_null(strstr(cache, "hunter22"));
}
END_TEST

void everest_add_tests(TCase *tests)
{
  tcase_add_test(tests, diff_shows_the_queue_servers_bug_and_confirm_repeats_it);
  tcase_add_test(tests, several_lines_and_a_greeting_are_compared_as_sequences);
  tcase_add_test(tests, a_mealy_machines_joined_output_matches_a_sequence);
  tcase_add_test(tests, a_stopped_hypothesis_earns_no_pass);
  tcase_add_test(tests, every_check_is_inconclusive_without_a_guarantee);
  tcase_add_test(tests, a_fault_of_a_stopped_hypothesis_is_inconclusive);
  tcase_add_test(tests, a_reference_does_not_merge_two_spellings_of_an_output);
  tcase_add_test(tests, every_pass_states_the_bound_and_its_inputs);
  tcase_add_test(tests, an_unlearned_input_makes_every_check_inconclusive);
  tcase_add_test(tests, a_stopped_run_keeps_a_better_file);
  tcase_add_test(tests, a_stopped_run_writes_no_unobserved_output_of_the_reference);
  tcase_add_test(tests, the_reset_line_is_no_input);
  tcase_add_test(tests, a_counter_stops_at_the_state_limit);
  tcase_add_test(tests, a_reset_that_does_not_reset_gives_two_traces);
  tcase_add_test(tests, a_crash_is_an_output_and_is_followed_by_a_restart);
  tcase_add_test(tests, a_cache_resumes_after_a_torn_line);
  tcase_add_test(tests, a_resumed_run_discards_one_wrong_answer);
  tcase_add_test(tests, a_cache_of_another_program_or_alphabet_is_refused);
  tcase_add_test(tests, a_secret_reaches_neither_the_cache_nor_the_model);
}
