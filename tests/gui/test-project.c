#include "gui/driver.h"
#include "gui/project/project-menu.h"
#include "options/project.h"

#include <glib/gstdio.h>

#define HEADER "[project]\nversion=1\n"
#define PAIR "# Lab 1\n\n" HEADER "model=./s.aut\nimplementation=./r.aut\nioco.tests=3\n"

static EverestWindow *window;
static EverestSession *session;
static char *project_path;

static void start_window(void)
{
  window = open_window();
  session = everest_window_get_session(window);
}

static const char *get_field(const char *key)
{
  return everest_fields_get(everest_session_get_fields(session), key);
}

/* Starts a window, and opens `text` as lab/p.everest. */
static void open_project(const char *text)
{
  write_file("lab/s.aut", "des (0, 2, 2)\n(0, ?a, 1)\n(1, !x, 0)\n");
  write_file("lab/r.aut", "des (0, 2, 2)\n(0, ?a, 1)\n(1, !y, 0)\n");
  project_path = g_canonicalize_filename(write_file("lab/p.everest", text), nullptr);
  start_window();
  g_autoptr(GPtrArray) paths = everest_strings_new();
  g_ptr_array_add(paths, g_strdup(project_path));
  everest_window_open(window, paths);
  settle();
}

static void activate_action(const char *name)
{
  ck_assert(gtk_widget_activate_action(GTK_WIDGET(window), name, nullptr));
  settle();
}

static AdwMessageDialog *find_dialog(void)
{
  return find_window(ADW_TYPE_MESSAGE_DIALOG);
}

static GtkWidget *find_button(GtkWidget *widget, const char *label)
{
  if (GTK_IS_BUTTON(widget) && gtk_widget_get_mapped(widget) &&
      g_strcmp0(gtk_button_get_label(GTK_BUTTON(widget)), label) == 0)
    return widget;
  GtkWidget *button = nullptr;
  for (GtkWidget *child = gtk_widget_get_first_child(widget); child && !button;
       child = gtk_widget_get_next_sibling(child))
    button = find_button(child, label);
  return button;
}

static void answer_dialog(const char *heading, const char *response)
{
  AdwMessageDialog *dialog = find_dialog();
  assert_contains(adw_message_dialog_get_heading(dialog), heading);
  g_signal_emit_by_name(
      find_button(GTK_WIDGET(dialog), adw_message_dialog_get_response_label(dialog, response)),
      "clicked");
  settle();
}

static void assert_project_text(const char *expected)
{
  g_autofree char *text = read_file(project_path);
  ck_assert_str_eq(text, expected);
}

#define assert_title(expected) ck_assert_str_eq(gtk_window_get_title(GTK_WINDOW(window)), expected)

START_TEST(a_project_is_opened_changed_and_saved)
{
  open_project(PAIR);
  ck_assert_ptr_null(find_dialog());
  assert_title("p.everest — Everest");
  GtkWidget *tab = show_tab(window, "ioco");
  activate_action("win.primary");
  wait_for_text(tab, "Does not conform");
  gtk_spin_button_set_value(find_widget(tab, "tests"), 5);
  assert_title("• p.everest — Everest");
  activate_action("win.save-project");
  assert_title("p.everest — Everest");
  assert_project_text("# Lab 1\n\n" HEADER "model=./s.aut\nimplementation=./r.aut\nioco.tests=5\n");
}
END_TEST

START_TEST(opening_lists_missing_files_problems_and_commands_and_runs_nothing)
{
  open_project(HEADER "model=gone.aut\nioco.test=3\nlive.command=touch <b>started</b> started\n");
  const char *notes = shown_text(find_dialog());
  assert_contains(notes, "lab/gone.aut");
  assert_contains(notes, "did you mean “ioco.tests”?");
  assert_contains(notes, "touch <b>started</b> started");
  answer_dialog("Opened “p.everest”", "close");
  show_tab(window, "suite");
  ck_assert_str_eq(get_field("suite.target"), "1");
  ck_assert(!g_file_test("started", G_FILE_TEST_EXISTS));
}
END_TEST

