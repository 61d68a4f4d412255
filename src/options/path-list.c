#include "options/path-list.h"

#include "base/file.h"
#include "base/string-list.h"

static GPtrArray *split_text(const char *text, const char *directory)
{
  g_autofree char *path = g_canonicalize_filename(text, directory);
  int max_parts = everest_file_test(path, G_FILE_TEST_EXISTS) ? 1 : -1;
  g_auto(GStrv) parts = g_strsplit(text, EVEREST_PATH_SEPARATOR, max_parts);
  GPtrArray *paths = everest_strings_new();
  for (GStrv part = parts; *part; part++)
    if (**part)
      g_ptr_array_add(paths, g_strdup(*part));
  return paths;
}

GPtrArray *everest_paths_split(const char *text)
{
  return split_text(text, nullptr);
}

GPtrArray *everest_paths_resolve(const char *text, const char *directory)
{
  GPtrArray *paths = split_text(text, directory);
  for (guint i = 0; i < paths->len; i++) {
    g_autofree char *path = paths->pdata[i];
    paths->pdata[i] = g_canonicalize_filename(path, directory);
  }
  return paths;
}
