/* Compares two models: `diff`, and the Differences view. */
#pragma once

#include "jobs/model-input.h"
#include "verification/difference.h"

/* Everything is borrowed for the call. */
typedef struct {
  EverestModelInput models[2]; /* A and B */
  const EverestLabelOptions *labels;
  EverestDiffOptions options;
  const char *output;       /* a picture or .dot file for the merged graph, or NULL */
  gboolean shows_unchanged; /* in `output` */
} EverestDiffRequest;

typedef struct {
  char *paths[2];
  EverestDifference *difference;
  char *output; /* the file that was written, or NULL */
  GPtrArray *warnings;
} EverestDiffResult;

EverestDiffResult *everest_diff_run(const EverestDiffRequest *request, EverestBudget *budget,
                                    GError **error);
void everest_diff_result_free(EverestDiffResult *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(EverestDiffResult, everest_diff_result_free)