START_TEST(output_paths_need_consent_and_survive_a_save)
{
  open_project(PAIR "live.log=./notes.txt\n");
  assert_contains(shown_text(find_dialog()), "lab/notes.txt");
  answer_dialog("Opened", _i ? "use-outputs" : "close");
  ck_assert_int_eq(g_str_has_suffix(get_field("live.log"), "lab/notes.txt"), _i);
  assert_title("p.everest — Everest");
  set_field(session, "ioco.uioco", "true");
  activate_action("win.save-project");
  assert_project_text(PAIR "live.log=./notes.txt\nioco.uioco=true\n");
}
END_TEST

START_TEST(a_project_that_is_dropped_on_the_window_opens)
{
  start_window();
  g_autoptr(GFile) file = g_file_new_for_path(write_file("p.everest", HEADER "ioco.tests=3\n"));
  g_auto(GValue) files = G_VALUE_INIT;
  g_value_take_boxed(g_value_init(&files, GDK_TYPE_FILE_LIST),
                     gdk_file_list_new_from_array(&file, 1));
  g_autoptr(GListModel) controllers = gtk_widget_observe_controllers(GTK_WIDGET(window));
  for (guint i = 0; i < g_list_model_get_n_items(controllers); i++) {
    g_autoptr(GObject) controller = g_list_model_get_item(controllers, i);
    gboolean is_accepted = false;
    if (GTK_IS_DROP_TARGET(controller))
      g_signal_emit_by_name(controller, "drop", &files, 0.0, 0.0, &is_accepted);
  }
  settle();
  ck_assert_str_eq(get_field("ioco.tests"), "3");
}
END_TEST

START_TEST(a_recent_project_opens_by_its_path)
{
  open_project(PAIR);
  open_example(window, "mealy");
  ck_assert(
      gtk_widget_activate_action(GTK_WIDGET(window), "win.open-project-path", "^ay", project_path));
  settle();
  assert_title("p.everest — Everest");
}
END_TEST

START_TEST(a_later_version_is_refused)
{
  open_project("[project]\nversion=2\nmodel=s.aut\n");
  assert_contains(shown_text(find_dialog()), "has version 2");
  ck_assert_str_eq(get_field("model"), "");
  assert_title("Everest");
}
END_TEST

START_TEST(a_refused_project_does_not_ask_to_discard_work)
{
  open_project(PAIR);
  set_field(session, "ioco.uioco", "true");
  everest_project_menu_open(find_widget(window, "project"), "missing.everest");
  settle();
  answer_dialog("Project Not Opened", "close");
  assert_title("• p.everest — Everest");

  everest_project_menu_open(find_widget(window, "project"), project_path);
  settle();
  answer_dialog("Save the Project?", "save");
  ck_assert_str_eq(get_field("ioco.uioco"), "true");
  assert_title("p.everest — Everest");
}
END_TEST

START_TEST(a_project_changed_on_disk_is_replaced_only_on_request)
{
  open_project(PAIR);
  write_file(project_path, HEADER);
  activate_action("win.save-project");
  answer_dialog("Replace", "cancel");
  assert_project_text(HEADER);
  activate_action("win.save-project");
  answer_dialog("Replace", "replace");
  assert_project_text(PAIR);
}
END_TEST

START_TEST(closing_asks_about_a_modified_project_which_resumes_at_the_next_start)
{
  open_project(PAIR);
  set_field(session, "ioco.uioco", "true");
  activate_action("window.close");
  answer_dialog("Save the Project?", "cancel");
  activate_action("window.close");
  answer_dialog("Save the Project?", _i ? "save" : "discard");
  ck_assert_ptr_null(find_window(EVEREST_TYPE_WINDOW));
  assert_project_text(_i ? PAIR "ioco.uioco=true\n" : PAIR);

  start_window();
  everest_window_resume_project(window);
  settle();
  assert_title("p.everest — Everest");
  ck_assert_str_eq(get_field("ioco.uioco"), _i ? "true" : "");
  GMenuModel *recent = G_MENU_MODEL(
      gtk_widget_get_template_child(GTK_WIDGET(window), EVEREST_TYPE_WINDOW, "recent_projects"));
  g_autofree char *label = nullptr;
  ck_assert_int_eq(g_menu_model_get_n_items(recent), 1);
  g_menu_model_get_item_attribute(recent, 0, "label", "s", &label);
  ck_assert_str_eq(label, "p.everest — lab");
}
END_TEST

