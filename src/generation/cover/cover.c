#include "generation/cover/cover.h"

#include "automata/quiescence.h"
#include "generation/cover/nearest.h"
#include "generation/cover/sequences.h"
#include "model/builder.h"

/* Turns walks into traces. */
typedef struct {
  const EverestLts *lts;
  guint8 *silent; /* by label: τ, and the hidden ones */
  EverestQuiescence *quiescence;
  guint8 *listened; /* by state: δ need not be observed there any more */
  EverestNearest nearest;
  EverestIds ending;
  EverestTraces traces;
} Speller;

static void speller_clear(Speller *self)
{
  g_free(self->silent);
  g_clear_pointer(&self->quiescence, everest_quiescence_free);
  g_free(self->listened);
  everest_nearest_clear(&self->nearest);
  everest_vec_clear(&self->ending);
  everest_traces_clear(&self->traces);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Speller, speller_clear)

EverestLts *everest_cover_hide(const EverestLts *lts, const guint8 *hidden)
{
  if (!hidden)
    return everest_lts_ref(lts);
  g_auto(EverestBuilder) builder = {.state_count = lts->state_count};
  for (EverestStateId state = 0; state < lts->state_count; state++)
    EVEREST_FOR_EDGES(edge, everest_lts_edges(lts, state))
      everest_builder_add(&builder, state, hidden[edge->label] ? EVEREST_TAU : edge->label,
                          edge->target);
  return everest_builder_finish(&builder, lts->alphabet, NULL, lts->initial);
}

static gboolean is_quiescent(const Speller *self, EverestStateId state)
{
  return (self->quiescence->flags.data[state] & EVEREST_STATE_DELTA_LOOP) != 0;
}

static gboolean is_observation(const Speller *self, EverestLabelId label)
{
  return !self->silent[label] && everest_alphabet_is_observation(self->lts->alphabet, label);
}

/* EVEREST_NONE when the state has none. */
static EverestLabelId first_observation(const Speller *self, EverestStateId state)
{
  if (is_quiescent(self, state))
    return self->lts->alphabet->delta;
  EVEREST_FOR_EDGES(edge, everest_lts_edges(self->lts, state))
    if (is_observation(self, edge->label))
      return edge->label;
  return EVEREST_NONE;
}

static gboolean has_observation(gpointer self, EverestStateId state)
{
  return first_observation(self, state) != EVEREST_NONE;
}

static void say(Speller *self, EverestLabelId label)
{
  if (label != EVEREST_TAU)
    everest_vec_push(&self->traces.labels, label);
}

/* Observes δ in a quiescent state, once. Returns whether it did. */
static gboolean observe_silence(Speller *self, EverestStateId state)
{
  if (self->listened[state] || !is_quiescent(self, state))
    return FALSE;
  self->listened[state] = TRUE;
  say(self, self->lts->alphabet->delta);
  return TRUE;
}

/* A step counts for nothing unless something is observed after it. In an IOLTS, silent steps always
 * lead to an output or to δ. */
static void end_with_observation(Speller *self, EverestStateId state)
{
  EverestNearestQuery query = {has_observation, self, self->silent, G_MAXUINT32, G_MAXSIZE};
  EverestStateId speaker = everest_nearest_find(&self->nearest, state, &query);
  self->ending.len = 0;
  everest_nearest_append_path(&self->nearest, speaker, &self->ending);
  for (gsize i = 0; i < self->ending.len; i++)
    say(self, self->lts->edges[self->ending.data[i]].label);
  say(self, first_observation(self, speaker));
}

static void spell(Speller *self, EverestIdSpan walk)
{
  EverestStateId state = self->lts->initial;
  gboolean observed = observe_silence(self, state);
  for (gsize i = 0; i < walk.len; i++) {
    EverestEdge edge = self->lts->edges[walk.data[i]];
    say(self, edge.label);
    state = edge.target;
    observed = observe_silence(self, state) || is_observation(self, edge.label);
  }
  if (self->lts->mealy && everest_lts_is_transient(self->lts, state)) {
    const EverestEdge *answer = everest_lts_edges(self->lts, state).begin;
    say(self, answer->label);
    observe_silence(self, answer->target);
  } else if (!observed && self->lts->alphabet->type == EVEREST_MODEL_IOLTS) {
    end_with_observation(self, state);
  }
  everest_traces_end(&self->traces);
}

