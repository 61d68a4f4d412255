#include "automata/compose/edge-index.h"

EverestEdge *everest_edge_index_new(const EverestLts *lts, const guint32 *key_of)
{
  EverestEdge *index = everest_new(EverestEdge, everest_lts_edge_count(lts));
  for (guint32 i = 0; i < everest_lts_edge_count(lts); i++)
    index[i] = everest_edge(key_of[lts->edges[i].label], i);
  for (EverestStateId state = 0; state < lts->state_count; state++)
    everest_edges_sort(index + lts->first[state], lts->first[state + 1] - lts->first[state]);
  return index;
}

EverestEdges everest_edge_index_split(EverestEdges *entries, guint32 end_key)
{
  const EverestEdge *begin = entries->begin;
  for (const EverestEdge *end = entries->end; entries->begin < end;) {
    const EverestEdge *middle = entries->begin + (end - entries->begin) / 2;
    if (middle->label < end_key)
      entries->begin = middle + 1;
    else
      end = middle;
  }
  return (EverestEdges){begin, entries->begin};
}

void everest_edge_index_append(EverestEdges entries, EverestIds *indices)
{
  EVEREST_FOR_EDGES(entry, entries)
    everest_vec_push(indices, entry->target);
}
