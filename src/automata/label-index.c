#include "automata/label-index.h"

constexpr gsize MAX_ENTRIES = 1 << 22;

void everest_label_index_clear(EverestLabelIndex *self)
{
  everest_key_table_clear(&self->groups);
  everest_vec_clear(&self->ends);
  everest_vec_clear(&self->entries);
}

EverestEdges everest_label_index_find_group(const EverestLabelIndex *self, guint64 group)
{
  guint32 id = everest_key_table_find(&self->groups, group);
  if (id == EVEREST_NONE)
    return (EverestEdges){};
  return (EverestEdges){self->entries.data + (id ? self->ends.data[id - 1] : 0),
                        self->entries.data + self->ends.data[id]};
}

EverestEdges everest_label_index_add_group(EverestLabelIndex *self, guint64 group,
                                           EverestSource *source, EverestIdSpan states)
{
  if (self->entries.len > MAX_ENTRIES)
    everest_label_index_clear(self);
  EverestEdgeVec *entries = &self->entries;
  gsize start = entries->len;
  everest_vec_reserve(entries, start + 1);
  for (gsize i = 0; i < states.len; i++) {
    EverestEdges edges = {};
    everest_source_edges(source, states.data[i], &edges, nullptr, nullptr);
    EVEREST_FOR_EDGES(edge, edges)
      everest_vec_push(entries, everest_edge(edge->label, states.data[i]));
  }
  entries->len = start + everest_edges_sort(entries->data + start, entries->len - start);
  everest_vec_push(&self->ends, (guint32)entries->len);
  everest_key_table_add(&self->groups, group);
  return everest_label_index_find_group(self, group);
}
