/* The window's options: agreement with the command line, and the settings of version 1. */
#include "gui/driver.h"
#include "gui/suites/suite-form.h"
#include "gui/widgets/file-field.h"

static EverestWindow *window;
static EverestSession *session;

#define ECHO_MODEL "des (0,2,2)\n(0,?a,1)\n(1,!a,0)\n"

static GtkWidget *open_tab(const char *tab)
{
  window = open_window();
  session = everest_window_get_session(window);
  set_field(session, "model", write_file("echo.aut", ECHO_MODEL));
  return show_tab(window, tab);
}

static void assert_documented_default(const char *command, const char *name, const char *value)
{
  g_auto(CliRun) help = run_cli(command, "--help");
  g_autofree char *pattern = g_strdup_printf("--%s=.*\\(default: %s\\)", name, value);
  ck_assert_msg(g_regex_match_simple(pattern, help.out, 0, 0), "%s: %s", command, pattern);
}

static const struct {
  const char *field, *method_index, *command, *argument;
  bool documents_default;
} NUMBER_FIELDS[] = {
    {"suite.max-states", "0", "generate", "--method=multigraph", false},
    {"suite.tests", "0", "generate", "--method=multigraph", true},
    {"suite.extra-states", "1", "generate", "--method=complete", true},
    {"suite.depth", "2", "generate", "--method=cover", true},
    {"live.steps", "4", "test", "--command=cat", true},
    {"live.seed", "4", "test", "--command=cat", false},
    {"live.quiescence", "4", "test", "--command=cat", true},
    {"live.startup", "4", "test", "--command=cat", true},
    {"live.jobs", "4", "test", "--command=cat", false},
};

/* The message states both bounds, so equal messages mean equal ranges. */
START_TEST(an_entry_has_the_range_and_default_of_its_option)
{
  GtkWidget *page = open_tab("suite");
  const char *name = strchr(NUMBER_FIELDS[_i].field, '.') + 1;
  set_field(session, "suite.target", "1");
  set_field(session, "live.command", "cat");
  set_field(session, "suite.method", NUMBER_FIELDS[_i].method_index);
  set_field(session, NUMBER_FIELDS[_i].field, "-1");
  gtk_widget_activate_action(page, "page.primary", nullptr);
  settle();

  g_autofree char *option = g_strdup_printf("--%s=-1", name);
  g_auto(CliRun) run =
      run_cli(NUMBER_FIELDS[_i].command, "echo.aut", NUMBER_FIELDS[_i].argument, option);
  assert_status(run, 2);
  assert_contains(run.err, "“-1” is not a whole number from");
  GtkEntry *entry = find_widget(find_widget(page, "form"), name);
  g_autofree char *field_id = g_strconcat(name, "-field", nullptr);
  assert_contains(text_of(page, field_id), strstr(run.err, "“-1”"));
  if (NUMBER_FIELDS[_i].documents_default)
    assert_documented_default(NUMBER_FIELDS[_i].command, name,
                              gtk_entry_get_placeholder_text(entry));
}
END_TEST

START_TEST(the_test_case_count_has_the_range_and_default_of_its_option)
{
  const char *command = _i ? "lang" : "ioco";
  GtkSpinButton *spin = find_widget(open_tab(_i ? "language" : "ioco"), "tests");
  assert_documented_default(command, "tests", gtk_editable_get_text(GTK_EDITABLE(spin)));
  double minimum, maximum;
  gtk_spin_button_get_range(spin, &minimum, &maximum);
  g_autofree char *expected =
      g_strdup_printf("from %s to %s\n", everest_count((guint64)minimum).text,
                      everest_count((guint64)maximum).text);
  g_auto(CliRun) run = run_cli(command, "echo.aut", "echo.aut", "--tests=0");
  assert_contains(run.err, expected);
}
END_TEST

START_TEST(verify_uses_the_count_on_screen_if_the_stored_one_is_out_of_range)
{
  GtkWidget *page = open_tab("ioco");
  set_field(session, "implementation", "echo.aut");
  set_field(session, "ioco.tests", "0");
  click(page, "verify");
  settle();
  assert_contains(text_of(page, "banner"), "Conforms");
}
END_TEST

