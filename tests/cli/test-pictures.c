#include "jobs/export.h"
#include "parser/load.h"
#include "support/models.h"
#include "support/support.h"

static const char awkward[] = "des (0, 3, 2)\n"
                              "(0, \"?</b>&amp;\", 1)\n"
                              "(0, \"?привет  世界\", 1)\n"
                              "(1, \"!say \"a|b\" \\N \\\", 0)\n";

static void collect_text(GMarkupParseContext *context, const char *text, gsize length,
                         gpointer texts, GError **)
{
  const char *element = g_markup_parse_context_get_element(context);
  if (g_strv_contains((const char *[]){"text", "tspan", "p", "td", NULL}, element))
    g_string_append_len(texts, text, (gssize)length);
}

/* The text of a file, which must be well-formed XML. */
static char *text_in(const char *path)
{
  static const GMarkupParser parser = {.text = collect_text};
  g_autofree char *markup = read_file(path);
  GString *texts = g_string_new(NULL);
  g_autoptr(GMarkupParseContext) context = g_markup_parse_context_new(&parser, 0, texts, NULL);
  g_autoptr(GError) error = NULL;
  if (g_markup_parse_context_parse(context, markup, -1, &error))
    g_markup_parse_context_end_parse(context, &error);
  assert_no_error(error);
  return g_string_free(texts, FALSE);
}

START_TEST(labels_are_real_text_exactly_as_written)
{
  g_auto(CliRun) run = run_cli("convert", write_file("m.aut", awkward), "m.svg");
  assert_status(run, 0);
  g_autofree char *text = text_in("m.svg");
  assert_contains(text, "?</b>&amp;");
  assert_contains(text, "?привет  世界");
  assert_contains(text, "!say \"a|b\" \\N \\");
}
END_TEST

START_TEST(a_long_label_wraps_without_losing_a_character)
{
  g_autoptr(GString) label = g_string_new("!put");
  for (int i = 0; i < 30; i++)
    g_string_append_printf(label, " value%d", i);
  g_autofree char *model = g_strdup_printf("des (0, 1, 1)\n(0, \"%s\", 0)\n", label->str);
  g_auto(CliRun) run = run_cli("convert", write_file("m.aut", model), "m.svg");
  g_autofree char *svg = read_file("m.svg");
  g_autofree char *text = text_in("m.svg");
  assert_contains(svg, "<tspan");
  assert_contains(text, label->str);
}
END_TEST

START_TEST(options_fold_filter_and_focus_a_picture)
{
  const char *model =
      write_file("m.dot", "digraph { __start0 -> p; p -> q [label=\"go/ok\"];"
                          "p -> p [label=\"ping/pong\"]; q -> p [label=\"stop/bye\"] }");
  g_auto(CliRun) folded = run_cli("convert", model, "a.svg", "--folding", "on", "--inputs-only",
                                  "--omit-labels", "stop");
  assert_status(folded, 0);
  g_autofree char *text = text_in("a.svg");
  ck_assert_str_eq(text, "go↺1pq↺ 1 self-loopThe filter hides 1 transition.");
  g_auto(CliRun) focused =
      run_cli("convert", model, "b.svg", "--folding", "on", "--focus", "p", "--layout", "circle");
  g_autofree char *focused_text = text_in("b.svg");
  assert_contains(focused_text, "ping / pong");
  g_auto(CliRun) unknown = run_cli("convert", model, "c.svg", "--focus", "r");
  assert_status(unknown, 2);
  g_auto(CliRun) not_picture = run_cli("convert", model, "c.aut", "--omit-labels", "stop");
  assert_status(not_picture, 2);
}
END_TEST

START_TEST(png_and_pdf_are_written)
{
  const char *name = _i ? "m.PDF" : "m.png";
  g_auto(CliRun) run = run_cli("convert", write_file("m.aut", awkward), name);
  assert_status(run, 0);
  g_autofree char *contents = read_file(name);
  ck_assert(g_str_has_prefix(contents, _i ? "%PDF" : "\x89PNG"));
}
END_TEST

START_TEST(a_large_model_is_drawn_in_part_and_says_so)
{
  g_autoptr(GString) model = g_string_new("des (0, 1999, 2000)\n");
  for (int i = 1; i < 2000; i++)
    g_string_append_printf(model, "(%d, \"?a\", %d)\n", i / 2, i);
  g_auto(CliRun) run = run_cli("convert", write_file("m.aut", model->str), "m.svg");
  assert_status(run, 0);
  assert_contains(run.err, "100 of 2,000 states");
  g_autofree char *text = text_in("m.svg");
  assert_contains(text, "100 of 2,000 states");
}
END_TEST

START_TEST(a_picture_in_dot_reads_back)
{
  const EverestLabelOptions labels = {0};
  g_autoptr(EverestLts) model =
      everest_model_load(write_file("m.aut", awkward), &labels, NULL, NULL);
  g_autoptr(GPtrArray) warnings = everest_strings_new();
  g_autoptr(GError) error = NULL;
  ck_assert(everest_export_model(model, "m.dot", warnings, NULL, NULL));
  g_autoptr(EverestLts) read = everest_model_load("m.dot", &labels, NULL, &error);
  assert_no_error(error);
  g_autofree char *before = model_text(model);
  g_autofree char *after = model_text(read);
  ck_assert_str_eq(after, before);

  ck_assert(!everest_export_model(model, "m.jpg", warnings, NULL, &error));
  assert_error_contains(error, "m.jpg: not a picture format");
}
END_TEST

