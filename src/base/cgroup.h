/* The memory limit of this process's control group. */
#pragma once

#include <glib.h>

/* The lowest limit of the group and its ancestors, under cgroup v1 or v2; G_MAXUINT64 if there is
 * none. `root` is the directory that holds proc/ and sys/. */
guint64 everest_cgroup_get_memory_limit(const char *root);
