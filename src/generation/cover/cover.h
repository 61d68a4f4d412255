/* Few, short tests that together take every reachable transition of a specification. */
#pragma once

#include "automata/compose/network.h"
#include "base/budget.h"
#include "generation/traces.h"

enum {
  EVEREST_MAX_COVER_DEPTH = 8,
  EVEREST_MAX_COVER_SEQUENCES = 10000000,
};

/* {0} covers every transition. */
typedef struct {
  /* NULL, or non-zero for each label that is an interaction between components: it behaves as τ,
   * and the result names it. */
  const guint8 *hidden;
  /* NULL, or for each of the model's `edges` the goal that taking it meets, EVEREST_NONE for none.
   * Goals are small numbers, and edges may share one. */
  const guint32 *goal_of;
  /* Above 1, and without `goal_of`: every sequence of so many consecutive transitions is covered.
   */
  guint depth;
} EverestCoverOptions;

/* Labels are those of the specification's alphabet. */
typedef struct {
  EverestTraces tests;    /* in an IOLTS, each ends with an output or δ */
  EverestTraces steps;    /* with `hidden`: the same tests, with their interactions in place */
  guint64 covered;        /* transitions, or goals */
  guint64 unreachable;    /* those that no test can take */
  guint64 sequence_count; /* of `depth` transitions, that are covered; 0 unless that is above 1 */
  /* For components: for each test, the texts of the interactions that it covers; else NULL. */
  GPtrArray *covers;
  guint64 interactions; /* how many can happen; each is in `covers` */
} EverestCover;

/* Without `goal_of`, δ is also observed once in each quiescent state. */
EverestCover *everest_cover(const EverestLts *specification, EverestCoverOptions options,
                            EverestBudget *budget, GError **error);
/* Integration tests: they cover `composition`, which is what `network` composes to, to `depth`, and
 * every hidden interaction between the components. */
EverestCover *everest_cover_network(const EverestNetwork *network, const EverestLts *composition,
                                    guint depth, EverestBudget *budget, GError **error);
void everest_cover_free(EverestCover *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(EverestCover, everest_cover_free)

/* The same model and states, with τ for the `hidden` labels, which may be NULL. */
EverestLts *everest_cover_hide(const EverestLts *lts, const guint8 *hidden);
