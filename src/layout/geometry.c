#include "layout/geometry.h"

#include <math.h>

constexpr int NODE_SIZE = 34;
constexpr int DOT_SIZE = 10;
constexpr int MARK_ROOM = 6;
constexpr int LABEL_PADDING = 4;
constexpr int MARGIN = 12;
constexpr int ENTRY_LENGTH = 22;
constexpr int ENTRY_DIRECTIONS = 8;
constexpr int NEAR = 100; /* a label and a state that can be seen together */
constexpr int SAMPLES_PER_CURVE = 12;

static void size_node(EverestSceneNode *node, EverestPoint text)
{
  EverestBox *box = &node->words.box;
  box->height = MAX(NODE_SIZE, text.y * G_SQRT2 + 4);
  /* The ellipse through the text's corners. */
  box->width = MAX(box->height, (text.x + 8) / sqrt(1 - pow(text.y / box->height, 2)));
  if (node->transient)
    box->width = box->height = DOT_SIZE;
  if (node->stub) {
    box->width = text.x + 12;
    box->height = text.y + 8;
  } else if (node->mark != EVEREST_MARK_NONE) {
    box->width += MARK_ROOM;
    box->height += MARK_ROOM;
  }
}

void everest_scene_measure(EverestScene *self, EverestMeasureFunc measure, gpointer data)
{
  for (gsize i = 0; i < self->nodes.len; i++) {
    EverestSceneNode *node = &self->nodes.data[i];
    EverestPoint text = measure(everest_scene_text(self, node->words.shown), data);
    if (node->counter) {
      EverestPoint counter = measure(everest_scene_text(self, node->counter), data);
      /* The corners of a line of text are empty, so the ellipse may cut them. */
      text = (EverestPoint){MAX(text.x, counter.x - 8), text.y + counter.y - 2};
    }
    size_node(node, text);
  }
  for (gsize i = 0; i < self->legend.len; i++) {
    EverestWords *words = &self->legend.data[i];
    EverestPoint text = measure(everest_scene_text(self, words->shown), data);
    words->box = (EverestBox){.width = text.x, .height = text.y + 2};
  }
  for (gsize i = 0; i < self->labels.len; i++) {
    EverestWords *words = &self->labels.data[i].words;
    EverestPoint text = measure(everest_scene_text(self, words->shown), data);
    words->box.width = text.x + 2 * LABEL_PADDING;
    /* More room sets a label that wraps apart from its neighbours. */
    words->box.height = text.y + (text.y > 2 * EVEREST_FONT_SIZE ? 12 : 2);
    if (!*everest_scene_text(self, words->shown))
      words->box.width = words->box.height = 0;
  }
}

EverestBox everest_scene_label_block(const EverestScene *self, const EverestSceneEdge *edge)
{
  const EverestSceneLabel *labels = everest_scene_labels(self, edge);
  EverestBox block = {.x = labels->words.box.x};
  for (guint32 i = 0; i < edge->label_count; i++) {
    block.width = MAX(block.width, labels[i].words.box.width);
    block.height += labels[i].words.box.height;
  }
  block.y = labels->words.box.y + (block.height - labels->words.box.height) / 2;
  return block;
}

void everest_scene_place_labels(EverestScene *self, const EverestSceneEdge *edge,
                                EverestPoint centre)
{
  double top = centre.y - everest_scene_label_block(self, edge).height / 2;
  for (guint32 i = 0; i < edge->label_count; i++) {
    EverestBox *box = &everest_scene_labels(self, edge)[i].words.box;
    box->x = centre.x;
    box->y = top + box->height / 2;
    top += box->height;
  }
}

EverestPoint everest_scene_edge_point(const EverestScene *self, const EverestSceneEdge *edge,
                                      double along)
{
  guint32 curves = edge->point_count / 3;
  guint32 curve = MIN((guint32)(along * curves), curves - 1);
  const EverestPoint *p = self->points.data + edge->first_point + 3 * curve;
  double t = along * curves - curve;
  double u = 1 - t;
  double weights[] = {u * u * u, 3 * u * u * t, 3 * u * t * t, t * t * t};
  EverestPoint point = {0};
  for (gsize i = 0; i < G_N_ELEMENTS(weights); i++) {
    point.x += weights[i] * p[i].x;
    point.y += weights[i] * p[i].y;
  }
  return point;
}

