#include "gui/driver.h"
#include "gui/graph/pane-private.h"
#include "model/builder.h"
#include "parser/load.h"
#include "support/models.h"

static void settle_pane(EverestGraphPane *pane)
{
  wait_until(!everest_graph_pane_is_busy(pane));
  settle();
}

static EverestGraphPane *show_model(const EverestLts *model)
{
  EverestGraphPane *pane = EVEREST_GRAPH_PANE(everest_graph_pane_new());
  everest_graph_pane_set_model(pane, model);
  show_widget(GTK_WIDGET(pane));
  settle_pane(pane);
  return pane;
}

static EverestLts *binary_tree(guint32 states)
{
  g_autoptr(EverestLts) labels = model_from("p ?a p; p !x p");
  g_auto(EverestBuilder) builder = {0};
  for (guint32 state = 1; state < states; state++)
    everest_builder_add(&builder, (state - 1) / 2, 1 + state % 2, state);
  return everest_builder_finish(&builder, labels->alphabet, NULL, 0);
}

static gpointer controller_of(EverestCanvas *canvas, GType type)
{
  g_autoptr(GListModel) controllers = gtk_widget_observe_controllers(GTK_WIDGET(canvas));
  for (guint i = 0;; i++) {
    g_autoptr(GObject) controller = g_list_model_get_item(controllers, i);
    ck_assert_ptr_nonnull(controller);
    if (G_OBJECT_TYPE(controller) == type)
      return controller;
  }
}

static void press(EverestGraphPane *pane, guint key)
{
  gboolean handled = FALSE;
  g_signal_emit_by_name(controller_of(pane->canvas, GTK_TYPE_EVENT_CONTROLLER_KEY), "key-pressed",
                        key, 0, 0, &handled);
  ck_assert(handled);
}

static EverestPoint on_screen(EverestGraphPane *pane, guint32 node)
{
  EverestCamera camera = everest_canvas_get_camera(pane->canvas);
  EverestBox box = pane->picture->scene->nodes.data[node].words.box;
  return (EverestPoint){camera.origin.x + box.x * camera.zoom,
                        camera.origin.y + box.y * camera.zoom};
}

START_TEST(a_click_grows_the_picture_around_a_state_that_stays_put)
{
  g_autoptr(EverestLts) model = binary_tree(5000);
  EverestGraphPane *pane = show_model(model);
  assert_contains(shown_text(pane), "40 of 5,000 states");
  EverestPoint before = on_screen(pane, 39);
  gpointer drag = controller_of(pane->canvas, GTK_TYPE_GESTURE_DRAG);
  g_signal_emit_by_name(drag, "drag-begin", before.x, before.y);
  g_signal_emit_by_name(drag, "drag-end", 0.0, 0.0);
  wait_for_text(pane, "42 of 5,000 states");
  ck_assert_double_eq_tol(on_screen(pane, 39).x, before.x, 1);
  ck_assert_double_eq_tol(on_screen(pane, 39).y, before.y, 1);
  click(pane, "more_button");
  wait_for_text(pane, "84 of 5,000 states");
}
END_TEST

START_TEST(the_keyboard_zooms_fits_and_walks)
{
  g_autoptr(EverestLts) model = model_from("s ?a t; t !x u; u !y v");
  EverestGraphPane *pane = show_model(model);
  double fitting = everest_canvas_get_camera(pane->canvas).zoom;
  press(pane, GDK_KEY_plus);
  ck_assert_double_gt(everest_canvas_get_camera(pane->canvas).zoom, fitting);
  press(pane, GDK_KEY_0);
  ck_assert_double_eq(everest_canvas_get_camera(pane->canvas).zoom, fitting);
  press(pane, GDK_KEY_Home);
  press(pane, GDK_KEY_Right);
  ck_assert_uint_eq(everest_canvas_get_chosen(pane->canvas), 1);
  double between = (on_screen(pane, 0).x + on_screen(pane, 1).x) / 2;
  EverestHit hit = everest_canvas_hit(pane->canvas, between, on_screen(pane, 0).y);
  ck_assert_uint_eq(hit.edge, 0);
  everest_canvas_set_hovered(pane->canvas, hit);
  settle();
}
END_TEST

START_TEST(search_and_the_table_reach_the_whole_model)
{
  g_autoptr(EverestLts) model = binary_tree(5000);
  EverestGraphPane *pane = show_model(model);
  gtk_toggle_button_set_active(pane->table_button, TRUE);
  wait_for_text(pane, "4,999 transitions");
  g_signal_emit_by_name(find_widget(pane, "columns"), "activate", 3000);
  settle_pane(pane);
  ck_assert_uint_eq(pane->picture->scene->nodes.data[everest_canvas_get_chosen(pane->canvas)].state,
                    1500);

  gtk_widget_activate_action(GTK_WIDGET(pane), "graph.search", NULL);
  gtk_editable_set_text(pane->search_entry, "4321");
  wait_for_text(pane, "1 of 1\n");
  gtk_toggle_button_set_active(pane->table_button, TRUE);
  wait_for_text(pane, "1 transition\n");
  gtk_toggle_button_set_active(pane->table_button, FALSE);
  gtk_editable_set_text(pane->search_entry, "<none>");
  wait_for_text(pane, "No match");
}
END_TEST

