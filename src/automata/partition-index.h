/* A partition with every state's signature kept up to date, so that an unstable block is found in
 * constant time and a split costs only the edges of the states that move.
 *
 * An inert edge is a τ step to another state of the same block, and a bottom state has none. The
 * other edges form slices, by source block, label and target block. A block is stable when each of
 * its bottom states has an edge in each of its slices. Blocks of one state are not maintained. */
#pragma once

#include "base/budget.h"
#include "model/lts.h"

/* Of a doubly linked list of ids, which ends in EVEREST_NONE. */
typedef struct {
  guint32 previous, next;
} EverestListLink;

typedef struct {
  EverestListLink link; /* in its class */
  guint32 class;        /* EVEREST_NONE unless it is a bottom state */
  guint32 inert_count;
  guint32 tau_group; /* the last group that its inert edges joined */
} EverestIndexState;

/* The edges of one state in one slice. */
typedef struct {
  EverestListLink link; /* in its slice */
  EverestStateId state;
  guint32 slice, edge_count;
  guint32 child; /* during a split: the group of the edges whose target moved */
} EverestIndexGroup;

typedef struct {
  EverestListLink link; /* among the uncovered slices of its block */
  guint32 block, first_group;
  guint32 bottom_count; /* its groups that belong to bottom states */
  guint32 child, first_mark;
  bool is_uncovered; /* it has groups, and `bottom_count` is 0 */
  bool is_touched;
} EverestIndexSlice;

/* The bottom states of one block that have edges in the same slices. */
typedef struct {
  EverestListLink link; /* in its block */
  guint32 block, first_state;
  guint32 children[2];
} EverestIndexClass;

typedef struct {
  guint32 size, first_class, first_uncovered;
  bool is_queued;
} EverestIndexBlock;

typedef struct {
  EverestStateId source;
  guint32 edge;
} EverestIncomingEdge;

/* A bottom state that has gained an edge in a slice, and so leaves its class. */
typedef struct {
  EverestStateId state;
  guint32 next;
  bool is_in_parent; /* it still has an edge in the slice that this one was split from */
} EverestIndexMark;

typedef struct {
  const EverestLts *lts;
  guint32 *block_of;
  EverestIndexState *states;
  /* The edges into state s start at first_incoming[2 * s] if they were inert at the start, and at
   * first_incoming[2 * s + 1] otherwise. */
  guint32 *first_incoming;
  EverestIncomingEdge *incoming;
  guint32 *group_of; /* by edge; EVEREST_NONE if it is inert */
  EVEREST_VEC(EverestIndexGroup) groups;
  EVEREST_VEC(EverestIndexSlice) slices;
  EVEREST_VEC(EverestIndexClass) classes;
  EVEREST_VEC(EverestIndexBlock) blocks;
  EverestIds queue; /* includes every unstable block */
  /* private */
  EVEREST_VEC(EverestIndexMark) marks;
  EVEREST_VEC(EverestIncomingEdge) crossing_edges;
  EverestIds free_groups, free_slices, free_classes;
  EverestIds touched_groups, touched_slices, touched_classes, new_bottom_states;
} EverestPartitionIndex;

/* Borrows `block_of`, whose values are below `block_count`, and updates it at each split. Clear
 * `self` after a failure too. */
bool everest_partition_index_init(EverestPartitionIndex *self, const EverestLts *lts,
                                  bool branching, guint32 *block_of, guint32 block_count,
                                  EverestBudget *budget, GError **error);
void everest_partition_index_clear(EverestPartitionIndex *self);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(EverestPartitionIndex, everest_partition_index_clear)

/* Moves `states`, a proper part of one block, to a new block. They must hold whole classes, and
 * inert edges must cross between the two parts in one direction only. */
void everest_partition_index_split(EverestPartitionIndex *self, const EverestIds *states);
