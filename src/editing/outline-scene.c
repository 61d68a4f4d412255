#include "editing/outline-scene.h"

#include "layout/plain.h"

#include <math.h>

constexpr double GRID_STEP = 130;
constexpr double MIN_DISTANCE = 80;

static EverestWords add_words(EverestScene *scene, const char *text, EverestPoint centre)
{
  guint32 id = everest_scene_add_text(scene, text);
  return (EverestWords){.whole = id, .shown = id, .box = {.x = centre.x, .y = centre.y}};
}

/* Returns nullptr if `options` are invalid. */
static EverestLabel *classify_labels(const EverestOutline *self, const EverestLabelOptions *options,
                                     GStringChunk *strings)
{
  guint32 count = everest_interner_count(&self->labels);
  g_autofree const char **spellings = g_new(const char *, count + 1);
  for (guint32 i = 0; i < count; i++)
    spellings[i] = everest_interner_string(&self->labels, i);
  return everest_label_options_classify(options, spellings, count, strings, nullptr, nullptr);
}

static void add_edges(const EverestOutline *self, EverestScene *scene,
                      const EverestLabelOptions *options, EverestIds *transitions)
{
  g_autoptr(GStringChunk) strings = g_string_chunk_new(256);
  g_autofree EverestLabel *labels = classify_labels(self, options, strings);
  g_auto(EverestKeyTable) pairs = {};
  g_auto(EverestKeys) order = {};
  everest_vec_reserve(&order, self->transitions.len);
  for (guint32 i = 0; i < self->transitions.len; i++) {
    const EverestOutlineTransition *transition = &self->transitions.data[i];
    guint32 edge =
        everest_key_table_add(&pairs, everest_key(transition->source, transition->target));
    everest_vec_push(&order, everest_key(edge, i));
  }
  everest_sort_keys(order.data, order.len);
  transitions->len = 0;
  for (guint32 i = 0; i < order.len; i++) {
    guint32 index = everest_key_low(order.data[i]);
    const EverestOutlineTransition *transition = &self->transitions.data[index];
    if (everest_key_high(order.data[i]) == scene->edges.len)
      everest_vec_push(&scene->edges, (EverestSceneEdge){.from = transition->source,
                                                         .to = transition->target,
                                                         .first_label = i});
    everest_vec_last(&scene->edges).label_count++;
    const char *spelling = everest_outline_get_label(self, index);
    bool is_pair = strchr(spelling, '/');
    EverestSceneLabel label = {.words = add_words(scene, spelling, (EverestPoint){}),
                               .kind = labels && !is_pair ? labels[transition->label].kind
                                                          : EVEREST_LABEL_PLAIN};
    everest_vec_push(&scene->labels, label);
    everest_vec_push(transitions, index);
  }
}

EverestScene *everest_outline_build_scene(const EverestOutline *self, const EverestPoint *positions,
                                          const EverestLabelOptions *options,
                                          EverestMeasureFunc measure, gpointer measure_data,
                                          EverestIds *transitions)
{
  EverestScene *scene = everest_scene_new();
  for (guint32 state = 0; state < self->states.len; state++) {
    EverestWords words = add_words(scene, everest_outline_get_name(self, state), positions[state]);
    everest_vec_push(&scene->nodes,
                     (EverestSceneNode){.words = words, .state = state, .level = EVEREST_NONE});
  }
  add_edges(self, scene, options, transitions);
  scene->about.initial = self->initial;
  scene->about.shown_states = scene->about.model_states = (guint32)self->states.len;
  everest_scene_measure(scene, measure, measure_data);
  everest_scene_route_directly(scene);
  everest_scene_place_entry(scene);
  return scene;
}

static bool is_free(const EverestPoint *positions, gsize count, EverestPoint point)
{
  for (gsize i = 0; i < count; i++)
    if (fabs(positions[i].x - point.x) < MIN_DISTANCE &&
        fabs(positions[i].y - point.y) < MIN_DISTANCE)
      return false;
  return true;
}

EverestPoint everest_find_free_position(const EverestPoint *positions, gsize count,
                                        EverestPoint origin)
{
  for (int radius = 0;; radius++)
    for (int i = 0; i <= 2 * radius; i++) {
      /* The right and bottom sides of a square that grows from `origin`. */
      int column = i % 2 ? i / 2 : radius;
      int row = i % 2 ? radius : i / 2;
      EverestPoint point = {origin.x + column * GRID_STEP, origin.y + row * GRID_STEP};
      if (is_free(positions, count, point))
        return point;
    }
}

void everest_outline_complete_positions(const EverestOutline *self, EverestPoint *positions)
{
  for (guint32 state = 0; state < self->states.len; state++) {
    if (!isnan(positions[state].x))
      continue;
    EverestPoint origin = {MIN_DISTANCE, MIN_DISTANCE};
    for (gsize i = self->transitions.len; i-- > 0;) {
      const EverestOutlineTransition *transition = &self->transitions.data[i];
      guint32 other = transition->source == state ? transition->target : transition->source;
      if ((transition->source == state || transition->target == state) &&
          !isnan(positions[other].x))
        origin = positions[other];
    }
    positions[state] = everest_find_free_position(positions, self->states.len, origin);
  }
}
