/* Equivalence oracles: each looks for a counterexample in its own way. */
#pragma once

#include "learning/teacher.h"

typedef struct {
  EverestTeacher *teacher;
  const EverestMealy *hypothesis; /* complete, minimal, and consistent with the tree */
  const EverestMealy *reference;  /* or null */
  guint32 *visit_counts;          /* by transition: how often the tree and the tests take it */
  GRand *random;
  bool is_from_reference; /* the hypothesis is the reference with a few edits */
  guint32 max_states;     /* set by an oracle whose pass is a guarantee */
} EverestOracleContext;

/* Returns whether the hypothesis passed. Otherwise the tree holds a counterexample, or the teacher
 * has stopped. */
typedef bool (*EverestOracleFunc)(EverestOracleContext *context);

/* The words on which the hypothesis differs from the reference. */
bool everest_test_reference_differences(EverestOracleContext *context);
/* Random walks through the transitions that were taken least. */
bool everest_test_random_walks(EverestOracleContext *context);
/* The complete suite for the extra states of the options. */
bool everest_test_complete_suite(EverestOracleContext *context);
