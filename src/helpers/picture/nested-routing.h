/* Routes the edges of a nested scene that cross the borders of composite states. */
#pragma once

#include "layout/scene.h"

/* The nodes that are or contain the ends of an edge, in the innermost region around both. */
typedef struct {
  guint32 from, to;
} EverestNestedEnds;

/* By edge. Free with g_free(). */
EverestNestedEnds *everest_nested_find_ends(const EverestScene *scene);

/* Extends each edge, which is routed between its `ends`, to its own source and target. */
void everest_nested_extend_edges(EverestScene *scene, const EverestNestedEnds *ends);

static inline bool everest_shape_is_rectangular(EverestNodeShape shape)
{
  return shape == EVEREST_SHAPE_STATE || shape == EVEREST_SHAPE_COMPONENT ||
         shape == EVEREST_SHAPE_BAR;
}
