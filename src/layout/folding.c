#include "layout/folding.h"

#include "base/i18n.h"

/* A model is dense with this many arcs, in total and for each state, and this much label text. */
constexpr gsize MIN_DENSE_ARCS = 40;
constexpr gsize MIN_DENSE_DEGREE = 4;
constexpr gsize MIN_DENSE_BYTES = 600;

constexpr guint32 MIN_SINK_SOURCES = 3;
constexpr guint32 MAX_DRAWN_FAIL_ARCS = 8;
constexpr guint32 MAX_RARE_OUTPUT_ARCS = 1;
/* Besides the spanning tree, as many edges are drawn as this much label text allows. */
constexpr gsize EXTRA_EDGE_BYTES = 280;
constexpr gsize MIN_EXTRA_EDGES = 4;
constexpr gsize MAX_EXTRA_EDGES = 14;
constexpr guint32 MIN_CLASS_ARCS = 3;
constexpr guint MAX_CLASSES = 12;

static const char *const FOLD_SYMBOLS[] = {
    [EVEREST_FOLD_LOOP] = "↺", [EVEREST_FOLD_SINK] = "⊥", [EVEREST_FOLD_COMMON] = "∗"};

typedef struct {
  EverestArcTable *table;
  EverestScene *scene;
  GPtrArray *legend;
  guint32 *parents; /* by node: the source of the one incoming edge that is always drawn */
} Folding;

#define FOR_EACH_ARC(arc, table)                                                                \
  for (EverestSceneArc *arc = (table)->arcs.data; arc < (table)->arcs.data + (table)->arcs.len; \
       arc++)

void everest_arc_table_clear(EverestArcTable *self)
{
  everest_vec_clear(&self->arcs);
  everest_interner_clear(&self->names);
}

gsize everest_arc_table_find_edge_end(const EverestArcTable *self, gsize start)
{
  const EverestSceneArc *arcs = self->arcs.data;
  gsize end = start;
  while (end < self->arcs.len && arcs[end].from == arcs[start].from &&
         arcs[end].to == arcs[start].to)
    end++;
  return end;
}

static const char *get_node_name(const Folding *self, guint32 node)
{
  return everest_scene_text(self->scene, self->scene->nodes.data[node].words.shown);
}

static bool can_fold(const Folding *self, const EverestSceneArc *arc)
{
  return !arc->fold && !arc->is_marked && self->parents[arc->to] != arc->from &&
         !self->scene->nodes.data[arc->from].transient;
}

/* A breadth-first forest keeps every state connected by a shortest path. */
static void compute_spanning_forest(Folding *self)
{
  gsize node_count = self->scene->nodes.len;
  const EverestSceneArc *arcs = self->table->arcs.data;
  g_autofree guint32 *first = everest_new_unset(node_count);
  g_autofree guint8 *visited = everest_new0(guint8, node_count);
  for (gsize i = self->table->arcs.len; i-- > 0;)
    first[arcs[i].from] = (guint32)i;
  g_auto(EverestIds) queue = {};
  for (guint32 root = 0, head = 0; root < node_count; root++) {
    if (!visited[root])
      everest_vec_push(&queue, root);
    visited[root] = true;
    for (; head < queue.len; head++) {
      guint32 node = queue.data[head];
      for (gsize i = first[node]; i < self->table->arcs.len && arcs[i].from == node; i++)
        if (!arcs[i].fold && !visited[arcs[i].to]) {
          visited[arcs[i].to] = true;
          self->parents[arcs[i].to] = node;
          everest_vec_push(&queue, arcs[i].to);
        }
    }
  }
}

static void fold_loops(Folding *self)
{
  gsize count = 0;
  FOR_EACH_ARC(arc, self->table)
    if (arc->from == arc->to && can_fold(self, arc)) {
      arc->fold = EVEREST_FOLD_LOOP;
      count++;
    }
  if (count)
    everest_strings_add(self->legend, everest_ngettext("↺ %s self-loop", "↺ %s self-loops", count),
                        everest_count(count).text);
}

/* Returns the number of other nodes with an arc to `node`, or 0 if an arc leaves it. */
static guint32 count_sink_sources(const Folding *self, guint32 node)
{
  guint32 count = 0;
  guint32 previous = EVEREST_NONE;
  const EverestSceneNode *sink = &self->scene->nodes.data[node];
  if (sink->has_more || sink->mark == EVEREST_MARK_UNEXPLORED)
    return 0;
  FOR_EACH_ARC(arc, self->table) {
    if (arc->from == node && arc->to != node)
      return 0;
    if (arc->to == node && arc->from != node && arc->from != previous && !arc->fold) {
      previous = arc->from;
      count++;
    }
  }
  return count;
}

