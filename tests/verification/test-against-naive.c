/* Every relation and every strategy, against the definitions, on seeded random models. */
#include "support/models.h"
#include "support/support.h"
#include "verification/naive.h"
#include "verification/strategy.h"

enum {
  PAIRS_FOR_EACH_RELATION = 1000,
};

static const struct {
  EverestModelType type;
  EverestCheckOptions options;
} RELATIONS[] = {
    {EVEREST_MODEL_IOLTS, {.relation = EVEREST_RELATION_IOCO}},
    {EVEREST_MODEL_IOLTS, {.relation = EVEREST_RELATION_UIOCO}},
    {EVEREST_MODEL_IOLTS, {.relation = EVEREST_RELATION_IOCO, .input_enable = TRUE}},
    {EVEREST_MODEL_IOLTS, {.relation = EVEREST_RELATION_UIOCO, .input_enable = TRUE}},
    {EVEREST_MODEL_IOLTS, {.relation = EVEREST_RELATION_LANGUAGE}},
    {EVEREST_MODEL_LTS, {.relation = EVEREST_RELATION_LANGUAGE}},
    {EVEREST_MODEL_IOLTS, {.relation = EVEREST_RELATION_LANGUAGE, .desirable = ".*a.x"}},
    {EVEREST_MODEL_IOLTS, {.relation = EVEREST_RELATION_LANGUAGE, .undesirable = ".*δa+x"}},
    {EVEREST_MODEL_LTS,
     {.relation = EVEREST_RELATION_LANGUAGE, .desirable = "~(.*xx.*)", .undesirable = "(ax)+x"}},
    {EVEREST_MODEL_IOLTS,
     {.relation = EVEREST_RELATION_LANGUAGE, .desirable = "(a|δ)*x", .undesirable = "(xa)*"}},
};

typedef struct {
  const EverestLts *specification, *implementation;
  EverestCheckOptions options;
  EverestStrategy strategy;
  char *text; /* for messages */
} Trial;

static char *describe(const EverestTestCase *test, gboolean trace_only)
{
  g_autofree char *trace = everest_strings_join(test->trace, " ");
  g_autofree char *allowed = everest_strings_join(test->allowed, " ");
  g_autofree char *observed = everest_strings_join(test->observed, " ");
  return trace_only || test->kind != EVEREST_FAULT_OUTPUT
             ? g_steal_pointer(&trace)
             : g_strjoin("|", trace, allowed, observed, NULL);
}

/* Check's assertions each write to a pipe, which would take most of the time here. */
static void expect(const Trial *trial, const char *what, const char *actual, const char *expected)
{
  if (g_strcmp0(actual, expected) != 0)
    ck_abort_msg("%s is “%s”, not “%s”, by strategy %d on\n%s", what, actual, expected,
                 trial->strategy, trial->text);
}

static const char *truth(gboolean value)
{
  return value ? "true" : "false";
}

static void expect_tests(const Trial *trial, const GPtrArray *tests, const GPtrArray *expected)
{
  /* Reducing may drop later cases that differ only by an unobservable δ. */
  gboolean exact =
      trial->strategy == EVEREST_STRATEGY_PLAIN ||
      trial->specification->alphabet->type == EVEREST_MODEL_LTS ||
      (trial->options.distinct && trial->options.relation != EVEREST_RELATION_LANGUAGE);
  if (exact)
    expect(trial, "the count", truth(tests->len == MIN(expected->len, trial->options.tests)),
           "true");
  g_autoptr(EverestLts) checked = everest_implementation_as_checked(
      trial->specification, trial->implementation, &trial->options, NULL, NULL);
  for (guint i = 0; i < tests->len; i++) {
    const EverestTestCase *test = tests->pdata[i];
    g_autofree char *text = describe(test, trial->options.distinct);
    if (exact || i == 0)
      expect(trial, "a test case", text, expected->pdata[i]);
    gboolean replays =
        naive_path_replays(trial->specification, &test->specification_path, test->trace,
                           test->agreed) &&
        naive_path_replays(checked, &test->implementation_path, test->trace, test->trace->len);
    expect(trial, "replaying", truth(replays), "true");
  }
}

static void run_trial(const Trial *trial, const NaiveVerdict *naive)
{
  g_autoptr(GError) error = NULL;
  g_autoptr(EverestSpecification) specification = everest_specification_new(trial->specification);
  g_autoptr(EverestConformance) result = everest_conformance_check_from(
      trial->strategy, specification, trial->implementation, &trial->options, NULL, &error);
  expect(trial, "the error", error ? error->message : NULL, NULL);
  expect(trial, "conforming", truth(result->conforms), truth(naive->conforms));
  expect_tests(trial, result->tests, trial->options.distinct ? naive->distinct : naive->tests);
  g_autofree char *before =
      result->refused_input ? everest_strings_join(result->refused_after, " ") : NULL;
  g_autofree char *refusal = before ? g_strjoin("|", before, result->refused_input, NULL) : NULL;
  expect(trial, "the refusal", refusal, naive->conforms ? naive->refusal : NULL);
}

