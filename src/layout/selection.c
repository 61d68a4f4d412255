#include "layout/selection.h"

constexpr int GROWTH = 12; /* successors, and predecessors, for each click */
constexpr int FAN_OUT = 6;
constexpr int NEAR_STEPS = 3; /* of a long path, either way, that must be in sight */

typedef struct {
  const EverestSceneRequest *request;
  const EverestView *view;
  EverestIds *states;
  guint8 *chosen;
  gsize limit;
} Selection;

static gboolean is_full(const Selection *self)
{
  return self->states->len >= self->limit;
}

static void add(Selection *self, EverestStateId state)
{
  if (is_full(self) || self->chosen[state])
    return;
  self->chosen[state] = TRUE;
  everest_vec_push(self->states, state);
}

static void add_target(Selection *self, guint32 edge)
{
  add(self, everest_arc_get_target(self->view, edge));
}

/* A state inside an arc is stood for by the arc's target. */
static void add_visible(Selection *self, EverestStateId state)
{
  if (everest_view_folds(self->view, state))
    add_target(self, self->view->lts->first[state]);
  else
    add(self, state);
}

static void add_successors(Selection *self, EverestStateId state, gsize most)
{
  const guint32 *first = self->view->lts->first;
  gsize before = self->states->len;
  for (guint32 edge = first[state];
       edge < first[state + 1] && !is_full(self) && self->states->len - before < most; edge++)
    add_target(self, edge);
}

static void add_predecessors(Selection *self, EverestStateId state, gsize max_count)
{
  const EverestLts *lts = self->view->lts;
  gsize end = MIN(self->limit, self->states->len + max_count);
  for (EverestStateId source = 0; source < lts->state_count && self->states->len < end; source++) {
    if (everest_view_folds(self->view, source))
      continue;
    for (guint32 edge = lts->first[source]; edge < lts->first[source + 1]; edge++)
      if (everest_arc_get_target(self->view, edge) == state)
        add(self, source);
  }
}

static void spread_from(Selection *self, gsize first, gsize fan_out)
{
  for (gsize i = first; i < self->states->len && !is_full(self); i++)
    add_successors(self, self->states->data[i], fan_out);
}

/* A few successors of each state first: one hub would else use up the whole picture. */
static void spread_to(Selection *self, gsize limit)
{
  self->limit = MIN(limit, EVEREST_MAX_SCENE_STATES);
  spread_from(self, 0, FAN_OUT);
  spread_from(self, 0, G_MAXSIZE);
}

static void add_reachable(Selection *self, EverestStateId state)
{
  gsize first = self->states->len;
  add(self, state);
  spread_from(self, first, G_MAXSIZE);
}

/* Breadth first from the initial state, and then whatever is out of its reach. */
static void add_everything(Selection *self)
{
  add_reachable(self, self->view->lts->initial);
  for (EverestStateId state = 0; state < self->view->lts->state_count && !is_full(self); state++)
    if (!everest_view_folds(self->view, state))
      add_reachable(self, state);
}

/* Both ends of every arc that is lit at least so brightly. */
static void add_lit_arcs(Selection *self, const EverestLights *lights, EverestLight least)
{
  const EverestLts *lts = self->view->lts;
  for (EverestStateId state = 0; state < lts->state_count && !is_full(self); state++) {
    if (everest_view_folds(self->view, state) || (!lts->transient && !lights->states[state]))
      continue;
    for (guint32 edge = lts->first[state]; edge < lts->first[state + 1]; edge++) {
      EverestArc arc;
      everest_arc_follow(&arc, self->view, edge);
      if (everest_lights_of_arc(lights, self->view, &arc) >= least) {
        add(self, state);
        add(self, arc.target);
      }
    }
  }
}

