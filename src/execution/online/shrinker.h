/* Shrinks a counterexample by replaying parts of it. */
#pragma once

#include "execution/online/session.h"
#include "execution/online/test-run.h"

/* `fault` is that of the current run of `session`. For about `seconds` at most, it is replaced by
 * each shorter run that ends in the same observation; so it stays valid after an error. */
bool everest_shrink_fault(EverestTestSession *session, EverestLiveFault *fault, double seconds,
                          GError **error);
