#include "automata/quiescence.h"
#include "generation/cover/cover.h"
#include "model/builder.h"
#include "support/models.h"
#include "support/support.h"

static char *traces_text(const EverestLts *lts, const EverestTraces *traces)
{
  g_autoptr(GPtrArray) texts = everest_strings_new();
  for (gsize i = 0; i < everest_traces_count(traces); i++) {
    EverestIdSpan trace = everest_traces_get(traces, i);
    g_autoptr(GPtrArray) labels = everest_alphabet_spell(lts->alphabet, trace.data, trace.len);
    g_ptr_array_add(texts, everest_strings_join(labels, " "));
  }
  return everest_strings_join(texts, "; ");
}

static const struct {
  const char *model, *tests;
} SMALL[] = {
    {"s", "δ"},
    {"s ?a t; t !x s", "δ ?a !x"},
    {"s ?a t; t tau u; u !x v", "δ ?a !x δ"},
    {"s !x t; s !y t; t ?a t", "!x δ ?a δ; !y"},
    {"s tau t; s tau u; t !x s; u !x s", "!x !x"},
    {"s go t; t stop s; t go t", "go go stop"},
};

START_TEST(small_models_get_the_obvious_tests)
{
  g_autoptr(EverestLts) model = model_from(SMALL[_i].model);
  g_autoptr(EverestCover) cover = everest_cover(model, (EverestCoverOptions){0}, NULL, NULL);
  g_autofree char *text = traces_text(model, &cover->tests);
  ck_assert_str_eq(text, SMALL[_i].tests);
}
END_TEST

/* Sets of at most 32 states are bit masks. Marks the edges that it takes, unless `taken` is NULL.
 */
static guint32 step(const EverestLts *lts, guint32 states, EverestLabelId label, guint8 *taken)
{
  guint32 next = 0;
  for (EverestStateId state = 0; state < lts->state_count; state++)
    EVEREST_FOR_EDGES(edge, everest_edges_with_label(everest_lts_edges(lts, state), label)) {
      if (!(states >> state & 1))
        continue;
      next |= 1U << edge->target;
      if (taken)
        taken[edge - lts->edges] = TRUE;
    }
  return next;
}

static void mark_edges(const EverestLts *lts, EverestIdSpan trace, guint8 *taken)
{
  guint32 states = 1U << lts->initial;
  for (gsize i = 0; i < trace.len; i++) {
    for (guint round = 0; round < lts->state_count; round++)
      states |= step(lts, states, EVEREST_TAU, taken);
    states = step(lts, states, trace.data[i], taken);
  }
  ck_assert_uint_ne(states, 0);
}

START_TEST(every_reachable_transition_and_silence_is_on_a_test)
{
  g_autoptr(GRand) random = g_rand_new_with_seed(1);
  for (guint round = 0; round < 1500; round++) {
    ModelShape shape = {EVEREST_MODEL_IOLTS, 1 + round % 12, 2,    2, 4,
                        round % 3 * 15,      round % 2 * 8,  FALSE};
    g_autoptr(EverestLts) model = random_model(random, shape);
    g_autoptr(EverestLts) looped = everest_lts_with_quiescence(model, NULL, NULL);
    g_autoptr(EverestCover) cover = everest_cover(model, (EverestCoverOptions){0}, NULL, NULL);
    g_autofree guint8 *marked = g_new0(guint8, everest_lts_edge_count(looped));
    for (gsize i = 0; i < everest_traces_count(&cover->tests); i++) {
      EverestIdSpan test = everest_traces_get(&cover->tests, i);
      ck_assert(everest_alphabet_is_observation(model->alphabet, test.data[test.len - 1]));
      mark_edges(looped, test, marked);
    }
    guint32 reachable = 1;
    for (guint i = 0; i < shape.states * model->alphabet->count; i++)
      reachable |= step(model, reachable, i % model->alphabet->count, NULL);
    guint64 transitions = 0;
    for (EverestStateId state = 0; state < shape.states; state++) {
      gboolean reached = reachable >> state & 1;
      transitions += reached ? everest_edges_count(everest_lts_edges(model, state)) : 0;
      for (guint32 edge = looped->first[state]; edge < looped->first[state + 1]; edge++)
        if (marked[edge] != reached)
          ck_abort_msg("%s", model_text(model));
    }
    ck_assert_uint_eq(cover->covered, transitions);
    ck_assert_uint_eq(cover->unreachable, everest_lts_edge_count(model) - transitions);
  }
}
END_TEST

/* Adds each path of `length` more edges from `state`. `path` has the edges so far. */
static void add_paths(const EverestLts *lts, EverestStateId state, guint length, EverestIds *path,
                      EverestInterner *paths)
{
  if (!length)
    everest_interner_add_ids(paths, path->data, path->len);
  for (guint32 edge = lts->first[state]; length && edge < lts->first[state + 1]; edge++) {
    everest_vec_push(path, edge);
    add_paths(lts, lts->edges[edge].target, length - 1, path, paths);
    path->len--;
  }
}

