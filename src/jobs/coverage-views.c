#include "jobs/coverage-views.h"

#include "generation/symbolic/chart.h"
#include "jobs/suite-views.h"
#include "model/builder.h"

EverestView *everest_model_coverage_view_new(const EverestLts *model,
                                             const EverestCoverage *coverage)
{
  EverestView *view = everest_coverage_view(model, coverage);
  for (guint32 i = 0; model->mealy && i < everest_lts_edge_count(model); i++)
    if (everest_lts_is_transient(model, model->edges[i].target))
      view->covered[i] &= view->covered[model->first[model->edges[i].target]];
  return view;
}

/* A region's initial pseudostate is shown as the state around it, which joins the levels. */
static EverestStateId get_state(const EverestChart *chart, guint32 vertex, EverestBuilder *builder,
                                EverestKeyTable *vertices)
{
  if (chart->vertices.data[vertex].kind == EVEREST_VERTEX_INITIAL)
    vertex = everest_chart_parent(chart, vertex);
  EverestStateId state = everest_key_table_add(vertices, vertex);
  if (state == builder->state_count)
    everest_builder_fresh_state(builder, chart->vertices.data[vertex].name);
  return state;
}

static char *format_label(const EverestChart *chart, guint32 transition)
{
  const EverestChartTransition *drawn = &chart->transitions.data[transition];
  const EverestChartAction *event = everest_chart_get_event(chart, transition);
  const char *guard = drawn->is_else ? "else" : drawn->guard_text;
  return guard ? g_strchug(g_strdup_printf("%s [%s]", event ? event->name : "", guard))
               : g_strdup(event ? event->name : "ε");
}

EverestView *everest_chart_coverage_view_new(const EverestSymbolicChart *symbolic,
                                             const EverestCoverage *coverage)
{
  const EverestChart *chart = symbolic->chart;
  guint32 count = (guint32)chart->transitions.len;
  g_autoptr(GPtrArray) names = everest_strings_new();
  g_autofree EverestLabel *labels = g_new(EverestLabel, count + 1);
  for (guint32 i = 0; i < count; i++) {
    g_ptr_array_add(names, format_label(chart, i));
    labels[i] = (EverestLabel){.kind = EVEREST_LABEL_PLAIN, .name = names->pdata[i]};
  }
  g_autofree EverestLabelId *ids = g_new(EverestLabelId, count + 1);
  g_autoptr(EverestAlphabet) alphabet = everest_alphabet_new(EVEREST_MODEL_LTS, labels, count, ids);

  g_auto(EverestBuilder) builder = {};
  g_auto(EverestKeyTable) vertices = {};
  g_auto(EverestInterner) uncovered = {};
  everest_key_table_add(&vertices, EVEREST_CHART_ROOT);
  everest_builder_fresh_state(&builder, "[*]");
  for (guint32 i = 0; i < count; i++) {
    const EverestChartTransition *drawn = &chart->transitions.data[i];
    EverestStateId source = get_state(chart, drawn->sources.data[0], &builder, &vertices);
    for (gsize k = 0; k < MAX(drawn->targets.len, 1); k++) {
      EverestStateId target = drawn->targets.len
                                  ? get_state(chart, drawn->targets.data[k], &builder, &vertices)
                                  : source;
      everest_builder_add(&builder, source, ids[i], target);
      if (everest_symbolic_chart_is_coverage_target(symbolic, i) &&
          everest_key_table_find(&coverage->taken, i) == EVEREST_NONE)
        everest_interner_add_ids(&uncovered, (guint32[]){source, ids[i], target}, 3);
    }
  }
  g_autoptr(EverestLts) lts = everest_builder_finish(&builder, alphabet, nullptr, 0);
  EverestView *view = everest_view_new(lts);
  view->covered = everest_new0(guint8, (gsize)everest_lts_edge_count(lts) + 1);
  for (EverestStateId state = 0; state < lts->state_count; state++)
    EVEREST_FOR_EDGES(edge, everest_lts_edges(lts, state))
      view->covered[edge - lts->edges] =
          everest_interner_find_ids(&uncovered, (guint32[]){state, edge->label, edge->target}, 3) ==
          EVEREST_NONE;
  return view;
}

EverestView *everest_source_coverage_view_new(const EverestSource *source,
                                              const EverestCoverage *coverage)
{
  if (source->lts)
    return everest_model_coverage_view_new(source->lts, coverage);
  g_autoptr(EverestLts) part = everest_source_known_part(source);
  g_auto(EverestBuilder) builder = {};
  for (EverestStateId state = 0; state < part->state_count; state++) {
    g_autofree char *name = everest_source_state_name(source, state);
    everest_builder_fresh_state(&builder, name);
  }
  for (EverestStateId state = 0; state < part->state_count; state++)
    EVEREST_FOR_EDGES(edge, everest_lts_edges(part, state))
      everest_builder_add(&builder, state, edge->label, edge->target);
  g_autoptr(EverestLts) named = everest_builder_finish(&builder, part->alphabet, nullptr, 0);
  return everest_coverage_view(named, coverage);
}
