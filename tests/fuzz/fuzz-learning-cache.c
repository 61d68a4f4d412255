/* The reader of the learner's cache. */
#include "base/string-list.h"
#include "learning/cache.h"

#include <stdint.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
  g_autoptr(GPtrArray) inputs = everest_strings_new();
  everest_strings_add(inputs, "?a");
  everest_strings_add(inputs, "?b");
  g_autoptr(GError) error = nullptr;
  g_autoptr(EverestCache) cache = everest_cache_parse(
      (EverestCacheOptions){"fuzz.cache", "0", inputs}, (const char *)data, size, nullptr, &error);
  if ((cache != nullptr) == (error != nullptr))
    g_error("a cache is either read or refused");
  g_auto(EverestIds) path = {};
  for (guint32 node = 1; cache && node <= everest_cache_count_loaded(cache); node++) {
    everest_cache_get_inputs(cache, node, &path);
    if (path.len > node || everest_vec_last(&path) >= inputs->len ||
        !g_utf8_validate(everest_cache_get_output(cache, node), -1, nullptr))
      g_error("node %u has an invalid path or output", node);
  }
  return 0;
}
