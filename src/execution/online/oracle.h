/* What a system under test is judged by: a suspension automaton that is built on demand, a
 * determinised model, a test graph, or a chart that is not unfolded. */
#pragma once

#include "automata/suspension.h"
#include "generation/symbolic/inputs.h"
#include "generation/test.h"

/* Borrows one of its four representations. A node is a set, a state or a test node. */
typedef struct {
  const EverestAlphabet *alphabet;
  guint32 root;
  EverestSuspension *suspension;
  const EverestLts *automaton;
  const EverestTest *graph;
  EverestSymbolicModel *symbolic;
} EverestOracle;

typedef enum {
  EVEREST_ENABLES_INPUT = 1 << 0,
  EVEREST_ENABLES_OUTPUT = 1 << 1,
  EVEREST_ENABLES_QUIESCENCE = 1 << 2,
} EverestEnabledKinds;

/* Fails as everest_oracle_follow_edge() does. */
bool everest_oracle_init_for_suspension(EverestOracle *self, EverestSuspension *suspension,
                                        const EverestAlphabet *alphabet, EverestBudget *budget,
                                        GError **error);
EverestOracle everest_oracle_init_for_test(const EverestTest *test);
EverestOracle everest_oracle_init_for_chart(EverestSymbolicModel *model);

/* EVEREST_NONE if the oracle has no such label, with any values. */
EverestLabelId everest_oracle_find_label(const EverestOracle *self, const char *text);
/* These two abstract from values, and are the identity for an oracle that has none. */
EverestLabelId everest_oracle_get_event(const EverestOracle *self, EverestLabelId label);
guint32 everest_oracle_get_configuration(const EverestOracle *self, guint32 node);

/* Whether a graph ends at `node`, and so specifies nothing after it. */
static inline bool everest_oracle_is_terminal(guint32 node)
{
  return node == EVEREST_NODE_PASS || node == EVEREST_NODE_INCONCLUSIVE;
}

/* Below, `node` is the root or a result of everest_oracle_follow_edge(), and is not terminal. */

/* EVEREST_NONE for a forbidden observation or an unspecified input. `label` may be EVEREST_NONE. */
guint32 everest_oracle_get_successor(const EverestOracle *self, guint32 node, EverestLabelId label);
/* The same, and it expands the successor. Returns false if that fails or exceeds the budget. */
bool everest_oracle_follow_edge(const EverestOracle *self, guint32 node, EverestLabelId label,
                                guint32 *successor, EverestBudget *budget, GError **error);
EverestEnabledKinds everest_oracle_get_enabled_kinds(const EverestOracle *self, guint32 node);
/* The texts of the outputs and δ that are allowed. */
GPtrArray *everest_oracle_list_allowed(const EverestOracle *self, guint32 node);
/* Not for a graph or a chart. */
EverestEdges everest_oracle_get_edges(const EverestOracle *self, guint32 node);
