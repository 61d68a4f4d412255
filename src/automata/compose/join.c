#include "automata/compose/join.h"

#include "automata/compose/edge-index.h"
#include "automata/compose/marks.h"
#include "base/i18n.h"
#include "model/builder.h"

/* The keys of a side's edge index. */
enum {
  KEY_LOCAL,
  KEY_MARK,
  KEY_FIRST_PORT, /* plus the lower of two ports that synchronise in the part */
};

typedef struct {
  EverestTree *tree;
  EverestPart *part;
  EverestJointEdges *edges;
} Joint;

static guint32 port_of(const Joint *joint, EverestLabelId code)
{
  return everest_codes_arguments(&joint->tree->codes, code).data[0];
}

static guint32 compute_key(const Joint *joint, EverestLabelId code)
{
  const EverestNetwork *network = joint->tree->network;
  EverestCodeKind kind = everest_codes_kind(&joint->tree->codes, code);
  if (kind != EVEREST_CODE_PORT)
    return kind == EVEREST_CODE_MARK ? KEY_MARK : KEY_LOCAL;
  guint32 port = port_of(joint, code);
  return joint->part->inside[everest_network_partner(network, port)]
             ? KEY_FIRST_PORT + MIN(port, network->ports.data[port].peer)
             : KEY_LOCAL;
}

static void add_marked(const Joint *joint, EverestEdge left, EverestEdge right)
{
  EverestPart *part = joint->part;
  guint32 known = everest_key_table_add(&part->mark_pairs, everest_key(left.label, right.label));
  if (known == part->mark_of.len)
    everest_vec_push(&part->mark_of,
                     everest_marks_combine(&joint->tree->codes, left.label, right.label,
                                           part->inside, part->has_open_port));
  if (part->mark_of.data[known] != EVEREST_NONE)
    everest_vec_push(joint->edges, (EverestJointEdge){part->mark_of.data[known], left, right});
}

static void add_synchronised(const Joint *joint, EverestEdge left, EverestEdge right)
{
  EverestTree *tree = joint->tree;
  guint32 port = port_of(joint, left.label);
  tree->met[port] = tree->met[tree->network->ports.data[port].peer] = TRUE;
  EverestLabelId code = EVEREST_TAU;
  if (tree->options.watched && tree->options.watched[port]) {
    gboolean sends = tree->network->ports.data[port].sends;
    guint32 entry[] = {EVEREST_CODE_SHOWN, (sends ? left : right).label,
                       (sends ? right : left).label};
    code = everest_codes_add(&tree->codes, entry, G_N_ELEMENTS(entry));
  }
  everest_vec_push(joint->edges, (EverestJointEdge){code, left, right});
}

/* Adds the edge that one side makes alone with `code`, if any. */
static void add_alone(const Joint *joint, guint32 key, EverestLabelId code, EverestEdge left,
                      EverestEdge right)
{
  if (key == KEY_MARK)
    add_marked(joint, left, right);
  else if (key == KEY_LOCAL)
    everest_vec_push(joint->edges, (EverestJointEdge){code, left, right});
}

/* Replaces `indices` by those of the local edges and marks of `entries`, and of all ports that
 * `other_ports` may match, ascending. The side with fewer ports is the one that is scanned. */
static void list_candidate_edges(EverestEdges entries, EverestEdges other_ports,
                                 EverestIds *indices)
{
  indices->len = 0;
  everest_edge_index_append(everest_edge_index_split(&entries, KEY_FIRST_PORT), indices);
  if (everest_edges_count(entries) <= everest_edges_count(other_ports))
    everest_edge_index_append(entries, indices);
  else
    EVEREST_FOR_EDGES(port, other_ports)
      everest_edge_index_append(everest_edges_with_label(entries, port->label), indices);
  if (indices->len > 1)
    indices->len = everest_sort_ids(indices->data, indices->len);
}

