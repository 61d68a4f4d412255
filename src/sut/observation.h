/* The result of one operation on a system under test, from its transport up to the tester. */
#pragma once

#include <glib.h>

typedef enum {
  EVEREST_OBSERVATION_NONE,          /* the operation succeeded, and there is nothing to report */
  EVEREST_OBSERVATION_OUTPUT,        /* `text` is a line or, above the mapper, a label */
  EVEREST_OBSERVATION_QUIESCENCE,    /* nothing happened before the deadline */
  EVEREST_OBSERVATION_REFUSAL,       /* the input was not applied; `text`, unless null, was */
  EVEREST_OBSERVATION_EXIT,          /* the process ended with status 0 */
  EVEREST_OBSERVATION_CRASH,         /* `text` is the signal or the exit status */
  EVEREST_OBSERVATION_END_OF_STREAM, /* `text`, unless null, is the error that this amounts to */
  EVEREST_OBSERVATION_ERROR,         /* the GError is set */
} EverestObservationKind;

typedef struct {
  EverestObservationKind kind;
  const char *text; /* borrowed until the next operation */
} EverestObservation;

/* An observation without text: EVEREST_OBSERVATION(QUIESCENCE). */
#define EVEREST_OBSERVATION(name) ((EverestObservation){.kind = EVEREST_OBSERVATION_##name})
