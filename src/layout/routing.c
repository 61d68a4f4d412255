#include "layout/routing.h"

#include "base/intern.h"
#include "layout/geometry.h"
#include "layout/plain.h"

#include <math.h>

constexpr gsize MAX_DRAG_SEARCHES = 24; /* a drag event is handled on the main thread */
constexpr double DIRECT_LOOP_REACH = 30;
constexpr double DIRECT_BEND = 0.3;
constexpr int GRID_SIDE = 64; /* buckets; coordinates wrap around */
constexpr double CELL_SIZE = 128;
constexpr int LINE_SAMPLES = 16;
constexpr double MIN_OPPOSITE_DISTANCE = 7;
constexpr int MAX_SPREAD_ROUNDS = 8;
constexpr double SPREAD_FACTOR = 1.2;
constexpr double MAX_AREA_FRACTION = 0.12; /* of a scene that labels cover before the first round */
constexpr double FOCUS_LABEL_DISTANCE = 170;

/* Costs are in square pixels of overlap with a label. */
constexpr double DIMMED_WEIGHT = 0.004;
constexpr double LINE_WEIGHT = 0.25;
constexpr double CROSSED_BOX_WEIGHT = 0.8;
constexpr double OFF_CENTRE_COST = 25;
constexpr double OVERLAP_PENALTY = 2000;
constexpr double DETOUR_COST = 0.9; /* for each pixel of bend */

typedef struct {
  EverestBox box;
  double weight; /* below 1 for what a label may cover */
} Obstacle;

/* A spatial hash. */
typedef struct {
  EVEREST_VEC(Obstacle) buckets[GRID_SIDE * GRID_SIDE];
} Obstacles;

static void free_obstacles(Obstacles *self)
{
  for (gsize i = 0; i < G_N_ELEMENTS(self->buckets); i++)
    everest_vec_clear(&self->buckets[i]);
  g_free(self);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Obstacles, free_obstacles)

typedef struct {
  guint left, top, columns, count;
} CellRange;

static CellRange find_cells(EverestBox box)
{
  double left = floor((box.x - box.width / 2) / CELL_SIZE);
  double top = floor((box.y - box.height / 2) / CELL_SIZE);
  guint columns = (guint)fmin(GRID_SIDE, floor((box.x + box.width / 2) / CELL_SIZE) - left + 1);
  guint rows = (guint)fmin(GRID_SIDE, floor((box.y + box.height / 2) / CELL_SIZE) - top + 1);
  return (CellRange){(guint)(gint64)left, (guint)(gint64)top, columns, columns * rows};
}

static guint get_bucket(CellRange range, guint index)
{
  return (range.top + index / range.columns) % GRID_SIDE * GRID_SIDE +
         (range.left + index % range.columns) % GRID_SIDE;
}

static void add_obstacle(Obstacles *self, EverestBox box, double weight)
{
  CellRange range = find_cells(box);
  for (guint i = 0; i < range.count; i++) {
    guint bucket = get_bucket(range, i);
    everest_vec_push(&self->buckets[bucket], (Obstacle){box, weight});
  }
}

/* Adds `penalty` for each obstacle of full weight that `box` overlaps. */
static double compute_cost(const Obstacles *self, EverestBox box, double penalty)
{
  double cost = 0;
  CellRange range = find_cells(box);
  for (guint i = 0; i < range.count; i++) {
    guint bucket = get_bucket(range, i);
    for (gsize j = 0; j < self->buckets[bucket].len; j++) {
      const Obstacle *obstacle = &self->buckets[bucket].data[j];
      double area = everest_box_overlap(box, obstacle->box);
      cost += area * obstacle->weight + (area > 0 && obstacle->weight >= 1 ? penalty : 0);
    }
  }
  return cost;
}

static Obstacles *index_nodes(const EverestScene *scene)
{
  Obstacles *self = g_new0(Obstacles, 1);
  for (gsize i = 0; i < scene->nodes.len; i++) {
    const EverestWords *words = &scene->nodes.data[i].words;
    add_obstacle(self, words->box, words->dimmed ? 4 * DIMMED_WEIGHT : 1);
  }
  return self;
}

