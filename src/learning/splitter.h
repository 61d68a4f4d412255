/* Chooses the next input of an adaptive distinguishing sequence, from what the tree holds. */
#pragma once

#include "learning/tree.h"

/* A basis state that an unidentified node may be, after the inputs so far. */
typedef struct {
  guint32 node;
  float weight; /* proportional to its probability */
} EverestCandidate;

enum {
  EVEREST_MAX_SPLIT_CANDIDATES = 64
};

/* The input that is expected to eliminate most candidates soonest, or EVEREST_NONE if the
 * lookahead shows none that eliminates any. */
guint32 everest_choose_splitting_input(const EverestTree *tree, const EverestCandidate *candidates,
                                       gsize count);
