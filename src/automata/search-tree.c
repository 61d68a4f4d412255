#include "automata/search-tree.h"

void everest_search_tree_clear(EverestSearchTree *self)
{
  everest_vec_clear(&self->nodes);
}

void everest_search_tree_get_path(const EverestSearchTree *self, guint32 node, EverestIds *nodes)
{
  gsize length = 0;
  for (guint32 i = node; i != EVEREST_NONE; i = self->nodes.data[i].parent)
    length++;
  everest_vec_reserve(nodes, length);
  for (nodes->len = length; length; node = self->nodes.data[node].parent)
    nodes->data[--length] = node;
}

void everest_search_tree_get_trace(const EverestSearchTree *self, guint32 node, EverestIds *labels)
{
  everest_search_tree_get_path(self, node, labels);
  labels->len--;
  for (gsize i = 0; i < labels->len; i++)
    labels->data[i] = self->nodes.data[labels->data[i + 1]].label;
}
