#include "generation/files/manifest.h"

#include "base/file.h"
#include "base/input.h"
#include "generation/files/names.h"
#include "generation/symbolic/chart.h"

#include <errno.h>

static const char SUITE[] = "Everest suite";
static const char LABELS[] = "Labels";
static const char FILES[] = "Files";

static void set_text(GKeyFile *self, const char *group, const char *key, const char *text)
{
  if (text)
    g_key_file_set_string(self, group, key, text);
}

static void set_spellings(GKeyFile *self, const EverestAlphabet *alphabet)
{
  g_autoptr(GPtrArray) pairs = g_ptr_array_new();
  for (EverestLabelId id = 1; id < alphabet->delta; id++) {
    const EverestLabel *label = &alphabet->labels[id];
    if (strcmp(label->text, label->spelling) != 0) {
      g_ptr_array_add(pairs, (gpointer)label->text);
      g_ptr_array_add(pairs, (gpointer)label->spelling);
    }
  }
  if (pairs->len)
    g_key_file_set_string_list(self, LABELS, "spellings", (const char *const *)pairs->pdata,
                               pairs->len);
}

GKeyFile *everest_manifest_new(const EverestSuite *suite)
{
  const EverestLabelOptions *labels = &suite->labels;
  GKeyFile *self = g_key_file_new();
  set_text(self, SUITE, "total-tests", suite->size.exact);
  g_key_file_set_double(self, SUITE, "total-tests-log10", suite->size.log10);
  set_text(self, SUITE, "chart-format", suite->chart ? suite->chart->format->name : nullptr);
  set_text(self, SUITE, "timed-chart-format",
           suite->timed_chart ? suite->timed_chart->format->name : nullptr);
  if (suite->mealy_bound)
    g_key_file_set_uint64(self, SUITE, "max-mealy-states", suite->mealy_bound);
  if (suite->is_partial)
    g_key_file_set_boolean(self, SUITE, "partial", true);
  set_text(self, SUITE, "initial-output", suite->initial_output);
  set_text(self, LABELS, "inputs", labels->inputs);
  set_text(self, LABELS, "outputs", labels->outputs);
  set_text(self, LABELS, "internal", labels->internal);
  set_text(self, LABELS, "silent", labels->silent);
  set_spellings(self, suite->alphabet);
  return self;
}

static char *checksum_of(const char *folder, const char *name, GError **error)
{
  g_autofree char *path = g_build_filename(folder, name, NULL);
  g_autofree char *bytes = NULL;
  gsize length = 0;
  if (g_file_get_contents(path, &bytes, &length, NULL))
    return g_compute_checksum_for_data(G_CHECKSUM_MD5, (const guchar *)bytes, length);
  everest_file_cannot_read(path, errno, error);
  return NULL;
}

gboolean everest_manifest_add_file(GKeyFile *self, const char *folder, const char *name,
                                   GError **error)
{
  g_autofree char *checksum = checksum_of(folder, name, error);
  set_text(self, FILES, name, checksum);
  return checksum != NULL;
}

GKeyFile *everest_manifest_read(const char *folder)
{
  g_autofree char *path = g_build_filename(folder, EVEREST_MANIFEST_FILE, NULL);
  g_autofree char *text = everest_file_try_load_text(path);
  g_autoptr(GKeyFile) self = g_key_file_new();
  return text && g_key_file_load_from_data(self, text, strlen(text), G_KEY_FILE_NONE, NULL) &&
                 g_key_file_has_group(self, SUITE) && g_key_file_has_group(self, FILES)
             ? g_steal_pointer(&self)
             : NULL;
}

gboolean everest_manifest_lists(GKeyFile *self, const char *name)
{
  return g_key_file_has_key(self, FILES, name, NULL);
}

gboolean everest_manifest_owns(GKeyFile *self, const char *folder, const char *name)
{
  g_autofree char *listed = g_key_file_get_string(self, FILES, name, NULL);
  g_autofree char *found = listed ? checksum_of(folder, name, NULL) : NULL;
  return found && strcmp(listed, found) == 0;
}

GPtrArray *everest_manifest_list_changed_files(GKeyFile *self, const char *directory)
{
  GPtrArray *changed = everest_strings_new();
  g_auto(GStrv) names = g_key_file_get_keys(self, FILES, nullptr, nullptr);
  for (GStrv name = names; name && *name; name++)
    if (!everest_manifest_owns(self, directory, *name))
      g_ptr_array_add(changed, g_strdup(*name));
  return changed;
}

void everest_manifest_respell(GKeyFile *self, EverestLts *lts)
{
  gsize count = 0;
  g_auto(GStrv) pairs = g_key_file_get_string_list(self, LABELS, "spellings", &count, NULL);
  if (count == 0 || lts->alphabet->type != EVEREST_MODEL_IOLTS)
    return;
  g_autoptr(EverestAlphabet) read = lts->alphabet;
  g_autofree EverestLabel *labels = g_memdup2(read->labels, read->count * sizeof *labels);
  for (gsize i = 0; i + 1 < count; i += 2) {
    EverestLabelId id = everest_alphabet_find(read, pairs[i]);
    if (id != EVEREST_NONE)
      labels[id].spelling = pairs[i + 1];
  }
  lts->alphabet = everest_alphabet_new(read->type, labels + 1, read->count - 1, NULL);
}

EverestLabelOptions everest_manifest_labels(GKeyFile *self, const char *folder)
{
  return (EverestLabelOptions){
      .inputs = g_key_file_get_string(self, LABELS, "inputs", NULL),
      .outputs = g_key_file_get_string(self, LABELS, "outputs", NULL),
      .io_file = everest_manifest_lists(self, EVEREST_IO_FILE)
                     ? g_build_filename(folder, EVEREST_IO_FILE, NULL)
                     : NULL,
      .internal = g_key_file_get_string(self, LABELS, "internal", NULL),
      .silent = g_key_file_get_string(self, LABELS, "silent", NULL),
  };
}

EverestSuiteSize everest_manifest_size(GKeyFile *self)
{
  return (EverestSuiteSize){g_key_file_get_string(self, SUITE, "total-tests", NULL),
                            g_key_file_get_double(self, SUITE, "total-tests-log10", NULL)};
}

guint32 everest_manifest_mealy_bound(GKeyFile *self)
{
  return (guint32)g_key_file_get_uint64(self, SUITE, "max-mealy-states", NULL);
}

bool everest_manifest_is_partial(GKeyFile *self)
{
  return g_key_file_get_boolean(self, SUITE, "partial", nullptr);
}

char *everest_manifest_get_initial_output(GKeyFile *self)
{
  return g_key_file_get_string(self, SUITE, "initial-output", nullptr);
}

char *everest_manifest_get_chart_format(GKeyFile *self, bool is_timed_chart)
{
  return g_key_file_get_string(self, SUITE, is_timed_chart ? "timed-chart-format" : "chart-format",
                               nullptr);
}
