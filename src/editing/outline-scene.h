/* The picture of an outline, with its states at given positions. Node i is state i. */
#pragma once

#include "editing/outline.h"
#include "layout/geometry.h"

/* Returns a measured and routed scene. `positions` is by state, and `transitions` receives the
 * transition of each of the scene's labels. */
EverestScene *everest_outline_build_scene(const EverestOutline *self, const EverestPoint *positions,
                                          const EverestLabelOptions *options,
                                          EverestMeasureFunc measure, gpointer measure_data,
                                          EverestIds *transitions);

/* Gives each state whose x in `positions` is NAN an unoccupied position near an adjacent state. */
void everest_outline_complete_positions(const EverestOutline *self, EverestPoint *positions);

/* The grid point nearest to `origin` that is clear of all `count` positions. */
EverestPoint everest_find_free_position(const EverestPoint *positions, gsize count,
                                        EverestPoint origin);
