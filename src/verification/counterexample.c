#include "verification/counterexample.h"

void everest_counterexample_clear(EverestCounterexample *self)
{
  GPtrArray *lists[] = {self->trace, self->allowed, self->observed, self->specification_states,
                        self->implementation_states};
  for (gsize i = 0; i < G_N_ELEMENTS(lists); i++)
    g_clear_pointer(&lists[i], g_ptr_array_unref);
  everest_path_clear(&self->specification_path);
  everest_path_clear(&self->implementation_path);
  g_free(self->reason);
  *self = (EverestCounterexample){};
}

void everest_counterexample_free(gpointer self)
{
  everest_counterexample_clear(self);
  g_free(self);
}
