/* The one function that turns the facts of a check or a run into its verdict and its guarantee. */
#pragma once

#include <glib.h>
#include <stdbool.h> /* programs that use the library need not be C23 */

typedef enum {
  EVEREST_VERDICT_PASS,
  EVEREST_VERDICT_FAIL,
  EVEREST_VERDICT_INCONCLUSIVE,
  EVEREST_VERDICT_UNDECIDED, /* of a whole run only: a test gives an error instead */
  EVEREST_VERDICT_COUNT,
} EverestVerdict;

typedef struct {
  guint64 pass_count, fail_count, inconclusive_count;
  bool is_interrupted;  /* by a limit, a cancel or a lost connection */
  bool has_refusal;     /* an input was not applied, which is neither allowed nor harmless */
  bool lacks_guarantee; /* a model is a learned hypothesis that may differ from its program */
  bool is_prediction;   /* such a model has no bound at all, so its faults prove nothing either */
  /* For the guarantee of a suite. */
  bool is_exhausted;   /* every test ran */
  guint32 state_bound; /* for which the suite is complete; 0 if it is not */
  guint32 state_count; /* of the implementation; 0 if it is unknown */
  bool has_known_faults;
  /* For the coverage that the user requires. */
  double min_coverage; /* a percentage, or 0 */
  guint64 covered_count, transition_count;
  bool has_transition_count; /* coverage was measured, on a model that could be counted */
} EverestRunFacts;

typedef struct {
  EverestVerdict verdict;
  bool is_complete;     /* every test of a complete suite passed, so its guarantee holds */
  bool is_within_bound; /* the implementation is not known to have too many states for that */
  bool has_min_coverage;
} EverestJudgement;

EverestJudgement everest_judge_run(EverestRunFacts facts);
