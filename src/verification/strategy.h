/* Chooses how to search. The plain search comes first; models are reduced only when it outgrows
 * them, so the user never picks an algorithm. */
#pragma once

#include "verification/pair-search.h"

typedef enum {
  EVEREST_STRATEGY_PLAIN,
  EVEREST_STRATEGY_PRUNED, /* on reduced models */
  EVEREST_STRATEGY_REDUCED,
} EverestStrategy;

typedef struct {
  const EverestQuestion *question;
  EverestPrepared *specification, *implementation;
  EverestStrategy first; /* only tests start past the plain search */
  guint tests;
  gboolean distinct;
  bool is_input_enabled; /* the implementation refuses no input that the specification offers */
} EverestPlan;

/* Decides, and finds the faults to list: `gave_up` then means that the list may be short. A fault
 * names a transition only with `distinct`, in the implementation's collapsed form. */
gboolean everest_plan_run(const EverestPlan *plan, EverestFindings *findings, EverestBudget *budget,
                          GError **error);

/* Finds the first trace of each distinct fault, within a bound on work; `gave_up` means that there
 * may be more. `shortest_length` is that of the first test case. For trace inclusion, a fault is
 * the first transition that the specification lacks. */
bool everest_plan_find_distinct_faults(const EverestPlan *plan, guint shortest_length,
                                       EverestFindings *findings, EverestBudget *budget,
                                       GError **error);

/* everest_conformance_check(), from a given strategy on. */
EverestConformance *everest_conformance_check_from(EverestStrategy first,
                                                   EverestSpecification *specification,
                                                   const EverestLts *implementation,
                                                   const EverestCheckOptions *options,
                                                   EverestBudget *budget, GError **error);
