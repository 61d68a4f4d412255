#include "layout/chart-highlight.h"

#include "parser/statechart/data/data.h"

typedef struct {
  const EverestLts *model;
  const EverestProjection *projection; /* nullptr for one chart */
  EverestComponentHighlight *components;
  guint32 component_count;
  EverestComponentMoves moves; /* of the last edge that was followed */
  EverestIds transitions;      /* of the last move that was listed */
  EverestBudget *budget;
  GError **error;
} Mapper;

static void clear_mapper(Mapper *self)
{
  everest_vec_clear(&self->moves);
  everest_vec_clear(&self->transitions);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Mapper, clear_mapper)

static void clear_component(gpointer data)
{
  EverestComponentHighlight *self = data;
  g_free(self->vertices);
  g_free(self->transitions);
  g_free(self->actions);
  g_free(self->quiescence);
  g_free(self->covered);
  g_clear_pointer(&self->replay, everest_chart_replay_free);
}

static void init_component(EverestComponentHighlight *self, const EverestLts *model,
                           bool has_coverage)
{
  const EverestChart *chart = everest_lts_get_chart(model);
  gsize vertex_count = chart ? chart->vertices.len : model->state_count;
  gsize transition_count = chart ? chart->transitions.len : everest_lts_edge_count(model);
  *self = (EverestComponentHighlight){
      .model = model,
      .chart = chart,
      .vertices = g_new0(guint8, vertex_count),
      .transitions = g_new0(guint8, transition_count + 1),
      .actions = g_new0(guint8, 1 + (chart ? chart->data->actions.len : 0)),
      .quiescence = g_new0(guint8, vertex_count),
      .covered = has_coverage ? g_new0(guint8, transition_count + 1) : nullptr};
}

static void update_max_light(guint8 *slot, EverestLight light)
{
  *slot = MAX(*slot, light);
}

static guint32 *copy_tuple(const Mapper *self, const guint32 *tuple)
{
  return g_memdup2(tuple, self->component_count * sizeof *tuple);
}

/* Sets `tuple` to component states that `state` of the model stands for. */
static void load_tuple(const Mapper *self, EverestStateId state, guint32 *tuple)
{
  memcpy(tuple,
         self->projection ? self->projection->tuples + (gsize)state * self->component_count
                          : &state,
         self->component_count * sizeof *tuple);
}

/* Advances `tuple`, and sets `moves`. */
static void follow_edge(Mapper *self, guint32 *tuple, EverestEdge edge)
{
  self->moves.len = 0;
  if (edge.label == self->model->alphabet->delta)
    return;
  if (!self->projection)
    everest_vec_push(&self->moves, (EverestComponentMove){0, *tuple, edge.target, edge.label});
  if (!self->projection ||
      !everest_projection_follow_edge(self->projection, tuple, edge, &self->moves))
    load_tuple(self, edge.target, tuple);
}

/* Sets `transitions` to those that `move` fires. */
static bool list_transitions(Mapper *self, const EverestComponentMove *move)
{
  const EverestComponentHighlight *component = &self->components[move->component];
  self->transitions.len = 0;
  if (component->chart)
    return everest_chart_replay_list_transitions(component->replay, move->from,
                                                 everest_edge(move->label, move->to),
                                                 &self->transitions, self->error);
  EVEREST_FOR_EDGES(
      edge, everest_edges_with_label(everest_lts_edges(component->model, move->from), move->label))
    if (edge->target == move->to)
      everest_vec_push(&self->transitions, (guint32)(edge - component->model->edges));
  return true;
}

/* `quiescence` is the light of δ there. */
static bool highlight_state(Mapper *self, guint32 index, EverestStateId state, EverestLight light,
                            EverestLight quiescence)
{
  EverestComponentHighlight *component = &self->components[index];
  if (!component->chart) {
    update_max_light(&component->vertices[state], light);
    update_max_light(&component->quiescence[state], quiescence);
    return true;
  }
  const EverestSnapshot *snapshot =
      everest_chart_replay_get_snapshot(component->replay, state, self->error);
  if (!snapshot)
    return false;
  for (gsize i = 0; i < snapshot->active.len; i++) {
    guint32 vertex = snapshot->active.data[i];
    bool is_leaf = !snapshot->agenda.len && !component->chart->vertices.data[vertex].regions.len;
    update_max_light(&component->vertices[vertex],
                     is_leaf ? light : MIN(light, EVEREST_LIGHT_TAKEN));
    update_max_light(&component->quiescence[vertex], is_leaf ? quiescence : EVEREST_LIGHT_NONE);
  }
  if (snapshot->agenda.len && snapshot->via != EVEREST_NONE)
    update_max_light(&component->transitions[snapshot->via], light);
  return true;
}

