/* All of a large model in one picture: its states in clusters by depth. */
#pragma once

#include "base/budget.h"
#include "layout/highlight.h"
#include "layout/view.h"

constexpr guint32 EVEREST_OVERVIEW_MAX_LAYERS = 6;
constexpr guint32 EVEREST_OVERVIEW_MAX_LAYER_CLUSTERS = 3;

/* The depth of a state is its distance from the initial state, in arcs. A layer is a range of
 * depths. Two states of a layer share a cluster if they are connected within that layer and the
 * deeper ones; the smallest clusters of a layer are merged. Unreachable states form one cluster.
 * An edge to the next layer is labelled with its number of transitions; those that lead back are
 * counted in the cluster's name, which keeps the picture in order of depth. */
EverestView *everest_view_new_for_overview(const EverestLts *model, EverestBudget *budget,
                                           GError **error);

/* `highlight` of the model, moved to the clusters of `overview`. */
EverestHighlight *everest_overview_map_highlight(const EverestView *overview,
                                                 const EverestHighlight *highlight);
