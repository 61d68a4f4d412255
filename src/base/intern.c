#include "base/intern.h"

#define XXH_INLINE_ALL
#include <xxhash.h>

constexpr int FIRST_SLOTS = 16;
constexpr int MERGE_BATCH = 64;
constexpr guint32 COUNTER_MASK = 7; /* a cache line has eight slots */

void everest_interner_clear(EverestInterner *self)
{
  g_free(self->bytes.data);
  g_free(self->ends.data);
  g_free(self->slots);
  *self = (EverestInterner){0};
}

void everest_interner_reset(EverestInterner *self, gsize expected)
{
  gsize slots = FIRST_SLOTS;
  while (slots < expected * 2)
    slots *= 2;
  self->bytes.len = self->ends.len = 0;
  if (!self->slots || slots != self->mask + 1) {
    g_free(self->slots);
    self->slots = everest_new(guint64, slots);
  }
  memset(self->slots, 0, slots * sizeof *self->slots);
  self->mask = slots - 1;
}

/* `padding` counts the terminating zero that a string has and its key lacks. */
static guint64 *slot_of_value(const EverestInterner *self, guint32 hash, const void *value,
                              gsize size, gsize padding)
{
  for (gsize at = hash & self->mask;; at = (at + 1) & self->mask) {
    guint64 *slot = &self->slots[at];
    if (!*slot)
      return slot;
    if (everest_key_high(*slot) != hash)
      continue;
    guint32 id = everest_key_low(*slot) - 1;
    const char *stored = everest_interner_string(self, id);
    if (stored + size + padding == self->bytes.data + self->ends.data[id] &&
        (size == 0 || memcmp(stored, value, size) == 0))
      return slot;
  }
}

static void grow_interner(EverestInterner *self)
{
  g_autofree guint64 *old = self->slots;
  gsize old_count = old ? self->mask + 1 : 0;
  self->mask = MAX(old_count * 2, FIRST_SLOTS) - 1;
  self->slots = everest_new0(guint64, self->mask + 1);
  for (gsize i = 0; i < old_count; i++) {
    if (!old[i])
      continue;
    gsize at = everest_key_high(old[i]) & self->mask;
    while (self->slots[at])
      at = (at + 1) & self->mask;
    self->slots[at] = old[i];
  }
}

static guint32 add_hashed_value(EverestInterner *self, guint32 hash, const void *value, gsize size,
                                gsize padding)
{
  if (self->ends.len * 3 >= self->mask * 2)
    grow_interner(self);
  guint64 *slot = slot_of_value(self, hash, value, size, padding);
  if (!*slot) {
    everest_vec_reserve(&self->bytes, self->bytes.len + size + 1);
    if (size)
      memcpy(self->bytes.data + self->bytes.len, value, size);
    self->bytes.data[self->bytes.len + size] = 0;
    self->bytes.len += size + padding;
    everest_vec_push(&self->ends, self->bytes.len);
    *slot = everest_key(hash, (guint32)self->ends.len);
  }
  return everest_key_low(*slot) - 1;
}

static guint32 add_value(EverestInterner *self, const void *value, gsize size, gsize padding)
{
  return add_hashed_value(self, (guint32)XXH3_64bits(value, size), value, size, padding);
}

static guint32 find_value(const EverestInterner *self, const void *value, gsize size, gsize padding)
{
  if (!self->slots)
    return EVEREST_NONE;
  guint32 hash = (guint32)XXH3_64bits(value, size);
  return everest_key_low(*slot_of_value(self, hash, value, size, padding)) - 1;
}

guint32 everest_interner_add_string(EverestInterner *self, const char *text, gsize length)
{
  return add_value(self, text, length, 1);
}

guint32 everest_interner_find_string(const EverestInterner *self, const char *text, gsize length)
{
  return find_value(self, text, length, 1);
}

guint32 everest_interner_add_ids(EverestInterner *self, const guint32 *ids, gsize count)
{
  return add_value(self, ids, count * sizeof *ids, 0);
}

