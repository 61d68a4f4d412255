/* --min-coverage, --known-faults, --write-known-faults and --html, in `test` and `run`. */
#include "cli/live-programs.h"

#define HEADER "{\"everest_known_faults\": 1}\n"
#define KNOWN_FAULT \
  "{\"trace\": [\"?a\", \"!x\", \"?b\"], \"allowed\": [\"!x\"], \"observed\": [\"!y\"]}\n"
#define FAST "--quiescence=5", "--quiescence-after=a=60000", "--quiescence-after=b=60000"

/* `outputs` has those of ?a and ?b in s0, and then in s1. */
static void write_machine(const char *path, const char *outputs)
{
  g_autofree char *text = g_strdup_printf(
      "digraph { __start0 -> s0; s0 -> s1 [label=\"a/%c\"]; s0 -> s0 [label=\"b/%c\"];"
      "s1 -> s0 [label=\"a/%c\"]; s1 -> s1 [label=\"b/%c\"] }",
      outputs[0], outputs[1], outputs[2], outputs[3]);
  write_file(path, text);
}

static void write_files(void)
{
  write_machine("m.dot", "xyyx");
  write_machine("known.dot", "xyyy");
  write_file("k.jsonl", HEADER KNOWN_FAULT);
  write_file("purpose.aut", "des (0,4,4)\n(0,?a,1)\n(1,?b,2)\n(2,!x,3)\n(3,ACCEPT,3)\n");
}

static const char *const METHODS[] = {nullptr, "multigraph", "complete", "cover", "purpose"};

/* Returns the command for METHODS[index], whose operand is then "m.dot" or "suite". */
static const char *prepare_method(int index, const char **operand)
{
  write_files();
  *operand = index ? "suite" : "m.dot";
  if (!index)
    return "test";
  g_auto(CliRun) run = run_cli("generate", "m.dot", "--out=suite", "--method", METHODS[index],
                               index == 4 ? "--purpose=purpose.aut" : nullptr);
  assert_status(run, 0);
  return "run";
}

static const struct {
  const char *outputs;
  int status;
  const char *known_status, *new_fault;
} VARIANTS[] = {
    {"xyyy", 0, "\"recurred\"", ""},  {"xyyx", 0, "\"gone\"", ""},
    {"xyyz", 1, nullptr, "[\"!z\"]"}, /* the same state and input */
    {"xyxy", 1, nullptr, "[\"!x\"]"}, /* the same state */
    {"yyyy", 1, nullptr, "[\"!y\"]"}, /* the same output */
};

START_TEST(only_a_known_fault_is_accepted)
{
  const char *operand, *command = prepare_method(_i / 2, &operand);
  bool is_live = _i % 2;
  for (gsize i = 0; i < G_N_ELEMENTS(VARIANTS); i++) {
    /* Programs are slow, and the test of the purpose does not send ?a in s1. */
    if (is_live && (i == 4 || (_i == 9 && i == 3)))
      continue;
    write_machine("i.dot", VARIANTS[i].outputs);
    const char *outputs = VARIANTS[i].outputs;
    g_autofree char *program = g_strdup_printf(
        "--command=s=0; while read -r l; do case $s$l in 0a) s=1; echo %c;; 0b) echo %c;;"
        "1a) s=0; echo %c;; 1b) echo %c;; *) s=0; echo ready;; esac; done",
        outputs[0], outputs[1], outputs[2], outputs[3]);
    g_auto(CliRun) run =
        is_live ? run_cli(command, operand, "--json", "--known-faults=k.jsonl", program, FAST,
                          "--reset=reset", "--reset-reply=ready", "--grace=1",
                          _i == 3   ? "--tests=12"
                          : _i == 1 ? "--steps=16"
                                    : nullptr)
                : run_cli(command, operand, "--json", "--known-faults=k.jsonl", "i.dot");
    assert_status(run, VARIANTS[i].status);
    assert_json(run, "$.results[0].complete", "false");
    assert_json(run, "$.results[0].failures[*].observed", VARIANTS[i].new_fault);
    if (VARIANTS[i].known_status)
      assert_json(run, "$.results[0].known_faults[*].status", VARIANTS[i].known_status);
  }
}
END_TEST

