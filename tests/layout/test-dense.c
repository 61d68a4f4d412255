/* Pictures of dense Mealy machines. With EVEREST_MEALY_MODELS set to a directory, the overlap test
 * also measures the .dot files below it. */
#include "jobs/picture.h"
#include "layout/abbreviation.h"
#include "layout/compose.h"
#include "layout/geometry.h"
#include "layout/layout.h"
#include "layout/mealy-table.h"
#include "parser/load.h"
#include "support/models.h"
#include "support/support.h"

#include <signal.h>

/* Shaped like learned protocol models: mostly self-loops, a sink, and a few frequent targets. */
static const struct {
  int state_count, input_count;
  const char *output_prefix;
} SHAPES[] = {
    {8, 8, "Warning (Unexpected record) & SessionTerminated "},
    {18, 9, "first_SessionTerminated__second_Acknowledged"},
    {55, 13, "REPLY(NEXT,CURRENT)"},
};

static EverestView *load_view(const char *path)
{
  g_autoptr(GError) error = nullptr;
  g_autoptr(EverestLts) lts =
      everest_model_load(path, &(EverestLabelOptions){.type_from_labels = TRUE}, nullptr, &error);
  ck_assert_msg(lts, "%s", error->message);
  return everest_view_new(lts);
}

static int choose_target(GRand *random, int state, int input, int state_count)
{
  int sink = state_count - 1;
  int roll = g_rand_int_range(random, 0, 100);
  if (input < 2)
    return MIN(sink, 2 * state + 1 + input);
  if (roll < 55 || state == sink)
    return state;
  if (roll < 70)
    return sink;
  return g_rand_int_range(random, 0, roll < 85 ? 3 : state_count);
}

static EverestView *generate_machine(guint seed)
{
  g_autoptr(GRand) random = g_rand_new_with_seed(seed);
  auto shape = SHAPES[seed % G_N_ELEMENTS(SHAPES)];
  g_autoptr(GString) dot = g_string_new("digraph { __start0 -> s0\n");
  for (int state = 0; state < shape.state_count; state++)
    for (int input = 0; input < shape.input_count; input++) {
      int target = choose_target(random, state, input, shape.state_count);
      g_string_append_printf(dot, "s%d -> s%d [label=\"ClientRequest%d/%s%d\"]\n", state, target,
                             input, shape.output_prefix, g_rand_int_range(random, 0, 6));
    }
  g_string_append(dot, "}\n");
  return load_view(write_file("machine.dot", dot->str));
}

static EverestScene *compose_scene(EverestSceneRequest request)
{
  request.detail = EVEREST_DETAIL_SCREEN;
  return everest_scene_compose(&request, nullptr, nullptr);
}

/* Compares every pair, independently of the router's spatial index. */
static guint count_overlapping_labels(const EverestScene *scene)
{
  guint count = 0;
  for (gsize i = 0; i < scene->labels.len; i++) {
    const EverestWords *words = &scene->labels.data[i].words;
    double area = 0;
    for (gsize j = 0; j < scene->labels.len + scene->nodes.len; j++) {
      const EverestWords *other = j < scene->labels.len
                                      ? &scene->labels.data[j].words
                                      : &scene->nodes.data[j - scene->labels.len].words;
      if (j != i && !words->dimmed && !other->dimmed)
        area += everest_box_overlap(words->box, other->box);
    }
    count += area > 1e-3;
  }
  return count;
}

static EverestPicture *draw_picture(const EverestView *view, EverestPictureOptions options,
                                    double timeout)
{
  EverestPicture *picture = everest_picture_copy(
      &(EverestPicture){.model = (EverestView *)view, .options = options, .room = {980, 520}});
  EverestDetail detail = EVEREST_DETAIL_SCREEN;
  detail.seconds = timeout;
  ck_assert(everest_picture_update(picture, detail, EVEREST_PART_FOLLOW, 0, nullptr, nullptr));
  return picture;
}

