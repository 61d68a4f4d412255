/* Branching reduction of extreme shapes and of real state spaces, beside mCRL2's ltsconvert. */
#include "bench/harness.h"

#include <math.h>

constexpr guint32 UNNUMBERED = G_MAXUINT32;

typedef struct {
  GString *lines;
  guint32 edge_count, state_count;
} AutText;

/* The label is `prefix`, followed by `number` unless that is UNNUMBERED. */
static void add_numbered_edge(AutText *text, guint32 source, const char *prefix, guint32 number,
                              guint32 target)
{
  g_string_append_printf(text->lines, "(%u,\"%s", source, prefix);
  if (number != UNNUMBERED)
    g_string_append_printf(text->lines, "%u", number);
  g_string_append_printf(text->lines, "\",%u)\n", target);
  text->edge_count++;
  text->state_count = MAX(text->state_count, MAX(source, target) + 1);
}

static void add_edge(AutText *text, guint32 source, const char *label, guint32 target)
{
  add_numbered_edge(text, source, label, UNNUMBERED, target);
}

/* Each of these adds the edges that belong to `state` in a model of `count` states. */

static void add_tau_chain_state(AutText *text, guint32 state, guint32 count)
{
  if (state + 1 < count)
    add_edge(text, state, "tau", state + 1);
  add_edge(text, state, state + 1 < count ? "!x" : "?a", (state + 1) % count);
}

static void add_output_chain_state(AutText *text, guint32 state, guint32 count)
{
  if (state + 1 < count)
    add_edge(text, state, "tau", state + 1);
  add_numbered_edge(text, state, "!o", state, (state + 1) % count);
}

static void add_tau_cycle_state(AutText *text, guint32 state, guint32 count)
{
  add_edge(text, state, "tau", (state + 1) % count);
  add_edge(text, state, "?a", state * 7 % count);
  if (!state)
    add_edge(text, state, "!x", state);
}

static void add_spoke(AutText *text, guint32 state, const char *prefix, guint32 number)
{
  if (!state)
    return;
  add_numbered_edge(text, 0, prefix, number, state);
  add_numbered_edge(text, state, "!o", state, 0);
}

static void add_tau_hub_state(AutText *text, guint32 state, guint32)
{
  add_spoke(text, state, "tau", UNNUMBERED);
}

static void add_input_hub_state(AutText *text, guint32 state, guint32)
{
  add_spoke(text, state, "?a", UNNUMBERED);
}

static void add_label_hub_state(AutText *text, guint32 state, guint32)
{
  add_spoke(text, state, "?i", state);
}

/* States 0 and 1 both lead to every state of a chain, which is refined one state at a time. */
static void add_two_hubs_state(AutText *text, guint32 state, guint32 count)
{
  if (state < 2) {
    add_edge(text, state, "?swap", 1 - state);
    return;
  }
  add_edge(text, 0, "?a", state);
  add_edge(text, 1, "?a", state);
  add_edge(text, state, state + 1 < count ? "!x" : "!y", (state + 1) % count);
}

/* The even states are a τ-chain, with a rung from each to the chain of the odd states. */
static void add_ladder_state(AutText *text, guint32 state, guint32 count)
{
  if (state + 2 < count)
    add_edge(text, state, state % 2 ? "!x" : "tau", state + 2);
  if (state % 2 == 0)
    add_edge(text, state, "?a", state + 1);
}

static void add_counter_state(AutText *text, guint32 state, guint32 count)
{
  add_edge(text, state, state + 1 < count ? "?inc" : "!full", (state + 1) % count);
  if (state)
    add_edge(text, state, "?dec", state - 1);
}

static void add_grid_state(AutText *text, guint32 state, guint32 count)
{
  guint32 side = (guint32)sqrt(count), row = state / side, column = state % side;
  if (row + 1 < side)
    add_edge(text, state, "?r", state + side);
  if (row < side && column + 1 < side)
    add_edge(text, state, "?d", state + 1);
  if (state + 1 == side * side)
    add_edge(text, state, "!x", 0);
}

/* `option` may be nullptr. */
static void time_reduction(const char *name, const char *path, const char *option)
{
  BenchResult own = bench_cli("convert", "--reduce=branching", path, "reduced.aut", option);
  g_autofree char *peer_path = g_find_program_in_path("ltsconvert");
  g_autofree char *remark = nullptr;
  if (peer_path) {
    BenchResult peer = bench_command("timeout", "60", peer_path, "--equivalence=branching-bisim",
                                     path, "peer.aut");
    remark = peer.status
                 ? g_strdup_printf("`ltsconvert` ended with status %d", peer.status)
                 : g_strdup_printf("%.1f× faster than `ltsconvert` (%.0f ms, %.0f MB)",
                                   peer.seconds / own.seconds, peer.seconds * 1000, peer.megabytes);
  }
  bench_row(name, own, 0, remark);
}

static void time_shapes(guint32 state_count)
{
  static const struct {
    const char *name;
    void (*add_state)(AutText *text, guint32 state, guint32 count);
  } SHAPES[] = {
      {"tau-chain", add_tau_chain_state}, {"output-chain", add_output_chain_state},
      {"ladder", add_ladder_state},       {"tau-cycle", add_tau_cycle_state},
      {"tau-hub", add_tau_hub_state},     {"input-hub", add_input_hub_state},
      {"label-hub", add_label_hub_state}, {"two-hubs", add_two_hubs_state},
      {"counter", add_counter_state},     {"grid", add_grid_state},
  };
  g_autofree char *title = g_strdup_printf("Branching reduction of %u states", state_count);
  bench_table(title);
  for (gsize i = 0; i < G_N_ELEMENTS(SHAPES); i++) {
    AutText text = {.lines = g_string_new(nullptr)};
    for (guint32 state = 0; state < state_count; state++)
      SHAPES[i].add_state(&text, state, state_count);
    g_autofree char *header = g_strdup_printf("des (0,%u,%u)\n", text.edge_count, text.state_count);
    bench_write("shape.aut", g_string_prepend(text.lines, header)->str);
    g_string_free(text.lines, TRUE);
    time_reduction(SHAPES[i].name, "shape.aut", nullptr);
  }
}

void bench_main(void)
{
  static const char *const MODELS[] = {
      "1394-fin.aut",  "brp.aut",    "coarseSet.impl.aut",     "coarseSet.spec.aut",
      "dining_10.aut", "onebit.aut", "optimisticSet.impl.aut", "optimisticSet.spec.aut",
  };
  time_shapes(200000);
  if (bench_wants_large())
    time_shapes(2000000);
  bool has_table = false;
  for (gsize i = 0; i < G_N_ELEMENTS(MODELS); i++) {
    const char *path = bench_model(MODELS[i]);
    if (!path)
      continue;
    if (!has_table)
      bench_table("Branching reduction of real state spaces");
    has_table = true;
    time_reduction(MODELS[i], path, "--lts");
  }
}
