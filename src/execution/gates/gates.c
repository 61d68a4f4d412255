#include "execution/gates/gates.h"

#include "execution/gates/known-faults.h"

void everest_gate_result_clear(EverestGateResult *self)
{
  g_clear_pointer(&self->known_faults, g_ptr_array_unref);
  g_clear_pointer(&self->new_faults, g_ptr_array_unref);
}

void everest_gate_result_add_facts(const EverestGateResult *self, const EverestCoverage *coverage,
                                   EverestRunFacts *facts)
{
  facts->min_coverage = self->min_coverage;
  facts->has_known_faults = everest_gate_result_has_known_faults(self);
  if (!coverage)
    return;
  facts->covered_count = coverage->covered;
  facts->transition_count = coverage->total;
  facts->has_transition_count = !coverage->open_ended;
  /* A run that met nothing but known faults has shown nothing. */
  if (!coverage->covered &&
      everest_known_faults_count(self->known_faults, EVEREST_KNOWN_FAULT_RECURRED)) {
    facts->pass_count = 0;
    facts->inconclusive_count++;
  }
}
