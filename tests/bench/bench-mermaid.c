/* Loading Mermaid diagrams. */
#include "bench/harness.h"

constexpr int EDGE_COUNT = 100'000;
constexpr int OUT_DEGREE = 5;

static void time_loading(const char *name, const char *comment, bool has_outputs)
{
  constexpr int STATE_COUNT = EDGE_COUNT / OUT_DEGREE;
  g_autoptr(GRand) random = g_rand_new_with_seed(1);
  g_autoptr(GString) text = g_string_new(nullptr);
  g_string_printf(text, "stateDiagram-v2\n%s\n[*] --> S0\n", comment);
  for (int edge = 0; edge < EDGE_COUNT; edge++) {
    int source = edge / OUT_DEGREE, event = edge % OUT_DEGREE;
    int target = event ? g_rand_int_range(random, 0, STATE_COUNT) : (source + 1) % STATE_COUNT;
    g_string_append_printf(text, "S%d --> S%d : ?event%d%s\n", source, target, event,
                           has_outputs ? " / !reply" : "");
  }
  bench_row(name, bench_cli("info", bench_write("model.mmd", text->str)), 0, nullptr);
}

void bench_main()
{
  bench_table("Mermaid, 100,000 edges");
  time_loading("a chart with events", "", false);
  time_loading("a chart with events and actions", "", true);
  time_loading("verbatim labels", "%%@labels verbatim", true);
}
