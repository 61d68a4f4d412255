/* In a component's edge index, a local edge has its label in the network's alphabet as the key. The
 * sends follow, with a key for each receiving component. Receives and δ have EVEREST_NONE. */
#include "automata/compose/steps.h"

#include "automata/compose/edge-index.h"

void everest_network_steps_clear(EverestNetworkSteps *self)
{
  everest_vec_clear(&self->list);
  everest_vec_clear(&self->edge_indices);
}

EverestEdge *everest_network_index_edges(const EverestNetwork *network, guint32 component)
{
  const EverestComponent *own = &network->components[component];
  const EverestAlphabet *alphabet = own->model->alphabet;
  g_autofree guint32 *key_of = everest_new_unset(alphabet->count);
  for (EverestLabelId label = 0; label < alphabet->count; label++) {
    guint32 port = own->port_of[label];
    if (port == EVEREST_NONE && label != alphabet->delta)
      key_of[label] = own->visible_as[label];
    else if (port != EVEREST_NONE && network->ports.data[port].sends)
      key_of[label] = network->alphabet->count + everest_network_partner(network, port);
  }
  return everest_edge_index_new(own->model, key_of);
}

static const EverestPort *get_peer(const EverestNetwork *network, guint32 component,
                                   EverestLabelId label)
{
  guint32 port = network->components[component].port_of[label];
  return port == EVEREST_NONE ? nullptr : &network->ports.data[network->ports.data[port].peer];
}

static EverestEdges get_edges(const EverestNetwork *network, const guint32 *tuple,
                              guint32 component)
{
  return everest_lts_edges(network->components[component].model, tuple[component]);
}

/* Appends the indices of `sends`, or of only those that `receiver` enables if it has fewer edges.
 */
static void append_sends(const EverestNetwork *network, const guint32 *tuple, guint32 sender,
                         guint32 receiver, EverestEdges sends, EverestIds *indices)
{
  EverestEdges receives = get_edges(network, tuple, receiver);
  if (everest_edges_count(sends) <= everest_edges_count(receives)) {
    everest_edge_index_append(sends, indices);
    return;
  }
  EVEREST_FOR_EDGES(receive, receives) {
    const EverestPort *peer = get_peer(network, receiver, receive->label);
    if (peer && peer->sends && peer->component == sender)
      EVEREST_FOR_EDGES(send,
                        everest_edges_with_label(get_edges(network, tuple, sender), peer->label))
        everest_vec_push(indices, (guint32)(send - network->components[sender].model->edges));
  }
}

static void list_candidate_edges(const EverestNetwork *network, const guint32 *tuple,
                                 guint32 component, EverestLabelId label, EverestIds *indices)
{
  const EverestComponent *own = &network->components[component];
  EverestEdges entries = everest_edge_index_get(own->edge_index, own->model, tuple[component]);
  EverestEdges local = everest_edge_index_split(&entries, network->alphabet->count);
  indices->len = 0;
  everest_edge_index_append(everest_edge_index_split(&local, EVEREST_TAU + 1), indices);
  everest_edge_index_append(label == EVEREST_NONE ? local : everest_edges_with_label(local, label),
                            indices);
  while (entries.begin < entries.end && entries.begin->label != EVEREST_NONE) {
    guint32 key = entries.begin->label;
    append_sends(network, tuple, component, key - network->alphabet->count,
                 everest_edge_index_split(&entries, key + 1), indices);
  }
  if (indices->len > 1)
    indices->len = everest_sort_ids(indices->data, indices->len);
}

void everest_network_list_steps(const EverestNetwork *network, const guint32 *tuple,
                                EverestLabelId label, EverestNetworkSteps *steps)
{
  steps->list.len = 0;
  for (guint32 component = 0; component < network->component_count; component++) {
    const EverestComponent *own = &network->components[component];
    EverestEdges entries = everest_edge_index_get(own->edge_index, own->model, tuple[component]);
    if (entries.begin == entries.end || entries.begin->label == EVEREST_NONE)
      continue;
    list_candidate_edges(network, tuple, component, label, &steps->edge_indices);
    for (gsize i = 0; i < steps->edge_indices.len; i++) {
      EverestEdge edge = own->model->edges[steps->edge_indices.data[i]];
      EverestComponentMove move = {component, tuple[component], edge.target, edge.label};
      const EverestPort *peer = get_peer(network, component, edge.label);
      if (!peer) {
        everest_vec_push(&steps->list, (EverestNetworkStep){move, {.component = EVEREST_NONE}});
        continue;
      }
      EVEREST_FOR_EDGES(receive, everest_edges_with_label(
                                     get_edges(network, tuple, peer->component), peer->label))
        everest_vec_push(
            &steps->list,
            (EverestNetworkStep){
                move, {peer->component, tuple[peer->component], receive->target, receive->label}});
    }
  }
}
