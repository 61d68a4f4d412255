#include "support/support.h"

static const char LOCK[] = "const KEY = 4711;\n"
                           "process user {\n"
                           "  code = input();\n"
                           "  send lock, code;\n"
                           "  send lock, 0;\n"
                           "}\n"
                           "process lock {\n"
                           "  receive first;\n"
                           "  receive second;\n"
                           "  if (second == KEY) {\n"
                           "    error;\n"
                           "  }\n"
                           "}\n";

START_TEST(a_fault_is_explained_saved_and_replayed)
{
  write_file("lock.mpil", LOCK);
  g_auto(CliRun) run = run_cli("explore", "lock.mpil", "-D", "KEY=99", "--save", "found");
  assert_status(run, 1);
  assert_contains(run.out, "Error in lock at line 11");
  assert_contains(run.out, "Inputs: user.code = 99");
  assert_contains(run.out, "line   8: lock receives 0 from user (#2)");

  g_auto(CliRun) replay = run_cli("explore", "lock.mpil", "--replay", "found/fault_0001.json");
  assert_status(replay, 1);
  assert_contains(replay.out, "The replay meets a fault. Error in lock at line 11.");
  g_auto(CliRun) mended =
      run_cli("explore", "lock.mpil", "--replay", "found/fault_0001.json", "-D", "KEY=5");
  assert_status(mended, 0);
  assert_contains(mended.out, "Other executions were not tried");
  g_auto(CliRun) test = run_cli("explore", "lock.mpil", "--replay", "found/test_0001.json");
  assert_status(test, 0);

  write_file("other.mpil", "const KEY = 1; process user {} process lock { await v; }");
  g_auto(CliRun) misfit = run_cli("explore", "other.mpil", "--replay", "found/fault_0001.json");
  assert_status(misfit, 2);
  assert_contains(misfit.err, "step 3 does not fit this program");
  g_auto(CliRun) again = run_cli("explore", "lock.mpil", "--save", "found");
  assert_status(again, 2);
  assert_contains(again.err, "not an empty folder");
}
END_TEST

START_TEST(json_and_junit_carry_the_result)
{
  write_file("lock.mpil", LOCK);
  g_auto(CliRun) run =
      run_cli("explore", "lock.mpil", "--keep-going", "--json", "--junit", "j.xml");
  assert_status(run, 1);
  assert_json(run, "$.executions", "3");
  assert_json(run, "$.exhaustive", "true");
  assert_json(run, "$.faults[0].kind", "\"error\"");
  assert_json(run, "$.faults[0].inputs", "[4711]");
  assert_json(run, "$.faults[0].schedule[*].message", "2,1");
  g_autofree char *junit = read_file("j.xml");
  assert_contains(junit, "<failure");
  g_auto(CliRun) replay =
      run_cli("explore", "lock.mpil", "--replay", write_file("report.json", run.out));
  assert_status(replay, 1);

  g_auto(CliRun) fifo = run_cli("explore", "lock.mpil", "--delivery", "fifo", "--json");
  assert_status(fifo, 0);
  assert_json(fifo, "$.coverage.unreached_lines", "[11]");
  assert_json(fifo, "$.coverage.partial_lines", "[10]");
}
END_TEST

static const struct {
  const char *text, *option, *value;
  int status;
  const char *said;
} UNHAPPY[] = {
    {"process p {\nwhile (1) { } }", "--out", "m.aut", 3, "bound of 1,000,000 steps at line 2"},
    {"process p[2] { while (1) { send p[1 - self], 0; receive v; } }", "--max-steps", "5000", 3,
     "may never end"},
    {"process p { n = input(); while (n > 0) { n = n - 1; } }", "--max-steps", "50000", 3,
     "may never end"},
    {"process p { while (1) {} } process q { error; }", "--out", "m.aut", 1,
     "No model was written"},
    {"process s[30] { send t, 0; } process t { while (1) { await v; } }", "--timeout", "0.1", 3,
     "time limit"},
    {"process p { assume 0; }", "--out", "m.aut", 3, "dropped every execution"},
    {"process p { if (input()) { y = 1; }\nx = y; }", "--out", "m.aut", 2,
     "p.mpil:2:5: “y” is read before it is set"},
    {"process p {}", "--define", "N=2", 2, "no constant “N”"},
    {"process p {}", "--define", "N", 2, "write one such as N=6"},
    {"process p {}", "--delivery", "lifo", 2, "choose unordered or fifo"},
    {"process p {}", "--out", "m.txt", 2, "ends in .aut"},
    {"process p {}", "--replay", "p.mpil", 2, "not the JSON of a saved fault"},
};

