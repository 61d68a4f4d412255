#include "layout/overview.h"

#include "base/i18n.h"
#include "layout/arcs.h"
#include "layout/text-graph.h"

typedef struct {
  guint32 min_depth, max_depth; /* EVEREST_NONE for the unreachable states */
  guint32 state_count, deadlock_count;
  char letter; /* among the clusters of its layer; 0 if it is the only one */
} Cluster;

typedef struct {
  const EverestLts *model;
  EverestView *view; /* of `model` */
  EverestIds order;  /* the reachable states that are not inside arcs, breadth first */
  guint32 *depths;
  guint32 *parents; /* a union-find forest */
  guint32 *cluster_of;
  EverestIds entries; /* by cluster: its first state in `order` */
  EVEREST_VEC(Cluster) clusters;
  EverestBudget *budget;
  GError **error;
} Clusterer;

static void clear_clusterer(Clusterer *self)
{
  everest_view_unref(self->view);
  everest_vec_clear(&self->order);
  g_free(self->depths);
  g_free(self->parents);
  g_free(self->cluster_of);
  everest_vec_clear(&self->entries);
  everest_vec_clear(&self->clusters);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Clusterer, clear_clusterer)

static EverestStateId get_arc_target(const Clusterer *self, const EverestEdge *edge)
{
  return everest_arc_get_target(self->view, (guint32)(edge - self->model->edges));
}

static bool compute_depths(Clusterer *self)
{
  self->depths[self->model->initial] = 0;
  everest_vec_push(&self->order, self->model->initial);
  for (gsize i = 0; i < self->order.len; i++) {
    EverestStateId state = self->order.data[i];
    if (!everest_budget_tick(self->budget, i, self->error))
      return false;
    EVEREST_FOR_EDGES(edge, everest_lts_edges(self->model, state)) {
      EverestStateId target = get_arc_target(self, edge);
      if (self->depths[target] == EVEREST_NONE) {
        self->depths[target] = self->depths[state] + 1;
        everest_vec_push(&self->order, target);
      }
    }
  }
  return true;
}

static guint32 find_root(Clusterer *self, guint32 state)
{
  guint32 *parents = self->parents;
  while (parents[state] != EVEREST_NONE) {
    if (parents[parents[state]] != EVEREST_NONE)
      parents[state] = parents[parents[state]];
    state = parents[state];
  }
  return state;
}

/* Joins the ends of each edge that lies among the states from `order[first]` on. */
static bool connect_states(Clusterer *self, gsize first)
{
  guint32 min_depth = self->depths[self->order.data[first]];
  for (gsize i = first; i < self->order.len; i++) {
    if (!everest_budget_tick(self->budget, i, self->error))
      return false;
    guint32 root = find_root(self, self->order.data[i]);
    EVEREST_FOR_EDGES(edge, everest_lts_edges(self->model, self->order.data[i])) {
      EverestStateId target = get_arc_target(self, edge);
      guint32 other = self->depths[target] < min_depth ? root : find_root(self, target);
      if (other != root) {
        self->parents[MAX(root, other)] = MIN(root, other);
        root = MIN(root, other);
      }
    }
  }
  return true;
}

/* `*cluster` is EVEREST_NONE for a new one. States are added by ascending depth. */
static void add_state(Clusterer *self, guint32 *cluster, EverestStateId state)
{
  if (*cluster == EVEREST_NONE) {
    *cluster = (guint32)self->clusters.len;
    everest_vec_push(&self->clusters, (Cluster){.min_depth = self->depths[state]});
    everest_vec_push(&self->entries, state);
  }
  Cluster *counts = &self->clusters.data[*cluster];
  counts->max_depth = self->depths[state];
  counts->state_count += !everest_lts_is_transient(self->model, state);
  counts->deadlock_count += !everest_edges_count(everest_lts_edges(self->model, state));
  self->cluster_of[state] = *cluster;
}

