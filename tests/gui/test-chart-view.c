/* A pane's views of a chart and of a large model. */
#include "gui/driver.h"
#include "gui/graph/pane-private.h"
#include "model/builder.h"
#include "support/models.h"

static void wait_for_pane(EverestGraphPane *pane)
{
  wait_until(pane->picture->scene && !everest_graph_pane_is_busy(pane));
}

static void select_view(EverestGraphPane *pane, EverestConstruction construction)
{
  ck_assert(gtk_widget_get_visible(GTK_WIDGET(pane->chooser)));
  gtk_widget_activate_action(GTK_WIDGET(pane), "graph.construction", "i", construction);
  wait_for_pane(pane);
}

START_TEST(a_chart_is_drawn_as_written_until_its_states_are_needed)
{
  EverestWindow *window = open_window();
  EverestSession *session = everest_window_get_session(window);
  set_field(session, "model", source_path("examples/robot/trajectory.puml"));
  EverestGraphPane *pane = find_widget(window, "model_card/pane");
  wait_for_pane(pane);
  ck_assert(everest_scene_is_nested(pane->picture->scene));
  guint32 layout_id = pane->picture->scene->about.layout_id;
  EverestStateId state = everest_lts_find_state(pane->picture->view->lts, "Counting");
  everest_graph_pane_focus_state(pane, state);
  wait_for_pane(pane);
  ck_assert_uint_eq(pane->picture->scene->about.focus, state);
  ck_assert_uint_eq(pane->picture->scene->about.layout_id, layout_id);

  everest_graph_pane_export(pane, "picture.dot");
  settle();
  g_autofree char *dot = read_file("picture.dot");
  assert_contains(dot, "Surveying.Counting");
  select_view(pane, EVEREST_CONSTRUCTION_UNFOLDED);
  ck_assert(!everest_scene_is_nested(pane->picture->scene));
  select_view(pane, EVEREST_CONSTRUCTION_MODEL);
  g_action_group_activate_action(G_ACTION_GROUP(pane->actions), "inputs-only", nullptr);
  wait_for_pane(pane);
  ck_assert_str_eq(shown_text(pane->chooser), "Unfolded\n");
  g_action_group_activate_action(G_ACTION_GROUP(pane->actions), "inputs-only", nullptr);

  set_field(session, "model", source_path("examples/cash-machine/cash-machine.puml"));
  wait_for_text(pane, "too many states to unfold");
  ck_assert(everest_scene_is_nested(pane->picture->scene));
  set_field(session, "model", "");
  ck_assert_ptr_null(pane->picture->scene);
}
END_TEST

START_TEST(a_cluster_of_the_overview_opens_into_its_states)
{
  g_autoptr(EverestLts) labels = model_from("p ?a p");
  g_auto(EverestBuilder) builder = {};
  for (guint32 state = 1; state < 600; state++)
    everest_builder_add(&builder, state - 1, 1, state);
  g_autoptr(EverestLts) model = everest_builder_finish(&builder, labels->alphabet, nullptr, 0);
  EverestGraphPane *pane = EVEREST_GRAPH_PANE(show_widget(everest_graph_pane_new()));
  everest_graph_pane_set_model(pane, model);
  select_view(pane, EVEREST_CONSTRUCTION_OVERVIEW);
  ck_assert_uint_eq(pane->picture->scene->nodes.len, 6);
  ck_assert(pane->picture->scene->nodes.data[0].has_more);
  g_signal_emit_by_name(pane->canvas, "grow", pane->picture->view->cluster_of[555]);
  wait_for_pane(pane);
  const EverestScene *scene = pane->picture->scene;
  ck_assert_uint_eq(scene->nodes.data[scene->about.focus].state, 500);
}
END_TEST

void everest_add_tests(TCase *tests)
{
  use_display(tests);
  tcase_add_test(tests, a_chart_is_drawn_as_written_until_its_states_are_needed);
  tcase_add_test(tests, a_cluster_of_the_overview_opens_into_its_states);
}
