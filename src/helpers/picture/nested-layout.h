/* Lays out a nested scene. Graphviz's clusters cannot be the ends of edges, so each region is a
 * graph of its own, in which a composite state is one box. */
#pragma once

#include "layout/geometry.h"

/* Measures `scene`, and returns a copy that is laid out for a pane with the width-to-height ratio
 * `aspect`; nullptr if Graphviz fails. */
EverestScene *everest_lay_out_nested(EverestScene *scene, double aspect, EverestMeasureFunc measure,
                                     gpointer data);
