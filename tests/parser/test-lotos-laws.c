/* Seeded random terms: against the naive interpreter, and under the laws of strong bisimulation. */
#include "parser/format.h"
#include "parser/lotos-naive.h"
#include "support/support.h"

enum {
  NAIVE_DEPTH = 5,
  LAW_DEPTH = 30, /* more than any run of these terms */
};

static const char *const LAWS[][2] = {
    {"X [] Y", "Y [] X"},
    {"(X [] Y) [] Z", "X [] (Y [] Z)"},
    {"X [] X", "X"},
    {"X [] stop", "X"},
    {"X |[a]| Y", "Y |[a]| X"},
    {"(X |[a, b]| Y) |[a, b]| Z", "X |[a, b]| (Y |[b, a]| Z)"},
    {"(X ||| Y) ||| Z", "X ||| Y ||| Z"},
    {"X ||| Y", "X |[]| Y"},
    {"X || Y", "X |[a, b, c, d]| Y"},
    {"X ||| exit", "X"},
    {"a; X ||| b; Y", "a; (X ||| b; Y) [] b; (a; X ||| Y)"},
    {"a; X |[a]| a; Y", "a; (X |[a]| Y)"},
    {"a; X |[a]| b; Y", "b; (a; X |[a]| Y)"},
    {"stop >> X", "stop"},
    {"exit >> X", "i; X"},
    {"(X >> Y) >> Z", "X >> (Y >> Z)"},
    {"(X [] Y) >> Z", "(X >> Z) [] (Y >> Z)"},
    {"(X [> Y) [> Z", "X [> (Y [> Z)"},
    {"X [> stop", "X"},
    {"stop [> X", "X"},
    {"exit [> X", "exit [] X"},
    {"(X [> Y) [] Y", "X [> Y"},
    {"a; X [> Y", "Y [] a; (X [> Y)"},
    {"hide a in hide b in X", "hide b, a in X"},
    {"hide e in X", "X"},
    {"hide a in a; X", "i; hide a in X"},
    {"hide a in X [] Y", "(hide a in X) [] (hide a in Y)"},
    {"hide a in X |[b]| Y", "(hide a in X) |[b]| (hide a in Y)"},
    {"hide a in X >> Y", "(hide a in X) >> (hide a in Y)"},
    {"hide a in X [> Y", "(hide a in X) [> (hide a in Y)"},
    {"choice e in [a, b] [] e; X", "a; X [] b; X"},
    {"par e in [a, b] |[c]| e; X", "a; X |[c]| b; X"},
};

static EverestSource *open_text(const char *text)
{
  g_autoptr(GError) error = NULL;
  g_autoptr(EverestInput) input =
      everest_input_new_for_text("random.lotos", text, strlen(text), nullptr);
  EverestSource *source = everest_lotos_format.open(
      input, &(EverestLabelOptions){.type = EVEREST_MODEL_LTS}, nullptr, &error);
  ck_assert_msg(source, "%s\n%s", error->message, text);
  return source;
}

typedef struct {
  EverestSource *source;
  EverestInterner *trees;
  EverestKeyTable seen; /* a state and a depth */
  EverestIds tree_of;
} Unfolding;

/* As naive_unfold(). */
static guint32 unfold(Unfolding *self, EverestStateId state, guint depth)
{
  guint32 id = everest_key_table_add(&self->seen, everest_key(state, depth));
  if (id < self->tree_of.len)
    return self->tree_of.data[id];
  everest_vec_push(&self->tree_of, EVEREST_NONE);
  EverestEdges edges = {0};
  if (depth)
    everest_source_edges(self->source, state, &edges, NULL, NULL);
  g_auto(EverestKeys) branches = {0};
  EVEREST_FOR_EDGES(edge, edges) {
    guint32 action =
        edge->label ? (guint32)*everest_alphabet_text(self->source->alphabet, edge->label) : 'i';
    everest_vec_push(&branches, everest_key(action, unfold(self, edge->target, depth - 1)));
  }
  return self->tree_of.data[id] = naive_tree(self->trees, &branches);
}

