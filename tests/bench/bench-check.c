/* Conformance checks and reductions, beside md5sum and, when it is installed, mCRL2. */
#include "bench/harness.h"
#include "bench/workload.h"

#include <glib/gstdio.h>

typedef struct {
  const char *name;
  Workload workload;
  const char *option;
} Case;

static const Case TARGETS[] = {
    {"`det` 1,000,000", {.shape = WORKLOAD_DET, .size = 1000000}, NULL},
    {"`fault` 1,000,000, `--tests 1`",
     {.shape = WORKLOAD_DET, .size = 1000000, .fault = WORKLOAD_FAULT_LAST},
     "--tests=1"},
    {"`tau` 300,000", {.shape = WORKLOAD_TAU, .size = 300000}, NULL},
    {"`nondet` 50,000", {.shape = WORKLOAD_NONDET, .size = 50000}, NULL},
};

static const Case OTHER_SHAPES[] = {
    {"`det` 1,000,000, named states",
     {.shape = WORKLOAD_DET, .size = 1000000, .named = TRUE},
     NULL},
    {"`det` 1,000,000, shuffled", {.shape = WORKLOAD_DET, .size = 1000000, .shuffled = TRUE}, NULL},
    {"`det` 1,000,000, 10,000 labels",
     {.shape = WORKLOAD_DET, .size = 1000000, .outputs = 10000},
     NULL},
    {"`fault` 1,000,000, ten test cases",
     {.shape = WORKLOAD_DET, .size = 1000000, .fault = WORKLOAD_FAULT_LAST},
     NULL},
    {"`det` 1,000,000, a fault at the first step",
     {.shape = WORKLOAD_DET, .size = 1000000, .fault = WORKLOAD_FAULT_FIRST},
     NULL},
    {"a chain of 1,000,000 states", {.shape = WORKLOAD_CHAIN, .size = 1000000}, NULL},
    {"the same, a fault at its end",
     {.shape = WORKLOAD_CHAIN, .size = 1000000, .fault = WORKLOAD_FAULT_LAST},
     NULL},
    {"one state with 1,000,000 transitions", {.shape = WORKLOAD_STAR, .size = 1000000}, NULL},
    {"a τ-chain of 1,000,000 states", {.shape = WORKLOAD_TAU_CHAIN, .size = 1000000}, NULL},
    {"the same, an output loop on each", {.shape = WORKLOAD_TAU_LOOPS, .size = 1000000}, NULL},
    {"`blowup` 40", {.shape = WORKLOAD_BLOWUP, .size = 40}, NULL},
    {"`blowup` 40 with a fault",
     {.shape = WORKLOAD_BLOWUP, .size = 40, .fault = WORKLOAD_FAULT_LAST},
     NULL},
};

static const Case LARGE[] = {
    {"`det` 10,000,000", {.shape = WORKLOAD_DET, .size = 10000000}, NULL},
    {"`tau` 3,000,000", {.shape = WORKLOAD_TAU, .size = 3000000}, NULL},
    {"`nondet` 500,000", {.shape = WORKLOAD_NONDET, .size = 500000}, NULL},
};

static const char *const REAL_MODELS[] = {"dining_10", "1394-fin", "onebit", "brp"};
static const char *const CONCURRENT_SETS[] = {"coarseSet", "optimisticSet"};
static const char PEER_PREORDER[] = "--preorder=weak-trace-ac";

static gboolean is_installed(const char *program)
{
  g_autofree char *path = g_find_program_in_path(program);
  return path != NULL;
}

static void compare_with_peer(GString *remark, BenchResult own, BenchResult peer)
{
  g_string_append_printf(remark, "%smCRL2 %.3g s, %.0f MB: %.1f× faster in %.0f%% of the memory",
                         remark->len ? "; " : "", peer.seconds, peer.megabytes,
                         peer.seconds / own.seconds, 100 * own.megabytes / peer.megabytes);
}

typedef struct {
  const char *strategy;
  const char *preprocessing; /* or nullptr */
} PeerSetting;

/* Runs each setting once, with the best time so far as its timeout. */
static const PeerSetting *select_peer_setting(const char *specification, const char *implementation)
{
  static const PeerSetting SETTINGS[] = {
      {"--strategy=breadth", nullptr},
      {"--strategy=breadth", "--no-preprocessing"},
      {"--strategy=depth", "--no-preprocessing"},
      {"--strategy=depth", nullptr},
  };
  const PeerSetting *best = SETTINGS;
  double best_seconds = 60;
  for (const PeerSetting *setting = SETTINGS; setting < SETTINGS + G_N_ELEMENTS(SETTINGS);
       setting++) {
    char timeout[G_ASCII_DTOSTR_BUF_SIZE];
    BenchResult result = bench_run_once(
        (const char *const[]){"timeout", g_ascii_dtostr(timeout, sizeof timeout, best_seconds),
                              "ltscompare", PEER_PREORDER, implementation, specification,
                              setting->strategy, setting->preprocessing, nullptr});
    if (result.status == 0 && result.seconds < best_seconds) {
      best_seconds = result.seconds;
      best = setting;
    }
  }
  return best;
}

