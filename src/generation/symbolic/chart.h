/* A chart with data or time events that is tested without unfolding. Immutable; threads may share
 * it, each with a model of its own (model.h). */
#pragma once

#include "generation/symbolic/goals.h"
#include "model/label-list.h"
#include "model/label-options.h"
#include "parser/format.h"

typedef struct EverestSymbolicChart {
  EverestChart *chart;
  char *text; /* of its file */
  const EverestFormat *format;
  EverestLabelList *hidden; /* outputs that are internal steps */
  EverestMoves timers;      /* each time event, with the vertex that owns it */
  EverestGoals goals;
  bool is_large; /* its declared domains rule out unfolding */
} EverestSymbolicChart;

/* Fails on an invalid chart, and on `labels` that change more than the visibility of outputs. */
EverestSymbolicChart *everest_symbolic_chart_parse(const char *path, const char *text,
                                                   const EverestFormat *format,
                                                   const EverestLabelOptions *labels,
                                                   EverestBudget *budget, GError **error);
/* Returns nullptr unless `path` is a regular file that the function above accepts, and that has
 * variables, values or time events. The caller then loads it as any model, which reports errors. */
EverestSymbolicChart *everest_symbolic_chart_try_open(const char *path,
                                                      const EverestLabelOptions *labels,
                                                      EverestBudget *budget);
/* The same for an open `input`, which it may consume. */
EverestSymbolicChart *everest_symbolic_chart_try_read(EverestInput *input,
                                                      const EverestLabelOptions *labels,
                                                      EverestBudget *budget);
EverestSymbolicChart *everest_symbolic_chart_ref(const EverestSymbolicChart *self);
void everest_symbolic_chart_unref(EverestSymbolicChart *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(EverestSymbolicChart, everest_symbolic_chart_unref)

bool everest_symbolic_chart_hides(const EverestSymbolicChart *self, const char *label);
/* Whether coverage counts `transition`. An initial transition is taken by every run. */
bool everest_symbolic_chart_is_coverage_target(const EverestSymbolicChart *self,
                                               guint32 transition);
/* Returns "Open → Shut: ?push [locked] (line 4)". */
char *everest_symbolic_chart_describe_transition(const EverestSymbolicChart *self,
                                                 guint32 transition);

bool everest_action_has_parameters(const EverestChartAction *action);
/* What `labels` make of the event of `action`; EVEREST_LABEL_PLAIN if they are invalid. */
EverestLabelKind everest_chart_get_label_kind(const EverestChartAction *action,
                                              const EverestLabelOptions *labels,
                                              EverestBudget *budget);