/* For a deterministic model without τ and δ edges. */
static void add_taken_paths(const EverestLts *lts, EverestIdSpan test, guint depth,
                            EverestInterner *paths)
{
  g_auto(EverestIds) edges = {};
  EverestStateId state = lts->initial;
  for (gsize i = 0; i < test.len; i++) {
    if (test.data[i] == lts->alphabet->delta)
      continue;
    EverestEdges matching = everest_edges_with_label(everest_lts_edges(lts, state), test.data[i]);
    ck_assert(everest_edges_count(matching) == 1);
    everest_vec_push(&edges, (guint32)(matching.begin - lts->edges));
    state = matching.begin->target;
    if (edges.len >= depth)
      everest_interner_add_ids(paths, edges.data + edges.len - depth, depth);
  }
}

START_TEST(every_reachable_sequence_of_transitions_is_on_a_test)
{
  guint depth = (guint)_i;
  g_autoptr(GRand) random = g_rand_new_with_seed(depth);
  for (guint round = 0; round < 150; round++) {
    ModelShape shape = {EVEREST_MODEL_IOLTS, 1 + round % 9, 2, 2, 3, .deterministic = true};
    g_autoptr(EverestLts) model = random_model(random, shape);
    g_autoptr(EverestCover) single =
        everest_cover(model, (EverestCoverOptions){}, nullptr, nullptr);
    g_autoptr(EverestCover) cover =
        everest_cover(model, (EverestCoverOptions){.depth = depth}, nullptr, nullptr);
    guint32 reachable = 1;
    for (guint i = 0; i < shape.states * model->alphabet->count; i++)
      reachable |= step(model, reachable, i % model->alphabet->count, nullptr);
    g_auto(EverestInterner) expected = {};
    g_auto(EverestInterner) taken = {};
    g_auto(EverestInterner) taken_edges = {};
    g_auto(EverestIds) path = {};
    for (EverestStateId state = 0; state < shape.states; state++)
      if (reachable >> state & 1)
        add_paths(model, state, depth, &path, &expected);
    for (gsize i = 0; i < everest_traces_count(&cover->tests); i++) {
      add_taken_paths(model, everest_traces_get(&cover->tests, i), depth, &taken);
      add_taken_paths(model, everest_traces_get(&cover->tests, i), 1, &taken_edges);
    }
    ck_assert_uint_eq(everest_interner_count(&taken), everest_interner_count(&expected));
    ck_assert_uint_eq(cover->sequence_count, everest_interner_count(&expected));
    ck_assert_uint_eq(everest_interner_count(&taken_edges), single->covered);
    ck_assert_uint_eq(cover->covered, single->covered);
    ck_assert_uint_eq(cover->unreachable, single->unreachable);
  }
}
END_TEST

START_TEST(interactions_are_named_but_not_observed)
{
  g_autoptr(EverestLts) model = model_from("s ?a t; t !start u; u !x s; s ?b s");
  guint8 hidden[8] = {0};
  hidden[everest_alphabet_find(model->alphabet, "!start")] = TRUE;
  guint32 goal_of[4];
  for (guint edge = 0; edge < G_N_ELEMENTS(goal_of); edge++)
    goal_of[edge] = hidden[model->edges[edge].label] ? 5 : EVEREST_NONE;
  g_autoptr(EverestCover) cover =
      everest_cover(model, (EverestCoverOptions){hidden, .goal_of = goal_of}, NULL, NULL);
  g_autofree char *tests = traces_text(model, &cover->tests);
  g_autofree char *steps = traces_text(model, &cover->steps);
  ck_assert_str_eq(tests, "?a !x");
  ck_assert_str_eq(steps, "?a !start !x");
  ck_assert_uint_eq(cover->covered, 1);
  ck_assert_uint_eq(cover->unreachable, 0);
}
END_TEST

START_TEST(a_long_ring_is_one_test)
{
  enum {
    STATES = 50000
  };
  g_autoptr(EverestLts) labels = model_from("s !x s; s !y s");
  g_auto(EverestBuilder) builder = {0};
  for (EverestStateId state = 0; state < STATES; state++) {
    everest_builder_add(&builder, state, 1, (state + 1) % STATES);
    everest_builder_add(&builder, state, 2, state);
  }
  g_autoptr(EverestLts) ring = everest_builder_finish(&builder, labels->alphabet, NULL, 0);
  g_autoptr(EverestCover) cover = everest_cover(ring, (EverestCoverOptions){0}, NULL, NULL);
  ck_assert_uint_eq(everest_traces_count(&cover->tests), 1);
  ck_assert_uint_eq(cover->tests.labels.len, 2 * STATES);
}
END_TEST

void everest_add_tests(TCase *tests)
{
  tcase_add_loop_test(tests, small_models_get_the_obvious_tests, 0, G_N_ELEMENTS(SMALL));
  tcase_add_test(tests, every_reachable_transition_and_silence_is_on_a_test);
  tcase_add_loop_test(tests, every_reachable_sequence_of_transitions_is_on_a_test, 2, 5);
  tcase_add_test(tests, interactions_are_named_but_not_observed);
  tcase_add_test(tests, a_long_ring_is_one_test);
}
