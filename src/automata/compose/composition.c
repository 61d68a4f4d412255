#include "automata/compose/composition.h"

#include "automata/compose/deadlocks.h"
#include "automata/compose/projection.h"
#include "automata/reduce.h"

constexpr int SAMPLED_STATES_PER_PORT = 256;

void everest_composition_free(EverestComposition *self)
{
  g_clear_pointer(&self->model, everest_lts_unref);
  g_clear_pointer(&self->deadlocks, g_ptr_array_unref);
  everest_vec_clear(&self->unreceived);
  g_free(self);
}

static EverestLts *without_marks(const EverestTree *tree, EverestStateId **state_of,
                                 EverestBudget *budget, GError **error)
{
  const EverestAlphabet *alphabet = tree->network->alphabet;
  g_autofree EverestLabelId *label_of = everest_new_unset(everest_codes_count(&tree->codes));
  for (EverestLabelId label = 0; label < alphabet->count; label++)
    label_of[label] = label;
  g_autoptr(EverestLts) plain = everest_tree_relabel(tree, alphabet, label_of);
  return everest_lts_reduce(plain, EVEREST_REDUCE_DIVERGENCE, state_of, budget, error);
}

/* Settles the events of a link that are not known to happen, by composing with them visible. */
static gboolean settle_link(const EverestTree *whole, guint32 link, EverestBudget *budget,
                            GError **error)
{
  const EverestNetwork *network = whole->network;
  guint8 *happens = whole->sample.happens;
  g_autofree guint8 *watched = g_new0(guint8, network->ports.len);
  gboolean doubtful = FALSE;
  for (guint32 i = 0; i < network->ports.len; i++) {
    const EverestPort *port = &network->ports.data[i];
    if (port->link == link && port->sends && whole->met[i] && !happens[i])
      doubtful = watched[i] = watched[port->peer] = TRUE;
  }
  if (!doubtful)
    return TRUE;
  g_autoptr(EverestTree) tree =
      everest_tree_new(network, (EverestTreeOptions){.watched = watched}, budget, error);
  if (!tree)
    return FALSE;
  const EverestLts *root = everest_tree_root(tree)->reduced;
  for (guint32 i = 0; i < everest_lts_edge_count(root); i++) {
    if (everest_codes_kind(&tree->codes, root->edges[i].label) != EVEREST_CODE_SHOWN)
      continue;
    EverestLabelId sent = everest_codes_arguments(&tree->codes, root->edges[i].label).data[0];
    happens[everest_codes_arguments(&tree->codes, sent).data[0]] = TRUE;
  }
  return TRUE;
}

static gboolean find_unreceived(EverestComposition *self, EverestTree *tree, EverestBudget *budget,
                                GError **error)
{
  const EverestNetwork *network = tree->network;
  EverestSample *sample = &tree->sample;
  if (!everest_sample_grow(sample, SAMPLED_STATES_PER_PORT * network->ports.len, budget, error))
    return FALSE;
  for (guint32 link = 0; link < network->link_count && !everest_sample_is_whole(sample); link++)
    if (!settle_link(tree, link, budget, error))
      return FALSE;
  for (guint32 port = 0; port < network->ports.len; port++)
    if (network->ports.data[port].sends && !sample->happens[port])
      everest_vec_push(&self->unreceived, port);
  return TRUE;
}

EverestComposition *everest_composition_new(const EverestNetwork *network, EverestBudget *budget,
                                            GError **error)
{
  g_autoptr(EverestTree) tree =
      everest_tree_new(network, (EverestTreeOptions){.marking = TRUE}, budget, error);
  if (!tree)
    return NULL;
  g_autoptr(EverestComposition) self = g_new0(EverestComposition, 1);
  self->largest_states = tree->largest_states;
  g_autofree EverestStateId *state_of = nullptr;
  self->model = without_marks(tree, &state_of, budget, error);
  if (!self->model)
    return NULL;
  self->deadlocks = everest_deadlocks_find(tree, budget, error);
  if (!self->deadlocks || !find_unreceived(self, tree, budget, error) ||
      !everest_projection_attach(self->model, g_steal_pointer(&tree), g_steal_pointer(&state_of),
                                 budget, error))
    return NULL;
  return g_steal_pointer(&self);
}
