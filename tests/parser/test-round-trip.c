#include "jobs/convert.h"
#include "model/builder.h"
#include "model/multi-action.h"
#include "parser/aut/aut.h"
#include "parser/reading.h"

static const char *const PIECES[] = {"a",   "B", "7",   "é", " ",    "\"", "\\",
                                     "\\n", "/", " / ", ",", "(",    ")",  "<",
                                     ">",   "&", ";",   "|", "&lt;", "!",  "__start"};

static char *awkward_text(GRand *random, const char *start)
{
  GString *text = g_string_new(start);
  for (gint32 count = g_rand_int_range(random, 1, 5); count > 0; count--)
    g_string_append(text, PIECES[g_rand_int(random) % G_N_ELEMENTS(PIECES)]);
  g_autofree char *unsorted = g_string_free(text, FALSE);
  return everest_multi_action_normalise(unsorted);
}

static EverestLts *awkward_model(GRand *random, EverestModelType type)
{
  enum {
    SIZE = 12
  };
  g_autoptr(GPtrArray) names = everest_strings_new();
  g_auto(EverestBuilder) builder = {0};
  EverestLabel labels[SIZE] = {{.kind = EVEREST_LABEL_INTERNAL}};
  for (guint i = 0; i < SIZE; i++) {
    g_autofree char *name = awkward_text(random, "");
    everest_builder_fresh_state(&builder, g_strdelimit(name, "\"", '\''));
    everest_builder_add(&builder, i, i, g_rand_int(random) % SIZE);
    g_ptr_array_add(names, awkward_text(random, ""));
    EverestLabelKind direction = i % 2 ? EVEREST_LABEL_INPUT : EVEREST_LABEL_OUTPUT;
    if (i > 0)
      labels[i] =
          (EverestLabel){.kind = type == EVEREST_MODEL_LTS ? EVEREST_LABEL_PLAIN : direction,
                         .name = names->pdata[i],
                         .spelling = names->pdata[i]};
  }
  EverestLabelId ids[SIZE];
  g_autoptr(EverestAlphabet) alphabet = everest_alphabet_new(type, labels, SIZE, ids);
  return everest_builder_finish(&builder, alphabet, ids, g_rand_int(random) % SIZE);
}

static EverestLts *load_as(const char *name, EverestModelType type)
{
  g_autoptr(GError) error = NULL;
  EverestLts *lts = everest_model_load(name, &(EverestLabelOptions){.type = type}, NULL, &error);
  assert_no_error(error);
  return lts;
}

static EverestLts *saved_and_loaded(const EverestLts *lts, const char *name)
{
  g_autoptr(GPtrArray) warnings = everest_strings_new();
  ck_assert(everest_model_save(lts, name, FALSE, warnings, NULL, NULL));
  return load_as(name, lts->alphabet->type);
}

static void assert_same(const EverestLts *a, const EverestLts *b)
{
  g_autofree char *first = reading_describe(a);
  g_autofree char *second = reading_describe(b);
  ck_assert_str_eq(first, second);
}

START_TEST(awkward_text_survives)
{
  g_autoptr(GRand) random = g_rand_new_with_seed((guint32)_i);
  for (guint round = 0; round < 60; round++) {
    g_autoptr(EverestLts) lts = awkward_model(random, (EverestModelType)_i);
    g_autoptr(EverestLts) from_dot = saved_and_loaded(lts, "m.dot");
    assert_same(lts, from_dot);

    FILE *stream = fopen("named.aut", "we");
    ck_assert(everest_aut_write(stream, lts, EVEREST_AUT_NAMED, NULL, NULL));
    fclose(stream);
    g_autoptr(EverestLts) named = load_as("named.aut", lts->alphabet->type);
    assert_same(lts, named);

    g_autoptr(EverestLts) numbered = saved_and_loaded(from_dot, "m.aut");
    everest_interner_clear(&lts->names);
    assert_same(lts, numbered);
    ck_assert_uint_eq(numbered->notes->len, 0);
  }
}
END_TEST

START_TEST(a_mealy_machine_stays_one)
{
  g_autoptr(EverestLts) lts = reading_load(
      write_file("m.dot", "digraph { p -> q [label=<GET /a<br/>x / y>]; q -> p [label=\"b/\"]; "
                          "q -> q [label=\"c/z\"]; __start0 -> q }"));
  g_autoptr(EverestLts) again = saved_and_loaded(lts, "again.dot");
  ck_assert(again->mealy);
  assert_same(lts, again);
  g_autofree char *text = read_file("again.dot");
  assert_contains(text, "q -> q [label=\"c/z\"];");

  g_autoptr(EverestLts) numbered = saved_and_loaded(lts, "m.aut");
  everest_interner_clear(&lts->names);
  assert_same(lts, numbered);
}
END_TEST

