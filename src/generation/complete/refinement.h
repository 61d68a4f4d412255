/* Moore's partition refinement. A round examines only the states with a successor that has changed
 * its block, and the smaller part of a split block is the one that changes. */
#pragma once

#include "generation/complete/mealy.h"

typedef struct {
  guint32 block_count;
  guint32 *block_of; /* by state; states share a block if they specify the same traces */
  guint32 *ranks;    /* by state: its index in an order that keeps every block of every round
                        contiguous */
  /* By rank: the round that separated it from the rank before, which is the length of a shortest
   * distinguishing sequence; EVEREST_NONE inside a block. */
  guint32 *split_rounds;
} EverestRefinement;

[[nodiscard]] bool everest_refinement_init(EverestRefinement *self, const EverestMealy *machine,
                                           EverestBudget *budget, GError **error);
void everest_refinement_clear(EverestRefinement *self);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(EverestRefinement, everest_refinement_clear)
