/* Model differences on seeded random models. */
#include "model/builder.h"
#include "parser/load.h"
#include "support/models.h"
#include "support/support.h"
#include "verification/diff/alignment.h"
#include "verification/difference.h"
#include "verification/naive.h"

constexpr int INPUT_COUNT = 6;
constexpr int OUTPUT_COUNT = 4;
constexpr int MAX_STATE_COUNT = 120;

/* A cell with a negative output has no transition. The last input is free for added transitions. */
typedef struct {
  int state_count;
  struct {
    int output, target;
  } cells[MAX_STATE_COUNT][INPUT_COUNT + 1];
} MealyTable;

/* Copies of one submachine that differ in a single output, so that most states look alike. */
static MealyTable generate_table(GRand *random, int copy_count, int copy_size)
{
  MealyTable table = {.state_count = copy_count * copy_size};
  for (int state = 0; state < table.state_count; state++) {
    int offset = state % copy_size, base = state - offset;
    for (int input = 0; input < INPUT_COUNT; input++) {
      auto cell = &table.cells[state][input];
      cell->output =
          base ? table.cells[offset][input].output : g_rand_int_range(random, 0, OUTPUT_COUNT);
      cell->target =
          base ? base + table.cells[offset][input].target : g_rand_int_range(random, 0, copy_size);
    }
    table.cells[state][0].target = base + (offset + 1) % copy_size;
    table.cells[state][INPUT_COUNT].output = -1;
  }
  for (int copy = 0; copy < copy_count; copy++) {
    int last = (copy + 1) * copy_size - 1;
    table.cells[last][1].output = OUTPUT_COUNT + copy;
    table.cells[last][1].target = (last + 1) % table.state_count;
  }
  return table;
}

/* Makes the machine with its states in a random order, and named `prefix` and their index. */
static EverestLts *build_machine(GRand *random, const MealyTable *table, const char *prefix)
{
  int order[MAX_STATE_COUNT] = {};
  for (int i = 0; i < table->state_count; i++) {
    int j = g_rand_int_range(random, 0, i + 1);
    order[i] = order[j];
    order[j] = i;
  }
  g_autoptr(GString) dot = g_string_new("digraph {\n");
  for (int i = 0; i < table->state_count; i++)
    for (int input = 0; input <= INPUT_COUNT; input++) {
      auto cell = &table->cells[order[i]][input];
      if (cell->output >= 0)
        g_string_append_printf(dot, "%s%d -> %s%d [label=\"i%d/o%d\"]\n", prefix, order[i], prefix,
                               cell->target, input, cell->output);
    }
  g_string_append_printf(dot, "__start0 -> %s0\n}\n", prefix);
  g_autoptr(GError) error = nullptr;
  EverestLts *lts = everest_model_load(write_file("machine.dot", dot->str),
                                       &(EverestLabelOptions){}, nullptr, &error);
  assert_no_error(error);
  return lts;
}

static int compare_strings(const void *a, const void *b)
{
  return strcmp(*(char *const *)a, *(char *const *)b);
}

static char *join_sorted(GPtrArray *strings)
{
  g_ptr_array_sort(strings, compare_strings);
  return everest_strings_join(strings, "; ");
}

static EverestDifference *compute_difference(const EverestLts *a, const EverestLts *b,
                                             EverestDiffOptions options)
{
  g_autoptr(GError) error = nullptr;
  EverestDifference *difference = everest_difference_compute(a, b, options, nullptr, &error);
  assert_no_error(error);
  return difference;
}

/* Changes one transition in each of `count` states, and returns the changes as "kind state input".
 */
