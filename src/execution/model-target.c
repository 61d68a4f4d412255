#include "automata/search-tree.h"
#include "automata/suspension.h"
#include "base/i18n.h"
#include "execution/gates/fault-registry.h"
#include "execution/target.h"

constexpr gsize MIN_CACHED_SIZE = 32; /* in edges or states */

/* A node of the test, with all the states that the model may then be in. */
typedef struct {
  EverestTestNode node;
  EverestSetId set;
} Visit;

typedef struct {
  EverestTarget parent;
  EverestAlphabet *alphabet;
  EverestSuspension *suspension;
  EverestFaultRegistry *registry; /* or null */
  /* Between the model's labels and those of the latest test. */
  EverestAlphabet *mapped;
  EverestLabelId *to_test, *to_model;
  /* everest_key(state of `checked_model`, set), where that state allows every observation. */
  EverestLts *checked_model;
  EverestKeyTable allowed_pairs;
  EverestKeyTable accepted_inputs; /* everest_key(set, input) */
  /* The search of the current test. */
  const EverestTest *test;
  EverestSearchTree tree; /* in the test's alphabet */
  EVEREST_VEC(Visit) visits;
  EverestKeyTable seen;
  gboolean passed;
} ModelTarget;

void everest_test_result_clear(EverestTestResult *self)
{
  g_clear_pointer(&self->test, everest_test_unref);
  everest_counterexample_clear(&self->counterexample);
  g_clear_pointer(&self->states, g_ptr_array_unref);
  g_clear_pointer(&self->refused_input, g_free);
}

void everest_test_result_set_known_fault(EverestTestResult *self)
{
  GPtrArray *trace = g_steal_pointer(&self->trace);
  everest_counterexample_clear(&self->counterexample);
  self->counterexample =
      (EverestCounterexample){.trace = trace, .reason = g_strdup(_("The test met a known fault."))};
  self->verdict = EVEREST_VERDICT_INCONCLUSIVE;
  self->is_cut_short = true;
}

void everest_model_target_set_registry(EverestTarget *self, EverestFaultRegistry *registry)
{
  ((ModelTarget *)self)->registry = registry;
}

static void forget_maps(ModelTarget *self)
{
  g_clear_pointer(&self->mapped, everest_alphabet_unref);
  g_clear_pointer(&self->to_test, g_free);
  g_clear_pointer(&self->to_model, g_free);
}

static void begin(ModelTarget *self, const EverestTest *test)
{
  if (self->mapped != test->alphabet) {
    forget_maps(self);
    self->mapped = everest_alphabet_ref(test->alphabet);
    self->to_test = everest_alphabet_map(self->alphabet, test->alphabet);
    self->to_model = everest_alphabet_map(test->alphabet, self->alphabet);
  }
  if (self->checked_model != test->model) {
    g_clear_pointer(&self->checked_model, everest_lts_unref);
    self->checked_model = everest_lts_ref(test->model);
    everest_key_table_clear(&self->allowed_pairs);
  }
  self->test = test;
  everest_search_tree_reset(&self->tree);
  self->visits.len = 0;
  self->passed = FALSE;
  everest_key_table_clear(&self->seen);
}

static void visit(ModelTarget *self, Visit next, guint32 parent, EverestLabelId label)
{
  self->passed |= next.node == EVEREST_NODE_PASS;
  if (everest_test_node_is_verdict(next.node))
    return;
  /* Only in a graph can two ways meet. */
  if (self->test->kind != EVEREST_TEST_GRAPH ||
      everest_key_table_add(&self->seen, everest_key(next.node, next.set)) == self->visits.len) {
    everest_vec_push(&self->visits, next);
    everest_search_tree_add_node(&self->tree, parent, label);
  }
}

static void set_trace(const ModelTarget *self, guint32 at, EverestTestResult *result)
{
  g_auto(EverestIds) labels = {};
  everest_search_tree_get_trace(&self->tree, at, &labels);
  g_clear_pointer(&result->trace, g_ptr_array_unref);
  result->trace = everest_alphabet_spell(self->test->alphabet, labels.data, labels.len);
}

static void step(ModelTarget *self, guint32 at, EverestEdge edge, EverestTestResult *result)
{
  EverestLabelId label = self->to_test[edge.label];
  EverestTestNode node = everest_test_after(self->test, self->visits.data[at].node, label);
  visit(self, (Visit){node, edge.target}, at, label);
  if (node != EVEREST_NODE_FAIL)
    return;
  if (!result->observed)
    result->observed = everest_strings_new();
  g_ptr_array_add(result->observed, g_strdup(everest_alphabet_text(self->alphabet, edge.label)));
}

/* Within a trace, the outputs off it need judging only once for each pair of states. */
static void judge_observations(ModelTarget *self, guint32 at, EverestEdges edges,
                               EverestTestResult *result)
{
  const EverestTest *test = self->test;
  Visit from = self->visits.data[at];
  bool is_cacheable = test->kind == EVEREST_TEST_TRACE && from.node < test->labels.len &&
                      everest_edges_count(edges) >= MIN_CACHED_SIZE;
  guint64 pair = is_cacheable ? everest_key(test->states.data[from.node], from.set) : 0;
  if (is_cacheable && everest_key_table_find(&self->allowed_pairs, pair) != EVEREST_NONE)
    edges = everest_edges_with_label(edges, self->to_model[test->labels.data[from.node]]);
  EVEREST_FOR_EDGES(edge, edges)
    if (everest_alphabet_is_observation(self->alphabet, edge->label))
      step(self, at, *edge, result);
  if (is_cacheable && !result->observed)
    everest_key_table_add(&self->allowed_pairs, pair);
}