/* Outwards from the current step, for `steps` either way. */
static void add_path(Selection *self, const EverestHighlight *highlight, gsize steps)
{
  if (!highlight->path)
    return;
  const EverestIds *states = &highlight->path->states;
  gsize here = everest_highlight_steps_taken(highlight);
  for (gsize away = 0; away < MIN(states->len, steps) && !is_full(self); away++) {
    if (away <= here)
      add_visible(self, states->data[here - away]);
    if (here + away < states->len)
      add_visible(self, states->data[here + away]);
  }
}

/* Returns how many of the states added must be in sight. */
static gsize add_highlight(Selection *self, const EverestLights *lights)
{
  const EverestHighlight *highlight = self->request->highlight;
  gsize room = self->request->detail.part_states;
  EverestIdSpan current = everest_highlight_current(highlight);
  self->limit = room / 4;
  add_path(self, highlight, 1);
  add_lit_arcs(self, lights, EVEREST_LIGHT_OFFENDING);
  for (gsize i = 0; i < current.len && !is_full(self); i++)
    add_visible(self, current.data[i]);
  self->limit = room / 2;
  add_lit_arcs(self, lights, EVEREST_LIGHT_CURRENT);
  self->limit = room;
  add_path(self, highlight, NEAR_STEPS);
  gsize near = self->states->len;
  add_path(self, highlight, G_MAXSIZE);
  return is_full(self) ? near : self->states->len;
}

/* A path that fits comes in its own order, so that a step along it moves little. */
static void add_only_lit(Selection *self, const EverestLights *lights)
{
  const EverestHighlight *highlight = self->request->highlight;
  const EverestIds *path = &highlight->path->states;
  gsize room = self->request->detail.part_states;
  self->limit = room * 3 / 4;
  for (gsize i = 0; path->len <= self->limit && i < path->len; i++)
    add_visible(self, path->data[i]);
  add_path(self, highlight, G_MAXSIZE);
  self->limit = room;
  add_lit_arcs(self, lights, EVEREST_LIGHT_OFFENDING);
  add_lit_arcs(self, lights, EVEREST_LIGHT_CURRENT);
  EverestIdSpan current = everest_highlight_current(highlight);
  for (gsize i = 0; i < current.len && !is_full(self); i++)
    add_visible(self, current.data[i]);
}

static gboolean previous_shows(const Selection *self, gsize count)
{
  const EverestScene *previous = self->request->previous;
  for (gsize i = 0; previous && i < count; i++)
    if (everest_scene_find_state(previous, self->states->data[i]) == EVEREST_NONE)
      return FALSE;
  return previous != NULL;
}

static void restore_previous(Selection *self)
{
  while (self->states->len)
    self->chosen[everest_vec_pop(self->states)] = FALSE;
  self->limit = EVEREST_MAX_SCENE_STATES;
  const EverestScene *previous = self->request->previous;
  for (gsize node = 0; node < previous->nodes.len; node++)
    add(self, previous->nodes.data[node].state);
}

/* Adds both ends of marked arcs, up to three quarters of the first picture. */
static void add_marked_arcs(Selection *self)
{
  const EverestView *view = self->view;
  self->limit = self->request->detail.part_states * 3 / 4;
  for (EverestStateId state = 0; view->edge_marks && state < view->lts->state_count; state++) {
    if (everest_view_folds(view, state))
      continue;
    for (guint32 edge = view->lts->first[state]; edge < view->lts->first[state + 1]; edge++) {
      EverestArc arc;
      everest_arc_follow(&arc, view, edge);
      if (!everest_arc_get_mark(&arc, view))
        continue;
      if (self->states->len + 2 > self->limit)
        return;
      add(self, state);
      add(self, arc.target);
    }
  }
}

/* Keeps the previous states if the first `essential` that were added are among them. */
static void settle(Selection *self, gsize essential)
{
  if (previous_shows(self, essential)) {
    restore_previous(self);
    return;
  }
  if (!self->states->len)
    add_marked_arcs(self);
  if (!self->states->len)
    add(self, self->view->lts->initial);
  else if (!self->request->highlight)
    add_predecessors(self, self->states->data[0], FAN_OUT);
  spread_to(self, self->request->detail.part_states);
}

