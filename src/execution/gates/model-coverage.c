#include "execution/gates/model-coverage.h"

#include "execution/gates/model-search.h"

void everest_model_coverage_clear(EverestModelCoverage *self)
{
  g_clear_pointer(&self->specification_suspension, everest_suspension_free);
  g_clear_pointer(&self->model_suspension, everest_suspension_free);
  everest_coverage_clear(&self->coverage);
  g_clear_error(&self->error);
}

static bool add_trace(EverestModelCoverage *self, const GPtrArray *trace)
{
  return !self->error && everest_coverage_add_trace(&self->coverage, self->specification_suspension,
                                                    self->specification->alphabet, trace,
                                                    self->budget, &self->error);
}

void everest_model_coverage_add_result(const EverestTestResult *result, gpointer data)
{
  EverestModelCoverage *self = data;
  if (!self->error && !self->specification_suspension)
    self->specification_suspension =
        everest_suspension_new(self->specification, self->budget, &self->error);
  if (!self->error && !self->model_suspension)
    self->model_suspension = everest_suspension_new(self->model, self->budget, &self->error);
  EverestTestNode end;
  g_autoptr(GPtrArray) outline = everest_test_outline(result->test, &end);
  guint length;
  EverestEdges edges;
  if (self->error || !everest_model_follow_trace(self->model, self->model_suspension, outline,
                                                 &length, &edges, self->budget, &self->error))
    return;
  g_autoptr(GPtrArray) trace = everest_strings_prefix(outline, length);
  if (!add_trace(self, trace) || (length == outline->len && everest_test_node_is_verdict(end)))
    return;
  /* The test judges whatever the model can answer where it ends or diverges. */
  EVEREST_FOR_EDGES(edge, edges)
    if (everest_alphabet_is_observation(self->model->alphabet, edge->label)) {
      g_ptr_array_add(trace, g_strdup(everest_alphabet_text(self->model->alphabet, edge->label)));
      add_trace(self, trace);
      g_ptr_array_remove_index(trace, length);
    }
}

void everest_model_coverage_finish(EverestModelCoverage *self, EverestSuiteRun *run)
{
  g_auto(EverestModelSearch) search = {self->specification, self->model,
                                       .coverage = &self->coverage};
  bool is_checked_whole = run->as_product || run->has_continued || run->is_checked_whole;
  if (!run->error &&
      (self->error ||
       (is_checked_whole && !everest_model_search_run(&search, self->budget, &self->error))))
    run->error = g_steal_pointer(&self->error);
  g_autoptr(EverestSource) source = everest_source_new_for_lts(self->specification);
  everest_coverage_count(&self->coverage, source);
  run->coverage = g_memdup2(&self->coverage, sizeof self->coverage);
  self->coverage = (EverestCoverage){};
}

static bool is_mealy_middle(const EverestLts *lts, EverestStateId source, EverestEdge input)
{
  EverestEdges edges = everest_lts_edges(lts, input.target);
  if (everest_edges_count(edges) != 1 ||
      !everest_alphabet_is_observation(lts->alphabet, edges.begin->label))
    return false;
  g_autofree char *source_name = everest_lts_state_name(lts, source);
  g_autofree char *name = everest_lts_state_name(lts, input.target);
  g_autofree char *prefix =
      g_strconcat(source_name, everest_alphabet_text(lts->alphabet, input.label), nullptr);
  return g_str_has_prefix(name, prefix);
}

void everest_restore_mealy_edges(EverestLts *specification)
{
  const EverestAlphabet *alphabet = specification->alphabet;
  if (specification->transient || !everest_lts_has_names(specification))
    return;
  g_autofree guint8 *is_middle = everest_new0(guint8, specification->state_count);
  for (EverestStateId state = 0; state < specification->state_count; state++)
    EVEREST_FOR_EDGES(edge, everest_lts_edges(specification, state))
      is_middle[edge->target] |= everest_alphabet_is_input(alphabet, edge->label) &&
                                 is_mealy_middle(specification, state, *edge);
  for (EverestStateId state = 0; state < specification->state_count; state++)
    EVEREST_FOR_EDGES(edge, everest_lts_edges(specification, state))
      if (!is_middle[state] && !everest_alphabet_is_input(alphabet, edge->label))
        return;
  specification->transient = g_steal_pointer(&is_middle);
  specification->mealy = true;
}
