/* Judges recorded traces by a specification: `check-log`. */
#pragma once

#include "execution/log-check/log-result.h"
#include "jobs/model-input.h"
#include "jobs/outcome.h"

/* Everything is borrowed for the call. */
typedef struct {
  EverestModelInput specification;
  const EverestLabelOptions *labels;
  const char *const *logs; /* paths, up to a null one; "-" is standard input */
  const char *map;         /* the path of a mapping file; null for logs of labels */
  const char *session;     /* a GRegex whose first group names a line's session, or null */
} EverestCheckLogRequest;

typedef struct {
  char *specification; /* its path */
  GPtrArray *logs;     /* EverestLogResult, one for each of the request's */
  GPtrArray *warnings;
} EverestCheckLogResult;

/* Fails for bad input, and blames "specification", "map", "session" or "logs"; or for a budget that
 * is spent before the first log. Among several logs, one that cannot be read has an `error`. */
EverestCheckLogResult *everest_check_log(const EverestCheckLogRequest *request,
                                         EverestBudget *budget, GError **error);
void everest_check_log_result_free(EverestCheckLogResult *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(EverestCheckLogResult, everest_check_log_result_free)

/* A log passes only if it has an event, and all its events were checked. */
EverestVerdict everest_log_result_get_verdict(const EverestLogResult *self);
EverestOutcome everest_log_result_get_outcome(const EverestLogResult *self);
/* The worst outcome of the logs. */
EverestOutcome everest_check_log_get_outcome(const EverestCheckLogResult *self);
