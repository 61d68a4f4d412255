#include "helpers/solver/encoding.h"

typedef Z3_ast (*Binary)(Z3_context, Z3_ast, Z3_ast);
typedef Z3_ast (*Variadic)(Z3_context, unsigned, const Z3_ast *);

static Z3_ast keep(const EverestEncoding *self, Z3_ast ast)
{
  Z3_ast_vector_push(self->z3, self->scratch, ast);
  return ast;
}

static Z3_sort sort(const EverestEncoding *self, guint bits)
{
  Z3_sort made = self->integers ? Z3_mk_int_sort(self->z3) : Z3_mk_bv_sort(self->z3, bits);
  keep(self, Z3_sort_to_ast(self->z3, made));
  return made;
}

static Z3_ast number(const EverestEncoding *self, gint64 value)
{
  return keep(self, Z3_mk_int64(self->z3, value, sort(self, 64)));
}

static Z3_ast binary(const EverestEncoding *self, Binary make, Z3_ast a, Z3_ast b)
{
  return keep(self, make(self->z3, a, b));
}

static Z3_ast variadic(const EverestEncoding *self, Variadic make, Z3_ast a, Z3_ast b)
{
  return keep(self, make(self->z3, 2, (const Z3_ast[]){a, b}));
}

static Z3_ast negation(const EverestEncoding *self, Z3_ast test)
{
  return keep(self, Z3_mk_not(self->z3, test));
}

static Z3_ast choice(const EverestEncoding *self, Z3_ast test, Z3_ast then, Z3_ast otherwise)
{
  return keep(self, Z3_mk_ite(self->z3, test, then, otherwise));
}

static Z3_ast as_number(const EverestEncoding *self, guint32 term)
{
  Z3_ast ast = self->asts[term];
  if (!everest_op_is_predicate(self->terms[term].op))
    return ast;
  return choice(self, ast, number(self, 1), number(self, 0));
}

static Z3_ast as_test(const EverestEncoding *self, guint32 term)
{
  Z3_ast ast = self->asts[term];
  if (everest_op_is_predicate(self->terms[term].op))
    return ast;
  return negation(self, binary(self, Z3_mk_eq, ast, number(self, 0)));
}

static Z3_ast resize(const EverestEncoding *self, Z3_ast vector, guint from, guint to)
{
  if (self->integers || from == to)
    return vector;
  return keep(self, to < from ? Z3_mk_extract(self->z3, to - 1, 0, vector)
                              : Z3_mk_sign_ext(self->z3, to - from, vector));
}

static Z3_ast within(const EverestEncoding *self, Z3_ast value, gint64 low, gint64 high)
{
  return variadic(self, Z3_mk_and,
                  binary(self, self->integers ? Z3_mk_ge : Z3_mk_bvsge, value, number(self, low)),
                  binary(self, self->integers ? Z3_mk_le : Z3_mk_bvsle, value, number(self, high)));
}

/* Z3's integer division rounds as C's does only for a dividend that is not negative. */
static Z3_ast truncating(const EverestEncoding *self, Binary make, Z3_ast a, Z3_ast b)
{
  Z3_ast zero = number(self, 0);
  Z3_ast mirrored = binary(self, make, variadic(self, Z3_mk_sub, zero, a), b);
  return choice(self, binary(self, Z3_mk_ge, a, zero), binary(self, make, a, b),
                variadic(self, Z3_mk_sub, zero, mirrored));
}

static Z3_ast integer_operation(const EverestEncoding *self, EverestOp op, Z3_ast a, Z3_ast b)
{
  static const Binary COMPARISONS[] = {
      [EVEREST_OP_LT] = Z3_mk_lt,
      [EVEREST_OP_LE] = Z3_mk_le,
      [EVEREST_OP_GT] = Z3_mk_gt,
      [EVEREST_OP_GE] = Z3_mk_ge,
  };
  switch (op) {
  case EVEREST_OP_ADD:
    return variadic(self, Z3_mk_add, a, b);
  case EVEREST_OP_SUB:
    return variadic(self, Z3_mk_sub, a, b);
  case EVEREST_OP_MUL:
    return variadic(self, Z3_mk_mul, a, b);
  case EVEREST_OP_DIV:
    return truncating(self, Z3_mk_div, a, b);
  case EVEREST_OP_REM:
    return truncating(self, Z3_mk_mod, a, b);
  default:
    return binary(self, COMPARISONS[op], a, b);
  }
}

