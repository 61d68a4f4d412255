#include "base/budget.h"
#include "base/error.h"
#include "base/file.h"
#include "base/helper.h"
#include "base/input.h"
#include "base/intern.h"
#include "base/posix-regex.h"
#include "support/support.h"

#include <glib/gstdio.h>
#include <signal.h>
#include <sys/resource.h>
#include <unistd.h>

static int compare_keys(const void *a, const void *b)
{
  return (*(const guint64 *)a > *(const guint64 *)b) - (*(const guint64 *)a < *(const guint64 *)b);
}

START_TEST(sorting_and_interning_agree_with_qsort)
{
  g_autoptr(GRand) random = g_rand_new_with_seed((guint32)_i);
  gsize count = (gsize)1 << 2 * _i;
  g_auto(EverestKeys) keys = {0};
  g_auto(EverestKeyTable) table = {0};
  g_auto(EverestInterner) interner = {0};
  gboolean same_ids = TRUE;
  for (gsize i = 0; i < count; i++) {
    const guint32 pair[] = {g_rand_int(random) % 40 << 20, g_rand_int(random) % 300};
    everest_vec_push(&keys, everest_key(pair[0], pair[1]));
    same_ids &= everest_key_table_add(&table, everest_vec_last(&keys)) ==
                everest_interner_add_ids(&interner, pair, 2);
  }
  ck_assert(same_ids);
  ck_assert_uint_eq(everest_sort_keys(keys.data, keys.len), table.keys.len);
  g_assert(keys.data && table.keys.data);
  qsort(table.keys.data, table.keys.len, sizeof(guint64), compare_keys);
  ck_assert(memcmp(keys.data, table.keys.data, table.keys.len * sizeof(guint64)) == 0);
}
END_TEST

START_TEST(text_is_read_without_its_byte_order_mark)
{
  g_autofree char *text = everest_file_load_text(write_file("a", "\xef\xbb\xbfé\n"), NULL, NULL);
  ck_assert_str_eq(text, "é\n");
  g_autoptr(GError) error = NULL;
  ck_assert_ptr_null(everest_file_load_text(write_file("b", "one\né\xe9"), NULL, &error));
  assert_error_contains(error, "b:2:2: this is not UTF-8");
}
END_TEST

START_TEST(a_full_disk_leaves_the_old_file_and_nothing_else)
{
  write_file("out/result", "old");
  g_autofree char *text = g_strnfill(1 << 20, 'x');
  signal(SIGXFSZ, SIG_IGN);
  setrlimit(RLIMIT_FSIZE, &(struct rlimit){1 << 16, RLIM_INFINITY});
  g_autoptr(GError) error = NULL;
  ck_assert(!everest_file_write_text("out/result", text, &error));
  assert_error_contains(error, "out/result: cannot write it");
  g_autofree char *kept = read_file("out/result");
  ck_assert_str_eq(kept, "old");
  ck_assert(g_unlink("out/result") == 0 && g_rmdir("out") == 0);
}
END_TEST

START_TEST(writing_goes_through_a_link)
{
  ck_assert_int_eq(symlink(write_file("real", "old"), "link"), 0);
  ck_assert(everest_file_write_text("link", "new", NULL));
  g_autofree char *text = read_file("real");
  ck_assert_str_eq(text, "new");
}
END_TEST

START_TEST(a_budget_says_how_far_the_work_got)
{
  g_autoptr(EverestBudget) budget = everest_budget_new((EverestLimits){.bytes = 1000}, NULL);
  everest_budget_begin(budget, "counting", 0);
  g_autoptr(GError) error = NULL;
  ck_assert(!everest_budget_tick(budget, 2048, &error));
  assert_error_contains(error, "was reached while counting (reached 2,048)");
}
END_TEST

