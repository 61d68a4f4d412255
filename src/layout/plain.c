#include "layout/plain.h"

#include "layout/geometry.h"
#include "layout/routing.h"

#include <math.h>

constexpr int LOOP_REACH = 30;
constexpr int CELL_GAP = 70;
/* Avoiding overlaps takes quadratic time, and direct routing runs on every keystroke. */
constexpr gsize MAX_DIRECT_OBSTACLES = 200;

static EverestPoint centre_of(EverestBox box)
{
  return (EverestPoint){box.x, box.y};
}

static void set_curve(EverestScene *self, EverestSceneEdge *edge, EverestPoint leaving,
                      EverestPoint arriving)
{
  EverestBox from = self->nodes.data[edge->from].words.box;
  EverestBox to = self->nodes.data[edge->to].words.box;
  edge->first_point = (guint32)self->points.len;
  edge->point_count = 4;
  edge->tip = everest_ellipse_border(to, arriving, 0);
  everest_vec_push(&self->points, everest_ellipse_border(from, leaving, 0));
  everest_vec_push(&self->points, leaving);
  everest_vec_push(&self->points, arriving);
  everest_vec_push(&self->points, everest_ellipse_border(to, arriving, EVEREST_ARROW_LENGTH));
}

void everest_scene_route_loop(EverestScene *self, EverestSceneEdge *edge, EverestPoint direction,
                              double reach)
{
  EverestBox box = self->nodes.data[edge->from].words.box;
  EverestPoint apex = {box.x + direction.x * (box.width / 2 + reach),
                       box.y + direction.y * (box.height / 2 + reach)};
  EverestPoint spread = {-direction.y * LOOP_REACH * 0.7, direction.x * LOOP_REACH * 0.7};
  set_curve(self, edge, (EverestPoint){apex.x - spread.x, apex.y - spread.y},
            (EverestPoint){apex.x + spread.x, apex.y + spread.y});
  EverestBox block = everest_scene_label_block(self, edge);
  /* The curve reaches three quarters of the way to its control points. */
  double retreat = (reach - LOOP_REACH) / 4 + 4;
  double scale = 1 / fmax(fabs(direction.x), fabs(direction.y));
  everest_scene_place_labels(
      self, edge,
      (EverestPoint){apex.x + direction.x * (scale * block.width / 2 - retreat),
                     apex.y + direction.y * (scale * block.height / 2 - retreat)});
}

/* The axis direction with the largest angle to every other edge at `node`. */
static EverestPoint choose_loop_direction(const EverestScene *self, guint32 node)
{
  static const EverestPoint DIRECTIONS[] = {{0, -1}, {1, 0}, {0, 1}, {-1, 0}};
  EverestBox box = self->nodes.data[node].words.box;
  /* The initial state's arrow comes from the left. */
  double cosines[] = {0, 0, 0, node == self->about.initial};
  for (gsize i = 0; i < self->edges.len; i++) {
    const EverestSceneEdge *edge = &self->edges.data[i];
    if ((edge->from == node) == (edge->to == node))
      continue;
    EverestBox other = self->nodes.data[edge->from == node ? edge->to : edge->from].words.box;
    double angle = atan2(other.y - box.y, other.x - box.x);
    for (gsize j = 0; j < G_N_ELEMENTS(DIRECTIONS); j++)
      cosines[j] = fmax(cosines[j], DIRECTIONS[j].x * cos(angle) + DIRECTIONS[j].y * sin(angle));
  }
  gsize best = 0;
  for (gsize j = 1; j < G_N_ELEMENTS(DIRECTIONS); j++)
    best = cosines[j] < cosines[best] - 0.1 ? j : best;
  return DIRECTIONS[best];
}

