#include "parser/reading.h"

#define GRAPH(body) "digraph g {\n" body "\n}\n"
#define LOOP(label) GRAPH("s -> s [label=" label "]")
#define MOORE(attributes) GRAPH("s [" attributes "]; s -> s [label=a]")

static const struct {
  const char *text, *model;
} READINGS[] = {
    /* The initial state. */
    {GRAPH("a -> b [label=\"?i\"]; __start0 [shape=none]; __start0 -> b"), "b: a ?i b"},
    {GRAPH("a -> b [label=\"?i\"]; __start0 -> b [label=<x<br/>y>]"), "b: a ?i b"},
    {GRAPH("a -> b [label=\"?i\"]; in [shape=point]; in -> b"), "b: a ?i b"},
    {GRAPH("a -> b [label=\"?i\"]; b [color=\"red\"]"), "b: a ?i b"},
    {GRAPH("a -> b [label=\"?i\"]; b [peripheries=2]"), "b: a ?i b"},
    {GRAPH("5 0 0 -> 5 [label=\"?i\"]; 5 -> 0 [style=invis]"), "5: 0 ?i 5"},
    {GRAPH("a -> b [label=\"?i\"]; BEGIN [shape=box]; BEGIN -> b"), "b: a ?i b"},
    {GRAPH("a -> b [label=\"?i\"]; p [shape=point]; p -> b [label=start]"), "b: a ?i b"},
    {GRAPH("a -> b [label=\"?i\"]; b [initial=true]"), "b: a ?i b"},
    /* Moore machines. */
    {MOORE("shape=record, label=\"s|x\""), "s!x: s ?a s!x; s!x !x s"},
    {MOORE("shape=Mrecord, label=\"{ idle | x / y }\""), "s!x / y: s ?a s!x / y; s!x / y !x / y s"},
    {MOORE("label=\"0 / x\""), "s!x: s ?a s!x; s!x !x s"},
    {MOORE("label=<<b>s</b>/x>"), "s!x: s ?a s!x; s!x !x s"},
    {MOORE("label=\"0 / \""), "s: s ?a s"},
    {GRAPH("everest_labels=moore; s [label=x]; s -> s [label=a]"), "s!x: s ?a s!x; s!x !x s"},
    {GRAPH("everest_labels=verbatim; s [label=\"s|x\"]; s -> s [label=\"?a\"]"), "s: s ?a s"},
    /* Edges. */
    {"\xef\xbb\xbf// c\r\nstrict digraph {\r\ns -> s [label=\"?a\"]\r\ns -> s [xlabel=\"?b\"]}",
     "s: s ?a s; s ?b s"},
    {GRAPH("edge [label=\"!x\"]; subgraph cluster { a -> b -> a }"), "a: a !x b; b !x a"},
    {LOOP("QUIESCENCE"), "s: s δ s"},
    {LOOP("\"&tau;\""), "s: s τ s"},
    {LOOP("\"?a\\n!x\""), "s: s !x s; s ?a s"},
    {LOOP("\"?long\\lname\""), "s: s ?long name s"},
    {LOOP("\"?GET /index\""), "s: s ?GET /index s"},
    {LOOP("\"!\\\"q\\\" \\\\n &amp;lt;\""), "s: s !\"q\" \\n &lt; s"},
    /* Pairs. */
    {LOOP("\"a/x\""), "s: s ?a s?a; s?a !x s"},
    {LOOP("\"?a / !x\""), "s: s ?a s?a; s?a !x s"},
    {LOOP("\"a?/x!\""), "s: s ?a s?a; s?a !x s"},
    {LOOP("\"a / what?\""), "s: s ?a s?a; s?a !what? s"},
    {LOOP("\"a/A & B/C\""), "s: s ?a s?a; s?a !A & B/C s"},
    {LOOP("\"f(1/2)/x\""), "s: s ?f(1/2) s?f(1/2); s?f(1/2) !x s"},
    {LOOP("\"G /i / 200\""), "s: s ?G /i s?G /i; s?G /i !200 s"},
    {LOOP("\"a / Quiescence\""), "s: s ?a s"},
    {LOOP("\"a / \""), "s: s ?a s"},
    {LOOP("\"a/x\\nb/y\""), "s: s ?a s?a; s ?b s?b; s?a !x s; s?b !y s"},
    {LOOP("<a | b<br />x / y>"), "s: s ?a s?a; s ?b s?b; s?a !x / y s; s?b !x / y s"},
    {LOOP("<<b>a</b> / x>"), "s: s ?a s?a; s?a !x s"},
    {LOOP("<<table border=\"0\">\n<tr><td>a</td><td>/</td><td>x &amp; y</td></tr>\n"
          "<TR><TD>b</TD><TD> / </TD><TD>z</TD></TR></table>>"),
     "s: s ?a s?a; s ?b s?b; s?a !x & y s; s?b !z s"},
};

START_TEST(dialects)
{
  assert_reads("m.dot", READINGS[_i].text, READINGS[_i].model, 0);
}
END_TEST

