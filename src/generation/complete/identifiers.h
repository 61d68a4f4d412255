/* Harmonised state identifiers of a minimal machine that specifies every input: for any two states,
 * a sequence of one and a sequence of the other have a common prefix that distinguishes them.
 *
 * They are the paths of an adaptive distinguishing sequence. The states that it merges before it
 * has distinguished them get a further one, and so on. */
#pragma once

#include "generation/complete/mealy.h"
#include "generation/traces.h"

/* Returns, by state, at least one input sequence. `machine` has fewer than 65,536 states. */
EverestTraces *everest_compute_identifiers(const EverestMealy *machine, EverestBudget *budget,
                                           GError **error);
void everest_identifiers_free(EverestTraces *identifiers, guint32 state_count);
