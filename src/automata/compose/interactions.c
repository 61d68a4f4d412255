#include "automata/compose/interactions.h"

#include "automata/compose/tree.h"

void everest_link_view_free(EverestLinkView *self)
{
  everest_lts_unref(self->model);
  for (gsize i = 0; i < self->interactions.len; i++)
    g_free(self->interactions.data[i].text);
  everest_vec_clear(&self->interactions);
  g_free(self->interaction_of);
  g_free(self);
}

/* Where it is clear anyway, the next state is left out beside a transient one, whose name is long.
 */
static char *describe_side(const EverestNetwork *network, EverestComponentMove move)
{
  const EverestComponent *component = &network->components[move.component];
  const EverestLts *model = component->model;
  g_autofree char *from = everest_lts_state_name(model, move.from);
  g_autofree char *to = everest_lts_state_name(model, move.to);
  EverestEdges alike = everest_edges_with_label(everest_lts_edges(model, move.from), move.label);
  if (everest_edges_count(alike) == 1 &&
      (everest_lts_is_transient(model, move.from) || everest_lts_is_transient(model, move.to)))
    return g_strdup_printf("%s (%s)", component->name, from);
  return g_strdup_printf("%s (%s → %s)", component->name, from, to);
}

/* The text goes into suites, so it is never translated. */
char *everest_network_format_interaction(const EverestNetwork *network,
                                         const EverestNetworkStep *step)
{
  guint32 port = network->components[step->first.component].port_of[step->first.label];
  g_autofree char *sender = describe_side(network, step->first);
  g_autofree char *receiver = describe_side(network, step->second);
  return g_strdup_printf("%s from %s to %s", network->ports.data[port].event, sender, receiver);
}

static EverestComponentMove decode_move(const EverestCodes *codes, EverestLabelId code)
{
  const guint32 *arguments = everest_codes_arguments(codes, code).data;
  const EverestPort *port = &codes->network->ports.data[arguments[0]];
  return (EverestComponentMove){port->component, arguments[1], arguments[2], port->label};
}

static EverestInteraction describe(const EverestCodes *codes, EverestLabelId code)
{
  EverestIdSpan both = everest_codes_arguments(codes, code);
  EverestNetworkStep step = {decode_move(codes, both.data[0]), decode_move(codes, both.data[1])};
  return (EverestInteraction){code, everest_network_format_interaction(codes->network, &step)};
}

/* Until the alphabet is made, each interaction's `label` is its code. */
static void list_interactions(EverestLinkView *self, const EverestTree *tree)
{
  const EverestLts *root = everest_tree_root(tree)->reduced;
  g_autofree guint8 *used = g_new0(guint8, everest_codes_count(&tree->codes));
  for (guint32 i = 0; i < everest_lts_edge_count(root); i++)
    used[root->edges[i].label] = TRUE;
  for (guint32 code = tree->network->alphabet->count; code < everest_codes_count(&tree->codes);
       code++)
    if (used[code])
      everest_vec_push(&self->interactions, describe(&tree->codes, code));
}

static void make_model(EverestLinkView *self, const EverestTree *tree)
{
  const EverestAlphabet *visible = tree->network->alphabet;
  gsize count = visible->count + self->interactions.len;
  g_autofree EverestLabel *labels = g_new(EverestLabel, count);
  g_autofree EverestLabelId *ids = g_new(EverestLabelId, count);
  memcpy(labels, visible->labels, visible->count * sizeof *labels);
  for (gsize i = 0; i < self->interactions.len; i++)
    labels[visible->count + i] = (EverestLabel){
        .kind = visible->type == EVEREST_MODEL_IOLTS ? EVEREST_LABEL_OUTPUT : EVEREST_LABEL_PLAIN,
        .name = self->interactions.data[i].text};
  g_autoptr(EverestAlphabet) alphabet = everest_alphabet_new(visible->type, labels, count, ids);

  g_autofree EverestLabelId *label_of = everest_new_unset(everest_codes_count(&tree->codes));
  memcpy(label_of, ids, visible->count * sizeof *ids);
  self->interaction_of = everest_new_unset(alphabet->count);
  for (guint32 i = 0; i < self->interactions.len; i++) {
    EverestInteraction *interaction = &self->interactions.data[i];
    label_of[interaction->label] = ids[visible->count + i];
    interaction->label = ids[visible->count + i];
    self->interaction_of[interaction->label] = i;
  }
  self->model = everest_tree_relabel(tree, alphabet, label_of);
}

EverestLinkView *everest_link_view_new(const EverestNetwork *network, guint32 link,
                                       EverestBudget *budget, GError **error)
{
  g_autofree guint8 *watched = g_new(guint8, network->ports.len);
  for (gsize port = 0; port < network->ports.len; port++)
    watched[port] = network->ports.data[port].link == link;
  g_autoptr(EverestTree) tree = everest_tree_new(
      network, (EverestTreeOptions){.watched = watched, .detailed = TRUE}, budget, error);
  if (!tree)
    return NULL;
  EverestLinkView *self = g_new0(EverestLinkView, 1);
  list_interactions(self, tree);
  make_model(self, tree);
  return self;
}
