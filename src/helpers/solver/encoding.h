/* Terms as Z3 ASTs, over the integers or over 64-bit vectors. The integers are exact too, since
 * callers exclude overflow. */
#pragma once

#include "expression/backend.h"

#include <z3.h>

typedef struct {
  Z3_context z3;
  gboolean integers;
  Z3_ast_vector scratch; /* keeps every AST made here alive, until the caller empties it */
  const EverestTerm *terms;
  Z3_ast *asts; /* of each term, or NULL; a predicate's is Boolean */
} EverestEncoding;

/* The operands must have their ASTs. */
Z3_ast everest_encode_term(const EverestEncoding *self, guint32 term);
/* That a term, which has its AST, is true or false. */
Z3_ast everest_encode_assertion(const EverestEncoding *self, EverestAssertion assertion);
/* An integer, or a vector of the variable's width. */
Z3_ast everest_encode_variable(const EverestEncoding *self, const EverestTerm *variable);
void everest_assert_range(const EverestEncoding *self, Z3_solver solver,
                          const EverestTerm *variable);
