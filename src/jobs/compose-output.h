/* Writes a composed model, as a model or as a picture of its components. */
#pragma once

#include "base/budget.h"
#include "model/lts.h"

/* Fails unless the extension of `path` is one that can be written. */
gboolean everest_composition_check_output(const char *path, GError **error);
gboolean everest_composition_save(const EverestLts *model, const char *path, GPtrArray *warnings,
                                  EverestBudget *budget, GError **error);
