/* Steps a second against local programs, where no silence is awaited but the last. */
#include "bench/harness.h"

static void time_walk(const char *name, const char *model, const char *command,
                      const char *protocol, guint steps)
{
  g_autofree char *count = g_strdup_printf("%u", steps);
  BenchResult result =
      bench_cli("test", model, "--command", command, "--protocol", protocol, "--steps", count,
                "--seed", "1", "--quiescence", "200", "--reset", "reset");
  g_autofree char *title = g_strdup_printf("%s, %u steps", name, steps);
  g_autofree char *rate = g_strdup_printf("%.0f steps a second", steps / result.seconds);
  bench_row(title, result, 0, rate);
}

static void time_simulation(const char *name, const char *model, const char *protocol, guint steps)
{
  g_autofree char *cli = g_shell_quote(bench_build_path("src/everest-cli"));
  g_autofree char *path = g_shell_quote(model);
  g_autofree char *command =
      g_strdup_printf("%s simulate %s --reset reset --protocol %s", cli, path, protocol);
  time_walk(name, model, command, protocol, steps);
}

static void time_suite(const char *model, const char *server)
{
  bench_cli("generate", model, "--method", "complete", "--extra-states", "3", "--out", "suite");
  bench_row("its complete suite for 3 extra states, a process a test",
            bench_cli("run", "suite", "--command", server), 0, NULL);
  bench_row("the same with `--jobs 2`",
            bench_cli("run", "suite", "--command", server, "--jobs", "2"), 0, NULL);
  bench_row("the same with `--reset`",
            bench_cli("run", "suite", "--command", server, "--reset", "reset"), 0, NULL);
}

void bench_main(void)
{
  const char *queue = bench_source_path("examples/queue/queue.dot");
  const char *tcp = bench_model("tcp_server_ubuntu_trans.dot");
  g_autofree char *server = g_shell_quote(bench_build_path("examples/queue/server"));
  g_autofree char *faulty = g_strconcat(server, " --bug", NULL);
  guint steps = bench_wants_large() ? 1000000 : 100000;

  bench_table("Live programs");
  time_walk("`test` on the example server", queue, server, "lines", steps);
  g_autofree char *machine = g_shell_quote(bench_build_path("examples/cash-machine/machine"));
  time_walk("`test` with data on the cash machine",
            bench_source_path("examples/cash-machine/cash-machine.puml"), machine, "lines", steps);
  time_suite(queue, server);
  bench_row("finding and shortening its bug",
            bench_cli("test", queue, "--command", faulty, "--seed", "1"), 1, NULL);
  time_simulation("`test` on `simulate`, the same model", queue, "lines", steps);
  time_simulation("the same over `torx`", queue, "torx", steps);
  if (tcp)
    time_simulation("`test` on `simulate`, TCP Ubuntu server", tcp, "lines", steps);
}
