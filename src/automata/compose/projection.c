#include "automata/compose/projection.h"

#include "base/error.h"
#include "model/builder.h"

constexpr guint32 MAX_SEARCHED_TUPLES = 2000; /* within one state of the model */
constexpr gsize MAX_NAMING_TUPLES = 500000;   /* searched for all states together */
constexpr guint64 MAX_NAMING_WORK = 2000000;  /* states times the square of the component count */

typedef struct {
  guint32 parent; /* a tuple; EVEREST_NONE for the first */
  EverestNetworkStep step;
} SearchNode;

/* A depth-first search through the hidden steps that stay in one state of the model. */
typedef struct {
  const EverestProjection *projection;
  EverestStateId state;
  const EverestEdge *goal; /* nullptr to find a tuple without such steps */
  EverestInterner tuples;
  EVEREST_VEC(SearchNode) nodes; /* by tuple */
  EverestIds stack;
  EverestNetworkSteps steps;
  guint32 *tuple, *blocks;
  SearchNode
      inert_step; /* the last one of the expanded tuple; its parent is EVEREST_NONE if none */
  SearchNode found;
} Search;

static void clear_search(Search *self)
{
  everest_interner_clear(&self->tuples);
  everest_vec_clear(&self->nodes);
  everest_vec_clear(&self->stack);
  everest_network_steps_clear(&self->steps);
  g_free(self->tuple);
  g_free(self->blocks);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Search, clear_search)

/* The state of the model that stands for the reachable `tuple`. */
static EverestStateId find_state(const Search *self)
{
  const EverestTree *tree = self->projection->tree;
  for (guint32 i = 0; i < tree->part_count; i++) {
    const EverestPart *part = &tree->parts[i];
    guint32 state =
        part->left == EVEREST_NONE
            ? self->tuple[i]
            : everest_key_table_find(
                  &part->pairs, everest_key(self->blocks[part->left], self->blocks[part->right]));
    self->blocks[i] = part->block_of[state];
  }
  return self->projection->state_of[self->blocks[tree->part_count - 1]];
}

static void push_tuple(Search *self, SearchNode node)
{
  guint32 index = everest_interner_add_ids(&self->tuples, self->tuple,
                                           self->projection->network->component_count);
  if (index < self->nodes.len)
    return;
  everest_vec_push(&self->nodes, node);
  everest_vec_push(&self->stack, index);
}

static void visit_step(Search *self, SearchNode node, EverestLabelId label)
{
  everest_network_apply_step(self->tuple, &node.step, true);
  EverestStateId target = find_state(self);
  if (self->goal && self->goal->key == everest_edge(label, target).key) {
    if (self->found.parent == EVEREST_NONE)
      self->found = node;
  } else if (label == EVEREST_TAU && target == self->state) {
    self->inert_step = node;
    if (self->goal)
      push_tuple(self, node);
  }
  everest_network_apply_step(self->tuple, &node.step, false);
}

static void expand_tuple(Search *self, guint32 index)
{
  const EverestNetwork *network = self->projection->network;
  memcpy(self->tuple, everest_interner_ids(&self->tuples, index).data,
         network->component_count * sizeof *self->tuple);
  self->inert_step.parent = EVEREST_NONE;
  everest_network_list_steps(network, self->tuple, self->goal ? self->goal->label : EVEREST_TAU,
                             &self->steps);
  for (gsize i = 0; i < self->steps.list.len; i++) {
    const EverestNetworkStep *step = &self->steps.list.data[i];
    visit_step(self, (SearchNode){index, *step}, everest_network_get_step_label(network, step));
  }
  /* Without a goal one run is enough: it ends, or it closes a cycle. */
  if (!self->goal && self->inert_step.parent != EVEREST_NONE) {
    everest_network_apply_step(self->tuple, &self->inert_step.step, true);
    push_tuple(self, self->inert_step);
  }
}

/* Applies the steps that lead to `last`, and its own. */
static void apply_run(const Search *self, const SearchNode *last, guint32 *tuple,
                      EverestComponentMoves *moves)
{
  g_autoptr(GPtrArray) steps = g_ptr_array_new();
  for (; last->parent != EVEREST_NONE; last = &self->nodes.data[last->parent])
    g_ptr_array_add(steps, (gpointer)&last->step);
  for (guint i = steps->len; i-- > 0;) {
    const EverestNetworkStep *step = steps->pdata[i];
    everest_network_apply_step(tuple, step, true);
    everest_vec_push(moves, step->first);
    if (step->second.component != EVEREST_NONE)
      everest_vec_push(moves, step->second);
  }
}

static bool advance_tuple(const EverestProjection *projection, guint32 *tuple,
                          const EverestEdge *goal, EverestComponentMoves *moves,
                          gsize *searched_count)
{
  g_auto(Search) self = {.projection = projection,
                         .goal = goal,
                         .tuple =
                             g_memdup2(tuple, projection->network->component_count * sizeof *tuple),
                         .blocks = g_new(guint32, projection->tree->part_count),
                         .found.parent = EVEREST_NONE};
  self.state = find_state(&self);
  push_tuple(&self, (SearchNode){.parent = EVEREST_NONE});
  while (self.stack.len && self.nodes.len < MAX_SEARCHED_TUPLES) {
    guint32 index = everest_vec_pop(&self.stack);
    expand_tuple(&self, index);
    ++*searched_count;
    if (goal ? self.found.parent != EVEREST_NONE : self.inert_step.parent == EVEREST_NONE) {
      apply_run(&self, goal ? &self.found : &self.nodes.data[index], tuple, moves);
      return true;
    }
  }
  return false;
}