START_TEST(every_method_writes_the_same_file_and_fails)
{
  const char *operand, *command = prepare_method(_i, &operand);
  g_auto(CliRun) run = run_cli(command, operand, "known.dot", "--write-known-faults=new.jsonl",
                               _i ? nullptr : "--shorten=0");
  assert_status(run, 1);
  assert_contains(run.err, "1 fault was written");
  g_autofree char *text = read_file("new.jsonl");
  ck_assert_str_eq(text, HEADER KNOWN_FAULT);
}
END_TEST

START_TEST(a_new_fault_is_not_shortened_to_a_known_one)
{
  write_files();
  write_machine("i.dot", "xzyz");
  write_file("k.jsonl", HEADER "{\"trace\": [\"?b\"], \"observed\": [\"!z\"]}\n");
  g_auto(CliRun) run = run_cli("test", "m.dot", "i.dot", "--known-faults=k.jsonl", "--json");
  assert_status(run, 1);
  assert_json(run, "$.results[0].failures[*].trace", "[\"?a\",\"!x\",\"?b\"]");
}
END_TEST

START_TEST(rewriting_keeps_notes_and_drops_what_is_gone)
{
#define NOTED_FAULT \
  "{\"note\": \"by design\", \"trace\": [\"?a\",\"!x\",\"?b\"], \"observed\": [\"!y\"]}\n"
  write_files();
  write_file("k.jsonl",
             "\xef\xbb\xbf" HEADER NOTED_FAULT "\r\n"
             "{\"trace\": [\"?b\"], \"observed\": []}\r\n"
             "{\"trace\": [\"?c\"], \"observed\": [\"!x\"]}\n"
             "{\"trace\": [\"?a\", \"!x\", \"?b\", \"!x\", \"?a\"], \"observed\": [\"δ\"]}");
  g_auto(CliRun) run = run_cli("test", "m.dot", "known.dot", "--known-faults=k.jsonl", "--json",
                               "--write-known-faults=new.jsonl", "--junit=out.xml");
  assert_status(run, 0);
  assert_json(run, "$.results[0].known_faults[*].status",
              "\"recurred\",\"gone\",\"obsolete\",\"not-tried\"");
  g_autofree char *text = read_file("new.jsonl");
  ck_assert_str_eq(
      text, HEADER NOTED_FAULT
      "{\"trace\": [\"?a\", \"!x\", \"?b\", \"!x\", \"?a\"], \"observed\": [\"δ\"]}\n");
  g_autofree char *junit = read_file("out.xml");
  assert_contains(junit, "tests=\"5\" failures=\"0\" errors=\"0\" skipped=\"3\"");
  assert_contains(junit, "by design");
}
END_TEST

static const char *const REFUSALS[][2] = {
    {"--write-known-faults=./k.jsonl", "never adds"},
    {"--write-known-faults=notes.txt", "replace only a file of known faults"},
    {"--write-known-faults=m.dot", "m.dot"},
    {"--junit=k.jsonl", "k.jsonl"},
    {"--html=k.jsonl", "k.jsonl"},
    {"--min-coverage=101", "not a percentage"},
    {"--min-coverage=nan", "not a percentage"},
};

START_TEST(a_bad_option_changes_no_file)
{
  write_files();
  write_file("notes.txt", "notes");
  g_auto(CliRun) run =
      run_cli("test", "m.dot", "known.dot", "--known-faults=k.jsonl", REFUSALS[_i][0]);
  assert_status(run, 2);
  assert_contains(run.err, REFUSALS[_i][1]);
  g_autofree char *faults = read_file("k.jsonl"), *notes = read_file("notes.txt");
  ck_assert_str_eq(faults, HEADER KNOWN_FAULT);
  ck_assert_str_eq(notes, "notes");
}
END_TEST

