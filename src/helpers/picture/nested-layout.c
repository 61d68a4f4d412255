#include "helpers/picture/nested-layout.h"

#include "helpers/picture/nested-routing.h"

#include <gvc.h>
#include <math.h>

constexpr double REGION_PADDING = 12;
constexpr double TEXT_PADDING = 10;
constexpr gsize MAX_THOROUGH_EDGES =
    120; /* above this, at most two layouts are tried, with little effort */
constexpr guint MAX_TUNED_REGIONS = 8; /* the first ones are also transposed one by one */

/* Each bit of a variant transposes one part of the layout. */
enum {
  OUTER_HORIZONTAL = 1, /* the layers of the outermost regions */
  INNER_HORIZONTAL = 2, /* those of the others */
  REGIONS_STACKED = 4,
  VARIANT_COUNT = 8,
};

typedef struct {
  EverestScene *scene;
  GVC_t *context;
  guint variant;
  guint transposed_regions; /* a bit for each region that differs from what `variant` says */
  EverestPoint *sizes;      /* by region */
  EverestPoint *origins;    /* by region: the offset of its coordinates from those around it */
  EverestNestedEnds *ends;  /* by edge */
} Layout;

static EverestPoint get_size(const EverestSceneNode *node, EverestPoint text)
{
  switch (node->shape) {
  case EVEREST_SHAPE_STATE:
  case EVEREST_SHAPE_COMPONENT:
    return (EverestPoint){MAX(text.x + 2 * TEXT_PADDING, 44), text.y + 14};
  case EVEREST_SHAPE_BAR:
    return (EverestPoint){44, 6};
  case EVEREST_SHAPE_INITIAL:
  case EVEREST_SHAPE_JUNCTION:
  case EVEREST_SHAPE_POINT:
    return (EverestPoint){13, 13};
  case EVEREST_SHAPE_FINAL:
    return (EverestPoint){19, 19};
  default:
    return (EverestPoint){26, 26};
  }
}

static void measure_scene(EverestScene *scene, EverestMeasureFunc measure, gpointer data)
{
  everest_scene_measure(scene, measure, data);
  for (gsize i = 0; i < scene->nodes.len; i++) {
    EverestSceneNode *node = &scene->nodes.data[i];
    EverestPoint size = get_size(node, measure(everest_scene_text(scene, node->words.shown), data));
    node->words.box = (EverestBox){0, 0, size.x, size.y};
  }
  for (gsize i = 0; i < scene->labels.len; i++)
    if (!*everest_scene_text(scene, scene->labels.data[i].words.shown))
      scene->labels.data[i].words.box = (EverestBox){};
}

static bool is_component(const EverestScene *scene, guint32 node)
{
  return node != EVEREST_NONE && scene->nodes.data[node].shape == EVEREST_SHAPE_COMPONENT;
}

static bool is_horizontal(const Layout *self, guint32 region)
{
  guint32 owner = self->scene->regions.data[region].owner;
  bool is_outer = owner == EVEREST_NONE || is_component(self->scene, owner);
  if (self->scene->about.direction != EVEREST_FLOW_AUTO)
    return self->scene->about.direction == EVEREST_FLOW_RIGHT;
  bool is_transposed = region < MAX_TUNED_REGIONS && self->transposed_regions >> region & 1;
  return (bool)(self->variant & (is_outer ? OUTER_HORIZONTAL : INNER_HORIZONTAL)) != is_transposed;
}

static bool lay_out_region(Layout *self, guint32 region);