/* Every field of version 1, as it wrote them, with the tab and the id of its control. */
static const struct {
  const char *field, *value, *tab, *id;
} VERSION_1[] = {
    {"model", "echo.aut", "configuration", "model_field"},
    {"implementation", "echo.aut", "configuration", "iut_field"},
    {"implementation.compose", "true", "configuration", "compose"},
    {"labels.lts", "1", "configuration", "lts"},
    {"labels.manual", "1", "configuration", "mode"},
    {"labels.inputs", "a", "configuration", "manual/inputs"},
    {"labels.outputs", "x, y", "configuration", "manual/outputs"},
    {"labels.internal", "step", "configuration", "manual/internal"},
    {"labels.silent", "none", "configuration", "manual/silent"},
    {"labels.io", "echo.io", "configuration", "manual/io"},
    {"ioco.tests", "7", "ioco", "tests"},
    {"ioco.uioco", "true", "ioco", "uioco"},
    {"ioco.input-enable", "true", "ioco", "input-enable"},
    {"ioco.distinct", "true", "ioco", "distinct"},
    {"language.tests", "3", "language", "tests"},
    {"language.distinct", "true", "language", "distinct"},
    {"language.desirable", "a*", "language", "desirable/entry"},
    {"language.undesirable", "∅", "language", "undesirable/entry"},
    {"suite.target", "2", "suite", "target"},
    {"suite.method", "3", "suite", "form/method"},
    {"suite.max-states", "6", "suite", "form/max-states"},
    {"suite.tests", "25", "suite", "form/tests"},
    {"suite.extra-states", "2", "suite", "form/extra-states"},
    {"suite.purpose", "goal.aut", "suite", "form/purpose"},
    {"suite.complete-graph", "true", "suite", "form/complete-graph"},
    {"suite.out", "output", "suite", "form/out"},
    {"suite.multigraph", "saved/multigraph.aut", "suite", "form/multigraph"},
    {"suite.folder", "saved/TPs", "suite", "form/folder"},
    {"suite.whole", "true", "suite", "form/whole"},
    {"suite.keep-going", "true", "suite", "form/keep-going"},
    {"live.steps", "40", "suite", "form/steps"},
    {"live.seed", "99", "suite", "form/seed"},
    {"live.command", "touch started", "suite", "form/command"},
    {"live.connect", "localhost:4100", "suite", "form/connect"},
    {"live.listen", "4200", "suite", "form/listen"},
    {"live.protocol", "1", "suite", "form/protocol"},
    {"live.quiescence", "30", "suite", "form/quiescence"},
    {"live.quiescence-after", "a=70; b=80", "suite", "form/quiescence-after"},
    {"live.startup", "900", "suite", "form/startup"},
    {"live.patient", "true", "suite", "form/patient"},
    {"live.reset", "RSET", "suite", "form/reset"},
    {"live.reset-reply", "OK", "suite", "form/reset-reply"},
    {"live.jobs", "2", "suite", "form/jobs"},
    {"live.log", "steps.log", "suite", "form/log"},
    {"explore.program", "p.mpil", "suite", "exploring/program"},
    {"explore.delivery", "1", "suite", "exploring/delivery"},
    {"explore.algorithm", "1", "suite", "exploring/algorithm"},
    {"explore.keep-going", "true", "suite", "exploring/keep-going"},
    {"explore.defines", "N=2, M=3", "suite", "exploring/defines"},
};

static void open_version_1_settings(void)
{
  g_autoptr(GString) text = g_string_new("[window]\nfields={");
  for (gsize i = 0; i < G_N_ELEMENTS(VERSION_1); i++)
    g_string_append_printf(text, "%s'%s': '%s'", i ? ", " : "", VERSION_1[i].field,
                           VERSION_1[i].value);
  g_string_append(text, "}\nheight=640\nmaximised=false\nrecent-files=['echo.aut']\nwidth=1024\n");
  g_autofree char *path =
      g_build_filename(g_get_user_config_dir(), "everest/settings.ini", nullptr);
  write_file(path, text->str);
  write_file("echo.aut", ECHO_MODEL);
  window = open_window();
  session = everest_window_get_session(window);
  gtk_expander_set_expanded(find_widget(show_tab(window, "suite"), "form/details"), TRUE);
}

static char *get_control_text(gpointer control)
{
  if (GTK_IS_CHECK_BUTTON(control))
    return g_strdup(gtk_check_button_get_active(control) ? "true" : "false");
  if (GTK_IS_DROP_DOWN(control))
    return g_strdup_printf("%u", gtk_drop_down_get_selected(control));
  return g_strdup(GTK_IS_EDITABLE(control) ? gtk_editable_get_text(control)
                                           : everest_file_field_get_path(control));
}

