#include "automata/reduce.h"
#include "parser/format.h"
#include "parser/lotos/from-chart/translate.h"
#include "parser/reading.h"

static EverestTranslation *translate(const char *text, GError **error)
{
  g_autoptr(EverestInput) input =
      everest_input_new_for_text("chart.puml", text, strlen(text), nullptr);
  EverestChart *chart =
      everest_chart_read(everest_plantuml_format.build_chart, input, nullptr, error);
  return chart ? everest_chart_to_lotos(chart, &(EverestLabelOptions){0}, NULL, error) : NULL;
}

/* Minimal deterministic models with the same traces are alike but for their numbers. */
static gboolean have_same_suspension_traces(const EverestLts *first, const EverestLts *second)
{
  g_autoptr(EverestLts) a = everest_lts_reduce(first, EVEREST_REDUCE_SUSPENSION, NULL, NULL, NULL);
  g_autoptr(EverestLts) b = everest_lts_reduce(second, EVEREST_REDUCE_SUSPENSION, NULL, NULL, NULL);
  g_auto(EverestKeyTable) pairs = {0};
  everest_key_table_add(&pairs, everest_key(a->initial, b->initial));
  for (gsize i = 0; i < pairs.keys.len; i++) {
    EverestEdges ours = everest_lts_edges(a, everest_key_high(pairs.keys.data[i]));
    EverestEdges theirs = everest_lts_edges(b, everest_key_low(pairs.keys.data[i]));
    if (everest_edges_count(ours) != everest_edges_count(theirs))
      return FALSE;
    EVEREST_FOR_EDGES(edge, ours) {
      EverestStateId target = everest_edges_follow(
          theirs,
          everest_alphabet_find(b->alphabet, everest_alphabet_text(a->alphabet, edge->label)));
      if (target == EVEREST_NONE)
        return FALSE;
      everest_key_table_add(&pairs, everest_key(edge->target, target));
    }
  }
  return TRUE;
}

static void assert_faithful(const char *chart_text, const char *lotos_text)
{
  g_autoptr(EverestLts) chart = reading_load(write_file("chart.puml", chart_text));
  g_autoptr(EverestLts) lotos = reading_load(write_file("chart.lotos", lotos_text));
  ck_assert_msg(have_same_suspension_traces(chart, lotos), "%.1500s\n%.2000s", chart_text,
                lotos_text);
}

/* Lines are separated by " | ". Gives the translation with single spaces and no gate lists. */
static char *outline_of(const char *lines)
{
  g_autoptr(GString) text = g_string_new(lines);
  g_string_replace(text, " | ", "\n", 0);
  g_autoptr(GError) error = NULL;
  g_autoptr(EverestTranslation) translation = translate(text->str, &error);
  assert_no_error(error);
  assert_faithful(text->str, translation->text);
  g_autoptr(GRegex) noise = g_regex_new("(\\s+\\[\\w[^]]*])?\\s+", 0, 0, NULL);
  return g_regex_replace_literal(noise, translation->text, -1, 0, " ", 0, NULL);
}

static const char *const FORMS[][2] = {
    {"[*] --> A | A --> B : e / x, y | A --> A : f | B : entry / z",
     "process A : noexit := e; x; y; z; B [] f; A endproc process B : noexit := stop endproc"},
    {"[*] --> P | state P { | [*] --> A | A --> [*] : e / x | } | P --> Q : / y",
     "process P : noexit := A >> y; Q endproc (* P.A *) process A : exit := e; x; exit endproc"},
    {"[*] --> P | state P { | [*] --> A | A --> B : e | } | P --> Q : f / y",
     "process P : noexit := A [> f; y; Q endproc"},
    /* With `[>`, f could come between e and x. */
    {"[*] --> P | state P { | [*] --> A | A --> B : e / x | } | P --> Q : f / y",
     "process P : noexit := A endproc (* P.A *) process A : noexit := e; x; B [] f; y; Q endproc"},
    /* An inner transition wins. */
    {"[*] --> P | state P { | [*] --> A | A --> B : f | } | P --> Q : f",
     "process A : noexit := f; B endproc"},
    {"[*] --> P | state P { | [*] --> A | A --> B : e | -- | [*] --> C | C --> D : e | }",
     "process A_C : noexit := e; B_D endproc"},
    {"[*] --> stop | stop --> Stop : exit / exit, t.set(1), 5é, Go, go",
     "exit_gate; exit_gate_2; t_set_1; gate_5e; Go; go_2; Stop_State_2"},
};

