/* Lines a second, and memory, of `check-log` for each kind of log. */
#include "bench/harness.h"

#include <stdio.h>

static const char COUNTER_CHART[] = "@startuml\n'@var total: int = 0\n[*] --> Open\n"
                                    "Open : add(n: 1..1000000) / total += n; sum(total)\n@enduml\n";
static const char MAPPING[] =
    "[log-inputs]\ni${n}=> request (?<n>\\d+)\n[outputs]\no${n}=< reply (?<n>\\d+)\n";
constexpr guint STATE_COUNT = 1000;
constexpr guint INPUT_COUNT = 10;
constexpr guint SESSION_COUNT = 10000;

typedef enum {
  LOG_LABELS,
  LOG_TEXT,
  LOG_TEXT_WITH_SESSIONS,
  LOG_RUN,
  LOG_VALUES,
} LogKind;

static guint get_target(guint state, guint input)
{
  return (state * 7 + input * 131 + 1) % STATE_COUNT;
}

static guint get_output(guint state, guint input)
{
  return (state + input) % 13;
}

static void write_machine(const char *path)
{
  g_autoptr(GString) text = g_string_new("digraph g {\n__start0 -> s0;\n");
  for (guint state = 0; state < STATE_COUNT; state++)
    for (guint input = 0; input < INPUT_COUNT; input++)
      g_string_append_printf(text, "s%u -> s%u [label=\"i%u/o%u\"];\n", state,
                             get_target(state, input), input, get_output(state, input));
  bench_write(path, g_string_append(text, "}\n")->str);
}

static void write_log(const char *path, LogKind kind, guint line_count)
{
  FILE *stream = fopen(path, "we");
  g_assert(stream);
  g_autoptr(GRand) random = g_rand_new_with_seed(1);
  g_autofree guint *states = g_new0(guint, SESSION_COUNT);
  guint64 total = 0;
  for (guint i = 0; i < line_count / 2; i++) {
    guint session = kind == LOG_TEXT_WITH_SESSIONS ? g_rand_int(random) % SESSION_COUNT : 0;
    guint input = g_rand_int(random) % INPUT_COUNT;
    guint output = get_output(states[session], input);
    states[session] = get_target(states[session], input);
    total += input + 1;
    if (kind == LOG_LABELS)
      fprintf(stream, "?i%u\n!o%u\n", input, output);
    else if (kind == LOG_RUN)
      fprintf(stream, "0.000001\t1\tinput\t?i%u\n0.000002\t1\toutput\t!o%u\n", input, output);
    else if (kind == LOG_VALUES)
      fprintf(stream, "?add(%u)\n!sum(%" G_GUINT64_FORMAT ")\n", input + 1, total);
    else
      fprintf(stream,
              "2027-01-01T12:00:00Z INFO [c%u] > request %u\n"
              "2027-01-01T12:00:00Z INFO [c%u] < reply %u\n",
              session, input, session, output);
  }
  fclose(stream);
}

static void time_log(const char *name, LogKind kind, guint line_count)
{
  write_log("bench.log", kind, line_count);
  bool has_mapping = kind == LOG_TEXT || kind == LOG_TEXT_WITH_SESSIONS;
  BenchResult result =
      bench_cli("check-log", kind == LOG_VALUES ? "counter.puml" : "machine.dot", "bench.log",
                has_mapping ? "--map=machine.ini" : nullptr,
                kind == LOG_TEXT_WITH_SESSIONS ? "--session=\\[(\\w+)\\]" : nullptr);
  g_autofree char *title = g_strdup_printf("%s, %u lines", name, line_count);
  g_autofree char *rate = g_strdup_printf("%.0f lines a second", line_count / result.seconds);
  bench_row(title, result, 0, rate);
}

void bench_main(void)
{
  guint scale = bench_wants_large() ? 10 : 1;
  write_machine("machine.dot");
  bench_write("machine.ini", MAPPING);
  bench_write("counter.puml", COUNTER_CHART);
  bench_table("Logs");
  time_log("labels", LOG_LABELS, 1000000 * scale);
  time_log("labels", LOG_LABELS, 10000000 * scale);
  time_log("text through a mapping", LOG_TEXT, 2000000 * scale);
  time_log("the same in 10,000 sessions", LOG_TEXT_WITH_SESSIONS, 2000000 * scale);
  time_log("a log of `test`", LOG_RUN, 2000000 * scale);
  time_log("labels whose values never repeat", LOG_VALUES, 1000000 * scale);
}
