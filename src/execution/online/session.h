/* A test session: successive runs of one system under test, each logged and judged by an oracle in
 * the order in which the tester observes its steps. */
#pragma once

#include "execution/online/log.h"
#include "execution/online/oracle.h"
#include "execution/online/timers.h"
#include "sut/sut.h"
#include "verification/counterexample.h"

typedef struct {
  EverestLabelId label;
  guint32 source;         /* the oracle's node before the step */
  bool awaits_quiescence; /* an input that is sent after quiescence, so that no output races it */
  bool is_delayed;        /* an input that is sent shortly before a timer is due */
} EverestStep;

EVEREST_DEFINE_VEC(EverestSteps, EverestStep);

typedef enum {
  EVEREST_STEP_SENT,
  EVEREST_STEP_OBSERVED,  /* something allowed, which is now the last step */
  EVEREST_STEP_REFUSED,   /* see `refused_input` */
  EVEREST_STEP_NONE,      /* there was nothing to collect */
  EVEREST_STEP_VIOLATION, /* unless a race explains it: see race-detection.h */
  EVEREST_STEP_ERROR,
} EverestStepResult;

typedef struct {
  EverestSut *sut;
  EverestOracle oracle;
  EverestBudget *budget;
  struct EverestFaultRegistry *fault_registry; /* borrowed; or null */

  EverestIds sent_time_events; /* inputs such as ?after(2s) of a model that has no timers */
  GPtrArray *warnings;         /* of all runs, without duplicates */

  /* The current run. */
  EverestSteps steps; /* without the violation */
  guint32 node;
  bool is_quiescent; /* quiescence was the last observation, and no input has followed */
  bool may_have_raced;
  EverestLabelId refused_input; /* the latest, or EVEREST_NONE */
  bool needs_reset;             /* the system has exited, or has left the oracle */
  bool has_failed;
  EverestLabelId violation; /* EVEREST_NONE for a crash, or an output outside the alphabet */
  char *violation_text;     /* null for a crash */
  char *diagnostics;        /* of a crash or quiescence, or null */
  guint late_ms;            /* see EverestCounterexample */

  /* private */
  const EverestLiveOptions *options;
  EverestLog *log;
  guint copy_index;
  gint64 start_time;
  EverestAlphabet *timed_alphabet;
  gint64 *timeouts_us; /* by event of `timed_alphabet` */
  gint64 timeout_us;   /* the longest that the steps since the last output call for; or 0 */
  bool is_logged, has_pending_output;
  gint64 step_time;              /* of the latest input or output */
  guint32 timeout_node;          /* where δ was observed since the latest output, or EVEREST_NONE */
  gint64 timeout_start_time;     /* the `step_time` before that δ */
  guint late_search_count;       /* that found no output */
  EverestKeyTable settled_nodes; /* at which outputs were collected between two inputs */
  EverestTimers timers;
} EverestTestSession;

/* Takes `sut`, and borrows `options`. */
EverestTestSession *everest_test_session_new(EverestSut *sut, const EverestLiveOptions *options,
                                             EverestLog *log, guint copy_index);
void everest_test_session_free(EverestTestSession *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(EverestTestSession, everest_test_session_free)

/* A session for each of the `jobs` copies of a program, in an array that frees them. Checks
 * `options` against `alphabet` and creates the log; nothing starts yet. */
GPtrArray *everest_test_sessions_new(const EverestLiveOptions *options,
                                     const EverestAlphabet *alphabet, GError **error);

/* The same for one model, `sut`, which it takes. */
GPtrArray *everest_test_sessions_new_for_sut(EverestSut *sut, const EverestLiveOptions *options);

G_GNUC_PRINTF(2, 3)
void everest_test_session_add_warning(const EverestTestSession *self, const char *format, ...);
/* Appends the warnings of `sessions` that `warnings` does not contain. */
void everest_test_sessions_collect_warnings(const GPtrArray *sessions, GPtrArray *warnings);

/* For the runs that follow. Borrows `budget`, and what `oracle` refers to. */
void everest_test_session_set_oracle(EverestTestSession *self, EverestOracle oracle,
                                     EverestBudget *budget);
/* Ends the current run, and resets the system. With a null `title` the new run is not logged. */
bool everest_test_session_begin_run(EverestTestSession *self, const char *title, GError **error);
/* Observes the response to a last input, and collects what else the system has done. Without it, a
 * run can pass although the system has crashed or has given a forbidden output. */
EverestStepResult everest_test_session_finish_run(EverestTestSession *self, GError **error);
bool everest_test_session_end_run(EverestTestSession *self, GError **error);

EverestStepResult everest_test_session_observe_output(EverestTestSession *self, GError **error);
/* Sends an input that the oracle specifies, unless an output comes first. With `await_quiescence`,
 * that is observed and judged first, but is no step. A time event is not sent to a program: the
 * session waits for the next timer, as it does before any input that a timer could overtake. */
EverestStepResult everest_test_session_send_input(EverestTestSession *self, EverestLabelId input,
                                                  bool await_quiescence, GError **error);
/* The same, but it first awaits quiescence until shortly before a timer is due. Traces show that
 * delay as δ, and logs as two silences. */
EverestStepResult everest_test_session_send_delayed_input(EverestTestSession *self,
                                                          EverestLabelId input, GError **error);
/* Before testing ends with an input postponed: sends any input, so that a timer that is always due
 * is an error however few steps were made. EVEREST_STEP_OBSERVED means that the run can go on. */
EverestStepResult everest_test_session_send_postponed_input(EverestTestSession *self,
                                                            GError **error);

static inline EverestEnabledKinds everest_test_session_get_enabled(const EverestTestSession *self)
{
  return everest_oracle_is_terminal(self->node)
             ? 0
             : everest_oracle_get_enabled_kinds(&self->oracle, self->node);
}

static inline bool everest_test_session_allows(const EverestTestSession *self, EverestLabelId label)
{
  return !everest_oracle_is_terminal(self->node) &&
         everest_oracle_get_successor(&self->oracle, self->node, label) != EVEREST_NONE;
}

/* Returns true if the oracle enables an output and the last observation was not quiescence. */
static inline bool everest_test_session_expects_output(const EverestTestSession *self)
{
  return !self->is_quiescent && everest_test_session_get_enabled(self) & EVEREST_ENABLES_OUTPUT;
}

/* After a violation: observes and logs once more, without judging, for `timeout_us` at least. Sets
 * `label` as for a violation; a crash replaces the violation. */
EverestObservation everest_test_session_observe_after_violation(EverestTestSession *self,
                                                                gint64 timeout_us,
                                                                EverestLabelId *label,
                                                                GError **error);
/* After a violation by quiescence: sets `late_ms` if the output still comes. */
void everest_test_session_await_late_output(EverestTestSession *self);
gint64 everest_test_session_get_label_timeout(const EverestTestSession *self, EverestLabelId label);

/* Whether `step` is a δ that leaves the oracle where it was. */
bool everest_step_is_delta_loop(EverestStep step, const EverestOracle *oracle);
GPtrArray *everest_test_session_get_trace(const EverestTestSession *self, bool with_delta_loops);
/* Of a failed run. */
EverestCounterexample everest_test_session_get_counterexample(const EverestTestSession *self,
                                                              bool with_delta_loops);
void everest_test_session_log_violation(EverestTestSession *self);
