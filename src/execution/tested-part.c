#include "execution/tested-part.h"

#include "base/i18n.h"

EverestLts *everest_tested_part(const EverestSuite *suite, const EverestRunOptions *options,
                                EverestSource *source, EverestBudget *budget, GError **error)
{
  everest_budget_begin(budget, N_("generating states"), 0);
  for (EverestStateId state = 0; source->state_count <= EVEREST_WHOLE_PART_STATES; state++) {
    EverestEdges edges;
    if (state == source->state_count)
      return everest_source_known_part(source);
    if (!everest_source_edges(source, state, &edges, budget, error))
      return NULL;
  }
  g_autoptr(EverestTarget) target = everest_source_target_new(source, budget, error);
  if (!target)
    return NULL;
  everest_model_target_set_registry(target, options->fault_registry);
  g_autoptr(EverestSuiteRun) rehearsal = everest_suite_run(suite, &target, 1, options, budget);
  if (!rehearsal->error)
    return everest_source_known_part(source);
  g_propagate_error(error, g_steal_pointer(&rehearsal->error));
  return NULL;
}
