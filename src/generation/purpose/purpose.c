#include "generation/purpose/purpose.h"

#include "base/error.h"
#include "base/i18n.h"
#include "generation/purpose/hidden.h"
#include "generation/purpose/product.h"
#include "generation/test.h"
#include "model/builder.h"

/* A test case follows outputs that lead aside until it has this many states. */
constexpr int SUCCINCT_STATES = 500;
constexpr int LABELS_IN_A_MESSAGE = 30;

/* The part of the product that makes the test. Its states are numbered as they are chosen. */
typedef struct {
  const EverestAimProduct *product;
  gboolean complete_graph;
  EverestKeyTable chosen; /* nodes */
  gboolean observes;      /* at some node */
  gboolean gave_up;       /* on an output after which the goal may still be within reach */
  EverestBuilder builder;
} Selection;

static void selection_clear(Selection *self)
{
  everest_key_table_clear(&self->chosen);
  everest_builder_clear(&self->builder);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Selection, selection_clear)

static const EverestAimProductNode *node_at(const EverestAimProduct *product, guint32 node)
{
  return &product->nodes.data[node];
}

/* `node` leads to ACCEPT, but does not accept. */
static const EverestAimProductEdge *best_edge(const EverestAimProduct *product, guint32 node)
{
  return &product->edges.data[node_at(product, node)->best];
}

static gboolean only_sends(const Selection *self, guint32 node)
{
  return !self->complete_graph &&
         everest_alphabet_is_input(self->product->alphabet, best_edge(self->product, node)->label);
}

/* A node comes with its whole way to ACCEPT, so that `pass` stays reachable. */
static void choose(Selection *self, guint32 node)
{
  while (node_at(self->product, node)->best != EVEREST_NONE &&
         everest_key_table_find(&self->chosen, node) == EVEREST_NONE) {
    everest_key_table_add(&self->chosen, node);
    node = best_edge(self->product, node)->target;
  }
}

static void choose_nodes(Selection *self)
{
  const EverestAimProduct *product = self->product;
  choose(self, 0);
  for (gsize i = 0; i < self->chosen.keys.len; i++) {
    guint32 node = (guint32)self->chosen.keys.data[i];
    if (only_sends(self, node))
      continue;
    self->observes = TRUE;
    for (guint32 index = node_at(product, node)->first; index < node_at(product, node)->end;
         index++) {
      const EverestAimProductEdge *edge = &product->edges.data[index];
      if (self->complete_graph || (self->chosen.keys.len < SUCCINCT_STATES &&
                                   !everest_alphabet_is_input(product->alphabet, edge->label)))
        choose(self, edge->target);
    }
  }
}

/* A test that never observed could never fail, so it gets a last state that does. */
static EverestStateId goal_state(Selection *self)
{
  return self->observes ? everest_builder_state(&self->builder, EVEREST_PASS_NAME)
                        : (EverestStateId)self->chosen.keys.len;
}

static EverestStateId state_of(Selection *self, guint32 node)
{
  guint32 distance = everest_aim_product_distance(self->product, node);
  if (distance == 0)
    return goal_state(self);
  EverestStateId state = everest_key_table_find(&self->chosen, node);
  if (state != EVEREST_NONE)
    return state;
  self->gave_up |= node_at(self->product, node)->cost != EVEREST_NONE ||
                   (!self->product->exhausted && distance != EVEREST_NONE);
  return everest_builder_state(&self->builder, EVEREST_INCONCLUSIVE_NAME);
}

static void add_edges(Selection *self, EverestStateId state)
{
  const EverestAimProduct *product = self->product;
  guint32 node = (guint32)self->chosen.keys.data[state];
  if (only_sends(self, node)) {
    const EverestAimProductEdge *edge = best_edge(product, node);
    everest_builder_add(&self->builder, state, edge->label, state_of(self, edge->target));
    return;
  }
  const EverestAimProductEdge *edge = product->edges.data + node_at(product, node)->first;
  const EverestAimProductEdge *end = product->edges.data + node_at(product, node)->end;
  for (EverestLabelId label = EVEREST_TAU + 1; label < product->alphabet->count; label++) {
    guint32 target = edge < end && edge->label == label ? edge++->target : EVEREST_NONE;
    gboolean observation = everest_alphabet_is_observation(product->alphabet, label);
    if (target == EVEREST_NONE && observation)
      everest_builder_add(&self->builder, state, label,
                          everest_builder_state(&self->builder, EVEREST_FAIL_NAME));
    else if (target != EVEREST_NONE &&
             (observation ||
              (self->complete_graph && node_at(product, target)->cost != EVEREST_NONE)))
      everest_builder_add(&self->builder, state, label, state_of(self, target));
  }
}

static gboolean add_last_observation(Selection *self, EverestBudget *budget, GError **error)
{
  const EverestAimProduct *product = self->product;
  guint32 node = 0;
  while (node_at(product, node)->cost)
    node = best_edge(product, node)->target;
  EverestEdges allowed;
  if (!everest_suspension_edges(product->suspension, everest_aim_product_set(product, node),
                                &allowed, budget, error))
    return FALSE;
  for (EverestLabelId label = EVEREST_TAU + 1; label < product->alphabet->count; label++) {
    gboolean fails = everest_edges_follow(allowed, label) == EVEREST_NONE;
    if (everest_alphabet_is_observation(product->alphabet, label))
      everest_builder_add(
          &self->builder, goal_state(self), label,
          everest_builder_state(&self->builder, fails ? EVEREST_FAIL_NAME : EVEREST_PASS_NAME));
  }
  return TRUE;
}

