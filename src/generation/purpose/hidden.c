#include "generation/purpose/hidden.h"

#include "base/file.h"
#include "base/i18n.h"
#include "parser/load.h"

typedef struct {
  EverestSource *unhidden;
  const EverestAlphabet *alphabet; /* of the product */
  EverestAim *aim;
  EverestLabelId *visible_ids, *aim_ids; /* by label of `unhidden` */
  EverestKeyTable pairs;                 /* a state of `unhidden` and one of the purpose */
  EverestIds *purpose_states;
} HiddenProduct;

EverestAlphabet *everest_alphabet_reveal_hidden(const EverestAlphabet *alphabet)
{
  g_autoptr(GArray) labels = g_array_new(false, false, sizeof(EverestLabel));
  g_array_append_vals(labels, alphabet->labels, alphabet->count);
  for (guint i = 0; i < alphabet->internal_spellings->len; i++) {
    const char *spelling = alphabet->internal_spellings->pdata[i];
    EverestLabel label = {.kind = EVEREST_LABEL_PLAIN,
                          .name = spelling + (*spelling == '?' || *spelling == '!'),
                          .spelling = spelling};
    if (!everest_label_is_tau(spelling) && !g_str_equal(spelling, "i"))
      g_array_append_val(labels, label);
  }
  return labels->len > alphabet->count
             ? everest_alphabet_new(alphabet->type, (void *)labels->data, labels->len, nullptr)
             : nullptr;
}

/* ACCEPT and REFUSE are final for the purpose, while the specification goes on. */
static EverestStateId step_purpose(HiddenProduct *self, EverestStateId state, EverestLabelId label)
{
  guint32 distance = self->aim->distance[state];
  return label == EVEREST_TAU || distance == 0 || distance == EVEREST_NONE
             ? state
             : everest_aim_steps(self->aim, state)[label].target;
}

static EverestStateId add_state(HiddenProduct *self, EverestStateId state, EverestStateId purpose)
{
  EverestStateId id = everest_key_table_add(&self->pairs, everest_key(state, purpose));
  if (id == self->purpose_states->len)
    everest_vec_push(self->purpose_states, purpose);
  return id;
}

static gboolean add_successors(gpointer data, EverestStateId id, EverestEdgeVec *edges,
                               EverestBudget *budget, GError **error)
{
  HiddenProduct *self = data;
  EverestStateId state = everest_key_high(self->pairs.keys.data[id]);
  EverestStateId purpose = self->purpose_states->data[id];
  EverestEdges own_edges;
  if (!everest_source_edges(self->unhidden, state, &own_edges, budget, error))
    return false;
  bool needs_delta = true;
  EVEREST_FOR_EDGES(edge, own_edges) {
    EverestLabelId label = self->visible_ids[edge->label];
    needs_delta &= everest_alphabet_is_input(self->alphabet, label);
    EverestStateId next = step_purpose(self, purpose, self->aim_ids[edge->label]);
    everest_vec_push(edges, everest_edge(label, add_state(self, edge->target, next)));
  }
  if (needs_delta) {
    EverestStateId next = step_purpose(self, purpose, self->aim->alphabet->delta);
    everest_vec_push(edges, everest_edge(self->alphabet->delta, add_state(self, state, next)));
  }
  return true;
}

static void hidden_product_free(gpointer data)
{
  HiddenProduct *self = data;
  everest_source_free(self->unhidden);
  everest_key_table_clear(&self->pairs);
  g_free(self->visible_ids);
  g_free(self->aim_ids);
  g_free(self);
}

/* The label of `alphabet` that the file spells so; τ if it was hidden; or EVEREST_NONE. */
static EverestLabelId find_spelling(const EverestAlphabet *alphabet, GHashTable *ids,
                                    const char *spelling)
{
  EverestLabelId id = GPOINTER_TO_UINT(g_hash_table_lookup(ids, spelling)) - 1;
  if (id == EVEREST_NONE)
    id = everest_alphabet_find(alphabet, spelling);
  return id == EVEREST_NONE && everest_label_is_delta(spelling) ? alphabet->delta : id;
}

static bool map_labels(HiddenProduct *self, const char *path, GError **error)
{
  const EverestAlphabet *spellings = self->unhidden->alphabet;
  g_autoptr(GHashTable) ids = g_hash_table_new(g_str_hash, g_str_equal);
  for (EverestLabelId id = 0; id < self->alphabet->count; id++)
    g_hash_table_insert(ids, (char *)self->alphabet->labels[id].spelling, GUINT_TO_POINTER(id + 1));
  for (guint i = 0; i < self->alphabet->internal_spellings->len; i++)
    g_hash_table_insert(ids, self->alphabet->internal_spellings->pdata[i],
                        GUINT_TO_POINTER(EVEREST_TAU + 1));
  for (EverestLabelId id = EVEREST_TAU + 1; id < spellings->count; id++) {
    const char *spelling = spellings->labels[id].spelling;
    EverestLabelId visible = self->visible_ids[id] = find_spelling(self->alphabet, ids, spelling);
    if (visible == EVEREST_NONE)
      return everest_error_at(error, (EverestPlace){.file = path},
                              _("a purpose that names hidden actions cannot follow “%s”; hide all "
                                "of this label, or none of it"),
                              spelling);
    EverestLabelId aim_id = everest_alphabet_find(
        self->aim->alphabet,
        visible == EVEREST_TAU ? spelling : everest_alphabet_text(self->alphabet, visible));
    self->aim_ids[id] = aim_id == EVEREST_NONE ? EVEREST_TAU : aim_id;
  }
  return true;
}

EverestSource *everest_hidden_product_new(const EverestSource *specification, EverestAim *aim,
                                          EverestIds *purpose_states, EverestBudget *budget,
                                          GError **error)
{
  static const EverestSourceClass CLASS = {.successors = add_successors,
                                           .free = hidden_product_free};
  const char *path = specification->path;
  if (!path || !everest_file_test(path, G_FILE_TEST_IS_REGULAR)) {
    everest_error_at(error, (EverestPlace){.file = aim->purpose->path},
                     _("this purpose names hidden actions, so the specification must be one "
                       "regular file"));
    return nullptr;
  }
  EverestSource *unhidden = everest_model_open_unhidden(path, budget, error);
  if (!unhidden)
    return nullptr;
  HiddenProduct *self = g_new(HiddenProduct, 1);
  *self = (HiddenProduct){.unhidden = unhidden,
                          .alphabet = specification->alphabet,
                          .aim = aim,
                          .visible_ids = g_new0(EverestLabelId, unhidden->alphabet->count),
                          .aim_ids = g_new0(EverestLabelId, unhidden->alphabet->count),
                          .purpose_states = purpose_states};
  add_state(self, unhidden->initial, 0);
  g_autoptr(EverestSource) product = everest_source_new(&CLASS, self, self->alphabet);
  return map_labels(self, path, error) ? g_steal_pointer(&product) : nullptr;
}
