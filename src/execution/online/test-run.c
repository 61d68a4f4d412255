#include "execution/online/test-run.h"

static bool are_labels_equal(const GPtrArray *a, const GPtrArray *b)
{
  return a->len == b->len &&
         (!a->len || g_strv_equal((const char *const *)a->pdata, (const char *const *)b->pdata));
}

EverestLiveFault *everest_walk_add_fault(EverestWalk *self, EverestLiveFault *fault)
{
  for (guint i = 0; i < self->faults->len; i++) {
    EverestLiveFault *known = self->faults->pdata[i];
    if (are_labels_equal(known->trace, fault->trace) &&
        are_labels_equal(known->observed, fault->observed)) {
      known->times += fault->times;
      everest_counterexample_free(fault);
      return known;
    }
  }
  g_ptr_array_add(self->faults, fault);
  return fault;
}

void everest_walk_free(EverestWalk *self)
{
  g_free(self->divergence);
  g_clear_pointer(&self->refused_after, g_ptr_array_unref);
  g_ptr_array_unref(self->faults);
  g_ptr_array_unref(self->refused);
  g_clear_error(&self->error);
  g_free(self);
}