START_TEST(no_label_overlaps_in_the_default_picture)
{
  g_autoptr(EverestView) view = generate_machine(_i);
  g_autoptr(EverestPicture) picture = draw_picture(view, (EverestPictureOptions){}, 100);
  ck_assert(picture->scene->about.is_dense && !picture->scene->about.simplified);
  ck_assert_uint_eq(count_overlapping_labels(picture->scene), 0);
}
END_TEST

static guint count_overlapping_focus_pictures(EverestPicture *picture)
{
  guint count = 0;
  for (gsize node = 0; node < picture->scene->nodes.len; node++) {
    picture->has_focus = TRUE;
    picture->focus = picture->scene->nodes.data[node].state;
    ck_assert(everest_picture_update(picture, EVEREST_DETAIL_SCREEN, EVEREST_PART_KEEP, 0, nullptr,
                                     nullptr));
    count += count_overlapping_labels(picture->scene) > 0;
  }
  return count;
}

static guint measure_directory(const char *path)
{
  guint model_count = 0;
  g_autoptr(GDir) directory = g_dir_open(path, 0, nullptr);
  for (const char *name; directory && (name = g_dir_read_name(directory));) {
    g_autofree char *child = g_build_filename(path, name, nullptr);
    if (!g_str_has_suffix(name, ".dot")) {
      model_count += measure_directory(child);
      continue;
    }
    g_autoptr(EverestView) view = load_view(child);
    g_autoptr(EverestPicture) picture = draw_picture(view, (EverestPictureOptions){}, 100);
    const EverestScene *scene = picture->scene;
    guint overlap_count = count_overlapping_labels(scene);
    g_print("%s: %u of %zu labels overlap; %.0f x %.0f\n", name, overlap_count, scene->labels.len,
            scene->about.width, scene->about.height);
    ck_assert_uint_eq(count_overlapping_focus_pictures(picture), 0);
    ck_assert_uint_eq(overlap_count, 0);
    model_count++;
  }
  return model_count;
}

START_TEST(no_label_overlaps_in_the_given_models)
{
  ck_assert_uint_gt(measure_directory(g_getenv("EVEREST_MEALY_MODELS")), 0);
}
END_TEST

/* Each layout that the user can choose, and then a timeout that no layout can meet. */
START_TEST(no_label_overlaps_in_other_layouts)
{
  static const EverestPictureOptions OPTIONS[] = {{.layout = EVEREST_LAYOUT_SPRINGS},
                                                  {.layout = EVEREST_LAYOUT_CIRCLE},
                                                  {.direction = EVEREST_FLOW_RIGHT},
                                                  {},
                                                  {.folding = EVEREST_FOLDING_OFF}};
  bool is_late = _i >= 3;
  g_autoptr(EverestView) view = generate_machine(1);
  g_autoptr(EverestPicture) picture = draw_picture(view, OPTIONS[_i], is_late ? 1e-9 : 100);
  ck_assert_int_eq(picture->scene->about.simplified, is_late);
  ck_assert_uint_eq(count_overlapping_labels(picture->scene), 0);
}
END_TEST

static guint count_drawn_arcs(const EverestScene *scene, const EverestSceneEdge *edge)
{
  guint count = 0;
  for (guint32 i = 0; i < edge->label_count; i++) {
    const EverestSceneLabel *label = &everest_scene_labels(scene, edge)[i];
    count += !label->summary && !label->is_continuation;
  }
  return count;
}

START_TEST(every_transition_is_drawn_or_counted_and_every_state_is_connected)
{
  g_autoptr(EverestView) view = generate_machine(_i);
  g_autoptr(EverestScene) scene = compose_scene((EverestSceneRequest){
      .view = view, .options.omitted_labels = _i % 2 ? "Request5; request6" : nullptr});
  auto shape = SHAPES[_i % G_N_ELEMENTS(SHAPES)];
  guint drawn_count = 0;
  guint64 entered = 1;
  for (gsize i = 0; i < scene->edges.len; i++) {
    drawn_count += count_drawn_arcs(scene, &scene->edges.data[i]);
    entered |= G_GUINT64_CONSTANT(1) << scene->edges.data[i].to;
  }
  ck_assert_uint_eq(scene->about.filtered_arcs, _i % 2 ? 2 * shape.state_count : 0);
  ck_assert_uint_eq(drawn_count + scene->about.folded_arcs + scene->about.filtered_arcs,
                    (gsize)shape.state_count * shape.input_count);
  ck_assert_uint_eq(entered, (G_GUINT64_CONSTANT(1) << shape.state_count) - 1);
  ck_assert_uint_le(scene->edges.len, shape.state_count + 28);
}
END_TEST

