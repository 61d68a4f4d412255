/* Files that change, many implementations, and the simulator. */
#include "gui/check/exporter.h"
#include "gui/driver.h"
#include "gui/trail/simulator.h"

#include <glib/gstdio.h>

#define ANSWERS_X "des (0,2,2)\n(0,?a,1)\n(1,!x,0)\n"
#define ANSWERS_Y "des (0,2,2)\n(0,?a,1)\n(1,!y,0)\n"

static GtkWidget *open_pair(EverestWindow **window, const char *model, const char *iut)
{
  *window = open_window();
  set_field(everest_window_get_session(*window), "model", model);
  set_field(everest_window_get_session(*window), "implementation", iut);
  return show_tab(*window, "ioco");
}

START_TEST(a_saved_file_is_checked_again)
{
  EverestWindow *window;
  GtkWidget *page =
      open_pair(&window, write_file("s.aut", ANSWERS_X), write_file("i.aut", ANSWERS_Y));
  GtkWidget *banner = find_widget(page, "banner");
  click(page, "verify");
  wait_for_text(banner, "Does not conform");

  ck_assert_int_eq(g_rename(write_file(".i.aut.swp", ANSWERS_X), "i.aut"), 0);
  wait_for_text(banner, "Conforms");
  ck_assert_int_eq(g_remove("s.aut"), 0);
  wait_for_text(banner, "The model could not be read");
  FILE *in_place = fopen("s.aut", "w");
  fputs(ANSWERS_Y, in_place);
  fclose(in_place);
  wait_for_text(banner, "Does not conform");

  set_field(everest_window_get_session(window), "implementation", "s.aut");
  assert_contains(shown_text(banner), "Press Verify");
}
END_TEST

START_TEST(a_saved_label_file_is_read_again)
{
  EverestWindow *window;
  GtkWidget *page =
      open_pair(&window, write_file("s.aut", "des (0,2,2)\n(0,a,1)\n(1,x,0)\n"), "s.aut");
  set_field(everest_window_get_session(window), "labels.manual", "1");
  set_field(everest_window_get_session(window), "labels.io", write_file("m.io", "input\na\n"));
  assert_contains(text_of(page, "partition"), "?a");
  write_file("m.io", "input\nx\n");
  wait_for_text(find_widget(page, "partition"), "Input labels\n?x\n");
}
END_TEST

START_TEST(a_folder_gives_a_table)
{
  write_file("class/ann.aut", ANSWERS_X);
  write_file("class/bob.aut", ANSWERS_Y);
  write_file("class/cy.aut", "nonsense\n");
  EverestWindow *window;
  GtkWidget *page = open_pair(&window, write_file("s.aut", ANSWERS_X), "class");
  click(page, "verify");
  settle();
  ck_assert_str_eq(text_of(page, "banner"), "1 of 3 conforms. Not conforming: 1. Unreadable: 1.\n");
  assert_contains(text_of(page, "columns"),
                  "ann.aut\nConforms\n\nbob.aut\nDoes not conform\nAfter ?a");
  assert_contains(text_of(page, "columns"), "cy.aut\nUnreadable\n");

  everest_exporter_write(find_widget(page, "exporter"), "csv", "marks.csv");
  settle();
  g_autofree char *csv = read_file("marks.csv");
  assert_contains(csv, "class/bob.aut\",\"does-not-conform\",\"?a\",\"!x\",\"!y\"");
  everest_exporter_write(find_widget(page, "exporter"), "xml", "marks.xml");
  settle();
  g_autofree char *junit = read_file("marks.xml");
  assert_contains(junit, "<failure");

  activate_row(page, "columns", 1);
  assert_contains(text_of(page, "banner"), "bob.aut: Does not conform");
  ck_assert_str_eq(text_of(page, "iut_side/offending"), "!y\n");
  click(page, "all");
  write_file("class/dee.aut", ANSWERS_X);
  wait_for_text(find_widget(page, "banner"), "2 of 4 conform.");
}
END_TEST

