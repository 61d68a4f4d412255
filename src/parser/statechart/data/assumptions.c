#include "parser/statechart/data/assumptions.h"

#include "base/i18n.h"
#include "expression/satisfy.h"
#include "parser/statechart/data/effects.h"
#include "parser/statechart/snapshot.h"

void everest_assumptions_init(EverestAssumptions *self, const EverestChart *chart,
                              EverestBudget *budget)
{
  *self = (EverestAssumptions){chart, .observed = g_new0(guint8, chart->transitions.len),
                               .solver = everest_solver_new(EVEREST_SOLVER_SECONDS, budget)};
  everest_interner_add_ids(&self->sets, (guint32[]){0}, 0);
}

void everest_assumptions_clear(EverestAssumptions *self)
{
  everest_interner_clear(&self->valuations);
  everest_interner_clear(&self->literals);
  everest_interner_clear(&self->sets);
  everest_vec_clear(&self->results);
  g_free(self->observed);
  g_clear_pointer(&self->solver, everest_solver_free);
}

guint32 everest_assumptions_intern_values(EverestAssumptions *self, const EverestValue *values)
{
  gsize count = self->chart->data->initial_values.len;
  g_auto(EverestIds) ids = {};
  everest_vec_reserve(&ids, 2 * count);
  everest_values_pack(values, count, ids.data);
  return everest_interner_add_ids(&self->valuations, ids.data, 2 * count);
}

void everest_assumptions_load_values(const EverestAssumptions *self, guint32 valuation,
                                     EverestValues *values)
{
  EverestIdSpan ids = everest_interner_ids(&self->valuations, valuation);
  everest_values_unpack(ids.data, ids.len / 2, values);
}

guint32 everest_id_set_insert(EverestInterner *sets, guint32 set, guint32 member)
{
  EverestIdSpan members = everest_interner_ids(sets, set);
  g_auto(EverestIds) ids = {};
  everest_ids_append(&ids, members.data, members.len);
  everest_vec_push(&ids, member);
  return everest_interner_add_ids(sets, ids.data, everest_sort_ids(ids.data, ids.len));
}

/* Sets `model`, which has an entry for each environment value. */
static bool solve_set(EverestAssumptions *self, guint32 set, EverestValue *model,
                      EverestSatResult *result, GError **error)
{
  const EverestChartData *data = self->chart->data;
  EverestIdSpan literals = everest_interner_ids(&self->sets, set);
  g_autofree EverestCondition *conditions = g_new0(EverestCondition, literals.len);
  g_autofree EverestValues *values = g_new0(EverestValues, literals.len);
  guint32 transition = 0;
  for (gsize i = 0; i < literals.len; i++) {
    const guint32 *literal = everest_interner_ids(&self->literals, literals.data[i]).data;
    transition = literal[0];
    everest_assumptions_load_values(self, literal[2], &values[i]);
    conditions[i] =
        (EverestCondition){data->transitions[transition].condition, values[i].data, literal[1]};
  }
  EverestSatProblem problem = {conditions, literals.len, data->environment_domains.data,
                               data->environment_domains.len, .model = model};
  bool solved = everest_problem_solve(&problem, self->solver, error);
  for (gsize i = 0; i < literals.len; i++)
    everest_vec_clear(&values[i]);
  *result = problem.result;
  if (solved && problem.status)
    return everest_chart_fail_evaluation(self->chart, problem.status, problem.failed, error);
  return solved && (problem.result != EVEREST_UNKNOWN ||
                    everest_error_set(
                        error, EVEREST_ERROR_LIMIT,
                        _("%s:%u: the solver could not decide this guard; simplify it"),
                        self->chart->path, (guint)self->chart->transitions.data[transition].line));
}

