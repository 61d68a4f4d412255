#include "bench/harness.h"

constexpr int OUTPUT_COUNT = 20;
constexpr int CHANGE_COUNT = 10;

/* Writes a random Mealy machine. The copy has other state names, and CHANGE_COUNT other targets. */
static const char *write_machine(const char *name, int state_count, int input_count, guint32 seed,
                                 bool is_copy)
{
  g_autoptr(GRand) random = g_rand_new_with_seed(seed);
  g_autoptr(GString) dot = g_string_new("digraph {\n");
  int stride = state_count * input_count / CHANGE_COUNT;
  for (int state = 0; state < state_count; state++)
    for (int input = 0; input < input_count; input++) {
      int target = input ? g_rand_int_range(random, 0, state_count) : (state + 1) % state_count;
      if (is_copy && (state * input_count + input) % stride == stride / 2)
        target = (target + 1) % state_count;
      g_string_append_printf(dot, "s%d -> s%d [label=\"i%d/o%d\"]\n",
                             is_copy ? state_count - state : state,
                             is_copy ? state_count - target : target, input,
                             g_rand_int_range(random, 0, OUTPUT_COUNT));
    }
  g_string_append_printf(dot, "__start0 -> s%d\n}\n", is_copy ? state_count : 0);
  return bench_write(name, dot->str);
}

static void bench_machines(int state_count, int input_count)
{
  write_machine("a.dot", state_count, input_count, 1, false);
  g_autofree char *row = g_strdup_printf("%d states, %d inputs", state_count, input_count);
  bench_row(row,
            bench_cli("diff", "a.dot", write_machine("b.dot", state_count, input_count, 1, true)),
            1, "a changed copy");
  bench_row(row,
            bench_cli("diff", "a.dot", write_machine("b.dot", state_count, input_count, 2, false)),
            1, "an unrelated machine");
}

/* Gives CHANGE_COUNT transitions of the DOT file `path`, whose states are "s0" and so on, the
 * target "s1". */
static const char *write_changed_copy(const char *path)
{
  g_autofree char *text = nullptr;
  gsize length = 0;
  if (!g_file_get_contents(path, &text, &length, nullptr))
    return path;
  for (gsize i = 1; i <= CHANGE_COUNT; i++) {
    char *arrow = strstr(text + length / (CHANGE_COUNT + 1) * i, "-> s");
    if (!arrow)
      break;
    char *number = arrow + strlen("-> s");
    memset(number, ' ', strspn(number, "0123456789"));
    *number = '1';
  }
  return bench_write("changed.dot", text);
}

void bench_main(void)
{
  bench_table("Differences");
  bench_machines(60, 12);
  bench_machines(3000, 80);
  if (bench_wants_large())
    bench_machines(30000, 80);
  const char *ubuntu = bench_model("tcp_server_ubuntu_trans.dot");
  const char *bsd = bench_model("tcp_server_bsd_trans.dot");
  if (ubuntu && bsd)
    bench_row("TCP servers", bench_cli("diff", ubuntu, bsd), 1, "Ubuntu against BSD");
  const char *esm = bench_model("esm.dot");
  if (esm)
    bench_row("ESM controller", bench_cli("diff", esm, write_changed_copy(esm)), 1,
              "a changed copy");
}
