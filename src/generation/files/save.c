/* The new suite is written whole into a hidden folder, and only then moved over the old one. */
#include "base/error.h"
#include "base/file.h"
#include "base/i18n.h"
#include "base/input.h"
#include "generation/files/folder.h"
#include "generation/files/formats.h"
#include "generation/files/manifest.h"
#include "generation/files/names.h"
#include "generation/symbolic/chart.h"

#include <errno.h>
#include <glib/gstdio.h>
#include <unistd.h>

typedef struct {
  const EverestSaveRequest *request;
  EverestBudget *budget;
  GPtrArray *replaced; /* the paths of the earlier suite */
  char *draft;
  GPtrArray *names; /* of the files in the draft */
  GKeyFile *manifest;
} Saver;

typedef gboolean (*Writer)(FILE *stream, gconstpointer data, EverestBudget *budget, GError **error);

static void remove_below(const char *folder, const char *name)
{
  g_autofree char *path = g_build_filename(folder, name, NULL);
  g_remove(path);
}

static void saver_clear(Saver *self)
{
  for (guint i = 0; i < self->names->len; i++)
    remove_below(self->draft, self->names->pdata[i]);
  if (self->draft) {
    remove_below(self->draft, EVEREST_PURPOSES_FOLDER);
    g_rmdir(self->draft);
  }
  g_free(self->draft);
  g_ptr_array_unref(self->replaced);
  g_ptr_array_unref(self->names);
  g_key_file_unref(self->manifest);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Saver, saver_clear)

/* The names in the folder that a suite may have. */
static GPtrArray *suite_names(const char *folder)
{
  GPtrArray *names = everest_strings_new();
  const char *const fixed[] = {
      EVEREST_MULTIGRAPH_FILE, EVEREST_TRACES_FILE, EVEREST_SPECIFICATION_FILE, EVEREST_TEST_FILE,
      EVEREST_ORACLE_FILE,     EVEREST_IO_FILE,     EVEREST_CHART_FILE};
  for (gsize i = 0; i < G_N_ELEMENTS(fixed); i++)
    g_ptr_array_add(names, g_strdup(fixed[i]));
  g_autofree char *below = g_build_filename(folder, EVEREST_PURPOSES_FOLDER, NULL);
  g_autoptr(GPtrArray) purposes = everest_aut_files_in(below, NULL);
  for (guint i = 0; purposes && i < purposes->len; i++)
    everest_strings_add(names, EVEREST_PURPOSES_FOLDER "%s",
                        strrchr(purposes->pdata[i], G_DIR_SEPARATOR));
  g_autoptr(GPtrArray) paths =
      everest_file_list(folder, (const char *[]){".jsonl", nullptr}, nullptr);
  for (guint i = 0; paths && i < paths->len; i++) {
    g_autofree char *name = g_path_get_basename(paths->pdata[i]);
    if (g_str_has_prefix(name, EVEREST_OFFLINE_PATH_PREFIX))
      g_ptr_array_add(names, g_steal_pointer(&name));
  }
  return names;
}

static gboolean has_io_file(const EverestSuite *suite)
{
  return suite->labels.io_file && *suite->labels.io_file;
}

/* Whether a file that is not ours would be overwritten, or taken for a part of the new suite. */
static gboolean is_in_the_way(const char *name, const EverestSaveRequest *request)
{
  const EverestSuite *suite = request->suite;
  EverestSuiteKind kind = suite->kind;
  if (g_str_has_prefix(name, EVEREST_OFFLINE_PATH_PREFIX))
    return request->offline_paths != nullptr;
  if (strcmp(name, EVEREST_IO_FILE) == 0)
    return has_io_file(suite);
  if (strcmp(name, EVEREST_ORACLE_FILE) == 0)
    return suite->oracle != nullptr;
  if (strcmp(name, EVEREST_CHART_FILE) == 0 && suite->timed_chart)
    return TRUE;
  if (strcmp(name, EVEREST_SPECIFICATION_FILE) == 0 || strcmp(name, EVEREST_CHART_FILE) == 0)
    return kind == EVEREST_SUITE_TRACES;
  return strcmp(name, EVEREST_TEST_FILE) != 0 || kind == EVEREST_SUITE_GRAPHS;
}

static gboolean refuse_file(const char *path, GError **error)
{
  return everest_error_at(error, (EverestPlace){.file = path},
                          _("this file is in the new suite's way, and Everest did not write it or "
                            "it has changed since; move it, or choose another folder"));
}

static gboolean is_source(const Saver *self, const char *path)
{
  const GPtrArray *sources = self->request->sources;
  for (guint i = 0; sources && i < sources->len; i++)
    if (everest_file_same(path, sources->pdata[i]))
      return TRUE;
  return FALSE;
}

static gboolean exists(const char *path)
{
  GStatBuf status;
  return g_lstat(path, &status) == 0;
}