static const struct {
  const char *text, *message;
} REFUSALS[] = {
    {"", "holds no graph"},
    {GRAPH(""), "has no states"},
    {GRAPH("a -> b [label=x]\nb -> -> a"), "m.dot:3: this is not valid DOT"},
    {GRAPH("a -> 1b [label=x]"), "m.dot:2: this is not valid DOT"},
    {"digraph {\na -> b [label=\"?i\"]\n", "this is not valid DOT"},
    {"graph { a -- b }", "undirected"},
    {GRAPH("a") GRAPH("b"), "several graphs"},
    {GRAPH("a -> b; b -> c"), "no state machine"},
    {GRAPH("a -> b [label=\"?i\"]; b -> c"), "the edge b -> c: it has no label"},
    {GRAPH("__start0 -> a; __start1 -> b"), "two start markers"},
    {GRAPH("a -> b [label=\"i/o\"]; b -> a [label=j]"), "the edge b -> a: “j” has no output"},
    {LOOP("\"/\""), "names no input and no output"},
    {LOOP("\"?\xe9\""), "m.dot:2:17: this is not UTF-8"},
    {LOOP("a"), "no direction"},
    {GRAPH("s [label=\"idle\\nx\"]; s -> s [label=\"?a\"]"), "the states may have outputs"},
    {GRAPH("s [label=\"s / x\"]; s -> t [label=\"?a\"]"), "the states may have outputs"},
    {GRAPH("s [shape=doublecircle]; s -> t -> s [label=\"?a\"]"), "or be accepting"},
};

START_TEST(refusals)
{
  assert_refused("m.dot", REFUSALS[_i].text, REFUSALS[_i].message);
}
END_TEST

START_TEST(a_mealy_machine_has_one_transient_state_an_edge)
{
  g_autoptr(EverestLts) lts = reading_load(write_file(
      "m.gv", GRAPH("p -> q [label=\"a/x\"]; p -> q [label=\"a/x\"]; q -> q [label=\"a/x\"]")));
  ck_assert(lts->mealy);
  ck_assert_uint_eq(lts->state_count, 4);
  for (EverestStateId state = 0; state < lts->state_count; state++)
    ck_assert_int_eq(everest_lts_is_transient(lts, state), state >= 2);
  assert_contains((char *)lts->notes->pdata[0], "the first node, “p”, was taken");
}
END_TEST

START_TEST(options_apply_to_pairs)
{
  char timeout[] = "TIMEOUT";
  assert_reads("m.dot", LOOP("\"TIMEOUT/TIMEOUT\""), "s: s ?TIMEOUT s", .silent = timeout);
  assert_reads("m.dot", GRAPH("s -> s [label=\"a/b\"]; s -> s [label=c]"), "s: s a/b s; s c s",
               .type = EVEREST_MODEL_LTS);
}
END_TEST

START_TEST(what_the_states_carry_is_noted)
{
  static const char *const TEXTS[] = {
      GRAPH("__start0 -> a; a [shape=doublecircle]; a -> b [label=\"?i\"]"),
      GRAPH("__start0 -> a; a [shape=record, label=\"a|1\"]; a -> a [label=\"!x\"]"),
  };
  g_autoptr(EverestLts) lts = reading_load(write_file("m.dot", TEXTS[_i]));
  ck_assert_uint_eq(lts->notes->len, 1);
  assert_contains((char *)lts->notes->pdata[0], "only the edges were read");
}
END_TEST

START_TEST(labels_keep_the_spelling_of_the_file)
{
  static const char *const CASES[][3] = {
      {LOOP("\"a / x\""), "a", "x"},
      {LOOP("\"a? / x!\""), "a?", "x!"},
      {LOOP("\"?a / !x\""), "?a", "!x"},
      {MOORE("label=\"s|x\""), "a", "x"},
  };
  g_autoptr(EverestLts) lts = reading_load(write_file("m.dot", CASES[_i][0]));
  ck_assert_str_eq(lts->alphabet->labels[1].spelling, CASES[_i][1]);
  ck_assert_str_eq(lts->alphabet->labels[2].spelling, CASES[_i][2]);
}
END_TEST

START_TEST(the_initial_output_can_be_skipped)
{
  g_autoptr(EverestLts) lts = reading_load(write_file("m.dot", MOORE("label=\"s|x\"")));
  g_autoptr(EverestLts) skipped = everest_lts_skip_initial_output(lts);
  g_autofree char *description = reading_describe(skipped);
  ck_assert_str_eq(description, "s: s ?a s!x; s!x !x s");
}
END_TEST

void everest_add_tests(TCase *tests)
{
  tcase_add_loop_test(tests, dialects, 0, G_N_ELEMENTS(READINGS));
  tcase_add_loop_test(tests, refusals, 0, G_N_ELEMENTS(REFUSALS));
  tcase_add_test(tests, a_mealy_machine_has_one_transient_state_an_edge);
  tcase_add_loop_test(tests, labels_keep_the_spelling_of_the_file, 0, 4);
  tcase_add_test(tests, the_initial_output_can_be_skipped);
  tcase_add_test(tests, options_apply_to_pairs);
  tcase_add_loop_test(tests, what_the_states_carry_is_noted, 0, 2);
}
