#include "automata/compose/connections.h"

#include "automata/compose/buffers.h"
#include "automata/compose/relabel.h"
#include "base/i18n.h"

/* Returns the model of component `index`, with the complement of each label that it blocks. */
static EverestLts *add_blocked_labels(const EverestNetwork *network, guint32 index)
{
  const EverestLts *model = network->components[index].model;
  g_autoptr(GStringChunk) strings = g_string_chunk_new(256);
  g_auto(EverestLabelVec) labels = {};
  everest_lts_list_labels(model, &labels);
  for (gsize i = 0; i < network->unmatched.len; i++) {
    const EverestUnmatched *unmatched = &network->unmatched.data[i];
    const EverestAlphabet *alphabet = network->components[unmatched->component].model->alphabet;
    if (unmatched->other == index && unmatched->is_blocked)
      everest_vec_push(&labels,
                       everest_label_make_complement(alphabet->labels[unmatched->label], strings));
  }
  return labels.len > model->alphabet->count ? everest_lts_relabel(model, &labels)
                                             : everest_lts_ref(model);
}

EverestNetwork *everest_network_connect(const GPtrArray *models,
                                        const EverestConnectionOptions *options,
                                        EverestBudget *budget, GError **error)
{
  g_autoptr(EverestNetwork) open =
      everest_network_new_with_gates(models, options->gates, options->locate, error);
  if (!open)
    return nullptr;
  g_autoptr(GPtrArray) closed = g_ptr_array_new_with_free_func((GDestroyNotify)everest_lts_unref);
  for (guint32 i = 0; i < open->component_count; i++) {
    if (!everest_budget_check(budget, error))
      return nullptr;
    g_ptr_array_add(closed, add_blocked_labels(open, i));
  }
  EverestNetwork *self = everest_network_new(closed, nullptr, error);
  if (self && options->buffers && *options->buffers) {
    g_autoptr(GPtrArray) buffered =
        everest_network_insert_buffers(self, options->buffers, budget, error);
    everest_network_free(self);
    self = buffered ? everest_network_new(buffered, nullptr, error) : nullptr;
  }
  if (!self)
    return nullptr;
  self->unmatched.len = 0;
  for (gsize i = 0; i < open->unmatched.len; i++) {
    EverestUnmatched unmatched = open->unmatched.data[i];
    unmatched.event = g_string_chunk_insert_const(self->strings, unmatched.event);
    unmatched.label = EVEREST_NONE;
    everest_vec_push(&self->unmatched, unmatched);
  }
  return self;
}

/* Returns the name of `label` in lower case, without spaces and most punctuation. */
static char *fold_name(const EverestLabel *label)
{
  char *name = g_utf8_casefold(label->name, -1), *end = name;
  for (const char *c = name; *c; c++)
    if (!strchr(" _()?!", *c) && (*c != '-' || g_ascii_isdigit(c[1])))
      *end++ = *c;
  *end = '\0';
  return name;
}

void everest_network_warn_of_near_misses(const EverestNetwork *self, GPtrArray *warnings)
{
  g_auto(EverestInterner) names = {};
  g_auto(EverestKeys) first_uses = {}; /* by folded name: a component and its label */
  everest_vec_reserve(&first_uses, 1);
  for (guint32 i = 0; i < self->component_count; i++) {
    const EverestComponent *component = &self->components[i];
    const EverestAlphabet *alphabet = component->model->alphabet;
    for (EverestLabelId id = EVEREST_TAU + 1; id < MIN(alphabet->count, alphabet->delta); id++) {
      if (component->port_of[id] != EVEREST_NONE)
        continue;
      const EverestLabel *label = &alphabet->labels[id];
      g_autofree char *name = fold_name(label);
      guint32 index = everest_interner_add_string(&names, name, strlen(name));
      if (index == first_uses.len)
        everest_vec_push(&first_uses, everest_key(i, id));
      const EverestComponent *first = &self->components[everest_key_high(first_uses.data[index])];
      const EverestLabel *other =
          &first->model->alphabet->labels[everest_key_low(first_uses.data[index])];
      if (first != component && !g_str_equal(other->name, label->name) &&
          (other->kind != label->kind || label->kind == EVEREST_LABEL_PLAIN))
        everest_strings_add(warnings,
                            _("“%s” of %s nearly matches “%s” of %s; both stay visible, because "
                              "only equal names synchronise"),
                            other->text, first->name, label->text, component->name);
    }
  }
}
