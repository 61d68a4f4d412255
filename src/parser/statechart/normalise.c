#include "parser/statechart/normalise.h"

#include "base/error.h"
#include "base/i18n.h"
#include "base/string-list.h"
#include "parser/statechart/initial.h"

static EverestPlace at_line(const EverestChart *chart, guint64 line)
{
  return (EverestPlace){chart->path, line, 0};
}

/* Drops the empty regions. A composite state that has a region to itself is its initial state. */
static void tidy_regions(EverestChart *chart)
{
  g_autofree guint32 *used = g_new0(guint32, chart->regions.len + 1);
  for (gsize i = EVEREST_CHART_ROOT + 1; i < chart->vertices.len; i++)
    used[chart->vertices.data[i].region]++;
  for (gsize i = 0; i < chart->vertices.len; i++) {
    EverestIds *regions = &chart->vertices.data[i].regions;
    gsize kept = 0;
    for (gsize k = 0; k < regions->len; k++)
      if (used[regions->data[k]])
        regions->data[kept++] = regions->data[k];
    regions->len = kept;
    guint32 own = chart->vertices.data[i].region;
    if (kept && own != EVEREST_NONE && used[own] == 1)
      chart->regions.data[own].initial = (guint32)i;
  }
}

/* Whether they lie in different regions of one state. */
static gboolean orthogonal(const EverestChart *chart, guint32 a, guint32 b)
{
  guint32 around = everest_chart_common_ancestor(chart, a, b);
  if (around == a || around == b)
    return FALSE;
  while (everest_chart_parent(chart, a) != around)
    a = everest_chart_parent(chart, a);
  return everest_chart_child_towards(chart, chart->vertices.data[a].region, b) == EVEREST_NONE;
}

static gboolean is_plain(const EverestChartTransition *leg)
{
  return leg->trigger == EVEREST_NONE && leg->guard == EVEREST_GUARD_NONE;
}

/* Makes one transition of the legs on one side of a bar. A merged leg is left without sources. */
static gboolean merge_leg(EverestChart *chart, guint32 *first, guint32 index, gboolean fork,
                          GError **error)
{
  if (*first == EVEREST_NONE) {
    *first = index;
    return TRUE;
  }
  EverestChartTransition *whole = &chart->transitions.data[*first];
  EverestChartTransition *leg = &chart->transitions.data[index];
  EverestIds *ends = fork ? &whole->targets : &whole->sources;
  guint32 end = (fork ? leg->targets : leg->sources).data[0];
  if (!is_plain(whole) || !is_plain(leg))
    return everest_error_at(error, at_line(chart, (is_plain(whole) ? leg : whole)->line),
                            _("the legs of a fork or join take no event or guard; to choose one "
                              "way, use <<choice>>"));
  for (gsize i = 0; i < ends->len; i++)
    if (!orthogonal(chart, ends->data[i], end) ||
        (!fork && (chart->vertices.data[end].kind != EVEREST_VERTEX_STATE ||
                   chart->vertices.data[ends->data[i]].kind != EVEREST_VERTEX_STATE)))
      return everest_error_at(error, at_line(chart, leg->line),
                              _("%s and %s cannot be active together; put them in different "
                                "regions of one state, separated by --"),
                              chart->vertices.data[ends->data[i]].name,
                              chart->vertices.data[end].name);
  everest_vec_push(ends, end);
  everest_ids_append(&whole->steps, leg->steps.data, leg->steps.len);
  if (leg->steps.len)
    whole->text = nullptr;
  everest_chart_transition_clear(leg);
  return TRUE;
}

static gboolean merge_legs(EverestChart *chart, gboolean fork, GError **error)
{
  g_autofree guint32 *first = everest_new_unset(chart->vertices.len);
  for (guint32 i = 0; i < chart->transitions.len; i++) {
    const EverestChartTransition *leg = &chart->transitions.data[i];
    EverestIds ends = fork ? leg->sources : leg->targets;
    if (ends.len == 1 && chart->vertices.data[ends.data[0]].kind == EVEREST_VERTEX_BAR &&
        !merge_leg(chart, &first[ends.data[0]], i, fork, error))
      return FALSE;
  }
  gsize kept = 0;
  for (gsize i = 0; i < chart->transitions.len; i++)
    if (chart->transitions.data[i].sources.len)
      chart->transitions.data[kept++] = chart->transitions.data[i];
  chart->transitions.len = kept;
  return TRUE;
}

