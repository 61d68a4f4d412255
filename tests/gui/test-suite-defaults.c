/* The fourth tab's defaults give no pass that was not shown, and replace no suite unasked. */
#include "gui/input.h"
#include "gui/suites/suite-form.h"
#include "gui/suites/suite-list.h"

constexpr guint ON_THE_FLY = EVEREST_METHOD_COUNT;

static EverestWindow *window;
static EverestSession *session;
static GtkWidget *page;

static void open_page(const char *model, const char *implementation)
{
  window = open_window();
  session = everest_window_get_session(window);
  page = show_tab(window, "suite");
  set_field(session, "model", model);
  set_field(session, "implementation", implementation);
}

static void select_item(const char *id, guint index)
{
  gtk_drop_down_set_selected(find_widget(page, id), index);
  settle();
}

static guint get_method(void)
{
  return gtk_drop_down_get_selected(find_widget(page, "method"));
}

static const char *press_button(const char *id)
{
  click(page, id);
  settle();
  return text_of(page, "banner");
}

static bool has_style(const char *style)
{
  return gtk_widget_has_css_class(find_widget(page, "banner"), style);
}

static void assert_in_view(const char *id)
{
  graphene_rect_t bounds;
  GtkWidget *controls = find_widget(page, "sidebar");
  ck_assert(gtk_widget_compute_bounds(find_widget(page, id), controls, &bounds));
  ck_assert_int_le((int)(bounds.origin.y + bounds.size.height), gtk_widget_get_height(controls));
}

static void set_faulty_server(void)
{
  g_autofree char *program = g_shell_quote(build_path("examples/queue/server"));
  g_autofree char *command = g_strconcat(program, " --bug", nullptr);
  set_field(session, "live.command", command);
}

START_TEST(the_defaults_find_the_bug_of_the_example_server)
{
  open_page(source_path("examples/queue/queue.dot"), "");
  select_item("target", EVEREST_TARGET_COMMAND);
  ck_assert_uint_eq(get_method(), EVEREST_METHOD_COMPLETE);
  set_faulty_server();
  assert_in_view("generate-and-run");
  const char *verdict = press_button("generate-and-run");
  assert_contains(verdict, "Fails");
  ck_assert(has_style("error"));
}
END_TEST

START_TEST(a_multigraph_run_continues_until_the_model_is_covered)
{
  open_page(write_file("s.dot",
                       "digraph { __start0 -> p; p -> q [label=\"a/a\"]; q -> r [label=\"a/a\"]; "
                       "r -> s [label=\"a/a\"]; s -> p [label=\"a/a\"] }"),
            "");
  set_field(session, "suite.target", "1");
  set_field(session, "suite.tests", "1");
  set_field(session, "live.quiescence", "50");
  set_field(session, "live.quiescence-after", "a=5000");
  set_field(session, "live.command", "cat");
  const char *verdict = press_button("generate-and-run");
  assert_contains(verdict, "4 of 4 transitions");
  ck_assert(!has_style("success"));
  ck_assert_ptr_nonnull(
      everest_suite_list_get_outcome(find_widget(page, "results"))->overview->covered);

  set_field(session, "live.command", "sed -u 4s/a/b/");
  verdict = press_button("generate-and-run");
  assert_contains(verdict, "Fails continuation");
  assert_contains(text_of(page, "results"), "continuation");
  gtk_stack_set_visible_child(find_widget(page, "pictures/stack"),
                              find_widget(page, "pictures/test"));
  settle();
  assert_contains(text_of(page, "pictures"), "continuation");
  assert_in_view("generate-and-run");
}
END_TEST

START_TEST(the_method_follows_the_model_until_the_user_selects_one)
{
  open_page("", "");
  select_item("target", EVEREST_TARGET_COMMAND);
  set_field(session, "model", source_path("examples/published/s.aut"));
  ck_assert_uint_eq(get_method(), EVEREST_METHOD_COVER);
  ck_assert(gtk_widget_get_visible(find_widget(page, "format-field")));
  select_item("method", EVEREST_METHOD_MULTIGRAPH);
  ck_assert(!gtk_widget_get_visible(find_widget(page, "format-field")));
  select_item("target", EVEREST_TARGET_ADDRESS);
  ck_assert_uint_eq(get_method(), EVEREST_METHOD_MULTIGRAPH);

  set_field(session, "model", source_path("examples/queue/queue.dot"));
  select_item("target", EVEREST_TARGET_EXPLORED);
  select_item("target_twin", EVEREST_TARGET_COMMAND);
  ck_assert_uint_eq(get_method(), EVEREST_METHOD_COMPLETE);
}
END_TEST

