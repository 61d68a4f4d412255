/* Decides which faults are the same, however they were reached. A fault is located in the
 * specification by its last input, the states that took it, and the states in which the observation
 * came. In a chart with data, the values are identified apart. A locator serves one thread. */
#pragma once

#include "execution/online/oracle.h"

/* Starts as {}, without a specification: a fault is then located by its whole trace. */
typedef struct {
  EverestOracle oracle;  /* its `alphabet` is null without a specification */
  EverestBudget *budget; /* borrowed; or null */
  /* private */
  EverestSource *source, *own_source;
  EverestInterner state_sets;
} EverestFaultLocator;

/* Borrows `source` or `chart`; both may be null. Locators of an explicit model are independent. */
[[nodiscard]] bool everest_fault_locator_init(EverestFaultLocator *self, EverestSource *source,
                                              const EverestSymbolicChart *chart,
                                              EverestBudget *budget, GError **error);
void everest_fault_locator_clear(EverestFaultLocator *self);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(EverestFaultLocator, everest_fault_locator_clear)

void everest_fault_locator_set_budget(EverestFaultLocator *self, EverestBudget *budget);

/* A text that is equal for the same fault. `observed` is null for a crash. Sets `is_obsolete` if
 * the specification lacks `trace` or allows `observed`. On an error, the key is that of the trace.
 * In a chart with data, appends to `values` the last input, the allowed outputs and `observed`. */
char *everest_fault_locator_get_key(EverestFaultLocator *self, const GPtrArray *trace,
                                    const char *observed, GString *values, bool *is_obsolete,
                                    GError **error);

/* The first shortest trace of the specification to the location that `trace` ends in; null for a
 * chart with data, or if the search is too long. */
GPtrArray *everest_fault_locator_find_trace(EverestFaultLocator *self, const GPtrArray *trace);
