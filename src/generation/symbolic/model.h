/* The suspension automaton of a chart, built one label at a time: a node is a set of concrete
 * states, and the alphabet grows with the values that occur. It serves one thread.
 *
 * The event of a label is the label of its name, "?withdraw" for "?withdraw(50)". */
#pragma once

#include "generation/symbolic/distance.h"

constexpr guint32 EVEREST_SYMBOLIC_ROOT = 0;

typedef struct {
  guint32 parent;        /* from which it was first reached; EVEREST_NONE for the root */
  EverestLabelId label;  /* by which */
  guint32 configuration; /* equal for nodes that differ only in their variables */
  bool has_input, has_output, is_quiescent;
} EverestSymbolicNode;

/* All but `target` are sets. */
typedef struct {
  guint32 target; /* EVEREST_NONE if the label is forbidden or unspecified */
  guint32 fired;  /* transitions that count as covered: one with an output counts with that */
  guint32 entered, possibly_entered; /* vertices; only in a chart with timers */
} EverestSymbolicEdge;

typedef struct EverestSymbolicModel {
  EverestSymbolicChart *chart;
  EverestStepper *stepper;
  EverestAlphabet *alphabet;
  EVEREST_VEC(EverestSymbolicNode) nodes;
  EverestIds events; /* by label */
  /* This label and the next ones are the expiries of `chart->timers`, in real time. Each has the
   * text of its event, which is an input between models. */
  EverestLabelId first_timer_label;
  EverestSymbolicEdge initial_edge;
  EverestObjective objective; /* scratch space for inputs.h */
  EverestIds error_trace;     /* of the latest error that everest_symbolic_follow() reported */
  /* private */
  EverestBudget *budget;
  EverestIds action_events;
  EverestInterner members, configurations, sets, closure;
  EverestKeyTable edge_keys;
  EVEREST_VEC(EverestSymbolicEdge) edges;
  EverestArguments arguments;
  GString *text;
} EverestSymbolicModel;

/* Borrows `budget`. */
EverestSymbolicModel *everest_symbolic_model_new(const EverestSymbolicChart *chart,
                                                 EverestBudget *budget, GError **error);
void everest_symbolic_model_set_budget(EverestSymbolicModel *self, EverestBudget *budget);
void everest_symbolic_model_free(EverestSymbolicModel *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(EverestSymbolicModel, everest_symbolic_model_free)

/* Returns EVEREST_NONE unless `text` has the name of an input or an output. */
EverestLabelId everest_symbolic_add_label(EverestSymbolicModel *self, const char *text);
/* The label of `move` with `arguments`; EVEREST_NONE if a value cannot be computed. */
EverestLabelId everest_symbolic_add_move_label(EverestSymbolicModel *self, guint32 state,
                                               const EverestMove *move, const gint64 *arguments,
                                               GError **error);
EverestLabelId everest_symbolic_get_action_event(const EverestSymbolicModel *self,
                                                 const EverestChartAction *action);
/* The duration of a time event; negative for any other label. */
gint64 everest_symbolic_get_duration(const EverestSymbolicModel *self, EverestLabelId label);

/* Fails on a run-time error of the chart, whose message has a trace, or on a spent budget. */
[[nodiscard]] bool everest_symbolic_follow(EverestSymbolicModel *self, guint32 node,
                                           EverestLabelId label, EverestSymbolicEdge *edge,
                                           GError **error);
/* The same, but the message has no trace. */
[[nodiscard]] bool everest_symbolic_try_follow(EverestSymbolicModel *self, guint32 node,
                                               EverestLabelId label, EverestSymbolicEdge *edge,
                                               GError **error);

/* The id of `node` of `source`, a model of the same chart, so that this one can replace it. Its
 * trace is lost. EVEREST_NONE if everest_stepper_import_state() refuses one of its states. */
guint32 everest_symbolic_import_node(EverestSymbolicModel *self, EverestSymbolicModel *source,
                                     guint32 node);

/* Borrowed until the next edge is followed. */
static inline EverestIdSpan everest_symbolic_get_set(const EverestSymbolicModel *self, guint32 set)
{
  return everest_interner_ids(&self->sets, set);
}

/* A member is a state of the stepper, and the set of transitions that do not count yet. */
static inline gsize everest_symbolic_count_states(const EverestSymbolicModel *self, guint32 node)
{
  return everest_interner_ids(&self->members, node).len / 2;
}

static inline guint32 everest_symbolic_get_state(const EverestSymbolicModel *self, guint32 node,
                                                 gsize index)
{
  return everest_interner_ids(&self->members, node).data[2 * index];
}

bool everest_symbolic_is_timer_running(EverestSymbolicModel *self, guint32 node, gsize timer);
/* Appends the indices of the timers that run in `node`. */
void everest_symbolic_list_timers(EverestSymbolicModel *self, guint32 node, EverestIds *timers);
/* Replaces `labels` by a trace from the root to `node`. */
void everest_symbolic_get_trace(const EverestSymbolicModel *self, guint32 node, EverestIds *labels);