START_TEST(version_1_settings_reach_every_control_and_are_saved_again)
{
  open_version_1_settings();
  for (gsize i = 0; i < G_N_ELEMENTS(VERSION_1); i++) {
    g_autofree char *text =
        get_control_text(find_widget(show_tab(window, VERSION_1[i].tab), VERSION_1[i].id));
    ck_assert_msg(g_str_equal(text, VERSION_1[i].value), "%s is “%s”", VERSION_1[i].field, text);
  }
  g_autoptr(GVariant) saved =
      g_variant_ref_sink(everest_fields_save(everest_session_get_fields(session)));
  ck_assert_uint_eq(g_variant_n_children(saved), G_N_ELEMENTS(VERSION_1));
  ck_assert(!g_file_test("started", G_FILE_TEST_EXISTS));
}
END_TEST

START_TEST(version_1_settings_reach_the_request)
{
  open_version_1_settings();
  g_autoptr(GError) error = nullptr;
  g_autoptr(EverestSuiteOrder) order =
      everest_suite_form_order(find_widget(window, "form"), EVEREST_SUITE_GENERATE_AND_RUN, &error);
  assert_no_error(error);
  ck_assert_int_eq(order->labels.type, EVEREST_MODEL_LTS);
  ck_assert_str_eq(order->labels.internal, "step");
  ck_assert_ptr_null(order->labels.inputs);
  ck_assert_str_eq(order->generation.request.purpose, "goal.aut");
  ck_assert_str_eq(order->generation.output_directory, "output");
  ck_assert(order->generation.request.complete_graph && order->run.keep_going);
  ck_assert_str_eq(order->live.connect, "localhost:4100");
  ck_assert_int_eq(order->live.protocol, EVEREST_PROTOCOL_TORX);
  ck_assert_str_eq(order->live.quiescence_after[1], "b=80");
  ck_assert_int_eq(order->live.startup_ms, 900);
  /* Version 1 kept the text of the other targets, and did not use it. */
  ck_assert(!order->live.command && !order->live.listen);
}
END_TEST

#define ECHO_LOOP "f = s.makefile('rwb', 0); [f.write(line) for line in f]"

START_TEST(a_command_starts_the_peer_of_a_socket)
{
  GtkWidget *page = open_tab("suite");
  guint16 port = find_free_port();
  g_autofree char *address = g_strdup_printf("127.0.0.1:%u", port);
  g_autofree char *command = g_strdup_printf(
      "exec python3 -c \"import socket; a = ('127.0.0.1', %u); s = socket.%s; " ECHO_LOOP "\"",
      port, _i ? "create_connection(a)" : "create_server(a).accept()[0]");
  set_field(session, "suite.target", _i ? "3" : "2");
  set_field(session, _i ? "live.listen" : "live.connect", address);
  set_field(session, "suite.method", "4");
  set_field(session, "live.steps", "10");
  set_field(session, "live.quiescence", "20");
  set_field(session, "live.quiescence-after", "?a=60000");
  set_field(session, "live.startup", "60000");
  ck_assert(!gtk_widget_get_mapped(find_widget(page, "form/command")));

  set_field(session, "live.start", "true");
  click(page, "start-buttons/test");
  settle();
  assert_contains(text_of(page, "command-field"), "Type the command");
  set_field(session, "live.command", command);
  click(page, "start-buttons/test");
  settle();
  assert_contains(text_of(page, "banner"), "2 of 2 transitions");
  assert_contains(text_of(page, "results"), "No fault was found.");
  GdkSurface *surface = gtk_native_get_surface(GTK_NATIVE(window));
  ck_assert_int_le(gdk_surface_get_width(surface), 1024);
  ck_assert_int_le(gdk_surface_get_height(surface), 640);
}
END_TEST

void everest_add_tests(TCase *tests)
{
  use_display(tests);
  tcase_add_loop_test(tests, an_entry_has_the_range_and_default_of_its_option, 0,
                      G_N_ELEMENTS(NUMBER_FIELDS));
  tcase_add_loop_test(tests, the_test_case_count_has_the_range_and_default_of_its_option, 0, 2);
  tcase_add_test(tests, verify_uses_the_count_on_screen_if_the_stored_one_is_out_of_range);
  tcase_add_test(tests, version_1_settings_reach_every_control_and_are_saved_again);
  tcase_add_test(tests, version_1_settings_reach_the_request);
  tcase_add_loop_test(tests, a_command_starts_the_peer_of_a_socket, 0, 2);
}
