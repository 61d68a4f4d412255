/* The learner's cost in inputs plus resets, and its time against a model. */
#include "bench/harness.h"
#include "generation/complete/complete.h"
#include "learning/machine-support.h"
#include "parser/load.h"

#include <time.h>

constexpr guint SEED_COUNT = 30;
constexpr guint CHANGE_COUNT = 3;
constexpr double ESM_SECONDS = 600;

static const char *const MODEL_NAMES[] = {
    "OpenSSL_1.0.2_server_regular",
    "TCP_Linux_Client",
    "mosquitto__two_client_will_retain",
    "tcp_server_windows_trans",
    "tcp_server_bsd_trans",
    "tcp_server_ubuntu_trans",
    "NSS_3.17.4_server_regular",
    "RSA_BSAFE_C_4.0.4_server_regular",
    "miTLS_0.1.3_server_regular",
    "ActiveMQ__two_client_will_retain",
    "VerneMQ__two_client_will_retain",
    "hbmqtt__two_client_will_retain",
    "CC2640R2-no-feature-req",
    "CC2650",
    "nRF52832",
    "BitVise",
};

typedef struct {
  const EverestLts *model;
  guint32 state_count; /* of its minimal machine */
  EverestBudget *budget;
  guint32 round_count;
  guint64 cost; /* of the first correct hypothesis; G_MAXUINT64 before that */
} Run;

static guint64 get_cost(const EverestLearningProgress *progress)
{
  return progress->input_count + progress->reset_count;
}

static void check_round(const EverestLearningRound *round, void *data)
{
  Run *run = data;
  if (run->cost == G_MAXUINT64 && round->progress.state_count == run->state_count &&
      are_machines_equivalent(round->hypothesis, run->model))
    run->cost = get_cost(&round->progress);
}

/* An L# hypothesis with all the states is correct, so testing it would only take time. */
static void cancel_last_round(const EverestLearningProgress *progress, void *data)
{
  Run *run = data;
  if (progress->round_count != run->round_count && progress->state_count == run->state_count)
    everest_budget_cancel(run->budget);
  run->round_count = progress->round_count;
}

/* The cost until the hypothesis is first correct; G_MAXUINT64 if it never is. */
static guint64 measure_cost(const EverestLts *model, EverestLearnerOptions options)
{
  g_autoptr(GCancellable) cancellable = g_cancellable_new();
  g_autoptr(EverestBudget) budget = everest_budget_new((EverestLimits){}, cancellable);
  g_autoptr(EverestModelBox) box = everest_model_box_new(model, 1, nullptr, nullptr);
  Run run = {model, count_minimal_states(model), budget, 0, G_MAXUINT64};
  options.extra_states = EVEREST_DEFAULT_EXTRA_STATES;
  options.on_round = check_round;
  options.on_progress = options.reference ? nullptr : cancel_last_round;
  options.data = &run;
  everest_learning_result_free(everest_learn_machine(box, &options, budget));
  return run.cost;
}

static int compare_costs(const void *a, const void *b)
{
  return (*(const guint64 *)a > *(const guint64 *)b) - (*(const guint64 *)a < *(const guint64 *)b);
}

static double find_median(guint64 *costs)
{
  qsort(costs, SEED_COUNT, sizeof *costs, compare_costs);
  gsize upper = SEED_COUNT / 2;
  return ((double)costs[upper - 1] + (double)costs[upper]) / 2;
}

static EverestLts *load_model(const char *name)
{
  g_autofree char *file = g_strconcat(name, ".dot", nullptr);
  const char *path = bench_model(file);
  return path ? everest_model_load(path, &(EverestLabelOptions){}, nullptr, nullptr) : nullptr;
}

static void print_costs(const EverestLts *model)
{
  guint64 costs[SEED_COUNT];
  guint64 changed_costs[SEED_COUNT];
  guint64 reference_costs[SEED_COUNT];
  guint correct_count = 0;
  for (guint seed = 0; seed < SEED_COUNT; seed++) {
    costs[seed] = measure_cost(model, (EverestLearnerOptions){.seed = seed});
    correct_count += costs[seed] != G_MAXUINT64;
    g_autoptr(GRand) random = g_rand_new_with_seed(seed);
    g_autoptr(EverestLts) changed = change_random_transitions(random, model, CHANGE_COUNT);
    changed_costs[seed] = measure_cost(changed, (EverestLearnerOptions){.seed = seed});
    reference_costs[seed] = measure_cost(
        changed,
        (EverestLearnerOptions){.seed = seed, .reference = model, .max_cost = changed_costs[seed]});
  }
  g_print(" %.0f | %u | %.0f | %.0f |", find_median(costs), correct_count,
          find_median(changed_costs), find_median(reference_costs));
}

static void print_whole_run(const EverestLts *model, double max_seconds)
{
  g_autoptr(EverestBudget) budget =
      everest_budget_new((EverestLimits){.seconds = max_seconds}, nullptr);
  g_autoptr(EverestModelBox) box = everest_model_box_new(model, 1, nullptr, nullptr);
  clock_t start = clock();
  g_autoptr(EverestLearningResult) result = everest_learn_machine(
      box, &(EverestLearnerOptions){.extra_states = EVEREST_DEFAULT_EXTRA_STATES}, budget);
  g_print(" %u states, cost %" G_GUINT64_FORMAT ", %.2f s |\n", result->progress.state_count,
          get_cost(&result->progress), (double)(clock() - start) / CLOCKS_PER_SEC);
}

void bench_main(void)
{
  g_print("\nMedian cost until the hypothesis is first correct, over %u seeds\n\n"
          "| Model | Cost | Correct runs | With %u changes | And a reference | One whole run |\n"
          "| --- | ---: | ---: | ---: | ---: | --- |\n",
          SEED_COUNT, CHANGE_COUNT);
  for (gsize i = 0; i < G_N_ELEMENTS(MODEL_NAMES); i++) {
    g_autoptr(EverestLts) model = load_model(MODEL_NAMES[i]);
    if (!model)
      continue;
    g_print("| %s |", MODEL_NAMES[i]);
    print_costs(model);
    print_whole_run(model, 0);
  }
  g_autoptr(EverestLts) esm = bench_wants_large() ? load_model("esm") : nullptr;
  if (esm) {
    g_print("| esm | | | | |");
    print_whole_run(esm, ESM_SECONDS);
  }
}
