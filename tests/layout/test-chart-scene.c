/* Charts and compositions are drawn as written, with paths and coverage mapped back to them. */
#include "jobs/compose.h"
#include "jobs/construction.h"
#include "layout/chart-scene.h"
#include "layout/geometry.h"
#include "support/support.h"

static const char PLAYER[] = "@startuml\n"
                             "state \"Switched off\" as Off\n"
                             "[*] --> Off\n"
                             "Off --> On : power, wake / beep\n"
                             "On --> Off : power\n"
                             "Off --> On[H] : resume\n"
                             "state On {\n"
                             "  [*] --> Paused\n"
                             "  state check <<choice>>\n"
                             "  Paused --> check : play\n"
                             "  check --> Playing : [disc]\n"
                             "  check --> Paused : [else] / error\n"
                             "  Playing : entry / spin\n"
                             "  Playing : skip / next\n"
                             "  --\n"
                             "  [*] --> Quiet\n"
                             "  Quiet --> [*] : mute\n"
                             "}\n"
                             "Playing --> Off : eject\n"
                             "@enduml\n";

static EverestView *load_view(const char *text, char *internal)
{
  g_autoptr(GError) error = nullptr;
  g_autoptr(EverestLts) model = everest_model_load(
      write_file("m.puml", text), &(EverestLabelOptions){.internal = internal}, nullptr, &error);
  assert_no_error(error);
  ck_assert(everest_lts_has_drawing(model));
  return everest_view_new(model);
}

static EverestScene *compose_scene(const EverestView *view, const EverestHighlight *highlight)
{
  g_autoptr(GError) error = nullptr;
  EverestScene *scene = everest_chart_scene_compose(
      &(EverestSceneRequest){.view = view, .detail = EVEREST_DETAIL_PRINT, .highlight = highlight},
      nullptr, &error);
  assert_no_error(error);
  return scene;
}

/* `offending` is a label, or nullptr. */
static EverestScene *compose_trace(const EverestView *view, const char *trace,
                                   const char *offending)
{
  g_autoptr(GPtrArray) labels = words(trace);
  g_autoptr(GPtrArray) offending_labels = words(offending ? offending : "");
  g_auto(EverestPath) path = {};
  guint followed = 0;
  everest_path_find(view->lts, labels, (EverestPathGoal){offending, EVEREST_NONE}, &path, &followed,
                    nullptr, nullptr);
  ck_assert_uint_eq(followed, labels->len);
  return compose_scene(view, &(EverestHighlight){.path = &path, .offending = offending_labels});
}

/* The non-empty names and labels with this light and coverage, each followed by "; ". */
static void assert_texts(const EverestScene *scene, EverestLight light, EverestArcCoverage coverage,
                         const char *expected)
{
  g_autoptr(GString) actual = g_string_new(nullptr);
  for (gsize i = 0; i < scene->nodes.len && !coverage; i++)
    if (scene->nodes.data[i].words.light == light)
      g_string_append_printf(actual, "%s; ",
                             everest_scene_text(scene, scene->nodes.data[i].words.whole));
  for (gsize i = 0; i < scene->labels.len; i++) {
    const EverestSceneLabel *label = &scene->labels.data[i];
    const char *text = everest_scene_text(scene, label->words.whole);
    if (*text && label->words.light == light && label->coverage == coverage)
      g_string_append_printf(actual, "%s; ", text);
  }
  ck_assert_str_eq(actual->str, expected);
}

START_TEST(a_path_is_highlighted_on_labels_as_written)
{
  g_autoptr(EverestView) view = load_view(PLAYER, nullptr);
  g_autoptr(EverestScene) stable = compose_trace(view, "?wake !beep ?play !spin", "δ");
  assert_texts(stable, EVEREST_LIGHT_CURRENT, 0, "Playing; Quiet; ");
  assert_texts(stable, EVEREST_LIGHT_TAKEN, 0,
               "Switched off; On; Paused; entry / spin; power, wake / beep; [disc]; play; ");
  ck_assert_int_eq(stable->nodes.data[everest_scene_current_node(stable)].quiescence,
                   EVEREST_LIGHT_OFFENDING);
  g_autoptr(EverestScene) entering = compose_trace(view, "?wake !beep ?play", "!spin");
  assert_texts(entering, EVEREST_LIGHT_OFFENDING, 0, "entry / spin; ");
  const EverestSceneNode *centered = &entering->nodes.data[everest_scene_current_node(entering)];
  ck_assert_str_eq(everest_scene_text(entering, centered->words.whole), "Playing");
  g_autoptr(EverestScene) branching = compose_trace(view, "?wake !beep ?play", "!error");
  assert_texts(branching, EVEREST_LIGHT_OFFENDING, 0, "[else] / error; ");
}
END_TEST