/* Clusters the states from `order[first]` up to `order[end]`. */
static void add_layer(Clusterer *self, gsize first, gsize end)
{
  g_auto(EverestKeyTable) roots = {};
  g_auto(EverestKeys) ranking = {}; /* the complement of a component's size, and the component */
  everest_vec_reserve(&ranking, 1);
  for (gsize i = first; i < end; i++) {
    guint32 component = everest_key_table_add(&roots, find_root(self, self->order.data[i]));
    if (component == ranking.len)
      everest_vec_push(&ranking, everest_key(G_MAXUINT32, component));
    ranking.data[component] -= everest_key(1, 0);
  }
  everest_sort_keys(ranking.data, ranking.len);
  g_autofree guint32 *ranks = everest_new(guint32, ranking.len);
  for (guint32 i = 0; i < ranking.len; i++)
    ranks[everest_key_low(ranking.data[i])] = MIN(i, EVEREST_OVERVIEW_MAX_LAYER_CLUSTERS - 1);
  g_autofree guint32 *clusters = everest_new_unset(EVEREST_OVERVIEW_MAX_LAYER_CLUSTERS);
  for (gsize i = first; i < end; i++) {
    EverestStateId state = self->order.data[i];
    add_state(self, &clusters[ranks[everest_key_table_find(&roots, find_root(self, state))]],
              state);
  }
  for (guint32 i = 0; ranking.len > 1 && i < MIN(ranking.len, EVEREST_OVERVIEW_MAX_LAYER_CLUSTERS);
       i++)
    self->clusters.data[clusters[i]].letter = (char)('a' + i);
}

/* A state inside an arc joins the cluster of the shallowest source of such an arc. */
static void add_inner_states(Clusterer *self)
{
  const EverestLts *model = self->model;
  for (gsize i = 0; i < self->order.len; i++)
    EVEREST_FOR_EDGES(edge, everest_lts_edges(model, self->order.data[i]))
      for (EverestStateId state = edge->target; self->cluster_of[state] == EVEREST_NONE;
           state = model->edges[model->first[state]].target)
        self->cluster_of[state] = self->cluster_of[self->order.data[i]];
}

static bool compute_clusters(Clusterer *self)
{
  if (!compute_depths(self))
    return false;
  guint32 layer_depth =
      self->depths[everest_vec_last(&self->order)] / EVEREST_OVERVIEW_MAX_LAYERS + 1;
  for (gsize end = self->order.len, first = end; end > 0; end = first) {
    guint32 layer = self->depths[self->order.data[end - 1]] / layer_depth;
    while (first > 0 && self->depths[self->order.data[first - 1]] / layer_depth == layer)
      first--;
    if (!connect_states(self, first))
      return false;
    add_layer(self, first, end);
  }
  add_inner_states(self);
  guint32 unreachable = EVEREST_NONE;
  for (EverestStateId state = 0; state < self->model->state_count; state++)
    if (self->cluster_of[state] == EVEREST_NONE)
      add_state(self, &unreachable, state);
  return true;
}

static void name_cluster(EverestBuilder *builder, const Cluster *cluster, guint32 back_count)
{
  g_autoptr(GPtrArray) lines = everest_strings_new();
  char suffix[] = {cluster->letter ? ' ' : '\0', '(', cluster->letter, ')', '\0'};
  if (cluster->min_depth == EVEREST_NONE)
    everest_strings_add(lines, _("Unreachable"));
  else if (cluster->min_depth == cluster->max_depth)
    everest_strings_add(lines, _("Depth %u%s"), cluster->min_depth, suffix);
  else
    everest_strings_add(lines, _("Depth %u–%u%s"), cluster->min_depth, cluster->max_depth, suffix);
  if (back_count) {
    g_autofree char *range = g_ptr_array_steal_index(lines, 0);
    everest_strings_add(lines, "%s ↑%s", range, everest_count(back_count).text);
  }
  everest_strings_add(lines, everest_ngettext("%s state", "%s states", cluster->state_count),
                      everest_count(cluster->state_count).text);
  if (cluster->deadlock_count)
    everest_strings_add(lines,
                        everest_ngettext("%s deadlock", "%s deadlocks", cluster->deadlock_count),
                        everest_count(cluster->deadlock_count).text);
  g_autofree char *name = everest_strings_join(lines, "\n");
  everest_builder_fresh_state(builder, name);
}

