/* Pictures of a statechart as it was drawn, and of a composition's components side by side. */
#pragma once

#include "layout/request.h"
#include "parser/statechart/chart.h"

/* A component without a chart that has more states is drawn as one box. */
constexpr guint32 EVEREST_MAX_DRAWN_COMPONENT_STATES = 40;

/* Whether `model` has a chart or components, and they fit one picture. */
bool everest_lts_has_drawing(const EverestLts *model);

/* Folding, filters and the layouts without layers apply only to the unfolded model. */
static inline bool everest_picture_options_apply_to_chart(const EverestPictureOptions *options)
{
  return options->folding != EVEREST_FOLDING_ON && options->layout <= EVEREST_LAYOUT_LAYERS &&
         !options->inputs_only && (!options->omitted_labels || !*options->omitted_labels);
}

/* For a `model` that has a drawing: a view whose states are the nodes of its scene, and whose
 * labels are as written. */
EverestView *everest_chart_view_new(const EverestView *model);
/* Stands in for the model of a `chart` that cannot be unfolded: it has only the initial state, but
 * can be drawn as written. nullptr if the chart does not fit one picture. */
EverestView *everest_chart_stub_view_new(const EverestChart *chart);

bool everest_lts_is_chart_stub(const EverestLts *model);

/* The scene of `request->view`, which is a view of the model itself, not yet laid out. The focus
 * is a node. */
EverestScene *everest_chart_scene_compose(const EverestSceneRequest *request, EverestBudget *budget,
                                          GError **error);
/* The same, laid out. Returns nullptr without an error when Graphviz is late or fails. */
EverestScene *everest_chart_scene_make(const EverestSceneRequest *request, EverestBudget *budget,
                                       GError **error);
