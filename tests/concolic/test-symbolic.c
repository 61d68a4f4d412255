/* Solving for inputs against trying every one. */
#include "concolic/programs.h"

enum {
  VALUES = RANDOM_INPUT_HIGH - RANDOM_INPUT_LOW + 1,
};

static void add_reached(GHashTable *set, const EverestMpilFindings *findings)
{
  add_faults(set, findings);
  for (guint line = 0; line < findings->coverage.lines.len; line++)
    if (findings->coverage.lines.data[line] == EVEREST_LINE_COVERED ||
        findings->coverage.lines.data[line] == EVEREST_LINE_PARTIAL)
      g_hash_table_add(set, g_strdup_printf("line %u", line));
}

START_TEST(random_programs_reach_what_their_concrete_instances_reach)
{
  g_autoptr(EverestSolver) solver = everest_solver_new(EVEREST_SOLVER_SECONDS, NULL);
  for (guint32 seed = 0; seed < seed_count(200); seed++) {
    g_autoptr(EverestMpil) program = random_program(1000000 + seed, NULL);
    if (!strstr(program->text, "input") || strstr(program->text, "q[2]"))
      continue;
    g_autoptr(GHashTable) symbolic = string_set_new(), concrete = string_set_new();
    g_autoptr(EverestMpilFindings) findings = search_program(program, seed % 2, solver);
    ck_assert(findings->exhaustive);
    add_reached(symbolic, findings);
    for (int i = 0; i < VALUES * VALUES; i++) {
      int inputs[RANDOM_INPUTS] = {RANDOM_INPUT_LOW + i % VALUES, RANDOM_INPUT_LOW + i / VALUES};
      g_autoptr(EverestMpil) instance = random_program(1000000 + seed, inputs);
      g_autoptr(EverestMpilFindings) more = search_program(instance, seed % 2, solver);
      add_reached(concrete, more);
    }
    assert_same_set(symbolic, concrete, program, "reached");
  }
}
END_TEST

static const char *const OPERATORS[] = {"+", "-", "*",  "/", "%",  "<<", ">>", "&",  "|",
                                        "^", "<", "<=", ">", ">=", "==", "!=", "&&", "||"};

/* `left` and `right` may use `one`, an input that can only be 1. */
static char *outcome(const char *left, const char *op, const char *right, const char *expected,
                     EverestSolver *solver, gint64 *value)
{
  g_autofree char *text = g_strdup_printf(
      "process p { one = input(); assume one == 1;\na = %s; b = %s;\nr = a %s b;\n"
      "if (r == %s) { send q, r; } else { send q, r; error; } }\nprocess q { receive r; }",
      left, right, op, expected ? expected : "r");
  g_autoptr(EverestMpil) program = parse_program(text);
  g_autoptr(EverestMpilFindings) findings = search_program(program, EVEREST_DELIVERY_FIFO, solver);
  ck_assert_msg(findings->exhaustive && findings->executions == 1, "%s", text);
  const EverestScenario *test = findings->tests->pdata[0];
  *value = everest_vec_last(&test->events).value;
  const EverestScenario *fault = findings->faults->len ? findings->faults->pdata[0] : NULL;
  return g_strdup(fault ? everest_mpil_fault_name(fault->fault) : "none");
}

/* Were the solver to think another result possible, its inputs would be refused and the search
 * would not be exhaustive. */
START_TEST(the_solver_agrees_with_each_operator_at_its_edges)
{
  static const char *const EDGES[] = {
      "0", "-1", "-7", "2", "63", "64", "0x7fffffffffffffff", "(-0x7fffffffffffffff - 1)"};
  g_autoptr(EverestSolver) solver = everest_solver_new(EVEREST_SOLVER_SECONDS, NULL);
  g_autoptr(GRand) random = g_rand_new_with_seed(1);
  for (guint32 round = 0; round < seed_count(8) * G_N_ELEMENTS(OPERATORS); round++) {
    const char *op = OPERATORS[round % G_N_ELEMENTS(OPERATORS)];
    const char *a = EDGES[g_rand_int_range(random, 0, G_N_ELEMENTS(EDGES))];
    const char *b = EDGES[g_rand_int_range(random, 0, G_N_ELEMENTS(EDGES))];
    gint64 value, same;
    g_autofree char *plain = outcome(a, op, b, NULL, solver, &value);
    g_autofree char *expected = g_strdup_printf("(%" G_GINT64_FORMAT " + %" G_GINT64_FORMAT ")",
                                                value / 2, value - value / 2);
    g_autofree char *left = g_strdup_printf("one == 1 ? %s : 5", a);
    g_autofree char *right = g_strdup_printf("one == 1 ? %s : 3", b);
    g_autofree char *solved =
        outcome(left, op, g_rand_boolean(random) ? right : b, expected, solver, &same);
    ck_assert_msg(g_str_equal(plain, solved) && value == same, "%s %s %s: %s, not %s", a, op, b,
                  solved, plain);
  }
}
END_TEST

void everest_add_tests(TCase *tests)
{
  tcase_add_test(tests, random_programs_reach_what_their_concrete_instances_reach);
  tcase_add_test(tests, the_solver_agrees_with_each_operator_at_its_edges);
}