static EverestBox sample_line(const EverestScene *scene, const EverestSceneEdge *edge, int sample)
{
  EverestPoint point = everest_scene_edge_point(scene, edge, (double)sample / LINE_SAMPLES);
  return (EverestBox){point.x, point.y, 8, 8};
}

static void add_edge_obstacles(Obstacles *self, const EverestScene *scene,
                               const EverestSceneEdge *edge)
{
  bool is_dimmed = everest_scene_labels(scene, edge)->words.dimmed;
  add_obstacle(self, everest_scene_label_block(scene, edge), is_dimmed ? DIMMED_WEIGHT : 1);
  for (int i = 1; edge->focus_role && i < LINE_SAMPLES; i++)
    add_obstacle(self, sample_line(scene, edge, i), LINE_WEIGHT);
}

typedef struct {
  EverestScene *scene;
  EverestSceneEdge *edge;
  const Obstacles *obstacles;
  double best_cost;
  EverestSceneEdge best_edge;
  EverestPoint best_centre;
} Search;

static double compute_line_cost(const Search *self)
{
  double cost = 0;
  for (int i = 2; i < LINE_SAMPLES - 1; i++)
    cost += compute_cost(self->obstacles, sample_line(self->scene, self->edge, i), 0);
  return cost * CROSSED_BOX_WEIGHT;
}

static void try_label_position(Search *self, EverestPoint centre, double base_cost)
{
  if (base_cost >= self->best_cost)
    return;
  EverestBox block = everest_scene_label_block(self->scene, self->edge);
  /* The margin keeps arrowheads visible. */
  EverestBox box = {centre.x, centre.y, block.width + 2, block.height + 2};
  EverestBox tip = {self->edge->tip.x, self->edge->tip.y, 24, 24};
  double cost = base_cost + compute_cost(self->obstacles, box, OVERLAP_PENALTY) +
                everest_box_overlap(box, tip);
  if (cost < self->best_cost) {
    self->best_cost = cost;
    self->best_edge = *self->edge;
    self->best_centre = centre;
  }
}

/* Tries positions along the current curve. A focused edge prefers one near the focused node. */
static void try_curve(Search *self, double base_cost)
{
  const EverestScene *scene = self->scene;
  double end_offset = everest_scene_label_block(scene, self->edge).width * 0.42;
  for (int i = 2; i < LINE_SAMPLES - 1; i++) {
    EverestBox at = sample_line(scene, self->edge, i);
    double cost = base_cost + abs(i - LINE_SAMPLES / 2);
    if (self->edge->focus_role) {
      EverestBox focus = scene->nodes.data[scene->about.focus].words.box;
      cost += 0.6 * fmax(0, hypot(at.x - focus.x, at.y - focus.y) - FOCUS_LABEL_DISTANCE);
    }
    try_label_position(self, (EverestPoint){at.x, at.y}, cost);
    /* A focused label has a frame, so it may also touch its line with one end. */
    for (int side = -1; self->edge->focus_role && side <= 1; side += 2)
      try_label_position(self, (EverestPoint){at.x + side * end_offset, at.y},
                         cost + OFF_CENTRE_COST);
  }
}

static void try_loops(Search *self)
{
  static const double REACHES[] = {30, 70, 130, 220, 340, 480};
  for (gsize i = 0; i < G_N_ELEMENTS(REACHES); i++)
    for (int step = 0; step < 8; step++) {
      double angle = step * G_PI / 4;
      everest_scene_route_loop(self->scene, self->edge, (EverestPoint){cos(angle), sin(angle)},
                               REACHES[i]);
      EverestBox block = everest_scene_label_block(self->scene, self->edge);
      try_label_position(self, (EverestPoint){block.x, block.y},
                         REACHES[i] + compute_line_cost(self));
    }
}

/* Whether the middle of `edge` lies on the line of `other`. */
static bool lines_coincide(const EverestScene *scene, const EverestSceneEdge *edge,
                           const EverestSceneEdge *other)
{
  return everest_scene_measure_distance_to_line(
             scene, other, everest_scene_edge_point(scene, edge, 0.5)) < MIN_OPPOSITE_DISTANCE;
}

/* Whether `edge` lies on a routed edge with the same ends, which has another mark. The edges of one
 * source are consecutive. */
