#include "options/stored-field.h"

#include "base/string-list.h"
#include "options/path-list.h"

#define SETUP(type, member) EVEREST_OPTION(type, EverestSetupOptions, member)
const EverestOptionSpec everest_setup_table[] = {
    {"model", SETUP(PATH, model), .field = "model"},
    {"implementation", SETUP(PATH, implementation), .field = "implementation"},
    {"compose", SETUP(FLAG, compose), .field = "implementation.compose"},
    {"buffer", SETUP(LIST, model_buffers), .field = "model.buffer"},
    {"buffer", SETUP(LIST, implementation_buffers), .field = "implementation.buffer"},
    {"manual", SETUP(FLAG, manual_labels), .field = "labels.manual"},
    {"target", SETUP(CHOICE, target), .field = "suite.target",
     .choices = "model|command|connect|listen|explore|http|log"},
    {"multigraph", SETUP(PATH, multigraph), .field = "suite.multigraph"},
    {"folder", SETUP(PATH, suite_directory), .field = "suite.folder"},
    {"whole", SETUP(FLAG, whole), .field = "suite.whole"},
    {"start", SETUP(FLAG, start_command), .field = "live.start"},
    {"program", SETUP(PATH, program), .field = "explore.program"},
    {"logs", SETUP(PATH, log_path), .field = "log.file"},
    {},
};

static const EverestOptionSpec *const TABLES[] = {
    everest_setup_table,       everest_label_table,     everest_ioco_table, everest_language_table,
    everest_generate_table,    everest_run_table,       everest_live_table, everest_walk_table,
    everest_explore_table,     everest_check_log_table, everest_gate_table, everest_learn_table,
    everest_learn_setup_table,
};

GHashTable *everest_stored_fields_new(void)
{
  return g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
}

static void insert_copy(void *key, void *value, void *fields)
{
  g_hash_table_insert(fields, g_strdup(key), g_strdup(value));
}

void everest_stored_fields_merge(GHashTable *fields, GHashTable *overrides)
{
  g_hash_table_foreach(overrides, insert_copy, fields);
}

GHashTable *everest_stored_fields_copy(GHashTable *fields)
{
  GHashTable *copy = everest_stored_fields_new();
  everest_stored_fields_merge(copy, fields);
  return copy;
}

static gboolean differs_in(void *key, void *value, void *fields)
{
  return !everest_stored_field_equal(key, value, g_hash_table_lookup(fields, key));
}

bool everest_stored_fields_equal(GHashTable *a, GHashTable *b)
{
  return !g_hash_table_find(a, differs_in, b) && !g_hash_table_find(b, differs_in, a);
}

GPtrArray *everest_stored_field_list_keys(void)
{
  GPtrArray *keys = g_ptr_array_new();
  for (gsize i = 0; i < G_N_ELEMENTS(TABLES); i++)
    for (const EverestOptionSpec *spec = TABLES[i]; spec->name; spec++)
      if (spec->field && everest_stored_field_find(spec->field) == spec)
        g_ptr_array_add(keys, (char *)spec->field);
  return keys;
}

const EverestOptionSpec *everest_stored_field_find(const char *key)
{
  for (gsize i = 0; i < G_N_ELEMENTS(TABLES); i++)
    for (const EverestOptionSpec *spec = TABLES[i]; spec->name; spec++)
      if (g_strcmp0(spec->field, key) == 0)
        return spec;
  return nullptr;
}

bool everest_stored_field_is_model_setup(const char *key)
{
  return g_str_has_prefix(key, "model.");
}

bool everest_stored_field_is_output(const char *key)
{
  return g_str_equal(key, "suite.out") || g_str_equal(key, "live.log") ||
         g_str_equal(key, "learn.cache") || g_str_equal(key, "suite.write-known-faults");
}

GStrv everest_stored_field_list_choices(const EverestOptionSpec *spec)
{
  if (spec->type != EVEREST_OPTION_CHOICE)
    return nullptr;
  /* The window lists on-the-fly testing after the methods that generate a suite. */
  g_autofree char *choices = g_strconcat(
      spec->choices, g_str_equal(spec->field, "suite.method") ? "|on-the-fly" : "", nullptr);
  return g_strsplit(choices, "|", -1);
}

bool everest_stored_field_equal(const char *key, const char *a, const char *b)
{
  const EverestOptionSpec *spec = everest_stored_field_find(key);
  a = everest_string_is_blank(a) ? "" : a;
  b = everest_string_is_blank(b) ? "" : b;
  if (spec && (spec->type == EVEREST_OPTION_FLAG || spec->type == EVEREST_OPTION_CHOICE))
    return everest_parse_stored_number(a) == everest_parse_stored_number(b);
  return g_str_equal(a, b);
}

GPtrArray *everest_stored_field_split_paths(const char *key, const char *text,
                                            const char *directory)
{
  if (g_str_equal(key, "model") || g_str_equal(key, "implementation"))
    return everest_paths_resolve(text, directory);
  GPtrArray *paths = everest_strings_new();
  if (*text)
    g_ptr_array_add(paths, g_canonicalize_filename(text, directory));
  return paths;
}

void everest_stored_labels_restrict(EverestLabelOptions *labels, bool is_manual)
{
  if (!is_manual || labels->type == EVEREST_MODEL_LTS)
    *labels =
        (EverestLabelOptions){labels->type, .internal = is_manual ? labels->internal : nullptr};
}
