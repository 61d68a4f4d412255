#include "generation/cover/tour.h"

#include "base/i18n.h"
#include "generation/cover/nearest.h"

/* An implementation leaves a test at the first output that it chooses differently, and a long
 * failing trace is hard to read. So a walk ends after this many steps, or, where coming back is
 * dear, after a multiple of the way back. */
constexpr int USUAL_LENGTH = 200;
constexpr int LENGTH_PER_DEPTH = 5;
constexpr int RESTART_STEPS = 16; /* what starting another test is worth */
constexpr int MIN_LOOK = 256;     /* edges that one look around may visit; more in a small model */
constexpr int LOOK_PER_DEPTH = 8;
constexpr int TOTAL_LOOK = 1 << 25;
constexpr int CHOICES = 16; /* edges that are compared before a step */
constexpr int CHAIN = 4;    /* states without a choice that a comparison looks past */

typedef struct {
  EverestGoals goals;
  EverestNearest tree, around;
  guint32 *times_met; /* by goal */
  guint32 *cursor;    /* by state: no edge before it has an open goal */
  guint32 *left;      /* by state: edges with goals that no walk has taken */
  gsize next_start;   /* in `tree.queue`: no state before it has an open goal */
  guint64 met;
  EverestTraces walks;
} Tour;

static void tour_clear(Tour *self)
{
  everest_nearest_clear(&self->tree);
  everest_nearest_clear(&self->around);
  everest_traces_clear(&self->walks);
  g_free(self->times_met);
  g_free(self->cursor);
  g_free(self->left);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Tour, tour_clear)

static gboolean is_open(const Tour *self, guint32 edge)
{
  guint32 goal = self->goals.goal_of[edge];
  return goal != EVEREST_NONE && !self->times_met[goal];
}

static gboolean has_open_edge(gpointer data, EverestStateId state)
{
  Tour *self = data;
  guint32 end = self->goals.lts->first[state + 1];
  while (self->cursor[state] < end && !is_open(self, self->cursor[state]))
    self->cursor[state]++;
  return self->cursor[state] < end;
}

/* The shallowest state with an open goal. */
static EverestStateId next_start(Tour *self)
{
  for (; self->next_start < self->tree.queue.len; self->next_start++)
    if (has_open_edge(self, self->tree.queue.data[self->next_start]))
      return self->tree.queue.data[self->next_start];
  return EVEREST_NONE;
}

/* Loops come first, then the edges to where most is left to do. */
static guint32 promise(const Tour *self, EverestStateId state, guint32 edge)
{
  const EverestLts *lts = self->goals.lts;
  EverestStateId landing = lts->edges[edge].target;
  for (guint i = 0;
       i < CHAIN && landing != state && lts->first[landing + 1] - lts->first[landing] == 1; i++)
    landing = lts->edges[lts->first[landing]].target;
  return landing == state ? G_MAXUINT32 : self->left[landing];
}

/* `state` has an open edge, at its cursor. */
static guint32 choose_edge(const Tour *self, EverestStateId state)
{
  guint32 best = self->cursor[state];
  guint32 best_promise = promise(self, state, best);
  guint32 count = MIN(self->goals.lts->first[state + 1] - best, CHOICES);
  for (guint32 edge = best + 1; edge < self->cursor[state] + count; edge++) {
    guint32 this_promise = is_open(self, edge) ? promise(self, state, edge) : 0;
    if (this_promise > best_promise) {
      best = edge;
      best_promise = this_promise;
    }
  }
  return best;
}

/* Books the steps of the current walk from `first` on, which start at `state`. */
static EverestStateId book(Tour *self, EverestStateId state, gsize first)
{
  for (gsize i = first; i < self->walks.labels.len; i++) {
    guint32 edge = self->walks.labels.data[i];
    guint32 goal = self->goals.goal_of[edge];
    if (goal != EVEREST_NONE && self->times_met[goal]++ == 0) {
      self->met++;
      self->left[state]--;
    }
    state = self->goals.lts->edges[edge].target;
  }
  return state;
}

