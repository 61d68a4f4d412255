/* How an implementation departs from its specification, whichever check or test found it. */
#pragma once

#include "automata/path.h"

typedef enum {
  EVEREST_FAULT_OUTPUT,      /* `observed` follows `trace` */
  EVEREST_FAULT_DESIRABLE,   /* `trace` is in D, and the specification lacks it */
  EVEREST_FAULT_UNDESIRABLE, /* `trace` is in F, and the specification has it */
} EverestFaultKind;

/* The lists hold label texts and state names. What does not apply is null or empty. */
#define EVEREST_COUNTEREXAMPLE_MEMBERS                                                     \
  struct {                                                                                 \
    GPtrArray *trace;                                                                      \
    GPtrArray *allowed;  /* by the specification: out(), or any label for a language */    \
    GPtrArray *observed; /* instead; empty for a crash */                                  \
    char *reason;        /* sentences on a crash or a timeout */                           \
    EverestFaultKind kind;                                                                 \
    guint agreed; /* a check only: the length of `trace` that the specification follows */ \
    /* The second is through everest_implementation_as_checked(), in its label ids. */     \
    EverestPath specification_path, implementation_path;                                   \
    GPtrArray *specification_states, *implementation_states; /* in the user's names */     \
    guint late_ms; /* for δ: the delay of an output that came after the timeout */         \
    guint repeat_count, recurrence_count; /* of runs that were repeated on a program */    \
  }

typedef struct {
  EVEREST_COUNTEREXAMPLE_MEMBERS;
} EverestCounterexample;

/* In a record that extends a counterexample: gives it as a whole, and its members directly. */
#define EVEREST_EXTENDS_COUNTEREXAMPLE    \
  union {                                 \
    EverestCounterexample counterexample; \
    EVEREST_COUNTEREXAMPLE_MEMBERS;       \
  }

void everest_counterexample_clear(EverestCounterexample *self);
/* Also frees a record that starts with a counterexample and owns nothing else. */
void everest_counterexample_free(gpointer self);
