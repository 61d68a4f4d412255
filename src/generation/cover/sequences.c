#include "generation/cover/sequences.h"

#include "base/error.h"
#include "base/i18n.h"
#include "generation/cover/cover.h"

/* A node has the edges of its state, in their order. */
typedef struct {
  EverestInterner nodes; /* a state, then the edges of the last transitions, the latest first */
  EverestIds first;
  EverestEdgeVec edges;
  EverestIds goal_of, original_edges; /* by edge */
} SequenceGraph;

static void clear_graph(SequenceGraph *self)
{
  everest_interner_clear(&self->nodes);
  everest_vec_clear(&self->first);
  everest_vec_clear(&self->edges);
  everest_vec_clear(&self->goal_of);
  everest_vec_clear(&self->original_edges);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(SequenceGraph, clear_graph)

static void expand_node(SequenceGraph *self, const EverestGoals *transitions, guint depth,
                        guint32 node, EverestSequenceCounts *counts)
{
  const EverestLts *lts = transitions->lts;
  guint32 source[EVEREST_MAX_COVER_DEPTH];
  EverestIdSpan stored = everest_interner_ids(&self->nodes, node);
  gsize history_length = stored.len - 1;
  memcpy(source, stored.data, stored.len * sizeof(guint32));
  for (guint32 edge = lts->first[source[0]]; edge < lts->first[source[0] + 1]; edge++) {
    bool is_transition = transitions->goal_of[edge] != EVEREST_NONE;
    guint32 target[EVEREST_MAX_COVER_DEPTH + 1] = {lts->edges[edge].target, edge};
    memcpy(target + 1 + is_transition, source + 1, history_length * sizeof(guint32));
    guint32 index = (guint32)self->edges.len;
    EverestEdge copy = lts->edges[edge];
    copy.target = everest_interner_add_ids(&self->nodes, target,
                                           MIN(1 + is_transition + history_length, depth));
    everest_vec_push(&self->edges, copy);
    everest_vec_push(&self->goal_of, is_transition ? index : EVEREST_NONE);
    everest_vec_push(&self->original_edges, edge);
    counts->sequence_count += is_transition && history_length + 1 == depth;
  }
  everest_vec_push(&self->first, (guint32)self->edges.len);
}

static guint64 count_transitions(const SequenceGraph *self, const EverestLts *lts)
{
  g_autofree bool *is_counted = everest_new0(bool, everest_lts_edge_count(lts));
  guint64 count = 0;
  for (gsize i = 0; i < self->edges.len; i++) {
    bool *flag = &is_counted[self->original_edges.data[i]];
    count += !*flag && self->goal_of.data[i] != EVEREST_NONE;
    *flag = true;
  }
  return count;
}

bool everest_compute_sequence_tour(const EverestGoals *transitions, guint depth,
                                   EverestTraces *walks, EverestSequenceCounts *counts,
                                   EverestBudget *budget, GError **error)
{
  g_auto(SequenceGraph) self = {};
  *counts = (EverestSequenceCounts){};
  everest_interner_add_ids(&self.nodes, &transitions->lts->initial, 1);
  everest_vec_push(&self.first, 0);
  for (guint32 node = 0; node < everest_interner_count(&self.nodes); node++) {
    if (!everest_budget_tick(budget, node, error))
      return false;
    expand_node(&self, transitions, depth, node, counts);
    if (counts->sequence_count > EVEREST_MAX_COVER_SEQUENCES)
      return everest_error_in_field(
          error, "depth",
          _("the specification has more than %s sequences of %u transitions; lower the depth"),
          everest_count(EVEREST_MAX_COVER_SEQUENCES).text, depth);
  }
  counts->transition_count = count_transitions(&self, transitions->lts);
  const EverestLts graph = {.state_count = everest_interner_count(&self.nodes),
                            .first = self.first.data,
                            .edges = self.edges.data};
  if (!everest_tour(&(EverestGoals){&graph, self.goal_of.data, (guint32)self.edges.len}, walks,
                    &(guint64){}, budget, error))
    return false;
  for (gsize i = 0; i < walks->labels.len; i++)
    walks->labels.data[i] = self.original_edges.data[walks->labels.data[i]];
  return true;
}
