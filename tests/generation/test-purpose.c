#include "automata/suspension.h"
#include "execution/suite-run.h"
#include "generation/purpose/purpose.h"
#include "parser/load.h"
#include "support/models.h"
#include "support/support.h"
#include "verification/conformance.h"

static const char MACHINE[] =
    "s ?coin t; t ?tea u; t ?coffee v; u !tea s; u !refund s; v !coffee s";

static EverestPurposeTest *aim(const EverestLts *model, const char *purpose_text, gboolean whole,
                               GError **error)
{
  g_autoptr(EverestSource) source = everest_source_new_for_lts(model);
  g_autoptr(EverestLts) purpose = model_from(purpose_text);
  return everest_purpose_test(source, purpose, whole, NULL, error);
}

static const struct {
  const char *model, *purpose, *way;
} WAYS[] = {
    {MACHINE, "0 !tea 1; 1 ACCEPT 1", "?coin ?tea !tea"},
    {MACHINE, "0 tea 1; 1 accept 1", "?coin ?tea"},
    {MACHINE, "0 coin 1; 1 ?tea 2; 1 TESTOR_OTHERWISE 3; 2 TESTOR_ACCEPT 4; 3 TESTOR_REFUSE 3",
     "?coin ?tea"},
    {MACHINE, "0 tea! 1; 1 ACCEPT 2", "?coin ?tea !tea"},
    {MACHINE, "0 !(ref|x).* 1; 1 ACCEPT 1", "?coin ?tea !refund"},
    {MACHINE, "0 !.* 1; 0 ?coffee 2; 1 ACCEPT 1; 2 REFUSE 2; 0 !refund 2", "?coin ?tea !tea"},
    {MACHINE, "0 coin 1; 1 delta 2; 1 * 3; 2 ACCEPT 2; 3 REFUSE 3", "?coin δ"},
    {MACHINE, "0 tau 1; 1 !coffee 2; 2 tau 3; 3 coin 4; 4 ACCEPT 4", "?coin ?coffee !coffee ?coin"},
    {"s ?ACCEPT t; t !ok s", "0 ACCEPT 1; 1 ok 2; 2 ACCEPT 2", "?ACCEPT !ok"},
    {"s ?r10(d) s; s ?r1(d) t; t !x s", "0 r1(.*) 1; 1 ACCEPT 1", "?r1(d)"},
    /* The purpose's own actions come first. */
    {"s ?a t; s ?b t; t !x s", "0 ?b 1; 0 !x 2; 1 !x 2; 2 ACCEPT 2", "?b !x"},
    /* An input that may be refused comes last. */
    {"s ?a t; s ?a u; t ?b v; s ?c w; w ?c t; v !x s", "0 !x 1; 1 ACCEPT 1", "?c ?c ?b !x"},
};

START_TEST(purposes_find_their_way)
{
  g_autoptr(EverestLts) model = model_from(WAYS[_i].model);
  g_autoptr(GError) error = NULL;
  g_autoptr(EverestPurposeTest) result = aim(model, WAYS[_i].purpose, FALSE, &error);
  assert_no_error(error);
  assert_strings(result->shortest, WAYS[_i].way);
  ck_assert_uint_eq(result->warnings->len, 0);
}
END_TEST

static const struct {
  const char *purpose, *test;
} TESTS[] = {
    {"0 !x 1; 1 ACCEPT 1", "0; 0 ?a 1; 1 !x pass; 1 !y 0; 1 delta fail"},
    {"0 !x 1; 0 !y 2; 1 ACCEPT 1; 2 REFUSE 2",
     "0; 0 ?a 1; 1 !x pass; 1 !y inconclusive; 1 delta fail"},
    {"0 ?a 1; 1 ACCEPT 1", "0; 0 ?a 1; 1 !x pass; 1 !y pass; 1 delta fail"},
};

START_TEST(a_test_case_retries_gives_up_and_always_observes)
{
  g_autoptr(EverestLts) model = model_from("s ?a t; t !x s; t !y s");
  g_autoptr(EverestPurposeTest) result = aim(model, TESTS[_i].purpose, FALSE, NULL);
  g_autofree char *text = model_text(result->test);
  ck_assert_str_eq(text, TESTS[_i].test);
}
END_TEST

