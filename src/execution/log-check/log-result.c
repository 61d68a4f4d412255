#include "execution/log-check/log-result.h"

void everest_log_finding_free(gpointer self)
{
  g_free(((EverestLogFinding *)self)->session);
  everest_counterexample_free(self);
}

EverestLogResult *everest_log_result_new(const char *path)
{
  EverestLogResult *self = g_new(EverestLogResult, 1);
  *self = (EverestLogResult){.path = g_strdup(path),
                             .failures = g_ptr_array_new_with_free_func(everest_log_finding_free),
                             .gaps = g_ptr_array_new_with_free_func(everest_log_finding_free)};
  return self;
}

void everest_log_result_free(EverestLogResult *self)
{
  everest_learned_bound_clear(&self->learned);
  g_free(self->path);
  g_ptr_array_unref(self->failures);
  g_ptr_array_unref(self->gaps);
  everest_coverage_clear(&self->coverage);
  g_clear_error(&self->error);
  g_free(self);
}
