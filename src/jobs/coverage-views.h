/* The coverage of a run as a view, for each kind of specification. */
#pragma once

#include "execution/online/coverage.h"
#include "layout/view.h"

/* As everest_coverage_view(), but a Mealy edge is covered only with its output. */
EverestView *everest_model_coverage_view_new(const EverestLts *model,
                                             const EverestCoverage *coverage);
/* The transitions of a chart with data as they are drawn, with those that `coverage` has. */
EverestView *everest_chart_coverage_view_new(const struct EverestSymbolicChart *symbolic,
                                             const EverestCoverage *coverage);
/* The part of `source` that has been unfolded, likewise. */
EverestView *everest_source_coverage_view_new(const EverestSource *source,
                                              const EverestCoverage *coverage);
