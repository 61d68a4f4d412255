/* Trace suites of a chart that is not unfolded. */
#pragma once

#include "generation/suite.h"
#include "generation/symbolic/model.h"

/* As everest_suite_new_traces(), for `traces` in the alphabet of `model`. The suite's
 * `specification` is only the part of the model along them; its `chart` judges runs. */
EverestSuite *everest_suite_new_for_chart(EverestSymbolicModel *model, const EverestTraces *traces,
                                          gsize *rejected_index, EverestBudget *budget,
                                          GError **error);

/* Tests of each transition as drawn, and of each boundary. Sets the counts of the transitions that
 * they cover, and of those whose guard cannot hold. Appends a warning for each uncovered one. */
EverestSuite *everest_cover_chart(const EverestSymbolicChart *chart, guint64 *covered_count,
                                  guint64 *unreachable_count, GPtrArray *warnings,
                                  EverestBudget *budget, GError **error);

/* Adds the transitions that `label` covers in `node`, and returns its target or EVEREST_NONE. */
guint32 everest_symbolic_cover_step(EverestSymbolicModel *model, guint32 node, EverestLabelId label,
                                    EverestKeyTable *transitions);
