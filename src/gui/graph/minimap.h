/* A thumbnail of a scene with the canvas's viewport on it, in the canvas's upper right corner. */
#pragma once

#include "gui/graph/backdrop.h"

/* Starts as {0}. */
typedef struct {
  cairo_surface_t *surface;
  const EverestPalette *palette;
} EverestMinimap;

/* Drops the cached thumbnail; call it when the scene changes. */
void everest_minimap_clear(EverestMinimap *self);

/* Returns false, without setting `area`, if the scene is visible whole or `viewport` is too small.
 */
bool everest_minimap_get_area(const EverestScene *scene, EverestCamera camera,
                              EverestPoint viewport, graphene_rect_t *area);
/* Whether `area` would hide a label of the focused state. The minimap is then not drawn. */
bool everest_minimap_hides_focus(const EverestScene *scene, EverestCamera camera,
                                 const graphene_rect_t *area);
void everest_minimap_draw(EverestMinimap *self, cairo_t *cr, const EverestScene *scene,
                          EverestCamera camera, GtkWidget *canvas);
