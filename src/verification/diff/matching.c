#include "verification/diff/matching.h"

EverestMatching everest_matching_create(const EverestDiffGraphs *graphs)
{
  return (EverestMatching){.graphs = graphs->sides,
                           .partners = {everest_new_unset(graphs->sides[0].node_count),
                                        everest_new_unset(graphs->sides[1].node_count)}};
}

void everest_matching_clear(EverestMatching *self)
{
  g_clear_pointer(&self->partners[0], g_free);
  g_clear_pointer(&self->partners[1], g_free);
}

EverestPairScore everest_matching_compare_labels(EverestMatching *self, guint32 a, guint32 b)
{
  EverestDiffTransitions left = everest_diff_graph_get_outgoing(&self->graphs[0], a);
  EverestDiffTransitions right = everest_diff_graph_get_outgoing(&self->graphs[1], b);
  guint32 total = (guint32)((left.end - left.begin) + (right.end - right.begin));
  guint32 common = 0;
  while (left.begin < left.end && right.begin < right.end) {
    guint64 label_a = everest_diff_transition_get_label(left.begin);
    guint64 label_b = everest_diff_transition_get_label(right.begin);
    common += label_a == label_b;
    left.begin += label_a <= label_b;
    right.begin += label_b <= label_a;
  }
  self->work += total / 4 + 1;
  return (EverestPairScore){common, total - 2 * common};
}

/* Returns true if the other side has the transition between the partners of its ends. The output
 * may differ where the input alone identifies the transition on both sides. */
static bool is_preserved(const EverestMatching *self, int side,
                         const EverestDiffTransition *transition)
{
  guint32 source = self->partners[side][transition->source];
  guint32 target = self->partners[side][transition->target];
  if (source == EVEREST_NONE || target == EVEREST_NONE)
    return false;
  EverestDiffTransitions others = everest_diff_graph_get_outgoing(&self->graphs[!side], source);
  if (transition->is_unique) {
    others.begin = everest_diff_find_lower_bound(others, everest_key(transition->input, 0), 0);
    if (others.begin == others.end || others.begin->input != transition->input)
      return false;
    if (others.begin->is_unique)
      return others.begin->target == target;
  }
  guint64 label = everest_diff_transition_get_label(transition);
  const EverestDiffTransition *found = everest_diff_find_lower_bound(others, label, target);
  return found < others.end && everest_diff_transition_get_label(found) == label &&
         found->target == target;
}

static EverestDiffTransitions get_transitions(EverestMatching *self, int side, guint32 node,
                                              bool is_outgoing)
{
  EverestDiffTransitions transitions =
      is_outgoing ? everest_diff_graph_get_outgoing(&self->graphs[side], node)
                  : everest_diff_graph_get_incoming(&self->graphs[side], node);
  self->work += (guint64)(transitions.end - transitions.begin) + 1;
  return transitions;
}

EverestPairScore everest_matching_compare_targets(EverestMatching *self, int side, guint32 node)
{
  EverestPairScore score = {};
  for (int is_outgoing = 0; is_outgoing < 2; is_outgoing++) {
    EverestDiffTransitions transitions = get_transitions(self, side, node, is_outgoing);
    for (auto transition = transitions.begin; transition < transitions.end; transition++) {
      guint32 neighbor = is_outgoing ? transition->target : transition->source;
      if (self->partners[side][neighbor] == EVEREST_NONE || (!is_outgoing && neighbor == node))
        continue;
      if (is_preserved(self, side, transition))
        score.agreements++;
      else
        score.conflicts++;
    }
  }
  return score;
}

/* Consumes the transitions up to `last_label`, and lists the far ends of the unpreserved ones. */
static void collect_neighbors(const EverestMatching *self, int side,
                              EverestDiffTransitions *transitions, guint64 last_label,
                              bool is_outgoing, EverestIds *neighbors)
{
  neighbors->len = 0;
  for (; transitions->begin < transitions->end &&
         everest_diff_transition_get_label(transitions->begin) <= last_label;
       transitions->begin++) {
    const EverestDiffTransition *transition = transitions->begin;
    if (!is_preserved(self, side, transition))
      everest_vec_push(neighbors, is_outgoing ? transition->target : transition->source);
  }
}

void everest_matching_visit_neighbors(EverestMatching *self, guint32 a, EverestNeighborFunc visit,
                                      void *data)
{
  EverestIds neighbors[2] = {};
  for (int is_outgoing = 1; is_outgoing >= 0; is_outgoing--) {
    EverestDiffTransitions left = get_transitions(self, 0, a, is_outgoing);
    EverestDiffTransitions right = get_transitions(self, 1, self->partners[0][a], is_outgoing);
    while (left.begin < left.end && right.begin < right.end) {
      guint64 label_a = everest_diff_transition_get_label(left.begin);
      guint64 label_b = everest_diff_transition_get_label(right.begin);
      bool ignores_output = is_outgoing && left.begin->input == right.begin->input &&
                            left.begin->is_unique && right.begin->is_unique;
      guint64 last_label = ignores_output ? MAX(label_a, label_b) : MIN(label_a, label_b);
      collect_neighbors(self, 0, &left, last_label, is_outgoing, &neighbors[0]);
      collect_neighbors(self, 1, &right, last_label, is_outgoing, &neighbors[1]);
      if (neighbors[0].len && neighbors[1].len)
        visit(data, neighbors, is_outgoing);
    }
  }
  everest_vec_clear(&neighbors[0]);
  everest_vec_clear(&neighbors[1]);
}