static ModelShape random_shape(GRand *random, EverestModelType type)
{
  gboolean deterministic = g_rand_int_range(random, 0, 5) == 0;
  return (ModelShape){
      .type = type,
      .states = (guint)g_rand_int_range(random, 1, 8),
      .inputs = (guint)g_rand_int_range(random, 1, 3),
      .outputs = (guint)g_rand_int_range(random, 1, 3),
      .max_degree = (guint)g_rand_int_range(random, 2, 6),
      .tau_percent = deterministic ? 0 : 15 * (guint)g_rand_int_range(random, 0, 4),
      .delta_percent = g_rand_int_range(random, 0, 4) ? 0 : 10,
      .deterministic = deterministic,
  };
}

START_TEST(agrees_with_the_definitions)
{
  g_autoptr(GRand) random = g_rand_new_with_seed((guint32)_i);
  guint conforming = 0;
  for (int pair = 0; pair < PAIRS_FOR_EACH_RELATION; pair++) {
    g_autoptr(EverestLts) s = random_model(random, random_shape(random, RELATIONS[_i].type));
    g_autoptr(EverestLts) i = pair % 4
                                  ? mutated_model(random, s, (guint)pair % 4)
                                  : random_model(random, random_shape(random, RELATIONS[_i].type));
    g_autofree char *s_text = model_text(s);
    g_autofree char *i_text = model_text(i);
    g_autofree char *text = g_strjoin("\n", s_text, i_text, NULL);
    Trial trial = {s, i, RELATIONS[_i].options, EVEREST_STRATEGY_PLAIN, text};
    trial.options.tests = 1 + (guint)pair % 7;
    trial.options.allow_refusals = true;
    g_auto(NaiveVerdict) naive = naive_check(s, i, &trial.options);
    conforming += (guint)naive.conforms;
    for (; trial.strategy <= EVEREST_STRATEGY_REDUCED; trial.strategy++)
      for (trial.options.distinct = 0; trial.options.distinct < 2; trial.options.distinct++)
        run_trial(&trial, &naive);
  }
  /* The last relation's F holds the empty word, which is always a fault. */
  ck_assert(conforming < PAIRS_FOR_EACH_RELATION * 19 / 20);
  ck_assert(conforming > PAIRS_FOR_EACH_RELATION / 10 || _i == G_N_ELEMENTS(RELATIONS) - 1);
}
END_TEST

START_TEST(the_three_way_verdict_agrees_with_the_definitions)
{
  g_autoptr(GRand) random = g_rand_new_with_seed(40 + (guint32)_i);
  const EverestCheckOptions *options = &RELATIONS[_i].options;
  guint inconclusive_count = 0, harmless_count = 0;
  for (guint pair = 0; pair < 2 * PAIRS_FOR_EACH_RELATION; pair++) {
    g_autoptr(EverestLts) s = random_model(random, random_shape(random, EVEREST_MODEL_IOLTS));
    g_autoptr(EverestLts) i = pair % 4 ? mutated_model(random, s, pair % 4) : everest_lts_ref(s);
    g_autofree char *s_text = model_text(s);
    g_autofree char *i_text = model_text(i);
    g_autofree char *text = g_strjoin("\n", s_text, i_text, nullptr);
    Trial trial = {s, i, {.relation = options->relation, .tests = 1}, .text = text};
    g_auto(NaiveVerdict) as_written = naive_check(s, i, &trial.options);
    g_auto(NaiveVerdict) enabled =
        naive_check(s, i,
                    &(EverestCheckOptions){
                        .relation = EVEREST_RELATION_UIOCO, .tests = 1, .input_enable = true});
    bool is_inconclusive = as_written.conforms && !enabled.conforms;
    inconclusive_count += is_inconclusive;
    harmless_count += as_written.refusal && as_written.conforms && enabled.conforms;
    if (i == s)
      expect(&trial, "reflexivity", truth(as_written.conforms && enabled.conforms), "true");
    for (; trial.strategy <= EVEREST_STRATEGY_REDUCED; trial.strategy++) {
      g_autoptr(EverestSpecification) specification = everest_specification_new(s);
      g_autoptr(EverestConformance) result = everest_conformance_check_from(
          trial.strategy, specification, i, &trial.options, nullptr, nullptr);
      expect(&trial, "conforming", truth(result->conforms), truth(as_written.conforms));
      expect(&trial, "inconclusive", truth(result->if_ignored != nullptr), truth(is_inconclusive));
      if (is_inconclusive)
        expect(&trial, "naming an input", truth(result->refused_input != nullptr), "true");
    }
  }
  ck_assert_uint_gt(MIN(inconclusive_count, harmless_count), 15);
}
END_TEST

void everest_add_tests(TCase *tests)
{
  tcase_add_loop_test(tests, the_three_way_verdict_agrees_with_the_definitions, 0, 2);
  tcase_add_loop_test(tests, agrees_with_the_definitions, 0, G_N_ELEMENTS(RELATIONS));
}
