/* A project that is saved, in its directory or another, must read back with the same fields. */
#include "base/string-list.h"
#include "options/project.h"

#include <stdint.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
  g_autofree char *text = g_utf8_make_valid((const char *)data, (gssize)size);
  g_autoptr(EverestProject) project =
      everest_project_parse("/nonexistent/a/fuzz.everest", text, nullptr);
  if (!project)
    return 0;
  g_ptr_array_unref(everest_project_list_inputs(project));
  const char *path = size % 2 ? project->path : "/nonexistent/b/fuzz.everest";
  g_autofree char *saved =
      everest_project_format(size % 3 ? project : nullptr, project->fields, path, nullptr);
  g_autoptr(EverestProject) reread = saved ? everest_project_parse(path, saved, nullptr) : nullptr;
  g_assert(!saved || (reread && everest_stored_fields_equal(project->fields, reread->fields)));
  return 0;
}
