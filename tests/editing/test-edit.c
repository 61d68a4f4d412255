/* Edit operations, against a naive graph and the real readers. */
#include "editing/edit.h"
#include "editing/history.h"
#include "editing/template.h"
#include "support/support.h"

constexpr int MAX_STATES = 64;

static const struct {
  const EverestFormat *format;
  const char *text;
} SAMPLES[] = {
    {&everest_aut_format, "des (s0, 0, 1)"},
    {&everest_aut_format, "A title\r\nDES(0,3,3) # KEEP\r\n(0,\"a\",1) % why\r\n\r\n-- KEEP\r\n"
                          " ( 1 , \"f(x, y)\" , \"a, b\" );\r\n(1,b,1)"},
    {&everest_dot_format, "digraph{a->b[label=x]b->c[label=y]/* KEEP */}"},
    {&everest_dot_format, "// KEEP\nstrict digraph \"g\" {\n  rankdir=LR; // KEEP\n"
                          "  node [shape=circle];\n  start [shape=point];\n  start -> b;\n"
                          "  subgraph cluster { a [label=\"a\", custom=1]; b }\n"
                          "  a:n -> b:s [color=blue,\n    label=\"say \\\"x\\\"\"];\n"
                          "  b -> a [style=invis];\n  b -> b [xlabel=y]\n}\n"},
    {&everest_dot_format, "digraph {\n  a -> b [label=x];\n  b [color=red];\n}\n"},
};

static EverestLts *read_model(const EverestFormat *format, const char *text,
                              EverestLabelOptions options)
{
  g_autofree char *path = g_strconcat("model", format->extensions[0], nullptr);
  g_autoptr(EverestInput) input = everest_input_new_for_text(path, text, strlen(text), nullptr);
  g_autoptr(GError) error = nullptr;
  EverestLts *model = everest_model_read(input, &options, nullptr, &error);
  ck_assert_msg(model, "%s in:\n%s", error->message, text);
  return model;
}

/* The reference implementation. A transition is "source\tlabel\ttarget". */
typedef struct {
  GPtrArray *states, *transitions;
  char *initial;
} Graph;

static void clear_graph(Graph *graph)
{
  g_ptr_array_unref(graph->states);
  g_ptr_array_unref(graph->transitions);
  g_free(graph->initial);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Graph, clear_graph)

/* The graph of `outline` after `edit`, which may be nullptr. */
static Graph compute_graph(const EverestOutline *outline, const EverestEdit *edit)
{
  const EverestEdit no_edit = {EVEREST_EDIT_MOVE, .element = EVEREST_NO_ELEMENT};
  edit = edit ? edit : &no_edit;
  Graph graph = {everest_strings_new(), everest_strings_new(), nullptr};
  const char *names[MAX_STATES] = {};
  for (guint32 i = 0; i < outline->states.len; i++) {
    names[i] = everest_outline_get_name(outline, i);
    if (i == edit->element.state && edit->kind == EVEREST_EDIT_RENAME)
      names[i] = edit->value;
    if (i == edit->element.state && edit->kind == EVEREST_EDIT_DELETE)
      names[i] = nullptr;
    if (names[i])
      everest_strings_add(graph.states, "%s", names[i]);
  }
  for (guint32 i = 0; i < outline->transitions.len; i++) {
    const EverestOutlineTransition *transition = &outline->transitions.data[i];
    const char *label = everest_outline_get_label(outline, i);
    if (i == edit->element.transition)
      label = edit->kind == EVEREST_EDIT_RENAME ? edit->value : nullptr;
    if (label && names[transition->source] && names[transition->target])
      everest_strings_add(graph.transitions, "%s\t%s\t%s", names[transition->source], label,
                          names[transition->target]);
  }
  if (edit->kind == EVEREST_EDIT_ADD_STATE)
    everest_strings_add(graph.states, "%s", edit->value);
  if (edit->kind == EVEREST_EDIT_ADD_TRANSITION)
    everest_strings_add(graph.transitions, "%s\t%s\t%s", names[edit->element.state], edit->value,
                        names[edit->target]);
  const char *initial =
      names[edit->kind == EVEREST_EDIT_SET_INITIAL ? edit->element.state : outline->initial];
  graph.initial = g_strdup(initial ? initial : graph.states->pdata[0]);
  return graph;
}

static void assert_same_set(const GPtrArray *actual, const GPtrArray *expected, const char *text)
{
  for (guint i = 0; i < expected->len; i++)
    ck_assert_msg(everest_strings_contain(actual, expected->pdata[i]), "“%s” is missing:\n%s",
                  (char *)expected->pdata[i], text);
  for (guint i = 0; i < actual->len; i++)
    ck_assert_msg(everest_strings_contain(expected, actual->pdata[i]), "“%s” is extra:\n%s",
                  (char *)actual->pdata[i], text);
}

