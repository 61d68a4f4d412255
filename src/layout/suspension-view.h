/* The start of a suspension automaton, which may be exponentially larger than its model. */
#pragma once

#include "base/budget.h"
#include "layout/view.h"

/* Breadth first, until there are about `most_states`, or fewer if the sets are large. The sets that
 * it stops at are marked as unexplored. */
EverestView *everest_suspension_view(const EverestLts *model, guint32 most_states,
                                     EverestBudget *budget, GError **error);

/* "{s0, s1}", without the transient states. */
char *everest_format_state_set(const EverestLts *model, EverestIdSpan members);
