/* What the gates need to know of an implementation model, in every way that it can answer. */
#pragma once

#include "execution/gates/fault-registry.h"

/* A breadth-first search of the product with the specification, which goes on beside each fault. */
typedef struct {
  const EverestLts *specification, *model;
  /* Each of these may be null. */
  EverestFaultRegistry *registry; /* records every fault */
  GPtrArray *faults;              /* receives the unseen ones, as EverestCounterexample */
  EverestCoverage *coverage;      /* receives the transitions that the model takes */
  guint max_faults;
  /* Results. */
  bool has_fault;      /* known or not; only with `registry` */
  char *refused_input; /* the first, or null */
  GPtrArray *refused_after;
} EverestModelSearch;

void everest_model_search_clear(EverestModelSearch *self);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(EverestModelSearch, everest_model_search_clear)

[[nodiscard]] bool everest_model_search_run(EverestModelSearch *self, EverestBudget *budget,
                                            GError **error);
/* Whether the model has only known faults if it ignores the inputs that it refuses. False on an
 * error too. */
bool everest_model_search_accepts_refusals(const EverestModelSearch *self, EverestBudget *budget,
                                           GError **error);

/* Follows `trace` in `suspension`, that of `model`, as far as it can. Sets `length` to that many
 * labels, and `edges` to those after them. */
[[nodiscard]] bool everest_model_follow_trace(const EverestLts *model,
                                              EverestSuspension *suspension, const GPtrArray *trace,
                                              guint *length, EverestEdges *edges,
                                              EverestBudget *budget, GError **error);
/* Decides for each untried known fault whose trace `model` has whether it recurs. */
[[nodiscard]] bool everest_model_retry_known_faults(const EverestLts *model,
                                                    EverestFaultRegistry *registry,
                                                    EverestBudget *budget, GError **error);
