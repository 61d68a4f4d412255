#include "parser/lotos/from-chart/outline.h"

#include "base/error.h"
#include "base/i18n.h"

constexpr int MAX_STATES = 100000;

static gboolean is_within(const EverestChart *chart, guint32 vertex, guint32 around)
{
  return everest_chart_common_ancestor(chart, around, vertex) == around;
}

static gboolean block_holds(const EverestOutline *self, guint32 block, EverestStateId state)
{
  return is_within(self->chart, self->states.data[state].block, block);
}

guint32 everest_outline_around(const EverestOutline *self, guint32 block, EverestBlockKind kind)
{
  while (block != EVEREST_CHART_ROOT && self->blocks[block].kind != kind)
    block = everest_chart_parent(self->chart, block);
  return block;
}

void everest_outline_edges(const EverestOutline *self, guint32 block, EverestStateId state,
                           EverestEdgeVec *edges)
{
  guint32 disabled = everest_outline_around(self, block, EVEREST_BLOCK_DISABLED);
  EVEREST_FOR_EDGES(edge, self->states.data[state].edges)
    if (block_holds(self, disabled, edge->target))
      everest_vec_push(edges, *edge);
}

void everest_outline_ways_out(const EverestOutline *self, guint32 block, EverestStateId state,
                              EverestEdgeVec *edges)
{
  g_auto(EverestEdgeVec) all = {0};
  everest_outline_edges(self, everest_chart_parent(self->chart, block), state, &all);
  for (gsize i = 0; i < all.len; i++)
    if (!block_holds(self, block, all.data[i].target))
      everest_vec_push(edges, all.data[i]);
}

/* A step that enters or leaves a composite state is outside it from beginning to end. */
static gboolean step_stays_in(const EverestChart *chart, guint32 via, guint32 state)
{
  if (via == EVEREST_NONE)
    return FALSE;
  guint32 scope = chart->transitions.data[via].scope;
  return scope == EVEREST_NONE || is_within(chart, chart->regions.data[scope].owner, state);
}

static guint32 innermost_block(const EverestChart *chart, const EverestSnapshot *now)
{
  guint32 block = EVEREST_CHART_ROOT;
  while (chart->vertices.data[block].regions.len == 1) {
    guint32 child =
        everest_vertices_in(chart, &now->active, chart->vertices.data[block].regions.data[0]);
    if (child == EVEREST_NONE || !chart->vertices.data[child].regions.len ||
        (now->agenda.len && !step_stays_in(chart, now->via, child)))
      break;
    block = child;
  }
  return block;
}

static gboolean refuse_size(const EverestChart *chart, GError **error)
{
  EverestPlace place = {.file = chart->path};
  for (gsize i = 0; i < chart->vertices.len; i++) {
    const EverestVertex *vertex = &chart->vertices.data[i];
    if (vertex->regions.len < 2 && !everest_vertex_is_history(vertex))
      continue;
    place.line = vertex->line;
    return everest_error_at(error, place,
                            _("LOTOS has neither history nor regions that run to completion, so "
                              "each combination of states needs a process, and this chart has more "
                              "than %s; convert it to .aut instead"),
                            everest_count(MAX_STATES).text);
  }
  return everest_error_at(error, place,
                          _("this chart unfolds into more than %s states, too many to write as "
                            "LOTOS; convert it to .aut instead"),
                          everest_count(MAX_STATES).text);
}

static gboolean unfold(EverestOutline *self, EverestBudget *budget, GError **error)
{
  everest_budget_begin(budget, N_("generating states"), 0);
  for (EverestStateId state = 0; state < self->source->state_count; state++) {
    EverestEdges edges;
    if (!everest_source_edges(self->source, state, &edges, budget, error))
      return FALSE;
    if (self->source->state_count > MAX_STATES)
      return refuse_size(self->chart, error);
    const EverestSnapshot *now = everest_statechart_snapshot(self->source, state);
    everest_vec_push(&self->states, (EverestOutlineState){edges, innermost_block(self->chart, now),
                                                          now->agenda.len > 0});
  }
  return TRUE;
}

