/* What input selection aims at in a chart: each transition, and each integer comparison at its
 * boundary and on both sides of it.
 *
 * A goal approximates the path from an event to its guard, since it omits exit actions and other
 * regions. So goals only guide selection; the stepper decides what an input does. */
#pragma once

#include "parser/statechart/data/step.h"

typedef enum : guint8 {
  EVEREST_PATH_CONDITION,
  EVEREST_PATH_ASSIGNMENT,
} EverestPathStepKind;

typedef struct {
  EverestPathStepKind kind;
  guint32 index; /* a transition or an action */
} EverestPathStep;

typedef struct {
  guint32 first_transition; /* which has the event, if there is one */
  guint32 transition;
  /* In `steps`: from the first transition to the last one's condition, and then its assignments. */
  guint32 first_step, condition_step, end_step;
  /* For a boundary: `comparison` decides `expression`, and its operands differ by `offset`. */
  const EverestExpression *expression, *comparison;
  int offset;
  bool is_in_assignment; /* `expression` is assigned or output, and is no guard */
} EverestGoal;

typedef struct {
  EVEREST_VEC(EverestGoal) goals;
  EVEREST_VEC(EverestPathStep) steps;
  /* By `first_transition`: where its goals start. The first of them is the transition itself. */
  EverestIds starts;
} EverestGoals;

void everest_goals_init(EverestGoals *self, const EverestChart *chart);
void everest_goals_clear(EverestGoals *self);

/* The action of the moves that `transition` takes; nullptr if it has no trigger. */
const EverestChartAction *everest_chart_get_event(const EverestChart *chart, guint32 transition);
/* Whether `expression` compares two scalars, and is no logical negation. */
bool everest_expression_is_scalar_comparison(const EverestExpression *expression);
