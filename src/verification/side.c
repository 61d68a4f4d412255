#include "verification/side.h"

constexpr int SUBSET_STEP_COST = 3;

guint32 *everest_side_summarise(const EverestLts *lts)
{
  g_autofree guint32 *summary = everest_new(guint32, lts->state_count);
  for (EverestStateId state = 0; state < lts->state_count; state++) {
    EverestEdges edges = everest_lts_edges(lts, state);
    EverestLabelId previous = EVEREST_TAU;
    guint32 inputs = 0;
    EVEREST_FOR_EDGES(edge, edges) {
      if (edge->label == previous)
        return NULL;
      previous = edge->label;
      inputs += (guint32)everest_alphabet_is_input(lts->alphabet, edge->label);
    }
    summary[state] = inputs << 1 | (inputs == everest_edges_count(edges) &&
                                    everest_edges_imply_delta(lts->alphabet, edges));
  }
  return g_steal_pointer(&summary);
}

gboolean everest_side_init(EverestProductSide *self, const EverestLts *lts, const guint32 *summary,
                           gboolean sure_inputs, EverestBudget *budget, GError **error)
{
  *self = (EverestProductSide){.lts = lts, .summary = summary, .sure_inputs = sure_inputs};
  if (summary)
    self->initial = lts->initial;
  else
    self->subsets = everest_suspension_new(lts, budget, error);
  return summary || self->subsets;
}

void everest_side_clear(EverestProductSide *self)
{
  g_clear_pointer(&self->subsets, everest_suspension_free);
  everest_vec_clear(&self->known);
  everest_vec_clear(&self->scratch);
  everest_edge_store_clear(&self->store);
}

static EverestEdges without_unsure_inputs(EverestProductSide *self, EverestSetId set,
                                          EverestEdges edges)
{
  self->scratch.len = 0;
  EVEREST_FOR_EDGES(edge, edges)
    if (!everest_alphabet_is_input(self->lts->alphabet, edge->label) ||
        everest_suspension_refuser(self->subsets, set, edge->label) == EVEREST_NONE)
      everest_vec_push(&self->scratch, *edge);
  return everest_edge_store_keep(&self->store, &self->scratch);
}

gboolean everest_side_subset_moves(EverestProductSide *self, EverestSetId set, EverestMoves *moves,
                                   EverestBudget *budget, GError **error)
{
  while (self->known.len <= set)
    everest_vec_push(&self->known, (EverestMoves){0});
  EverestMoves *known = &self->known.data[set];
  if (!known->edges.begin) {
    if (!everest_suspension_edges(self->subsets, set, &known->edges, budget, error))
      return FALSE;
    if (self->sure_inputs)
      known->edges = without_unsure_inputs(self, set, known->edges);
    EVEREST_FOR_EDGES(edge, known->edges)
      known->inputs += (guint32)everest_alphabet_is_input(self->lts->alphabet, edge->label);
  }
  *moves = *known;
  return TRUE;
}

guint64 everest_side_work(const EverestProductSide *self)
{
  return self->subsets ? everest_suspension_work(self->subsets) * SUBSET_STEP_COST : 0;
}

char *everest_side_state_name(const EverestProductSide *self, guint32 state)
{
  return self->subsets ? everest_suspension_name(self->subsets, state)
                       : everest_lts_state_name(self->lts, state);
}
