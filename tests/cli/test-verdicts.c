/* Exit status 0 means that what was asked was checked and held. */
#include "base/cgroup.h"
#include "cli/live-programs.h"

#include <glib/gstdio.h>

static const char TEA[] = "des (0,2,2)\n(0,?coin,1)\n(1,!tea,0)\n";

START_TEST(a_refusal_that_hides_a_fault_is_inconclusive)
{
  write_file("s.aut", TEA);
  write_file("class/good.txt", TEA);
  write_file("class/misspelt.aut", "des (0,2,2)\n(0,?coni,1)\n(1,!tea,0)\n");
  write_file("class/notes.md", "A model starts with\n\ndes (0,2,2)\n");
  g_auto(CliRun) run = run_cli("ioco", "s.aut", "class", "--json", "--junit=out.xml");
  assert_status(run, 3);
  assert_json(run, "$.results[*].verdict", "\"conforms\",\"inconclusive\"");
  assert_contains(run.out, "not a model: notes.md");
  g_autofree char *junit = read_file("out.xml");
  assert_contains(junit, "failures=\"0\" errors=\"1\"");
  g_auto(CliRun) allowed = run_cli("ioco", "s.aut", "class", "--allow-refusals");
  assert_status(allowed, 0);
  g_auto(CliRun) enabled = run_cli("ioco", "s.aut", "class", "--input-enable");
  assert_status(enabled, 1);
}
END_TEST

static const struct {
  const char *command;
  int status;
  const char *message;
} PROGRAMS[] = {
    {"while read -r l; do echo pong; done", 0, "\"pass\""},
    {"read -r l; echo pong; kill -SEGV $$", 1, "signal 11"},
    {"while read -r l; do echo pong; echo extra; done", 1, "!extra"},
    {"while read -r l; do echo pong; echo pong; done", 1, "\"observed\":[\"!pong\"]"},
    {"read -r l; echo pong; printf extra; read -r l", 1, "!extra"},
    {"sh -c 'read -r l; echo pong; kill -SEGV $$' | cat", 1, "signal 11"},
    {"read -r l; exit 0", 1, "had ended"},
    {"read -r l; read -r l", 1, "No output came"},
};

START_TEST(the_end_of_a_test_is_observed)
{
  static const char *const METHODS[] = {"multigraph", "complete", "cover", "purpose"};
  write_file("purpose.aut", "des (0,2,2)\n(0,!pong,1)\n(1,ACCEPT,1)\n");
  for (gsize i = 0; i < G_N_ELEMENTS(METHODS); i++) {
    g_auto(CliRun) generated =
        run_cli("generate", live_ping_model(), "--method", METHODS[i], "--out", METHODS[i],
                i == 3 ? "--purpose=purpose.aut" : nullptr);
    assert_status(generated, 0);
    bool is_hung = _i == G_N_ELEMENTS(PROGRAMS) - 1;
    g_auto(CliRun) run =
        run_cli("run", METHODS[i], "--json", "--quiescence=10", "--grace=200", "--command",
                PROGRAMS[_i].command, is_hung ? nullptr : "--quiescence-after=ping=4000");
    assert_status(run, PROGRAMS[_i].status);
    assert_contains(run.out, PROGRAMS[_i].message);
  }
}
END_TEST

START_TEST(a_suite_continues_after_an_allowed_alternative)
{
  write_file("s.aut", "des (0,5,4)\n(0,?a,1)\n(1,!x,2)\n(1,!y,2)\n(2,?b,3)\n(3,!z,0)\n");
  write_file("i.aut", "des (0,4,4)\n(0,?a,1)\n(1,!y,2)\n(2,?b,3)\n(3,!wrong,0)\n");
  g_auto(CliRun) generated = run_cli("generate", "s.aut", "--method=cover", "--out=suite");
  g_auto(CliRun) model = run_cli("run", "suite", "i.aut");
  assert_status(model, 1);
  g_auto(CliRun) program = run_cli("run", "suite", "--quiescence=50", "--quiescence-after=a=60000",
                                   "--quiescence-after=b=60000", "--command",
                                   live_command("src/everest-cli", "simulate i.aut"));
  assert_status(program, 1);
  assert_contains(program.out, "!wrong");
}
END_TEST