START_TEST(the_focus_unfolds_its_transitions_and_moves_no_state)
{
  g_autoptr(EverestView) view = generate_machine(1);
  g_autoptr(EverestPicture) picture = draw_picture(view, (EverestPictureOptions){}, 100);
  g_autoptr(EverestScene) before = everest_scene_ref(picture->scene);
  picture->has_focus = TRUE;
  picture->focus = everest_lts_find_state(view->lts, "s7");
  ck_assert(everest_picture_update(picture, EVEREST_DETAIL_PRINT, EVEREST_PART_KEEP, 0, nullptr,
                                   nullptr));
  const EverestScene *scene = picture->scene;
  guint outgoing_count = 0;
  for (gsize i = 0; i < scene->edges.len; i++) {
    const EverestSceneEdge *edge = &scene->edges.data[i];
    bool is_adjacent = edge->from == scene->about.focus || edge->to == scene->about.focus;
    ck_assert_int_eq(everest_scene_labels(scene, edge)->words.dimmed, !is_adjacent);
    outgoing_count += edge->from == scene->about.focus ? count_drawn_arcs(scene, edge) : 0;
  }
  ck_assert_uint_eq(outgoing_count, 9);
  ck_assert_uint_eq(count_overlapping_labels(scene), 0);
  for (gsize i = 0; i < scene->nodes.len; i++)
    ck_assert_double_eq_tol(scene->nodes.data[i].words.box.x - scene->about.origin.x,
                            before->nodes.data[i].words.box.x - before->about.origin.x, 1e-6);
  ck_assert_uint_eq(picture->details->outgoing.arc_count + picture->details->loops.arc_count, 9);
}
END_TEST

START_TEST(details_agree_with_a_naive_search)
{
  g_autoptr(GRand) random = g_rand_new_with_seed(_i);
  g_autoptr(EverestLts) lts =
      random_model(random, (ModelShape){.states = 20, .inputs = 2, .outputs = 2, .max_degree = 3});
  g_autoptr(EverestView) view = everest_view_new(lts);
  g_autofree guint32 *distances = everest_new_unset(lts->state_count);
  g_autofree guint32 *incoming_counts = g_new0(guint32, lts->state_count);
  distances[lts->initial] = 0;
  for (guint32 round = 0; round < lts->state_count; round++)
    for (EverestStateId state = 0; state < lts->state_count; state++)
      EVEREST_FOR_EDGES(edge, everest_lts_edges(lts, state)) {
        incoming_counts[edge->target] += !round && edge->target != state;
        if (distances[state] != EVEREST_NONE)
          distances[edge->target] = MIN(distances[edge->target], distances[state] + 1);
      }
  for (EverestStateId state = 0; state < lts->state_count; state++) {
    g_autoptr(EverestStateDetails) details =
        everest_state_details_new(view, state, nullptr, nullptr);
    ck_assert_uint_eq(details->is_reachable ? details->path.arc_count : EVEREST_NONE,
                      distances[state]);
    ck_assert_uint_eq(details->incoming.arc_count, incoming_counts[state]);
  }
}
END_TEST

static const EverestSceneLabel *find_label(const EverestScene *scene, const char *prefix,
                                           guint32 node)
{
  for (gsize i = 0; i < scene->edges.len; i++)
    for (guint32 j = 0; scene->edges.data[i].from == node && j < scene->edges.data[i].label_count;
         j++) {
      const EverestSceneLabel *label = &everest_scene_labels(scene, &scene->edges.data[i])[j];
      if (g_str_has_prefix(everest_scene_text(scene, label->words.whole), prefix))
        return label;
    }
  return nullptr;
}

