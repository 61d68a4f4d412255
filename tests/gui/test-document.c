/* Nothing that the user typed is lost, and no job reads a stale file. */
#include "gui/driver.h"
#include "gui/editor/document.h"
#include "gui/graph/canvas.h"

#define BYTE_ORDER_MARK "\xef\xbb\xbf"
#define ORIGINAL "des (a, 1, 2)\n(a, ?x, b)\n"
#define EDITED "des (a, 2, 2)\n(a, ?x, b)\n(b, !y, a)\n"
#define EXTERNAL "des (a, 1, 2)\n(a, ?z, b)\n"

static EverestWindow *window;
static EverestSession *session;

static EverestDocument *get_document(void)
{
  return everest_session_get_document(session, EVEREST_ROLE_MODEL);
}

static void open_editor(const char *path)
{
  window = open_window();
  session = everest_window_get_session(window);
  set_field(session, "model", path);
  click(window, "model_card/edit");
  settle();
}

static void insert_text(int line, const char *text)
{
  GtkTextBuffer *buffer = GTK_TEXT_BUFFER(get_document()->buffer);
  GtkTextIter iter;
  gtk_text_buffer_get_iter_at_line(buffer, &iter, line);
  gtk_text_buffer_insert_interactive(buffer, &iter, text, -1, true);
  settle();
}

static void open_and_edit(void)
{
  open_editor(write_file("m.aut", ORIGINAL));
  insert_text(2, "(b, !y, a)\n");
}

static void answer_dialog(const char *heading, const char *response)
{
  wait_until(find_window(ADW_TYPE_MESSAGE_DIALOG));
  AdwMessageDialog *dialog = find_window(ADW_TYPE_MESSAGE_DIALOG);
  assert_contains(adw_message_dialog_get_heading(dialog), heading);
  ck_assert(adw_message_dialog_has_response(dialog, response));
  adw_message_dialog_response(dialog, response);
  gtk_window_destroy(GTK_WINDOW(dialog));
  settle();
}

static void assert_file(const char *path, const char *expected)
{
  g_autofree char *text = read_file(path);
  ck_assert_str_eq(text, expected);
}

static void increment(gpointer count)
{
  ++*(int *)count;
}

START_TEST(replacing_an_edited_model_asks_first)
{
  open_and_edit();
  set_field(session, "model", write_file("other.aut", EXTERNAL));
  answer_dialog("Save “m.aut”?", "cancel");
  ck_assert_str_eq(everest_fields_get(everest_session_get_fields(session), "model"), "m.aut");
  ck_assert_str_eq(get_document()->text->str, EDITED);
  assert_file("m.aut", ORIGINAL);

  set_field(session, "model", "other.aut");
  answer_dialog("Save", "save");
  assert_file("m.aut", EDITED);
  ck_assert_str_eq(everest_session_get_name(session, EVEREST_ROLE_MODEL), "other.aut");
}
END_TEST

START_TEST(confirmation_proceeds_unless_cancelled)
{
  open_and_edit();
  int count = 0;
  everest_session_confirm_models(session, GTK_WIDGET(window), true, increment, &count);
  ck_assert(!adw_message_dialog_has_response(find_window(ADW_TYPE_MESSAGE_DIALOG), "discard"));
  answer_dialog("Save", "cancel");
  ck_assert_int_eq(count, 0);
  everest_session_confirm_models(session, GTK_WIDGET(window), false, increment, &count);
  answer_dialog("Save", "discard");
  ck_assert_int_eq(count, 1);
  ck_assert(!everest_session_has_unsaved_models(session));
  assert_file("m.aut", ORIGINAL);
  ck_assert(!gtk_widget_get_mapped(find_widget(open_window(), "recovery")));
}
END_TEST

static void copy_model(void)
{
  ck_assert(gtk_widget_activate_action(find_widget(window, "draw"), "editor.replace", "(us)",
                                       EVEREST_ROLE_IUT, "copy"));
  settle();
}

