/* The online tester's input selection strategies. */
#pragma once

#include "execution/online/session.h"

/* The first member of each strategy. */
typedef struct EverestInputSelector EverestInputSelector;
struct EverestInputSelector {
  /* Limits it to one tour, of the transitions that are in `goals`, or of all if that is null, but
   * not in `covered`. Both hold keys as EverestCoverage does; it borrows `goals`. */
  void (*limit_to_tour)(EverestInputSelector *self, const EverestKeyTable *goals,
                        const EverestKeyTable *covered);
  /* Sets `label` to an input to send, an observation to await, EVEREST_NONE for a reset, or τ
   * when the one tour has ended. */
  bool (*select)(EverestInputSelector *self, EverestLabelId *label, GError **error);
  /* The step that followed: `label` was taken from `node`, or is EVEREST_NONE if nothing was. */
  void (*record_step)(EverestInputSelector *self, guint32 node, EverestLabelId label);
  /* For an input that was raced or refused. One that often is, is no longer selected at `node`. */
  void (*penalize)(EverestInputSelector *self, guint32 node, EverestLabelId input);
  /* For an input that led to a fault. It is not selected at `node` before the current tour ends. */
  void (*exclude)(EverestInputSelector *self, guint32 node, EverestLabelId input);
  void (*free)(EverestInputSelector *self);
  bool is_input_delayed;   /* the one that select() has just given */
  bool has_required_goals; /* which are tried even after the last of the requested steps */
  bool is_past_step_limit; /* those steps are made, so select() gives τ once none is left */
};

/* Alternates between a transition tour, nearest uncovered transition first, and random selection
 * for as many steps as it has made so far. An excluded input is tried at other nodes only after the
 * transitions that can be covered without it.
 *
 * Borrows `session`, whose oracle is the suspension automaton of `model`. */
EverestInputSelector *everest_input_selector_new(const EverestTestSession *session,
                                                 EverestSource *model, guint32 seed);
