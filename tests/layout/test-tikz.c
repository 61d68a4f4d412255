#include "layout/tikz-labels.h"

START_TEST(labels_are_escaped_as_ascii_text)
{
  g_autofree char *tex = export_special_labels();
  ck_assert(g_str_is_ascii(tex));
  assert_contains(tex, "{?a{\\textunderscore}b{\\char35}{\\char36}{\\char37}{\\char38}{$\\{$}}");
  assert_contains(tex, "{?a\\c{c}\\~{a}o{\\ }\\'{\\i}{\\ }{$\\alpha$}{$\\beta$}}");
  assert_contains(tex, "{![U+4E2D][U+1F642]}");
  assert_contains(tex, "{{$\\tau$}}");
  ck_assert_str_eq(strstr(tex, "\\end{document}"), "\\end{document}\n");
}
END_TEST

void everest_add_tests(TCase *tests)
{
  tcase_add_test(tests, labels_are_escaped_as_ascii_text);
}
