#include "generation/suite.h"

#include "automata/suspension.h"
#include "base/error.h"
#include "base/i18n.h"
#include "generation/symbolic/chart.h"
#include "model/builder.h"

struct EverestSuiteCursor {
  const EverestSuite *suite;
  EverestSelection selection;
  guint64 number; /* of the last test passed */
  EverestPathWalk walk;
};

static EverestSuite *suite_new(EverestSuiteKind kind, const EverestLts *specification)
{
  EverestSuite *self = g_atomic_rc_box_new0(EverestSuite);
  self->kind = kind;
  self->warnings = everest_strings_new();
  if (specification) {
    self->specification = everest_lts_ref(specification);
    self->alphabet = everest_alphabet_ref(specification->alphabet);
  }
  return self;
}

gboolean everest_suite_check_type(EverestModelType type, GError **error)
{
  if (type == EVEREST_MODEL_IOLTS)
    return TRUE;
  return everest_error_in_field(
      error, "lts",
      _("tests need an IOLTS, and an LTS has no inputs or outputs; mark its labels "
        "with ? and !, or list the inputs"));
}

EverestSuite *everest_suite_new_multigraph(const EverestLts *specification, guint32 max_states,
                                           EverestBudget *budget, GError **error)
{
  if (!everest_suite_check_type(specification->alphabet->type, error))
    return NULL;
  g_autoptr(EverestSuite) self = suite_new(EVEREST_SUITE_MULTIGRAPH, specification);
  self->multigraph = everest_multigraph_new(specification, max_states, budget, error);
  if (!self->multigraph || !everest_multigraph_size(self->multigraph, &self->size, budget, error))
    return NULL;
  return g_steal_pointer(&self);
}

/* The part of the suspension automaton that the traces visit: the whole may be far larger. */
typedef struct {
  const EverestLts *specification;
  EverestSuspension *suspension;
  EverestBuilder builder;
  EverestIds expanded;
} Unfolding;

static gboolean expand(Unfolding *self, EverestSetId set, EverestEdges *edges,
                       EverestBudget *budget, GError **error)
{
  if (!everest_suspension_edges(self->suspension, set, edges, budget, error))
    return FALSE;
  everest_ids_extend(&self->expanded, everest_suspension_count(self->suspension), FALSE);
  if (!self->expanded.data[set])
    EVEREST_FOR_EDGES(edge, *edges)
      everest_builder_add(&self->builder, set, edge->label, edge->target);
  self->expanded.data[set] = TRUE;
  return TRUE;
}

static gboolean unfold_trace(Unfolding *self, EverestIdSpan trace, EverestBudget *budget,
                             GError **error)
{
  EverestSetId set = 0;
  EverestEdges edges;
  for (gsize i = 0; expand(self, set, &edges, budget, error); i++) {
    if (i == trace.len)
      return everest_budget_check(budget, error);
    set = everest_edges_follow(edges, trace.data[i]);
    if (set == EVEREST_NONE)
      return everest_error_set(
          error, EVEREST_ERROR_INPUT,
          _("the specification does not allow %s at step %s; generate the suite again"),
          everest_alphabet_text(self->specification->alphabet, trace.data[i]),
          everest_count(i + 1).text);
  }
  return FALSE;
}

static EverestLts *automaton_along(const EverestLts *specification, const EverestTraces *traces,
                                   gsize *followed, EverestBudget *budget, GError **error)
{
  g_autoptr(EverestSuspension) suspension = everest_suspension_new(specification, budget, error);
  *followed = 0;
  if (!suspension)
    return NULL;
  Unfolding unfolding = {.specification = specification, .suspension = suspension};
  gsize count = everest_traces_count(traces);
  while (*followed < count &&
         unfold_trace(&unfolding, everest_traces_get(traces, *followed), budget, error))
    ++*followed;
  EverestLts *automaton =
      *followed < count
          ? NULL
          : everest_builder_finish(&unfolding.builder, specification->alphabet, NULL, 0);
  everest_builder_clear(&unfolding.builder);
  everest_vec_clear(&unfolding.expanded);
  return automaton;
}

