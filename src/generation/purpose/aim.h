/* A purpose as a deterministic, complete automaton over a specification's labels. */
#pragma once

#include "base/budget.h"
#include "base/error.h"
#include "model/lts.h"

typedef struct {
  EverestStateId target;
  gboolean own; /* the purpose mentions the label there, and moves on */
} EverestAimStep;

typedef struct {
  EverestLts *purpose; /* determinised; these are its states */
  /* By state: the fewest steps to ACCEPT. 0 accepts, and EVEREST_NONE refuses. */
  guint32 *distance;
  const EverestAlphabet *alphabet; /* the specification's labels */
  /* private */
  EverestIds *matches; /* by label of the purpose */
  EverestLabelId otherwise;
  EverestAimStep **rows; /* by state, made on demand */
} EverestAim;

/* Borrows `alphabet`. Refuses a purpose with no ACCEPT, or with a label that matches nothing. */
EverestAim *everest_aim_new(const EverestLts *purpose, const EverestAlphabet *alphabet,
                            EverestBudget *budget, GError **error);
void everest_aim_free(EverestAim *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(EverestAim, everest_aim_free)

/* The step for each of the specification's labels. Where several of the purpose's labels match, the
 * one that matches fewest wins; then `*`; and without that the purpose stays put. */
const EverestAimStep *everest_aim_steps(EverestAim *self, EverestStateId state);

/* The purpose's labels that bring `state` nearer to ACCEPT, and where its file has the first. */
GPtrArray *everest_aim_awaited(const EverestAim *self, EverestStateId state, EverestPlace *place);