static EverestLts *build_test(Selection *self, EverestBudget *budget, GError **error)
{
  choose_nodes(self);
  for (guint state = 0; state < self->chosen.keys.len + !self->observes; state++) {
    char name[16];
    g_snprintf(name, sizeof name, "%u", state);
    everest_builder_state(&self->builder, name);
  }
  for (EverestStateId state = 0; state < self->chosen.keys.len; state++) {
    if (!everest_budget_check(budget, error))
      return NULL;
    add_edges(self, state);
  }
  if (!self->observes && !add_last_observation(self, budget, error))
    return NULL;
  return everest_builder_finish(&self->builder, self->product->alphabet, NULL, 0);
}

static GPtrArray *way_to_goal(const EverestAimProduct *product)
{
  g_auto(EverestIds) labels = {0};
  for (guint32 node = 0; node_at(product, node)->cost; node = best_edge(product, node)->target)
    everest_vec_push(&labels, best_edge(product, node)->label);
  return everest_alphabet_spell(product->alphabet, labels.data, labels.len);
}

static void explain_unreachable(const EverestAimProduct *product, GError **error)
{
  g_auto(EverestIds) prefix = {};
  everest_search_tree_get_trace(&product->tree, product->nearest, &prefix);
  g_autoptr(GString) trace = g_string_new(NULL);
  for (guint shown = 0; shown < MIN(prefix.len, LABELS_IN_A_MESSAGE); shown++)
    g_string_append_printf(trace, "%s%s", shown ? " " : "",
                           everest_alphabet_text(product->alphabet, prefix.data[shown]));
  if (prefix.len > LABELS_IN_A_MESSAGE)
    g_string_append(trace, " …");

  EverestPlace place = {0};
  g_autoptr(GPtrArray) awaited = everest_aim_awaited(
      product->aim, everest_aim_product_purpose_state(product, product->nearest), &place);
  g_autofree char *labels = everest_strings_summarise(awaited, LABELS_IN_A_MESSAGE);
  if (trace->len)
    everest_error_at(error, place,
                     _("the goal cannot be reached: the purpose gets furthest after %s, and then "
                       "waits for %s, which the specification cannot do on the purpose's terms"),
                     trace->str, labels);
  else
    everest_error_at(error, place,
                     _("the goal cannot be reached: from the start the purpose waits for %s, which "
                       "the specification cannot do on the purpose's terms"),
                     labels);
}

EverestPurposeTest *everest_purpose_test(EverestSource *specification, const EverestLts *purpose,
                                         gboolean complete_graph, EverestBudget *budget,
                                         GError **error)
{
  g_autoptr(EverestAlphabet) revealed = everest_alphabet_reveal_hidden(specification->alphabet);
  g_autoptr(EverestAim) aim =
      everest_aim_new(purpose, specification->alphabet, budget, revealed ? nullptr : error);
  bool names_hidden = !aim && revealed;
  if (names_hidden)
    aim = everest_aim_new(purpose, revealed, budget, error);
  if (!aim) {
    everest_error_blame(error, "purpose");
    return NULL;
  }
  g_auto(EverestIds) purpose_states = {};
  g_autoptr(EverestSource) hidden_product =
      names_hidden ? everest_hidden_product_new(specification, aim, &purpose_states, budget, error)
                   : nullptr;
  if (names_hidden && !hidden_product)
    return nullptr;
  g_autoptr(EverestAimProduct) product = everest_aim_product_explore(
      names_hidden ? hidden_product : specification, aim, names_hidden ? &purpose_states : nullptr,
      complete_graph, budget, error);
  if (!product || !everest_aim_product_plan(product, budget, error))
    return NULL;
  if (node_at(product, 0)->cost == EVEREST_NONE) {
    explain_unreachable(product, error);
    everest_error_blame(error, "purpose");
    return NULL;
  }
  g_auto(Selection) selection = {.product = product, .complete_graph = complete_graph};
  EverestLts *test = build_test(&selection, budget, error);
  if (!test)
    return NULL;

  EverestPurposeTest *self = g_new(EverestPurposeTest, 1);
  *self =
      (EverestPurposeTest){test, way_to_goal(product), product->expanded, everest_strings_new()};
  if (names_hidden)
    everest_strings_add(
        self->warnings,
        _("The purpose names hidden actions, which no test observes; the test passes "
          "after a trace in which the specification can do them."));
  if (selection.gave_up)
    everest_strings_add(self->warnings,
                        _("To stay small, the test is inconclusive after some outputs from which "
                          "the goal may still be within reach; the complete test graph follows "
                          "them all."));
  return self;
}

void everest_purpose_test_free(EverestPurposeTest *self)
{
  everest_lts_unref(self->test);
  g_ptr_array_unref(self->shortest);
  g_ptr_array_unref(self->warnings);
  g_free(self);
}
