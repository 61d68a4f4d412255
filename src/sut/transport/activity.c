#include "sut/transport/activity.h"

#include <glib/gstdio.h>
#include <sys/syscall.h>

constexpr nlink_t SINGLE_THREAD_LINK_COUNT = 3; /* of /proc/PID/task */

static char *read_process_file(GPid pid, const char *name)
{
  g_autofree char *path = g_strdup_printf("/proc/%d/task/%d/%s", pid, pid, name);
  char *text = nullptr;
  g_file_get_contents(path, &text, nullptr, nullptr);
  return text;
}

static bool is_single_threaded(GPid pid)
{
  g_autofree char *path = g_strdup_printf("/proc/%d/task", pid);
  GStatBuf status;
  return g_stat(path, &status) == 0 && status.st_nlink == SINGLE_THREAD_LINK_COUNT;
}

EverestActivity everest_get_process_activity(GPid pid)
{
  /* "running", or the number of the blocked system call and its arguments. */
  g_autofree char *call = read_process_file(pid, "syscall");
  if (call && !g_ascii_isdigit(*call))
    return EVEREST_ACTIVITY_RUNNING;
  g_autofree char *children = call ? read_process_file(pid, "children") : nullptr;
  if (!children)
    return EVEREST_ACTIVITY_UNKNOWN;

  guint child_count = 0;
  EverestActivity child_activity = EVEREST_ACTIVITY_UNKNOWN;
  for (char *rest = children; g_ascii_isdigit(*g_strchug(rest)); child_count++) {
    child_activity = everest_get_process_activity((GPid)g_ascii_strtoll(rest, &rest, 10));
    if (child_activity == EVEREST_ACTIVITY_RUNNING)
      return child_activity;
  }
  char *arguments = nullptr;
  gint64 number = g_ascii_strtoll(call, &arguments, 10);
  bool is_reading = child_count == 0 ? number == SYS_read && g_str_has_prefix(arguments, " 0x0 ")
                                     : child_count == 1 && number == SYS_wait4 &&
                                           child_activity == EVEREST_ACTIVITY_READING;
  return is_reading && is_single_threaded(pid) ? EVEREST_ACTIVITY_READING
                                               : EVEREST_ACTIVITY_UNKNOWN;
}
