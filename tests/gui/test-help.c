#include "gui/driver.h"

static const char *const REFERENCES[] = {
    "aut", "dot", "plantuml", "plantuml-data", "mermaid", "lotos", "expressions", "mpil",
};

static GtkWindow *open_help(EverestWindow *window)
{
  ck_assert(gtk_widget_activate_action(GTK_WIDGET(window), "win.help", nullptr));
  settle();
  return find_window(ADW_TYPE_WINDOW);
}

START_TEST(help_shows_the_tutorial_and_keeps_its_page)
{
  EverestWindow *window = open_window();
  GtkWindow *help = open_help(window);
  assert_contains(shown_text(help), "The example sets D to (a|b)*ax: any inputs");
  gtk_stack_set_visible_child_name(find_widget(help, "pages"), "lotos");
  gtk_window_close(help);
  ck_assert_ptr_eq(open_help(window), help);
  assert_contains(shown_text(help), "A |[a, b]| B\n");
  gtk_window_close(GTK_WINDOW(window));
  ck_assert_ptr_null(find_window(ADW_TYPE_WINDOW));
}
END_TEST

START_TEST(each_reference_fits_on_one_screen)
{
  GtkWindow *help = open_help(open_window());
  GtkStack *pages = find_widget(help, "pages");
  for (gsize i = 0; i < G_N_ELEMENTS(REFERENCES); i++) {
    gtk_stack_set_visible_child_name(pages, REFERENCES[i]);
    settle();
    GtkAdjustment *scroll = gtk_scrolled_window_get_vadjustment(
        GTK_SCROLLED_WINDOW(gtk_stack_get_visible_child(pages)));
    ck_assert_msg(gtk_adjustment_get_upper(scroll) <= gtk_adjustment_get_page_size(scroll),
                  "%s is %g pixels high", REFERENCES[i], gtk_adjustment_get_upper(scroll));
  }
  ck_assert_int_le(gtk_widget_get_height(GTK_WIDGET(help)), 640);
}
END_TEST

static const char *const EXAMPLES[][3] = {
    {"aut", "example.aut", "info"},       {"dot", "example.dot", "info"},
    {"plantuml", "example.puml", "info"}, {"plantuml-data", "example.puml", "info"},
    {"lotos", "example.lotos", "info"},   {"mpil", "example.mpil", "explore"},
    {"mermaid", "example.mmd", "info"},
};

START_TEST(the_example_of_a_reference_is_valid)
{
  g_autofree char *page = g_strdup_printf("docs/reference/%s.md", EXAMPLES[_i][0]);
  g_autofree char *markdown = read_file(source_path(page));
  g_auto(GStrv) parts = g_strsplit(markdown, "```", 3);
  write_file(EXAMPLES[_i][1], strchr(parts[1], '\n') + 1);
  g_auto(CliRun) run = run_cli(EXAMPLES[_i][2], EXAMPLES[_i][1]);
  /* The program's assertion fails on purpose. */
  assert_status(run, g_str_equal(EXAMPLES[_i][2], "explore") ? 1 : 0);
}
END_TEST

void everest_add_tests(TCase *tests)
{
  use_display(tests);
  tcase_add_test(tests, help_shows_the_tutorial_and_keeps_its_page);
  tcase_add_test(tests, each_reference_fits_on_one_screen);
  tcase_add_loop_test(tests, the_example_of_a_reference_is_valid, 0, G_N_ELEMENTS(EXAMPLES));
}