void everest_join_edges(EverestTree *tree, EverestPart *part, EverestStateId state,
                        EverestJointEdges *edges)
{
  Joint joint = {tree, part, edges};
  const EverestLts *left_side = tree->parts[part->left].reduced;
  const EverestLts *right_side = tree->parts[part->right].reduced;
  guint64 pair = part->pairs.keys.data[state];
  EverestEdge left_stays = everest_edge(EVEREST_NONE, everest_key_high(pair));
  EverestEdge right_stays = everest_edge(EVEREST_NONE, everest_key_low(pair));
  EverestEdges rights = everest_edge_index_get(part->right_index, right_side, right_stays.target);
  EverestIds *indices = &tree->edge_indices;
  edges->len = 0;
  list_candidate_edges(rights, (EverestEdges){rights.end, rights.end}, indices);
  for (gsize i = 0; i < indices->len; i++) {
    EverestEdge right = right_side->edges[indices->data[i]];
    add_alone(&joint, compute_key(&joint, right.label), right.label, left_stays, right);
  }
  EverestEdges right_ports = rights;
  everest_edge_index_split(&right_ports, KEY_FIRST_PORT);
  list_candidate_edges(everest_edge_index_get(part->left_index, left_side, left_stays.target),
                       right_ports, indices);
  for (gsize i = 0; i < indices->len; i++) {
    EverestEdge left = left_side->edges[indices->data[i]];
    guint32 key = compute_key(&joint, left.label);
    add_alone(&joint, key, left.label, left, right_stays);
    if (key != KEY_LOCAL)
      EVEREST_FOR_EDGES(entry, everest_edges_with_label(rights, key))
        (key == KEY_MARK ? add_marked : add_synchronised)(&joint, left,
                                                          right_side->edges[entry->target]);
  }
}

static EverestEdge *index_side(const Joint *joint, guint32 side)
{
  const EverestLts *lts = joint->tree->parts[side].reduced;
  g_autofree guint32 *key_of = everest_new(guint32, everest_codes_count(&joint->tree->codes));
  for (guint32 i = 0; i < everest_lts_edge_count(lts); i++)
    key_of[lts->edges[i].label] = compute_key(joint, lts->edges[i].label);
  return everest_edge_index_new(lts, key_of);
}

static void prepare_part(EverestTree *tree, EverestPart *part)
{
  const EverestNetwork *network = tree->network;
  Joint joint = {tree, part, nullptr};
  part->left_index = index_side(&joint, part->left);
  part->right_index = index_side(&joint, part->right);
  part->has_open_port = g_new0(bool, network->component_count);
  for (guint32 port = 0; port < network->ports.len; port++)
    if (!part->inside[everest_network_partner(network, port)])
      part->has_open_port[network->ports.data[port].component] = true;
}

gboolean everest_join(EverestTree *tree, EverestPart *part, const EverestKeyTable *allowed,
                      EverestBudget *budget, GError **error)
{
  g_auto(EverestBuilder) builder = {0};
  g_auto(EverestJointEdges) edges = {0};
  prepare_part(tree, part);
  everest_key_table_add(&part->pairs, everest_key(tree->parts[part->left].reduced->initial,
                                                  tree->parts[part->right].reduced->initial));
  for (EverestStateId state = 0; state < part->pairs.keys.len; state++) {
    if (!everest_budget_tick(budget, state, error))
      return FALSE;
    everest_join_edges(tree, part, state, &edges);
    if (builder.edges.len + edges.len > EVEREST_MAX_STATES)
      return everest_error_set(error, EVEREST_ERROR_LIMIT,
                               _("the model has more than %s transitions"),
                               everest_count(EVEREST_MAX_STATES).text);
    for (gsize i = 0; i < edges.len; i++) {
      guint64 target = everest_key(edges.data[i].left.target, edges.data[i].right.target);
      if (!allowed || everest_key_table_find(allowed, target) != EVEREST_NONE)
        everest_builder_add(&builder, state, edges.data[i].code,
                            everest_key_table_add(&part->pairs, target));
    }
  }
  part->product = everest_builder_finish(&builder, everest_codes_alphabet(&tree->codes), NULL, 0);
  return TRUE;
}