static bool covers_parallel_edge(const EverestScene *scene, const EverestSceneEdge *edge)
{
  const EverestSceneEdge *other = edge;
  while (other > scene->edges.data && other[-1].from == edge->from)
    other--;
  for (; other < scene->edges.data + scene->edges.len && other->from == edge->from; other++)
    if (other != edge && other->to == edge->to && other->point_count && !other->needs_routing &&
        lines_coincide(scene, edge, other))
      return true;
  return false;
}

/* An edge with an opposite edge is never straight. Left and right bends differ in size, so the two
 * edges never coincide. */
static void try_bends(Search *self, bool has_opposite)
{
  static const double BENDS[] = {0,   28,   -46, 64,   -90, 120,  -155,
                                 190, -235, 280, -340, 400, -480, 560};
  EverestBox from = self->scene->nodes.data[self->edge->from].words.box;
  EverestBox to = self->scene->nodes.data[self->edge->to].words.box;
  EverestPoint a = everest_ellipse_border(from, (EverestPoint){to.x, to.y}, 0);
  EverestPoint b = everest_ellipse_border(to, (EverestPoint){from.x, from.y}, 0);
  double step = fmax(1, hypot(b.x - a.x, b.y - a.y) / 3);
  for (gsize i = 0; i < G_N_ELEMENTS(BENDS); i++) {
    double detour = DETOUR_COST * fabs(BENDS[i]) + 10;
    if ((has_opposite && BENDS[i] == 0) || detour >= self->best_cost)
      continue;
    everest_scene_route_link(self->scene, self->edge, BENDS[i] / step);
    if (!covers_parallel_edge(self->scene, self->edge) ||
        (i + 1 == G_N_ELEMENTS(BENDS) && isinf(self->best_cost)))
      try_curve(self, detour + compute_line_cost(self));
  }
}

static void route_edge(EverestScene *scene, EverestSceneEdge *edge, const Obstacles *obstacles,
                       bool has_opposite)
{
  Search search = {scene, edge, obstacles, .best_cost = INFINITY, .best_edge = *edge};
  if (edge->from == edge->to) {
    try_loops(&search);
  } else {
    if (edge->point_count && !covers_parallel_edge(scene, edge))
      try_curve(&search, compute_line_cost(&search));
    try_bends(&search, has_opposite);
  }
  *edge = search.best_edge;
  edge->needs_routing = false;
  everest_scene_place_labels(scene, edge, search.best_centre);
}

/* The id of everest_key(from, to) is the index of that edge. */
static EverestKeyTable index_edges(const EverestScene *scene)
{
  EverestKeyTable table = {};
  for (guint32 i = 0; i < scene->edges.len; i++) {
    const EverestSceneEdge *edge = &scene->edges.data[i];
    /* A duplicate gets a key that no lookup uses. */
    if (everest_key_table_add(&table, everest_key(edge->from, edge->to)) != i)
      everest_key_table_add(&table, everest_key(EVEREST_NONE, i));
  }
  return table;
}

static void copy_curve(EverestScene *self, EverestSceneEdge *edge, const EverestPoint *points,
                       EverestSceneEdge source)
{
  edge->first_point = (guint32)self->points.len;
  edge->point_count = source.point_count;
  edge->tip = source.tip;
  for (guint32 i = 0; i < source.point_count; i++)
    everest_vec_push(&self->points, points[source.first_point + i]);
}

/* Drops the points of rejected curves. */
static void compact_points(EverestScene *self)
{
  g_autofree EverestPoint *points = g_steal_pointer(&self->points.data);
  self->points.len = self->points.room = 0;
  for (gsize i = 0; i < self->edges.len; i++)
    copy_curve(self, &self->edges.data[i], points, self->edges.data[i]);
}

/* Routes `edge` in constant time, whatever it overlaps. */
static void route_directly(EverestScene *scene, EverestSceneEdge *edge, bool has_opposite)
{
  edge->needs_routing = false;
  if (edge->point_count)
    return;
  if (edge->from == edge->to) {
    everest_scene_route_loop(scene, edge, (EverestPoint){0, -1}, DIRECT_LOOP_REACH);
    return;
  }
  everest_scene_route_link(scene, edge, has_opposite ? DIRECT_BEND : 0);
  everest_scene_place_labels(scene, edge, everest_scene_edge_point(scene, edge, 0.5));
}

