/* Reads project files. Values are literal, so a backslash in a command needs no escape. */
#include "options/project.h"

#include "base/input.h"
#include "base/string-list.h"
#include "options/path-list.h"

#include <stdlib.h>

/* Without `key`, a file with `cause` means `value`; otherwise `cause` would have no effect. */
static const struct {
  const char *cause, *key, *value;
} IMPLIED_VALUES[] = {
    {"labels.inputs", "labels.manual", "1"},
    {"labels.outputs", "labels.manual", "1"},
    {"labels.io", "labels.manual", "1"},
    {"labels.internal", "labels.manual", "1"},
    {"labels.silent", "labels.manual", "1"},
    {"live.connect", "suite.target", "connect"},
    {"live.listen", "suite.target", "listen"},
    {"live.http", "suite.target", "http"},
    {"live.command", "suite.target", "command"},
    {"explore.program", "suite.target", "explore"},
    {"log.file", "suite.target", "log"},
    {"suite.purpose", "suite.method", "purpose"},
    {"suite.extra-states", "suite.method", "complete"},
    {"suite.depth", "suite.method", "cover"},
    {"suite.format", "suite.method", "cover"},
    {"live.steps", "suite.method", "on-the-fly"},
};

static char *read_flag(const char *text, GError **error)
{
  if (g_str_equal(text, "1") || g_ascii_strcasecmp(text, "true") == 0)
    return g_strdup("true");
  if (g_str_equal(text, "0") || g_ascii_strcasecmp(text, "false") == 0)
    return g_strdup("false");
  everest_error_set(error, EVEREST_ERROR_INPUT, _("“%s” is unknown; choose %s or %s"), text, "true",
                    "false");
  return nullptr;
}

static char *read_choice(const EverestOptionSpec *spec, const char *text, GError **error)
{
  g_auto(GStrv) names = everest_stored_field_list_choices(spec);
  guint64 stored_index;
  if (g_ascii_string_to_unsigned(text, 10, 0, g_strv_length(names) - 1, &stored_index, nullptr))
    return g_strdup_printf("%u", (guint)stored_index);
  g_autofree char *choices = g_strjoinv("|", names);
  const EverestOptionSpec by_name = {spec->name, .type = EVEREST_OPTION_CHOICE, .choices = choices};
  guint index = 0;
  return everest_option_parse(&by_name, (char *[]){(char *)text, nullptr}, &index, nullptr, error)
             ? g_strdup_printf("%u", index)
             : nullptr;
}

static bool check_number(const EverestOptionSpec *spec, const char *text, GError **error)
{
  EverestOptionSpec standalone = *spec;
  standalone.offset = 0;
  g_autofree void *member = g_malloc0(spec->size);
  return everest_option_parse(&standalone, (char *[]){(char *)text, nullptr}, member, nullptr,
                              error);
}

static char *read_value(const EverestOptionSpec *spec, const char *text, const char *directory,
                        GError **error)
{
  switch (spec->type) {
  case EVEREST_OPTION_FLAG:
    return read_flag(text, error);
  case EVEREST_OPTION_CHOICE:
    return read_choice(spec, text, error);
  case EVEREST_OPTION_PATH: {
    g_autoptr(GPtrArray) paths = everest_stored_field_split_paths(spec->field, text, directory);
    return everest_strings_join(paths, EVEREST_PATH_SEPARATOR);
  }
  case EVEREST_OPTION_INTEGER:
  case EVEREST_OPTION_SEED:
  case EVEREST_OPTION_SECONDS:
    return check_number(spec, text, error) ? g_strdup(text) : nullptr;
  default:
    return g_strdup(text);
  }
}

/* Such keys and groups belong to the user or to other tools. */
static bool is_extension(const char *name)
{
  return g_ascii_strncasecmp(name, "x-", 2) == 0;
}

static bool is_metadata(const char *key)
{
  static const char *const KEYS[] = {"version", "section", "title", "description", nullptr};
  return g_strv_contains(KEYS, key) || is_extension(key);
}

static void add_implied_values(GHashTable *fields)
{
  for (gsize i = 0; i < G_N_ELEMENTS(IMPLIED_VALUES); i++) {
    const char *key = IMPLIED_VALUES[i].key;
    if (g_hash_table_contains(fields, IMPLIED_VALUES[i].cause) &&
        !g_hash_table_contains(fields, key))
      g_hash_table_insert(
          fields, g_strdup(key),
          read_value(everest_stored_field_find(key), IMPLIED_VALUES[i].value, nullptr, nullptr));
  }
  if (g_hash_table_contains(fields, "live.command") &&
      !g_hash_table_contains(fields, "live.start") &&
      (g_hash_table_contains(fields, "live.connect") ||
       g_hash_table_contains(fields, "live.listen") || g_hash_table_contains(fields, "live.http")))
    g_hash_table_insert(fields, g_strdup("live.start"), g_strdup("true"));
}