static void assert_reader_agrees(const EverestFormat *format, const char *text,
                                 const Graph *expected)
{
  g_autoptr(EverestLts) model =
      read_model(format, text, (EverestLabelOptions){.type = EVEREST_MODEL_LTS});
  g_autoptr(GPtrArray) transitions = everest_strings_new();
  for (guint32 state = 0; state < model->state_count; state++)
    EVEREST_FOR_EDGES(edge, everest_lts_edges(model, state)) {
      g_autofree char *source = everest_lts_state_name(model, state);
      g_autofree char *target = everest_lts_state_name(model, edge->target);
      everest_strings_add(transitions, "%s\t%s\t%s", source,
                          everest_alphabet_text(model->alphabet, edge->label), target);
    }
  assert_same_set(transitions, expected->transitions, text);
  g_autofree char *initial = everest_lts_state_name(model, model->initial);
  ck_assert_str_eq(initial, expected->initial);
  for (guint i = 0; i < model->notes->len; i++)
    ck_assert_msg(!strstr(model->notes->pdata[i], "header"), "wrong header:\n%s", text);
}

static EverestEdit choose_edit(GRand *random, const EverestOutline *outline,
                               const EverestPoint *positions)
{
  static const char *const VALUES[] = {"p",    "q1", "7",   "node",  "two words", "é→", "f(a, b)",
                                       "a\\b", "-1", "x;y", "&amp;", "# no",      "?a", "!x"};
  guint32 state_count = (guint32)outline->states.len;
  EverestEdit edit = {
      .kind = g_rand_int_range(random, 0, EVEREST_EDIT_MOVE + 1),
      .element = {g_rand_int(random) % state_count, EVEREST_NONE},
      .target = g_rand_int(random) % state_count,
      .value = VALUES[g_rand_int(random) % G_N_ELEMENTS(VALUES)],
      .positions = positions,
  };
  if (g_rand_int(random) % 5 == 0)
    edit.kind = EVEREST_EDIT_ADD_TRANSITION;
  if ((edit.kind == EVEREST_EDIT_RENAME || edit.kind == EVEREST_EDIT_DELETE) &&
      outline->transitions.len && g_rand_boolean(random))
    edit.element = (EverestElement){EVEREST_NONE, g_rand_int(random) % outline->transitions.len};
  return edit;
}

static guint count_occurrences(const char *text, const char *part)
{
  g_auto(GStrv) pieces = g_strsplit(text, part, -1);
  return g_strv_length(pieces) - 1;
}

static void apply_random_edit(GRand *random, const EverestFormat *format, GString *text,
                              EverestHistory *history)
{
  EverestPoint positions[MAX_STATES];
  for (int i = 0; i < MAX_STATES; i++)
    positions[i] = (EverestPoint){g_rand_int_range(random, -500, 500), i};
  g_autoptr(EverestOutline) outline = everest_outline_parse(format, text->str);
  ck_assert_msg(!outline->problem, "%s:\n%s", outline->problem, text->str);
  EverestEdit edit = choose_edit(random, outline, positions);
  g_autoptr(GError) error = nullptr;
  g_autoptr(EverestPatch) patch = everest_edit_compute_patch(&edit, outline, text->str, &error);
  if (!patch) {
    assert_error_contains(error, edit.kind == EVEREST_EDIT_DELETE ? "at least one" : "already");
    return;
  }
  everest_patch_apply(patch, text);
  everest_history_record(history, patch, false);

  g_auto(Graph) expected = compute_graph(outline, &edit);
  g_autoptr(EverestOutline) result = everest_outline_parse(format, text->str);
  g_auto(Graph) actual = compute_graph(result, nullptr);
  assert_same_set(actual.states, expected.states, text->str);
  assert_same_set(actual.transitions, expected.transitions, text->str);
  ck_assert_uint_eq(actual.transitions->len, expected.transitions->len);
  ck_assert_str_eq(actual.initial, expected.initial);
  assert_reader_agrees(format, text->str, &expected);
  for (guint32 i = 0; edit.kind == EVEREST_EDIT_MOVE && i < outline->states.len; i++) {
    guint32 state = everest_outline_find_state(result, everest_outline_get_name(outline, i));
    ck_assert_double_eq(result->states.data[state].position.x, positions[i].x);
  }
}

START_TEST(random_edits_read_back_and_undo_to_the_original_bytes)
{
  auto sample = &SAMPLES[_i % G_N_ELEMENTS(SAMPLES)];
  g_autoptr(GRand) random = g_rand_new_with_seed(_i);
  g_autoptr(GString) text = g_string_new(sample->text);
  g_autoptr(EverestHistory) history = everest_history_new();
  for (int step = 0; step < 30; step++)
    apply_random_edit(random, sample->format, text, history);
  ck_assert_uint_eq(count_occurrences(text->str, "KEEP"), count_occurrences(sample->text, "KEEP"));
  if (strchr(sample->text, '\r'))
    ck_assert_uint_eq(count_occurrences(text->str, "\n"), count_occurrences(text->str, "\r\n"));

  g_autofree char *edited = g_strdup(text->str);
  while (everest_history_can_undo(history)) {
    g_autoptr(EverestPatch) patch = everest_history_undo(history);
    everest_patch_apply(patch, text);
  }
  ck_assert_str_eq(text->str, sample->text);
  while (everest_history_can_redo(history)) {
    g_autoptr(EverestPatch) patch = everest_history_redo(history);
    everest_patch_apply(patch, text);
  }
  ck_assert_str_eq(text->str, edited);
}
END_TEST

