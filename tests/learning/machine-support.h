/* Comparing and changing Mealy machines, for the learner's tests and benchmark. */
#pragma once

#include "learning/learner.h"

/* Whether both are complete Mealy machines with the same traces. */
bool are_machines_equivalent(const EverestLts *a, const EverestLts *b);
guint32 count_minimal_states(const EverestLts *model);
/* A copy of a complete Mealy machine, in which `change_count` random transitions get a random
 * target or output. */
EverestLts *change_random_transitions(GRand *random, const EverestLts *model, guint change_count);
