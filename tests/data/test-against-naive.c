/* The unfolding of a random chart equals an interpreter's that tries every environment value. */
#include "automata/suspension.h"
#include "generation/symbolic/inputs.h"
#include "parser/load.h"
#include "support/support.h"

/* States 0 and 1 lie in OUTER. */
constexpr int STATE_COUNT = 3;
constexpr int OUTER = 3;
constexpr int CHOICE = 4;
constexpr int TRANSITION_COUNT = 10;
constexpr int CHART_COUNT = 300;
static const char *const NAMES[] = {"A", "B", "C", "Outer", "c"};

typedef struct {
  int state, x, y, p, n, ok;
} Values;

/* The text of each is its C code. */
#define GUARDS(X) \
  X(0, true)      \
  X(1, x < 2)     \
  X(2, x == y)    \
  X(3, ok)        \
  X(4, !ok)       \
  X(5, n > x) X(6, n <= 1 && y != 0) X(7, ok || x > 1) X(8, n == y) X(9, p > x) X(10, p != n)
#define ACTIONS(X) \
  X(0, x = (x + 1) % 4) X(1, y = x / 2) X(2, x = y > 0 ? 3 : 0) X(3, y = 2 - y) X(4, x = p)
#define TEXT(index, code) #code,
static const char *const GUARD_TEXTS[] = {GUARDS(TEXT) "else"};
static const char *const ACTION_TEXTS[] = {ACTIONS(TEXT)};
constexpr int ELSE = G_N_ELEMENTS(GUARD_TEXTS) - 1;

typedef struct {
  int source, target, event, guard, action;
} Transition;

static bool evaluate_guard(int guard, Values values)
{
  int x = values.x, y = values.y, p = values.p, n = values.n, ok = values.ok;
#define TEST(index, code) || (guard == (index) && (code))
  return false GUARDS(TEST);
}

static void execute_action(int action, Values *values)
{
  int x = values->x, y = values->y, p = values->p;
#define RUN(index, code) \
  if (action == (index)) \
    code;
  ACTIONS(RUN)
  values->x = x;
  values->y = y;
}

static bool is_enabled(const Transition *chart, int index, int source, int event, Values values)
{
  if (chart[index].source != source || (source != CHOICE && chart[index].event != event))
    return false;
  if (chart[index].guard != ELSE)
    return evaluate_guard(chart[index].guard, values);
  for (int i = 0; i < TRANSITION_COUNT; i++)
    if (chart[i].guard != ELSE && is_enabled(chart, i, source, event, values))
      return false;
  return true;
}

static char *format_state(Values values)
{
  return g_strdup_printf("%s%s {x=%d, y=%d}", values.state < 2 ? "Outer." : "", NAMES[values.state],
                         values.x, values.y);
}

typedef struct {
  const Transition *chart;
  GHashTable *steps; /* "source ?input !output… target" */
  GArray *states;
  bool is_reached[STATE_COUNT][4][3];
} Interpreter;

static void add_step(Interpreter *self, const char *trace, Values target)
{
  g_autofree char *name = format_state(target);
  g_hash_table_add(self->steps, g_strdup_printf("%s %s", trace, name));
  if (!self->is_reached[target.state][target.x][target.y])
    g_array_append_val(self->states, target);
  self->is_reached[target.state][target.x][target.y] = true;
}

static bool fire_enabled(Interpreter *self, const char *trace, int source, int event, Values values)
{
  bool has_fired = false;
  for (int i = 0; i < TRANSITION_COUNT; i++) {
    if (!is_enabled(self->chart, i, source, event, values))
      continue;
    has_fired = true;
    Values next = values;
    execute_action(self->chart[i].action, &next);
    next.state = self->chart[i].target;
    g_autofree char *longer = g_strdup_printf("%s !t%d(%d)", trace, i, next.x + next.y);
    if (next.state == CHOICE)
      fire_enabled(self, longer, CHOICE, event, next);
    else
      add_step(self, longer, next);
  }
  return has_fired;
}

