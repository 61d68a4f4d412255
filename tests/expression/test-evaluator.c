/* Parsing, type checking and evaluation, without a solver. */
#include "expression/variables.h"

/* With x = 7, y unset, b = true and p = -2. */
static EverestValue evaluate_guard(const EverestExpression *guard, EverestEvaluator *evaluator)
{
  static const EverestValue VALUES[] = {
      {7, EVEREST_CONSTANT}, {0, EVEREST_UNSET}, {1, EVEREST_CONSTANT}, {-2, EVEREST_CONSTANT}};
  *evaluator = (EverestEvaluator){.variables = VALUES, .parameters = &VALUES[3]};
  return everest_expression_evaluate(guard, evaluator);
}

static const struct {
  const char *text;
  EverestType type;
  gint64 value;
} VALID[] = {
    {"1 + 2 * x - 4 - 1", EVEREST_TYPE_INT, 10},
    {"x / p * 10 + -x % 2", EVEREST_TYPE_INT, -31},
    {"1 << 4 | x & 0x3 ^ ~p", EVEREST_TYPE_INT, 18},
    {"!b ? 1 : p ? x : y", EVEREST_TYPE_INT, 7},
    {"x > p == b", EVEREST_TYPE_BOOL, 1},
    {"b != 1", EVEREST_TYPE_BOOL, 0},
    {"x ? 0 : b", EVEREST_TYPE_BOOL, 0},
    {"x || 1 / 0", EVEREST_TYPE_BOOL, 1},
    {"!x && y", EVEREST_TYPE_BOOL, 0},
};

START_TEST(expressions_have_the_values_of_c)
{
  g_autoptr(EverestExpression) guard = parse_guard(VALID[_i].text, nullptr);
  ck_assert(everest_expression_check_types(guard, nullptr, nullptr));
  ck_assert_int_eq(guard->type, VALID[_i].type);
  EverestEvaluator evaluator;
  ck_assert_int_eq(evaluate_guard(guard, &evaluator).number, VALID[_i].value);
  ck_assert_int_eq(evaluator.status, EVEREST_EVALUATION_OK);
}
END_TEST

static const struct {
  const char *text, *message;
} INVALID[] = {
    {"", "chart.puml:7:20: expected a value, but the expression ends here"},
    {"(x", "7:22: expected “)”, but the expression ends here"},
    {"x y", "7:22: expected an operator, but found “y”"},
    {"x # 2", "7:22: expected an operator, but found “#”"},
    {"x +\n  * 2", "8:3: expected a value, but found “*”"},
    {"x < limit", "7:24: unknown name limit"},
    {"x + b", "chart.puml:7:24: this operand is a Boolean, but must be an integer"},
    {"0 < x < 9", "7:22: this operand is a Boolean"},
    {"b == 2", "7:20: this operand is a Boolean"},
    {"b ? x : b", "7:28: this operand is a Boolean"},
};

START_TEST(an_error_has_its_source_location)
{
  g_autoptr(GError) error = nullptr;
  g_autoptr(EverestExpression) guard = parse_guard(INVALID[_i].text, &error);
  ck_assert(!guard || !everest_expression_check_types(guard, "chart.puml", &error));
  assert_error_contains(error, INVALID[_i].message);
}
END_TEST

static const struct {
  const char *text;
  EverestEvaluationStatus status;
  guint32 column;
} UNDEFINED[] = {
    {"x % (p + 2) + y", EVEREST_EVALUATION_DIVISION_BY_ZERO, 22},
    {"x + 0x7fffffffffffffff", EVEREST_EVALUATION_OVERFLOW, 22},
    {"x >> p", EVEREST_EVALUATION_OVERFLOW, 22},
    {"b && y / 0", EVEREST_EVALUATION_UNSET, 25},
};

START_TEST(evaluation_reports_its_first_error)
{
  g_autoptr(EverestExpression) guard = parse_guard(UNDEFINED[_i].text, nullptr);
  EverestEvaluator evaluator;
  evaluate_guard(guard, &evaluator);
  ck_assert_int_eq(evaluator.status, UNDEFINED[_i].status);
  ck_assert_uint_eq(evaluator.failed->location.column, UNDEFINED[_i].column);
}
END_TEST

void everest_add_tests(TCase *tests)
{
  tcase_add_loop_test(tests, expressions_have_the_values_of_c, 0, G_N_ELEMENTS(VALID));
  tcase_add_loop_test(tests, an_error_has_its_source_location, 0, G_N_ELEMENTS(INVALID));
  tcase_add_loop_test(tests, evaluation_reports_its_first_error, 0, G_N_ELEMENTS(UNDEFINED));
}
