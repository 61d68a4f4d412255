/* The simulator's jobs that read the model's charts. */
#pragma once

#include "gui/session.h"
#include "parser/statechart/data/slice.h"

/* Whether the model is one chart that was too large to unfold. */
bool everest_session_needs_slices(EverestSession *session);

typedef struct EverestChartRequest EverestChartRequest;

/* Copies the model's sources and label options from `session`, and refers to `trace`. */
EverestChartRequest *everest_chart_request_new(EverestSession *session, GPtrArray *trace);
void everest_chart_request_free(gpointer request);

/* For EverestWork. The first returns an EverestChartSlice. The second returns a table of parameter
 * names, and skips a source that is not a valid chart. */
gpointer everest_chart_request_slice(gpointer request, EverestBudget *budget, GError **error);
gpointer everest_chart_request_read_names(gpointer request, EverestBudget *budget, GError **error);
