#include "automata/compose/composition.h"
#include "automata/compose/interactions.h"
#include "automata/path.h"
#include "generation/cover/forced-runs.h"
#include "support/networks.h"
#include "support/support.h"

static const struct {
  const char *text;
  guint interactions;
} NETWORKS[] = {
    {"a ?go b; b !ping c; c ?pong d; d !done a | p ?ping q; q !pong p", 2},
    /* The second ?tick changes nothing that can be seen, so only an interaction asks for it. */
    {"a ?go b; b !tick a | p ?tick q; q ?tick r; r ?tick p", 3},
    {"a ?in b; b !one a | p ?one q; q !two p | x ?two y; y !out z; z ?two w; w !out x", 3},
    {"a ?in b; b !left a; b !right a | p ?left q; p ?right q; q !out p", 2},
    /* Only an input that races !done leads to !late. */
    {"a ?go b; b !done a; b ?hurry c; c !late a | p ?late p", 1},
};

/* Whether `view` can take the interaction on the way along `trace`. */
static gboolean can_take(const EverestLinkView *view, guint32 interaction, const GPtrArray *trace)
{
  const EverestLts *model = view->model;
  g_auto(EverestKeyTable) seen = {0};
  everest_key_table_add(&seen, everest_key(model->initial, 0));
  for (gsize i = 0; i < seen.keys.len; i++) {
    EverestStateId state = everest_key_high(seen.keys.data[i]);
    guint32 done = everest_key_low(seen.keys.data[i]);
    if (done == trace->len)
      continue;
    if (g_str_equal(trace->pdata[done], EVEREST_DELTA_TEXT))
      everest_key_table_add(&seen, everest_key(state, done + 1));
    EVEREST_FOR_EDGES(edge, everest_lts_edges(model, state)) {
      if (view->interaction_of[edge->label] == interaction)
        return TRUE;
      if (edge->label == EVEREST_TAU || view->interaction_of[edge->label] != EVEREST_NONE)
        everest_key_table_add(&seen, everest_key(edge->target, done));
      else if (g_str_equal(trace->pdata[done], everest_alphabet_text(model->alphabet, edge->label)))
        everest_key_table_add(&seen, everest_key(edge->target, done + 1));
    }
  }
  return FALSE;
}

static void assert_named(const EverestCover *cover, const EverestLts *composition,
                         const EverestLinkView *view, guint32 interaction)
{
  guint named = 0;
  for (guint test = 0; test < cover->covers->len; test++) {
    EverestIdSpan labels = everest_traces_get(&cover->tests, test);
    g_autoptr(GPtrArray) trace =
        everest_alphabet_spell(composition->alphabet, labels.data, labels.len);
    g_auto(EverestPath) path = {0};
    guint followed = 0;
    everest_path_find(composition, trace, EVEREST_PATH_ANYWHERE, &path, &followed, NULL, NULL);
    ck_assert_uint_eq(followed, trace->len);
    if (everest_strings_contain(cover->covers->pdata[test],
                                view->interactions.data[interaction].text)) {
      ck_assert(can_take(view, interaction, trace));
      named++;
    }
  }
  ck_assert_msg(named > 0, "%s", view->interactions.data[interaction].text);
}

/* Returns the number of links that need no view. */
static guint compare_strategies(const EverestNetwork *network, const EverestLts *composition,
                                const EverestCover *cover)
{
  g_autoptr(EverestCover) expected = everest_cover_network_with_strategy(
      network, composition, 1, EVEREST_LINK_STRATEGY_VIEWS, nullptr, nullptr);
  ck_assert_uint_eq(cover->interactions, expected->interactions);
  ck_assert_uint_eq(cover->covers->len, expected->covers->len);
  g_autoptr(EverestCover) scratch = g_new0(EverestCover, 1);
  scratch->covers = g_ptr_array_new_with_free_func((GDestroyNotify)g_ptr_array_unref);
  for (guint test = 0; test < cover->covers->len; test++) {
    EverestIdSpan labels = everest_traces_get(&cover->tests, test);
    EverestIdSpan expected_labels = everest_traces_get(&expected->tests, test);
    ck_assert_uint_eq(labels.len, expected_labels.len);
    ck_assert_mem_eq(labels.data, expected_labels.data, labels.len * sizeof *labels.data);
    const GPtrArray *names = cover->covers->pdata[test],
                    *expected_names = expected->covers->pdata[test];
    ck_assert_uint_eq(names->len, expected_names->len);
    for (guint i = 0; i < names->len; i++)
      ck_assert_str_eq(names->pdata[i], expected_names->pdata[i]);
    g_ptr_array_add(scratch->covers, everest_strings_new());
  }
  /* The first test alone, as later ones may race. */
  g_autoptr(EverestForcedRuns) runs = everest_forced_runs_new(network);
  EverestIdSpan first = everest_traces_get(&cover->tests, 0);
  everest_ids_append(&scratch->tests.labels, first.data, first.len);
  everest_traces_end(&scratch->tests);
  ck_assert(
      everest_forced_runs_update(runs, &scratch->tests, composition->alphabet, nullptr, nullptr));
  guint link_count = 0;
  for (guint32 link = 0; link < network->link_count; link++)
    link_count += everest_forced_runs_cover_link(runs, link, scratch);
  return link_count;
}

