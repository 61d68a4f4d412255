/* `generate` and `run`, with the multigraph. */
#include "support/support.h"

#include <stdio.h>

#define S source_path("examples/published/s.aut")
#define R source_path("examples/published/r.aut")
#define Q source_path("examples/published/q.aut")

static void generate_published(void)
{
  g_auto(CliRun) run = run_cli("generate", S, "--max-states", "4", "--out", "suite");
  assert_status(run, 0);
}

static void assert_file_contains(const char *name, const char *part)
{
  g_autofree char *text = read_file(name);
  assert_contains(text, part);
}

START_TEST(generating_gives_the_published_multigraph)
{
  g_auto(CliRun) run = run_cli("generate", S, "--out", "suite", "--tests", "3", "--json");
  assert_status(run, 0);
  assert_json(run, "$.levels", "17");
  assert_json(run, "$.nodes", "69");
  assert_json(run, "$.tests", "3");
  assert_json(run, "$.inputs", "2");
  assert_json(run, "$.total_tests", "\"1287095401366\"");
  assert_json(run, "$.listed[*].forbidden", "[\"!x\"],[\"δ\"],[\"!x\"]");
  assert_file_contains("suite/multigraph.aut", "Max IUT states: [4]\ndes (s0,9,4)\n");
  assert_file_contains("suite/multigraph.aut",
                       "\n#######################################################\ndes (s0_0,");
  assert_file_contains("suite/TPs/tp_0003.aut", "(s3_0,!x,fail)");
}
END_TEST

START_TEST(the_third_purpose_finds_the_fault)
{
  static const char *const SUITES[] = {"suite", "suite/multigraph.aut", "suite/TPs"};
  generate_published();
  g_auto(CliRun) run = run_cli("run", SUITES[_i], R, "--json");
  assert_status(run, 1);
  assert_json(run, "$.results[0].verdict", "\"fail\"");
  assert_json(run, "$.results[0].tests_run", "3");
  assert_json(run, "$.results[0].failures[*].trace", "[\"?b\"]");
  assert_json(run, "$.results[0].failures[*].observed", "[\"!x\"]");
  assert_json(run, "$.results[0].failures[*].implementation_path", "[\"q0\",\"q3\"]");
}
END_TEST

START_TEST(the_whole_suite_states_its_guarantee)
{
  generate_published();
  g_auto(CliRun) run = run_cli("run", "suite", Q, "--json");
  assert_status(run, 0);
  assert_json(run, "$.results[0].complete", "true");
  assert_contains(run.out, "Passes all 1,287,095,401,366 test purposes: conforms, since it has at "
                           "most 4 states.");
  g_auto(CliRun) smaller = run_cli("generate", S, "--max-states", "3", "--out", "suite");
  g_auto(CliRun) beyond = run_cli("run", "suite", Q);
  assert_status(beyond, 0);
  assert_contains(beyond.out, "the guarantee does not cover it: it has 4 states");
  ck_assert_ptr_null(strstr(beyond.out, "conforms"));
}
END_TEST

START_TEST(a_partial_pass_says_so_in_every_output)
{
  static const char PARTIAL[] = "no fault in 5 of 1,287,095,401,366 test purposes";
  generate_published();
  g_auto(CliRun) text = run_cli("run", _i ? "suite/TPs" : "suite", Q, "--tests", "5", "--csv",
                                "r.csv", "--junit", "r.xml");
  assert_status(text, 0);
  assert_contains(text.out, PARTIAL);
  assert_file_contains("r.csv", PARTIAL);
  assert_file_contains("r.xml", PARTIAL);
  g_auto(CliRun) json = run_cli("run", "suite", Q, "--tests", "5", "--json");
  assert_contains(json.out, PARTIAL);
  assert_json(json, "$.results[0].complete", "false");
}
END_TEST

