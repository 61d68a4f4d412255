#include "layout/chart-scene.h"

#include "base/i18n.h"
#include "layout/arcs.h"
#include "layout/chart-highlight.h"
#include "layout/chart-text.h"
#include "layout/geometry.h"
#include "layout/layout.h"
#include "layout/text-graph.h"
#include "parser/statechart/data/data.h"

/* One arrow; those with the same ends become one edge. */
typedef struct {
  guint32 from, to; /* nodes */
  char *text;
  EverestLight light;
  EverestArcCoverage coverage;
} Arrow;

typedef struct {
  const EverestSceneRequest *request;
  EverestScene *scene;
  const EverestComponentHighlight *component;
  guint32 *node_of; /* by vertex of `component` */
  EVEREST_VEC(Arrow) arrows;
} Composer;

static bool is_collapsed(const EverestLts *component)
{
  return !everest_lts_get_chart(component) &&
         everest_lts_count_own_states(component) > EVEREST_MAX_DRAWN_COMPONENT_STATES;
}

bool everest_lts_has_drawing(const EverestLts *model)
{
  if (!model->origin)
    return false;
  const EverestProjection *projection = everest_lts_get_projection(model);
  gsize node_count = 0, edge_count = 0;
  for (guint32 i = 0; i < (projection ? projection->network->component_count : 1); i++) {
    const EverestLts *component = projection ? projection->network->components[i].model : model;
    const EverestChart *chart = everest_lts_get_chart(component);
    if (is_collapsed(component))
      continue;
    node_count += chart ? chart->vertices.len : component->state_count;
    edge_count += chart ? chart->transitions.len : everest_lts_edge_count(component);
  }
  return node_count && node_count <= EVEREST_MAX_SCENE_STATES &&
         edge_count <= EVEREST_MAX_SCENE_EDGES;
}

static EverestWords make_words(const Composer *self, const char *text, EverestLight light)
{
  const char *search = self->request->search;
  g_autofree char *shown = everest_shorten(text, 4 * self->request->detail.characters);
  EverestWords words = {.whole = everest_scene_add_text(self->scene, text),
                        .light = light,
                        .found = search && everest_search_matches(text, search)};
  words.shown = g_str_equal(text, shown) ? words.whole : everest_scene_add_text(self->scene, shown);
  return words;
}

static guint32 add_region(Composer *self, guint32 owner)
{
  everest_vec_push(&self->scene->regions, (EverestSceneRegion){.owner = owner});
  return (guint32)self->scene->regions.len - 1;
}

static guint32 add_node(Composer *self, guint32 region, EverestNodeShape shape, const char *name,
                        EverestLight light)
{
  guint32 index = (guint32)self->scene->nodes.len;
  everest_vec_push(&self->scene->nodes,
                   (EverestSceneNode){.words = make_words(self, name, light),
                                      .state = index,
                                      .level = EVEREST_NONE,
                                      .shape = shape,
                                      .region = region,
                                      .first_label = (guint32)self->scene->labels.len});
  return index;
}

static void add_label(Composer *self, const Arrow *arrow)
{
  everest_vec_push(&self->scene->labels,
                   (EverestSceneLabel){.words = make_words(self, arrow->text, arrow->light),
                                       .kind = EVEREST_LABEL_PLAIN,
                                       .coverage = arrow->coverage});
}

/* Adds a line of text to the last node, and frees `line.text`. */
static void add_body_line(Composer *self, Arrow line)
{
  add_label(self, &line);
  everest_vec_last(&self->scene->nodes).label_count++;
  g_free(line.text);
}

/* An arrow that stands for several transitions is covered when all are. */
static void merge_highlight(Arrow *self, EverestLight light, EverestArcCoverage coverage)
{
  self->light = MAX(self->light, light);
  if (self->coverage != EVEREST_COVERAGE_MISSED)
    self->coverage = coverage;
}

static void merge_transition(const Composer *self, Arrow *arrow, gsize transition)
{
  const guint8 *covered = self->component->covered;
  EverestArcCoverage coverage = EVEREST_COVERAGE_UNKNOWN;
  if (covered)
    coverage = covered[transition] ? EVEREST_COVERAGE_COVERED : EVEREST_COVERAGE_MISSED;
  merge_highlight(arrow, self->component->transitions[transition], coverage);
}

/* Merges those of `actions` that are on `line`, or all if that is 0. */
static void merge_actions(const Composer *self, Arrow *arrow, const EverestIds *actions,
                          guint64 line)
{
  for (gsize i = 0; i < actions->len; i++)
    if (!line || self->component->chart->data->actions.data[actions->data[i]].line == line)
      arrow->light = MAX(arrow->light, self->component->actions[actions->data[i]]);
}

