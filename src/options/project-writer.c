/* Writes project files, changing only the keys whose values changed. */
#include "base/file.h"
#include "base/string-list.h"
#include "options/path-list.h"
#include "options/project.h"

#include <stdlib.h>

static bool is_inside(const char *path, const char *directory)
{
  gsize length = strlen(directory);
  return g_str_has_prefix(path, directory) && (path[length] == '/' || !path[length]);
}

/* A path that shares only the root with `directory` does not move with it, and stays absolute. */
static char *make_relative(const char *path, const char *directory)
{
  g_autofree char *parent = g_path_get_dirname(path);
  g_autofree char *name = g_path_get_basename(path);
  g_autofree char *real_parent = is_inside(path, directory) ? nullptr : realpath(parent, nullptr);
  g_autofree char *target = g_canonicalize_filename(name, real_parent ? real_parent : parent);
  g_autofree char *ancestor = g_strdup(directory);
  g_autoptr(GString) prefix = g_string_new(nullptr);
  for (; !is_inside(target, ancestor); g_string_append(prefix, "../"))
    *strrchr(ancestor, '/') = '\0';
  if (!*ancestor)
    return g_strdup(path);
  return g_build_filename(prefix->len ? prefix->str : "./", target + strlen(ancestor), nullptr);
}

static char *format_paths(const char *key, const char *text, const char *directory)
{
  g_autoptr(GPtrArray) paths = everest_stored_field_split_paths(key, text, nullptr);
  g_autoptr(GPtrArray) relative_paths = everest_strings_new();
  for (guint i = 0; i < paths->len; i++) {
    g_autofree char *path = make_relative(paths->pdata[i], directory);
    /* The reader strips trailing white space, and resolves "/." to nothing. */
    everest_strings_add(relative_paths, g_ascii_isspace(path[strlen(path) - 1]) ? "%s/." : "%s",
                        path);
  }
  return everest_strings_join(relative_paths, EVEREST_PATH_SEPARATOR);
}

static char *format_value(const char *key, const char *text, const char *directory)
{
  const EverestOptionSpec *spec = everest_stored_field_find(key);
  if (spec->type == EVEREST_OPTION_PATH)
    return format_paths(key, text, directory);
  double number = everest_parse_stored_number(text);
  if (spec->type == EVEREST_OPTION_FLAG)
    return g_strdup(number > 0 ? "true" : "false");
  g_auto(GStrv) choices = everest_stored_field_list_choices(spec);
  return g_strdup(choices && number >= 0 && number < g_strv_length(choices) ? choices[(guint)number]
                                                                            : text);
}

static bool write_field(GKeyFile *file, const char *key, const char *text, const char *directory,
                        GError **error)
{
  if (everest_string_is_blank(text)) {
    g_key_file_remove_key(file, EVEREST_PROJECT_GROUP, key, nullptr);
    return true;
  }
  g_autofree char *value = format_value(key, text, directory);
  if (strpbrk(value, "\r\n") || !g_utf8_validate(value, -1, nullptr))
    return everest_error_set(error, EVEREST_ERROR_INPUT,
                             _("the value of “%s” has a line break or is not UTF-8, so a project "
                               "cannot hold it"),
                             key);
  g_key_file_set_value(file, EVEREST_PROJECT_GROUP, key, value);
  return true;
}

/* Spells out each flag and choice for which the reader would infer another value. */
static void override_implied_values(GKeyFile *file, GHashTable *fields, const GPtrArray *keys,
                                    const char *directory)
{
  g_autoptr(GPtrArray) problems = everest_strings_new();
  g_autoptr(GHashTable) read_back =
      everest_project_read_group(file, EVEREST_PROJECT_GROUP, directory, problems);
  for (guint i = 0; i < keys->len; i++) {
    const char *key = keys->pdata[i], *text = g_hash_table_lookup(fields, key);
    EverestOptionType type = everest_stored_field_find(key)->type;
    if ((type == EVEREST_OPTION_FLAG || type == EVEREST_OPTION_CHOICE) &&
        !everest_stored_field_equal(key, text, g_hash_table_lookup(read_back, key)))
      write_field(file, key, everest_string_is_blank(text) ? "0" : text, directory, nullptr);
  }
}

char *everest_project_format(const EverestProject *base, GHashTable *fields, const char *path,
                             GError **error)
{
  g_autoptr(GKeyFile) file = g_key_file_new();
  if (!base)
    g_key_file_set_integer(file, EVEREST_PROJECT_GROUP, "version", EVEREST_PROJECT_VERSION);
  else if (!g_key_file_load_from_data(file, base->text, strlen(base->text),
                                      G_KEY_FILE_KEEP_COMMENTS | G_KEY_FILE_KEEP_TRANSLATIONS,
                                      error))
    return nullptr;
  g_autofree char *directory = everest_project_resolve_directory(path);
  bool has_moved = base && !g_str_equal(base->directory, directory);
  g_autoptr(GPtrArray) keys = everest_stored_field_list_keys();
  for (guint i = 0; i < keys->len; i++) {
    const char *key = keys->pdata[i], *text = g_hash_table_lookup(fields, key);
    const char *old_text = base ? g_hash_table_lookup(base->fields, key) : nullptr;
    bool is_current = everest_stored_field_equal(key, text, old_text) &&
                      !(has_moved && everest_stored_field_find(key)->type == EVEREST_OPTION_PATH);
    if (!is_current && !write_field(file, key, text, directory, error))
      return nullptr;
  }
  override_implied_values(file, fields, keys, directory);
  return g_key_file_to_data(file, nullptr, nullptr);
}

EverestProject *everest_project_save(const EverestProject *base, GHashTable *fields,
                                     const char *path, GError **error)
{
  g_autofree char *text = everest_project_format(base, fields, path, error);
  return text && everest_file_write_text(path, text, error)
             ? everest_project_parse(path, text, error)
             : nullptr;
}