static void add_arc(Selection *self, guint32 edge)
{
  add(self, everest_arc_source(self->view, edge));
  add_target(self, edge);
}

static gboolean previous_has_match(const EverestSceneRequest *request)
{
  const EverestScene *scene = request->previous;
  for (gsize i = 0; scene && i < scene->nodes.len + scene->labels.len; i++) {
    const EverestWords *words = i < scene->nodes.len
                                    ? &scene->nodes.data[i].words
                                    : &scene->labels.data[i - scene->nodes.len].words;
    if (everest_search_matches(everest_scene_text(scene, words->whole), request->search))
      return TRUE;
  }
  return FALSE;
}

static gboolean add_match(Selection *self, EverestBudget *budget, GError **error)
{
  const char *search = self->request->search;
  if (!search)
    return TRUE;
  EverestStateId named = everest_lts_find_state(self->view->lts, search);
  if (named != EVEREST_NONE) {
    add_visible(self, named);
  } else if (!previous_has_match(self->request)) {
    g_autoptr(EverestArcList) arcs = everest_arc_list_new(self->view, search, budget, error);
    if (!arcs)
      return FALSE;
    if (arcs->count)
      add_arc(self, everest_arc_list_edge(arcs, 0));
  }
  return TRUE;
}

/* A picture that is full starts afresh from the state. */
static void grow(Selection *self, EverestStateId state)
{
  const EverestScene *previous = self->request->previous;
  if (previous && previous->about.shown_states < EVEREST_MAX_SCENE_STATES &&
      previous->edges.len < EVEREST_MAX_SCENE_EDGES * 3 / 4) {
    restore_previous(self);
    add_successors(self, state, GROWTH);
    add_predecessors(self, state, GROWTH);
  } else {
    add(self, state);
    add_predecessors(self, state, GROWTH);
    spread_to(self, self->request->detail.part_states);
  }
}

static void double_up(Selection *self)
{
  settle(self, 0);
  gsize wanted = 2 * self->states->len;
  spread_to(self, wanted);
  /* From a dead end, there is more only towards the start, or out of its reach. */
  add_everything(self);
}

static gboolean fits(const EverestView *view, gsize room)
{
  gsize count = 0;
  for (EverestStateId state = 0; state < view->lts->state_count && count <= room; state++)
    count += !everest_view_folds(view, state);
  return count <= room;
}

static gsize room_for_whole(const EverestSceneRequest *request)
{
  gsize shown = request->previous ? request->previous->about.shown_states : 0;
  gsize wanted = request->move == EVEREST_PART_MORE ? 2 * shown : 0;
  return CLAMP(wanted, request->detail.whole_states, EVEREST_MAX_SCENE_STATES);
}

gboolean everest_select_states(const EverestSceneRequest *request, const EverestLights *lights,
                               EverestIds *states, EverestBudget *budget, GError **error)
{
  g_autofree guint8 *chosen = everest_new0(guint8, request->view->lts->state_count);
  Selection self = {request, request->view, states, chosen, EVEREST_MAX_SCENE_STATES};
  if (request->path_only) {
    add_only_lit(&self, lights);
    return TRUE;
  }
  if (fits(request->view, room_for_whole(request))) {
    add_everything(&self);
    return TRUE;
  }
  switch (request->move) {
  case EVEREST_PART_FOLLOW:
    settle(&self, request->highlight ? add_highlight(&self, lights) : 0);
    break;
  case EVEREST_PART_KEEP:
    if (request->required_state)
      add_visible(&self, *request->required_state);
    settle(&self, states->len);
    break;
  case EVEREST_PART_MORE:
    double_up(&self);
    break;
  case EVEREST_PART_GROW:
    grow(&self, request->at);
    break;
  case EVEREST_PART_REVEAL:
    add_arc(&self, request->at);
    settle(&self, states->len);
    break;
  case EVEREST_PART_SEARCH:
    if (!add_match(&self, budget, error))
      return FALSE;
    settle(&self, states->len);
    break;
  }
  return TRUE;
}
