/* UML's run-to-completion step, once it is known which transitions fire: exits from the inside out,
 * the transition's actions, entries from the outside in. Where UML leaves the order open, among
 * orthogonal regions, every order is possible. */
#pragma once

#include "parser/statechart/data/assumptions.h"
#include "parser/statechart/snapshot.h"

/* The most branches and orders that one move may pass without an outcome. */
constexpr guint32 EVEREST_MAX_STEP_FORKS = 2000000;

typedef struct {
  const EverestChart *chart;
  EverestSnapshot now;
  EverestInterner states; /* snapshots at rest, or about to emit a label */
  EverestStepOutcomes outcomes;
  EverestAssumptions assumptions;
  bool records_paths;
  EverestInterner path_sets; /* of `fired` and `entered` */
  EverestBudget *budget;
  guint32 loaded_state; /* the state that equals `now`; EVEREST_NONE after any change to `now` */
  /* private */
  guint8 *region_flags;
  EverestIds postponed; /* saved snapshots, each followed by its length */
  EverestInterner forks;
  EverestIds scratch;
  guint32 forgotten; /* the assumptions that everest_machine_forget() last reduced */
  guint64 steps;
} EverestMachine;

/* Borrows `chart` and `budget`. The agenda is to enter the chart. */
void everest_machine_init(EverestMachine *self, const EverestChart *chart, bool records_paths,
                          EverestBudget *budget);
void everest_machine_clear(EverestMachine *self);

static inline void everest_machine_load(EverestMachine *self, guint32 state)
{
  if (state != self->loaded_state)
    everest_snapshot_load(&self->now, everest_interner_ids(&self->states, state).data);
  self->loaded_state = state;
}

/* Appends `now` to `outcomes`. */
void everest_machine_add_outcome(EverestMachine *self);
/* Lets the environment value `name` differ from what the step has assumed. */
void everest_machine_forget(EverestMachine *self, const char *name);

/* Puts transitions on the agenda, to fire in any order; one that conflicts with an earlier lapses.
 */
void everest_machine_plan(EverestMachine *self, EverestIdSpan transitions);

/* Works off the agenda in every possible way up to the next label, or to its end, and appends those
 * states to `outcomes`. Leaves `now` undefined; after an error it has the values at that time. */
gboolean everest_machine_run(EverestMachine *self, GError **error);
