/* Mappings, HTTP, logs, the console and the gates in the fourth tab. */
#include "gui/driver.h"
#include "gui/live/console-window.h"
#include "gui/suites/suite-list.h"
#include "gui/suites/suite-page.h"

#include <signal.h>

#define SPECIFICATION "des (0,4,3)\n(0,?a,1)\n(1,!x,0)\n(0,?b,2)\n(2,!y,0)\n"
#define MAPPING_INPUTS "[connection]\nline-end=crlf\n[inputs]\na=GET 1\nb=GET 2\n"

static EverestSession *session;
static GtkWidget *page;

/* `fields` has names and values in turn. */
#define open_page(...) open_page_with_fields((const char *const[]){__VA_ARGS__, nullptr})
static void open_page_with_fields(const char *const *fields)
{
  session = new_session();
  write_file("s.aut", SPECIFICATION);
  for (; *fields; fields += 2)
    everest_fields_set(everest_session_get_fields(session), fields[0], fields[1]);
  page = show_widget(everest_suite_page_new(session));
}

static const char *run_primary_action(void)
{
  gtk_widget_activate_action(page, "page.primary", nullptr);
  settle();
  return text_of(page, "banner");
}

static bool is_on_screen(const char *id)
{
  return gtk_widget_get_mapped(find_widget(page, id));
}

static guint count_covered_edges(void)
{
  const EverestView *view = everest_suite_list_get_outcome(find_widget(page, "results"))->overview;
  guint count = 0;
  for (gsize i = 0; i < everest_lts_edge_count(view->lts); i++)
    count += view->covered[i];
  return count;
}

START_TEST(a_log_lists_violations_and_unchecked_events_by_line)
{
  write_file("app.log", "c=1 GET 1\nc=2 GET 2\nnoise\nc=1 OK 2\nc=2 GET 1\nc=2 OK 2\n");
  write_file("log.ini", "[log-inputs]\na=GET 1\nb=GET 2\n[outputs]\nx=OK 1\ny=OK 2\n");
  open_page("model", "s.aut", "suite.target", "6", "log.file", "app.log", "live.map", "log.ini",
            "log.session", "(");
  ck_assert(is_on_screen("check-log") && !is_on_screen("method") && !is_on_screen("command"));
  run_primary_action();
  ck_assert(gtk_widget_has_css_class(find_widget(page, "session"), "error"));

  set_field(session, "log.session", "c=(\\d)");
  const char *verdict = run_primary_action();
  assert_contains(verdict, "Fails. Line 4, session “1”");
  assert_contains(verdict, "Sessions: 2. Unchecked: 2. Skipped lines: 1.");
  assert_contains(text_of(page, "results"), "Line 4\n!y\nLine 5\n?a\n");
  ck_assert_uint_eq(count_covered_edges(), 2);

  write_file("app.log", "c=1 GET 1\nc=1 OK 1\n");
  wait_for_text(find_widget(page, "banner"), "Outdated");
  verdict = run_primary_action();
  ck_assert(g_str_has_prefix(verdict, "Passes"));
  ck_assert(!gtk_widget_has_css_class(find_widget(page, "banner"), "success"));
}
END_TEST

START_TEST(a_log_is_checked_against_the_composition_and_not_its_first_chart)
{
  write_file("p.puml", "@startuml\n'@var n: 0..1\n[*] --> P\nP : a / n = 1 - n; x\n@enduml\n");
  write_file("q.puml", "@startuml\n[*] --> Q\nQ : b / y\n@enduml\n");
  write_file("app.log", "?a\n!x\n?b\n!y\n");
  open_page("model", "p.puml; q.puml", "suite.target", "6", "log.file", "app.log");
  const char *verdict = run_primary_action();
  assert_contains(verdict, "Passes: the model allows the log's 4 events.");
}
END_TEST

static GtkWidget *open_console(void)
{
  click(page, "console");
  settle();
  return find_window(EVEREST_TYPE_CONSOLE_WINDOW);
}