/* Keeps the edge of the shortest path, and the arcs with a rare output, which are the informative
 * ones. `fail` keeps its last edge instead, so that it stands at the end of the test. */
static void fold_sink(Folding *self, guint32 sink, const guint32 *output_counts)
{
  gsize count = 0;
  guint32 last_source = EVEREST_NONE;
  bool is_connected = false;
  if (self->scene->nodes.data[sink].mark == EVEREST_MARK_FAIL)
    self->parents[sink] = EVEREST_NONE;
  FOR_EACH_ARC(arc, self->table) {
    if (arc->to != sink || arc->from == sink || arc->fold)
      continue;
    if (!can_fold(self, arc) ||
        (arc->output != EVEREST_NONE && output_counts[arc->output] <= MAX_RARE_OUTPUT_ARCS)) {
      is_connected = true;
      continue;
    }
    arc->fold = EVEREST_FOLD_SINK;
    last_source = arc->from;
    count++;
  }
  FOR_EACH_ARC(arc, self->table) {
    if (!is_connected && arc->to == sink && arc->from == last_source &&
        arc->fold == EVEREST_FOLD_SINK) {
      arc->fold = EVEREST_FOLD_NONE;
      count--;
    }
    if (self->parents[sink] == EVEREST_NONE && arc->to == sink && arc->from != sink && !arc->fold)
      self->parents[sink] = arc->from;
  }
  if (count)
    everest_strings_add(self->legend,
                        everest_ngettext("⊥ %s transition to the sink %s",
                                         "⊥ %s transitions to the sink %s", count),
                        everest_count(count).text, get_node_name(self, sink));
}

static bool is_shared_fail_state(const Folding *self, guint32 node)
{
  if (self->scene->nodes.data[node].mark != EVEREST_MARK_FAIL)
    return false;
  guint32 arc_count = 0;
  FOR_EACH_ARC(arc, self->table)
    arc_count += arc->to == node && arc->from != node;
  guint32 source_count = count_sink_sources(self, node);
  return source_count > MIN_SINK_SOURCES || (source_count > 1 && arc_count > MAX_DRAWN_FAIL_ARCS);
}

static void fold_sinks(Folding *self, bool only_fail)
{
  g_autofree guint32 *output_counts =
      everest_new0(guint32, everest_interner_count(&self->table->names));
  FOR_EACH_ARC(arc, self->table)
    if (arc->output != EVEREST_NONE)
      output_counts[arc->output]++;
  for (guint32 node = 0; node < self->scene->nodes.len; node++)
    if (only_fail ? is_shared_fail_state(self, node)
                  : count_sink_sources(self, node) >= MIN_SINK_SOURCES)
      fold_sink(self, node, output_counts);
}

static gsize count_extra_edges(const Folding *self)
{
  gsize count = 0;
  const EverestSceneArc *previous = nullptr;
  FOR_EACH_ARC(arc, self->table)
    if (can_fold(self, arc)) {
      count += !previous || previous->from != arc->from || previous->to != arc->to;
      previous = arc;
    }
  return count;
}

/* A class holds the arcs with one target or one input. Its id is the target node, or the node count
 * plus the input's id. Returns false if no class is large enough. */
static bool fold_largest_class(Folding *self)
{
  gsize node_count = self->scene->nodes.len;
  gsize class_count = node_count + everest_interner_count(&self->table->names);
  g_autofree guint32 *sizes = everest_new0(guint32, class_count);
  FOR_EACH_ARC(arc, self->table)
    if (can_fold(self, arc)) {
      sizes[arc->to]++;
      sizes[node_count + arc->input]++;
    }
  gsize largest = 0;
  for (gsize i = 1; i < class_count; i++)
    largest = sizes[i] > sizes[largest] ? i : largest;
  guint32 size = sizes[largest];
  if (size < MIN_CLASS_ARCS)
    return false;
  FOR_EACH_ARC(arc, self->table)
    if (can_fold(self, arc) && (arc->to == largest || node_count + arc->input == largest))
      arc->fold = EVEREST_FOLD_COMMON;
  if (largest < node_count)
    everest_strings_add(self->legend,
                        everest_ngettext("∗ %s transition to %s", "∗ %s transitions to %s", size),
                        everest_count(size).text, get_node_name(self, (guint32)largest));
  else
    everest_strings_add(
        self->legend, everest_ngettext("∗ %s transition on %s", "∗ %s transitions on %s", size),
        everest_count(size).text,
        everest_interner_string(&self->table->names, (guint32)(largest - node_count)));
  return true;
}

