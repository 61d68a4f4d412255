#include "helpers/picture/graphviz.h"

#include "layout/geometry.h"
#include "layout/plain.h"
#include "layout/routing.h"

#include <gvc.h>
#include <math.h>

constexpr int LABEL_CLEARANCE = 4;
constexpr int SPRING_SLACK = 36;
constexpr int MOST_NEATO_NODES = 250;
constexpr int LEAST_BUSH_NODES = 20;

#define LITTLE_EFFORT "nslimit=1 nslimit1=1 mclimit=0.1"

static void describe_nodes(GString *dot, const EverestScene *scene)
{
  for (gsize i = 0; i < scene->nodes.len; i++) {
    EverestBox box = scene->nodes.data[i].words.box;
    g_string_append_printf(dot, "%zu [width=%f height=%f]\n", i, box.width / POINTS_PER_INCH,
                           box.height / POINTS_PER_INCH);
  }
}

/* Returns each node's breadth-first distance from the first node that reaches it. */
static guint32 *compute_depths(const EverestScene *scene)
{
  guint32 *depths = everest_new_unset(scene->nodes.len);
  g_auto(EverestIds) queue = {};
  for (guint32 root = 0, head = 0; root < scene->nodes.len; root++) {
    if (depths[root] == EVEREST_NONE) {
      depths[root] = 0;
      everest_vec_push(&queue, root);
    }
    for (; head < queue.len; head++)
      for (gsize i = 0; i < scene->edges.len; i++) {
        const EverestSceneEdge *edge = &scene->edges.data[i];
        if (edge->from == queue.data[head] && depths[edge->to] == EVEREST_NONE) {
          depths[edge->to] = depths[edge->from] + 1;
          everest_vec_push(&queue, edge->to);
        }
      }
  }
  return depths;
}

/* An empty table keeps the room for the labels. With `ranks_by_depth`, a node's layer is its
 * distance from the initial state, which gives the fewest layers. */
static void describe_labelled_edges(GString *dot, const EverestScene *scene, bool ranks_by_depth)
{
  g_autofree guint32 *depths = ranks_by_depth ? compute_depths(scene) : nullptr;
  for (gsize i = 0; i < scene->edges.len; i++) {
    const EverestSceneEdge *edge = &scene->edges.data[i];
    EverestBox block = everest_scene_label_block(scene, edge);
    g_string_append_printf(dot,
                           "%u -> %u [label=<<table border=\"0\" cellspacing=\"0\" "
                           "cellpadding=\"0\" width=\"%.0f\" height=\"%.0f\"><tr><td></td></tr>"
                           "</table>> constraint=%d]\n",
                           edge->from, edge->to, ceil(block.width) + LABEL_CLEARANCE,
                           MIN(ceil(block.height), G_MAXUINT16),
                           !depths || depths[edge->to] > depths[edge->from] ||
                               edge->from == edge->to);
  }
}

static GString *begin_graph(const EverestScene *scene, const char *attributes)
{
  GString *dot = g_string_new(NULL);
  g_string_printf(dot, "digraph {\ngraph [%s]\nnode [fixedsize=true label=\"\"]\n", attributes);
  describe_nodes(dot, scene);
  return dot;
}

static Agnode_t *find_node(Agraph_t *graph, guint32 node)
{
  char name[16];
  g_snprintf(name, sizeof name, "%u", node);
  return agnode(graph, name, FALSE);
}

static EverestPoint from_graphviz(pointf point)
{
  return (EverestPoint){point.x, -point.y};
}

static void read_nodes(EverestScene *scene, Agraph_t *graph)
{
  for (guint32 node = 0; node < scene->nodes.len; node++) {
    EverestPoint centre = from_graphviz(ND_coord(find_node(graph, node)));
    scene->nodes.data[node].words.box.x = centre.x;
    scene->nodes.data[node].words.box.y = centre.y;
  }
}

/* FALSE for an edge that Graphviz could not route, which it does not count as a failure. */
static gboolean read_edge(EverestScene *scene, EverestSceneEdge *edge, Agraph_t *graph)
{
  Agedge_t *routed =
      agedge(graph, find_node(graph, edge->from), find_node(graph, edge->to), NULL, FALSE);
  if (!ED_spl(routed) || ED_spl(routed)->size != 1 || !ED_label(routed))
    return FALSE;
  const bezier *curves = ED_spl(routed)->list;
  if (curves->size < 4 || !curves->eflag)
    return FALSE;
  edge->first_point = (guint32)scene->points.len;
  edge->point_count = (guint32)curves->size;
  edge->tip = from_graphviz(curves->ep);
  for (guint32 i = 0; i < edge->point_count; i++)
    everest_vec_push(&scene->points, from_graphviz(curves->list[i]));
  everest_scene_place_labels(scene, edge, from_graphviz(ED_label(routed)->pos));
  return TRUE;
}

/* The program ends soon after, so graphs are never freed. */
static Agraph_t *run(GVC_t *context, GString *dot, const char *program)
{
  g_string_append(dot, "}\n");
  Agraph_t *graph = agmemread(dot->str);
  return graph && gvLayout(context, graph, program) == 0 ? graph : NULL;
}

