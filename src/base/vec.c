#include "base/vec.h"

#include <malloc.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

constexpr int HUGE_BLOCK = 4 << 20;
constexpr int SHORT_RUN = 48;

/* Random access to large arrays is bound by TLB misses, and filling them by page faults. The
 * advice covers the whole mapping, since a split one could no longer grow in place. */
static void *with_huge_pages(void *block, gsize bytes)
{
  if (bytes >= HUGE_BLOCK) {
    gsize offset = (guintptr)block % (gsize)getpagesize();
    madvise((char *)block - offset, malloc_usable_size(block) + offset, MADV_HUGEPAGE);
  }
  return block;
}

void *everest_reallocate(void *block, gsize count, gsize size)
{
  return with_huge_pages(g_realloc_n(block, MAX(count, 1), size), count * size);
}

void *everest_allocate_zeroed(gsize count, gsize size)
{
  return with_huge_pages(g_malloc0_n(MAX(count, 1), size), count * size);
}

guint32 *everest_new_unset(gsize count)
{
  return memset(everest_new(guint32, count), 0xff, count * sizeof(guint32));
}

void *everest_vec_grow(void *data, gsize *room, gsize wanted, gsize size)
{
  *room = MAX(wanted, *room * 2 + 8);
  return everest_reallocate(data, *room, size);
}

void everest_ids_append(EverestIds *ids, const guint32 *more, gsize count)
{
  everest_vec_reserve(ids, ids->len + count);
  for (gsize i = 0; i < count; i++)
    ids->data[ids->len + i] = more[i];
  ids->len += count;
}

void everest_ids_extend(EverestIds *ids, gsize count, guint32 value)
{
  everest_vec_reserve(ids, count);
  while (ids->len < count)
    ids->data[ids->len++] = value;
}

/* Batcher's odd-even merge sort, for a constant `count` from 2 to 16. Unrolled, it has no branch to
 * mispredict. Drops repeats, and returns the new count. */
[[gnu::always_inline]] static inline gsize sort_by_network(guint64 *items, gsize count)
{
  guint64 keys[16];
#pragma GCC unroll 16
  for (gsize i = 0; i < count; i++)
    keys[i] = items[i];
#pragma GCC unroll 4
  for (int level = 0; level < 4; level++)
#pragma GCC unroll 4
    for (int shift = 3; shift >= 0; shift--)
#pragma GCC unroll 16
      for (gsize low = 0; low < count; low++) {
        gsize run = (gsize)1 << level, gap = (gsize)1 << shift, high = low + gap;
        if (gap > run || run >= count || high >= count || (low ^ high) >= 2 * run ||
            ((low & gap) != 0) == (gap == run))
          continue;
        guint64 a = keys[low], b = keys[high];
        keys[low] = MIN(a, b);
        keys[high] = MAX(a, b);
      }
  gsize kept = 1;
  items[0] = keys[0];
#pragma GCC unroll 16
  for (gsize i = 1; i < count; i++) {
    items[kept] = keys[i];
    kept += keys[i] != keys[i - 1];
  }
  return kept;
}

/* Insertion sort for short runs, radix sort for the rest. qsort() is several times slower on both.
 */
#define DEFINE_SORT(name, Type)                                   \
  static void name##_by_radix(Type *items, gsize count)           \
  {                                                               \
    g_autofree Type *spare = everest_new(Type, count);            \
    Type varying = 0;                                             \
    for (gsize i = 1; i < count; i++)                             \
      varying |= items[i] ^ items[0];                             \
    for (guint shift = 0; shift < sizeof(Type) * 8; shift += 8) { \
      if (!(varying >> shift & 0xff))                             \
        continue;                                                 \
      gsize start[257] = {0};                                     \
      for (gsize i = 0; i < count; i++)                           \
        start[(items[i] >> shift & 0xff) + 1]++;                  \
      for (guint digit = 1; digit < 256; digit++)                 \
        start[digit] += start[digit - 1];                         \
      for (gsize i = 0; i < count; i++)                           \
        spare[start[items[i] >> shift & 0xff]++] = items[i];      \
      memcpy(items, spare, count * sizeof(Type));                 \
    }                                                             \
  }                                                               \
                                                                  \
  gsize name(Type *items, gsize count)                            \
  {                                                               \
    if (count > SHORT_RUN)                                        \
      name##_by_radix(items, count);                              \
    for (gsize i = 1; i < count; i++) {                           \
      Type item = items[i];                                       \
      gsize at = i;                                               \
      for (; at > 0 && items[at - 1] > item; at--)                \
        items[at] = items[at - 1];                                \
      items[at] = item;                                           \
    }                                                             \
    gsize kept = MIN(count, 1);                                   \
    for (gsize i = 1; i < count; i++)                             \
      if (items[i] != items[kept - 1])                            \
        items[kept++] = items[i];                                 \
    return kept;                                                  \
  }

DEFINE_SORT(everest_sort_ids, guint32)
static gsize sort_many_keys(guint64 *items, gsize count);
DEFINE_SORT(sort_many_keys, guint64)

#define NETWORK_CASE(count) \
  case count:               \
    return sort_by_network(items, count)

gsize everest_sort_keys(guint64 *items, gsize count)
{
  if (count < 2)
    return count;
  switch (count) {
    NETWORK_CASE(2);
    NETWORK_CASE(3);
    NETWORK_CASE(4);
    NETWORK_CASE(5);
    NETWORK_CASE(6);
    NETWORK_CASE(7);
    NETWORK_CASE(8);
    NETWORK_CASE(9);
    NETWORK_CASE(10);
    NETWORK_CASE(11);
    NETWORK_CASE(12);
    NETWORK_CASE(13);
    NETWORK_CASE(14);
    NETWORK_CASE(15);
    NETWORK_CASE(16);
  default:
    return sort_many_keys(items, count);
  }
}
