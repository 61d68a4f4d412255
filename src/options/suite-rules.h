/* What the fourth tab's fields mean for a run, in the window and in a project alike. */
#pragma once

#include "execution/suite-run.h"
#include "options/stored-field.h"
#include "sut/options.h"

typedef struct {
  const char *name, *key; /* of its option and of its field */
  const char *prompt;     /* translated; asks for it in the window */
} EverestMissingEndpoint;

/* Returns true if `target` is a live program, which is started or contacted. */
bool everest_stored_target_is_program(EverestStoredTarget target);

/* Clears the members of `live` that `target` does not use. Returns the first member that it needs
 * and `live` lacks, or an empty structure. */
EverestMissingEndpoint everest_live_options_restrict(EverestLiveOptions *live,
                                                     EverestStoredTarget target,
                                                     bool starts_command);

/* Limits the run of a multigraph to `request->purposes` test purposes, unless it runs whole against
 * a model. Does nothing for other methods. Fails, blaming "tests", if that count is 0. */
bool everest_run_options_select_purposes(EverestRunOptions *options,
                                         const EverestGenerateRequest *request, bool is_live,
                                         bool is_whole, GError **error);
