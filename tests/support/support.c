#include "support/support.h"

#include "support/scratch.h"

#include <glib/gstdio.h>

static char *scratch;

const char *write_file(const char *name, const char *text)
{
  g_autofree char *folder = g_path_get_dirname(name);
  ck_assert_int_eq(g_mkdir_with_parents(folder, 0777), 0);
  ck_assert(g_file_set_contents_full(name, text, -1, G_FILE_SET_CONTENTS_CONSISTENT, 0666, NULL));
  return name;
}

char *read_file(const char *name)
{
  char *text = NULL;
  ck_assert_msg(g_file_get_contents(name, &text, NULL, NULL), "cannot read %s", name);
  return text;
}

static const char *path_below(const char *variable, const char *relative)
{
  ck_assert_msg(g_getenv(variable), "%s is not set: run this through meson test", variable);
  g_autofree char *path = g_build_filename(g_getenv(variable), relative, NULL);
  return g_intern_string(path);
}

const char *source_path(const char *relative)
{
  return path_below("EVEREST_SOURCE_DIR", relative);
}

const char *build_path(const char *relative)
{
  return path_below("EVEREST_BUILD_DIR", relative);
}

GPtrArray *words(const char *text)
{
  g_auto(GStrv) parts = g_strsplit(text, " ", -1);
  GPtrArray *list = everest_strings_new();
  for (GStrv part = parts; *part; part++)
    g_ptr_array_add(list, g_strdup(*part));
  return list;
}

CliRun run_cli_with(const char *const *arguments)
{
  g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
  g_strv_builder_add(builder, build_path("src/everest-cli"));
  g_strv_builder_addv(builder, (const char **)arguments);
  g_auto(GStrv) argv = g_strv_builder_end(builder);

  CliRun run = {0};
  g_autoptr(GError) error = NULL;
  g_spawn_sync(NULL, argv, NULL, G_SPAWN_DEFAULT, NULL, NULL, &run.out, &run.err, &run.status,
               &error);
  assert_no_error(error);
  ck_assert_msg(WIFEXITED(run.status) && !strstr(run.err, "Sanitizer"),
                "everest-cli crashed:\n%.3000s", run.err);
  run.status = WEXITSTATUS(run.status);
  if (g_strv_contains(arguments, "--json"))
    run.json = json_from_string(run.out, &error);
  assert_no_error(error);
  return run;
}

void cli_run_clear(CliRun *run)
{
  g_free(run->out);
  g_free(run->err);
  g_clear_pointer(&run->json, json_node_unref);
}

char *json_at(JsonNode *root, const char *path)
{
  g_autoptr(JsonNode) found = json_path_query(path, root, NULL);
  ck_assert_ptr_nonnull(found);
  g_autofree char *array = json_to_string(found, FALSE);
  return g_strndup(array + 1, strlen(array) - 2);
}

void require_program(const char *name)
{
  static constexpr int MESON_SKIP_STATUS = 77;
  g_autofree char *path = g_find_program_in_path(name);
  if (path)
    return;
  g_printerr("%s is missing: see ./dev test-tools\n", name);
  exit(MESON_SKIP_STATUS);
}

static void enter_own_folder(void)
{
  g_autofree char *folder = g_build_filename(scratch, "XXXXXX", NULL);
  ck_assert_int_eq(g_chdir(g_mkdtemp(folder)), 0);
}

int main(int, char **argv)
{
  TCase *tests = tcase_create("tests");
  tcase_add_checked_fixture(tests, enter_own_folder, NULL);
  everest_add_tests(tests);
  scratch = scratch_folder_new();
  Suite *suite = suite_create(argv[0]);
  suite_add_tcase(suite, tests);
  SRunner *runner = srunner_create(suite);
  srunner_run_all(runner, CK_ENV);
  int failed = srunner_ntests_failed(runner);
  srunner_free(runner);
  scratch_folder_remove(scratch);
  return failed ? EXIT_FAILURE : EXIT_SUCCESS;
}
