/* Sorting the few keys of one state, which reductions do for every state in every pass. */
#pragma once

#include "base/vec.h"

/* As everest_sort_keys(), without a call for keys that are already strictly ascending. */
static inline gsize everest_sort_short_keys(guint64 *keys, gsize count)
{
  bool is_sorted = true;
  for (gsize i = 1; i < count; i++)
    is_sorted &= keys[i - 1] < keys[i];
  return is_sorted ? count : everest_sort_keys(keys, count);
}
