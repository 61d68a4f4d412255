/* The coarsest bisimulation in O(m log n) time, by splitting one block in two at a time. */
#pragma once

#include "base/budget.h"
#include "model/lts.h"

/* Refines `block_of`, whose values are below `block_count` and which must not separate bisimilar
 * states. `lts` and `branching` are as for everest_partition(). */
bool everest_partition_refine_by_splits(const EverestLts *lts, bool branching, guint32 *block_of,
                                        guint32 block_count, EverestBudget *budget, GError **error);
