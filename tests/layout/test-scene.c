#include "layout/arcs.h"
#include "layout/compose.h"
#include "layout/geometry.h"
#include "layout/layout.h"
#include "model/builder.h"
#include "support/models.h"
#include "support/support.h"

#include <math.h>
#include <signal.h>

static EverestView *view_of(EverestLts *lts)
{
  EverestView *view = everest_view_new(lts);
  everest_lts_unref(lts);
  return view;
}

static EverestScene *compose(EverestSceneRequest request)
{
  request.detail = EVEREST_DETAIL_SCREEN;
  EverestScene *scene = everest_scene_compose(&request, NULL, NULL);
  ck_assert_ptr_nonnull(scene);
  return scene;
}

/* "s0 ?a s1" for each label that shows with this light, or for -1 with any. */
static GPtrArray *arcs_of(const EverestScene *scene, int light)
{
  GPtrArray *arcs = everest_strings_new();
  for (gsize i = 0; i < scene->edges.len; i++) {
    const EverestSceneEdge *edge = &scene->edges.data[i];
    for (guint32 k = 0; k < edge->label_count; k++) {
      const EverestSceneLabel *label = &everest_scene_labels(scene, edge)[k];
      if (everest_scene_label_shows(label) && (light < 0 || (int)label->words.light == light))
        everest_strings_add(arcs, "%s %s %s",
                            everest_scene_text(scene, scene->nodes.data[edge->from].words.whole),
                            everest_scene_text(scene, label->words.whole),
                            everest_scene_text(scene, scene->nodes.data[edge->to].words.whole));
    }
  }
  return arcs;
}

#define assert_arcs(scene, light, expected)             \
  do {                                                  \
    g_autoptr(GPtrArray) arcs_ = arcs_of(scene, light); \
    assert_strings(arcs_, expected);                    \
  } while (0)

#define assert_shows(scene, state) \
  ck_assert_uint_ne(everest_scene_find_state(scene, state), EVEREST_NONE)

/* State s has ?a to s + 1; or, as a star, state 0 has it to every other. */
static EverestView *large_view(guint32 states, gboolean star)
{
  g_autoptr(EverestLts) labels = model_from("p ?a p");
  g_auto(EverestBuilder) builder = {0};
  for (guint32 state = 1; state < states; state++)
    everest_builder_add(&builder, star ? 0 : state - 1, 1, state);
  return view_of(everest_builder_finish(&builder, labels->alphabet, NULL, 0));
}

START_TEST(a_scene_has_exactly_the_transitions_among_its_states)
{
  g_autoptr(GRand) random = g_rand_new_with_seed(_i);
  ModelShape shape = {
      .states = 1 + 9 * _i, .inputs = 2, .outputs = 2, .max_degree = 5, .tau_percent = 15};
  g_autoptr(EverestView) view = view_of(random_model(random, shape));
  g_autoptr(EverestScene) scene = compose((EverestSceneRequest){.view = view});
  g_autoptr(GPtrArray) arcs = arcs_of(scene, -1);
  guint expected = 0;
  for (gsize i = 0; i < scene->nodes.len; i++) {
    const EverestSceneNode *node = &scene->nodes.data[i];
    gboolean has_more = FALSE;
    EVEREST_FOR_EDGES(edge, everest_lts_edges(view->lts, node->state)) {
      gboolean shown = everest_scene_find_state(scene, edge->target) != EVEREST_NONE;
      g_autofree char *from = everest_lts_state_name(view->lts, node->state);
      g_autofree char *to = everest_lts_state_name(view->lts, edge->target);
      g_autofree char *arc =
          g_strjoin(" ", from, everest_alphabet_text(view->lts->alphabet, edge->label), to, NULL);
      ck_assert_int_eq(everest_strings_contain(arcs, arc), shown);
      expected += shown;
      has_more |= !shown;
    }
    ck_assert_int_eq(node->has_more, has_more);
  }
  ck_assert_uint_eq(arcs->len, expected);
  ck_assert_int_eq(everest_scene_is_whole(scene),
                   shape.states <= EVEREST_DETAIL_SCREEN.whole_states);
}
END_TEST

