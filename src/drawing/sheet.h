/* What the painter draws on: a cairo context, an SVG document or a TikZ picture. Cairo's own SVG
 * turns text into outlines, so here cairo only holds the path in hand, and the elements are written
 * out. */
#pragma once

#include "drawing/palette.h"
#include "layout/scene.h"

#include <pango/pangocairo.h>

typedef enum {
  EVEREST_LINE_SOLID,
  EVEREST_LINE_DASHED,
  EVEREST_LINE_DOTTED,
} EverestLineStyle;

typedef struct {
  EverestColour fill, stroke;
  double width;
  EverestLineStyle style;
} EverestPen;

typedef struct EverestTikz EverestTikz;

typedef struct {
  cairo_t *cr;
  GString *svg;      /* borrowed; NULL to paint on `cr` */
  EverestTikz *tikz; /* borrowed; if set, it takes the place of `cr` as `svg` does */
  /* private */
  PangoContext *fonts;
  GHashTable *layouts;
} EverestSheet;

/* Both serve the calling thread only. `svg` may be NULL, to do no more than measure. */
EverestSheet everest_sheet_for_cairo(cairo_t *cr);
EverestSheet everest_sheet_for_svg(GString *svg);
void everest_sheet_clear(EverestSheet *self);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(EverestSheet, everest_sheet_clear)

void everest_set_source_colour(cairo_t *cr, EverestColour colour, double alpha);

/* Paints the path of `cr`, and clears it. */
void everest_sheet_paint_path(EverestSheet *self, EverestPen pen);

/* An EverestMeasureFunc on a sheet. */
EverestPoint everest_sheet_measure(const char *text, gpointer sheet);
/* `whole`, unless NULL, is what an SVG viewer shows under the pointer. */
void everest_sheet_write(EverestSheet *self, const char *text, const char *whole,
                         EverestPoint centre, EverestColour colour);
