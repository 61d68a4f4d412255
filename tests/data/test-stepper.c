#include "parser/format.h"
#include "parser/statechart/data/step.h"
#include "support/support.h"

static const char CHART[] = "'@var token: int\n[*] --> Out\n"
                            "Out --> In : login / granted(issued: int); token = issued\n"
                            "In --> Out : logout(given: int) [given == token] / bye\n";

static EverestStepOutcome apply_label(EverestStepper *stepper, guint32 state, const char *label)
{
  const EverestMoves *moves = everest_stepper_list_moves(stepper, state);
  for (const EverestMove *move = moves->data; move < moves->data + moves->len; move++) {
    gint64 value = 0;
    bool matches = !label;
    ck_assert(!label ||
              everest_stepper_match_label(stepper, state, move, label, &value, &matches, nullptr));
    const EverestStepOutcomes *outcomes =
        matches ? everest_stepper_apply(stepper, state, move, &value, nullptr) : nullptr;
    if (outcomes && outcomes->len)
      return outcomes->data[0];
  }
  return (EverestStepOutcome){.target = EVEREST_NONE};
}

START_TEST(a_large_domain_steps_without_unfolding)
{
  g_autoptr(EverestInput) input =
      everest_input_new_for_text("c.puml", CHART, strlen(CHART), nullptr);
  g_autoptr(EverestChart) chart =
      everest_chart_read(everest_plantuml_format.build_chart, input, nullptr, nullptr);
  g_autoptr(EverestStepper) stepper = everest_stepper_new(chart, true, nullptr, nullptr);
  EverestStepOutcome login =
      apply_label(stepper, apply_label(stepper, 0, nullptr).target, "?login");
  EverestIdSpan fired = everest_stepper_get_set(stepper, login.fired);
  ck_assert(fired.len == 1 && chart->transitions.data[fired.data[0]].line == 3);

  EverestStepOutcome granted = apply_label(stepper, login.target, "!granted( 9000000000 )");
  g_autoptr(GString) name = g_string_new(nullptr);
  everest_snapshot_append_name(everest_stepper_get_snapshot(stepper, granted.target), chart, name);
  ck_assert_str_eq(name->str, "In {token=9000000000}");
  ck_assert_uint_eq(apply_label(stepper, granted.target, "?logout(1)").target, EVEREST_NONE);
  ck_assert_uint_ne(apply_label(stepper, granted.target, "?logout(9000000000)").target,
                    EVEREST_NONE);

  g_auto(EverestIds) candidates = {};
  everest_stepper_list_candidates(stepper, granted.target,
                                  everest_stepper_list_moves(stepper, granted.target)->data,
                                  &candidates);
  ck_assert_uint_eq(candidates.len, 1);
  const EverestExpression *condition = chart->data->transitions[candidates.data[0]].condition;
  g_autoptr(EverestSolver) solver = everest_solver_new(EVEREST_SOLVER_SECONDS, nullptr);
  EverestValue slots[] = {everest_stepper_get_values(stepper, granted.target)[0],
                          everest_solver_add_variable(solver, (EverestRange){0, G_MAXINT64})};
  everest_solver_assert(
      solver, everest_expression_evaluate(condition, &(EverestEvaluator){slots, .solver = solver}),
      true);
  EverestSatResult result;
  ck_assert(everest_solver_check(solver, &result, nullptr) && result == EVEREST_SAT);
  ck_assert_int_eq(everest_solver_get_model(solver, slots[1]), 9000000000);
}
END_TEST

void everest_add_tests(TCase *tests)
{
  tcase_add_test(tests, a_large_domain_steps_without_unfolding);
}
