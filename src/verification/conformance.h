/* Whether an implementation conforms to a specification, and the test cases that show why not. */
#pragma once

#include "verification/fault-summary.h"

typedef enum {
  EVEREST_RELATION_IOCO,
  EVEREST_RELATION_UIOCO,
  EVEREST_RELATION_LANGUAGE,
} EverestRelation;

enum {
  EVEREST_DEFAULT_TEST_CASES = 10,
  EVEREST_MAX_TEST_CASES = 1000000,
};

typedef struct {
  EverestRelation relation;
  guint tests; /* how many test cases to list at most */
  gboolean distinct;
  gboolean input_enable;
  const char *desirable; /* with both blank or NULL, the relation is trace inclusion */
  const char *undesirable;
  gboolean allow_refusals; /* skips the second check, for `if_ignored` */
  gboolean groups_faults;  /* fills `faults` */
  /* With `groups_faults` and the default `tests`, faults that the list lacks replace its repeated
   * ones, unless this is set. */
  gboolean keeps_test_order;
} EverestCheckOptions;

/* A check lists its counterexamples as test cases. */
typedef EverestCounterexample EverestTestCase;

typedef struct EverestConformance {
  EverestRelation relation;
  gboolean conforms; /* as it is written; see `if_ignored` */
  GPtrArray *tests;  /* EverestTestCase */
  /* For a conforming implementation: the first input that the specification offers and it refuses,
   * and the trace before it; or NULL. */
  char *refused_input;
  GPtrArray *refused_after;
  gboolean specification_may_refuse; /* that input there, in another of its states */
  gboolean trace_inclusion;          /* D and F were both blank */
  GPtrArray *warnings;
  /* The failed check of uioco in which the implementation ignores the inputs that it refuses; or
   * NULL. It makes the verdict inconclusive, and `refused_input` is then on its first trace. */
  struct EverestConformance *if_ignored;
  EverestFaultSummary *faults; /* with `groups_faults`, if it does not conform; or NULL */
} EverestConformance;

void everest_conformance_free(EverestConformance *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(EverestConformance, everest_conformance_free)

/* A specification, with what has been worked out about it. Threads may share it. */
typedef struct EverestSpecification EverestSpecification;

EverestSpecification *everest_specification_new(const EverestLts *lts);
void everest_specification_free(EverestSpecification *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(EverestSpecification, everest_specification_free)

/* NULL, and no verdict, for bad options or a spent budget. */
EverestConformance *everest_conformance_check(EverestSpecification *specification,
                                              const EverestLts *implementation,
                                              const EverestCheckOptions *options,
                                              EverestBudget *budget, GError **error);

/* The implementation that the check looks at: with the loops of `input_enable`, if that is set. */
EverestLts *everest_implementation_as_checked(const EverestLts *specification,
                                              const EverestLts *implementation,
                                              const EverestCheckOptions *options,
                                              EverestBudget *budget, GError **error);
