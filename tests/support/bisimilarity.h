#pragma once

#include "model/lts.h"

/* With divergence preserved. Labels of `b` that `a` lacks count as τ. */
bool are_branching_bisimilar(const EverestLts *a, const EverestLts *b);
