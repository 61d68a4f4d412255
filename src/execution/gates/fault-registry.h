/* Sorts the faults of one implementation into known and new ones. Threads may share it. */
#pragma once

#include "execution/gates/fault-locator.h"
#include "execution/gates/gates.h"
#include "execution/gates/known-faults.h"

typedef enum {
  EVEREST_FAULT_UNSEEN, /* neither known nor recorded */
  EVEREST_FAULT_RECORDED,
  EVEREST_FAULT_KNOWN,
} EverestFaultClass;

typedef struct {
  bool is_known, has_recurred;
  guint32 first_exact_id;     /* of the values with which `new_fault` first showed */
  EverestNewFault *new_fault; /* in `new_faults`, or null */
} EverestFaultEntry;

typedef struct EverestFaultRegistry {
  EverestGateResult *result;
  EverestSource *source;
  const EverestSymbolicChart *chart;
  bool is_writing; /* the new faults will be written to a file */
  /* private */
  GMutex lock;
  EverestFaultLocator locator;
  EverestInterner keys;
  EverestIds known_ids;                   /* by item of `result->known_faults` */
  EVEREST_VEC(EverestFaultEntry) entries; /* by key */
} EverestFaultRegistry;

/* Borrows its arguments, and keeps `result` up to date. See everest_fault_locator_init(). */
EverestFaultRegistry *everest_fault_registry_new(EverestGateResult *result, EverestSource *source,
                                                 const EverestSymbolicChart *chart,
                                                 EverestBudget *budget, GError **error);
void everest_fault_registry_free(EverestFaultRegistry *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(EverestFaultRegistry, everest_fault_registry_free)

/* These three take the first of `fault->observed`. The id is equal for the same fault. */
guint32 everest_fault_registry_identify(EverestFaultRegistry *self,
                                        const EverestCounterexample *fault);
EverestFaultClass everest_fault_registry_classify(EverestFaultRegistry *self,
                                                  const EverestCounterexample *fault);
/* Returns its class so far. A known fault has now recurred; of any other, the shortest trace is
 * kept. */
EverestFaultClass everest_fault_registry_record(EverestFaultRegistry *self,
                                                const EverestCounterexample *fault);

/* Records each of `fault->observed`, and removes those whose class was `first_removed` or later.
 * Returns false if no fault is left. */
bool everest_fault_registry_filter(EverestFaultRegistry *self, EverestCounterexample *fault,
                                   EverestFaultClass first_removed);

/* For a run without a fault: an untried known fault is gone if `trace` has its trace, and then
 * another observation. */
void everest_fault_registry_record_pass(EverestFaultRegistry *self, const GPtrArray *trace);
