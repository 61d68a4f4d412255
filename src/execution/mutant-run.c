#include "execution/mutant-run.h"

#include "base/i18n.h"
#include "base/parallel.h"
#include "execution/suite-run.h"

typedef struct {
  EverestMutantFate fate;
  EverestSurvivor *survivor;
} Judgement;

typedef struct {
  const EverestSuite *suite;
  const EverestLts *model;
  EverestSpecification *specification;
  const GPtrArray *mutations;
  Judgement *judgements;
  GError *error; /* atomic: the first */
} Trial;

static Judgement judge(const Trial *self, const EverestMutation *mutation, EverestBudget *budget,
                       GError **error)
{
  g_autoptr(EverestLts) mutant = everest_mutation_apply(mutation, self->model);
  EverestCheckOptions options = {
      .relation = EVEREST_RELATION_IOCO, .tests = 1, .allow_refusals = TRUE};
  g_autoptr(EverestConformance) check =
      everest_conformance_check(self->specification, mutant, &options, budget, error);
  if (!check || check->conforms)
    return (Judgement){check ? EVEREST_MUTANT_CONFORMS : EVEREST_MUTANT_UNJUDGED, NULL};

  g_autoptr(EverestSuiteRun) run = everest_suite_run_on_model(
      self->suite, mutant, &(EverestRunOptions){.allow_refusals = TRUE}, budget);
  if (run->verdict == EVEREST_VERDICT_FAIL)
    return (Judgement){EVEREST_MUTANT_CAUGHT, NULL};
  if (run->error) {
    g_propagate_error(error, g_steal_pointer(&run->error));
    return (Judgement){EVEREST_MUTANT_UNJUDGED, NULL};
  }
  g_autofree EverestCounterexample *shortest = g_ptr_array_steal_index(check->tests, 0);
  EverestSurvivor survivor = {
      .counterexample = *shortest, .specification = self->model, .mutation = mutation};
  return (Judgement){EVEREST_MUTANT_SURVIVED, g_memdup2(&survivor, sizeof survivor)};
}

static void judge_one(gsize index, EverestBudget *budget, gpointer data)
{
  Trial *self = data;
  if (g_atomic_pointer_get(&self->error))
    return;
  GError *error = NULL;
  if (everest_budget_check(budget, &error))
    self->judgements[index] = judge(self, self->mutations->pdata[index], budget, &error);
  if (error && !g_atomic_pointer_compare_and_exchange(&self->error, NULL, error))
    g_error_free(error);
}

EverestMutantRun *everest_mutant_run(const EverestSuite *suite, const EverestLts *specification,
                                     const GPtrArray *mutations, EverestBudget *budget)
{
  g_autoptr(EverestSpecification) prepared = everest_specification_new(specification);
  g_autofree Judgement *judgements = g_new0(Judgement, mutations->len);
  Trial trial = {suite, specification, prepared, mutations, judgements, NULL};
  everest_parallel_for_stage(mutations->len, judge_one, &trial, budget, N_("judging mutants"));

  EverestMutantRun *self = g_new0(EverestMutantRun, 1);
  self->survivors = g_ptr_array_new_with_free_func(everest_counterexample_free);
  self->error = trial.error;
  for (guint i = 0; i < mutations->len; i++) {
    self->counts[judgements[i].fate]++;
    if (judgements[i].survivor)
      g_ptr_array_add(self->survivors, judgements[i].survivor);
  }
  return self;
}

void everest_mutant_run_free(EverestMutantRun *self)
{
  g_ptr_array_unref(self->survivors);
  g_clear_error(&self->error);
  g_free(self);
}
