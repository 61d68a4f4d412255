#include "base/error.h"
#include "base/file.h"
#include "base/i18n.h"
#include "generation/files/folder.h"
#include "generation/files/formats.h"
#include "generation/files/manifest.h"
#include "generation/files/names.h"
#include "generation/symbolic/model.h"
#include "parser/format.h"

constexpr int TESTS_NAMED = 3;
constexpr int SKIPPED_FILES_NAMED = 20;
static const char *const TEST_EXTENSIONS[] = {".aut", nullptr};

typedef struct {
  const EverestLabelOptions *labels;
  EverestBudget *budget;
  char *home;         /* the folder of the suite that the files belong to */
  GKeyFile *manifest; /* of that folder, or NULL */
} Opener;

static void opener_clear(Opener *self)
{
  g_free(self->home);
  g_clear_pointer(&self->manifest, g_key_file_unref);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Opener, opener_clear)

GPtrArray *everest_aut_files_in(const char *folder, GError **error)
{
  return everest_file_list(folder, TEST_EXTENSIONS, error);
}

/* Takes up the manifest that lists `file`, beside it or above its folder of test purposes. */
static void find_manifest(Opener *self, const char *file)
{
  g_autofree char *absolute = g_canonicalize_filename(file, NULL);
  g_autofree char *folder = g_path_get_dirname(absolute);
  gboolean is_purpose = g_str_has_suffix(folder, G_DIR_SEPARATOR_S EVEREST_PURPOSES_FOLDER);
  self->home = is_purpose ? g_path_get_dirname(folder) : g_strdup(folder);
  self->manifest = everest_manifest_read(self->home);
  if (self->manifest && !everest_manifest_lists(self->manifest, absolute + strlen(self->home) + 1))
    g_clear_pointer(&self->manifest, g_key_file_unref);
}

static EverestLts *respelt(const Opener *self, EverestLts *lts)
{
  if (lts && self->manifest)
    everest_manifest_respell(self->manifest, lts);
  return lts;
}

static EverestLts *read_model(const Opener *self, EverestInput *input, GError **error)
{
  const EverestFormat *format = input ? everest_format_detect(input, error) : nullptr;
  if (format != &everest_aut_format)
    return format ? everest_model_read(input, self->labels, self->budget, error) : nullptr;
  g_autofree char *text = everest_input_read_text(input, error);
  return respelt(self,
                 text ? everest_suite_model_parse(everest_input_path(input), 1, text, strlen(text),
                                                  self->labels, self->budget, error)
                      : NULL);
}

static EverestLts *load_model(const Opener *self, const char *path, GError **error)
{
  g_autoptr(EverestInput) input = everest_input_open(path, self->budget, error);
  return read_model(self, input, error);
}

static EverestLts *read_multigraph(const Opener *self, EverestInput *input, guint32 *max_states,
                                   GError **error)
{
  g_autofree char *text = input ? everest_input_read_text(input, error) : nullptr;
  return respelt(self,
                 text ? everest_multigraph_file_parse(everest_input_path(input), text, max_states,
                                                      self->labels, self->budget, error)
                      : NULL);
}

static EverestSuite *open_multigraph(const Opener *self, EverestInput *input, GError **error)
{
  guint32 max_states = 0;
  g_autoptr(EverestLts) specification = read_multigraph(self, input, &max_states, error);
  EverestSuite *suite =
      specification ? everest_suite_new_multigraph(specification, max_states, self->budget, error)
                    : NULL;
  if (suite)
    everest_strings_extend(suite->warnings, specification->notes);
  return suite;
}

/* Null unless the manifest names the notation of a chart. */
static const EverestFormat *find_chart_format(const Opener *self, bool is_timed_chart)
{
  g_autofree char *name =
      self->manifest ? everest_manifest_get_chart_format(self->manifest, is_timed_chart) : nullptr;
  for (auto format = everest_formats; name && *format; format++)
    if ((*format)->build_chart && g_str_equal((*format)->name, name))
      return *format;
  return nullptr;
}