static const struct {
  const char *purpose, *message;
} BAD[] = {
    {"0 coin 1", "has no ACCEPT"},
    {"0 coin 1; 2 ACCEPT 2", "has no ACCEPT"},
    {"0 coin 1; 1 REFUSE 1; 1 tea 2; 2 ACCEPT 2", "passes a REFUSE"},
    {"0 cofee 1; 1 ACCEPT 1", "“cofee” matches no label of the specification; the nearest is"},
    {"0 !coin 1; 1 ACCEPT 1", "matches no label"},
    {"0 .*e?x*y* 1; 1 ACCEPT 1", "matches no label"},
    {"0 .*|.* 1; 1 ACCEPT 1", "matches no label"},
    {"0 te 1; 1 ACCEPT 1", "matches no label"},
    {"0 a{30000}{30000} 1; 1 ACCEPT 1", "it is too large"},
    {"0 (tea 1; 1 ACCEPT 1", "nor a POSIX expression"},
    {"0 ?coffee 1; 1 !tea 2; 1 * 3; 2 ACCEPT 2", "after ?coin ?coffee, and then waits for !tea"},
    {"0 !tea 1; 0 * 2; 1 ACCEPT 1", "from the start the purpose waits for !tea"},
};

START_TEST(a_bad_purpose_is_explained)
{
  g_autoptr(EverestLts) model = model_from(MACHINE);
  g_autoptr(GError) error = NULL;
  ck_assert_ptr_null(aim(model, BAD[_i].purpose, FALSE, &error));
  assert_error_contains(error, BAD[_i].message);
  ck_assert_str_eq(everest_error_get_field(error), "purpose");
}
END_TEST

static const struct {
  const char *purpose, *test;
} HIDDEN_TESTS[] = {
    {"0 h(2) 1; 1 !x 2; 2 ACCEPT 2", "0; 0 ?b 1; 1 !x pass; 1 !y 0; 1 delta fail"},
    {"0 h(1) 1; 0 h(2) 3; 1 !x 2; 2 ACCEPT 2; 3 REFUSE 3",
     "0; 0 ?a 1; 1 !x pass; 1 !y fail; 1 delta fail"},
    {"0 h(1) 1; 1 delta 2; 2 ACCEPT 2",
     "0; 0 ?a 1; 1 !x 2; 1 !y fail; 1 delta fail; 2 !x fail; 2 !y fail; 2 delta pass"},
};

START_TEST(a_purpose_may_name_hidden_actions)
{
  const char *path = write_file("m.aut", "des (0,6,4)\n(0,?a,1)\n(0,?b,2)\n(1,h(1),3)\n(2,h(2),3)\n"
                                         "(2,!y,0)\n(3,!x,0)\n");
  g_autoptr(EverestLts) model =
      everest_model_load(path, &(EverestLabelOptions){.internal = (char *)"h"}, nullptr, nullptr);
  g_autoptr(GError) error = nullptr;
  g_autoptr(EverestPurposeTest) result = aim(model, HIDDEN_TESTS[_i].purpose, FALSE, &error);
  assert_no_error(error);
  g_autofree char *text = model_text(result->test);
  ck_assert_str_eq(text, HIDDEN_TESTS[_i].test);
  assert_contains((char *)result->warnings->pdata[0], "names hidden actions");
}
END_TEST

/* An infinite binary tree of ?a and ?b. Only a run of ?b ends in !x. */
typedef struct {
  EverestIds run; /* by state: the length of that run, or EVEREST_NONE */
} Tree;

enum {
  LABEL_A = 1,
  LABEL_B,
  LABEL_X,
  DEPTH = 40
};

static gboolean tree_successors(gpointer data, EverestStateId state, EverestEdgeVec *edges,
                                EverestBudget *, GError **)
{
  Tree *tree = data;
  guint32 run = tree->run.data[state];
  everest_vec_push(edges, everest_edge(run == DEPTH ? LABEL_X : LABEL_A, (guint32)tree->run.len));
  everest_vec_push(&tree->run, EVEREST_NONE);
  everest_vec_push(edges, everest_edge(LABEL_B, (guint32)tree->run.len));
  everest_vec_push(&tree->run, run == EVEREST_NONE ? run : run + 1);
  return TRUE;
}

static void tree_clear(gpointer tree)
{
  everest_vec_clear(&((Tree *)tree)->run);
}