guint32 everest_interner_add_counter_ids(EverestInterner *self, guint32 *ids, gsize count,
                                         gsize counter_index)
{
  guint32 low_bits = ids[counter_index] & COUNTER_MASK;
  ids[counter_index] ^= low_bits;
  guint32 hash = (guint32)XXH3_64bits(ids, count * sizeof *ids) ^ low_bits;
  ids[counter_index] ^= low_bits;
  return add_hashed_value(self, hash, ids, count * sizeof *ids, 0);
}

guint32 everest_interner_find_ids(const EverestInterner *self, const guint32 *ids, gsize count)
{
  return find_value(self, ids, count * sizeof *ids, 0);
}

/* A look-up in a large table is three cache misses in a row: the slot, the end and the bytes. They
 * are started for a whole batch before any is waited for. */
static void prefetch_strings(const EverestInterner *self, const EverestInterner *from,
                             guint32 first, guint32 count)
{
  guint32 found[MERGE_BATCH];
  for (guint32 i = 0; i < count; i++) {
    const char *text = everest_interner_string(from, first + i);
    found[i] = (guint32)XXH3_64bits(text, strlen(text));
    everest_prefetch(&self->slots[found[i] & self->mask]);
  }
  for (guint32 i = 0; i < count; i++) {
    gsize at = found[i] & self->mask;
    while (self->slots[at] && everest_key_high(self->slots[at]) != found[i])
      at = (at + 1) & self->mask;
    found[i] = MAX(everest_key_low(self->slots[at]), 2) - 2;
    everest_prefetch(&self->ends.data[found[i]]);
  }
  for (guint32 i = 0; i < count; i++)
    everest_prefetch(self->bytes.data + self->ends.data[found[i]]);
}

void everest_interner_merge(EverestInterner *self, const EverestInterner *from, EverestIds *ids)
{
  for (guint32 id = (guint32)ids->len; id < everest_interner_count(from); id++) {
    if (id % MERGE_BATCH == 0 && self->ends.len)
      prefetch_strings(self, from, id, MIN(MERGE_BATCH, everest_interner_count(from) - id));
    const char *text = everest_interner_string(from, id);
    guint32 merged = everest_interner_add_string(self, text, strlen(text));
    everest_vec_push(ids, merged);
  }
}

void everest_key_table_clear(EverestKeyTable *self)
{
  g_free(self->keys.data);
  g_free(self->slots);
  *self = (EverestKeyTable){0};
}

static guint32 *slot_of_key(const EverestKeyTable *self, guint64 key)
{
  gsize at = XXH3_64bits(&key, sizeof key) & self->mask;
  while (self->slots[at] && self->keys.data[self->slots[at] - 1] != key)
    at = (at + 1) & self->mask;
  return &self->slots[at];
}

static void grow_key_table(EverestKeyTable *self)
{
  g_free(self->slots);
  self->mask = MAX((self->mask + 1) * 2, FIRST_SLOTS) - 1;
  self->slots = everest_new0(guint32, self->mask + 1);
  for (gsize id = 0; id < self->keys.len; id++) {
    gsize at = XXH3_64bits(&self->keys.data[id], sizeof(guint64)) & self->mask;
    while (self->slots[at])
      at = (at + 1) & self->mask;
    self->slots[at] = (guint32)id + 1;
  }
}

guint32 everest_key_table_add(EverestKeyTable *self, guint64 key)
{
  if (self->keys.len * 2 >= self->mask)
    grow_key_table(self);
  guint32 *slot = slot_of_key(self, key);
  if (!*slot) {
    everest_vec_push(&self->keys, key);
    *slot = (guint32)self->keys.len;
  }
  return *slot - 1;
}

guint32 everest_key_table_find(const EverestKeyTable *self, guint64 key)
{
  return self->slots ? *slot_of_key(self, key) - 1 : EVEREST_NONE;
}
