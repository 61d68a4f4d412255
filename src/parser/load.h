/* Opens a model in any notation, chosen by the file's extension or else by its content. */
#pragma once

#include "model/label-options.h"
#include "model/source.h"

EverestLts *everest_model_load(const char *path, const EverestLabelOptions *labels,
                               EverestBudget *budget, GError **error);

/* The same without unfolding it, for work on the fly. */
EverestSource *everest_model_open(const char *path, const EverestLabelOptions *labels,
                                  EverestBudget *budget, GError **error);

/* Refuses to write `output` over `model` or a file that it includes. `model` may be a directory of
 * models, and either may be NULL. */
bool everest_model_check_distinct(const char *output, const char *model, GError **error);

/* The extensions of every notation, each with its dot; NULL-terminated. Free with g_strfreev(). */
GStrv everest_model_extensions(void);
/* As an LTS that hides nothing, which keeps every spelling apart. */
EverestSource *everest_model_open_unhidden(const char *path, EverestBudget *budget, GError **error);
