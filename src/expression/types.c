#include "base/i18n.h"
#include "expression/expression.h"

static bool matches_boolean(const EverestExpression *self)
{
  return self->type == EVEREST_TYPE_BOOL ||
         (self->op == EVEREST_OP_NUMBER && self->type == EVEREST_TYPE_INT &&
          (guint64)self->number <= 1);
}

static const char *describe_type(EverestType type, bool is_list)
{
  static const char *const NAMES[][2] = {
      {N_("an integer"), N_("a list of integers")},
      {N_("a Boolean"), N_("a list of Booleans")},
      {N_("an enumeration value"), N_("a list of enumeration values")},
      {N_("a single value"), N_("a list")},
  };
  return _(NAMES[type][is_list]);
}

bool everest_expression_require_type(const EverestExpression *self, EverestType type, bool is_list,
                                     const char *path, GError **error)
{
  bool matches = self->type == type || self->type == EVEREST_TYPE_ANY || type == EVEREST_TYPE_ANY ||
                 (type == EVEREST_TYPE_BOOL && matches_boolean(self));
  return (matches && self->is_list == is_list) ||
         everest_error_at(error, (EverestPlace){path, self->location.line, self->location.column},
                          _("this operand is %s, but must be %s"),
                          describe_type(self->type, self->is_list), describe_type(type, is_list));
}

bool everest_expression_require_condition(const EverestExpression *self, const char *path,
                                          GError **error)
{
  EverestType type = self->type == EVEREST_TYPE_INT ? EVEREST_TYPE_INT : EVEREST_TYPE_BOOL;
  return everest_expression_require_type(self, type, false, path, error);
}

/* Gives `self` the common type of the two operands in `pair`. */
static bool unify_operands(EverestExpression *self, EverestExpression *const *pair,
                           const char *path, GError **error)
{
  /* The implicit 0 of a negation has no location. */
  if (!pair[0]->location.line)
    return everest_expression_require_condition(pair[1], path, error);
  bool second_decides = pair[0]->type == EVEREST_TYPE_ANY ||
                        (pair[1]->type == EVEREST_TYPE_BOOL && matches_boolean(pair[0])) ||
                        (pair[0]->type == EVEREST_TYPE_BOOL && !matches_boolean(pair[1]));
  const EverestExpression *reference = pair[second_decides];
  self->type = reference->type;
  self->is_list = reference->is_list;
  return everest_expression_require_type(pair[!second_decides], self->type, self->is_list, path,
                                         error);
}

static bool check_list_operation(EverestExpression *self, const char *path, GError **error)
{
  const EverestExpression *list = self->operands[0], *operand = self->operands[1];
  EverestOp op = self->op;
  self->is_list = op == EVEREST_OP_APPEND || op == EVEREST_OP_TAIL;
  if (op == EVEREST_OP_LENGTH || op == EVEREST_OP_CONTAINS)
    self->type = op == EVEREST_OP_LENGTH ? EVEREST_TYPE_INT : EVEREST_TYPE_BOOL;
  else
    self->type = list->type == EVEREST_TYPE_ANY && operand ? operand->type : list->type;
  return everest_expression_require_type(list, EVEREST_TYPE_ANY, true, path, error) &&
         (!operand ||
          everest_expression_require_type(
              operand, op == EVEREST_OP_INDEX ? EVEREST_TYPE_INT : list->type, false, path, error));
}

bool everest_expression_check_types(EverestExpression *self, const char *path, GError **error)
{
  EverestOp op = self->op;
  EverestExpression **operands = self->operands;
  if (!operands[0])
    return true;
  for (guint i = 0; i < 3 && operands[i]; i++)
    if (!everest_expression_check_types(operands[i], path, error))
      return false;
  if (op >= EVEREST_OP_APPEND && op <= EVEREST_OP_CONTAINS)
    return check_list_operation(self, path, error);
  g_assert(operands[1] && (op != EVEREST_OP_ITE || operands[2]));
  if (op == EVEREST_OP_ITE)
    return everest_expression_require_condition(operands[0], path, error) &&
           unify_operands(self, operands + 1, path, error);
  bool valid = true;
  if (op == EVEREST_OP_EQ || op == EVEREST_OP_NE)
    valid = unify_operands(self, operands, path, error);
  else
    for (guint i = 0; i < 2 && valid; i++)
      valid =
          op == EVEREST_OP_AND || op == EVEREST_OP_OR
              ? everest_expression_require_condition(operands[i], path, error)
              : everest_expression_require_type(operands[i], EVEREST_TYPE_INT, false, path, error);
  self->type = everest_op_is_predicate(op) ? EVEREST_TYPE_BOOL : EVEREST_TYPE_INT;
  self->is_list = false;
  return valid;
}
