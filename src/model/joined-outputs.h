/* Several outputs in reply to one input, as the one output of a Mealy machine: "a & b". */
#pragma once

#include "model/lts.h"

#define EVEREST_OUTPUT_SEPARATOR " & "

/* Appends the output `name` to `joined`. A word of ampersands in it gets one more, so that it is no
 * separator. */
void everest_joined_output_append(GString *joined, const char *name);
/* The names that were appended to `joined`. */
GStrv everest_joined_output_split(const char *joined);

/* A learned model whose `learned.greeting` and joined outputs are sequences of outputs; or a new
 * reference if it has neither. */
EverestLts *everest_lts_expand_learned(const EverestLts *self);
/* The same for the joined outputs of a Mealy machine that is compared with `other`, if that is no
 * Mealy machine and lacks them. */
EverestLts *everest_lts_split_outputs(const EverestLts *self, const EverestLts *other);
