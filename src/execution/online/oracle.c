#include "execution/online/oracle.h"

#include "base/id-span.h"

bool everest_oracle_init_for_suspension(EverestOracle *self, EverestSuspension *suspension,
                                        const EverestAlphabet *alphabet, EverestBudget *budget,
                                        GError **error)
{
  *self = (EverestOracle){.alphabet = alphabet, .suspension = suspension};
  return everest_suspension_edges(suspension, self->root, &(EverestEdges){}, budget, error);
}

EverestOracle everest_oracle_init_for_test(const EverestTest *test)
{
  if (test->kind == EVEREST_TEST_GRAPH)
    return (EverestOracle){.alphabet = test->alphabet, .root = test->root, .graph = test};
  return (EverestOracle){
      .alphabet = test->alphabet, .root = test->model->initial, .automaton = test->model};
}

EverestOracle everest_oracle_init_for_chart(EverestSymbolicModel *model)
{
  return (EverestOracle){model->alphabet, EVEREST_SYMBOLIC_ROOT, .symbolic = model};
}

EverestLabelId everest_oracle_find_label(const EverestOracle *self, const char *text)
{
  return self->symbolic ? everest_symbolic_add_label(self->symbolic, text)
                        : everest_alphabet_find(self->alphabet, text);
}

EverestLabelId everest_oracle_get_event(const EverestOracle *self, EverestLabelId label)
{
  return self->symbolic && label != EVEREST_NONE ? self->symbolic->events.data[label] : label;
}

guint32 everest_oracle_get_configuration(const EverestOracle *self, guint32 node)
{
  return self->symbolic ? self->symbolic->nodes.data[node].configuration : node;
}

EverestEdges everest_oracle_get_edges(const EverestOracle *self, guint32 node)
{
  if (self->automaton)
    return everest_lts_edges(self->automaton, node);
  EverestEdges edges = {};
  everest_suspension_edges(self->suspension, node, &edges, nullptr, nullptr);
  return edges;
}

guint32 everest_oracle_get_successor(const EverestOracle *self, guint32 node, EverestLabelId label)
{
  if (label == EVEREST_NONE)
    return EVEREST_NONE;
  /* An error of the chart is no fault: the label passes here, and following it reports the error.
   */
  EverestSymbolicEdge edge;
  if (self->symbolic)
    return everest_symbolic_follow(self->symbolic, node, label, &edge, nullptr) ? edge.target
                                                                                : node;
  if (!self->graph)
    return everest_edges_follow(everest_oracle_get_edges(self, node), label);
  if (everest_alphabet_is_input(self->alphabet, label) &&
      !everest_id_span_contains(everest_test_inputs(self->graph, node), label))
    return EVEREST_NONE;
  EverestTestNode successor = everest_test_after(self->graph, node, label);
  return successor == EVEREST_NODE_FAIL ? EVEREST_NONE : successor;
}

bool everest_oracle_follow_edge(const EverestOracle *self, guint32 node, EverestLabelId label,
                                guint32 *successor, EverestBudget *budget, GError **error)
{
  if (self->symbolic) {
    EverestSymbolicEdge edge;
    bool succeeded = everest_symbolic_follow(self->symbolic, node, label, &edge, error);
    *successor = edge.target;
    return succeeded;
  }
  *successor = everest_oracle_get_successor(self, node, label);
  return !self->suspension || *successor == EVEREST_NONE ||
         everest_suspension_edges(self->suspension, *successor, &(EverestEdges){}, budget, error);
}

static EverestEnabledKinds get_kind(const EverestAlphabet *alphabet, EverestLabelId label)
{
  if (label == alphabet->delta)
    return EVEREST_ENABLES_QUIESCENCE;
  return everest_alphabet_is_input(alphabet, label) ? EVEREST_ENABLES_INPUT
                                                    : EVEREST_ENABLES_OUTPUT;
}

EverestEnabledKinds everest_oracle_get_enabled_kinds(const EverestOracle *self, guint32 node)
{
  if (self->symbolic) {
    const EverestSymbolicNode *properties = &self->symbolic->nodes.data[node];
    return (properties->has_input ? EVEREST_ENABLES_INPUT : 0) |
           (properties->has_output ? EVEREST_ENABLES_OUTPUT : 0) |
           (properties->is_quiescent ? EVEREST_ENABLES_QUIESCENCE : 0);
  }
  EverestEnabledKinds kinds = 0;
  if (self->graph) {
    for (EverestLabelId label = EVEREST_TAU + 1; label < self->alphabet->count; label++)
      if (everest_oracle_get_successor(self, node, label) != EVEREST_NONE)
        kinds |= get_kind(self->alphabet, label);
    return kinds;
  }
  EverestEdges edges = everest_oracle_get_edges(self, node);
  if (self->suspension && edges.begin != edges.end) {
    guint label_kinds = everest_suspension_get_label_kinds(self->suspension, node);
    return (label_kinds & 1 << EVEREST_LABEL_INPUT ? EVEREST_ENABLES_INPUT : 0) |
           (label_kinds & 1 << EVEREST_LABEL_OUTPUT ? EVEREST_ENABLES_OUTPUT : 0) |
           (label_kinds & 1 << EVEREST_LABEL_QUIESCENCE ? EVEREST_ENABLES_QUIESCENCE : 0);
  }
  EVEREST_FOR_EDGES(edge, edges)
    kinds |= get_kind(self->alphabet, edge->label);
  return kinds;
}

GPtrArray *everest_oracle_list_allowed(const EverestOracle *self, guint32 node)
{
  GPtrArray *texts = everest_strings_new();
  if (self->symbolic)
    everest_symbolic_describe_observations(self->symbolic, node, texts);
  for (EverestLabelId label = 0; !self->symbolic && label < self->alphabet->count; label++)
    if (everest_alphabet_is_observation(self->alphabet, label) &&
        everest_oracle_get_successor(self, node, label) != EVEREST_NONE)
      g_ptr_array_add(texts, g_strdup(everest_alphabet_text(self->alphabet, label)));
  return texts;
}
