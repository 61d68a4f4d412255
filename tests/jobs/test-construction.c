#include "automata/suspension.h"
#include "jobs/construction.h"
#include "jobs/export.h"
#include "support/models.h"
#include "support/support.h"

static EverestView *construct(EverestConstruction kind, EverestComparison comparison)
{
  g_autoptr(EverestView) model = everest_view_new(comparison.specification);
  g_autoptr(GError) error = NULL;
  ck_assert(everest_construction_applies(kind, model->lts, &comparison));
  EverestView *view = everest_construct(kind, model, &comparison, NULL, &error);
  assert_no_error(error);
  return view;
}

static EverestMark mark_after(const EverestView *view, const char *trace)
{
  g_autoptr(GPtrArray) labels = words(trace);
  EverestStateId state = view->lts->initial;
  for (guint i = 0; i < labels->len; i++) {
    state = everest_edges_follow(everest_lts_edges(view->lts, state),
                                 everest_alphabet_find(view->lts->alphabet, labels->pdata[i]));
    ck_assert_uint_ne(state, EVEREST_NONE);
  }
  return view->marks ? view->marks[state] : EVEREST_MARK_NONE;
}

START_TEST(the_suspension_view_is_the_suspension_automaton)
{
  g_autoptr(GRand) random = g_rand_new_with_seed(7);
  for (int round = 0; round < 100; round++) {
    g_autoptr(EverestLts) model = random_model(
        random,
        (ModelShape){.states = 7, .inputs = 2, .outputs = 2, .max_degree = 3, .tau_percent = 20});
    g_autoptr(EverestView) view =
        construct(EVEREST_CONSTRUCTION_SUSPENSION, (EverestComparison){.specification = model});
    g_autoptr(EverestLts) whole = everest_lts_determinise(model, NULL, NULL);
    ck_assert_uint_eq(view->lts->state_count, whole->state_count);
    ck_assert_mem_eq(view->lts->first, whole->first, (whole->state_count + 1) * sizeof(guint32));
    ck_assert_mem_eq(view->lts->edges, whole->edges,
                     everest_lts_edge_count(whole) * sizeof(EverestEdge));
    ck_assert_ptr_null(view->note);
  }
}
END_TEST

START_TEST(an_exponential_automaton_is_cut_short_and_says_so)
{
  g_autoptr(GString) text = g_string_new("s0 !a s0; s0 !b s0; s0 !a s1");
  for (int i = 1; i < 30; i++)
    g_string_append_printf(text, "; s%d !a s%d; s%d !b s%d", i, i + 1, i, i + 1);
  g_autoptr(EverestLts) model = model_from(text->str);
  g_autoptr(EverestView) view =
      construct(_i ? EVEREST_CONSTRUCTION_PRODUCT : EVEREST_CONSTRUCTION_SUSPENSION,
                (EverestComparison){model, model, {0}});
  ck_assert_uint_le(view->lts->state_count, EVEREST_MAX_CONSTRUCTED_STATES + 2);
  assert_contains(view->note, "Only the start");
  for (EverestStateId state = 0; state < view->lts->state_count; state++)
    ck_assert(everest_edges_count(everest_lts_edges(view->lts, state)) == 2 ||
              view->marks[state] == EVEREST_MARK_UNEXPLORED);
  ck_assert_int_eq(mark_after(view, "!a !b"), EVEREST_MARK_NONE);
}
END_TEST

START_TEST(the_product_marks_faults_and_takes_the_highlight)
{
  g_autoptr(EverestLts) specification = model_from("s ?a t; t !x s");
  g_autoptr(EverestLts) implementation = model_from("p tau q; q ?a r; r !x p; r !y p");
  g_autoptr(EverestView) view = construct(EVEREST_CONSTRUCTION_PRODUCT,
                                          (EverestComparison){specification, implementation, {0}});
  ck_assert_int_eq(mark_after(view, ""), EVEREST_MARK_NONE);
  ck_assert_int_eq(mark_after(view, "?a"), EVEREST_MARK_FAULTY);
  ck_assert_int_eq(mark_after(view, "?a !y"), EVEREST_MARK_FAIL);
  ck_assert_int_eq(mark_after(view, "?a !x"), EVEREST_MARK_NONE);
  g_autofree char *name = everest_lts_state_name(view->lts, view->lts->initial);
  ck_assert_str_eq(name, "({s}, {p, q})");

  g_autoptr(GPtrArray) trace = words("?a");
  g_auto(EverestPath) path = {0};
  everest_path_find(implementation, trace, EVEREST_PATH_ANYWHERE, &path, NULL, NULL, NULL);
  g_autoptr(EverestHighlight) lit = everest_construction_follow(
      EVEREST_CONSTRUCTION_PRODUCT, view, implementation, &(EverestHighlight){.path = &path});
  ck_assert_int_eq(view->marks[everest_highlight_current(lit).data[0]], EVEREST_MARK_FAULTY);
  ck_assert_uint_eq(lit->offending->len, 1);
  ck_assert_str_eq(lit->offending->pdata[0], "!y");
}
END_TEST

START_TEST(languages_mark_their_accepting_states)
{
  g_autoptr(EverestLts) model = model_from("s ?a t; t !x s");
  EverestComparison comparison = {
      model, NULL, {.relation = EVEREST_RELATION_LANGUAGE, .desirable = "a x"}};
  g_autoptr(EverestView) desirable = construct(EVEREST_CONSTRUCTION_DESIRABLE, comparison);
  ck_assert_int_eq(mark_after(desirable, "?a"), EVEREST_MARK_NONE);
  ck_assert_int_eq(mark_after(desirable, "?a !x"), EVEREST_MARK_ACCEPTING);
  g_autoptr(EverestView) undesirable = construct(EVEREST_CONSTRUCTION_UNDESIRABLE, comparison);
  assert_contains(undesirable->note, "empty");
  comparison.options.desirable = " ";
  g_autoptr(EverestView) everything = construct(EVEREST_CONSTRUCTION_DESIRABLE, comparison);
  ck_assert_int_eq(mark_after(everything, "!x δ"), EVEREST_MARK_ACCEPTING);
  ck_assert(!everest_construction_applies(EVEREST_CONSTRUCTION_PRODUCT, model, &comparison));
}
END_TEST

START_TEST(the_stub_of_a_chart_is_never_drawn_unfolded)
{
  guint32 state_count, transition_count;
  g_autoptr(EverestView) stub = everest_load_chart_view(
      write_file("m.puml", "@startuml\n[*] --> A\nA --> B : go / x\n@enduml\n"), &state_count,
      &transition_count, nullptr);
  ck_assert(!everest_construction_applies(EVEREST_CONSTRUCTION_UNFOLDED, stub->lts, nullptr));
  g_autoptr(GPtrArray) warnings = everest_strings_new();
  g_autoptr(GError) error = nullptr;
  ck_assert(!everest_export_picture(&(EverestPicture){.model = stub, .options.inputs_only = _i},
                                    _i ? "m.svg" : "m.dot", warnings, nullptr, &error));
  assert_contains(error->message, "too many states");
}
END_TEST

void everest_add_tests(TCase *tests)
{
  tcase_add_loop_test(tests, the_stub_of_a_chart_is_never_drawn_unfolded, 0, 2);
  tcase_add_test(tests, the_suspension_view_is_the_suspension_automaton);
  tcase_add_loop_test(tests, an_exponential_automaton_is_cut_short_and_says_so, 0, 2);
  tcase_add_test(tests, the_product_marks_faults_and_takes_the_highlight);
  tcase_add_test(tests, languages_mark_their_accepting_states);
}