static void apply_input(Interpreter *self, int event, Values values)
{
  g_autofree char *name = format_state(values);
  g_autofree char *trace = g_strdup_printf("%s ?e%d(%d)", name, event, values.p);
  bool is_taken = false, is_ignored = false;
  for (values.ok = 0; values.ok < 2; values.ok++)
    for (values.n = -1; values.n < 6; values.n++) {
      bool has_fired = fire_enabled(self, trace, values.state, event, values) ||
                       (values.state < 2 && fire_enabled(self, trace, OUTER, event, values));
      is_taken |= has_fired;
      is_ignored |= !has_fired;
    }
  if (is_taken && is_ignored)
    add_step(self, trace, values);
}

static void generate_chart(GRand *random, Transition *chart)
{
  g_autoptr(GString) text =
      g_string_new("'@var x: 0..3\n'@var y: 0..2\nstate c <<choice>>\n"
                   "state Outer {\nstate A\nstate B\n}\nstate C\n[*] --> A\n");
  for (int i = 0; i < TRANSITION_COUNT; i++) {
    bool is_branch = i < 2;
    Transition *transition = &chart[i];
    transition->source = is_branch ? CHOICE : g_rand_int_range(random, 0, OUTER + 1);
    transition->target = g_rand_int_range(random, 0, STATE_COUNT + !is_branch);
    transition->target = transition->target == OUTER || i == 2 ? CHOICE : transition->target;
    transition->event = g_rand_int_range(random, 0, 2);
    transition->guard = i ? g_rand_int_range(random, 1, ELSE + 1) : ELSE;
    transition->action = g_rand_int_range(random, 0, G_N_ELEMENTS(ACTION_TEXTS));
    g_string_append_printf(text, "%s --> %s : ", NAMES[transition->source],
                           NAMES[transition->target]);
    if (!is_branch)
      g_string_append_printf(text, "e%d(p: 0..2)", transition->event);
    g_string_append_printf(text, " [%s] / %s; t%d(x + y)\n", GUARD_TEXTS[transition->guard],
                           ACTION_TEXTS[transition->action], i);
  }
  write_file("chart.puml", text->str);
}

static void collect_steps(const EverestLts *lts, EverestStateId state, const char *trace,
                          GHashTable *steps)
{
  EVEREST_FOR_EDGES(edge, everest_lts_edges(lts, state)) {
    g_autofree char *longer =
        g_strdup_printf("%s %s", trace, everest_alphabet_text(lts->alphabet, edge->label));
    g_autofree char *name = everest_lts_state_name(lts, edge->target);
    if (everest_lts_is_transient(lts, edge->target))
      collect_steps(lts, edge->target, longer, steps);
    else
      g_hash_table_add(steps, g_strdup_printf("%s %s", longer, name));
  }
}

static void assert_subset(GHashTable *subset, GHashTable *superset, const char *side, guint32 seed)
{
  GHashTableIter iterator;
  g_hash_table_iter_init(&iterator, subset);
  for (gpointer step; g_hash_table_iter_next(&iterator, &step, nullptr);)
    if (!g_hash_table_contains(superset, step))
      ck_abort_msg("seed %u: only the %s has %s\n%s", seed, side, (char *)step,
                   read_file("chart.puml"));
}