START_TEST(operators_are_used_where_they_are_safe)
{
  g_autofree char *outline = outline_of(FORMS[_i][0]);
  assert_contains(outline, FORMS[_i][1]);
}
END_TEST

typedef struct {
  GRand *random;
  GString *text;
  guint states;
  guint action_percent, odd_percent;
} Sketch;

static gboolean chance(const Sketch *self, guint percent)
{
  return (guint)g_rand_int_range(self->random, 0, 100) < percent;
}

static guint any_below(const Sketch *self, guint end)
{
  return (guint)g_rand_int_range(self->random, 0, (int)end);
}

static void end_transition(const Sketch *self, gboolean triggered, guint depth)
{
  g_string_append(self->text, " :");
  if (triggered)
    g_string_append_printf(self->text, " e%u", depth + any_below(self, 2) * 3 + chance(self, 20));
  if (chance(self, self->odd_percent))
    g_string_append(self->text, " [g]");
  if (chance(self, self->action_percent))
    g_string_append_printf(self->text, " / x%u", any_below(self, 3));
  g_string_append_c(self->text, '\n');
}

static void sketch_region(Sketch *self, guint depth);

static gboolean sketch_state(Sketch *self, guint state, guint depth)
{
  gboolean composite = depth < 3 && chance(self, 60 - 20 * depth);
  g_string_append_printf(self->text, "state S%u%s\n", state, composite ? " {" : "");
  if (composite) {
    sketch_region(self, depth + 1);
    if (chance(self, self->odd_percent)) {
      g_string_append(self->text, "--\n");
      sketch_region(self, 3);
    }
    g_string_append(self->text, "}\n");
  }
  static const char *const OCCASIONS[] = {"entry", "exit", "e1"};
  for (gsize i = 0; i < G_N_ELEMENTS(OCCASIONS); i++)
    if (chance(self, self->action_percent / 3))
      g_string_append_printf(self->text, "S%u : %s / y%u\n", state, OCCASIONS[i], state % 2);
  return composite;
}

static void sketch_region(Sketch *self, guint depth)
{
  guint first = self->states, count = chance(self, 50) ? 2 : 3;
  gboolean composite[3];
  self->states += count;
  for (guint i = 0; i < count; i++)
    composite[i] = sketch_state(self, first + i, depth);
  g_string_append_printf(self->text, "[*] --> S%u\n", first);
  for (guint i = 0; i < count + 1; i++) {
    guint from = i % count, to = i < count ? (i + 1) % count : any_below(self, count);
    g_string_append_printf(self->text, "S%u --> ", first + from);
    if (depth && i + 1 >= count && chance(self, 50))
      g_string_append(self->text, "[*]");
    else
      g_string_append_printf(self->text, "S%u%s", first + to,
                             composite[to] && chance(self, self->odd_percent) ? "[H]" : "");
    end_transition(self, !chance(self, composite[from] ? 50 : self->odd_percent), depth);
  }
}

static char *random_chart(guint32 seed)
{
  g_autoptr(GRand) random = g_rand_new_with_seed(seed);
  Sketch self = {random, g_string_new(NULL), 0, seed % 3 * 25, seed % 2 * 15};
  sketch_region(&self, 0);
  /* Across levels, and through a choice that may go round. */
  for (guint i = 0; i < seed % 5 / 2; i++) {
    g_string_append_printf(self.text, "S%u --> S%u", any_below(&self, self.states),
                           any_below(&self, self.states));
    end_transition(&self, TRUE, 0);
  }
  if (seed % 7 == 0)
    g_string_append_printf(self.text,
                           "state C <<choice>>\nS%u --> C : e0\nC --> C : / x0\nC --> S%u\n",
                           any_below(&self, self.states), any_below(&self, self.states));
  return g_string_free(self.text, FALSE);
}

START_TEST(random_charts_keep_their_suspension_traces)
{
  guint translated = 0, enabling = 0, disabling = 0;
  for (guint32 seed = 0; seed < 600; seed++) {
    g_autofree char *chart = random_chart(seed);
    g_autoptr(GError) error = NULL;
    g_autoptr(EverestTranslation) translation = translate(chart, &error);
    if (!translation) {
      assert_error_contains(error, "regions");
      continue;
    }
    assert_faithful(chart, translation->text);
    translated++;
    enabling += strstr(translation->text, ">>") != NULL;
    disabling += strstr(translation->text, "[>") != NULL;
  }
  ck_assert_uint_gt(translated, 500);
  ck_assert_uint_gt(enabling, 50);
  ck_assert_uint_gt(disabling, 50);
}
END_TEST

