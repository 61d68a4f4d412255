/* Parses one expression and checks its types. Its value over terms must equal that over constants.
 */
#include "expression/evaluator.h"

#include <stdint.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static bool resolve_name(EverestScanner *scanner, EverestExpression *leaf, gpointer)
{
  if (scanner->token.kind != EVEREST_TOKEN_NAME)
    return false;
  leaf->op = EVEREST_OP_VARIABLE;
  leaf->number = *everest_scanner_take(scanner).text == 'b';
  leaf->type = leaf->number ? EVEREST_TYPE_BOOL : EVEREST_TYPE_INT;
  return true;
}

static void compare_evaluations(const EverestExpression *guard)
{
  g_autoptr(EverestSolver) solver = everest_solver_new(0, nullptr);
  const EverestValue terms[] = {everest_solver_add_variable(solver, (EverestRange){3, 1'000'000}),
                                everest_solver_add_variable(solver, (EverestRange){0, 1})};
  EverestValue constants[2];
  for (guint i = 0; i < 2; i++)
    constants[i] = everest_make_value(everest_solver_get_model(solver, terms[i]));
  EverestEvaluator symbolic = {terms, .solver = solver}, concrete = {.variables = constants};
  gint64 actual = everest_solver_get_model(solver, everest_expression_evaluate(guard, &symbolic));
  gint64 expected = everest_expression_evaluate(guard, &concrete).number;
  g_assert(concrete.status || (!symbolic.status && actual == expected));
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
  g_autofree char *text = g_utf8_make_valid((const char *)data, (gssize)size);
  g_autoptr(GError) error = nullptr;
  g_autoptr(EverestExpression) guard =
      everest_expression_parse(text, (EverestPlace){"fuzz", 1, 1}, resolve_name, nullptr, &error);
  bool valid = guard && everest_expression_check_types(guard, "fuzz", &error);
  g_assert(valid ? !error : everest_error_get_line(error) > 0);
  if (guard)
    compare_evaluations(guard);
  return 0;
}
