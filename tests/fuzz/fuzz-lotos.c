#include "parser/format.h"

enum {
  MOST_STATES = 200,
};

int LLVMFuzzerTestOneInput(const guint8 *data, size_t size);

int LLVMFuzzerTestOneInput(const guint8 *data, size_t size)
{
  g_autoptr(EverestBudget) budget = everest_budget_new((EverestLimits){.seconds = 0.3}, NULL);
  g_autoptr(GError) error = NULL;
  g_autoptr(EverestInput) input =
      everest_input_new_for_text("fuzz.lotos", (const char *)data, size, budget);
  g_autoptr(EverestSource) source = everest_lotos_format.open(
      input, &(EverestLabelOptions){.type_from_labels = TRUE}, budget, &error);
  for (EverestStateId state = 0; source && !error && state < MIN(source->state_count, MOST_STATES);
       state++) {
    EverestEdges edges;
    everest_source_edges(source, state, &edges, budget, &error);
  }
  g_assert(source || error);
  g_assert(!error || g_utf8_validate(error->message, -1, NULL));
  return 0;
}