START_TEST(it_goes_on_after_a_fault_when_told)
{
  generate_published();
  g_auto(CliRun) run = run_cli("run", "suite/TPs", R, "--keep-going", "--json", "--csv", "r.csv");
  assert_json(run, "$.results[0].tests_run", "10");
  assert_json(run, "$.results[0].failures[0].test", "\"tp_0003.aut\"");
  assert_json(run, "$.results[0].failures[1].test", "\"tp_0005.aut\"");
  assert_file_contains("r.csv",
                       "\"iut file\",\"tp file\",\"test case\",\"state path\",\"verdict\"");
  assert_file_contains("r.csv", "\"suite/TPs/tp_0003.aut\",\"?b !x\",\"q0 -> q3\",\"fail\"");
  g_auto(CliRun) whole = run_cli("run", "suite", R, "--keep-going", "--json");
  assert_json(whole, "$.results[0].failures[*].trace", "[\"?b\"],[\"?a\",\"?b\"]");
}
END_TEST

START_TEST(shards_split_the_suite)
{
  generate_published();
  g_auto(CliRun) run = run_cli("run", "suite", Q, "--tests", "7", "--shard", "2/3", "--json");
  assert_json(run, "$.results[0].tests[*].test", "\"tp_0002\",\"tp_0005\"");
  g_auto(CliRun) endless = run_cli("run", "suite", Q, "--shard", "2/3");
  assert_status(endless, 2);
  assert_contains(endless.err, "--tests");
}
END_TEST

START_TEST(each_of_several_implementations_gets_a_verdict)
{
  generate_published();
  write_file("hand-ins/a.aut", "des (0,1,1)\n(0,!x,0)\n");
  write_file("hand-ins/b.aut", "des (0,1,1)\n(0,?a\n");
  g_auto(CliRun) run = run_cli("run", "suite", Q, "hand-ins", "--json");
  assert_status(run, 2);
  assert_json(run, "$.results[*].verdict", "\"pass\",\"fail\",\"undecided\"");
  assert_contains(run.out, "b.aut:2");
}
END_TEST

START_TEST(refused_inputs_are_inconclusive_and_stated)
{
  generate_published();
  write_file("deaf.aut", "des (0,1,1)\n(0,?b,0)\n");
  g_auto(CliRun) one = run_cli("run", "suite/TPs/tp_0002.aut", "deaf.aut");
  assert_status(one, 3);
  assert_contains(one.out, "Inconclusive");
  g_auto(CliRun) all = run_cli("run", "suite", "deaf.aut");
  assert_status(all, 3);
  g_auto(CliRun) allowed = run_cli("run", "suite", "deaf.aut", "--allow-refusals");
  assert_status(allowed, 0);
  assert_contains(all.out, "refuses inputs that the model offers, first ?a at the start");
}
END_TEST

START_TEST(states_named_pass_and_fail_are_the_users_own)
{
  write_file("s.aut", "des (fail,2,2)\n(fail,?a,pass)\n(pass,!x,fail)\n");
  write_file("bad.aut", "des (0,2,2)\n(0,?a,1)\n(1,!y,0)\n");
  g_auto(CliRun) made = run_cli("generate", "s.aut", "--out", "suite");
  g_auto(CliRun) good = run_cli("run", _i ? "suite/TPs" : "suite", "s.aut");
  assert_status(good, 0);
  g_auto(CliRun) bad = run_cli("run", _i ? "suite/TPs" : "suite", "bad.aut");
  assert_status(bad, 1);
}
END_TEST

START_TEST(label_options_survive_in_the_suite)
{
  write_file("s.aut", "des (0,3,3)\n(0,\"put(1, 2)\",1)\n(1,think,2)\n(2,\"OK !1\",0)\n");
  write_file("bad.aut", "des (0,2,2)\n(0,\"put(1, 2)\",1)\n(1,think,1)\n");
  g_auto(CliRun) made =
      run_cli("generate", "s.aut", "--inputs", "put", "--internal", "think", "--out", "suite");
  assert_status(made, 0);
  g_auto(CliRun) good = run_cli("run", _i ? "suite/TPs" : "suite", "s.aut");
  assert_status(good, 0);
  g_auto(CliRun) bad = run_cli("run", _i ? "suite/TPs" : "suite", "bad.aut", "--json");
  assert_json(bad, "$.results[0].failures[0].trace", "[\"?put(1, 2)\"]");
}
END_TEST

