/* Measuring and arranging the parts of a scene. */
#pragma once

#include "layout/scene.h"

enum {
  EVEREST_FONT_SIZE = 13,
  EVEREST_WRAP_WIDTH = 340,
  EVEREST_ARROW_LENGTH = 9,
};

/* Moves a point or a box. */
#define EVEREST_TRANSLATE(position, offset) ((position).x += (offset).x, (position).y += (offset).y)

/* Gives the width and height of a text that wraps at EVEREST_WRAP_WIDTH. */
typedef EverestPoint (*EverestMeasureFunc)(const char *text, gpointer data);

/* Sizes every node and label. */
void everest_scene_measure(EverestScene *self, EverestMeasureFunc measure, gpointer data);

/* The box around an edge's labels, which stand one above the other. */
EverestBox everest_scene_label_block(const EverestScene *self, const EverestSceneEdge *edge);
void everest_scene_place_labels(EverestScene *self, const EverestSceneEdge *edge,
                                EverestPoint centre);

/* Positions the tail of the initial state's arrow. */
void everest_scene_place_entry(EverestScene *self);
/* The bounding box of a routed scene that has at least one node. */
EverestBox everest_scene_get_bounds(const EverestScene *self);

/* The last step of any layout: finds room for the initial state's arrow, moves everything to just
 * inside the origin, and sets the scene's size. */
void everest_scene_frame(EverestScene *self);

/* Takes the geometry of `from`, if that has the same nodes, edges and words. */
gboolean everest_scene_adopt_layout(EverestScene *self, const EverestScene *from);

/* Copies the node boxes and the layout's identity from a scene with the same states. */
void everest_scene_copy_node_layout(EverestScene *self, const EverestScene *from);

/* Positions the legend in columns under a framed scene, and enlarges the scene to hold it. */
void everest_scene_attach_legend(EverestScene *self);

/* A point on an edge's line, for `along` from 0 to 1. */
EverestPoint everest_scene_edge_point(const EverestScene *self, const EverestSceneEdge *edge,
                                      double along);
double everest_scene_measure_distance_to_line(const EverestScene *self,
                                              const EverestSceneEdge *edge, EverestPoint point);
/* Where the line from the centre to `towards` leaves the box's ellipse, `gap` further out. */
EverestPoint everest_ellipse_border(EverestBox box, EverestPoint towards, double gap);
/* The area that two boxes share. */
double everest_box_overlap(EverestBox a, EverestBox b);

/* What should be visible: the focused or else the current node, with the highlighted labels near
 * it. */
EverestBox everest_scene_focus(const EverestScene *self);

/* What lies at a point; EVEREST_NONE for nothing. An edge is hit on its line or its labels. */
guint32 everest_scene_node_at(const EverestScene *self, EverestPoint point);
guint32 everest_scene_edge_at(const EverestScene *self, EverestPoint point, double tolerance);
/* The nearest node that lies from `node` in about the direction of a unit vector. */
guint32 everest_scene_node_towards(const EverestScene *self, guint32 node, EverestPoint direction);
