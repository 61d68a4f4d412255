/* The part of JavaScript that means the same as a chart's expressions. */
#pragma once

#include "base/error.h"

/* Appends the assignments of `script`, or its one expression if `is_guard`, to `statements`. Names
 * outside `global.` get `prefix`. Returns false for any other JavaScript, with a bare cause. */
[[nodiscard]] bool everest_graphwalker_translate_script(const char *script, const char *prefix,
                                                        bool is_guard, GPtrArray *statements,
                                                        GError **error);
