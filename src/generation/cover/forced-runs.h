/* Finds the interactions of tests without composing. A test is forced if the flat product has
 * exactly one step that agrees with it at every point, so that it has one run. If all tests are
 * forced, and they take every pair of transitions that a link has, its view can add nothing. */
#pragma once

#include "automata/compose/steps.h"
#include "generation/cover/cover.h"

typedef enum {
  EVEREST_LINK_STRATEGY_FORCED_RUNS, /* a view only for the links that need one */
  EVEREST_LINK_STRATEGY_VIEWS,       /* a view for every link */
} EverestLinkStrategy;

/* As everest_cover_network(). The result does not depend on `strategy`. */
EverestCover *everest_cover_network_with_strategy(const EverestNetwork *network,
                                                  const EverestLts *composition, guint depth,
                                                  EverestLinkStrategy strategy,
                                                  EverestBudget *budget, GError **error);

typedef struct EverestForcedRuns EverestForcedRuns;

EverestForcedRuns *everest_forced_runs_new(const EverestNetwork *network);
void everest_forced_runs_free(EverestForcedRuns *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(EverestForcedRuns, everest_forced_runs_free)

/* Simulates the `tests` that earlier calls did not have. Their labels are of `alphabet`. */
[[nodiscard]] bool everest_forced_runs_update(EverestForcedRuns *self, const EverestTraces *tests,
                                              const EverestAlphabet *alphabet,
                                              EverestBudget *budget, GError **error);
/* Adds the interactions of `link` to `cover` and returns true, or returns false with no change if
 * the link needs its view. */
bool everest_forced_runs_cover_link(const EverestForcedRuns *self, guint32 link,
                                    EverestCover *cover);
