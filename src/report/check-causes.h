/* The words for a check's faults by cause, and for its test cases in a narrow list. */
#pragma once

#include "jobs/check.h"
#include "report/report.h"

/* "151 distinct faults, with 23 causes." */
char *everest_faults_format_summary(const EverestFaultSummary *faults);
/* These need `row->conformance->faults`. "y instead of x (3 faults)" */
char *everest_cause_format_title(const EverestCheckRow *row, guint cause_index);
/* The fault's state in the implementation; of a Mealy machine with its input: "s1 on SYN". */
char *everest_fault_format_location(const EverestCheckRow *row, guint fault_index);
/* The first few locations of a cause's faults. */
char *everest_cause_format_locations(const EverestCheckRow *row, guint cause_index);

/* These write nothing for a `row` without `faults`, and the text nothing for a single fault. */
void everest_causes_write_text(const EverestCheckRow *row, EverestText *text);
void everest_causes_write_json(const EverestCheckRow *row, EverestJsonFunc write_test,
                               JsonBuilder *json);

/* The trace of the row's test case `index` in about 110 characters, such that different traces get
 * different texts. Of a Mealy machine's trace, it has only the inputs. */
char *everest_test_case_format_row(const EverestCheckRow *row, guint index);

/* Whether `test` is shown as the inputs sent and the output observed. */
gboolean everest_test_case_is_mealy(const EverestCheckRow *row, const EverestTestCase *test);