static double choose_direct_curvature(const EverestScene *self, const EverestSceneEdge *edge)
{
  EverestBox from = self->nodes.data[edge->from].words.box;
  EverestBox to = self->nodes.data[edge->to].words.box;
  double length = fmax(1, hypot(to.x - from.x, to.y - from.y));
  EverestPoint unit = {(to.x - from.x) / length, (to.y - from.y) / length};
  bool has_opposite = false;
  for (gsize i = 0; i < self->edges.len && !has_opposite; i++)
    has_opposite = self->edges.data[i].from == edge->to && self->edges.data[i].to == edge->from;
  for (guint32 node = 0; node < self->nodes.len; node++) {
    EverestBox box = self->nodes.data[node].words.box;
    double along = (box.x - from.x) * unit.x + (box.y - from.y) * unit.y;
    double across = (box.x - from.x) * unit.y - (box.y - from.y) * unit.x;
    if (node != edge->from && node != edge->to && along > 0 && along < length &&
        fabs(across) < box.height)
      return fmin(0.9, 300 / length) * (across > box.height * 0.6 && !has_opposite ? -1 : 1);
  }
  return has_opposite ? fmin(0.7, 100 / length) : 0;
}

/* An edge bends to its left, so that opposite ones part and none runs along a row. Levels have no
 * opposite edges, and there only those that pass a node need to bend. */
static double curvature(const EverestScene *self, const EverestSceneEdge *edge)
{
  const EverestSceneNode *from = &self->nodes.data[edge->from];
  const EverestSceneNode *to = &self->nodes.data[edge->to];
  if (from->level == EVEREST_NONE)
    return 0.4;
  if (from->level != to->level || to->state == from->state + 1)
    return 0;
  return MIN(0.9, 200 / fabs(to->words.box.x - from->words.box.x));
}

void everest_scene_route_link(EverestScene *self, EverestSceneEdge *edge, double bend_factor)
{
  EverestBox from = self->nodes.data[edge->from].words.box;
  EverestBox to = self->nodes.data[edge->to].words.box;
  EverestPoint a = everest_ellipse_border(from, centre_of(to), 0);
  EverestPoint b = everest_ellipse_border(to, centre_of(from), 0);
  EverestPoint step = {(b.x - a.x) / 3, (b.y - a.y) / 3};
  EverestPoint bend = {step.y * bend_factor, -step.x * bend_factor};
  set_curve(self, edge, (EverestPoint){a.x + step.x + bend.x, a.y + step.y + bend.y},
            (EverestPoint){b.x - step.x + bend.x, b.y - step.y + bend.y});
}

typedef EVEREST_VEC(EverestBox) Boxes;

static void place_in_freest_spot(EverestScene *self, const EverestSceneEdge *edge,
                                 const Boxes *taken)
{
  static const double spots[] = {0.5, 0.4, 0.6, 0.3, 0.7, 0.2, 0.8};
  EverestBox block = everest_scene_label_block(self, edge);
  double least = INFINITY;
  for (gsize spot = 0; spot < G_N_ELEMENTS(spots) && least > 0; spot++) {
    EverestPoint centre = everest_scene_edge_point(self, edge, spots[spot]);
    EverestBox candidate = {centre.x, centre.y, block.width, block.height};
    double overlap = 0;
    for (gsize i = 0; i < taken->len; i++)
      overlap += everest_box_overlap(candidate, taken->data[i]);
    if (overlap < least) {
      least = overlap;
      everest_scene_place_labels(self, edge, centre);
    }
  }
}

static void route_edges(EverestScene *self, bool is_direct)
{
  Boxes taken = {0};
  self->points.len = 0;
  for (gsize i = 0; i < self->nodes.len; i++)
    everest_vec_push(&taken, self->nodes.data[i].words.box);
  /* Loops first: their labels have no choice of place. */
  for (int loops = TRUE; loops >= FALSE; loops--)
    for (gsize i = 0; i < self->edges.len; i++) {
      EverestSceneEdge *edge = &self->edges.data[i];
      if ((edge->from == edge->to) != loops)
        continue;
      if (loops) {
        everest_scene_route_loop(
            self, edge, is_direct ? choose_loop_direction(self, edge->from) : (EverestPoint){1, 0},
            LOOP_REACH);
      } else {
        everest_scene_route_link(self, edge,
                                 (is_direct ? choose_direct_curvature : curvature)(self, edge));
        place_in_freest_spot(self, edge, &taken);
      }
      if (!is_direct || taken.len < MAX_DIRECT_OBSTACLES)
        everest_vec_push(&taken, everest_scene_label_block(self, edge));
    }
  everest_vec_clear(&taken);
}

void everest_scene_route_directly(EverestScene *self)
{
  route_edges(self, true);
}

