#include "automata/path.h"
#include "parser/load.h"
#include "support/support.h"

#define EXAMPLE(name) source_path("examples/transmitter/" name ".puml")

static const char *const SLIDES[] = {
    "?user.message !channel.send ?channel.ack",
    "?user.message !channel.send ?timer.interrupt !channel.send ?channel.ack ?user.message "
    "!channel.send ?channel.ack",
};

START_TEST(the_published_test_cases_are_traces)
{
  g_auto(CliRun) run =
      run_cli("compose", EXAMPLE("transmitter"), EXAMPLE("timer"), "--out", "both.aut", "--json");
  assert_status(run, 0);
  assert_json(run, "$.deadlocks", "[]");
  assert_json(run, "$.warnings", "[]");
  g_autoptr(EverestLts) both =
      everest_model_load("both.aut", &(EverestLabelOptions){0}, NULL, NULL);
  ck_assert_uint_eq(everest_alphabet_find(both->alphabet, "!timing.start"), EVEREST_NONE);
  g_autoptr(GPtrArray) trace = words(SLIDES[_i]);
  g_auto(EverestPath) path = {0};
  guint followed = 0;
  ck_assert(everest_path_find(both, trace, EVEREST_PATH_ANYWHERE, &path, &followed, NULL, NULL));
  ck_assert_uint_eq(followed, trace->len);
}
END_TEST

START_TEST(interactions_are_covered_without_racing_the_timer)
{
  g_auto(CliRun) made = run_cli("generate", EXAMPLE("transmitter"), EXAMPLE("timer"), "--method",
                                "cover", "--out", "suite");
  assert_contains(made.out, "4 interactions");
  assert_contains(made.out, "  IN   channel.ack\n  QUIET\n  IN   user.message\n");
  ck_assert_ptr_null(strstr(strstr(made.out, "test_0002"), "covers"));
  g_auto(CliRun) run = run_cli("run", "suite", "suite/specification.aut", "--tests", "1");
  assert_contains(run.out, "test_0001  pass");
}
END_TEST

START_TEST(a_deadlock_is_a_fault_and_the_model_is_written)
{
  g_auto(CliRun) run = run_cli("compose", EXAMPLE("cancelling-transmitter"),
                               EXAMPLE("cancellable-timer"), "--out", "both.aut", "--json");
  assert_status(run, 1);
  assert_json(run, "$.deadlocks[0].stuck", "[\"cancelling-transmitter\",\"cancellable-timer\"]");
  assert_json(run, "$.deadlocks[0].steps[0][0].from", "\"Idle\"");
  ck_assert(g_file_test("both.aut", G_FILE_TEST_EXISTS));
  g_auto(CliRun) text = run_cli("compose", EXAMPLE("cancelling-transmitter"),
                                EXAMPLE("cancellable-timer"), "--junit", "both.xml");
  assert_contains(text.out, "“Waiting→Idle at !timing.cancel”");
  g_autofree char *junit = read_file("both.xml");
  assert_contains(junit, "<failure");
}
END_TEST

START_TEST(lost_events_are_reported_across_formats)
{
  write_file("a.puml", "[*] --> A\nA --> A : go / c.x, c.typo\nB --> B : / c.y\n");
  write_file("b.aut", "des (0, 2, 1)\n(0, \"?c.x\", 0)\n(0, \"?c.y\", 0)\n");
  g_auto(CliRun) run = run_cli("compose", "a.puml", "b.aut", "--json");
  assert_status(run, 1);
  assert_json(run, "$.deadlocks[0].trace", "[\"?go\"]");
  assert_json(run, "$.never_received", "[\"c.typo\",\"c.y\"]");
  assert_contains(run.out, "is sent by a and never received");
  g_auto(CliRun) hidden = run_cli("compose", "a.puml", "b.aut", "--internal", "c.x");
  assert_status(hidden, 2);
  assert_contains(hidden.err, "composing hides it anyway");
}
END_TEST

START_TEST(a_third_component_is_refused_at_its_line)
{
  write_file("spy.puml", "@startuml\n[*] --> A\nA --> A : _timing?start\n@enduml\n");
  g_auto(CliRun) run =
      run_cli("compose", EXAMPLE("transmitter"), EXAMPLE("timer"), "spy.puml", "--out", "all.aut");
  assert_status(run, 2);
  assert_contains(run.err, "spy.puml:3: three components are on the connection “timing”");
  ck_assert(!g_file_test("all.aut", G_FILE_TEST_EXISTS));
}
END_TEST

START_TEST(too_many_states_are_undecided)
{
  g_autoptr(GString) chart = g_string_new(NULL);
  for (int i = 0; i < 40; i++)
    g_string_append_printf(chart, "[*] --> A%d\nA%d --> B%d : e%d\n--\n", i, i, i, i);
  g_auto(CliRun) run = run_cli("compose", write_file("wide.puml", chart->str), "--out", "wide.aut",
                               "--timeout", "0.1");
  assert_status(run, 3);
  ck_assert(!g_file_test("wide.aut", G_FILE_TEST_EXISTS));
}
END_TEST

