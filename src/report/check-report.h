/* The words for a conformance check, shared by every output and the window. */
#pragma once

#include "jobs/check.h"
#include "report/report.h"

/* Reports an EverestCheckResult. */
extern const EverestReporter everest_check_reporter;

/* The verdict with its reason: "Does not conform. After ?b the model allows only silence (δ), but
 * the implementation can answer !x." */
char *everest_check_row_sentence(const EverestCheckRow *row);
/* For a check with `if_ignored`: the refused input, and what fails if it is ignored. */
char *everest_format_ignored_refusal(const EverestConformance *conformance);

typedef struct {
  guint verdicts[EVEREST_VERDICT_COUNT];
  guint unreadable;
} EverestCheckCounts;

EverestCheckCounts everest_check_count_rows(const EverestCheckResult *result);
/* For many implementations: "2 of 5 conform. Not conforming: 3." */
char *everest_check_summary(const EverestCheckResult *result);

/* "Conforms", "Does not conform", "Inconclusive", "Undecided" or "Unreadable". */
const char *everest_check_row_verdict(const EverestCheckRow *row);
/* Why one test case of the row is a fault, as a sentence. */
char *everest_test_case_sentence(const EverestCheckRow *row, const EverestTestCase *test);

/* For Mealy machines: the names of those `labels` that start with `marker`, and outputs in words.
 */
GPtrArray *everest_mealy_names(const GPtrArray *labels, char marker);
char *everest_mealy_outputs(const GPtrArray *labels);
