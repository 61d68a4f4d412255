/* Writes paths and text as a LaTeX document with one TikZ picture. The output is ASCII, and uses
 * only the fonts of a base installation. The numeric locale must be "C". */
#pragma once

#include "drawing/sheet.h"

/* `size` is that of the page, in pixels. */
EverestTikz *everest_tikz_new(EverestPoint size);
GBytes *everest_tikz_free_to_bytes(EverestTikz *self);

void everest_tikz_add_path(EverestTikz *self, const cairo_path_t *path, EverestPen pen);
/* `top` is the middle of the upper side of `layout`. */
void everest_tikz_add_text(EverestTikz *self, PangoLayout *layout, EverestPoint top,
                           EverestColour colour);