/* `setting` is nullptr to omit the peer. */
static void print_row(const char *name, BenchResult own, int expected_status,
                      const char *specification, const char *implementation,
                      const PeerSetting *setting)
{
  g_autoptr(GString) remark = g_string_new(NULL);
  g_string_printf(remark, "%.2f× `md5sum`",
                  own.seconds / bench_command("md5sum", specification, implementation).seconds);
  if (setting) {
    constexpr double MAX_SECONDS_FOR_REPEATS = 1;
    const char *const argv[] = {"ltscompare",  PEER_PREORDER,     implementation,
                                specification, setting->strategy, setting->preprocessing,
                                nullptr};
    BenchResult peer = bench_run_once(argv);
    if (peer.seconds < MAX_SECONDS_FOR_REPEATS)
      peer = bench_argv(argv);
    if (peer.status == 0)
      compare_with_peer(remark, own, peer);
    g_string_append_printf(
        remark, "; `%s%s%s`%s", setting->strategy, setting->preprocessing ? " " : "",
        setting->preprocessing ? setting->preprocessing : "", peer.status == 0 ? "" : " failed");
  }
  bench_row(name, own, expected_status, remark->str);
}

static void time_cases(const char *title, const Case *cases, gsize count, bool times_peer)
{
  /* The peer's setting is selected on a smaller instance: all four would take minutes. */
  constexpr guint SAMPLE_DIVISOR = 10;
  bench_table(title);
  for (gsize i = 0; i < count; i++) {
    const PeerSetting *setting = nullptr;
    if (times_peer && is_installed("ltscompare")) {
      Workload sample = cases[i].workload;
      sample.size /= SAMPLE_DIVISOR;
      workload_write(sample, "s.aut", "i.aut");
      setting = select_peer_setting("s.aut", "i.aut");
    }
    workload_write(cases[i].workload, "s.aut", "i.aut");
    print_row(cases[i].name, bench_cli("ioco", "s.aut", "i.aut", cases[i].option),
              cases[i].workload.fault != WORKLOAD_NO_FAULT, "s.aut", "i.aut", setting);
  }
}

static const char *find_model(const char *name, const char *suffix)
{
  g_autofree char *file_name = g_strconcat(name, suffix, nullptr);
  return bench_model(file_name);
}

static void time_trace_inclusion(const char *title, const char *specification,
                                 const char *implementation)
{
  if (specification && implementation)
    print_row(title, bench_cli("lang", "--lts", specification, implementation), 0, specification,
              implementation,
              is_installed("ltscompare") ? select_peer_setting(specification, implementation)
                                         : nullptr);
}

static void time_linearizability(const char *name)
{
  g_autofree char *title = g_strdup_printf("`%s`, against its specification", name);
  time_trace_inclusion(title, find_model(name, ".spec.aut"), find_model(name, ".impl.aut"));
}

static void time_real_model(const char *name)
{
  const char *pair[] = {find_model(name, ".aut"), find_model(name, ".min.aut")};
  if (!pair[0] || !pair[1])
    return;
  for (int way = 0; way < 2; way++) {
    g_autofree char *title =
        g_strdup_printf("`%s`, %s", name, way ? "as the implementation" : "as the specification");
    time_trace_inclusion(title, pair[way], pair[!way]);
  }
  g_autofree char *title = g_strdup_printf("`%s`, `convert --reduce branching`", name);
  g_autoptr(GString) remark = g_string_new(NULL);
  BenchResult own = bench_cli("convert", "--lts", "--reduce=branching", pair[0], "reduced.aut");
  if (is_installed("ltsconvert"))
    compare_with_peer(remark, own,
                      bench_command("ltsconvert", "-ebranching-bisim", pair[0], "reduced.aut"));
  bench_row(title, own, 0, remark->str);
}

static void time_small_inputs(void)
{
  const char *s = bench_source_path("examples/published/s.aut");
  bench_table("Small inputs");
  bench_row("`ioco` of R against S",
            bench_cli("ioco", s, bench_source_path("examples/published/r.aut")), 1, NULL);
  bench_row("`lang` of Q against S",
            bench_cli("lang", s, bench_source_path("examples/published/q.aut"), "--desirable",
                      "(a|b)*ax"),
            1, NULL);
  bench_row("`info` of S", bench_cli("info", s), 0, NULL);

  g_mkdir("many", 0777);
  for (int i = 0; i < 1000; i++) {
    g_autofree char *name = g_strdup_printf("many/%d.aut", i);
    workload_write((Workload){.shape = WORKLOAD_DET, .size = 20, .fault = (WorkloadFault)(i % 3)},
                   "s.aut", name);
  }
  bench_row("`ioco` of a folder of 1,000 models of 20 states", bench_cli("ioco", "s.aut", "many"),
            1, NULL);
}

void bench_main(void)
{
  time_small_inputs();
  time_cases("Generated models, `ioco`", TARGETS, G_N_ELEMENTS(TARGETS), true);
  if (bench_model(".")) {
    bench_table("Real protocols against their quotients, `lang --lts`");
    for (gsize i = 0; i < G_N_ELEMENTS(REAL_MODELS); i++)
      time_real_model(REAL_MODELS[i]);
    bench_table("Linearizability of concurrent sets, `lang --lts`");
    for (gsize i = 0; i < G_N_ELEMENTS(CONCURRENT_SETS); i++)
      time_linearizability(CONCURRENT_SETS[i]);
  }
  time_cases("Other shapes, `ioco`", OTHER_SHAPES, G_N_ELEMENTS(OTHER_SHAPES), false);
  if (bench_wants_large())
    time_cases("Ten times the size, `ioco`", LARGE, G_N_ELEMENTS(LARGE), false);
}
