#include "generation/complete/identifiers.h"
#include "generation/complete/refinement.h"
#include "generation/mealy-oracle.h"
#include "support/support.h"

static EverestMealy draw_machine(guint seed, bool is_partial)
{
  g_autoptr(GRand) random = g_rand_new_with_seed(seed);
  g_autoptr(EverestLts) total =
      random_mealy_model(random, 1 + seed * 7 % 120, 1 + seed % 5, 2, seed % 2 != 0);
  g_autoptr(EverestLts) model = remove_random_inputs(random, total, is_partial ? 10 : 0);
  EverestMealy machine = {};
  ck_assert(everest_mealy_from_partial_lts(&machine, model, nullptr, nullptr));
  return machine;
}

/* By pair of states: the first round in which outputs or successors separate them, or 0. */
static guint32 *compute_naive_rounds(const EverestMealy *machine)
{
  guint32 count = machine->states;
  guint32 *rounds = g_new0(guint32, (gsize)count * count);
  for (guint32 round = 1, change_count = 1; change_count; round++) {
    change_count = 0;
    for (guint32 pair = 0; pair < count * count; pair++)
      for (guint32 input = 0; !rounds[pair] && input < machine->inputs.len; input++) {
        guint32 a = everest_mealy_next(machine, pair / count, input);
        guint32 b = everest_mealy_next(machine, pair % count, input);
        guint32 successors = a == EVEREST_NONE || b == EVEREST_NONE ? 0 : rounds[a * count + b];
        if ((successors && successors < round) ||
            everest_mealy_output(machine, pair / count, input) !=
                everest_mealy_output(machine, pair % count, input)) {
          rounds[pair] = round;
          change_count++;
        }
      }
  }
  return rounds;
}

START_TEST(refinement_separates_each_pair_in_the_naive_round)
{
  for (guint seed = 0; seed < 60; seed++) {
    g_auto(EverestMealy) machine = draw_machine(seed, _i);
    g_auto(EverestRefinement) refinement = {};
    ck_assert(everest_refinement_init(&refinement, &machine, nullptr, nullptr));
    g_autofree guint32 *expected = compute_naive_rounds(&machine);
    for (guint32 a = 0; a < machine.states; a++)
      for (guint32 b = 0; b < machine.states; b++) {
        if (refinement.ranks[a] > refinement.ranks[b])
          continue;
        guint32 round = EVEREST_NONE;
        for (guint32 rank = refinement.ranks[a] + 1; rank <= refinement.ranks[b]; rank++)
          round = MIN(round, refinement.split_rounds[rank]);
        bool is_equivalent = refinement.block_of[a] == refinement.block_of[b];
        if (is_equivalent != (round == EVEREST_NONE) ||
            expected[a * machine.states + b] != (is_equivalent ? 0 : round))
          ck_abort_msg("seed %u: states %u and %u split in round %u", seed, a, b, round);
      }
  }
}
END_TEST

static bool is_common_prefix_distinguishing(const EverestMealy *machine, guint32 a, guint32 b,
                                            EverestIdSpan of_a, EverestIdSpan of_b)
{
  for (gsize i = 0; i < MIN(of_a.len, of_b.len) && of_a.data[i] == of_b.data[i]; i++) {
    if (everest_mealy_differ(machine, a, b, of_a.data[i]))
      return true;
    a = everest_mealy_next(machine, a, of_a.data[i]);
    b = everest_mealy_next(machine, b, of_a.data[i]);
  }
  return false;
}

static bool is_pair_harmonised(const EverestMealy *machine, const EverestTraces *identifiers,
                               guint32 a, guint32 b)
{
  for (gsize i = 0; i < everest_traces_count(&identifiers[a]); i++)
    for (gsize k = 0; k < everest_traces_count(&identifiers[b]); k++)
      if (is_common_prefix_distinguishing(machine, a, b, everest_traces_get(&identifiers[a], i),
                                          everest_traces_get(&identifiers[b], k)))
        return true;
  return false;
}

START_TEST(identifiers_are_harmonised)
{
  gsize max_sequence_count = 0;
  for (guint seed = 0; seed < 100; seed++) {
    g_auto(EverestMealy) machine = draw_machine(seed, false);
    ck_assert(everest_mealy_minimise(&machine, nullptr, nullptr));
    EverestTraces *identifiers = everest_compute_identifiers(&machine, nullptr, nullptr);
    for (guint32 a = 0; a < machine.states; a++) {
      max_sequence_count = MAX(max_sequence_count, everest_traces_count(&identifiers[a]));
      for (guint32 b = 0; b < a; b++)
        if (!is_pair_harmonised(&machine, identifiers, a, b))
          ck_abort_msg("seed %u: no common prefix distinguishes states %u and %u", seed, a, b);
    }
    everest_identifiers_free(identifiers, machine.states);
  }
  /* Some of the machines have no adaptive distinguishing sequence. */
  ck_assert_uint_gt(max_sequence_count, 1);
}
END_TEST

void everest_add_tests(TCase *tests)
{
  tcase_add_loop_test(tests, refinement_separates_each_pair_in_the_naive_round, 0, 2);
  tcase_add_test(tests, identifiers_are_harmonised);
}