START_TEST(highlights_marks_search_and_coverage_show_on_folded_transitions)
{
  g_autoptr(EverestView) view = generate_machine(0);
  const EverestLts *lts = view->lts;
  EverestStateId sink = everest_lts_find_state(lts, "s7");
  g_autoptr(EverestScene) folded = compose_scene((EverestSceneRequest){.view = view});
  guint32 node = everest_scene_find_state(folded, sink);
  ck_assert_str_eq(everest_scene_text(folded, folded->nodes.data[node].counter), "↺8");
  ck_assert_ptr_null(find_label(folded, "ClientRequest3", node));

  g_autoptr(GPtrArray) allowed = words("?ClientRequest3");
  EverestHighlight highlight = {.current = {&sink, 1}, .allowed = allowed};
  g_autoptr(EverestScene) highlighted =
      compose_scene((EverestSceneRequest){.view = view, .highlight = &highlight});
  ck_assert_int_eq(find_label(highlighted, "ClientRequest3", node)->words.light,
                   EVEREST_LIGHT_ALLOWED);
  g_autoptr(EverestScene) few =
      compose_scene((EverestSceneRequest){.view = view, .search = "request3"});
  ck_assert(find_label(few, "ClientRequest3", node)->words.found);
  g_autoptr(EverestScene) many =
      compose_scene((EverestSceneRequest){.view = view, .search = "request"});
  ck_assert(many->nodes.data[node].words.found);

  view->covered = g_new0(guint8, everest_lts_edge_count(lts));
  view->covered[lts->first[sink] + 1] = TRUE;
  everest_view_mark_edge(view, lts->first[sink], EVEREST_EDGE_MARK_CHANGED);
  g_autoptr(EverestScene) marked =
      compose_scene((EverestSceneRequest){.view = view, .options.omitted_labels = "Request0"});
  const EverestSceneLabel *label = find_label(marked, "≠ ClientRequest0", node);
  ck_assert_uint_eq(label->words.shown, label->words.whole);
  ck_assert_str_eq(everest_scene_text(marked, marked->nodes.data[node].counter), "↺1/7");
}
END_TEST

START_TEST(a_sink_keeps_its_shortest_path_and_an_export_keeps_every_label)
{
  g_autoptr(EverestLts) lts = model_from("a ?i b; a ?j b; a ?k b; a ?l b; a ?m b; b ?i c; c ?i d; "
                                         "a ?x sink; b ?x sink; c ?x sink; d ?x sink");
  g_autoptr(EverestView) view = everest_view_new(lts);
  g_autoptr(EverestScene) scene = everest_scene_compose(
      &(EverestSceneRequest){
          .view = view, .detail = EVEREST_DETAIL_PRINT, .options.folding = EVEREST_FOLDING_ON},
      nullptr, nullptr);
  ck_assert_uint_eq(scene->about.folded_arcs, 3);
  ck_assert_uint_eq(scene->labels.len, 8);
  ck_assert_uint_eq(scene->nodes.data[scene->about.initial].folded_arcs, 0);
}
END_TEST

START_TEST(edges_to_fail_are_folded_except_the_last)
{
  g_autoptr(EverestLts) lts =
      model_from("a ?i b; b ?i c; c ?i d; a !x fail; a !y fail; b !x fail; c !x fail; d !z fail");
  g_autoptr(EverestView) view = everest_view_new(lts);
  everest_view_mark(view, everest_lts_find_state(lts, "fail"), EVEREST_MARK_FAIL);
  g_autoptr(EverestScene) scene = compose_scene((EverestSceneRequest){.view = view});
  ck_assert_uint_eq(scene->edges.len, 4);
  ck_assert_str_eq(everest_scene_text(scene, scene->nodes.data[0].counter), "⊥2");
  ck_assert_ptr_nonnull(find_label(scene, "!z", scene->nodes.len - 1));
}
END_TEST

