/* A set of pairs of dense ids. Most products pair each state of one side with just one of the
 * other, so a direct table for each side comes before the hash table. */
#pragma once

#include "base/intern.h"

typedef struct {
  guint32 *right_of; /* by left id */
  EverestIds left_of;
  EverestKeyTable others;
  gsize other_count; /* the pairs that are not in `right_of` */
} EverestPairSet;

EverestPairSet everest_pair_set(guint32 left_count);
void everest_pair_set_clear(EverestPairSet *self);

gboolean everest_pair_set_add_other(EverestPairSet *self, guint32 left, guint32 right);

/* Whether the pair is new. `right` is not EVEREST_NONE. */
static inline gboolean everest_pair_set_add(EverestPairSet *self, guint32 left, guint32 right)
{
  guint32 partner = self->right_of[left];
  if (partner == right)
    return FALSE;
  if (partner != EVEREST_NONE)
    return everest_pair_set_add_other(self, left, right);
  self->right_of[left] = right;
  return TRUE;
}