/* Inserts `literal` into `*set`, which becomes EVEREST_NONE if it is unsatisfiable. */
static bool insert_literal(EverestAssumptions *self, guint32 *set, const guint32 literal[3],
                           GError **error)
{
  guint32 id = everest_id_set_insert(&self->sets, *set,
                                     everest_interner_add_ids(&self->literals, literal, 3));
  everest_ids_extend(&self->results, id + 1, EVEREST_NONE);
  if (self->results.data[id] == EVEREST_NONE) {
    g_autofree EverestValue *model =
        g_new(EverestValue, self->chart->data->environment_domains.len);
    EverestSatResult result;
    if (!solve_set(self, id, model, &result, error))
      return false;
    self->results.data[id] = result;
  }
  *set = self->results.data[id] == EVEREST_SAT ? id : EVEREST_NONE;
  return true;
}

/* Clears the slots that `condition` does not read, so that its literals repeat. */
static guint32 intern_operands(EverestAssumptions *self, const EverestExpression *condition,
                               const EverestValue *values)
{
  const EverestChartData *data = self->chart->data;
  g_autofree EverestValue *copy = g_memdup2(values, data->initial_values.len * sizeof *values);
  for (gsize i = 0; i < data->variables.len; i++) {
    guint32 slot = data->variables.data[i].slot;
    if (!everest_expression_has_leaf(condition, EVEREST_OP_VARIABLE, slot))
      copy[slot].number = 0;
  }
  return everest_assumptions_intern_values(self, copy);
}

bool everest_assumptions_add(EverestAssumptions *self, guint32 *set, guint32 transition, bool holds,
                             const EverestValue *values, GError **error)
{
  const EverestTransitionData *data = &self->chart->data->transitions[transition];
  if (*set == EVEREST_NONE)
    return true;
  if (!data->reads_environment) {
    EverestEvaluator evaluator = {.variables = values};
    bool value =
        !data->condition || everest_expression_evaluate(data->condition, &evaluator).number;
    self->observed[transition] |= value ? EVEREST_OBSERVED_TRUE : EVEREST_OBSERVED_FALSE;
    if (value != holds)
      *set = EVEREST_NONE;
    return !evaluator.status ||
           everest_chart_fail_evaluation(self->chart, evaluator.status, evaluator.failed, error);
  }
  guint32 valuation = intern_operands(self, data->condition, values), opposite = 0;
  return insert_literal(self, &opposite, (guint32[]){transition, !holds, valuation}, error) &&
         (opposite == EVEREST_NONE ||
          insert_literal(self, set, (guint32[]){transition, holds, valuation}, error));
}

guint32 everest_assumptions_forget(EverestAssumptions *self, guint32 set, const char *name)
{
  const EverestChartData *data = self->chart->data;
  guint32 index = everest_interner_find_string(&data->environment_names, name, strlen(name));
  EverestIdSpan literals = everest_interner_ids(&self->sets, set);
  g_auto(EverestIds) kept = {};
  everest_vec_reserve(&kept, literals.len);
  for (gsize i = 0; i < literals.len; i++) {
    guint32 transition = everest_interner_ids(&self->literals, literals.data[i]).data[0];
    if (!everest_expression_has_leaf(data->transitions[transition].condition, EVEREST_OP_PARAMETER,
                                     index))
      everest_vec_push(&kept, literals.data[i]);
  }
  return everest_interner_add_ids(&self->sets, kept.data, kept.len);
}

char *everest_assumptions_describe(EverestAssumptions *self, guint32 set, GError **error)
{
  const EverestChartData *data = self->chart->data;
  g_autofree EverestValue *model = g_new(EverestValue, data->environment_domains.len);
  EverestSatResult result;
  if (!solve_set(self, set, model, &result, error))
    return nullptr;
  GString *text = g_string_new(nullptr);
  for (guint32 i = 0; i < data->environment_domains.len; i++) {
    if (model[i].term == EVEREST_UNSET)
      continue;
    g_string_append_printf(text, "%s%s=", text->len ? ", " : "",
                           everest_interner_string(&data->environment_names, i));
    everest_value_append(text, data->environment_domains.data[i].type, model[i].number,
                         &data->symbols);
  }
  return g_string_free(text, FALSE);
}
