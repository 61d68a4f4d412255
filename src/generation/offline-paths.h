/* A suite's tests as the steps that `graphwalker offline` prints. */
#pragma once

#include "generation/suite.h"
#include "parser/statechart/chart.h"

/* Returns a text for each test of a suite of traces, with a JSON object on each line. `chart` is
 * the GraphWalker model of the suite, whose transitions on those paths are added to `taken`; with
 * nullptr, the steps are the labels' names. With `adds_jumps`, the paths also visit the shared
 * vertices without edges, which no label of a test shows. */
GPtrArray *everest_suite_format_offline_paths(const EverestSuite *suite, const EverestChart *chart,
                                              bool adds_jumps, EverestKeyTable *taken,
                                              EverestBudget *budget, GError **error);
