/* Real paths through a model, τ steps included. */
#pragma once

#include "base/budget.h"
#include "model/lts.h"

/* labels[i] leads from states[i] to states[i + 1]; a δ may be a loop that the model only implies.
 * Starts as {0}. */
typedef struct {
  EverestIds states;
  EverestIds labels;
} EverestPath;

void everest_path_clear(EverestPath *self);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(EverestPath, everest_path_clear)

/* Follows traces through one model, remembering how it reached each state. */
typedef struct EverestWalker EverestWalker;

EverestWalker *everest_walker_new(const EverestLts *lts);
void everest_walker_free(EverestWalker *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(EverestWalker, everest_walker_free)

/* Starts afresh and follows as many as it can of the first `length` label texts of `trace`; sets
 * `followed`, unless NULL, to how many. */
gboolean everest_walker_follow(EverestWalker *self, const GPtrArray *trace, guint length,
                               guint *followed, EverestBudget *budget, GError **error);
/* The states reached, nearest first. */
EverestIdSpan everest_walker_states(const EverestWalker *self);
/* Whether a state that was reached has `label`, an implied δ included. */
gboolean everest_walker_enables(const EverestWalker *self, EverestStateId state,
                                EverestLabelId label);
/* Sets `labels` to the visible ones, δ too, that the states reached have. */
void everest_walker_labels(const EverestWalker *self, EverestIds *labels);
/* The path to the state at `index` in everest_walker_states(). */
void everest_walker_path(const EverestWalker *self, gsize index, EverestPath *path);

/* Where a path is to end, among the states that the trace reaches. */
typedef struct {
  const char *enabling; /* at a state with this label, δ included; NULL for any */
  EverestStateId state; /* at this state; EVEREST_NONE for any */
} EverestPathGoal;

#define EVEREST_PATH_ANYWHERE ((EverestPathGoal){NULL, EVEREST_NONE})

/* Fills `path` along the longest prefix of `trace` (label texts) that the model can follow, and
 * sets `followed`, unless NULL, to that prefix's length. It ends at `goal` if it can. */
gboolean everest_path_find(const EverestLts *lts, const GPtrArray *trace, EverestPathGoal goal,
                           EverestPath *path, guint *followed, EverestBudget *budget,
                           GError **error);

/* How many states the latest trace visited, over all its steps. */
gsize everest_walker_count_visits(const EverestWalker *self);