START_TEST(a_mealy_edge_counts_as_one_against_the_minimum)
{
  const char *operand, *command = prepare_method(_i, &operand);
  g_auto(CliRun) reached = run_cli(command, operand, "known.dot", "--known-faults=k.jsonl",
                                   "--min-coverage=75%", "--json");
  assert_status(reached, 0);
  assert_json(reached, "$.results[0].coverage.transitions", "4");
  assert_json(reached, "$.results[0].coverage.covered", "3");
  g_auto(CliRun) missed = run_cli(command, operand, "known.dot", "--known-faults=k.jsonl",
                                  "--min-coverage=75.5", "--json", "--junit=out.xml");
  assert_status(missed, 3);
  assert_json(missed, "$.results[0].min_coverage.reached", "false");
  g_autofree char *junit = read_file("out.xml");
  assert_contains(junit, "name=\"min-coverage\"><error message=\"The required coverage of 75.5%");
}
END_TEST

START_TEST(a_part_of_a_suite_has_only_its_own_coverage)
{
  const char *operand;
  prepare_method(1, &operand);
  g_auto(CliRun) whole = run_cli("run", "suite", "m.dot", "--min-coverage=100", "--json");
  assert_status(whole, 0);
  assert_json(whole, "$.results[0].complete", "true");
  g_auto(CliRun) part = run_cli("run", "suite", "m.dot", "--min-coverage=100", "--tests=3");
  assert_status(part, 3);
  assert_contains(part.out, "Covered 2 of 4 transitions");
  assert_contains(part.out, "Not covered: s1 → s0: ?a !y");
}
END_TEST

START_TEST(a_lone_test_goes_on_beside_a_known_fault)
{
  write_file("t.aut",
             "des (s,6,5)\n(s,?a,t)\n(t,!y,fail)\n(t,!x,u)\n(u,?b,v)\n(v,!x,pass)\n(v,!y,fail)\n");
  write_file("i.aut", "des (0,5,4)\n(0,?a,1)\n(1,!y,0)\n(1,!x,2)\n(2,?b,3)\n(3,!y,0)\n");
  write_file("k.jsonl", HEADER "{\"trace\": [\"?a\"], \"observed\": [\"!y\"]}\n");
  g_auto(CliRun) run = run_cli("run", "t.aut", "i.aut", "--known-faults=k.jsonl", "--json");
  assert_status(run, 1);
  assert_json(run, "$.results[0].failures[*].trace", "[\"?a\",\"!x\",\"?b\"]");
  g_auto(CliRun) fixed = run_cli("run", "t.aut", "--known-faults=k.jsonl", "--json", FAST,
                                 "--command=while read -r l; do echo x; done");
  assert_status(fixed, 0);
  assert_json(fixed, "$.results[0].known_faults[*].status", "\"gone\"");
  g_auto(CliRun) unmeasured = run_cli("run", "t.aut", "i.aut", "--min-coverage=1");
  assert_status(unmeasured, 2);
}
END_TEST

START_TEST(known_faults_alone_earn_no_pass)
{
  const char *operand, *command = prepare_method(_i ? 3 : 0, &operand);
  write_file("k.jsonl", HEADER "{\"trace\": [\"?a\"], \"observed\": []}\n"
                               "{\"trace\": [\"?b\"], \"observed\": []}\n");
  g_auto(CliRun) run = run_cli(command, operand, "--known-faults=k.jsonl", FAST,
                               "--command=read -r l; exit 1", _i ? nullptr : "--steps=10");
  assert_status(run, 3);
  assert_contains(run.out, "known faults kept every transition");
}
END_TEST

