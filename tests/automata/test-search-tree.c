#include "automata/search-tree.h"
#include "support/support.h"

static void assert_ids(const EverestIds *ids, const char *expected)
{
  g_autoptr(GPtrArray) texts = everest_strings_new();
  for (gsize i = 0; i < ids->len; i++)
    everest_strings_add(texts, "%u", ids->data[i]);
  assert_strings(texts, expected);
}

START_TEST(traces_and_paths_start_at_the_root)
{
  g_auto(EverestSearchTree) tree = {};
  g_auto(EverestIds) ids = {};
  guint32 root = everest_search_tree_add_node(&tree, EVEREST_NONE, 99);
  guint32 child = everest_search_tree_add_node(&tree, root, 10);
  guint32 sibling = everest_search_tree_add_node(&tree, root, 20);
  guint32 leaf = everest_search_tree_add_node(&tree, child, 30);

  everest_search_tree_get_trace(&tree, leaf, &ids);
  assert_ids(&ids, "10 30");
  everest_search_tree_get_path(&tree, leaf, &ids);
  assert_ids(&ids, "0 1 3");
  everest_search_tree_get_trace(&tree, sibling, &ids);
  assert_ids(&ids, "20");
  everest_search_tree_get_trace(&tree, root, &ids);
  assert_ids(&ids, "");

  everest_search_tree_reset(&tree);
  ck_assert_uint_eq(everest_search_tree_add_node(&tree, EVEREST_NONE, 0), 0);
}
END_TEST

void everest_add_tests(TCase *tests)
{
  tcase_add_test(tests, traces_and_paths_start_at_the_root);
}
