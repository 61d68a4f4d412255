#include "support/support.h"

#include <glib/gstdio.h>

#define PAIR "model=./spec.aut\nimplementation=./good.aut\n"
#define ECHO_SERVER "live.command=touch started; while read line; do echo x; done\n"
#define SHORT_TEST "live.steps=6\nlive.quiescence=200\n"

static void write_project(const char *keys)
{
  write_file("work/spec.aut", "des (0, 2, 2)\n(0, ?a, 1)\n(1, !x, 0)\n");
  write_file("work/good.aut", "des (0, 2, 2)\n(0, ?a, 1)\n(1, !x, 0)\n");
  write_file("work/bad.aut", "des (0, 2, 2)\n(0, ?a, 1)\n(1, !y, 0)\n");
  write_file("work/good.log", "?a\n!x\n");
  write_file("work/raw.log", "1 ask\n2 reply\n");
  write_file("work/m.ini", "[log-inputs]\na=ask\n[outputs]\nx=reply\n");
  g_autofree char *text = g_strconcat("[project]\nversion=1\n", keys, nullptr);
  write_file("work/p.everest", text);
}

static const struct {
  const char *keys, *checks;
  int status;
} SELECTIONS[] = {
    {PAIR, "\"ioco\"", 0},
    {"model=spec.aut\nimplementation=bad.aut\n", "\"ioco\"", 1},
    {"model=spec.aut\nimplementation=.\n", "\"ioco\"", 1},
    {"model=spec.aut\nimplementation=good.aut; missing.aut\n", "\"ioco\"", 2},
    {PAIR "language.undesirable=ax\n", "\"ioco\",\"language\"", 1},
    {PAIR "labels.lts=1\n", "\"language\"", 0},
    {PAIR "suite.whole=true\n", "\"ioco\",\"suite\"", 0},
    {PAIR "suite.tests=0\n", "\"ioco\",\"suite\"", 2},
    {PAIR "suite.method=purpose\n", "\"ioco\",\"suite\"", 2},
    {PAIR "suite.folder=missing\n", "\"ioco\",\"suite\"", 2},
    {PAIR "suite.method=on-the-fly\n", "\"ioco\",\"test\"", 0},
    {PAIR ECHO_SERVER, "\"ioco\",\"suite\"", 3},
    {PAIR ECHO_SERVER "suite.target=model\n", "\"ioco\"", 0},
    {PAIR "suite.target=command\n", "\"ioco\",\"suite\"", 2},
    {"model=spec.aut\nlive.listen=0\n", "\"suite\"", 3},
    {"model=spec.aut\nlive.http=http://127.0.0.1:1\nlive.map=m.ini\n" ECHO_SERVER, "\"suite\"", 3},
    {"model=spec.aut\nlive.http=http://127.0.0.1:1\n", "\"suite\"", 2},
    {"model=spec.aut\nlog.file=good.log\n", "\"check-log\"", 0},
    {"model=spec.aut\nlog.file=raw.log\nlive.map=m.ini\nlog.session=^(\\d)\n", "\"check-log\"", 1},
    {"model=spec.aut\nsuite.target=log\n" ECHO_SERVER, "\"check-log\"", 2},
    {"model=spec.aut\nioco.tests=3\n", "\"ioco\"", 2},
    {"explore.program=missing.mpil\n", "\"explore\"", 2},
};

START_TEST(keys_select_the_checks)
{
  write_project(SELECTIONS[_i].keys);
  g_auto(CliRun) run = run_cli("project", "work/p.everest", "--json", "--junit", "report.xml");
  assert_status(run, SELECTIONS[_i].status);
  assert_json(run, "$.checks[*].check", SELECTIONS[_i].checks);
  g_autofree char *junit = read_file("report.xml");
  ck_assert_int_eq(strstr(junit, "failures=\"0\" errors=\"0\"") != nullptr, run.status == 0);
  ck_assert(!g_file_test("work/started", G_FILE_TEST_EXISTS));
}
END_TEST

static const struct {
  const char *keys, *message;
} REFUSALS[] = {
    {PAIR "ioco.uioko=1\n", "“ioco.uioko” is not a project key; did you mean “ioco.uioco”?"},
    {PAIR "ioco.uioco=yes\n", "ioco.uioco: “yes” is unknown"},
    {"model=spec.aut\n", "nothing to check"},
};

START_TEST(a_project_with_problems_is_refused)
{
  write_project(REFUSALS[_i].keys);
  g_auto(CliRun) run = run_cli("project", "work/p.everest");
  assert_status(run, 2);
  assert_contains(run.err, REFUSALS[_i].message);
}
END_TEST

