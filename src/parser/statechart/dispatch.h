/* Which transitions fire when a machine is at rest. Completion comes before any event; an event
 * goes to every region, and to a state only if nothing inside it takes it. */
#pragma once

#include "parser/statechart/machine.h"

/* A transition of an active state. */
typedef struct {
  guint32 trigger, depth, source, transition;
} EverestOffer;

EVEREST_DEFINE_VEC(EverestOffers, EverestOffer);

typedef struct {
  EverestMachine machine;
  EverestKeyTable consumed; /* a state and a trigger whose guards were all false */
  /* private */
  EverestOffers offers;
  EverestIds offers_active, offers_settled; /* the configuration that `offers` is for */
  EverestIds selections, widened;
} EverestDispatcher;

void everest_dispatcher_clear(EverestDispatcher *self);

/* Makes state 0 of a fresh machine. */
bool everest_dispatcher_start(EverestDispatcher *self, GError **error);

/* Returns the offers of the machine's stable `now`, by trigger and then inner states first. If any
 * is a completion, there are only those. */
const EverestOffers *everest_dispatcher_list_offers(EverestDispatcher *self);

/* A `source` of EVEREST_NONE matches all. */
static inline bool everest_offer_matches(const EverestOffer *self, guint32 trigger, guint32 source)
{
  return self->trigger == trigger && (source == EVEREST_NONE || self->source == source);
}

/* Sets the machine's `outcomes`; see everest_stepper_apply(). */
bool everest_dispatcher_apply(EverestDispatcher *self, guint32 state,
                              const EverestChartAction *action, const gint64 *values,
                              guint32 source, GError **error);
