#include "model/label-options.h"
#include "support/support.h"

typedef struct {
  const char *spellings; /* between semicolons */
  const char *texts;     /* the same; or the field at fault, a colon and part of the message */
  const char *inputs, *outputs, *internal, *silent, *io;
  EverestModelType type;
} Case;

static const Case CASES[] = {
    {"?a;b?;!x;y!;!a", .texts = "?a;?b;!x;!y;!a"},
    {"a_i;x_o;tau;delta", .texts = "?a;!x;τ;δ"},
    {"a_i;!x_o", .texts = "labels:this label has no direction: a_i;"},
    {"a_i;x_o;odd", .texts = "labels:this label has no direction: odd;"},
    {"G !1;?", .texts = "labels:these labels have no direction: G !1, ?;"},
    {"TAU;τ;Delta;δ;QUIESCENCE", .texts = "τ;τ;δ;δ;δ"},
    {"i;?a", .texts = "τ;?a"},
    {"i;tau", .texts = "i;τ", .type = EVEREST_MODEL_LTS},
    {"?a;a?;delta", .texts = "?a;a?;delta", .type = EVEREST_MODEL_LTS},
    {"i;x", .texts = "?i;!x", .inputs = "i"},
    {"i;tau;c(1)", .texts = "i;tau;τ", .internal = "c", .type = EVEREST_MODEL_LTS},
    {"a_i;h_o;x_o", .texts = "?a;τ;!x", .internal = "h"},
    {"a;tau;h;x", .texts = "?a;τ;τ;!x", .inputs = "a", .internal = "h"},
    {"a;tau;h", .texts = "?a;?tau;τ", .inputs = "a,tau", .internal = "h"},
    {"r;r(1);r !2;r2;tau", .texts = "?r;?r(1);?r !2;!r2;τ", .inputs = " r ,unused"},
    {"f(1, 2);f(1, 3)", .texts = "!f(1, 2);?f(1, 3)", .outputs = "f(1, 2)"},
    {"f(1);f(2)", .texts = "?f(1);!f(2)", .inputs = "f", .outputs = "f(2)"},
    {"abc;ac;acb;aba;a", .texts = "?abc;?ac;!acb;?aba;!a", .inputs = "a*c, a*a"},
    {"a;x;tau;delta", .texts = "?a;!x;τ;δ", .inputs = "*", .outputs = "x"},
    {"a*;ab;a,\"", .texts = "?a*;!ab;?a,\"", .inputs = "\"a*\", \"a,\"\"\""},
    {"?a;!x;!y;!a", .texts = "?a;!x;!y;!a", .inputs = "", .outputs = "x, a"},
    {"?a;?b", .texts = "!a;?b", .outputs = "?a"},
    {"a;x;z", .texts = "labels:no direction: z;", .inputs = "a", .outputs = "x"},
    {"a", .texts = "outputs:both as an input and as an output", .inputs = "a", .outputs = "a"},
    {"a", .texts = "inputs:left open", .inputs = "f(1, a"},
    {"?t;!t;!x", .texts = "?t;τ;!x", .silent = "t"},
    {"A !1;r(d);rd;B", .texts = "?A !1;?r(d);!rd;!B", .io = "input\r\n\r\n\"A .*\"\r\nr(d)"},
    {"x;y;xy", .texts = "!x;!y;?xy", .io = "# c\nOutput\nx|y\n"},
    {"p?a;p!x", .texts = "?p?a;!p!x", .io = "input\n\".*?.*\"\n"},
    {"p?a;p!x", .texts = "?p?a;!p!x", .io = "input\n.*\\?.*\n"},
    {"p!x", .texts = "!p!x", .io = "input\n.*?.*\n"},
    {"x", .texts = "!x", .io = "input\n.*|.*\n"},
    {"a+b;ab", .texts = "?a+b;!ab", .io = "input\na+b\n"},
    {"b|a;a", .texts = "?a|b;!a", .io = "input\nb|a\n"},
    /* Multi-actions. */
    {"b(1|2)|a;a | b;!b|a;b|", .texts = "a|b(1|2);a|b;!b|a;b|", .type = EVEREST_MODEL_LTS},
    {"t(1)|l(2);t|t(2);u|t|a", .texts = "l(2);τ;a|u", .internal = "t", .type = EVEREST_MODEL_LTS},
    {"t1|l;tau|a", .texts = "l;a", .internal = "t*,tau", .type = EVEREST_MODEL_LTS},
    {"a|b;a|c", .texts = "τ;a|c", .internal = "\"b|a\"", .type = EVEREST_MODEL_LTS},
    {"c|r(1);x|t", .texts = "?c|r(1);!x", .inputs = "r", .silent = "t"},
    {"!t(1)|l", .texts = "!t(1)|l", .internal = "t"},
    {"a", .texts = "io:m.io:1: an .io file begins", .io = "a\n"},
    {"a", .texts = "io:m.io:2: “[a” is not", .io = "input\n[a\n"},
    {"a", .texts = "io:m.io:2: with its repeats", .io = "input\n\\(a\\{30000\\}\\)\\{30000\\}\n"},
    {"a", .texts = "io:m.io:2: with its repeats", .io = "input\na{30000}{30000}\n"},
};

