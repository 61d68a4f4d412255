/* Where a state machine stands, at rest or in the middle of a step. */
#pragma once

#include "expression/evaluator.h"
#include "parser/statechart/chart.h"

typedef enum {
  EVEREST_TASK_EMIT,    /* an action that is a label */
  EVEREST_TASK_ASSIGN,  /* any other action */
  EVEREST_TASK_FIRE,    /* a transition; the detail is `junction_values` for it */
  EVEREST_TASK_EXIT,    /* a region; the detail is whether history is to remember it */
  EVEREST_TASK_LEAVE,   /* a vertex whose exit actions are done */
  EVEREST_TASK_ENTER,   /* a region; the detail is the transition that leads in, or EVEREST_NONE */
  EVEREST_TASK_RESTORE, /* a region; the detail is whether deeply */
  EVEREST_TASK_CHOOSE,  /* a pseudostate */
} EverestChartTaskKind;

typedef struct {
  guint32 kind, subject, detail;
  guint32 group; /* neighbours with one group other than 0 may go in any order */
} EverestChartTask;

/* The lists of vertices are ascending. Starts as {0}. */
typedef struct {
  EverestIds active;
  EverestIds settled; /* active states whose completion has passed with every guard false */
  EverestIds history; /* the states that their regions will return to */
  EVEREST_VEC(EverestChartTask) agenda; /* the rest of the step, last first */
  guint32 via;                          /* the transition being taken, or EVEREST_NONE */
  EverestValues values;                 /* by slot; constants */
  guint32 assumptions;                  /* a set in EverestAssumptions */
  /* 0, or one more than the valuation that the guards of a junction see: that before the actions.
   */
  guint32 junction_values;
  guint32 fired, entered; /* sets of transitions and vertices; 0 in a stored state */
} EverestSnapshot;

/* One way in which a move ends. */
typedef struct {
  guint32 target; /* a state */
  guint32 assumptions, fired, entered;
} EverestStepOutcome;

EVEREST_DEFINE_VEC(EverestStepOutcomes, EverestStepOutcome);

/* A value takes two ids. */
void everest_values_pack(const EverestValue *values, gsize count, guint32 *ids);
void everest_values_unpack(const guint32 *ids, gsize count, EverestValues *values);

void everest_snapshot_clear(EverestSnapshot *self);

/* Appends it to `ids`. */
void everest_snapshot_save(const EverestSnapshot *self, EverestIds *ids);
/* The index of the first value among the ids that it appends. */
static inline gsize everest_snapshot_get_values_offset(const EverestSnapshot *self)
{
  return 4 + self->active.len + self->settled.len + self->history.len; /* after four lengths */
}
void everest_snapshot_load(EverestSnapshot *self, const guint32 *saved);

/* The member of `vertices` that lies directly in `region`, or EVEREST_NONE. */
guint32 everest_vertices_in(const EverestChart *chart, const EverestIds *vertices, guint32 region);
gboolean everest_vertices_contain(const EverestIds *vertices, guint32 vertex);
void everest_vertices_add(EverestIds *vertices, guint32 vertex);
void everest_vertices_remove(EverestIds *vertices, guint32 vertex);

/* "Idle", "On.{Playing, Loud}", "Ready {tries=2}", or in mid-step "Idle→Busy at !start". */
void everest_snapshot_append_name(const EverestSnapshot *self, const EverestChart *chart,
                                  GString *name);