static void assert_edit(const EverestFormat *format, const char *original, EverestEdit edit,
                        const char *expected)
{
  g_autoptr(EverestOutline) outline = everest_outline_parse(format, original);
  g_autoptr(GError) error = nullptr;
  g_autoptr(EverestPatch) patch = everest_edit_compute_patch(&edit, outline, original, &error);
  g_autoptr(GString) text = g_string_new(original);
  if (patch)
    everest_patch_apply(patch, text);
  ck_assert_str_eq(patch ? text->str : error->message, expected);
}

START_TEST(an_edit_changes_only_its_lines)
{
  assert_edit(&everest_aut_format, "des(0,1,2)\n(0,\"a\",1) # why\n# end\n",
              (EverestEdit){EVEREST_EDIT_ADD_TRANSITION, {1, EVEREST_NONE}, 0, .value = "b"},
              "des(0,2,2)\n(0,\"a\",1) # why\n(1, \"b\", 0)\n# end\n");
  const char *dot =
      "digraph {\n  a [label=\"a\", pos=\"1,2\"];\n  a -> b [x=1 label=go]; // c\n}\n";
  assert_edit(&everest_dot_format, dot,
              (EverestEdit){EVEREST_EDIT_RENAME, {0, EVEREST_NONE}, .value = "z"},
              "digraph {\n  z [label=z, pos=\"1,2\"];\n  z -> b [x=1 label=go]; // c\n}\n");
  assert_edit(&everest_dot_format, dot,
              (EverestEdit){EVEREST_EDIT_DELETE, .element = {EVEREST_NONE, 0}},
              "digraph {\n  a [label=\"a\", pos=\"1,2\"];\n   // c\n  b;\n}\n");
  assert_edit(&everest_aut_format, "des (0, 0, 1)\n",
              (EverestEdit){EVEREST_EDIT_ADD_TRANSITION, {0, EVEREST_NONE}, 0, .value = "a\"b"},
              "“a\"b” cannot be written in this notation.");
}
END_TEST

START_TEST(dot_outside_the_subset_has_a_problem)
{
  static const char *const TEXTS[] = {
      "digraph { a -> b -> c [label=x] }",    "digraph { a -> {b c} [label=x] }",
      "digraph { {a b} -> c [label=x] }",     "digraph { a -> b [label=<x>] }",
      "digraph { edge [label=x]; a -> b }",   "digraph { a -> b [label=\"x\" + \"y\"] }",
      "digraph { a -> b [label=x]; b -> a }", "digraph { a -> b [label=\"x] }",
  };
  for (gsize i = 0; i < G_N_ELEMENTS(TEXTS); i++) {
    g_autoptr(EverestOutline) outline = everest_outline_parse(&everest_dot_format, TEXTS[i]);
    ck_assert_msg(outline->problem, "%s", TEXTS[i]);
  }
}
END_TEST

START_TEST(typed_characters_undo_by_word)
{
  g_autoptr(GString) text = g_string_new("");
  g_autoptr(EverestHistory) history = everest_history_new();
  g_auto(GStrv) versions = g_strsplit("é|éa|éa |éa b|éa bc", "|", -1);
  for (GStrv version = versions; *version; version++) {
    g_autoptr(EverestPatch) patch = everest_patch_new();
    everest_patch_assign(patch, text, *version);
    everest_history_record(history, patch, true);
  }
  g_autoptr(EverestPatch) patch = everest_history_undo(history);
  everest_patch_apply(patch, text);
  ck_assert_str_eq(text->str, "éa ");
}
END_TEST

START_TEST(templates_are_read_without_warnings)
{
  const EverestFormat *formats[] = {&everest_aut_format, &everest_dot_format,
                                    &everest_plantuml_format, &everest_lotos_format,
                                    &everest_mermaid_format};
  g_autofree char *text = everest_template_expand(formats[_i], "q");
  g_autoptr(EverestLts) model = read_model(formats[_i], text, (EverestLabelOptions){});
  assert_strings(model->notes, "");
}
END_TEST

void everest_add_tests(TCase *tests)
{
  tcase_add_loop_test(tests, random_edits_read_back_and_undo_to_the_original_bytes, 0, 60);
  tcase_add_test(tests, an_edit_changes_only_its_lines);
  tcase_add_test(tests, dot_outside_the_subset_has_a_problem);
  tcase_add_test(tests, typed_characters_undo_by_word);
  tcase_add_loop_test(tests, templates_are_read_without_warnings, 0, 5);
}
