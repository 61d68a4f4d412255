/* The reduced search against the simple one, on seeded random programs. */
#include "concolic/programs.h"

enum {
  MOST_SIMPLE_EXECUTIONS = 400,
};

typedef struct {
  GHashTable *classes;
  guint executions;
  EverestBudget *budget;
} Census;

/* Branches that hang on no input follow from the messages and the other branches. */
static void note_class(const EverestSystem *system, gpointer data)
{
  Census *census = data;
  GString *class = g_string_new(NULL);
  for (guint32 process = 0; process < system->program->processes.len; process++) {
    for (gsize i = 0; i < system->steps.len; i++) {
      const EverestMacroStep *step = &system->steps.data[i];
      if (step->process != process)
        continue;
      if (step->message != EVEREST_NONE)
        g_string_append_printf(class, " %u#%u", system->messages.data[step->message].sender,
                               system->messages.data[step->message].number);
      gsize end = i + 1 < system->steps.len ? step[1].mark.assertion_count
                                            : system->condition.decisions.len;
      for (gsize decision = step->mark.assertion_count; decision < end; decision++)
        g_string_append_c(class, system->condition.decisions.data[decision].holds ? 'T' : 'F');
    }
    g_string_append_c(class, ';');
  }
  g_hash_table_add(census->classes, g_string_free(class, FALSE));
  if (++census->executions > MOST_SIMPLE_EXECUTIONS)
    everest_budget_cancel(census->budget);
}

static EverestMpilFindings *run(const EverestMpil *program, EverestMpilOptions options,
                                EverestSolver *solver, GHashTable *classes)
{
  g_autoptr(EverestBudget) budget = everest_budget_new((EverestLimits){.bytes = G_MAXINT64}, NULL);
  Census census = {classes, .budget = budget};
  options.observe = classes ? note_class : NULL;
  options.observer_data = &census;
  g_autoptr(GError) error = NULL;
  EverestMpilFindings *findings = everest_mpil_search(program, &options, solver, budget, &error);
  assert_no_error(error);
  return findings;
}

static void check_first_fault(const EverestMpil *program, EverestMpilOptions options,
                              EverestSolver *solver, GHashTable *all_faults)
{
  options.keep_going = FALSE;
  g_autoptr(EverestMpilFindings) first = run(program, options, solver, NULL);
  ck_assert_uint_eq(first->faults->len, 1);
  guint count = g_hash_table_size(all_faults);
  add_faults(all_faults, first);
  ck_assert_uint_eq(g_hash_table_size(all_faults), count);
  assert_replays(first, program);
}

/* Returns the number of classes; 0 for a program that is too large for the simple search. */
static guint compare(const EverestMpil *program, EverestMpilOptions options, EverestSolver *solver)
{
  g_autoptr(GHashTable) classes = string_set_new(), expected = string_set_new();
  g_autoptr(EverestMpilFindings) reduced = run(program, options, solver, classes);
  if (reduced->stopped)
    return 0;
  ck_assert_uint_eq(reduced->executions, g_hash_table_size(classes));
  assert_replays(reduced, program);
  EverestMpilOptions simple_options = options;
  simple_options.algorithm = EVEREST_ALGORITHM_SIMPLE;
  g_autoptr(EverestMpilFindings) simple = run(program, simple_options, solver, expected);
  if (simple->stopped || simple->cut >= EVEREST_MPIL_MAX_CUT ||
      reduced->cut >= EVEREST_MPIL_MAX_CUT)
    return 0;

  ck_assert(reduced->exhaustive == simple->exhaustive && reduced->exhaustive == !reduced->cut);
  assert_same_set(classes, expected, program, "classes");
  g_autoptr(GHashTable) faults = string_set_new(), expected_faults = string_set_new();
  add_faults(faults, reduced);
  add_faults(expected_faults, simple);
  assert_same_set(faults, expected_faults, program, "faults");
  ck_assert_uint_eq(reduced->coverage.branches_reached, simple->coverage.branches_reached);
  ck_assert_mem_eq(reduced->coverage.lines.data, simple->coverage.lines.data,
                   simple->coverage.lines.len * sizeof(guint32));
  if (reduced->faults->len)
    check_first_fault(program, options, solver, faults);
  return g_hash_table_size(classes);
}

START_TEST(one_execution_of_each_class_and_the_same_faults_and_coverage)
{
  g_autoptr(EverestSolver) solver = everest_solver_new(EVEREST_SOLVER_SECONDS, NULL);
  guint32 seeds = seed_count(300), with_choices = 0;
  for (guint32 seed = 0; seed < seeds; seed++) {
    g_autoptr(EverestMpil) program = random_program(2 * seed + (guint32)_i, NULL);
    EverestMpilOptions options = {(EverestDelivery)_i, .keep_going = TRUE,
                                  .max_steps = seed % 10 ? EVEREST_MPIL_DEFAULT_STEPS : 9};
    with_choices += compare(program, options, solver) > 1;
  }
  ck_assert_uint_gt(with_choices, seeds / 3);
}
END_TEST

void everest_add_tests(TCase *tests)
{
  tcase_add_loop_test(tests, one_execution_of_each_class_and_the_same_faults_and_coverage,
                      EVEREST_DELIVERY_UNORDERED, EVEREST_DELIVERY_FIFO + 1);
}
