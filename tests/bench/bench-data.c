/* Unfolding statecharts with data, in processor time. */
#include "bench/harness.h"
#include "parser/load.h"

#include <sys/resource.h>
#include <time.h>

static void time_unfolding(const char *name, const char *chart)
{
  bench_write("chart.puml", chart);
  BenchResult result = {.seconds = G_MAXDOUBLE};
  guint32 state_count = 0, transition_count = 0;
  for (int run = 0; run < 3 && !result.status; run++) {
    clock_t start = clock();
    g_autoptr(EverestLts) lts =
        everest_model_load("chart.puml", &(EverestLabelOptions){}, nullptr, nullptr);
    double seconds = (double)(clock() - start) / CLOCKS_PER_SEC;
    result.seconds = MIN(result.seconds, seconds);
    result.status = !lts;
    state_count = lts ? lts->state_count : 0;
    transition_count = lts ? everest_lts_edge_count(lts) : 0;
  }
  struct rusage usage;
  getrusage(RUSAGE_SELF, &usage);
  result.megabytes = (double)usage.ru_maxrss * 1024 / 1e6;
  g_autofree char *remark =
      g_strdup_printf("%u states, %u transitions; %.2f million states a second", state_count,
                      transition_count, state_count / result.seconds / 1e6);
  bench_row(name, result, 0, remark);
}

void bench_main()
{
  bench_table("Unfolding charts with data");
  time_unfolding("one counter", "[*] --> A\nA : up [x < 999999] / x++\nA : reset / x = 0\n");
  time_unfolding("two counters, with outputs", "[*] --> A\nA --> A : left [x < 599] / x++; moved\n"
                                               "A --> A : up [y < 599] / y++; height(y)\n");
}
