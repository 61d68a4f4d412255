#include "verification/diff/graph.h"

#include "base/key-heap.h"

#include <stdlib.h>

static int compare_transitions(const void *first, const void *second)
{
  const EverestDiffTransition *a = first, *b = second;
  guint64 key_a = everest_diff_transition_get_label(a);
  guint64 key_b = everest_diff_transition_get_label(b);
  if (key_a == key_b) {
    key_a = everest_key(a->target, a->source);
    key_b = everest_key(b->target, b->source);
  }
  return (key_a > key_b) - (key_a < key_b);
}

/* Returns true if `lts` has an output, and no transient state to join it to an input. */
static bool has_separate_outputs(const EverestLts *lts)
{
  for (EverestLabelId label = 0; !lts->transient && label < lts->alphabet->count; label++)
    if (lts->alphabet->labels[label].kind == EVEREST_LABEL_OUTPUT)
      return true;
  return false;
}

static EverestStateId get_successor(const EverestLts *lts, EverestStateId state)
{
  return everest_lts_edges(lts, state).begin->target;
}

/* Fills `graph->states`, and returns each state's node, or EVEREST_NONE inside a transition. */
static guint32 *number_nodes(EverestDiffGraph *graph, bool joins_steps)
{
  const EverestLts *lts = graph->lts;
  guint32 *nodes = everest_new0(guint32, lts->state_count);
  for (EverestStateId state = 0; joins_steps && state < lts->state_count; state++)
    if (everest_lts_is_transient(lts, state) && state != lts->initial &&
        everest_edges_count(everest_lts_edges(lts, state)) == 1)
      nodes[state] = EVEREST_NONE;
  /* A cycle of transient states keeps one node, so that every chain ends. */
  g_autofree guint32 *visitors = everest_new_unset(lts->state_count);
  for (EverestStateId start = 0; start < lts->state_count; start++) {
    EverestStateId state = start;
    for (; nodes[state] == EVEREST_NONE && visitors[state] == EVEREST_NONE;
         state = get_successor(lts, state))
      visitors[state] = start;
    if (visitors[state] == start)
      nodes[state] = 0;
  }
  graph->states = everest_new(EverestStateId, lts->state_count);
  for (EverestStateId state = 0; state < lts->state_count; state++)
    if (nodes[state] != EVEREST_NONE) {
      graph->states[graph->node_count] = state;
      nodes[state] = graph->node_count++;
    }
  graph->initial = nodes[lts->initial];
  return nodes;
}

/* Sorts the `count` transitions of one node, sets `is_unique`, and returns the count without
 * duplicates. */
static guint32 normalize_transitions(EverestDiffTransition *transitions, guint32 count)
{
  qsort(transitions, count, sizeof *transitions, compare_transitions);
  guint32 kept = 0;
  for (guint32 i = 0; i < count; i++) {
    if (kept && compare_transitions(&transitions[kept - 1], &transitions[i]) == 0)
      continue;
    transitions[kept] = transitions[i];
    if (kept && transitions[kept - 1].input == transitions[kept].input)
      transitions[kept - 1].is_unique = transitions[kept].is_unique = false;
    kept++;
  }
  return kept;
}

static bool add_outgoing(EverestDiffGraphs *self, EverestDiffGraph *graph, const guint32 *nodes,
                         EverestBudget *budget, GError **error)
{
  const EverestLts *lts = graph->lts;
  g_autofree EverestLabelId *label_ids = everest_alphabet_map(lts->alphabet, self->alphabet);
  g_auto(EverestIds) labels = {};
  everest_vec_reserve(&labels, 1);
  graph->first_outgoing = everest_new0(guint32, graph->node_count + 1);
  graph->outgoing = everest_new(EverestDiffTransition, everest_lts_edge_count(lts) + 1);
  guint64 step_count = 0;
  for (guint32 node = 0; node < graph->node_count; node++) {
    EverestDiffTransition *transitions = graph->outgoing + graph->transition_count;
    guint32 count = 0;
    EVEREST_FOR_EDGES(edge, everest_lts_edges(lts, graph->states[node])) {
      bool is_output = lts->alphabet->labels[edge->label].kind == EVEREST_LABEL_OUTPUT;
      const EverestEdge *step = edge;
      for (labels.len = 0;; step = everest_lts_edges(lts, step->target).begin) {
        if (!everest_budget_tick(budget, step_count++, error))
          return false;
        if (step->label != EVEREST_TAU && (step != edge || is_output))
          everest_vec_push(&labels, label_ids[step->label]);
        if (nodes[step->target] != EVEREST_NONE)
          break;
      }
      transitions[count++] = (EverestDiffTransition){
          node, nodes[step->target], is_output ? EVEREST_NONE : label_ids[edge->label],
          everest_interner_add_ids(&self->outputs, labels.data, labels.len), true};
    }
    graph->transition_count += normalize_transitions(transitions, count);
    graph->first_outgoing[node + 1] = graph->transition_count;
  }
  return true;
}