/* Returns false if the reader kept no text for the vertex `index`. */
static bool add_descriptions(Composer *self, guint32 index)
{
  const EverestChart *chart = self->component->chart;
  const EverestVertex *vertex = &chart->vertices.data[index];
  for (gsize i = 0; i < chart->descriptions.len; i++) {
    const EverestChartDescription *description = &chart->descriptions.data[i];
    if (description->vertex != index)
      continue;
    Arrow line = {.text = g_strdup(description->text)};
    merge_actions(self, &line, &vertex->entry, description->line);
    merge_actions(self, &line, &vertex->exit, description->line);
    for (gsize k = 0; k < vertex->outgoing.len; k++) {
      const EverestChartTransition *transition = &chart->transitions.data[vertex->outgoing.data[k]];
      if (!transition->targets.len && transition->line == description->line)
        merge_transition(self, &line, vertex->outgoing.data[k]);
    }
    add_body_line(self, line);
  }
  return everest_vec_last(&self->scene->nodes).label_count > 0;
}

static void add_action_line(Composer *self, const char *trigger, const EverestIds *actions)
{
  if (!actions->len)
    return;
  Arrow line = {.text = everest_chart_format_actions(self->component->chart, trigger, actions)};
  merge_actions(self, &line, actions, 0);
  add_body_line(self, line);
}

static void add_body(Composer *self, guint32 index)
{
  const EverestChart *chart = self->component->chart;
  const EverestVertex *vertex = &chart->vertices.data[index];
  if (add_descriptions(self, index))
    return;
  add_action_line(self, "entry", &vertex->entry);
  add_action_line(self, "exit", &vertex->exit);
  for (gsize i = 0; i < vertex->outgoing.len; i++) {
    const EverestChartTransition *transition = &chart->transitions.data[vertex->outgoing.data[i]];
    if (transition->targets.len)
      continue;
    Arrow line = {.text = everest_chart_format_transition(chart, transition)};
    merge_transition(self, &line, vertex->outgoing.data[i]);
    add_body_line(self, line);
  }
}

static EverestNodeShape get_shape(const EverestVertex *vertex)
{
  static const EverestNodeShape SHAPES[] = {
      [EVEREST_VERTEX_STATE] = EVEREST_SHAPE_STATE,
      [EVEREST_VERTEX_FINAL] = EVEREST_SHAPE_FINAL,
      [EVEREST_VERTEX_INITIAL] = EVEREST_SHAPE_INITIAL,
      [EVEREST_VERTEX_CHOICE] = EVEREST_SHAPE_CHOICE,
      [EVEREST_VERTEX_JUNCTION] = EVEREST_SHAPE_JUNCTION,
      [EVEREST_VERTEX_POINT] = EVEREST_SHAPE_POINT,
      [EVEREST_VERTEX_BAR] = EVEREST_SHAPE_BAR,
      [EVEREST_VERTEX_HISTORY] = EVEREST_SHAPE_HISTORY,
      [EVEREST_VERTEX_DEEP_HISTORY] = EVEREST_SHAPE_DEEP_HISTORY,
  };
  /* An initial pseudostate that waits for an event has become a state. */
  return g_str_equal(vertex->name, "(start)") ? EVEREST_SHAPE_INITIAL : SHAPES[vertex->kind];
}

/* Adds the regions of the vertex `state` to the node `owner`. Recursion is as deep as
 * EVEREST_CHART_MAX_NESTING. */
static void add_regions(Composer *self, guint32 state, guint32 owner)
{
  const EverestChart *chart = self->component->chart;
  const EverestIds *regions = &chart->vertices.data[state].regions;
  for (gsize i = 0; i < regions->len; i++) {
    guint32 region = add_region(self, owner);
    for (guint32 index = EVEREST_CHART_ROOT + 1; index < chart->vertices.len; index++) {
      const EverestVertex *vertex = &chart->vertices.data[index];
      if (vertex->region != regions->data[i])
        continue;
      EverestNodeShape shape = get_shape(vertex);
      self->node_of[index] =
          add_node(self, region, shape, vertex->title ? vertex->title : vertex->name,
                   self->component->vertices[index]);
      everest_vec_last(&self->scene->nodes).quiescence = self->component->quiescence[index];
      if (shape == EVEREST_SHAPE_STATE)
        add_body(self, index);
      add_regions(self, index, self->node_of[index]);
    }
  }
}

/* Takes `text`. */
static void add_arrow(Composer *self, guint32 source, guint32 target, char *text, gsize transition)
{
  Arrow arrow = {.from = self->node_of[source], .to = self->node_of[target]};
  arrow.text = text;
  merge_transition(self, &arrow, transition);
  everest_vec_push(&self->arrows, arrow);
}

