#include "gui/driver.h"
#include "gui/explore/explore-pane.h"
#include "gui/sequence/sequence-chart.h"

static const char DOOR[] = "const KEY = 4711;\n"
                           "process user { code = input(); send door, code; send door, 0; }\n"
                           "process door {\n"
                           "  receive first; receive second;\n"
                           "  if (second == KEY) {\n"
                           "    error;\n"
                           "  }\n"
                           "}\n";

static gpointer open_pane(EverestSession **session, const char *text)
{
  *session = new_session();
  gpointer pane = show_widget(everest_explore_pane_new(*session));
  g_autofree char *path = g_canonicalize_filename(write_file("p.mpil", text), NULL);
  set_field(*session, "explore.program", path);
  return pane;
}

static void assert_listed(gpointer pane, const char *part)
{
  wait_for_text(find_widget(pane, "listing"), part);
}

static void explore_until(gpointer pane, const char *part)
{
  click(pane, "explore");
  wait_for_text(pane, part);
  settle();
}

START_TEST(a_fault_is_charted_and_the_source_is_marked)
{
  EverestSession *session;
  gpointer pane = open_pane(&session, DOOR);
  assert_listed(pane, "  6       error;");
  explore_until(pane, "Fault found. Error in door at line 6.");
  assert_contains(shown_text(pane), "Inputs: user.code = 4711");
  EverestSequenceChart *chart = find_widget(pane, "chart");
  ck_assert_uint_eq(everest_sequence_chart_get_row_count(chart), 6);
  g_autofree char *last = everest_sequence_chart_describe_row(chart, 5);
  assert_contains(last, "error");
  gtk_selection_model_select_item(gtk_list_view_get_model(find_widget(pane, "list")), 1, TRUE);
  ck_assert_uint_eq(everest_sequence_chart_get_row_count(chart), 5);

  set_field(session, "explore.delivery", "1");
  ck_assert(!strstr(shown_text(pane), "Fault"));
  explore_until(pane, "No faults. The search was exhaustive, with 1 execution.");
  assert_listed(pane, "  5 ½   if");
  assert_listed(pane, "  6 ✗     error;");

  write_file("p.mpil", "process p {\n  assert 0;\n}\n");
  wait_for_text(pane, "Assertion failed in p at line 2");
}
END_TEST

START_TEST(a_test_that_deadlocks_shows_it)
{
  EverestSession *session;
  gpointer pane = open_pane(&session, "process p { receive v; }");
  explore_until(pane, "Deadlock");
  gtk_selection_model_select_item(gtk_list_view_get_model(find_widget(pane, "list")), 1, TRUE);
  g_autofree char *row = everest_sequence_chart_describe_row(find_widget(pane, "chart"), 0);
  assert_contains(row, "deadlock");
}
END_TEST

START_TEST(bad_input_is_explained_and_cancel_is_undecided)
{
  EverestSession *session;
  gpointer pane =
      open_pane(&session, "process s[30] { send t, 0; } process t { while (1) { await v; } }");
  set_field(session, "explore.defines", "M=3");
  explore_until(pane, "there is no constant “M”");
  set_field(session, "explore.defines", "");
  click(pane, "explore");
  click(pane, "cancel");
  wait_for_text(pane, "Undecided: cancelled");
  write_file("p.mpil", "process p {\n  send q, 1;\n}\n");
  wait_for_text(pane, "p.mpil:2:8: there is no process “q”");
}
END_TEST

static void save_as(gpointer pane, const char *button, const char *name)
{
  click(pane, button);
  accept_save_dialog(name);
}

START_TEST(a_fault_and_the_model_are_saved)
{
  EverestSession *session;
  gpointer pane = open_pane(&session, DOOR);
  explore_until(pane, "Fault found.");
  save_as(pane, "save", "fault.json");
  g_auto(CliRun) replay = run_cli("explore", "p.mpil", "--replay", "fault.json");
  assert_status(replay, 1);
  save_as(pane, "save_model", "model.aut");
  assert_contains(shown_text(pane), "model.aut, a model of");
  g_autofree char *model = read_file("model.aut");
  assert_contains(model, "!door_fault");
}
END_TEST

START_TEST(it_fits_the_tab)
{
  EverestSession *session = new_session();
  GtkWidget *pane = show_widget(everest_explore_pane_new(session));
  set_field(session, "explore.program", source_path("examples/programs/leader-election.mpil"));
  explore_until(pane, "Assertion failed");
  int width, height;
  gtk_widget_measure(pane, GTK_ORIENTATION_HORIZONTAL, -1, &width, NULL, NULL, NULL);
  ck_assert_int_le(width, 1000);
  gtk_widget_measure(pane, GTK_ORIENTATION_VERTICAL, 1000, &height, NULL, NULL, NULL);
  ck_assert_int_le(height, 400);
}
END_TEST

void everest_add_tests(TCase *tests)
{
  g_set_prgname("everest"); /* the file chooser records who saved a file */
  use_display(tests);
  tcase_add_test(tests, a_fault_is_charted_and_the_source_is_marked);
  tcase_add_test(tests, a_test_that_deadlocks_shows_it);
  tcase_add_test(tests, bad_input_is_explained_and_cancel_is_undecided);
  tcase_add_test(tests, a_fault_and_the_model_are_saved);
  tcase_add_test(tests, it_fits_the_tab);
}
