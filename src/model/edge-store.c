#include "model/edge-store.h"

constexpr int SMALLEST_BLOCK = 64;
constexpr int LARGEST_BLOCK = 1 << 20;

void everest_edge_store_clear(EverestEdgeStore *self)
{
  g_slist_free_full(self->blocks, g_free);
  *self = (EverestEdgeStore){0};
}

EverestEdges everest_edge_store_keep(EverestEdgeStore *self, const EverestEdgeVec *edges)
{
  if (!self->next || self->left < edges->len) {
    self->left = edges->len + CLAMP(self->total, SMALLEST_BLOCK, LARGEST_BLOCK);
    self->next = everest_new(EverestEdge, self->left);
    self->blocks = g_slist_prepend(self->blocks, self->next);
  }
  const EverestEdge *begin = self->next;
  for (gsize i = 0; i < edges->len; i++)
    *self->next++ = edges->data[i];
  self->left -= edges->len;
  self->total += edges->len;
  return (EverestEdges){begin, self->next};
}