/* Lays out the regions of `owner` in a grid whose top is at `top`, and grows `size` around it. */
static bool lay_out_regions(Layout *self, guint32 owner, double top, EverestPoint *size)
{
  EverestScene *scene = self->scene;
  g_auto(EverestIds) regions = {};
  for (guint32 i = 0; i < scene->regions.len; i++)
    if (scene->regions.data[i].owner == owner) {
      everest_vec_push(&regions, i);
      if (!lay_out_region(self, i))
        return false;
    }
  bool holds_components = owner == EVEREST_NONE && is_component(scene, 0);
  bool is_stacked = self->variant & REGIONS_STACKED;
  gsize column_count = is_stacked ? 1 : regions.len;
  if (holds_components && is_stacked)
    column_count = (gsize)sqrt((double)regions.len);
  EverestPoint corner = {0, top};
  for (gsize i = 0; i < regions.len; i++) {
    if (i % column_count == 0 && i)
      corner = (EverestPoint){0, size->y};
    EverestPoint extent = self->sizes[regions.data[i]];
    EverestPoint *origin = &self->origins[regions.data[i]];
    *origin = (EverestPoint){origin->x + corner.x, origin->y + corner.y};
    if (i && !holds_components)
      scene->regions.data[regions.data[i]].separator[0] = corner;
    *size = (EverestPoint){MAX(size->x, corner.x + extent.x), MAX(size->y, corner.y + extent.y)};
    corner.x += extent.x;
  }
  for (gsize i = 0; i < regions.len && !holds_components; i++) {
    EverestPoint *ends = scene->regions.data[regions.data[i]].separator;
    if (i)
      ends[1] =
          is_stacked ? (EverestPoint){size->x, ends[0].y} : (EverestPoint){ends[0].x, size->y};
    if (column_count == 1)
      self->origins[regions.data[i]].x += (size->x - self->sizes[regions.data[i]].x) / 2;
  }
  return true;
}

/* Sets the size of the node's frame. Its title and its text lie relative to the frame's corner. */
static bool size_node(Layout *self, guint32 index)
{
  EverestSceneNode *node = &self->scene->nodes.data[index];
  EverestBox *title = &node->words.box;
  if (node->shape == EVEREST_SHAPE_BAR && is_horizontal(self, node->region))
    *title = (EverestBox){0, 0, title->height, title->width};
  EverestPoint size = {title->width, title->height + (node->label_count ? 3 : 0)};
  for (guint32 i = 0; i < node->label_count; i++) {
    EverestBox *box = &self->scene->labels.data[node->first_label + i].words.box;
    box->x = (box->width + TEXT_PADDING) / 2;
    box->y = size.y + box->height / 2;
    size = (EverestPoint){MAX(size.x, box->width + TEXT_PADDING), size.y + box->height};
  }
  size.y += node->label_count ? 5 : 0;
  if (!lay_out_regions(self, index, size.y, &size))
    return false;
  node->frame = (EverestBox){0, 0, size.x, size.y};
  *title = (EverestBox){size.x / 2, title->height / 2, size.x, title->height};
  return true;
}

static char *format_graph(const Layout *self, guint32 region)
{
  const EverestScene *scene = self->scene;
  GString *dot = g_string_new(nullptr);
  g_string_printf(dot,
                  "digraph {\ngraph [nodesep=0.25 ranksep=0.22 rankdir=%s %s]\n"
                  "node [fixedsize=true label=\"\"]\nedge [arrowsize=%f]\n",
                  is_horizontal(self, region) ? "LR" : "TB",
                  scene->edges.len > MAX_THOROUGH_EDGES ? "nslimit=1 nslimit1=1 mclimit=0.1" : "",
                  EVEREST_ARROW_LENGTH / 10.0);
  /* dot breaks cycles by a search from the first node. */
  for (int is_initial = true; is_initial >= false; is_initial--)
    for (gsize i = 0; i < scene->nodes.len; i++) {
      const EverestSceneNode *node = &scene->nodes.data[i];
      if (node->region != region || (node->shape == EVEREST_SHAPE_INITIAL) != is_initial)
        continue;
      const char *shape = everest_shape_is_rectangular(node->shape) ? "box" : "ellipse";
      g_string_append_printf(dot, "%zu [shape=%s width=%f height=%f]\n", i,
                             node->shape == EVEREST_SHAPE_CHOICE ? "diamond" : shape,
                             node->frame.width / POINTS_PER_INCH,
                             node->frame.height / POINTS_PER_INCH);
    }
  for (gsize i = 0; i < scene->edges.len; i++) {
    if (scene->nodes.data[self->ends[i].from].region != region)
      continue;
    EverestBox block = everest_scene_label_block(scene, &scene->edges.data[i]);
    g_string_append_printf(dot,
                           "%u -> %u [key=%zu label=<<table border=\"0\" cellspacing=\"0\" "
                           "cellpadding=\"0\" width=\"%.0f\" height=\"%.0f\"><tr><td></td></tr>"
                           "</table>>]\n",
                           self->ends[i].from, self->ends[i].to, i, ceil(block.width) + 4,
                           MIN(ceil(block.height) + 2, G_MAXUINT16));
  }
  return g_string_free(g_string_append(dot, "}\n"), FALSE);
}