START_TEST(an_unedited_copy_of_the_model_is_unsaved_work)
{
  open_and_edit();
  copy_model();
  everest_document_undo(get_document());
  settle();
  ck_assert(everest_session_has_unsaved_models(session));
  set_field(session, "implementation", "m.aut");
  answer_dialog("Save “implementation.aut”?", "cancel");
  assert_file(everest_session_get_paths(session, EVEREST_ROLE_IUT)->pdata[0], EDITED);
}
END_TEST

START_TEST(cancelling_the_second_question_keeps_both_documents)
{
  open_and_edit();
  copy_model();
  int count = 0;
  everest_session_confirm_models(session, GTK_WIDGET(window), false, increment, &count);
  answer_dialog("m.aut", "discard");
  answer_dialog("implementation.aut", _i ? "discard" : "cancel");
  ck_assert_int_eq(count, _i);
  ck_assert_int_eq(everest_session_has_unsaved_models(session), !_i);
  assert_file(everest_session_get_paths(session, EVEREST_ROLE_MODEL)->pdata[0],
              _i ? ORIGINAL : EDITED);
}
END_TEST

START_TEST(an_edited_model_is_reported_without_its_draft_directory)
{
  open_and_edit();
  copy_model();
  ck_assert_str_eq(everest_session_get_model(session, EVEREST_ROLE_MODEL)->path, "m.aut");
  ck_assert_str_eq(everest_session_get_model(session, EVEREST_ROLE_IUT)->path,
                   "implementation.aut");
}
END_TEST

START_TEST(an_edited_chart_finds_its_included_file)
{
  write_file("charts/style.puml", "skinparam monochrome true\n");
  open_editor(write_file("charts/m.puml",
                         "@startuml\n!include style.puml\n[*] --> A\nA --> B : go\n@enduml\n"));
  insert_text(4, "B --> C : stop\n");
  ck_assert_ptr_null(everest_session_get_error(session, EVEREST_ROLE_MODEL));
  ck_assert_uint_eq(everest_session_get_model(session, EVEREST_ROLE_MODEL)->state_count, 3);
}
END_TEST

#define MARKDOWN(lines)                                                                            \
  "# Title\n```mermaid\nstateDiagram\n[*] --> X\n```\n```mermaid\nstateDiagram\n[*] --> A\n" lines \
  "```\nMore text\n"

START_TEST(saving_a_selected_diagram_keeps_the_markdown_file)
{
  write_file("README.md", MARKDOWN(""));
  open_editor("README.md#2");
  ck_assert_str_eq(
      gtk_source_language_get_id(gtk_source_buffer_get_language(get_document()->buffer)),
      "everest-md");
  ck_assert_uint_eq(everest_document_get_cursor_offset(get_document()),
                    strlen("# Title\n```mermaid\nstateDiagram\n[*] --> X\n```\n```mermaid\n"));
  insert_text(8, "A --> B : go\n");
  ck_assert_uint_eq(everest_session_get_model(session, EVEREST_ROLE_MODEL)->state_count, 2);
  click(window, "save");
  assert_file("README.md", MARKDOWN("A --> B : go\n"));
  ck_assert(!g_file_test("README.md#2", G_FILE_TEST_EXISTS));
  write_file("README.md", MARKDOWN("A --> C : stop\n"));
  wait_until(strstr(get_document()->text->str, "stop"));
  ck_assert(everest_document_save(get_document(), "copy.md", nullptr));
  ck_assert_str_eq(get_document()->origin, "copy.md#2");
  assert_file("copy.md", MARKDOWN("A --> C : stop\n"));
}
END_TEST

