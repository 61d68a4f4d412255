/* Evaluates expressions over constants and solver terms alike. */
#pragma once

#include "expression/expression.h"
#include "expression/solver.h"

/* The `term` of a variable that has no value. */
constexpr guint32 EVEREST_UNSET = EVEREST_CONSTANT - 1;

EVEREST_DEFINE_VEC(EverestValues, EverestValue);

typedef enum : guint8 {
  EVEREST_EVALUATION_OK,
  EVEREST_EVALUATION_DIVISION_BY_ZERO,
  EVEREST_EVALUATION_OVERFLOW, /* or a shift count outside 0..63 */
  EVEREST_EVALUATION_UNSET,
  EVEREST_EVALUATION_BAD_INDEX, /* or the tail of an empty list */
} EverestEvaluationStatus;

typedef struct {
  /* The length of a list variable is a constant, or a term whose range is within its capacity. */
  const EverestValue *variables, *parameters;
  EverestSolver *solver; /* only needed for terms */
  /* Decides whether an error occurs, if its `condition` is a term. Without this function, the
   * evaluator asserts that it does not. */
  bool (*decide)(gpointer data, EverestValue condition, guint32 line);
  gpointer data;
  /* The first error, after which results are meaningless. */
  EverestEvaluationStatus status;
  const EverestExpression *failed;
} EverestEvaluator;

EverestValue everest_expression_evaluate(const EverestExpression *node, EverestEvaluator *self);
/* Returns the length of `list`, and sets `items` up to the upper bound of that length. */
EverestValue everest_expression_evaluate_list(const EverestExpression *list, EverestEvaluator *self,
                                              EverestValues *items);
/* Returns the translated cause of an arithmetic or index error. */
const char *everest_evaluation_describe(EverestEvaluationStatus status);
/* Returns the condition that `value` is outside 0..`count` - 1. */
EverestValue everest_value_is_outside(EverestSolver *solver, EverestValue value, gint64 count);
