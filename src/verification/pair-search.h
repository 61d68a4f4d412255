/* The search that decides: breadth first over pairs of an implementation state and an observer
 * state. The implementation is never determinised. */
#pragma once

#include "verification/findings.h"
#include "verification/observer.h"
#include "verification/prepared.h"

typedef struct {
  const EverestQuestion *question;
  const EverestForm *specification, *implementation;
  guint faults;                /* stop at this many */
  guint64 work_limit;          /* give up past this many edges */
  gboolean prune;              /* by antichains; it gives up as soon as that may be unsound */
  const EverestStateId *twins; /* NULL, or see everest_twins_find() */
  bool stops_at_fault;         /* for a language: does not extend a faulty word */
  /* Unless 0: past this much work, give up as soon as the rate so far predicts twice `work_limit`.
   */
  guint64 min_work_limit;
} EverestSearch;

/* Finds the first trace of each distinct fault. FALSE only when the budget is spent. */
gboolean everest_search_pairs(const EverestSearch *search, EverestFindings *findings,
                              EverestBudget *budget, GError **error);
