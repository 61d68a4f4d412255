/* What one run-to-completion step has assumed about the environment values: an interned set of
 * literals, each a transition's condition, its truth value, and the slots at that time. Set 0 is
 * empty. */
#pragma once

#include "parser/statechart/data/data.h"

typedef enum : guint8 {
  EVEREST_OBSERVED_FALSE = 1,
  EVEREST_OBSERVED_TRUE = 2,
} EverestObservedTruth;

typedef struct {
  const EverestChart *chart;
  EverestInterner valuations; /* of all slots */
  EverestInterner literals;
  EverestInterner sets;
  EverestIds results; /* by set: its EverestSatResult, or EVEREST_NONE */
  guint8 *observed;   /* by transition: EverestObservedTruth */
  EverestSolver *solver;
} EverestAssumptions;

/* `budget`, which bounds Z3, must outlive `self`. */
void everest_assumptions_init(EverestAssumptions *self, const EverestChart *chart,
                              EverestBudget *budget);
void everest_assumptions_clear(EverestAssumptions *self);

guint32 everest_assumptions_intern_values(EverestAssumptions *self, const EverestValue *values);
/* Replaces `values` by the interned `valuation`. */
void everest_assumptions_load_values(const EverestAssumptions *self, guint32 valuation,
                                     EverestValues *values);

/* Adds to `*set` that the condition of `transition` on `values` equals `holds`. `*set` is unchanged
 * if that is so in every environment, and is or becomes EVEREST_NONE if it is so in none. */
[[nodiscard]] bool everest_assumptions_add(EverestAssumptions *self, guint32 *set,
                                           guint32 transition, bool holds,
                                           const EverestValue *values, GError **error);
/* Returns `set` without the literals that read the environment value `name`. */
guint32 everest_assumptions_forget(EverestAssumptions *self, guint32 set, const char *name);
/* Returns environment values that satisfy `set`, as "stock=0, open=true". */
char *everest_assumptions_describe(EverestAssumptions *self, guint32 set, GError **error);

/* Returns the id in `sets` of the sorted set `set` with `member` added. */
guint32 everest_id_set_insert(EverestInterner *sets, guint32 set, guint32 member);
