/* The product that a check searches, as a view. */
#pragma once

#include "layout/highlight.h"
#include "layout/view.h"
#include "verification/conformance.h"

/* Its first `max_states` states, breadth first. They are named "(specification, implementation)",
 * followed by the states of D and F. Each forbidden output is an edge to a further state, `fail`.
 */
EverestView *everest_view_new_for_product(const EverestLts *specification,
                                          const EverestLts *implementation,
                                          const EverestCheckOptions *options, guint32 max_states,
                                          EverestBudget *budget, GError **error);

/* `highlight` of `model`, moved to `product`. The outputs that lead to `fail` from the end of its
 * path are offending, also where `model` is the specification, which lacks them. */
EverestHighlight *everest_product_view_map_highlight(const EverestView *product,
                                                     const EverestLts *model,
                                                     const EverestHighlight *highlight);
