/* Makes connections asynchronous, by inserting a FIFO queue in each direction. */
#pragma once

#include "automata/compose/network.h"
#include "base/budget.h"

constexpr guint EVEREST_MAX_BUFFER_CAPACITY = 1000;
constexpr guint32 EVEREST_MAX_BUFFER_STATES = 1000000;

/* `buffers` is a NULL-terminated list of "CONNECTION=N". Returns the models of `network`, with
 * unchanged state ids, and then the queues. With the queue `link:1`, `link.x` becomes `link:in1.x`
 * for its sender and `link:out1.x` for its receiver; in an IOLTS, its `spelling` is unchanged. */
GPtrArray *everest_network_insert_buffers(const EverestNetwork *network, const char *const *buffers,
                                          EverestBudget *budget, GError **error);