/* Returns the number of interactions. */
static guint64 check_cover(const char *text)
{
  g_autoptr(EverestNetwork) network = network_from(text, NULL);
  g_autoptr(EverestComposition) composition = everest_composition_new(network, NULL, NULL);
  g_autoptr(EverestCover) cover = everest_cover_network(network, composition->model, 1, NULL, NULL);
  ck_assert_uint_eq(cover->covered, everest_lts_edge_count(composition->model));
  ck_assert_uint_eq(cover->covers->len, everest_traces_count(&cover->tests));
  for (guint32 link = 0; link < network->link_count; link++) {
    g_autoptr(EverestLinkView) view = everest_link_view_new(network, link, NULL, NULL);
    for (guint32 interaction = 0; interaction < view->interactions.len; interaction++)
      assert_named(cover, composition->model, view, interaction);
  }
  compare_strategies(network, composition->model, cover);
  return cover->interactions;
}

START_TEST(every_interaction_is_named_by_a_test_that_takes_it)
{
  ck_assert_uint_eq(check_cover(NETWORKS[_i].text), NETWORKS[_i].interactions);
}
END_TEST

START_TEST(random_networks_are_covered)
{
  g_autoptr(GRand) random = g_rand_new_with_seed(1);
  guint64 interactions = 0;
  for (int round = 0; round < 600; round++) {
    g_autofree char *text = random_network(random, 2 + round % 3);
    interactions += check_cover(text);
  }
  ck_assert_uint_gt(interactions, 200);
}
END_TEST

/* Each stage forwards each message; some skip a state, merge messages or have an internal step. */
static char *generate_pipeline(GRand *random)
{
  GString *text = g_string_new(nullptr);
  int message_count = g_rand_int_range(random, 1, 3);
  for (int stage = 0, stage_count = g_rand_int_range(random, 2, 6); stage < stage_count; stage++) {
    g_string_append(text, stage ? " | e" : "e");
    for (int i = 0; i < message_count; i++) {
      int variant = g_rand_int_range(random, 0, 12);
      g_string_append_printf(text, "; e ?p%d.m%d %c%d; t%d tau f%d; f%d !p%d.m%d e", stage, i,
                             variant == 0 ? 't' : 'f', i, i, i, i, stage + 1, i);
      if (variant == 1)
        g_string_append_printf(text, "; e ?p%d.m%d f0", stage, i);
      if (variant == 2)
        g_string_append_printf(text, "; f%d ?p%d.m0 f%d", i, stage, i);
    }
  }
  return g_string_free(text, false);
}

START_TEST(forced_runs_give_the_same_suite_as_views)
{
  g_autoptr(GRand) random = g_rand_new_with_seed(1);
  guint forced_count = 0, link_count = 0;
  for (int round = 0; round < 100; round++) {
    g_autofree char *text = generate_pipeline(random);
    g_autoptr(EverestNetwork) network = network_from(text, nullptr);
    g_autoptr(EverestComposition) composition = everest_composition_new(network, nullptr, nullptr);
    g_autoptr(EverestCover) cover =
        everest_cover_network(network, composition->model, 1, nullptr, nullptr);
    forced_count += compare_strategies(network, composition->model, cover);
    link_count += network->link_count;
  }
  ck_assert_uint_gt(forced_count, link_count / 4);
  ck_assert_uint_lt(forced_count, link_count);
}
END_TEST

void everest_add_tests(TCase *tests)
{
  tcase_add_loop_test(tests, every_interaction_is_named_by_a_test_that_takes_it, 0,
                      G_N_ELEMENTS(NETWORKS));
  tcase_add_test(tests, forced_runs_give_the_same_suite_as_views);
  tcase_add_test(tests, random_networks_are_covered);
}
