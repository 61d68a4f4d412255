/* Running tests against a model that is too large to unfold, or infinite. */
#pragma once

#include "execution/suite-run.h"

/* So many states are unfolded breadth first, so that their numbers are those of every other
 * command. A part with no more is the whole model. */
constexpr guint32 EVEREST_WHOLE_PART_STATES = 20000;

/* A model on which this run goes as it would on all of `source`: the whole of a small one, and of a
 * large one the states that the tests meet. `suite` is no multigraph, and `source` is an IOLTS
 * that has no state names. */
EverestLts *everest_tested_part(const EverestSuite *suite, const EverestRunOptions *options,
                                EverestSource *source, EverestBudget *budget, GError **error);
