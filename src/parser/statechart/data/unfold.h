/* Unfolds a chart with data into an explicit model. */
#pragma once

#include "model/label-options.h"
#include "model/lts.h"
#include "parser/statechart/data/step.h"

/* The most combinations of parameter values that one label may have. */
constexpr guint64 EVEREST_MAX_UNFOLDED_VALUES = 65536;
/* After this many moves, a variable that has more values than the above must have stopped growing.
 */
constexpr guint64 EVEREST_MAX_UNFOLDED_MOVES = 5000000;

/* `stepper` is new, and its states are those of the model, which has no names yet (see
 * state-names.h). Too large a domain gives EVEREST_ERROR_LIMIT, and the message names the variable
 * or the parameter. */
EverestLts *everest_chart_unfold(const EverestChart *chart, EverestStepper *stepper,
                                 const EverestLabelOptions *labels, EverestBudget *budget,
                                 GError **error);
