/* Known faults and minimum coverage, against naive checks of seeded random models. */
#include "automata/suspension.h"
#include "execution/gates/known-faults.h"
#include "jobs/run.h"
#include "support/models.h"
#include "support/support.h"
#include "verification/conformance.h"

constexpr ModelShape SHAPE = {
    .states = 4, .inputs = 2, .outputs = 2, .max_degree = 3, .tau_percent = 15};
constexpr guint NAIVE_DEPTH = 5;

static EverestRunResult *run_suite(const EverestSuite *suite, const EverestLts *model,
                                   guint64 test_count, EverestGateOptions gates)
{
  const EverestRunRequest request = {
      .suite = suite,
      .implementations = &(EverestModelInput){"model", model},
      .implementation_count = 1,
      .labels = &(EverestLabelOptions){},
      .options = {.selection.tests = test_count, .allow_refusals = true},
      .gates = gates};
  return everest_run(&request, nullptr, nullptr);
}

static const EverestRunRow *get_row(const EverestRunResult *result)
{
  return result->rows->pdata[0];
}

/* Appends a line for each faulty trace of the two suspension automata, up to NAIVE_DEPTH. */
static void list_faults(const EverestLts *specification, EverestStateId specification_state,
                        const EverestLts *model, EverestStateId model_state, GPtrArray *trace,
                        GPtrArray *lines)
{
  EVEREST_FOR_EDGES(edge, everest_lts_edges(model, model_state)) {
    const char *label = everest_alphabet_text(model->alphabet, edge->label);
    EverestStateId next =
        everest_edges_follow(everest_lts_edges(specification, specification_state),
                             everest_alphabet_find(specification->alphabet, label));
    if (next == EVEREST_NONE && *label != '?') {
      g_autoptr(GPtrArray) observed = words(label);
      g_ptr_array_add(lines,
                      everest_known_fault_format(
                          &(EverestCounterexample){.trace = trace, .observed = observed}, false));
    } else if (next != EVEREST_NONE && trace->len < NAIVE_DEPTH) {
      g_ptr_array_add(trace, (char *)label);
      list_faults(specification, next, model, edge->target, trace, lines);
      g_ptr_array_remove_index(trace, trace->len - 1);
    }
  }
}

static void write_lines(const char *path, GPtrArray *lines)
{
  g_autofree char *text = everest_known_faults_format(lines);
  write_file(path, text);
}

/* Each written fault is needed, and together they stand for every faulty trace. */
static void check_written_faults(const EverestSuite *suite, const EverestLts *model,
                                 guint64 test_count)
{
  g_autofree char *text = read_file("all.jsonl");
  g_autoptr(GPtrArray) faults = everest_known_faults_parse("all.jsonl", text, nullptr, nullptr);
  g_autoptr(EverestRunResult) accepted =
      run_suite(suite, model, test_count, (EverestGateOptions){.known_faults_path = "all.jsonl"});
  ck_assert_uint_eq(get_row(accepted)->run->counts[EVEREST_VERDICT_FAIL], 0);
  ck_assert(!everest_run_row_is_complete(get_row(accepted)));
  ck_assert_uint_eq(everest_known_faults_count(get_row(accepted)->gates.known_faults,
                                               EVEREST_KNOWN_FAULT_RECURRED),
                    faults->len);
  for (guint omitted = 0; faults->len > 1 && omitted < MIN(faults->len, 3); omitted++) {
    g_autoptr(GPtrArray) lines = g_ptr_array_new();
    for (guint i = 0; i < faults->len; i++)
      if (i != omitted)
        g_ptr_array_add(lines, ((EverestKnownFault *)faults->pdata[i])->text);
    write_lines("part.jsonl", lines);
    g_autoptr(EverestRunResult) result = run_suite(
        suite, model, test_count, (EverestGateOptions){.known_faults_path = "part.jsonl"});
    ck_assert_int_eq(get_row(result)->run->verdict, EVEREST_VERDICT_FAIL);
  }

  g_autoptr(EverestLts) expected = everest_lts_determinise(suite->specification, nullptr, nullptr);
  g_autoptr(EverestLts) actual = everest_lts_determinise(model, nullptr, nullptr);
  g_autoptr(GPtrArray) trace = g_ptr_array_new();
  g_autoptr(GPtrArray) lines = everest_strings_new();
  list_faults(expected, 0, actual, 0, trace, lines);
  write_lines("naive.jsonl", lines);
  g_autoptr(EverestRunResult) naive =
      run_suite(suite, model, test_count,
                (EverestGateOptions){.known_faults_path = "naive.jsonl",
                                     .known_faults_output_path = "rest.jsonl"});
  const EverestGateResult *gates = &get_row(naive)->gates;
  ck_assert_uint_eq(everest_known_faults_count(gates->known_faults, EVEREST_KNOWN_FAULT_RECURRED),
                    lines->len);
  guint deep_count = 0;
  for (guint i = 0; i < faults->len; i++)
    deep_count += ((EverestKnownFault *)faults->pdata[i])->trace->len > NAIVE_DEPTH;
  ck_assert_uint_le(gates->new_faults->len, deep_count);
}