static gboolean find_earlier_suite(Saver *self, GError **error)
{
  const char *folder = self->request->folder;
  g_autoptr(GKeyFile) earlier = everest_manifest_read(folder);
  g_autofree char *manifest_path = g_build_filename(folder, EVEREST_MANIFEST_FILE, NULL);
  if (!earlier && exists(manifest_path))
    return refuse_file(manifest_path, error);
  g_autoptr(GPtrArray) names = suite_names(folder);
  for (guint i = 0; i < names->len; i++) {
    g_autofree char *path = g_build_filename(folder, names->pdata[i], NULL);
    if (!everest_budget_tick(self->budget, i, error))
      return FALSE;
    if (!exists(path))
      continue;
    gboolean ours = earlier && everest_manifest_owns(earlier, folder, names->pdata[i]);
    if (ours && !is_source(self, path))
      g_ptr_array_add(self->replaced, g_steal_pointer(&path));
    else if (is_in_the_way(names->pdata[i], self->request))
      return ours ? everest_error_at(error, (EverestPlace){.file = path},
                                     _("this file is an input too; choose another folder"))
                  : refuse_file(path, error);
  }
  return TRUE;
}

static gboolean cannot_write(const Saver *self, const char *name, GError **error)
{
  int code = errno;
  g_autofree char *path = g_build_filename(self->request->folder, name, NULL);
  return everest_file_cannot_write(path, code, error);
}

static gboolean add_file(Saver *self, const char *name, Writer write, gconstpointer data,
                         GError **error)
{
  g_autofree char *path = g_build_filename(self->draft, name, NULL);
  FILE *stream = fopen(path, "we");
  if (!stream)
    return cannot_write(self, name, error);
  g_ptr_array_add(self->names, g_strdup(name));
  gboolean written = write(stream, data, self->budget, error);
  if (written && (fflush(stream) != 0 || ferror(stream)))
    written = cannot_write(self, name, error);
  if (fclose(stream) != 0 && written)
    written = cannot_write(self, name, error);
  return written && everest_manifest_add_file(self->manifest, self->draft, name, error);
}

static gboolean write_model(FILE *stream, gconstpointer lts, EverestBudget *budget, GError **error)
{
  return everest_suite_model_write(stream, lts, budget, error);
}

static gboolean write_test(FILE *stream, gconstpointer test, EverestBudget *budget, GError **error)
{
  g_autoptr(EverestLts) graph = everest_test_to_lts(test);
  return everest_budget_check(budget, error) && write_model(stream, graph, budget, error);
}

static gboolean write_multigraph(FILE *stream, gconstpointer suite, EverestBudget *budget,
                                 GError **error)
{
  return everest_multigraph_file_write(stream, suite, budget, error);
}

static gboolean write_traces(FILE *stream, gconstpointer suite, EverestBudget *budget,
                             GError **error)
{
  everest_trace_file_write(stream, suite);
  if (ftell(stream) > EVEREST_MAX_TEXT_BYTES)
    return everest_error_set(error, EVEREST_ERROR_INPUT,
                             _("the suite would be larger than %d MiB, the limit for suite.jsonl"),
                             EVEREST_MAX_TEXT_BYTES >> 20);
  return everest_budget_check(budget, error);
}

/* A copy goes with the suite, so that it runs wherever it is moved. */
static gboolean write_io_file(FILE *stream, gconstpointer path, EverestBudget *budget,
                              GError **error)
{
  g_autofree char *text = everest_file_load_text(path, budget, error);
  if (text)
    fputs(text, stream);
  return text != nullptr;
}

static gboolean write_text(FILE *stream, gconstpointer text, EverestBudget *budget, GError **error)
{
  fputs(text, stream);
  return everest_budget_check(budget, error);
}

static gboolean write_manifest(FILE *stream, gconstpointer manifest, EverestBudget *budget,
                               GError **error)
{
  g_autofree char *text = g_key_file_to_data((GKeyFile *)manifest, NULL, NULL);
  fputs(text, stream);
  return everest_budget_check(budget, error);
}

static gboolean make_purposes_folder(const Saver *self, const char *parent, GError **error)
{
  g_autofree char *path = g_build_filename(parent, EVEREST_PURPOSES_FOLDER, NULL);
  return g_mkdir_with_parents(path, 0777) == 0 && g_access(path, W_OK) == 0
             ? TRUE
             : cannot_write(self, EVEREST_PURPOSES_FOLDER, error);
}

static gboolean add_purposes(Saver *self, GError **error)
{
  const EverestSaveRequest *request = self->request;
  EverestSelection selection = {.tests = request->purposes};
  g_autoptr(EverestSuiteCursor) cursor = everest_suite_cursor_new(request->suite, selection);
  if (!make_purposes_folder(self, self->draft, error))
    return FALSE;
  everest_budget_begin(self->budget, N_("writing test purposes"),
                       everest_suite_count(request->suite, selection));
  while (TRUE) {
    g_autoptr(EverestTest) test = NULL;
    if (!everest_suite_cursor_next(cursor, &test, self->budget, error))
      return FALSE;
    if (!test)
      return TRUE;
    g_autofree char *stem = everest_test_name(test);
    g_autofree char *name = g_strdup_printf(EVEREST_PURPOSES_FOLDER "/%s.aut", stem);
    if (!add_file(self, name, write_test, test, error))
      return FALSE;
    everest_budget_advance(self->budget, test->number);
  }
}

