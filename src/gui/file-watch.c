#include "gui/file-watch.h"

#include "base/file.h"
#include "jobs/model-input.h"
#include "parser/load.h"

#include <stdlib.h>

constexpr int QUIET_MILLISECONDS = 150;

struct EverestFileWatch {
  GHashTable *paths;
  GHashTable *monitors;   /* by folder: one serves all of its files, and outlives their renames */
  GPtrArray *directories; /* those of `paths` that hold implementations */
  guint timer, scan_timer;
  void (*saved)(gpointer data);
  gpointer data;
};

static gboolean on_quiet(gpointer data)
{
  EverestFileWatch *self = data;
  self->timer = 0;
  self->saved(self->data);
  return G_SOURCE_REMOVE;
}

/* Only its content can tell that a file with an unknown extension is a model. Returns whether any
 * model is new. */
static bool add_listed_models(EverestFileWatch *self)
{
  bool has_new_model = false;
  for (guint i = 0; i < self->directories->len; i++) {
    g_autoptr(GPtrArray) models =
        everest_directory_list_models(self->directories->pdata[i], nullptr, nullptr);
    for (guint k = 0; models && k < models->len; k++)
      has_new_model |= g_hash_table_add(self->paths, g_strdup(models->pdata[k]));
  }
  return has_new_model;
}

static gboolean on_scan_due(gpointer data)
{
  EverestFileWatch *self = data;
  self->scan_timer = 0;
  if (add_listed_models(self) && !self->timer)
    self->saved(self->data);
  return G_SOURCE_REMOVE;
}

static gboolean concerns(const EverestFileWatch *self, GFile *file)
{
  const char *path = g_file_peek_path(file);
  if (g_hash_table_contains(self->paths, path))
    return TRUE;
  g_autofree char *folder = g_path_get_dirname(path);
  g_autofree char *name = g_path_get_basename(path);
  g_auto(GStrv) extensions = everest_model_extensions();
  return g_hash_table_contains(self->paths, folder) &&
         everest_file_is_listed(name, (const char *const *)extensions);
}

static void on_changed(EverestFileWatch *self, GFile *file, GFile *, GFileMonitorEvent event)
{
  if (event == G_FILE_MONITOR_EVENT_ATTRIBUTE_CHANGED)
    return;
  if (!concerns(self, file)) {
    if (event == G_FILE_MONITOR_EVENT_CHANGES_DONE_HINT && self->directories->len) {
      g_clear_handle_id(&self->scan_timer, g_source_remove);
      self->scan_timer = g_timeout_add(QUIET_MILLISECONDS, on_scan_due, self);
    }
    return;
  }
  g_clear_handle_id(&self->timer, g_source_remove);
  /* A file that is still being written would be refused as cut off. */
  if (event == G_FILE_MONITOR_EVENT_CHANGES_DONE_HINT || event == G_FILE_MONITOR_EVENT_DELETED)
    self->timer = g_timeout_add(QUIET_MILLISECONDS, on_quiet, self);
}

static void watch(EverestFileWatch *self, const char *path)
{
  bool is_directory = g_file_test(path, G_FILE_TEST_IS_DIR);
  if (g_hash_table_add(self->paths, g_strdup(path)) && is_directory)
    g_ptr_array_add(self->directories, g_strdup(path));
  g_autofree char *name = is_directory ? g_strdup(path) : g_path_get_dirname(path);
  if (g_hash_table_contains(self->monitors, name))
    return;
  g_autoptr(GFile) folder = g_file_new_for_path(name);
  GFileMonitor *monitor = g_file_monitor_directory(folder, G_FILE_MONITOR_NONE, NULL, NULL);
  if (!monitor)
    return;
  g_signal_connect_swapped(monitor, "changed", G_CALLBACK(on_changed), self);
  g_hash_table_insert(self->monitors, g_steal_pointer(&name), monitor);
}

static void stop_monitor(gpointer monitor)
{
  g_file_monitor_cancel(monitor);
  g_object_unref(monitor);
}

EverestFileWatch *everest_file_watch_new(const GPtrArray *paths, void (*saved)(gpointer data),
                                         gpointer data)
{
  EverestFileWatch *self = g_new0(EverestFileWatch, 1);
  self->paths = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
  self->monitors = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, stop_monitor);
  self->directories = g_ptr_array_new_with_free_func(g_free);
  self->saved = saved;
  self->data = data;
  for (guint i = 0; i < paths->len; i++) {
    g_autofree char *file = everest_path_resolve_selector(paths->pdata[i]);
    g_autofree char *absolute = g_canonicalize_filename(file, NULL);
    g_autofree char *behind_links = realpath(absolute, NULL);
    watch(self, absolute);
    if (behind_links)
      watch(self, behind_links);
  }
  add_listed_models(self);
  return self;
}

void everest_file_watch_free(EverestFileWatch *self)
{
  g_clear_handle_id(&self->timer, g_source_remove);
  g_clear_handle_id(&self->scan_timer, g_source_remove);
  g_ptr_array_unref(self->directories);
  g_hash_table_unref(self->monitors);
  g_hash_table_unref(self->paths);
  g_free(self);
}