static gboolean lay_out_layers(GVC_t *context, EverestScene *scene, const char *direction,
                               const char *effort, bool ranks_by_depth)
{
  g_autofree char *attributes =
      g_strdup_printf("nodesep=0.25 ranksep=0.25 rankdir=%s %s", direction, effort);
  g_autoptr(GString) dot = begin_graph(scene, attributes);
  g_string_append_printf(dot, "edge [arrowsize=%f]\n", EVEREST_ARROW_LENGTH / 10.0);
  describe_labelled_edges(dot, scene, ranks_by_depth);
  Agraph_t *graph = run(context, dot, "dot");
  if (!graph)
    return FALSE;
  read_nodes(scene, graph);
  scene->points.len = 0;
  for (gsize i = 0; i < scene->edges.len; i++)
    if (!read_edge(scene, &scene->edges.data[i], graph))
      return FALSE;
  everest_scene_resolve_overlaps(scene);
  everest_scene_frame(scene);
  return TRUE;
}

static gboolean lay_out_springs(GVC_t *context, EverestScene *scene)
{
  g_autoptr(GString) dot = begin_graph(scene, "overlap=false splines=none sep=\"+14\"");
  for (gsize i = 0; i < scene->edges.len; i++) {
    const EverestSceneEdge *edge = &scene->edges.data[i];
    EverestBox block = everest_scene_label_block(scene, edge);
    double length =
        MAX(block.width, block.height) + scene->nodes.data[edge->to].words.box.width + SPRING_SLACK;
    g_string_append_printf(dot, "%u -> %u [len=%f]\n", edge->from, edge->to,
                           length / POINTS_PER_INCH);
  }
  /* neato knows how long an edge must be for its labels, but takes cubic time. */
  Agraph_t *graph = run(context, dot, scene->nodes.len <= MOST_NEATO_NODES ? "neato" : "sfdp");
  if (!graph)
    return FALSE;
  read_nodes(scene, graph);
  everest_scene_spread_nodes(scene, nullptr);
  return TRUE;
}

/* In proportion to the zoom at which the scene fits a room of this shape. */
static double fitting_zoom(const EverestScene *scene, double aspect)
{
  return MIN(aspect / scene->about.width, 1 / scene->about.height);
}

/* The neighbourhood of a state in a large model is often one: its layers make a long thin strip. */
static gboolean is_bush(const EverestScene *scene)
{
  double elongation =
      MAX(scene->about.width, scene->about.height) / MIN(scene->about.width, scene->about.height);
  return scene->nodes.len >= LEAST_BUSH_NODES && scene->edges.len <= scene->nodes.len * 3 / 2 &&
         elongation > 2.5;
}

/* Adopts the layout of `candidate` if it fits at `factor` times the zoom, and adds no overlap. */
static void adopt_if_larger(EverestScene *scene, const EverestScene *candidate, double aspect,
                            double factor)
{
  if (fitting_zoom(candidate, aspect) > factor * fitting_zoom(scene, aspect) &&
      everest_scene_count_overlaps(candidate) <= everest_scene_count_overlaps(scene))
    everest_scene_adopt_layout(scene, candidate);
}

/* Layers downwards or to the right, whichever come out larger; springs where they are far better,
 * and leave every label legible. */
static gboolean lay_out_best(GVC_t *context, EverestScene *scene, const char *effort, double aspect)
{
  EverestFlowDirection direction = scene->about.direction;
  g_autoptr(EverestScene) other = everest_scene_copy(scene);
  if (!lay_out_layers(context, scene, direction == EVEREST_FLOW_RIGHT ? "LR" : "TB", effort, false))
    return FALSE;
  gboolean worth_a_try = !*effort || scene->about.width > 2 * aspect * scene->about.height;
  if (direction == EVEREST_FLOW_AUTO && worth_a_try &&
      lay_out_layers(context, other, "LR", effort, false))
    adopt_if_larger(scene, other, aspect, 1);
  bool tries_depths = scene->about.is_dense && !*effort;
  if (tries_depths && direction != EVEREST_FLOW_RIGHT &&
      lay_out_layers(context, other, "TB", effort, true))
    adopt_if_larger(scene, other, aspect, 1.05);
  if (tries_depths && direction != EVEREST_FLOW_DOWN &&
      lay_out_layers(context, other, "LR", effort, true))
    adopt_if_larger(scene, other, aspect, 1.05);
  if (scene->about.layout == EVEREST_LAYOUT_AUTO && direction == EVEREST_FLOW_AUTO &&
      is_bush(scene) && lay_out_springs(context, other))
    adopt_if_larger(scene, other, aspect, 1.4);
  return TRUE;
}

gboolean everest_graphviz_lay_out(EverestScene *scene, const char *engine, double aspect)
{
  if (g_str_equal(engine, "fixed")) {
    everest_scene_route_pending(scene);
    everest_scene_frame(scene);
    return TRUE;
  }
  if (scene->about.layout == EVEREST_LAYOUT_CIRCLE) {
    everest_scene_lay_out_circle(scene, aspect);
    return TRUE;
  }
  GVC_t *context = gvContext();
  if (scene->about.layout == EVEREST_LAYOUT_SPRINGS)
    return lay_out_springs(context, scene);
  if (g_str_equal(engine, "layers"))
    return lay_out_best(context, scene, "", aspect);
  if (g_str_equal(engine, "quick-layers"))
    return lay_out_best(context, scene, LITTLE_EFFORT, aspect);
  if (g_str_equal(engine, "straight-layers"))
    return lay_out_best(context, scene, LITTLE_EFFORT " splines=line", aspect);
  return lay_out_springs(context, scene);
}