static GPtrArray *plant_changes(GRand *random, MealyTable *table, int count)
{
  GPtrArray *changes = everest_strings_new();
  int stride = table->state_count / count;
  for (int i = 0; i < count; i++) {
    int state = i * stride + g_rand_int_range(random, 0, stride);
    int kind = g_rand_int_range(random, 0, EVEREST_CHANGE_KIND_COUNT);
    int input =
        kind == EVEREST_CHANGE_ADDED ? INPUT_COUNT : g_rand_int_range(random, 0, INPUT_COUNT);
    auto cell = &table->cells[state][input];
    if (kind == EVEREST_CHANGE_TARGET)
      cell->target =
          (cell->target + g_rand_int_range(random, 1, table->state_count)) % table->state_count;
    else
      cell->output = kind == EVEREST_CHANGE_REMOVED ? -1 : cell->output + 1;
    everest_strings_add(changes, "%d s%d ?i%d", kind, state, input);
  }
  return changes;
}

START_TEST(planted_changes_are_found_exactly)
{
  g_autoptr(GRand) random = g_rand_new_with_seed((guint32)_i);
  MealyTable table = generate_table(random, 1 + _i % 6, 20);
  g_autoptr(EverestLts) a = build_machine(random, &table, "s");
  g_autoptr(GPtrArray) expected = plant_changes(random, &table, 10 - _i % 10);
  g_autoptr(EverestLts) b = build_machine(random, &table, "q");
  g_autoptr(EverestDifference) difference = compute_difference(a, b, (EverestDiffOptions){});
  g_autoptr(GPtrArray) actual = everest_strings_new();
  for (guint i = 0; i < difference->changes->len; i++) {
    const EverestChange *change = difference->changes->pdata[i];
    ck_assert_str_eq(change->states[0] + 1, change->states[1] + 1);
    everest_strings_add(actual, "%d %s %s", change->kind, change->states[0], change->input);
  }
  g_autofree char *actual_text = join_sorted(actual);
  g_autofree char *expected_text = join_sorted(expected);
  ck_assert_str_eq(actual_text, expected_text);
}
END_TEST

/* Returns a copy whose states have other numbers. */
static EverestLts *shuffle_states(GRand *random, const EverestLts *lts)
{
  g_autofree guint32 *ids = g_new0(guint32, lts->state_count);
  for (guint32 i = 0; i < lts->state_count; i++) {
    guint32 j = (guint32)g_rand_int_range(random, 0, (int)i + 1);
    ids[i] = ids[j];
    ids[j] = i;
  }
  g_auto(EverestBuilder) builder = {.state_count = lts->state_count};
  for (guint32 state = 0; state < lts->state_count; state++)
    EVEREST_FOR_EDGES(edge, everest_lts_edges(lts, state))
      everest_builder_add(&builder, ids[state], edge->label, ids[edge->target]);
  return everest_builder_finish(&builder, lts->alphabet, nullptr, ids[lts->initial]);
}

/* Returns the name in B of the state `name` of A, or a name that B lacks. */
static char *translate_name(const EverestDifference *difference, const char *name)
{
  const EverestAlignment *alignment = difference->alignment;
  guint32 partner =
      alignment->matching.partners[0][everest_lts_find_state(difference->models[0], name)];
  return partner == EVEREST_NONE ? g_strconcat("unmatched ", name, nullptr)
                                 : everest_lts_state_name(difference->models[1], partner);
}

static char *format_transition(const EverestDifference *difference, int side, const char *source,
                               const char *label, const char *target)
{
  g_autofree char *source_in_b = side ? g_strdup(source) : translate_name(difference, source);
  g_autofree char *target_in_b = side ? g_strdup(target) : translate_name(difference, target);
  return g_strjoin(" ", source_in_b, label, target_in_b, nullptr);
}

static GPtrArray *list_transitions(const EverestDifference *difference, int side)
{
  const EverestLts *lts = difference->models[side];
  GPtrArray *transitions = everest_strings_new();
  for (guint32 state = 0; state < lts->state_count; state++)
    EVEREST_FOR_EDGES(edge, everest_lts_edges(lts, state)) {
      g_autofree char *source = everest_lts_state_name(lts, state);
      g_autofree char *target = everest_lts_state_name(lts, edge->target);
      g_ptr_array_add(transitions,
                      format_transition(difference, side, source,
                                        everest_alphabet_text(lts->alphabet, edge->label), target));
    }
  return transitions;
}

