/* Runs a suite against a model, or against copies of a live program. */
#pragma once

#include "execution/gates/gates.h"
#include "execution/target.h"
#include "generation/suite.h"

typedef struct {
  EverestSelection selection;
  gboolean keep_going;
  guint listed; /* how many results to keep of tests that do not fail; failures are always kept */
  gboolean allow_refusals;
  gboolean covers_model; /* a program is tested on, after the selected tests, until every transition
                            is covered */
  /* Optional: called for each test that ran one by one, by one thread at a time. */
  void (*observer)(const EverestTestResult *result, gpointer data);
  gpointer observer_data;
  struct EverestFaultRegistry *fault_registry; /* set by the job, for one implementation; or NULL */
} EverestRunOptions;

typedef struct {
  EverestVerdict verdict;
  guint64 counts[EVEREST_VERDICT_COUNT]; /* of the tests that ran one by one */
  gboolean as_product;                   /* a whole multigraph ran at once */
  gboolean exhausted;                    /* every test of the suite ran */
  GPtrArray *results;                    /* EverestTestResult, in the suite's order */
  /* The first input that was refused, and the trace before it; or NULL. */
  char *refused_input;
  GPtrArray *refused_after;
  GError *error;          /* what cut the run short, or NULL; the results so far are kept */
  gboolean refusals_pass; /* they are allowed, or were shown to be harmless */
  guint64 diverted_count; /* of tests that an allowed output or a known fault led off their trace */
  gboolean has_continued; /* by the specification after the tests, to its end */
  guint64 continuation_steps; /* that this took on a program */
  EverestCoverage *coverage;  /* NULL without a specification, or if a model's was not measured */
  gboolean is_checked_whole;  /* the model was then shown to conform */
  const EverestGateResult *gates;          /* borrowed; or NULL */
  gboolean lacks_guarantee, is_prediction; /* see EverestRunFacts */
} EverestSuiteRun;

void everest_suite_run_free(EverestSuiteRun *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(EverestSuiteRun, everest_suite_run_free)

/* How many tests ran one by one; of a product, how many failures it lists. */
guint64 everest_suite_run_count(const EverestSuiteRun *self);
EverestRunFacts everest_suite_run_get_facts(const EverestSuiteRun *self);
/* Sets `verdict` from them. */
void everest_suite_run_update_verdict(EverestSuiteRun *self);
bool everest_test_result_is_diverted(const EverestTestResult *self);

/* Test by test, with a thread for each of `targets`, which are copies of one implementation. */
EverestSuiteRun *everest_suite_run(const EverestSuite *suite, EverestTarget *const *targets,
                                   guint target_count, const EverestRunOptions *options,
                                   EverestBudget *budget);
/* The same against an IOLTS; but a multigraph with no selection runs whole, as a product. */
EverestSuiteRun *everest_suite_run_on_model(const EverestSuite *suite, const EverestLts *model,
                                            const EverestRunOptions *options,
                                            EverestBudget *budget);

/* The model's reachable states, as the suite's bound counts them: for a Mealy machine, only those
 * that take inputs. */
guint32 everest_suite_count_states(const EverestSuite *suite, const EverestLts *model);
