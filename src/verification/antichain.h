/* Pruning by subsets (De Wulf, Doyen, Henzinger and Raskin): a pair need not be searched when its
 * implementation state was met before with part of its specification set. Starts as {0}. */
#pragma once

#include "verification/observer.h"

typedef struct {
  guint64 fingerprint; /* a bit for each member */
  EverestSetId set;
  guint32 next;
  guint32 layer;
  gboolean superseded;
} EverestAntichainEntry;

typedef struct {
  EverestKeyTable keys; /* an implementation state and a state of D */
  EverestIds heads;     /* by key */
  EVEREST_VEC(EverestAntichainEntry) entries;
  EverestIds entry_of;      /* by pair that was not covered; EVEREST_NONE if it is not remembered */
  EverestKeys fingerprints; /* by set; 0 until it is computed */
  guint32 layer;            /* the search counts its breadth-first layers here */
} EverestAntichain;

void everest_antichain_clear(EverestAntichain *self);

/* Whether an earlier pair covers this new one, which is remembered otherwise. */
gboolean everest_antichain_covers(EverestAntichain *self, const EverestObserver *observer,
                                  EverestStateId state, guint32 observer_state);

/* Whether the `index`-th pair that was not covered has been covered since, by a later one of its
 * own layer. Skipping it keeps the length of the shortest fault, but not which of them comes first.
 */
gboolean everest_antichain_superseded(const EverestAntichain *self, gsize index);
