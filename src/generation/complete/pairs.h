/* For every two states of a minimal machine, a shortest word that they answer differently. */
#pragma once

#include "generation/complete/mealy.h"

typedef struct {
  const EverestMealy *machine;
  guint16 *length; /* by both states; 0 if no word that both take distinguishes them */
} EverestPairs;

/* Borrows `machine`, which has fewer than 65,536 states. */
gboolean everest_pairs_init(EverestPairs *self, const EverestMealy *machine, EverestBudget *budget,
                            GError **error);

static inline void everest_pairs_clear(EverestPairs *self)
{
  g_free(self->length);
}

static inline guint32 everest_pairs_length(const EverestPairs *self, guint32 a, guint32 b)
{
  return self->length[(gsize)a * self->machine->states + b];
}

/* The states are distinguishable. */
void everest_pairs_append_word(const EverestPairs *self, guint32 a, guint32 b, EverestIds *word);