static EverestSymbolicChart *load_chart(const Opener *self, const EverestFormat *format,
                                        GError **error)
{
  g_autofree char *chart_path = g_build_filename(self->home, EVEREST_CHART_FILE, nullptr);
  g_autofree char *source = everest_file_load_text(chart_path, self->budget, error);
  g_auto(EverestLabelOptions) labels = everest_manifest_labels(self->manifest, self->home);
  return source ? everest_symbolic_chart_parse(chart_path, source, format, &labels, self->budget,
                                               error)
                : nullptr;
}

static EverestSuite *open_chart_traces(const Opener *self, const char *path,
                                       const EverestFormat *format, GError **error)
{
  g_autoptr(EverestSymbolicChart) chart = load_chart(self, format, error);
  g_autoptr(EverestSymbolicModel) model =
      chart ? everest_symbolic_model_new(chart, self->budget, error) : nullptr;
  g_autofree char *text = model ? everest_file_load_text(path, self->budget, error) : nullptr;
  return text ? everest_trace_file_parse_for_chart(path, text, model, self->budget, error)
              : nullptr;
}

static EverestSuite *open_traces(const Opener *self, const char *path, GError **error)
{
  g_autofree char *text = everest_file_load_text(path, self->budget, error);
  g_autofree char *folder = g_path_get_dirname(path);
  g_autofree char *beside = g_build_filename(folder, EVEREST_SPECIFICATION_FILE, NULL);
  g_autoptr(EverestLts) specification = text ? load_model(self, beside, error) : NULL;
  EverestSuite *suite =
      specification ? everest_trace_file_parse(path, text, specification, self->budget, error)
                    : NULL;
  if (!suite || !self->manifest || !everest_manifest_mealy_bound(self->manifest))
    return suite;
  suite->is_partial = everest_manifest_is_partial(self->manifest);
  if (everest_manifest_owns(self->manifest, folder, EVEREST_TRACES_FILE) &&
      everest_manifest_owns(self->manifest, folder, EVEREST_SPECIFICATION_FILE))
    suite->mealy_bound = everest_manifest_mealy_bound(self->manifest);
  else
    everest_strings_add(suite->warnings,
                        _("%s: the suite has changed since it was generated, so it no longer "
                          "counts as complete."),
                        path);
  return suite;
}

static void warn_of_blind_tests(EverestSuite *suite)
{
  g_autoptr(GPtrArray) names = everest_strings_new();
  for (guint i = 0; i < suite->tests->len; i++)
    if (!((EverestTest *)suite->tests->pdata[i])->can_fail)
      g_ptr_array_add(names, everest_test_name(suite->tests->pdata[i]));
  g_autofree char *list = everest_strings_summarise(names, TESTS_NAMED);
  if (names->len)
    everest_strings_add(suite->warnings,
                        everest_ngettext("%s test has no path to “fail”, so it can detect nothing "
                                         "but an unknown output: %s.",
                                         "%s tests have no path to “fail”, so they can detect "
                                         "nothing but an unknown output: %s.",
                                         names->len),
                        everest_count(names->len).text, list);
}

/* Only tests that are still as they were generated stay within their specification. */
static bool load_oracle(const Opener *self, const GPtrArray *paths, EverestLts **oracle,
                        GError **error)
{
  if (!self->manifest)
    return true;
  bool has_multigraph = everest_manifest_lists(self->manifest, EVEREST_MULTIGRAPH_FILE);
  const char *name = has_multigraph ? EVEREST_MULTIGRAPH_FILE : EVEREST_ORACLE_FILE;
  bool is_unchanged = everest_manifest_owns(self->manifest, self->home, name);
  for (guint i = 0; is_unchanged && i < paths->len; i++) {
    g_autofree char *absolute = g_canonicalize_filename(paths->pdata[i], nullptr);
    is_unchanged =
        everest_manifest_owns(self->manifest, self->home, absolute + strlen(self->home) + 1);
  }
  if (!is_unchanged)
    return true;
  g_autofree char *path = g_build_filename(self->home, name, nullptr);
  g_autoptr(EverestInput) input = everest_input_open(path, self->budget, error);
  *oracle = has_multigraph ? read_multigraph(self, input, &(guint32){0}, error)
                           : read_model(self, input, error);
  return *oracle != nullptr;
}