static gboolean is_about_to_complete(const EverestOutline *self, guint32 block,
                                     EverestStateId state)
{
  const EverestOutlineState *about = &self->states.data[state];
  if (about->transient || about->block != block ||
      everest_edges_follow(about->edges, EVEREST_TAU) == EVEREST_NONE)
    return FALSE;
  const EverestChart *chart = self->chart;
  const EverestIds *active = &everest_statechart_snapshot(self->source, state)->active;
  const EverestIds *regions = &chart->vertices.data[block].regions;
  for (gsize i = 0; i < regions->len; i++)
    if (chart->vertices.data[everest_vertices_in(chart, active, regions->data[i])].kind !=
        EVEREST_VERTEX_FINAL)
      return FALSE;
  return TRUE;
}

static void choose_operator(EverestOutline *self, guint32 block, const EverestIds *members)
{
  g_auto(EverestEdgeVec) first = {0};
  g_auto(EverestEdgeVec) ways = {0};
  g_auto(EverestIds) leavers = {0};
  gboolean alike = TRUE;
  everest_outline_ways_out(self, block, members->data[0], &first);
  for (gsize i = 0; i < members->len; i++) {
    ways.len = 0;
    everest_outline_ways_out(self, block, members->data[i], &ways);
    if (ways.len)
      everest_vec_push(&leavers, members->data[i]);
    alike = alike && ways.len && ways.len == first.len &&
            memcmp(ways.data, first.data, ways.len * sizeof *ways.data) == 0;
  }
  if (leavers.len == 1 && is_about_to_complete(self, block, leavers.data[0])) {
    self->blocks[block] = (EverestBlock){EVEREST_BLOCK_ENABLES, leavers.data[0]};
    self->states.data[leavers.data[0]].block = everest_chart_parent(self->chart, block);
  } else if (alike) {
    self->blocks[block] = (EverestBlock){EVEREST_BLOCK_DISABLED, members->data[0]};
  }
}

/* Outer blocks first: what their `[>` takes over no longer counts inside. */
static gboolean choose_operators(EverestOutline *self, EverestBudget *budget, GError **error)
{
  const EverestChart *chart = self->chart;
  g_autofree EverestIds *members = g_new0(EverestIds, chart->vertices.len);
  g_auto(EverestKeys) by_depth = {0};
  for (EverestStateId state = 0; state < self->states.len; state++)
    for (guint32 block = self->states.data[state].block; block != EVEREST_CHART_ROOT;
         block = everest_chart_parent(chart, block)) {
      if (!members[block].len)
        everest_vec_push(&by_depth, everest_key(chart->vertices.data[block].depth, block));
      everest_vec_push(&members[block], state);
    }
  everest_sort_keys(by_depth.data, by_depth.len);
  gboolean going = TRUE;
  for (gsize i = 0; i < by_depth.len; i++) {
    guint32 block = everest_key_low(by_depth.data[i]);
    going = going && everest_budget_check(budget, error);
    if (going)
      choose_operator(self, block, &members[block]);
    everest_vec_clear(&members[block]);
  }
  return going;
}

gboolean everest_outline_init(EverestOutline *self, EverestChart *chart,
                              const EverestLabelOptions *labels, EverestBudget *budget,
                              GError **error)
{
  *self = (EverestOutline){.chart = chart, .blocks = g_new0(EverestBlock, chart->vertices.len)};
  self->source = everest_statechart_new_with_snapshots(chart, labels, budget, error);
  return self->source && unfold(self, budget, error) && choose_operators(self, budget, error);
}

void everest_outline_clear(EverestOutline *self)
{
  g_clear_pointer(&self->source, everest_source_free);
  everest_vec_clear(&self->states);
  g_clear_pointer(&self->blocks, g_free);
}