START_TEST(the_chooser_shows_constructions_and_their_failures)
{
  g_autoptr(EverestLts) model = model_from("s ?a t; s ?a u; t !x s");
  EverestGraphPane *pane = show_model(model);
  EverestComparison comparison = {
      model, model, {.relation = EVEREST_RELATION_LANGUAGE, .desirable = "a nonsense"}};
  everest_graph_pane_offer_constructions(pane, &comparison);
  gtk_widget_activate_action(GTK_WIDGET(pane), "graph.construction", "i",
                             EVEREST_CONSTRUCTION_DESIRABLE);
  wait_for_text(pane, "No picture");
  comparison.options.desirable = "a x a x";
  everest_graph_pane_offer_constructions(pane, &comparison);
  settle_pane(pane);
  ck_assert_uint_eq(pane->picture->scene->nodes.len, 5);

  everest_graph_pane_export(pane, "d.svg");
  settle();
  g_autofree char *svg = read_file("d.svg");
  assert_contains(svg, ">4</text>");
  everest_graph_pane_offer_constructions(pane, NULL);
  settle_pane(pane);
  ck_assert_uint_eq(pane->picture->scene->nodes.len, 3);
}
END_TEST

START_TEST(the_large_window_follows_a_hidden_pane)
{
  g_autoptr(EverestLts) small = model_from("s ?a t");
  g_autoptr(EverestLts) large = binary_tree(500);
  g_autoptr(EverestGraphPane) pane =
      g_object_ref_sink(EVEREST_GRAPH_PANE(everest_graph_pane_new()));
  everest_graph_pane_set_title(pane, "<b>&");
  everest_graph_pane_set_placeholder(pane, "<i>Nothing");
  everest_graph_pane_set_model(pane, small);
  everest_graph_pane_open_large(pane);
  GtkWindow *window = GTK_WINDOW(gtk_widget_get_root(GTK_WIDGET(pane->large)));
  ck_assert_str_eq(gtk_window_get_title(window), "<b>&");
  everest_graph_pane_set_model(pane, large);
  wait_for_text(window, "40 of 500 states");
  ck_assert_ptr_null(pane->picture->scene);
  everest_graph_pane_set_model(pane, NULL);
  wait_for_text(window, "<i>Nothing");
  gtk_window_close(window);
  wait_until(!pane->large);
  everest_graph_pane_open_large(pane);
}
END_TEST

START_TEST(a_pane_may_go_in_the_middle_of_its_work)
{
  g_autoptr(EverestLts) model = binary_tree(70);
  g_autoptr(EverestLts) other = binary_tree(60);
  EverestGraphPane *pane = show_model(model);
  gtk_toggle_button_set_active(pane->table_button, TRUE);
  gtk_widget_activate_action(GTK_WIDGET(pane), "graph.search", NULL);
  gtk_editable_set_text(pane->search_entry, "7");
  settle();
  everest_graph_pane_open_large(pane);
  for (int i = 0; i < 21; i++)
    everest_graph_pane_set_model(pane, i % 2 ? model : other);
  everest_graph_pane_export(pane, "m.png");
  ck_assert(everest_graph_pane_is_busy(pane));
  g_object_add_weak_pointer(G_OBJECT(pane), (gpointer *)&pane);
  gtk_window_destroy(GTK_WINDOW(gtk_widget_get_root(GTK_WIDGET(pane))));
  wait_until(!pane);
  settle();
}
END_TEST

START_TEST(a_crowded_picture_gives_way_to_its_path)
{
  g_autoptr(GString) text = g_string_new("s ?go t; t !done s; t !other u");
  for (int i = 0; i < 70; i++)
    g_string_append_printf(text, "; u ?choice%d v%d; v%d !answer%d u", i, i, i, i);
  g_autoptr(EverestLts) model = model_from(text->str);
  EverestGraphPane *pane = show_model(model);
  g_auto(EverestPath) path = {0};
  everest_vec_push(&path.states, model->initial);
  everest_vec_push(&path.labels, everest_alphabet_find(model->alphabet, "?go"));
  everest_vec_push(&path.states, everest_lts_find_state(model, "t"));
  g_autoptr(GPtrArray) offending = words("!other");
  everest_graph_pane_set_highlight(pane, &(EverestHighlight){&path, .offending = offending});
  wait_for_text(pane, "Only the path");
  ck_assert_uint_eq(pane->picture->scene->nodes.len, 3);

  everest_graph_pane_export(pane, "path.svg");
  settle();
  g_autofree char *svg = read_file("path.svg");
  assert_contains(svg, "!other");
  assert_contains(svg, "only the path");
  ck_assert_ptr_null(strstr(svg, "!done"));

  click(pane, "scope_button");
  wait_for_text(pane, "Show Path");
  ck_assert_uint_eq(pane->picture->scene->nodes.len, 73);
  EverestPoint faulty = on_screen(pane, everest_scene_current_node(pane->picture->scene));
  ck_assert(gtk_widget_contains(GTK_WIDGET(pane->canvas), faulty.x, faulty.y));
  click(pane, "scope_button");
  wait_for_text(pane, "Only the path");
  everest_graph_pane_set_highlight(pane, NULL);
  settle_pane(pane);
  ck_assert_uint_eq(pane->picture->scene->nodes.len, 73);
}
END_TEST