EverestPoint everest_ellipse_border(EverestBox box, EverestPoint towards, double gap)
{
  double angle = atan2(towards.y - box.y, towards.x - box.x);
  double radius = gap + 1 / hypot(2 * cos(angle) / box.width, 2 * sin(angle) / box.height);
  return (EverestPoint){box.x + radius * cos(angle), box.y + radius * sin(angle)};
}

double everest_box_overlap(EverestBox a, EverestBox b)
{
  double across = MIN((a.width + b.width) / 2 - fabs(a.x - b.x), MIN(a.width, b.width));
  double down = MIN((a.height + b.height) / 2 - fabs(a.y - b.y), MIN(a.height, b.height));
  return across > 0 && down > 0 ? across * down : 0;
}

static double distance_to_box(EverestBox box, EverestPoint point)
{
  return hypot(MAX(0, fabs(point.x - box.x) - box.width / 2),
               MAX(0, fabs(point.y - box.y) - box.height / 2));
}

static double squared_distance_to_segment(EverestPoint a, EverestPoint b, EverestPoint point)
{
  double dx = b.x - a.x;
  double dy = b.y - a.y;
  double along = ((point.x - a.x) * dx + (point.y - a.y) * dy) / MAX(dx * dx + dy * dy, 1e-9);
  along = CLAMP(along, 0, 1);
  return pow(a.x + along * dx - point.x, 2) + pow(a.y + along * dy - point.y, 2);
}

double everest_scene_measure_distance_to_line(const EverestScene *self,
                                              const EverestSceneEdge *edge, EverestPoint point)
{
  guint samples = edge->point_count / 3 * SAMPLES_PER_CURVE;
  EverestPoint last = edge->tip;
  double least = INFINITY;
  for (guint i = 0; i <= samples; i++) {
    EverestPoint next = everest_scene_edge_point(self, edge, 1 - (double)i / samples);
    least = fmin(least, squared_distance_to_segment(last, next, point));
    last = next;
  }
  return sqrt(least);
}

static double distance_to_edge(const EverestScene *self, const EverestSceneEdge *edge,
                               EverestPoint point)
{
  return fmin(everest_scene_measure_distance_to_line(self, edge, point),
              distance_to_box(everest_scene_label_block(self, edge), point));
}

static double clearance(const EverestScene *self, EverestPoint point)
{
  double least = INFINITY;
  for (gsize i = 0; i < self->edges.len; i++)
    least = fmin(least, distance_to_edge(self, &self->edges.data[i], point));
  for (gsize i = 0; i < self->nodes.len; i++)
    if (i != self->about.initial)
      least = fmin(least, distance_to_box(self->nodes.data[i].words.box, point));
  return least;
}

/* From the left if there is room, else from the side that has most. */
void everest_scene_place_entry(EverestScene *self)
{
  if (self->about.initial == EVEREST_NONE)
    return;
  EverestBox box = self->nodes.data[self->about.initial].words.box;
  double best = -1;
  for (int i = 0; i < ENTRY_DIRECTIONS && best < ENTRY_LENGTH / 2.0; i++) {
    double angle = G_PI + 2 * G_PI * i / ENTRY_DIRECTIONS;
    EverestPoint towards = {box.x + cos(angle), box.y + sin(angle)};
    EverestPoint tail = everest_ellipse_border(box, towards, ENTRY_LENGTH);
    double room = fmin(clearance(self, tail),
                       clearance(self, everest_ellipse_border(box, towards, ENTRY_LENGTH / 3.0)));
    if (room > best) {
      best = room;
      self->about.entry = tail;
    }
  }
}

typedef struct {
  double left, top, right, bottom;
} Bounds;

static void include(Bounds *bounds, EverestBox box)
{
  bounds->left = MIN(bounds->left, box.x - box.width / 2);
  bounds->right = MAX(bounds->right, box.x + box.width / 2);
  bounds->top = MIN(bounds->top, box.y - box.height / 2);
  bounds->bottom = MAX(bounds->bottom, box.y + box.height / 2);
}

