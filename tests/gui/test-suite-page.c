#include "driver.h"
#include "gui/suites/suite-list.h"
#include "gui/suites/suite-page.h"

#include <signal.h>

static EverestSession *session;
static GtkWidget *page;

static void open_page(const char *model, const char *implementation)
{
  session = new_session();
  page = show_widget(everest_suite_page_new(session));
  set_field(session, "model", model);
  set_field(session, "implementation", implementation);
}

static void open_published(const char *implementation)
{
  open_page(source_path("examples/published/s.aut"), source_path(implementation));
}

static const char *press(const char *button)
{
  click(page, button);
  settle();
  return shown_text(find_widget(page, "banner"));
}

static void choose_row(guint row)
{
  gtk_selection_model_select_item(gtk_list_view_get_model(find_widget(page, "results/list")), row,
                                  TRUE);
  settle();
}

static guint row_count(void)
{
  return g_list_model_get_n_items(
      G_LIST_MODEL(gtk_list_view_get_model(find_widget(page, "results/list"))));
}

static void assert_fits(void)
{
  int width = 0, height = 0;
  gtk_widget_measure(page, GTK_ORIENTATION_HORIZONTAL, -1, &width, NULL, NULL, NULL);
  gtk_widget_measure(page, GTK_ORIENTATION_VERTICAL, 1024, &height, NULL, NULL, NULL);
  ck_assert_int_le(width, 1024);
  ck_assert_int_le(height, 590);
}

START_TEST(the_published_example_goes_through_the_four_buttons)
{
  open_published("examples/published/r.aut");
  assert_contains(shown_text(page), "17 levels and 69 nodes. Its 1,287,095,401,366 test purposes");
  set_field(session, "suite.out", "suite");
  ck_assert(!g_file_test("suite", G_FILE_TEST_EXISTS));
  const char *verdict = press("generate");
  assert_contains(verdict, "Wrote the multigraph and 10 test purposes");
  ck_assert(g_file_test("suite/TPs/tp_0010.aut", G_FILE_TEST_EXISTS));
  choose_row(1);
  assert_contains(shown_text(find_widget(page, "pictures")), "tp_0002");

  const char *const buttons[] = {"generate-and-run", "run", "run-folder"};
  for (gsize i = 0; i < G_N_ELEMENTS(buttons); i++) {
    verdict = press(buttons[i]);
    assert_contains(verdict, "Fails tp_0003");
    ck_assert_uint_eq(row_count(), 3);
  }
  assert_contains(shown_text(find_widget(page, "pictures")), "tp_0003.aut");
  assert_fits();

  everest_suite_list_export(find_widget(page, "results"), "csv", "results.csv");
  settle();
  g_autofree char *table = read_file("results.csv");
  assert_contains(table, "\"?b !x\",\"q0 -> q3\",\"fail\"");
}
END_TEST

START_TEST(the_whole_suite_runs_and_a_stale_verdict_goes)
{
  open_published("examples/published/q.aut");
  const char *verdict = press("generate-and-run");
  assert_contains(verdict, "no fault in 10 of 1,287,095,401,366");
  set_field(session, "suite.whole", "true");
  ck_assert_uint_eq(row_count(), 0);
  ck_assert_ptr_null(strstr(shown_text(page), "no fault"));
  verdict = press("generate-and-run");
  assert_contains(verdict, "conforms, since it has at most 4 states");
}
END_TEST

START_TEST(a_wrong_field_says_so_beside_itself)
{
  open_published("examples/published/q.aut");
  set_field(session, "suite.max-states", "0");
  assert_contains(shown_text(find_widget(page, "max-states-field")), "from 1 to");
  set_field(session, "suite.max-states", "4");
  press("run");
  assert_contains(shown_text(find_widget(page, "form/multigraph")), "Choose a multigraph");
  set_field(session, "suite.multigraph", source_path("examples/published/s.aut"));
  press("run");
  assert_contains(shown_text(find_widget(page, "form/multigraph")), "neither a test");
  set_field(session, "suite.method", "1");
  assert_contains(shown_text(find_widget(page, "banner")), "Mealy");
  ck_assert(!gtk_widget_get_mapped(find_widget(page, "max-states")));
}
END_TEST

START_TEST(components_get_integration_tests)
{
  g_autofree char *components =
      g_strconcat(source_path("examples/transmitter/transmitter.puml"), "; ",
                  source_path("examples/transmitter/timer.puml"), NULL);
  open_page(components, "");
  set_field(session, "suite.method", "2");
  const char *verdict = press("generate");
  assert_contains(verdict, "not saved");
  assert_contains(shown_text(page), "interactions between the components");
  assert_contains(shown_text(find_widget(page, "results")), "IN   user.");
  assert_contains(shown_text(find_widget(page, "pictures")), "Coverage");

  set_field(session, "implementation.compose", "true");
  set_field(session, "implementation", components);
  verdict = press("generate-and-run");
  assert_contains(verdict, "Passes: no fault in");
}
END_TEST

START_TEST(many_implementations_get_a_row_each)
{
  open_published("examples/published");
  const char *verdict = press("generate-and-run");
  assert_contains(verdict, "2 of 3 implementations pass");
  choose_row(1);
  assert_contains(shown_text(find_widget(page, "results")), "Fails tp_0003");
}
END_TEST

