/* Independent pieces of work on all cores. */
#pragma once

#include "base/budget.h"

typedef void (*EverestTaskFunc)(gsize index, gpointer data);

/* The number of threads that everest_parallel_for() uses at most. */
guint everest_parallel_width(void);

/* Calls `task` once for each index below `count`, starting them in order, and returns when all are
 * done. The caller's thread takes part. */
void everest_parallel_for(gsize count, EverestTaskFunc task, gpointer data);

typedef void (*EverestBudgetTaskFunc)(gsize index, EverestBudget *budget, gpointer data);

/* The same for tasks with stages of their own. If there are several, each gets a child of `budget`,
 * whose own progress is then `stage` and the number of finished tasks. */
void everest_parallel_for_stage(gsize count, EverestBudgetTaskFunc task, gpointer data,
                                EverestBudget *budget, const char *stage);
