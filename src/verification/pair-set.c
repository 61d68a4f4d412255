#include "verification/pair-set.h"

#include "model/lts.h"

EverestPairSet everest_pair_set(guint32 left_count)
{
  return (EverestPairSet){.right_of = everest_new_unset(left_count)};
}

void everest_pair_set_clear(EverestPairSet *self)
{
  g_free(self->right_of);
  everest_vec_clear(&self->left_of);
  everest_key_table_clear(&self->others);
}

gboolean everest_pair_set_add_other(EverestPairSet *self, guint32 left, guint32 right)
{
  if (right < EVEREST_MAX_STATES) {
    if (right >= self->left_of.len)
      everest_ids_extend(&self->left_of, (gsize)right + 1, EVEREST_NONE);
    if (self->left_of.data[right] == left)
      return FALSE;
    if (self->left_of.data[right] == EVEREST_NONE) {
      self->left_of.data[right] = left;
      self->other_count++;
      return TRUE;
    }
  }
  gsize known = self->others.keys.len;
  bool is_new = everest_key_table_add(&self->others, everest_key(left, right)) == known;
  self->other_count += is_new;
  return is_new;
}
