/* A model in the forms that the search works on, each made once and only when it is asked for.
 * Threads may share it. */
#pragma once

#include "base/budget.h"
#include "model/lts.h"

typedef enum {
  EVEREST_FORM_ORIGINAL,  /* only for an LTS, where neither δ nor a refusal depends on τ-cycles */
  EVEREST_FORM_COLLAPSED, /* without τ-cycles; a large one also without states that only lead on */
  EVEREST_FORM_REDUCED,   /* modulo branching bisimulation */
  EVEREST_FORM_COUNT,
} EverestFormKind;

/* In an IOLTS it has no τ-cycle, so a state is stable when it has no τ. */
typedef struct {
  EverestLts *lts;
  EverestStateId *state_of; /* of a collapsed form, by the user's state; NULL for "the same" */
  guint32 *summary;         /* see everest_side_summarise() */
  gboolean has_tau;
} EverestForm;

typedef struct EverestSpecification {
  EverestLts *lts;
  /* private */
  GMutex lock;
  EverestForm forms[EVEREST_FORM_COUNT];
} EverestPrepared;

const EverestForm *everest_prepared_form(EverestPrepared *self, EverestFormKind kind,
                                         EverestBudget *budget, GError **error);

/* The same form of two models, made side by side when they are large. */
gboolean everest_prepared_forms(EverestPrepared *const models[2], EverestFormKind kind,
                                const EverestForm *forms[2], EverestBudget *budget, GError **error);
