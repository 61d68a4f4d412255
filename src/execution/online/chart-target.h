/* Runs the traces of a suite that a chart with data judges. Where the system chooses other values
 * than the trace has, the inputs that depend on them are adapted. */
#pragma once

#include "execution/online/session.h"
#include "execution/target.h"

/* Borrows `session` and `chart`. */
EverestTarget *everest_chart_target_new(EverestTestSession *session,
                                        const EverestSymbolicChart *chart);
