/* C's operators, on 64-bit integers and on ranges of them. */
#pragma once

#include <glib.h>

typedef enum : guint32 {
  EVEREST_OP_NUMBER,
  EVEREST_OP_VARIABLE,
  EVEREST_OP_PARAMETER, /* only in expressions */
  EVEREST_OP_ADD,
  EVEREST_OP_SUB,
  EVEREST_OP_MUL,
  EVEREST_OP_DIV,
  EVEREST_OP_REM,
  EVEREST_OP_SHL,
  EVEREST_OP_SHR,
  EVEREST_OP_BIT_AND,
  EVEREST_OP_BIT_OR,
  EVEREST_OP_BIT_XOR,
  EVEREST_OP_ITE, /* ?: */
  /* Lists, only in expressions. A literal is a chain of APPEND. */
  EVEREST_OP_EMPTY_LIST,
  EVEREST_OP_APPEND,
  EVEREST_OP_TAIL,
  EVEREST_OP_LENGTH,
  EVEREST_OP_INDEX,
  EVEREST_OP_CONTAINS,
  /* Predicates, which give 0 or 1. */
  EVEREST_OP_EQ,
  EVEREST_OP_NE,
  EVEREST_OP_LT,
  EVEREST_OP_LE,
  EVEREST_OP_GT,
  EVEREST_OP_GE,
  EVEREST_OP_AND,
  EVEREST_OP_OR,
  EVEREST_OP_OVERFLOWS, /* only in terms: whether its operand overflows */
} EverestOp;

typedef struct {
  gint64 low, high;
} EverestRange;

static inline bool everest_op_is_predicate(EverestOp op)
{
  return op >= EVEREST_OP_EQ;
}

static inline bool everest_op_is_comparison(EverestOp op)
{
  return op >= EVEREST_OP_EQ && op <= EVEREST_OP_GE;
}

/* Applies a binary operator, and returns whether it overflows. A divisor of 0 or a shift count
 * outside 0..63 gives 0. */
bool everest_op_apply(EverestOp op, gint64 a, gint64 b, gint64 *result);

/* Bounds every defined result, and returns whether one may overflow. */
bool everest_op_bound(EverestOp op, EverestRange a, EverestRange b, EverestRange *result);

/* The bits that `range` needs in two's complement. */
guint everest_range_get_width(EverestRange range);