/* The core finds the picture program beside itself, so a copy can have one that crashes. */
START_TEST(a_crash_of_the_picture_program_is_a_message)
{
  write_file("m.aut", awkward);
  write_file("helpers/picture/everest-picture", "#!/bin/sh\nkill -KILL $$\n");
  const char *script =
      "chmod +x helpers/picture/* && cp \"$0\"/libeverest-private.so \"$0\"/everest-cli . && "
      "LD_LIBRARY_PATH=$PWD exec ./everest-cli convert m.aut m.svg 2>&1";
  const char *argv[] = {"sh", "-c", script, build_path("src"), NULL};
  g_autofree char *complaint = NULL;
  int status = 0;
  ck_assert(g_spawn_sync(NULL, (char **)argv, NULL, G_SPAWN_SEARCH_PATH, NULL, NULL, &complaint,
                         NULL, &status, NULL));
  ck_assert(WIFEXITED(status) && WEXITSTATUS(status) != 0);
  assert_contains(complaint, "Graphviz failed");
  ck_assert(!g_file_test("m.svg", G_FILE_TEST_EXISTS));
}
END_TEST

START_TEST(the_html_report_is_self_contained)
{
  write_file("s.aut", "des (s, 1, 2)\n(s, \"?<script>\", t)\n");
  write_file("i.aut", "des (p, 2, 2)\n(p, \"?<script>\", q)\n(q, \"!x\", p)\n");
  g_auto(CliRun) run = run_cli("ioco", "s.aut", "i.aut", "--tests", "1", "--html", "r.html");
  assert_status(run, 1);
  g_autofree char *text = text_in("r.html");
  assert_contains(text, "Does not conform. After ?<script>");
  assert_contains(text, "p → q");
  g_autofree char *html = read_file("r.html");
  g_auto(GStrv) pictures = g_strsplit(html, "<svg", -1);
  ck_assert_uint_eq(g_strv_length(pictures), 3);
  assert_contains(pictures[1], ">δ</text>");
  assert_contains(pictures[2], "fill=\"#ffffff\" xml:space=\"preserve\">!x</text>");
  ck_assert(!strstr(html, "<script") && !strstr(html, "src=") && !strstr(html, "href="));
}
END_TEST

START_TEST(the_html_report_shows_what_was_checked)
{
  write_file("s.aut", "des (s, 2, 2)\n(s, \"?a\", t)\n(t, \"!x\", s)\n");
  write_file("i.aut", "des (p, 1, 2)\n(p, \"?b\", q)\n");
  g_auto(CliRun) enabled =
      run_cli("ioco", "s.aut", "i.aut", "--input-enable", "--tests", "1", "--html", "e.html");
  assert_status(enabled, 1);
  g_autofree char *html = read_file("e.html");
  assert_contains(g_strrstr(html, "<svg"), ">?a</text>");
  g_auto(CliRun) language =
      run_cli("lang", "s.aut", "i.aut", "--desirable", "b&~a", "--html", "l.html");
  assert_status(language, 1);
  g_autofree char *text = text_in("l.html");
  assert_contains(text, "b&~a");
}
END_TEST

START_TEST(the_overview_counts_a_mealy_edge_as_one_step)
{
  g_autoptr(GString) ring = g_string_new("digraph { __start0 -> s0;\n");
  for (int i = 0; i < 100; i++)
    g_string_append_printf(ring, "s%d -> s%d [label=\"a/x\"];\n", i, (i + 1) % 100);
  g_auto(CliRun) run = run_cli("convert", write_file("m.dot", g_string_append(ring, "}")->str),
                               "m.svg", "--view", "overview");
  assert_status(run, 0);
  g_autofree char *text = text_in("m.svg");
  assert_contains(text, "Depth 85–99 ↑1");
}
END_TEST

START_TEST(a_chart_is_focused_as_written_and_unfolding_is_reported)
{
  write_file(
      "m.puml",
      "@startuml\n[*] --> Outer\nstate Outer {\n[*] --> Inner\n}\nOuter --> Other : go / done\n@enduml\n");
  g_auto(CliRun) focused = run_cli("convert", "m.puml", "m.svg", "--focus", "Outer");
  assert_status(focused, 0);
  g_autofree char *text = text_in("m.svg");
  assert_contains(text, "go / done");
  g_auto(CliRun) filtered = run_cli("convert", "m.puml", "f.svg", "--inputs-only", "--json");
  assert_contains(filtered.out, "drawn unfolded");
}
END_TEST

void everest_add_tests(TCase *tests)
{
  tcase_add_test(tests, the_overview_counts_a_mealy_edge_as_one_step);
  tcase_add_test(tests, a_chart_is_focused_as_written_and_unfolding_is_reported);
  tcase_add_test(tests, options_fold_filter_and_focus_a_picture);
  tcase_add_test(tests, labels_are_real_text_exactly_as_written);
  tcase_add_test(tests, a_long_label_wraps_without_losing_a_character);
  tcase_add_loop_test(tests, png_and_pdf_are_written, 0, 2);
  tcase_add_test(tests, a_large_model_is_drawn_in_part_and_says_so);
  tcase_add_test(tests, a_picture_in_dot_reads_back);
  tcase_add_test(tests, a_crash_of_the_picture_program_is_a_message);
  tcase_add_test(tests, the_html_report_is_self_contained);
  tcase_add_test(tests, the_html_report_shows_what_was_checked);
}