START_TEST(the_console_shows_bytes_and_follows_the_mapping)
{
  write_file("m.ini", MAPPING_INPUTS "[outputs]\nx=^OK 1\n");
  open_page("model", "s.aut", "suite.target", "1", "suite.method", "4", "live.map", "m.ini",
            "live.synchronous", "true", "live.quiescence", "20", "live.quiescence-after",
            "a=60000; b=60000");
  ck_assert_ptr_null(open_console());
  assert_contains(text_of(page, "command-field"), "Type the command");
  set_field(session, "live.command", "echo $$ > pid; exec sed -u s/GET/OK/");
  GtkWidget *console = open_console();
  ck_assert(!g_file_test("pid", G_FILE_TEST_EXISTS));
  activate_row(console, "input_list", 0);
  assert_contains(text_of(console, "transcript"), "?a\nGET 1\\r\\n\n!x\nOK 1\\r\\n\n");

  write_file("m.ini", MAPPING_INPUTS "[outputs]\nx=^OK 1\ny=(\n");
  wait_for_text(find_widget(console, "banner"), "m.ini:8");
  write_file("m.ini", MAPPING_INPUTS "[outputs]\nx=^OK 1\ny=^OK 2\n");
  wait_for_text(find_widget(console, "banner"), "The mapping has changed");
  gtk_editable_set_text(find_widget(console, "input"), "b");
  click(console, "send");
  settle();
  assert_contains(text_of(console, "transcript"), "?b\nGET 2\\r\\n\n!y\nOK 2\\r\\n\n");

  g_autofree char *pid = read_file("pid");
  gtk_window_destroy(GTK_WINDOW(console));
  settle();
  ck_assert_int_ne(kill((pid_t)g_ascii_strtoll(pid, nullptr, 10), 0), 0);
}
END_TEST

START_TEST(an_http_service_is_tested_with_a_chart)
{
  guint16 port = find_free_port();
  g_autofree char *url = g_strdup_printf("http://127.0.0.1:%u", port);
  g_autofree char *script = g_shell_quote(source_path("examples/http/service.py"));
  g_autofree char *command = g_strdup_printf("CART_TOKEN=demo exec python3 %s %u", script, port);
  open_page("model", source_path("examples/http/cart.puml"), "suite.target", "5", "suite.method",
            "4", "live.http", url, "live.start", "true", "live.command", command, "live.steps",
            "100", "live.startup", "60000", "live.connect", "hidden", "live.protocol", "1");
  ck_assert(is_on_screen("http") && !is_on_screen("connect"));
  run_primary_action();
  assert_contains(text_of(page, "map"), "Choose a mapping");
  set_field(session, "live.map", source_path("examples/http/demo.ini"));
  const char *verdict = run_primary_action();
  assert_contains(verdict, "Passes");
  assert_contains(verdict, "8 of 8 transitions");
  ck_assert_uint_ge(count_covered_edges(), 8);
}
END_TEST

START_TEST(recorded_faults_and_a_minimum_coverage_change_the_verdict)
{
  write_file("i.aut", "des (0,4,3)\n(0,?a,1)\n(1,!x,0)\n(0,?b,2)\n(2,!x,0)\n");
  open_page("model", "s.aut", "implementation", "i.aut", "suite.method", "4", "live.steps", "30",
            "suite.write-known-faults", "faults.txt");
  const char *verdict = run_primary_action();
  assert_contains(verdict, "Fails");
  everest_suite_list_export(find_widget(page, "results"), "html", "report.html");
  settle();
  g_autofree char *report = read_file("report.html");
  assert_contains(report, "<svg");

  EverestFields *fields = everest_session_get_fields(session);
  everest_fields_set(fields, "suite.write-known-faults", nullptr);
  everest_fields_set(fields, "suite.known-faults", "faults.txt");
  verdict = run_primary_action();
  assert_contains(verdict, "Passes: no new fault");
  everest_fields_set(fields, "suite.min-coverage", "100");
  verdict = run_primary_action();
  assert_contains(verdict,
                  "Inconclusive: no test failed, but too little of the model was covered.");
  set_field(session, "implementation", "s.aut");
  run_primary_action();
  assert_contains(text_of(page, "warnings"), "is gone");
  everest_fields_set(fields, "suite.min-coverage", "101");
  run_primary_action();
  assert_contains(text_of(page, "min-coverage-field"), "is not a percentage");
}
END_TEST

void everest_add_tests(TCase *tests)
{
  use_display(tests);
  tcase_add_test(tests, a_log_lists_violations_and_unchecked_events_by_line);
  tcase_add_test(tests, a_log_is_checked_against_the_composition_and_not_its_first_chart);
  tcase_add_test(tests, the_console_shows_bytes_and_follows_the_mapping);
  tcase_add_test(tests, an_http_service_is_tested_with_a_chart);
  tcase_add_test(tests, recorded_faults_and_a_minimum_coverage_change_the_verdict);
}
