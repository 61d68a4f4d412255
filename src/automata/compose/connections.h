/* Builds a network whose connections are private, and some of them buffered. */
#pragma once

#include "automata/compose/network.h"
#include "base/budget.h"

typedef struct {
  EverestLocateFunc locate;   /* or NULL */
  const GPtrArray *gates;     /* see everest_network_new_with_gates() */
  const char *const *buffers; /* see everest_network_insert_buffers(); or NULL */
} EverestConnectionOptions;

/* As everest_network_new(), but a label on a private connection that the other component lacks is
 * blocked: that component gets the matching label, with no transition. State ids are unchanged. */
EverestNetwork *everest_network_connect(const GPtrArray *models,
                                        const EverestConnectionOptions *options,
                                        EverestBudget *budget, GError **error);

/* Appends a warning for each visible send whose name differs from another component's visible
 * receive only in case, spaces or punctuation. */
void everest_network_warn_of_near_misses(const EverestNetwork *self, GPtrArray *warnings);
