/* Three lines give the lists of inputs, outputs and internal labels; each further line a label. */
#include "model/label-options.h"

#include <stdint.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
  enum {
    LISTS = 3
  };
  g_autofree char *text = g_utf8_make_valid((const char *)data, (gssize)size);
  g_auto(GStrv) lines = g_strsplit(text, "\n", 0);
  guint count = g_strv_length(lines);
  if (count < LISTS)
    return 0;
  const EverestLabelOptions options = {.type_from_labels = TRUE,
                                       .inputs = lines[0],
                                       .outputs = lines[1],
                                       .internal = *lines[2] ? lines[2] : NULL};
  g_autoptr(EverestAlphabet) alphabet = everest_label_options_apply(
      &options, "fuzz.aut", (const char *const *)lines + LISTS, count - LISTS, NULL, NULL, NULL);
  if (alphabet)
    g_ptr_array_unref(everest_labels_for_writing(alphabet, "tau"));
  return 0;
}
