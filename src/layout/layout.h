/* Makes pictures with the help of the picture program, which alone links Graphviz and cairo. These
 * block, and any thread may call them. */
#pragma once

#include "layout/request.h"

/* Chooses what to show and lays it out. When Graphviz is late or fails the layout is a simpler one,
 * so only a spent budget is an error. */
EverestScene *everest_scene_make(const EverestSceneRequest *request, EverestBudget *budget,
                                 GError **error);

/* Only the layout, for which `request` gives `aspect`, `detail` and `options`. May modify and
 * return `scene`. A nested scene has no simpler layout, and gives NULL without an error instead. */
EverestScene *everest_scene_lay_out(EverestScene *scene, const EverestSceneRequest *request,
                                    EverestBudget *budget, GError **error);

/* The contents of a file, with the legend; `format` is "svg", "png", "pdf" or "tex". */
GBytes *everest_scene_render(const EverestScene *scene, const char *format, EverestBudget *budget,
                             GError **error);
