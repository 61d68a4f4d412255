/* The views All faults and Differences of a conformance tab. */
#include "gui/driver.h"
#include "gui/graph/canvas.h"
#include "gui/graph/graph-pane.h"

enum {
  VIEW_TEST_CASES,
  VIEW_FAULTS,
  VIEW_DIFFERENCES,
};

static void select_view(GtkWidget *page, guint view)
{
  gtk_drop_down_set_selected(find_widget(page, "result_view"), view);
  settle();
}

static void select_row(GtkWidget *page, guint row)
{
  gtk_selection_model_select_item(gtk_list_view_get_model(find_widget(page, "marked_rows")), row,
                                  TRUE);
  settle();
}

static const EverestScene *get_scene(GtkWidget *page)
{
  return everest_canvas_get_scene(everest_graph_pane_get_canvas(find_widget(page, "marked_graph")));
}

static guint count_labels(GtkWidget *page, EverestEdgeMark mark)
{
  const EverestScene *scene = get_scene(page);
  guint count = 0;
  for (gsize i = 0; i < scene->labels.len; i++)
    count += scene->labels.data[i].mark == mark && !scene->labels.data[i].implied;
  return count;
}

/* Before the window watches the directory, where a write would reload the models. */
static void write_models(void)
{
  g_autoptr(GString) many = g_string_new("des (0,34,2)\n(0,?a,1)\n(1,!x,0)\n(0,?b,0)\n");
  for (int i = 0; i < 31; i++)
    g_string_append_printf(many, "(%d,?new%d,0)\n", i >= 2, i);
  write_file("a.aut", "des (0,3,2)\n(0,?a,1)\n(1,!x,0)\n(0,?b,0)\n");
  write_file("b.aut", "des (1,3,2)\n(1,?a,0)\n(0,!y,1)\n(1,?b,1)\n");
  write_file("many.aut", many->str);
}

START_TEST(differences_follow_the_models)
{
  write_models();
  EverestWindow *window = open_window();
  EverestSession *session = everest_window_get_session(window);
  GtkWidget *page = show_tab(window, "ioco");
  select_view(page, VIEW_DIFFERENCES);
  set_field(session, "model", "a.aut");
  set_field(session, "implementation", "b.aut");
  assert_contains(text_of(page, "diff_banner"), "1 change turns A into B");
  ck_assert_str_eq(text_of(page, "marked_rows"),
                   "State 1 (0 in B)\n≠ !x\noutput !x in A, !y in B\n");
  ck_assert_uint_eq(count_labels(page, EVEREST_EDGE_MARK_CHANGED), 1);
  ck_assert_uint_eq(count_labels(page, EVEREST_EDGE_MARK_NONE), 1);
  select_row(page, 1);
  assert_contains(text_of(page, "description"), "State 1 (0 in B), after ?a.");
  const EverestScene *scene = get_scene(page);
  ck_assert_str_eq(
      everest_scene_text(scene, scene->nodes.data[everest_scene_current_node(scene)].words.whole),
      "1 | 0");

  gtk_check_button_set_active(find_widget(page, "unchanged"), TRUE);
  settle();
  ck_assert_uint_eq(count_labels(page, EVEREST_EDGE_MARK_NONE), 2);
  gtk_check_button_set_active(find_widget(page, "unchanged"), FALSE);

  /* With many changes, a row shows those of its state alone. */
  set_field(session, "implementation", "many.aut");
  select_row(page, 1);
  ck_assert_uint_eq(count_labels(page, EVEREST_EDGE_MARK_ADDED), 2);

  /* The removed ?b and the added ?c connect the same states, on separate edges. */
  set_field(session, "implementation",
            write_file("c.aut", "des (0,3,2)\n(0,?a,1)\n(1,!x,0)\n(0,?c,0)\n"));
  ck_assert_uint_eq(get_scene(page)->edges.len, 2);
  set_field(session, "implementation", "a.aut");
  assert_contains(text_of(page, "diff_banner"), "Equivalent");
  ck_assert_str_eq(text_of(page, "marked_rows"), "");
}
END_TEST

START_TEST(faults_are_grouped_and_rows_differ)
{
  EverestWindow *window = open_window();
  open_example(window, "published-1");
  GtkWidget *page = show_tab(window, "ioco");
  select_view(page, VIEW_FAULTS);
  click(page, "verify");
  settle();
  ck_assert_str_eq(text_of(page, "marked_rows"),
                   "!x instead of silence (δ) (1 fault)\nsilence (δ) instead of !x (1 fault)\n");
  gtk_check_button_set_active(find_widget(page, "each_fault"), TRUE);
  settle();
  ck_assert_str_eq(text_of(page, "marked_rows"), "!x instead of silence (δ) (1 fault)\nq3\n"
                                                 "silence (δ) instead of !x (1 fault)\nq2\n");
  ck_assert_uint_eq(count_labels(page, EVEREST_EDGE_MARK_FAULT), 1);
  select_row(page, 3);
  assert_contains(text_of(page, "description"), "After ?a ?b");

  open_example(window, "candy-suspension");
  ck_assert_str_eq(text_of(show_tab(window, "ioco"), "marked_rows"), "");
  select_view(page, VIEW_TEST_CASES);
  click(page, "verify");
  settle();
  assert_contains(text_of(page, "cases"), "?but δ ?but×5\n");
}
END_TEST

void everest_add_tests(TCase *tests)
{
  use_display(tests);
  tcase_add_test(tests, differences_follow_the_models);
  tcase_add_test(tests, faults_are_grouped_and_rows_differ);
}
