#include "execution/online/input-selection.h"

#include "execution/online/path-search.h"
#include "model/edge-sampling.h"

constexpr guint8 MAX_MISSES = 8; /* in a row, before a tour omits an edge */
constexpr guint8 PENALTY = 3;    /* for a race or a refusal; taking the edge removes 1 */
constexpr guint8 MAX_PENALTY = 4;
constexpr guint64 MIN_RANDOM_STEPS = 50;
constexpr gint64 INITIAL_WORK_LIMIT = 1000000;
constexpr gint64 WORK_PER_STEP = 50;
/* Each is the denominator of a probability. */
constexpr gint32 OBSERVATION_ODDS = 2;
constexpr gint32 SLOW_OBSERVATION_ODDS = 8; /* where the result may be quiescence */
constexpr gint32 RESET_ODDS = 20;           /* where a reset takes no time */

/* Of an edge of the suspension automaton. */
typedef struct {
  guint32 last_tour; /* in which it was taken */
  guint8 miss_count, penalty;
} EdgeStatistics;

typedef struct {
  EverestInputSelector selector;
  const EverestTestSession *session;
  EverestSource *model;
  EverestPathSearch search;
  EverestKeyTable edges;
  EVEREST_VEC(EdgeStatistics) statistics;
  EverestKeyTable covered; /* in this tour: everest_key(state, label) */
  guint32 tour;
  bool is_single_tour;
  const EverestKeyTable *goals;
  EverestKeyTable failed_inputs; /* labels that led to a fault at some node */
  bool defers_failed_inputs;     /* while a plan can reach a goal without trying one anew */
  EverestSteps plan;
  gsize plan_index;
  guint64 step_count, random_phase_end;
} TourSelector;

static EdgeStatistics *get_statistics(TourSelector *self, guint32 node, EverestLabelId label)
{
  guint32 id = everest_key_table_add(&self->edges, everest_key(node, label));
  if (id == self->statistics.len)
    everest_vec_push(&self->statistics, (EdgeStatistics){});
  return &self->statistics.data[id];
}

static bool has_uncovered_transition(TourSelector *self, guint32 node, EverestLabelId label)
{
  EverestIdSpan states =
      everest_suspension_get_sources(self->session->oracle.suspension, node, label);
  self->search.work_limit -= (gint64)states.len;
  for (gsize i = 0; i < states.len; i++) {
    EverestEdges edges = {};
    everest_source_edges(self->model, states.data[i], &edges, nullptr, nullptr);
    if (everest_edges_follow(edges, label) != EVEREST_NONE &&
        (!self->goals ||
         everest_key_table_find(self->goals, everest_key(states.data[i], label)) != EVEREST_NONE) &&
        everest_key_table_find(&self->covered, everest_key(states.data[i], label)) == EVEREST_NONE)
      return true;
  }
  return false;
}

static EverestEdgeRole classify_edge(guint32 node, EverestEdge edge, gpointer data)
{
  TourSelector *self = data;
  const EdgeStatistics *statistics = get_statistics(self, node, edge.label);
  if (statistics->miss_count >= MAX_MISSES || statistics->penalty >= MAX_PENALTY ||
      (self->defers_failed_inputs && !statistics->last_tour &&
       everest_key_table_find(&self->failed_inputs, edge.label) != EVEREST_NONE))
    return EVEREST_EDGE_EXCLUDED;
  return statistics->last_tour != self->tour && edge.label != self->model->alphabet->delta &&
                 has_uncovered_transition(self, node, edge.label)
             ? EVEREST_EDGE_GOAL
             : EVEREST_EDGE_INCLUDED;
}

static void limit_to_tour(EverestInputSelector *selector, const EverestKeyTable *goals,
                          const EverestKeyTable *covered)
{
  auto self = (TourSelector *)selector;
  self->is_single_tour = true;
  self->goals = goals;
  self->search.work_limit = G_MAXINT64 / 2;
  for (gsize i = 0; i < covered->keys.len; i++)
    everest_key_table_add(&self->covered, covered->keys.data[i]);
}

static void free_selector(EverestInputSelector *selector)
{
  auto self = (TourSelector *)selector;
  g_rand_free(self->search.random);
  everest_key_table_clear(&self->edges);
  everest_key_table_clear(&self->covered);
  everest_key_table_clear(&self->failed_inputs);
  everest_vec_clear(&self->statistics);
  everest_vec_clear(&self->plan);
  g_free(self);
}

static bool draw_one_in(TourSelector *self, gint32 count)
{
  return g_rand_int_range(self->search.random, 0, count) == 0;
}

static bool is_input(EverestLabelId label, gpointer selector)
{
  return everest_alphabet_is_input(((TourSelector *)selector)->model->alphabet, label);
}

static bool is_unpenalized_input(EverestLabelId label, gpointer selector)
{
  TourSelector *self = selector;
  return is_input(label, self) &&
         get_statistics(self, self->session->node, label)->penalty < MAX_PENALTY;
}

/* EVEREST_NONE when there is none. */
static EverestLabelId select_random_input(TourSelector *self, bool ignore_penalties)
{
  const EverestTestSession *session = self->session;
  if (!(everest_test_session_get_enabled(session) & EVEREST_ENABLES_INPUT))
    return EVEREST_NONE;
  return everest_edges_sample_label(everest_oracle_get_edges(&session->oracle, session->node),
                                    self->search.random,
                                    ignore_penalties ? is_input : is_unpenalized_input, self);
}

