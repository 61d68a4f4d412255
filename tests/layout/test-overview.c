/* The overview accounts for every state and every transition of a model. */
#include "layout/overview.h"
#include "support/models.h"
#include "support/support.h"

static guint32 *compute_depths_naively(const EverestLts *model)
{
  guint32 *depths = everest_new_unset(model->state_count);
  depths[model->initial] = 0;
  for (guint32 depth = 0; depth < model->state_count; depth++)
    for (EverestStateId state = 0; state < model->state_count; state++)
      if (depths[state] == depth)
        EVEREST_FOR_EDGES(edge, everest_lts_edges(model, state))
          depths[edge->target] = MIN(depths[edge->target], depth + 1);
  return depths;
}

static void assert_cluster(const EverestView *view, const EverestLts *model, const guint32 *depths,
                           guint32 cluster)
{
  guint32 count = 0, min_depth = EVEREST_NONE, max_depth = 0;
  g_autofree guint32 *weights = g_new0(guint32, view->lts->state_count);
  for (EverestStateId state = 0; state < model->state_count; state++) {
    if (view->cluster_of[state] != cluster)
      continue;
    count++;
    min_depth = MIN(min_depth, depths[state]);
    max_depth = MAX(max_depth, depths[state]);
    EVEREST_FOR_EDGES(edge, everest_lts_edges(model, state))
      weights[view->cluster_of[edge->target]] += view->cluster_of[edge->target] != cluster;
  }
  g_autofree char *name = everest_lts_state_name(view->lts, cluster);
  g_autofree char *range =
      g_strdup_printf(min_depth == max_depth ? "Depth %u" : "Depth %u–%u", min_depth, max_depth);
  g_autofree char *size = g_strdup_printf("\n%u state", count);
  ck_assert(g_str_has_prefix(name, min_depth == EVEREST_NONE ? "Unreachable" : range));
  assert_contains(name, size);
  ck_assert_uint_eq(view->cluster_of[view->cluster_entries[cluster]], cluster);
  ck_assert_uint_eq(depths[view->cluster_entries[cluster]], min_depth);
  EVEREST_FOR_EDGES(edge, everest_lts_edges(view->lts, cluster))
    weights[edge->target] -= (guint32)g_ascii_strtoull(
        everest_alphabet_text(view->lts->alphabet, edge->label), nullptr, 10);
  const char *arrow = strstr(name, "↑");
  guint32 back_count = arrow ? (guint32)g_ascii_strtoull(arrow + strlen("↑"), nullptr, 10) : 0;
  for (guint32 i = 0; i < view->lts->state_count; i++) {
    ck_assert(!weights[i] || depths[view->cluster_entries[i]] < min_depth);
    back_count -= weights[i];
  }
  ck_assert_uint_eq(back_count, 0);
}

START_TEST(clusters_have_the_counts_of_a_naive_search)
{
  g_autoptr(GRand) random = g_rand_new_with_seed(3);
  for (guint round = 0; round < 100; round++) {
    g_autoptr(EverestLts) model = random_model(random, (ModelShape){.states = 1 + 2 * round,
                                                                    .inputs = 2,
                                                                    .outputs = 2,
                                                                    .max_degree = 2 + round % 3});
    g_autoptr(EverestView) view = everest_view_new_for_overview(model, nullptr, nullptr);
    g_autofree guint32 *depths = compute_depths_naively(model);
    ck_assert_uint_le(view->lts->state_count,
                      EVEREST_OVERVIEW_MAX_LAYERS * EVEREST_OVERVIEW_MAX_LAYER_CLUSTERS + 1);
    for (EverestStateId state = 0; state < model->state_count; state++)
      ck_assert_uint_lt(view->cluster_of[state], view->lts->state_count);
    for (guint32 cluster = 0; cluster < view->lts->state_count; cluster++)
      assert_cluster(view, model, depths, cluster);
  }
}
END_TEST

START_TEST(branches_that_never_meet_are_separate_clusters)
{
  g_autoptr(EverestLts) model =
      model_from("s ?a p; s ?b q; s ?c r; p !x t; q !x t; r !y u; t !x s");
  g_autoptr(EverestView) view = everest_view_new_for_overview(model, nullptr, nullptr);
  const guint32 *cluster_of = view->cluster_of;
  EverestStateId p = everest_lts_find_state(model, "p"), q = everest_lts_find_state(model, "q");
  ck_assert_uint_eq(cluster_of[p], cluster_of[q]);
  ck_assert_uint_ne(cluster_of[p], cluster_of[everest_lts_find_state(model, "r")]);
  g_autofree char *name =
      everest_lts_state_name(view->lts, cluster_of[everest_lts_find_state(model, "u")]);
  ck_assert_str_eq(name, "Depth 2 (b)\n1 state\n1 deadlock");

  g_autoptr(GPtrArray) trace = words("?b !x");
  g_auto(EverestPath) path = {};
  everest_path_find(model, trace, EVEREST_PATH_ANYWHERE, &path, nullptr, nullptr, nullptr);
  g_autoptr(EverestHighlight) mapped =
      everest_overview_map_highlight(view, &(EverestHighlight){.path = &path, .steps_ahead = 1});
  ck_assert_uint_eq(mapped->path->labels.len, 2);
  ck_assert_uint_eq(everest_highlight_current(mapped).data[0], cluster_of[q]);
}
END_TEST

void everest_add_tests(TCase *tests)
{
  tcase_add_test(tests, clusters_have_the_counts_of_a_naive_search);
  tcase_add_test(tests, branches_that_never_meet_are_separate_clusters);
}