static void open_echo(const char *command)
{
  open_page(write_file("echo.aut", "des (0,4,3)\n(0,?a,1)\n(1,!a,0)\n(0,?b,2)\n(2,!b,0)\n"), "");
  set_field(session, "suite.target", "1");
  set_field(session, "live.command", command);
  set_field(session, "live.quiescence", "20");
  set_field(session, "live.quiescence-after", "a=5000; b=5000");
}

START_TEST(a_command_runs_only_when_it_is_started)
{
  open_echo("touch started; sed -u s/b/a/");
  press("generate");
  ck_assert(!g_file_test("started", G_FILE_TEST_EXISTS));
  const char *verdict = press("generate-and-run");
  assert_contains(verdict, "the program answered !a");
  wait_until(everest_sequence_chart_get_row_count(find_widget(page, "chart")) > 3);
  assert_fits();

  remove("started");
  everest_session_reload(session);
  settle();
  ck_assert(!g_file_test("started", G_FILE_TEST_EXISTS));
}
END_TEST

START_TEST(testing_on_the_fly_can_be_stopped)
{
  open_echo("cat");
  set_field(session, "suite.method", "4");
  set_field(session, "live.steps", "4000000000");
  click(page, "start-buttons/test");
  wait_until(everest_sequence_chart_get_row_count(find_widget(page, "chart")) > 20);
  ck_assert(!gtk_widget_is_sensitive(find_widget(page, "form")));
  const char *verdict = press("banner/cancel");
  ck_assert(gtk_widget_is_sensitive(find_widget(page, "form")));
  assert_contains(text_of(page, "results"), "No fault was found.");
  assert_contains(verdict, "Undecided");
  assert_contains(verdict, "4 of 4 transitions");
}
END_TEST

START_TEST(saved_tests_run_without_a_model)
{
  open_page("", source_path("examples/published/r.aut"));
  ck_assert(!gtk_widget_is_sensitive(find_widget(page, "generate-and-run")));
  write_file("tests/t.aut", "des (0,3,4)\n(0,?b,1)\n(1,!x,fail)\n(1,delta,pass)\n");
  set_field(session, "suite.folder", "tests");
  set_field(session, "suite.max-states", "0");
  assert_contains(text_of(page, "banner"), "To run saved tests");
  const char *verdict = press("run-folder");
  assert_contains(verdict, "Fails t.aut");
  assert_contains(text_of(page, "results"), "IUT path: q0 → q3");
}
END_TEST

START_TEST(a_wrong_field_is_unfolded)
{
  open_echo("cat");
  set_field(session, "live.startup", "soon");
  press("generate-and-run");
  assert_contains(text_of(page, "startup-field"), "is not a whole number");
}
END_TEST

START_TEST(a_model_is_tested_on_the_fly)
{
  open_published("examples/published/r.aut");
  set_field(session, "suite.method", "4");
  assert_contains(text_of(page, "results"), "Faults are listed here.");
  const char *verdict = press("start-buttons/test");
  assert_contains(verdict, "but the implementation can answer");
  ck_assert_uint_eq(row_count(), 1);
  wait_until(everest_sequence_chart_get_row_count(find_widget(page, "chart")) > 2);
}
END_TEST

START_TEST(choosing_a_test_finds_it_in_the_chart)
{
  open_echo("sed -u s/b/c/");
  const char *verdict = press("generate-and-run");
  assert_contains(verdict, "the program answered !c");
  EverestSequenceChart *chart = find_widget(page, "chart");
  wait_until(everest_sequence_chart_get_row_count(chart) > 6);
  choose_row(1);
  g_autofree char *row =
      everest_sequence_chart_describe_row(chart, everest_sequence_chart_get_selected(chart));
  assert_contains(row, "tp_0002");
}
END_TEST

START_TEST(closing_the_window_ends_the_program)
{
  open_echo("echo $$ > pid; exec cat");
  set_field(session, "suite.method", "4");
  set_field(session, "live.steps", "4000000000");
  click(page, "start-buttons/test");
  wait_until(everest_sequence_chart_get_row_count(find_widget(page, "chart")) > 20);
  g_autofree char *pid = read_file("pid");
  gtk_window_destroy(GTK_WINDOW(gtk_widget_get_root(page)));
  wait_until(everest_runners_are_idle());
  ck_assert_int_ne(kill((pid_t)g_ascii_strtoll(pid, NULL, 10), 0), 0);
}
END_TEST

void everest_add_tests(TCase *tests)
{
  use_display(tests);
  tcase_add_test(tests, the_published_example_goes_through_the_four_buttons);
  tcase_add_test(tests, the_whole_suite_runs_and_a_stale_verdict_goes);
  tcase_add_test(tests, a_wrong_field_says_so_beside_itself);
  tcase_add_test(tests, components_get_integration_tests);
  tcase_add_test(tests, many_implementations_get_a_row_each);
  tcase_add_test(tests, a_command_runs_only_when_it_is_started);
  tcase_add_test(tests, testing_on_the_fly_can_be_stopped);
  tcase_add_test(tests, saved_tests_run_without_a_model);
  tcase_add_test(tests, a_wrong_field_is_unfolded);
  tcase_add_test(tests, a_model_is_tested_on_the_fly);
  tcase_add_test(tests, choosing_a_test_finds_it_in_the_chart);
  tcase_add_test(tests, closing_the_window_ends_the_program);
}
