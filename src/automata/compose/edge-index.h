/* The edges of each state grouped by a key, so that a state of high degree is searched, not
 * scanned. */
#pragma once

#include "model/lts.h"

/* Returns an entry for each edge of `lts`: its `label` is `key_of` the edge's label, and its
 * `target` is the edge's index. The entries of each state are sorted. Free with g_free(). */
EverestEdge *everest_edge_index_new(const EverestLts *lts, const guint32 *key_of);

/* Returns the entries of `state`. */
static inline EverestEdges everest_edge_index_get(const EverestEdge *index, const EverestLts *lts,
                                                  EverestStateId state)
{
  return (EverestEdges){index + lts->first[state], index + lts->first[state + 1]};
}

/* Removes the entries with a key below `end_key` from `entries`, and returns them. */
EverestEdges everest_edge_index_split(EverestEdges *entries, guint32 end_key);
/* Appends the edge index of each of `entries` to `indices`. */
void everest_edge_index_append(EverestEdges entries, EverestIds *indices);