#define CRASH "sh -c 'read -r l; echo pong; kill -SEGV $$'"
static const struct {
  const char *command;
  int status;
} PIPELINES[] = {
    {"cat | cat | " CRASH, 1},
    {"cd . && (cat | " CRASH ")", 1},
    {CRASH " | cat; true", 1},
    {"bash wrapper.sh", 1},
    {"read -r l; seq 100000 | grep -q 1 && echo pong | cat; read -r l || true", 0},
};

START_TEST(a_crash_of_any_command_is_a_fault)
{
  write_file("one.aut", "des (0,2,3)\n(0,?ping,1)\n(1,!pong,pass)\n");
  write_file("wrapper.sh", CRASH "\ntrue\n");
  g_auto(CliRun) run = run_cli("run", "one.aut", "--grace=100", "--quiescence=60000", "--command",
                               PIPELINES[_i].command);
  assert_status(run, PIPELINES[_i].status);
  assert_contains(run.out, PIPELINES[_i].status ? "signal 11" : "Passes");
}
END_TEST

START_TEST(a_live_run_names_a_hidden_entry_that_hid_nothing)
{
  write_file("one.aut", "des (0,2,3)\n(0,?ping,1)\n(1,!pong,pass)\n");
  g_auto(CliRun) run = run_cli("run", "one.aut", "--silent=debug,tarce", "--quiescence=60000",
                               "--command", "while read -r l; do echo debug; echo pong; done");
  assert_status(run, 0);
  assert_contains(run.err, "warning: tarce in --internal or --silent hid nothing");
}
END_TEST

START_TEST(a_run_names_skipped_and_changed_files)
{
  write_file("tests/one.aut", "des (0,2,3)\n(0,?ping,1)\n(1,!pong,pass)\n");
  write_file("tests/two.dot", "digraph {}");
  g_auto(CliRun) loose = run_cli("run", "tests", live_ping_model());
  assert_contains(loose.err, "not tests of this suite: two.dot");
  g_auto(CliRun) generated =
      run_cli("generate", live_ping_model(), "--method=cover", "--out=suite");
  g_auto(CliRun) intact = run_cli("run", "suite", live_ping_model());
  ck_assert_str_eq(intact.err, "");
  write_file("suite/extra.aut", "des (0,1,2)\n(0,?ping,pass)\n");
  write_file("suite/suite.jsonl", "{\"trace\":[\"?ping\"]}\n");
  g_auto(CliRun) edited = run_cli("run", "suite", live_ping_model());
  assert_contains(edited.err, "not tests of this suite: extra.aut");
  assert_contains(edited.err, "since the suite was generated: suite.jsonl");
  g_auto(CliRun) empty = run_cli("run", "suite", live_ping_model(), "--shard=2/2", "--junit=-");
  assert_contains(empty.out, "skipped=\"1\"");
}
END_TEST

START_TEST(a_time_event_that_is_sent_as_an_input_gives_no_false_failure)
{
  write_file("timed.aut", "des (0,2,3)\n(0,\"?after(2s)\",1)\n(1,!ring,2)\n");
  g_auto(CliRun) run = run_cli("test", "timed.aut", "--quiescence=20", "--command=cat >/dev/null");
  assert_status(run, 3);
  assert_contains(run.out, "its timer for ?after(2s)");
}
END_TEST

START_TEST(two_timeouts_for_one_label_are_an_error)
{
  g_auto(CliRun) run = live_ping("--quiescence-after=?ping=5", "--command=cat");
  assert_status(run, 2);
  assert_contains(run.out, "two different timeouts");
}
END_TEST

START_TEST(an_expression_may_list_the_parts_of_a_multi_action_in_any_order)
{
  write_file("s.aut", "des (0,1,2)\n(0,c,1)\n");
  write_file("i.aut", "des (0,1,2)\n(0,\"a|b\",1)\n");
  g_auto(CliRun) run = run_cli("lang", "s.aut", "i.aut", "--lts", "--desirable=\"b|a\"");
  assert_status(run, 1);
}
END_TEST

START_TEST(a_late_reply_is_reported_with_its_delay)
{
  g_auto(CliRun) run = run_cli("test", live_ping_model(), "--quiescence=20", "--shorten=0",
                               "--command", "while read -r l; do sleep 0.3; echo pong; done");
  assert_status(run, 1);
  assert_contains(run.out, "late");
}
END_TEST

