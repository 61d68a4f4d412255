/* Children that die, disks that refuse, and users who do not wait. */
#include "gui/check/exporter.h"
#include "gui/driver.h"
#include "gui/graph/graph-pane.h"

#include <glib/gstdio.h>
#include <sys/resource.h>
#include <sys/wait.h>

enum {
  NOBODY = 65534,
};

/* Every state has a successor far away, which makes many crossings. */
static const char *write_tangle(const char *name, guint states)
{
  gboolean is_dot = g_str_has_suffix(name, ".dot");
  g_autoptr(GString) text = g_string_new(NULL);
  g_string_printf(text, is_dot ? "digraph {\n__start0 -> 0\n" : "des (0,%u,%u)\n", 2 * states,
                  states);
  for (guint state = 0; state < states; state++)
    g_string_append_printf(text,
                           is_dot ? "%u -> %u [label=\"?a\"]\n%u -> %u [label=\"!x\"]\n"
                                  : "(%u,?a,%u)\n(%u,!x,%u)\n",
                           state, (state + 1) % states, state, (state * 7 + 3) % states);
  g_string_append(text, is_dot ? "}\n" : "");
  return write_file(name, text->str);
}

static pid_t find_child_of(pid_t parent)
{
  g_autoptr(GDir) processes = g_dir_open("/proc", 0, NULL);
  g_autofree char *line = g_strdup_printf("\nPPid:\t%d\n", parent);
  for (const char *name; (name = g_dir_read_name(processes));) {
    g_autofree char *path = g_build_filename("/proc", name, "status", NULL);
    g_autofree char *status = NULL;
    if (g_ascii_isdigit(*name) && g_file_get_contents(path, &status, NULL, NULL) &&
        strstr(status, line) && !strstr(status, "(zombie)"))
      return (pid_t)g_ascii_strtoll(name, NULL, 10);
  }
  return 0;
}

static void assert_nothing_is_left(void)
{
  ck_assert_int_eq(waitpid(-1, NULL, WNOHANG), -1);
  g_autoptr(GDir) folder = g_dir_open(".", 0, NULL);
  for (const char *name; (name = g_dir_read_name(folder));)
    ck_assert_msg(!g_str_has_prefix(name, ".everest"), "the draft %s is left", name);
}

/* A child may finish before it is seen, so the files are read until one has not. */
static gboolean shows_after_killing(EverestWindow *window, const char *text)
{
  gtk_widget_activate_action(GTK_WIDGET(window), "win.reload", NULL);
  while (!everest_runners_are_idle()) {
    pid_t child = find_child_of(getpid());
    if (child)
      kill(child, SIGKILL);
    spin();
  }
  return strstr(shown_text(window), text) != NULL;
}

START_TEST(the_window_outlives_graphviz)
{
  static const char *const cases[][2] = {{"m.aut", "the states stand in rows"},
                                         {"m.dot", "Graphviz failed"}};
  EverestWindow *window = open_window();
  set_field(everest_window_get_session(window), "model",
            write_tangle(cases[_i][0], _i ? 20000 : 50));
  wait_until(shows_after_killing(window, cases[_i][1]));
  gtk_widget_activate_action(GTK_WIDGET(window), "win.reload", NULL);
  settle();
  ck_assert_ptr_null(strstr(shown_text(window), cases[_i][1]));
  assert_contains(text_of(window, "model_card/summary"), "states");
  assert_nothing_is_left();
}
END_TEST

/* Its automaton has 2^40 states, so the check runs until it is stopped. */
#define ENDLESS ".* a .{40}"

START_TEST(a_thousand_quick_clicks_on_verify_and_cancel)
{
  EverestWindow *window = open_window();
  EverestSession *session = everest_window_get_session(window);
  open_example(window, "published-2");
  GtkWidget *page = show_tab(window, "language");
  set_field(session, "language.desirable", ENDLESS);
  for (int i = 0; i < 1000; i++) {
    click(page, "verify");
    if (i % 3 == 0)
      g_main_context_iteration(NULL, FALSE);
    click(page, "banner/cancel");
  }
  settle();
  ck_assert(g_str_has_prefix(text_of(page, "banner"), "Undecided"));

  click(page, "verify");
  set_field(session, "language.desirable", "(a|b)*ax");
  assert_contains(text_of(page, "banner"), "Press Verify");
  click(page, "verify");
  wait_for_text(page, "Does not conform");
}
END_TEST

