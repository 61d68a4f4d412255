#include "generation/files/folder.h"
#include "generation/files/formats.h"
#include "support/models.h"
#include "support/support.h"

#include <signal.h>
#include <sys/resource.h>

static gboolean save(const char *transitions, guint32 max_states, guint64 purposes,
                     const char *folder, GError **error)
{
  g_autoptr(EverestLts) model = model_from(transitions);
  g_autoptr(EverestSuite) suite = everest_suite_new_multigraph(model, max_states, NULL, NULL);
  return everest_suite_save(&(EverestSaveRequest){suite, folder, .purposes = purposes}, NULL,
                            error);
}

static void assert_folder(const char *folder, const char *expected)
{
  g_autoptr(GDir) entries = g_dir_open(folder, 0, NULL);
  g_auto(GStrv) names = g_strsplit(expected, " ", -1);
  guint count = 0;
  for (const char *name; (name = g_dir_read_name(entries)); count++)
    ck_assert_msg(g_strv_contains((const char *const *)names, name), "%s is there", name);
  ck_assert_uint_eq(count, g_strv_length(names));
}

START_TEST(a_new_suite_replaces_the_old_one_and_nothing_else)
{
  ck_assert(save("s ?a s", 3, 5, "out", NULL));
  write_file("out/test.aut", "mine");
  write_file("out/TPs/notes.txt", "mine");
  ck_assert(save("s ?b s", 3, 2, "out", NULL));
  assert_folder("out", "multigraph.aut suite.ini TPs test.aut");
  assert_folder("out/TPs", "tp_0001.aut tp_0002.aut notes.txt");
  g_autofree char *second = read_file("out/TPs/tp_0002.aut");
  assert_contains(second, "?b");
}
END_TEST

START_TEST(another_method_leaves_nothing_of_the_old_suite)
{
  ck_assert(save("s ?a s", 3, 5, "out", NULL));
  g_autoptr(EverestLts) model = model_from("s ?a s");
  g_auto(EverestTraces) traces = {0};
  everest_vec_push(&traces.labels, everest_alphabet_find(model->alphabet, "?a"));
  everest_traces_end(&traces);
  g_autoptr(EverestSuite) suite = everest_suite_new_traces(model, &traces, NULL, NULL, NULL, NULL);
  ck_assert(everest_suite_save(&(EverestSaveRequest){suite, "out", .purposes = 0}, NULL, NULL));
  assert_folder("out", "suite.jsonl specification.aut suite.ini");
  g_autofree char *lines = read_file("out/suite.jsonl");
  ck_assert_str_eq(lines, "{\"trace\": [\"?a\"]}\n");
}
END_TEST

/* `expected` is null for a line that is refused. */
static const struct {
  const char *line, *expected;
} LATER_LINES[] = {
    {"{\"trace\": [\"?a\", \"!x\", \"δ\"]}", "?a !x δ"},
    {"{\"trace\": [\"?a\", \"!x\", \"?b\"]}", "?a !x ?b"},
    {"{\"trace\": [\"?a\",\"!x\"]}\r", "?a !x"},
    {"{\"trace\": [\"?a\", \"!\\u0078\"]}", "?a !x"},
    {"{\"trace\": [\"?a\", \"!x\"], \"covers\": [\"c\"]}", "?a !x"},
    {"{\"trace\": [\"?a\", \"!x\"]", nullptr},
    {"{\"trace\": [\"?a\", \"!x", nullptr},
    {"{\"trace\": [\"?a\", ", nullptr},
    {"{\"trace\": [\"?a\", \"!y\"]}", nullptr},
};

START_TEST(a_line_with_the_labels_of_earlier_lines_is_read_as_json)
{
  g_autoptr(EverestLts) model = model_from("s ?a t; t !x s; s ?b s");
  g_autofree char *text =
      g_strconcat("{\"trace\": [\"δ\", \"?a\", \"!x\"]}\n", LATER_LINES[_i].line, nullptr);
  g_autoptr(GError) error = nullptr;
  g_autoptr(EverestSuite) suite = everest_trace_file_parse("s.jsonl", text, model, nullptr, &error);
  if (!LATER_LINES[_i].expected) {
    assert_error_contains(error, "s.jsonl:2");
    return;
  }
  ck_assert_uint_eq(suite->tests->len, 2);
  const EverestTest *test = suite->tests->pdata[1];
  g_autoptr(GPtrArray) labels =
      everest_alphabet_spell(model->alphabet, test->labels.data, test->labels.len);
  assert_strings(labels, LATER_LINES[_i].expected);
}
END_TEST

