/* Checks implementations against one specification: `ioco`, `lang`, and the Verify buttons. */
#pragma once

#include "jobs/model-input.h"
#include "jobs/outcome.h"
#include "model/learned-bound.h"
#include "verification/conformance.h"

/* Everything is borrowed for the call. */
typedef struct {
  EverestModelInput specification;
  const EverestModelInput *implementations; /* a path may be a folder of models */
  gsize implementation_count;
  const EverestLabelOptions *labels;
  EverestCheckOptions options; /* more than one test implies `groups_faults` */
} EverestCheckRequest;

/* Has either `conformance` or `error`. */
typedef struct {
  char *implementation; /* its path */
  EverestLts *model;    /* kept only when it is the only implementation */
  EverestConformance *conformance;
  GError *error;
  gboolean mealy; /* both models are Mealy machines */
  EverestLearnedBound learned;
} EverestCheckRow;

typedef struct {
  char *specification; /* its path */
  EverestLts *model;   /* NULL when the budget ran out before it was read */
  EverestRelation relation;
  gboolean input_enable;
  char *desirable, *undesirable; /* or NULL */
  GPtrArray *rows;               /* EverestCheckRow, in the order of the request */
  GPtrArray *warnings;
} EverestCheckResult;

/* Fails for bad input in the specification, in the options, or in a lone implementation. Any other
 * failure, a spent budget too, is the error of its row. */
EverestCheckResult *everest_check(const EverestCheckRequest *request, EverestBudget *budget,
                                  GError **error);
void everest_check_result_free(EverestCheckResult *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(EverestCheckResult, everest_check_result_free)

EverestVerdict everest_check_row_get_verdict(const EverestCheckRow *row);
EverestOutcome everest_check_row_outcome(const EverestCheckRow *row);
