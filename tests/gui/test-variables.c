#include "gui/driver.h"
#include "gui/trail/simulator.h"

/* The first is unfolded, and the second is too large for that. */
static const int MAX_AMOUNTS[] = {100, 1000000};

/* Each chart has a new directory, since a write to a watched one may cause a late reload. */
static void load_chart(EverestSession *session, const char *field, const char *text)
{
  static guint chart_count;
  g_autofree char *name = g_strdup_printf("%u/%s.puml", chart_count++, field);
  g_autofree char *path = g_canonicalize_filename(write_file(name, text), nullptr);
  set_field(session, field, path);
}

static void load_cash_machine(EverestSession *session, const char *field, int max_amount,
                              const char *deposit)
{
  g_autofree char *text = g_strdup_printf(
      "'@var balance: 0..%d = 50\n[*] --> Ready : / tries = 0\n"
      "Ready --> Ready : badPin [tries < 3] / tries++; again\n"
      "Ready --> Open : goodPin / welcome(balance)\n"
      "Open : withdraw(amount: 1..%d) [amount <= balance] / balance -= amount; cash(amount)\n"
      "Open --> Ready : leave / %seject\n",
      max_amount, max_amount, deposit);
  load_chart(session, field, text);
}

static gpointer open_simulator(EverestWindow *window)
{
  ck_assert(gtk_widget_activate_action(GTK_WIDGET(window), "win.simulate", nullptr));
  settle();
  gpointer simulator = find_window(EVEREST_TYPE_SIMULATOR);
  ck_assert_ptr_nonnull(simulator);
  return simulator;
}

static void enter_text(gpointer simulator, const char *id, const char *text)
{
  GtkEditable *entry = find_widget(simulator, id);
  gtk_editable_set_text(entry, text);
  g_signal_emit_by_name(entry, "activate");
  settle();
}

static const char *get_trace(gpointer simulator)
{
  return gtk_editable_get_text(find_widget(simulator, "trace_field/entry"));
}

START_TEST(the_simulator_shows_variables_and_asks_for_a_value)
{
  EverestWindow *window = open_window();
  EverestSession *session = everest_window_get_session(window);
  load_cash_machine(session, "model", MAX_AMOUNTS[_i], "");
  ck_assert_int_eq(!everest_session_get_model(session, EVEREST_ROLE_MODEL), _i);
  gpointer simulator = open_simulator(window);
  ck_assert_str_eq(text_of(simulator, "model_side/variables"), "balance = 50, tries = 0\n");
  activate_row(simulator, "moves", 0);
  ck_assert_str_eq(text_of(simulator, "model_side/variables"), "balance = 50, tries = 1\n");

  enter_text(simulator, "trace_field/entry", "badPin again goodPin welcome(50)");
  ck_assert_str_eq(text_of(simulator, "model_side/path"), "Ready → Ready → Open\n");
  ck_assert_str_eq(text_of(simulator, "moves"),
                   "?leave\ninput\n?withdraw(amount)\ninput\nδ\nsilence\n");
  activate_row(simulator, "moves", 1);
  GtkWidget *amount = find_widget(simulator, "form/amount");
  ck_assert(gtk_widget_is_ancestor(gtk_root_get_focus(simulator), amount));
  enter_text(simulator, "form/amount", "many");
  assert_contains(text_of(simulator, "form"), "Enter an integer from 1 to ");
  enter_text(simulator, "form/amount", "51");
  assert_contains(text_of(simulator, "form"),
                  _i ? "?withdraw(51) is not enabled" : "from 1 to 50.");
  ck_assert_str_eq(get_trace(simulator), "?badPin !again ?goodPin !welcome(50)");

  enter_text(simulator, "form/amount", " 030 ");
  ck_assert_str_eq(get_trace(simulator), "?badPin !again ?goodPin !welcome(50) ?withdraw(30)");
  ck_assert(!gtk_widget_get_visible(find_widget(simulator, "form")));
  ck_assert_str_eq(text_of(simulator, "model_side/variables"), "balance = 20, tries = 1\n");
  ck_assert_str_eq(text_of(simulator, "moves"), "!cash(30)\noutput\n");
  click(simulator, "undo");
  settle();
  ck_assert_str_eq(text_of(simulator, "model_side/variables"), "balance = 50, tries = 1\n");

  activate_row(simulator, "moves", 1);
  load_cash_machine(session, "model", MAX_AMOUNTS[!_i], "");
  ck_assert(!gtk_widget_get_visible(find_widget(simulator, "form")));
  assert_contains(text_of(simulator, "moves"), "?withdraw(amount)");
}
END_TEST

START_TEST(each_parameter_has_a_control_of_its_type)
{
  EverestWindow *window = open_window();
  g_autofree char *chart = g_strdup_printf(
      "'@var last: {red, green}\n[*] --> A\n"
      "A : set(colour: {red, green}, is_on: bool, level: 0..%d) [is_on || level == 0] / last = colour\n",
      MAX_AMOUNTS[_i]);
  load_chart(everest_window_get_session(window), "model", chart);
  gpointer simulator = open_simulator(window);
  activate_row(simulator, "moves", 0);
  enter_text(simulator, "form/level", "7");
  assert_contains(text_of(simulator, "form"), ",false,7) is not enabled");
  /* An unfolded model lists its values alphabetically, and a chart as they are declared. */
  gtk_drop_down_set_selected(find_widget(simulator, "form/colour"), (guint)_i);
  gtk_drop_down_set_selected(find_widget(simulator, "form/is_on"), 1);
  click(simulator, "take");
  settle();
  ck_assert_str_eq(get_trace(simulator), "?set(green,true,7)");
  ck_assert_str_eq(text_of(simulator, "model_side/variables"), "last = green\n");
}
END_TEST

