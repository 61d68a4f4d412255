#include "editing/draft.h"
#include "support/support.h"

#include <signal.h>
#include <sys/wait.h>

static EverestDraft *write_draft(const char *parent_directory, bool is_recoverable, GError **error)
{
  const EverestDraftInfo info = {"a.aut", "/some dir/\xff.aut", .field = "model"};
  EverestDraft *draft = everest_draft_new(parent_directory, &info);
  g_autoptr(GBytes) text = g_bytes_new_static("text", 4);
  everest_draft_set_text(draft, text, is_recoverable);
  everest_draft_flush(draft, error);
  return draft;
}

static guint count_orphans(void)
{
  g_autoptr(GPtrArray) orphans = everest_draft_list_orphans("drafts");
  return orphans->len;
}

START_TEST(a_draft_survives_a_killed_process)
{
  pid_t child = fork();
  if (child == 0) {
    write_draft("drafts", true, nullptr);
    write_draft("drafts", false, nullptr);
    raise(SIGKILL);
  }
  waitpid(child, nullptr, 0);
  g_autoptr(GPtrArray) orphans = everest_draft_list_orphans("drafts");
  ck_assert_uint_eq(orphans->len, 1);
  g_autofree char *text = everest_draft_read_text(orphans->pdata[0], nullptr);
  ck_assert_str_eq(text, "text");
  ck_assert_str_eq(everest_draft_get_info(orphans->pdata[0])->origin, "/some dir/\xff.aut");
  everest_draft_discard(orphans->pdata[0]);
  g_ptr_array_set_size(orphans, 0);
  ck_assert_int_eq(rmdir("drafts"), 0);
}
END_TEST

START_TEST(a_draft_in_use_is_no_orphan)
{
  EverestDraft *draft = write_draft("drafts", true, nullptr);
  ck_assert_uint_eq(count_orphans(), 0);
  everest_draft_unref(draft);
  ck_assert_uint_eq(count_orphans(), 1);
  ck_assert_uint_eq(count_orphans(), 1);
}
END_TEST

START_TEST(a_failed_write_is_reported_and_retried)
{
  g_autoptr(GError) error = nullptr;
  g_autoptr(EverestDraft) draft = write_draft(write_file("file", ""), true, &error);
  assert_error_contains(error, "file/");
  ck_assert(!everest_draft_flush(draft, nullptr));

  ck_assert_int_eq(unlink("file"), 0);
  ck_assert(everest_draft_flush(draft, nullptr));
  g_autofree char *text = everest_draft_read_text(draft, nullptr);
  ck_assert_str_eq(text, "text");
}
END_TEST

void everest_add_tests(TCase *tests)
{
  tcase_add_test(tests, a_draft_survives_a_killed_process);
  tcase_add_test(tests, a_draft_in_use_is_no_orphan);
  tcase_add_test(tests, a_failed_write_is_reported_and_retried);
}