START_TEST(an_intermittent_fault_is_counted)
{
  g_auto(CliRun) run = live_ping(
      "--command", "while read -r l; do if mkdir once; then echo bad; else echo pong; fi; done");
  assert_status(run, 1);
  assert_json(run, "$.results[0].failures[0].repeats", "5");
  assert_json(run, "$.results[0].failures[0].recurrences", "0");
}
END_TEST

START_TEST(a_known_fault_is_deferred_while_transitions_are_uncovered)
{
  g_autoptr(GString) specification = g_string_new("digraph { __start0 -> 0;");
  g_autoptr(GString) implementation = g_string_new(specification->str);
  for (int i = 0; i < 150; i++) {
    static const char EDGES[] = "%d -> %d [label=\"inc/ok\"]; %d -> %d [label=\"bad/%s\"];";
    g_string_append_printf(specification, EDGES, i, (i + 1) % 150, i, i, "error");
    g_string_append_printf(implementation, EDGES, i, (i + 1) % 150, i, i, "ok");
  }
  write_file("s.dot", g_string_append(specification, "}")->str);
  write_file("i.dot", g_string_append(implementation, "}")->str);
  g_auto(CliRun) run = run_cli("test", "s.dot", "i.dot", "--keep-going", "--seed=1", "--shorten=0",
                               "--steps=1000", "--json");
  assert_json(run, "$.results[0].coverage.covered", "150");
}
END_TEST

START_TEST(a_replay_reports_different_answers)
{
  write_file("s.aut", "des (0,3,2)\n(0,?a,1)\n(1,!x,0)\n(1,!y,0)\n");
  g_auto(CliRun) logged = run_cli("test", "s.aut", "--steps=4", "--log=run.log", "--command",
                                  "while read -r l; do echo x; done");
  assert_status(logged, 0);
  g_auto(CliRun) replayed =
      run_cli("test", "s.aut", "--replay=run.log", "--command", "while read -r l; do echo y; done");
  assert_contains(replayed.err, "the log has !x, and the replay !y");
}
END_TEST

START_TEST(torx_message_lines_are_not_answers)
{
  write_file("adapter.sh", "while read -r c e; do echo A_LOG note; echo A_DEBUG note; case $c in\n"
                           "C_IOKIND) echo A_IOKIND;;\n"
                           "C_INPUT) due=1; echo A_INPUT_OK;;\n"
                           "C_OUTPUT) if [ $due ]; then due=; echo A_OUTPUT event=pong;\n"
                           "  else echo A_OUTPUT suspension=1; fi;;\n"
                           "*) exit;; esac; done\n");
  g_auto(CliRun) run = live_ping("--protocol=torx", "--steps=20", "--command", "sh adapter.sh");
  assert_status(run, 0);
  assert_json(run, "$.results[0].coverage.covered", "2");
}
END_TEST

START_TEST(a_moore_machine_replies_only_to_inputs)
{
  write_file("m.dot", "digraph { __start0 -> a; a [shape=record, label=\"a|off\"];\n"
                      "b [shape=record, label=\"b|on\"]; a -> b [label=t]; b -> a [label=t] }");
  static const char PROGRAM[] = "while read -r l; do echo on; read -r l || exit 0; echo off; done";
  g_auto(CliRun) tested = run_cli("test", "m.dot", "--steps=9", "--command", PROGRAM);
  assert_status(tested, 0);
  g_auto(CliRun) generated = run_cli("generate", "m.dot", "--method=complete", "--out=suite");
  assert_status(generated, 0);
  g_auto(CliRun) program = run_cli("run", "suite", "--command", PROGRAM);
  assert_status(program, 0);
  g_auto(CliRun) model = run_cli("run", "suite", "m.dot");
  assert_status(model, 0);
  write_file("other.dot",
             "digraph { __start0 -> i; node [shape=record]; i [label=\"i|wrong\"];\n"
             "a [label=\"a|off\"]; b [label=\"b|on\"]; edge [label=t]; i -> b -> a -> b }");
  g_auto(CliRun) other = run_cli("run", "suite", "other.dot", "--json");
  assert_status(other, 1);
  assert_json(other, "$.results[0].failures[0].observed", "[\"!wrong\"]");
  write_file("bare.dot", "digraph { __start0 -> a; a [label=off]; a -> a [label=\"?t\"] }");
  g_auto(CliRun) bare = run_cli("ioco", "bare.dot", "bare.dot");
  assert_status(bare, 2);
}
END_TEST