/* Searches a route for the first `max_searches` pending edges, and routes the others directly. */
static void route_pending(EverestScene *self, gsize max_searches)
{
  g_autoptr(Obstacles) obstacles = index_nodes(self);
  g_auto(EverestKeyTable) edges = index_edges(self);
  g_auto(EverestKeys) pending = {};
  everest_vec_reserve(&pending, self->edges.len);
  for (guint32 i = 0; i < self->edges.len; i++) {
    const EverestSceneEdge *edge = &self->edges.data[i];
    /* Outgoing edges of the focus choose first, those with many labels before the others. */
    guint32 priority = G_MAXUINT32;
    if (edge->focus_role == EVEREST_FOCUS_OUTGOING)
      priority -= edge->from == edge->to ? 1 : 1 + edge->label_count;
    if (edge->needs_routing)
      everest_vec_push(&pending, everest_key(priority, i));
    else
      add_edge_obstacles(obstacles, self, edge);
  }
  everest_sort_keys(pending.data, pending.len);
  for (gsize i = 0; i < pending.len; i++) {
    EverestSceneEdge *edge = &self->edges.data[everest_key_low(pending.data[i])];
    bool has_opposite =
        everest_key_table_find(&edges, everest_key(edge->to, edge->from)) != EVEREST_NONE;
    if (i < max_searches) {
      route_edge(self, edge, obstacles, has_opposite);
      add_edge_obstacles(obstacles, self, edge);
    } else {
      route_directly(self, edge, has_opposite);
    }
  }
  compact_points(self);
}

void everest_scene_route_pending(EverestScene *self)
{
  route_pending(self, G_MAXSIZE);
}

/* Returns false, and adds nothing, if the labels of `edge` overlap an obstacle. */
static bool try_add_labels(Obstacles *obstacles, const EverestScene *scene,
                           const EverestSceneEdge *edge)
{
  EverestBox block = everest_scene_label_block(scene, edge);
  if (compute_cost(obstacles, block, 1) >= 1)
    return false;
  add_obstacle(obstacles, block, 1);
  return true;
}

gsize everest_scene_count_overlaps(const EverestScene *self)
{
  g_autoptr(Obstacles) obstacles = index_nodes(self);
  gsize count = 0;
  for (gsize i = 0; i < self->edges.len; i++)
    count += !try_add_labels(obstacles, self, &self->edges.data[i]);
  return count;
}

void everest_scene_resolve_overlaps(EverestScene *self)
{
  g_autoptr(Obstacles) obstacles = index_nodes(self);
  g_auto(EverestKeyTable) edges = index_edges(self);
  for (guint32 i = 0; i < self->edges.len; i++) {
    EverestSceneEdge *edge = &self->edges.data[i];
    guint32 index = everest_key_table_find(&edges, everest_key(edge->to, edge->from));
    EverestSceneEdge *opposite =
        index > i && index != EVEREST_NONE ? &self->edges.data[index] : nullptr;
    if (opposite && edge->from != edge->to && edge->point_count && opposite->point_count &&
        lines_coincide(self, edge, opposite))
      edge->point_count = opposite->point_count = 0;
    edge->needs_routing = !edge->point_count ||
                          (edge->from != edge->to && covers_parallel_edge(self, edge)) ||
                          !try_add_labels(obstacles, self, edge);
  }
  everest_scene_route_pending(self);
}

static bool have_overlapping_nodes(const EverestScene *scene)
{
  for (gsize i = 0; i < scene->nodes.len; i++)
    for (gsize j = 0; j < i; j++)
      if (everest_box_overlap(scene->nodes.data[i].words.box, scene->nodes.data[j].words.box) > 0)
        return true;
  return false;
}