/* A ring of 8 states, each with 7 self-loops. */
static EverestLts *load_ring_machine(void)
{
  g_autoptr(GString) dot = g_string_new("digraph { __start0 -> s0\n");
  for (int state = 0; state < 8; state++)
    for (int input = 0; input < 8; input++)
      g_string_append_printf(dot, "s%d -> s%d [label=\"request%d/reply%d\"]\n", state,
                             input ? state : (state + 1) % 8, input, state);
  g_string_append(dot, "}\n");
  return everest_model_load(write_file("ring.dot", dot->str),
                            &(EverestLabelOptions){.type_from_labels = TRUE}, nullptr, nullptr);
}

START_TEST(choosing_a_state_lists_its_folded_transitions)
{
  g_autoptr(EverestLts) model = load_ring_machine();
  EverestGraphPane *pane = show_model(model);
  assert_contains(shown_text(pane), "↺ 56 self-loops");
  everest_graph_pane_export(pane, "ring.svg");
  settle();
  g_autofree char *svg = read_file("ring.svg");
  assert_contains(svg, "↺ 56 self-loops");

  click(pane, "mealy_button");
  wait_for_text(pane, "Inputs 1 to 8 of 8");
  g_signal_emit_by_name(pane->mealy_table, "state-activated", everest_lts_find_state(model, "s2"));
  wait_for_text(pane, "State s2");
  assert_contains(shown_text(pane), "Self-loops (7)");
  assert_contains(shown_text(pane), "Shortest path from the initial state (2)");
  ck_assert_uint_eq(pane->picture->scene->edges.len, 9);
  press(pane, GDK_KEY_Escape);
  wait_for_text(pane, "↺ 56 self-loops");
  ck_assert_uint_eq(pane->picture->scene->edges.len, 8);

  gtk_widget_activate_action(GTK_WIDGET(pane), "graph.fold", nullptr);
  gtk_widget_activate_action(GTK_WIDGET(pane), "graph.filter", nullptr);
  gtk_editable_set_text(pane->filter_entry, "request1; request2");
  wait_for_text(pane, "The filter hides 16 transitions.");
  ck_assert_uint_eq(pane->picture->scene->labels.len, 48);
}
END_TEST

START_TEST(a_dragged_state_keeps_its_position_until_a_reset)
{
  g_autoptr(EverestLts) model = model_from("s ?a t; t !x u; u !y v");
  EverestGraphPane *pane = show_model(model);
  EverestPoint first = on_screen(pane, 0);
  EverestPoint dragged = on_screen(pane, 1);
  gpointer drag = controller_of(pane->canvas, GTK_TYPE_GESTURE_DRAG);
  g_signal_emit_by_name(drag, "drag-begin", dragged.x, dragged.y);
  g_signal_emit_by_name(drag, "drag-update", 0.0, -120.0);
  g_signal_emit_by_name(drag, "drag-end", 0.0, -120.0);
  everest_graph_pane_set_highlight(pane, &(EverestHighlight){.current = {&model->initial, 1}});
  settle_pane(pane);
  ck_assert_double_eq_tol(on_screen(pane, 1).y, dragged.y - 120, 1);
  ck_assert_double_eq_tol(on_screen(pane, 0).y, first.y, 1);
  gtk_widget_activate_action(GTK_WIDGET(pane), "graph.reset-layout", nullptr);
  settle_pane(pane);
  ck_assert_double_eq_tol(on_screen(pane, 1).y, on_screen(pane, 0).y, 1);

  everest_canvas_zoom_centre(pane->canvas, 3);
  settle();
  EverestPoint corner = {gtk_widget_get_width(GTK_WIDGET(pane->canvas)) - 8, 8};
  ck_assert(everest_canvas_pan_to_minimap(pane->canvas, corner, false));
  ck_assert_double_lt(on_screen(pane, 3).x, corner.x);
  ck_assert_double_lt(on_screen(pane, 0).x, 0);
}
END_TEST

void everest_add_tests(TCase *tests)
{
  use_display(tests);
  tcase_add_test(tests, choosing_a_state_lists_its_folded_transitions);
  tcase_add_test(tests, a_dragged_state_keeps_its_position_until_a_reset);
  tcase_add_test(tests, a_crowded_picture_gives_way_to_its_path);
  tcase_add_test(tests, a_click_grows_the_picture_around_a_state_that_stays_put);
  tcase_add_test(tests, the_keyboard_zooms_fits_and_walks);
  tcase_add_test(tests, search_and_the_table_reach_the_whole_model);
  tcase_add_test(tests, the_chooser_shows_constructions_and_their_failures);
  tcase_add_test(tests, the_large_window_follows_a_hidden_pane);
  tcase_add_test(tests, a_pane_may_go_in_the_middle_of_its_work);
}
