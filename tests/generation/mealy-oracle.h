/* Mealy machines as plain tables, and naive ways to look for one that a suite lets through. */
#pragma once

#include "generation/complete/complete.h"
#include "generation/complete/mealy.h"

/* Mostly `?a/!x` loops when `sparse`, as protocols are, which makes states hard to tell apart. */
EverestLts *random_mealy_model(GRand *random, guint states, guint inputs, guint outputs,
                               gboolean sparse);

/* A partial copy. The initial state keeps its first input. */
EverestLts *remove_random_inputs(GRand *random, const EverestLts *model, guint percent);

/* Whether any machine of at most `states` states differs from `specification` and passes `tests`.
 * It tries them all. */
gboolean some_faulty_machine_passes(const EverestMealy *specification, const EverestTraces *tests,
                                    guint states);

typedef struct {
  guint faulty, survived;
} MutantCount;

/* Random mutants that have `extra_states` copies of states, each reached behind the one before,
 * and then up to two changed transitions, the first of them in the last copy. */
MutantCount try_mealy_mutants(const EverestMealy *specification, const EverestTraces *tests,
                              guint extra_states, guint mutants, GRand *random);
