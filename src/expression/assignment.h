/* Recognises `x = e`, `x := e`, `x += e` and C's other compound forms, `x++` and `--x`. */
#pragma once

#include "expression/operator.h"

/* The pointers are into the recognised text. */
typedef struct {
  const char *name; /* may contain dots */
  gsize name_length;
  bool has_subscript; /* `name[i] = e` */
  EverestOp op;       /* combines the old value with `value`; EVEREST_OP_NUMBER for neither */
  const char *value;  /* the rest of the text; nullptr for the 1 of ++ and -- */
} EverestAssignment;

/* Returns false unless `text` starts with an assignment. `assignment` may be nullptr. */
bool everest_assignment_split(const char *text, EverestAssignment *assignment);
