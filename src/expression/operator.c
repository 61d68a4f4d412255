#include "expression/operator.h"

#include <stdckdint.h>

static bool shift_left(gint64 a, gint64 b, gint64 *result)
{
  *result = 0;
  return b >= 0 && b < 64 && ckd_mul(result, a, (guint64)1 << b);
}

static gint64 apply_exact(EverestOp op, gint64 a, gint64 b)
{
  switch (op) {
  case EVEREST_OP_REM:
    return b == 0 || b == -1 ? 0 : a % b;
  case EVEREST_OP_SHR:
    return b >= 0 && b < 64 ? a >> b : 0;
  case EVEREST_OP_BIT_AND:
    return a & b;
  case EVEREST_OP_BIT_OR:
    return a | b;
  case EVEREST_OP_BIT_XOR:
    return a ^ b;
  case EVEREST_OP_EQ:
    return a == b;
  case EVEREST_OP_NE:
    return a != b;
  case EVEREST_OP_LT:
    return a < b;
  case EVEREST_OP_LE:
    return a <= b;
  case EVEREST_OP_GT:
    return a > b;
  case EVEREST_OP_GE:
    return a >= b;
  case EVEREST_OP_AND:
    return a && b;
  case EVEREST_OP_OR:
    return a || b;
  default:
    g_assert_not_reached();
  }
}

bool everest_op_apply(EverestOp op, gint64 a, gint64 b, gint64 *result)
{
  switch (op) {
  case EVEREST_OP_ADD:
    return ckd_add(result, a, b);
  case EVEREST_OP_SUB:
    return ckd_sub(result, a, b);
  case EVEREST_OP_MUL:
    return ckd_mul(result, a, b);
  case EVEREST_OP_SHL:
    return shift_left(a, b, result);
  case EVEREST_OP_DIV:
    if (b == -1)
      return ckd_sub(result, 0, a);
    *result = b ? a / b : 0;
    return false;
  default:
    *result = apply_exact(op, a, b);
    return false;
  }
}

guint everest_range_get_width(EverestRange range)
{
  return 64 - (guint)MIN(__builtin_clrsbll(range.low), __builtin_clrsbll(range.high));
}

/* For an operator that is monotonic in each operand. */
static bool bound_by_corners(EverestOp op, EverestRange a, EverestRange b, EverestRange *result)
{
  *result = (EverestRange){G_MAXINT64, G_MININT64};
  for (guint corner = 0; corner < 4; corner++) {
    gint64 value;
    if (everest_op_apply(op, corner & 1 ? a.high : a.low, corner & 2 ? b.high : b.low, &value)) {
      *result = (EverestRange){G_MININT64, G_MAXINT64};
      return true;
    }
    *result = (EverestRange){MIN(result->low, value), MAX(result->high, value)};
  }
  return false;
}

static bool excludes_zero(EverestRange range)
{
  return range.low > 0 || range.high < 0;
}

static EverestRange bound_remainder(EverestRange a, EverestRange b)
{
  gint64 max = MAX(b.high > 0 ? b.high - 1 : 0, b.low < 0 ? -(b.low + 1) : 0);
  return (EverestRange){CLAMP(a.low, -max, 0), CLAMP(a.high, 0, max)};
}

static EverestRange bound_bitwise(EverestOp op, EverestRange a, EverestRange b)
{
  if (op == EVEREST_OP_BIT_AND && (a.low >= 0 || b.low >= 0))
    return (EverestRange){0, b.low >= 0 ? b.high : a.high};
  gint64 max = G_MAXINT64 >> (64 - MAX(everest_range_get_width(a), everest_range_get_width(b)));
  return (EverestRange){a.low >= 0 && b.low >= 0 ? 0 : -max - 1, max};
}

static EverestRange bound_predicate(EverestOp op, EverestRange a, EverestRange b)
{
  if (op == EVEREST_OP_AND)
    return (EverestRange){excludes_zero(a) && excludes_zero(b),
                          (a.low || a.high) && (b.low || b.high)};
  if (op == EVEREST_OP_OR)
    return (EverestRange){excludes_zero(a) || excludes_zero(b), a.low || a.high || b.low || b.high};
  if (a.high < b.low || b.high < a.low)
    return (EverestRange){op == EVEREST_OP_NE, op == EVEREST_OP_NE};
  return (EverestRange){0, 1};
}

bool everest_op_bound(EverestOp op, EverestRange a, EverestRange b, EverestRange *result)
{
  switch (op) {
  case EVEREST_OP_DIV:
    return bound_by_corners(op, a, excludes_zero(b) ? b : (EverestRange){-1, 1}, result);
  case EVEREST_OP_SHL:
  case EVEREST_OP_SHR:
    return bound_by_corners(op, a, (EverestRange){CLAMP(b.low, 0, 63), CLAMP(b.high, 0, 63)},
                            result);
  case EVEREST_OP_REM:
    *result = bound_remainder(a, b);
    return false;
  case EVEREST_OP_BIT_AND:
  case EVEREST_OP_BIT_OR:
  case EVEREST_OP_BIT_XOR:
    *result = bound_bitwise(op, a, b);
    return false;
  case EVEREST_OP_EQ:
  case EVEREST_OP_NE:
  case EVEREST_OP_AND:
  case EVEREST_OP_OR:
    *result = bound_predicate(op, a, b);
    return false;
  default:
    return bound_by_corners(op, a, b, result);
  }
}
