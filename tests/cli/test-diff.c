/* `diff`, and the faults by cause of `ioco` and `lang`. */
#include "report/check-causes.h"
#include "support/models.h"
#include "support/support.h"

static void write_machines(void)
{
  write_file("a.dot", "digraph { __start0 -> s0; s0 -> s1 [label=\"go/ok\"]; "
                      "s1 -> s2 [label=\"go/ok\"]; s2 -> s0 [label=\"go/done\"]; "
                      "s0 -> s0 [label=\"stop/idle\"]; s1 -> s0 [label=\"stop/halted\"]; "
                      "s2 -> s0 [label=\"stop/halted\"]; s0 -> s0 [label=\"ping/pong\"] }");
  write_file("b.dot", "digraph { __start0 -> q2; q0 -> q2 [label=\"go/late\"]; "
                      "q2 -> q1 [label=\"go/ok\"]; q1 -> q0 [label=\"go/ok\"]; "
                      "q2 -> q2 [label=\"stop/idle\"]; q1 -> q1 [label=\"stop/halted\"]; "
                      "q0 -> q2 [label=\"stop/halted\"]; q1 -> q3 [label=\"skip/ok\"] }");
}

START_TEST(each_kind_of_change_is_reported)
{
  write_machines();
  g_auto(CliRun) run = run_cli("diff", "a.dot", "b.dot", "--json");
  assert_status(run, 1);
  assert_json(run, "$.equivalent", "false");
  assert_json(run, "$.changes[*].kind", "\"removed\",\"target\",\"added\",\"output\"");
  assert_json(run, "$.changes[3]",
              "{\"kind\":\"output\",\"state_a\":\"s2\",\"state_b\":\"q0\",\"label\":\"?go\","
              "\"output_a\":\"!done\",\"output_b\":\"!late\",\"target_a\":\"s0\",\"target_b\":"
              "\"q2\",\"trace\":[\"?go\",\"!ok\",\"?go\",\"!ok\"],\"trace_in\":\"A\"}");
  assert_json(run, "$.added_states", "[\"q3\"]");
  assert_json(run, "$.distinguishing_traces[0]", "{\"only_in\":\"A\",\"trace\":[\"?ping\"]}");

  g_auto(CliRun) text = run_cli("diff", "a.dot", "b.dot", "--changes", "2");
  assert_contains(text.out,
                  "4 changes turn A into B (added: 1, removed: 1, outputs: 1, targets: 1)");
  assert_contains(text.out, "State s1 (q1 in B), after go:\n"
                            "    stop / halted: target [s0 | q2] in A, [s1 | q1] in B\n\nA: a.dot");
}
END_TEST

START_TEST(the_merged_graph_hides_unchanged_transitions)
{
  write_machines();
  g_auto(CliRun) folded = run_cli("diff", "a.dot", "b.dot", "--out", "folded.dot");
  assert_status(folded, 1);
  g_autofree char *dot = read_file("folded.dot");
  assert_contains(dot, "go / done → late");
  assert_contains(dot, "\"s1 | q1\" -> \"+ q3\" [label=\"+ skip / ok");
  assert_contains(dot, "2 unchanged transitions are hidden");
  ck_assert_ptr_null(strstr(dot, "idle"));
  g_auto(CliRun) whole = run_cli("diff", "a.dot", "b.dot", "--out", "whole.dot", "--unchanged");
  g_autofree char *whole_dot = read_file("whole.dot");
  assert_contains(whole_dot, "idle");

  g_auto(CliRun) picture = run_cli("diff", "a.dot", "b.dot", "--out", "merged.svg");
  g_autofree char *svg = read_file("merged.svg");
  assert_contains(svg, "<svg");
  g_auto(CliRun) onto_operand = run_cli("diff", "a.dot", "b.dot", "--out", "b.dot");
  assert_status(onto_operand, 2);
  g_auto(CliRun) wrong_format = run_cli("diff", "a.dot", "b.dot", "--out", "merged.aut");
  assert_status(wrong_format, 2);
}
END_TEST

START_TEST(an_exclusive_input_is_listed_once)
{
  write_file("a.aut", "des (0,2,2)\n(0,?a,1)\n(1,?a,0)\n");
  write_file("b.aut", "des (0,4,2)\n(0,?a,1)\n(1,?a,0)\n(0,?b,0)\n(1,?b,1)\n");
  g_auto(CliRun) run = run_cli("diff", "a.aut", "b.aut");
  assert_contains(run.out, "Only B has the input ?b (transitions: 2).\n\nA: a.aut");
  g_auto(CliRun) json = run_cli("diff", "a.aut", "b.aut", "--json");
  assert_json(json, "$.changes[*].kind", "\"added\",\"added\"");
  g_auto(CliRun) without_output = run_cli("diff", "a.aut", "b.aut", "--unchanged");
  assert_status(without_output, 2);
}
END_TEST

START_TEST(changed_outputs_keep_their_markers)
{
  write_file("a.puml", "[*] --> A\nA --> A : go / slow, draft\n");
  write_file("b.puml", "[*] --> A\nA --> A : go / slow, sketch\n");
  g_auto(CliRun) run = run_cli("diff", "a.puml", "b.puml", "--out", "merged.dot");
  g_autofree char *dot = read_file("merged.dot");
  assert_contains(dot, "!slow, !draft → !slow, !sketch");
}
END_TEST