START_TEST(written_faults_are_exactly_those_of_the_model)
{
  g_autoptr(GRand) random = g_rand_new_with_seed(19);
  guint64 test_count = _i ? 20 : 0;
  guint faulty_count = 0;
  for (guint round = 0; round < 40; round++) {
    g_autoptr(EverestLts) specification = random_model(random, SHAPE);
    g_autoptr(EverestLts) model = mutated_model(random, specification, 3);
    g_autoptr(EverestSuite) suite =
        everest_suite_new_multigraph(specification, model->state_count, nullptr, nullptr);
    g_autoptr(EverestRunResult) plain = run_suite(suite, model, test_count, (EverestGateOptions){});
    if (!plain)
      continue;
    g_autoptr(EverestRunResult) written = run_suite(
        suite, model, test_count, (EverestGateOptions){.known_faults_output_path = "all.jsonl"});
    ck_assert_int_eq(get_row(written)->run->verdict, get_row(plain)->run->verdict);
    if (get_row(plain)->run->verdict != EVEREST_VERDICT_FAIL)
      continue;
    faulty_count++;
    check_written_faults(suite, model, test_count);
  }
  ck_assert_uint_gt(faulty_count, 10);
}
END_TEST

static const struct {
  double min_coverage;
  guint64 covered_count, transition_count;
  bool is_reached;
} MINIMUMS[] = {
    {75, 3, 4, true},  {75.1, 3, 4, false},     {100, 999999999, 1000000000, false},
    {100, 0, 0, true}, {28.1, 281, 1000, true}, {66.67, 2, 3, false},
};

START_TEST(the_minimum_is_compared_without_rounding)
{
  EverestRunFacts facts = {.pass_count = 1,
                           .min_coverage = MINIMUMS[_i].min_coverage,
                           .covered_count = MINIMUMS[_i].covered_count,
                           .transition_count = MINIMUMS[_i].transition_count,
                           .has_transition_count = true};
  ck_assert_int_eq(everest_judge_run(facts).verdict,
                   MINIMUMS[_i].is_reached ? EVEREST_VERDICT_PASS : EVEREST_VERDICT_INCONCLUSIVE);
  facts.has_transition_count = false;
  ck_assert_int_eq(everest_judge_run(facts).verdict, EVEREST_VERDICT_INCONCLUSIVE);
  facts.fail_count = 1;
  ck_assert_int_eq(everest_judge_run(facts).verdict, EVEREST_VERDICT_FAIL);
}
END_TEST

#define HEADER "{\"everest_known_faults\": 1}\n"
static const char *const INVALID_FILES[][2] = {
    {"", "not a file of known faults"},
    {"{\"trace\": [], \"observed\": []}\n", "k:1: this is not a file"},
    {"\n{\"everest_known_faults\": 2}\n", "k:2: this file of known faults has version 2"},
    {HEADER "<<<<<<< HEAD\n", "k:2: this line is not a fault"},
    {HEADER "{\"trace\": [\"?a\"]}\n", "k:2: this line is not a fault"},
    {HEADER "{\"trace\": [], \"observed\": [\"!x\", \"!y\"]}\n", "k:2: this line is not a fault"},
    {HEADER "\n{\"trace\": [\"a\"], \"observed\": []}\n", "k:3: “a” is not a label"},
    {HEADER "{\"trace\": [], \"observed\": [\"?a\"]}\n", "k:2: “?a” is not an observation"},
};

START_TEST(an_invalid_file_names_its_line)
{
  g_autoptr(GError) error = nullptr;
  ck_assert_ptr_null(everest_known_faults_parse("k", INVALID_FILES[_i][0], nullptr, &error));
  assert_error_contains(error, INVALID_FILES[_i][1]);
}
END_TEST

void everest_add_tests(TCase *tests)
{
  tcase_add_loop_test(tests, written_faults_are_exactly_those_of_the_model, 0, 2);
  tcase_add_loop_test(tests, the_minimum_is_compared_without_rounding, 0, G_N_ELEMENTS(MINIMUMS));
  tcase_add_loop_test(tests, an_invalid_file_names_its_line, 0, G_N_ELEMENTS(INVALID_FILES));
}
