#include "automata/compose/deadlocks.h"

#include "automata/compose/marks.h"
#include "automata/compose/retrace.h"
#include "automata/search-tree.h"

/* Several codes may turn out to be one deadlock with different onlookers. */
constexpr int MOST_RETRACED = 10 * EVEREST_MAX_DEADLOCKS;

/* Breadth first through the root, where τ is free. */
typedef struct {
  EverestTree *tree;
  const EverestLts *root;
  EverestSearchTree visits;
  EverestIds queue;      /* the state of each visit */
  bool *visited;         /* by state */
  EverestKeyTable codes; /* the deadlock codes so far */
  EverestKeyTable ends;  /* for each of them, an edge to the first visit that has it */
} Search;

static void deadlock_free(gpointer data)
{
  EverestDeadlock *self = data;
  g_ptr_array_unref(self->trace);
  everest_vec_clear(&self->steps);
  everest_vec_clear(&self->states);
  everest_vec_clear(&self->stuck);
  g_clear_pointer(&self->environment, g_ptr_array_unref);
  g_free(self);
}

static void search_clear(Search *self)
{
  everest_vec_clear(&self->queue);
  everest_search_tree_clear(&self->visits);
  g_free(self->visited);
  everest_key_table_clear(&self->codes);
  everest_key_table_clear(&self->ends);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Search, search_clear)

static void enqueue(Search *self, guint32 parent, EverestEdge edge)
{
  if (self->visited[edge.target])
    return;
  self->visited[edge.target] = true;
  everest_search_tree_add_node(&self->visits, parent, edge.label);
  everest_vec_push(&self->queue, edge.target);
}

static void reach(Search *self, guint32 parent, EverestEdge edge)
{
  guint32 next = (guint32)self->queue.len;
  for (enqueue(self, parent, edge); next < self->queue.len; next++) {
    EverestStateId state = self->queue.data[next];
    EVEREST_FOR_EDGES(tau,
                      everest_edges_with_label(everest_lts_edges(self->root, state), EVEREST_TAU))
      enqueue(self, next, *tau);
  }
}

static gboolean search_root(Search *self, EverestBudget *budget, GError **error)
{
  reach(self, EVEREST_NONE, everest_edge(EVEREST_TAU, self->root->initial));
  for (guint32 i = 0; i < self->queue.len && self->ends.keys.len < MOST_RETRACED; i++) {
    if (!everest_budget_tick(budget, i, error))
      return FALSE;
    EverestStateId state = self->queue.data[i];
    EVEREST_FOR_EDGES(edge, everest_lts_edges(self->root, state)) {
      if (everest_codes_kind(&self->tree->codes, edge->label) != EVEREST_CODE_DEADLOCK)
        reach(self, i, *edge);
      else if (everest_key_table_add(&self->codes, edge->label) == self->ends.keys.len)
        everest_key_table_add(&self->ends, everest_edge(edge->label, i).key);
    }
  }
  return TRUE;
}

/* Ends with `last`, the deadlock's own loop. */
static void path_to(const Search *self, EverestEdge last, EverestEdgeVec *path, GPtrArray *trace)
{
  g_auto(EverestIds) nodes = {};
  everest_search_tree_get_path(&self->visits, last.target, &nodes);
  for (gsize i = 1; i < nodes.len; i++) {
    EverestLabelId label = self->visits.nodes.data[nodes.data[i]].label;
    everest_vec_push(path, everest_edge(label, self->queue.data[nodes.data[i]]));
    if (label != EVEREST_TAU)
      everest_strings_add(trace, "%s", everest_alphabet_text(self->tree->network->alphabet, label));
  }
  everest_vec_push(path, everest_edge(last.label, self->queue.data[last.target]));
}

/* `start` and all that it waits for, at any remove. Returns the union of their waits. */
static guint waited_for(const EverestNetwork *network, const EverestDeadlock *deadlock,
                        const guint8 *waits, guint32 start, EverestKeyTable *members)
{
  guint all = 0;
  everest_key_table_add(members, start);
  for (gsize i = 0; i < members->keys.len; i++) {
    guint64 member = members->keys.data[i];
    const EverestComponent *component = &network->components[member];
    all |= waits[member];
    EVEREST_FOR_EDGES(edge, everest_lts_edges(component->model, deadlock->states.data[member]))
      if (component->port_of[edge->label] != EVEREST_NONE)
        everest_key_table_add(members,
                              everest_network_partner(network, component->port_of[edge->label]));
  }
  return all;
}

/* Leaves out those that merely queue behind the deadlock. */
static void find_core(const EverestNetwork *network, const guint8 *marked,
                      EverestDeadlock *deadlock)
{
  g_autofree guint8 *waits = g_new0(guint8, network->component_count);
  for (guint32 i = 0; i < network->component_count; i++) {
    g_autofree guint8 *by_state = marked[i] ? everest_component_waits(network, i) : NULL;
    waits[i] = by_state ? by_state[deadlock->states.data[i]] : EVEREST_WAIT_FREE;
  }
  EverestIds *stuck = &deadlock->stuck;
  for (guint32 i = 0; i < network->component_count; i++) {
    g_auto(EverestKeyTable) members = {0};
    if (!marked[i] ||
        !everest_waits_are_deadlock(waited_for(network, deadlock, waits, i, &members)) ||
        (stuck->len && stuck->len <= members.keys.len))
      continue;
    stuck->len = 0;
    for (gsize k = 0; k < members.keys.len; k++)
      everest_vec_push(stuck, (guint32)members.keys.data[k]);
  }
  everest_sort_ids(stuck->data, stuck->len);
}

static gboolean is_new(EverestInterner *known, const EverestDeadlock *deadlock)
{
  g_auto(EverestIds) core = {0};
  for (gsize i = 0; i < deadlock->stuck.len; i++) {
    everest_vec_push(&core, deadlock->stuck.data[i]);
    everest_vec_push(&core, deadlock->states.data[deadlock->stuck.data[i]]);
  }
  guint32 fresh = everest_interner_count(known);
  return everest_interner_add_ids(known, core.data, core.len) == fresh;
}

GPtrArray *everest_deadlocks_find(EverestTree *tree, EverestBudget *budget, GError **error)
{
  const EverestLts *root = everest_tree_root(tree)->reduced;
  g_auto(Search) search = {
      .tree = tree, .root = root, .visited = everest_new0(bool, root->state_count)};
  if (!search_root(&search, budget, error))
    return NULL;

  g_autoptr(GPtrArray) deadlocks = g_ptr_array_new_with_free_func(deadlock_free);
  g_auto(EverestInterner) known = {0};
  g_autofree guint8 *marked = g_new(guint8, tree->network->component_count);
  for (gsize i = 0; i < search.ends.keys.len && deadlocks->len < EVEREST_MAX_DEADLOCKS; i++) {
    EverestDeadlock *deadlock = g_new0(EverestDeadlock, 1);
    deadlock->trace = everest_strings_new();
    g_ptr_array_add(deadlocks, deadlock);
    g_auto(EverestEdgeVec) path = {0};
    path_to(&search, (EverestEdge){.key = search.ends.keys.data[i]}, &path, deadlock->trace);
    if (!everest_retrace(tree, &path, deadlock, marked, budget, error))
      return NULL;
    find_core(tree->network, marked, deadlock);
    if (!is_new(&known, deadlock))
      g_ptr_array_remove_index(deadlocks, deadlocks->len - 1);
  }
  return g_steal_pointer(&deadlocks);
}