START_TEST(a_fault_with_many_values_is_one_line)
{
  static const char CHART[] =
      "@startuml\n[*] --> A\nA --> A : set(n: 0..100000) [n < 500] / low(n)\n"
      "A --> A : set(n: 0..100000) [n >= 500] / %s\n"
      "A --> A : get / %s\n@enduml\n";
  g_autofree char *specification = g_strdup_printf(CHART, "high(n)", "done");
  g_autofree char *known = g_strdup_printf(CHART, "high(n + 1)", "done");
  g_autofree char *other = g_strdup_printf(CHART, "low(n)", "done");
  write_file("s.puml", specification);
  write_file("known.puml", known);
  write_file("other.puml", other);
  g_auto(CliRun) written =
      run_cli("test", "s.puml", "known.puml", "--steps=50", "--write-known-faults=k.jsonl");
  assert_contains(written.err, "1 fault was written");
  assert_contains(written.err, "any_values");
  g_auto(CliRun) accepted = run_cli("test", "s.puml", "known.puml", "--known-faults=k.jsonl");
  assert_status(accepted, 0);
  g_auto(CliRun) failed = run_cli("test", "s.puml", "other.puml", "--known-faults=k.jsonl");
  assert_status(failed, 1);
}
END_TEST

START_TEST(a_known_fault_accepts_only_its_values)
{
  static const char CHART[] = "@startuml\n[*] --> A\nA : pay(n: 1..100000) [n < %d] / paid(n)\n"
                              "A : pay(n: 1..100000) [else] / paid(%s)\n@enduml\n";
  g_autofree char *known = g_strdup_printf(CHART, 100000, "n - 1");
  g_autofree char *wider = g_strdup_printf(CHART, 2, "n - 1");
  g_autofree char *specification = g_strdup_printf(CHART, 100000, "n");
  write_file("s.puml", specification);
  write_file("known.puml", known);
  write_file("wider.puml", wider);
  g_auto(CliRun) written =
      run_cli("test", "s.puml", "known.puml", "--steps=50", "--write-known-faults=k.jsonl");
  assert_contains(written.err, "1 fault was written");
  g_auto(CliRun) accepted = run_cli("test", "s.puml", "known.puml", "--known-faults=k.jsonl");
  assert_status(accepted, 0);
  g_auto(CliRun) failed = run_cli("test", "s.puml", "wider.puml", "--known-faults=k.jsonl");
  assert_status(failed, 1);
  write_file("k.jsonl", HEADER
             "{\"trace\": [\"?pay(7)\"], \"observed\": [\"!paid(0)\"], \"any_values\": true}\n");
  g_auto(CliRun) widened =
      run_cli("test", "s.puml", "wider.puml", "--known-faults=k.jsonl", "--json", "--keep-going");
  assert_json(widened, "$.results[0].known_faults[*].status", "\"recurred\"");
  ck_assert_ptr_null(strstr(widened.out, "!paid(0)"));
}
END_TEST

START_TEST(an_undecided_run_keeps_the_file)
{
  const char *operand, *command = prepare_method(_i ? 3 : 0, &operand);
  g_auto(CliRun) run =
      run_cli(command, operand, "--command=./missing", "--write-known-faults=k.jsonl");
  assert_status(run, 3);
  g_autofree char *text = read_file("k.jsonl");
  ck_assert_str_eq(text, HEADER KNOWN_FAULT);
}
END_TEST

START_TEST(a_wrong_response_to_a_timer_is_awaited)
{
  write_file("s.puml", "@startuml\n[*] --> A\nA --> B : go / started\nA --> A : other / wrong\n"
                       "B --> A : after(30s) / done\n@enduml\n");
  write_file("k.jsonl",
             HEADER "{\"trace\": [\"?go\", \"!started\"], \"observed\": [\"!wrong\"]}\n");
  g_auto(CliRun) generated = run_cli("generate", "s.puml", "--tests=1", "--out=suite");
  g_auto(CliRun) run =
      run_cli("run", "suite/TPs", "--known-faults=k.jsonl", "--json", "--quiescence=5",
              "--quiescence-after=go=60000",
              "--command=while read -r l; do echo started; sleep 0.1; echo wrong; done");
  assert_json(run, "$.results[0].known_faults[*].status", "\"recurred\"");
}
END_TEST