static Bounds find_bounds(const EverestScene *self)
{
  Bounds bounds = {INFINITY, INFINITY, -INFINITY, -INFINITY};
  for (gsize i = 0; i < self->nodes.len; i++)
    include(&bounds, self->nodes.data[i].words.box);
  for (gsize i = 0; i < self->edges.len; i++) {
    const EverestSceneEdge *edge = &self->edges.data[i];
    guint samples = edge->point_count / 3 * SAMPLES_PER_CURVE;
    include(&bounds, everest_scene_label_block(self, edge));
    for (guint sample = 0; sample <= samples; sample++) {
      EverestPoint point = everest_scene_edge_point(self, edge, (double)sample / samples);
      include(&bounds, (EverestBox){point.x, point.y, 0, 0});
    }
  }
  if (self->about.initial != EVEREST_NONE)
    include(&bounds, (EverestBox){self->about.entry.x, self->about.entry.y, 0, 0});
  return bounds;
}

static EverestBox convert_bounds(Bounds bounds, double margin)
{
  return (EverestBox){(bounds.left + bounds.right) / 2, (bounds.top + bounds.bottom) / 2,
                      bounds.right - bounds.left + 2 * margin,
                      bounds.bottom - bounds.top + 2 * margin};
}

EverestBox everest_scene_get_bounds(const EverestScene *self)
{
  return convert_bounds(find_bounds(self), 0);
}

void everest_scene_frame(EverestScene *self)
{
  everest_scene_place_entry(self);
  Bounds bounds = find_bounds(self);
  EverestPoint by = {MARGIN - bounds.left, MARGIN - bounds.top};
  for (gsize i = 0; i < self->nodes.len; i++)
    EVEREST_TRANSLATE(self->nodes.data[i].words.box, by);
  for (gsize i = 0; i < self->labels.len; i++)
    EVEREST_TRANSLATE(self->labels.data[i].words.box, by);
  for (gsize i = 0; i < self->edges.len; i++)
    EVEREST_TRANSLATE(self->edges.data[i].tip, by);
  for (gsize i = 0; i < self->points.len; i++)
    EVEREST_TRANSLATE(self->points.data[i], by);
  EVEREST_TRANSLATE(self->about.entry, by);
  EVEREST_TRANSLATE(self->about.origin, by);
  self->about.width = bounds.right - bounds.left + 2 * MARGIN;
  self->about.height = bounds.bottom - bounds.top + 2 * MARGIN;
}

static gboolean same_shape(const EverestScene *a, const EverestScene *b)
{
  gboolean same = everest_scene_has_same_states(a, b) && a->edges.len == b->edges.len &&
                  a->labels.len == b->labels.len && a->legend.len == b->legend.len &&
                  a->texts.len == b->texts.len &&
                  memcmp(a->texts.data, b->texts.data, a->texts.len) == 0;
  for (gsize i = 0; same && i < a->edges.len; i++)
    same = a->edges.data[i].from == b->edges.data[i].from &&
           a->edges.data[i].to == b->edges.data[i].to &&
           a->edges.data[i].label_count == b->edges.data[i].label_count;
  return same;
}

void everest_scene_copy_node_layout(EverestScene *self, const EverestScene *from)
{
  self->about.layout_id = from->about.layout_id;
  self->about.origin = from->about.origin;
  self->about.simplified = from->about.simplified;
  self->about.has_moved_nodes = from->about.has_moved_nodes;
  for (gsize i = 0; i < self->nodes.len; i++)
    self->nodes.data[i].words.box = from->nodes.data[i].words.box;
}

void everest_scene_attach_legend(EverestScene *self)
{
  double column_width = 0;
  double total_height = 0;
  for (gsize i = 0; i < self->legend.len; i++) {
    column_width = MAX(column_width, self->legend.data[i].box.width + 2 * MARGIN);
    total_height += self->legend.data[i].box.height;
  }
  if (!self->legend.len)
    return;
  double column_height = total_height / MAX(1, floor(self->about.width / column_width));
  EverestPoint corner = {MARGIN, 0};
  double height = 0;
  for (gsize i = 0; i < self->legend.len; i++) {
    EverestBox *box = &self->legend.data[i].box;
    if (corner.y >= column_height)
      corner = (EverestPoint){corner.x + column_width, 0};
    box->x = corner.x + box->width / 2;
    box->y = self->about.height + corner.y + box->height / 2;
    corner.y += box->height;
    height = MAX(height, corner.y);
  }
  self->about.width = MAX(self->about.width, column_width);
  self->about.height += height + MARGIN;
  self->about.shows_legend = TRUE;
}

