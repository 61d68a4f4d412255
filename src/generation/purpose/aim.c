#include "generation/purpose/aim.h"

#include "automata/suspension.h"
#include "base/error.h"
#include "base/i18n.h"
#include "generation/purpose/match.h"
#include "model/predecessors.h"
#include "parser/locate.h"

static gboolean is_named(const EverestAim *self, EverestLabelId label, const char *word)
{
  return everest_purpose_is_keyword(everest_purpose_spelling(self->purpose, label), word);
}

/* Where the specification has an action of the same name, only a loop is a mark. */
static gboolean has_mark(const EverestAim *self, EverestStateId state, const char *word)
{
  EVEREST_FOR_EDGES(edge, everest_lts_edges(self->purpose, state))
    if (is_named(self, edge->label, word) &&
        (edge->target == state || !self->matches[edge->label].len))
      return TRUE;
  return FALSE;
}

static gboolean match_labels(EverestAim *self, const EverestLts *purpose, EverestBudget *budget,
                             GError **error)
{
  g_autofree guint8 *used = g_new0(guint8, purpose->alphabet->count);
  for (guint32 edge = 0; edge < everest_lts_edge_count(self->purpose); edge++)
    used[self->purpose->edges[edge].label] = TRUE;
  for (EverestLabelId label = EVEREST_TAU + 1; label < purpose->alphabet->count; label++) {
    if (!everest_budget_check(budget, error))
      return FALSE;
    if (is_named(self, label, "*"))
      self->otherwise = label;
    else if (is_named(self, label, "ACCEPT") || is_named(self, label, "REFUSE"))
      everest_purpose_match_literally(purpose, label, self->alphabet, &self->matches[label]);
    else if (used[label] &&
             !everest_purpose_match(purpose, label, self->alphabet, &self->matches[label], error))
      return FALSE;
  }
  return TRUE;
}

/* FALSE when no state accepts. */
static gboolean measure_distances(EverestAim *self)
{
  const EverestLts *purpose = self->purpose;
  g_auto(EverestIds) accepting = {0};
  g_autofree guint8 *refusing = everest_new(guint8, purpose->state_count);
  for (EverestStateId state = 0; state < purpose->state_count; state++) {
    refusing[state] = (guint8)has_mark(self, state, "REFUSE");
    if (has_mark(self, state, "ACCEPT"))
      everest_vec_push(&accepting, state);
  }
  g_auto(EverestPredecessors) predecessors =
      everest_predecessors(purpose->first, purpose->edges, purpose->state_count,
                           purpose->state_count, EVEREST_TAU, purpose->alphabet->count - 1);
  self->distance =
      everest_predecessors_distances(&predecessors, purpose->state_count, &accepting, refusing);
  return accepting.len > 0;
}

EverestAim *everest_aim_new(const EverestLts *purpose, const EverestAlphabet *alphabet,
                            EverestBudget *budget, GError **error)
{
  EverestLts *deterministic = everest_lts_determinise(purpose, budget, error);
  if (!deterministic)
    return NULL;
  deterministic->path = g_strdup(purpose->path);
  g_autoptr(EverestAim) self = g_new(EverestAim, 1);
  *self = (EverestAim){
      .purpose = deterministic,
      .alphabet = alphabet,
      .matches = g_new0(EverestIds, purpose->alphabet->count),
      .otherwise = EVEREST_NONE,
      .rows = g_new0(EverestAimStep *, deterministic->state_count),
  };
  if (!match_labels(self, purpose, budget, error))
    return NULL;
  EverestPlace place = {.file = purpose->path};
  if (!measure_distances(self))
    everest_error_at(error, place,
                     _("the purpose has no ACCEPT that its initial state leads to; mark its goal "
                       "with a loop such as (2, \"ACCEPT\", 2), or in LOTOS with “accept; stop”"));
  else if (self->distance[0] == EVEREST_NONE)
    everest_error_at(error, place,
                     _("the goal cannot be reached: every way to the purpose's ACCEPT passes a "
                       "REFUSE"));
  return self->distance[0] == EVEREST_NONE ? NULL : g_steal_pointer(&self);
}

void everest_aim_free(EverestAim *self)
{
  for (EverestLabelId label = 0; label < self->purpose->alphabet->count; label++)
    everest_vec_clear(&self->matches[label]);
  for (EverestStateId state = 0; state < self->purpose->state_count; state++)
    g_free(self->rows[state]);
  g_free(self->matches);
  g_free(self->rows);
  g_free(self->distance);
  everest_lts_unref(self->purpose);
  g_free(self);
}

const EverestAimStep *everest_aim_steps(EverestAim *self, EverestStateId state)
{
  if (self->rows[state])
    return self->rows[state];
  EverestEdges edges = everest_lts_edges(self->purpose, state);
  EverestStateId otherwise = everest_edges_follow(edges, self->otherwise);
  EverestAimStep *row = self->rows[state] = g_new(EverestAimStep, self->alphabet->count);
  g_autofree guint64 *best_rank = g_new(guint64, self->alphabet->count);
  for (EverestLabelId label = 0; label < self->alphabet->count; label++) {
    row[label] = (EverestAimStep){otherwise == EVEREST_NONE ? state : otherwise, FALSE};
    best_rank[label] = G_MAXUINT64;
  }
  EVEREST_FOR_EDGES(edge, edges) {
    const EverestIds *matches = &self->matches[edge->label];
    guint64 rank = everest_key((guint32)matches->len, self->distance[edge->target]);
    for (gsize i = 0; i < matches->len; i++)
      if (rank < best_rank[matches->data[i]]) {
        best_rank[matches->data[i]] = rank;
        row[matches->data[i]] = (EverestAimStep){edge->target, edge->target != state};
      }
  }
  return row;
}

GPtrArray *everest_aim_awaited(const EverestAim *self, EverestStateId state, EverestPlace *place)
{
  GPtrArray *labels = everest_strings_new();
  EVEREST_FOR_EDGES(edge, everest_lts_edges(self->purpose, state))
    if (self->distance[edge->target] < self->distance[state]) {
      if (!labels->len)
        *place = (EverestPlace){self->purpose->path,
                                everest_model_locate(self->purpose, edge->label), 0};
      g_ptr_array_add(labels, g_strdup(everest_purpose_spelling(self->purpose, edge->label)));
    }
  return labels;
}
