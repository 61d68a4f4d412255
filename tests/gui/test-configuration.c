/* The first tab, and what the window keeps. */
#include "gui/configuration/label-window.h"
#include "gui/driver.h"
#include "gui/examples.h"
#include "gui/trail/chart-jobs.h"

static void type_path(EverestWindow *window, const char *field, const char *path)
{
  GtkWidget *entry = find_widget(find_widget(window, field), "entry");
  gtk_editable_set_text(GTK_EDITABLE(entry), path);
  g_signal_emit_by_name(entry, "activate");
  settle();
}

START_TEST(bad_input_shows_beside_its_field)
{
  EverestWindow *window = open_window();
  assert_contains(text_of(show_tab(window, "ioco"), "banner"), "Choose a model");
  show_tab(window, "configuration");
  type_path(window, "model_field", "<b>missing.aut");
  assert_contains(text_of(window, "model_field/error"), "<b>missing.aut");
  type_path(window, "iut_field",
            write_file("bad.aut", "des (0,2,2)\n(0,?a,1)\nnonsense\n(1,!x,0)\n"));
  assert_contains(text_of(window, "iut_field/error"), "bad.aut:3:");
  type_path(window, "model_field",
            write_file("binary.aut", "\x7f"
                                     "ELF\x02\xff\xfe"));
  assert_contains(text_of(window, "model_field/error"), "binary.aut");

  GtkWidget *page = show_tab(window, "ioco");
  ck_assert(!gtk_widget_is_sensitive(find_widget(page, "verify")));
  assert_contains(text_of(page, "banner"), "The model could not be read");
}
END_TEST

static void set_kind(gpointer table, guint row, guint button)
{
  GtkWidget *item = gtk_widget_get_first_child(find_widget(table, "list"));
  for (; row > 0; row--)
    item = gtk_widget_get_next_sibling(item);
  GtkWidget *choice =
      gtk_widget_get_first_child(gtk_widget_get_last_child(gtk_widget_get_first_child(item)));
  for (; button > 0; button--)
    choice = gtk_widget_get_next_sibling(choice);
  g_signal_emit_by_name(choice, "clicked");
  settle();
}

START_TEST(labels_get_their_direction)
{
  EverestWindow *window = open_window();
  type_path(window, "model_field",
            write_file("m.aut", "des (0,3,3)\n(0,coin,1)\n(1,log,2)\n(2,tea,0)\n"));
  ck_assert_str_eq(text_of(window, "model_field/error"),
                   "m.aut: these labels have no direction: coin, log, tea\n");

  click(window, "model_card/read_as_lts");
  settle();
  ck_assert_str_eq(text_of(window, "partition"), "Labels\ncoin, log, tea\n");
  assert_contains(text_of(show_tab(window, "ioco"), "banner"), "ioco needs inputs and outputs");

  show_tab(window, "configuration");
  gtk_drop_down_set_selected(find_widget(window, "labels/lts"), 0);
  gtk_drop_down_set_selected(find_widget(window, "labels/mode"), 1);
  gtk_editable_set_text(find_widget(window, "manual/inputs"), "\"coin");
  settle();
  ck_assert_str_ne(text_of(window, "inputs-field/error"), "");
  ck_assert_str_eq(text_of(window, "model_field/error"), "");
  gtk_editable_set_text(find_widget(window, "manual/inputs"), "coin");
  settle();
  ck_assert_str_eq(text_of(window, "partition"),
                   "Input labels\n?coin\nOutput labels\n!log, !tea\n");

  click(window, "labels/table");
  settle();
  set_kind(find_window(EVEREST_TYPE_LABEL_WINDOW), 1, 2);
  ck_assert_str_eq(text_of(window, "partition"),
                   "Input labels\n?coin\nOutput labels\n!tea\nInternal\nlog\n");

  GtkWidget *table = find_window(EVEREST_TYPE_LABEL_WINDOW);
  gtk_editable_set_text(find_widget(table, "filter"), "O");
  wait_for_text(table, "Set all 2 labels to");
  g_signal_emit_by_name(gtk_widget_get_first_child(find_widget(table, "bulk_buttons")), "clicked");
  settle();
  ck_assert_str_eq(text_of(window, "partition"),
                   "Input labels\n?coin, ?log\nOutput labels\n!tea\n");
  gtk_editable_set_text(find_widget(table, "filter"), "log");
  wait_for_text(table, "Set 1 label to");
  settle();
  set_kind(table, 0, 1);
  ck_assert_str_eq(text_of(window, "partition"),
                   "Input labels\n?coin\nOutput labels\n!log, !tea\n");
}
END_TEST