/* A vector result has the term's own width: narrow circuits are much easier to solve. */
static Z3_ast operation(const EverestEncoding *self, const EverestTerm *term)
{
  static const Binary ON_VECTORS[] = {
      [EVEREST_OP_ADD] = Z3_mk_bvadd,   [EVEREST_OP_SUB] = Z3_mk_bvsub,
      [EVEREST_OP_MUL] = Z3_mk_bvmul,   [EVEREST_OP_DIV] = Z3_mk_bvsdiv,
      [EVEREST_OP_REM] = Z3_mk_bvsrem,  [EVEREST_OP_SHL] = Z3_mk_bvshl,
      [EVEREST_OP_SHR] = Z3_mk_bvashr,  [EVEREST_OP_BIT_AND] = Z3_mk_bvand,
      [EVEREST_OP_BIT_OR] = Z3_mk_bvor, [EVEREST_OP_BIT_XOR] = Z3_mk_bvxor,
      [EVEREST_OP_LT] = Z3_mk_bvslt,    [EVEREST_OP_LE] = Z3_mk_bvsle,
      [EVEREST_OP_GT] = Z3_mk_bvsgt,    [EVEREST_OP_GE] = Z3_mk_bvsge,
  };
  Z3_ast a = resize(self, as_number(self, term->operands[0]), 64, term->bits);
  Z3_ast b = resize(self, as_number(self, term->operands[1]), 64, term->bits);
  if (term->op == EVEREST_OP_EQ)
    return binary(self, Z3_mk_eq, a, b);
  if (term->op == EVEREST_OP_NE)
    return negation(self, binary(self, Z3_mk_eq, a, b));
  return self->integers ? integer_operation(self, term->op, a, b)
                        : binary(self, ON_VECTORS[term->op], a, b);
}

static Z3_ast overflows(const EverestEncoding *self, guint32 term)
{
  Z3_ast result = self->asts[term];
  if (self->integers)
    return negation(self, within(self, result, G_MININT64, G_MAXINT64));
  const EverestTerm *exact = &self->terms[term];
  return negation(
      self, binary(self, Z3_mk_eq, operation(self, exact), resize(self, result, 64, exact->bits)));
}

Z3_ast everest_encode_term(const EverestEncoding *self, guint32 term)
{
  const EverestTerm *node = &self->terms[term];
  const guint32 *operands = node->operands;
  switch (node->op) {
  case EVEREST_OP_NUMBER:
    return number(self, node->range.low);
  case EVEREST_OP_VARIABLE:
    return resize(self, everest_encode_variable(self, node), node->bits, 64);
  case EVEREST_OP_ITE:
    return choice(self, as_test(self, operands[0]), as_number(self, operands[1]),
                  as_number(self, operands[2]));
  case EVEREST_OP_AND:
  case EVEREST_OP_OR:
    return variadic(self, node->op == EVEREST_OP_AND ? Z3_mk_and : Z3_mk_or,
                    as_test(self, operands[0]), as_test(self, operands[1]));
  case EVEREST_OP_OVERFLOWS:
    return overflows(self, operands[0]);
  default:
    return everest_op_is_predicate(node->op) ? operation(self, node)
                                             : resize(self, operation(self, node), node->bits, 64);
  }
}

Z3_ast everest_encode_assertion(const EverestEncoding *self, EverestAssertion assertion)
{
  Z3_ast test = as_test(self, assertion.term);
  return assertion.holds ? test : negation(self, test);
}

Z3_ast everest_encode_variable(const EverestEncoding *self, const EverestTerm *variable)
{
  Z3_symbol name = Z3_mk_int_symbol(self->z3, (int)variable->variable);
  return keep(self, Z3_mk_const(self->z3, name, sort(self, variable->bits)));
}

void everest_assert_range(const EverestEncoding *self, Z3_solver solver,
                          const EverestTerm *variable)
{
  EverestRange range = variable->range;
  gint64 max = G_MAXINT64 >> (64 - variable->bits);
  if (!self->integers && range.low == ~max && range.high == max)
    return;
  Z3_ast value = resize(self, everest_encode_variable(self, variable), variable->bits, 64);
  Z3_solver_assert(self->z3, solver, within(self, value, range.low, range.high));
}