/* Different walks may look alike, so some traces are of no use. */
static void keep_longest(const Speller *self, gboolean with_steps, EverestCover *cover)
{
  gsize count;
  g_autofree EverestIdSpan *sorted = everest_traces_longest(&self->traces, &count);
  for (gsize i = 0; i < count; i++) {
    for (gsize step = 0; step < sorted[i].len; step++)
      if (!self->silent[sorted[i].data[step]])
        everest_vec_push(&cover->tests.labels, sorted[i].data[step]);
    everest_traces_end(&cover->tests);
    if (with_steps) {
      everest_ids_append(&cover->steps.labels, sorted[i].data, sorted[i].len);
      everest_traces_end(&cover->steps);
    }
  }
}

static gboolean spell_all(const EverestLts *lts, EverestCoverOptions options,
                          const EverestTraces *walks, EverestCover *cover, EverestBudget *budget,
                          GError **error)
{
  g_autoptr(EverestLts) observable = everest_cover_hide(lts, options.hidden);
  guint32 labels = lts->alphabet->count;
  g_auto(Speller) self = {
      .lts = lts,
      .silent = options.hidden ? g_memdup2(options.hidden, labels) : g_new0(guint8, labels),
      .quiescence = everest_quiescence_of(observable, budget, error),
      .listened = everest_new(guint8, lts->state_count),
      .nearest = everest_nearest_init(lts),
  };
  if (!self.quiescence)
    return FALSE;
  self.silent[EVEREST_TAU] = TRUE;
  memset(self.listened, options.goal_of != NULL, lts->state_count);
  for (gsize i = 0; i < everest_traces_count(walks); i++) {
    if (!everest_budget_check(budget, error))
      return FALSE;
    spell(&self, everest_traces_get(walks, i));
  }
  if (!everest_traces_count(walks) && !options.goal_of)
    spell(&self, (EverestIdSpan){0});
  keep_longest(&self, options.hidden != NULL, cover);
  return TRUE;
}

/* Each transition is a goal. The two halves of a Mealy edge are one, as a test that takes the
 * first always takes the second. */
static guint32 *goals_of_transitions(const EverestLts *lts)
{
  guint32 *goal_of = everest_new(guint32, everest_lts_edge_count(lts));
  for (EverestStateId state = 0; state < lts->state_count; state++)
    for (guint32 edge = lts->first[state]; edge < lts->first[state + 1]; edge++)
      goal_of[edge] = lts->mealy && everest_lts_is_transient(lts, state) ? EVEREST_NONE : edge;
  return goal_of;
}

/* Sets `goal_count`, and returns how many different goals the edges have. */
static guint64 count_goals(EverestGoals *goals)
{
  g_auto(EverestIds) exists = {0};
  guint64 total = 0;
  for (guint32 edge = 0; edge < everest_lts_edge_count(goals->lts); edge++) {
    guint32 goal = goals->goal_of[edge];
    if (goal == EVEREST_NONE)
      continue;
    everest_ids_extend(&exists, (gsize)goal + 1, FALSE);
    total += !exists.data[goal];
    exists.data[goal] = TRUE;
  }
  goals->goal_count = (guint32)exists.len;
  return total;
}

EverestCover *everest_cover(const EverestLts *specification, EverestCoverOptions options,
                            EverestBudget *budget, GError **error)
{
  g_autofree guint32 *own_goals = options.goal_of ? NULL : goals_of_transitions(specification);
  EverestGoals goals = {specification, options.goal_of ? options.goal_of : own_goals, 0};
  guint64 total = count_goals(&goals);
  g_autoptr(EverestCover) cover = g_new0(EverestCover, 1);
  g_auto(EverestTraces) walks = {0};
  EverestSequenceCounts counts = {};
  bool succeeded =
      options.depth > 1
          ? everest_compute_sequence_tour(&goals, options.depth, &walks, &counts, budget, error)
          : everest_tour(&goals, &walks, &counts.transition_count, budget, error);
  if (!succeeded || !spell_all(specification, options, &walks, cover, budget, error))
    return NULL;
  cover->covered = counts.transition_count;
  cover->sequence_count = counts.sequence_count;
  cover->unreachable = total - cover->covered;
  return g_steal_pointer(&cover);
}

void everest_cover_free(EverestCover *self)
{
  everest_traces_clear(&self->tests);
  everest_traces_clear(&self->steps);
  g_clear_pointer(&self->covers, g_ptr_array_unref);
  g_free(self);
}
