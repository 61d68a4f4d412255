#include "sut/model-player.h"

#include "automata/suspension.h"
#include "generation/symbolic/clocks.h"
#include "generation/symbolic/inputs.h"
#include "model/edge-sampling.h"

constexpr gsize MAX_HISTORIES = 256;

struct EverestModelPlayer {
  const EverestAlphabet *alphabet;
  EverestSuspension *suspension;
  GRand *random;
  EverestIds sets; /* never empty; the first is of the history with the least quiescence */
  bool is_lockstep, is_quiescent;
  EverestSymbolicModel *symbolic; /* in place of `suspension` */
  EverestClocks clocks;
  gint64 now;
};

EverestModelPlayer *everest_model_player_new(EverestSource *model, guint32 seed, bool is_lockstep,
                                             EverestBudget *budget, GError **error)
{
  g_autoptr(EverestSuspension) suspension = everest_suspension_new_for_source(model, budget, error);
  if (!suspension || !everest_suspension_edges(suspension, 0, &(EverestEdges){}, budget, error))
    return nullptr;
  EverestModelPlayer *self = g_new(EverestModelPlayer, 1);
  *self = (EverestModelPlayer){model->alphabet, g_steal_pointer(&suspension),
                               g_rand_new_with_seed(seed), .is_lockstep = is_lockstep};
  everest_model_player_reset(self);
  return self;
}

EverestModelPlayer *everest_model_player_new_for_chart(EverestSymbolicModel *model, guint32 seed,
                                                       bool is_lockstep)
{
  EverestModelPlayer *self = g_new(EverestModelPlayer, 1);
  *self = (EverestModelPlayer){model->alphabet, nullptr, g_rand_new_with_seed(seed),
                               .is_lockstep = is_lockstep, .symbolic = model};
  everest_model_player_reset(self);
  return self;
}

void everest_model_player_free(EverestModelPlayer *self)
{
  g_clear_pointer(&self->suspension, everest_suspension_free);
  everest_clocks_clear(&self->clocks);
  g_rand_free(self->random);
  everest_vec_clear(&self->sets);
  g_free(self);
}

void everest_model_player_reset(EverestModelPlayer *self)
{
  self->sets.len = 0;
  everest_vec_push(&self->sets, 0);
  if (self->symbolic)
    everest_clocks_start(&self->clocks, self->symbolic, (EverestInterval){self->now, self->now});
  self->is_quiescent = false;
}

/* Every set was expanded when it was entered, so this cannot fail. */
static EverestEdges get_edges(const EverestModelPlayer *self, gsize history)
{
  EverestEdges edges = {};
  everest_suspension_edges(self->suspension, self->sets.data[history], &edges, nullptr, nullptr);
  return edges;
}

static bool follow_label(const EverestModelPlayer *self, gsize history, EverestLabelId label,
                         EverestSetId *next, GError **error)
{
  if (!self->symbolic) {
    *next = everest_edges_follow(get_edges(self, history), label);
    return true;
  }
  EverestSymbolicEdge edge;
  bool succeeded =
      everest_symbolic_follow(self->symbolic, self->sets.data[history], label, &edge, error);
  *next = edge.target;
  return succeeded;
}

static void list_observations(const EverestModelPlayer *self, EverestIds *labels)
{
  if (self->symbolic) {
    everest_symbolic_list_observations(self->symbolic, self->sets.data[0], self->random, labels);
    return;
  }
  EVEREST_FOR_EDGES(edge, get_edges(self, 0))
    if (everest_alphabet_is_observation(self->alphabet, edge->label))
      everest_vec_push(labels, edge->label);
}

/* A label with an error counts, so that applying it reports the error. */
static gsize count_enabling_histories(const EverestModelPlayer *self, EverestLabelId label)
{
  gsize count = 0;
  EverestSetId next = EVEREST_NONE;
  for (gsize i = 0; i < self->sets.len; i++)
    count += !follow_label(self, i, label, &next, nullptr) || next != EVEREST_NONE;
  return count;
}

