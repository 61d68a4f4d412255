/* The observation tree: every output that the black box has given, by input sequence. Node 0 is the
 * root, and a parent has a smaller index than its children. */
#pragma once

#include "generation/complete/mealy.h"

typedef struct {
  guint32 parent, input, output; /* the edge into it */
  guint32 first_child, next_sibling;
  guint32 row; /* in `rows`, once it has many children; otherwise EVEREST_NONE */
} EverestTreeNode;

typedef struct {
  guint32 input_count;
  EVEREST_VEC(EverestTreeNode) nodes;
  /* private */
  EverestIds rows; /* children, by row and then input */
  EverestKeys pair_queue;
} EverestTree;

#define EVEREST_FOR_CHILDREN(child, tree, node)                                     \
  for (guint32 child = (tree)->nodes.data[node].first_child; child != EVEREST_NONE; \
       child = (tree)->nodes.data[child].next_sibling)

void everest_tree_init(EverestTree *self, guint32 input_count);
void everest_tree_clear(EverestTree *self);

/* EVEREST_NONE if `input` was never sent at `node`. */
static inline guint32 everest_tree_find_child(const EverestTree *self, guint32 node, guint32 input)
{
  guint32 row = self->nodes.data[node].row;
  if (row != EVEREST_NONE)
    return self->rows.data[(gsize)row * self->input_count + input];
  EVEREST_FOR_CHILDREN(child, self, node)
    if (self->nodes.data[child].input == input)
      return child;
  return EVEREST_NONE;
}

static inline guint32 everest_tree_get_output(const EverestTree *self, guint32 node)
{
  return self->nodes.data[node].output;
}

/* `node` has no child for `input` yet. */
guint32 everest_tree_add_child(EverestTree *self, guint32 node, guint32 input, guint32 output);
/* Appends the inputs from `ancestor` to `node`. If it is no ancestor, appends nothing and returns
 * false. */
bool everest_tree_append_path(const EverestTree *self, guint32 ancestor, guint32 node,
                              EverestIds *word);
/* Whether some word has different outputs from `a` and from `b`. A shortest one is appended to
 * `witness` unless that is null. It is fastest when `a` has the smaller subtree. */
bool everest_tree_are_apart(EverestTree *self, guint32 a, guint32 b, EverestIds *witness);

/* For a `word` that the tree has, its length up to the first output that the complete `machine`
 * does not give; 0 if it gives all. */
gsize everest_tree_find_conflict(const EverestTree *self, const EverestMealy *machine,
                                 const EverestIds *word);
/* Returns the number of nodes whose whole trace the complete `machine` has, and increments the
 * entry of `visit_counts` for the last transition of each. Replaces `conflicts` with nodes whose
 * output it does not give, as sorted keys of depth and node: some, if there are any. Both may be
 * null. */
gsize everest_tree_match_machine(const EverestTree *self, const EverestMealy *machine,
                                 guint32 *visit_counts, EverestKeys *conflicts);
