/* The options and the result of online testing. */
#pragma once

#include "verification/counterexample.h"

enum {
  EVEREST_DEFAULT_STEPS = 1000,
  EVEREST_DEFAULT_SHORTEN_SECONDS = 20,
  EVEREST_MAX_LIVE_FAULTS = 100,
};

typedef struct {
  guint64 steps;
  guint32 seed;
  gboolean keep_going;
  double shorten_seconds; /* for shrinking each fault; with 0 it is reported as it was found */
  gboolean allow_refusals;
} EverestWalkOptions;

typedef struct {
  EVEREST_EXTENDS_COUNTEREXAMPLE;
  guint64 found_after;   /* the length of the trace before it was shrunk */
  guint64 times;         /* how often it was observed */
  gboolean unrepeatable; /* it was replayed, and did not recur */
} EverestLiveFault;

typedef struct {
  guint64 steps, runs;
  guint64 crossings;        /* suspected faults that a repeat without the race did not confirm */
  GPtrArray *faults;        /* EverestLiveFault */
  GPtrArray *refused;       /* the inputs that were not applied */
  GError *error;            /* what ended testing early, or null; the results so far are kept */
  GPtrArray *refused_after; /* the trace before the first of `refused`, or null */
  /* Of a replay. */
  char *divergence; /* a sentence on the first answer that differs from the log's, or null */
  guint64 omitted_input_count; /* of the log's inputs that could not be sent */
} EverestWalk;

/* Takes `fault`, and returns it or the equal one that it was merged with. */
EverestLiveFault *everest_walk_add_fault(EverestWalk *self, EverestLiveFault *fault);
void everest_walk_free(EverestWalk *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(EverestWalk, everest_walk_free)
