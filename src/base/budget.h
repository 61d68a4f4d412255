/* What one job may spend, how it is stopped, and how far it has got. Safe to share among threads.
 *
 * Memory is the process's resident size, so no structure keeps accounts: every loop that can run
 * long or grow calls everest_budget_tick(). A NULL budget has no limits. */
#pragma once

#include <gio/gio.h>

typedef struct EverestBudget EverestBudget;

typedef struct {
  double seconds; /* 0: no limit */
  guint64 bytes;  /* 0: half of what the machine, the cgroup and the address space allow */
} EverestLimits;

typedef struct {
  const char *stage; /* translated; NULL before the first stage */
  guint64 done;
  guint64 total; /* 0 when not known */
} EverestProgress;

/* The clock starts now. `cancellable` may be NULL. */
EverestBudget *everest_budget_new(EverestLimits limits, GCancellable *cancellable);
/* The same limits and cancellable with a progress of its own, for one of several parallel tasks.
 * NULL if `parent` is. */
EverestBudget *everest_budget_new_child(EverestBudget *parent);
void everest_budget_free(EverestBudget *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(EverestBudget, everest_budget_free)

void everest_budget_cancel(EverestBudget *self);
GCancellable *everest_budget_get_cancellable(EverestBudget *self);
/* In g_get_monotonic_time(); G_MAXINT64 when there is none. */
gint64 everest_budget_get_deadline(const EverestBudget *self);

/* FALSE, with an "undecided" error that says how far the work got, once the budget is spent or
 * cancelled. Costs about 30 ns. */
gboolean everest_budget_check(EverestBudget *self, GError **error);
/* As everest_budget_check(), before allocating and filling `bytes` in one go. */
gboolean everest_budget_admit(EverestBudget *self, guint64 bytes, GError **error);

/* `stage` is a static N_() string such as "reading models"; it counts in units of its own. */
void everest_budget_begin(EverestBudget *self, const char *stage, guint64 total);
void everest_budget_advance(EverestBudget *self, guint64 done);
EverestProgress everest_budget_get_progress(EverestBudget *self);

/* For a loop of cheap steps: reports `step` as progress and checks, once in 1,024 steps. */
static inline gboolean everest_budget_tick(EverestBudget *self, guint64 step, GError **error)
{
  if (G_LIKELY(step % 1024))
    return TRUE;
  everest_budget_advance(self, step);
  return everest_budget_check(self, error);
}
