#include "bench/harness.h"

typedef void (*ChartFunc)(GString *chart, int index, int count);

/* Three states each: empty, holding an item, and passing it on. */
static void stage(GString *chart, int index, int)
{
  g_string_append_printf(chart,
                         "[*] --> Empty\nEmpty --> Full : _p%d?item\nFull --> Empty : ^_p%d!item\n",
                         index, index + 1);
}

static void stage_before_a_blockage(GString *chart, int index, int count)
{
  if (index + 1 < count)
    stage(chart, index, count);
  else
    g_string_append_printf(chart, "[*] --> Empty\nEmpty --> [*] : _p%d?item ^_out!item\n", index);
}

static void station(GString *chart, int index, int count)
{
  g_string_append_printf(chart,
                         "[*] --> %s\nIdle --> Holding : _t%d?token\n"
                         "Holding --> Idle : _u%d?request ^_u%d!grant ^_t%d!token\n",
                         index ? "Idle" : "Holding", index, index, index, (index + 1) % count);
}

/* Philosophers and forks alternate, and each philosopher takes the left fork first. */
static void diner(GString *chart, int index, int count)
{
  int left = (index + count - 1) % count;
  if (index % 2)
    g_string_append_printf(chart,
                           "[*] --> Free\nFree --> Left : _c%d?take\nLeft --> Free : _c%d?put\n"
                           "Free --> Right : _c%d?take\nRight --> Free : _c%d?put\n",
                           left, left, index, index);
  else
    g_string_append_printf(
        chart,
        "[*] --> Thinking\nThinking --> Thinking : ^_c%d!take ^_c%d!take %s ^_c%d!put ^_c%d!put\n",
        left, index, index ? "" : "^_table!eat", left, index);
}

/* Runs the command in `arguments`, which spaces separate, on `count` components. */
static void bench_components(const char *arguments, const char *name, ChartFunc write, int count,
                             int status)
{
  g_autoptr(GPtrArray) argv = everest_strings_new();
  everest_strings_add(argv, "%s", bench_build_path("src/everest-cli"));
  g_auto(GStrv) words = g_strsplit(arguments, " ", -1);
  for (GStrv word = words; *word; word++)
    everest_strings_add(argv, "%s", *word);
  for (int i = 0; i < count; i++) {
    g_autoptr(GString) chart = g_string_new(NULL);
    write(chart, i, count);
    everest_strings_add(argv, "%s %d of %d.puml", name, i, count);
    bench_write(argv->pdata[argv->len - 1], chart->str);
  }
  g_autofree char *row = g_strdup_printf("%s, %d components", name, count);
  g_autofree char *remark = write == stage ? g_strdup_printf("3^%d flat states", count) : NULL;
  bench_row(row, bench_argv((const char *const *)argv->pdata), status, remark);
}

static void bench_network(const char *name, ChartFunc write, int count, int status)
{
  bench_components("compose --out=composed.aut", name, write, count, status);
}

/* A cycle sends each event once, and a single state receives them all. */
static void bench_shared_events(int count)
{
  g_autoptr(GString) sender = g_string_new(nullptr);
  g_autoptr(GString) receiver = g_string_new(nullptr);
  g_string_printf(sender, "des (0,%d,%d)\n", count, count);
  g_string_printf(receiver, "des (0,%d,1)\n", count);
  for (int i = 0; i < count; i++) {
    g_string_append_printf(sender, "(%d,\"!e%d\",%d)\n", i, i, (i + 1) % count);
    g_string_append_printf(receiver, "(0,\"?e%d\",0)\n", i);
  }
  g_autofree char *row = g_strdup_printf("two components that share %d events", count);
  bench_row(row,
            bench_cli("compose", bench_write("sender.aut", sender->str),
                      bench_write("receiver.aut", receiver->str), "--out=composed.aut"),
            0, nullptr);
}

static void bench_regions(int count)
{
  g_autoptr(GString) chart = g_string_new(NULL);
  for (int i = 0; i < count; i++)
    g_string_append_printf(chart, "[*] --> A%d\nA%d --> B%d : e%d\nB%d --> A%d : e%d\n--\n", i, i,
                           i, i, i, i, i);
  g_autofree char *row = g_strdup_printf("info, a chart of %d regions", count);
  g_autofree char *path = g_strdup_printf("regions%d.puml", count);
  g_autofree char *remark = g_strdup_printf("%d states", 1 << count);
  bench_row(row, bench_cli("info", bench_write(path, chart->str)), 0, remark);
}

void bench_main(void)
{
  bench_table("Statecharts and composition");
  for (int scale = 1; scale <= (bench_wants_large() ? 10 : 1); scale *= 10) {
    bench_network("pipeline", stage, 20 * scale, 0);
    bench_network("pipeline with a deadlock", stage_before_a_blockage, 20 * scale, 1);
    bench_network("token ring", station, 20 * scale, 0);
    bench_network("dining philosophers, with their deadlock", diner, 20 * scale, 1);
    bench_components("generate --method=cover --dry-run", "cover of a pipeline", stage, 40 * scale,
                     0);
    bench_shared_events(5000 * scale);
    bench_regions(scale == 1 ? 14 : 18);
  }
}
