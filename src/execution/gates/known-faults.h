/* The file of known faults: a line with its version, and then a JSON object for each fault. */
#pragma once

#include "base/budget.h"
#include "verification/counterexample.h"

enum {
  EVEREST_MAX_KNOWN_FAULTS = 10000,
};

typedef enum {
  EVEREST_KNOWN_FAULT_UNTRIED,
  EVEREST_KNOWN_FAULT_RECURRED,
  EVEREST_KNOWN_FAULT_GONE,     /* its trace was followed to its end, and it did not recur */
  EVEREST_KNOWN_FAULT_OBSOLETE, /* the specification lacks its trace, or allows its observation */
  EVEREST_KNOWN_FAULT_STATUS_COUNT,
} EverestKnownFaultStatus;

/* `observed` has one item, or none for a crash. */
typedef struct {
  EVEREST_EXTENDS_COUNTEREXAMPLE;
  guint64 line;
  char *text; /* of that line, with any members that the user added */
  char *note; /* or null */
  EverestKnownFaultStatus status;
  bool accepts_any_values; /* once it recurs, its counterexample is then the observed one */
} EverestKnownFault;

/* A fault that is not known. */
typedef struct {
  EVEREST_EXTENDS_COUNTEREXAMPLE;
  bool has_several_values; /* in a chart with data, it showed with more than one set of values */
} EverestNewFault;

/* Returns an array of EverestKnownFault. `path` is for messages. */
GPtrArray *everest_known_faults_parse(const char *path, const char *text, EverestBudget *budget,
                                      GError **error);
/* `faults` may be null. */
guint everest_known_faults_count(const GPtrArray *faults, EverestKnownFaultStatus status);

/* The line for `fault`, which has at most one observation. */
char *everest_known_fault_format(const EverestCounterexample *fault, bool accepts_any_values);
/* The file with `lines`, which this sorts and deduplicates in place. */
char *everest_known_faults_format(GPtrArray *lines);