START_TEST(markers_count_in_an_lts_too)
{
  write_file("p.aut", "des (0,2,2)\n(0,?reset,1)\n(1,!m,0)\n");
  write_file("q.aut", "des (0,2,2)\n(0,?reset,1)\n(1,?m,0)\n");
  g_auto(CliRun) run = run_cli("compose", "p.aut", "q.aut", "--lts", "--out=pq.aut");
  assert_status(run, 0);
  g_auto(CliRun) info = run_cli("info", "pq.aut", "--lts", "--json");
  assert_json(info, "$.labels", "[\"?reset\"]");
}
END_TEST

START_TEST(files_without_directions_compose_as_ltss)
{
  write_file("p.aut", "des (0,2,2)\n(0,go,1)\n(1,m,0)\n");
  write_file("q.aut", "des (0,2,2)\n(0,m,1)\n(1,done,0)\n");
  g_auto(CliRun) run = run_cli("compose", "p.aut", "q.aut", "--out=pq.aut");
  assert_status(run, 0);
  g_auto(CliRun) info = run_cli("info", "pq.aut", "--json");
  assert_json(info, "$.labels", "[\"done\",\"go\"]");
}
END_TEST

START_TEST(a_connection_between_two_components_is_private)
{
  write_file("a.puml", "[*] --> A\nA --> A : go / link.ping\n");
  write_file("b.puml", "[*] --> B\nB --> B : link.ping / done\nB --> C : link.stop\n");
  g_auto(CliRun) run = run_cli("compose", "a.puml", "b.puml", "--out=ab.aut");
  assert_status(run, 0);
  assert_contains(run.err, "“link.stop” is awaited by b and never sent");
  g_autofree char *composed = read_file("ab.aut");
  ck_assert_ptr_null(strstr(composed, "stop"));
}
END_TEST

START_TEST(nearly_equal_labels_get_a_warning)
{
  write_file("a.puml", "[*] --> A\nA --> B : go / ask\nB --> A : yes\n");
  write_file("b.puml", "[*] --> B\nB --> B : ask / Yes\n");
  g_auto(CliRun) run = run_cli("compose", "a.puml", "b.puml");
  assert_contains(run.err, "“?yes” of a nearly matches “!Yes” of b");
}
END_TEST

START_TEST(values_synchronise_and_unused_ones_are_blocked)
{
  write_file("a.puml", "[*] --> A\nA --> A : go / n = 1 - n; put(n)\n");
  write_file("b.puml", "[*] --> B\nB : put(v: 0..5) / got(v + 10)\n");
  g_auto(CliRun) run = run_cli("compose", "a.puml", "b.puml", "--out=ab.aut", "--json");
  assert_status(run, 0);
  assert_json(run, "$.warnings", "[]");
  g_autofree char *composed = read_file("ab.aut");
  assert_contains(composed, "!got(11)");
  ck_assert_ptr_null(strstr(composed, "put"));
  ck_assert_ptr_null(strstr(composed, "got(12)"));
}
END_TEST

START_TEST(a_deadlock_names_its_environment_values)
{
  write_file("a.puml", "[*] --> A\nA --> B : go / ask\nB --> A : yes\nB --> A : no\n");
  write_file("b.puml", "[*] --> B\nB : ask [stock > 7] / yes\nB : ask [stock < 7] / no\n");
  g_auto(CliRun) run = run_cli("compose", "a.puml", "b.puml");
  assert_status(run, 1);
  assert_contains(run.out, "step 2 needs the environment values of b: stock=7");
}
END_TEST

START_TEST(a_buffer_lets_both_sides_send_at_once)
{
  write_file("a.puml", "[*] --> A\nA --> B : go / link.x, link.y\nB --> A : link.z / done\n");
  write_file("b.puml", "[*] --> A\nA --> B : run / link.z, sent\nB --> C : link.x\n"
                       "C --> A : link.y\n");
  g_auto(CliRun) synchronous = run_cli("compose", "a.puml", "b.puml");
  assert_status(synchronous, 1);
  g_auto(CliRun) buffered = run_cli("compose", "a.puml", "b.puml", "--buffer", "link=1");
  assert_status(buffered, 0);
  g_auto(CliRun) unknown = run_cli("compose", "a.puml", "b.puml", "--buffer", "lnk=1");
  assert_status(unknown, 2);
  assert_contains(unknown.err, "no two components are joined by “lnk”");
  g_auto(CliRun) empty = run_cli("compose", "a.puml", "b.puml", "--buffer", "link=0");
  assert_status(empty, 2);
  assert_contains(empty.err, "write CONNECTION=N");
}
END_TEST