EverestSuite *everest_suite_new_traces(const EverestLts *specification, const EverestTraces *traces,
                                       const GPtrArray *covers, gsize *stray, EverestBudget *budget,
                                       GError **error)
{
  if (!everest_suite_check_type(specification->alphabet->type, error))
    return NULL;
  gsize followed = 0;
  g_autoptr(EverestLts) automaton =
      automaton_along(specification, traces, &followed, budget, error);
  if (stray)
    *stray = followed;
  if (!automaton)
    return NULL;
  EverestSuite *self = suite_new(EVEREST_SUITE_TRACES, specification);
  self->size = everest_suite_size_of(followed);
  self->tests = g_ptr_array_new_with_free_func((GDestroyNotify)everest_test_unref);
  for (gsize i = 0; i < followed; i++) {
    EverestTest *test =
        everest_test_new_for_path(EVEREST_TEST_TRACE, automaton, everest_traces_get(traces, i));
    test->number = i + 1;
    if (covers && ((GPtrArray *)covers->pdata[i])->len)
      test->covers = g_ptr_array_ref(covers->pdata[i]);
    g_ptr_array_add(self->tests, test);
  }
  return self;
}

EverestSuite *everest_suite_new_graphs(GPtrArray *tests)
{
  EverestSuite *self = suite_new(EVEREST_SUITE_GRAPHS, NULL);
  self->tests = tests;
  self->size = everest_suite_size_of(tests->len);
  self->alphabet = everest_alphabet_ref(((EverestTest *)tests->pdata[0])->alphabet);
  for (guint i = 0; i < tests->len; i++) {
    EverestTest *test = tests->pdata[i];
    test->number = i + 1;
    if (!everest_alphabet_includes(self->alphabet, test->alphabet)) {
      g_autoptr(EverestAlphabet) so_far = self->alphabet;
      self->alphabet = everest_alphabet_union(so_far, test->alphabet);
    }
  }
  return self;
}

EverestSuite *everest_suite_ref(const EverestSuite *self)
{
  return g_atomic_rc_box_acquire((EverestSuite *)self);
}

static void clear(gpointer data)
{
  EverestSuite *self = data;
  g_free(self->path);
  everest_alphabet_unref(self->alphabet);
  g_clear_pointer(&self->specification, everest_lts_unref);
  g_clear_pointer(&self->oracle, everest_lts_unref);
  g_free(self->initial_output);
  g_clear_pointer(&self->multigraph, everest_multigraph_free);
  g_clear_pointer(&self->tests, g_ptr_array_unref);
  g_clear_pointer(&self->chart, everest_symbolic_chart_unref);
  g_clear_pointer(&self->timed_chart, everest_symbolic_chart_unref);
  everest_suite_size_clear(&self->size);
  everest_label_options_clear(&self->labels);
  g_ptr_array_unref(self->warnings);
}

void everest_suite_unref(EverestSuite *self)
{
  g_atomic_rc_box_release_full(self, clear);
}

guint64 everest_suite_count(const EverestSuite *self, EverestSelection selection)
{
  guint64 count = self->tests ? self->tests->len : everest_suite_size_count(&self->size);
  if (selection.tests)
    count = MIN(count, selection.tests);
  if (count == G_MAXUINT64 || selection.shards == 0)
    return count;
  return count / selection.shards + (selection.shard <= count % selection.shards);
}

EverestSuiteCursor *everest_suite_cursor_new(const EverestSuite *suite, EverestSelection selection)
{
  EverestSuiteCursor *self = g_new(EverestSuiteCursor, 1);
  *self = (EverestSuiteCursor){suite, selection, .walk.multigraph = suite->multigraph};
  return self;
}

void everest_suite_cursor_free(EverestSuiteCursor *self)
{
  everest_path_walk_clear(&self->walk);
  g_free(self);
}

static EverestTest *current_test(const EverestSuiteCursor *self)
{
  if (self->suite->tests)
    return everest_test_ref(self->suite->tests->pdata[self->number - 1]);
  EverestTest *test =
      everest_test_new_for_path(EVEREST_TEST_PURPOSE, self->suite->multigraph->automaton,
                                (EverestIdSpan){self->walk.labels.data, self->walk.labels.len});
  test->number = self->number;
  return test;
}

gboolean everest_suite_cursor_next(EverestSuiteCursor *self, EverestTest **test,
                                   EverestBudget *budget, GError **error)
{
  EverestSelection selection = self->selection;
  const GPtrArray *tests = self->suite->tests;
  *test = NULL;
  while (!*test && (selection.tests == 0 || self->number < selection.tests)) {
    if (!tests && !everest_path_walk_next(&self->walk, budget, error))
      return FALSE;
    if (tests ? self->number == tests->len : self->walk.finished)
      break;
    self->number++;
    if (selection.shards == 0 || (self->number - 1) % selection.shards + 1 == selection.shard)
      *test = current_test(self);
  }
  return TRUE;
}
