/* Suites and their tests as views to draw. */
#pragma once

#include "execution/online/coverage.h"
#include "execution/suite-run.h"
#include "layout/view.h"

/* With its verdict states marked. For a test that failed, `observed` is what came after `trace`,
 * and otherwise NULL. A test that is a trace may be long, so it shows no other answers than those
 * and its own. */
EverestView *everest_test_view(const EverestTest *test, const GPtrArray *trace,
                               const GPtrArray *observed);

/* As many of its first levels as can be read, each a row; NULL when one level is too large. */
EverestView *everest_multigraph_view(const EverestMultigraph *multigraph);

EverestView *everest_coverage_view(const EverestLts *model, const EverestCoverage *coverage);
/* The specification of a suite of traces, with what `run` covered; or, when that is NULL, what the
 * suite sets out to cover. */
EverestView *everest_suite_coverage_view(const EverestSuite *suite, const EverestSuiteRun *run,
                                         EverestBudget *budget, GError **error);
