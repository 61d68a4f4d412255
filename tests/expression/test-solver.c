/* The solver, against the evaluator on constants. */
#include "expression/variables.h"

static EverestSatResult check_assertions(EverestSolver *solver)
{
  g_autoptr(GError) error = nullptr;
  EverestSatResult result;
  ck_assert_msg(everest_solver_check(solver, &result, &error), "%s", error->message);
  return result;
}

static void assert_guard(EverestEvaluator *evaluator, const char *text)
{
  g_autoptr(EverestExpression) guard = parse_guard(text, nullptr);
  everest_solver_assert(evaluator->solver, everest_expression_evaluate(guard, evaluator), true);
}

static bool is_z3_loaded()
{
  g_autofree char *libraries = read_file("/proc/self/maps");
  return strstr(libraries, "libz3");
}

START_TEST(scopes_nest_and_z3_is_loaded_on_demand)
{
  g_autoptr(EverestSolver) solver = everest_solver_new(EVEREST_SOLVER_SECONDS, nullptr);
  EverestValue amount = everest_solver_add_variable(solver, (EverestRange){1, 1'000'000});
  const EverestValue variables[] = {everest_make_value(500), everest_make_value(0)};
  EverestEvaluator evaluator = {variables, &amount, .solver = solver};
  assert_guard(&evaluator, "p <= x");
  ck_assert_int_eq(check_assertions(solver), EVEREST_SAT);
  EverestScope scope = everest_solver_push(solver);
  assert_guard(&evaluator, "p > 1000000");
  ck_assert_int_eq(check_assertions(solver), EVEREST_UNSAT);
  ck_assert(!is_z3_loaded());

  everest_solver_pop(solver, scope);
  assert_guard(&evaluator, "p + 1 > x");
  ck_assert_int_eq(check_assertions(solver), EVEREST_SAT);
  ck_assert(is_z3_loaded());
  ck_assert_int_eq(everest_solver_get_model(solver, amount), 500);
  assert_guard(&evaluator, "p % 2");
  ck_assert_int_eq(check_assertions(solver), EVEREST_UNSAT);
  ck_assert_int_eq(everest_solver_get_model(solver, amount), 500);
}
END_TEST

START_TEST(variables_have_64_bits_and_never_overflow)
{
  static const char *const GUARDS[] = {"p < -0x7fffffffffffffff", "p && !(p & 0x7fffffffffffffff)"};
  g_autoptr(EverestSolver) solver = everest_solver_new(EVEREST_SOLVER_SECONDS, nullptr);
  EverestValue value = everest_solver_add_variable(solver, (EverestRange){G_MININT64, G_MAXINT64});
  EverestEvaluator evaluator = {.parameters = &value, .solver = solver};
  assert_guard(&evaluator, GUARDS[_i]);
  ck_assert_int_eq(check_assertions(solver), EVEREST_SAT);
  ck_assert_int_eq(everest_solver_get_model(solver, value), G_MININT64);
  assert_guard(&evaluator, "-p");
  ck_assert_int_eq(check_assertions(solver), EVEREST_UNSAT);
}
END_TEST

static void append_random_expression(GString *text, GRand *random, guint depth)
{
  static const char *const LEAVES[] = {
      "x", "y", "x", "y", "x", "y", "0", "1", "3", "63", "0x4000000000000000"};
  static const char *const PREFIXES[] = {"(", "(", "(", "(", "-(", "!(", "~("};
  static const char *const OPERATORS[] = {"+", "-",  "*", "/",  "%",  "<<", ">>", "&",  "|", "^",
                                          "<", "<=", ">", ">=", "==", "!=", "&&", "||", "?"};
  if (!depth) {
    g_string_append(text, LEAVES[g_rand_int(random) % G_N_ELEMENTS(LEAVES)]);
    return;
  }
  const char *op = OPERATORS[g_rand_int(random) % G_N_ELEMENTS(OPERATORS)];
  g_string_append(text, PREFIXES[g_rand_int(random) % G_N_ELEMENTS(PREFIXES)]);
  append_random_expression(text, random, depth - 1);
  g_string_append_printf(text, " %s ", op);
  if (*op == '?') {
    append_random_expression(text, random, depth - 1);
    g_string_append(text, " : ");
  }
  append_random_expression(text, random, g_rand_int(random) % depth);
  g_string_append(text, ")");
}

/* Returns whether `expression` is defined at (`x`, `y`) and equals `expected`. */
static bool evaluates_to(const EverestExpression *expression, gint64 x, gint64 y, gint64 expected)
{
  EverestEvaluator evaluator = {.variables =
                                    (EverestValue[]){everest_make_value(x), everest_make_value(y)}};
  return everest_expression_evaluate(expression, &evaluator).number == expected &&
         !evaluator.status;
}

