/* The model of a program against every linear order of each of its executions. */
#include "concolic/behaviour.h"
#include "concolic/programs.h"
#include "concolic/queues.h"
#include "support/bisimilarity.h"

enum {
  MOST_VISIBLE = 7,
  MOST_PROCESSES = 5,
};

typedef struct {
  GHashTable *traces;
  gboolean too_long;
} Orders;

static char *label_of(const EverestScenario *run, const EverestScenarioEvent *event)
{
  const char *process = everest_mpil_process_name(run->program, event->process);
  GString *label = g_string_new(NULL);
  if (event->kind == EVEREST_SCENARIO_SEND)
    g_string_printf(label, " !%s_to_%s", process,
                    everest_mpil_process_name(run->program, event->peer));
  else if (event->kind == EVEREST_SCENARIO_INPUT)
    g_string_printf(label, " ?%s_input", process);
  else if (event->kind == EVEREST_SCENARIO_FAULT)
    g_string_printf(label, " !%s_fault", process);
  g_string_replace(label, "[", "_", 0);
  g_string_replace(label, "]", "", 0);
  return g_string_free(label, FALSE);
}

static gboolean is_visible(const EverestScenarioEvent *event)
{
  return event->kind != EVEREST_SCENARIO_START && event->kind != EVEREST_SCENARIO_RECEIVE &&
         event->kind != EVEREST_SCENARIO_STUCK;
}

static gboolean is_ready(const EverestScenario *run, guint64 done, gsize index)
{
  const EverestScenarioEvent *event = &run->events.data[index];
  for (gsize i = 0; i < index; i++) {
    const EverestScenarioEvent *other = &run->events.data[i];
    gboolean its_send = event->kind == EVEREST_SCENARIO_RECEIVE &&
                        other->kind == EVEREST_SCENARIO_SEND && other->process == event->peer &&
                        other->message == event->message;
    if (!(done >> i & 1) && (other->process == event->process || its_send))
      return FALSE;
  }
  return !(done >> index & 1);
}

static void add_orders(GHashTable *traces, const EverestScenario *run, guint64 done,
                       const char *trace)
{
  for (gsize i = 0; i < run->events.len; i++)
    if (!is_visible(&run->events.data[i]) && is_ready(run, done, i))
      done |= (guint64)1 << i;
  g_hash_table_add(traces, g_strdup(trace));
  for (gsize i = 0; i < run->events.len; i++) {
    if (!is_ready(run, done, i))
      continue;
    g_autofree char *label = label_of(run, &run->events.data[i]);
    g_autofree char *longer = g_strconcat(trace, label, NULL);
    add_orders(traces, run, done | (guint64)1 << i, longer);
  }
}

static void note_orders(const EverestSystem *system, gpointer data)
{
  Orders *orders = data;
  g_autoptr(EverestScenario) run = everest_scenario_new(system);
  guint visible = 0;
  for (gsize i = 0; i < run->events.len; i++)
    visible += is_visible(&run->events.data[i]);
  orders->too_long |= visible > MOST_VISIBLE;
  if (!orders->too_long)
    add_orders(orders->traces, run, 0, "");
}

static void add_traces(GHashTable *traces, const EverestLts *model, EverestStateId state,
                       const char *trace)
{
  g_hash_table_add(traces, g_strdup(trace));
  EVEREST_FOR_EDGES(edge, everest_lts_edges(model, state)) {
    g_autofree char *longer =
        edge->label == EVEREST_TAU
            ? g_strdup(trace)
            : g_strjoin(" ", trace, everest_alphabet_text(model->alphabet, edge->label), NULL);
    add_traces(traces, model, edge->target, longer);
  }
}

START_TEST(the_model_has_exactly_the_interleavings_of_the_executions)
{
  g_autoptr(EverestSolver) solver = everest_solver_new(EVEREST_SOLVER_SECONDS, NULL);
  guint32 seeds = seed_count(300), compared = 0;
  for (guint32 seed = 0; seed < seeds; seed++) {
    g_autoptr(EverestMpil) program = random_program(2000000 + seed, NULL);
    if (program->processes.len == MOST_PROCESSES)
      continue;
    g_autoptr(GHashTable) expected = string_set_new(), traces = string_set_new();
    Orders orders = {.traces = expected};
    EverestMpilOptions options = {seed % 2,    EVEREST_ALGORITHM_REDUCED,
                                  TRUE,        EVEREST_MPIL_DEFAULT_STEPS,
                                  note_orders, &orders};
    g_autoptr(EverestMpilFindings) findings =
        everest_mpil_search(program, &options, solver, NULL, NULL);
    if (orders.too_long || !findings->executions)
      continue;
    g_autoptr(GError) error = NULL;
    g_autoptr(EverestLts) model = everest_mpil_build_behaviour(
        program, options.delivery, EVEREST_INTERLEAVING_REDUCED, solver, NULL, &error);
    assert_no_error(error);
    add_traces(traces, model, model->initial, "");
    assert_same_set(traces, expected, program, "traces");
    compared++;
  }
  ck_assert_uint_gt(compared, seeds / 4);
}
END_TEST

