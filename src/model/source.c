#include "model/source.h"

#include "base/error.h"
#include "base/i18n.h"
#include "model/builder.h"

EverestSource *everest_source_new(const EverestSourceClass *class, gpointer data,
                                  const EverestAlphabet *alphabet)
{
  EverestSource *self = g_new0(EverestSource, 1);
  self->alphabet = everest_alphabet_ref(alphabet);
  self->state_count = 1;
  self->notes = everest_strings_new();
  self->class = class;
  self->data = data;
  return self;
}

EverestSource *everest_source_new_for_lts(const EverestLts *lts)
{
  EverestSource *self = everest_source_new(NULL, NULL, lts->alphabet);
  self->lts = everest_lts_ref(lts);
  self->path = g_strdup(lts->path);
  self->initial = lts->initial;
  self->state_count = lts->state_count;
  everest_strings_extend(self->notes, lts->notes);
  return self;
}

void everest_source_free(EverestSource *self)
{
  if (self->lts)
    everest_lts_unref(self->lts);
  else
    self->class->free(self->data);
  everest_alphabet_unref(self->alphabet);
  g_ptr_array_unref(self->notes);
  g_free(self->path);
  everest_vec_clear(&self->known);
  everest_vec_clear(&self->scratch);
  everest_edge_store_clear(&self->store);
  g_free(self);
}

/* Leaves the edges of `state` in `scratch`. */
static gboolean unfold(EverestSource *self, EverestStateId state, EverestBudget *budget,
                       GError **error)
{
  EverestEdgeVec *edges = &self->scratch;
  edges->len = 0;
  if (!everest_budget_tick(budget, state, error) ||
      !self->class->successors(self->data, state, edges, budget, error))
    return FALSE;
  edges->len = everest_edges_sort(edges->data, edges->len);
  for (gsize i = 0; i < edges->len; i++)
    self->state_count = MAX(self->state_count, edges->data[i].target + 1);
  return TRUE;
}

gboolean everest_source_edges(EverestSource *self, EverestStateId state, EverestEdges *edges,
                              EverestBudget *budget, GError **error)
{
  if (self->lts) {
    *edges = everest_lts_edges(self->lts, state);
    return TRUE;
  }
  while (self->known.len <= state)
    everest_vec_push(&self->known, (EverestEdges){0});
  if (!self->known.data[state].begin) {
    if (!unfold(self, state, budget, error))
      return FALSE;
    self->known.data[state] = everest_edge_store_keep(&self->store, &self->scratch);
  }
  *edges = self->known.data[state];
  return TRUE;
}

char *everest_source_state_name(const EverestSource *self, EverestStateId state)
{
  if (self->lts)
    return everest_lts_state_name(self->lts, state);
  return self->class->state_name ? self->class->state_name(self->data, state)
                                 : g_strdup_printf("%u", state);
}

EverestLts *everest_source_explore(EverestSource *self, EverestBudget *budget, GError **error)
{
  if (self->lts)
    return everest_lts_ref(self->lts);

  g_auto(EverestBuilder) builder = {0};
  everest_budget_begin(budget, N_("generating states"), 0);
  for (EverestStateId state = 0; state < self->state_count; state++) {
    if (!unfold(self, state, budget, error))
      return NULL;
    if (builder.edges.len + self->scratch.len > EVEREST_MAX_STATES) {
      everest_error_set(error, EVEREST_ERROR_LIMIT, _("the model has more than %s transitions"),
                        everest_count(EVEREST_MAX_STATES).text);
      return NULL;
    }
    for (gsize i = 0; i < self->scratch.len; i++)
      everest_builder_add(&builder, state, self->scratch.data[i].label,
                          self->scratch.data[i].target);
    if (self->class->state_name) {
      g_autofree char *name = self->class->state_name(self->data, state);
      everest_builder_fresh_state(&builder, name);
    }
    if (self->class->is_transient && self->class->is_transient(self->data, state))
      everest_builder_mark_transient(&builder, state);
  }
  EverestLts *lts = everest_builder_finish(&builder, self->alphabet, NULL, 0);
  everest_strings_extend(lts->notes, self->notes);
  lts->origin = everest_model_origin_ref(self->origin);
  return lts;
}

EverestLts *everest_source_known_part(const EverestSource *self)
{
  g_auto(EverestBuilder) builder = {.state_count = self->state_count};
  for (EverestStateId state = 0; state < self->known.len; state++)
    EVEREST_FOR_EDGES(edge, self->known.data[state])
      everest_builder_add(&builder, state, edge->label, edge->target);
  EverestLts *lts = everest_builder_finish(&builder, self->alphabet, NULL, 0);
  everest_strings_extend(lts->notes, self->notes);
  return lts;
}
