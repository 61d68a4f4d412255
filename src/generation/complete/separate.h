/* Adds to the evidence what it takes, as cheaply as can be seen, to tell nodes apart: two nodes are
 * apart when tests apply to both a word that their states answer differently. */
#pragma once

#include "generation/complete/evidence.h"
#include "generation/complete/probes.h"

/* Prices, in tenths of an input. */
typedef struct {
  int shared_rival; /* a word that a rival lacks, where later nodes are likely to need it too */
  int own_rival;    /* and where they are not */
  int proven_end;   /* each input saved by where a test ends, once this transition is proven */
  int unproven_end; /* the same when other transitions must be proven first */
  int further_word; /* each word that is still needed, on top of its inputs */
} EverestPrices;

typedef struct EverestSeparator EverestSeparator;

/* Borrows both. */
EverestSeparator *everest_separator_new(EverestEvidence *evidence, const EverestProbes *probes,
                                        EverestPrices prices);
void everest_separator_free(EverestSeparator *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(EverestSeparator, everest_separator_free)

/* Tells `node` from every node of the basis whose state is distinguishable. Tests are best left
 * near the state `home`. */
void everest_separator_identify(EverestSeparator *self, guint32 node, guint32 home);
/* Tells two nodes outside the basis, with distinguishable states, from each other. */
void everest_separator_part(EverestSeparator *self, guint32 a, guint32 b);

/* Grows with the time spent so far, but is the same on every machine. */
guint64 everest_separator_work(const EverestSeparator *self);
