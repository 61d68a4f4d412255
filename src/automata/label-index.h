/* For large groups of states: which of them have an edge with a given label. */
#pragma once

#include "model/source.h"

/* A scan is quicker for fewer states. */
constexpr gsize EVEREST_MIN_INDEXED_STATES = 64;

/* A cache of bounded size. Starts as {}. */
typedef struct {
  EverestKeyTable groups;
  EverestIds ends;
  EverestEdgeVec entries; /* (label, source), sorted within each group */
} EverestLabelIndex;

void everest_label_index_clear(EverestLabelIndex *self);

/* Both return the (label, source) pairs of a group, which are valid until the next addition. The
 * first returns a null `begin` for a group that is not cached. `states` have known edges. */
EverestEdges everest_label_index_find_group(const EverestLabelIndex *self, guint64 group);
EverestEdges everest_label_index_add_group(EverestLabelIndex *self, guint64 group,
                                           EverestSource *source, EverestIdSpan states);
