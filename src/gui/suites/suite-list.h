/* The extracted test cases with their verdicts, the chosen one explained, and Export.
 *
 * Emits "chosen" when a row is. */
#pragma once

#include "gui/suites/suite-order.h"
#include "gui/toolkit.h"

#define EVEREST_TYPE_SUITE_LIST (everest_suite_list_get_type())
G_DECLARE_FINAL_TYPE(EverestSuiteList, everest_suite_list, EVEREST, SUITE_LIST, GtkBox)

/* Whether testing is on the fly, so that the rows will be faults. */
void everest_suite_list_expect_faults(EverestSuiteList *self, gboolean faults);
/* Takes a reference, or NULL for none. */
void everest_suite_list_set_outcome(EverestSuiteList *self, const EverestSuiteOutcome *outcome);
const EverestSuiteOutcome *everest_suite_list_get_outcome(EverestSuiteList *self);
guint everest_suite_list_get_chosen(EverestSuiteList *self);

/* Saves the outcome in the background. `format` is "csv", "xml" (JUnit), "json" or, for a test
 * run, "html". */
void everest_suite_list_export(EverestSuiteList *self, const char *format, const char *path);
