/* The module that puts queries to Z3. Each assertion has a scope of its own, so a query
 * costs only what it does not share with the one before. */
#include "helpers/solver/encoding.h"

#include <string.h>

constexpr int NONLINEAR_EFFORT = 50000; /* in Z3's own units, which do not depend on the machine */

typedef struct {
  Z3_solver solver;
  gboolean integers;
  GArray *terms;      /* EverestTerm: those of the last query */
  GArray *asts;       /* Z3_ast: a reference for each of them, or NULL */
  GArray *assertions; /* EverestAssertion: those that are asserted */
} Theory;

typedef struct {
  Z3_context z3;
  Z3_ast_vector scratch;
  Theory theories[EVEREST_THEORY_COUNT];
} Solver;

static Z3_solver new_solver(Z3_context z3, EverestTheory theory)
{
  Z3_solver solver = theory == EVEREST_THEORY_BITS
                         ? Z3_mk_solver_for_logic(z3, Z3_mk_string_symbol(z3, "QF_BV"))
                         : Z3_mk_simple_solver(z3);
  Z3_solver_inc_ref(z3, solver);
  Z3_params settings = Z3_mk_params(z3);
  Z3_params_inc_ref(z3, settings);
  /* Ctrl-C is the program's to handle. */
  Z3_params_set_bool(z3, settings, Z3_mk_string_symbol(z3, "ctrl_c"), false);
  if (theory == EVEREST_THEORY_NONLINEAR)
    Z3_params_set_uint(z3, settings, Z3_mk_string_symbol(z3, "rlimit"), NONLINEAR_EFFORT);
  Z3_solver_set_params(z3, solver, settings);
  Z3_params_dec_ref(z3, settings);
  return solver;
}

static gpointer solver_open(void)
{
  Solver *self = g_new0(Solver, 1);
  Z3_config config = Z3_mk_config();
  self->z3 = Z3_mk_context_rc(config);
  Z3_del_config(config);
  Z3_set_error_handler(self->z3, NULL);
  self->scratch = Z3_mk_ast_vector(self->z3);
  Z3_ast_vector_inc_ref(self->z3, self->scratch);

  for (EverestTheory theory = 0; theory < EVEREST_THEORY_COUNT; theory++)
    self->theories[theory] = (Theory){new_solver(self->z3, theory), theory != EVEREST_THEORY_BITS,
                                      g_array_new(FALSE, FALSE, sizeof(EverestTerm)),
                                      g_array_new(FALSE, TRUE, sizeof(Z3_ast)),
                                      g_array_new(FALSE, FALSE, sizeof(EverestAssertion))};
  return self;
}

static void forget_terms(Solver *self, Theory *theory, guint from)
{
  for (guint i = theory->asts->len; i-- > from;)
    if (g_array_index(theory->asts, Z3_ast, i))
      Z3_dec_ref(self->z3, g_array_index(theory->asts, Z3_ast, i));
  g_array_set_size(theory->asts, from);
  g_array_set_size(theory->terms, from);
}

static void solver_close(gpointer data)
{
  Solver *self = data;
  for (gsize i = 0; i < G_N_ELEMENTS(self->theories); i++) {
    Theory *theory = &self->theories[i];
    forget_terms(self, theory, 0);
    Z3_solver_dec_ref(self->z3, theory->solver);
    g_array_unref(theory->terms);
    g_array_unref(theory->asts);
    g_array_unref(theory->assertions);
  }
  Z3_ast_vector_dec_ref(self->z3, self->scratch);
  Z3_del_context(self->z3);
  g_free(self);
}

static guint shared_length(GArray *old, gconstpointer items, gsize count)
{
  gsize size = g_array_get_element_size(old);
  guint length = 0;
  while (length < MIN(old->len, count) &&
         memcmp(old->data + length * size, (const char *)items + length * size, size) == 0)
    length++;
  return length;
}

static void keep_shared_part(Solver *self, Theory *theory, const EverestQuery *query)
{
  guint terms = shared_length(theory->terms, query->terms, query->term_count);
  guint assertions = shared_length(theory->assertions, query->assertions, query->assertion_count);
  while (assertions && query->assertions[assertions - 1].term_count > terms)
    assertions--;
  if (assertions < theory->assertions->len)
    Z3_solver_pop(self->z3, theory->solver, theory->assertions->len - assertions);
  g_array_set_size(theory->assertions, assertions);
  forget_terms(self, theory, terms);
  g_array_append_vals(theory->terms, query->terms + terms, (guint)query->term_count - terms);
  g_array_set_size(theory->asts, (guint)query->term_count);
}

