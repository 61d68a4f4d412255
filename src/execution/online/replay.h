/* Drives a system along given steps, as far as it and the oracle permit: an input that is no longer
 * specified is omitted, and other outputs are judged as they arrive. */
#pragma once

#include "execution/online/session.h"
#include "execution/online/test-run.h"

/* Begins a run and follows `script`, ignoring its `source` nodes. A last step that is not allowed
 * is sought among the next outputs; with `await_quiescence`, also where none is expected. */
bool everest_replay_script(EverestTestSession *session, const EverestSteps *script,
                           const char *title, bool await_quiescence, GError **error);

/* The `await_quiescence` that is needed to observe the violation of a failed run again. */
bool everest_replay_needs_quiescence(const EverestTestSession *session);

/* Replaces `script` by the steps and the violation of a failed run, without needless timeouts. */
void everest_replay_get_script(const EverestTestSession *session, EverestSteps *script);

/* Appends a logged run to `script`. Two silences before an input are its delay. */
void everest_replay_parse_script(const EverestTestSession *session, EverestIdSpan labels,
                                 EverestSteps *script);

/* Repeats a failed run, awaiting quiescence before the input at `race_index`. Afterwards the run
 * has failed only if no race explains that. */
bool everest_replay_without_race(EverestTestSession *session, gsize race_index, GError **error);

/* For a replay without a violation: records in `result` how it differs from the log's `script`. */
void everest_replay_compare_with_log(const EverestTestSession *session, const EverestSteps *script,
                                     EverestWalk *result);