START_TEST(a_restored_target_keeps_the_method)
{
  open_page(source_path("examples/queue/queue.dot"), "");
  set_field(session, "suite.target", "1");
  ck_assert_uint_eq(get_method(), EVEREST_METHOD_MULTIGRAPH);
  select_item("target", EVEREST_TARGET_ADDRESS);
  ck_assert_uint_eq(get_method(), EVEREST_METHOD_COMPLETE);
  assert_in_view("generate-and-run");
  set_field(session, "live.start", "true");
  assert_in_view("generate-and-run");
  open_example(window, "robot-chart");
  AdwMessageDialog *dialog = find_window(ADW_TYPE_MESSAGE_DIALOG);
  adw_message_dialog_response(dialog, "discard");
  gtk_window_destroy(GTK_WINDOW(dialog));
  settle();
  ck_assert_uint_eq(get_method(), EVEREST_METHOD_PURPOSE);
}
END_TEST

START_TEST(an_infinite_model_is_tested_on_the_fly)
{
  open_page("", "");
  everest_fields_set(
      everest_session_get_fields(session), "model",
      write_file("m.lotos",
                 "process P [a_i, b_o] := a_i; (P [a_i, b_o] >> b_o; exit) [] exit endproc"));
  gtk_drop_down_set_selected(find_widget(page, "target"), EVEREST_TARGET_COMMAND);
  ck_assert_uint_eq(get_method(), ON_THE_FLY);
  everest_runner_cancel(everest_session_get_loader(session, EVEREST_ROLE_MODEL));
  settle();
  select_item("target", EVEREST_TARGET_MODEL);
  set_field(session, "suite.method", nullptr);
  select_item("target", EVEREST_TARGET_COMMAND);
  ck_assert_uint_eq(get_method(), ON_THE_FLY);
}
END_TEST

START_TEST(only_a_guarantee_is_green)
{
  open_page(source_path("examples/published/s.aut"), source_path("examples/published/q.aut"));
  press_button("generate-and-run");
  assert_contains(text_of(page, "banner"), "Passes");
  ck_assert(!has_style("success") && !has_style("warning"));
  set_field(session, "suite.whole", "true");
  press_button("generate-and-run");
  ck_assert(has_style("success"));
  assert_in_view("generate-and-run");
}
END_TEST

static const char *write_specification(void)
{
  return write_file("s.aut", "des (0,4,3)\n(0,?a,1)\n(1,!x,0)\n(0,?b,2)\n(2,!y,0)\n");
}

static const char *write_refusing_model(const char *path)
{
  return write_file(path, "des (0,2,2)\n(0,?a,1)\n(1,!x,0)\n");
}

START_TEST(a_refusal_is_amber_unless_it_is_allowed)
{
  static const struct {
    const char *tab, *method, *button;
  } CASES[] = {{"ioco", nullptr, "verify"},
               {"suite", nullptr, "generate-and-run"},
               {"suite", "4", "start-buttons/test"}};
  open_page(write_specification(), write_refusing_model("i.aut"));
  set_field(session, "suite.method", CASES[_i].method);
  page = show_tab(window, CASES[_i].tab);
  const char *verdict = press_button(CASES[_i].button);
  assert_contains(verdict, "Inconclusive");
  ck_assert(has_style("warning"));
  gtk_check_button_set_active(find_widget(page, "allow-refusals"), TRUE);
  settle();
  verdict = press_button(CASES[_i].button);
  assert_contains(verdict, _i == 0 ? "Conforms" : "Passes");
  ck_assert(!has_style("warning"));
}
END_TEST

START_TEST(the_grace_field_reaches_the_run)
{
  open_page(write_file("s.aut", "des (0,2,2)\n(0,?a,1)\n(1,!x,0)\n"), "");
  select_item("target", EVEREST_TARGET_COMMAND);
  set_field(session, "live.command", "cat");
  gtk_expander_set_expanded(find_widget(page, "details"), TRUE);
  settle();
  assert_in_view("generate-and-run");
  gtk_editable_set_text(find_widget(page, "grace"), "700");
  g_autoptr(EverestSuiteOrder) order =
      everest_suite_form_order(find_widget(page, "form"), EVEREST_SUITE_GENERATE_AND_RUN, nullptr);
  ck_assert_uint_eq(order->live.grace_ms, 700);
}
END_TEST