static gboolean holds_all(const EverestChart *chart, guint32 region, EverestIds vertices)
{
  for (gsize i = 0; i < vertices.len; i++)
    if (everest_chart_child_towards(chart, region, vertices.data[i]) == EVEREST_NONE)
      return FALSE;
  return TRUE;
}

static gboolean find_scope(const EverestChart *chart, EverestChartTransition *transition,
                           GError **error)
{
  guint32 source = transition->sources.data[0], target = transition->targets.data[0];
  const EverestVertex *from = &chart->vertices.data[source], *to = &chart->vertices.data[target];
  for (guint32 at = source; at != EVEREST_CHART_ROOT && transition->scope == EVEREST_NONE;
       at = everest_chart_parent(chart, at)) {
    guint32 region = chart->vertices.data[at].region;
    if (holds_all(chart, region, transition->sources) &&
        holds_all(chart, region, transition->targets))
      transition->scope = region;
  }
  gboolean simple = transition->sources.len == 1 && transition->targets.len == 1;
  if (transition->scope == EVEREST_NONE ||
      (simple && orthogonal(chart, source, target) && from->kind != EVEREST_VERTEX_POINT &&
       to->kind != EVEREST_VERTEX_POINT))
    return everest_error_at(
        error, at_line(chart, transition->line),
        _("%s and %s are in different regions of one state, and a transition "
          "cannot cross between them; a name is one state in the whole diagram"),
        from->name, to->name);
  if (from->kind == EVEREST_VERTEX_INITIAL && transition->scope != from->region)
    return everest_error_at(
        error, at_line(chart, transition->line),
        _("the initial state %s lies outside this block, because a name is one "
          "state in the whole diagram; declare it only here with “state %s”, or "
          "rename it"),
        to->name, to->name);
  return TRUE;
}

static gboolean attach(EverestChart *chart, guint32 index, GError **error)
{
  EverestChartTransition *transition = &chart->transitions.data[index];
  for (gsize i = 0; i < transition->sources.len; i++) {
    EverestVertex *source = &chart->vertices.data[transition->sources.data[i]];
    if (source->kind == EVEREST_VERTEX_FINAL)
      return everest_error_at(error, at_line(chart, transition->line),
                              _("no transition can leave the final state %s"), source->name);
    everest_vec_push(&source->outgoing, index);
  }
  return !transition->targets.len || find_scope(chart, transition, error);
}

static gboolean check_vertex(EverestChart *chart, guint32 index, GError **error)
{
  EverestVertex *vertex = &chart->vertices.data[index];
  EverestRegion *region = &chart->regions.data[vertex->region];
  EverestPlace place = at_line(chart, vertex->line);
  if (vertex->kind != EVEREST_VERTEX_STATE && vertex->regions.len)
    return everest_error_at(error, place, _("%s is no ordinary state, so it cannot hold others"),
                            vertex->name);
  if (everest_vertex_is_history(vertex) && region->owner == EVEREST_CHART_ROOT)
    return everest_error_at(error, place,
                            _("history belongs to a composite state; write State[H], or move it "
                              "into that state's block"));
  if (everest_vertex_is_pseudostate(vertex) && !everest_vertex_is_history(vertex) &&
      !vertex->outgoing.len)
    return everest_error_at(error, place, _("no transition leaves %s; add one"), vertex->name);
  if (vertex->kind == EVEREST_VERTEX_INITIAL && region->initial != EVEREST_NONE)
    return everest_error_at(error, place, _("this region has two initial states; keep one"));
  if (vertex->kind == EVEREST_VERTEX_INITIAL)
    region->initial = index;
  /* People write "[*] --> On : power", and mean that it waits for the event. */
  for (gsize i = 0; i < vertex->outgoing.len; i++)
    if (chart->transitions.data[vertex->outgoing.data[i]].trigger != EVEREST_NONE)
      vertex->kind = EVEREST_VERTEX_STATE;
  return TRUE;
}