START_TEST(spellings_get_their_meaning)
{
  const Case *given = &CASES[_i];
  const EverestLabelOptions options = {
      .type = given->type,
      .inputs = (char *)given->inputs,
      .outputs = (char *)given->outputs,
      .internal = (char *)given->internal,
      .silent = (char *)given->silent,
      .io_file = given->io ? (char *)write_file("m.io", given->io) : NULL,
  };
  g_auto(GStrv) spellings = g_strsplit(given->spellings, ";", 0);
  guint count = g_strv_length(spellings);
  g_autofree EverestLabelId *ids = g_new(EverestLabelId, count);
  g_autoptr(GError) error = NULL;
  g_autoptr(EverestAlphabet) alphabet = everest_label_options_apply(
      &options, "m.aut", (const char *const *)spellings, count, ids, NULL, &error);

  g_auto(GStrv) refusal = g_strsplit(given->texts, ":", 2);
  if (refusal[1]) {
    assert_error_contains(error, refusal[1]);
    ck_assert_str_eq(everest_error_get_field(error), refusal[0]);
    return;
  }
  assert_no_error(error);
  g_autoptr(GPtrArray) texts = everest_alphabet_spell(alphabet, ids, count);
  g_autofree char *joined = everest_strings_join(texts, ";");
  ck_assert_str_eq(joined, given->texts);
}
END_TEST

START_TEST(in_an_lts_the_name_lacks_the_marker)
{
  EverestLabelId id = 0;
  g_autoptr(EverestAlphabet) alphabet =
      everest_label_options_apply(&(EverestLabelOptions){.type = EVEREST_MODEL_LTS}, "m.aut",
                                  (const char *const[]){"a?"}, 1, &id, NULL, NULL);
  ck_assert_str_eq(alphabet->labels[id].name, "a");
}
END_TEST

START_TEST(unmatched_entries_are_listed)
{
  const EverestLabelOptions options = {.internal = (char *)"lgo, t, tau",
                                       .silent = (char *)"none, TIMEUOT",
                                       .io_file = (char *)write_file("m.io", "input\na\nb.*\n")};
  EverestLabelId ids[4];
  g_autoptr(EverestAlphabet) alphabet = everest_label_options_apply(
      &options, "m.aut", (const char *const[]){"a", "log|t", "none", "TIMEOUT"}, G_N_ELEMENTS(ids),
      ids, nullptr, nullptr);
  assert_strings(alphabet->unmatched_hidden_entries, "lgo TIMEUOT");
  assert_strings(alphabet->unmatched_entries, "b.*");
}
END_TEST

void everest_add_tests(TCase *tests)
{
  tcase_add_loop_test(tests, spellings_get_their_meaning, 0, G_N_ELEMENTS(CASES));
  tcase_add_test(tests, unmatched_entries_are_listed);
  tcase_add_test(tests, in_an_lts_the_name_lacks_the_marker);
}
