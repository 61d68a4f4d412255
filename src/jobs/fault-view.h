/* An implementation with all the distinct faults of a check marked on it. */
#pragma once

#include "layout/highlight.h"
#include "layout/view.h"
#include "verification/fault-summary.h"

/* `implementation` is that of everest_implementation_as_checked(). A forbidden δ that the model
 * only implies marks its state. */
EverestView *everest_fault_view_new(const EverestFaultSummary *faults,
                                    const EverestLts *implementation);

/* These return a new highlight: of the path to one fault, and of all the states of one cause. */
EverestHighlight *everest_fault_view_highlight_fault(const EverestFaultSummary *faults,
                                                     guint fault_index);
EverestHighlight *everest_fault_view_highlight_cause(const EverestFaultSummary *faults,
                                                     guint cause_index);

/* As everest_fault_view_new(), with only the faults of one cause marked. */
EverestView *everest_fault_view_new_for_cause(const EverestFaultSummary *faults,
                                              const EverestLts *implementation, guint cause_index);
