#include "parser/format.h"
#include "parser/locate.h"
#include "parser/reading.h"

#include <fcntl.h>
#include <glib-unix.h>
#include <sys/stat.h>

static const EverestLabelOptions LABELS = {.inputs = (char *)"a"};

/* Each has the transitions ?a and !x, and first spells the output on line 3. */
static const struct {
  const char *path;
  const EverestFormat *format;
  const char *text;
} SAMPLES[] = {
    {"m.aut", &everest_aut_format, "des (0,2,2)\n(0,?a,1)\n(1,!x,0)\n"},
    {"m.GV", &everest_dot_format, "digraph {\n0 -> 1 [label=\"?a\"]\n1 -> 0 [label=\"!x\"] }\n"},
    {"m.puml", &everest_plantuml_format,
     "' x is the reply\n@startuml\nA --> A : a / x\n[*] --> A\n@enduml\n"},
    {"m.lot", &everest_lotos_format,
     "(* x is the reply *)\nprocess P\n[a, x] : noexit := a; x; P [a, x] endproc\n"},
    {"m.mmd", &everest_mermaid_format, "stateDiagram-v2\n[*] --> A\nA --> A : a / x\n"},
    {"m.md", &everest_markdown_format,
     "```mermaid\nstateDiagram\nA --> A : a / x\n[*] --> A\n```\n"},
};

static void assert_is_sample(const EverestLts *model, gsize index)
{
  ck_assert_ptr_eq(model->alphabet->format, SAMPLES[index].format);
  ck_assert_uint_eq(everest_lts_edge_count(model), 2);
  EverestStateId state = everest_edges_follow(everest_lts_edges(model, model->initial),
                                              everest_alphabet_find(model->alphabet, "?a"));
  ck_assert_uint_ne(state, EVEREST_NONE);
  ck_assert_uint_eq(everest_edges_follow(everest_lts_edges(model, state),
                                         everest_alphabet_find(model->alphabet, "!x")),
                    model->initial);
}

START_TEST(registry_entries_are_complete_and_disjoint)
{
  gsize format_count = 0;
  for (; everest_formats[format_count]; format_count++) {
    const EverestFormat *format = everest_formats[format_count];
    ck_assert(format->name && format->probe && format->extensions[0]);
    ck_assert_int_eq(!!format->read + !!format->open + !!format->build_chart, 1);
    ck_assert_ptr_null(format->extensions[G_N_ELEMENTS(format->extensions) - 1]);
    for (auto extension = format->extensions; *extension; extension++)
      ck_assert_ptr_eq(everest_format_find(*extension), format);
  }
  /* GraphWalker's two notations cannot express the samples' model. */
  ck_assert_uint_eq(format_count, G_N_ELEMENTS(SAMPLES) + 2);
  ck_assert_ptr_null(everest_format_find("m.aut.txt"));
  g_autoptr(GError) error = nullptr;
  ck_assert(everest_model_check_output("m.gv", "", nullptr));
  ck_assert(!everest_model_check_output("m.aut.gz", " .svg", &error));
  assert_error_contains(error, "use one of .aut .dot .gv .mmd .mermaid .svg");
}
END_TEST

START_TEST(file_is_read_and_labels_are_located)
{
  const char *const paths[] = {SAMPLES[_i].path, "no-extension"};
  for (gsize i = 0; i < G_N_ELEMENTS(paths); i++) {
    g_autoptr(GError) error = nullptr;
    g_autoptr(EverestLts) model =
        everest_model_load(write_file(paths[i], SAMPLES[_i].text), &LABELS, nullptr, &error);
    assert_no_error(error);
    assert_is_sample(model, _i);
    ck_assert_uint_eq(everest_model_locate(model, everest_alphabet_find(model->alphabet, "!x")), 3);
  }
}
END_TEST

START_TEST(pipe_is_read_once)
{
  int descriptors[2];
  ck_assert(g_unix_open_pipe(descriptors, FD_CLOEXEC, nullptr));
  ck_assert_int_gt(dprintf(descriptors[1], "\ufeff%s", SAMPLES[_i].text), 0);
  close(descriptors[1]);
  g_autofree char *path = g_strdup_printf("/dev/fd/%d", descriptors[0]);
  g_autoptr(GError) error = nullptr;
  g_autoptr(EverestLts) model = everest_model_load(path, &LABELS, nullptr, &error);
  assert_no_error(error);
  assert_is_sample(model, _i);
  ck_assert_uint_eq(everest_model_locate(model, everest_alphabet_find(model->alphabet, "!x")), 0);
  close(descriptors[0]);
}
END_TEST

START_TEST(buffer_is_read_instead_of_its_file)
{
  const char *const paths[] = {write_file(SAMPLES[_i].path, "outdated"), "Untitled"};
  for (gsize i = 0; i < G_N_ELEMENTS(paths); i++) {
    const char *text = SAMPLES[_i].text;
    g_autoptr(EverestInput) input =
        everest_input_new_for_text(paths[i], text, strlen(text), nullptr);
    g_autoptr(GError) error = nullptr;
    g_autoptr(EverestLts) model = everest_model_read(input, &LABELS, nullptr, &error);
    assert_no_error(error);
    assert_is_sample(model, _i);
    ck_assert_str_eq(model->path, paths[i]);
  }
}
END_TEST

