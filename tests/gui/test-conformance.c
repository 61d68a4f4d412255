/* The second and third tabs, with one implementation. */
#include "gui/check/exporter.h"
#include "gui/driver.h"

static GtkWidget *verify(EverestWindow *window, const char *tab)
{
  GtkWidget *page = show_tab(window, tab);
  click(page, "verify");
  settle();
  return page;
}

START_TEST(example_1_takes_three_clicks)
{
  EverestWindow *window = open_window();
  click(window, "welcome/published-1");
  settle();
  click(window, "next");
  settle();
  click(window, "verify");
  settle();
  ck_assert_str_eq(text_of(window, "banner"),
                   "Does not conform. After ?b the model allows only silence (δ), but the "
                   "implementation can answer !x.\n");
  ck_assert_str_eq(text_of(window, "cases"),
                   "?b\n!x\n?a ?a\n!x\n?a ?b\nδ\n?a !x\nδ\n?b ?a\n!x\n?a ?a ?a\n!x\n"
                   "?a ?b ?b\nδ\n?a !x ?b\nδ\n");
  ck_assert_str_eq(text_of(window, "model_side/readout"),
                   "Path\ns0 → s3\nAllowed\nδ\nStates\ns3\n");
  ck_assert_str_eq(text_of(window, "iut_side/offending"), "!x\n");

  gtk_selection_model_select_item(gtk_list_view_get_model(find_widget(window, "cases/list")), 3,
                                  TRUE);
  click(window, "stepper/back");
  settle();
  assert_contains(text_of(window, "steps"), "Step 1 of 2\nAfter ?a the implementation shows only");
  ck_assert_str_eq(text_of(window, "iut_side/readout"),
                   "Path\nq0 → q1\nObserved\n!x\nStates\nq1\n");

  click(window, "view_model");
  settle();
  ck_assert_uint_eq(g_list_model_get_n_items(gtk_window_get_toplevels()), 2);
}
END_TEST

START_TEST(examples_2a_and_2b)
{
  EverestWindow *window = open_window();
  open_example(window, "published-2");
  ck_assert(g_str_has_prefix(text_of(verify(window, "ioco"), "banner"), "Conforms"));

  GtkWidget *page = verify(window, "language");
  ck_assert(g_str_has_prefix(text_of(page, "banner"), "Does not conform"));
  ck_assert_str_eq(text_of(page, "cases"),
                   "?a ?b ?a ?b ?a !x\nfrom D\n?a ?b ?a ?a ?b ?a !x\nfrom D\n");

  gtk_editable_set_text(find_widget(page, "undesirable/entry"), "b");
  assert_contains(text_of(page, "banner"), "Press Verify");
  ck_assert_ptr_null(strstr(text_of(page, "cases"), "from D"));
  ck_assert(g_str_has_prefix(text_of(verify(window, "language"), "cases"), "?b\nfrom F\n"));
}
END_TEST

START_TEST(the_options_reach_the_check)
{
  EverestWindow *window = open_window();
  EverestSession *session = everest_window_get_session(window);
  set_field(session, "model",
            write_file("s.aut", "des (0,4,4)\n(0,?a,1)\n(0,?a,2)\n(1,?b,3)\n(3,!x,0)\n"));
  set_field(session, "implementation", write_file("i.aut", "des (0,1,2)\n(0,?a,1)\n"));
  GtkWidget *page = verify(window, "ioco");
  assert_contains(text_of(page, "banner"), "Conforms, but refuses");
  assert_contains(text_of(page, "warnings"), "?b");

  gtk_check_button_set_active(find_widget(page, "input-enable"), TRUE);
  ck_assert(g_str_has_prefix(text_of(verify(window, "ioco"), "cases"), "?a ?b\nδ\n"));
  ck_assert_str_eq(text_of(page, "iut_side/path"), "0 → 1 → 1\n");
  gtk_check_button_set_active(find_widget(page, "distinct"), TRUE);
  ck_assert_str_eq(text_of(verify(window, "ioco"), "cases"), "?a ?b\nδ\n");
  gtk_check_button_set_active(find_widget(page, "uioco"), TRUE);
  ck_assert(g_str_has_prefix(text_of(verify(window, "ioco"), "banner"), "Conforms"));
}
END_TEST

