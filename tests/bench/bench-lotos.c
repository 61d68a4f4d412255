/* Generating states from LOTOS models of several shapes, and aiming a test in them. */
#include "base/i18n.h"
#include "bench/harness.h"

#include <json-glib/json-glib.h>

/* g0 to g(count - 1), between commas. */
static GString *begin_specification(guint count)
{
  GString *text = g_string_new("specification S [g0");
  for (guint i = 1; i < count; i++)
    g_string_append_printf(text, ", g%u", i);
  return g_string_append(text, "] : noexit behaviour\n");
}

static const char *finish(GString *text, const char *processes)
{
  g_string_append_printf(text, "\nwhere %s endspec\n", processes);
  bench_write("m.lotos", text->str);
  g_string_free(text, TRUE);
  return "m.lotos";
}

/* length^count states. */
static const char *cycles(guint count, guint length)
{
  GString *text = begin_specification(2 * count);
  for (guint i = 0; i < count; i++)
    g_string_append_printf(text, "%sC [g%u, g%u]", i ? " ||| " : "", 2 * i, 2 * i + 1);
  g_autoptr(GString) process = g_string_new("process C [a, b] : noexit := ");
  for (guint i = 1; i < length; i++)
    g_string_append(process, "a; ");
  return finish(text, g_string_append(process, "b; C [a, b] endproc")->str);
}

/* 2^count states. */
static const char *pipeline(guint count)
{
  GString *text = begin_specification(2);
  g_string_append(text, "hide g2");
  for (guint i = 3; i <= count; i++)
    g_string_append_printf(text, ", g%u", i);
  g_string_append(text, " in B [g0, g2]");
  for (guint i = 2; i <= count; i++)
    g_string_append_printf(text, " |[g%u]| B [g%u, g%u]", i, i, i < count ? i + 1 : 1);
  return finish(text, "process B [a, b] : noexit := a; b; B [a, b] endproc");
}

static const char *philosophers(guint count)
{
  GString *text = begin_specification(4 * count);
  for (guint i = 0; i < 4 * count; i += 4)
    g_string_append_printf(text, "%sEat [g%u, g%u, g%u, g%u]", i ? " ||| " : "(", i, i + 1, i + 2,
                           i + 3);
  for (guint i = 0; i < 4 * count; i += 4)
    g_string_append_printf(text, "%sFork [g%u, g%u, g%u, g%u]", i ? " ||| " : ") || (", i, i + 2,
                           (i + 5) % (4 * count), (i + 7) % (4 * count));
  return finish(g_string_append(text, ")"),
                "process Eat [a, b, c, d] : noexit := a; b; c; d; Eat [a, b, c, d] endproc "
                "process Fork [a, b, c, d] : noexit := a; b; Fork [a, b, c, d] [] "
                "c; d; Fork [a, b, c, d] endproc");
}

/* Each process calls the next one twice, in sequence. */
static const char *nested_calls(guint depth)
{
  g_autoptr(GString) processes = g_string_new("process P0 [a] : exit := a; exit endproc\n");
  for (guint i = 1; i <= depth; i++)
    g_string_append_printf(processes, "process P%u [a] : exit := P%u [a] >> P%u [a] endproc\n", i,
                           i - 1, i - 1);
  GString *text = begin_specification(1);
  g_string_append_printf(text, "P%u [g0]", depth);
  return finish(text, processes->str);
}

static const char *ring_of_processes(guint count)
{
  g_autoptr(GString) processes = g_string_new(NULL);
  for (guint i = 0; i < count; i++)
    g_string_append_printf(processes,
                           "process P%u [a, b] : noexit := a; P%u [a, b] [] b; P0 [a, b] endproc\n",
                           i, (i + 1) % count);
  return finish(g_string_append(begin_specification(2), "P0 [g0, g1]"), processes->str);
}

static const char *stack(void)
{
  return finish(g_string_append(begin_specification(4), "Stack [g0, g1, g2, g3]"),
                "process Stack [a, x, b, y] : exit := exit "
                "[] a; (Stack [a, x, b, y] >> x; Stack [a, x, b, y]) "
                "[] b; (Stack [a, x, b, y] >> y; Stack [a, x, b, y]) endproc");
}

/* The whole of `info`: reading, generating, and its own look at the result. */
static void generation_row(const char *name, const char *model)
{
  BenchResult result = bench_cli("info", model, "--lts", "--json");
  g_autoptr(JsonParser) parser = json_parser_new();
  g_autofree char *remark = NULL;
  if (result.status == 0 && json_parser_load_from_file(parser, "stdout", NULL)) {
    JsonObject *facts = json_node_get_object(json_parser_get_root(parser));
    guint64 states = (guint64)json_object_get_int_member(facts, "states");
    guint64 transitions = (guint64)json_object_get_int_member(facts, "transitions");
    remark = g_strdup_printf("%s states, %s transitions; %s states a second",
                             everest_count(states).text, everest_count(transitions).text,
                             everest_count((guint64)((double)states / result.seconds)).text);
  }
  bench_row(name, result, 0, remark);
}

static void purpose_row(const char *name, const char *model)
{
  const char *purpose = bench_write(
      "purpose.lotos", "process Aim [g0, g1, accept] := g0; g0; g1; g1; accept; stop endproc");
  bench_row(name,
            bench_cli("generate", model, "--inputs=g0,g2", "--method=purpose", "--purpose", purpose,
                      "--out=test"),
            0, NULL);
}

/* `count` cycles through one state, each with three labels of its own. */
static void bench_hub_chart(guint count)
{
  g_autoptr(GString) chart = g_string_new("[*] --> H\n");
  for (guint i = 0; i < count; i++)
    g_string_append_printf(chart, "H --> S%u : a%u\nS%u --> H : b%u / c%u\n", i, i, i, i, i);
  g_autofree char *name = g_strdup_printf("a chart with %u cycles through one state", count);
  bench_row(name, bench_cli("convert", bench_write("hub.puml", chart->str), "hub.lotos"), 0,
            nullptr);
}

void bench_main(void)
{
  bench_table("LOTOS, `info`");
  generation_row("6 interleaved cycles of 10", cycles(6, 10));
  generation_row("20 interleaved cycles of 2", cycles(20, 2));
  generation_row("a pipeline of 20 buffers", pipeline(20));
  generation_row("12 dining philosophers", philosophers(12));
  generation_row("calls nested 19 deep", nested_calls(19));
  generation_row("a file of 100,000 processes", ring_of_processes(100000));
  if (bench_wants_large())
    generation_row("7 interleaved cycles of 10", cycles(7, 10));
  bench_row("an unbounded stack, `--max-memory 300M`",
            bench_cli("info", stack(), "--lts", "--max-memory=300M"), 3, "undecided");

  bench_table("LOTOS, `generate --method purpose`");
  purpose_row("an unbounded stack", stack());
  purpose_row("100 interleaved cycles of 2", cycles(100, 2));

  bench_table("LOTOS, `convert`");
  bench_hub_chart(2000);
  if (bench_wants_large())
    bench_hub_chart(20000);
}