START_TEST(a_deep_goal_in_an_infinite_model_is_found_but_none_is_undecided)
{
  static const EverestSourceClass CLASS = {.successors = tree_successors, .free = tree_clear};
  g_autoptr(EverestLts) labels = model_from("s ?a s; s ?b s; s !x s; s !y s");
  Tree tree = {0};
  everest_vec_push(&tree.run, 0);
  g_autoptr(EverestSource) source = everest_source_new(&CLASS, &tree, labels->alphabet);
  g_autoptr(GString) text = g_string_new(NULL);
  for (guint i = 0; i < DEPTH; i++)
    g_string_append_printf(text, "%u b %u; ", i, i + 1);
  g_string_append_printf(text, "%d x goal; goal ACCEPT goal", DEPTH);
  g_autoptr(EverestLts) deep = model_from(text->str);
  g_autoptr(EverestPurposeTest) result = everest_purpose_test(source, deep, FALSE, NULL, NULL);
  ck_assert_uint_eq(result->shortest->len, DEPTH + 1);

  g_autoptr(EverestLts) never = model_from("0 y 1; 1 ACCEPT 1");
  g_autoptr(EverestBudget) budget = everest_budget_new((EverestLimits){.seconds = 0.02}, NULL);
  g_autoptr(GError) error = NULL;
  ck_assert_ptr_null(everest_purpose_test(source, never, FALSE, budget, &error));
  ck_assert(everest_error_is_undecided(error));
}
END_TEST

/* The oracle's purpose: `first`, then `second`, and never `banned`. */
typedef struct {
  const EverestLts *automaton;
  EverestLabelId first, second, banned;
} Oracle;

enum {
  ACCEPTED = 2,
  REFUSED = 3
};

static guint32 purpose_after(const Oracle *oracle, guint32 stage, EverestLabelId label)
{
  if (label == oracle->banned)
    return REFUSED;
  return stage + (label == (stage ? oracle->second : oracle->first));
}

static gboolean leads_to_goal(const Oracle *oracle, EverestStateId start, guint32 start_stage)
{
  g_auto(EverestKeyTable) seen = {0};
  everest_key_table_add(&seen, everest_key(start, start_stage));
  for (gsize i = 0; i < seen.keys.len; i++) {
    guint32 stage = everest_key_low(seen.keys.data[i]);
    if (stage == ACCEPTED)
      return TRUE;
    if (stage != REFUSED)
      EVEREST_FOR_EDGES(edge,
                        everest_lts_edges(oracle->automaton, everest_key_high(seen.keys.data[i])))
        everest_key_table_add(&seen,
                              everest_key(edge->target, purpose_after(oracle, stage, edge->label)));
  }
  return FALSE;
}

static void assert_pass_is_always_reachable(const EverestLts *test)
{
  g_autofree guint8 *passes = g_new0(guint8, test->state_count);
  passes[everest_lts_find_state(test, "pass")] = TRUE;
  for (guint round = 0; round < test->state_count; round++)
    for (EverestStateId state = 0; state < test->state_count; state++)
      EVEREST_FOR_EDGES(edge, everest_lts_edges(test, state))
        passes[state] |= passes[edge->target];
  for (EverestStateId state = 0; state < test->state_count; state++)
    ck_assert(passes[state] || test->first[state] == test->first[state + 1]);
}

/* Walks the test beside the specification. `fail` comes exactly after an output that the
 * specification forbids, so no conforming implementation gets there. */
static gboolean is_right(const Oracle *oracle, const EverestLts *test, gboolean whole)
{
  const EverestAlphabet *alphabet = test->alphabet;
  g_auto(EverestKeyTable) seen = {0};
  everest_key_table_add(&seen, everest_key(test->initial, 0));
  gboolean right = TRUE;
  for (gsize i = 0; i < seen.keys.len && right; i++) {
    EverestEdges edges = everest_lts_edges(test, everest_key_high(seen.keys.data[i]));
    EverestEdges offered =
        everest_lts_edges(oracle->automaton, everest_key_low(seen.keys.data[i]) / 4);
    guint32 stage = everest_key_low(seen.keys.data[i]) % 4;
    gboolean sends =
        everest_edges_count(edges) == 1 && everest_alphabet_is_input(alphabet, edges.begin->label);
    for (EverestLabelId label = 1; label < alphabet->count; label++) {
      EverestStateId next = everest_edges_follow(edges, label);
      EverestStateId specified = everest_edges_follow(offered, label);
      guint32 after = stage == ACCEPTED ? stage : purpose_after(oracle, stage, label);
      gboolean useful = specified != EVEREST_NONE && leads_to_goal(oracle, specified, after);
      if (!sends)
        right &= (next != EVEREST_NONE) ==
                 (everest_alphabet_is_observation(alphabet, label) || (whole && useful));
      if (next == EVEREST_NONE)
        continue;
      right &= (next == everest_lts_find_state(test, "fail")) == (specified == EVEREST_NONE);
      if (specified == EVEREST_NONE)
        continue;
      right &= (next == everest_lts_find_state(test, "inconclusive")) == !useful;
      if (next == everest_lts_find_state(test, "pass"))
        right &= after == ACCEPTED;
      else if (useful)
        everest_key_table_add(&seen, everest_key(next, specified * 4 + after));
    }
  }
  return right;
}

