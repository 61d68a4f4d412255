#pragma once

#include "base/budget.h"

/* Returns the text of a JSON model that joins the files `paths`, or nullptr unless each is a
 * GraphWalker model with a shared state. */
char *everest_graphwalker_join_files(const GPtrArray *paths, EverestBudget *budget);

/* Appends to `paths` the files that `path` includes, if it is a JSON model. `path` may be nullptr.
 */
void everest_graphwalker_list_includes(const char *path, GPtrArray *paths);
