/* Statecharts as models, with UML's run-to-completion semantics. */
#pragma once

#include "model/label-options.h"
#include "model/source.h"
#include "parser/statechart/snapshot.h"

/* Takes `chart`. Its labels are spelt "?event" and "!action", and states in the middle of a
 * transition are transient. A chart with data or guards is unfolded at once, because its alphabet
 * and its warnings depend on the values that occur. */
EverestSource *everest_statechart_new(EverestChart *chart, const EverestLabelOptions *labels,
                                      EverestBudget *budget, GError **error);
/* The same, but the source keeps `chart`, and answers everest_statechart_snapshot(). */
EverestSource *everest_statechart_new_with_snapshots(EverestChart *chart,
                                                     const EverestLabelOptions *labels,
                                                     EverestBudget *budget, GError **error);

/* Where the machine of such a source stands in `state`; valid until the source is next used. */
const EverestSnapshot *everest_statechart_snapshot(EverestSource *source, EverestStateId state);
