/* Plans traces to the goals of a chart (goals.h) by a best-first search over concrete states. The
 * branch distance to one goal guides it through counters, and it stops at any open goal. Each
 * search is bounded, so a goal without a plan is not shown to be unreachable. */
#pragma once

#include "generation/symbolic/inputs.h"

constexpr guint32 EVEREST_MAX_PLAN_INPUTS = 100000;

typedef struct {
  guint32 source;
  EverestLabelId label;
} EverestPlanStep;

EVEREST_DEFINE_VEC(EverestPlan, EverestPlanStep);

typedef struct {
  EverestSymbolicModel *model;
  GRand *random;
  gint64 max_wait_us;       /* longer time events are not planned */
  guint32 max_depth;        /* in inputs */
  guint8 *is_closed;        /* by goal: it was met, or abandoned */
  EverestKeyTable excluded; /* everest_key(configuration, input) */
  guint64 work;             /* the edges that searches have examined */
  guint32 required_timer;   /* that runs when a plan's last input is sent, or EVEREST_NONE */
  /* private */
  EverestIds witnesses; /* by transition: a node in which its source is active, or EVEREST_NONE */
  EverestSolver *solver;
} EverestPlanner;

/* Borrows `model`. */
EverestPlanner *everest_planner_new(EverestSymbolicModel *model, guint32 seed);
void everest_planner_free(EverestPlanner *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(EverestPlanner, everest_planner_free)

/* Opens every goal, and forgets the exclusions. */
void everest_planner_reopen(EverestPlanner *self);
void everest_planner_close_all(EverestPlanner *self);
/* Leaves the boundaries of `transition` as they are. */
void everest_planner_open_transition(EverestPlanner *self, guint32 transition);
void everest_planner_close_transition(EverestPlanner *self, guint32 transition);
/* Closes the goals that a step meets. */
void everest_planner_record_step(EverestPlanner *self, guint32 node, EverestLabelId label);

/* Replaces `plan` by one to `goal` from `node`, or else from the root. It closes the goals for
 * which it finds none; the plan is empty once all are closed. */
[[nodiscard]] bool everest_planner_find_plan(EverestPlanner *self, guint32 node, EverestPlan *plan,
                                             guint32 *goal, GError **error);
