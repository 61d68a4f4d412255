/* The step semantics of a chart on concrete states. The unfolding is one client, and a tester that
 * cannot unfold is another.
 *
 * A state is an id: equal ids are equal states, and 0 is the initial one. The stepper keeps every
 * state that it has returned. A run-to-completion step is a sequence of moves, one for each label,
 * because outputs interleave and may carry values that the implementation chooses:
 *
 *   Open --?withdraw(50)--> Open at !cash(amount) --!cash(50)--> Open {balance=450}
 *
 * A state has one internal move, or one output, or only inputs and time events. So to get all
 * outcomes of an event, apply it, and then the moves of each outcome until a state is stable.
 *
 * `values` always has one entry for each of the move's `action->arguments`. Only the entries of
 * parameters (`argument.value == nullptr`) are read, and they must lie in `argument.domain`. It may
 * be nullptr if there is no parameter.
 *
 * To choose values, take the move's candidates, and for each
 * `chart->data->transitions[t].condition` with everest_expression_list_comparisons(). Copy
 * everest_stepper_get_values(), put solver terms in the parameters' slots and in
 * `EverestEvaluator.parameters` (the environment values), and call everest_expression_evaluate().
 * The effects of a transition are the actions in its `steps`.
 *
 * Returned arrays and spans are borrowed until the next call of the same function, or for values
 * and spans until the next call of any. A stepper serves one thread. */
#pragma once

#include "parser/statechart/data/data.h"
#include "parser/statechart/snapshot.h"

typedef struct EverestStepper EverestStepper;

typedef enum : guint8 {
  EVEREST_MOVE_INTERNAL, /* completion, or a choice of initial state */
  EVEREST_MOVE_INPUT,
  EVEREST_MOVE_TIME, /* between models an input; against a program, the tester waits */
  EVEREST_MOVE_OUTPUT,
} EverestMoveKind;

/* Its kind follows the chart's markers, whatever the label options say. */
typedef struct {
  EverestMoveKind kind;
  guint32 source; /* a vertex, to which the event is confined; or EVEREST_NONE for all */
  const EverestChartAction *action; /* nullptr for an internal move */
} EverestMove;

EVEREST_DEFINE_VEC(EverestMoves, EverestMove);

/* Borrows `chart` (see everest_chart_read()) and `budget`. With `records_paths`, outcomes have
 * their fired transitions and entered states, and state 0 precedes the initial transition. */
EverestStepper *everest_stepper_new(const EverestChart *chart, bool records_paths,
                                    EverestBudget *budget, GError **error);
void everest_stepper_free(EverestStepper *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(EverestStepper, everest_stepper_free)
/* Frees the stepper, and returns its saved snapshots by state. They cannot be looked up by value.
 */
EverestInterner everest_stepper_free_to_snapshots(EverestStepper *self);

/* Replaces the borrowed budget. */
void everest_stepper_set_budget(EverestStepper *self, EverestBudget *budget);

/* The id of `state` of `source`, a stepper of the same chart; EVEREST_NONE if it is in the middle
 * of a step that has read environment values or passed a junction. */
guint32 everest_stepper_import_state(EverestStepper *self, EverestStepper *source, guint32 state);

guint32 everest_stepper_count_states(const EverestStepper *self);

/* Returns the moves for which `state` has a transition. Guards are not evaluated yet. */
const EverestMoves *everest_stepper_list_moves(EverestStepper *self, guint32 state);
/* Appends the transitions that may take `move` in `state`, inner ones first. There are none in the
 * middle of a step. */
void everest_stepper_list_candidates(EverestStepper *self, guint32 state, const EverestMove *move,
                                     EverestIds *transitions);

/* Returns every outcome of `move` that some environment values give. None means that an input is
 * unspecified for these `values`. Returns nullptr on a run-time error of the model, whose message
 * has the location and the variables (see everest_step_error_add_trace()), or on a spent budget. */
const EverestStepOutcomes *everest_stepper_apply(EverestStepper *self, guint32 state,
                                                 const EverestMove *move, const gint64 *values,
                                                 GError **error);
/* Returns the members of an outcome's `fired` or `entered`, ascending. They are indices into the
 * chart's `transitions` or `vertices`. What follows an output is in that output's outcome. */
EverestIdSpan everest_stepper_get_set(const EverestStepper *self, guint32 set);
/* Returns environment values that give `outcome`, as "stock=0"; empty if it needs none. */
char *everest_stepper_describe_environment(EverestStepper *self, const EverestStepOutcome *outcome,
                                           GError **error);

/* Appends the scalar or list `value`; a failure is left in `evaluator`. */
void everest_chart_data_append_argument(const EverestChartData *data,
                                        const EverestExpression *value, EverestEvaluator *evaluator,
                                        GString *label);
/* Appends the label of `move`, such as "!pair(1,true)". Fails if a value cannot be computed. */
[[nodiscard]] bool everest_stepper_append_label(EverestStepper *self, guint32 state,
                                                const EverestMove *move, const gint64 *values,
                                                GString *label, GError **error);
/* Sets `matches` to whether `label` is one of `move`, ignoring spaces around values, and if so sets
 * the parameters in `values`. */
[[nodiscard]] bool everest_stepper_match_label(EverestStepper *self, guint32 state,
                                               const EverestMove *move, const char *label,
                                               gint64 *values, bool *matches, GError **error);

/* The active states and the slots of `state`. It is in mid-step if its agenda is not empty. */
const EverestSnapshot *everest_stepper_get_snapshot(EverestStepper *self, guint32 state);

static inline const EverestValue *everest_stepper_get_values(EverestStepper *self, guint32 state)
{
  return everest_stepper_get_snapshot(self, state)->values.data;
}

/* Appends a warning for each event that has been consumed with all its guards false. */
void everest_stepper_add_notes(const EverestStepper *self, GPtrArray *notes);
/* Appends a warning of the guards that have been evaluated, and were false each time. */
void everest_stepper_warn_of_false_guards(const EverestStepper *self, GPtrArray *notes);
/* Appends the labels `trace` to a run-time error of the model; other errors are unchanged. */
void everest_step_error_add_trace(GError **error, const GPtrArray *trace);
