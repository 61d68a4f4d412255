/* The programs and modules that ship with the core. Graphviz runs in such a program, because it is
 * not thread-safe, cannot be cancelled and may crash. */
#pragma once

#include "base/budget.h"

/* `built`, relative to the core library, when running from a build folder; else `installed`. */
char *everest_helper_find(const char *built, const char *installed);

/* The file `name` that src/helpers/`folder` builds. */
char *everest_helper_path(const char *folder, const char *name);

/* Loads src/helpers/`name` for good, and returns its symbol everest_`name`_module. On failure it
 * sets `cause`, which is borrowed. */
const void *everest_helper_load_module(const char *name, const char **cause);

/* Runs argv[0] on `input` and returns its standard output. It is killed when the budget is spent,
 * or after `seconds` (0: never), which is a limit error. A crash or a failing exit status is an
 * external error that quotes its standard error. Blocks; any thread may call it. */
GBytes *everest_helper_run(const char *const *argv, GBytes *input, double seconds,
                           EverestBudget *budget, GError **error);