START_TEST(expressions_are_marked_and_completed)
{
  EverestWindow *window = open_window();
  open_example(window, "candy-choice");
  GtkWidget *page = show_tab(window, "language");
  GtkEditable *entry = find_widget(page, "desirable/entry");
  gtk_editable_set_text(entry, "but chok");
  assert_contains(text_of(page, "desirable/error"), "choc");
  assert_contains(text_of(page, "desirable/error"), "At character 5: ");
  assert_contains(text_of(verify(window, "language"), "banner"), "Correct the desirable");

  gtk_widget_grab_focus(GTK_WIDGET(entry));
  gtk_editable_set_text(entry, "but li");
  gtk_editable_set_position(entry, -1);
  wait_for_text(find_widget(page, "desirable/suggestions"), "!liq");
  gtk_widget_activate(gtk_widget_get_first_child(find_widget(page, "desirable/suggestions")));
  settle();
  ck_assert_str_eq(gtk_editable_get_text(entry), "but liq ");
  ck_assert_str_eq(text_of(page, "desirable/error"), "");
}
END_TEST

static void keep_text(GObject *clipboard, GAsyncResult *result, gpointer text)
{
  *(char **)text = gdk_clipboard_read_text_finish(GDK_CLIPBOARD(clipboard), result, NULL);
}

START_TEST(results_leave_as_text_and_html)
{
  EverestWindow *window = open_window();
  open_example(window, "published-1");
  GtkWidget *page = verify(window, "ioco");
  gtk_widget_activate_action(GTK_WIDGET(window), "win.export", "s", "text");
  settle();
  g_autofree char *copied = NULL;
  gdk_clipboard_read_text_async(gtk_widget_get_clipboard(page), NULL, keep_text, &copied);
  wait_until(copied);
  assert_contains(copied, "Test case 8: ?a !x ?b");

  everest_exporter_write(find_widget(page, "exporter"), "html", "report.html");
  settle();
  g_autofree char *html = read_file("report.html");
  assert_contains(html, "<svg");
  assert_contains(html, "Does not conform");
}
END_TEST

START_TEST(a_mealy_difference_reads_as_inputs_and_outputs)
{
  EverestWindow *window = open_window();
  EverestSession *session = everest_window_get_session(window);
  set_field(session, "model",
            write_file("s.dot", "digraph { __start0 -> a; a -> b [label=\"HELO / 250\"]; "
                                "b -> a [label=\"QUIT / 221\"] }"));
  set_field(session, "implementation",
            write_file("i.dot", "digraph { __start0 -> a; a -> b [label=\"HELO / 250\"]; "
                                "b -> a [label=\"QUIT / 500\"] }"));
  GtkWidget *page = verify(window, "ioco");
  assert_contains(text_of(page, "banner"),
                  "Does not conform. Output expected: 221. Output observed: 500.");
  ck_assert(g_str_has_prefix(text_of(page, "cases"), "HELO QUIT\n500\n"));
  GtkWidget *focus = gtk_root_get_focus(GTK_ROOT(window));
  ck_assert_msg(gtk_widget_is_ancestor(focus, find_widget(page, "cases")), "the focus is on a %s",
                G_OBJECT_TYPE_NAME(focus));
}
END_TEST

void everest_add_tests(TCase *tests)
{
  use_display(tests);
  tcase_add_test(tests, example_1_takes_three_clicks);
  tcase_add_test(tests, examples_2a_and_2b);
  tcase_add_test(tests, the_options_reach_the_check);
  tcase_add_test(tests, expressions_are_marked_and_completed);
  tcase_add_test(tests, a_mealy_difference_reads_as_inputs_and_outputs);
  tcase_add_test(tests, results_leave_as_text_and_html);
}
