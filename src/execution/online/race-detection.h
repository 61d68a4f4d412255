/* Detects races between outputs and inputs: the tester observes ?a and then !x, although the
 * program wrote !x before it read ?a. Inputs keep their order, and so do outputs. */
#pragma once

#include "execution/online/session.h"

static constexpr gsize EVEREST_NO_RACE = G_MAXSIZE;

/* For a failed run. If a correct program could have caused it in some order of its steps, sets
 * `race_index` to the first input that an output raced in that order; else to EVEREST_NO_RACE.
 * A suspected race is read to its end, and a crash is never one. */
bool everest_find_race(EverestTestSession *session, gsize *race_index, GError **error);