GHashTable *everest_project_read_group(GKeyFile *file, const char *group, const char *directory,
                                       GPtrArray *problems)
{
  GHashTable *fields = everest_stored_fields_new();
  g_autoptr(GPtrArray) known_keys = everest_stored_field_list_keys();
  g_auto(GStrv) keys = g_key_file_get_keys(file, group, nullptr, nullptr);
  for (GStrv key = keys; *key; key++) {
    const EverestOptionSpec *spec = everest_stored_field_find(*key);
    g_autofree char *text = g_key_file_get_value(file, group, *key, nullptr);
    if (!spec && !is_metadata(*key))
      everest_strings_add(problems, _("“%s” is not a project key; did you mean “%s”?"), *key,
                          everest_strings_nearest(known_keys, *key));
    if (!spec || !*g_strstrip(text))
      continue;
    g_autoptr(GError) error = nullptr;
    char *value = read_value(spec, text, directory, &error);
    if (error)
      everest_strings_add(problems, "%s: %s", *key, error->message);
    if (value)
      g_hash_table_insert(fields, g_strdup(*key), value);
  }
  add_implied_values(fields);
  return fields;
}

static bool check_version(GKeyFile *file, EverestPlace location, GError **error)
{
  g_autofree char *text = g_key_file_get_value(file, EVEREST_PROJECT_GROUP, "version", nullptr);
  guint64 version;
  if (!text || !g_ascii_string_to_unsigned(g_strstrip(text), 10, 1, G_MAXUINT64, &version, nullptr))
    return everest_error_at(error, location,
                            _("a project needs a [project] group with “version=%d”"),
                            EVEREST_PROJECT_VERSION);
  return version <= EVEREST_PROJECT_VERSION ||
         everest_error_at(error, location,
                          _("this project has version %s, and this Everest reads version %d; "
                            "install a newer Everest"),
                          text, EVEREST_PROJECT_VERSION);
}

/* GKeyFile would use the last value silently. */
static bool check_unique_keys(GKeyFile *file, EverestPlace location, GError **error)
{
  g_auto(GStrv) keys = g_key_file_get_keys(file, EVEREST_PROJECT_GROUP, nullptr, nullptr);
  g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
  for (GStrv key = keys; *key; key++)
    if (!g_hash_table_add(seen, *key))
      return everest_error_at(error, location, _("the key “%s” occurs twice; remove one"), *key);
  return true;
}

char *everest_project_resolve_directory(const char *path)
{
  g_autofree char *real_path = realpath(path, nullptr);
  g_autofree char *directory = g_path_get_dirname(real_path ? real_path : path);
  char *real_directory = realpath(directory, nullptr);
  return real_directory ? real_directory : g_canonicalize_filename(directory, nullptr);
}

EverestProject *everest_project_parse(const char *path, const char *text, GError **error)
{
  const EverestPlace location = {.file = path};
  g_autoptr(GKeyFile) file = g_key_file_new();
  g_autoptr(GError) syntax_error = nullptr;
  if (!g_key_file_load_from_data(file, text, strlen(text), G_KEY_FILE_KEEP_TRANSLATIONS,
                                 &syntax_error)) {
    everest_error_at(error, location, _("this is not a project file: %s"), syntax_error->message);
    return nullptr;
  }
  if (!check_version(file, location, error) || !check_unique_keys(file, location, error))
    return nullptr;

  EverestProject *self = g_atomic_rc_box_new0(EverestProject);
  self->path = g_canonicalize_filename(path, nullptr);
  self->directory = everest_project_resolve_directory(path);
  self->text = g_strdup(text);
  self->problems = everest_strings_new();
  self->fields =
      everest_project_read_group(file, EVEREST_PROJECT_GROUP, self->directory, self->problems);
  g_auto(GStrv) groups = g_key_file_get_groups(file, nullptr);
  for (GStrv group = groups; *group; group++)
    if (!g_str_equal(*group, EVEREST_PROJECT_GROUP) && !is_extension(*group))
      everest_strings_add(self->problems, _("the group [%s] is unknown; keys belong in [project]"),
                          *group);
  return self;
}

EverestProject *everest_project_load(const char *path, EverestBudget *budget, GError **error)
{
  g_autofree char *text = everest_file_load_text(path, budget, error);
  return text ? everest_project_parse(path, text, error) : nullptr;
}

bool everest_project_is_changed_on_disk(const EverestProject *self)
{
  g_autofree char *text = everest_file_try_load_text(self->path);
  return g_file_test(self->path, G_FILE_TEST_EXISTS) && g_strcmp0(text, self->text) != 0;
}

GPtrArray *everest_project_list_inputs(const EverestProject *self)
{
  GPtrArray *inputs = everest_strings_new();
  g_autoptr(GPtrArray) keys = everest_stored_field_list_keys();
  for (guint i = 0; i < keys->len; i++) {
    const char *key = keys->pdata[i], *text = g_hash_table_lookup(self->fields, key);
    if (text && everest_stored_field_find(key)->type == EVEREST_OPTION_PATH &&
        !everest_stored_field_is_output(key))
      g_ptr_array_extend_and_steal(inputs, everest_stored_field_split_paths(key, text, nullptr));
  }
  return inputs;
}

EverestProject *everest_project_ref(const EverestProject *self)
{
  return g_atomic_rc_box_acquire((EverestProject *)self);
}

static void clear_project(void *data)
{
  EverestProject *self = data;
  g_free(self->path);
  g_free(self->directory);
  g_free(self->text);
  g_hash_table_unref(self->fields);
  g_ptr_array_unref(self->problems);
}

void everest_project_unref(EverestProject *self)
{
  g_atomic_rc_box_release_full(self, clear_project);
}