START_TEST(a_very_long_label_survives_dot)
{
  g_autoptr(GString) text = g_string_new("des (0,1,1)\n(0,?");
  for (guint i = 0; i < 20000; i++)
    g_string_append(text, "é\\");
  g_autoptr(EverestLts) lts = reading_load(write_file("m.aut", g_string_append(text, ",0)")->str));
  g_autoptr(EverestLts) again = saved_and_loaded(lts, "m.dot");
  ck_assert(g_str_equal(lts->alphabet->labels[1].text, again->alphabet->labels[1].text));
}
END_TEST

START_TEST(a_moore_machine_stays_one)
{
  g_autoptr(EverestLts) lts = reading_load(
      write_file("m.dot", "digraph { node [shape=record]; p [label=\"p|x\"]; q [label=\"q|\"]; "
                          "r [label=\"r|{y|z}\"]; p -> q -> r -> p [label=a]; __start0 -> r }"));
  g_autoptr(EverestLts) again = saved_and_loaded(lts, "again.dot");
  assert_same(lts, again);
  g_autofree char *text = read_file("again.dot");
  assert_contains(text, "  p [label=\"p|x\", shape=record, style=rounded];\n");
}
END_TEST

static const struct {
  const char *text, *model;
} ESCAPES[] = {
    {"des (0,1,1)\n(0,\"!a\\\"b\\\\\",0)", "0: 0 !a\"b\\ 0"},
    {"des(0,1,1)   \n(0,\"!a\\\\b\",0)", "0: 0 !a\\b 0"},
    {"des(0,1,1)   \n(0,#21C3A9#,0)", "0: 0 !é 0"},
    {"des (0,1,1)\n(0,\"!a\\\\b\",0)", "0: 0 !a\\\\b 0"},
    {"des(0,2,1)\n(0,\"!a\\\"\",0)\n(0,\"!b\\6\",0)", "0: 0 !a\\\" 0; 0 !b\\6 0"},
    {"des (0,1,1)\n(0,\"!a\\\\\\\"\",0)", "0: 0 !a\\\" 0"},
};

START_TEST(ltsmin_escapes_are_decoded_once)
{
  assert_reads("m.aut", ESCAPES[_i].text, ESCAPES[_i].model, 0);
  g_autoptr(EverestLts) lts = reading_load("m.aut");
  g_autoptr(EverestLts) again = saved_and_loaded(lts, "again.aut");
  assert_same(lts, again);
}
END_TEST

static const struct {
  const char *input, *output, *text, *warnings;
  bool lattest;
} EXPORTS[] = {
    {"des (0,2,1)\n(0,a_i,0)\n(0,x_o,0)", "o.aut", "(0,a_i,0)\n(0,x_o,0)", "", false},
    {"des (0,2,1)\n(0,?a,0)\n(0,!x,0)", "o.aut", "(0,a_i,0)\n(0,x_o,0)", "", true},
    {"des (0,2,1)\n(0,?a(1),0)\n(0,tau,0)", "o.aut", "\"a(1)_i\"",
     "o.aut: Lattest cannot read these names: “tau”, “a(1)_i”", true},
    {"des (0,2,1)\n(0,\"?a\"b\",0)\n(0,\"!:)\",0)", "o.aut", "des (0,2,1)",
     "o.aut: mCRL2 cannot read these names: “!:)”, “?a\"b”", false},
    {"digraph { __start0 -> s; s -> s [label=\"a / x\"] }", "o.dot",
     "  s [label=\"s\"];\n  __start0 -> s;\n  s -> s [label=\"a/x\"];", "", false},
    {"digraph { __start0 -> s; s -> \"t 1\" [label=\"G /i / x\"] }", "o.dot", "\"t 1\"",
     "o.dot: AALpy cannot read these names: “G /i”, “t 1”", false},
};

START_TEST(other_tools_load_the_output_or_a_warning_says_why_not)
{
  const EverestConvertRequest request = {.model.path = write_file("model", EXPORTS[_i].input),
                                         .labels = &(EverestLabelOptions){},
                                         .output = EXPORTS[_i].output,
                                         .lattest = EXPORTS[_i].lattest};
  g_autoptr(EverestConversion) result = everest_convert_run(&request, nullptr, nullptr);
  assert_strings(result->warnings, EXPORTS[_i].warnings);
  g_autofree char *text = read_file(request.output);
  assert_contains(text, EXPORTS[_i].text);
}
END_TEST

void everest_add_tests(TCase *tests)
{
  tcase_add_loop_test(tests, awkward_text_survives, EVEREST_MODEL_IOLTS, EVEREST_MODEL_LTS + 1);
  tcase_add_test(tests, a_mealy_machine_stays_one);
  tcase_add_test(tests, a_moore_machine_stays_one);
  tcase_add_loop_test(tests, ltsmin_escapes_are_decoded_once, 0, G_N_ELEMENTS(ESCAPES));
  tcase_add_loop_test(tests, other_tools_load_the_output_or_a_warning_says_why_not, 0,
                      G_N_ELEMENTS(EXPORTS));
  tcase_add_test(tests, a_very_long_label_survives_dot);
}
