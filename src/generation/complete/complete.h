/* Small complete suites for Mealy machines. */
#pragma once

#include "base/budget.h"
#include "generation/traces.h"
#include "model/lts.h"

enum {
  EVEREST_DEFAULT_EXTRA_STATES = 1,
  EVEREST_MAX_EXTRA_STATES = 16,
  EVEREST_MAX_MEALY_STATES = 5000, /* after minimising */
  /* States times inputs to the power of one more than the extra states. */
  EVEREST_MAX_COMPLETE_WORDS = 1000000,
};

/* Every deterministic Mealy machine of at most `max_states` states that differs from the
 * specification, on an input sequence that this specifies, fails one of `tests`. */
typedef struct {
  /* Over the specification's alphabet: each input, then its output, or δ where it has none. */
  EverestTraces tests;
  guint32 states;         /* the specification's reachable Mealy states */
  guint32 minimal_states; /* and how many are left when it is minimised */
  guint32 max_states;     /* `minimal_states` and the extra ones, unless `is_bound_lowered` */
  bool is_partial;        /* some state lacks some input */
  /* So many states are indistinguishable that a suite for `minimal_states` would be too large. */
  bool is_bound_lowered;
} EverestCompleteSuite;

/* A specification of another shape is an input error that says why, and what to use instead. */
EverestCompleteSuite *everest_complete_suite(const EverestLts *specification, guint extra_states,
                                             EverestBudget *budget, GError **error);

typedef enum {
  EVEREST_COMPLETE_AUTOMATIC, /* the smaller suite, but no search on a large machine */
  EVEREST_COMPLETE_SEARCH,    /* proof.h */
  EVEREST_COMPLETE_SCHEDULE,  /* schedule.h */
} EverestCompleteAlgorithm;

/* The same with a given algorithm. A partial machine always gets the search. */
EverestCompleteSuite *everest_complete_suite_full(const EverestLts *specification,
                                                  guint extra_states,
                                                  EverestCompleteAlgorithm algorithm,
                                                  EverestBudget *budget, GError **error);
void everest_complete_suite_free(EverestCompleteSuite *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(EverestCompleteSuite, everest_complete_suite_free)
