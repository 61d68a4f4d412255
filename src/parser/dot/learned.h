/* The graph attribute of a learned model, such as "max-states=9;joined;greeting=220". Other tools
 * ignore it, and read a plain Mealy machine. */
#pragma once

#include "model/lts.h"

char *everest_dot_format_learned(const EverestLearnedInfo *learned);
/* Returns `lts` as the attribute's `value`, which may be empty, says that it is meant. */
EverestLts *everest_dot_apply_learned(EverestLts *lts, const char *value);