START_TEST(the_simulator_starts_from_a_test_case)
{
  EverestWindow *window = open_window();
  open_example(window, "published-1");
  click(show_tab(window, "ioco"), "verify");
  settle();
  click(window, "simulate");
  settle();
  gpointer simulator = find_window(EVEREST_TYPE_SIMULATOR);
  GtkEditable *trace = find_widget(simulator, "trace_field/entry");
  ck_assert_str_eq(gtk_editable_get_text(trace), "?b");
  ck_assert_str_eq(text_of(simulator, "moves"),
                   "?a\ninput\n?b\ninput\n!x\nnot allowed\nδ\nmodel only\n");
  activate_row(simulator, "moves", 2);
  assert_contains(text_of(simulator, "banner"), "showed !x at step 2");
  click(simulator, "undo");
  settle();
  ck_assert_str_eq(text_of(simulator, "iut_side/states"), "q3\n");

  gtk_editable_set_text(trace, "a y");
  g_signal_emit_by_name(trace, "activate");
  assert_contains(text_of(simulator, "trace_field/error"), "“y”");
  gtk_editable_set_text(trace, "abx");
  g_signal_emit_by_name(trace, "activate");
  gtk_check_button_set_active(find_widget(simulator, "together"), FALSE);
  settle();
  ck_assert_str_eq(text_of(simulator, "banner"), "The model can follow ?a ?b !x.\n");
  ck_assert_str_eq(text_of(simulator, "model_side/path"), "s0 → s1 → s2 → s3\n");

  open_example(window, "candy-choice");
  ck_assert_str_eq(text_of(simulator, "banner"), "The model has no ?a at step 1.\n");
}
END_TEST

START_TEST(every_tab_fits_a_projector)
{
  g_object_set(gtk_settings_get_default(), "gtk-font-name",
               _i ? "DejaVu Sans 11" : "DejaVu Sans 10", NULL);
  EverestWindow *window = open_window();
  open_example(window, "published-2");
  set_field(everest_window_get_session(window), "labels.manual", "1");
  static const char *const tabs[] = {"configuration", "ioco", "language", "suite"};
  for (gsize i = 0; i < G_N_ELEMENTS(tabs); i++) {
    show_tab(window, tabs[i]);
    if (i == 1 || i == 2)
      click(window, "verify");
    settle();
    GdkSurface *surface = gtk_native_get_surface(GTK_NATIVE(window));
    ck_assert_int_le(gdk_surface_get_width(surface), 1024);
    ck_assert_int_le(gdk_surface_get_height(surface), 640);
  }
  gtk_widget_activate_action(GTK_WIDGET(window), "win.about", NULL);
  gtk_widget_activate_action(GTK_WIDGET(window), "win.shortcuts", NULL);
  settle();
  ck_assert(find_window(ADW_TYPE_ABOUT_WINDOW) && find_window(GTK_TYPE_SHORTCUTS_WINDOW));
}
END_TEST

START_TEST(an_infinite_model_is_unfolded_only_to_a_bound)
{
  EverestSession *session = new_session();
  set_field(session, "model",
            write_file("counter.lotos",
                       "specification C [a_i, b_o] : noexit behaviour P [a_i, b_o] "
                       "where process P [a, b] : noexit := "
                       "a; (b; stop ||| P [a, b]) endproc endspec"));
  const GError *error = everest_session_get_error(session, EVEREST_ROLE_MODEL);
  assert_error_contains(error, "may be infinite");
  ck_assert(everest_error_is_undecided(error));
}
END_TEST

void everest_add_tests(TCase *tests)
{
  use_display(tests);
  tcase_add_test(tests, a_saved_file_is_checked_again);
  tcase_add_test(tests, a_saved_label_file_is_read_again);
  tcase_add_test(tests, a_folder_gives_a_table);
  tcase_add_test(tests, the_simulator_starts_from_a_test_case);
  tcase_add_loop_test(tests, every_tab_fits_a_projector, 0, 2);
  tcase_add_test(tests, an_infinite_model_is_unfolded_only_to_a_bound);
}