/* Runs the test against the specification, and against those of some mutants that conform. Returns
 * how many of those there were. */
static guint assert_conforming_models_do_not_fail(const EverestLts *model, const EverestLts *test,
                                                  GRand *random)
{
  GPtrArray *tests = g_ptr_array_new_with_free_func((GDestroyNotify)everest_test_unref);
  g_ptr_array_add(tests, everest_test_new_for_graph(test, NULL));
  g_autoptr(EverestSuite) suite = everest_suite_new_graphs(tests);
  g_autoptr(EverestSpecification) specification = everest_specification_new(model);
  guint conforming = 0;
  for (guint changes = 0; changes < 4; changes++) {
    g_autoptr(EverestLts) mutant = mutated_model(random, model, changes);
    g_autoptr(EverestConformance) check = everest_conformance_check(
        specification, mutant, &(EverestCheckOptions){.tests = 1}, NULL, NULL);
    g_autoptr(EverestSuiteRun) run =
        everest_suite_run_on_model(suite, mutant, &(EverestRunOptions){0}, NULL);
    ck_assert(!check->conforms || run->verdict != EVEREST_VERDICT_FAIL);
    ck_assert(changes || run->verdict == EVEREST_VERDICT_PASS || run->refused_input);
    conforming += check->conforms && changes;
  }
  return conforming;
}

START_TEST(random_tests_are_sound_controllable_and_can_pass)
{
  g_autoptr(GRand) random = g_rand_new_with_seed(2);
  guint generated = 0;
  guint conforming = 0;
  for (guint round = 0; round < 1200; round++) {
    ModelShape shape = {EVEREST_MODEL_IOLTS, 2 + round % 7, 2, 2, 5, round % 3 * 12, 3, FALSE};
    g_autoptr(EverestLts) model = random_model(random, shape);
    g_autoptr(EverestLts) automaton = everest_lts_determinise(model, NULL, NULL);
    guint banned = (guint)g_rand_int_range(random, 0, 5);
    Oracle oracle = {automaton, 1 + (banned + g_rand_int_range(random, 1, 5)) % 5,
                     1 + (banned + g_rand_int_range(random, 1, 5)) % 5, 1 + banned};
    const EverestLabel *labels = model->alphabet->labels;
    g_autofree char *purpose = g_strdup_printf(
        "0 %s 1; 1 %s 2; 0 %s 3; 1 %s 3; 2 ACCEPT 2; 3 REFUSE 3", labels[oracle.first].name,
        labels[oracle.second].name, labels[oracle.banned].name, labels[oracle.banned].name);
    gboolean whole = round % 2 != 0;
    g_autoptr(EverestPurposeTest) result = aim(model, purpose, whole, NULL);
    ck_assert_int_eq(result != NULL, leads_to_goal(&oracle, 0, 0));
    if (!result)
      continue;
    generated++;
    assert_pass_is_always_reachable(result->test);
    conforming += assert_conforming_models_do_not_fail(model, result->test, random);
    if (!is_right(&oracle, result->test, whole))
      ck_abort_msg("%s\n%s\n%s", model_text(model), purpose, model_text(result->test));
  }
  ck_assert_uint_gt(generated, 400);
  ck_assert_uint_gt(conforming, 400);
}
END_TEST

void everest_add_tests(TCase *tests)
{
  tcase_add_loop_test(tests, a_purpose_may_name_hidden_actions, 0, G_N_ELEMENTS(HIDDEN_TESTS));
  tcase_add_loop_test(tests, purposes_find_their_way, 0, G_N_ELEMENTS(WAYS));
  tcase_add_loop_test(tests, a_test_case_retries_gives_up_and_always_observes, 0,
                      G_N_ELEMENTS(TESTS));
  tcase_add_loop_test(tests, a_bad_purpose_is_explained, 0, G_N_ELEMENTS(BAD));
  tcase_add_test(tests, a_deep_goal_in_an_infinite_model_is_found_but_none_is_undecided);
  tcase_add_test(tests, random_tests_are_sound_controllable_and_can_pass);
}