static EverestLabelId select_random_label(TourSelector *self)
{
  const EverestTestSession *session = self->session;
  bool is_instantaneous = session->sut->is_instantaneous;
  if (is_instantaneous && session->steps.len && draw_one_in(self, RESET_ODDS))
    return EVEREST_NONE;
  /* A model gives an output only on request, so it is observed where none is expected too. */
  bool can_observe =
      is_instantaneous ? !session->is_quiescent : everest_test_session_expects_output(session);
  /* With no step possible from the initial state, testing would end early. */
  EverestLabelId input =
      select_random_input(self, is_instantaneous || (!can_observe && !session->steps.len));
  bool is_slow =
      !is_instantaneous && everest_test_session_get_enabled(session) & EVEREST_ENABLES_QUIESCENCE;
  return can_observe && (input == EVEREST_NONE ||
                         draw_one_in(self, is_slow ? SLOW_OBSERVATION_ODDS : OBSERVATION_ODDS))
             ? self->model->alphabet->delta
             : input;
}

/* Excluded edges get a few more attempts. */
static void begin_next_tour(TourSelector *self)
{
  self->tour++;
  self->random_phase_end = self->step_count + MAX(self->step_count, MIN_RANDOM_STEPS);
  everest_key_table_clear(&self->covered);
  for (gsize i = 0; i < self->statistics.len; i++) {
    EdgeStatistics *statistics = &self->statistics.data[i];
    statistics->miss_count /= 2;
    statistics->penalty = MIN(statistics->penalty, MAX_PENALTY - 1);
  }
}

/* The new plan starts at the current node or at the root, or is empty. */
static bool update_plan(TourSelector *self, GError **error)
{
  const EverestTestSession *session = self->session;
  guint32 starts[] = {session->node, session->oracle.root};
  self->plan.len = self->plan_index = 0;
  for (gsize i = 0; i < G_N_ELEMENTS(starts) && !self->plan.len; i++)
    if (!everest_path_search_run(&self->search, starts[i], &self->plan, session->budget, error))
      return false;
  if (!self->plan.len && self->defers_failed_inputs) {
    self->defers_failed_inputs = false;
    return update_plan(self, error);
  }
  if (self->plan.len || self->is_single_tour)
    return true;
  if (self->search.work_limit < 0)
    self->random_phase_end = self->step_count + MAX(self->step_count / 16, MIN_RANDOM_STEPS);
  else
    begin_next_tour(self);
  return true;
}

static const EverestStep *get_planned_step(const TourSelector *self)
{
  return self->plan_index < self->plan.len ? &self->plan.data[self->plan_index] : nullptr;
}

static bool select_label(EverestInputSelector *selector, EverestLabelId *label, GError **error)
{
  auto self = (TourSelector *)selector;
  const EverestTestSession *session = self->session;
  const EverestStep *step = get_planned_step(self);
  if ((!step || step->source != session->node) && self->step_count >= self->random_phase_end &&
      !update_plan(self, error))
    return false;
  step = get_planned_step(self);
  if (!step && self->is_single_tour)
    *label = EVEREST_TAU;
  else if (step && step->source != session->node)
    *label = EVEREST_NONE;
  else if (step && (!session->is_quiescent ||
                    everest_alphabet_is_input(self->model->alphabet, step->label)))
    *label = step->label;
  else
    *label = select_random_label(self);
  return true;
}

static void mark_covered(TourSelector *self, guint32 node, EverestLabelId label)
{
  EdgeStatistics *statistics = get_statistics(self, node, label);
  statistics->miss_count = 0;
  statistics->penalty -= statistics->penalty > 0;
  if (statistics->last_tour == self->tour)
    return;
  statistics->last_tour = self->tour;
  EverestIdSpan states =
      everest_suspension_get_sources(self->session->oracle.suspension, node, label);
  for (gsize i = 0; i < states.len; i++)
    everest_key_table_add(&self->covered, everest_key(states.data[i], label));
}

static void record_step(EverestInputSelector *selector, guint32 node, EverestLabelId label)
{
  auto self = (TourSelector *)selector;
  self->step_count++;
  self->search.work_limit += WORK_PER_STEP;
  if (label != EVEREST_NONE)
    mark_covered(self, node, label);
  const EverestStep *step = get_planned_step(self);
  if (step && step->source == node && step->label == label) {
    self->plan_index++;
  } else if (step) {
    get_statistics(self, step->source, step->label)->miss_count++;
    self->plan.len = 0;
  }
}

static void penalize_input(EverestInputSelector *selector, guint32 node, EverestLabelId input)
{
  auto self = (TourSelector *)selector;
  EdgeStatistics *statistics = get_statistics(self, node, input);
  statistics->penalty = MIN(statistics->penalty + PENALTY, MAX_PENALTY);
  self->plan.len = 0;
}

static void exclude_input(EverestInputSelector *selector, guint32 node, EverestLabelId input)
{
  auto self = (TourSelector *)selector;
  get_statistics(self, node, input)->penalty = MAX_PENALTY;
  gsize known_count = self->failed_inputs.keys.len;
  self->defers_failed_inputs |= everest_key_table_add(&self->failed_inputs, input) == known_count;
  self->plan.len = 0;
}

EverestInputSelector *everest_input_selector_new(const EverestTestSession *session,
                                                 EverestSource *model, guint32 seed)
{
  TourSelector *self = g_new(TourSelector, 1);
  *self = (TourSelector){
      {limit_to_tour, select_label, record_step, penalize_input, exclude_input,
       .free = free_selector},
      session,
      model,
      {&session->oracle, classify_edge, self, g_rand_new_with_seed(seed), INITIAL_WORK_LIMIT},
      .tour = 1};
  return &self->selector;
}