static bool is_observation(EverestLabelId label, gpointer player)
{
  return everest_alphabet_is_observation(((EverestModelPlayer *)player)->alphabet, label);
}

/* Where the histories contradict each other, it selects what most of them allow. */
EverestLabelId everest_model_player_select_observation(EverestModelPlayer *self)
{
  EverestLabelId selected = self->alphabet->delta;
  if (self->is_quiescent)
    return selected;
  if (!self->symbolic && self->sets.len == 1) {
    EverestLabelId label =
        everest_edges_sample_label(get_edges(self, 0), self->random, is_observation, self);
    return label == EVEREST_NONE ? selected : label;
  }
  gsize max_count = 0;
  gint32 tie_count = 0;
  g_auto(EverestIds) labels = {};
  list_observations(self, &labels);
  for (gsize i = 0; i < labels.len; i++) {
    gsize count = count_enabling_histories(self, labels.data[i]);
    tie_count = count > max_count ? 0 : tie_count;
    max_count = MAX(max_count, count);
    if (count == max_count && g_rand_int_range(self->random, 0, ++tie_count) == 0)
      selected = labels.data[i];
  }
  return selected;
}

bool everest_model_player_accepts_input(const EverestModelPlayer *self, EverestLabelId input)
{
  if (input != EVEREST_NONE)
    return count_enabling_histories(self, input) > 0;
  for (gsize i = 0; self->symbolic && i < self->sets.len; i++)
    if (self->symbolic->nodes.data[self->sets.data[i]].has_input)
      return true;
  for (gsize i = 0; !self->symbolic && i < self->sets.len; i++)
    EVEREST_FOR_EDGES(edge, get_edges(self, i))
      if (everest_alphabet_is_input(self->alphabet, edge->label))
        return true;
  return false;
}

static void add_history(EverestModelPlayer *self, EverestSetId set)
{
  for (gsize i = 0; i < self->sets.len; i++)
    if (self->sets.data[i] == set)
      return;
  if (self->sets.len < MAX_HISTORIES)
    everest_vec_push(&self->sets, set);
}

bool everest_model_player_apply_label(EverestModelPlayer *self, EverestLabelId label,
                                      EverestBudget *budget, GError **error)
{
  bool was_quiescent = self->is_quiescent;
  self->is_quiescent = label == self->alphabet->delta && !self->is_lockstep;
  if (was_quiescent && self->is_quiescent)
    return true;
  if (self->symbolic)
    everest_clocks_record_step(&self->clocks, self->symbolic, everest_vec_last(&self->sets), label,
                               (EverestInterval){self->now, self->now});
  /* In place: no more sets are written than have been read. */
  gsize count = self->sets.len;
  if (!self->is_quiescent)
    self->sets.len = 0;
  for (gsize i = 0; i < count; i++) {
    EverestSetId next = EVEREST_NONE;
    if (!follow_label(self, i, label, &next, error))
      return false;
    if (next == EVEREST_NONE)
      continue;
    if (self->suspension &&
        !everest_suspension_edges(self->suspension, next, &(EverestEdges){}, budget, error))
      return false;
    add_history(self, next);
  }
  return true;
}

void everest_model_player_set_time(EverestModelPlayer *self, gint64 now)
{
  self->now = now;
}

gint64 everest_model_player_get_expiry(const EverestModelPlayer *self, EverestLabelId *label)
{
  g_auto(EverestIds) timers = {};
  if (self->symbolic)
    everest_clocks_list_pending(&self->clocks, self->symbolic, everest_vec_last(&self->sets),
                                &timers);
  if (!timers.len)
    return G_MAXINT64;
  *label = self->symbolic->first_timer_label + timers.data[0];
  return self->clocks.expiries.data[timers.data[0]].latest;
}
