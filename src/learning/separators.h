/* Random shortest separating words of a minimal, complete machine. Unlike EverestPairs, it takes
 * no quadratic time or space, so it can be rebuilt for every hypothesis. */
#pragma once

#include "generation/complete/mealy.h"

typedef struct {
  const EverestMealy *machine;
  guint32 level_count;
  /* By level, then state. States share a block if no word of level + 1 inputs separates them. */
  EverestIds blocks;
  EverestIds order; /* the states, with similar ones adjacent */
  EverestIds ranks; /* by state: its index in `order` */
} EverestSeparators;

/* Borrows `machine`. */
void everest_separators_init(EverestSeparators *self, const EverestMealy *machine);
void everest_separators_clear(EverestSeparators *self);

/* Appends a word that separates `state` from a random sample of other, mostly similar, states. */
void everest_separators_append_identifier(const EverestSeparators *self, guint32 state,
                                          GRand *random, EverestIds *word);

static inline guint32 everest_draw_index(GRand *random, gsize count)
{
  return (guint32)((guint64)g_rand_int(random) * count >> 32);
}