START_TEST(a_file_that_is_not_ours_stops_it)
{
  static const char *const IN_THE_WAY[] = {"out/multigraph.aut", "out/TPs/tp_0001.aut",
                                           "out/TPs/mine.aut", "out/suite.jsonl", "out/suite.ini"};
  ck_assert(save("s ?a s", 3, 2, "out", NULL));
  write_file(IN_THE_WAY[_i], "mine");
  g_autoptr(GError) error = NULL;
  ck_assert(!save("s ?b s", 3, 2, "out", &error));
  assert_error_contains(error, IN_THE_WAY[_i]);
  g_autofree char *mine = read_file(IN_THE_WAY[_i]);
  ck_assert_str_eq(mine, "mine");
  g_autofree char *second = read_file("out/TPs/tp_0002.aut");
  assert_contains(second, "?a");
}
END_TEST

START_TEST(a_failed_write_leaves_the_earlier_suite)
{
  ck_assert(save("s ?a s", 3, 2, "out", NULL));
  g_autofree char *before = read_file("out/multigraph.aut");
  struct rlimit usual;
  getrlimit(RLIMIT_FSIZE, &usual);
  signal(SIGXFSZ, SIG_IGN);
  setrlimit(RLIMIT_FSIZE, &(struct rlimit){2000, usual.rlim_max});
  g_autoptr(GError) error = NULL;
  /* Everything fits but the list of files, which is written last. */
  gboolean replaced = save("s ?b s", 7, 100, "out", &error);
  gboolean created = save("s ?b s", 7, 100, "fresh", NULL);
  setrlimit(RLIMIT_FSIZE, &usual);

  ck_assert(!replaced && !created);
  assert_error_contains(error, "out/suite.ini: cannot write it");
  assert_folder(".", "out");
  assert_folder("out", "multigraph.aut suite.ini TPs");
  assert_folder("out/TPs", "tp_0001.aut tp_0002.aut");
  g_autofree char *after = read_file("out/multigraph.aut");
  ck_assert_str_eq(after, before);
}
END_TEST

START_TEST(a_folder_that_cannot_be_made_is_named)
{
  write_file("file", "");
  g_autoptr(GError) error = NULL;
  ck_assert(!save("s ?a s", 1, 1, "file/out", &error));
  assert_error_contains(error, "file/out: cannot write it");
}
END_TEST

START_TEST(labels_keep_the_spelling_of_the_users_file)
{
  write_file("m.aut", "Max IUT states: [1]\ndes (0,2,2)\n(0,coin?,1)\n(1,tea!,0)\n");
  const EverestLabelOptions labels = {0};
  g_autoptr(EverestSuite) suite = everest_suite_open("m.aut", &labels, NULL, NULL);
  ck_assert(everest_suite_save(&(EverestSaveRequest){suite, "out", .purposes = 2}, NULL, NULL));
  g_autoptr(EverestSuite) saved = everest_suite_open(_i ? "out/TPs" : "out", &labels, NULL, NULL);
  ck_assert_str_eq(saved->alphabet->labels[1].text, "?coin");
  ck_assert_str_eq(saved->alphabet->labels[1].spelling, "coin?");
}
END_TEST

void everest_add_tests(TCase *tests)
{
  tcase_add_test(tests, a_new_suite_replaces_the_old_one_and_nothing_else);
  tcase_add_loop_test(tests, a_line_with_the_labels_of_earlier_lines_is_read_as_json, 0,
                      G_N_ELEMENTS(LATER_LINES));
  tcase_add_test(tests, another_method_leaves_nothing_of_the_old_suite);
  tcase_add_loop_test(tests, a_file_that_is_not_ours_stops_it, 0, 5);
  tcase_add_test(tests, a_failed_write_leaves_the_earlier_suite);
  tcase_add_test(tests, a_folder_that_cannot_be_made_is_named);
  tcase_add_loop_test(tests, labels_keep_the_spelling_of_the_users_file, 0, 2);
}
