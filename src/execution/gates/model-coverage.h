/* The coverage of a suite's run on a model: the specification's transitions that the model can take
 * along the tests, or anywhere if it was checked as a whole. */
#pragma once

#include "automata/suspension.h"
#include "execution/suite-run.h"

/* Starts with its first three members, which it borrows. */
typedef struct {
  const EverestLts *specification, *model;
  EverestBudget *budget;
  /* private */
  EverestSuspension *specification_suspension, *model_suspension;
  EverestCoverage coverage;
  GError *error;
} EverestModelCoverage;

void everest_model_coverage_clear(EverestModelCoverage *self);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(EverestModelCoverage, everest_model_coverage_clear)

/* An `observer` for EverestRunOptions, whose `data` is an EverestModelCoverage. */
void everest_model_coverage_add_result(const EverestTestResult *result, gpointer data);
/* Sets `run->coverage`, and `run->error` if the budget is spent. */
void everest_model_coverage_finish(EverestModelCoverage *self, EverestSuiteRun *run);

/* A suite saves a Mealy machine as an IOLTS, whose state "s?a" follows the input ?a in "s". If
 * `specification` is one, and is not shared yet, this makes each such pair one transition again. */
void everest_restore_mealy_edges(EverestLts *specification);
