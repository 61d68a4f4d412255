#include "parser/statechart/initial.h"

#include "base/i18n.h"
#include "base/string-list.h"

typedef struct {
  bool has_predecessor, has_successor; /* among the other vertices of its region */
  bool is_target;                      /* of a transition, directly or through its history */
} Connectivity;

static void record_transition(const EverestChart *chart, const EverestChartTransition *transition,
                              Connectivity *vertices)
{
  for (gsize i = 0; i < transition->targets.len; i++) {
    guint32 target = transition->targets.data[i];
    guint32 from =
        everest_chart_child_towards(chart, transition->scope, transition->sources.data[0]);
    guint32 to = everest_chart_child_towards(chart, transition->scope, target);
    vertices[to].has_predecessor |= from != to;
    vertices[from].has_successor |= from != to;
    if (everest_vertex_is_history(&chart->vertices.data[target]))
      target = everest_chart_parent(chart, target);
    vertices[target].is_target = true;
  }
}

/* 0 if `index` cannot be initial. An isolated state ranks lowest, because it may be a legend. */
static int rank_candidate(const EverestChart *chart, guint32 index, Connectivity connectivity)
{
  const EverestVertex *vertex = &chart->vertices.data[index];
  if (vertex->kind != EVEREST_VERTEX_STATE)
    return 0;
  bool has_marker =
      vertex->regions.len && chart->regions.data[vertex->regions.data[0]].initial != EVEREST_NONE;
  if (has_marker && !connectivity.is_target)
    return 3;
  if (connectivity.has_predecessor)
    return 0;
  return connectivity.has_successor ? 2 : 1;
}

typedef struct {
  int rank;
  guint32 vertex; /* EVEREST_NONE after a tie */
} Candidate;

void everest_chart_infer_initial_states(EverestChart *chart)
{
  g_autofree Connectivity *vertices = g_new0(Connectivity, chart->vertices.len);
  for (gsize i = 0; i < chart->transitions.len; i++)
    record_transition(chart, &chart->transitions.data[i], vertices);
  g_autofree Candidate *best = g_new0(Candidate, chart->regions.len + 1);
  for (guint32 i = EVEREST_CHART_ROOT + 1; i < chart->vertices.len; i++) {
    Candidate *candidate = &best[chart->vertices.data[i].region];
    int rank = rank_candidate(chart, i, vertices[i]);
    if (rank >= candidate->rank)
      *candidate = (Candidate){rank, rank > candidate->rank ? i : EVEREST_NONE};
  }
  /* A region is made after the one around it. */
  for (gsize i = 0; i < chart->regions.len; i++) {
    EverestRegion *region = &chart->regions.data[i];
    const EverestVertex *owner = &chart->vertices.data[region->owner];
    if (region->initial != EVEREST_NONE || !best[i].rank || best[i].vertex == EVEREST_NONE)
      continue;
    if (region->owner != EVEREST_CHART_ROOT && !vertices[region->owner].is_target &&
        owner->regions.len == 1 && chart->regions.data[owner->region].initial != region->owner)
      continue;
    region->initial = best[i].vertex;
    const EverestVertex *initial = &chart->vertices.data[region->initial];
    g_autofree char *line = g_strdup_printf("%s:%" G_GUINT64_FORMAT, chart->path, initial->line);
    everest_strings_add(chart->notes,
                        _("%s: %s is read as the initial state of its region, which has no "
                          "marker; add “[*] --> %s”"),
                        line, initial->name, initial->name);
  }
}
