/* Incremental layout: keeps the nodes where they are, and finds curves and label positions without
 * overlap for some of the edges. */
#pragma once

#include "base/budget.h"
#include "layout/scene.h"

/* Copies the node positions of `from`, and the geometry of the edges that both scenes have. Sets
 * `needs_routing` on the other edges, and on those whose labels changed. Returns false, and changes
 * nothing, unless both scenes have the same states in the same order. */
bool everest_scene_inherit_layout(EverestScene *self, const EverestScene *from);

/* Routes the edges of a measured scene that have `needs_routing`. */
void everest_scene_route_pending(EverestScene *self);

/* Reroutes each edge whose labels overlap a node or other labels, or whose line coincides with that
 * of its opposite edge. */
void everest_scene_resolve_overlaps(EverestScene *self);

/* For nodes that have positions: routes all edges, scales the positions up while labels overlap,
 * and frames the scene. Stops scaling once `budget`, which may be nullptr, is exhausted. */
void everest_scene_spread_nodes(EverestScene *self, EverestBudget *budget);

/* Returns the number of edges whose labels overlap a node or the labels of an earlier edge. */
gsize everest_scene_count_overlaps(const EverestScene *self);

/* Returns a copy in which `node` is displaced by `delta`. */
EverestScene *everest_scene_move_node(const EverestScene *self, guint32 node, EverestPoint delta);
