/* Judges the events of a log, session by session, whatever its format. */
#pragma once

#include "execution/log-check/line-reader.h"
#include "execution/log-check/log-result.h"
#include "execution/log-check/monitor.h"
#include "sut/mapper.h"
#include "sut/mapping/mapping.h"
#include "sut/mapping/pattern.h"

typedef enum : guint8 {
  EVEREST_LOG_SESSION_ACTIVE,
  EVEREST_LOG_SESSION_UNCHECKED,
  EVEREST_LOG_SESSION_FAILED,
} EverestLogSessionStatus;

typedef struct {
  EverestIds trace; /* its latest labels */
  guint64 omitted_label_count;
  guint64 skipped_line; /* the first since its latest event, or 0 */
  guint32 state;
  guint32 name; /* in `session_names`, or EVEREST_NONE */
  EverestLogSessionStatus status;
} EverestLogSession;

typedef struct {
  EverestLineReader reader;
  EverestMonitor monitor;
  EverestMapper *mapper;                 /* knows the model's spellings, and the hidden outputs */
  const EverestMapping *mapping;         /* or null */
  const EverestPattern *session_pattern; /* null if the log is one session */
  EverestMatchState *match_state;        /* for `session_pattern` */
  EverestLogResult *result;
  EverestBudget *budget;
  EverestInterner session_names;
  EVEREST_VEC(EverestLogSession) sessions;
  gsize cache_baseline;   /* the monitor is compacted when it is well beyond this size */
  bool has_hidden_labels; /* that the monitor's alphabet may hold */
  GString *text;          /* scratch space */
} EverestLogChecker;

void everest_log_checker_clear(EverestLogChecker *self);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(EverestLogChecker, everest_log_checker_clear)

/* Also reports progress, and checks the budget. */
[[nodiscard]] bool everest_log_checker_read_line(EverestLogChecker *self, EverestLine *line,
                                                 GError **error);

/* Starts the session at `index`, in place of any earlier one there. `name` may be null. */
void everest_log_checker_start_session(EverestLogChecker *self, guint32 index, const char *name,
                                       gsize name_length);

/* Judges the label `text`, valid UTF-8 that is "δ" or starts with "?" or "!". If it is a violation,
 * sets `violation` for everest_log_checker_add_failure(). */
[[nodiscard]] bool everest_log_checker_judge_label(EverestLogChecker *self,
                                                   EverestLogSession *session, const char *text,
                                                   EverestLogFinding **violation, GError **error);
/* A finding on the current line. `session`, `observed` and `reason` may be null. */
EverestLogFinding *everest_log_checker_create_finding(EverestLogChecker *self,
                                                      const EverestLogSession *session,
                                                      const char *observed, const char *reason);
/* Both take `finding`. The second counts its event as unchecked. */
void everest_log_checker_add_failure(EverestLogChecker *self, EverestLogFinding *finding);
void everest_log_checker_add_gap(EverestLogChecker *self, EverestLogFinding *finding);

static inline EverestPlace everest_log_checker_get_location(const EverestLogChecker *self)
{
  return (EverestPlace){self->result->path, self->reader.line_number, 0};
}