static bool may_refuse(ModelTarget *self, EverestSetId set, EverestLabelId input)
{
  guint64 key = everest_key(set, input);
  if (everest_key_table_find(&self->accepted_inputs, key) != EVEREST_NONE)
    return false;
  if (everest_suspension_refuser(self->suspension, set, input) != EVEREST_NONE)
    return true;
  if (everest_suspension_members(self->suspension, set).len >= MIN_CACHED_SIZE)
    everest_key_table_add(&self->accepted_inputs, key);
  return false;
}

static void send_inputs(ModelTarget *self, guint32 at, EverestEdges edges,
                        EverestTestResult *result)
{
  Visit from = self->visits.data[at];
  EverestIdSpan inputs = everest_test_inputs(self->test, from.node);
  for (gsize i = 0; i < inputs.len; i++) {
    EverestLabelId input = self->to_model[inputs.data[i]];
    if (!result->refused_input && may_refuse(self, from.set, input)) {
      result->refused_input = g_strdup(everest_alphabet_text(self->mapped, inputs.data[i]));
      set_trace(self, at, result);
    }
    EverestSetId next = everest_edges_follow(edges, input);
    if (next != EVEREST_NONE)
      step(self, at, everest_edge(input, next), result);
  }
}

static void remove_known_faults(ModelTarget *self, guint32 at, EverestTestResult *result)
{
  g_auto(EverestTestResult) fault = {
      .observed = g_steal_pointer(&result->observed),
      .allowed = everest_test_allowed(self->test, self->visits.data[at].node)};
  set_trace(self, at, &fault);
  result->is_cut_short = true;
  if (everest_fault_registry_filter(self->registry, &fault.counterexample, EVEREST_FAULT_KNOWN))
    result->observed = g_steal_pointer(&fault.observed);
  else if (!result->trace)
    result->trace = g_ptr_array_ref(fault.trace);
}

static gboolean run(EverestTarget *target, const EverestTest *test, EverestTestResult *result,
                    EverestBudget *budget, GError **error)
{
  ModelTarget *self = (ModelTarget *)target;
  begin(self, test);
  visit(self, (Visit){.node = test->root}, EVEREST_NONE, EVEREST_TAU);
  for (guint32 at = 0; at < self->visits.len; at++) {
    EverestEdges edges;
    if ((at % 1024 == 1023 && !everest_budget_check(budget, error)) ||
        !everest_suspension_edges(self->suspension, self->visits.data[at].set, &edges, budget,
                                  error))
      return FALSE;
    judge_observations(self, at, edges, result);
    if (result->observed && self->registry)
      remove_known_faults(self, at, result);
    if (!result->observed)
      send_inputs(self, at, edges, result);
    if (result->observed) {
      result->verdict = EVEREST_VERDICT_FAIL;
      result->allowed = everest_test_allowed(test, self->visits.data[at].node);
      g_clear_pointer(&result->refused_input, g_free);
      set_trace(self, at, result);
      return TRUE;
    }
  }
  result->verdict =
      self->passed && !result->refused_input ? EVEREST_VERDICT_PASS : EVEREST_VERDICT_INCONCLUSIVE;
  if (result->is_cut_short)
    everest_test_result_set_known_fault(result);
  return TRUE;
}

static void free_target(EverestTarget *target)
{
  ModelTarget *self = (ModelTarget *)target;
  forget_maps(self);
  g_clear_pointer(&self->checked_model, everest_lts_unref);
  everest_key_table_clear(&self->allowed_pairs);
  everest_key_table_clear(&self->accepted_inputs);
  everest_suspension_free(self->suspension);
  everest_alphabet_unref(self->alphabet);
  everest_search_tree_clear(&self->tree);
  everest_vec_clear(&self->visits);
  everest_key_table_clear(&self->seen);
  g_free(self);
}

/* Takes `suspension`, which is NULL after an error. */
static EverestTarget *target_new(const EverestAlphabet *alphabet, EverestSuspension *suspension)
{
  if (!suspension)
    return NULL;
  ModelTarget *self = g_new(ModelTarget, 1);
  *self = (ModelTarget){.parent = {run, free_target},
                        .alphabet = everest_alphabet_ref(alphabet),
                        .suspension = suspension};
  return &self->parent;
}

EverestTarget *everest_model_target_new(const EverestLts *model, EverestBudget *budget,
                                        GError **error)
{
  return target_new(model->alphabet, everest_suspension_new(model, budget, error));
}

EverestTarget *everest_source_target_new(EverestSource *source, EverestBudget *budget,
                                         GError **error)
{
  return target_new(source->alphabet, everest_suspension_new_for_source(source, budget, error));
}
