/* The stored format of projects. VERSION_1 must stay readable: never edit it to pass a test. */
#include "options/project.h"
#include "support/support.h"

#include <glib/gstdio.h>
#include <unistd.h>

#define HEADER "[project]\nversion=1\n"
#define PATH "/nonexistent/course/p.everest"

static const char VERSION_1[] = "# Exercise 3\n\n"
                                "[project]\n"
                                "version=1\n"
                                "title=Candy\n"
                                "model=./a.puml; ../common/b.puml\n"
                                "# One file a student\n"
                                "implementation=solutions\n"
                                "implementation.compose=false\n"
                                "labels.manual=1\n"
                                "labels.inputs=a, b*\n"
                                "labels.io=/etc/labels.io\n"
                                "ioco.tests=3\n"
                                "ioco.uioco=true\n"
                                "language.desirable=(a|b)*ax\n"
                                "suite.method=4\n"
                                "suite.target=connect\n"
                                "live.start=1\n"
                                "live.command=printf 'a\\n' # b; c\n"
                                "live.connect=localhost:4100\n"
                                "live.protocol=torx\n"
                                "live.quiescence-after=a=50;b=80\n"
                                "explore.program=./ring.mpil\n"
                                "x-points=10\n"
                                "\n"
                                "[x-grading]\n"
                                "deadline=Friday\n";

static const char *const VERSION_1_FIELDS[][2] = {
    {"model", "/nonexistent/course/a.puml; /nonexistent/common/b.puml"},
    {"implementation", "/nonexistent/course/solutions"},
    {"implementation.compose", "false"},
    {"labels.manual", "true"},
    {"labels.inputs", "a, b*"},
    {"labels.io", "/etc/labels.io"},
    {"ioco.tests", "3"},
    {"ioco.uioco", "true"},
    {"language.desirable", "(a|b)*ax"},
    {"suite.method", "4"},
    {"suite.target", "2"},
    {"live.start", "true"},
    {"live.command", "printf 'a\\n' # b; c"},
    {"live.connect", "localhost:4100"},
    {"live.protocol", "1"},
    {"live.quiescence-after", "a=50;b=80"},
    {"explore.program", "/nonexistent/course/ring.mpil"},
};

static EverestProject *parse_project(const char *text)
{
  g_autoptr(GError) error = nullptr;
  EverestProject *project = everest_project_parse(PATH, text, &error);
  assert_no_error(error);
  return project;
}

static void set_value(GHashTable *fields, const char *key, const char *value)
{
  g_hash_table_insert(fields, g_strdup(key), g_strdup(value));
}

START_TEST(version_1_is_read_and_saved_unchanged)
{
  g_autoptr(EverestProject) project = parse_project(VERSION_1);
  assert_strings(project->problems, "");
  ck_assert_uint_eq(g_hash_table_size(project->fields), G_N_ELEMENTS(VERSION_1_FIELDS));
  for (gsize i = 0; i < G_N_ELEMENTS(VERSION_1_FIELDS); i++)
    ck_assert_pstr_eq(g_hash_table_lookup(project->fields, VERSION_1_FIELDS[i][0]),
                      VERSION_1_FIELDS[i][1]);
  g_autofree char *text = everest_project_format(project, project->fields, PATH, nullptr);
  ck_assert_str_eq(text, VERSION_1);
}
END_TEST

START_TEST(comments_unknown_keys_and_invalid_values_survive_a_save)
{
  g_autoptr(EverestProject) project = parse_project(
      HEADER "# Why\nmodle=s.aut\nioco.tests=many\nioco.distinct=1\nmodel=a.aut\n\n[ioco]\nx=1\n");
  ck_assert_uint_eq(project->problems->len, 3);
  assert_contains((char *)project->problems->pdata[0], "did you mean “model”?");
  g_autoptr(GHashTable) fields = everest_stored_fields_copy(project->fields);
  g_hash_table_remove(fields, "ioco.distinct");
  g_autofree char *text =
      everest_project_format(project, fields, "/nonexistent/q.everest", nullptr);
  ck_assert_str_eq(text, HEADER
                   "# Why\nmodle=s.aut\nioco.tests=many\nmodel=./course/a.aut\n\n[ioco]\nx=1\n");
}
END_TEST

