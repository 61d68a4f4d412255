/* Reading and writing models, through `convert` and `info`. */
#include "bench/harness.h"
#include "bench/workload.h"

#include <glib/gstdio.h>

enum {
  INPUTS = 10,
  OUTPUTS = 20,
  SMALL_FILES = 1000,
};

static const char *write_mealy(const char *name, guint edges, guint32 seed)
{
  g_autoptr(GRand) random = g_rand_new_with_seed(seed);
  g_autoptr(GString) text = g_string_new("digraph g {\n__start0 -> s0;\n");
  for (guint i = 0; i < edges; i++) {
    guint target = g_rand_int(random) % (edges / INPUTS);
    g_string_append_printf(text, "s%u -> s%u [label=\"in%u / out%u\"];\n", i / INPUTS, target,
                           i % INPUTS, g_rand_int(random) % OUTPUTS);
  }
  return bench_write(name, g_string_append(text, "}\n")->str);
}

static void time_dot(void)
{
  bench_row("`info` of a DOT Mealy machine of 100,000 edges",
            bench_cli("info", write_mealy("m.dot", 100000, 1)), 0, NULL);
  if (bench_wants_large())
    bench_row("the same with 1,000,000 edges", bench_cli("info", write_mealy("m.dot", 1000000, 1)),
              0, NULL);

  g_mkdir("many", 0777);
  for (guint32 i = 0; i < SMALL_FILES; i++) {
    g_autofree char *name = g_strdup_printf("many/%u.dot", i);
    write_mealy(name, 100, i);
  }
  bench_row("`ioco` of a folder of 1,000 DOT machines of 100 edges",
            bench_cli("ioco", "many/0.dot", "many"), 1, NULL);
}

static void time_aut(void)
{
  workload_write((Workload){.shape = WORKLOAD_DET, .size = 1000000}, "s.aut", "i.aut");
  bench_row("`info` of `det` 1,000,000", bench_cli("info", "s.aut"), 0, NULL);
  bench_row("`convert` of it to .aut", bench_cli("convert", "s.aut", "out.aut"), 0, NULL);
  bench_row("`convert` of it to DOT", bench_cli("convert", "s.aut", "out.dot"), 0, NULL);
}

static void time_graph_formats(void)
{
  constexpr guint VERTEX_COUNT = 10000;
  g_autoptr(GRand) random = g_rand_new_with_seed(1);
  g_autoptr(GString) json =
      g_string_new("{\"models\": [{\"startElementId\": \"0\", \"vertices\": [");
  g_autoptr(GString) xml = g_string_new("<graph><node id='s'><NodeLabel>Start</NodeLabel></node>"
                                        "<edge source='s' target='0' label='e_Init'/>\n");
  for (guint i = 0; i < VERTEX_COUNT; i++) {
    g_string_append_printf(json, "%s{\"id\": \"%u\", \"name\": \"v_%u\"}\n", i ? "," : "", i, i);
    g_string_append_printf(
        xml, "<node id='%u'><data key='d0'><NodeLabel>v_%u</NodeLabel></data></node>\n", i, i);
  }
  g_string_append(json, "], \"edges\": [");
  for (guint i = 0; i < INPUTS * VERTEX_COUNT; i++) {
    guint target = g_rand_int(random) % VERTEX_COUNT;
    g_string_append_printf(json,
                           "%s{\"id\": \"e%u\", \"name\": \"e_%u\", \"sourceVertexId\": \"%u\", "
                           "\"targetVertexId\": \"%u\"}\n",
                           i ? "," : "", i, i, i / INPUTS, target);
    g_string_append_printf(xml,
                           "<edge id='e%u' source='%u' target='%u'><data key='d1'>"
                           "<EdgeLabel>e_%u</EdgeLabel></data></edge>\n",
                           i, i / INPUTS, target, i);
  }
  g_autofree char *yed = g_strconcat("<graphml xmlns:y='http://www.yworks.com/xml/graphml'>",
                                     xml->str, "</graph></graphml>", nullptr);
  g_autofree char *plain = g_strconcat("<graphml>", xml->str, "</graph></graphml>", nullptr);
  bench_row("`info` of GraphWalker JSON of 100,000 edges",
            bench_cli("info", bench_write("m.json", g_string_append(json, "]}]}")->str)), 0, NULL);
  bench_row("the same in yEd's GraphML", bench_cli("info", bench_write("m.graphml", yed)), 0, NULL);
  bench_row("the same in plain GraphML", bench_cli("info", bench_write("m.graphml", plain)), 0,
            NULL);
}

void bench_main(void)
{
  bench_table("Reading and writing models");
  time_aut();
  time_dot();
  time_graph_formats();
}
