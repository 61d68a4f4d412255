#include "verification/prepared.h"

#include "automata/collapse.h"
#include "automata/reduce.h"
#include "base/parallel.h"
#include "verification/conformance.h"
#include "verification/side.h"
#include "verification/tau-prefixes.h"

/* Smaller models keep every state, so that their test cases are listed exactly as defined. */
constexpr int LARGE_MODEL_EDGES = 50000;
constexpr int PARALLEL_REDUCTION_EDGES = 4000; /* fewer take less time than starting a thread */

EverestSpecification *everest_specification_new(const EverestLts *lts)
{
  EverestPrepared *self = g_new0(EverestPrepared, 1);
  self->lts = everest_lts_ref(lts);
  g_mutex_init(&self->lock);
  return self;
}

void everest_specification_free(EverestSpecification *self)
{
  for (int kind = 0; kind < EVEREST_FORM_COUNT; kind++) {
    g_clear_pointer(&self->forms[kind].lts, everest_lts_unref);
    g_free(self->forms[kind].state_of);
    g_free(self->forms[kind].summary);
  }
  everest_lts_unref(self->lts);
  g_mutex_clear(&self->lock);
  g_free(self);
}

static gboolean is_large(const EverestPrepared *self)
{
  return everest_lts_edge_count(self->lts) > LARGE_MODEL_EDGES;
}

static EverestLts *collapse_model(const EverestPrepared *self, EverestStateId **state_of,
                                  EverestBudget *budget, GError **error)
{
  if (!is_large(self))
    return everest_lts_collapse(self->lts, EVEREST_COLLAPSE_CYCLES, state_of, budget, error);
  if (!everest_budget_admit(budget, (guint64)self->lts->state_count * sizeof(guint32), error))
    return nullptr;
  EverestLts *skipped = everest_lts_skip_tau_prefixes(self->lts, state_of);
  return skipped
             ? skipped
             : everest_lts_collapse(self->lts, EVEREST_COLLAPSE_PREFIXES, state_of, budget, error);
}

const EverestForm *everest_prepared_form(EverestPrepared *self, EverestFormKind kind,
                                         EverestBudget *budget, GError **error)
{
  g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&self->lock);
  EverestForm *form = &self->forms[kind];
  if (form->lts)
    return form;
  /* A deterministic model has no τ, so it is its own collapsed form. */
  if (kind != EVEREST_FORM_REDUCED)
    form->summary = everest_side_summarise(self->lts);
  if (form->summary || kind == EVEREST_FORM_ORIGINAL) {
    form->lts = everest_lts_ref(self->lts);
    form->has_tau = !form->summary && everest_lts_has_tau(form->lts);
    return form;
  }
  const EverestLts *collapsed = self->forms[EVEREST_FORM_COLLAPSED].lts;
  form->lts = kind == EVEREST_FORM_REDUCED
                  ? everest_lts_reduce(collapsed ? collapsed : self->lts, EVEREST_REDUCE_BRANCHING,
                                       NULL, budget, error)
                  : collapse_model(self, &form->state_of, budget, error);
  if (!form->lts)
    return NULL;
  form->summary = everest_side_summarise(form->lts);
  form->has_tau = !form->summary && everest_lts_has_tau(form->lts);
  return form;
}

typedef struct {
  EverestPrepared *const *models;
  EverestFormKind kind;
  const EverestForm **forms;
  EverestBudget *budget;
  GError *errors[2];
} Preparation;

static void prepare_one(gsize index, gpointer data)
{
  Preparation *work = data;
  work->forms[index] =
      everest_prepared_form(work->models[index], work->kind, work->budget, &work->errors[index]);
}

gboolean everest_prepared_forms(EverestPrepared *const models[2], EverestFormKind kind,
                                const EverestForm *forms[2], EverestBudget *budget, GError **error)
{
  Preparation work = {models, kind, forms, budget, {NULL, NULL}};
  guint32 edge_count =
      MIN(everest_lts_edge_count(models[0]->lts), everest_lts_edge_count(models[1]->lts));
  if (edge_count > (kind == EVEREST_FORM_REDUCED ? PARALLEL_REDUCTION_EDGES : LARGE_MODEL_EDGES)) {
    everest_parallel_for(2, prepare_one, &work);
  } else {
    prepare_one(0, &work);
    prepare_one(1, &work);
  }
  if (forms[0] && forms[1])
    return TRUE;
  g_propagate_error(error, g_steal_pointer(&work.errors[forms[0] ? 1 : 0]));
  g_clear_error(&work.errors[1]);
  return FALSE;
}