START_TEST(a_program_gets_labels_with_a_bar_as_they_are_spelt)
{
  write_file("s.aut", "des (0,2,2)\n(0,\"PSH|ACK\",1)\n(1,\"SYN|ACK\",0)\n");
  g_auto(CliRun) run = run_cli("test", "s.aut", "--inputs=PSH|ACK", "--steps=4", "--command",
                               "while read -r l; do [ $l = 'PSH|ACK' ] && echo 'SYN|ACK'; done");
  assert_status(run, 0);
  write_file("a.aut", "des (0,1,1)\n(0,\"!Z|A\",0)\n");
  write_file("b.aut", "des (0,1,1)\n(0,?b,0)\n");
  g_auto(CliRun) parts = run_cli("ioco", "b.aut", "a.aut", "--silent=Z,A");
  assert_status(parts, 1);
  g_auto(CliRun) whole = run_cli("ioco", "b.aut", "a.aut", "--silent=Z|A");
  assert_status(whole, 0);
}
END_TEST

START_TEST(a_model_with_refusals_passes_its_own_suites)
{
  write_file("s.aut", "des (0,4,4)\n(0,?a,1)\n(0,?a,3)\n(1,?b,2)\n(2,!x,0)\n");
  g_auto(CliRun) cover = run_cli("generate", "s.aut", "--method=cover", "--out=cover");
  g_auto(CliRun) multigraph = run_cli("generate", "s.aut", "--tests=30", "--out=multigraph");
  g_auto(CliRun) run = run_cli("run", _i ? "cover" : "multigraph/TPs", "s.aut");
  assert_status(run, 0);
}
END_TEST

static const struct {
  const char *chart, *program;
  int status;
} CHARTS[] = {
    {"A : get(n: 1..2) / value(n)", "while read -r l; do echo \"value( ${l#get(}\"; done", 0},
    {"A : put(n: 0..3) [n < 2] / ok\nA : put(n: 0..3) [n >= 2]",
     "while read -r l; do echo ok; done", 1},
    {"A --> B : login / welcome\nB --> A : after(100 ms)",
     "read -r l; echo welcome; cat >/dev/null", 1},
    {"A --> B : open / opened\nB --> C : after(1s) / closed",
     "sleep 1; read -r l; echo opened; echo closed; cat >/dev/null", 1},
    {"A : put(n: 0..1000000) [n < 0] / ok", "cat >/dev/null", 3},
};

START_TEST(a_covering_suite_of_a_chart_earns_its_verdict)
{
  g_autofree char *text = g_strdup_printf("[*] --> A\n%s\n", CHARTS[_i].chart);
  g_auto(CliRun) generated =
      run_cli("generate", write_file("m.puml", text), "--method=cover", "--out=suite");
  assert_status(generated, 0);
  g_auto(CliRun) run = run_cli("run", "suite", "--startup=60000", "--command", CHARTS[_i].program);
  assert_status(run, CHARTS[_i].status);
}
END_TEST

START_TEST(no_output_replaces_a_file_of_the_command)
{
  write_file("server.sh", "cat");
  g_auto(CliRun) run = run_cli("test", live_ping_model(), _i ? "--log" : "--junit", "server.sh",
                               "--command", _i ? "cd . && sh $PWD/server.sh" : "sh server.s?");
  assert_status(run, 2);
  g_autofree char *text = read_file("server.sh");
  ck_assert_str_eq(text, "cat");
}
END_TEST

START_TEST(a_failed_run_replaces_its_reports)
{
  write_file("s.aut", TEA);
  g_auto(CliRun) incomplete = run_cli("ioco", "s.aut", "s.aut", "--junit=usage.xml", "--tests");
  g_autofree char *usage = read_file("usage.xml");
  assert_contains(usage, "errors=\"1\"");
  for (int i = 0; i < 2; i++) {
    g_auto(CliRun) run = run_cli("ioco", "s.aut", i ? "missing.aut" : "s.aut", "--junit=out.xml",
                                 "--csv=out.csv", "--html=out.html");
    assert_status(run, i ? 2 : 0);
  }
  for (auto name = (const char *[]){"out.xml", "out.csv", "out.html", nullptr}; *name; name++) {
    g_autofree char *text = read_file(*name);
    assert_contains(text, "missing.aut");
  }
}
END_TEST

