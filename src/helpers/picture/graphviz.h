/* Layout by libgvc. Graphviz is given numbers and sizes only, never a user's text. */
#pragma once

#include "layout/scene.h"

/* For a scene that is measured. `engine` is "layers", "quick-layers", "straight-layers" or
 * "springs", unless the scene asks for a layout; or "fixed", which only routes the pending edges.
 */
gboolean everest_graphviz_lay_out(EverestScene *scene, const char *engine, double aspect);
