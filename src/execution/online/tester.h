/* The online tester: it selects inputs from a model, and judges the outputs as they arrive. */
#pragma once

#include "execution/online/coverage.h"
#include "execution/online/session.h"
#include "execution/online/test-run.h"

/* Tests with a thread for each of `sessions`, and shares the steps among them; with
 * several, `model` is explicit. With `replay`, it follows those runs and selects nothing itself.
 * Fills `coverage`, which starts as {}. */
EverestWalk *everest_run_online_tester(EverestSource *model, EverestTestSession *const *sessions,
                                       guint session_count, EverestWalkOptions options,
                                       const EverestTraces *replay, EverestCoverage *coverage,
                                       EverestBudget *budget);

/* Tests until each transition of `goals`, or of `model` if that is null, is in `coverage->taken`,
 * or depends on outputs that the system does not choose. `options.steps` is not used. */
EverestWalk *everest_run_tour(EverestSource *model, EverestTestSession *session,
                              EverestWalkOptions options, const EverestKeyTable *goals,
                              EverestCoverage *coverage, EverestBudget *budget);

/* The same two for a chart with data. `model` serves the first session, and each other gets its
 * own; `replay` is in its alphabet. */
EverestWalk *everest_run_chart_tester(EverestSymbolicModel *model,
                                      EverestTestSession *const *sessions, guint session_count,
                                      EverestWalkOptions options, const EverestTraces *replay,
                                      EverestCoverage *coverage, EverestBudget *budget);
EverestWalk *everest_run_chart_tour(EverestSymbolicModel *model, EverestTestSession *session,
                                    EverestWalkOptions options, const EverestKeyTable *goals,
                                    EverestCoverage *coverage, EverestBudget *budget);
