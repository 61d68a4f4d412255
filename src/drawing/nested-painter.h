/* The nodes of a nested scene, in UML's notation. */
#pragma once

#include "drawing/sheet.h"

/* Paints every node and the lines between regions, to go under the edges and labels. */
void everest_paint_nested_nodes(EverestSheet *sheet, const EverestScene *scene,
                                const EverestPalette *palette);
/* Adds the outline of `node`, `margin` further out, to the path of `cr`. */
void everest_trace_nested_node(cairo_t *cr, const EverestSceneNode *node, double margin);
