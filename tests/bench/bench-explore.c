/* Concolic search: many schedules, many inputs, and both. */
#include "bench/harness.h"

#include <json-glib/json-glib.h>

/* N! executions, and no input. */
static const char GATHER[] = "const N = 2;\n"
                             "process client[N] { send server, self; }\n"
                             "process server { while (1) { await request; } }\n";

/* Flooding of distances over a square with one diagonal. */
static const char FLOOD[] = "process root { send site[0], 0; }\n"
                            "process site[4] {\n"
                            "  known = 1000;\n"
                            "  while (1) {\n"
                            "    await offer;\n"
                            "    if (offer < known) {\n"
                            "      known = offer;\n"
                            "      other = 0;\n"
                            "      while (other < 4) {\n"
                            "        if (other != self && other * self != 2) {\n"
                            "          send site[other], known + 1;\n"
                            "        }\n"
                            "        other = other + 1;\n"
                            "      }\n"
                            "    }\n"
                            "  }\n"
                            "}\n";

/* A pipeline that sorts N inputs: every branch is the solver's. */
static const char PIPELINE[] = "const N = 2;\n"
                               "process feeder {\n"
                               "  left = N;\n"
                               "  while (left) { send stage[0], input(); left = left - 1; }\n"
                               "}\n"
                               "process stage[N] {\n"
                               "  receive kept;\n"
                               "  while (1) {\n"
                               "    await next;\n"
                               "    if (next < kept) { send stage[self + 1], kept; kept = next; }\n"
                               "    else { send stage[self + 1], next; }\n"
                               "  }\n"
                               "}\n";

/* A model of N + 1 states; every interleaving of sends and receives would have N²/2. */
static const char STREAM[] =
    "const N = 2;\n"
    "process producer { k = 0; while (k < N) { send consumer, k; k = k + 1; } }\n"
    "process consumer { while (1) { await value; } }\n";

static void bench_stream(int size)
{
  g_autofree char *define = g_strdup_printf("N=%d", size);
  g_autofree char *name = g_strdup_printf("stream.mpil, `--out`, fifo %s", define);
  bench_row(name,
            bench_cli("explore", bench_write("stream.mpil", STREAM), "--delivery=fifo", "-D",
                      define, "--out=stream.aut"),
            0, nullptr);
}

/* `size` is the constant N, or 0 for a program without it. */
static void row(const char *path, int size, const char *delivery, const char *algorithm, int status)
{
  g_autofree char *define = size ? g_strdup_printf("N=%d", size) : g_strdup("");
  g_autofree char *file = g_path_get_basename(path);
  g_autofree char *name = g_strdup_printf("%s, %s, %s %s", file, algorithm, delivery, define);
  BenchResult result = bench_cli("explore", path, "--keep-going", "--json", "--delivery", delivery,
                                 "--algorithm", algorithm, "-D", define);
  g_autoptr(JsonParser) parser = json_parser_new();
  g_autofree char *remark = NULL;
  if (result.status == status && json_parser_load_from_file(parser, "stdout", NULL)) {
    JsonObject *report = json_node_get_object(json_parser_get_root(parser));
    remark = g_strdup_printf("%" G_GINT64_FORMAT " executions, %" G_GINT64_FORMAT " solver queries",
                             json_object_get_int_member(report, "executions"),
                             json_object_get_int_member(report, "solver_queries"));
  }
  bench_row(g_strchomp(name), result, status, remark);
}

static void example_rows(const char *algorithm)
{
  const char *election = bench_source_path("examples/programs/leader-election.mpil");
  const char *paths = bench_source_path("examples/programs/shortest-paths.mpil");
  const char *sorting = bench_source_path("examples/programs/sorting.mpil");
  row(election, 3, "fifo", algorithm, 0);
  row(election, 3, "unordered", algorithm, 1);
  row(paths, 0, "fifo", algorithm, 0);
  row(paths, 0, "unordered", algorithm, 0);
  row(sorting, 2, "unordered", algorithm, 0);
  if (bench_wants_large() || g_str_equal(algorithm, "reduced"))
    row(sorting, 3, "unordered", algorithm, 0);
}

void bench_main(void)
{
  bench_table("Exploring programs");
  row(bench_write("shortest-path.mpil", FLOOD), 0, "unordered", "reduced", 0);
  row(bench_write("senders.mpil", GATHER), 9, "unordered", "reduced", 0);
  row(bench_write("sort.mpil", PIPELINE), 5, "fifo", "reduced", 0);
  row(bench_source_path("examples/programs/leader-election.mpil"), 4, "unordered", "reduced", 1);
  bench_stream(2000);
  if (bench_wants_large()) {
    bench_stream(20000);
    row("senders.mpil", 11, "unordered", "reduced", 0);
    row("sort.mpil", 7, "fifo", "reduced", 0);
    row(bench_source_path("examples/programs/sorting.mpil"), 4, "unordered", "reduced", 0);
  }
  bench_table("The example programs, reduced and simple");
  example_rows("reduced");
  example_rows("simple");
}
