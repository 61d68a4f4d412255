#include "helpers/picture/nested-routing.h"

#include "layout/geometry.h"

#include <math.h>

constexpr int SAMPLE_COUNT = 32;
constexpr double COLLISION_COST = 8; /* for each pixel of the curve that lies in an obstacle */

typedef struct {
  EverestPoint points[4];
  EverestPoint contact; /* on the outline of the inner node */
} Extension;

static guint32 get_parent(const EverestScene *scene, guint32 node)
{
  return scene->regions.data[scene->nodes.data[node].region].owner;
}

static EverestNestedEnds find_ends(const EverestScene *scene, const EverestSceneEdge *edge)
{
  for (guint32 from = edge->from; from != EVEREST_NONE; from = get_parent(scene, from))
    for (guint32 to = edge->to; to != EVEREST_NONE; to = get_parent(scene, to))
      if (scene->nodes.data[from].region == scene->nodes.data[to].region)
        return (EverestNestedEnds){from, to};
  g_assert_not_reached(); /* every transition of a chart has a scope */
}

EverestNestedEnds *everest_nested_find_ends(const EverestScene *scene)
{
  EverestNestedEnds *ends = g_new(EverestNestedEnds, scene->edges.len);
  for (gsize i = 0; i < scene->edges.len; i++)
    ends[i] = find_ends(scene, &scene->edges.data[i]);
  return ends;
}

static EverestPoint move_point(EverestPoint point, EverestPoint direction, double distance)
{
  return (EverestPoint){point.x + direction.x * distance, point.y + direction.y * distance};
}

static bool contains_point(EverestBox box, EverestPoint point, double margin)
{
  return fabs(point.x - box.x) < box.width / 2 + margin &&
         fabs(point.y - box.y) < box.height / 2 + margin;
}

/* The boxes within `outer` that a curve to the node `inner` should avoid. */
static GArray *list_obstacles(const EverestScene *scene, guint32 inner, EverestBox outer)
{
  GArray *obstacles = g_array_new(FALSE, FALSE, sizeof(EverestBox));
  g_autofree bool *is_ancestor = g_new0(bool, scene->nodes.len);
  for (guint32 node = get_parent(scene, inner); node != EVEREST_NONE;
       node = get_parent(scene, node))
    is_ancestor[node] = true;
  for (gsize i = 0; i < scene->nodes.len + scene->labels.len; i++) {
    EverestBox box = i < scene->nodes.len ? scene->nodes.data[i].frame
                                          : scene->labels.data[i - scene->nodes.len].words.box;
    if (i < scene->nodes.len && is_ancestor[i]) {
      /* Only the middle of its title, where the name is. */
      const EverestWords *title = &scene->nodes.data[i].words;
      box = title->box;
      box.width = 0.6 * EVEREST_FONT_SIZE *
                  (double)g_utf8_strlen(everest_scene_text(scene, title->shown), -1);
    }
    if (everest_box_overlap(box, outer) > 0)
      g_array_append_val(obstacles, box);
  }
  return obstacles;
}

static double compute_cost(const Extension *self, const GArray *obstacles, EverestBox outer)
{
  EverestScene curve = {.points.data = (EverestPoint *)self->points};
  EverestPoint previous = self->points[0];
  double cost = 0;
  for (int i = 1; i <= SAMPLE_COUNT; i++) {
    EverestPoint point = everest_scene_edge_point(&curve, &(EverestSceneEdge){.point_count = 4},
                                                  (double)i / SAMPLE_COUNT);
    bool collides = !contains_point(outer, point, 0);
    for (guint k = 0; !collides && k < obstacles->len; k++)
      collides = contains_point(g_array_index(obstacles, EverestBox, k), point, 2);
    cost += hypot(point.x - previous.x, point.y - previous.y) * (collides ? COLLISION_COST : 1);
    previous = point;
  }
  return cost;
}

/* The cheapest of some curves that continue the line from `before` to `start`, and end `gap` short
 * of the node `inner`, which lies in the node `outer`. */
static Extension find_extension(const EverestScene *scene, EverestPoint before, EverestPoint start,
                                guint32 inner, guint32 outer, double gap)
{
  static const EverestPoint NORMALS[] = {{0, -1}, {0, 1}, {-1, 0}, {1, 0}};
  static const double TANGENT_LENGTHS[] = {0.35, 0.15, 0.7, 1.1};
  const EverestSceneNode *node = &scene->nodes.data[inner];
  EverestBox box = node->frame, bounds = scene->nodes.data[outer].frame;
  g_autoptr(GArray) obstacles = list_obstacles(scene, inner, bounds);
  double angle = atan2(start.y - before.y, start.x - before.x), best_cost = INFINITY;
  Extension best = {};
  for (gsize side = 0; side < G_N_ELEMENTS(NORMALS); side++) {
    EverestPoint normal = NORMALS[side];
    /* Off the middle of the side, where Graphviz's own edges end. */
    double offset = node->shape == EVEREST_SHAPE_STATE ? 0.25 : 0;
    Extension candidate = {
        .contact = {box.x +
                        box.width * (normal.x ? normal.x / 2 : copysign(offset, start.x - box.x)),
                    box.y + box.height *
                                (normal.y ? normal.y / 2 : copysign(offset / 2, start.y - box.y))}};
    EverestPoint end = move_point(candidate.contact, normal, gap);
    double distance = hypot(end.x - start.x, end.y - start.y);
    for (gsize i = 0; i < G_N_ELEMENTS(TANGENT_LENGTHS); i++)
      for (gsize k = 0; k < G_N_ELEMENTS(TANGENT_LENGTHS); k++) {
        candidate.points[0] = start;
        candidate.points[1] = move_point(start, (EverestPoint){cos(angle), sin(angle)},
                                         distance * TANGENT_LENGTHS[i]);
        candidate.points[2] = move_point(end, normal, distance * TANGENT_LENGTHS[k]);
        candidate.points[3] = end;
        double cost = compute_cost(&candidate, obstacles, bounds);
        /* Earlier candidates are smoother. */
        if (cost < 0.93 * best_cost) {
          best_cost = cost;
          best = candidate;
        }
      }
  }
  return best;
}

static void extend_edge(EverestScene *scene, EverestSceneEdge *edge, EverestNestedEnds ends)
{
  guint32 count = edge->point_count;
  g_autofree EverestPoint *points =
      g_memdup2(scene->points.data + edge->first_point, count * sizeof *points);
  edge->first_point = (guint32)scene->points.len;
  if (ends.from != edge->from) {
    Extension tail = find_extension(scene, points[1], points[0], edge->from, ends.from, 0);
    for (int i = 3; i > 0; i--)
      everest_vec_push(&scene->points, tail.points[i]);
  }
  for (guint32 i = 0; i < count; i++)
    everest_vec_push(&scene->points, points[i]);
  if (ends.to != edge->to) {
    Extension head = find_extension(scene, points[count - 2], points[count - 1], edge->to, ends.to,
                                    EVEREST_ARROW_LENGTH);
    for (int i = 1; i < 4; i++)
      everest_vec_push(&scene->points, head.points[i]);
    edge->tip = head.contact;
  }
  edge->point_count = (guint32)scene->points.len - edge->first_point;
}

void everest_nested_extend_edges(EverestScene *scene, const EverestNestedEnds *ends)
{
  for (gsize i = 0; i < scene->edges.len; i++) {
    EverestSceneEdge *edge = &scene->edges.data[i];
    if (ends[i].from != edge->from || ends[i].to != edge->to)
      extend_edge(scene, edge, ends[i]);
  }
}
