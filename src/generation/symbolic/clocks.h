/* When the timers of a symbolic model expire. A tester does not see when a program enters a state,
 * only that it was after an input and before an output, so each time is an interval. */
#pragma once

#include "generation/symbolic/model.h"

typedef struct {
  gint64 earliest, latest;
} EverestInterval;

/* Starts as {}. */
typedef struct {
  EVEREST_VEC(EverestInterval) expiries; /* by timer; G_MAXINT64 once it has expired */
  gint64 cause_time; /* the earliest time of the input or expiry that began the current step */
} EverestClocks;

void everest_clocks_clear(EverestClocks *self);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(EverestClocks, everest_clocks_clear)
EverestClocks everest_clocks_copy(const EverestClocks *self);

/* For a run that starts within `time`. */
void everest_clocks_start(EverestClocks *self, EverestSymbolicModel *model, EverestInterval time);
/* For `label`, which was taken from `node` within `time`. */
void everest_clocks_record_step(EverestClocks *self, EverestSymbolicModel *model, guint32 node,
                                EverestLabelId label, EverestInterval time);
/* Replaces `timers` by those that have yet to expire in `node`, by their latest expiry. */
void everest_clocks_list_pending(const EverestClocks *self, EverestSymbolicModel *model,
                                 guint32 node, EverestIds *timers);