/* `first` is the first of `paths`, already open. */
static EverestSuite *open_graphs(const Opener *self, const GPtrArray *paths, EverestInput *first,
                                 GError **error)
{
  g_autoptr(GPtrArray) tests = g_ptr_array_new_with_free_func((GDestroyNotify)everest_test_unref);
  for (guint i = 0; i < paths->len; i++) {
    g_autoptr(EverestLts) graph =
        i ? load_model(self, paths->pdata[i], error) : read_model(self, first, error);
    EverestTest *test = graph ? everest_test_new_for_graph(graph, error) : NULL;
    if (!test)
      return NULL;
    g_ptr_array_add(tests, test);
  }
  EverestLts *oracle = nullptr;
  if (!load_oracle(self, paths, &oracle, error))
    return nullptr;
  EverestSuite *suite = everest_suite_new_graphs(g_steal_pointer(&tests));
  suite->oracle = oracle;
  warn_of_blind_tests(suite);
  g_auto(EverestSuiteSize) whole =
      self->manifest ? everest_manifest_size(self->manifest) : everest_suite_size_of(0);
  if (everest_suite_size_count(&whole) > paths->len) {
    everest_suite_size_clear(&suite->size);
    suite->size = (EverestSuiteSize){g_steal_pointer(&whole.exact), whole.log10};
  }
  return suite;
}

static gboolean is_multigraph(const char *path)
{
  g_autofree char *text = everest_file_try_load_text(path);
  return text && everest_multigraph_file_matches(text);
}

static gboolean holds(const char *folder, const char *name, GPtrArray *paths)
{
  g_autofree char *path = g_build_filename(folder, name, NULL);
  if (g_file_test(path, G_FILE_TEST_EXISTS))
    g_ptr_array_add(paths, g_steal_pointer(&path));
  return paths->len > 0;
}

/* The original tool names its multigraphs by the date. */
static GPtrArray *multigraphs_among(const GPtrArray *paths)
{
  GPtrArray *found = everest_strings_new();
  for (guint i = 0; i < paths->len; i++) {
    g_autofree char *name = g_path_get_basename(paths->pdata[i]);
    if (!g_str_has_prefix(name, "tp_") && is_multigraph(paths->pdata[i]))
      g_ptr_array_add(found, g_strdup(paths->pdata[i]));
  }
  return found;
}

static GPtrArray *loose_files(const char *folder, GError **error)
{
  g_autoptr(GPtrArray) paths = everest_aut_files_in(folder, error);
  if (!paths)
    return NULL;
  g_autoptr(GPtrArray) multigraphs = multigraphs_among(paths);
  if (multigraphs->len == 1)
    return g_steal_pointer(&multigraphs);
  if (multigraphs->len > 1) {
    g_autofree char *names = everest_strings_summarise(multigraphs, TESTS_NAMED);
    everest_error_at(error, (EverestPlace){.file = folder},
                     _("this folder holds several multigraphs; name one of them: %s"), names);
    return NULL;
  }
  g_autofree char *below = g_build_filename(folder, EVEREST_PURPOSES_FOLDER, NULL);
  return g_file_test(below, G_FILE_TEST_IS_DIR) ? everest_aut_files_in(below, error)
                                                : g_steal_pointer(&paths);
}

/* One file of any kind, or tests. */
static GPtrArray *files_to_run(const char *path, GError **error)
{
  g_autoptr(GPtrArray) paths = everest_strings_new();
  if (!g_file_test(path, G_FILE_TEST_IS_DIR)) {
    g_ptr_array_add(paths, g_strdup(path));
    return g_steal_pointer(&paths);
  }
  g_autoptr(GKeyFile) manifest = everest_manifest_read(path);
  if (holds(path, EVEREST_MULTIGRAPH_FILE, paths) || holds(path, EVEREST_TRACES_FILE, paths) ||
      (manifest && everest_manifest_lists(manifest, EVEREST_TEST_FILE) &&
       holds(path, EVEREST_TEST_FILE, paths)))
    return g_steal_pointer(&paths);
  g_autoptr(GPtrArray) loose = loose_files(path, error);
  if (!loose || loose->len)
    return g_steal_pointer(&loose);
  everest_error_at(error, (EverestPlace){.file = path},
                   _("this folder holds no multigraph, no suite.jsonl and no test (.aut); generate "
                     "a suite first"));
  return NULL;
}

