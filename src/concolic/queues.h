/* Interned FIFO queues of ids: equal contents have one id, and no operation copies a queue. */
#pragma once

#include "base/intern.h"

constexpr guint32 EVEREST_EMPTY_QUEUE = EVEREST_NONE;

typedef struct {
  guint32 front;
  guint32 rest; /* the queue without `front`, once `has_rest` */
  bool has_rest;
} EverestQueueNode;

/* Starts as {}. */
typedef struct {
  EverestKeyTable keys; /* by queue: the queue without its last item, and that item */
  EVEREST_VEC(EverestQueueNode) nodes;
  EverestIds stack;
} EverestQueues;

void everest_queues_clear(EverestQueues *self);

/* Returns `queue` with `item` at its end. */
guint32 everest_queues_push(EverestQueues *self, guint32 queue, guint32 item);
/* Returns the non-empty `queue` without its front. Costs O(1), amortised over distinct queues. */
guint32 everest_queues_pop(EverestQueues *self, guint32 queue);

static inline guint32 everest_queues_get_front(const EverestQueues *self, guint32 queue)
{
  return self->nodes.data[queue].front;
}
