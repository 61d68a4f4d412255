#include "parser/load.h"
#include "support/support.h"

static const struct {
  const char *transitions;
  bool is_preempted;
} CASES[] = {
    {"A --> B : after(1s)\nA --> C : after(2s)\n", true},
    {"A --> A : after(500 ms)\nA : after(2s) / late\n", true},
    {"state A {\n[*] --> X\nX --> Y : after(2s)\n}\nA --> B : after(1s)\n", true},
    {"state A {\n[*] --> X\nX --> Y : after(1s)\n}\nA --> B : after(2s)\n", false},
    {"A : after(1s) / warn\nA --> C : after(2s)\n", false},
    {"A --> B : after(1s) [ready]\nA --> C : after(2s)\n", false},
    {"A --> B : after(1s)\nA : after(1s) / warn\nA --> C : after(2s)\n", false},
    {"A --> B : after(2000 ms)\nA --> C : after(2s)\n", false},
};

START_TEST(a_shorter_time_event_that_leaves_the_state_preempts_a_longer_one)
{
  g_autofree char *chart = g_strconcat("[*] --> A\n", CASES[_i].transitions, nullptr);
  g_autoptr(GError) error = nullptr;
  g_autoptr(EverestLts) lts =
      everest_model_load(write_file("c.puml", chart), &(EverestLabelOptions){}, nullptr, &error);
  assert_no_error(error);
  EverestStateId target = everest_edges_follow(everest_lts_edges(lts, lts->initial),
                                               everest_alphabet_find(lts->alphabet, "?after(2s)"));
  ck_assert_int_eq(target == EVEREST_NONE, CASES[_i].is_preempted);
  g_autofree char *notes = everest_strings_join(lts->notes, "\n");
  ck_assert_int_eq(strstr(notes, "leaves the state first: ?after(2s) in ") != nullptr,
                   CASES[_i].is_preempted);
}
END_TEST

void everest_add_tests(TCase *tests)
{
  tcase_add_loop_test(tests, a_shorter_time_event_that_leaves_the_state_preempts_a_longer_one, 0,
                      G_N_ELEMENTS(CASES));
}
