/* Expressions in C's syntax, as syntax trees. */
#pragma once

#include "expression/operator.h"
#include "expression/scanner.h"

typedef enum : guint8 {
  EVEREST_TYPE_INT,
  EVEREST_TYPE_BOOL,
  EVEREST_TYPE_ENUM, /* a value is the id of an interned symbol */
  EVEREST_TYPE_ANY,  /* the elements of [] */
} EverestType;

typedef struct EverestExpression EverestExpression;
struct EverestExpression {
  EverestOp op;
  EverestType type; /* of the elements, if `is_list` */
  bool is_list;
  guint16 height;
  gint64 number; /* or the index of a variable or a parameter; a list's length precedes its items */
  EverestLocation location;
  EverestExpression *operands[3];
};

/* Consumes an operand such as a name, and sets the `op`, `number` and `type` of `leaf`, or fails
 * the scanner. Returns false if the current token starts no operand. */
typedef bool EverestResolver(EverestScanner *scanner, EverestExpression *leaf, gpointer data);

/* Parses all of `text`, whose first character is at `start`. */
EverestExpression *everest_expression_parse(const char *text, EverestPlace start,
                                            EverestResolver *resolve, gpointer data,
                                            GError **error);
/* Parses one expression of a longer text. Returns a tree even if the scanner fails. */
EverestExpression *everest_expression_read(EverestScanner *scanner, EverestResolver *resolve,
                                           gpointer data);
/* The same, but stops before any operator that binds less tightly than +. */
EverestExpression *everest_expression_read_sum(EverestScanner *scanner, EverestResolver *resolve,
                                               gpointer data);
/* Finishes `scanner`. Returns `parsed`, or frees it if there is an error or text after it. */
EverestExpression *everest_expression_finish(EverestExpression *parsed, EverestScanner *scanner,
                                             GError **error);
/* Returns a binary operation, and takes its operands. */
EverestExpression *everest_expression_new_binary(EverestOp op, EverestExpression *left,
                                                 EverestExpression *right);
/* Returns the logical negation of `operand`, and takes it. */
EverestExpression *everest_expression_negate(EverestExpression *operand);
/* Whether `self` has a leaf `op` whose `number` is `index`; any `number` if `index` is negative. */
bool everest_expression_has_leaf(const EverestExpression *self, EverestOp op, gint64 index);
/* Appends the borrowed comparisons in `self`, outermost first. `!x` is `0 == x`. */
void everest_expression_list_comparisons(const EverestExpression *self, GPtrArray *comparisons);
void everest_expression_free(EverestExpression *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(EverestExpression, everest_expression_free)

/* Infers the `type` of each operation. A Boolean is no integer, but a condition may have either
 * type, and the numbers 0 and 1 match a Boolean. */
[[nodiscard]] bool everest_expression_check_types(EverestExpression *self, const char *path,
                                                  GError **error);
/* Fails unless the checked expression `self` is a value of `type`, or a list of such. */
[[nodiscard]] bool everest_expression_require_type(const EverestExpression *self, EverestType type,
                                                   bool is_list, const char *path, GError **error);
/* Fails unless the checked expression `self` is a Boolean or an integer. */
[[nodiscard]] bool everest_expression_require_condition(const EverestExpression *self,
                                                        const char *path, GError **error);
