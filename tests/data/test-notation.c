#include "parser/load.h"
#include "support/support.h"

/* Appends the paths of up to `depth` labels from `state`. */
static void append_paths(const EverestLts *lts, EverestStateId state, const char *path, int depth,
                         GString *paths)
{
  if (!depth || !everest_edges_count(everest_lts_edges(lts, state))) {
    g_string_append_printf(paths, "%s%s", paths->len ? " | " : "", path + (*path != 0));
    return;
  }
  EVEREST_FOR_EDGES(edge, everest_lts_edges(lts, state)) {
    g_autofree char *longer =
        g_strconcat(path, " ", everest_alphabet_text(lts->alphabet, edge->label), nullptr);
    append_paths(lts, edge->target, longer, depth - 1, paths);
  }
}

static EverestLts *load_chart(const char *body, GError **error)
{
  g_autofree char *text = g_strconcat("[*] --> A\n", body, "\n", nullptr);
  return everest_model_load(write_file("c.puml", text), &(EverestLabelOptions){}, nullptr, error);
}

static const char *const MEANINGS[][2] = {
    {"A --> B : e / x := 7; x -= 1; x++; x = x / 2; o(x, x > 2)", "?e !o(3,true)"},
    {"A --> B : e / !x = 1, send(data), f(1, 2)", "?e !x = 1 !send(data) !f(1, 2)"},
    {"A --> B : e [not x = 1 and x !== 2 or False] / x = 1\nA --> C : f [x === 1]", "?e"},
    {"'@var c: {red, green} = \"green\"\nA --> B : e [c != red] / o(c)", "?e !o(green)"},
    {"A --> B : e / m = \"on\"; b = True; b = b and !b; o(m, b)", "?e !o(on,false)"},
    {"'@const N = 2\n'@var q: list<0..N, N + 1> = [2]\n"
     "A --> B : e [contains(q, N)] / q = append(q, 1); o(q, tail(q)[0], len(q), q == [2, 1]); q = []",
     "?e !o([2,1],1,2,true)"},
    {"A --> B : e / o(t: 0..1); x = t + 1; p(x)", "?e !o(0) !p(1) | ?e !o(1) !p(2)"},
    {"A --> B : e(v: 0..0) / a\nA --> B : e(w: 2..2) / b(w)", "?e(0) !a | ?e(2) !b(2)"},
    {"A --> B : e [door is open] / a\nA --> B : e [not door is open] / b", "?e !a | ?e !b"},
    {"A --> B : e [len(q) > 0] / a\nA --> B : e [len(q) == 0] / b", "?e !a | ?e !b"},
    {"A --> B : e [contains(q, 1)] / a\nA --> B : e [!contains(q, 1)] / b", "?e !a | ?e !b"},
    {"A --> B : e [t > 1.5] / a\nA --> B : e [t <= 1.5] / b", "?e !a | ?e !b"},
    {"A --> B : e [u * u == 49 && u < 0] / a\nA --> B : e [u * u == 50] / c\nA --> B : e [else] / b",
     "?e !a | ?e !b"},
    {"A --> B : e [x > 0 && it rains] / x = 1; a\nA --> B : f", "?f"},
    {"state j <<junction>>\nA --> j : e / x++\nj --> B : [x == 0] / a\nj --> B : [else] / b",
     "?e !a"},
    {"state j <<choice>>\nA --> j : e / x++\nj --> B : [x == 0] / a\nj --> B : [else] / b",
     "?e !b"},
};

START_TEST(the_notation_has_its_meaning)
{
  g_autoptr(GError) error = nullptr;
  g_autoptr(EverestLts) lts = load_chart(MEANINGS[_i][0], &error);
  assert_no_error(error);
  g_autoptr(GString) paths = g_string_new(nullptr);
  append_paths(lts, lts->initial, "", 5, paths);
  ck_assert_str_eq(paths->str, MEANINGS[_i][1]);
}
END_TEST

static const char *const ERRORS[][2] = {
    {"'@var b: bool\nA : e [b  + 1 > 0] / a",
     "3:8: this operand is a Boolean, but must be an integer"},
    {"'@var x: 0..3\nA : e / x = true", "3:13: this operand is a Boolean, but must be an integer"},
    {"'@var x: 0..MAX", "2:13: “MAX” is not a constant"},
    {"'@var x: 3..1", "2:10: this range is empty"},
    {"'@var x: 0..1 = 2", "2:17: x is assigned 2, which is outside 0..1"},
    {"'@var x = 1\n'@const x = 2", "3:9: “x” is already declared"},
    {"'@var q: list<bool, 1001>", "2:21: the capacity of a list must be from 1 to 1000"},
    {"'@var c: {red}\nA : e [c == \"rde\"] / a", "3:13: “rde” is not a value of c"},
    {"'@var x: int\nA : e [x <] / a", "3:11: expected a value"},
    {"'@const N = 1\nA : e / N++", "3:9: “N” is a constant or a parameter"},
    {"'@var x: 0..1\nA : f / a\nA : e / x++",
     "4:9: x is assigned 2, which is outside 0..1 {x=1}, after the trace ?e ?e"},
    {"A : e(v: 0..1) / o(1 / v)", "2:22: the divisor is zero, after the trace ?e(0)"},
    {"A : e [ok && 1 / x > 0] / x = 1", "2:16: the divisor is zero {x=0}, after the trace ?e"},
    {"'@var q: list<bool, 1>\nA : e / o(q[0])",
     "3:12: the list has no such item {q=[]}, after the trace ?e"},
    {"'@var q: list<0..1, 1>\nA : e / q = append(q, 1)",
     "3:9: q is assigned [1,1], which is outside"},
    {"state c <<choice>>\nA --> c : e / x = 1\nc --> A : [x > 1]",
     "2:1: no guard on the branches of c"},
};

