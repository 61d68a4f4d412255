/* Breadth-first search for a shortest path through an oracle, which is expanded on demand. */
#pragma once

#include "execution/online/session.h"

typedef enum {
  EVEREST_EDGE_EXCLUDED,
  EVEREST_EDGE_INCLUDED,
  EVEREST_EDGE_GOAL,
} EverestEdgeRole;

typedef struct {
  const EverestOracle *oracle; /* not of a graph */
  EverestEdgeRole (*classify_edge)(guint32 source, EverestEdge edge, gpointer data);
  gpointer data;
  GRand *random;     /* breaks ties; may be null */
  gint64 work_limit; /* the edges that may still be examined; negative once that ended a search */
} EverestPathSearch;

/* Replaces `path` by a shortest one from `start` whose last edge is a goal, or by an empty one. */
bool everest_path_search_run(EverestPathSearch *self, guint32 start, EverestSteps *path,
                             EverestBudget *budget, GError **error);