/* Appends the way to a nearby open goal, unless a new test gets to one as cheaply. */
static gboolean look_around(Tour *self, EverestStateId state)
{
  EverestStateId start = next_start(self);
  if (start == EVEREST_NONE)
    return FALSE;
  guint32 depth = self->tree.distance[start];
  EverestNearestQuery query = {
      .wanted = has_open_edge,
      .data = self,
      .max_distance = depth + RESTART_STEPS,
      .max_edges = MIN_LOOK + (gsize)LOOK_PER_DEPTH * depth +
                   TOTAL_LOOK / everest_lts_edge_count(self->goals.lts),
  };
  EverestStateId found = everest_nearest_find(&self->around, state, &query);
  if (found != EVEREST_NONE)
    everest_nearest_append_path(&self->around, found, &self->walks.labels);
  return found != EVEREST_NONE;
}

static gboolean walk_from(Tour *self, EverestStateId start, EverestBudget *budget, GError **error)
{
  EverestIds *steps = &self->walks.labels;
  gsize first = steps->len;
  everest_nearest_append_path(&self->tree, start, steps);
  EverestStateId state = book(self, self->goals.lts->initial, first);
  while (steps->len - first <
         MAX(USUAL_LENGTH, (gsize)LENGTH_PER_DEPTH * self->tree.distance[state])) {
    gsize booked = steps->len;
    if (!everest_budget_tick(budget, self->met, error))
      return FALSE;
    if (has_open_edge(self, state))
      everest_vec_push(steps, choose_edge(self, state));
    else if (!look_around(self, state))
      break;
    state = book(self, state, booked);
  }
  everest_traces_end(&self->walks);
  return TRUE;
}

/* Cuts from each walk the end that other walks make unnecessary. */
static void trim(Tour *self, EverestTraces *trimmed)
{
  for (gsize i = 0; i < everest_traces_count(&self->walks); i++) {
    EverestIdSpan walk = everest_traces_get(&self->walks, i);
    for (; walk.len > 0; walk.len--) {
      guint32 goal = self->goals.goal_of[walk.data[walk.len - 1]];
      if (goal != EVEREST_NONE && self->times_met[goal] == 1)
        break;
      if (goal != EVEREST_NONE)
        self->times_met[goal]--;
    }
    if (walk.len > 0) {
      everest_ids_append(&trimmed->labels, walk.data, walk.len);
      everest_traces_end(trimmed);
    }
  }
}

gboolean everest_tour(const EverestGoals *goals, EverestTraces *walks, guint64 *met,
                      EverestBudget *budget, GError **error)
{
  const EverestLts *lts = goals->lts;
  g_auto(Tour) self = {
      .goals = *goals,
      .tree = everest_nearest_init(lts),
      .around = everest_nearest_init(lts),
      .times_met = everest_new0(guint32, goals->goal_count),
      .cursor = g_memdup2(lts->first, lts->state_count * sizeof(guint32)),
      .left = everest_new0(guint32, lts->state_count),
  };
  everest_budget_begin(budget, N_("covering transitions"), goals->goal_count);
  for (EverestStateId state = 0; state < lts->state_count; state++)
    for (guint32 edge = lts->first[state]; edge < lts->first[state + 1]; edge++)
      self.left[state] += goals->goal_of[edge] != EVEREST_NONE;
  everest_nearest_find(&self.tree, lts->initial,
                       &(EverestNearestQuery){.max_distance = G_MAXUINT32, .max_edges = G_MAXSIZE});

  for (EverestStateId start; (start = next_start(&self)) != EVEREST_NONE;)
    if (!everest_budget_check(budget, error) || !walk_from(&self, start, budget, error))
      return FALSE;
  trim(&self, walks);
  *met = self.met;
  return TRUE;
}