START_TEST(a_report_keeps_its_mode_and_its_link)
{
  write_file("s.aut", TEA);
  ck_assert_int_eq(g_chmod(write_file("target.csv", ""), 0640), 0);
  ck_assert_int_eq(symlink("target.csv", "link.csv"), 0);
  g_auto(CliRun) run = run_cli("ioco", "s.aut", "s.aut", "--csv=link.csv", "--junit=-");
  ck_assert(g_str_has_prefix(run.out, "<?xml") && g_str_has_suffix(run.out, "</testsuites>\n"));
  GStatBuf status;
  ck_assert(g_file_test("link.csv", G_FILE_TEST_IS_SYMLINK) && g_stat("target.csv", &status) == 0);
  ck_assert_uint_eq(status.st_mode & 0777, 0640);
  ck_assert_int_gt(status.st_size, 0);
}
END_TEST

START_TEST(json_escapes_every_control_character)
{
  write_file("s.aut", "des (0,1,1)\n(0,\"!a\037b\",0)\n");
  g_auto(CliRun) run = run_cli("info", "s.aut", "--json");
  assert_contains(run.out, "a\\u001fb");
}
END_TEST

START_TEST(the_memory_limit_is_the_lowest_of_the_nested_groups)
{
  write_file("v1/proc/self/cgroup", "5:cpu:/a\n4:memory:/a/b\n");
  write_file("v1/sys/fs/cgroup/memory/a/memory.limit_in_bytes", "1000\n");
  write_file("v1/sys/fs/cgroup/memory/a/b/memory.limit_in_bytes", "9223372036854771712\n");
  ck_assert_uint_eq(everest_cgroup_get_memory_limit("v1"), 1000);
  write_file("v2/proc/self/cgroup", "0::/a/b\n");
  write_file("v2/sys/fs/cgroup/a/memory.max", "2000\n");
  write_file("v2/sys/fs/cgroup/a/b/memory.max", "max\n");
  ck_assert_uint_eq(everest_cgroup_get_memory_limit("v2"), 2000);
  ck_assert_uint_eq(everest_cgroup_get_memory_limit("none"), G_MAXUINT64);
}
END_TEST

void everest_add_tests(TCase *tests)
{
  tcase_add_test(tests, a_refusal_that_hides_a_fault_is_inconclusive);
  tcase_add_loop_test(tests, the_end_of_a_test_is_observed, 0, G_N_ELEMENTS(PROGRAMS));
  tcase_add_test(tests, a_suite_continues_after_an_allowed_alternative);
  tcase_add_loop_test(tests, a_crash_of_any_command_is_a_fault, 0, G_N_ELEMENTS(PIPELINES));
  tcase_add_test(tests, a_live_run_names_a_hidden_entry_that_hid_nothing);
  tcase_add_test(tests, a_run_names_skipped_and_changed_files);
  tcase_add_test(tests, a_time_event_that_is_sent_as_an_input_gives_no_false_failure);
  tcase_add_test(tests, two_timeouts_for_one_label_are_an_error);
  tcase_add_test(tests, an_expression_may_list_the_parts_of_a_multi_action_in_any_order);
  tcase_add_test(tests, a_late_reply_is_reported_with_its_delay);
  tcase_add_test(tests, an_intermittent_fault_is_counted);
  tcase_add_test(tests, a_known_fault_is_deferred_while_transitions_are_uncovered);
  tcase_add_test(tests, a_replay_reports_different_answers);
  tcase_add_test(tests, torx_message_lines_are_not_answers);
  tcase_add_test(tests, a_moore_machine_replies_only_to_inputs);
  tcase_add_loop_test(tests, no_output_replaces_a_file_of_the_command, 0, 2);
  tcase_add_test(tests, a_program_gets_labels_with_a_bar_as_they_are_spelt);
  tcase_add_loop_test(tests, a_model_with_refusals_passes_its_own_suites, 0, 2);
  tcase_add_loop_test(tests, a_covering_suite_of_a_chart_earns_its_verdict, 0,
                      G_N_ELEMENTS(CHARTS));
  tcase_add_test(tests, a_failed_run_replaces_its_reports);
  tcase_add_test(tests, a_report_keeps_its_mode_and_its_link);
  tcase_add_test(tests, json_escapes_every_control_character);
  tcase_add_test(tests, the_memory_limit_is_the_lowest_of_the_nested_groups);
}
