/* JUnit XML, as CI servers read it. */
#pragma once

#include "jobs/outcome.h"

typedef enum {
  EVEREST_JUNIT_PASSED,
  EVEREST_JUNIT_FAILURE,
  EVEREST_JUNIT_ERROR,   /* undecided, refused or unreadable: it must not look green */
  EVEREST_JUNIT_SKIPPED, /* an inconclusive test of a suite that may still pass */
  EVEREST_JUNIT_STATUS_COUNT,
} EverestJunitStatus;

typedef struct {
  GString *cases;
  guint64 counts[EVEREST_JUNIT_STATUS_COUNT];
} EverestJunit;

EverestJunitStatus everest_junit_status(EverestOutcome outcome);

/* `message` and `details` may be NULL; those of a passed case become its output. */
void everest_junit_case(EverestJunit *self, const char *group, const char *name,
                        EverestJunitStatus status, const char *message, const char *details);

/* The document; frees `cases`. */
char *everest_junit_finish(EverestJunit *self);
