#include "model/joined-outputs.h"

#include "model/builder.h"

/* The length of the word at `cursor` in `text` if it consists of ampersands; otherwise 0. */
static gsize count_ampersands(const char *text, const char *cursor)
{
  gsize count = cursor == text || cursor[-1] == ' ' ? strspn(cursor, "&") : 0;
  return !cursor[count] || cursor[count] == ' ' ? count : 0;
}

void everest_joined_output_append(GString *joined, const char *name)
{
  if (joined->len)
    g_string_append(joined, EVEREST_OUTPUT_SEPARATOR);
  for (const char *cursor = name; *cursor; cursor++) {
    if (*cursor == '&' && count_ampersands(name, cursor))
      g_string_append_c(joined, '&');
    g_string_append_c(joined, *cursor);
  }
}

GStrv everest_joined_output_split(const char *joined)
{
  GStrv names = g_strsplit(joined, EVEREST_OUTPUT_SEPARATOR, -1);
  for (GStrv name = names; *name; name++) {
    GString *unescaped = g_string_new(nullptr);
    for (const char *cursor = *name; *cursor; cursor++)
      if (count_ampersands(*name, cursor) < 2)
        g_string_append_c(unescaped, *cursor);
    g_free(*name);
    *name = g_string_free(unescaped, false);
  }
  return names;
}

typedef struct {
  EverestBuilder builder;
  GArray *labels; /* EverestLabel; the builder's label ids index it */
  GStringChunk *strings;
} Expansion;

/* Returns the end of the labels of `joined`, which it appends. */
static guint32 add_labels(Expansion *self, const char *joined)
{
  g_auto(GStrv) names = everest_joined_output_split(joined);
  for (GStrv name = names; *name; name++) {
    EverestLabel label = {.kind = EVEREST_LABEL_OUTPUT,
                          .name = g_string_chunk_insert(self->strings, *name)};
    if (**name)
      g_array_append_val(self->labels, label);
  }
  return self->labels->len;
}

/* Adds a path from `source` to `target` with the labels from `first` up to `end`. */
static void add_path(Expansion *self, EverestStateId source, guint32 first, guint32 end,
                     EverestStateId target)
{
  for (guint32 label = first; label + 1 < end; label++) {
    g_autofree char *name =
        g_strconcat(everest_interner_string(&self->builder.names, source), "!",
                    g_array_index(self->labels, EverestLabel, label).name, nullptr);
    EverestStateId next = everest_builder_fresh_state(&self->builder, name);
    everest_builder_mark_transient(&self->builder, next);
    everest_builder_add(&self->builder, source, label, next);
    source = next;
  }
  everest_builder_add(&self->builder, source, first < end ? end - 1 : EVEREST_TAU, target);
}

/* With `other`, only a joined output that it lacks is split. */
static bool needs_split(const EverestLts *lts, const EverestLabel *label, const EverestLts *other)
{
  if (label->kind != EVEREST_LABEL_OUTPUT)
    return false;
  return other ? strstr(label->name, EVEREST_OUTPUT_SEPARATOR) &&
                     everest_alphabet_find(other->alphabet, label->text) == EVEREST_NONE
               : lts->learned.has_joined_outputs;
}

static EverestLts *expand_outputs(const EverestLts *lts, const EverestLts *other)
{
  const EverestAlphabet *alphabet = lts->alphabet;
  g_autoptr(GArray) labels = g_array_new(false, false, sizeof(EverestLabel));
  g_autoptr(GStringChunk) strings = g_string_chunk_new(256);
  Expansion self = {.labels = labels, .strings = strings};
  g_autofree guint32 *first = g_new0(guint32, alphabet->count + 1);
  for (EverestLabelId id = 0; id < alphabet->count; id++) {
    if (needs_split(lts, &alphabet->labels[id], other))
      add_labels(&self, alphabet->labels[id].name);
    else
      g_array_append_val(labels, alphabet->labels[id]);
    first[id + 1] = labels->len;
  }
  for (EverestStateId state = 0; state < lts->state_count; state++) {
    g_autofree char *name = everest_lts_state_name(lts, state);
    everest_builder_fresh_state(&self.builder, name);
    if (everest_lts_is_transient(lts, state))
      everest_builder_mark_transient(&self.builder, state);
  }
  for (EverestStateId state = 0; state < lts->state_count; state++)
    EVEREST_FOR_EDGES(edge, everest_lts_edges(lts, state))
      add_path(&self, state, first[edge->label], first[edge->label + 1], edge->target);
  EverestStateId initial = lts->initial;
  if (lts->learned.greeting) {
    initial = everest_builder_fresh_state(&self.builder, "start");
    add_path(&self, initial, first[alphabet->count], add_labels(&self, lts->learned.greeting),
             lts->initial);
  }
  g_autofree EverestLabelId *ids = g_new(EverestLabelId, labels->len);
  g_autoptr(EverestAlphabet) expanded_alphabet =
      everest_alphabet_new(alphabet->type, (void *)labels->data, labels->len, ids);
  EverestLts *expanded = everest_builder_finish(&self.builder, expanded_alphabet, ids, initial);
  everest_builder_clear(&self.builder);
  expanded->path = g_strdup(lts->path);
  expanded->learned.is_hypothesis = lts->learned.is_hypothesis;
  expanded->learned.max_states = lts->learned.max_states;
  everest_strings_extend(expanded->notes, lts->notes);
  return expanded;
}

EverestLts *everest_lts_expand_learned(const EverestLts *self)
{
  return self->alphabet->type == EVEREST_MODEL_IOLTS &&
                 (self->learned.has_joined_outputs || self->learned.greeting)
             ? expand_outputs(self, nullptr)
             : everest_lts_ref(self);
}

EverestLts *everest_lts_split_outputs(const EverestLts *self, const EverestLts *other)
{
  for (EverestLabelId id = 0; self->mealy && !other->mealy && id < self->alphabet->count; id++)
    if (needs_split(self, &self->alphabet->labels[id], other))
      return expand_outputs(self, other);
  return everest_lts_ref(self);
}
