/* The processes that stand for a chart, with their bodies still without gate lists. */
#pragma once

#include "parser/lotos/from-chart/outline.h"

typedef struct {
  guint32 caller, callee;
  gsize offset;     /* in the caller's body */
  gboolean awaited; /* before `>>`: its exit is not the caller's */
} EverestProcessCall;

typedef struct {
  char *name;
  char *remark; /* the chart's name for its state, where the process's own may mislead; or NULL */
  GString *body;
  EverestIds gates;  /* labels, as its own body uses them */
  gboolean exits;    /* in its own body */
  bool is_top_level; /* it never runs in the left operand of `>>` or `[>` */
} EverestChartProcess;

typedef struct {
  EVEREST_VEC(EverestChartProcess) list; /* the first is the specification */
  EVEREST_VEC(EverestProcessCall) calls; /* by caller, then by offset */
  GPtrArray *gate_names;                 /* by label; NULL for τ and δ */
} EverestChartProcesses;

gboolean everest_chart_processes_init(EverestChartProcesses *self, const EverestOutline *outline,
                                      EverestBudget *budget, GError **error);
void everest_chart_processes_clear(EverestChartProcesses *self);
