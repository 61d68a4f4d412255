/* The parent pointers of a search, from which traces are reconstructed. */
#pragma once

#include "base/vec.h"
#include "model/alphabet.h"

typedef struct {
  guint32 parent;
  EverestLabelId label;
} EverestSearchNode;

/* Starts as {}. Nodes are numbered from 0, so a search keeps their data in parallel arrays. */
typedef struct {
  EVEREST_VEC(EverestSearchNode) nodes;
} EverestSearchTree;

void everest_search_tree_clear(EverestSearchTree *self);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(EverestSearchTree, everest_search_tree_clear)

/* Removes all nodes, and keeps the memory. */
static inline void everest_search_tree_reset(EverestSearchTree *self)
{
  self->nodes.len = 0;
}

/* Returns the node's index. A root has the parent EVEREST_NONE, and its label is ignored. */
static inline guint32 everest_search_tree_add_node(EverestSearchTree *self, guint32 parent,
                                                   EverestLabelId label)
{
  gsize index = self->nodes.len++;
  if (G_UNLIKELY(index == self->nodes.room))
    everest_vec_reserve(&self->nodes, index + 1);
  self->nodes.data[index] = (EverestSearchNode){parent, label};
  return (guint32)index;
}

/* Replaces `labels` with those from the root to `node`. */
void everest_search_tree_get_trace(const EverestSearchTree *self, guint32 node, EverestIds *labels);
/* Replaces `nodes` with those from the root to `node`, both included. */
void everest_search_tree_get_path(const EverestSearchTree *self, guint32 node, EverestIds *nodes);