START_TEST(the_original_tools_files_run)
{
  write_file("old/spec-multigraph_2020-01-01 10-00-00.aut",
             "\xef\xbb\xbfMax IUT states: [2] \r\ndes(s0,2,2)\r\n(s0,?a,s1)\r\n(s1,!x,s0)\r\n"
             "#######################################################\r\n"
             "des(s0_0,9,9)\r\n(s0_0,?a,s0_0)");
  write_file("old/TPs/tp_0a1b.aut", "des(s0_0,7,3)\n(s0_0,?a,s1_0)\n(s0_0,delta,pass)\n"
                                    "(s1_0,?a,pass)\n(s1_0,delta,fail)\n(pass,delta,pass)\n"
                                    "(fail,delta,fail)\n(pass,!x,pass)\n");
  write_file("old/TPs/tp_0c2d.aut",
             "des(s0_0,3,3)\n(s0_0,?a,pass)\n(s0_0,delta,pass)\n(fail,!x,fail)\n");
  write_file("good.aut", "des (0,2,2)\n(0,?a,1)\n(1,!x,0)\n");
  write_file("mute.aut", "des (0,1,1)\n(0,?a,0)\n");
  g_auto(CliRun) whole = run_cli("run", "old", "good.aut");
  assert_contains(whole.out, "conforms, since it has at most 2 states");
  g_auto(CliRun) good = run_cli("run", "old/TPs", "good.aut", "--json");
  assert_json(good, "$.results[0].tests[*].verdict", "\"pass\",\"pass\"");
  assert_contains(good.err, "can detect nothing but an unknown output: tp_0c2d.aut");
  g_auto(CliRun) mute = run_cli("run", "old/TPs", "mute.aut");
  assert_status(mute, 1);
}
END_TEST

START_TEST(a_huge_graph_is_left_out_of_its_file)
{
  g_auto(CliRun) made = run_cli("generate", S, "--max-states", "1000000", "--out", "s", "--json");
  assert_json(made, "$.total_tests", "null");
  g_autofree char *text = read_file("s/multigraph.aut");
  ck_assert_ptr_null(strchr(text, '#'));
  g_auto(CliRun) run = run_cli("run", "s", Q);
  assert_contains(run.out, "Passes all ≈1e");
}
END_TEST

static const struct {
  const char *file, *text, *suite, *message;
} BAD_SUITES[] = {
    {"e/notes.txt", "", "e", "e: this folder holds no multigraph"},
    {"m.aut", "des (0,1,1)\n(0,?a,0)\n", "m.aut", "m.aut: this is neither a test"},
    {"m.aut", "Max IUT states: [0]\ndes (0,1,1)\n(0,?a,0)\n", "m.aut", "m.aut:1:1: the bound"},
    {"m.aut", "\nMax IUT states: [2]\ndes (0,1,1)\n(0,?a\n", "m.aut", "m.aut:4:"},
    {"t/tp_1.aut", "des (0,2,2)\n(0,!x,fail)\n(0 delta pass)\n", "t", "t/tp_1.aut:3:"},
    {"t.aut", "des (0,2,3)\n(0,!x,fail)\n(0,!x,pass)\n", "t.aut", "must be deterministic"},
    {"t.aut", "des (fail,1,1)\n(fail,!x,fail)\n", "t.aut", "tests nothing"},
    {"t.aut", "", "missing", "missing: cannot read it"},
    {"j/suite.jsonl", "{\"trace\": [\"?a\"]}\n\n{\"trace\": 1}\n", "j",
     "suite.jsonl:3:1: this line"},
    {"j/suite.jsonl", "{\"trace\": [\"a\"]}", "j", "suite.jsonl:1:1: the specification has no"},
    {"j/suite.jsonl", "{\"trace\": []}\n{\"trace\": [\"!x\"]}", "j", "2:1: the specification does"},
    {"j/suite.jsonl", "{\"trace\": []} {\"trace\": []}", "j", "suite.jsonl:1:1: this line"},
    {"j/suite.jsonl", "\n", "j", "holds no test"},
};

START_TEST(a_bad_suite_is_refused_with_its_place)
{
  write_file("j/specification.aut", "des (0,2,2)\n(0,?a,1)\n(1,!x,0)\n");
  write_file(BAD_SUITES[_i].file, BAD_SUITES[_i].text);
  g_auto(CliRun) run = run_cli("run", BAD_SUITES[_i].suite, Q);
  assert_status(run, 2);
  assert_contains(run.err, BAD_SUITES[_i].message);
}
END_TEST

