#include "expression/backend.h"

#include "base/error.h"
#include "base/helper.h"
#include "base/i18n.h"

constexpr gint64 POLL_INTERVAL_US = 20000;

struct EverestBackend {
  gint64 timeout_us;
  EverestBudget *budget;
  const EverestSolverModule *module;
  gpointer instance;
  GThread *watchdog;
  /* The lock guards these. */
  GMutex lock;
  GCond wake;
  gint64 deadline; /* of the running query, or 0 */
  bool closing;
};

void everest_backend_free(EverestBackend *self)
{
  g_mutex_lock(&self->lock);
  self->closing = true;
  g_cond_signal(&self->wake);
  g_mutex_unlock(&self->lock);
  g_thread_join(self->watchdog);
  self->module->close(self->instance);
  g_mutex_clear(&self->lock);
  g_cond_clear(&self->wake);
  g_free(self);
}

static gpointer run_watchdog(gpointer data)
{
  EverestBackend *self = data;
  g_mutex_lock(&self->lock);
  while (!self->closing) {
    gint64 now = g_get_monotonic_time();
    if (self->deadline && (now > self->deadline || !everest_budget_check(self->budget, nullptr)))
      self->module->interrupt(self->instance);
    g_cond_wait_until(&self->wake, &self->lock, now + POLL_INTERVAL_US);
  }
  g_mutex_unlock(&self->lock);
  return nullptr;
}

EverestBackend *everest_backend_new(gint64 timeout_us, EverestBudget *budget, GError **error)
{
  const char *cause = nullptr;
  const void *symbol = everest_helper_load_module("solver", &cause);
  if (!symbol) {
    everest_error_set(error, EVEREST_ERROR_EXTERNAL, _("the Z3 solver could not be loaded (%s)"),
                      cause);
    return nullptr;
  }
  EverestBackend *self = g_new(EverestBackend, 1);
  *self = (EverestBackend){timeout_us, budget, .module = symbol};
  g_mutex_init(&self->lock);
  g_cond_init(&self->wake);
  self->instance = self->module->open();
  self->watchdog = g_thread_new("solver-watchdog", run_watchdog, self);
  return self;
}

static void set_deadline(EverestBackend *self, gint64 deadline)
{
  g_mutex_lock(&self->lock);
  self->deadline = deadline;
  g_mutex_unlock(&self->lock);
}

EverestSatResult everest_backend_solve(EverestBackend *self, const EverestQuery *query,
                                       gint64 *model)
{
  set_deadline(self, g_get_monotonic_time() + self->timeout_us);
  EverestSatResult result = self->module->solve(self->instance, query, model);
  set_deadline(self, 0);
  return result;
}