/* In the middle of a step, highlights the action that `move` performs, and sets `is_action`. */
static bool highlight_action(Mapper *self, const EverestComponentMove *move, EverestLight light,
                             bool *is_action)
{
  EverestComponentHighlight *component = &self->components[move->component];
  if (!component->chart)
    return true;
  const EverestSnapshot *snapshot =
      everest_chart_replay_get_snapshot(component->replay, move->from, self->error);
  *is_action = snapshot && snapshot->agenda.len &&
               everest_vec_last(&snapshot->agenda).kind == EVEREST_TASK_EMIT;
  if (*is_action) {
    guint32 action = everest_vec_last(&snapshot->agenda).subject;
    guint32 transition = component->chart->data->actions.data[action].transition;
    update_max_light(transition == EVEREST_NONE ? &component->actions[action]
                                                : &component->transitions[transition],
                     light);
  }
  return snapshot != nullptr;
}

static bool highlight_move(Mapper *self, const EverestComponentMove *move, EverestLight light)
{
  bool is_action = false, is_on_path = light <= EVEREST_LIGHT_TAKEN;
  if (!highlight_action(self, move, light, &is_action) || !list_transitions(self, move))
    return false;
  /* What fires after an allowed or offending output has not happened yet. */
  for (gsize i = 0; (is_on_path || !is_action) && i < self->transitions.len; i++)
    update_max_light(&self->components[move->component].transitions[self->transitions.data[i]],
                     light);
  return !is_on_path || highlight_state(self, move->component, move->to, light, EVEREST_LIGHT_NONE);
}

static bool highlight_moves(Mapper *self, EverestLight light)
{
  for (gsize i = 0; i < self->moves.len; i++)
    if (!highlight_move(self, &self->moves.data[i], light))
      return false;
  return true;
}

/* Sets `tuple` to that of the initial state, and `moves` to the hidden steps before it. */
static void start_run(Mapper *self, guint32 *tuple)
{
  self->moves.len = 0;
  if (self->projection)
    everest_projection_start(self->projection, tuple, &self->moves);
  else
    *tuple = self->model->initial;
}

static EverestIdSpan get_initial_transitions(const EverestComponentHighlight *component)
{
  return component->chart ? everest_chart_replay_get_initial_transitions(component->replay)
                          : (EverestIdSpan){};
}

static bool highlight_start(Mapper *self, guint32 *tuple)
{
  start_run(self, tuple);
  for (guint32 i = 0; i < self->component_count; i++) {
    EverestComponentHighlight *component = &self->components[i];
    EverestIdSpan initial = get_initial_transitions(component);
    for (gsize k = 0; k < initial.len; k++)
      update_max_light(&component->transitions[initial.data[k]], EVEREST_LIGHT_TAKEN);
    if (!highlight_state(self, i, component->model->initial, EVEREST_LIGHT_TAKEN,
                         EVEREST_LIGHT_NONE))
      return false;
  }
  return highlight_moves(self, EVEREST_LIGHT_TAKEN);
}

static EverestLight get_label_light(const EverestHighlight *highlight, const char *text)
{
  if (highlight->offending && everest_strings_contain(highlight->offending, text))
    return EVEREST_LIGHT_OFFENDING;
  return highlight->allowed && everest_strings_contain(highlight->allowed, text)
             ? EVEREST_LIGHT_ALLOWED
             : EVEREST_LIGHT_NONE;
}

static bool is_visible(const Mapper *self, const EverestComponentMove *move)
{
  return move->label != EVEREST_TAU &&
         (!self->projection ||
          self->projection->network->components[move->component].port_of[move->label] ==
              EVEREST_NONE);
}

static bool highlight_current(Mapper *self, const EverestHighlight *highlight, EverestStateId state,
                              const guint32 *tuple)
{
  const EverestAlphabet *alphabet = self->model->alphabet;
  EverestLight quiescence = get_label_light(highlight, EVEREST_DELTA_TEXT);
  EVEREST_FOR_EDGES(edge, everest_lts_edges(self->model, state)) {
    if (!everest_alphabet_is_input(alphabet, edge->label))
      quiescence = EVEREST_LIGHT_NONE;
    EverestLight light = get_label_light(highlight, everest_alphabet_text(alphabet, edge->label));
    if (!light)
      continue;
    g_autofree guint32 *successor = copy_tuple(self, tuple);
    follow_edge(self, successor, *edge);
    for (gsize i = 0; i < self->moves.len; i++)
      if (is_visible(self, &self->moves.data[i]) &&
          !highlight_move(self, &self->moves.data[i], light))
        return false;
  }
  for (guint32 i = 0; i < self->component_count; i++)
    if (!highlight_state(self, i, tuple[i], EVEREST_LIGHT_CURRENT, quiescence))
      return false;
  return true;
}

