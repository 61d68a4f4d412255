/* L# (Vaandrager, Garhewal, Rot and Wißmann, 2022). The basis is a set of pairwise apart nodes of
 * the observation tree, which are the states of the hypothesis. A child of one that is not in the
 * basis is a frontier node; its candidates are the states that it is not known to be apart from. */
#pragma once

#include "learning/teacher.h"

typedef struct {
  EverestTeacher *teacher;
  EverestMealy machine; /* a transition leads to a candidate, and is unset until it is observed */
  /* private */
  EverestIds nodes;                             /* by state */
  EverestIds in_degrees;                        /* by state */
  EverestIds candidates;                        /* of the node that is being identified */
  EVEREST_VEC(struct EverestFrontier) frontier; /* by transition */
} EverestBasis;

void everest_basis_init(EverestBasis *self, EverestTeacher *teacher);
void everest_basis_clear(EverestBasis *self);

/* Queries until `machine` is complete and has the trace of each of `conflicts`, which are as
 * everest_tree_match_machine() lists them. False if the teacher stops. */
bool everest_basis_refine(EverestBasis *self, const EverestKeys *conflicts);
