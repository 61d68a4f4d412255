/* The implementations of one request, with directories expanded, as every job lists them. */
#pragma once

#include "jobs/model-input.h"

typedef struct {
  char *path;
  const EverestLts *model; /* borrowed from the request, or null */
  GError *error;           /* why the implementation has no result */
  GPtrArray *warnings;
} EverestBatchEntry;

typedef struct {
  EVEREST_VEC(EverestBatchEntry) entries;
  GPtrArray *warnings; /* on skipped files */
  bool is_single_file; /* the request names one implementation, and no directory of them */
} EverestBatch;

EverestBatch everest_batch_expand(const EverestModelInput *inputs, gsize input_count);
void everest_batch_clear(EverestBatch *self);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(EverestBatch, everest_batch_clear)

/* Appends the entries' warnings to `warnings`, each with its path if there are several entries.
 * Fails if an entry's error makes the whole request bad input. */
bool everest_batch_finish(const EverestBatch *self, GPtrArray *warnings, GError **error);