/* Returns the transitions of A after the changes, in B's names. The models have no pairs. */
static GPtrArray *apply_changes(const EverestDifference *difference)
{
  GPtrArray *transitions = list_transitions(difference, 0);
  for (guint i = 0; i < difference->changes->len; i++) {
    const EverestChange *change = difference->changes->pdata[i];
    for (int side = 0; side < 2; side++) {
      if (!change->targets[side])
        continue;
      g_autofree char *transition = format_transition(
          difference, side, change->states[side],
          change->input ? change->input : change->outputs[side], change->targets[side]);
      guint index = 0;
      if (side == 1)
        g_ptr_array_add(transitions, g_steal_pointer(&transition));
      else if (g_ptr_array_find_with_equal_func(transitions, transition, g_str_equal, &index))
        g_ptr_array_remove_index(transitions, index);
      else
        ck_abort_msg("A lacks the changed transition %s", transition);
    }
  }
  return transitions;
}

/* Returns the fewest visible labels on a path to `goal`, by relaxation; or EVEREST_NONE. */
static guint32 compute_naive_distance(const EverestLts *lts, EverestStateId goal)
{
  g_autofree guint32 *distances = everest_new_unset(lts->state_count);
  distances[lts->initial] = 0;
  for (guint32 round = 0; round < lts->state_count; round++)
    for (guint32 state = 0; state < lts->state_count; state++)
      EVEREST_FOR_EDGES(edge, everest_lts_edges(lts, state))
        if (distances[state] != EVEREST_NONE)
          distances[edge->target] =
              MIN(distances[edge->target], distances[state] + (edge->label != EVEREST_TAU));
  return distances[goal];
}

static bool has_shortest_trace(const EverestDifference *difference, const EverestChange *change)
{
  const EverestLts *lts = difference->models[change->trace_side];
  EverestStateId state = everest_lts_find_state(lts, change->states[change->trace_side]);
  if (!change->trace)
    return compute_naive_distance(lts, state) == EVEREST_NONE;
  g_auto(EverestPath) path = {};
  guint followed = 0;
  return everest_path_find(lts, change->trace, (EverestPathGoal){nullptr, state}, &path, &followed,
                           nullptr, nullptr) &&
         followed == change->trace->len && everest_vec_last(&path.states) == state &&
         followed == compute_naive_distance(lts, state);
}

static bool includes_naively(const EverestLts *specification, const EverestLts *implementation)
{
  g_auto(NaiveVerdict) verdict =
      naive_check(specification, implementation,
                  &(EverestCheckOptions){.relation = EVEREST_RELATION_LANGUAGE, .tests = 1});
  return verdict.conforms;
}

static bool has_trace(const EverestLts *lts, const GPtrArray *trace)
{
  g_autoptr(EverestWalker) walker = everest_walker_new(lts);
  guint followed = 0;
  return everest_walker_follow(walker, trace, trace->len, &followed, nullptr, nullptr) &&
         followed == trace->len;
}

