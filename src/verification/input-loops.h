/* Input-enabling for ioco and uioco without a loop for every state and input, which is quadratic.
 * These relations follow only the specification's traces, so the other loops are never taken. */
#pragma once

#include "base/budget.h"
#include "model/lts.h"

/* As everest_lts_input_enabled(), but it may omit loops that no suspension trace of `specification`
 * takes. Unless `always_omits` is set, it does so only if the loops far outnumber the transitions.
 */
EverestLts *everest_add_reachable_input_loops(const EverestLts *specification,
                                              const EverestLts *implementation, bool always_omits,
                                              EverestBudget *budget, GError **error);
