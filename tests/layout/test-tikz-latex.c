#include "layout/tikz-labels.h"

START_TEST(the_export_compiles_to_one_page)
{
  g_free(export_special_labels());
  g_autofree char *log = nullptr;
  int status = 0;
  ck_assert(g_spawn_command_line_sync("pdflatex -halt-on-error -interaction=nonstopmode m.tex",
                                      &log, nullptr, &status, nullptr));
  ck_assert_msg(status == 0, "%.2000s", log + MAX(strlen(log), 2000) - 2000);
  assert_contains(log, "m.pdf (1 page");
}
END_TEST

void everest_add_tests(TCase *tests)
{
  require_program("pdflatex");
  tcase_add_test(tests, the_export_compiles_to_one_page);
}
