#include "parser/format.h"
#include "support/support.h"

/* The values of `v` give mid-step states that differ in nothing that their names show. */
static EverestLts *load_counter(guint limit)
{
  g_autofree char *chart = g_strdup_printf(
      "[*] --> A\nA : up [x < %u] / x++\nA : set(v: 0..1) [x == 1] / ok; x = v\n", limit);
  return everest_model_load(write_file("c.puml", chart), &(EverestLabelOptions){}, nullptr,
                            nullptr);
}

START_TEST(stored_and_computed_names_are_distinct_and_can_be_found)
{
  g_autoptr(EverestLts) lts = load_counter(_i ? 70000 : 9);
  ck_assert_int_eq(lts->namer != nullptr, _i);
  g_autoptr(GHashTable) names = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, nullptr);
  for (EverestStateId state = 0; state < lts->state_count; state++)
    g_hash_table_add(names, everest_lts_state_name(lts, state));
  ck_assert_uint_eq(g_hash_table_size(names), lts->state_count);
  g_autofree char *name = everest_lts_state_name(lts, everest_lts_find_state(lts, "A {x=9}"));
  ck_assert_str_eq(name, "A {x=9}");
  ck_assert_uint_eq(everest_lts_find_state(lts, "B"), EVEREST_NONE);
}
END_TEST

START_TEST(computed_names_outlive_the_model_in_a_copy_and_are_written)
{
  EverestLts *lts = load_counter(70000);
  g_autoptr(EverestLts) copy = everest_lts_new(lts->alphabet, lts->state_count, 0,
                                               g_new0(guint32, lts->state_count + 1), nullptr);
  everest_lts_copy_names(copy, lts);
  g_autoptr(GPtrArray) warnings = everest_strings_new();
  ck_assert(everest_model_save(lts, "c.dot", FALSE, warnings, nullptr, nullptr));
  everest_lts_unref(lts);
  g_autofree char *name = everest_lts_state_name(copy, 1);
  ck_assert_str_eq(name, "A {x=1}");
  g_autofree char *text = read_file("c.dot");
  assert_contains(text, "A {x=70000}");
}
END_TEST

void everest_add_tests(TCase *tests)
{
  tcase_add_loop_test(tests, stored_and_computed_names_are_distinct_and_can_be_found, 0, 2);
  tcase_add_test(tests, computed_names_outlive_the_model_in_a_copy_and_are_written);
}
