#include "automata/compose/retrace.h"

#include "automata/compose/join.h"
#include "automata/search-tree.h"

/* Each part stands in a state of its product. An edge of a reduced part is some hidden steps inside
 * one block of the product and then that edge, and each of those is an edge of one or both sides.
 * The recursion is as deep as the tree, which EVEREST_MAX_COMPONENTS bounds. */
typedef struct {
  EverestTree *tree;
  EverestDeadlock *deadlock;
  guint8 *marked;
  EverestStateId *at; /* by part */
  EverestComponentMove
      *waiting; /* by component: its half of a step whose other half is still to come */
  EverestBudget *budget;
  GError **error;
} Retrace;

static gboolean follow(Retrace *self, guint32 index, EverestEdge reduced);

static void record_port(Retrace *self, guint32 port, EverestComponentMove move)
{
  const EverestNetwork *network = self->tree->network;
  EverestComponentMove *other = &self->waiting[everest_network_partner(network, port)];
  move.label = network->ports.data[port].label;
  if (other->label != network->ports.data[network->ports.data[port].peer].label) {
    self->waiting[move.component] = move;
    return;
  }
  everest_vec_push(&self->deadlock->steps, network->ports.data[port].sends
                                               ? (EverestNetworkStep){move, *other}
                                               : (EverestNetworkStep){*other, move});
  other->label = EVEREST_TAU;
}

static void move_leaf(Retrace *self, guint32 index, EverestEdge edge)
{
  const EverestCodes *codes = &self->tree->codes;
  const EverestComponent *component = &self->tree->network->components[index];
  EverestComponentMove move = {index, self->at[index], edge.target, EVEREST_TAU};
  EverestCodeKind kind = everest_codes_kind(codes, edge.label);
  if (kind == EVEREST_CODE_MARK) {
    self->marked[index] = TRUE;
  } else if (kind == EVEREST_CODE_PORT) {
    record_port(self, everest_codes_arguments(codes, edge.label).data[0], move);
  } else {
    move.label = everest_alphabet_find(component->model->alphabet,
                                       everest_alphabet_text(codes->network->alphabet, edge.label));
    everest_vec_push(&self->deadlock->steps,
                     (EverestNetworkStep){move, {.component = EVEREST_NONE}});
  }
}

static gboolean move_sides(Retrace *self, guint32 index, EverestEdge edge)
{
  EverestPart *part = &self->tree->parts[index];
  g_auto(EverestJointEdges) edges = {0};
  everest_join_edges(self->tree, part, self->at[index], &edges);
  const EverestJointEdge *joint = edges.data;
  while (joint->code != edge.label ||
         everest_key(joint->left.target, joint->right.target) != part->pairs.keys.data[edge.target])
    joint++;
  return (joint->left.label == EVEREST_NONE || follow(self, part->left, joint->left)) &&
         (joint->right.label == EVEREST_NONE || follow(self, part->right, joint->right));
}

/* The shortest way for the product to do what `reduced` does. */
static gboolean search_block(const Retrace *self, guint32 index, EverestEdge reduced,
                             EverestEdgeVec *way)
{
  const EverestPart *part = &self->tree->parts[index];
  g_auto(EverestKeyTable) seen = {0};
  g_auto(EverestSearchTree) tree = {};
  everest_key_table_add(&seen, self->at[index]);
  everest_search_tree_add_node(&tree, EVEREST_NONE, EVEREST_TAU);
  for (guint32 visit = 0;; visit++) {
    if (!everest_budget_tick(self->budget, visit, self->error))
      return FALSE;
    EverestStateId state = (EverestStateId)seen.keys.data[visit];
    EverestEdges edges = everest_lts_edges(part->product, state);
    EVEREST_FOR_EDGES(edge, everest_edges_with_label(edges, EVEREST_TAU))
      if (part->block_of[edge->target] == part->block_of[state] &&
          everest_key_table_add(&seen, edge->target) == tree.nodes.len)
        everest_search_tree_add_node(&tree, visit, EVEREST_TAU);
    EVEREST_FOR_EDGES(edge, everest_edges_with_label(edges, reduced.label)) {
      if (part->block_of[edge->target] != reduced.target)
        continue;
      g_auto(EverestIds) path = {};
      everest_search_tree_get_path(&tree, visit, &path);
      for (gsize i = 1; i < path.len; i++)
        everest_vec_push(way, everest_edge(EVEREST_TAU, (guint32)seen.keys.data[path.data[i]]));
      everest_vec_push(way, *edge);
      return TRUE;
    }
  }
}

static gboolean follow(Retrace *self, guint32 index, EverestEdge reduced)
{
  g_auto(EverestEdgeVec) way = {0};
  if (!search_block(self, index, reduced, &way))
    return FALSE;
  for (gsize i = 0; i < way.len; i++) {
    EverestEdge edge = way.data[i];
    if (self->tree->parts[index].left == EVEREST_NONE)
      move_leaf(self, index, edge);
    else if (!move_sides(self, index, edge))
      return FALSE;
    self->at[index] = edge.target;
  }
  return TRUE;
}

gboolean everest_retrace(EverestTree *tree, const EverestEdgeVec *path, EverestDeadlock *deadlock,
                         guint8 *marked, EverestBudget *budget, GError **error)
{
  guint32 count = tree->network->component_count;
  g_autofree EverestStateId *at = g_new(EverestStateId, tree->part_count);
  g_autofree EverestComponentMove *waiting = g_new0(EverestComponentMove, count);
  for (guint32 i = 0; i < tree->part_count; i++)
    at[i] = tree->parts[i].product->initial;
  memset(marked, FALSE, count);
  Retrace self = {tree, deadlock, marked, at, waiting, budget, error};
  for (gsize i = 0; i < path->len; i++)
    if (!follow(&self, tree->part_count - 1, path->data[i]))
      return FALSE;
  everest_ids_append(&deadlock->states, at, count);
  return TRUE;
}