static void fold_common_arcs(Folding *self)
{
  gsize fitting_edge_count =
      EXTRA_EDGE_BYTES * self->table->arcs.len / MAX(1, self->table->text_length);
  gsize limit = CLAMP(fitting_edge_count, MIN_EXTRA_EDGES, MAX_EXTRA_EDGES);
  for (guint i = 0; i < MAX_CLASSES && count_extra_edges(self) > limit; i++)
    if (!fold_largest_class(self))
      break;
  if (count_extra_edges(self) <= 2 * MAX_EXTRA_EDGES)
    return;
  gsize count = 0;
  FOR_EACH_ARC(arc, self->table)
    if (can_fold(self, arc)) {
      arc->fold = EVEREST_FOLD_COMMON;
      count++;
    }
  everest_strings_add(self->legend,
                      everest_ngettext("∗ %s other transition", "∗ %s other transitions", count),
                      everest_count(count).text);
}

typedef struct {
  guint32 total[EVEREST_FOLD_FILTERED], covered[EVEREST_FOLD_FILTERED];
  bool is_found;
} Counts;

/* Writes "↺9 ∗2", or with coverage "↺7/9 ∗2/2". */
static void set_counter(EverestScene *scene, EverestSceneNode *node, const Counts *counts,
                        bool has_coverage)
{
  g_autoptr(GString) text = g_string_new(nullptr);
  bool is_covered = true;
  for (guint fold = EVEREST_FOLD_LOOP; fold < EVEREST_FOLD_FILTERED; fold++) {
    if (!counts->total[fold])
      continue;
    g_string_append_printf(text, "%s%s", text->len ? " " : "", FOLD_SYMBOLS[fold]);
    if (has_coverage)
      g_string_append_printf(text, "%u/", counts->covered[fold]);
    g_string_append_printf(text, "%u", counts->total[fold]);
    is_covered &= counts->covered[fold] == counts->total[fold];
    node->folded_arcs += counts->total[fold];
  }
  if (!text->len)
    return;
  node->counter = everest_scene_add_text(scene, text->str);
  node->has_folded_match = counts->is_found;
  if (has_coverage)
    node->folded_coverage = is_covered ? EVEREST_COVERAGE_COVERED : EVEREST_COVERAGE_MISSED;
  scene->about.folded_arcs += node->folded_arcs;
}

static void set_counters(Folding *self, const EverestView *view)
{
  EverestScene *scene = self->scene;
  g_autofree Counts *counts = g_new0(Counts, scene->nodes.len);
  FOR_EACH_ARC(arc, self->table)
    if (arc->fold && arc->fold != EVEREST_FOLD_FILTERED) {
      counts[arc->from].total[arc->fold]++;
      counts[arc->from].covered[arc->fold] += view->covered && view->covered[arc->edge];
      counts[arc->from].is_found |= arc->is_found;
    }
  for (gsize node = 0; node < scene->nodes.len; node++)
    set_counter(scene, &scene->nodes.data[node], &counts[node], view->covered);
  if (view->covered && scene->about.folded_arcs)
    everest_strings_add(self->legend, _("7/9: tests cover 7 of 9 folded transitions"));
}

void everest_fold_arcs(EverestArcTable *table, EverestScene *scene,
                       const EverestSceneRequest *request, GPtrArray *legend)
{
  if (request->path_only || request->view->levels || !table->arcs.len)
    return;
  g_autofree guint32 *parents = everest_new_unset(scene->nodes.len);
  Folding self = {table, scene, legend, parents};
  EverestFoldingMode mode = request->options.folding;
  bool is_dense = mode == EVEREST_FOLDING_ON ||
                  (table->arcs.len >= MAX(MIN_DENSE_ARCS, MIN_DENSE_DEGREE * scene->nodes.len) &&
                   table->text_length >= MIN_DENSE_BYTES);
  scene->about.is_foldable = is_dense;
  for (guint32 node = 0; node < scene->nodes.len; node++)
    scene->about.is_foldable |= is_shared_fail_state(&self, node);
  if (mode == EVEREST_FOLDING_OFF || !scene->about.is_foldable)
    return;
  scene->about.is_dense = is_dense;
  compute_spanning_forest(&self);
  if (is_dense)
    fold_loops(&self);
  fold_sinks(&self, !is_dense);
  if (is_dense)
    fold_common_arcs(&self);
  set_counters(&self, request->view);
}