static void add_incoming(EverestDiffGraph *graph)
{
  guint32 *first = graph->first_incoming = everest_new0(guint32, graph->node_count + 2);
  graph->incoming = everest_new(EverestDiffTransition, graph->transition_count + 1);
  for (guint32 i = 0; i < graph->transition_count; i++)
    first[graph->outgoing[i].target + 2]++;
  for (guint32 node = 0; node < graph->node_count; node++)
    first[node + 2] += first[node + 1];
  for (guint32 i = 0; i < graph->transition_count; i++)
    graph->incoming[first[graph->outgoing[i].target + 1]++] = graph->outgoing[i];
  for (guint32 node = 0; node < graph->node_count; node++)
    qsort(graph->incoming + first[node], first[node + 1] - first[node], sizeof *graph->incoming,
          compare_transitions);
}

bool everest_diff_graphs_init(EverestDiffGraphs *self, const EverestLts *const models[2],
                              EverestBudget *budget, GError **error)
{
  self->alphabet = everest_alphabet_union(models[0]->alphabet, models[1]->alphabet);
  everest_interner_add_ids(&self->outputs, (const guint32[]){0}, 0);
  /* A Mealy machine is compared step by step with a model that has no pairs, such as its .aut. */
  bool joins_steps = !has_separate_outputs(models[0]) && !has_separate_outputs(models[1]);
  for (int side = 0; side < 2; side++) {
    EverestDiffGraph *graph = &self->sides[side];
    graph->lts = everest_lts_ref(models[side]);
    guint64 size = (guint64)graph->lts->state_count + everest_lts_edge_count(graph->lts);
    if (!everest_budget_admit(budget, size * sizeof(EverestDiffTransition), error))
      return false;
    g_autofree guint32 *nodes = number_nodes(graph, joins_steps);
    if (!add_outgoing(self, graph, nodes, budget, error))
      return false;
    add_incoming(graph);
  }
  return true;
}

void everest_diff_graphs_clear(EverestDiffGraphs *self)
{
  g_clear_pointer(&self->alphabet, everest_alphabet_unref);
  everest_interner_clear(&self->outputs);
  for (int side = 0; side < 2; side++) {
    EverestDiffGraph *graph = &self->sides[side];
    g_clear_pointer(&graph->lts, everest_lts_unref);
    g_free(graph->states);
    g_free(graph->first_outgoing);
    g_free(graph->first_incoming);
    g_free(graph->outgoing);
    g_free(graph->incoming);
  }
}

const EverestDiffTransition *everest_diff_find_lower_bound(EverestDiffTransitions transitions,
                                                           guint64 label, guint32 target)
{
  while (transitions.begin < transitions.end) {
    auto middle = transitions.begin + (transitions.end - transitions.begin) / 2;
    guint64 middle_label = everest_diff_transition_get_label(middle);
    if (middle_label < label || (middle_label == label && middle->target < target))
      transitions.begin = middle + 1;
    else
      transitions.end = middle;
  }
  return transitions.begin;
}

char *everest_diff_graph_format_name(const EverestDiffGraph *self, guint32 node)
{
  return node == EVEREST_NONE ? nullptr : everest_lts_state_name(self->lts, self->states[node]);
}

bool everest_diff_graphs_find_paths(const EverestDiffGraphs *self, int side,
                                    EverestDiffPaths *paths, EverestBudget *budget, GError **error)
{
  const EverestDiffGraph *graph = &self->sides[side];
  *paths = (EverestDiffPaths){everest_new_unset(graph->node_count),
                              everest_new_unset(graph->node_count)};
  g_auto(EverestKeys) queue = {};
  paths->distances[graph->initial] = 0;
  everest_heap_push(&queue, everest_key(0, graph->initial));
  for (guint64 step = 0; queue.len; step++) {
    if (!everest_budget_tick(budget, step, error))
      return false;
    guint64 key = everest_heap_pop(&queue);
    guint32 node = everest_key_low(key);
    if (everest_key_high(key) != paths->distances[node])
      continue;
    for (guint32 i = graph->first_outgoing[node]; i < graph->first_outgoing[node + 1]; i++) {
      const EverestDiffTransition *transition = &graph->outgoing[i];
      guint32 distance = paths->distances[node] +
                         (transition->input != EVEREST_TAU && transition->input != EVEREST_NONE);
      if (!graph->lts->mealy)
        distance += (guint32)everest_interner_ids(&self->outputs, transition->output).len;
      if (distance >= paths->distances[transition->target])
        continue;
      paths->distances[transition->target] = distance;
      paths->parents[transition->target] = i;
      everest_heap_push(&queue, everest_key(distance, transition->target));
    }
  }
  return true;
}

void everest_diff_paths_clear(EverestDiffPaths *self)
{
  g_clear_pointer(&self->distances, g_free);
  g_clear_pointer(&self->parents, g_free);
}

void everest_diff_paths_get_path(const EverestDiffPaths *self, const EverestDiffGraph *graph,
                                 guint32 node, EverestIds *transitions)
{
  gsize length = 0;
  for (guint32 i = self->parents[node]; i != EVEREST_NONE;
       i = self->parents[graph->outgoing[i].source])
    length++;
  everest_vec_reserve(transitions, length);
  transitions->len = length;
  for (; length; node = graph->outgoing[self->parents[node]].source)
    transitions->data[--length] = self->parents[node];
}