START_TEST(a_project_has_the_same_gates)
{
  write_files();
  g_autofree char *text = g_strdup_printf(
      "[project]\nversion=1\nmodel=../m.dot\nimplementation=../known.dot\nsuite.method=%s\n"
      "suite.known-faults=../k.jsonl\nsuite.min-coverage=80\nsuite.write-known-faults=new.jsonl\n",
      _i ? "cover" : "on-the-fly");
  g_auto(CliRun) run = run_cli("project", write_file("p/p.everest", text), "--json");
  assert_json(run, "$.checks[1].status", "3");
  assert_json(run, "$.checks[1].results[0].known_faults[*].status", "\"recurred\"");
  ck_assert(!g_file_test("p/new.jsonl", G_FILE_TEST_EXISTS));
}
END_TEST

START_TEST(the_page_has_coverage_and_a_chart_for_each_fault)
{
  const char *operand, *command = prepare_method(_i ? 3 : 0, &operand);
  g_auto(CliRun) run = run_cli(command, operand, "--known-faults=k.jsonl", "--html=out.html", FAST,
                               "--command=while read -r l; do echo '<script>&'; done");
  assert_status(run, 1);
  g_autofree char *page = read_file("out.html");
  assert_contains(page, "<title>Fault. Program sends !&lt;script&gt;&amp; to Tester</title>");
  assert_contains(page, "The known fault of line 2 was not tried.");
  assert_contains(page, "<figcaption>Covered 0 of 4 transitions (0%).</figcaption>\n<svg");
  ck_assert_ptr_null(strstr(page, "<script"));
  g_autoptr(GMarkupParseContext) parser =
      g_markup_parse_context_new(&(GMarkupParser){}, 0, nullptr, nullptr);
  ck_assert(g_markup_parse_context_parse(parser, page, -1, nullptr));
}
END_TEST

void everest_add_tests(TCase *tests)
{
  constexpr int METHOD_COUNT = G_N_ELEMENTS(METHODS);
  tcase_add_loop_test(tests, only_a_known_fault_is_accepted, 0, 2 * METHOD_COUNT);
  tcase_add_loop_test(tests, every_method_writes_the_same_file_and_fails, 0, METHOD_COUNT);
  tcase_add_test(tests, a_new_fault_is_not_shortened_to_a_known_one);
  tcase_add_test(tests, rewriting_keeps_notes_and_drops_what_is_gone);
  tcase_add_loop_test(tests, a_bad_option_changes_no_file, 0, G_N_ELEMENTS(REFUSALS));
  tcase_add_loop_test(tests, a_mealy_edge_counts_as_one_against_the_minimum, 0, METHOD_COUNT);
  tcase_add_test(tests, a_part_of_a_suite_has_only_its_own_coverage);
  tcase_add_test(tests, a_lone_test_goes_on_beside_a_known_fault);
  tcase_add_loop_test(tests, known_faults_alone_earn_no_pass, 0, 2);
  tcase_add_test(tests, a_fault_with_many_values_is_one_line);
  tcase_add_test(tests, a_known_fault_accepts_only_its_values);
  tcase_add_loop_test(tests, an_undecided_run_keeps_the_file, 0, 2);
  tcase_add_test(tests, a_wrong_response_to_a_timer_is_awaited);
  tcase_add_loop_test(tests, a_project_has_the_same_gates, 0, 2);
  tcase_add_loop_test(tests, the_page_has_coverage_and_a_chart_for_each_fault, 0, 2);
}