START_TEST(distinct_names_have_distinct_abbreviations)
{
  static const char *const PARTS[] = {"Con", "Connect", "Connection", "Closed", "Clo",
                                      "é",   "_",       "2",          "…",      "ACK"};
  g_autoptr(GRand) random = g_rand_new_with_seed(_i);
  g_auto(EverestInterner) names = {};
  for (int i = 0; i < 500; i++) {
    g_autoptr(GString) name = g_string_new(nullptr);
    for (int remaining = g_rand_int_range(random, 1, 9); remaining; remaining--)
      g_string_append(name, PARTS[g_rand_int_range(random, 0, G_N_ELEMENTS(PARTS))]);
    everest_interner_add_string(&names, name->str, name->len);
  }
  g_autoptr(EverestAbbreviations) abbreviations =
      everest_abbreviations_new(&names, (EverestAbbreviationLimits){8, 6, 10});
  g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
  for (guint32 name = 0; name < everest_interner_count(&names); name++) {
    const char *text = everest_abbreviations_use(abbreviations, name);
    ck_assert_msg(g_hash_table_add(seen, (char *)text), "“%s” is ambiguous", text);
    ck_assert_int_le(g_utf8_strlen(text, -1), 13);
  }
}
END_TEST

START_TEST(a_table_cell_has_the_target_and_the_output)
{
  g_autoptr(EverestView) view = load_view(write_file(
      "m.dot", "digraph { __start0 -> p; p -> q [label=\"a/x\"]; p -> p [label=\"b/y\"] }"));
  g_autoptr(EverestMealyAxes) axes = everest_mealy_axes_new(view);
  g_autoptr(GPtrArray) cells = everest_strings_new();
  for (gsize row = 0; row < axes->states.len; row++)
    for (gsize column = 0; column < axes->inputs.len; column++)
      g_ptr_array_add(cells, everest_mealy_format_cell(axes, axes->states.data[row],
                                                       axes->inputs.data[column], true));
  g_autofree char *joined = everest_strings_join(cells, "|");
  ck_assert_str_eq(joined, "q / x|↺ / y||");
}
END_TEST

START_TEST(a_table_cell_abbreviates_a_long_output)
{
  g_autoptr(EverestView) view = load_view(write_file(
      "m.dot", "digraph { __start0 -> p; p -> p [label=\"a/c1_ConnectionClosed__c2_ConnAck\"] }"));
  g_autoptr(EverestMealyAxes) axes = everest_mealy_axes_new(view);
  g_autofree char *full =
      everest_mealy_format_cell(axes, axes->states.data[0], axes->inputs.data[0], false);
  g_autofree char *abbreviated =
      everest_mealy_format_cell(axes, axes->states.data[0], axes->inputs.data[0], true);
  ck_assert_str_eq(full, "↺ / c1_ConnectionClosed__c2_ConnAck");
  ck_assert_uint_lt(strlen(abbreviated), strlen(full));
  ck_assert(g_str_has_suffix(abbreviated, "c2_ConnAck"));
}
END_TEST

void everest_add_tests(TCase *tests)
{
  tcase_add_test(tests, a_table_cell_abbreviates_a_long_output);
  tcase_add_loop_test(tests, no_label_overlaps_in_the_default_picture, 0, 6);
  if (g_getenv("EVEREST_MEALY_MODELS"))
    tcase_add_test(tests, no_label_overlaps_in_the_given_models);
  tcase_add_loop_test(tests, no_label_overlaps_in_other_layouts, 0, 5);
  tcase_add_loop_test(tests, every_transition_is_drawn_or_counted_and_every_state_is_connected, 0,
                      12);
  tcase_add_test(tests, the_focus_unfolds_its_transitions_and_moves_no_state);
  tcase_add_loop_test(tests, details_agree_with_a_naive_search, 0, 5);
  tcase_add_test(tests, highlights_marks_search_and_coverage_show_on_folded_transitions);
  tcase_add_test(tests, a_sink_keeps_its_shortest_path_and_an_export_keeps_every_label);
  tcase_add_test(tests, edges_to_fail_are_folded_except_the_last);
  tcase_add_loop_test(tests, distinct_names_have_distinct_abbreviations, 0, 3);
  tcase_add_test(tests, a_table_cell_has_the_target_and_the_output);
}