static gboolean fill_draft(Saver *self, GError **error)
{
  const EverestSuite *suite = self->request->suite;
  if (suite->timed_chart &&
      !add_file(self, EVEREST_CHART_FILE, write_text, suite->timed_chart->text, error))
    return FALSE;
  const GPtrArray *paths = self->request->offline_paths;
  for (guint i = 0; paths && i < paths->len; i++) {
    g_autofree char *name = g_strdup_printf(EVEREST_OFFLINE_PATH_PREFIX "%04u.jsonl", i + 1);
    if (!add_file(self, name, write_text, paths->pdata[i], error))
      return FALSE;
  }
  switch (suite->kind) {
  case EVEREST_SUITE_MULTIGRAPH:
    return add_file(self, EVEREST_MULTIGRAPH_FILE, write_multigraph, suite, error) &&
           (self->request->purposes == 0 || add_purposes(self, error));
  case EVEREST_SUITE_TRACES:
    return (suite->chart ? add_file(self, EVEREST_CHART_FILE, write_text, suite->chart->text, error)
                         : add_file(self, EVEREST_SPECIFICATION_FILE, write_model,
                                    suite->specification, error)) &&
           add_file(self, EVEREST_TRACES_FILE, write_traces, suite, error);
  default:
    return add_file(self, EVEREST_TEST_FILE, write_test, suite->tests->pdata[0], error) &&
           (!suite->oracle ||
            add_file(self, EVEREST_ORACLE_FILE, write_model, suite->oracle, error));
  }
}

/* The manifest goes first, so that whatever an interruption leaves is known to be ours. */
static gboolean move_into_place(Saver *self, GError **error)
{
  const char *folder = self->request->folder;
  if (self->request->suite->multigraph && self->request->purposes &&
      !make_purposes_folder(self, folder, error))
    return FALSE;
  for (guint i = 0; i < self->replaced->len; i++)
    if (g_unlink(self->replaced->pdata[i]) != 0)
      return everest_file_cannot_write(self->replaced->pdata[i], errno, error);
  while (self->names->len) {
    const char *name = self->names->pdata[self->names->len - 1];
    g_autofree char *from = g_build_filename(self->draft, name, NULL);
    g_autofree char *to = g_build_filename(folder, name, NULL);
    if (g_rename(from, to) != 0)
      return cannot_write(self, name, error);
    g_ptr_array_remove_index(self->names, self->names->len - 1);
  }
  g_autofree char *purposes = g_build_filename(folder, EVEREST_PURPOSES_FOLDER, NULL);
  if (self->replaced->len)
    g_rmdir(purposes); /* only if nothing is left in it */
  return TRUE;
}

static gboolean save(const EverestSaveRequest *request, EverestBudget *budget, GError **error)
{
  g_auto(Saver) self = {
      .request = request,
      .budget = budget,
      .replaced = everest_strings_new(),
      .names = everest_strings_new(),
      .manifest = everest_manifest_new(request->suite),
  };
  if (!find_earlier_suite(&self, error))
    return FALSE;
  g_autofree char *draft = g_build_filename(request->folder, ".everest-XXXXXX", NULL);
  if (g_mkdir_with_parents(request->folder, 0777) != 0 || !g_mkdtemp(draft))
    return everest_file_cannot_write(request->folder, errno, error);
  self.draft = g_steal_pointer(&draft);
  return fill_draft(&self, error) &&
         (!has_io_file(request->suite) ||
          add_file(&self, EVEREST_IO_FILE, write_io_file, request->suite->labels.io_file, error)) &&
         add_file(&self, EVEREST_MANIFEST_FILE, write_manifest, self.manifest, error) &&
         move_into_place(&self, error);
}

gboolean everest_suite_check_purposes(guint64 count, GError **error)
{
  if (count <= EVEREST_MAX_SAVED_PURPOSES)
    return TRUE;
  return everest_error_in_field(
      error, "tests",
      _("that would write %s files, and the limit is %s; ask for fewer test "
        "purposes, or run the multigraph itself, which needs none"),
      everest_count(count).text, everest_count(EVEREST_MAX_SAVED_PURPOSES).text);
}

gboolean everest_suite_save(const EverestSaveRequest *request, EverestBudget *budget,
                            GError **error)
{
  gboolean existed = exists(request->folder);
  if (save(request, budget, error))
    return TRUE;
  if (!existed)
    g_rmdir(request->folder);
  return everest_error_blame(error, "out");
}