static const struct {
  const char *path, *text, *expected_format;
} AMBIGUOUS[] = {
    {"m", "Specification S: a title\ndes (0,1,1)\n(0,?a,0)\n", "Aldebaran"},
    {"m", "/*\ndes (0,1,1)\n*/ digraph {}", "DOT"},
    {"m", "@startuml\nnote as N\ndes (0,1,1)\nend note\n@enduml\n", "PlantUML"},
    {"m", "(* \xff *) SPECIFICATION S", "LOTOS"},
    {"m", "\xff\xfe", "Aldebaran"},
    {"m", "", "Aldebaran"},
    {"m.aut", "digraph {}", "Aldebaran"},
};

START_TEST(ambiguous_content_is_resolved)
{
  const char *text = AMBIGUOUS[_i].text;
  g_autoptr(EverestInput) input =
      everest_input_new_for_text(AMBIGUOUS[_i].path, text, strlen(text), nullptr);
  ck_assert_str_eq(everest_format_detect(input, nullptr)->name, AMBIGUOUS[_i].expected_format);
}
END_TEST

START_TEST(fifo_without_writer_times_out)
{
  ck_assert_int_eq(mkfifo(SAMPLES[_i].path, 0600), 0);
  g_autoptr(EverestBudget) budget = everest_budget_new((EverestLimits){.seconds = 0.05}, nullptr);
  g_autoptr(GError) error = nullptr;
  ck_assert_ptr_null(everest_model_open(SAMPLES[_i].path, &LABELS, budget, &error));
  assert_error_contains(error, "time limit");
}
END_TEST

START_TEST(io_file_without_writer_times_out)
{
  char io_path[] = "fifo.io";
  ck_assert_int_eq(mkfifo(io_path, 0600), 0);
  const char *path = write_file(SAMPLES[_i].path, SAMPLES[_i].text);
  g_autoptr(EverestBudget) budget = everest_budget_new((EverestLimits){.seconds = 0.2}, nullptr);
  g_autoptr(GError) error = nullptr;
  ck_assert_ptr_null(
      everest_model_load(path, &(EverestLabelOptions){.io_file = io_path}, budget, &error));
  ck_assert(everest_error_is_undecided(error));
}
END_TEST

static gpointer cancel_after_delay(gpointer budget)
{
  g_usleep(50 * G_TIME_SPAN_MILLISECOND);
  everest_budget_cancel(budget);
  return nullptr;
}

START_TEST(pipe_with_stalled_writer_is_cancelled)
{
  ck_assert_int_eq(mkfifo("fifo", 0600), 0);
  int writer = open("fifo", O_RDWR | O_CLOEXEC);
  ck_assert_int_gt(dprintf(writer, "@startuml\n"), 0);
  g_autoptr(EverestBudget) budget = everest_budget_new((EverestLimits){}, nullptr);
  GThread *thread = g_thread_new("cancel", cancel_after_delay, budget);
  g_autoptr(GError) error = nullptr;
  ck_assert_ptr_null(everest_file_load_text("fifo", budget, &error));
  ck_assert(g_error_matches(error, EVEREST_ERROR, EVEREST_ERROR_CANCELLED));
  g_thread_join(thread);
  close(writer);
}
END_TEST

START_TEST(buffer_obeys_cancellation)
{
  g_autoptr(EverestBudget) budget = everest_budget_new((EverestLimits){}, nullptr);
  g_autoptr(EverestInput) input = everest_input_new_for_text("m", "text", 4, budget);
  everest_budget_cancel(budget);
  g_autoptr(GError) error = nullptr;
  ck_assert_ptr_null(everest_input_read_text(input, &error));
  ck_assert(g_error_matches(error, EVEREST_ERROR, EVEREST_ERROR_CANCELLED));
}
END_TEST

START_TEST(endless_stream_obeys_memory_limit)
{
  g_autoptr(EverestBudget) budget = everest_budget_new((EverestLimits){.bytes = 32 << 20}, nullptr);
  g_autoptr(GError) error = nullptr;
  ck_assert_ptr_null(everest_file_load_text("/dev/zero", budget, &error));
  assert_error_contains(error, "memory limit");
}
END_TEST

void everest_add_tests(TCase *tests)
{
  tcase_add_test(tests, registry_entries_are_complete_and_disjoint);
  tcase_add_loop_test(tests, file_is_read_and_labels_are_located, 0, G_N_ELEMENTS(SAMPLES));
  tcase_add_loop_test(tests, pipe_is_read_once, 0, G_N_ELEMENTS(SAMPLES));
  tcase_add_loop_test(tests, buffer_is_read_instead_of_its_file, 0, G_N_ELEMENTS(SAMPLES));
  tcase_add_loop_test(tests, ambiguous_content_is_resolved, 0, G_N_ELEMENTS(AMBIGUOUS));
  tcase_add_loop_test(tests, fifo_without_writer_times_out, 0, G_N_ELEMENTS(SAMPLES));
  tcase_add_loop_test(tests, io_file_without_writer_times_out, 0, G_N_ELEMENTS(SAMPLES));
  tcase_add_test(tests, pipe_with_stalled_writer_is_cancelled);
  tcase_add_test(tests, buffer_obeys_cancellation);
  tcase_add_test(tests, endless_stream_obeys_memory_limit);
}
