#include "generation/cover/forced-runs.h"

#include "automata/compose/interactions.h"

typedef struct {
  guint32 test;
  EverestNetworkStep step;
} Occurrence;

typedef struct {
  guint64 pair_count;  /* of a sending and a receiving transition, reachable or not */
  guint64 taken_count; /* of those pairs that the tests take */
  EVEREST_VEC(Occurrence) occurrences; /* the first of each pair in each test */
} LinkCoverage;

struct EverestForcedRuns {
  const EverestNetwork *network;
  LinkCoverage *links;
  EverestInterner pairs;
  EverestIds last_test; /* by pair */
  guint32 test_count;
  bool is_forced;
  guint64 max_hidden_steps; /* in a row; a longer run may be a cycle */
  guint32 *tuple;
  EverestNetworkSteps steps;
};

EverestForcedRuns *everest_forced_runs_new(const EverestNetwork *network)
{
  EverestForcedRuns *self = g_new(EverestForcedRuns, 1);
  *self = (EverestForcedRuns){.network = network,
                              .links = g_new0(LinkCoverage, network->link_count),
                              .is_forced = true,
                              .tuple = g_new(guint32, network->component_count)};
  g_autofree guint64 *edge_counts = everest_new0(guint64, network->ports.len);
  for (guint32 i = 0; i < network->component_count; i++) {
    const EverestComponent *component = &network->components[i];
    self->max_hidden_steps += everest_lts_edge_count(component->model);
    for (guint32 edge = 0; edge < everest_lts_edge_count(component->model); edge++) {
      guint32 port = component->port_of[component->model->edges[edge].label];
      if (port != EVEREST_NONE)
        edge_counts[port]++;
    }
  }
  for (guint32 i = 0; i < network->ports.len; i++) {
    const EverestPort *port = &network->ports.data[i];
    if (port->sends)
      self->links[port->link].pair_count += edge_counts[i] * edge_counts[port->peer];
  }
  return self;
}

void everest_forced_runs_free(EverestForcedRuns *self)
{
  for (guint32 link = 0; link < self->network->link_count; link++)
    everest_vec_clear(&self->links[link].occurrences);
  g_free(self->links);
  everest_interner_clear(&self->pairs);
  everest_vec_clear(&self->last_test);
  g_free(self->tuple);
  everest_network_steps_clear(&self->steps);
  g_free(self);
}

static void record_interaction(EverestForcedRuns *self, const EverestNetworkStep *step)
{
  guint32 port = self->network->components[step->first.component].port_of[step->first.label];
  LinkCoverage *link = &self->links[self->network->ports.data[port].link];
  guint32 key[] = {port, step->first.from, step->first.to, step->second.from, step->second.to};
  guint32 pair = everest_interner_add_ids(&self->pairs, key, G_N_ELEMENTS(key));
  link->taken_count += pair == self->last_test.len;
  everest_ids_extend(&self->last_test, pair + 1, EVEREST_NONE);
  if (self->last_test.data[pair] != self->test_count)
    everest_vec_push(&link->occurrences, (Occurrence){self->test_count, *step});
  self->last_test.data[pair] = self->test_count;
}

/* Takes the hidden steps before `label`, and `label`. Returns false unless each is the only one. */
static bool follow_label(EverestForcedRuns *self, EverestLabelId label)
{
  const EverestNetwork *network = self->network;
  for (guint64 count = 0; count <= self->max_hidden_steps; count++) {
    everest_network_list_steps(network, self->tuple, label, &self->steps);
    /* Every test is a trace of the composition, so the end of its only run is quiescent. */
    if (self->steps.list.len != 1)
      return !self->steps.list.len && label == network->alphabet->delta;
    const EverestNetworkStep *step = self->steps.list.data;
    everest_network_apply_step(self->tuple, step, true);
    if (step->second.component != EVEREST_NONE)
      record_interaction(self, step);
    if (everest_network_get_step_label(network, step) == label)
      return true;
  }
  return false;
}

bool everest_forced_runs_update(EverestForcedRuns *self, const EverestTraces *tests,
                                const EverestAlphabet *alphabet, EverestBudget *budget,
                                GError **error)
{
  const EverestNetwork *network = self->network;
  for (; self->is_forced && self->test_count < everest_traces_count(tests); self->test_count++) {
    for (guint32 i = 0; i < network->component_count; i++)
      self->tuple[i] = network->components[i].model->initial;
    EverestIdSpan labels = everest_traces_get(tests, self->test_count);
    for (gsize i = 0; self->is_forced && i < labels.len; i++) {
      if (!everest_budget_check(budget, error))
        return false;
      EverestLabelId label =
          everest_alphabet_find(network->alphabet, everest_alphabet_text(alphabet, labels.data[i]));
      self->is_forced = label != EVEREST_NONE && follow_label(self, label);
    }
  }
  return true;
}

bool everest_forced_runs_cover_link(const EverestForcedRuns *self, guint32 link,
                                    EverestCover *cover)
{
  const LinkCoverage *coverage = &self->links[link];
  if (!self->is_forced || coverage->taken_count < coverage->pair_count)
    return false;
  for (gsize i = 0; i < coverage->occurrences.len; i++) {
    const Occurrence *occurrence = &coverage->occurrences.data[i];
    g_ptr_array_add(cover->covers->pdata[occurrence->test],
                    everest_network_format_interaction(self->network, &occurrence->step));
  }
  cover->interactions += coverage->pair_count;
  return true;
}