START_TEST(a_path_is_lit_with_its_implied_silence)
{
  g_autoptr(EverestView) view = view_of(model_from("s ?a t; t tau u; u !x s; u !y u"));
  g_autoptr(GPtrArray) trace = words("δ ?a !x");
  g_autoptr(GPtrArray) offending = words("!y");
  g_auto(EverestPath) path = {0};
  everest_path_find(view->lts, trace, EVEREST_PATH_ANYWHERE, &path, NULL, NULL, NULL);
  EverestHighlight highlight = {&path, .steps_ahead = 1, .offending = offending};
  g_autoptr(EverestScene) scene =
      compose((EverestSceneRequest){.view = view, .highlight = &highlight});
  assert_arcs(scene, EVEREST_LIGHT_TAKEN, "s δ s s ?a t t τ u");
  assert_arcs(scene, EVEREST_LIGHT_AHEAD, "u !x s");
  assert_arcs(scene, EVEREST_LIGHT_OFFENDING, "u !y u");

  g_autoptr(EverestScene) unlit =
      compose((EverestSceneRequest){.view = view, .highlight = &(EverestHighlight){0}});
  assert_arcs(unlit, -1, "s ?a t t τ u u !x s u !y u");
  ck_assert(everest_scene_adopt_layout(unlit, scene));
}
END_TEST

START_TEST(mealy_pairs_are_single_arcs)
{
  EverestLts *lts = model_from("s ?a m; m !x t; t ?b s; t ?c m");
  lts->mealy = TRUE;
  lts->transient = g_memdup2((guint8[]){0, 1, 0}, 3);
  g_autoptr(EverestView) view = view_of(lts);
  g_autoptr(GPtrArray) trace = words("?a !x");
  g_auto(EverestPath) path = {0};
  everest_path_find(lts, trace, EVEREST_PATH_ANYWHERE, &path, NULL, NULL, NULL);
  g_autoptr(EverestScene) scene =
      compose((EverestSceneRequest){.view = view, .highlight = &(EverestHighlight){.path = &path}});
  ck_assert_uint_eq(scene->about.model_states, 2);
  assert_arcs(scene, -1, "s a / x t t b / s t c / x t");
  assert_arcs(scene, EVEREST_LIGHT_TAKEN, "s a / x t");
  g_autoptr(EverestArcList) all = everest_arc_list_new(view, NULL, NULL, NULL);
  g_autoptr(EverestArcList) found = everest_arc_list_new(view, "C / X", NULL, NULL);
  ck_assert_uint_eq(all->count, 3);
  ck_assert_uint_eq(found->count, 1);
}
END_TEST

START_TEST(a_cycle_of_transient_states_ends)
{
  EverestLts *lts = model_from("s ?a m; m !x n; n !y m");
  lts->transient = g_memdup2((guint8[]){0, 1, 1}, 3);
  g_autoptr(EverestView) view = view_of(lts);
  g_autoptr(EverestScene) scene = compose((EverestSceneRequest){.view = view});
  ck_assert_uint_eq(scene->nodes.len, 2);
  ck_assert(scene->nodes.data[1].transient);
}
END_TEST

START_TEST(a_large_model_grows_on_request)
{
  g_autoptr(EverestView) view = large_view(188569, TRUE);
  g_autoptr(EverestScene) first = compose((EverestSceneRequest){.view = view});
  assert_contains(everest_scene_text(first, first->about.caption), "40 of 188,569 states");
  EverestSceneRequest request = {.view = view, .previous = first, .move = EVEREST_PART_GROW};
  g_autoptr(EverestScene) grown = compose(request);
  ck_assert_uint_eq(grown->nodes.len, 52);
  request.move = EVEREST_PART_MORE;
  g_autoptr(EverestScene) doubled = compose(request);
  ck_assert_uint_eq(doubled->nodes.len, 80);
  request.move = EVEREST_PART_SEARCH;
  request.search = "170000";
  g_autoptr(EverestScene) found = compose(request);
  assert_shows(found, 170000);
  ck_assert(found->nodes.data[0].words.found);
}
END_TEST

START_TEST(a_large_model_grows_towards_predecessors)
{
  g_autoptr(EverestView) view = large_view(1000, FALSE);
  EverestSceneRequest request = {.view = view, .move = EVEREST_PART_SEARCH, .search = "500"};
  g_autoptr(EverestScene) found = compose(request);
  for (gsize i = 0; i < found->nodes.len; i++)
    ck_assert_int_eq(found->nodes.data[i].has_more_predecessors, found->nodes.data[i].state == 499);
  g_autoptr(EverestScene) grown = compose(
      (EverestSceneRequest){.view = view, .previous = found, .move = EVEREST_PART_GROW, .at = 499});
  assert_shows(grown, 498);
}
END_TEST