START_TEST(a_helper_that_hangs_or_dies_is_an_open_question)
{
  static const char *const SCRIPTS[] = {"exec sleep 100", "echo broken >&2; kill -9 $$"};
  static const char *const MESSAGES[] = {"took more than", "Graphviz failed"};
  g_autoptr(GBytes) input = g_bytes_new_take(g_malloc0(1 << 20), 1 << 20);
  g_autoptr(GError) error = NULL;
  ck_assert_ptr_null(everest_helper_run((const char *const[]){"sh", "-c", SCRIPTS[_i], NULL}, input,
                                        _i ? 0 : 0.01, NULL, &error));
  assert_error_contains(error, MESSAGES[_i]);
  ck_assert(everest_error_is_undecided(error));
}
END_TEST

START_TEST(an_error_comes_apart_whatever_its_words)
{
  g_autoptr(GError) error = NULL;
  everest_error_at(&error, (EverestPlace){"a: b", 2, 3}, "label %s", "x; y");
  everest_error_advise(&error, "do this; or that");
  g_prefix_error(&error, "first: ");
  g_autoptr(GError) copy = g_error_copy(error);
  ck_assert_str_eq(copy->message, "first: a: b:2:3: label x; y; do this; or that");
  ck_assert_str_eq(everest_error_without_place(copy), "label x; y; do this; or that");
  g_autofree char *plain = everest_error_without_advice(copy);
  ck_assert_str_eq(plain, "first: a: b:2:3: label x; y");
}
END_TEST

START_TEST(an_expression_is_measured_with_its_repeats_written_out)
{
  static const char *const LARGE[] = {
      "a{100}{100}",           "(a{100}b){,100}",
      "(a{100}[)]){100}",      "(a{100}[[:alpha:])])*{100}",
      "a++++++++++++++++++++", "a{1,}{1,}{1,}{1,}{1,}{1,}{1,}{1,}{1,}{1,}{1,}{1,}{1,}"};
  for (gsize i = 0; i < G_N_ELEMENTS(LARGE); i++)
    ck_assert_msg(everest_posix_regex_is_too_large(LARGE[i]), "%s", LARGE[i]);
  static const char MODEST[] = "a{1,100}b{1,100}(c+){1,100}";
  ck_assert(!everest_posix_regex_is_too_large(MODEST));
  g_autoptr(regex_t) modest = everest_posix_regex_new(MODEST, REG_EXTENDED, NULL);
  ck_assert(everest_posix_regex_matches(modest, "aabc"));
  ck_assert(!everest_posix_regex_matches(modest, "aabcd"));
}
END_TEST

/* A sorting network is correct if it sorts every sequence of two values. */
START_TEST(sorts_all_short_sequences_of_two_keys)
{
  for (gsize count = 1; count <= 17; count++)
    for (guint32 bits = 0; bits < 1U << count; bits++) {
      guint64 keys[17];
      for (gsize i = 0; i < count; i++)
        keys[i] = bits >> i & 1 ? G_MAXUINT64 : 1;
      bool has_high = bits != 0, has_low = bits != (1U << count) - 1;
      gsize kept = everest_sort_keys(keys, count);
      if (kept != (gsize)has_low + has_high || (keys[0] == 1) != has_low)
        ck_abort_msg("%zu keys with the bits %x are not sorted", count, bits);
    }
}
END_TEST

void everest_add_tests(TCase *tests)
{
  tcase_add_test(tests, sorts_all_short_sequences_of_two_keys);
  tcase_add_test(tests, an_expression_is_measured_with_its_repeats_written_out);
  tcase_add_test(tests, an_error_comes_apart_whatever_its_words);
  tcase_add_loop_test(tests, sorting_and_interning_agree_with_qsort, 0, 8);
  tcase_add_test(tests, text_is_read_without_its_byte_order_mark);
  tcase_add_test(tests, a_full_disk_leaves_the_old_file_and_nothing_else);
  tcase_add_test(tests, writing_goes_through_a_link);
  tcase_add_test(tests, a_budget_says_how_far_the_work_got);
  tcase_add_loop_test(tests, a_helper_that_hangs_or_dies_is_an_open_question, 0, 2);
}