/* Adds `count` cycles through the state S`hub`, each with a state and three labels of its own. */
static char *add_cycles(const char *chart, guint hub, guint count)
{
  GString *text = g_string_new(chart);
  for (guint i = 0; i < count; i++)
    g_string_append_printf(text, "S%u --> T%u : a%u\nT%u --> S%u : b%u / c%u\n", hub, i, i, i, hub,
                           i, i);
  return g_string_free(text, false);
}

START_TEST(random_charts_with_a_hub_keep_their_suspension_traces)
{
  guint merged_count = 0;
  for (guint32 seed = 0; seed < 16; seed++) {
    g_autofree char *small_chart = random_chart(seed);
    g_autofree char *chart = add_cycles(small_chart, seed / 2 % 2, 60);
    g_autoptr(EverestTranslation) translation = translate(chart, nullptr);
    if (!translation)
      continue;
    assert_faithful(chart, translation->text);
    merged_count += strstr(translation->text, "b59; c59; exit") != nullptr;
  }
  ck_assert_uint_gt(merged_count, 5);
}
END_TEST

/* The text before and after the cycles through S0. */
static const char *const HUB_CHARTS[][2] = {
    {"[*] --> S0\n", ""},
    {"[*] --> A\nA --> S0 : start\n", "S0 --> [*] : end\n"},
    {"[*] --> P\nstate P {\n[*] --> A\nA --> B : e\n}\n", "P --> S0 : f\nS0 --> P : g\n"},
    {"[*] --> P\nstate P {\n[*] --> A\nA --> [*] : e\n}\n", "P --> S0\nS0 --> P : g\n"},
    {"[*] --> P\nstate P {\n[*] --> S0\n", "}\nP --> Off : off\nOff --> P : on\n"},
    {"[*] --> P\nstate P {\n[*] --> S0\n", "S0 --> [*] : end\n}\nP --> Off\nOff --> P : on\n"},
};

START_TEST(the_translation_of_a_hub_has_linear_size)
{
  g_autofree char *start = add_cycles(HUB_CHARTS[_i][0], 0, 200);
  g_autofree char *chart = g_strconcat(start, HUB_CHARTS[_i][1], nullptr);
  g_autoptr(EverestTranslation) translation = translate(chart, nullptr);
  ck_assert_uint_lt(strlen(translation->text), 15 * strlen(chart));
  assert_faithful(chart, translation->text);
}
END_TEST

START_TEST(the_robot_is_one_model_in_both_notations)
{
  g_autoptr(EverestLts) chart = reading_load(source_path("examples/robot/trajectory.puml"));
  EverestLabelOptions options = {.io_file = (char *)source_path("examples/robot/trajectory.io")};
  g_autoptr(EverestLts) lotos =
      everest_model_load(source_path("examples/robot/trajectory.lotos"), &options, NULL, NULL);
  g_autoptr(EverestLts) other = reading_load(source_path("examples/transmitter/timer.puml"));
  ck_assert(have_same_suspension_traces(chart, lotos));
  ck_assert(!have_same_suspension_traces(chart, other));
}
END_TEST

START_TEST(what_lotos_cannot_hold_is_refused)
{
  g_autoptr(GString) text = g_string_new("[*] --> P\nstate P {\n");
  for (guint i = 0; i < 17; i++)
    g_string_append_printf(text, "%s[*] --> A%u\nA%u --> B%u : e%u\n", i ? "--\n" : "", i, i, i, i);
  g_autoptr(GError) error = NULL;
  ck_assert_ptr_null(translate(g_string_append(text, "}\n")->str, &error));
  assert_error_contains(error, "each combination of states needs a process");
  g_clear_error(&error);
  ck_assert_ptr_null(translate("[*] --> A\nA --> A : e / f(char*)", &error));
  assert_error_contains(error, "“!f(char*)” cannot be written in LOTOS");
}
END_TEST

void everest_add_tests(TCase *tests)
{
  tcase_add_loop_test(tests, operators_are_used_where_they_are_safe, 0, G_N_ELEMENTS(FORMS));
  tcase_add_test(tests, random_charts_keep_their_suspension_traces);
  tcase_add_test(tests, random_charts_with_a_hub_keep_their_suspension_traces);
  tcase_add_loop_test(tests, the_translation_of_a_hub_has_linear_size, 0, G_N_ELEMENTS(HUB_CHARTS));
  tcase_add_test(tests, the_robot_is_one_model_in_both_notations);
  tcase_add_test(tests, what_lotos_cannot_hold_is_refused);
}
