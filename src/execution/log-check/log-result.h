/* What checking one log found. */
#pragma once

#include "execution/online/coverage.h"
#include "model/learned-bound.h"
#include "verification/counterexample.h"

enum {
  EVEREST_MAX_LOG_FINDINGS = 100,      /* of each kind, that are listed */
  EVEREST_MAX_LOG_TRACE_LABELS = 1000, /* of a session, that are kept */
};

/* A violation; or an event that cannot be judged, which is in `observed` if it has a label, with a
 * `reason`. */
typedef struct {
  EVEREST_EXTENDS_COUNTEREXAMPLE;
  guint64 line;
  char *session;               /* null if the log is one session */
  guint64 omitted_label_count; /* before `trace` */
} EverestLogFinding;

typedef struct {
  char *path;
  guint64 event_count;
  guint64 output_count; /* of the outputs and quiescences that were judged and allowed */
  guint64 session_count, failed_session_count;
  guint64 unchecked_count;    /* of events: each gap, and what follows it in its session */
  guint64 skipped_line_count; /* that no expression of the mapping matches */
  guint64 crossing_count; /* of runs in which an output raced an input, and that were repeated */
  GPtrArray *failures;    /* EverestLogFinding */
  GPtrArray *gaps;        /* EverestLogFinding: where checking stopped without a fault */
  EverestCoverage coverage;
  GError *error;               /* what ended reading early, or null; the results so far are kept */
  EverestLearnedBound learned; /* of the specification */
} EverestLogResult;

EverestLogResult *everest_log_result_new(const char *path);
void everest_log_result_free(EverestLogResult *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(EverestLogResult, everest_log_result_free)
void everest_log_finding_free(gpointer self);
