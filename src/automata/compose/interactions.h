/* The hidden transitions between components, made visible for integration tests.
 *
 * Showing them all at once would undo every reduction and leave the flat product. A view shows
 * those of one link, and hides and reduces the rest, so it stays about as small as the composition.
 * Every interaction that can happen is in the view of exactly one link. */
#pragma once

#include "automata/compose/composition.h"
#include "base/budget.h"

/* A transition of the sender together with a transition of the receiver. */
typedef struct {
  EverestLabelId label; /* in the view's model */
  char *text; /* unique: "timing.start from transmitter (Idle → Sent) to timer (Off → On)" */
} EverestInteraction;

typedef struct {
  /* The composition, without δ, in which each interaction is an output (a plain label in an LTS).
   * The other labels have the texts that they have in the composition, so a trace of the view
   * without its interactions is a trace of the composition. */
  EverestLts *model;
  EVEREST_VEC(EverestInteraction) interactions; /* each is on a reachable transition */
  guint32 *interaction_of;                      /* by label of `model`, or EVEREST_NONE */
} EverestLinkView;

/* Returns the `text` of the interaction `step`. Free with g_free(). */
char *everest_network_format_interaction(const EverestNetwork *network,
                                         const EverestNetworkStep *step);

/* `link` is below the network's `link_count`. */
EverestLinkView *everest_link_view_new(const EverestNetwork *network, guint32 link,
                                       EverestBudget *budget, GError **error);
void everest_link_view_free(EverestLinkView *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(EverestLinkView, everest_link_view_free)
