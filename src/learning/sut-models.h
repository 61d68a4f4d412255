/* Between the learner's Mealy machines, whose outputs are a driver's, and the user's models. */
#pragma once

#include "base/budget.h"
#include "model/lts.h"

/* A deterministic Mealy machine that gives one of the behaviours of the IOLTS `model`, with joined
 * outputs. It lacks the inputs after which `model` does not become quiescent. */
EverestLts *everest_reference_to_mealy(const EverestLts *model, EverestBudget *budget,
                                       GError **error);

/* A copy of `hypothesis` that is marked as learned. `greeting` is that of the drivers that gave its
 * outputs; null if there were none. */
EverestLts *everest_hypothesis_to_model(const EverestLts *hypothesis, const char *greeting,
                                        guint32 max_states);
