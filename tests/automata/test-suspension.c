#include "automata/path.h"
#include "automata/suspension.h"
#include "support/models.h"
#include "support/support.h"

static void assert_model(const EverestLts *lts, const char *expected)
{
  g_autofree char *text = model_text(lts);
  ck_assert_str_eq(text, expected);
}

static const struct {
  const char *model, *with_quiescence;
} QUIESCENCE[] = {
    {"a tau b; b !x a", "a; a tau b; b !x a"},
    {"a tau b; b ?i a", "a; a tau b; b ?i a; b delta b"},
    {"a tau b; b tau a", "a; a tau b; a delta a; b tau a; b delta b"},
    {"a tau b; b tau a; b !x a", "a; a tau b; b tau a; b !x a"},
    {"a tau b; b tau a; b tau c", "a; a tau b; b tau a; b tau c; c delta c"},
    {"a delta b", "a; a delta b; b delta b"},
    {"a go b", "a; a go b"},
};

START_TEST(delta_is_where_no_output_can_come)
{
  g_autoptr(EverestLts) model = model_from(QUIESCENCE[_i].model);
  g_autoptr(EverestLts) looped = everest_lts_with_quiescence(model, NULL, NULL);
  assert_model(looped, QUIESCENCE[_i].with_quiescence);
}
END_TEST

START_TEST(only_stable_components_are_input_enabled)
{
  g_autoptr(EverestLts) model = model_from("a tau b; b tau c; c tau b; c ?i a");
  g_autoptr(EverestLts) other = model_from("s ?j s");
  g_autoptr(EverestLts) enabled = everest_lts_input_enabled(model, other->alphabet, NULL, NULL);
  assert_model(enabled, "a; a tau b; b tau c; b ?j b; c tau b; c ?i a");
}
END_TEST

START_TEST(determinising_splits_on_delta)
{
  g_autoptr(EverestLts) model = model_from("a ?i b; a ?i c; b !x a");
  g_autoptr(EverestLts) automaton = everest_lts_determinise(model, NULL, NULL);
  assert_model(automaton, "a; a ?i {b c}; a delta a; {b c} !x a; {b c} delta c; c delta c");
}
END_TEST

START_TEST(a_long_closure_is_the_same_set_each_time)
{
  g_autoptr(GString) text = g_string_new("a !x t0; a !y t0; a !z t1; t40 !x a");
  for (int i = 0; i < 40; i++)
    g_string_append_printf(text, "; t%d tau t%d", i, i + 1);
  g_autoptr(EverestLts) model = model_from(text->str);
  g_autoptr(EverestLts) automaton = everest_lts_determinise(model, NULL, NULL);
  const EverestEdge *edges = everest_lts_edges(automaton, 0).begin;
  ck_assert_uint_eq(automaton->state_count, 3);
  ck_assert_uint_eq(edges[0].target, edges[1].target);
  ck_assert_uint_ne(edges[0].target, edges[2].target);
}
END_TEST

START_TEST(a_path_takes_the_tau_steps_to_its_goal)
{
  g_autoptr(EverestLts) model = model_from("a ?i b; a ?i c; c tau d; d !y a; b !x a");
  g_autoptr(GPtrArray) trace = words("δ ?i");
  g_auto(EverestPath) path = {0};
  guint followed = 0;
  ck_assert(everest_path_find(model, trace, (EverestPathGoal){"!y", EVEREST_NONE}, &path, &followed,
                              NULL, NULL));
  g_autoptr(GPtrArray) names = everest_lts_name_path(model, path.states.data, path.states.len);
  assert_strings(names, "a a c d");
  ck_assert_uint_eq(followed, 2);
}
END_TEST

/* A hub with one input to each other state, so that sets and layers are large enough to index. */
static EverestLts *create_hub_model(GRand *random, bool has_tau)
{
  g_autoptr(GString) text = g_string_new("s0");
  for (int state = 1; state < 100; state++) {
    g_string_append_printf(text, "; s0 ?a s%d", state);
    for (int i = g_rand_int_range(random, 0, 3); i > 0; i--)
      g_string_append_printf(text, "; s%d !o%d s%d", state, g_rand_int_range(random, 0, 20),
                             g_rand_boolean(random) ? 0 : g_rand_int_range(random, 0, 100));
  }
  return model_from(has_tau ? g_string_append(text, "; s7 tau s0")->str : text->str);
}

START_TEST(indexed_steps_agree_with_a_scan_of_the_members)
{
  g_autoptr(GRand) random = g_rand_new_with_seed((guint32)_i);
  g_autoptr(EverestLts) model = create_hub_model(random, _i % 4 == 0);
  g_autoptr(EverestSuspension) suspension = everest_suspension_new(model, nullptr, nullptr);
  g_autoptr(EverestWalker) walker = everest_walker_new(model);
  g_autoptr(GPtrArray) trace = everest_strings_new();
  for (EverestSetId set = 0; trace->len < 20;) {
    EverestEdges edges;
    ck_assert(everest_suspension_edges(suspension, set, &edges, nullptr, nullptr));
    EverestEdge edge = edges.begin[g_rand_int_range(random, 0, (gint32)everest_edges_count(edges))];
    EverestIdSpan sources = everest_suspension_get_sources(suspension, set, edge.label);
    EverestIdSpan members = everest_suspension_members(suspension, set);
    gsize source_index = 0;
    for (gsize i = 0; i < members.len; i++) {
      bool is_listed = source_index < sources.len && sources.data[source_index] == members.data[i];
      source_index += is_listed;
      ck_assert(is_listed || everest_edges_follow(everest_lts_edges(model, members.data[i]),
                                                  edge.label) == EVEREST_NONE);
    }
    set = edge.target;
    g_ptr_array_add(trace, g_strdup(everest_alphabet_text(model->alphabet, edge.label)));
    guint followed = 0;
    ck_assert(everest_walker_follow(walker, trace, trace->len, &followed, nullptr, nullptr));
    ck_assert_uint_eq(followed, trace->len);
    ck_assert_uint_eq(everest_walker_states(walker).len,
                      everest_suspension_members(suspension, set).len);
  }
}
END_TEST

void everest_add_tests(TCase *tests)
{
  tcase_add_loop_test(tests, indexed_steps_agree_with_a_scan_of_the_members, 0, 20);
  tcase_add_loop_test(tests, delta_is_where_no_output_can_come, 0, G_N_ELEMENTS(QUIESCENCE));
  tcase_add_test(tests, only_stable_components_are_input_enabled);
  tcase_add_test(tests, determinising_splits_on_delta);
  tcase_add_test(tests, a_long_closure_is_the_same_set_each_time);
  tcase_add_test(tests, a_path_takes_the_tau_steps_to_its_goal);
}