START_TEST(the_unfolding_equals_the_interpreter)
{
  guint step_count = 0;
  for (guint32 seed = 0; seed < CHART_COUNT; seed++) {
    g_autoptr(GRand) random = g_rand_new_with_seed(seed);
    Transition chart[TRANSITION_COUNT];
    generate_chart(random, chart);
    g_autoptr(GHashTable) expected =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, nullptr);
    g_autoptr(GHashTable) actual = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, nullptr);
    g_autoptr(GArray) states = g_array_new(FALSE, TRUE, sizeof(Values));
    Interpreter interpreter = {chart, expected, g_array_set_size(states, 1), {{{true}}}};
    for (guint i = 0; i < states->len; i++)
      for (int input = 0; input < 6; input++) {
        Values values = g_array_index(states, Values, i);
        values.p = input / 2;
        apply_input(&interpreter, input % 2, values);
      }
    g_autoptr(GError) error = nullptr;
    g_autoptr(EverestLts) lts =
        everest_model_load("chart.puml", &(EverestLabelOptions){}, nullptr, &error);
    assert_no_error(error);
    for (EverestStateId state = 0; state < lts->state_count; state++) {
      g_autofree char *name = everest_lts_state_name(lts, state);
      if (!everest_lts_is_transient(lts, state))
        collect_steps(lts, state, name, actual);
    }
    assert_subset(expected, actual, "interpreter", seed);
    assert_subset(actual, expected, "unfolding", seed);
    step_count += g_hash_table_size(actual);
  }
  ck_assert_uint_gt(step_count, 10 * CHART_COUNT);
}
END_TEST

/* Compares every label at each pair of nodes that one trace reaches. Returns the number of pairs.
 */
static gsize compare_automata(const EverestLts *lts, EverestSymbolicModel *model, guint32 seed)
{
  g_autoptr(EverestSuspension) suspension = everest_suspension_new(lts, nullptr, nullptr);
  g_autoptr(GRand) random = g_rand_new_with_seed(seed);
  g_auto(EverestKeyTable) pairs = {};
  g_auto(EverestIds) observations = {};
  everest_key_table_add(&pairs, everest_key(0, EVEREST_SYMBOLIC_ROOT));
  gsize index = 0;
  for (; index < MIN(pairs.keys.len, 100); index++) {
    guint32 node = everest_key_low(pairs.keys.data[index]);
    EverestEdges edges;
    everest_suspension_edges(suspension, everest_key_high(pairs.keys.data[index]), &edges, nullptr,
                             nullptr);
    for (EverestLabelId label = 1; label < lts->alphabet->count; label++) {
      const char *text = everest_alphabet_text(lts->alphabet, label);
      guint32 expected = everest_edges_follow(edges, label);
      EverestSymbolicEdge edge;
      if (!everest_symbolic_follow(model, node, everest_symbolic_add_label(model, text), &edge,
                                   nullptr) ||
          (edge.target == EVEREST_NONE) != (expected == EVEREST_NONE))
        ck_abort_msg("seed %u: the engines differ on %s\n%s", seed, text, read_file("chart.puml"));
      if (expected != EVEREST_NONE)
        everest_key_table_add(&pairs, everest_key(expected, edge.target));
    }
    everest_symbolic_list_observations(model, node, random, &observations);
    for (gsize i = 0; i < observations.len; i++)
      if (everest_alphabet_find(lts->alphabet,
                                everest_alphabet_text(model->alphabet, observations.data[i])) ==
          EVEREST_NONE)
        ck_abort_msg("seed %u: the unfolding lacks an output\n%s", seed, read_file("chart.puml"));
  }
  return index;
}

START_TEST(the_symbolic_engine_agrees_with_the_unfolding)
{
  gsize pair_count = 0;
  for (guint32 seed = 0; seed < CHART_COUNT / 3; seed++) {
    g_autoptr(GRand) random = g_rand_new_with_seed(seed);
    Transition transitions[TRANSITION_COUNT];
    generate_chart(random, transitions);
    const EverestLabelOptions labels = {};
    g_autoptr(EverestLts) lts = everest_model_load("chart.puml", &labels, nullptr, nullptr);
    g_autoptr(EverestSymbolicChart) chart =
        everest_symbolic_chart_try_open("chart.puml", &labels, nullptr);
    ck_assert(lts && chart);
    g_autoptr(EverestSymbolicModel) model = everest_symbolic_model_new(chart, nullptr, nullptr);
    pair_count += compare_automata(lts, model, seed);
  }
  ck_assert_uint_gt(pair_count, 3 * CHART_COUNT);
}
END_TEST

void everest_add_tests(TCase *tests)
{
  tcase_add_test(tests, the_symbolic_engine_agrees_with_the_unfolding);
  tcase_add_test(tests, the_unfolding_equals_the_interpreter);
}