START_TEST(a_command_runs_only_when_allowed_and_in_the_project_directory)
{
  write_project("model=spec.aut\n" ECHO_SERVER SHORT_TEST);
  g_auto(CliRun) skipped = run_cli("project", "work/p.everest", "--csv", "table.csv");
  assert_status(skipped, 3);
  assert_contains(skipped.out, "--allow-commands lets a project start or contact “touch started;");
  g_autofree char *table = read_file("table.csv");
  assert_contains(table, "\"test\",\"3\"");
  ck_assert(!g_file_test("work/started", G_FILE_TEST_EXISTS));
  g_auto(CliRun) allowed = run_cli("project", "work/p.everest", "--allow-commands");
  assert_status(allowed, 0);
  ck_assert(g_file_test("work/started", G_FILE_TEST_EXISTS));
}
END_TEST

START_TEST(stored_output_paths_are_not_written)
{
  write_project("model=spec.aut\nsuite.out=suite\nlive.log=notes.txt\nsuite.tests=1\n"
                "live.quiescence=200\n" ECHO_SERVER);
  write_file("work/notes.txt", "mine");
  g_auto(CliRun) run = run_cli("project", "work/p.everest", "--allow-commands");
  ck_assert(g_file_test("work/started", G_FILE_TEST_EXISTS));
  assert_contains(run.err, "“live.log” is ignored");
  g_autofree char *notes = read_file("work/notes.txt");
  ck_assert_str_eq(notes, "mine");
  ck_assert(!g_file_test("work/suite", G_FILE_TEST_EXISTS));
}
END_TEST

START_TEST(a_report_never_replaces_an_input_of_the_project)
{
  write_project(PAIR "labels.io=labels.txt\n");
  write_file("work/labels.txt", "input\na\n");
  g_auto(CliRun) run = run_cli("project", "work/p.everest", "--csv", "work/labels.txt");
  assert_status(run, 2);
  assert_contains(run.err, "this file is an input too");
}
END_TEST

START_TEST(a_moved_project_gives_the_report_of_ioco)
{
  write_project("model=./spec.aut\nimplementation=./bad.aut\nioco.tests=3\n");
  ck_assert_int_eq(g_rename("work", "moved"), 0);
  g_auto(CliRun) project = run_cli("project", "moved/p.everest");
  g_auto(CliRun) ioco = run_cli("ioco", "moved/spec.aut", "moved/bad.aut", "--tests", "3");
  assert_status(project, 1);
  ck_assert_str_eq(project.out + strlen("[ioco]\n"), ioco.out);
}
END_TEST

START_TEST(a_saved_suite_runs_without_a_model)
{
  write_project(
      "implementation=bad.aut\nsuite.folder=suite\nsuite.multigraph=suite/multigraph.aut\n");
  g_auto(CliRun) generated = run_cli("generate", "work/spec.aut", "--out", "work/suite");
  assert_status(generated, 0);
  g_auto(CliRun) run = run_cli("project", "work/p.everest", "--json");
  assert_json(run, "$.checks[*].status", "1,1");
}
END_TEST

START_TEST(components_are_composed)
{
  const char *directory = source_path("examples/transmitter");
  g_autofree char *deadlocking = g_strdup_printf(
      "model=%s/cancelling-transmitter.puml; %s/cancellable-timer.puml\n", directory, directory);
  write_project(deadlocking);
  g_auto(CliRun) alone = run_cli("project", "work/p.everest", "--json");
  assert_status(alone, 1);
  assert_json(alone, "$.checks[*].check", "\"compose\"");

  g_autofree char *paths =
      g_strdup_printf("%s/transmitter.puml; %s/timer.puml", directory, directory);
  g_autofree char *pair = g_strdup_printf(
      "model=%s\nimplementation=%s\nimplementation.compose=true\nioco.uioco=1\n", paths, paths);
  write_project(pair);
  g_auto(CliRun) paired = run_cli("project", "work/p.everest", "--json");
  assert_json(paired, "$.checks[0].results[*].verdict", "\"conforms\"");
}
END_TEST

void everest_add_tests(TCase *tests)
{
  tcase_add_loop_test(tests, keys_select_the_checks, 0, G_N_ELEMENTS(SELECTIONS));
  tcase_add_loop_test(tests, a_project_with_problems_is_refused, 0, G_N_ELEMENTS(REFUSALS));
  tcase_add_test(tests, a_command_runs_only_when_allowed_and_in_the_project_directory);
  tcase_add_test(tests, stored_output_paths_are_not_written);
  tcase_add_test(tests, a_report_never_replaces_an_input_of_the_project);
  tcase_add_test(tests, a_moved_project_gives_the_report_of_ioco);
  tcase_add_test(tests, a_saved_suite_runs_without_a_model);
  tcase_add_test(tests, components_are_composed);
}