static void start_field(EverestWindow *window, const char *name, const char *value)
{
  everest_fields_set(everest_session_get_fields(everest_window_get_session(window)), name, value);
}

static GtkWidget *show_verdict(EverestWindow *window)
{
  open_example(window, "published-1");
  GtkWidget *page = show_tab(window, "ioco");
  click(page, "verify");
  settle();
  return page;
}

static void start_reading(EverestWindow *window)
{
  start_field(window, "model", write_tangle("m.aut", 200000));
}

static void start_reading_dot(EverestWindow *window)
{
  start_field(window, "model", write_tangle("m.dot", 50000));
  wait_until(find_child_of(getpid()) || everest_runners_are_idle());
}

static void start_laying_out(EverestWindow *window)
{
  start_field(window, "model", write_tangle("m.aut", 75));
  wait_until(find_child_of(getpid()) || everest_runners_are_idle());
}

static void start_composing(EverestWindow *window)
{
  gtk_widget_activate_action(GTK_WIDGET(window), "win.example", "s", "transmitter");
}

static void start_listing_labels(EverestWindow *window)
{
  set_field(everest_window_get_session(window), "model", write_tangle("m.aut", 200000));
  click(window, "labels/table");
}

static void start_verifying(EverestWindow *window, const char *example)
{
  open_example(window, example);
  start_field(window, "language.desirable",
              g_str_equal(example, "candy-class") ? ".* but .{40}" : ENDLESS);
  click(show_tab(window, "language"), "verify");
}

static void start_verifying_one(EverestWindow *window)
{
  start_verifying(window, "published-2");
}

static void start_verifying_many(EverestWindow *window)
{
  start_verifying(window, "candy-class");
}

static void start_simulating(EverestWindow *window)
{
  click(show_verdict(window), "simulate");
}

static void start_constructing(EverestWindow *window)
{
  open_example(window, "published-2");
  start_field(window, "language.desirable", ENDLESS);
  gtk_widget_activate_action(find_widget(show_tab(window, "language"), "pane"),
                             "graph.construction", "i", EVEREST_CONSTRUCTION_DESIRABLE);
}

static void start_saving_report(EverestWindow *window)
{
  everest_exporter_write(find_widget(show_verdict(window), "exporter"), "html", "saved.html");
  wait_until(find_child_of(getpid()) || everest_runners_are_idle());
}

static void start_saving_picture(EverestWindow *window)
{
  everest_graph_pane_export(find_widget(show_verdict(window), "pane"), "saved.svg");
}

static void start_fourth_tab(EverestWindow *window, const char *example)
{
  open_example(window, example);
  show_tab(window, "suite");
  gtk_widget_activate_action(GTK_WIDGET(window), "win.primary", NULL);
  ck_assert(!everest_runners_are_idle());
}

static void start_testing(EverestWindow *window)
{
  start_fourth_tab(window, "published-1");
}

static void start_exploring(EverestWindow *window)
{
  start_fourth_tab(window, "program-sorting");
}

static void (*const jobs[])(EverestWindow *window) = {
    start_reading,        start_reading_dot,   start_laying_out,     start_composing,
    start_listing_labels, start_verifying_one, start_verifying_many, start_simulating,
    start_constructing,   start_saving_report, start_saving_picture, start_testing,
    start_exploring,
};

static void assert_absent_or_whole(const char *name, const char *end)
{
  g_autofree char *text = NULL;
  if (g_file_get_contents(name, &text, NULL, NULL))
    ck_assert(g_str_has_suffix(g_strchomp(text), end));
}

START_TEST(the_window_closes_in_the_middle_of_a_job)
{
  EverestWindow *window = open_window();
  EverestSession *session = everest_window_get_session(window);
  jobs[_i](window);
  g_object_add_weak_pointer(G_OBJECT(session), (gpointer *)&session);
  gtk_window_close(GTK_WINDOW(window));
  wait_until(!session);
  settle();
  ck_assert_uint_eq(g_list_model_get_n_items(gtk_window_get_toplevels()), 0);
  assert_absent_or_whole("saved.html", "</html>");
  assert_absent_or_whole("saved.svg", "</svg>");
  assert_nothing_is_left();
}
END_TEST

