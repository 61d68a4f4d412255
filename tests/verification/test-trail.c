#include "automata/suspension.h"
#include "model/builder.h"
#include "report/trail-report.h"
#include "support/models.h"
#include "support/support.h"

static EverestTrail *follow(const EverestLts *model, const EverestLts *iut, const GPtrArray *trace,
                            guint position)
{
  EverestTrailRequest request = {
      {model, iut}, trace, position, .ends = {EVEREST_NONE, EVEREST_NONE}};
  EverestTrail *trail = everest_trail_follow(&request, NULL, NULL);
  ck_assert_ptr_nonnull(trail);
  return trail;
}

static const struct {
  const char *trace, *sentence;
  gboolean fault;
} POINTS[] = {
    {"", "At the start the implementation shows only what is allowed.", FALSE},
    {"?a", "After ?a the implementation can show !y, which the model does not allow.", TRUE},
    {"?a !x", "After ?a !x the implementation shows only what is allowed.", FALSE},
    {"?a !y δ", "The implementation showed !y at step 2, which the model does not allow.", TRUE},
    {"?c !y", "The model has no ?c at step 1, so it says nothing about what follows.", FALSE},
    {"δ ?b", "The implementation has no ?b at step 2; the model goes on alone.", FALSE},
    {"!x", "Neither the model nor the implementation has !x at step 1.", FALSE},
};

START_TEST(each_point_is_told_truly)
{
  g_autoptr(EverestLts) model = model_from("0 ?a 1; 1 !x 0; 0 ?b 0");
  g_autoptr(EverestLts) iut = model_from("0 ?a 1; 1 tau 2; 1 !x 0; 2 !y 0; 0 ?c 2");
  g_autoptr(GPtrArray) trace = words(POINTS[_i].trace);
  g_autoptr(EverestTrail) trail = follow(model, iut, trace, trace->len);
  g_autofree char *sentence = everest_trail_sentence(trail);
  ck_assert_str_eq(sentence, POINTS[_i].sentence);
  ck_assert_int_eq(everest_trail_shows_fault(trail), POINTS[_i].fault);
}
END_TEST

static void assert_side(const EverestTrailSide *side, const EverestLts *lts,
                        EverestSuspension *suspension, EverestSetId set)
{
  EverestEdges edges;
  ck_assert(everest_suspension_edges(suspension, set, &edges, NULL, NULL));
  g_autoptr(GPtrArray) out = everest_strings_new();
  EVEREST_FOR_EDGES(edge, edges)
    if (!everest_alphabet_is_input(lts->alphabet, edge->label))
      g_ptr_array_add(out, g_strdup(everest_alphabet_text(lts->alphabet, edge->label)));
  g_autofree char *expected = everest_strings_join(out, " ");
  assert_strings(side->observations, expected);

  EverestIdSpan members = everest_suspension_members(suspension, set);
  ck_assert_uint_eq(side->states.len, members.len);
  ck_assert_mem_eq(side->states.data, members.data, members.len * sizeof *members.data);
  EverestStateId here = side->path.states.data[side->path.labels.len - side->steps_ahead];
  gboolean among = FALSE;
  for (gsize i = 0; i < members.len; i++)
    among |= members.data[i] == here;
  ck_assert(among);
}

START_TEST(agrees_with_the_suspension_automaton)
{
  g_autoptr(GRand) random = g_rand_new_with_seed(7);
  for (int round = 0; round < 200; round++) {
    g_autoptr(EverestLts) lts = random_model(
        random,
        (ModelShape){.states = 6, .inputs = 2, .outputs = 2, .max_degree = 3, .tau_percent = 25});
    g_autoptr(EverestSuspension) suspension = everest_suspension_new(lts, NULL, NULL);
    g_autoptr(GPtrArray) trace = everest_strings_new();
    EverestSetId sets[6] = {0};
    for (gsize step = 1; step < G_N_ELEMENTS(sets); step++) {
      EverestEdges edges;
      ck_assert(everest_suspension_edges(suspension, sets[step - 1], &edges, NULL, NULL));
      EverestEdge edge = edges.begin[g_rand_int_range(random, 0, everest_edges_count(edges))];
      g_ptr_array_add(trace, g_strdup(everest_alphabet_text(lts->alphabet, edge.label)));
      sets[step] = edge.target;
    }
    for (guint position = 0; position <= trace->len; position++) {
      g_autoptr(EverestTrail) trail = follow(lts, NULL, trace, position);
      assert_side(&trail->sides[EVEREST_SIDE_SPECIFICATION], lts, suspension, sets[position]);
    }
  }
}
END_TEST

static const struct {
  const char *state, *stripped, *variables;
} STATE_NAMES[] = {
    {"On.{Playing, Loud}", "On.{Playing, Loud}", ""},
    {"s {a, b}", "s {a, b}", ""},
    {"s {x=1", "s {x=1", ""},
    {"On.{A, B} [H: C] {q=[1,2], mode=a, b, n=-1}", "On.{A, B} [H: C]", "q:[1,2] mode:a, b n:-1"},
    {"A→B at !x {n=1}'7", "A→B at !x", "n:1"},
};

START_TEST(variables_are_read_from_state_names)
{
  g_autoptr(EverestAlphabet) alphabet =
      everest_alphabet_new(EVEREST_MODEL_LTS, nullptr, 0, nullptr);
  g_auto(EverestBuilder) builder = {};
  guint32 state = everest_builder_state(&builder, STATE_NAMES[_i].state);
  g_autoptr(EverestLts) lts = everest_builder_finish(&builder, alphabet, nullptr, state);
  g_autoptr(GPtrArray) variables = everest_variables_collect(lts, (EverestIdSpan){&state, 1});
  g_autoptr(GPtrArray) pairs = everest_strings_new();
  for (guint i = 0; i < variables->len; i++) {
    const EverestVariableValues *variable = variables->pdata[i];
    everest_strings_add(pairs, "%s:%s", variable->name, (char *)variable->values->pdata[0]);
  }
  assert_strings(pairs, STATE_NAMES[_i].variables);
  g_autofree char *name = g_strdup(STATE_NAMES[_i].state);
  everest_state_name_strip_variables(name);
  ck_assert_str_eq(name, STATE_NAMES[_i].stripped);
}
END_TEST

void everest_add_tests(TCase *tests)
{
  tcase_add_loop_test(tests, variables_are_read_from_state_names, 0, G_N_ELEMENTS(STATE_NAMES));
  tcase_add_loop_test(tests, each_point_is_told_truly, 0, G_N_ELEMENTS(POINTS));
  tcase_add_test(tests, agrees_with_the_suspension_automaton);
}
