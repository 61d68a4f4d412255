/* A partial bijection between the nodes of two graphs, and its score: one point for each label that
 * partners have in common, and one for each transition whose target is preserved. The number of
 * changes falls as the score rises. Finding the best is NP-hard, so a greedy growth is followed by
 * a local search; both count their work, so the result does not depend on the machine. */
#pragma once

#include "verification/diff/graph.h"

typedef struct {
  const EverestDiffGraph *graphs; /* both sides */
  guint32 *partners[2];           /* by side and node; EVEREST_NONE if unmatched */
  guint64 work;                   /* transitions visited so far */
} EverestMatching;

/* Returns a matching without pairs, which borrows `graphs`. */
EverestMatching everest_matching_create(const EverestDiffGraphs *graphs);
void everest_matching_clear(EverestMatching *self);

/* Makes partners of `a` and `b`, either of which may be EVEREST_NONE. */
static inline void everest_matching_link(EverestMatching *self, guint32 a, guint32 b)
{
  if (a != EVEREST_NONE)
    self->partners[0][a] = b;
  if (b != EVEREST_NONE)
    self->partners[1][b] = a;
}

typedef struct {
  guint32 agreements, conflicts;
} EverestPairScore;

/* Counts the labels that both nodes have, and those that only one has. */
EverestPairScore everest_matching_compare_labels(EverestMatching *self, guint32 a, guint32 b);
/* Counts the preserved and the other transitions between the matched `node` and matched nodes. */
EverestPairScore everest_matching_compare_targets(EverestMatching *self, int side, guint32 node);

/* Receives, for each side, nodes of which any might be the partner of any on the other side. */
typedef void (*EverestNeighborFunc)(void *data, EverestIds nodes[2], bool are_successors);
/* Calls `visit` for each label with the far ends of the unpreserved transitions of `a` and its
 * partner. */
void everest_matching_visit_neighbors(EverestMatching *self, guint32 a, EverestNeighborFunc visit,
                                      void *data);

/* Matches the initial nodes, and then the pair with the fewest conflicts until none is left. */
bool everest_matching_grow(EverestMatching *self, EverestBudget *budget, GError **error);
/* Exchanges partners while that raises the score, and then drops the pairs that add nothing. */
bool everest_matching_improve(EverestMatching *self, EverestBudget *budget, GError **error);
