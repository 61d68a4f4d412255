/* Layout without Graphviz's router: crude, but quick at any size, and it cannot fail. */
#pragma once

#include "base/budget.h"
#include "layout/scene.h"

/* Appends a curve for the loop `edge`, `reach` long in the unit vector `direction`, and positions
 * its labels at the end. */
void everest_scene_route_loop(EverestScene *self, EverestSceneEdge *edge, EverestPoint direction,
                              double reach);
/* Appends a curve for any other edge. A positive `bend_factor` bends it to its left. */
void everest_scene_route_link(EverestScene *self, EverestSceneEdge *edge, double bend_factor);

/* Routes all edges between positions that the user chose: an edge is straight unless it has an
 * opposite edge or would cross a node, and a loop points away from the node's other edges. */
void everest_scene_route_directly(EverestScene *self);

/* For a scene that is measured: a row for each level, so that all levels look alike. */
void everest_scene_lay_out_levels(EverestScene *self);

/* For a scene that is measured: the nodes on an ellipse of this width-to-height ratio. */
void everest_scene_lay_out_circle(EverestScene *self, double aspect);

/* A whole layout, in rows, with text sizes that are estimated. */
void everest_scene_lay_out_plainly(EverestScene *self, EverestBudget *budget);
