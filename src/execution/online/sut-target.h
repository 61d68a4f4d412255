/* Runs the tests of a suite against a system under test. */
#pragma once

#include "execution/online/session.h"
#include "execution/target.h"

/* Borrows `session`. `specification` is that of the suite, or null. */
EverestTarget *everest_sut_target_new(EverestTestSession *session, const EverestLts *specification);
/* The same for the tests of an unfolded `chart`, which it borrows. That judges the program, and its
 * time events are awaited; a test that another timer interrupts is inconclusive. */
EverestTarget *everest_sut_target_new_for_chart(EverestTestSession *session,
                                                const EverestSymbolicChart *chart);
