/* Incremental composition: a tree whose leaves are the components, and whose other parts each join
 * two reduced parts and are reduced in turn. Labels are codes. */
#pragma once

#include "automata/compose/codes.h"
#include "automata/compose/sample.h"

typedef struct {
  guint32 left, right;   /* EVEREST_NONE in a leaf */
  guint8 *inside;        /* by component */
  EverestLts *product;   /* a leaf's has the component's states; kept only when marking */
  EverestKeyTable pairs; /* by state of the product: a reduced state of each side */
  EverestStateId *block_of;
  EverestLts *reduced;
  EverestStateId *image;      /* by state of a whole sample: the reduced state that it is in */
  EverestKeyTable mark_pairs; /* with `mark_of`, what everest_marks_combine() has answered */
  EverestIds mark_of;
  bool *has_open_port;                   /* by component: it has a partner outside the part */
  EverestEdge *left_index, *right_index; /* of the reduced sides; see join.c */
} EverestPart;

typedef struct {
  gboolean marking;      /* keep what is needed to find and explain deadlocks */
  const guint8 *watched; /* NULL, or by port: its events stay visible, as EVEREST_CODE_SHOWN */
  gboolean detailed;     /* with a code for each pair of transitions, not for each event */
} EverestTreeOptions;

typedef struct {
  const EverestNetwork *network;
  EverestTreeOptions options;
  EverestCodes codes;
  EverestSample sample;
  EverestPart *parts; /* the leaves come first, by component; the root comes last */
  guint32 part_count;
  guint32 largest_states;
  guint8 *met; /* by port: it synchronised in a product, though perhaps it cannot in the whole */
  EverestIds edge_indices; /* scratch array of everest_join_edges() */
} EverestTree;

EverestTree *everest_tree_new(const EverestNetwork *network, EverestTreeOptions options,
                              EverestBudget *budget, GError **error);
void everest_tree_free(EverestTree *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(EverestTree, everest_tree_free)

static inline EverestPart *everest_tree_root(const EverestTree *self)
{
  return &self->parts[self->part_count - 1];
}

/* The root with each code replaced by `label_of`, or left out where that is EVEREST_NONE. */
EverestLts *everest_tree_relabel(const EverestTree *self, const EverestAlphabet *alphabet,
                                 const EverestLabelId *label_of);