static EverestSuite *open_files(const Opener *self, const GPtrArray *paths, GError **error)
{
  const char *first = paths->pdata[0];
  if (everest_file_has_extension(first, ".jsonl"))
    return find_chart_format(self, false)
               ? open_chart_traces(self, first, find_chart_format(self, false), error)
               : open_traces(self, first, error);
  g_autoptr(EverestInput) input = everest_input_open(first, self->budget, error);
  g_autofree char *prefix = input ? everest_input_peek(input, EVEREST_PROBE_BYTES, error) : nullptr;
  if (!prefix)
    return nullptr;
  return paths->len == 1 && everest_multigraph_file_matches(prefix)
             ? open_multigraph(self, input, error)
             : open_graphs(self, paths, input, error);
}

/* Beside a generated suite, only an .aut file can be meant as a test. */
static void list_skipped_files(const Opener *self, const char *directory, const char *prefix,
                               GHashTable *opened_paths, GPtrArray *names)
{
  g_autofree char *path = g_build_filename(directory, prefix, nullptr);
  g_autoptr(GPtrArray) entries =
      everest_file_list(path, self->manifest ? TEST_EXTENSIONS : nullptr, nullptr);
  for (guint i = 0; entries && i < entries->len; i++) {
    g_autofree char *base = g_filename_display_basename(entries->pdata[i]);
    g_autofree char *name = g_build_filename(prefix, base, nullptr);
    if (!g_hash_table_contains(opened_paths, entries->pdata[i]) && *base != '.' &&
        !(self->manifest && everest_manifest_lists(self->manifest, name)) &&
        !g_file_test(entries->pdata[i], G_FILE_TEST_IS_DIR))
      g_ptr_array_add(names, g_steal_pointer(&name));
  }
}

static void warn_of_skipped_files(const Opener *self, const char *directory, const GPtrArray *paths,
                                  EverestSuite *suite)
{
  g_autoptr(GHashTable) opened_paths = g_hash_table_new(g_str_hash, g_str_equal);
  for (guint i = 0; i < paths->len; i++)
    g_hash_table_add(opened_paths, paths->pdata[i]);
  g_autoptr(GPtrArray) names = everest_strings_new();
  if (self->manifest || !suite->specification) {
    list_skipped_files(self, directory, "", opened_paths, names);
    list_skipped_files(self, directory, EVEREST_PURPOSES_FOLDER, opened_paths, names);
  }
  g_autofree char *list = everest_strings_summarise(names, SKIPPED_FILES_NAMED);
  if (names->len)
    everest_strings_add(suite->warnings,
                        _("%s: skipped, because they are not tests of this suite: %s"), directory,
                        list);
  if (!self->manifest || suite->multigraph || everest_manifest_mealy_bound(self->manifest))
    return;
  g_autoptr(GPtrArray) changed = everest_manifest_list_changed_files(self->manifest, self->home);
  g_autofree char *changed_list = everest_strings_summarise(changed, SKIPPED_FILES_NAMED);
  if (changed->len)
    everest_strings_add(suite->warnings,
                        _("%s: changed or missing since the suite was generated: %s"), directory,
                        changed_list);
}

EverestSuite *everest_suite_open(const char *path, const EverestLabelOptions *labels,
                                 EverestBudget *budget, GError **error)
{
  g_autoptr(GPtrArray) paths =
      everest_suite_check_type(labels->type, error) ? files_to_run(path, error) : NULL;
  if (!paths)
    return NULL;
  g_auto(Opener) self = {.labels = labels, .budget = budget};
  find_manifest(&self, paths->pdata[0]);
  g_autoptr(EverestSuite) suite = open_files(&self, paths, error);
  if (!suite)
    return NULL;
  const EverestFormat *timed_format = find_chart_format(&self, true);
  suite->timed_chart = timed_format ? load_chart(&self, timed_format, error) : nullptr;
  if (timed_format && !suite->timed_chart)
    return NULL;
  suite->path = g_strdup(paths->len == 1 ? paths->pdata[0] : path);
  if (g_file_test(path, G_FILE_TEST_IS_DIR))
    warn_of_skipped_files(&self, path, paths, suite);
  if (self.manifest) {
    suite->labels = everest_manifest_labels(self.manifest, self.home);
    suite->initial_output = everest_manifest_get_initial_output(self.manifest);
  }
  return g_steal_pointer(&suite);
}
