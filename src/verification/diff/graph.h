/* Two models as graphs of the transitions that their authors wrote, over common label ids. A chain
 * through transient states, such as a Mealy pair, is one transition. Side 0 is A, and side 1 is B.
 */
#pragma once

#include "base/budget.h"
#include "model/lts.h"

typedef struct {
  guint32 source, target; /* nodes */
  EverestLabelId input;   /* the first label; EVEREST_NONE if that is an output */
  guint32 output;         /* the other labels, as an id in `outputs`; 0 for none */
  bool is_unique;         /* no other transition of `source` has this `input` */
} EverestDiffTransition;

typedef struct {
  const EverestDiffTransition *begin, *end;
} EverestDiffTransitions;

typedef struct {
  EverestLts *lts;
  guint32 node_count, transition_count;
  guint32 initial;
  EverestStateId *states; /* by node */
  /* Each node's transitions are sorted by input, output, target and source. */
  guint32 *first_outgoing, *first_incoming;
  EverestDiffTransition *outgoing, *incoming;
} EverestDiffGraph;

typedef struct {
  EverestAlphabet *alphabet; /* the union */
  EverestInterner outputs;   /* sequences of label ids */
  EverestDiffGraph sides[2];
} EverestDiffGraphs;

/* `self` must be {}, and needs clearing whatever the result. The models must be of one type. */
bool everest_diff_graphs_init(EverestDiffGraphs *self, const EverestLts *const models[2],
                              EverestBudget *budget, GError **error);
void everest_diff_graphs_clear(EverestDiffGraphs *self);

static inline EverestDiffTransitions everest_diff_graph_get_outgoing(const EverestDiffGraph *self,
                                                                     guint32 node)
{
  return (EverestDiffTransitions){self->outgoing + self->first_outgoing[node],
                                  self->outgoing + self->first_outgoing[node + 1]};
}

static inline EverestDiffTransitions everest_diff_graph_get_incoming(const EverestDiffGraph *self,
                                                                     guint32 node)
{
  return (EverestDiffTransitions){self->incoming + self->first_incoming[node],
                                  self->incoming + self->first_incoming[node + 1]};
}

static inline guint64 everest_diff_transition_get_label(const EverestDiffTransition *self)
{
  return everest_key(self->input, self->output);
}

/* Returns the first of a node's outgoing `transitions` that is not below (`label`, `target`). */
const EverestDiffTransition *everest_diff_find_lower_bound(EverestDiffTransitions transitions,
                                                           guint64 label, guint32 target);

/* The user's name for `node`, or nullptr for EVEREST_NONE. Free with g_free(). */
char *everest_diff_graph_format_name(const EverestDiffGraph *self, guint32 node);

typedef struct {
  guint32 *distances; /* by node, in visible labels or Mealy inputs; EVEREST_NONE if unreachable */
  guint32 *parents;   /* by node: the last transition of a shortest path, or EVEREST_NONE */
} EverestDiffPaths;

/* `paths` needs clearing whatever the result. */
bool everest_diff_graphs_find_paths(const EverestDiffGraphs *self, int side,
                                    EverestDiffPaths *paths, EverestBudget *budget, GError **error);
void everest_diff_paths_clear(EverestDiffPaths *self);
/* Replaces `transitions` with the indices of those on the shortest path to `node`. */
void everest_diff_paths_get_path(const EverestDiffPaths *self, const EverestDiffGraph *graph,
                                 guint32 node, EverestIds *transitions);
