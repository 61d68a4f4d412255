/* The coarsest bisimulation, in O(m log n) steps. */
#pragma once

#include "base/budget.h"
#include "model/lts.h"

/* Each state's block, below the number of states; free with g_free(). With `branching`, the model
 * must be as everest_lts_collapse() leaves it, and a τ loop counts as a visible step. */
guint32 *everest_partition(const EverestLts *lts, gboolean branching, EverestBudget *budget,
                           GError **error);

/* The same with a forced strategy: at most `round_count` rounds of signature refinement, whatever
 * they cost, and then binary splits. */
guint32 *everest_partition_with_rounds(const EverestLts *lts, bool branching, guint32 round_count,
                                       EverestBudget *budget, GError **error);
