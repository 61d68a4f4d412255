/* A highlight and a coverage of an unfolded or composed model, mapped to what its user drew. */
#pragma once

#include "automata/compose/projection.h"
#include "layout/highlight.h"
#include "layout/scene.h"
#include "parser/statechart/replay.h"

/* A chart, or one component of a composition. Without a chart, the vertices and transitions are the
 * states and edges of `model`. The arrays hold EverestLight values. */
typedef struct {
  const EverestLts *model;
  const EverestChart *chart; /* or nullptr */
  guint8 *vertices, *transitions;
  guint8 *actions;    /* of the chart, for those on entry and exit */
  guint8 *quiescence; /* by vertex: δ is allowed or offending there */
  guint8 *covered;    /* by transition, non-zero if tests cover it; nullptr if that is unknown */
  /* private */
  EverestChartReplay *replay;
} EverestComponentHighlight;

/* Returns an EverestComponentHighlight for each component of `view`, whose model has an origin.
 * They borrow that model. `highlight` may be nullptr. */
GArray *everest_highlight_components(const EverestView *view, const EverestHighlight *highlight,
                                     EverestBudget *budget, GError **error);