static bool map_highlight(Mapper *self, const EverestHighlight *highlight)
{
  const EverestPath *path = highlight->path ? highlight->path : &(EverestPath){};
  gsize taken = everest_highlight_steps_taken(highlight);
  g_autofree guint32 *tuple = g_new(guint32, self->component_count);
  g_autofree guint32 *reached = nullptr; /* the tuple after the steps taken */
  if (path->states.len && path->states.data[0] != self->model->initial)
    load_tuple(self, path->states.data[0], tuple);
  else if (path->states.len && !highlight_start(self, tuple))
    return false;
  for (gsize i = 0; i < path->states.len; i++) {
    if (i == taken)
      reached = copy_tuple(self, tuple);
    if (i == path->labels.len)
      break;
    follow_edge(self, tuple, everest_edge(path->labels.data[i], path->states.data[i + 1]));
    if (!everest_budget_tick(self->budget, i, self->error) ||
        !highlight_moves(self, i < taken ? EVEREST_LIGHT_TAKEN : EVEREST_LIGHT_AHEAD))
      return false;
  }
  EverestIdSpan current = everest_highlight_current(highlight);
  for (gsize i = 0; i < current.len; i++) {
    bool is_reached = reached && current.data[i] == path->states.data[taken];
    load_tuple(self, current.data[i], tuple);
    if (!everest_budget_check(self->budget, self->error) ||
        !highlight_current(self, highlight, current.data[i], is_reached ? reached : tuple))
      return false;
  }
  return true;
}

static bool cover_moves(Mapper *self)
{
  for (gsize i = 0; i < self->moves.len; i++) {
    if (!list_transitions(self, &self->moves.data[i]))
      return false;
    for (gsize k = 0; k < self->transitions.len; k++)
      self->components[self->moves.data[i].component].covered[self->transitions.data[k]] = true;
  }
  return true;
}

/* An input is covered for all its targets, also for one whose output no test observes. */
static bool is_covered(const EverestView *view, const EverestEdge *edge)
{
  const EverestLts *model = view->lts;
  bool continues = !everest_lts_is_transient(model, edge->target);
  for (guint32 i = model->first[edge->target]; !continues && i < model->first[edge->target + 1];
       i++)
    continues = view->covered[i];
  return continues && view->covered[edge - model->edges];
}

static bool map_coverage(Mapper *self, const EverestView *view)
{
  guint32 width = self->component_count;
  g_auto(EverestInterner) visited = {}; /* a tuple, and then its state of the model */
  g_autofree guint32 *entry = g_new(guint32, width + 1);
  start_run(self, entry);
  entry[width] = self->model->initial;
  everest_interner_add_ids(&visited, entry, width + 1);
  for (guint32 i = 0; i < width; i++) {
    EverestIdSpan initial = get_initial_transitions(&self->components[i]);
    for (gsize k = 0; k < initial.len; k++)
      self->components[i].covered[initial.data[k]] = true;
  }
  if (!cover_moves(self))
    return false;
  for (guint32 i = 0; i < everest_interner_count(&visited); i++) {
    EverestStateId state = everest_interner_ids(&visited, i).data[width];
    EVEREST_FOR_EDGES(edge, everest_lts_edges(self->model, state)) {
      if (!is_covered(view, edge))
        continue;
      memcpy(entry, everest_interner_ids(&visited, i).data, width * sizeof *entry);
      follow_edge(self, entry, *edge);
      entry[width] = edge->target;
      everest_interner_add_ids(&visited, entry, width + 1);
      if (!everest_budget_check(self->budget, self->error) || !cover_moves(self))
        return false;
    }
  }
  return true;
}

GArray *everest_highlight_components(const EverestView *view, const EverestHighlight *highlight,
                                     EverestBudget *budget, GError **error)
{
  const EverestProjection *projection = everest_lts_get_projection(view->lts);
  guint32 count = projection ? projection->network->component_count : 1;
  g_autoptr(GArray) components = g_array_new(FALSE, TRUE, sizeof(EverestComponentHighlight));
  g_array_set_clear_func(g_array_set_size(components, count), clear_component);
  g_auto(Mapper) self = {view->lts, projection,       (gpointer)components->data,
                         count,     .budget = budget, .error = error};
  for (guint32 i = 0; i < count; i++) {
    EverestComponentHighlight *component = &self.components[i];
    init_component(component, projection ? projection->network->components[i].model : view->lts,
                   view->covered);
    if (!component->chart || (!highlight && !view->covered))
      continue;
    component->replay = everest_chart_replay_new(component->model, budget, error);
    if (!component->replay)
      return nullptr;
  }
  if ((view->covered && !map_coverage(&self, view)) ||
      (highlight && !map_highlight(&self, highlight)))
    return nullptr;
  return g_steal_pointer(&components);
}
