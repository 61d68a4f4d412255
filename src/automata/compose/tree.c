#include "automata/compose/tree.h"

#include "automata/compose/join.h"
#include "automata/compose/marks.h"
#include "automata/reduce.h"
#include "base/i18n.h"
#include "model/builder.h"

/* A join may spend on the sample this share of the most states that it could have. */
constexpr int SAMPLE_DIVISOR = 8;

void everest_tree_free(EverestTree *self)
{
  for (guint32 i = 0; i < self->part_count; i++) {
    EverestPart *part = &self->parts[i];
    g_free(part->inside);
    g_clear_pointer(&part->product, everest_lts_unref);
    everest_key_table_clear(&part->pairs);
    g_free(part->block_of);
    g_clear_pointer(&part->reduced, everest_lts_unref);
    g_free(part->image);
    everest_key_table_clear(&part->mark_pairs);
    everest_vec_clear(&part->mark_of);
    g_free(part->has_open_port);
    g_free(part->left_index);
    g_free(part->right_index);
  }
  g_free(self->parts);
  g_free(self->met);
  everest_vec_clear(&self->edge_indices);
  everest_codes_clear(&self->codes);
  everest_sample_clear(&self->sample);
  g_free(self);
}

static EverestPart *new_part(EverestTree *self, guint32 left, guint32 right)
{
  EverestPart *part = &self->parts[self->part_count++];
  *part = (EverestPart){
      .left = left, .right = right, .inside = g_new0(guint8, self->network->component_count)};
  return part;
}

static gboolean reduce_part(EverestTree *self, EverestPart *part, EverestBudget *budget,
                            GError **error)
{
  self->largest_states = MAX(self->largest_states, part->product->state_count);
  part->reduced =
      everest_lts_reduce(part->product, EVEREST_REDUCE_DIVERGENCE, &part->block_of, budget, error);
  if (!self->options.marking)
    g_clear_pointer(&part->product, everest_lts_unref);
  return part->reduced != NULL;
}

static EverestLabelId leaf_code(EverestTree *self, const EverestComponent *component,
                                EverestStateId state, EverestEdge edge)
{
  guint32 port = component->port_of[edge.label];
  if (port == EVEREST_NONE)
    return component->visible_as[edge.label];
  guint32 entry[] = {EVEREST_CODE_PORT, port, state, edge.target};
  gboolean detailed = self->options.detailed && self->options.watched[port];
  return everest_codes_add(&self->codes, entry, detailed ? 4 : 2);
}

static gboolean add_leaf(EverestTree *self, guint32 index, EverestBudget *budget, GError **error)
{
  const EverestComponent *component = &self->network->components[index];
  const EverestLts *model = component->model;
  g_autofree guint8 *waits =
      self->options.marking ? everest_component_waits(self->network, index) : NULL;
  g_auto(EverestBuilder) builder = {.state_count = model->state_count};
  for (EverestStateId state = 0; state < model->state_count; state++) {
    if (!everest_budget_tick(budget, state, error))
      return FALSE;
    EVEREST_FOR_EDGES(edge, everest_lts_edges(model, state))
      if (edge->label != model->alphabet->delta)
        everest_builder_add(&builder, state, leaf_code(self, component, state, *edge),
                            edge->target);
    if (waits && waits[state] != EVEREST_WAIT_FREE)
      everest_builder_add(&builder, state,
                          everest_mark_new(&self->codes, index, state, waits[state]), state);
  }
  EverestPart *part = new_part(self, EVEREST_NONE, EVEREST_NONE);
  part->inside[index] = TRUE;
  part->product =
      everest_builder_finish(&builder, everest_codes_alphabet(&self->codes), NULL, model->initial);
  return reduce_part(self, part, budget, error);
}

static double state_count(const EverestTree *self, guint32 part)
{
  return self->parts[part].reduced->state_count;
}

/* When nothing is linked any more. */
static guint64 smallest_pair(const EverestTree *self, const guint32 *part_of)
{
  guint32 best[] = {EVEREST_NONE, EVEREST_NONE};
  for (guint32 side = 0; side < 2; side++)
    for (guint32 i = 0; i < self->network->component_count; i++)
      if (part_of[i] != best[0] && (best[side] == EVEREST_NONE ||
                                    state_count(self, part_of[i]) < state_count(self, best[side])))
        best[side] = part_of[i];
  return everest_key(best[0], best[1]);
}

/* Of the linked pairs of parts, the one that is smallest and leaves the fewest ports open: what is
 * hidden can be reduced away, and what is open lets the product do more than the whole ever will.
 */
