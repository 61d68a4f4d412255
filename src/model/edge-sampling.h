/* A uniformly random edge among those that satisfy a predicate. */
#pragma once

#include "model/lts.h"

/* EVEREST_NONE if `is_eligible` accepts no label of `edges`. Many edges are sampled before they are
 * scanned, so the expected time is constant where a fair share is eligible. */
static inline EverestLabelId
everest_edges_sample_label(EverestEdges edges, GRand *random,
                           bool (*is_eligible)(EverestLabelId label, gpointer data), gpointer data)
{
  constexpr gsize EDGES_PER_ATTEMPT = 32;
  gsize count = everest_edges_count(edges);
  for (gsize i = 0; i < count / EDGES_PER_ATTEMPT; i++) {
    EverestLabelId label =
        edges.begin[g_rand_int_range(random, 0, (gint32)MIN(count, G_MAXINT32))].label;
    if (is_eligible(label, data))
      return label;
  }
  EverestLabelId selected = EVEREST_NONE;
  gint32 eligible_count = 0;
  EVEREST_FOR_EDGES(edge, edges)
    if (is_eligible(edge->label, data) && g_rand_int_range(random, 0, ++eligible_count) == 0)
      selected = edge->label;
  return selected;
}
