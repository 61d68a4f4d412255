#include "base/budget.h"

#include "base/cgroup.h"
#include "base/error.h"
#include "base/i18n.h"

#include <stdatomic.h>
#include <stdio.h>
#include <sys/resource.h>
#include <unistd.h>

constexpr int MEMORY_POLL_MICROSECONDS = 4000;

struct EverestBudget {
  GCancellable *cancellable;
  double seconds;
  gint64 deadline;
  guint64 max_bytes;
  _Atomic gint64 next_memory_poll;
  _Atomic(const char *) stage;
  _Atomic guint64 done, total;
};

/* The whitespace-separated number at `index` in a kernel file, or 0. */
static guint64 kernel_figure(const char *path, guint index)
{
  g_autofree char *text = NULL;
  guint64 figure = 0;
  if (g_file_get_contents(path, &text, NULL, NULL))
    for (char *at = text; index + 1 > 0; index--)
      figure = g_ascii_strtoull(at, &at, 10);
  return figure;
}

static guint64 safe_share_of_memory(void)
{
  guint64 bytes = (guint64)sysconf(_SC_PHYS_PAGES) * (guint64)getpagesize();
  guint64 container = everest_cgroup_get_memory_limit("/");
  bytes = MIN(bytes, container);
  /* Growing arrays reserve twice the addresses that they fill. */
  struct rlimit addresses;
  if (getrlimit(RLIMIT_AS, &addresses) == 0)
    bytes = MIN(bytes, addresses.rlim_cur / 2);
  return bytes / 2;
}

EverestBudget *everest_budget_new(EverestLimits limits, GCancellable *cancellable)
{
  EverestBudget *self = g_new0(EverestBudget, 1);
  self->cancellable = cancellable ? g_object_ref(cancellable) : g_cancellable_new();
  self->seconds = limits.seconds;
  self->deadline = limits.seconds > 0 && limits.seconds < G_MAXINT32
                       ? g_get_monotonic_time() + (gint64)(limits.seconds * G_USEC_PER_SEC)
                       : G_MAXINT64;
  self->max_bytes = limits.bytes ? limits.bytes : safe_share_of_memory();
  return self;
}

EverestBudget *everest_budget_new_child(EverestBudget *parent)
{
  if (!parent)
    return nullptr;
  EverestBudget *self = g_new(EverestBudget, 1);
  *self = (EverestBudget){g_object_ref(parent->cancellable), parent->seconds, parent->deadline,
                          parent->max_bytes, .next_memory_poll = parent->next_memory_poll};
  return self;
}

void everest_budget_free(EverestBudget *self)
{
  g_object_unref(self->cancellable);
  g_free(self);
}

void everest_budget_cancel(EverestBudget *self)
{
  g_cancellable_cancel(self->cancellable);
}

GCancellable *everest_budget_get_cancellable(EverestBudget *self)
{
  return self ? self->cancellable : NULL;
}

gint64 everest_budget_get_deadline(const EverestBudget *self)
{
  return self ? self->deadline : G_MAXINT64;
}

static gboolean stop(EverestBudget *self, EverestErrorCode code, const char *cause, GError **error)
{
  EverestProgress progress = everest_budget_get_progress(self);
  if (!progress.stage)
    return everest_error_set(error, code, "%s", cause);
  if (progress.total)
    /* Translators: a cause, a stage such as "reading models", and a percentage. */
    return everest_error_set(error, code, _("%s while %s (%.0f%% done)"), cause, progress.stage,
                             MIN(100.0, 100.0 * (double)progress.done / (double)progress.total));
  /* Translators: a cause, a stage such as "reading models", and a count. */
  return everest_error_set(error, code, _("%s while %s (reached %s)"), cause, progress.stage,
                           everest_count(progress.done).text);
}

gboolean everest_budget_admit(EverestBudget *self, guint64 bytes, GError **error)
{
  if (!self)
    return TRUE;
  if (g_cancellable_is_cancelled(self->cancellable))
    return stop(self, EVEREST_ERROR_CANCELLED, _("cancelled"), error);

  gint64 now = g_get_monotonic_time();
  if (now > self->deadline) {
    g_autofree char *cause = g_strdup_printf(_("the time limit of %g s ran out"), self->seconds);
    return stop(self, EVEREST_ERROR_LIMIT, cause, error);
  }
  if (bytes < self->max_bytes / 256 && now < self->next_memory_poll)
    return TRUE;

  guint64 resident = kernel_figure("/proc/self/statm", 1) * (guint64)getpagesize();
  if (bytes > self->max_bytes || resident > self->max_bytes - bytes) {
    g_autofree char *size = g_format_size(self->max_bytes);
    g_autofree char *cause = g_strdup_printf(_("the memory limit of %s was reached"), size);
    return stop(self, EVEREST_ERROR_LIMIT, cause, error);
  }
  self->next_memory_poll = now + MEMORY_POLL_MICROSECONDS;
  return TRUE;
}

gboolean everest_budget_check(EverestBudget *self, GError **error)
{
  return everest_budget_admit(self, 0, error);
}

void everest_budget_begin(EverestBudget *self, const char *stage, guint64 total)
{
  if (!self)
    return;
  self->stage = stage;
  self->total = total;
  self->done = 0;
}

void everest_budget_advance(EverestBudget *self, guint64 done)
{
  if (self)
    atomic_store_explicit(&self->done, done, memory_order_relaxed);
}

EverestProgress everest_budget_get_progress(EverestBudget *self)
{
  const char *stage = self->stage;
  return (EverestProgress){stage ? _(stage) : NULL, self->done, self->total};
}