static void add_chart(Composer *self, guint32 owner)
{
  const EverestChart *chart = self->component->chart;
  add_regions(self, EVEREST_CHART_ROOT, owner);
  for (gsize i = 0; i < chart->transitions.len; i++) {
    const EverestChartTransition *transition = &chart->transitions.data[i];
    for (gsize from = 0; from < transition->sources.len; from++)
      for (gsize to = 0; to < transition->targets.len; to++)
        add_arrow(self, transition->sources.data[from], transition->targets.data[to],
                  from || to ? g_strdup("") : everest_chart_format_transition(chart, transition),
                  i);
  }
}

static void add_flat_model(Composer *self, guint32 owner)
{
  const EverestLts *model = self->component->model;
  guint32 region = add_region(self, owner);
  guint32 start = add_node(self, region, EVEREST_SHAPE_INITIAL, "(start)", EVEREST_LIGHT_NONE);
  for (EverestStateId state = 0; state < model->state_count; state++) {
    g_autofree char *name = everest_lts_state_name(model, state);
    self->node_of[state] = add_node(self, region,
                                    everest_lts_is_transient(model, state) ? EVEREST_SHAPE_JUNCTION
                                                                           : EVEREST_SHAPE_STATE,
                                    name, self->component->vertices[state]);
    everest_vec_last(&self->scene->nodes).quiescence = self->component->quiescence[state];
  }
  everest_vec_push(
      &self->arrows,
      (Arrow){.from = start, .to = self->node_of[model->initial], .text = g_strdup("")});
  for (EverestStateId state = 0; state < model->state_count; state++)
    EVEREST_FOR_EDGES(edge, everest_lts_edges(model, state))
      add_arrow(self, state, edge->target,
                g_strdup(everest_alphabet_text(model->alphabet, edge->label)),
                (gsize)(edge - model->edges));
}

/* `name` is nullptr for a chart that stands alone. */
static void add_component(Composer *self, const char *name)
{
  const EverestComponentHighlight *component = self->component;
  guint32 owner = name ? add_node(self, add_region(self, EVEREST_NONE), EVEREST_SHAPE_COMPONENT,
                                  name, EVEREST_LIGHT_NONE)
                       : EVEREST_NONE;
  if (is_collapsed(component->model)) {
    guint32 count = everest_lts_count_own_states(component->model);
    add_body_line(self,
                  (Arrow){.text = g_strdup_printf(everest_ngettext("%s state", "%s states", count),
                                                  everest_count(count).text)});
    return;
  }
  g_autofree guint32 *node_of = everest_new_unset(component->chart ? component->chart->vertices.len
                                                                   : component->model->state_count);
  self->node_of = node_of;
  (component->chart ? add_chart : add_flat_model)(self, owner);
  self->node_of = nullptr;
}

static int compare_arrows(gconstpointer a, gconstpointer b, gpointer)
{
  const Arrow *first = a, *second = b;
  guint64 key = everest_key(first->from, first->to), other = everest_key(second->from, second->to);
  return (key > other) - (key < other);
}

/* The triggers of "e, f / a" are separate transitions, with one label. */
static void add_edges(Composer *self)
{
  EverestScene *scene = self->scene;
  Arrow *arrows = self->arrows.data;
  g_qsort_with_data(arrows, (int)self->arrows.len, sizeof *arrows, compare_arrows, nullptr);
  for (gsize i = 0; i < self->arrows.len; i++) {
    if (!i || compare_arrows(&arrows[i - 1], &arrows[i], nullptr))
      everest_vec_push(&scene->edges,
                       (EverestSceneEdge){.from = arrows[i].from,
                                          .to = arrows[i].to,
                                          .first_label = (guint32)scene->labels.len});
    Arrow *next = i + 1 < self->arrows.len ? &arrows[i + 1] : nullptr;
    if (next && !compare_arrows(&arrows[i], next, nullptr) &&
        g_str_equal(arrows[i].text, next->text)) {
      merge_highlight(next, arrows[i].light, arrows[i].coverage);
    } else {
      add_label(self, &arrows[i]);
      everest_vec_last(&scene->edges).label_count++;
    }
    g_free(arrows[i].text);
  }
  everest_vec_clear(&self->arrows);
}

/* A state is also left by the transitions of the states around it. */
static bool is_within(const EverestScene *scene, guint32 node, guint32 ancestor)
{
  while (node != ancestor && node != EVEREST_NONE)
    node = scene->regions.data[scene->nodes.data[node].region].owner;
  return node == ancestor;
}

static void apply_focus(EverestScene *scene, guint32 focus)
{
  scene->about.focus = focus;
  for (gsize i = 0; i < scene->edges.len; i++) {
    EverestSceneEdge *edge = &scene->edges.data[i];
    if (is_within(scene, focus, edge->from))
      edge->focus_role = EVEREST_FOCUS_OUTGOING;
    else if (is_within(scene, edge->to, focus))
      edge->focus_role = EVEREST_FOCUS_INCOMING;
    for (guint32 k = 0; k < edge->label_count; k++)
      everest_scene_labels(scene, edge)[k].words.dimmed = !edge->focus_role;
  }
}

