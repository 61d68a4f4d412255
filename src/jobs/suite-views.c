#include "jobs/suite-views.h"

#include "automata/suspension.h"
#include "base/i18n.h"
#include "model/builder.h"

constexpr int MULTIGRAPH_NODES_DRAWN = 16;
constexpr int MOST_LEVEL_TRANSITIONS = 1000000;

static gboolean is_observed(const EverestTest *test, EverestLabelId label,
                            const GPtrArray *observed)
{
  return observed &&
         everest_strings_contain(observed, everest_alphabet_text(test->alphabet, label));
}

static EverestLts *trace_graph(const EverestTest *test, const GPtrArray *trace,
                               const GPtrArray *observed)
{
  g_autoptr(EverestLts) whole = everest_test_to_lts(test);
  g_auto(EverestBuilder) builder = {0};
  for (EverestStateId state = 0; state < whole->state_count; state++) {
    EVEREST_FOR_EDGES(edge, everest_lts_edges(whole, state)) {
      EverestTestNode next = everest_test_after(test, state, edge->label);
      if ((next == EVEREST_NODE_FAIL || next == EVEREST_NODE_INCONCLUSIVE) &&
          !(is_observed(test, edge->label, observed) && state == trace->len))
        continue;
      g_autofree char *from = everest_lts_state_name(whole, state);
      g_autofree char *to = everest_lts_state_name(whole, edge->target);
      EverestStateId source = everest_builder_state(&builder, from);
      everest_builder_add(&builder, source, edge->label, everest_builder_state(&builder, to));
    }
  }
  return everest_builder_finish(&builder, test->alphabet, NULL, 0);
}

/* An output that a test does not know fails it, but its graph has no edge to show for that. */
static EverestLts *with_unknown_output(const EverestLts *graph, const GPtrArray *trace,
                                       const char *output)
{
  const EverestLabel label = {.kind = EVEREST_LABEL_OUTPUT, .name = output + 1};
  g_autoptr(EverestAlphabet) unknown = everest_alphabet_new(EVEREST_MODEL_IOLTS, &label, 1, NULL);
  g_autoptr(EverestAlphabet) alphabet = everest_alphabet_union(graph->alphabet, unknown);
  g_autofree EverestLabelId *widened = everest_alphabet_map(graph->alphabet, alphabet);
  g_auto(EverestBuilder) builder = {0};
  for (EverestStateId state = 0; state < graph->state_count; state++) {
    g_autofree char *name = everest_lts_state_name(graph, state);
    everest_builder_fresh_state(&builder, name);
  }
  for (EverestStateId state = 0; state < graph->state_count; state++)
    EVEREST_FOR_EDGES(edge, everest_lts_edges(graph, state))
      everest_builder_add(&builder, state, widened[edge->label], edge->target);
  EverestStateId end = graph->initial;
  for (guint i = 0; i < trace->len; i++)
    end = everest_edges_follow(everest_lts_edges(graph, end),
                               everest_alphabet_find(graph->alphabet, trace->pdata[i]));
  everest_builder_add(&builder, end, everest_alphabet_find(alphabet, output),
                      everest_builder_state(&builder, EVEREST_FAIL_NAME));
  return everest_builder_finish(&builder, alphabet, NULL, graph->initial);
}

EverestView *everest_test_view(const EverestTest *test, const GPtrArray *trace,
                               const GPtrArray *observed)
{
  gboolean is_trace = test->kind == EVEREST_TEST_TRACE;
  g_autoptr(EverestLts) graph =
      is_trace ? trace_graph(test, trace, observed) : everest_test_to_lts(test);
  if (observed && observed->len &&
      everest_alphabet_find(test->alphabet, observed->pdata[0]) == EVEREST_NONE) {
    g_autoptr(EverestLts) known = graph;
    graph = with_unknown_output(known, trace, observed->pdata[0]);
  }
  EverestView *view = everest_view_new(graph);
  if (is_trace)
    view->note = g_strdup(_("Any other answer fails, or is inconclusive if the model allows it."));
  everest_view_mark(view, everest_lts_find_state(graph, EVEREST_PASS_NAME), EVEREST_MARK_PASS);
  everest_view_mark(view, everest_lts_find_state(graph, EVEREST_FAIL_NAME), EVEREST_MARK_FAIL);
  return view;
}

EverestView *everest_multigraph_view(const EverestMultigraph *multigraph)
{
  if (everest_multigraph_level_size(multigraph) > MOST_LEVEL_TRANSITIONS)
    return NULL;
  guint32 n = multigraph->automaton->state_count;
  guint64 levels = MIN(multigraph->top + 1, MAX(2, MULTIGRAPH_NODES_DRAWN / n));
  g_autoptr(EverestLts) graph = everest_multigraph_to_lts(multigraph, levels);
  EverestView *view = everest_view_new(graph);
  EverestStateId fail = graph->state_count - 1;
  everest_view_mark(view, fail, EVEREST_MARK_FAIL);
  view->levels = everest_new_unset(graph->state_count);
  for (EverestStateId node = 0; node < fail; node++)
    view->levels[node] = node / n;
  if (levels <= multigraph->top)
    view->note =
        g_strdup_printf(_("The first %s of %s levels; the others repeat them."),
                        everest_count(levels).text, everest_count(multigraph->top + 1).text);
  return view;
}

EverestView *everest_coverage_view(const EverestLts *model, const EverestCoverage *coverage)
{
  EverestView *view = everest_view_new(model);
  view->covered = everest_new0(guint8, (gsize)everest_lts_edge_count(model) + 1);
  for (EverestStateId state = 0; state < model->state_count; state++)
    EVEREST_FOR_EDGES(edge, everest_lts_edges(model, state))
      view->covered[edge - model->edges] = everest_coverage_has(coverage, state, edge->label) != 0;
  return view;
}

/* NULL where a model left the test's way at a point that the result does not name. */
static GPtrArray *trace_taken(const EverestSuite *suite, const EverestSuiteRun *run, guint index)
{
  EverestTestNode end;
  if (!run)
    return everest_test_outline(suite->tests->pdata[index], &end);
  const EverestTestResult *result = run->results->pdata[index];
  if (result->trace)
    return g_ptr_array_ref(result->trace);
  return result->verdict == EVEREST_VERDICT_PASS ? everest_test_outline(result->test, &end) : NULL;
}

EverestView *everest_suite_coverage_view(const EverestSuite *suite, const EverestSuiteRun *run,
                                         EverestBudget *budget, GError **error)
{
  const EverestLts *model = everest_suite_get_oracle(suite);
  if (run && run->coverage)
    return everest_coverage_view(model, run->coverage);
  g_autoptr(EverestSuspension) suspension = everest_suspension_new(model, budget, error);
  EverestCoverage coverage = {0};
  gboolean within_budget = suspension != NULL;
  for (guint i = 0; within_budget && i < (run ? run->results : suite->tests)->len; i++) {
    g_autoptr(GPtrArray) trace = trace_taken(suite, run, i);
    within_budget = !trace || everest_coverage_add_trace(&coverage, suspension, model->alphabet,
                                                         trace, budget, error);
  }
  EverestView *view = within_budget ? everest_coverage_view(model, &coverage) : NULL;
  everest_coverage_clear(&coverage);
  return view;
}
