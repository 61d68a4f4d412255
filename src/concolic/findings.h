/* What a search or a replay finds. Its size depends on the program, not on how many executions it
 * has. */
#pragma once

#include "base/intern.h"
#include "concolic/coverage.h"
#include "concolic/scenario.h"

enum {
  EVEREST_MPIL_MAX_FAULTS = 1000,
};

typedef struct {
  guint64 executions; /* complete ones */
  guint64 dropped;    /* by `assume` */
  guint64 abandoned;  /* before their end, because they could only repeat a class */
  guint64 cut;        /* by the step bound; the first in this process, at this line */
  guint32 cut_process, cut_line;
  guint64 queries;
  guint64 unsolved; /* queries; the first on this line */
  guint32 unsolved_line;
  GError *stopped;      /* by the budget, or for want of a solver */
  gboolean exhaustive;  /* every class was run to its end */
  GPtrArray *faults;    /* EverestScenario: one for each kind and place */
  gboolean more_faults; /* than EVEREST_MPIL_MAX_FAULTS */
  GPtrArray *tests;     /* EverestScenario */
  EverestMpilCoverage coverage;
  /* private */
  EverestInterner fault_keys;
  EverestIds scratch;
} EverestMpilFindings;

EverestMpilFindings *everest_mpil_findings_new(void);
void everest_mpil_findings_free(EverestMpilFindings *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(EverestMpilFindings, everest_mpil_findings_free)

/* Takes a macro-step and notes its fault. Reading an unset variable is an input error. */
gboolean everest_mpil_findings_step(EverestMpilFindings *self, EverestSystem *system,
                                    guint32 process, guint32 message, GError **error);
/* Counts an execution that goes no further, and returns whether it is a complete one. */
gboolean everest_mpil_findings_end(EverestMpilFindings *self, EverestSystem *system);
/* Counts an execution that a fault ends while other processes could go on. */
void everest_mpil_findings_end_early(EverestMpilFindings *self, EverestSystem *system);

/* Takes `failure`, which may be NULL. Fails, passing it on, unless it only leaves the question
 * open. */
gboolean everest_mpil_findings_finish(EverestMpilFindings *self, const EverestSystem *system,
                                      GError *failure, GError **error);
