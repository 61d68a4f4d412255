#include "gui/project/recent-projects.h"

#include "base/i18n.h"

constexpr int MAX_RECENT_PROJECTS = 8;

void everest_recent_projects_add(GSettings *settings, const char *path)
{
  g_autoptr(GVariant) stored = g_settings_get_value(settings, "recent-projects");
  g_autofree const char **previous = g_variant_get_bytestring_array(stored, nullptr);
  const char *paths[MAX_RECENT_PROJECTS] = {path};
  int count = 1;
  for (const char **other = previous; *other && count < MAX_RECENT_PROJECTS; other++)
    if (!g_str_equal(*other, path))
      paths[count++] = *other;
  g_settings_set_value(settings, "recent-projects", g_variant_new_bytestring_array(paths, count));
}

void everest_recent_projects_fill_menu(GSettings *settings, GMenu *menu)
{
  g_autoptr(GVariant) stored = g_settings_get_value(settings, "recent-projects");
  g_autofree const char **paths = g_variant_get_bytestring_array(stored, nullptr);
  g_menu_remove_all(menu);
  /* An item whose action does not exist is insensitive. */
  if (!*paths)
    g_menu_append(menu, _("No recent projects"), "win.none");
  for (const char **path = paths; *path; path++) {
    g_autofree char *directory = g_path_get_dirname(*path);
    g_autofree char *directory_name = g_filename_display_basename(directory);
    g_autofree char *name = g_filename_display_basename(*path);
    g_autoptr(GString) label = g_string_new(nullptr);
    g_string_printf(label, "%s — %s", name, directory_name);
    /* A single underscore would be a mnemonic. */
    g_string_replace(label, "_", "__", 0);
    g_autoptr(GMenuItem) item = g_menu_item_new(label->str, nullptr);
    g_menu_item_set_action_and_target_value(item, "win.open-project-path",
                                            g_variant_new_bytestring(*path));
    g_menu_append_item(menu, item);
  }
}
