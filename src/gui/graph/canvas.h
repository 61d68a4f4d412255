/* Shows a scene, and lets the pointer and the keyboard move about in it.
 *
 * Its signal "grow" (guint state) asks for more of a state's neighbours, and "chosen" follows
 * everest_canvas_choose(). "state-selected" (guint state, or EVEREST_NONE) follows only the user's
 * own choice, and "node-moved" (guint node, double dx, double dy) asks for a scene with that node
 * displaced. */
#pragma once

#include "gui/graph/backdrop.h"

#define EVEREST_TYPE_CANVAS (everest_canvas_get_type())
G_DECLARE_FINAL_TYPE(EverestCanvas, everest_canvas, EVEREST, CANVAS, GtkWidget)

/* `scene` may be NULL. The camera stays if the layout is the same, or else on the chosen state. */
void everest_canvas_set_scene(EverestCanvas *self, const EverestScene *scene);
const EverestScene *everest_canvas_get_scene(EverestCanvas *self);
EverestCamera everest_canvas_get_camera(EverestCanvas *self);

void everest_canvas_pan(EverestCanvas *self, double dx, double dy);
/* Keeps the widget's point `about` where it is. */
void everest_canvas_zoom(EverestCanvas *self, double factor, EverestPoint about);
void everest_canvas_zoom_centre(EverestCanvas *self, double factor);
void everest_canvas_fit(EverestCanvas *self);
/* Brings a box of the scene into sight, at a zoom that can be read. */
void everest_canvas_show(EverestCanvas *self, EverestBox box);
/* Pans, if need be, to the state that is current. */
void everest_canvas_follow(EverestCanvas *self);

/* Brings the focused state and its labels into view, also after a resize, until the user pans. With
 * `may_zoom` false, it pans only as far as the state itself needs. */
void everest_canvas_show_focus(EverestCanvas *self, bool may_zoom);
/* Emits "node-moved" for a displacement in widget pixels. */
void everest_canvas_move_node(EverestCanvas *self, guint32 node, double dx, double dy);
/* Centres the view on the minimap's point under the widget's `point`. Returns false if there is no
 * minimap or, unless `is_dragging`, if `point` is outside it. */
bool everest_canvas_pan_to_minimap(EverestCanvas *self, EverestPoint point, bool is_dragging);

/* The node that the keyboard is on, or EVEREST_NONE. */
void everest_canvas_choose(EverestCanvas *self, guint32 node);
guint32 everest_canvas_get_chosen(EverestCanvas *self);

typedef struct {
  guint32 node, edge; /* at most one is not EVEREST_NONE */
} EverestHit;

/* What lies at a point of the widget. */
EverestHit everest_canvas_hit(EverestCanvas *self, double x, double y);
void everest_canvas_set_hovered(EverestCanvas *self, EverestHit hit);

/* In canvas-input.c: gives a new canvas its gestures, keys and tooltips. */
void everest_canvas_add_input(EverestCanvas *self);

#define EVEREST_ZOOM_STEP 1.25
