/* The models that a job works on. */
#pragma once

#include "parser/load.h"

/* The command line gives a path; the window gives the model too, which it has read already. */
typedef struct {
  const char *path;
  const EverestLts *model; /* or NULL */
} EverestModelInput;

/* One for each of `paths`, which they borrow, and then a blank one. Free with g_free(). */
EverestModelInput *everest_model_inputs_new(char *const *paths, gsize count);

/* A new reference. An error blames `field`; with neither a path nor a model, it asks for one. */
EverestLts *everest_model_input_load(EverestModelInput input, const char *field,
                                     const EverestLabelOptions *labels, EverestBudget *budget,
                                     GError **error);

/* The same for a model that drives or plays a program, or that a suite is made from or run on. A
 * program gives outputs only in reply, so a Moore machine loses that of its initial state. */
EverestLts *everest_model_input_load_for_testing(EverestModelInput input, const char *field,
                                                 const EverestLabelOptions *labels,
                                                 EverestBudget *budget, GError **error);
/* As that, but a model that can be explored on demand is not unfolded. */
EverestSource *everest_model_input_open_for_testing(EverestModelInput input, const char *field,
                                                    const EverestLabelOptions *labels,
                                                    EverestBudget *budget, GError **error);

/* The paths of the models in a folder, sorted as a file manager does; an error if it has none. */
GPtrArray *everest_models_in_folder(const char *folder, GError **error);
/* The same, and appends the names of the other entries to `skipped_names`. */
GPtrArray *everest_directory_list_models(const char *directory, GPtrArray *skipped_names,
                                         GError **error);