START_TEST(a_file_that_changed_on_disk_is_not_overwritten_silently)
{
  open_and_edit();
  write_file("m.aut", EXTERNAL);
  click(window, "save");
  answer_dialog("changed on disk", "cancel");
  assert_file("m.aut", EXTERNAL);
  wait_for_text(window, "The file has changed on disk");
  click(window, "revert");
  ck_assert_str_eq(get_document()->text->str, EXTERNAL);
  click(window, "undo");
  click(window, "save");
  assert_file("m.aut", EDITED);

  write_file("m.aut", ORIGINAL);
  wait_until(g_str_equal(get_document()->text->str, ORIGINAL));

  ck_assert_int_eq(unlink("m.aut"), 0);
  wait_until(get_document()->is_modified);
  write_file("m.aut", EXTERNAL);
  wait_until(!get_document()->is_modified);
  ck_assert_str_eq(get_document()->text->str, EXTERNAL);
}
END_TEST

START_TEST(a_draft_is_restored_in_the_next_window)
{
  open_and_edit();
  g_autofree char *draft_directory =
      g_path_get_dirname(everest_draft_get_path(get_document()->draft));
  /* A copy has no lock, like the directory that a killed process leaves. */
  g_autofree char *id = g_uuid_string_random();
  g_autoptr(GDir) directory = g_dir_open(draft_directory, 0, nullptr);
  for (const char *name; (name = g_dir_read_name(directory));) {
    g_autofree char *from = g_build_filename(draft_directory, name, nullptr);
    g_autofree char *to = g_build_filename(everest_get_drafts_directory(), id, name, nullptr);
    g_autofree char *text = read_file(from);
    write_file(to, text);
  }
  write_file("m.aut", BYTE_ORDER_MARK EXTERNAL);

  window = open_window();
  session = everest_window_get_session(window);
  assert_contains(text_of(window, "recovery"), "“m.aut” were recovered");
  click(window, "restore");
  settle();
  ck_assert_str_eq(get_document()->text->str, EDITED);
  ck_assert(!gtk_widget_get_mapped(find_widget(window, "recovery")));
  click(window, "save");
  answer_dialog("changed on disk", "overwrite");
  assert_file("m.aut", BYTE_ORDER_MARK EDITED);
}
END_TEST

START_TEST(jobs_that_take_a_path_read_the_edits)
{
  open_and_edit();
  assert_file(everest_session_get_paths(session, EVEREST_ROLE_MODEL)->pdata[0], EDITED);
  everest_session_swap(session);
  settle();
  assert_file(everest_session_get_paths(session, EVEREST_ROLE_IUT)->pdata[0], EDITED);
  ck_assert_ptr_null(everest_session_get_name(session, EVEREST_ROLE_MODEL));
}
END_TEST

START_TEST(a_composition_follows_an_edited_component)
{
  write_file("a.aut", "des (a, 1, 2)\n(a, !go, b)\n");
  write_file("b.aut", "des (c, 1, 2)\n(c, ?go, d)\n");
  open_editor("a.aut; b.aut");
  gtk_widget_activate_action(find_widget(window, "draw"), "editor.start", "s", "file:1");
  insert_text(2, "(d, !done, c)\n");
  const EverestLts *model = everest_session_get_model(session, EVEREST_ROLE_MODEL);
  ck_assert_uint_ne(everest_alphabet_find(model->alphabet, "!done"), EVEREST_NONE);
}
END_TEST

START_TEST(an_example_is_edited_as_a_copy)
{
  const char *path = source_path("examples/published/s.aut");
  open_editor(path);
  assert_contains(text_of(window, "notice_bar"), "copy of a built-in example");
  g_autoptr(GError) error = nullptr;
  ck_assert(!everest_document_save(get_document(), path, &error));
  assert_error_contains(error, "built-in example");
}
END_TEST

START_TEST(a_large_file_is_read_only)
{
  g_autoptr(GString) text = g_string_new(ORIGINAL);
  g_autofree char *comment = g_strnfill(200, '#');
  while (text->len <= EVEREST_MAX_EDITABLE_BYTES)
    g_string_append_printf(text, "%s\n", comment);
  open_editor(write_file("m.aut", text->str));
  assert_contains(text_of(window, "notice_bar"), "Read-only: the file is larger than 2.0");
  ck_assert(!gtk_text_view_get_editable(find_widget(window, "source")));
  ck_assert(!gtk_widget_is_sensitive(find_widget(window, "save")));
}
END_TEST

