#include "parser/format.h"
#include "parser/statechart/data/slice.h"
#include "support/support.h"
#include "verification/trail.h"

static const char CHART[] = "'@var n: 0..4\n'@var q: list<0..2, 2>\n[*] --> A\n"
                            "A --> A : add(v: 0..2) [n + v <= 4] / n += v; sum(n)\n"
                            "A --> B : pick / picked(n, p: 0..1); n = p\n"
                            "A --> B : pick [ready] / n = 2\n"
                            "A : push(v: 0..2) [len(q) < 2] / q = append(q, v)\n"
                            "B --> A : [n == 0] / q = []; zero\n"
                            "B --> A : back [n > 0]\n";

static EverestChart *read_chart(const char *text)
{
  g_autoptr(EverestInput) input = everest_input_new_for_text("c.puml", text, strlen(text), nullptr);
  return everest_chart_read(everest_plantuml_format.build_chart, input, nullptr, nullptr);
}

static EverestTrail *follow_trace(const EverestLts *model, const GPtrArray *trace)
{
  return everest_trail_follow(
      &(EverestTrailRequest){{model}, trace, trace->len, .ends = {EVEREST_NONE, EVEREST_NONE}},
      nullptr, nullptr);
}

static int compare_strings(gconstpointer first, gconstpointer second)
{
  return strcmp(*(char *const *)first, *(char *const *)second);
}

/* The variables, and the next labels that have no parameters. */
static char *describe_trail(const EverestTrail *trail)
{
  g_autoptr(GPtrArray) parts = everest_strings_new();
  for (guint i = 0; i < trail->sides[0].variables->len; i++) {
    const EverestVariableValues *variable = trail->sides[0].variables->pdata[i];
    for (guint k = 0; k < variable->values->len; k++)
      everest_strings_add(parts, "%s=%s/%d", variable->name, (char *)variable->values->pdata[k],
                          variable->is_changed);
  }
  for (gsize i = 0; i < trail->moves.len; i++)
    if (!strchr(trail->moves.data[i].label, '(') || strstr(trail->moves.data[i].label, "sum"))
      everest_strings_add(parts, "%s", trail->moves.data[i].label);
  g_ptr_array_sort(parts, compare_strings);
  return everest_strings_join(parts, " ");
}

START_TEST(a_slice_agrees_with_the_unfolding_on_random_walks)
{
  char hidden[] = "zero";
  const EverestLabelOptions labels = {.internal = _i % 2 ? hidden : nullptr};
  g_autoptr(EverestChart) chart = read_chart(CHART);
  g_autoptr(EverestLts) unfolded =
      everest_model_load(write_file("c.puml", CHART), &labels, nullptr, nullptr);
  g_autoptr(GRand) random = g_rand_new_with_seed((guint32)_i);
  g_autoptr(GPtrArray) trace = everest_strings_new();
  while (trace->len < 60) {
    g_autoptr(GError) error = nullptr;
    g_autoptr(EverestChartSlice) slice =
        everest_chart_slice_new(chart, trace, &labels, nullptr, &error);
    assert_no_error(error);
    ck_assert_uint_eq(slice->followed, trace->len);
    g_autoptr(EverestTrail) expected = follow_trace(unfolded, trace);
    g_autoptr(EverestTrail) actual = follow_trace(slice->model, trace);
    g_autofree char *expected_text = describe_trail(expected);
    g_autofree char *actual_text = describe_trail(actual);
    ck_assert_str_eq(actual_text, expected_text);
    everest_strings_add(
        trace, "%s",
        expected->moves.data[g_rand_int_range(random, 0, (gint32)expected->moves.len)].label);
  }
}
END_TEST

START_TEST(a_typed_trace_is_normalised_up_to_its_first_disabled_label)
{
  g_autoptr(EverestChart) chart = read_chart(CHART);
  g_autoptr(GPtrArray) trace =
      everest_trace_split("add( 2 ), sum(2) → δ \"pick\" picked(2, 1) !back");
  g_autoptr(EverestChartSlice) slice =
      everest_chart_slice_new(chart, trace, &(EverestLabelOptions){}, nullptr, nullptr);
  assert_strings(slice->trace, "?add(2) !sum(2) δ ?pick !picked(2,1) !back");
  ck_assert_uint_eq(slice->followed, 5);
}
END_TEST

START_TEST(a_prompt_fixes_computed_arguments)
{
  g_autoptr(EverestChart) chart = read_chart(CHART);
  g_autoptr(GPtrArray) trace = words("?add(2) !sum(2) ?pick");
  g_autoptr(EverestChartSlice) slice =
      everest_chart_slice_new(chart, trace, &(EverestLabelOptions){}, nullptr, nullptr);
  const EverestPrompt *prompt = everest_chart_slice_find_prompt(slice, "!picked(2,p)");
  ck_assert_ptr_nonnull(prompt);
  ck_assert_ptr_null(prompt->arguments.data[0].name);
  ck_assert_int_eq(prompt->arguments.data[1].range.high, 1);
}
END_TEST

void everest_add_tests(TCase *tests)
{
  tcase_add_loop_test(tests, a_slice_agrees_with_the_unfolding_on_random_walks, 0, 20);
  tcase_add_test(tests, a_typed_trace_is_normalised_up_to_its_first_disabled_label);
  tcase_add_test(tests, a_prompt_fixes_computed_arguments);
}
