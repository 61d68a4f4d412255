/* Names the states of an unfolded chart. */
#pragma once

#include "model/lts.h"
#include "parser/statechart/data/step.h"

/* Above this, names are computed on demand: storing them would take a third of the unfolding. */
constexpr guint32 EVEREST_MAX_STORED_STATE_NAMES = 65536;

/* Takes `chart`, and the `stepper` that has unfolded it into `lts`. */
void everest_chart_name_states(EverestChart *chart, EverestStepper *stepper, EverestLts *lts);