START_TEST(coverage_needs_the_output_of_a_branch)
{
  g_autoptr(EverestView) view = load_view(
      "@startuml\n[*] --> A\nA --> B : e [g] / x\nA --> B : e [else] / y\nB --> A : f\n@enduml\n",
      nullptr);
  const EverestLts *model = view->lts;
  view->covered = g_new0(guint8, everest_lts_edge_count(model));
  for (guint32 i = 0; i < everest_lts_edge_count(model); i++)
    view->covered[i] =
        strstr("?e !y", everest_alphabet_text(model->alphabet, model->edges[i].label)) != nullptr;
  g_autoptr(EverestScene) scene = compose_scene(view, nullptr);
  assert_texts(scene, EVEREST_LIGHT_NONE, EVEREST_COVERAGE_COVERED, "e [else] / y; ");
  assert_texts(scene, EVEREST_LIGHT_NONE, EVEREST_COVERAGE_MISSED, "e [g] / x; f; ");
}
END_TEST

/* Transition k has the action "tk.", so a trace tells which transitions fired. */
static char *generate_chart(GRand *random, bool has_data)
{
  static const char *const STATES[] = {"A", "B", "P", "P1", "P2", "Q", "Q1", "Q2"};
  GString *text =
      g_string_new("@startuml\n' @var n: 0..2 = 0\n[*] --> A\nstate B\n"
                   "state P {\n[*] --> P1\nstate P2\n}\n"
                   "state Q {\n[*] --> Q1\nstate Q2\n--\n[*] --> R\nR --> R : a / t99x\n}\n");
  if (!has_data)
    g_string_replace(text, "' @var", "' var", 1);
  for (int i = 0; i < 14; i++) {
    const char *source = STATES[i < 8 ? i : g_rand_int_range(random, 0, 8)];
    const char *target = STATES[g_rand_int_range(random, 0, 8)];
    g_string_append_printf(text, "%s --> %s : %c / t%dx%s\n", source, target,
                           g_rand_int_range(random, 'a', 'e'), i,
                           has_data ? ", n = (n + 1) % 3" : "");
  }
  return g_string_free(g_string_append(text, "@enduml\n"), FALSE);
}

START_TEST(exactly_the_fired_transitions_are_highlighted)
{
  g_autoptr(GRand) random = g_rand_new_with_seed(_i);
  for (int round = 0; round < 20; round++) {
    g_autofree char *text = generate_chart(random, _i % 2);
    char hidden[] = "a,b";
    g_autoptr(EverestView) view = load_view(text, _i < 2 ? nullptr : hidden);
    const EverestLts *model = view->lts;
    g_auto(EverestPath) path = {};
    g_autoptr(GString) trace = g_string_new(nullptr);
    EverestStateId state = model->initial;
    everest_vec_push(&path.states, state);
    while (path.labels.len < 12 || everest_lts_is_transient(model, state)) {
      EverestEdges edges = everest_lts_edges(model, state);
      EverestEdge edge = edges.begin[g_rand_int(random) % everest_edges_count(edges)];
      state = edge.target;
      everest_vec_push(&path.labels, edge.label);
      everest_vec_push(&path.states, state);
      g_string_append(trace, everest_alphabet_text(model->alphabet, edge.label));
    }
    g_autoptr(EverestScene) scene = compose_scene(view, &(EverestHighlight){.path = &path});
    for (gsize i = 0; i < scene->labels.len; i++) {
      const EverestWords *label = &scene->labels.data[i].words;
      const char *action = strchr(everest_scene_text(scene, label->whole), 't');
      g_autofree char *output = action ? g_strndup(action, strcspn(action, ",")) : nullptr;
      ck_assert_msg(!output || !strstr(trace->str, output) == !label->light, "%s in %s\n%s", output,
                    trace->str, text);
    }
    g_autofree char *name = everest_lts_state_name(model, state);
    const EverestWords *current = &scene->nodes.data[everest_scene_current_node(scene)].words;
    ck_assert_int_eq(current->light, EVEREST_LIGHT_CURRENT);
    assert_contains(name, everest_scene_text(scene, current->whole));
  }
}
END_TEST

static bool contains_box(EverestBox outer, EverestBox inner)
{
  return everest_box_overlap(outer, inner) >= 0.999 * inner.width * inner.height;
}