START_TEST(a_run_time_error_of_a_large_chart_is_shown_when_it_is_reached)
{
  EverestWindow *window = open_window();
  load_chart(everest_window_get_session(window), "model",
             "'@var x: 0..1000000\n[*] --> A\nA : add(n: 0..1000000) / x += n\nA : up / x++\n");
  gpointer simulator = open_simulator(window);
  enter_text(simulator, "trace_field/entry", "add(1000000)");
  activate_row(simulator, "moves", 0);
  enter_text(simulator, "form/n", "2");
  assert_contains(text_of(simulator, "form"), "x is assigned 1000002");
  activate_row(simulator, "moves", 1);
  assert_contains(text_of(simulator, "banner"), "x is assigned 1000001");
  click(simulator, "undo");
  settle();
  ck_assert_str_eq(text_of(simulator, "model_side/variables"), "x = 1000000\n");
}
END_TEST

START_TEST(a_variable_lists_its_values_in_all_current_states)
{
  EverestWindow *window = open_window();
  load_chart(everest_window_get_session(window), "model",
             "[*] --> A\nA : toss / x = 1\nA : toss / x = 2\n");
  gpointer simulator = open_simulator(window);
  activate_row(simulator, "moves", 0);
  ck_assert_str_eq(text_of(simulator, "model_side/variables"), "x ∈ {1, 2}\n");
  enter_text(simulator, "trace_field/entry", "");
  ck_assert_str_eq(text_of(simulator, "model_side/variables"), "x = 0\n");
}
END_TEST

START_TEST(an_explanation_shows_the_variables_of_both_models_at_each_step)
{
  EverestWindow *window = open_window();
  EverestSession *session = everest_window_get_session(window);
  load_cash_machine(session, "model", 100, "");
  load_cash_machine(session, "implementation", 100, "balance = 51; ");
  GtkWidget *tab = show_tab(window, "ioco");
  click(tab, "verify");
  settle();
  ck_assert_str_eq(text_of(tab, "model_side/variables"), "balance = 50, tries = 0\n");
  ck_assert_str_eq(text_of(tab, "iut_side/variables"), "balance = 51, tries = 0\n");
  click(tab, "stepper/back");
  click(tab, "stepper/back");
  settle();
  ck_assert_ptr_nonnull(gtk_label_get_attributes(find_widget(tab, "iut_side/variables")));
  g_autofree char *bold =
      pango_attr_list_to_string(gtk_label_get_attributes(find_widget(tab, "iut_side/variables")));
  ck_assert_str_eq(bold, "0 12 weight bold");
  click(tab, "stepper/back");
  settle();
  ck_assert_str_eq(text_of(tab, "iut_side/variables"), "balance = 50, tries = 0\n");
}
END_TEST

static guint32 count_states(EverestSession *session, EverestRole role)
{
  const EverestLts *model = everest_session_get_model(session, role);
  ck_assert_ptr_nonnull(model);
  return model->state_count;
}

START_TEST(buffers_are_set_beside_the_components)
{
  EverestWindow *window = open_window();
  EverestSession *session = everest_window_get_session(window);
  write_file("model.puml", "[*] --> A\nA --> A : go / n = 1; link.x\n");
  ck_assert(!gtk_widget_get_visible(find_widget(window, "model_buffer")));
  write_file("b.puml", "[*] --> A\nA --> B : link.x\nB --> A : take(v: 0..3) / n = v\n");
  g_autofree char *directory = g_get_current_dir();
  g_autofree char *paths = g_strdup_printf("%s/model.puml; %s/b.puml", directory, directory);
  set_field(session, "model", paths);
  guint32 synchronous_count = count_states(session, EVEREST_ROLE_MODEL);
  GtkWidget *suite_tab = show_tab(window, "suite");
  g_autofree char *synchronous_size = g_strdup(text_of(suite_tab, "size"));
  show_tab(window, "configuration");

  enter_text(window, "model_buffer_entry", "lnk=2");
  assert_contains(text_of(window, "model_buffer"), "no two components are joined by “lnk”");
  enter_text(window, "model_buffer_entry", " link=2 ");
  guint32 buffered_count = count_states(session, EVEREST_ROLE_MODEL);
  ck_assert_uint_gt(buffered_count, synchronous_count);
  show_tab(window, "suite");
  ck_assert_str_ne(text_of(suite_tab, "size"), synchronous_size);
  show_tab(window, "configuration");

  gpointer simulator = open_simulator(window);
  enter_text(simulator, "trace_field/entry", "go");
  assert_contains(text_of(simulator, "moves"), "?take(v)");

  everest_session_swap(session);
  settle();
  ck_assert_uint_eq(count_states(session, EVEREST_ROLE_IUT), buffered_count);
  ck_assert(gtk_widget_get_visible(find_widget(window, "iut_buffer")));
}
END_TEST

void everest_add_tests(TCase *tests)
{
  use_display(tests);
  tcase_add_loop_test(tests, the_simulator_shows_variables_and_asks_for_a_value, 0, 2);
  tcase_add_loop_test(tests, each_parameter_has_a_control_of_its_type, 0, 2);
  tcase_add_test(tests, a_run_time_error_of_a_large_chart_is_shown_when_it_is_reached);
  tcase_add_test(tests, buffers_are_set_beside_the_components);
  tcase_add_test(tests, a_variable_lists_its_values_in_all_current_states);
  tcase_add_test(tests, an_explanation_shows_the_variables_of_both_models_at_each_step);
}
