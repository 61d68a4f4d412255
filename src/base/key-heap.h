/* A binary min-heap of 64-bit keys in an EverestKeys, such as everest_key(priority, id). */
#pragma once

#include "base/vec.h"

static inline void everest_heap_push(EverestKeys *heap, guint64 key)
{
  everest_vec_push(heap, key);
  gsize index = heap->len - 1;
  for (; index && heap->data[(index - 1) / 2] > key; index = (index - 1) / 2)
    heap->data[index] = heap->data[(index - 1) / 2];
  heap->data[index] = key;
}

/* Removes and returns the smallest key. `heap` must not be empty. */
static inline guint64 everest_heap_pop(EverestKeys *heap)
{
  guint64 smallest = heap->data[0];
  guint64 key = everest_vec_pop(heap);
  gsize index = 0;
  for (gsize child = 1; child < heap->len; index = child, child = 2 * child + 1) {
    child += child + 1 < heap->len && heap->data[child + 1] < heap->data[child];
    if (heap->data[child] >= key)
      break;
    heap->data[index] = heap->data[child];
  }
  heap->data[index] = key;
  return smallest;
}
