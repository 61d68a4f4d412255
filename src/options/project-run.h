/* Runs the checks that a project sets up, and reports them. No file is written. */
#pragma once

#include "options/project.h"
#include "report/report.h"

typedef struct {
  const char *name; /* "ioco", "language", "suite", "test", "check-log", "explore" or "compose" */
  const EverestReporter *reporter;
  void *result; /* a GError if the check failed to run or was skipped */
  GDestroyNotify free_result;
} EverestProjectCheck;

typedef struct {
  char *path;
  GPtrArray *checks; /* EverestProjectCheck; at least one */
  GPtrArray *warnings;
} EverestProjectResult;

/* Fails if the project has problems or no check. Unless `allow_commands` is true, a check of a live
 * program is skipped as undecided. Commands run in the working directory, and reports name the
 * files below it by relative paths. */
EverestProjectResult *everest_project_run(const EverestProject *project, bool allow_commands,
                                          EverestBudget *budget, GError **error);
void everest_project_result_free(EverestProjectResult *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(EverestProjectResult, everest_project_result_free)

/* Reports an EverestProjectResult. */
extern const EverestReporter everest_project_reporter;