static const char *get_sample_value(const EverestOptionSpec *spec)
{
  switch (spec->type) {
  case EVEREST_OPTION_PATH:
    return "/nonexistent/other/a b ";
  case EVEREST_OPTION_TEXT:
  case EVEREST_OPTION_LIST:
    return "δ=\\; #x";
  default:
    return "1";
  }
}

/* Alone, a field must not imply a value for another. */
START_TEST(every_field_reads_back)
{
  g_autoptr(GPtrArray) keys = everest_stored_field_list_keys();
  ck_assert_uint_ge(keys->len, 46);
  for (guint i = 0; i < keys->len; i++) {
    g_autoptr(GHashTable) fields = everest_stored_fields_new();
    set_value(fields, keys->pdata[i], get_sample_value(everest_stored_field_find(keys->pdata[i])));
    g_autofree char *text = everest_project_format(nullptr, fields, PATH, nullptr);
    g_autoptr(EverestProject) project = parse_project(text);
    ck_assert_msg(everest_stored_fields_equal(fields, project->fields), "%s", text);
  }
}
END_TEST

START_TEST(a_key_implies_the_mode_that_uses_it)
{
  g_autoptr(EverestProject) project =
      parse_project(HEADER "labels.inputs=a\nlive.command=x\nlive.listen=1\nsuite.purpose=p\n");
  g_autoptr(EverestProject) spelled_out =
      parse_project(HEADER "labels.inputs=a\nlive.command=x\nlive.listen=1\nsuite.purpose=p\n"
                           "labels.manual=1\nsuite.target=3\nlive.start=1\nsuite.method=3\n");
  ck_assert(everest_stored_fields_equal(project->fields, spelled_out->fields));
}
END_TEST

static const char *const REFUSALS[][2] = {
    {"[project]\nversion=2\n", "has version 2"},
    {"[project]\nmodel=a\n", "“version=1”"},
    {"[project]\nversion=0\n", "“version=1”"},
    {"", "“version=1”"},
    {"des (0, 0, 1)\n", "not a project file"},
    {HEADER "model=a\nmodel=b\n", "“model” occurs twice"},
};

START_TEST(an_unreadable_project_is_refused)
{
  g_autoptr(GError) error = nullptr;
  ck_assert_ptr_null(everest_project_parse(PATH, REFUSALS[_i][0], &error));
  assert_error_contains(error, REFUSALS[_i][1]);
}
END_TEST

START_TEST(a_failed_save_leaves_the_file_and_an_outside_edit_is_detected)
{
  g_autoptr(EverestProject) project = everest_project_load(
      write_file("p.everest", "\uFEFF[project]\r\nversion=1\r\n"), nullptr, nullptr);
  g_autoptr(GHashTable) fields = everest_stored_fields_new();
  set_value(fields, "live.reset", "a\nlive.command=b");
  g_autoptr(GError) error = nullptr;
  ck_assert_ptr_null(everest_project_save(project, fields, "p.everest", &error));
  assert_error_contains(error, "line break");
  ck_assert(!everest_project_is_changed_on_disk(project));
  write_file("p.everest", HEADER "# Edited\n");
  ck_assert(everest_project_is_changed_on_disk(project));
}
END_TEST

START_TEST(paths_stay_relative_through_a_linked_directory)
{
  write_file("real/s.aut", "");
  ck_assert_int_eq(symlink("real", "link"), 0);
  g_autoptr(GHashTable) fields = everest_stored_fields_new();
  set_value(fields, "model", "link/s.aut");
  set_value(fields, "implementation", "real");
  g_autoptr(EverestProject) project =
      everest_project_save(nullptr, fields, "link/p.everest", nullptr);
  ck_assert_str_eq(project->text, HEADER "model=./s.aut\nimplementation=./\n");
}
END_TEST

void everest_add_tests(TCase *tests)
{
  tcase_add_test(tests, version_1_is_read_and_saved_unchanged);
  tcase_add_test(tests, comments_unknown_keys_and_invalid_values_survive_a_save);
  tcase_add_test(tests, every_field_reads_back);
  tcase_add_test(tests, a_key_implies_the_mode_that_uses_it);
  tcase_add_loop_test(tests, an_unreadable_project_is_refused, 0, G_N_ELEMENTS(REFUSALS));
  tcase_add_test(tests, a_failed_save_leaves_the_file_and_an_outside_edit_is_detected);
  tcase_add_test(tests, paths_stay_relative_through_a_linked_directory);
}
