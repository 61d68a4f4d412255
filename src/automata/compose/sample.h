/* A part of the flat product, explored depth first. It shows cheaply that most events do happen;
 * and when it turns out to be the whole, it tells composition which states are worth building. */
#pragma once

#include "automata/compose/steps.h"
#include "base/budget.h"

typedef struct {
  const EverestNetwork *network;
  EverestInterner tuples; /* a state of each component */
  guint8 *happens;        /* by sending port */
  /* private */
  EverestIds open, tuple;
  EverestKeyTable visited; /* a component and a state of it */
  EverestNetworkSteps steps;
  GRand *random;
} EverestSample;

void everest_sample_init(EverestSample *self, const EverestNetwork *network);
void everest_sample_clear(EverestSample *self);

/* Explores until there are about `states` states, or fewer where memory would be wasted. */
gboolean everest_sample_grow(EverestSample *self, guint64 states, EverestBudget *budget,
                             GError **error);

static inline gboolean everest_sample_is_whole(const EverestSample *self)
{
  return self->open.len == 0;
}
