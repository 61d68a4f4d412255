#include "verification/antichain.h"

/* Pruning is optional, so a bound on each list keeps a wide antichain from being quadratic. */
constexpr int LONGEST_LIST = 256;

void everest_antichain_clear(EverestAntichain *self)
{
  everest_key_table_clear(&self->keys);
  everest_vec_clear(&self->heads);
  everest_vec_clear(&self->entries);
  everest_vec_clear(&self->entry_of);
  everest_vec_clear(&self->fingerprints);
}

static gboolean is_subset(EverestIdSpan part, EverestIdSpan whole)
{
  if (part.len > whole.len)
    return FALSE;
  gsize at = 0;
  for (gsize i = 0; i < part.len; i++) {
    while (at < whole.len && whole.data[at] < part.data[i])
      at++;
    if (at == whole.len || whole.data[at] != part.data[i])
      return FALSE;
  }
  return TRUE;
}

/* Cached, since a large set may be paired with many states. */
static guint64 get_fingerprint(EverestAntichain *self, EverestSetId set, EverestIdSpan members)
{
  while (self->fingerprints.len <= set)
    everest_vec_push(&self->fingerprints, 0);
  guint64 *fingerprint = &self->fingerprints.data[set];
  if (!*fingerprint)
    for (gsize i = 0; i < members.len; i++)
      *fingerprint |= 1ULL << members.data[i] % 64;
  return *fingerprint;
}

static gboolean cover_or_remember(EverestAntichain *self, const EverestObserver *observer,
                                  EverestStateId state, guint32 observer_state)
{
  EverestIdSpan members = everest_observer_shielding_set(observer, observer_state);
  if (!members.len)
    return FALSE;

  const EverestSuspension *subsets = observer->specification.subsets;
  EverestWatch watch = everest_observer_watch(observer, observer_state);
  guint64 fingerprint = get_fingerprint(self, watch.set, members);
  guint32 key = everest_key_table_add(&self->keys, everest_key(state, watch.desirable));
  everest_ids_extend(&self->heads, key + 1, EVEREST_NONE);

  guint length = 0;
  for (guint32 *link = &self->heads.data[key]; *link != EVEREST_NONE;) {
    EverestAntichainEntry *entry = &self->entries.data[*link];
    if (!(entry->fingerprint & ~fingerprint) &&
        is_subset(everest_suspension_members(subsets, entry->set), members))
      return TRUE;
    if (!(fingerprint & ~entry->fingerprint) &&
        is_subset(members, everest_suspension_members(subsets, entry->set))) {
      entry->superseded = entry->layer == self->layer;
      *link = entry->next;
    } else {
      link = &entry->next;
      length++;
    }
  }
  if (length < LONGEST_LIST) {
    everest_vec_push(
        &self->entries,
        (EverestAntichainEntry){fingerprint, watch.set, self->heads.data[key], self->layer, FALSE});
    self->heads.data[key] = (guint32)self->entries.len - 1;
  }
  return FALSE;
}

gboolean everest_antichain_covers(EverestAntichain *self, const EverestObserver *observer,
                                  EverestStateId state, guint32 observer_state)
{
  guint32 entry = (guint32)self->entries.len;
  if (cover_or_remember(self, observer, state, observer_state))
    return TRUE;
  everest_vec_push(&self->entry_of, entry < self->entries.len ? entry : EVEREST_NONE);
  return FALSE;
}

gboolean everest_antichain_superseded(const EverestAntichain *self, gsize index)
{
  guint32 entry = self->entry_of.data[index];
  return entry != EVEREST_NONE && self->entries.data[entry].superseded;
}
