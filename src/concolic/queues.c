#include "concolic/queues.h"

void everest_queues_clear(EverestQueues *self)
{
  everest_key_table_clear(&self->keys);
  everest_vec_clear(&self->nodes);
  everest_vec_clear(&self->stack);
}

guint32 everest_queues_push(EverestQueues *self, guint32 queue, guint32 item)
{
  guint32 longer = everest_key_table_add(&self->keys, everest_key(queue, item));
  if (longer == self->nodes.len) {
    bool is_first = queue == EVEREST_EMPTY_QUEUE;
    EverestQueueNode node = {is_first ? item : everest_queues_get_front(self, queue),
                             EVEREST_EMPTY_QUEUE, is_first};
    everest_vec_push(&self->nodes, node);
  }
  return longer;
}

/* pop(push(queue, item)) = push(pop(queue), item), from the longest prefix whose rest is known. */
guint32 everest_queues_pop(EverestQueues *self, guint32 queue)
{
  for (; !self->nodes.data[queue].has_rest; queue = everest_key_high(self->keys.keys.data[queue]))
    everest_vec_push(&self->stack, queue);
  guint32 rest = self->nodes.data[queue].rest;
  while (self->stack.len) {
    queue = everest_vec_pop(&self->stack);
    rest = everest_queues_push(self, rest, everest_key_low(self->keys.keys.data[queue]));
    self->nodes.data[queue].rest = rest;
    self->nodes.data[queue].has_rest = true;
  }
  return rest;
}
