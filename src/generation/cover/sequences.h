/* Walks that together take every reachable sequence of `depth` consecutive transitions. They are a
 * tour of a graph whose nodes are a state with the last `depth` - 1 transitions. */
#pragma once

#include "generation/cover/tour.h"

typedef struct {
  guint64 transition_count; /* that can be reached */
  guint64 sequence_count;   /* of exactly `depth` transitions */
} EverestSequenceCounts;

/* An edge of `transitions` is a transition if it has a goal; otherwise it is the rest of one. A
 * shorter sequence from the initial state is taken too. `walks` is as for everest_tour(). */
[[nodiscard]] bool everest_compute_sequence_tour(const EverestGoals *transitions, guint depth,
                                                 EverestTraces *walks,
                                                 EverestSequenceCounts *counts,
                                                 EverestBudget *budget, GError **error);