START_TEST(confluent_receives_preserve_branching_bisimilarity)
{
  g_autoptr(EverestSolver) solver = everest_solver_new(EVEREST_SOLVER_SECONDS, nullptr);
  guint32 seeds = seed_count(150), compared_count = 0;
  for (guint32 seed = 0; seed < seeds; seed++) {
    g_autoptr(EverestMpil) program = random_program(3000000 + seed, nullptr);
    if (program->processes.len == MOST_PROCESSES)
      continue;
    g_autoptr(EverestMpilFindings) findings = search_program(program, seed % 2, solver);
    if (!findings->executions)
      continue;
    g_autoptr(EverestLts) expected = everest_mpil_build_behaviour(
        program, seed % 2, EVEREST_INTERLEAVING_FULL, solver, nullptr, nullptr);
    g_autoptr(EverestLts) model = everest_mpil_build_behaviour(
        program, seed % 2, EVEREST_INTERLEAVING_REDUCED, solver, nullptr, nullptr);
    ck_assert_msg(are_branching_bisimilar(expected, model), "%s", program->text);
    compared_count++;
  }
  ck_assert_uint_gt(compared_count, seeds / 4);
}
END_TEST

START_TEST(a_long_stream_is_a_chain)
{
  g_autoptr(EverestMpil) program =
      parse_program("process p { k = 0; while (k < 5000) { send q, k; k = k + 1; } }"
                    "process q { k = 0; while (1) { await v; assert v == k; k = k + 1; } }");
  g_autoptr(EverestSolver) solver = everest_solver_new(EVEREST_SOLVER_SECONDS, nullptr);
  g_autoptr(EverestLts) model = everest_mpil_build_behaviour(
      program, EVEREST_DELIVERY_FIFO, EVEREST_INTERLEAVING_REDUCED, solver, nullptr, nullptr);
  ck_assert_uint_eq(model->state_count, 5001);
  ck_assert_uint_eq(everest_lts_edge_count(model), 5000);
}
END_TEST

START_TEST(queues_are_equal_exactly_when_their_contents_are)
{
  g_autoptr(GRand) random = g_rand_new_with_seed(1);
  EverestQueues queues = {};
  g_auto(EverestIds) items = {};
  guint32 queue = EVEREST_EMPTY_QUEUE;
  gsize front = 0;
  for (int step = 0; step < 5000; step++) {
    if (front < items.len && g_rand_boolean(random)) {
      ck_assert_uint_eq(everest_queues_get_front(&queues, queue), items.data[front++]);
      queue = everest_queues_pop(&queues, queue);
    } else {
      everest_vec_push(&items, g_rand_int(random) % 3);
      queue = everest_queues_push(&queues, queue, everest_vec_last(&items));
    }
    guint32 expected = EVEREST_EMPTY_QUEUE;
    for (gsize i = front; i < items.len; i++)
      expected = everest_queues_push(&queues, expected, items.data[i]);
    ck_assert_uint_eq(queue, expected);
  }
  everest_queues_clear(&queues);
}
END_TEST

START_TEST(two_actions_never_share_a_name)
{
  g_autoptr(EverestMpil) program = parse_program("process a[1] { error; } process a_0 { error; }");
  g_autoptr(EverestSolver) solver = everest_solver_new(EVEREST_SOLVER_SECONDS, NULL);
  g_autoptr(GError) error = NULL;
  ck_assert_ptr_null(everest_mpil_build_behaviour(
      program, EVEREST_DELIVERY_FIFO, EVEREST_INTERLEAVING_REDUCED, solver, NULL, &error));
  assert_error_contains(error, "both be called “a_0_fault”");
}
END_TEST

void everest_add_tests(TCase *tests)
{
  tcase_add_test(tests, the_model_has_exactly_the_interleavings_of_the_executions);
  tcase_add_test(tests, confluent_receives_preserve_branching_bisimilarity);
  tcase_add_test(tests, a_long_stream_is_a_chain);
  tcase_add_test(tests, queues_are_equal_exactly_when_their_contents_are);
  tcase_add_test(tests, two_actions_never_share_a_name);
}
