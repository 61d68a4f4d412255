/* What composition needs from a component's chart, which its unfolded model no longer has. */
#pragma once

#include "model/lts.h"
#include "parser/statechart/data/step.h"

/* Reads the chart in the regular file `model->path` again; nullptr if there is none. */
EverestChart *everest_chart_reread(const EverestLts *model, EverestBudget *budget);

/* Appends the names of the labels that carry values, without markers. */
void everest_chart_list_gates(const EverestChart *chart, GPtrArray *gates);

/* `stepper` has unfolded the chart. Returns environment values that its edge from `source` to
 * `target` needs; empty if it needs none. `spelling` is the edge's label, or nullptr for any. */
char *everest_stepper_describe_edge(EverestStepper *stepper, guint32 source, const char *spelling,
                                    guint32 target, GError **error);