static guint64 choose_pair(const EverestTree *self, const guint32 *part_of)
{
  const EverestNetwork *network = self->network;
  g_auto(EverestKeyTable) pairs = {0};
  g_auto(EverestIds) shared = {0};
  g_autofree guint32 *open = g_new0(guint32, self->part_count);
  for (guint32 port = 0; port < network->ports.len; port++) {
    guint32 own = part_of[network->ports.data[port].component];
    guint32 other = part_of[everest_network_partner(network, port)];
    open[own] += own != other;
    if (own >= other)
      continue;
    guint32 pair = everest_key_table_add(&pairs, everest_key(own, other));
    everest_ids_extend(&shared, pair + 1, 0);
    shared.data[pair]++;
  }
  guint64 best = smallest_pair(self, part_of);
  double least = G_MAXDOUBLE;
  for (gsize i = 0; i < shared.len; i++) {
    guint32 a = everest_key_high(pairs.keys.data[i]), b = everest_key_low(pairs.keys.data[i]);
    double left_open = open[a] + open[b] - 2 * shared.data[i];
    double cost = state_count(self, a) * state_count(self, b) * (left_open + 1) / shared.data[i];
    if (cost < least) {
      least = cost;
      best = pairs.keys.data[i];
    }
  }
  return best;
}

static guint64 sampled_pair(const EverestTree *self, const EverestPart *part, guint32 tuple)
{
  return everest_key(self->parts[part->left].image[tuple], self->parts[part->right].image[tuple]);
}

static void project_sample(EverestTree *self, guint32 index)
{
  EverestPart *part = &self->parts[index];
  guint32 count = everest_interner_count(&self->sample.tuples);
  part->image = everest_new(EverestStateId, count);
  for (guint32 tuple = 0; tuple < count; tuple++)
    part->image[tuple] =
        part->block_of[part->left == EVEREST_NONE
                           ? everest_interner_ids(&self->sample.tuples, tuple).data[index]
                           : everest_key_table_find(&part->pairs, sampled_pair(self, part, tuple))];
}

/* A part on its own may do far more than it does in the whole: an arc of a token ring takes any
 * number of tokens. Where the flat product is small, it says which pairs matter. */
static void list_allowed(EverestTree *self, const EverestPart *part, EverestKeyTable *allowed)
{
  for (guint32 i = 0; &self->parts[i] != part; i++)
    if (!self->parts[i].image)
      project_sample(self, i);
  for (guint32 tuple = 0; tuple < everest_interner_count(&self->sample.tuples); tuple++)
    everest_key_table_add(allowed, sampled_pair(self, part, tuple));
}

static gboolean add_join(EverestTree *self, guint32 *part_of, EverestBudget *budget, GError **error)
{
  guint64 pair = choose_pair(self, part_of);
  EverestPart *part = new_part(self, everest_key_high(pair), everest_key_low(pair));
  for (guint32 i = 0; i < self->network->component_count; i++) {
    part->inside[i] = part_of[i] == part->left || part_of[i] == part->right;
    if (part->inside[i])
      part_of[i] = self->part_count - 1;
  }
  everest_budget_begin(budget, N_("composing"), 0);
  double most = state_count(self, part->left) * state_count(self, part->right);
  if (!everest_sample_grow(&self->sample, (guint64)(most / SAMPLE_DIVISOR), budget, error))
    return FALSE;
  g_auto(EverestKeyTable) allowed = {0};
  if (everest_sample_is_whole(&self->sample))
    list_allowed(self, part, &allowed);
  return everest_join(self, part, allowed.keys.len ? &allowed : NULL, budget, error) &&
         reduce_part(self, part, budget, error);
}

EverestTree *everest_tree_new(const EverestNetwork *network, EverestTreeOptions options,
                              EverestBudget *budget, GError **error)
{
  guint32 count = network->component_count;
  g_autoptr(EverestTree) self = g_new0(EverestTree, 1);
  self->network = self->codes.network = network;
  self->options = options;
  self->parts = g_new(EverestPart, 2 * (gsize)count);
  self->met = g_new0(guint8, network->ports.len);
  everest_sample_init(&self->sample, network);
  g_autofree guint32 *part_of = g_new0(guint32, count);
  for (guint32 i = 0; i < count; i++) {
    part_of[i] = i;
    if (!add_leaf(self, i, budget, error))
      return NULL;
  }
  for (guint32 i = 1; i < count; i++)
    if (!add_join(self, part_of, budget, error))
      return NULL;
  return g_steal_pointer(&self);
}

EverestLts *everest_tree_relabel(const EverestTree *self, const EverestAlphabet *alphabet,
                                 const EverestLabelId *label_of)
{
  const EverestLts *root = everest_tree_root(self)->reduced;
  g_auto(EverestBuilder) builder = {.state_count = root->state_count};
  for (EverestStateId state = 0; state < root->state_count; state++)
    EVEREST_FOR_EDGES(edge, everest_lts_edges(root, state))
      if (label_of[edge->label] != EVEREST_NONE)
        everest_builder_add(&builder, state, label_of[edge->label], edge->target);
  return everest_builder_finish(&builder, alphabet, NULL, root->initial);
}