static EverestLts *build_graph(const Clusterer *self)
{
  gsize count = self->clusters.len;
  g_autofree guint32 *weights = g_new0(guint32, count * count);
  for (EverestStateId state = 0; state < self->model->state_count; state++)
    if (!everest_view_folds(self->view, state))
      EVEREST_FOR_EDGES(edge, everest_lts_edges(self->model, state))
        weights[self->cluster_of[state] * count + self->cluster_of[get_arc_target(self, edge)]]++;
  g_auto(EverestBuilder) builder = {};
  g_autoptr(GPtrArray) texts = everest_strings_new();
  for (guint32 from = 0; from < count; from++) {
    guint32 back_count = 0;
    for (guint32 to = 0; to < count; to++) {
      guint32 weight = from == to ? 0 : weights[from * count + to];
      if (self->clusters.data[to].min_depth < self->clusters.data[from].min_depth) {
        back_count += weight;
      } else if (weight) {
        everest_builder_add(&builder, from, texts->len, to);
        everest_strings_add(texts, "%s", everest_count(weight).text);
      }
    }
    name_cluster(&builder, &self->clusters.data[from], back_count);
  }
  return everest_builder_finish_with_texts(&builder, texts, self->cluster_of[self->model->initial]);
}

EverestView *everest_view_new_for_overview(const EverestLts *model, EverestBudget *budget,
                                           GError **error)
{
  g_auto(Clusterer) self = {.model = model,
                            .view = everest_view_new(model),
                            .depths = everest_new_unset(model->state_count),
                            .parents = everest_new_unset(model->state_count),
                            .cluster_of = everest_new_unset(model->state_count),
                            .budget = budget,
                            .error = error};
  if (!compute_clusters(&self))
    return nullptr;
  g_autoptr(EverestLts) graph = build_graph(&self);
  EverestView *view = everest_view_new(graph);
  view->cluster_of = g_steal_pointer(&self.cluster_of);
  view->cluster_entries = g_steal_pointer(&self.entries.data);
  view->note = g_strdup(_("Arrows count transitions, and ↑ those to a lesser depth."));
  return view;
}

EverestHighlight *everest_overview_map_highlight(const EverestView *overview,
                                                 const EverestHighlight *highlight)
{
  g_auto(EverestPath) path = {};
  g_auto(EverestIds) current = {};
  EverestHighlight mapped = {.path = &path};
  gsize taken = everest_highlight_steps_taken(highlight);
  for (gsize i = 0; highlight->path && i < highlight->path->states.len; i++) {
    guint32 cluster = overview->cluster_of[highlight->path->states.data[i]];
    if (i && cluster == everest_vec_last(&path.states))
      continue;
    if (i) {
      everest_vec_push(&path.labels, EVEREST_TAU); /* a step back has no edge */
      EVEREST_FOR_EDGES(edge, everest_lts_edges(overview->lts, everest_vec_last(&path.states)))
        if (edge->target == cluster)
          everest_vec_last(&path.labels) = edge->label;
    }
    everest_vec_push(&path.states, cluster);
    mapped.steps_ahead += i > taken;
  }
  for (gsize i = 0; i < highlight->current.len; i++)
    everest_vec_push(&current, overview->cluster_of[highlight->current.data[i]]);
  mapped.current = (EverestIdSpan){current.data, current.len};
  return everest_highlight_copy(&mapped);
}