START_TEST(shortcuts_work_while_the_command_has_the_focus)
{
  open_page(write_file("s.aut", "des (0,2,2)\n(0,?a,1)\n(1,!x,0)\n"), "");
  focus_window(window);
  select_item("target", EVEREST_TARGET_COMMAND);
  set_field(session, "live.command", "cat");
  GtkWidget *command = find_widget(page, "command");
  gtk_widget_grab_focus(command);
  GtkWidget *text = gtk_root_get_focus(GTK_ROOT(window));
  gtk_widget_activate_action(command, "win.primary", nullptr);
  ck_assert(!gtk_widget_is_sensitive(command));
  ck_assert(!gtk_widget_has_focus(text));
  wait_for_text(find_widget(page, "banner"), "Fails");
  ck_assert_ptr_eq(gtk_root_get_focus(GTK_ROOT(window)), text);

  press_keys("ctrl+e");
  ck_assert(!gtk_widget_get_mapped(page));
  ck_assert_ptr_nonnull(everest_session_get_document(session, EVEREST_ROLE_MODEL));
}
END_TEST

START_TEST(every_entry_of_a_directory_is_graded_or_named)
{
  write_refusing_model("solutions/ana.aut");
  write_file("solutions/notes.txt", "Not a model.\n");
  open_page(write_specification(), "solutions");
  press_button("generate-and-run");
  assert_contains(text_of(page, "warnings"), "not a model: notes.txt");
  write_file("solutions/bruno.txt", "digraph { __start0 -> p; p -> p [label=\"a/x\"] }\n");
  wait_for_text(page, "Inconclusive: 2.");
  page = show_tab(window, "ioco");
  const char *verdict = press_button("verify");
  assert_contains(verdict, "Inconclusive: 2.");
  assert_contains(text_of(page, "warnings"), "not a model: notes.txt");
  ck_assert(has_style("warning"));
  write_file("solutions/bruno.txt",
             "digraph { __start0 -> p; p -> p [label=\"a/x\"]; p -> p [label=\"b/y\"] }\n");
  page = show_tab(window, "suite");
  wait_for_text(page, "1 of 2 implementations passes.");
}
END_TEST

static void answer_dialog(const char *response)
{
  AdwMessageDialog *dialog = find_window(ADW_TYPE_MESSAGE_DIALOG);
  ck_assert_ptr_nonnull(dialog);
  assert_contains(adw_message_dialog_get_body(dialog), "already holds a suite");
  adw_message_dialog_response(dialog, response);
  gtk_window_destroy(GTK_WINDOW(dialog));
  settle();
}

static void open_page_with_saved_suite(void)
{
  g_auto(CliRun) run =
      run_cli("generate", write_specification(), "--method", "cover", "--out", "suite");
  assert_status(run, 0);
  open_page(source_path("examples/published/s.aut"), source_path("examples/published/q.aut"));
}

START_TEST(a_remembered_suite_is_replaced_only_after_confirmation)
{
  const char *button = _i ? "generate-and-run" : "generate";
  open_page_with_saved_suite();
  set_field(session, "suite.out", "suite");
  press_button(button);
  answer_dialog("cancel");
  ck_assert(g_file_test("suite/suite.jsonl", G_FILE_TEST_EXISTS));
  press_button(button);
  answer_dialog("replace");
  ck_assert(!g_file_test("suite/suite.jsonl", G_FILE_TEST_EXISTS));
  ck_assert(g_file_test("suite/multigraph.aut", G_FILE_TEST_EXISTS));
  press_button(button);
  ck_assert_ptr_null(find_window(ADW_TYPE_MESSAGE_DIALOG));
}
END_TEST

START_TEST(a_chosen_directory_needs_no_confirmation)
{
  open_page_with_saved_suite();
  gtk_editable_set_text(find_widget(page, "form/out/entry"), "suite");
  press_button("generate");
  ck_assert_ptr_null(find_window(ADW_TYPE_MESSAGE_DIALOG));
  ck_assert(g_file_test("suite/multigraph.aut", G_FILE_TEST_EXISTS));
}
END_TEST

void everest_add_tests(TCase *tests)
{
  use_display(tests);
  tcase_add_test(tests, the_defaults_find_the_bug_of_the_example_server);
  tcase_add_test(tests, a_multigraph_run_continues_until_the_model_is_covered);
  tcase_add_test(tests, the_method_follows_the_model_until_the_user_selects_one);
  tcase_add_test(tests, a_restored_target_keeps_the_method);
  tcase_add_test(tests, an_infinite_model_is_tested_on_the_fly);
  tcase_add_test(tests, only_a_guarantee_is_green);
  tcase_add_loop_test(tests, a_refusal_is_amber_unless_it_is_allowed, 0, 3);
  tcase_add_test(tests, the_grace_field_reaches_the_run);
  tcase_add_test(tests, shortcuts_work_while_the_command_has_the_focus);
  tcase_add_test(tests, every_entry_of_a_directory_is_graded_or_named);
  tcase_add_loop_test(tests, a_remembered_suite_is_replaced_only_after_confirmation, 0, 2);
  tcase_add_test(tests, a_chosen_directory_needs_no_confirmation);
}
