/* The SPY method with harmonised identifiers, for large machines. It meets the condition of proof.h
 * without searching the tests so far, since nodes that are followed by their states' identifiers
 * are apart wherever those states differ.
 *
 * First each basis node gets every sequence of at most K inputs, followed by the identifier of the
 * state that it reaches. Then the other transitions are proven in a fixed order: each is followed
 * by every sequence of K inputs and an identifier. A test may be extended for a transition if all
 * the transitions that it has taken come earlier in that order. */
#pragma once

#include "generation/complete/mealy.h"
#include "generation/traces.h"

/* Appends the tests' input sequences to `tests`. `machine` is minimal, specifies every input, and
 * has fewer than 65,536 states. */
[[nodiscard]] bool everest_schedule_tests(const EverestMealy *machine, guint extra_states,
                                          EverestTraces *tests, EverestBudget *budget,
                                          GError **error);
