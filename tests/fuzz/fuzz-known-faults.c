/* The reader of known faults. What it accepts is written and read back unchanged. */
#include "execution/gates/known-faults.h"

#include <stdint.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
  g_autofree char *text = g_utf8_make_valid((const char *)data, (gssize)size);
  g_autoptr(GError) error = nullptr;
  g_autoptr(GPtrArray) faults = everest_known_faults_parse("fuzz.jsonl", text, nullptr, &error);
  if (!faults == !error)
    g_error("a file is either read or refused");
  g_autoptr(GPtrArray) lines = everest_strings_new();
  for (guint i = 0; faults && i < faults->len; i++)
    g_ptr_array_add(lines, everest_known_fault_format(faults->pdata[i], false));
  g_autofree char *written = everest_known_faults_format(lines);
  g_autoptr(GPtrArray) copies = everest_known_faults_parse("fuzz.jsonl", written, nullptr, nullptr);
  if (!copies || copies->len != lines->len)
    g_error("a written file is refused");
  for (guint i = 0; i < copies->len; i++) {
    g_autofree char *line = everest_known_fault_format(copies->pdata[i], false);
    if (!g_str_equal(line, lines->pdata[i]))
      g_error("a fault changes when it is written and read");
  }
  return 0;
}
