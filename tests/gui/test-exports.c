/* What the window exports is the same in every language. */
#include "gui/check/exporter.h"
#include "gui/driver.h"
#include "gui/suites/suite-list.h"

static const char *const FORMATS[] = {"json", "xml", "csv"};

static void use_portuguese(void)
{
  g_autofree char *directory = g_get_current_dir();
  ck_assert_int_eq(system("localedef -i pt_BR -f UTF-8 ./pt_BR.UTF-8"),
                   0); /* NOLINT(cert-env33-c) */
  g_setenv("LOCPATH", directory, TRUE);
  g_setenv("LC_ALL", "pt_BR.UTF-8", TRUE);
  g_setenv("LANGUAGE", "pt_BR", TRUE);
  everest_i18n_init();
}

/* Opens a window with `fields`, which are pairs of a name and a value, runs the tab's job, and
 * exports its result to LANGUAGE.FORMAT. Returns the text that the tab shows. */
static const char *run_and_export(const char *tab, const char *const *fields, const char *language)
{
  EverestWindow *window = open_window();
  for (; *fields; fields += 2)
    set_field(everest_window_get_session(window), fields[0], fields[1]);
  GtkWidget *page = show_tab(window, tab);
  ck_assert(gtk_widget_activate_action(page, "page.primary", nullptr));
  settle();
  for (gsize i = 0; i < G_N_ELEMENTS(FORMATS); i++) {
    g_autofree char *path = g_strconcat(language, ".", FORMATS[i], nullptr);
    if (g_str_equal(tab, "suite"))
      everest_suite_list_export(find_widget(page, "results"), FORMATS[i], path);
    else
      everest_exporter_write(find_widget(page, "exporter"), FORMATS[i], path);
    settle();
  }
  return shown_text(page);
}

/* `message` is a part of what the job composed, and `translation` is its Portuguese. */
static void assert_same_exports(const char *tab, const char *const *fields, const char *message,
                                const char *translation)
{
  run_and_export(tab, fields, "en");
  use_portuguese();
  const char *shown = run_and_export(tab, fields, "pt");
  assert_contains(shown, translation);
  for (gsize i = 0; i < G_N_ELEMENTS(FORMATS); i++) {
    g_autofree char *english_path = g_strconcat("en.", FORMATS[i], nullptr);
    g_autofree char *portuguese_path = g_strconcat("pt.", FORMATS[i], nullptr);
    g_autofree char *english = read_file(english_path);
    g_autofree char *portuguese = read_file(portuguese_path);
    if (!g_str_equal(FORMATS[i], "csv")) /* which has no column for a test's reason */
      assert_contains(english, message);
    ck_assert_msg(g_str_equal(english, portuguese), "%.1800s\n%.1800s", english, portuguese);
  }
}

static const char *write_model(void)
{
  /* "nada" is also the translation of a message. */
  return write_file("s.aut", "des (0,2,2)\n(0,?a,1)\n(1,!nada,0)\n");
}

START_TEST(errors_and_warnings_of_readers_are_exported_in_english)
{
  write_file("solutions/a \"<&>\" 1.234.aut", "des (0,1234,2)\n(0,?a,1)\n");
  write_file("solutions/empty.aut", "");
  write_file("solutions/labels.aut", "des (0,2,2)\n(0,?b,1)\n(1,!y,0)\n");
  write_file("solutions/plural.aut", "des (0,2,2)\n(0,a,1)\n(1,y,0)\n");
  write_file("solutions/syntax.lotos", "specification s [a] : noexit behaviour a; endspec\n");
  write_file("solutions/chart.puml",
             "@startuml\n[*] --> A\nA --> A : a [busy] / nada\nA : waits for a coin\n@enduml\n");
  write_file("solutions/notes.txt", "Not a model.\n");
  const char *const fields[] = {"model", write_model(), "implementation", "solutions", nullptr};
  assert_same_exports(_i ? "suite" : "ioco", fields, "the file is empty",
                      _i ? "implementações" : "o arquivo está vazio");
}
END_TEST

START_TEST(a_crash_in_a_live_run_is_exported_in_english)
{
  const char *const fields[] = {"model",
                                write_model(),
                                "suite.target",
                                "1",
                                "suite.method",
                                "2",
                                "live.command",
                                "read line; kill -SEGV $$",
                                "live.quiescence",
                                "50",
                                "live.quiescence-after",
                                "a=5000",
                                nullptr};
  assert_same_exports("suite", fields, "signal 11", "sinal 11");
}
END_TEST

START_TEST(an_error_in_a_live_run_is_exported_in_english)
{
  const char *const fields[] = {
      "model",        write_model(), "suite.target", "1",
      "suite.method", "2",           "live.command", "echo nada >&2; exit 127",
      nullptr};
  assert_same_exports("suite", fields, "its last standard error", "o programa");
}
END_TEST

void everest_add_tests(TCase *tests)
{
  use_display(tests);
  tcase_add_loop_test(tests, errors_and_warnings_of_readers_are_exported_in_english, 0, 2);
  tcase_add_test(tests, a_crash_in_a_live_run_is_exported_in_english);
  tcase_add_test(tests, an_error_in_a_live_run_is_exported_in_english);
}
