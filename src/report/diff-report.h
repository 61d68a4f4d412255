/* The words for the difference between two models, which they call A and B. */
#pragma once

#include "jobs/diff.h"
#include "report/report.h"

/* Reports an EverestDiffResult. */
extern const EverestReporter everest_diff_reporter;

/* Undecided if a model is a hypothesis without a guarantee. */
EverestOutcome everest_diff_get_outcome(const EverestDifference *difference);
/* "Equivalent.", "Not equivalent." or "Inconclusive." */
const char *everest_diff_get_verdict(const EverestDifference *difference);
/* The sentence that follows the verdict: a shortest distinguishing trace, if there is one. */
char *everest_diff_format_reason(const EverestDifference *difference);
/* "3 changes turn A into B (added: 1, outputs: 2). …", or why the states were not matched. */
char *everest_diff_format_summary(const EverestDifference *difference);
/* "Only B has the trace ?a !x.", with the middle of a long trace left out if `is_short`. */
char *everest_diff_format_exclusive_trace(const EverestExclusiveTrace *exclusive,
                                          gboolean is_short);

/* "State s1 (q3 in B)" */
char *everest_change_format_state(const EverestChange *change);
/* "State s1 (q3 in B), after ?a !x". Of a Mealy machine's trace, it has only the inputs. */
char *everest_change_format_location(const EverestDifference *difference,
                                     const EverestChange *change);
/* The label as its author wrote it: "?a", or "in / out". For a changed output, only the input. */
char *everest_change_format_label(const EverestDifference *difference, const EverestChange *change);
/* "added, to s2", or "output x in A, y in B". */
char *everest_change_format_effect(const EverestDifference *difference,
                                   const EverestChange *change);
/* "Only B has the input SEND (transitions: 55)", for a `change` with a `group_size`. */
char *everest_change_format_group(const EverestDifference *difference, const EverestChange *change);
