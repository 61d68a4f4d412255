/* Learning from a program, and confirming a fault on it. */
#include "gui/driver.h"
#include "gui/learning/learn-window.h"

static EverestWindow *window;
static EverestSession *session;

static gpointer open_learn_window(const char *command)
{
  window = open_window();
  session = everest_window_get_session(window);
  set_field(session, "live.command", command);
  set_field(session, "live.synchronous", "true");
  set_field(session, "live.quiescence", "10");
  click(show_tab(window, "configuration"), "learn");
  settle();
  return find_window(EVEREST_TYPE_LEARN_WINDOW);
}

START_TEST(a_learned_fault_is_verified_and_confirmed)
{
  g_autofree char *server = g_shell_quote(build_path("examples/queue/server"));
  g_autofree char *command = g_strconcat(server, " --bug", nullptr);
  gpointer learner = open_learn_window(command);
  click(learner, "start");
  settle();
  assert_contains(shown_text(learner), "there are no inputs");

  set_field(session, "model", source_path("examples/queue/queue.dot"));
  set_field(session, "live.reset", "reset");
  set_field(session, "live.quiescence-after", "put a=60000;put b=60000;get=60000;size=60000");
  click(learner, "start");
  settle();
  assert_contains(text_of(learner, "banner"), "Learned a hypothesis");
  assert_contains(text_of(learner, "counterexample"), "No counterexample");
  gtk_spin_button_set_value(find_widget(learner, "round"), 1);
  settle();
  assert_contains(text_of(learner, "counterexample"), "This hypothesis answers");
  gtk_window_close(learner);

  GtkWidget *page = show_tab(window, "ioco");
  gtk_widget_activate_action(page, "page.primary", nullptr);
  settle();
  assert_contains(shown_text(page), "Does not conform");
  click(page, "confirm_bar/button");
  settle();
  assert_contains(text_of(page, "confirm_bar"), "Confirmed on the program");
}
END_TEST

START_TEST(closing_the_window_stops_and_keeps_the_hypothesis)
{
  gpointer learner = open_learn_window("n=0; while read x; do n=$((n+1)); echo $n; done");
  set_field(session, "learn.inputs", "a");
  set_field(session, "live.quiescence-after", "a=60000");
  click(learner, "start");
  wait_until(g_regex_match_simple("Rounds: [1-9]", text_of(learner, "statistics"), 0, 0));
  gtk_window_close(learner);
  settle();
  ck_assert(!gtk_widget_get_visible(learner));
  const EverestLts *model = everest_session_get_model(session, EVEREST_ROLE_IUT);
  ck_assert(model && model->learned.is_hypothesis && !model->learned.max_states);
}
END_TEST

void everest_add_tests(TCase *tests)
{
  use_display(tests);
  tcase_add_test(tests, a_learned_fault_is_verified_and_confirmed);
  tcase_add_test(tests, closing_the_window_stops_and_keeps_the_hypothesis);
}