START_TEST(a_long_path_is_shown_around_its_current_step)
{
  g_autoptr(EverestView) view = large_view(100001, FALSE);
  g_auto(EverestPath) path = {0};
  everest_ids_extend(&path.labels, 100000, 1);
  for (guint32 state = 0; state <= 100000; state++)
    everest_vec_push(&path.states, state);
  EverestHighlight highlight = {&path, .steps_ahead = 30000};
  g_autoptr(EverestScene) scene =
      compose((EverestSceneRequest){.view = view, .highlight = &highlight});
  ck_assert_uint_eq(scene->nodes.data[everest_scene_current_node(scene)].state, 70000);
  assert_shows(scene, 69990);
  assert_shows(scene, 70010);
  highlight.steps_ahead--;
  g_autoptr(EverestScene) next =
      compose((EverestSceneRequest){.view = view, .highlight = &highlight, .previous = scene});
  ck_assert(everest_scene_adopt_layout(next, scene));
}
END_TEST

START_TEST(a_crowded_edge_keeps_its_lit_label)
{
  g_autoptr(GString) text = g_string_new("s !z s");
  for (int i = 0; i < 100; i++)
    g_string_append_printf(text, "; s ?in%d s", i);
  g_autoptr(EverestView) view = view_of(model_from(text->str));
  g_autoptr(GPtrArray) offending = words("!z");
  EverestHighlight highlight = {.current = {&view->lts->initial, 1}, .offending = offending};
  g_autoptr(EverestScene) scene = compose((EverestSceneRequest){
      .view = view, .highlight = &highlight, .options.folding = EVEREST_FOLDING_OFF});
  assert_arcs(scene, EVEREST_LIGHT_OFFENDING, "s !z s");
  ck_assert_str_eq(everest_scene_text(scene, everest_vec_last(&scene->labels).words.shown),
                   "and 86 more");
  ck_assert(!everest_scene_is_whole(scene));
}
END_TEST

START_TEST(a_large_model_starts_at_its_marked_edge)
{
  g_autoptr(EverestView) view = large_view(1000, FALSE);
  everest_view_mark_edge(view, 700, EVEREST_EDGE_MARK_ADDED);
  everest_view_mark(view, 701, EVEREST_MARK_ADDED);
  g_autoptr(EverestScene) scene = compose((EverestSceneRequest){.view = view});
  g_autoptr(GPtrArray) arcs = arcs_of(scene, -1);
  ck_assert_str_eq(arcs->pdata[0], "700 + ?a + 701");
  ck_assert_int_eq(scene->labels.data[0].mark, EVEREST_EDGE_MARK_ADDED);
}
END_TEST

START_TEST(a_dense_model_is_shown_in_part)
{
  g_autoptr(GRand) random = g_rand_new_with_seed(1);
  g_autoptr(EverestView) view = view_of(random_model(
      random, (ModelShape){.states = 70, .inputs = 3, .outputs = 3, .max_degree = 400}));
  g_autoptr(EverestScene) scene = compose((EverestSceneRequest){.view = view});
  ck_assert_uint_le(scene->edges.len, EVEREST_MAX_SCENE_EDGES);
  ck_assert_uint_lt(scene->about.shown_states, 70);
}
END_TEST

static void assert_laid_out(const EverestScene *scene)
{
  for (guint32 i = 0; i < scene->nodes.len; i++) {
    EverestBox box = scene->nodes.data[i].words.box;
    ck_assert(box.x > 0 && box.x < scene->about.width && box.y > 0 && box.y < scene->about.height);
    ck_assert_uint_eq(everest_scene_node_at(scene, (EverestPoint){box.x, box.y}), i);
    for (guint32 other = 0; other < i; other++)
      ck_assert(everest_box_overlap(box, scene->nodes.data[other].words.box) == 0);
  }
  for (gsize i = 0; i < scene->edges.len; i++) {
    const EverestSceneEdge *edge = &scene->edges.data[i];
    EverestBox near_tip = {edge->tip.x, edge->tip.y, 8, 8};
    ck_assert(everest_box_overlap(near_tip, scene->nodes.data[edge->to].words.box) > 0);
    for (gsize j = 0; j < i; j++) {
      const EverestSceneEdge *other = &scene->edges.data[j];
      EverestPoint a = everest_scene_edge_point(scene, edge, 0.5);
      EverestPoint b = everest_scene_edge_point(scene, other, 0.5);
      if (other->from == edge->to && other->to == edge->from)
        ck_assert_msg(hypot(a.x - b.x, a.y - b.y) > 4, "opposite edges %zu and %zu coincide", i, j);
    }
  }
}

