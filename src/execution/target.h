/* What a test runs against: a model, a process or a socket. A target serves one thread at a time.
 */
#pragma once

#include "execution/verdict.h"
#include "generation/test.h"
#include "model/source.h"
#include "verification/counterexample.h"

/* `trace` is also set before a refusal and, live, for a pass; `reason` for any verdict that the
 * other members cannot explain. Whatever does not apply is NULL. */
typedef struct {
  EVEREST_EXTENDS_COUNTEREXAMPLE;
  EverestTest *test; /* a reference; filled in by whoever runs the suite */
  EverestVerdict verdict;
  char *refused_input; /* after `trace`, for an inconclusive test */
  GPtrArray *states;   /* a model's path, in the user's names, whatever the verdict */
  bool is_cut_short;   /* by a fault in a run with known faults; a known one, unless it fails */
} EverestTestResult;

/* Makes the test inconclusive, and keeps only its trace and its refusal. */
void everest_test_result_set_known_fault(EverestTestResult *self);

void everest_test_result_clear(EverestTestResult *self);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(EverestTestResult, everest_test_result_clear)

/* The first member of each kind of target. */
typedef struct EverestTarget EverestTarget;
struct EverestTarget {
  /* Runs one test from the initial state, and fills `result`, which is {0}. FALSE when no verdict
   * was reached, which ends the run as undecided. */
  gboolean (*run)(EverestTarget *self, const EverestTest *test, EverestTestResult *result,
                  EverestBudget *budget, GError **error);
  void (*free)(EverestTarget *self);
};

static inline void everest_target_free(EverestTarget *self)
{
  self->free(self);
}
G_DEFINE_AUTOPTR_CLEANUP_FUNC(EverestTarget, everest_target_free)

struct EverestFaultRegistry;
/* For a target of the two kinds below: it passes over the known faults of `registry`, which may be
 * null, and records the others there. */
void everest_model_target_set_registry(EverestTarget *self, struct EverestFaultRegistry *registry);

/* Explores every way in which the model can answer. It leaves `states` to whoever runs the suite.
 */
EverestTarget *everest_model_target_new(const EverestLts *model, EverestBudget *budget,
                                        GError **error);
/* The same on the fly. Borrows `source`. */
EverestTarget *everest_source_target_new(EverestSource *source, EverestBudget *budget,
                                         GError **error);
