/* τ-cycles, stability and quiescence: the one place that decides where δ is observed.
 *
 * A component is a τ-cycle, or a state on none. It is stable when no τ leaves it, and it gets a δ
 * loop when it is stable and has no output and no δ of its own. States are analysed on demand, so
 * this serves infinite models too. */
#pragma once

#include "model/source.h"

typedef enum {
  EVEREST_STATE_KNOWN = 1 << 0,
  EVEREST_STATE_STABLE = 1 << 1,
  EVEREST_STATE_DELTA_LOOP = 1 << 2, /* never in an LTS */
  EVEREST_STATE_DIVERGENT = 1 << 3,  /* on a τ-cycle */
} EverestStateFlags;

typedef struct {
  EVEREST_VEC(guint8) flags; /* EverestStateFlags, by state; 0 until analysed */
  EverestIds component;      /* by state: the same member for a whole component */
  EverestIds order;          /* analysed states, by component; τ never leads to a later one */
  /* private */
  EverestSource *source;
  EverestIds open;
  EVEREST_VEC(struct EverestTauFrame) frames;
} EverestQuiescence;

/* Whether these edges rule out a δ loop: by an output, a δ, or being those of an LTS. */
static inline gboolean everest_edges_speak(const EverestAlphabet *alphabet, EverestEdges edges)
{
  if (alphabet->type == EVEREST_MODEL_LTS)
    return TRUE;
  EVEREST_FOR_EDGES(edge, edges)
    if (everest_alphabet_is_observation(alphabet, edge->label))
      return TRUE;
  return FALSE;
}

static inline gboolean everest_edges_have_tau(EverestEdges edges)
{
  return edges.begin < edges.end && edges.begin->label == EVEREST_TAU;
}

/* Whether a state with these edges has a δ loop, in a model without τ-cycles. */
static inline gboolean everest_edges_imply_delta(const EverestAlphabet *alphabet,
                                                 EverestEdges edges)
{
  return !everest_edges_have_tau(edges) && !everest_edges_speak(alphabet, edges);
}

/* Borrows `source`. */
EverestQuiescence *everest_quiescence_new(EverestSource *source);
/* With every state analysed. */
EverestQuiescence *everest_quiescence_of(const EverestLts *lts, EverestBudget *budget,
                                         GError **error);
void everest_quiescence_free(EverestQuiescence *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(EverestQuiescence, everest_quiescence_free)

/* Analyses `state` and all that it reaches by τ. After a failure, only free `self`. */
gboolean everest_quiescence_analyse(EverestQuiescence *self, EverestStateId state,
                                    EverestBudget *budget, GError **error);

/* The same model, states and names, with its δ loops as transitions. */
EverestLts *everest_lts_with_quiescence(const EverestLts *lts, EverestBudget *budget,
                                        GError **error);
/* The same, with a loop on each stable component for every input of `inputs`, or of its own
 * alphabet, that it lacks. */
EverestLts *everest_lts_input_enabled(const EverestLts *lts, const EverestAlphabet *inputs,
                                      EverestBudget *budget, GError **error);
/* As everest_lts_input_enabled(), but only for the labels of the edges that the component's root
 * has in `loops`. That has the states of `lts`, and an alphabet that includes its own. */
EverestLts *everest_lts_add_input_loops(const EverestLts *lts, const EverestLts *loops,
                                        EverestBudget *budget, GError **error);
