#include "parser/format.h"
#include "parser/unsupported.h"

int LLVMFuzzerTestOneInput(const guint8 *data, size_t size);

int LLVMFuzzerTestOneInput(const guint8 *data, size_t size)
{
  static const char *const PATHS[] = {"fuzz.mmd", "fuzz.md", "fuzz.md#2"};
  g_autofree char *text = g_strndup(size ? (const char *)data : "", size);
  everest_format_check_supported("fuzz", text, (EverestPlace){}, nullptr);
  /* PlantUML's !include would open files of the fuzzer's choosing. */
  if (strstr(text, "!include"))
    return 0;
  for (gsize i = 0; i < G_N_ELEMENTS(PATHS); i++) {
    g_autoptr(EverestBudget) budget = everest_budget_new((EverestLimits){.seconds = 1}, nullptr);
    g_autoptr(GError) error = nullptr;
    g_autoptr(EverestInput) input = everest_input_new_for_text(PATHS[i], text, size, budget);
    g_autoptr(EverestSource) source =
        everest_model_open_input(input, &(EverestLabelOptions){}, budget, &error);
    g_assert(source ? !error : error && g_utf8_validate(error->message, -1, nullptr));
  }
  return 0;
}
