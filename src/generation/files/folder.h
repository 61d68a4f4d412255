/* A suite's folder. It is read by everest_suite_open(). */
#pragma once

#include "generation/suite.h"

enum {
  EVEREST_MAX_SAVED_PURPOSES = 100000,
};

/* The paths of a folder's .aut files, sorted as a file manager does. */
GPtrArray *everest_aut_files_in(const char *folder, GError **error);

/* Refuses more files than that. */
gboolean everest_suite_check_purposes(guint64 count, GError **error);

/* Everything is borrowed for the call. */
typedef struct {
  const EverestSuite *suite; /* of graphs: a single one */
  const char *folder;
  guint64 purposes;               /* how many test purposes of a multigraph to save beside it */
  const GPtrArray *sources;       /* the paths of the files that the suite was made from */
  const GPtrArray *offline_paths; /* NULL, or the text of each of GraphWalker's offline paths */
} EverestSaveRequest;

/* Replaces the suite that an earlier call saved there, and touches no other file: where one is in
 * the way, it refuses. A failure leaves the folder as it was. */
gboolean everest_suite_save(const EverestSaveRequest *request, EverestBudget *budget,
                            GError **error);
