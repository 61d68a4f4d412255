/* Builds tests that prove every transition of a minimal machine of n states, one after another, in
 * any implementation of at most n + K states. The condition is that of the SPY method (Simão,
 * Petrenko and Yevtushenko), which Soucha and Bogdanov's SPYH and S-methods share.
 *
 * The basis is pairwise apart. Let u be the node after a transition and v the basis node of its
 * target. For every word w of K inputs, tests apply w to both; every node on the two ways is apart
 * from the basis, and from the other nodes on them, wherever the states differ.
 *
 * If u and v were not equivalent, the shortest word that shows it would be longer than K. Its first
 * K + 1 prefixes would lead to K + 1 pairs of inequivalent states. Since the word is shortest, the
 * c pairs that belong to one state of the specification form no cycle, so they hold c + 1 states or
 * more, and apartness keeps those from all the others: n + K + 1 states in all.
 *
 * In a partial machine, "equivalent" means on the words that the specification's state takes, and
 * some states may be indistinguishable. The count then holds within each clique of distinguishable
 * states: one for each member, and one for each pair on the ways that belongs to a member. So a
 * word is extended until some clique counts more states than the implementation has. */
#pragma once

#include "generation/complete/cliques.h"
#include "generation/complete/separate.h"

/* Affects the size of the suite alone. */
typedef struct {
  EverestPrices prices;
  /* The next transition to prove is the one for which these weights give the largest sum. */
  int waiting;  /* tests that end behind it, and can be lengthened once it is proven */
  int at_hand;  /* inputs that tests which end near its source would save */
  int finished; /* proven transitions of its target */
  int depth;    /* of its source */
  int loop;     /* it stays in its state */
} EverestProofStrategy;

/* Adds its measure of effort to `work`. */
EverestEvidence *everest_prove_transitions(const EverestProbes *probes, EverestCliques *cliques,
                                           const EverestProofStrategy *strategy, guint64 *work,
                                           EverestBudget *budget, GError **error);
