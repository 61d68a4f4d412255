/* The text with which a new model begins. */
#pragma once

#include "parser/format.h"

/* Returns nullptr if `format` has no template. State names begin with `state_prefix`. */
char *everest_template_expand(const EverestFormat *format, const char *state_prefix);