static Agnode_t *find_node(Agraph_t *graph, gsize index)
{
  g_autofree char *name = g_strdup_printf("%zu", index);
  return agnode(graph, name, FALSE);
}

static EverestPoint convert_point(pointf point)
{
  return (EverestPoint){point.x, -point.y};
}

static bool read_edge(const Layout *self, Agraph_t *graph, gsize index)
{
  EverestScene *scene = self->scene;
  EverestSceneEdge *edge = &scene->edges.data[index];
  g_autofree char *key = g_strdup_printf("%zu", index);
  Agedge_t *routed = agedge(graph, find_node(graph, self->ends[index].from),
                            find_node(graph, self->ends[index].to), key, FALSE);
  const bezier *curves =
      routed && ED_spl(routed) && ED_label(routed) ? ED_spl(routed)->list : nullptr;
  if (!curves || curves->size < 4 || !curves->eflag)
    return false;
  edge->first_point = (guint32)scene->points.len;
  edge->point_count = (guint32)curves->size;
  edge->tip = convert_point(curves->ep);
  for (guint32 i = 0; i < edge->point_count; i++)
    everest_vec_push(&scene->points, convert_point(curves->list[i]));
  everest_scene_place_labels(scene, edge, convert_point(ED_label(routed)->pos));
  return true;
}

/* Recursion is as deep as the nesting. The program ends soon after, so graphs are never freed. */
static bool lay_out_region(Layout *self, guint32 region)
{
  EverestScene *scene = self->scene;
  for (guint32 i = 0; i < scene->nodes.len; i++)
    if (scene->nodes.data[i].region == region && !size_node(self, i))
      return false;
  g_autofree char *dot = format_graph(self, region);
  Agraph_t *graph = agmemread(dot);
  if (!graph || gvLayout(self->context, graph, "dot") != 0)
    return false;
  for (gsize i = 0; i < scene->nodes.len; i++)
    if (scene->nodes.data[i].region == region) {
      EverestPoint centre = convert_point(ND_coord(find_node(graph, i)));
      scene->nodes.data[i].frame.x = centre.x;
      scene->nodes.data[i].frame.y = centre.y;
    }
  for (gsize i = 0; i < scene->edges.len; i++)
    if (scene->nodes.data[self->ends[i].from].region == region && !read_edge(self, graph, i))
      return false;
  boxf bounds = GD_bb(graph);
  self->origins[region] =
      (EverestPoint){REGION_PADDING - bounds.LL.x, REGION_PADDING + bounds.UR.y};
  self->sizes[region] = (EverestPoint){bounds.UR.x - bounds.LL.x + 2 * REGION_PADDING,
                                       bounds.UR.y - bounds.LL.y + 2 * REGION_PADDING};
  return true;
}