/* One solver serves all seeds, so its variables are reused with other ranges. */
START_TEST(random_equations_are_sat_exactly_when_enumeration_solves_them)
{
  g_autoptr(EverestSolver) solver = everest_solver_new(EVEREST_SOLVER_SECONDS, nullptr);
  guint counts[2] = {};
  for (guint32 seed = 0; seed < 500; seed++) {
    g_autoptr(GRand) random = g_rand_new_with_seed(seed);
    g_autoptr(GString) text = g_string_new(nullptr);
    append_random_expression(text, random, 1 + seed % 3);
    g_autoptr(EverestExpression) expression = parse_guard(text->str, nullptr);
    EverestRange ranges[2];
    EverestValue variables[2];
    everest_solver_reset(solver);
    for (guint i = 0; i < 2; i++) {
      ranges[i].low = g_rand_int_range(random, -8, 3);
      ranges[i].high = ranges[i].low + g_rand_int_range(random, 0, 12);
      variables[i] = everest_solver_add_variable(solver, ranges[i]);
    }
    EverestEvaluator evaluator = {variables, .solver = solver};
    EverestValue value = everest_expression_evaluate(expression, &evaluator);
    everest_solver_assert(solver, everest_make_value(evaluator.status), false);

    for (gint64 expected = -2; expected <= 2; expected++) {
      bool solvable = false;
      for (gint64 x = ranges[0].low; x <= ranges[0].high; x++)
        for (gint64 y = ranges[1].low; y <= ranges[1].high; y++)
          solvable |= evaluates_to(expression, x, y, expected);
      counts[solvable]++;
      EverestScope scope = everest_solver_push(solver);
      everest_solver_assert(
          solver,
          everest_solver_apply(solver, EVEREST_OP_EQ, value, everest_make_value(expected), nullptr),
          true);
      ck_assert_msg(check_assertions(solver) == (solvable ? EVEREST_SAT : EVEREST_UNSAT),
                    "seed %u: %s == %d", seed, text->str, (int)expected);
      gint64 model[2];
      for (guint i = 0; i < 2; i++) {
        model[i] = everest_solver_get_model(solver, variables[i]);
        ck_assert(model[i] >= ranges[i].low && model[i] <= ranges[i].high);
      }
      ck_assert(!solvable || evaluates_to(expression, model[0], model[1], expected));
      everest_solver_pop(solver, scope);
    }
  }
  ck_assert(counts[false] > 500 && counts[true] > 500);
}
END_TEST

START_TEST(ranges_hold_every_result)
{
  g_autoptr(GRand) random = g_rand_new_with_seed(2);
  for (int round = 0; round < 200000; round++) {
    gint64 numbers[2][3];
    for (int i = 0; i < 6; i++)
      numbers[i / 3][i % 3] = (gint64)everest_key(g_rand_int(random), g_rand_int(random)) >>
                              (g_rand_boolean(random) ? 60 : g_rand_int_range(random, 0, 64));
    EverestRange ranges[2], bound;
    for (int i = 0; i < 2; i++)
      ranges[i] =
          (EverestRange){MIN(numbers[i][0], numbers[i][1]), MAX(numbers[i][0], numbers[i][2])};
    EverestOp op = g_rand_int_range(random, EVEREST_OP_ADD, EVEREST_OP_OVERFLOWS);
    gint64 b = numbers[1][0], result;
    if ((op >= EVEREST_OP_ITE && op <= EVEREST_OP_CONTAINS) || (b == 0 && op == EVEREST_OP_DIV) ||
        ((b < 0 || b > 63) && (op == EVEREST_OP_SHL || op == EVEREST_OP_SHR)))
      continue;
    gboolean may_overflow = everest_op_bound(op, ranges[0], ranges[1], &bound);
    if (everest_op_apply(op, numbers[0][0], b, &result) ? !may_overflow
                                                        : result < bound.low || result > bound.high)
      ck_abort_msg("operator %d, round %d", op, round);
  }
}
END_TEST

void everest_add_tests(TCase *tests)
{
  tcase_add_test(tests, scopes_nest_and_z3_is_loaded_on_demand);
  tcase_add_loop_test(tests, variables_have_64_bits_and_never_overflow, 0, 2);
  tcase_add_test(tests, random_equations_are_sat_exactly_when_enumeration_solves_them);
  tcase_add_test(tests, ranges_hold_every_result);
}
