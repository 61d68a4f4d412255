/* One press of Verify: what was asked and, once the job is done, the result. From then on it is
 * immutable, and threads may share it. */
#pragma once

#include "gui/session.h"
#include "jobs/check.h"

typedef struct {
  EverestLts *specification;
  /* NULL for many. After the job it is the model that was checked, so it has the loops that
   * `input_enable` adds. */
  EverestLts *implementation;
  GPtrArray *paths; /* of the implementations */
  EverestLabelOptions labels;
  EverestCheckOptions options;
  GPtrArray *strings; /* that `options` borrows */
  gboolean many;
  EverestCheckResult *result;
} EverestCheckRun;

/* The options in the fields of the relation's tab. They borrow from `strings`. */
EverestCheckOptions everest_check_run_read_options(EverestSession *session,
                                                   EverestRelation relation, GPtrArray *strings);

/* The session must have no obstacle. */
EverestCheckRun *everest_check_run_new(EverestSession *session, const EverestCheckOptions *options,
                                       GPtrArray *strings);
/* The same question about one row of a result with many, whose model is read again. */
EverestCheckRun *everest_check_run_new_for_row(const EverestCheckRun *all, guint row);
EverestCheckRun *everest_check_run_ref(EverestCheckRun *self);
void everest_check_run_unref(gpointer self);

/* The `work` of an EverestWork whose request and result are both the run. */
gpointer everest_check_run_work(gpointer run, EverestBudget *budget, GError **error);