void everest_projection_start(const EverestProjection *self, guint32 *tuple,
                              EverestComponentMoves *moves)
{
  for (guint32 i = 0; i < self->network->component_count; i++)
    tuple[i] = self->network->components[i].model->initial;
  advance_tuple(self, tuple, nullptr, moves, &(gsize){});
}

static bool follow_edge(const EverestProjection *self, guint32 *tuple, EverestEdge edge,
                        EverestComponentMoves *moves, gsize *searched_count)
{
  if (!advance_tuple(self, tuple, &edge, moves, searched_count))
    return false;
  /* In a cycle of hidden steps this finds nothing, and the tuple stays. */
  advance_tuple(self, tuple, nullptr, moves, searched_count);
  return true;
}

bool everest_projection_follow_edge(const EverestProjection *self, guint32 *tuple, EverestEdge edge,
                                    EverestComponentMoves *moves)
{
  return follow_edge(self, tuple, edge, moves, &(gsize){});
}

static void clear_projection(gpointer data)
{
  EverestProjection *self = data;
  everest_tree_free(self->tree);
  everest_network_free(self->network);
  g_free(self->tuples);
  g_free(self->state_of);
}

/* Sets `is_complete` to whether every state got a tuple. */
static bool compute_tuples(EverestProjection *self, const EverestLts *model, bool *is_complete,
                           EverestBudget *budget, GError **error)
{
  gsize width = self->network->component_count;
  self->tuples = everest_new_unset(model->state_count * width);
  g_auto(EverestComponentMoves) moves = {};
  g_auto(EverestIds) queue = {};
  gsize searched_count = 0;
  everest_projection_start(self, self->tuples + model->initial * width, &moves);
  everest_vec_push(&queue, model->initial);
  for (gsize i = 0; i < queue.len; i++) {
    EverestStateId state = queue.data[i];
    if (!everest_budget_check(budget, error))
      return false;
    EVEREST_FOR_EDGES(edge, everest_lts_edges(model, state)) {
      guint32 *tuple = self->tuples + edge->target * width;
      if (*tuple != EVEREST_NONE)
        continue;
      memcpy(tuple, self->tuples + state * width, width * sizeof *tuple);
      moves.len = 0;
      if (searched_count > MAX_NAMING_TUPLES ||
          !follow_edge(self, tuple, *edge, &moves, &searched_count))
        return true;
      everest_vec_push(&queue, edge->target);
    }
  }
  *is_complete = queue.len == model->state_count;
  return true;
}

static void name_states(const EverestProjection *self, EverestLts *model)
{
  EverestBuilder builder = {};
  const guint32 *member = self->tuples;
  for (EverestStateId state = 0; state < model->state_count; state++) {
    g_autoptr(GString) name = g_string_new("(");
    for (guint32 i = 0; i < self->network->component_count; i++) {
      const EverestLts *component = self->network->components[i].model;
      g_autofree char *own = everest_lts_state_name(component, *member);
      /* Steps from different sources merge once they have the same actions left. */
      const char *target =
          everest_lts_is_transient(component, *member++) ? strstr(own, "→") : nullptr;
      g_string_append_printf(name, "%s%s", i ? ", " : "", target ? target : own);
    }
    everest_builder_fresh_state(&builder, g_string_append_c(name, ')')->str);
  }
  model->names = builder.names;
}

bool everest_projection_attach(EverestLts *model, EverestTree *tree, EverestStateId *state_of,
                               EverestBudget *budget, GError **error)
{
  EverestProjection *self = g_atomic_rc_box_new(EverestProjection);
  *self = (EverestProjection){{EVEREST_ORIGIN_COMPOSITION, clear_projection},
                              everest_network_ref(tree->network),
                              .tree = tree,
                              .state_of = state_of};
  guint64 width = tree->network->component_count;
  bool is_small = model->state_count <= EVEREST_MAX_PROJECTED_STATES &&
                  tree->largest_states <= EVEREST_MAX_PROJECTED_INTERMEDIATE_STATES &&
                  model->state_count * width * width <= MAX_NAMING_WORK;
  bool is_complete = false;
  g_autoptr(GError) failure = nullptr;
  bool is_within_budget = !is_small || compute_tuples(self, model, &is_complete, budget, &failure);
  if (is_complete) {
    name_states(self, model);
    model->origin = &self->origin;
  } else {
    everest_model_origin_unref(&self->origin);
  }
  /* The model is complete without names, so a limit only leaves them out. */
  if (is_within_budget || failure->code == EVEREST_ERROR_LIMIT)
    return true;
  g_propagate_error(error, g_steal_pointer(&failure));
  return false;
}
