/* A fast path for everest_lts_collapse(), for a model that is deterministic apart from states whose
 * only edge is τ. It needs no search for τ-cycles, and keeps the order of the other states. */
#pragma once

#include "model/lts.h"

/* As everest_lts_collapse() with EVEREST_COLLAPSE_PREFIXES, up to the numbering of states. Returns
 * nullptr, and leaves `state_of` unset, for any other model and for one with a τ-cycle. */
EverestLts *everest_lts_skip_tau_prefixes(const EverestLts *lts, EverestStateId **state_of);