START_TEST(limits_are_undecided_and_bad_input_is_refused)
{
  g_auto(CliRun) run = run_cli("explore", write_file("p.mpil", UNHAPPY[_i].text),
                               UNHAPPY[_i].option, UNHAPPY[_i].value);
  assert_status(run, UNHAPPY[_i].status);
  assert_contains(run.status == 2 ? run.err : run.out, UNHAPPY[_i].said);
  ck_assert(!g_file_test("m.aut", G_FILE_TEST_EXISTS));
}
END_TEST

START_TEST(many_variables_meet_the_memory_limit)
{
  g_autoptr(GString) text =
      g_string_new(_i ? "process p[1000] { if (0) {\n" : "process p { if (0) {\n");
  for (guint i = 0; i < 80000; i++)
    g_string_append_printf(text, "v%u=0;\n", i);
  g_string_append(text, "} while (1) { send p");
  g_string_append(text, _i ? "[0], 1; receive x; } }\n" : ", 1; receive x; } }\n");
  g_auto(CliRun) run = run_cli("explore", write_file("p.mpil", text->str), "--max-memory", "200M");
  assert_status(run, 3);
  assert_contains(run.out, "the memory limit");
}
END_TEST

START_TEST(the_model_is_checked_against_a_specification)
{
  write_file("lock.mpil", LOCK);
  write_file("spec.aut",
             "des (0,3,4)\n(0,?user_input,1)\n(1,!user_to_lock,2)\n(2,!user_to_lock,3)\n");
  g_auto(CliRun) fifo = run_cli("explore", "lock.mpil", "--delivery", "fifo", "--out", "fifo.aut");
  assert_status(fifo, 0);
  g_auto(CliRun) any = run_cli("explore", "lock.mpil", "--out", "any.aut");
  assert_status(any, 1);

  g_auto(CliRun) good = run_cli("ioco", "spec.aut", "fifo.aut");
  assert_status(good, 0);
  g_auto(CliRun) bad = run_cli("ioco", "spec.aut", "any.aut", "--json");
  assert_json(bad, "$.results[0].tests[0].observed", "[\"!lock_fault\"]");
  g_auto(CliRun) language = run_cli("lang", "spec.aut", "any.aut", "--desirable", ".* lock_fault");
  assert_status(language, 1);
}
END_TEST

static const struct {
  const char *name, *delivery, *algorithm, *executions;
  int status;
} EXAMPLES[] = {
    {"leader-election", "fifo", "reduced", "6", 0},
    {"leader-election", "fifo", "simple", "72", 0},
    {"leader-election", "unordered", "reduced", "99", 1},
    {"leader-election", "unordered", "simple", "1086", 1},
    {"sorting", "unordered", "reduced", "384", 0},
    {"shortest-paths", "fifo", "reduced", "12", 0},
    {"shortest-paths", "fifo", "simple", "372", 0},
    {"shortest-paths", "unordered", "reduced", "39", 0},
    {"shortest-paths", "unordered", "simple", "754", 0},
};

START_TEST(the_examples_give_the_manuals_figures)
{
  g_autofree char *path = g_strdup_printf("examples/programs/%s.mpil", EXAMPLES[_i].name);
  g_auto(CliRun) run = run_cli("explore", source_path(path), "--delivery", EXAMPLES[_i].delivery,
                               "--algorithm", EXAMPLES[_i].algorithm, "--keep-going", "--json");
  assert_status(run, EXAMPLES[_i].status);
  assert_json(run, "$.executions", EXAMPLES[_i].executions);
}
END_TEST

void everest_add_tests(TCase *tests)
{
  tcase_add_test(tests, a_fault_is_explained_saved_and_replayed);
  tcase_add_test(tests, json_and_junit_carry_the_result);
  tcase_add_loop_test(tests, limits_are_undecided_and_bad_input_is_refused, 0,
                      G_N_ELEMENTS(UNHAPPY));
  tcase_add_loop_test(tests, many_variables_meet_the_memory_limit, 0, 2);
  tcase_add_test(tests, the_model_is_checked_against_a_specification);
  tcase_add_loop_test(tests, the_examples_give_the_manuals_figures, 0, G_N_ELEMENTS(EXAMPLES));
}
