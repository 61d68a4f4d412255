/* A specification as a deterministic automaton that follows recorded labels, and records coverage.
 *
 * A log has no clock, so in a chart with time events a state is a set of the oracle's nodes, and
 * any running timer may expire between two labels. Otherwise a state is a node. */
#pragma once

#include "execution/online/coverage.h"
#include "execution/online/oracle.h"

typedef struct {
  EverestOracle oracle;
  guint32 initial_state;
  bool infers_expiries; /* until the log records a time event; false without timers */
  /* private */
  EverestSource *source;
  EverestBudget *budget;
  EverestKeyTable edges;     /* (state, label), followed so far; not for a chart without timers */
  EverestIds targets;        /* by `edges` */
  EverestInterner node_sets; /* with timers: by state */
  EverestKeyTable fired_transitions; /* of a chart */
} EverestMonitor;

/* Borrows `budget`, and either `source` or `chart`. Needs clearing whatever the result. */
[[nodiscard]] bool everest_monitor_init(EverestMonitor *self, EverestSource *source,
                                        const EverestSymbolicChart *chart, EverestBudget *budget,
                                        GError **error);
void everest_monitor_clear(EverestMonitor *self);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(EverestMonitor, everest_monitor_clear)

/* Sets `successor` to EVEREST_NONE if `label`, which may be EVEREST_NONE, is not enabled. Fails on
 * a run-time error of the chart, or on a spent budget. */
[[nodiscard]] bool everest_monitor_follow_label(EverestMonitor *self, guint32 state,
                                                EverestLabelId label, guint32 *successor,
                                                GError **error);
/* The nodes and labels that a chart has accumulated; 0 for another model. */
gsize everest_monitor_get_cache_size(const EverestMonitor *self);
/* The id of `state` of `source`, a monitor of the same chart; EVEREST_NONE if it cannot be copied.
 */
guint32 everest_monitor_import_state(EverestMonitor *self, EverestMonitor *source, guint32 state);
/* Moves `fresh`, a monitor of the same chart, into `self`, which keeps its coverage. */
void everest_monitor_replace(EverestMonitor *self, EverestMonitor *fresh);

/* From now on, timers expire only where the log says so. */
void everest_monitor_require_expiries(EverestMonitor *self);
bool everest_monitor_enables_output(const EverestMonitor *self, guint32 state);
/* The texts of the outputs and δ that are allowed. */
GPtrArray *everest_monitor_list_allowed(EverestMonitor *self, guint32 state);
/* Of the labels followed so far. `coverage` must be {}. */
void everest_monitor_count_coverage(EverestMonitor *self, EverestCoverage *coverage);
