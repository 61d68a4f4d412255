#include "verification/diff/alignment.h"

/* What two transitions with one input must share to be counterparts, in the order of preference. */
typedef enum {
  CRITERION_OUTPUT_AND_TARGET,
  CRITERION_OUTPUT,
  CRITERION_TARGET,
  CRITERION_UNIQUE_INPUT,
  CRITERION_COUNT,
} Criterion;

typedef struct {
  EverestAlignment *alignment;
  EverestInterner classes; /* of the transitions that agree by the current criterion */
  EverestIds heads, next;  /* a list of B's transitions for each class */
} Pairing;

/* Fills `key` with what `criterion` compares, in B's nodes. Returns false if it does not apply. */
static bool get_key(const EverestAlignment *self, int side, guint32 index, Criterion criterion,
                    guint32 key[3])
{
  const EverestDiffTransition *transition = &self->graphs.sides[side].outgoing[index];
  guint32 target = side ? transition->target : self->matching.partners[0][transition->target];
  key[0] = transition->input;
  key[1] = criterion <= CRITERION_OUTPUT ? transition->output : 0;
  key[2] = criterion == CRITERION_OUTPUT_AND_TARGET || criterion == CRITERION_TARGET ? target : 0;
  return self->counterparts[side][index] == EVEREST_NONE &&
         (criterion != CRITERION_UNIQUE_INPUT ||
          (transition->is_unique && transition->input != EVEREST_NONE));
}

/* Pairs the remaining transitions of the partners `a` and `b`; returns how many pairs it made. */
static guint32 pair_transitions(Pairing *self, guint32 a, guint32 b, Criterion criterion)
{
  EverestAlignment *alignment = self->alignment;
  const guint32 *first_a = &alignment->graphs.sides[0].first_outgoing[a];
  const guint32 *first_b = &alignment->graphs.sides[1].first_outgoing[b];
  everest_interner_reset(&self->classes, first_b[1] - first_b[0]);
  self->heads.len = 0;
  everest_ids_extend(&self->next, first_b[1] - first_b[0], EVEREST_NONE);
  guint32 key[3];
  for (guint32 j = first_b[1]; j-- > first_b[0];) {
    if (!get_key(alignment, 1, j, criterion, key))
      continue;
    guint32 class = everest_interner_add_ids(&self->classes, key, G_N_ELEMENTS(key));
    everest_ids_extend(&self->heads, class + 1, EVEREST_NONE);
    self->next.data[j - first_b[0]] = self->heads.data[class];
    self->heads.data[class] = j;
  }
  guint32 pair_count = 0;
  for (guint32 i = first_a[0]; self->heads.len && i < first_a[1]; i++) {
    guint32 class = get_key(alignment, 0, i, criterion, key)
                        ? everest_interner_find_ids(&self->classes, key, G_N_ELEMENTS(key))
                        : EVEREST_NONE;
    if (class == EVEREST_NONE || self->heads.data[class] == EVEREST_NONE)
      continue;
    guint32 j = self->heads.data[class];
    self->heads.data[class] = self->next.data[j - first_b[0]];
    alignment->counterparts[0][i] = j;
    alignment->counterparts[1][j] = i;
    pair_count++;
  }
  return pair_count;
}

static bool find_counterparts(EverestAlignment *self, EverestBudget *budget, GError **error)
{
  const EverestDiffGraph *graphs = self->graphs.sides;
  for (int side = 0; side < 2; side++)
    self->counterparts[side] = everest_new_unset(graphs[side].transition_count + 1);
  Pairing pairing = {.alignment = self};
  guint32 a = 0;
  for (; a < graphs[0].node_count && everest_budget_tick(budget, a, error); a++) {
    guint32 b = self->matching.partners[0][a];
    guint32 remaining = graphs[0].first_outgoing[a + 1] - graphs[0].first_outgoing[a];
    for (Criterion criterion = 0; b != EVEREST_NONE && remaining && criterion < CRITERION_COUNT;
         criterion++)
      remaining -= pair_transitions(&pairing, a, b, criterion);
  }
  everest_interner_clear(&pairing.classes);
  everest_vec_clear(&pairing.heads);
  everest_vec_clear(&pairing.next);
  return a == graphs[0].node_count;
}

EverestAlignment *everest_alignment_new(const EverestLts *const models[2], EverestBudget *budget,
                                        GError **error)
{
  g_autoptr(EverestAlignment) self = g_new0(EverestAlignment, 1);
  if (!everest_diff_graphs_init(&self->graphs, models, budget, error))
    return nullptr;
  self->matching = everest_matching_create(&self->graphs);
  bool is_complete =
      everest_matching_grow(&self->matching, budget, error) &&
      everest_matching_improve(&self->matching, budget, error) &&
      find_counterparts(self, budget, error) &&
      everest_diff_graphs_find_paths(&self->graphs, 0, &self->paths[0], budget, error) &&
      everest_diff_graphs_find_paths(&self->graphs, 1, &self->paths[1], budget, error);
  return is_complete ? g_steal_pointer(&self) : nullptr;
}

void everest_alignment_free(EverestAlignment *self)
{
  everest_diff_graphs_clear(&self->graphs);
  everest_matching_clear(&self->matching);
  for (int side = 0; side < 2; side++) {
    g_free(self->counterparts[side]);
    everest_diff_paths_clear(&self->paths[side]);
  }
  g_free(self);
}

bool everest_alignment_has_same_output(const EverestAlignment *self, guint32 transition)
{
  const EverestDiffGraph *graphs = self->graphs.sides;
  return graphs[0].outgoing[transition].output ==
         graphs[1].outgoing[self->counterparts[0][transition]].output;
}

bool everest_alignment_has_same_target(const EverestAlignment *self, guint32 transition)
{
  const EverestDiffGraph *graphs = self->graphs.sides;
  return self->matching.partners[0][graphs[0].outgoing[transition].target] ==
         graphs[1].outgoing[self->counterparts[0][transition]].target;
}