static void write_producer_and_consumer()
{
  write_file("a.puml", "[*] --> A\nA --> A : go / link.x\n");
  write_file("b.puml", "[*] --> A\nA --> B : link.x\nB --> A : take / taken\n");
}

START_TEST(generate_composes_with_buffers)
{
  write_producer_and_consumer();
  g_auto(CliRun) synchronous = run_cli("generate", "a.puml", "b.puml", "--dry-run");
  g_auto(CliRun) buffered = run_cli("generate", "a.puml", "b.puml", "--dry-run", "--buffer=link=2");
  assert_status(buffered, 0);
  ck_assert_str_ne(buffered.out, synchronous.out);
  g_auto(CliRun) covered =
      run_cli("generate", "a.puml", "b.puml", "--method=cover", "--out=suite", "--buffer=link=2");
  assert_status(covered, 0);
  g_auto(CliRun) composed =
      run_cli("compose", "a.puml", "b.puml", "--buffer=link=2", "-o", "ab.aut");
  g_auto(CliRun) run = run_cli("run", "suite", "ab.aut");
  assert_status(run, 0);
  g_auto(CliRun) single = run_cli("generate", "a.puml", "--dry-run", "--buffer=link=2");
  assert_status(single, 2);
  assert_contains(single.err, "at least two components");
}
END_TEST

START_TEST(a_project_composes_with_buffers)
{
  write_producer_and_consumer();
  write_file("p.everest", "[project]\nversion=1\nmodel=a.puml; b.puml\nmodel.buffer=link=2\n");
  g_auto(CliRun) project = run_cli("project", "p.everest");
  g_auto(CliRun) composed = run_cli("compose", "a.puml", "b.puml", "--buffer=link=2");
  assert_contains(project.out, composed.out);
  write_file("p.everest", "[project]\nversion=1\nmodel=a.puml\nimplementation=a.puml; b.puml\n"
                          "implementation.compose=true\nimplementation.buffer=link=1; lnk=1\n");
  g_auto(CliRun) unknown = run_cli("project", "p.everest");
  assert_status(unknown, 2);
  g_autofree char *output = g_strconcat(unknown.out, unknown.err, nullptr);
  assert_contains(output, "joined by “lnk”");
}
END_TEST

START_TEST(a_buffer_is_a_bounded_fifo_queue)
{
  write_file("a.puml", "[*] --> A\nA : send(v: 0..1) / put(v)\n");
  write_file("b.puml", "[*] --> B\nB : put(v: 0..1) / got(v)\n");
  g_auto(CliRun) run = run_cli("compose", "a.puml", "b.puml", "--buffer=put=2", "--out=ab.aut");
  assert_status(run, 0);
  g_autoptr(EverestLts) both = everest_model_load("ab.aut", &(EverestLabelOptions){}, NULL, NULL);
  /* Each component holds one value, and the buffer two. */
  static const struct {
    const char *trace;
    guint followed;
  } CASES[] = {{"?send(1) ?send(0) ?send(0) ?send(1) ?send(1)", 4},
               {"?send(1) ?send(0) ?send(0) !got(1) !got(0) !got(1)", 5}};
  for (gsize i = 0; i < G_N_ELEMENTS(CASES); i++) {
    g_autoptr(GPtrArray) trace = words(CASES[i].trace);
    g_auto(EverestPath) path = {};
    guint followed = 0;
    ck_assert(everest_path_find(both, trace, EVEREST_PATH_ANYWHERE, &path, &followed, NULL, NULL));
    ck_assert_uint_eq(followed, CASES[i].followed);
  }
}
END_TEST

void everest_add_tests(TCase *tests)
{
  tcase_add_test(tests, values_synchronise_and_unused_ones_are_blocked);
  tcase_add_test(tests, a_deadlock_names_its_environment_values);
  tcase_add_test(tests, a_buffer_lets_both_sides_send_at_once);
  tcase_add_test(tests, generate_composes_with_buffers);
  tcase_add_test(tests, a_project_composes_with_buffers);
  tcase_add_test(tests, a_buffer_is_a_bounded_fifo_queue);
  tcase_add_test(tests, a_connection_between_two_components_is_private);
  tcase_add_test(tests, nearly_equal_labels_get_a_warning);
  tcase_add_loop_test(tests, the_published_test_cases_are_traces, 0, G_N_ELEMENTS(SLIDES));
  tcase_add_test(tests, interactions_are_covered_without_racing_the_timer);
  tcase_add_test(tests, a_deadlock_is_a_fault_and_the_model_is_written);
  tcase_add_test(tests, lost_events_are_reported_across_formats);
  tcase_add_test(tests, a_third_component_is_refused_at_its_line);
  tcase_add_test(tests, too_many_states_are_undecided);
  tcase_add_test(tests, markers_count_in_an_lts_too);
  tcase_add_test(tests, files_without_directions_compose_as_ltss);
}
