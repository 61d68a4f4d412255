/* The reader of mapping files. Its keys also serve as labels, and its lines as a log. */
#include "sut/mapping/mapping.h"

#include <stdint.h>

constexpr gsize MAX_TRIED_LINES = 8; /* each may take an expression's time limit */

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
  g_setenv("TOKEN", "open \"sesame\"", true);
  g_autofree char *text = g_utf8_make_valid((const char *)data, (gssize)size);
  g_autoptr(GError) error = nullptr;
  g_autoptr(EverestMapping) mapping = everest_mapping_parse("fuzz.ini", text, &error);
  if ((mapping != nullptr) == (error != nullptr))
    g_error("a mapping is either read or refused");
  if (!mapping)
    return 0;
  everest_mapping_check_messages(mapping, true, nullptr);
  g_ptr_array_unref(everest_mapping_list_inputs(mapping));
  g_autoptr(EverestMatcher) matcher = everest_matcher_new(mapping);
  g_autoptr(GPtrArray) keys = everest_mapping_list_keys(mapping, EVEREST_MAPPING_INPUTS);
  for (guint i = 0; i < keys->len; i++) {
    g_autofree char *input = g_strconcat("?", keys->pdata[i], nullptr);
    everest_matcher_concretize_input(matcher, input, false, nullptr);
    everest_matcher_concretize_input(matcher, input, true, nullptr);
  }
  g_auto(GStrv) lines = g_strsplit(text, "\n", MAX_TRIED_LINES);
  for (GStrv line = lines; *line; line++) {
    const char *label = "";
    if (everest_matcher_abstract_log_line(matcher, *line, strlen(*line), &label, nullptr) ==
        EVEREST_LINE_ERROR)
      break;
    if (!g_utf8_validate(label, -1, nullptr))
      g_error("a label is valid UTF-8");
    g_autoptr(GString) excerpt = g_string_new(*line);
    everest_mapping_mask_excerpt(mapping, excerpt);
  }
  return 0;
}
