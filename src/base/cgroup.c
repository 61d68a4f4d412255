#include "base/cgroup.h"

/* In a container the mount's top is the group itself, and its own directory does not exist. */
static guint64 get_lowest_limit(const char *mount, char *group, const char *file_name)
{
  guint64 lowest = G_MAXUINT64;
  for (char *end = group + strlen(group); end; end = strrchr(group, '/')) {
    *end = '\0';
    g_autofree char *path = g_build_filename(mount, group, file_name, nullptr);
    g_autofree char *text = nullptr;
    if (g_file_get_contents(path, &text, nullptr, nullptr) && g_ascii_isdigit(*text))
      lowest = MIN(lowest, g_ascii_strtoull(text, nullptr, 10));
  }
  return lowest;
}

guint64 everest_cgroup_get_memory_limit(const char *root)
{
  g_autofree char *path = g_build_filename(root, "proc/self/cgroup", nullptr);
  g_autofree char *text = nullptr;
  g_file_get_contents(path, &text, nullptr, nullptr);
  g_auto(GStrv) lines = g_strsplit(text ? text : "0::/", "\n", -1);
  guint64 lowest = G_MAXUINT64;
  for (GStrv line = lines; *line; line++) {
    g_auto(GStrv) fields = g_strsplit(*line, ":", 3); /* hierarchy:controllers:group */
    if (g_strv_length(fields) < 3 || (*fields[1] && !strstr(fields[1], "memory")))
      continue;
    g_autofree char *mount = g_build_filename(root, "sys/fs/cgroup", fields[1], nullptr);
    guint64 limit =
        get_lowest_limit(mount, fields[2], *fields[1] ? "memory.limit_in_bytes" : "memory.max");
    lowest = MIN(lowest, limit);
  }
  return lowest;
}