static const char *find_defect(const EverestDifference *difference)
{
  EverestLts *const *models = difference->models;
  if (!!difference->is_equivalent !=
      (includes_naively(models[0], models[1]) && includes_naively(models[1], models[0])))
    return "equivalence";
  for (guint i = 0; i < difference->exclusive_traces->len; i++) {
    const EverestExclusiveTrace *exclusive = difference->exclusive_traces->pdata[i];
    g_autoptr(GPtrArray) prefix =
        everest_strings_prefix(exclusive->trace, exclusive->trace->len - 1);
    if (!has_trace(models[exclusive->side], exclusive->trace) ||
        has_trace(models[!exclusive->side], exclusive->trace) ||
        !has_trace(models[!exclusive->side], prefix))
      return "exclusive trace";
  }
  if (difference->mode != EVEREST_DIFF_MATCHED)
    return difference->changes->len ? "list of changes" : nullptr;
  for (guint i = 0; i < difference->changes->len; i++)
    if (!has_shortest_trace(difference, difference->changes->pdata[i]))
      return "trace of a change";
  g_autoptr(GPtrArray) actual = apply_changes(difference);
  g_autoptr(GPtrArray) expected = list_transitions(difference, 1);
  g_autofree char *actual_text = join_sorted(actual);
  g_autofree char *expected_text = join_sorted(expected);
  return g_str_equal(actual_text, expected_text) ? nullptr : "result of the changes";
}

START_TEST(random_models_agree_with_the_definitions)
{
  g_autoptr(GRand) random = g_rand_new_with_seed((guint32)_i);
  guint equivalent_count = 0;
  for (guint trial = 0; trial < 400; trial++) {
    ModelShape shape = {_i ? EVEREST_MODEL_LTS : EVEREST_MODEL_IOLTS,
                        1 + trial % 9,
                        2,
                        2,
                        3,
                        .tau_percent = trial % 2 * 20};
    guint change_count = trial % 5;
    g_autoptr(EverestLts) a = random_model(random, shape);
    g_autoptr(EverestLts) changed =
        change_count == 4 ? random_model(random, shape) : mutated_model(random, a, change_count);
    g_autoptr(EverestLts) b = shuffle_states(random, changed);
    g_autoptr(EverestDifference) difference =
        compute_difference(a, b, (EverestDiffOptions){.max_transition_count = trial % 7 == 0});
    const char *defect = find_defect(difference);
    if (!defect && change_count < 4 && difference->change_count > 2 * change_count)
      defect = "number of changes";
    if (defect)
      ck_abort_msg("wrong %s for\n%s\n%s", defect, model_text(a), model_text(b));
    equivalent_count += difference->is_equivalent && difference->change_count;
  }
  ck_assert_uint_gt(equivalent_count, 10);
}
END_TEST

/* Three symbols are chosen at once and consumed one by one, so the symmetric choices are
 * correlated.
 */
START_TEST(a_symmetric_model_has_no_changes_from_its_copy)
{
  g_autoptr(GString) text = g_string_new("root tau root");
  for (int word = 0; word < 27; word++)
    g_string_append_printf(text, "; root tau w%d; w%d a x%d; x%d b last%d; x%d c first%d", word,
                           word, word, word, word % 9, word, word / 3);
  g_autoptr(EverestLts) a = model_from(text->str);
  g_autoptr(GRand) random = g_rand_new_with_seed((guint32)_i);
  g_autoptr(EverestLts) b = shuffle_states(random, a);
  g_autoptr(EverestDifference) difference = compute_difference(a, b, (EverestDiffOptions){});
  ck_assert_uint_eq(difference->change_count, 0);
}
END_TEST

START_TEST(a_cancelled_budget_gives_no_result)
{
  g_autoptr(EverestLts) model = model_from("s ?a s");
  g_autoptr(EverestBudget) budget = everest_budget_new((EverestLimits){}, nullptr);
  everest_budget_cancel(budget);
  g_autoptr(GError) error = nullptr;
  ck_assert_ptr_null(
      everest_difference_compute(model, model, (EverestDiffOptions){}, budget, &error));
  ck_assert(everest_error_is_undecided(error));
}
END_TEST

void everest_add_tests(TCase *tests)
{
  tcase_add_loop_test(tests, planted_changes_are_found_exactly, 0, 24);
  tcase_add_loop_test(tests, random_models_agree_with_the_definitions, 0, 2);
  tcase_add_loop_test(tests, a_symmetric_model_has_no_changes_from_its_copy, 0, 3);
  tcase_add_test(tests, a_cancelled_budget_gives_no_result);
}
