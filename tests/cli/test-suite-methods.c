/* `generate` with the other methods, and `run` against a program. */
#include "support/support.h"

static const char TOGGLE[] = "digraph { __start0 -> off;\n"
                             "off -> on [label=\"push/lit\"]; on -> off [label=\"push/dark\"];\n"
                             "off -> off [label=\"wait/none\"]; on -> on [label=\"wait/none\"]; }";
static const char ECHO[] = "des (0,4,3)\n(0,?a,1)\n(1,!a,0)\n(0,?b,2)\n(2,!b,0)\n";

START_TEST(a_complete_suite_keeps_its_bound_and_its_silent_outputs)
{
  write_file("s.dot", TOGGLE);
  g_autoptr(GString) faulty = g_string_new(TOGGLE);
  g_string_replace(faulty, "on -> on", "on -> off", 1);
  write_file("bad.dot", faulty->str);
  g_auto(CliRun) made =
      run_cli("generate", "s.dot", "--method", "complete", "--silent", "none", "--out", "suite");
  assert_status(made, 0);
  assert_contains(made.out, "Mealy machine of at most 3 states");
  g_auto(CliRun) good = run_cli("run", "suite", "s.dot", "--json");
  assert_status(good, 0);
  assert_json(good, "$.results[0].complete", "true");
  g_auto(CliRun) bad = run_cli("run", "suite", "bad.dot");
  assert_status(bad, 1);

  write_file("suite/suite.jsonl", "{\"trace\": [\"?push\", \"!lit\"]}\n");
  g_auto(CliRun) edited = run_cli("run", "suite", "s.dot", "--json");
  assert_json(edited, "$.results[0].complete", "false");
  assert_contains(edited.err, "no longer counts as complete");
}
END_TEST

START_TEST(a_partial_machine_has_a_complete_suite_that_states_its_guarantee)
{
  static const char DOOR[] =
      "digraph { __start0 -> shut; shut -> open [label=\"push/ok\"];\n"
      "open -> shut [label=\"pull/ok\"]; open -> open [label=\"push/no\"]; }";
  g_auto(CliRun) made =
      run_cli("generate", write_file("s.dot", DOOR), "--method", "complete", "--out", "suite");
  assert_status(made, 0);
  assert_contains(made.out, "at most 3 states; the minimised specification has 2. The "
                            "specification is partial");
  g_autoptr(GString) text = g_string_new(DOOR);
  g_string_replace(text, "}", "shut -> open [label=\"pull/no\"]; }", 1);
  g_auto(CliRun) extended = run_cli("run", "suite", write_file("extended.dot", text->str));
  assert_status(extended, 0);
  assert_contains(extended.out, "at most 3 states. The specification is partial");
  g_string_replace(text, "open -> open", "open -> shut", 1);
  g_auto(CliRun) faulty = run_cli("run", "suite", write_file("faulty.dot", text->str));
  assert_status(faulty, 1);
}
END_TEST

START_TEST(depth_2_covers_pairs_of_mealy_edges)
{
  g_auto(CliRun) made = run_cli("generate", write_file("s.dot", TOGGLE), "--method", "cover",
                                "--depth", "2", "--out", "suite", "--json");
  assert_json(made, "$.covered", "4");
  assert_json(made, "$.sequences", "8");
  /* Its fault shows only when ?wait directly follows ?wait in the state `off`. */
  g_autoptr(GString) text = g_string_new(TOGGLE);
  g_string_replace(
      text, "off -> off",
      "idle -> on [label=\"push/lit\"]; idle -> idle [label=\"wait/lit\"]; off -> idle", 1);
  g_auto(CliRun) faulty = run_cli("run", "suite", write_file("faulty.dot", text->str));
  assert_status(faulty, 1);
  g_auto(CliRun) large = run_cli("generate", source_path("examples/cash-machine/cash-machine.puml"),
                                 "--method", "cover", "--depth", "2", "--dry-run");
  assert_status(large, 2);
  assert_contains(large.err, "cover it at depth 1");
}
END_TEST

START_TEST(integration_tests_are_printed_and_name_their_interactions)
{
  write_file("front.aut", "des (0,2,2)\n(0,?order,1)\n(1,!job,0)\n");
  write_file("back.aut", "des (0,2,2)\n(0,?job,1)\n(1,!done,0)\n");
  g_auto(CliRun) made =
      run_cli("generate", "front.aut", "back.aut", "--method", "cover", "--out", "suite");
  assert_status(made, 0);
  assert_contains(made.out, "  IN   order\n");
  assert_contains(made.out, "  OUT  done\n");
  assert_contains(made.out, "  covers ");
  g_autofree char *lines = read_file("suite/suite.jsonl");
  assert_contains(lines, "\"covers\": [");
  g_auto(CliRun) run = run_cli("run", "suite", "suite/specification.aut", "--json");
  assert_status(run, 0);
  assert_json(run, "$.results[0].complete", "false");
}
END_TEST

START_TEST(a_purpose_gives_a_test_that_runs)
{
  write_file("s.aut", ECHO);
  write_file("goal.aut", "des (0,2,2)\n(0,!b,1)\n(1,ACCEPT,1)\n");
  write_file("bad.aut", "des (0,2,2)\n(0,?b,1)\n(1,!a,0)\n");
  g_auto(CliRun) made =
      run_cli("generate", "s.aut", "--method", "purpose", "--purpose", "goal.aut", "--out", ".");
  assert_status(made, 0);
  g_auto(CliRun) good = run_cli("run", ".", "s.aut");
  assert_status(good, 0);
  g_auto(CliRun) bad = run_cli("run", "test.aut", "bad.aut");
  assert_status(bad, 1);
}
END_TEST

START_TEST(a_suite_runs_against_a_program)
{
  write_file("s.aut", ECHO);
  g_auto(CliRun) made = run_cli("generate", "s.aut", "--out", "suite");
  g_auto(CliRun) good =
      run_cli("run", "suite", "--tests", "3", "--command", "cat", "--jobs", "2", "--quiescence",
              "50", "--quiescence-after", "a=5000", "--quiescence-after", "b=5000");
  assert_status(good, 0);
  assert_contains(good.out, "no fault in 3 of");
  assert_contains(good.out, "no completeness guarantee");
  g_auto(CliRun) bad = run_cli("run", "suite/TPs/tp_0003.aut", "--command", "sed -u s/b/a/",
                               "--quiescence", "50", "--quiescence-after", "b=5000", "--json");
  assert_status(bad, 1);
  assert_json(bad, "$.results[0].failures[0].observed", "[\"!a\"]");
  g_auto(CliRun) both = run_cli("run", "suite", "s.aut", "--command", "cat");
  assert_status(both, 2);
}
END_TEST

void everest_add_tests(TCase *tests)
{
  tcase_add_test(tests, a_complete_suite_keeps_its_bound_and_its_silent_outputs);
  tcase_add_test(tests, a_partial_machine_has_a_complete_suite_that_states_its_guarantee);
  tcase_add_test(tests, depth_2_covers_pairs_of_mealy_edges);
  tcase_add_test(tests, integration_tests_are_printed_and_name_their_interactions);
  tcase_add_test(tests, a_purpose_gives_a_test_that_runs);
  tcase_add_test(tests, a_suite_runs_against_a_program);
}
