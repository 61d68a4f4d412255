#include "parser/statechart/requirements.h"

#include "base/string-list.h"

typedef struct {
  EverestKeyTable visited_elements, visited_models, incomplete_models;
} Visits;

static void clear_visits(Visits *self)
{
  everest_key_table_clear(&self->visited_elements);
  everest_key_table_clear(&self->visited_models);
  everest_key_table_clear(&self->incomplete_models);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Visits, clear_visits)

static bool has_index(const EverestKeyTable *table, guint32 index)
{
  return index != EVEREST_NONE && everest_key_table_find(table, index) != EVEREST_NONE;
}

static Visits collect_visits(const EverestChart *chart, const EverestKeyTable *taken)
{
  Visits visits = {};
  for (guint32 i = 0; i < chart->routes.len; i++)
    if (has_index(taken, i)) {
      everest_key_table_add(&visits.visited_elements, chart->routes.data[i].source);
      everest_key_table_add(&visits.visited_elements, chart->routes.data[i].edge);
      everest_key_table_add(&visits.visited_elements, chart->routes.data[i].target);
    }
  for (guint32 i = 0; i < chart->routes.len; i++) {
    guint32 edge = chart->routes.data[i].edge;
    if (edge != EVEREST_NONE)
      everest_key_table_add(has_index(&visits.visited_elements, edge) ? &visits.visited_models
                                                                      : &visits.incomplete_models,
                            chart->elements.data[edge].model_index);
  }
  return visits;
}

void everest_chart_list_requirements(const EverestChart *chart, const EverestKeyTable *taken,
                                     GPtrArray **covered, GPtrArray **uncovered)
{
  if (!chart->requirements.len)
    return;
  g_auto(Visits) visits = collect_visits(chart, taken);
  g_auto(EverestInterner) names = {};
  g_autofree bool *has_taken = g_new0(bool, chart->requirements.len);
  g_autofree bool *has_uncovered_edge = g_new0(bool, chart->requirements.len);
  for (gsize i = 0; i < chart->requirements.len; i++) {
    EverestChartRequirement link = chart->requirements.data[i];
    guint32 index = everest_interner_add_string(&names, link.name, strlen(link.name));
    has_taken[index] |= has_index(&visits.visited_elements, link.element) ||
                        has_index(&visits.visited_models, link.model);
    has_uncovered_edge[index] |= has_index(&visits.incomplete_models, link.model);
  }
  *covered = everest_strings_new();
  *uncovered = everest_strings_new();
  for (guint32 i = 0; i < everest_interner_count(&names); i++)
    everest_strings_add(has_taken[i] && !has_uncovered_edge[i] ? *covered : *uncovered, "%s",
                        everest_interner_string(&names, i));
}