START_TEST(states_lie_inside_their_parents_and_edges_reach_them)
{
  g_autoptr(GRand) random = g_rand_new_with_seed(_i);
  g_autofree char *text = _i ? generate_chart(random, false) : g_strdup(PLAYER);
  g_autoptr(EverestView) view = load_view(text, nullptr);
  g_autoptr(EverestScene) scene = everest_chart_scene_make(
      &(EverestSceneRequest){.view = view, .detail = EVEREST_DETAIL_PRINT}, nullptr, nullptr);
  ck_assert_ptr_nonnull(scene);
  EverestBox page = {scene->about.width / 2, scene->about.height / 2, scene->about.width,
                     scene->about.height};
  for (gsize i = 0; i < scene->nodes.len; i++) {
    const EverestSceneNode *node = &scene->nodes.data[i];
    guint32 owner = scene->regions.data[node->region].owner;
    ck_assert(
        contains_box(owner == EVEREST_NONE ? page : scene->nodes.data[owner].frame, node->frame));
    for (gsize k = 0; k < i; k++)
      ck_assert(!everest_box_overlap(node->words.box, scene->nodes.data[k].words.box));
  }
  for (gsize i = 0; i < scene->edges.len; i++) {
    const EverestSceneEdge *edge = &scene->edges.data[i];
    EverestPoint tail = scene->points.data[edge->first_point];
    ck_assert(everest_box_overlap(scene->nodes.data[edge->from].frame,
                                  (EverestBox){tail.x, tail.y, 6, 6}) > 0);
    ck_assert(everest_box_overlap(scene->nodes.data[edge->to].frame,
                                  (EverestBox){edge->tip.x, edge->tip.y, 6, 6}) > 0);
  }
}
END_TEST

START_TEST(a_composition_shows_and_names_its_components)
{
  const EverestModelInput components[] = {
      {.path = source_path("examples/transmitter/transmitter.puml")},
      {.path = source_path("examples/transmitter/timer.puml")}};
  const char *const buffers[] = {"timing=1", nullptr};
  g_autoptr(EverestComposeResult) result =
      everest_compose(&(EverestComposeRequest){components, 2, &(EverestLabelOptions){},
                                               .buffers = _i ? buffers : nullptr},
                      nullptr, nullptr);
  g_autoptr(EverestView) view = everest_view_new(result->composition->model);
  g_clear_pointer(&result, everest_compose_result_free);
  g_autofree char *name = everest_lts_state_name(view->lts, view->lts->initial);
  ck_assert(g_str_has_prefix(name, _i ? "(Idle, Off, " : "(Idle, Off)"));
  g_autoptr(EverestScene) scene = compose_trace(view, "?user.message !channel.send", nullptr);
  if (_i)
    ck_assert_str_eq(
        everest_scene_text(scene, scene->nodes.data[everest_scene_current_node(scene)].words.whole),
        "Waiting");
  else
    assert_texts(scene, EVEREST_LIGHT_CURRENT, 0, "Waiting; Running; ");
  if (!_i)
    assert_texts(scene, EVEREST_LIGHT_TAKEN, 0,
                 "Idle; Off; _user?message ^_timing!start ^_channel!send; _timing?start; ");
}
END_TEST

START_TEST(convert_draws_the_chart_unless_another_view_is_chosen)
{
  write_file("m.puml", PLAYER);
  g_auto(CliRun) drawn = run_cli("convert", "m.puml", "drawn.svg");
  assert_status(drawn, 0);
  g_autofree char *chart = read_file("drawn.svg");
  assert_contains(chart, ">power, wake / beep<");
  g_auto(CliRun) unfolded = run_cli("convert", "m.puml", "states.svg", "--view", "unfolded");
  assert_status(unfolded, 0);
  g_autofree char *states = read_file("states.svg");
  assert_contains(states, "On.{Paused, Quiet}");
  g_auto(CliRun) refused = run_cli("convert", "m.puml", "m.aut", "--view", "overview");
  assert_status(refused, 2);
  g_auto(CliRun) infinite =
      run_cli("convert", source_path("examples/cash-machine/cash-machine.puml"), "cash.svg");
  assert_status(infinite, 0);
  g_autofree char *cash = read_file("cash.svg");
  assert_contains(cash, "withdraw(amount");
}
END_TEST

void everest_add_tests(TCase *tests)
{
  tcase_add_test(tests, a_path_is_highlighted_on_labels_as_written);
  tcase_add_test(tests, coverage_needs_the_output_of_a_branch);
  tcase_add_loop_test(tests, exactly_the_fired_transitions_are_highlighted, 0, 4);
  tcase_add_loop_test(tests, states_lie_inside_their_parents_and_edges_reach_them, 0, 4);
  tcase_add_loop_test(tests, a_composition_shows_and_names_its_components, 0, 2);
  tcase_add_test(tests, convert_draws_the_chart_unless_another_view_is_chosen);
}
