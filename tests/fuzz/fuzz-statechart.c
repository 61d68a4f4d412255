#include "parser/format.h"
#include "parser/statechart/statechart.h"

enum {
  MOST_STATES = 200,
};

int LLVMFuzzerTestOneInput(const guint8 *data, size_t size);

int LLVMFuzzerTestOneInput(const guint8 *data, size_t size)
{
  if (!g_utf8_validate_len((const char *)data, size, NULL))
    return 0;
  g_autofree char *text = g_strndup(size ? (const char *)data : "", size);
  /* Including would open files of the fuzzer's choosing. */
  if (strstr(text, "!include"))
    return 0;
  g_autoptr(EverestBudget) budget = everest_budget_new((EverestLimits){.seconds = 1}, NULL);
  g_autoptr(GError) error = NULL;
  g_autoptr(EverestInput) input = everest_input_new_for_text("fuzz.puml", text, size, budget);
  EverestChart *chart =
      everest_chart_read(everest_plantuml_format.build_chart, input, budget, &error);
  g_autoptr(EverestSource) source =
      chart ? everest_statechart_new(chart, &(EverestLabelOptions){0}, budget, &error) : NULL;
  for (EverestStateId state = 0; source && !error && state < MIN(source->state_count, MOST_STATES);
       state++) {
    EverestEdges edges;
    g_free(everest_source_state_name(source, state));
    everest_source_edges(source, state, &edges, budget, &error);
  }
  g_assert(!error || g_utf8_validate(error->message, -1, NULL));
  return 0;
}
