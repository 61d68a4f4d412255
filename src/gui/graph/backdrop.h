/* The part of a scene that is in sight, painted ahead on a worker thread. A frame then only copies
 * pixels, however much the scene holds; while a sharper painting is on its way, it scales them. */
#pragma once

#include "drawing/painter.h"
#include "gui/toolkit.h"

/* A scene's point p lies at `origin` + p × `zoom` in the widget. */
typedef struct {
  EverestPoint origin;
  double zoom;
} EverestCamera;

/* The light or the dark one, as the window's style is. */
const EverestPalette *everest_get_current_palette(void);

typedef struct EverestBackdrop EverestBackdrop;

/* Free it when `widget` is disposed. */
EverestBackdrop *everest_backdrop_new(GtkWidget *widget);
void everest_backdrop_free(EverestBackdrop *self);

/* Drops the painting, for when the scene has moved under it. */
void everest_backdrop_forget(EverestBackdrop *self);

/* Draws what it has, and redraws the widget once it has something better. */
void everest_backdrop_draw(EverestBackdrop *self, cairo_t *cr, const EverestScene *scene,
                           const EverestPalette *palette, EverestCamera camera);