START_TEST(closing_asks_about_the_project_once_a_new_model_has_a_path)
{
  open_project(HEADER "model=./s.aut\n");
  ck_assert(gtk_widget_activate_action(show_tab(window, "configuration"), "page.new", "(us)",
                                       EVEREST_ROLE_IUT, "copy"));
  settle();
  activate_action("window.close");
  answer_dialog("implementation.aut", "save");
  accept_save_dialog("copy.aut");
  answer_dialog("Save the Project?", "save");
  ck_assert_ptr_null(find_window(EVEREST_TYPE_WINDOW));
  assert_project_text(HEADER "model=./s.aut\nimplementation=./copy.aut\n");
}
END_TEST

START_TEST(a_failed_save_keeps_the_window_open)
{
  open_project(PAIR);
  set_field(session, "live.reset", "a\nb");
  activate_action("window.close");
  answer_dialog("Save the Project?", "save");
  answer_dialog("Not Saved", "close");
  assert_title("• p.everest — Everest");
}
END_TEST

START_TEST(an_example_asks_before_it_replaces_a_setup)
{
  start_window();
  open_example(window, "published-1");
  open_example(window, "published-2");
  ck_assert_ptr_null(find_dialog());
  set_field(session, "language.desirable", "ab");
  if (_i) {
    activate_action("window.close");
    start_window();
  }
  open_example(window, "mealy");
  answer_dialog("Save the Project?", "cancel");
  ck_assert_str_eq(get_field("language.desirable"), "ab");
  open_example(window, "mealy");
  answer_dialog("Save the Project?", "discard");
  ck_assert_str_eq(get_field("language.desirable"), "");
  assert_title("login.dot — Everest");
}
END_TEST

START_TEST(an_example_opens_after_the_project_is_saved)
{
  open_project(PAIR);
  set_field(session, "ioco.uioco", "true");
  open_example(window, "mealy");
  answer_dialog("Save the Project?", "save");
  assert_project_text(PAIR "ioco.uioco=true\n");
  assert_title("login.dot — Everest");
}
END_TEST

/* A widget that is bound to a key outside the tables would be missing from projects. */
START_TEST(every_bound_field_is_a_project_key)
{
  start_window();
  const GPtrArray *names = everest_fields_get_bound_names(everest_session_get_fields(session));
  ck_assert_uint_ge(names->len, 46);
  for (guint i = 0; i < names->len; i++)
    ck_assert_msg(everest_stored_field_find(names->pdata[i]), "%s", (char *)names->pdata[i]);
}
END_TEST

START_TEST(every_example_saves_as_a_project_that_reads_back)
{
  start_window();
  const GPtrArray *examples = everest_examples_get();
  g_autofree char *path = g_canonicalize_filename("example.everest", nullptr);
  for (guint i = 0; i < examples->len; i++) {
    const EverestExample *example = examples->pdata[i];
    open_example(window, example->id);
    g_remove(path);
    everest_project_menu_save_to(find_widget(window, "project"), path);
    settle();
    g_autoptr(EverestProject) project = everest_project_load(path, nullptr, nullptr);
    ck_assert_msg(everest_stored_fields_equal(project->fields, example->fields), "%s",
                  project->text);
  }
}
END_TEST

void everest_add_tests(TCase *tests)
{
  use_display(tests);
  tcase_add_test(tests, a_project_is_opened_changed_and_saved);
  tcase_add_test(tests, opening_lists_missing_files_problems_and_commands_and_runs_nothing);
  tcase_add_loop_test(tests, output_paths_need_consent_and_survive_a_save, 0, 2);
  tcase_add_test(tests, a_project_that_is_dropped_on_the_window_opens);
  tcase_add_test(tests, a_recent_project_opens_by_its_path);
  tcase_add_test(tests, a_later_version_is_refused);
  tcase_add_test(tests, a_refused_project_does_not_ask_to_discard_work);
  tcase_add_test(tests, a_project_changed_on_disk_is_replaced_only_on_request);
  tcase_add_loop_test(tests, closing_asks_about_a_modified_project_which_resumes_at_the_next_start,
                      0, 2);
  tcase_add_test(tests, closing_asks_about_the_project_once_a_new_model_has_a_path);
  tcase_add_test(tests, a_failed_save_keeps_the_window_open);
  tcase_add_loop_test(tests, an_example_asks_before_it_replaces_a_setup, 0, 2);
  tcase_add_test(tests, an_example_opens_after_the_project_is_saved);
  tcase_add_test(tests, every_bound_field_is_a_project_key);
  tcase_add_test(tests, every_example_saves_as_a_project_that_reads_back);
}
