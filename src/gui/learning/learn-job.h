/* The learning window's job: a request that owns its strings and models, and its latest progress,
 * which the main loop polls. */
#pragma once

#include "gui/session.h"
#include "jobs/learn.h"
#include "options/suite-rules.h"

typedef struct {
  EverestLearnRequest request;
  EverestLiveOptions live; /* borrows from `strings` */
  EverestLabelOptions labels;
  EverestLts *reference;
  GPtrArray *strings;
  /* private */
  GMutex lock;
  EverestLearnStatistics statistics;
  EverestLts *hypothesis;
  GAsyncQueue *warnings;     /* strings, as they arise */
  GPtrArray *shown_warnings; /* those that the main thread has taken */
} EverestLearnJob;

/* With the session's label options. The caller fills `request` and `live`. */
EverestLearnJob *everest_learn_job_new(EverestSession *session);
EverestLearnJob *everest_learn_job_ref(EverestLearnJob *self);
void everest_learn_job_unref(gpointer self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(EverestLearnJob, everest_learn_job_unref)

/* An EverestWork function that gives an EverestLearnResult. Each hypothesis is written to a new
 * file in the user's data directory, so that a crash loses none. */
gpointer everest_learn_job_execute(gpointer job, EverestBudget *budget, GError **error);
/* Returns the hypothesis that has arrived since the last call, or nullptr. */
EverestLts *everest_learn_job_poll(EverestLearnJob *self, bool takes_hypothesis,
                                   EverestLearnStatistics *statistics);

/* Reads the program that the learning window describes. Strings are borrowed from `strings`. */
bool everest_learn_read_program(EverestSession *session, EverestLiveOptions *live,
                                GPtrArray *strings, GError **error);
/* The program form's target for the field "learn.target". */
EverestStoredTarget everest_learn_get_target(EverestSession *session);
