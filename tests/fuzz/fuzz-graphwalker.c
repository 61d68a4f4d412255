/* The readers of GraphWalker's JSON, yEd's GraphML and plain GraphML. */
#include "base/json-line.h"
#include "parser/format.h"

int LLVMFuzzerTestOneInput(const guint8 *data, size_t size);

static void read_model(const char *text)
{
  g_autoptr(EverestBudget) budget = everest_budget_new((EverestLimits){.seconds = 0.2}, nullptr);
  g_autoptr(EverestInput) input = everest_input_new_for_text(
      *text == '<' ? "fuzz.graphml" : "fuzz.json", text, strlen(text), budget);
  g_autoptr(GError) error = nullptr;
  g_autoptr(EverestLts) model = everest_model_read(input, &(EverestLabelOptions){}, budget, &error);
  g_assert(model ? !error : g_utf8_validate(error->message, -1, nullptr));
}

int LLVMFuzzerTestOneInput(const guint8 *data, size_t size)
{
  g_autofree char *text = g_strndup(size ? (const char *)data : "", size);
  /* The key "file", however it is escaped, would open files of the fuzzer's choosing. */
  if (!strstr(text, "\"file\"") && !strstr(text, "\\u006"))
    read_model(text);
  if (text[strspn(text, " \t\r\n\f\v")] && g_utf8_validate(text, -1, nullptr)) {
    /* With a "text" that is not blank, no file is opened. */
    g_autofree char *quoted = everest_json_quote_string(text);
    g_autofree char *including =
        g_strdup_printf("{\"models\": [{\"file\": \"part\", \"text\": %s}]}", quoted);
    read_model(including);
  }
  return 0;
}
