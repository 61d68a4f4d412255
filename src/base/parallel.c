#include "base/parallel.h"

#include <stdatomic.h>

constexpr int MAX_THREADS = 64;

typedef struct {
  EverestTaskFunc task;
  gpointer data;
  gsize count;
  _Atomic gsize next;
} Work;

guint everest_parallel_width(void)
{
  return MIN(g_get_num_processors(), MAX_THREADS);
}

static gpointer work_through(gpointer data)
{
  Work *work = data;
  for (gsize index = work->next++; index < work->count; index = work->next++)
    work->task(index, work->data);
  return NULL;
}

void everest_parallel_for(gsize count, EverestTaskFunc task, gpointer data)
{
  Work work = {task, data, count, 0};
  GThread *threads[MAX_THREADS] = {0};
  gsize width = count > 1 ? MIN(count, everest_parallel_width()) : 1;
  for (gsize i = 1; i < width; i++)
    threads[i] = g_thread_try_new("everest-worker", work_through, &work, NULL);
  work_through(&work);
  for (gsize i = 1; i < width; i++)
    if (threads[i])
      g_thread_join(threads[i]);
}

typedef struct {
  EverestBudgetTaskFunc task;
  gpointer data;
  EverestBudget *budget;
  _Atomic guint64 finished_count;
} Stage;

static void run_stage_task(gsize index, gpointer data)
{
  Stage *stage = data;
  g_autoptr(EverestBudget) child = everest_budget_new_child(stage->budget);
  stage->task(index, child, stage->data);
  everest_budget_advance(stage->budget, ++stage->finished_count);
}

void everest_parallel_for_stage(gsize count, EverestBudgetTaskFunc task, gpointer data,
                                EverestBudget *budget, const char *stage)
{
  if (count == 1) {
    task(0, budget, data);
    return;
  }
  everest_budget_begin(budget, stage, count);
  everest_parallel_for(count, run_stage_task, &(Stage){task, data, budget, 0});
}