/* Returns the factor for the node positions that leaves enough free area for the labels. */
static double estimate_spread_factor(const EverestScene *scene)
{
  double label_area = 0;
  for (gsize i = 0; i < scene->edges.len; i++) {
    EverestBox block = everest_scene_label_block(scene, &scene->edges.data[i]);
    label_area += block.width * block.height;
  }
  EverestPoint low = {INFINITY, INFINITY};
  EverestPoint high = {-INFINITY, -INFINITY};
  for (gsize i = 0; i < scene->nodes.len; i++) {
    EverestBox box = scene->nodes.data[i].words.box;
    low = (EverestPoint){fmin(low.x, box.x), fmin(low.y, box.y)};
    high = (EverestPoint){fmax(high.x, box.x), fmax(high.y, box.y)};
  }
  double area = (high.x - low.x + CELL_SIZE) * (high.y - low.y + CELL_SIZE);
  return fmax(1, sqrt(label_area / MAX_AREA_FRACTION / area));
}

void everest_scene_spread_nodes(EverestScene *self, EverestBudget *budget)
{
  bool is_clear = false;
  for (int round = 0; round < MAX_SPREAD_ROUNDS && !is_clear; round++) {
    /* Grows faster in later rounds, which only crowded scenes reach. */
    double factor = round ? pow(SPREAD_FACTOR, (round + 1) >> 1) : estimate_spread_factor(self);
    for (gsize i = 0; i < self->nodes.len; i++) {
      self->nodes.data[i].words.box.x *= factor;
      self->nodes.data[i].words.box.y *= factor;
    }
    for (gsize i = 0; i < self->edges.len; i++) {
      self->edges.data[i].point_count = 0;
      self->edges.data[i].needs_routing = true;
    }
    everest_scene_route_pending(self);
    is_clear = !everest_scene_count_overlaps(self) && !have_overlapping_nodes(self);
    if (!everest_budget_check(budget, nullptr))
      break;
  }
  everest_scene_frame(self);
}

static bool copy_labels(EverestScene *self, const EverestSceneEdge *edge, const EverestScene *from,
                        const EverestSceneEdge *source)
{
  EverestSceneLabel *labels = everest_scene_labels(self, edge);
  const EverestSceneLabel *sources = everest_scene_labels(from, source);
  if (edge->label_count != source->label_count)
    return false;
  for (guint32 i = 0; i < edge->label_count; i++) {
    if (!g_str_equal(everest_scene_text(self, labels[i].words.shown),
                     everest_scene_text(from, sources[i].words.shown)))
      return false;
    labels[i].words.box = sources[i].words.box;
  }
  return true;
}

bool everest_scene_inherit_layout(EverestScene *self, const EverestScene *from)
{
  if (!everest_scene_has_same_states(self, from))
    return false;
  everest_scene_copy_node_layout(self, from);
  g_auto(EverestKeyTable) edges = index_edges(from);
  g_autofree bool *is_inherited = g_new0(bool, from->edges.len);
  for (gsize i = 0; i < self->edges.len; i++) {
    EverestSceneEdge *edge = &self->edges.data[i];
    guint32 index = everest_key_table_find(&edges, everest_key(edge->from, edge->to));
    /* Parallel edges each take their own curve. */
    while (index != EVEREST_NONE && (is_inherited[index] || from->edges.data[index].to != edge->to))
      index = index + 1 < from->edges.len && from->edges.data[index + 1].from == edge->from
                  ? index + 1
                  : EVEREST_NONE;
    if (index != EVEREST_NONE) {
      is_inherited[index] = true;
      copy_curve(self, edge, from->points.data, from->edges.data[index]);
    }
    edge->needs_routing =
        index == EVEREST_NONE || !copy_labels(self, edge, from, &from->edges.data[index]);
  }
  return true;
}

EverestScene *everest_scene_move_node(const EverestScene *self, guint32 node, EverestPoint delta)
{
  EverestScene *copy = everest_scene_copy(self);
  EverestBox *box = &copy->nodes.data[node].words.box;
  box->x += delta.x;
  box->y += delta.y;
  for (gsize i = 0; i < copy->edges.len; i++) {
    EverestSceneEdge *edge = &copy->edges.data[i];
    if (edge->from == node || edge->to == node)
      edge->point_count = 0;
    edge->needs_routing =
        !edge->point_count || everest_box_overlap(*box, everest_scene_label_block(copy, edge)) > 0;
  }
  route_pending(copy, MAX_DRAG_SEARCHES);
  everest_scene_frame(copy);
  copy->about.has_moved_nodes = true;
  return copy;
}
