/* The tests so far, and what they show of any implementation that passes them.
 *
 * A node stands for the input words that are known to lead to one state of the implementation. The
 * first nodes are the specification's states, reached by its shortest words: the basis. An edge
 * between two of those is a proven transition. Every other node is in a tree that hangs from a
 * transition not yet proven. Each edge is taken by some test. */
#pragma once

#include "automata/search-tree.h"
#include "generation/complete/mealy.h"

typedef struct {
  guint32 state;         /* of the specification */
  guint32 parent, input; /* outside the basis */
  guint32 ending;        /* the first of the tests that end here, or EVEREST_NONE */
  guint32 waiting;       /* how many end here or, outside the basis, below */
  gboolean identified;   /* told from every node of the basis with a distinguishable state */
} EverestEvidenceNode;

typedef struct {
  guint32 last; /* node of `steps` */
  guint32 next; /* test that ends at the same node */
} EverestEvidenceTest;

typedef struct {
  const EverestMealy *machine;
  EVEREST_VEC(EverestEvidenceNode) nodes;
  EverestIds next;         /* by node, then input; EVEREST_NONE where no test goes */
  EverestSearchTree steps; /* the inputs of the tests, from one root */
  EVEREST_VEC(EverestEvidenceTest) tests;
  /* private */
  guint16 *distance; /* by target, then source, along proven transitions */
  EverestIds unused, way;
} EverestEvidence;

/* Borrows `machine`. Starts with the tests that reach the basis. */
EverestEvidence *everest_evidence_new(const EverestMealy *machine);
void everest_evidence_free(EverestEvidence *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(EverestEvidence, everest_evidence_free)

/* Makes some test apply `inputs` at `node`, by lengthening one where that is cheaper than a new
 * one. Returns the node that they lead to. */
guint32 everest_evidence_add(EverestEvidence *self, guint32 node, const guint32 *inputs,
                             gsize count);
/* How many inputs it takes to bring a test to `node`. */
guint32 everest_evidence_cost(const EverestEvidence *self, guint32 node);

/* Records that a transition, which some test takes, leads where the specification says. Nodes
 * outside the basis lose their meaning. */
void everest_evidence_prove(EverestEvidence *self, guint32 state, guint32 input);

static inline gboolean everest_evidence_in_basis(const EverestEvidence *self, guint32 node)
{
  return node < self->machine->states;
}

static inline guint32 everest_evidence_next(const EverestEvidence *self, guint32 node,
                                            guint32 input)
{
  return self->next.data[node * self->machine->inputs.len + input];
}

static inline guint32 everest_evidence_state(const EverestEvidence *self, guint32 node)
{
  return self->nodes.data[node].state;
}

/* Between two nodes of the basis; G_MAXUINT16 when no way is proven. */
static inline guint32 everest_evidence_distance(const EverestEvidence *self, guint32 from,
                                                guint32 to)
{
  return self->distance[(gsize)to * self->machine->states + from];
}
