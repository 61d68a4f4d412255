/* The methods cover, complete and purpose, and score. */
#include "bench/harness.h"
#include "bench/workload.h"

#include <json-glib/json-glib.h>

#define FIREWIRE_INPUTS "--inputs=LDreq,LDres"

static const struct {
  const char *name, *file;
  guint s_method_inputs;
} MEALY_MODELS[] = {
    {"OpenSSL 1.0.2", "OpenSSL_1.0.2_server_regular.dot", 1474},
    {"TCP Linux client", "TCP_Linux_Client.dot", 11248},
    {"mosquitto", "mosquitto__two_client_will_retain.dot", 10677},
    {"TCP Ubuntu server", "tcp_server_ubuntu_trans.dot", 140998},
};

/* A field of the last command's JSON; 0 when it has none. */
static guint reported(const char *field)
{
  g_autoptr(JsonParser) parser = json_parser_new();
  if (!json_parser_load_from_file(parser, "stdout", NULL) || !json_parser_get_root(parser))
    return 0;
  JsonObject *result = json_node_get_object(json_parser_get_root(parser));
  return (guint)json_object_get_int_member_with_default(result, field, 0);
}

static void size_row(const char *name, BenchResult result, const char *more)
{
  g_autofree char *remark =
      g_strdup_printf("%u tests, %u inputs%s", reported("tests"), reported("inputs"), more);
  bench_row(name, result, 0, remark);
}

static void bench_complete(void)
{
  bench_table("`generate --method complete --extra-states 1`, and `score --extra-states 1`");
  for (gsize i = 0; i < G_N_ELEMENTS(MEALY_MODELS); i++) {
    const char *model = bench_model(MEALY_MODELS[i].file);
    if (!model)
      continue;
    g_autofree char *peer = g_strdup_printf("; S-method: %u", MEALY_MODELS[i].s_method_inputs);
    size_row(MEALY_MODELS[i].name,
             bench_cli("generate", model, "--method=complete", "--out=complete", "--json"), peer);
    BenchResult result =
        bench_cli("score", model, "complete", "--extra-states=1", "--mutants=5000", "--json");
    g_autofree char *remark =
        g_strdup_printf("%u of %u faulty mutants caught", reported("caught"), reported("faulty"));
    bench_row("its score", result, 0, remark);
  }
}

/* A ring on the first input. Of the other transitions most are silent loops, as in a controller. */
static const char *write_sparse_machine(guint state_count, guint input_count)
{
  g_autoptr(GRand) random = g_rand_new_with_seed(1);
  g_autoptr(GString) text = g_string_new("digraph {\n__start0 -> 0\n");
  for (guint state = 0; state < state_count; state++)
    for (guint input = 0; input < input_count; input++) {
      guint target = g_rand_int(random) % 7 ? state : g_rand_int(random) % state_count;
      guint output = g_rand_int(random) % 7 ? 0 : g_rand_int(random) % 4;
      g_string_append_printf(text, "%u -> %u [label=\"i%u/o%u\"]\n", state,
                             input ? target : (state + 1) % state_count, input, output);
    }
  g_string_append(text, "}\n");
  return bench_write("sparse.dot", text->str);
}

static void add_large_machine_row(const char *name, const char *model, const char *remark)
{
  size_row(name,
           bench_cli("generate", model, "--method=complete", "--extra-states=0", "--out=complete",
                     "--json"),
           remark);
}

static void bench_large_complete(void)
{
  bench_table("`generate --method complete --extra-states 0`");
  for (guint state_count = 1250; state_count <= 5000; state_count *= 2) {
    g_autofree char *name = g_strdup_printf("%u states, 10 inputs", state_count);
    add_large_machine_row(name, write_sparse_machine(state_count, 10), "");
  }
  const char *esm = bench_model("esm.dot");
  if (!esm)
    return;
  add_large_machine_row("ESM controller", esm, "; hybrid-ads: 19991993");
  bench_row("`run` of its suite", bench_cli("run", "complete", esm), 0, nullptr);
}

static void cover_workload(const char *name, WorkloadShape shape, guint32 size)
{
  workload_write((Workload){.shape = shape, .size = size}, "s.aut", "i.aut");
  size_row(name, bench_cli("generate", "s.aut", "--method=cover", "--out=cover", "--json"), "");
}

static void bench_cover(const char *firewire)
{
  bench_table("`generate --method cover`");
  cover_workload("`det` 100,000", WORKLOAD_DET, 100000);
  cover_workload("`tau` 100,000", WORKLOAD_TAU, 100000);
  cover_workload("a chain of 100,000 states", WORKLOAD_CHAIN, 100000);
  cover_workload("one state with 100,000 transitions", WORKLOAD_STAR, 100000);
  if (bench_wants_large())
    cover_workload("`det` 1,000,000", WORKLOAD_DET, 1000000);
  if (firewire)
    size_row(
        "`1394-fin`",
        bench_cli("generate", firewire, FIREWIRE_INPUTS, "--method=cover", "--out=cover", "--json"),
        "");
}

static void bench_purpose(const char *firewire)
{
  bench_table("`generate --method purpose`");
  const char *purpose = bench_write("purpose.aut", "des (0, 3, 3)\n"
                                                   "(0, \"LDind(0, good(.*))\", 1)\n"
                                                   "(1, \"LDcon(1, ackrec(.*))\", 2)\n"
                                                   "(2, \"ACCEPT\", 2)\n");
  /* A purpose without a goal is refused as soon as the model is loaded. */
  BenchResult loading =
      bench_cli("generate", firewire, FIREWIRE_INPUTS, "--method=purpose", "--purpose",
                bench_write("aimless.aut", "des (0, 0, 1)\n"), "--out=purpose");
  bench_row("`1394-fin`, loading alone", loading, 2, NULL);
  BenchResult result = bench_cli("generate", firewire, FIREWIRE_INPUTS, "--method=purpose",
                                 "--purpose", purpose, "--out=purpose");
  g_autofree char *remark = g_strdup_printf("%.1f× loading", result.seconds / loading.seconds);
  bench_row("`1394-fin`, a packet is delivered and acknowledged", result, 0, remark);
  bench_row("the same, `--complete-graph`",
            bench_cli("generate", firewire, FIREWIRE_INPUTS, "--method=purpose", "--purpose",
                      purpose, "--complete-graph", "--out=purpose"),
            0, NULL);
}

void bench_main(void)
{
  const char *firewire = bench_model("1394-fin.aut");
  bench_complete();
  bench_large_complete();
  bench_cover(firewire);
  if (firewire)
    bench_purpose(firewire);
}