static EverestPoint estimate(const char *text, gpointer)
{
  double width = 0;
  for (; *text; text = g_utf8_next_char(text))
    width += EVEREST_FONT_SIZE * (g_unichar_iswide(g_utf8_get_char(text)) ? 1 : 0.66);
  double lines = MAX(1, ceil(width / EVEREST_WRAP_WIDTH));
  return (EverestPoint){MIN(width, EVEREST_WRAP_WIDTH), lines * EVEREST_FONT_SIZE * 1.25};
}

static EverestPoint cell_size(const EverestScene *self)
{
  EverestPoint node = {0};
  EverestPoint label = {0};
  for (gsize i = 0; i < self->nodes.len; i++) {
    node.x = MAX(node.x, self->nodes.data[i].words.box.width);
    node.y = MAX(node.y, self->nodes.data[i].words.box.height);
  }
  for (gsize i = 0; i < self->edges.len; i++) {
    EverestBox block = everest_scene_label_block(self, &self->edges.data[i]);
    label.x = MAX(label.x, block.width);
    label.y = MAX(label.y, block.height);
  }
  return (EverestPoint){node.x + label.x + CELL_GAP, node.y + label.y + CELL_GAP};
}

static void place_rows(EverestScene *self, EverestPoint cell)
{
  g_auto(EverestKeys) order = {0};
  everest_vec_reserve(&order, self->nodes.len);
  for (gsize i = 0; i < self->nodes.len; i++)
    if (!self->nodes.data[i].stub)
      everest_vec_push(&order, everest_key(self->nodes.data[i].level, self->nodes.data[i].state));
  order.len = everest_sort_keys(order.data, order.len);
  EverestPoint at = {0};
  for (gsize i = 0; i < order.len; i++) {
    if (i && everest_key_high(order.data[i]) != everest_key_high(order.data[i - 1]))
      at = (EverestPoint){0, at.y + cell.y};
    guint32 node = everest_scene_find_state(self, everest_key_low(order.data[i]));
    self->nodes.data[node].words.box.x = at.x;
    self->nodes.data[node].words.box.y = at.y;
    at.x += cell.x;
  }
}

void everest_scene_lay_out_levels(EverestScene *self)
{
  EverestPoint cell = cell_size(self);
  cell = (EverestPoint){cell.x + CELL_GAP / 3.0, cell.y};
  place_rows(self, cell);
  /* Other edges leave to the right, straight down, or down to the left. */
  for (gsize i = 0; i < self->edges.len; i++) {
    const EverestSceneNode *from = &self->nodes.data[self->edges.data[i].from];
    EverestSceneNode *to = &self->nodes.data[self->edges.data[i].to];
    if (to->stub) {
      to->words.box.x = from->words.box.x + cell.x * 0.5;
      to->words.box.y = from->words.box.y + cell.y * 0.36;
    }
  }
  route_edges(self, false);
  everest_scene_frame(self);
}

void everest_scene_lay_out_circle(EverestScene *self, double aspect)
{
  double radius = CELL_GAP * (1 + (double)self->nodes.len / G_PI / 1.5);
  for (gsize i = 0; i < self->nodes.len; i++) {
    double angle = G_PI + 2 * G_PI * (double)i / (double)self->nodes.len;
    self->nodes.data[i].words.box.x = radius * sqrt(aspect) * cos(angle);
    self->nodes.data[i].words.box.y = radius / sqrt(aspect) * sin(angle);
  }
  everest_scene_spread_nodes(self, nullptr);
}

void everest_scene_lay_out_plainly(EverestScene *self, EverestBudget *budget)
{
  everest_scene_measure(self, estimate, NULL);
  EverestPoint cell = cell_size(self);
  gsize columns = (gsize)ceil(sqrt((double)self->nodes.len));
  for (gsize i = 0; i < self->nodes.len; i++) {
    gsize row = i / columns;
    /* Staggered rows keep vertical edges off the nodes between their ends. */
    self->nodes.data[i].words.box.x = ((double)(i % columns) + (row % 2 ? 0.5 : 0)) * cell.x;
    self->nodes.data[i].words.box.y = (double)row * cell.y;
  }
  everest_scene_spread_nodes(self, budget);
  self->about.simplified = TRUE;
}