START_TEST(an_error_has_its_location_and_cause)
{
  g_autoptr(GError) error = nullptr;
  ck_assert_ptr_null(load_chart(ERRORS[_i][0], &error));
  g_autofree char *expected = g_strconcat("c.puml:", ERRORS[_i][1], nullptr);
  ck_assert_msg(g_str_has_prefix(error->message, expected), "%s", error->message);
  ck_assert(!everest_error_is_undecided(error));
}
END_TEST

START_TEST(deep_nesting_is_an_error_and_not_prose)
{
  g_autofree char *open = g_strnfill(300, '('), *close = g_strnfill(300, ')');
  g_autofree char *body = g_strconcat("A --> A : e [", open, "x", close, "]", nullptr);
  g_autoptr(GError) error = nullptr;
  ck_assert_ptr_null(load_chart(body, &error));
  assert_error_contains(error, "c.puml:2:264: this is nested more than 250 levels");
}
END_TEST

static const char *const LARGE[][2] = {
    {"A : e / small = 1 - small; count++", "the variable count takes too many values"},
    {"A : e / x = 2 * x + 1", "the variable x grows beyond 64 bits"},
    {"A : e(amount: 1..100000) / a", "the parameter amount of ?e has too many values"},
};

START_TEST(a_large_domain_is_undecided_and_named)
{
  g_autoptr(GError) error = nullptr;
  ck_assert_ptr_null(load_chart(LARGE[_i][0], &error));
  assert_error_contains(error, LARGE[_i][1]);
  ck_assert(everest_error_is_undecided(error));
}
END_TEST

START_TEST(warnings_name_what_was_assumed)
{
  g_autoptr(EverestLts) lts =
      load_chart("A : e [t > 5] / t = millis()\nA : f [n > 0] / n--", nullptr);
  g_autofree char *notes = everest_strings_join(lts->notes, "\n");
  assert_contains(notes, "c.puml:2: t is an environment value");
  assert_contains(notes, "all guards can be false for ?e in A");
  assert_contains(notes, "never true: [n > 0]");
}
END_TEST

static bool is_z3_loaded()
{
  g_autofree char *maps = read_file("/proc/self/maps");
  return strstr(maps, "libz3");
}

START_TEST(z3_is_loaded_only_for_arithmetic_on_environment_values)
{
  g_autoptr(EverestLts) simple = load_chart(
      "A : e [n > x * 2 && !ok] / x = 1\nA : e [n <= m || m < 0] / a\nA : e [else] / b", nullptr);
  ck_assert(simple && !is_z3_loaded());
  g_autoptr(EverestLts) arithmetic = load_chart("A : e [n * n == 50] / a", nullptr);
  ck_assert(arithmetic && is_z3_loaded());
}
END_TEST

START_TEST(lotos_has_the_traces_of_the_chart)
{
  write_file("c.puml", "'@var q: list<-1..1, 2>\n[*] --> P\nstate P {\n[*] --> A\n"
                       "A : put(v: -1..1) [len(q) < 2] / q = append(q, v)\n}\n"
                       "P --> P : get [len(q) > 0 && ok] / item(q[0], q); q = tail(q)\n");
  g_auto(CliRun) converted = run_cli("convert", "c.puml", "c.lotos");
  assert_status(converted, 0);
  g_auto(CliRun) forward = run_cli("lang", "c.puml", "c.lotos");
  assert_status(forward, 0);
  g_auto(CliRun) backward = run_cli("lang", "c.lotos", "c.puml");
  assert_status(backward, 0);
}
END_TEST

void everest_add_tests(TCase *tests)
{
  tcase_add_test(tests, z3_is_loaded_only_for_arithmetic_on_environment_values);
  tcase_add_loop_test(tests, the_notation_has_its_meaning, 0, G_N_ELEMENTS(MEANINGS));
  tcase_add_loop_test(tests, an_error_has_its_location_and_cause, 0, G_N_ELEMENTS(ERRORS));
  tcase_add_test(tests, deep_nesting_is_an_error_and_not_prose);
  tcase_add_loop_test(tests, a_large_domain_is_undecided_and_named, 0, G_N_ELEMENTS(LARGE));
  tcase_add_test(tests, warnings_name_what_was_assumed);
  tcase_add_test(tests, lotos_has_the_traces_of_the_chart);
}
