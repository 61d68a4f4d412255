/* Finds the edges that no path from the start element reaches, whatever the guards. */
#include "base/i18n.h"
#include "base/string-list.h"
#include "parser/graphwalker/document.h"

/* Returns, by element, whether it is an edge of a reachable transition. */
static bool *find_reachable_edges(const EverestChart *chart)
{
  g_autofree guint32 *first_outgoing = everest_new_unset(chart->vertices.len);
  g_autofree guint32 *next_outgoing = g_new(guint32, chart->transitions.len);
  for (guint32 i = 0; i < chart->transitions.len; i++) {
    guint32 source = chart->transitions.data[i].sources.data[0];
    next_outgoing[i] = first_outgoing[source];
    first_outgoing[source] = i;
  }
  bool *is_reachable = g_new0(bool, chart->elements.len);
  g_auto(EverestIds) pending = {};
  everest_vec_push(&pending, (guint32)chart->vertices.len - 1);
  while (pending.len) {
    guint32 state = everest_vec_pop(&pending);
    for (guint32 i = first_outgoing[state]; i != EVEREST_NONE; i = next_outgoing[i]) {
      everest_vec_push(&pending, chart->transitions.data[i].targets.data[0]);
      if (chart->routes.data[i].edge != EVEREST_NONE)
        is_reachable[chart->routes.data[i].edge] = true;
    }
    first_outgoing[state] = EVEREST_NONE;
  }
  return is_reachable;
}

void everest_graphwalker_warn_about_unreachable_edges(const EverestGraphwalkerDocument *document,
                                                      const GPtrArray *prefixes)
{
  const EverestChart *chart = document->chart;
  g_autofree bool *is_reachable = find_reachable_edges(chart);
  g_autofree bool *has_transition = g_new0(bool, chart->elements.len);
  for (gsize i = 0; i < chart->routes.len; i++)
    if (chart->routes.data[i].edge != EVEREST_NONE)
      has_transition[chart->routes.data[i].edge] = true;
  g_autoptr(GPtrArray) names = everest_strings_new();
  for (gsize i = 0; i < document->edges.len; i++) {
    const EverestGraphwalkerElement *edge = &document->edges.data[i];
    gsize element = document->vertices.len + i;
    /* The start edge of a later model has no transition. */
    bool is_start = everest_graphwalker_is_start_edge(document, edge);
    if (!is_reachable[element] && (has_transition[element] || (is_start && !edge->is_blocked)))
      everest_strings_add(names, "%s%s", (const char *)prefixes->pdata[edge->model],
                          everest_chart_element_get_display_name(chart->elements.data[element]));
  }
  g_autofree char *listed = everest_strings_summarise(names, EVEREST_CHART_MOST_NOTED);
  if (names->len)
    everest_strings_add(chart->notes,
                        _("%s: unreachable from the first start element, and never tested: %s"),
                        chart->path, listed);
}