static guint32 tree_of_text(const char *text, guint depth, EverestInterner *trees)
{
  g_autoptr(EverestSource) source = open_text(text);
  Unfolding unfolding = {.source = source, .trees = trees};
  guint32 tree = unfold(&unfolding, 0, depth);
  everest_key_table_clear(&unfolding.seen);
  everest_vec_clear(&unfolding.tree_of);
  return tree;
}

START_TEST(agrees_with_the_naive_interpreter)
{
  g_auto(EverestInterner) trees = {0};
  for (guint32 seed = 0; seed < 1500; seed++) {
    g_autoptr(GRand) random = g_rand_new_with_seed(seed);
    g_auto(NaiveLotos) naive = {0};
    const NaiveTerm *top = naive_random_term(&naive, random, 2 + seed % 3, TRUE);
    naive.bodies[0] = naive_random_term(&naive, random, 3, TRUE);
    naive.bodies[1] = naive_random_term(&naive, random, 2, TRUE);
    g_autofree char *behaviour = naive_term_text(top);
    g_autofree char *p = naive_term_text(naive.bodies[0]);
    g_autofree char *q = naive_term_text(naive.bodies[1]);
    g_autofree char *text =
        g_strdup_printf("specification S [a,b,c,d] behaviour %s where\n"
                        "process P [a,b,c,d] := %s endproc\nprocess Q [a,b,c,d] := %s endproc "
                        "endspec",
                        behaviour, p, q);
    ck_assert_msg(tree_of_text(text, NAIVE_DEPTH, &trees) ==
                      naive_unfold(&naive, top, NAIVE_DEPTH, &trees),
                  "%s", text);
  }
  ck_assert_uint_gt(everest_interner_count(&trees), 1000);
}
END_TEST

/* The gate z tells termination from an internal step. */
static char *instance_of(const char *pattern, guint32 seed)
{
  g_autoptr(GRand) random = g_rand_new_with_seed(seed);
  g_auto(NaiveLotos) naive = {0};
  GString *text = g_string_new(NULL);
  g_string_printf(text, "specification S [a,b,c,d,z] behaviour (%s) >> z; stop endspec", pattern);
  for (char variable[] = "X"; *variable <= 'Z'; ++*variable) {
    g_autofree char *term = naive_term_text(naive_random_term(&naive, random, 1 + seed % 3, FALSE));
    g_autofree char *bracketed = g_strdup_printf("(%s)", term);
    g_string_replace(text, variable, bracketed, 0);
  }
  return g_string_free(text, FALSE);
}

static guint count_exceptions(const char *left, const char *right)
{
  guint exceptions = 0;
  for (guint32 seed = 0; seed < 60; seed++) {
    g_auto(EverestInterner) trees = {0};
    g_autofree char *first = instance_of(left, seed);
    g_autofree char *second = instance_of(right, seed);
    exceptions += tree_of_text(first, LAW_DEPTH, &trees) != tree_of_text(second, LAW_DEPTH, &trees);
  }
  return exceptions;
}

START_TEST(laws_hold)
{
  ck_assert_msg(count_exceptions(LAWS[_i][0], LAWS[_i][1]) == 0, "%s = %s", LAWS[_i][0],
                LAWS[_i][1]);
}
END_TEST

START_TEST(false_laws_fail)
{
  ck_assert_uint_gt(count_exceptions("a; (X [] Y)", "a; X [] a; Y"), 0);
  ck_assert_uint_gt(count_exceptions("X ||| stop", "X"), 0);
  ck_assert_uint_gt(count_exceptions("X [> Y", "Y [> X"), 0);
  ck_assert_uint_gt(count_exceptions("hide a in X |[a]| Y", "(hide a in X) ||| (hide a in Y)"), 0);
}
END_TEST

void everest_add_tests(TCase *tests)
{
  tcase_add_test(tests, agrees_with_the_naive_interpreter);
  tcase_add_loop_test(tests, laws_hold, 0, G_N_ELEMENTS(LAWS));
  tcase_add_test(tests, false_laws_fail);
}