static void encode_with_operands(const EverestEncoding *encoding, guint32 root)
{
  g_autoptr(GArray) stack = g_array_new(FALSE, FALSE, sizeof root);
  g_array_append_val(stack, root);
  while (stack->len) {
    guint height = stack->len;
    guint32 id = g_array_index(stack, guint32, height - 1);
    const EverestTerm *term = &encoding->terms[id];
    for (gsize i = 0; i < G_N_ELEMENTS(term->operands) && term->op > EVEREST_OP_VARIABLE; i++)
      if (!encoding->asts[term->operands[i]])
        g_array_append_val(stack, term->operands[i]);
    if (stack->len > height)
      continue;
    g_array_set_size(stack, height - 1);
    if (!encoding->asts[id]) {
      encoding->asts[id] = everest_encode_term(encoding, id);
      Z3_inc_ref(encoding->z3, encoding->asts[id]);
    }
  }
}

static gboolean assert_rest(const EverestEncoding *encoding, Theory *theory,
                            const EverestQuery *query)
{
  Z3_context z3 = encoding->z3;
  for (guint i = theory->assertions->len; i < query->assertion_count; i++) {
    EverestAssertion assertion = query->assertions[i];
    Z3_solver_push(z3, theory->solver);
    if (Z3_get_error_code(z3) != Z3_OK)
      return FALSE;
    for (guint32 id = i ? query->assertions[i - 1].term_count : 0; id < assertion.term_count; id++)
      if (query->terms[id].op == EVEREST_OP_VARIABLE)
        everest_assert_range(encoding, theory->solver, &query->terms[id]);
    encode_with_operands(encoding, assertion.term);
    Z3_solver_assert(z3, theory->solver, everest_encode_assertion(encoding, assertion));
    if (Z3_get_error_code(z3) != Z3_OK)
      return FALSE;
    g_array_append_val(theory->assertions, assertion);
  }
  return TRUE;
}

static gboolean read_model(const EverestEncoding *encoding, Z3_solver solver, gint64 *values,
                           guint32 count)
{
  Z3_context z3 = encoding->z3;
  Z3_model model = Z3_solver_get_model(z3, solver);
  if (!model)
    return FALSE;
  Z3_model_inc_ref(z3, model);
  gboolean ok = TRUE;
  for (guint32 i = 0; ok && i < count; i++) {
    const EverestTerm *variable = &encoding->terms[i];
    if (variable->op != EVEREST_OP_VARIABLE)
      continue;
    Z3_ast value = NULL;
    int64_t number = 0;
    ok = Z3_model_eval(z3, model, everest_encode_variable(encoding, variable), true, &value) &&
         (Z3_get_numeral_int64(z3, value, &number) ||
          Z3_get_numeral_uint64(z3, value, (uint64_t *)&number));
    guint shift = 64U - variable->bits; /* a vector is read as unsigned */
    values[variable->variable] = (gint64)((guint64)number << shift) >> shift;
  }
  Z3_model_dec_ref(z3, model);
  return ok;
}

static EverestSatResult solve_in(Solver *self, Theory *theory, const EverestQuery *query,
                                 gint64 *values)
{
  keep_shared_part(self, theory, query);
  EverestEncoding encoding = {self->z3, theory->integers, self->scratch, query->terms,
                              (Z3_ast *)(void *)theory->asts->data};
  Z3_lbool answer = assert_rest(&encoding, theory, query)
                        ? Z3_solver_check(self->z3, theory->solver)
                        : Z3_L_UNDEF;
  guint32 term_count = query->assertions[query->assertion_count - 1].term_count;
  if (answer == Z3_L_TRUE && !read_model(&encoding, theory->solver, values, term_count))
    answer = Z3_L_UNDEF;
  Z3_ast_vector_resize(self->z3, self->scratch, 0);
  if (answer != Z3_L_UNDEF)
    return answer == Z3_L_TRUE ? EVEREST_SAT : EVEREST_UNSAT;
  /* What an interrupted solver has kept is not to be trusted. */
  Z3_solver_reset(self->z3, theory->solver);
  g_array_set_size(theory->assertions, 0);
  return EVEREST_UNKNOWN;
}

/* Algebra settles at once some products that circuits never do, such as x * x < 0; but only
 * circuits always end. */
static EverestSatResult solver_solve(gpointer data, const EverestQuery *query, gint64 *values)
{
  Solver *self = data;
  EverestTheory theory = EVEREST_THEORY_LINEAR;
  for (gsize i = 0; i < query->assertion_count; i++)
    theory = MAX(theory, query->terms[query->assertions[i].term].theory);
  EverestSatResult solution = solve_in(self, &self->theories[theory], query, values);
  if (solution == EVEREST_UNKNOWN && theory == EVEREST_THEORY_NONLINEAR)
    return solve_in(self, &self->theories[EVEREST_THEORY_BITS], query, values);
  return solution;
}

static void solver_interrupt(gpointer data)
{
  Solver *self = data;
  for (gsize i = 0; i < G_N_ELEMENTS(self->theories); i++)
    Z3_solver_interrupt(self->z3, self->theories[i].solver);
}

const EverestSolverModule everest_solver_module = {solver_open, solver_close, solver_solve,
                                                   solver_interrupt};