START_TEST(saving_keeps_the_byte_order_mark_and_line_ends)
{
  open_editor(write_file("m.aut", BYTE_ORDER_MARK "des (a, 1, 2)\r\n(a, ?x, b)\r\n"));
  const EverestEdit edit = {EVEREST_EDIT_ADD_TRANSITION, {1, EVEREST_NONE}, 0, .value = "!y"};
  ck_assert(everest_document_edit(get_document(), &edit, nullptr));
  click(window, "save");
  assert_file("m.aut", BYTE_ORDER_MARK "des (a, 2, 2)\r\n(a, ?x, b)\r\n(b, !y, a)\r\n");
}
END_TEST

static guint32 find_node(const EverestScene *scene, const char *name)
{
  for (guint32 node = 0; node < scene->nodes.len; node++)
    if (g_str_equal(everest_scene_text(scene, scene->nodes.data[node].words.whole), name))
      return node;
  ck_abort_msg("no node is named %s", name);
}

START_TEST(a_statechart_has_a_live_picture)
{
  open_editor(write_file("m.puml", "@startuml\n[*] --> A\nA --> Busy : go\n@enduml\n"));
  ck_assert_ptr_nonnull(gtk_source_buffer_get_language(get_document()->buffer));
  insert_text(3, "Busy --> Done : stop\n");
  EverestCanvas *canvas = find_widget(window, "graph/canvas");
  wait_until(everest_canvas_get_scene(canvas));
  g_autoptr(EverestScene) scene = everest_scene_ref(everest_canvas_get_scene(canvas));
  ck_assert_uint_eq(scene->about.model_states, 3);

  gtk_widget_grab_focus(GTK_WIDGET(canvas));
  everest_canvas_choose(canvas, find_node(scene, "Done"));
  ck_assert(g_str_has_prefix(
      get_document()->text->str + everest_document_get_cursor_offset(get_document()), "Done"));
  gtk_widget_grab_focus(find_widget(window, "source"));
  GtkTextIter iter = everest_document_get_iter(get_document(), strlen("@startuml\n[*] --> A"));
  gtk_text_buffer_place_cursor(GTK_TEXT_BUFFER(get_document()->buffer), &iter);
  ck_assert_uint_eq(everest_canvas_get_chosen(canvas), find_node(scene, "A"));
}
END_TEST

void everest_add_tests(TCase *tests)
{
  use_display(tests);
  tcase_add_test(tests, replacing_an_edited_model_asks_first);
  tcase_add_test(tests, confirmation_proceeds_unless_cancelled);
  tcase_add_test(tests, an_unedited_copy_of_the_model_is_unsaved_work);
  tcase_add_loop_test(tests, cancelling_the_second_question_keeps_both_documents, 0, 2);
  tcase_add_test(tests, an_edited_model_is_reported_without_its_draft_directory);
  tcase_add_test(tests, an_edited_chart_finds_its_included_file);
  tcase_add_test(tests, saving_a_selected_diagram_keeps_the_markdown_file);
  tcase_add_test(tests, a_file_that_changed_on_disk_is_not_overwritten_silently);
  tcase_add_test(tests, a_draft_is_restored_in_the_next_window);
  tcase_add_test(tests, jobs_that_take_a_path_read_the_edits);
  tcase_add_test(tests, a_composition_follows_an_edited_component);
  tcase_add_test(tests, an_example_is_edited_as_a_copy);
  tcase_add_test(tests, a_large_file_is_read_only);
  tcase_add_test(tests, saving_keeps_the_byte_order_mark_and_line_ends);
  tcase_add_test(tests, a_statechart_has_a_live_picture);
}