EverestScene *everest_chart_scene_compose(const EverestSceneRequest *request, EverestBudget *budget,
                                          GError **error)
{
  const EverestView *view = request->view;
  g_autoptr(GArray) components =
      everest_highlight_components(view, request->highlight, budget, error);
  if (!components)
    return nullptr;
  const EverestProjection *projection = everest_lts_get_projection(view->lts);
  Composer self = {.request = request, .scene = everest_scene_new()};
  for (guint i = 0; i < components->len; i++) {
    self.component = &g_array_index(components, EverestComponentHighlight, i);
    add_component(&self, projection ? projection->network->components[i].name : nullptr);
  }
  add_edges(&self);
  if (request->focus && *request->focus < self.scene->nodes.len)
    apply_focus(self.scene, *request->focus);
  for (gsize i = 0; i < self.scene->nodes.len; i++)
    self.scene->about.model_states += self.scene->nodes.data[i].shape == EVEREST_SHAPE_STATE;
  self.scene->about.shown_states = self.scene->about.model_states;
  self.scene->about.caption = everest_scene_add_text(self.scene, view->note ? view->note : "");
  return self.scene;
}

static bool adopt_layout(EverestScene *self, const EverestScene *previous)
{
  if (!previous || previous->regions.len != self->regions.len ||
      !everest_scene_adopt_layout(self, previous))
    return false;
  for (gsize i = 0; i < self->nodes.len; i++)
    self->nodes.data[i].frame = previous->nodes.data[i].frame;
  memcpy(self->regions.data, previous->regions.data,
         self->regions.len * sizeof *self->regions.data);
  return true;
}

EverestScene *everest_chart_scene_make(const EverestSceneRequest *request, EverestBudget *budget,
                                       GError **error)
{
  everest_budget_begin(budget, N_("drawing"), 0);
  g_autoptr(EverestScene) scene = everest_chart_scene_compose(request, budget, error);
  if (!scene || adopt_layout(scene, request->previous))
    return g_steal_pointer(&scene);
  return everest_scene_lay_out(scene, request, budget, error);
}

EverestView *everest_chart_view_new(const EverestView *model)
{
  g_autoptr(EverestView) plain = everest_view_new(model->lts);
  g_autoptr(EverestScene) scene = everest_chart_scene_compose(
      &(EverestSceneRequest){.view = plain, .detail = EVEREST_DETAIL_PRINT}, nullptr, nullptr);
  g_auto(EverestBuilder) builder = {};
  g_autoptr(GPtrArray) texts = g_ptr_array_new();
  for (gsize i = 0; i < scene->labels.len; i++)
    g_ptr_array_add(texts, (char *)everest_scene_text(scene, scene->labels.data[i].words.whole));
  for (gsize i = 0; i < scene->nodes.len; i++) {
    const EverestSceneNode *node = &scene->nodes.data[i];
    everest_builder_fresh_state(&builder, everest_scene_text(scene, node->words.whole));
    for (guint32 k = 0; node->shape == EVEREST_SHAPE_STATE && k < node->label_count; k++)
      everest_builder_add(&builder, node->state, node->first_label + k, node->state);
  }
  for (gsize i = 0; i < scene->edges.len; i++) {
    const EverestSceneEdge *edge = &scene->edges.data[i];
    for (guint32 k = 0; k < edge->label_count; k++)
      everest_builder_add(&builder, edge->from, edge->first_label + k, edge->to);
  }
  g_autoptr(EverestLts) graph = everest_builder_finish_with_texts(&builder, texts, 0);
  EverestView *view = everest_view_new(graph);
  view->is_chart = true;
  view->note = g_strdup(model->note);
  return view;
}

constexpr char STUB_STATE_NAME[] = "(start)";

bool everest_lts_is_chart_stub(const EverestLts *model)
{
  if (!model->origin || model->state_count != 1 || everest_lts_edge_count(model))
    return false;
  g_autofree char *name = everest_lts_state_name(model, model->initial);
  return g_str_equal(name, STUB_STATE_NAME);
}

EverestView *everest_chart_stub_view_new(const EverestChart *chart)
{
  g_auto(EverestBuilder) builder = {};
  g_autoptr(GPtrArray) texts = g_ptr_array_new();
  g_autoptr(EverestLts) stub = everest_builder_finish_with_texts(
      &builder, texts, everest_builder_state(&builder, STUB_STATE_NAME));
  stub->origin = everest_model_origin_ref(&chart->origin);
  if (!everest_lts_has_drawing(stub))
    return nullptr;
  EverestView *view = everest_view_new(stub);
  view->note = g_strdup(_("This chart has too many states to unfold."));
  return view;
}
