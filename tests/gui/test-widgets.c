#include "gui/driver.h"
#include "gui/widgets/file-field.h"
#include "gui/widgets/verdict.h"

static gpointer wait_for_cancel(gpointer, EverestBudget *budget, GError **error)
{
  while (everest_budget_check(budget, error))
    g_usleep(1000);
  return NULL;
}

static gpointer echo(gpointer request, EverestBudget *, GError **)
{
  return g_strdup(request);
}

static guint answers;

static void show_answer(gpointer banner, gpointer result, const GError *error)
{
  g_autofree char *sentence = result;
  answers++;
  if (error)
    everest_verdict_banner_show_error(banner, error);
  else
    everest_verdict_banner_show(banner, EVEREST_OUTCOME_OK, sentence);
}

static const EverestWork endless = {wait_for_cancel, show_answer, NULL, NULL};
static const EverestWork quick = {echo, show_answer, g_free, g_free};

static EverestRunner *watched_runner(gpointer *banner)
{
  *banner = show_widget(g_object_new(EVEREST_TYPE_VERDICT_BANNER, NULL));
  EverestRunner *runner = everest_runner_new(*banner);
  everest_verdict_banner_watch(*banner, runner);
  return runner;
}

START_TEST(only_the_latest_job_answers)
{
  gpointer banner;
  EverestRunner *runner = watched_runner(&banner);
  everest_runner_start(runner, &endless, NULL);
  for (int i = 0; i < 100; i++)
    everest_runner_start(runner, &quick, g_strdup_printf("<b>%d</b>", i));
  settle();
  ck_assert_str_eq(shown_text(banner), "<b>99</b>\n");
  ck_assert_uint_eq(answers, 1);
}
END_TEST

START_TEST(cancel_is_undecided_and_closing_is_silent)
{
  gpointer banner;
  EverestRunner *runner = watched_runner(&banner);
  everest_runner_start(runner, &endless, NULL);
  click(banner, "cancel");
  wait_for_text(banner, "Undecided: cancelled");

  everest_runner_start(runner, &endless, NULL);
  gtk_window_destroy(GTK_WINDOW(gtk_widget_get_root(banner)));
  settle();
  ck_assert_uint_eq(answers, 1);
}
END_TEST

START_TEST(a_file_field_follows_its_field_both_ways)
{
  EverestSession *session = new_session();
  gpointer field = show_widget(g_object_new(EVEREST_TYPE_FILE_FIELD, "title", "File", NULL));
  everest_session_bind(session, "test.file", field, "path");
  set_field(session, "test.file", "/a/b");
  ck_assert_str_eq(everest_file_field_get_path(field), "/a/b");

  gtk_editable_set_text(find_widget(field, "entry"), " file:///c/d%20e\t");
  g_signal_emit_by_name(find_widget(field, "entry"), "activate");
  ck_assert_str_eq(everest_fields_get(everest_session_get_fields(session), "test.file"), "/c/d e");

  everest_file_field_set_error(field, "a <wrong> file");
  assert_contains(shown_text(field), "a <wrong> file");
  everest_fields_reset(everest_session_get_fields(session));
  ck_assert_str_eq(everest_file_field_get_path(field), "");
}
END_TEST

START_TEST(a_wrapping_label_keeps_its_text_and_its_labels_whole)
{
  GtkLabel *label = g_object_new(GTK_TYPE_LABEL, "wrap", TRUE, "max-width-chars", 1, "halign",
                                 GTK_ALIGN_START, "selectable", TRUE, NULL);
  show_widget(GTK_WIDGET(label));
  static const char *const texts[] = {"?<b> !a&amp; \x01\n\n  !é?δ x\n!last",
                                      "?a\r!b\u2029?c and more\n?d", "?", "?one !two ?three"};
  for (gsize i = 0; i < G_N_ELEMENTS(texts); i++) {
    everest_label_show_sentence(label, texts[i], TRUE);
    settle();
    ck_assert_str_eq(gtk_label_get_text(label), texts[i]);
  }
  PangoLayout *layout = gtk_label_get_layout(label);
  ck_assert_int_eq(pango_layout_get_line_count(layout), 3);
  ck_assert_int_eq(pango_layout_get_line_readonly(layout, 1)->start_index, strlen("?one "));
}
END_TEST

void everest_add_tests(TCase *tests)
{
  use_display(tests);
  tcase_add_test(tests, a_wrapping_label_keeps_its_text_and_its_labels_whole);
  tcase_add_test(tests, only_the_latest_job_answers);
  tcase_add_test(tests, cancel_is_undecided_and_closing_is_silent);
  tcase_add_test(tests, a_file_field_follows_its_field_both_ways);
}