START_TEST(the_program_ends_its_children_when_told_to_stop)
{
  g_autoptr(GSubprocess) program =
      g_subprocess_new(G_SUBPROCESS_FLAGS_NONE, NULL, build_path("src/gui/everest"),
                       write_tangle("m.dot", 100000), NULL);
  pid_t parent = (pid_t)g_ascii_strtoll(g_subprocess_get_identifier(program), NULL, 10);
  pid_t child;
  wait_until((child = find_child_of(parent)));
  g_subprocess_send_signal(program, SIGTERM);
  ck_assert(g_subprocess_wait_check(program, NULL, NULL));
  ck_assert_int_eq(kill(child, 0), -1);
}
END_TEST

static void assert_not_saved(const char *reason)
{
  settle();
  AdwMessageDialog *dialog = find_window(ADW_TYPE_MESSAGE_DIALOG);
  ck_assert_ptr_nonnull(dialog);
  assert_contains(adw_message_dialog_get_body(dialog), reason);
  gtk_window_destroy(GTK_WINDOW(dialog));
  assert_nothing_is_left();
}

/* Without an assertion: Check writes each one to a file. */
static void finish_jobs(void)
{
  while (!everest_runners_are_idle())
    spin();
}

/* The window stores its settings on a timeout, which must not expire while writing fails. */
static GtkWidget *show_verdict_with_stored_settings(void)
{
  EverestWindow *window = open_window();
  GtkWidget *page = show_verdict(window);
  GSource *timeout = g_main_context_find_source_by_user_data(nullptr, window);
  if (timeout)
    g_source_set_ready_time(timeout, 0);
  wait_until(!g_main_context_find_source_by_user_data(nullptr, window));
  return page;
}

START_TEST(a_full_disk_leaves_the_old_file)
{
  static const char *const names[] = {"old.html", "old.csv", "old.xml", "old.svg", "old.png"};
  GtkWidget *page = show_verdict_with_stored_settings();
  gpointer exporter = find_widget(page, "exporter");
  gpointer pane = find_widget(page, "pane");
  const char *name = write_file(names[_i], "as it was");
  struct rlimit usual;
  getrlimit(RLIMIT_FSIZE, &usual);
  signal(SIGXFSZ, SIG_IGN);
  setrlimit(RLIMIT_FSIZE, &(struct rlimit){20, usual.rlim_max});
  if (_i < 3)
    everest_exporter_write(exporter, name + strlen("old."), name);
  else
    everest_graph_pane_export(pane, name);
  finish_jobs();
  setrlimit(RLIMIT_FSIZE, &usual);
  assert_not_saved(g_strerror(EFBIG));
  g_autofree char *text = read_file(name);
  ck_assert_str_eq(text, "as it was");
}
END_TEST

START_TEST(a_read_only_folder_is_told)
{
  gpointer exporter = find_widget(show_verdict_with_stored_settings(), "exporter");
  ck_assert_int_eq(g_mkdir("locked", 0555), 0);
  uid_t user = geteuid();
  ck_assert(user != 0 || seteuid(NOBODY) == 0);
  everest_exporter_write(exporter, "csv", "locked/marks.csv");
  finish_jobs();
  ck_assert_int_eq(seteuid(user), 0);
  assert_not_saved(g_strerror(EACCES));
  ck_assert_int_eq(g_rmdir("locked"), 0);
}
END_TEST

void everest_add_tests(TCase *tests)
{
  use_display(tests);
  tcase_add_loop_test(tests, the_window_outlives_graphviz, 0, 2);
  tcase_add_test(tests, a_thousand_quick_clicks_on_verify_and_cancel);
  tcase_add_loop_test(tests, the_window_closes_in_the_middle_of_a_job, 0, G_N_ELEMENTS(jobs));
  tcase_add_test(tests, the_program_ends_its_children_when_told_to_stop);
  tcase_add_loop_test(tests, a_full_disk_leaves_the_old_file, 0, 5);
  tcase_add_test(tests, a_read_only_folder_is_told);
}