static bool may_block(const EverestChart *chart, const EverestVertex *junction)
{
  for (gsize i = 0; i < junction->outgoing.len; i++)
    if (chart->transitions.data[junction->outgoing.data[i]].guard != EVEREST_GUARD_FREE)
      return false;
  return true;
}

/* A transition into a junction is enabled only if a path out of the junction is. */
static bool propagate_junction_guards(EverestChart *chart, EverestBudget *budget, GError **error)
{
  guint64 step = 0;
  for (bool changed = true; changed;) {
    changed = false;
    for (gsize i = 0; i < chart->transitions.len; i++) {
      EverestChartTransition *transition = &chart->transitions.data[i];
      if (!everest_budget_tick(budget, step++, error))
        return false;
      if (transition->guard == EVEREST_GUARD_FREE || transition->targets.len != 1)
        continue;
      const EverestVertex *target = &chart->vertices.data[transition->targets.data[0]];
      if (target->kind == EVEREST_VERTEX_JUNCTION && may_block(chart, target)) {
        transition->guard = EVEREST_GUARD_FREE;
        changed = true;
      }
    }
  }
  return true;
}

/* Completion comes before any event, which surprises those who only meant to omit a label. */
static void note_hasty_states(EverestChart *chart)
{
  g_autoptr(GPtrArray) names = g_ptr_array_new();
  for (gsize i = 0; i < chart->vertices.len; i++) {
    const EverestVertex *vertex = &chart->vertices.data[i];
    gboolean leaves = FALSE, listens = FALSE;
    for (gsize k = 0; k < vertex->outgoing.len; k++) {
      const EverestChartTransition *out = &chart->transitions.data[vertex->outgoing.data[k]];
      listens |= out->trigger != EVEREST_NONE;
      leaves |=
          out->trigger == EVEREST_NONE && out->guard != EVEREST_GUARD_FREE && out->sources.len == 1;
    }
    if (leaves && listens && !vertex->regions.len)
      g_ptr_array_add(names, (gpointer)vertex->name);
  }
  g_autofree char *listed = everest_strings_summarise(names, EVEREST_CHART_MOST_NOTED);
  if (names->len)
    everest_strings_add(chart->notes,
                        everest_ngettext("%s: the state %s never takes its events, because a "
                                         "transition without an event leaves it at once",
                                         "%s: the states %s never take their events, because a "
                                         "transition without an event leaves each at once",
                                         names->len),
                        chart->path, listed);
}

gboolean everest_chart_normalise(EverestChart *chart, EverestBudget *budget, GError **error)
{
  tidy_regions(chart);
  if (!merge_legs(chart, TRUE, error) || !merge_legs(chart, FALSE, error))
    return FALSE;
  for (guint32 i = 0; i < chart->transitions.len; i++)
    if (!everest_budget_tick(budget, i, error) || !attach(chart, i, error))
      return FALSE;
  for (guint32 i = EVEREST_CHART_ROOT + 1; i < chart->vertices.len; i++)
    if (!check_vertex(chart, i, error))
      return FALSE;
  if (!propagate_junction_guards(chart, budget, error))
    return FALSE;
  everest_chart_infer_initial_states(chart);
  note_hasty_states(chart);
  const EverestIds *top = &chart->vertices.data[EVEREST_CHART_ROOT].regions;
  gboolean starts = top->len > 0;
  for (gsize i = 0; i < top->len; i++)
    starts &= chart->regions.data[top->data[i]].initial != EVEREST_NONE;
  if (starts)
    return TRUE;
  const EverestVertex *first = &chart->vertices.data[MIN(1, chart->vertices.len - 1)];
  return everest_error_at(
      error, at_line(chart, first->line),
      _("the diagram has no initial state; add “[*] --> %s” outside all blocks"),
      top->len ? first->name : "State");
}
