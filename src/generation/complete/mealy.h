/* A deterministic Mealy machine, as two tables. In a partial one, some state lacks some input. */
#pragma once

#include "base/budget.h"
#include "model/lts.h"

/* State 0 is the initial one, and all are reachable. Inputs are numbered from 0. Starts as {0}. */
typedef struct {
  guint32 states;
  EverestIds inputs; /* the label of each */
  EverestIds next;   /* by state, then input; EVEREST_NONE where the input is unspecified */
  EverestIds output; /* the same: a label, δ for none */
} EverestMealy;

void everest_mealy_clear(EverestMealy *self);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(EverestMealy, everest_mealy_clear)

/* A model of another shape, or a partial one, is an input error that says where and why. */
gboolean everest_mealy_from_lts(EverestMealy *self, const EverestLts *lts, EverestBudget *budget,
                                GError **error);
/* The same, but it accepts a partial machine. */
bool everest_mealy_from_partial_lts(EverestMealy *self, const EverestLts *lts,
                                    EverestBudget *budget, GError **error);
bool everest_mealy_is_partial(const EverestMealy *self);
/* Merges the states that specify the same traces. Leaves the states numbered breadth first. */
gboolean everest_mealy_minimise(EverestMealy *self, EverestBudget *budget, GError **error);

/* The transitions into each state from other states, as indices into `next`. */
typedef struct {
  guint32 *starts; /* by state, and one more: the index into `transitions` */
  guint32 *transitions;
  bool *has_loop; /* by state */
} EverestMealyPredecessors;

void everest_mealy_predecessors_init(EverestMealyPredecessors *self, const EverestMealy *machine);
void everest_mealy_predecessors_clear(EverestMealyPredecessors *self);

static inline EverestIdSpan everest_mealy_get_incoming(const EverestMealyPredecessors *self,
                                                       guint32 state)
{
  return (EverestIdSpan){self->transitions + self->starts[state],
                         self->starts[state + 1] - self->starts[state]};
}

static inline guint32 everest_mealy_next(const EverestMealy *self, guint32 state, guint32 input)
{
  return self->next.data[state * self->inputs.len + input];
}

static inline EverestLabelId everest_mealy_output(const EverestMealy *self, guint32 state,
                                                  guint32 input)
{
  return self->output.data[state * self->inputs.len + input];
}

static inline bool everest_mealy_has_input(const EverestMealy *self, guint32 state, guint32 input)
{
  return everest_mealy_next(self, state, input) != EVEREST_NONE;
}

/* Whether two states both take `input`, and answer it differently. */
static inline gboolean everest_mealy_differ(const EverestMealy *self, guint32 a, guint32 b,
                                            guint32 input)
{
  EverestLabelId output_a = everest_mealy_output(self, a, input);
  EverestLabelId output_b = everest_mealy_output(self, b, input);
  return output_a != output_b && output_a != EVEREST_NONE && output_b != EVEREST_NONE;
}

/* The successor of `rival` for an `input` that `state` takes. If `rival` lacks it, no word can
 * distinguish the two any more, so this is the successor of `state`. */
static inline guint32 everest_mealy_advance_rival(const EverestMealy *self, guint32 state,
                                                  guint32 rival, guint32 input)
{
  guint32 next = everest_mealy_next(self, rival, input);
  return next == EVEREST_NONE ? everest_mealy_next(self, state, input) : next;
}
