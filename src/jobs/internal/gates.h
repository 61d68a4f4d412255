/* The files of known faults, as `test` and `run` read and write them. */
#pragma once

#include "execution/gates/fault-registry.h"
#include "sut/options.h"

/* Starts as {}. */
typedef struct {
  EverestGateOptions options;
  char *known_faults_text;
} EverestGates;

/* Reads the known faults. Refuses an output that would replace them or any other kind of file, and
 * a log of `live`, which may be null, that would replace either. */
[[nodiscard]] bool everest_gates_init(EverestGates *self, const EverestGateOptions *options,
                                      const EverestLiveOptions *live, EverestBudget *budget,
                                      GError **error);
void everest_gates_clear(EverestGates *self);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(EverestGates, everest_gates_clear)

/* The result of one implementation before it is tested. */
EverestGateResult everest_gates_create_result(const EverestGates *self);
/* Sets `registry` to null if no file is read or written. See everest_fault_registry_new(). */
[[nodiscard]] bool everest_gates_create_registry(const EverestGates *self,
                                                 EverestGateResult *result, EverestSource *source,
                                                 const EverestSymbolicChart *chart,
                                                 EverestFaultRegistry **registry,
                                                 EverestBudget *budget, GError **error);

/* If asked to, writes the new faults of `results`, and the known ones that may still be there, and
 * says so in `warnings`. With `is_interrupted`, an existing file is kept. */
[[nodiscard]] bool everest_gates_write_faults(const EverestGates *self,
                                              const EverestGateResult *const *results,
                                              guint result_count, bool is_interrupted,
                                              GPtrArray *warnings, GError **error);