/* Makes all coordinates absolute. A node comes before those inside it. */
static void translate_scene(const Layout *self)
{
  EverestScene *scene = self->scene;
  for (gsize i = 0; i < scene->nodes.len; i++) {
    EverestSceneNode *node = &scene->nodes.data[i];
    EVEREST_TRANSLATE(node->frame, self->origins[node->region]);
    EverestPoint corner = {node->frame.x - node->frame.width / 2,
                           node->frame.y - node->frame.height / 2};
    EVEREST_TRANSLATE(node->words.box, corner);
    for (guint32 k = 0; k < node->label_count; k++)
      EVEREST_TRANSLATE(scene->labels.data[node->first_label + k].words.box, corner);
    for (gsize k = 0; k < scene->regions.len; k++)
      if (scene->regions.data[k].owner == i) {
        EVEREST_TRANSLATE(self->origins[k], corner);
        EVEREST_TRANSLATE(scene->regions.data[k].separator[0], corner);
        EVEREST_TRANSLATE(scene->regions.data[k].separator[1], corner);
      }
  }
  for (gsize i = 0; i < scene->edges.len; i++) {
    EverestSceneEdge *edge = &scene->edges.data[i];
    EverestPoint origin = self->origins[scene->nodes.data[self->ends[i].from].region];
    EVEREST_TRANSLATE(edge->tip, origin);
    for (guint32 k = 0; k < edge->point_count; k++)
      EVEREST_TRANSLATE(scene->points.data[edge->first_point + k], origin);
    for (guint32 k = 0; k < edge->label_count; k++)
      EVEREST_TRANSLATE(everest_scene_labels(scene, edge)[k].words.box, origin);
  }
}

static bool lay_out_variant(Layout self)
{
  g_autofree EverestPoint *sizes = g_new0(EverestPoint, self.scene->regions.len);
  g_autofree EverestPoint *origins = g_new0(EverestPoint, self.scene->regions.len);
  self.sizes = sizes;
  self.origins = origins;
  EverestPoint size = {};
  if (!lay_out_regions(&self, EVEREST_NONE, 0, &size))
    return false;
  translate_scene(&self);
  self.scene->about.width = size.x;
  self.scene->about.height = size.y;
  return true;
}

/* The bits of a variant that make a difference for `scene`. */
static guint get_variant_mask(const EverestScene *scene)
{
  guint mask = OUTER_HORIZONTAL;
  for (gsize i = 0; i < scene->regions.len; i++) {
    guint32 owner = scene->regions.data[i].owner;
    if (owner != EVEREST_NONE && !is_component(scene, owner))
      mask |= INNER_HORIZONTAL;
    for (gsize k = 0; k < i; k++)
      if (scene->regions.data[k].owner == owner)
        mask |= REGIONS_STACKED;
  }
  return scene->edges.len > MAX_THOROUGH_EDGES ? mask & INNER_HORIZONTAL : mask;
}

typedef struct {
  const EverestScene *measured;
  double aspect;
  Layout best; /* its scene is nullptr until a layout succeeds */
  double best_zoom;
} Search;

static void try_layout(Search *self, guint variant, guint transposed_regions)
{
  Layout layout = self->best;
  g_autoptr(EverestScene) scene = everest_scene_copy(self->measured);
  layout.scene = scene;
  layout.variant = variant;
  layout.transposed_regions = transposed_regions;
  if (!lay_out_variant(layout))
    return;
  double zoom = MIN(self->aspect / scene->about.width, 1 / scene->about.height);
  /* A later layout must be clearly larger, so that small edits rarely transpose the picture. */
  if (zoom <= 1.05 * self->best_zoom)
    return;
  g_clear_pointer(&self->best.scene, everest_scene_unref);
  layout.scene = g_steal_pointer(&scene);
  self->best = layout;
  self->best_zoom = zoom;
}

EverestScene *everest_lay_out_nested(EverestScene *scene, double aspect, EverestMeasureFunc measure,
                                     gpointer data)
{
  measure_scene(scene, measure, data);
  g_autofree EverestNestedEnds *ends = everest_nested_find_ends(scene);
  Search search = {scene, aspect, .best = {.context = gvContext(), .ends = ends}};
  guint mask = get_variant_mask(scene);
  for (guint variant = 0; variant < VARIANT_COUNT; variant++)
    if (!(variant & ~mask))
      try_layout(&search, variant, 0);
  bool is_tuned = scene->regions.len > 1 && scene->edges.len <= MAX_THOROUGH_EDGES;
  for (guint i = 0; is_tuned && i < MIN(scene->regions.len, MAX_TUNED_REGIONS); i++)
    try_layout(&search, search.best.variant, search.best.transposed_regions | 1U << i);
  if (search.best.scene)
    everest_nested_extend_edges(search.best.scene, ends);
  return search.best.scene;
}
