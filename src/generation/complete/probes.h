/* For each state of a minimal machine, a stock of words that tell it from many others at once. */
#pragma once

#include "generation/complete/pairs.h"

/* Sets of states are bit sets of `set_words` words. */
typedef struct {
  guint32 *inputs;
  guint32 length;
  guint32 end;    /* the state that it leads to */
  guint64 *tells; /* the states that answer it differently */
} EverestProbe;

EVEREST_DEFINE_VEC(EverestProbeVec, EverestProbe);

typedef struct {
  const EverestMealy *machine;
  EverestPairs pairs;
  gsize set_words;
  EverestProbeVec *of_state; /* shortest first; together they tell every distinguishable state */
} EverestProbes;

/* Borrows `machine`. It has `pairs`, but no probe yet. */
EverestProbes *everest_probes_new(const EverestMealy *machine, EverestBudget *budget,
                                  GError **error);
[[nodiscard]] bool everest_probes_fill_stock(EverestProbes *self, EverestBudget *budget,
                                             GError **error);
void everest_probes_free(EverestProbes *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(EverestProbes, everest_probes_free)

/* The probe of `state` that tells most of `rivals`, which is not empty; the shortest such. */
const EverestProbe *everest_probes_best(const EverestProbes *self, guint32 state,
                                        const guint64 *rivals);

static inline gboolean everest_bits_has(const guint64 *set, guint32 member)
{
  return (set[member / 64] >> member % 64 & 1) != 0;
}

static inline void everest_bits_flip(guint64 *set, guint32 member)
{
  set[member / 64] ^= (guint64)1 << member % 64;
}

/* `result` may be `set`. Returns whether anything is left. */
static inline gboolean everest_bits_subtract(guint64 *result, const guint64 *set,
                                             const guint64 *others, gsize words)
{
  guint64 any = 0;
  for (gsize i = 0; i < words; i++)
    any |= result[i] = set[i] & ~others[i];
  return any != 0;
}
