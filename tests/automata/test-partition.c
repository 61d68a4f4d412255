/* Each strategy of the partition refinement against naive signatures, on seeded random models. */
#include "automata/collapse.h"
#include "automata/partition-splits.h"
#include "automata/partition.h"
#include "model/builder.h"
#include "support/models.h"
#include "support/support.h"

enum {
  MODE_STRONG,
  MODE_BRANCHING,
  MODE_DIVERGENCE,
  MODE_COUNT,
};

/* Each state's block, numbered in order of first occurrence. Every round recomputes every signature
 * in full, with those of the inert successors copied in. */
static guint32 *compute_naive_partition(const EverestLts *lts, bool branching)
{
  guint32 *block_of = g_new0(guint32, lts->state_count);
  g_autofree guint32 *next_block_of = g_new0(guint32, lts->state_count);
  for (;;) {
    g_auto(EverestInterner) signatures = {};
    for (EverestStateId state = 0; state < lts->state_count; state++) {
      g_auto(EverestKeys) keys = {};
      everest_vec_push(&keys, everest_key(EVEREST_NONE, block_of[state]));
      EVEREST_FOR_EDGES(edge, everest_lts_edges(lts, state)) {
        if (!branching || edge->label != EVEREST_TAU || edge->target >= state ||
            block_of[edge->target] != block_of[state]) {
          everest_vec_push(&keys, everest_key(edge->label, block_of[edge->target]));
          continue;
        }
        EverestIdSpan inherited = everest_interner_ids(&signatures, next_block_of[edge->target]);
        everest_vec_reserve(&keys, keys.len + inherited.len / 2);
        memcpy(keys.data + keys.len, inherited.data, inherited.len * sizeof(guint32));
        keys.len += inherited.len / 2;
      }
      next_block_of[state] = everest_interner_add_ids(&signatures, (const void *)keys.data,
                                                      2 * everest_sort_keys(keys.data, keys.len));
    }
    if (!memcmp(block_of, next_block_of, lts->state_count * sizeof *block_of))
      return block_of;
    memcpy(block_of, next_block_of, lts->state_count * sizeof *block_of);
  }
}

/* Whether `actual`, which is freed, equals `expected` up to the numbers of its blocks. */
static bool is_same_partition(guint32 *actual, const guint32 *expected, guint32 state_count)
{
  g_autofree guint32 *block_of = actual;
  g_autofree guint32 *number_of = everest_new_unset(state_count);
  guint32 block_count = 0;
  for (EverestStateId state = 0; state < state_count; state++) {
    if (block_of[state] >= state_count)
      return false;
    if (number_of[block_of[state]] == EVEREST_NONE)
      number_of[block_of[state]] = block_count++;
    if (number_of[block_of[state]] != expected[state])
      return false;
  }
  return true;
}

static EverestLts *create_random_model(GRand *random, guint number)
{
  return random_model(random, (ModelShape){.type = EVEREST_MODEL_IOLTS,
                                           .states = 1 + number % 61,
                                           .inputs = 1,
                                           .outputs = number % 3,
                                           .max_degree = 2 + number % 4,
                                           .tau_percent = number % 11 * 8});
}

/* Copies of a path with short forward τ steps, whose edges lead to random copies: many states are
 * bisimilar, and refinement takes many rounds. */
static EverestLts *create_layered_model(GRand *random, guint number)
{
  g_autoptr(EverestLts) label_source = create_random_model(random, 2);
  gint32 length = 2 + (gint32)number % 37, copy_count = 1 + (gint32)number % 3;
  g_auto(EverestBuilder) builder = {};
  for (gint32 layer = 0; layer < length; layer++) {
    for (gint32 degree = g_rand_int_range(random, 1, 5); degree > 0; degree--) {
      gint32 target = layer + g_rand_int_range(random, 1, 4);
      EverestLabelId label = g_rand_boolean(random) ? EVEREST_TAU : 1;
      if (label != EVEREST_TAU && !g_rand_int_range(random, 0, 8))
        target = g_rand_int_range(random, 0, length);
      for (gint32 copy = 0; target < length && copy < copy_count; copy++)
        everest_builder_add(
            &builder, (guint32)(layer * copy_count + copy), label,
            (guint32)(target * copy_count + g_rand_int_range(random, 0, copy_count)));
    }
  }
  builder.state_count = (guint32)(length * copy_count);
  return everest_builder_finish(&builder, label_source->alphabet, nullptr, 0);
}