static const struct {
  const char *option, *message;
} BAD_OPTIONS[] = {
    {"--max-states=0", "--max-states: “0” is not a whole number from 1"},
    {"--tests=5000000", "5,000,000 files"},
    {"--lts", "need an IOLTS"},
    {"--method=best", "choose multigraph"},
    {"--extra-states=1", "only with --method complete"},
    {"--method=purpose", "needs a test purpose"},
    {"--method=complete", "Mealy"},
};

START_TEST(a_bad_request_writes_nothing)
{
  g_auto(CliRun) run = run_cli("generate", S, "--out", "suite", BAD_OPTIONS[_i].option);
  assert_status(run, 2);
  assert_contains(run.err, BAD_OPTIONS[_i].message);
  ck_assert(!g_file_test("suite", G_FILE_TEST_EXISTS));
}
END_TEST

START_TEST(a_refusal_on_one_way_makes_a_test_inconclusive)
{
  write_file("test.aut",
             "des (0, 4, 5)\n(0, ?a, 1)\n(1, ?b, 2)\n(2, !x, pass)\n(2, delta, fail)\n");
  write_file("i.aut", "des (0, 4, 4)\n(0, ?a, 1)\n(0, ?a, 3)\n(1, ?b, 2)\n(2, !x, 0)\n");
  g_auto(CliRun) run = run_cli("run", "test.aut", "i.aut");
  assert_status(run, 3);
  assert_contains(run.out, "what follows a refused input was not tested");
}
END_TEST

START_TEST(a_suite_keeps_its_io_file_when_it_is_moved)
{
  write_file("s.aut", "des (0,2,2)\n(0,put,1)\n(1,get,0)\n");
  write_file("s.io", "input\nput\n");
  for (guint again = 0; again < 2; again++) {
    g_auto(CliRun) made = run_cli("generate", "s.aut", "--io=s.io", "--out=suite");
    assert_status(made, 0);
  }
  ck_assert_int_eq(remove("s.io"), 0);
  ck_assert_int_eq(rename("suite", "moved"), 0);
  g_auto(CliRun) run = run_cli("run", "moved/TPs", "s.aut");
  assert_status(run, 0);
}
END_TEST

START_TEST(the_summary_of_a_partial_run_says_so)
{
  write_file("s.aut", "des (0,2,2)\n(0,?a,1)\n(1,!x,0)\n");
  g_auto(CliRun) made = run_cli("generate", "s.aut", "--out=suite");
  g_auto(CliRun) part = run_cli("run", "suite", "s.aut", "s.aut", "--tests=2");
  assert_contains(part.out, "2 of 2 implementations pass. That means no fault in 2 of ");
  g_auto(CliRun) whole = run_cli("run", "suite", "s.aut", "s.aut");
  assert_contains(whole.out, "2 of 2 implementations pass.\n");
}
END_TEST

void everest_add_tests(TCase *tests)
{
  tcase_add_test(tests, generating_gives_the_published_multigraph);
  tcase_add_loop_test(tests, the_third_purpose_finds_the_fault, 0, 3);
  tcase_add_test(tests, the_whole_suite_states_its_guarantee);
  tcase_add_loop_test(tests, a_partial_pass_says_so_in_every_output, 0, 2);
  tcase_add_test(tests, it_goes_on_after_a_fault_when_told);
  tcase_add_test(tests, shards_split_the_suite);
  tcase_add_test(tests, each_of_several_implementations_gets_a_verdict);
  tcase_add_test(tests, refused_inputs_are_inconclusive_and_stated);
  tcase_add_loop_test(tests, states_named_pass_and_fail_are_the_users_own, 0, 2);
  tcase_add_loop_test(tests, label_options_survive_in_the_suite, 0, 2);
  tcase_add_test(tests, the_original_tools_files_run);
  tcase_add_test(tests, a_huge_graph_is_left_out_of_its_file);
  tcase_add_loop_test(tests, a_bad_suite_is_refused_with_its_place, 0, G_N_ELEMENTS(BAD_SUITES));
  tcase_add_loop_test(tests, a_bad_request_writes_nothing, 0, G_N_ELEMENTS(BAD_OPTIONS));
  tcase_add_test(tests, a_refusal_on_one_way_makes_a_test_inconclusive);
  tcase_add_test(tests, a_suite_keeps_its_io_file_when_it_is_moved);
  tcase_add_test(tests, the_summary_of_a_partial_run_says_so);
}