/* Sizes for each engine, and then a deadline that none can meet. */
START_TEST(every_layout_joins_separate_nodes)
{
  static const guint degrees[] = {3, 8, 30, 3};
  gboolean late = _i == 3;
  g_autoptr(GRand) random = g_rand_new_with_seed(3);
  g_autoptr(EverestView) view = view_of(random_model(
      random, (ModelShape){.states = 34, .inputs = 3, .outputs = 3, .max_degree = degrees[_i]}));
  EverestSceneRequest request = {.view = view, .detail = EVEREST_DETAIL_SCREEN};
  request.options.folding = EVEREST_FOLDING_OFF;
  request.detail.seconds = late ? 1e-9 : 100;
  g_autoptr(EverestScene) scene = everest_scene_make(&request, NULL, NULL);
  ck_assert_int_eq(scene->about.simplified, late);
  assert_laid_out(scene);
}
END_TEST

START_TEST(levels_are_rows_with_their_own_fail)
{
  g_autoptr(EverestView) view = view_of(model_from("a ?i b; b ?i c; a !x fail; c !x fail"));
  view->levels = g_memdup2((guint32[]){0, 0, 1, EVEREST_NONE}, 4 * sizeof(guint32));
  everest_view_mark(view, 3, EVEREST_MARK_FAIL);
  g_autoptr(EverestScene) scene = everest_scene_make(
      &(EverestSceneRequest){.view = view, .detail = EVEREST_DETAIL_PRINT}, NULL, NULL);
  assert_laid_out(scene);
  ck_assert_uint_eq(scene->nodes.len, 5);
  ck_assert(everest_scene_is_whole(scene));
  double rows[3];
  for (guint32 state = 0; state < 3; state++)
    rows[state] = scene->nodes.data[everest_scene_find_state(scene, state)].words.box.y;
  ck_assert(rows[0] == rows[1] && rows[1] < rows[2]);
}
END_TEST

START_TEST(a_cancelled_layout_gives_no_scene)
{
  g_autoptr(EverestView) view = large_view(10, FALSE);
  g_autoptr(EverestBudget) budget = everest_budget_new((EverestLimits){0}, NULL);
  g_autoptr(GError) error = NULL;
  everest_budget_cancel(budget);
  ck_assert(!everest_scene_make(
      &(EverestSceneRequest){.view = view, .detail = EVEREST_DETAIL_SCREEN}, budget, &error));
  ck_assert(everest_error_is_undecided(error));
}
END_TEST

START_TEST(an_answer_that_is_cut_short_is_refused)
{
  g_autoptr(EverestView) view = large_view(3, FALSE);
  g_autoptr(EverestScene) scene = compose((EverestSceneRequest){.view = view});
  g_autoptr(GBytes) bytes = everest_scene_to_bytes(scene);
  for (gsize size = 0; size <= g_bytes_get_size(bytes); size++) {
    g_autoptr(GBytes) part = g_bytes_new_from_bytes(bytes, 0, size);
    g_autoptr(EverestScene) read = everest_scene_from_bytes(part);
    ck_assert_int_eq(read != NULL, size == g_bytes_get_size(bytes));
  }
}
END_TEST

void everest_add_tests(TCase *tests)
{
  tcase_add_loop_test(tests, a_scene_has_exactly_the_transitions_among_its_states, 0, 20);
  tcase_add_test(tests, a_path_is_lit_with_its_implied_silence);
  tcase_add_test(tests, mealy_pairs_are_single_arcs);
  tcase_add_test(tests, a_cycle_of_transient_states_ends);
  tcase_add_test(tests, a_large_model_grows_on_request);
  tcase_add_test(tests, a_large_model_grows_towards_predecessors);
  tcase_add_test(tests, a_long_path_is_shown_around_its_current_step);
  tcase_add_test(tests, a_crowded_edge_keeps_its_lit_label);
  tcase_add_test(tests, a_large_model_starts_at_its_marked_edge);
  tcase_add_test(tests, a_dense_model_is_shown_in_part);
  tcase_add_loop_test(tests, every_layout_joins_separate_nodes, 0, 4);
  tcase_add_test(tests, levels_are_rows_with_their_own_fail);
  tcase_add_test(tests, a_cancelled_layout_gives_no_scene);
  tcase_add_test(tests, an_answer_that_is_cut_short_is_refused);
}