gboolean everest_scene_adopt_layout(EverestScene *self, const EverestScene *from)
{
  if (!same_shape(self, from))
    return FALSE;
  everest_scene_copy_node_layout(self, from);
  self->about.entry = from->about.entry;
  self->about.width = from->about.width;
  self->about.height = from->about.height;
  self->points.len = 0;
  for (gsize i = 0; i < self->labels.len; i++)
    self->labels.data[i].words.box = from->labels.data[i].words.box;
  for (gsize i = 0; i < self->legend.len; i++)
    self->legend.data[i].box = from->legend.data[i].box;
  for (gsize i = 0; i < self->edges.len; i++) {
    EverestFocusRole role = self->edges.data[i].focus_role;
    self->edges.data[i] = from->edges.data[i];
    self->edges.data[i].focus_role = role;
  }
  for (gsize i = 0; i < from->points.len; i++)
    everest_vec_push(&self->points, from->points.data[i]);
  return TRUE;
}

EverestBox everest_scene_focus(const EverestScene *self)
{
  guint32 index =
      self->about.focus == EVEREST_NONE ? everest_scene_current_node(self) : self->about.focus;
  EverestBox node = self->nodes.data[index].words.box;
  Bounds bounds = {INFINITY, INFINITY, -INFINITY, -INFINITY};
  include(&bounds, node);
  for (gsize i = 0; i < self->labels.len; i++) {
    const EverestWords *label = &self->labels.data[i].words;
    bool is_relevant =
        self->about.focus == EVEREST_NONE ? label->light >= EVEREST_LIGHT_CURRENT : !label->dimmed;
    if (is_relevant && distance_to_box(label->box, (EverestPoint){node.x, node.y}) <=
                           NEAR * (self->about.focus == EVEREST_NONE ? 1 : 2))
      include(&bounds, label->box);
  }
  return convert_bounds(bounds, MARGIN);
}

guint32 everest_scene_node_at(const EverestScene *self, EverestPoint point)
{
  for (guint32 node = 0; node < self->nodes.len; node++)
    if (distance_to_box(self->nodes.data[node].words.box, point) <= 3)
      return node;
  return EVEREST_NONE;
}

guint32 everest_scene_edge_at(const EverestScene *self, EverestPoint point, double tolerance)
{
  guint32 nearest = EVEREST_NONE;
  for (guint32 i = 0; i < self->edges.len; i++) {
    const EverestSceneEdge *edge = &self->edges.data[i];
    /* A label wins over a line that passes under it, and anything wins over a dimmed edge. */
    double distance = distance_to_box(everest_scene_label_block(self, edge), point) > 0
                          ? distance_to_edge(self, edge, point)
                          : -1;
    if (everest_scene_labels(self, edge)->words.dimmed)
      distance = fmax(distance, 2);
    if (distance <= tolerance && everest_scene_label_shows(everest_scene_labels(self, edge))) {
      tolerance = distance;
      nearest = i;
    }
  }
  return nearest;
}

guint32 everest_scene_node_towards(const EverestScene *self, guint32 node, EverestPoint direction)
{
  EverestBox from = self->nodes.data[node].words.box;
  guint32 nearest = EVEREST_NONE;
  double least = INFINITY;
  for (guint32 other = 0; other < self->nodes.len; other++) {
    double dx = self->nodes.data[other].words.box.x - from.x;
    double dy = self->nodes.data[other].words.box.y - from.y;
    double ahead = dx * direction.x + dy * direction.y;
    double cost = ahead + 2 * fabs(dx * direction.y - dy * direction.x);
    if (ahead > 1 && cost < least) {
      least = cost;
      nearest = other;
    }
  }
  return nearest;
}
