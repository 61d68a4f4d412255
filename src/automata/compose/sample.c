#include "automata/compose/sample.h"

constexpr int MOST_IDS = 4 << 20;

static void reach(EverestSample *self)
{
  guint32 fresh = everest_interner_count(&self->tuples);
  if (everest_interner_add_ids(&self->tuples, self->tuple.data, self->tuple.len) == fresh)
    everest_vec_push(&self->open, fresh);
}

void everest_sample_init(EverestSample *self, const EverestNetwork *network)
{
  *self = (EverestSample){.network = network,
                          .happens = g_new0(guint8, network->ports.len + 1),
                          .random = g_rand_new_with_seed(1)};
  for (guint32 i = 0; i < network->component_count; i++)
    everest_vec_push(&self->tuple, network->components[i].model->initial);
  reach(self);
}

void everest_sample_clear(EverestSample *self)
{
  everest_interner_clear(&self->tuples);
  everest_vec_clear(&self->open);
  everest_vec_clear(&self->tuple);
  everest_key_table_clear(&self->visited);
  everest_network_steps_clear(&self->steps);
  g_free(self->happens);
  g_rand_free(self->random);
}

static void expand(EverestSample *self, guint32 tuple)
{
  const EverestNetwork *network = self->network;
  EverestStateId *states = self->tuple.data;
  memcpy(states, everest_interner_ids(&self->tuples, tuple).data, self->tuple.len * sizeof *states);
  everest_network_list_steps(network, states, EVEREST_NONE, &self->steps);
  for (gsize i = 0; i < self->steps.list.len; i++) {
    const EverestNetworkStep *step = &self->steps.list.data[i];
    if (step->second.component != EVEREST_NONE)
      self->happens[network->components[step->first.component].port_of[step->first.label]] = TRUE;
    everest_network_apply_step(states, step, true);
    reach(self);
    everest_network_apply_step(states, step, false);
  }
}

/* Among the open tuples from `first` on: one that takes a component somewhere new, which follows an
 * item down a pipeline; or else any, so that every component gets its turn. */
static gsize choose_successor(EverestSample *self, gsize first)
{
  for (gsize i = first; i < self->open.len; i++) {
    const guint32 *states = everest_interner_ids(&self->tuples, self->open.data[i]).data;
    gsize known = self->visited.keys.len;
    for (guint32 k = 0; k < self->tuple.len; k++)
      if (states[k] != self->tuple.data[k])
        everest_key_table_add(&self->visited, everest_key(k, states[k]));
    if (self->visited.keys.len > known)
      return i;
  }
  return first + g_rand_int(self->random) % (self->open.len - first);
}

gboolean everest_sample_grow(EverestSample *self, guint64 states, EverestBudget *budget,
                             GError **error)
{
  states = MIN(states, MOST_IDS / self->network->component_count);
  for (guint64 step = 0; self->open.len && everest_interner_count(&self->tuples) < states; step++) {
    if (!everest_budget_tick(budget, step, error))
      return FALSE;
    guint32 tuple = everest_vec_pop(&self->open);
    gsize older = self->open.len;
    expand(self, tuple);
    if (self->open.len == older)
      continue;
    guint32 *chosen = &self->open.data[choose_successor(self, older)];
    tuple = *chosen;
    *chosen = everest_vec_last(&self->open);
    everest_vec_last(&self->open) = tuple;
  }
  return TRUE;
}
