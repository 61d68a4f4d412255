/* The runs on a system under test that known faults need. Each session has a `fault_registry`. */
#pragma once

#include "execution/gates/fault-registry.h"
#include "execution/online/session.h"
#include "execution/target.h"

/* The id of the session's violation; EVEREST_NONE if it has none, or no registry. */
guint32 everest_test_session_identify_fault(const EverestTestSession *self);

/* A surplus output or a crash may be noticed only after further inputs, and would then seem to be
 * another fault. So this replays an unseen `fault` with a full wait before its last inputs, and
 * replaces it if it comes earlier. The session's oracle is the specification. */
[[nodiscard]] bool everest_test_session_localize_fault(EverestTestSession *self,
                                                       EverestCounterexample *fault,
                                                       GError **error);

/* After testing: with `retries_known`, replays each untried known fault, and appends the unseen
 * faults that this shows to `faults`, as EverestLiveFault. Before new faults are written, it gives
 * each the first shortest trace that shows it, so that the file does not depend on the seed. */
bool everest_test_session_finish_faults(EverestTestSession *self, bool retries_known,
                                        GPtrArray *faults, EverestBudget *budget, GError **error);

/* Takes `target`, which runs on `session`. A test that meets a known fault is inconclusive. */
EverestTarget *everest_gated_target_new(EverestTarget *target, EverestTestSession *session);
