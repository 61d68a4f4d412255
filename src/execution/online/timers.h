/* A session's view of the time events of a chart. A program's timer expires unseen, so its step is
 * inferred: from an output that only it explains, or from silence past its deadline. */
#pragma once

#include "generation/symbolic/clocks.h"

/* An output of a timer may be early by this much. */
constexpr gint64 EVEREST_TIMER_TOLERANCE_US = 20 * G_TIME_SPAN_MILLISECOND;
/* A shorter timer leaves no time to delay an input safely. */
constexpr gint64 EVEREST_MIN_DELAYED_TIMER_US = 200 * G_TIME_SPAN_MILLISECOND;

/* `model` is null, and no timer is ever pending, unless a program is tested against a chart with
 * time events. */
typedef struct {
  EverestSymbolicModel *model;
  EverestClocks clocks;
  gint64 max_delay_us;   /* by which an expiry may be late: the quiescence time */
  gint64 start_time;     /* of the run, until its first output or expiry; then 0 */
  guint postponed_count; /* of inputs in a row, for which a timer was due */
  bool has_sent_input;
} EverestTimers;

typedef struct {
  EverestLabelId label; /* EVEREST_NONE if no timer is pending */
  EverestInterval time;
  gint64 deadline; /* by which the program has acted on it */
} EverestExpiry;

EVEREST_DEFINE_VEC(EverestExpiries, EverestExpiry);

/* For a run whose reset began and ended within `time`. */
void everest_timers_start(EverestTimers *self, EverestInterval time);
/* The first output, which took at most `timeout_us`, shows how late the program has started. */
void everest_timers_record_output(EverestTimers *self, gint64 now, gint64 timeout_us);
/* Fails when timers leave no time for any input. */
bool everest_timers_postpone_input(EverestTimers *self, GError **error);
/* At the end of testing: fails if inputs were postponed, and none was ever sent. */
bool everest_timers_check_inputs(const EverestTimers *self, GError **error);

/* The next expiry in `node`. */
EverestExpiry everest_timers_get_next(const EverestTimers *self, guint32 node);
/* Whether an input at `now` could reach the program after one of its timers has expired. */
bool everest_timers_are_due(const EverestTimers *self, guint32 node, gint64 now);
/* When `timer` expires at the earliest; G_MAXINT64 unless it is pending in `node`. */
gint64 everest_timers_get_earliest(const EverestTimers *self, guint32 node, guint32 timer);
/* How long before `timer` is due a delayed input is sent. */
gint64 everest_timers_get_lead_time(const EverestTimers *self, guint32 timer);
/* The latest time at which an input is safely sent before the pending `timer` is due. */
gint64 everest_timers_get_send_time(const EverestTimers *self, guint32 timer);
/* The first of those times in `node`; G_MAXINT64 if no timer is pending. */
gint64 everest_timers_get_next_send_time(const EverestTimers *self, guint32 node);

/* Until when to observe in `node`, so that a timer that was cancelled shortly before it was due
 * would have expired; 0 if there is none. Never after the deadline of a pending timer. */
gint64 everest_timers_get_cancelled_deadline(const EverestTimers *self, guint32 node, gint64 now);

/* Sets `expiries` to those that may have happened by `now`, and after which `output` is allowed.
 * If there are none, returns by how many microseconds `output` is early, or 0. */
gint64 everest_timers_explain_output(const EverestTimers *self, guint32 node, EverestLabelId output,
                                     gint64 now, EverestExpiries *expiries);