START_TEST(every_strategy_matches_naive_signatures)
{
  constexpr guint MODEL_COUNT = 1500;
  const guint32 round_counts[] = {0, 1, 2, 4, G_MAXUINT32};
  bool branching = _i != MODE_STRONG;
  g_autoptr(GRand) random = g_rand_new_with_seed(22);
  for (guint number = 0; number < MODEL_COUNT; number++) {
    g_autoptr(EverestLts) model =
        (number % 2 ? create_layered_model : create_random_model)(random, number / 2);
    g_autofree EverestStateId *state_of = nullptr;
    g_autoptr(EverestLts) lts =
        branching ? everest_lts_collapse(model,
                                         _i == MODE_DIVERGENCE ? EVEREST_COLLAPSE_KEEP_DIVERGENCE
                                                               : EVEREST_COLLAPSE_CYCLES,
                                         &state_of, nullptr, nullptr)
                  : everest_lts_ref(model);
    g_autofree guint32 *expected = compute_naive_partition(lts, branching);
    if (!is_same_partition(everest_partition(lts, branching, nullptr, nullptr), expected,
                           lts->state_count))
      ck_abort_msg("default strategy:\n%s", model_text(lts));
    for (gsize i = 0; i < G_N_ELEMENTS(round_counts); i++)
      if (!is_same_partition(
              everest_partition_with_rounds(lts, branching, round_counts[i], nullptr, nullptr),
              expected, lts->state_count))
        ck_abort_msg("round_count %u:\n%s", round_counts[i], model_text(lts));
  }
}
END_TEST

/* A τ-chain with a visible step beside each τ: signature refinement needs a round for each state.
 */
static EverestLts *create_tau_chain(guint32 state_count)
{
  g_autoptr(GRand) random = g_rand_new_with_seed(1);
  g_autoptr(EverestLts) label_source = create_random_model(random, 2);
  g_auto(EverestBuilder) builder = {};
  for (EverestStateId state = 1; state < state_count; state++) {
    everest_builder_add(&builder, state, EVEREST_TAU, state - 1);
    everest_builder_add(&builder, state, 1, state - 1);
  }
  builder.state_count = state_count;
  return everest_builder_finish(&builder, label_source->alphabet, nullptr, state_count - 1);
}

START_TEST(a_long_tau_chain_keeps_every_state)
{
  constexpr guint32 STATE_COUNT = 100000;
  g_autoptr(EverestLts) chain = create_tau_chain(STATE_COUNT);
  g_autofree guint32 *block_of = everest_partition(chain, true, nullptr, nullptr);
  ck_assert_uint_eq(everest_sort_ids(block_of, STATE_COUNT), STATE_COUNT);
}
END_TEST

START_TEST(cancelled_splits_give_an_error)
{
  g_autoptr(EverestLts) chain = create_tau_chain(100);
  g_autoptr(EverestBudget) budget = everest_budget_new((EverestLimits){}, nullptr);
  everest_budget_cancel(budget);
  g_autofree guint32 *block_of = g_new0(guint32, chain->state_count);
  g_autoptr(GError) error = nullptr;
  ck_assert(!everest_partition_refine_by_splits(chain, true, block_of, 1, budget, &error));
  ck_assert_ptr_nonnull(error);
}
END_TEST

void everest_add_tests(TCase *tests)
{
  tcase_add_loop_test(tests, every_strategy_matches_naive_signatures, 0, MODE_COUNT);
  tcase_add_test(tests, a_long_tau_chain_keeps_every_state);
  tcase_add_test(tests, cancelled_splits_give_an_error);
}
