#include "gui/examples.h"

#include "base/helper.h"
#include "base/i18n.h"
#include "base/string-list.h"
#include "config.h"
#include "options/project.h"

#include <stdlib.h>

static char *read_text(GKeyFile *index, const char *id, const char *key)
{
  g_autofree char *text = g_key_file_get_string(index, id, key, NULL);
  return g_strdup(text && *text ? _(text) : "");
}

/* A command does not run in `directory`, so it names its files through "${examples}". */
static void expand_command(GHashTable *fields, const char *directory)
{
  const char *command = g_hash_table_lookup(fields, "live.command");
  if (!command)
    return;
  g_autofree char *quoted_directory = g_shell_quote(directory);
  GString *expanded = g_string_new(command);
  g_string_replace(expanded, "${examples}", quoted_directory, 0);
  g_hash_table_insert(fields, g_strdup("live.command"), g_string_free(expanded, false));
}

static EverestExample *read_example(GKeyFile *index, const char *id, const char *folder)
{
  EverestExample *example = g_new(EverestExample, 1);
  example->id = g_strdup(id);
  example->section = read_text(index, id, "section");
  example->title = read_text(index, id, "title");
  example->description = read_text(index, id, "description");
  g_autoptr(GPtrArray) problems = everest_strings_new();
  example->fields = everest_project_read_group(index, id, folder, problems);
  expand_command(example->fields, folder);
  for (guint i = 0; i < problems->len; i++)
    g_warning("example %s: %s", id, (char *)problems->pdata[i]);
  return example;
}

static void read_index(GPtrArray *examples)
{
  g_autofree char *place = everest_helper_find("gui/examples", EVEREST_DATA_DIR "/examples");
  g_autofree char *folder = realpath(place, NULL);
  g_autofree char *path = g_build_filename(place, "index.ini", NULL);
  g_autoptr(GKeyFile) index = g_key_file_new();
  g_autoptr(GError) error = NULL;
  if (!g_key_file_load_from_file(index, path, G_KEY_FILE_NONE, &error)) {
    g_warning("%s: %s", path, error->message);
    return;
  }
  g_auto(GStrv) ids = g_key_file_get_groups(index, NULL);
  for (GStrv id = ids; *id; id++)
    g_ptr_array_add(examples, read_example(index, *id, folder));
}

const GPtrArray *everest_examples_get(void)
{
  static GPtrArray *examples;
  if (!examples)
    read_index(examples = g_ptr_array_new());
  return examples;
}

const EverestExample *everest_example_find(const char *id)
{
  const GPtrArray *examples = everest_examples_get();
  for (guint i = 0; i < examples->len; i++)
    if (g_str_equal(((EverestExample *)examples->pdata[i])->id, id))
      return examples->pdata[i];
  return NULL;
}

void everest_example_apply(const EverestExample *self, EverestFields *fields)
{
  everest_fields_reset(fields);
  everest_fields_set_all(fields, self->fields);
}
