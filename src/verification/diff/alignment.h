/* Which state and which transition of one model corresponds to which of the other. */
#pragma once

#include "verification/diff/matching.h"

typedef struct EverestAlignment {
  EverestDiffGraphs graphs;
  EverestMatching matching;
  guint32 *counterparts[2]; /* by side and transition: that of the other side, or EVEREST_NONE */
  EverestDiffPaths paths[2];
} EverestAlignment;

/* The models must be of one type. */
EverestAlignment *everest_alignment_new(const EverestLts *const models[2], EverestBudget *budget,
                                        GError **error);
void everest_alignment_free(EverestAlignment *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(EverestAlignment, everest_alignment_free)

/* These take the index of a transition of A that has a counterpart. */
bool everest_alignment_has_same_output(const EverestAlignment *self, guint32 transition);
bool everest_alignment_has_same_target(const EverestAlignment *self, guint32 transition);