START_TEST(equivalence_ignores_structure)
{
  write_machines();
  g_auto(CliRun) converted = run_cli("convert", "a.dot", "a.aut");
  g_auto(CliRun) same = run_cli("diff", "a.dot", "a.aut", "--json");
  assert_status(same, 0);
  assert_json(same, "$.changes", "[]");

  g_auto(CliRun) unrolled = run_cli("diff", write_file("one.aut", "des (0,1,1)\n(0,a,0)\n"),
                                    write_file("two.aut", "des (0,2,2)\n(0,a,1)\n(1,a,0)\n"));
  assert_status(unrolled, 0);
  assert_contains(unrolled.out, "Equivalent. A and B have the same traces.\n2 changes");
  g_auto(CliRun) mixed = run_cli("diff", "one.aut", "a.aut");
  assert_status(mixed, 2);
}
END_TEST

START_TEST(models_without_a_common_label_are_not_matched)
{
  g_auto(CliRun) run = run_cli("diff", write_file("a.aut", "des (0,1,1)\n(0,?a,0)\n"),
                               write_file("b.aut", "des (0,1,1)\n(0,?b,0)\n"), "--out", "m.svg");
  assert_status(run, 1);
  assert_contains(run.out, "nothing in common");
  assert_contains(run.out, "    Only B has the trace ?b.\n");
  assert_contains(run.err, "m.svg was not written");
}
END_TEST

/* The fault in state 0 has more than ten traces that are shorter than those to the other two. */
static void write_faulty_pair(void)
{
  g_autoptr(EverestLts) specification = model_from("s ?a s; s ?b s; s ?c s; s !ok s");
  g_autoptr(EverestLts) implementation =
      model_from("q0 ?a q0; q0 ?b q0; q0 !x q0; q0 ?c q1; q1 !ok q2; q2 !ok q3; q3 !ok q4; "
                 "q4 !y q4; q4 !ok q5; q5 !x q5");
  write_model("s.aut", specification);
  write_model("i.aut", implementation);
}

START_TEST(the_default_list_has_every_fault)
{
  write_faulty_pair();
  g_auto(CliRun) run = run_cli(_i ? "lang" : "ioco", "s.aut", "i.aut", "--json");
  assert_json(run, "$.results[0].tests[0:3].observed", "[\"!x\"],[\"!y\"],[\"!x\"]");
  assert_json(run, "$.results[0].fault_count", "3");
  assert_json(run, "$.results[0].all_faults_found", "true");
  assert_json(run, "$.results[0].causes[0].faults[*].observed", "[\"!x\"],[\"!x\"]");
  assert_json(run, "$.results[0].causes[1].faults[*].observed", "[\"!y\"]");

  g_auto(CliRun) in_order = run_cli(_i ? "lang" : "ioco", "s.aut", "i.aut", "--tests=10", "--json");
  assert_json(in_order, "$.results[0].tests[7:10].observed", "[\"!x\"],[\"!x\"],[\"!x\"]");
}
END_TEST

START_TEST(reports_group_faults_by_cause)
{
  write_faulty_pair();
  g_auto(CliRun) run = run_cli("ioco", "s.aut", "i.aut", "--tests=2", "--html", "report.html");
  assert_contains(run.out, "3 distinct faults, with 2 causes.\n"
                           "Cause 1: !x instead of !ok (2 faults)\n");
  g_autofree char *html = read_file("report.html");
  assert_contains(html, "!y instead of !ok (1 fault)");
}
END_TEST

START_TEST(rows_of_different_traces_differ)
{
  g_autoptr(GPtrArray) tests = g_ptr_array_new_with_free_func(everest_counterexample_free);
  for (guint index = 0; index < 64; index++) {
    EverestTestCase *test = g_new0(EverestTestCase, 1);
    test->trace = everest_strings_new();
    for (guint step = 0; step < 30; step++)
      everest_strings_add(test->trace, "?input%u_%u", step, step % 5 ? 0 : index >> step / 5 & 1);
    g_ptr_array_add(tests, test);
  }
  EverestCheckRow row = {.conformance = &(EverestConformance){.tests = tests}};
  g_autoptr(GHashTable) texts = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, nullptr);
  for (guint index = 0; index < tests->len; index++) {
    char *text = everest_test_case_format_row(&row, index);
    ck_assert_int_le(g_utf8_strlen(text, -1), 110);
    ck_assert(g_hash_table_add(texts, text));
  }
}
END_TEST

void everest_add_tests(TCase *tests)
{
  tcase_add_test(tests, each_kind_of_change_is_reported);
  tcase_add_test(tests, the_merged_graph_hides_unchanged_transitions);
  tcase_add_test(tests, an_exclusive_input_is_listed_once);
  tcase_add_test(tests, changed_outputs_keep_their_markers);
  tcase_add_test(tests, equivalence_ignores_structure);
  tcase_add_test(tests, models_without_a_common_label_are_not_matched);
  tcase_add_loop_test(tests, the_default_list_has_every_fault, 0, 2);
  tcase_add_test(tests, reports_group_faults_by_cause);
  tcase_add_test(tests, rows_of_different_traces_differ);
}