START_TEST(components_are_composed_and_swapped)
{
  EverestWindow *window = open_window();
  open_example(window, "transmitter-deadlock");
  assert_contains(text_of(window, "warnings"), "Deadlock after");
  assert_contains(text_of(window, "model_card/summary"), "states");
  const char *summary = text_of(window, "model_card/summary");
  click(window, "swap");
  settle();
  ck_assert_str_eq(text_of(window, "iut_card/summary"), summary);
}
END_TEST

static void drop(GtkWidget *widget, const char *path)
{
  g_autoptr(GFile) file = g_file_new_for_path(path);
  g_auto(GValue) files = G_VALUE_INIT;
  g_value_take_boxed(g_value_init(&files, GDK_TYPE_FILE_LIST),
                     gdk_file_list_new_from_array(&file, 1));
  g_autoptr(GListModel) controllers = gtk_widget_observe_controllers(widget);
  gboolean taken = FALSE;
  for (guint i = 0; i < g_list_model_get_n_items(controllers); i++) {
    g_autoptr(GObject) controller = g_list_model_get_item(controllers, i);
    if (GTK_IS_DROP_TARGET(controller))
      g_signal_emit_by_name(controller, "drop", &files, 0.0, 0.0, &taken);
  }
  ck_assert(taken);
  settle();
}

START_TEST(dropped_files_find_their_place)
{
  EverestWindow *window = open_window();
  EverestSession *session = everest_window_get_session(window);
  drop(GTK_WIDGET(window), source_path("examples/published/s.aut"));
  drop(GTK_WIDGET(window), source_path("examples/published/r.aut"));
  ck_assert_str_eq(everest_session_get_name(session, EVEREST_ROLE_MODEL), "s.aut");
  drop(find_widget(window, "model_card"), source_path("examples/published/q.aut"));
  ck_assert_str_eq(everest_session_get_name(session, EVEREST_ROLE_MODEL), "q.aut");
  ck_assert_str_eq(everest_session_get_name(session, EVEREST_ROLE_IUT), "r.aut");
}
END_TEST

START_TEST(every_example_opens)
{
  EverestSession *session = new_session();
  const GPtrArray *examples = everest_examples_get();
  ck_assert_uint_gt(examples->len, 5);
  for (guint i = 0; i < examples->len; i++) {
    everest_example_apply(examples->pdata[i], everest_session_get_fields(session));
    settle();
    if (!everest_session_needs_slices(session))
      assert_no_error(everest_session_get_error(session, EVEREST_ROLE_MODEL));
    assert_no_error(everest_session_get_error(session, EVEREST_ROLE_IUT));
  }
}
END_TEST

START_TEST(files_options_and_size_come_back)
{
  EverestWindow *window = open_window();
  open_example(window, "published-2");
  gtk_window_set_default_size(GTK_WINDOW(window), 1200, 700);
  wait_until(gtk_widget_get_height(GTK_WIDGET(window)) > 660);
  gtk_window_close(GTK_WINDOW(window));
  settle();

  window = everest_window_new(NULL);
  int width, height;
  gtk_window_get_default_size(GTK_WINDOW(window), &width, &height);
  ck_assert(width == 1200 && height == 700);
  settle();
  EverestSession *session = everest_window_get_session(window);
  ck_assert_str_eq(everest_session_get_name(session, EVEREST_ROLE_IUT), "q.aut");
  ck_assert_ptr_nonnull(everest_session_get_model(session, EVEREST_ROLE_IUT));
  ck_assert_str_eq(gtk_editable_get_text(find_widget(window, "language/desirable/entry")),
                   "(a|b)*ax");
  g_auto(GStrv) recent = everest_session_get_recent_files(session);
  ck_assert_uint_eq(g_strv_length(recent), 2);
}
END_TEST

void everest_add_tests(TCase *tests)
{
  use_display(tests);
  tcase_add_test(tests, bad_input_shows_beside_its_field);
  tcase_add_test(tests, labels_get_their_direction);
  tcase_add_test(tests, components_are_composed_and_swapped);
  tcase_add_test(tests, dropped_files_find_their_place);
  tcase_add_test(tests, every_example_opens);
  tcase_add_test(tests, files_options_and_size_come_back);
}
