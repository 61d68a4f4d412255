/* The input alphabet of `learn`. */
#pragma once

#include "jobs/learn.h"

/* Loads a reference or a black box. The request's inputs give directions only to a model that has
 * none of its own. */
EverestLts *everest_learn_load_model(const EverestLearnRequest *request, EverestModelInput input,
                                     const char *field, EverestBudget *budget, GError **error);

/* The inputs that the request lists; or else those of its mapping and of `model`, which may be
 * null. */
EverestAlphabet *everest_learn_select_inputs(const EverestLearnRequest *request,
                                             const EverestLts *model, GPtrArray *warnings,
                                             EverestBudget *budget, GError **error);
