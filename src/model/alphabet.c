#include "model/alphabet.h"

#include "model/multi-action.h"

#include <string.h>

static int rank_of(const EverestLabel *label)
{
  return (label->kind != EVEREST_LABEL_INTERNAL) + (label->kind == EVEREST_LABEL_QUIESCENCE);
}

/* Compares two keys whose low halves are indices into `labels`. */
static int compare_labels(gconstpointer first, gconstpointer second, gpointer labels)
{
  const EverestLabel *a = (EverestLabel *)labels + everest_key_low(*(const guint64 *)first);
  const EverestLabel *b = (EverestLabel *)labels + everest_key_low(*(const guint64 *)second);
  int order = rank_of(a) - rank_of(b);
  if (!order)
    order = strcmp(a->name, b->name);
  /* "?" sorts after "!", and an input comes first. */
  return order ? order : strcmp(b->text, a->text);
}

/* Four bytes of the name from `offset` on, padded with zeros; τ is lowest and δ highest. */
static guint32 get_name_digits(const EverestLabel *label, gsize offset)
{
  if (rank_of(label) != 1)
    return rank_of(label) ? G_MAXUINT32 : 0;
  const char *at = label->name + offset;
  guint32 digits = 0;
  for (int i = 0; i < 4; i++, at += *at != '\0')
    digits = digits << 8 | (guchar)*at;
  return digits;
}

/* A stable radix sort by compare_labels() of `keys`, whose names share their first `offset` bytes.
 */
static void sort_labels(EverestLabel *labels, guint64 *keys, gsize count, gsize offset)
{
  constexpr gsize MAX_OFFSET = 64;
  for (gsize i = 0; i < count; i++) {
    guint32 index = everest_key_low(keys[i]);
    keys[i] = everest_key(get_name_digits(&labels[index], offset), index);
  }
  everest_sort_keys(keys, count);
  for (gsize start = 0, end = 0; start < count; start = end) {
    guint32 digits = everest_key_high(keys[start]);
    while (end < count && everest_key_high(keys[end]) == digits)
      end++;
    if (end - start > 1 && digits & 0xff && offset < MAX_OFFSET)
      sort_labels(labels, keys + start, end - start, offset + 4);
    else if (end - start > 1)
      g_qsort_with_data(keys + start, (int)(end - start), sizeof *keys, compare_labels, labels);
  }
}

/* A copy whose strings the alphabet owns, with its text filled in. */
static EverestLabel completed(EverestAlphabet *self, const EverestLabel *label)
{
  if (label->kind == EVEREST_LABEL_INTERNAL)
    return (EverestLabel){label->kind, EVEREST_TAU_TEXT, "tau", EVEREST_TAU_TEXT};
  if (label->kind == EVEREST_LABEL_QUIESCENCE)
    return (EverestLabel){label->kind, EVEREST_DELTA_TEXT, "delta", EVEREST_DELTA_TEXT};

  if (label->kind != EVEREST_LABEL_PLAIN && label->spelling &&
      *label->spelling == (label->kind == EVEREST_LABEL_INPUT ? '?' : '!') &&
      !strcmp(label->spelling + 1, label->name)) {
    const char *spelling = g_string_chunk_insert(self->strings, label->spelling);
    return (EverestLabel){label->kind, spelling + 1, spelling, spelling};
  }
  g_autofree char *text =
      label->kind == EVEREST_LABEL_PLAIN
          ? everest_multi_action_normalise(label->spelling ? label->spelling : label->name)
          : g_strconcat(label->kind == EVEREST_LABEL_INPUT ? "?" : "!", label->name, NULL);
  return (EverestLabel){
      .kind = label->kind,
      .name = g_string_chunk_insert(self->strings, label->name),
      .spelling = g_string_chunk_insert(self->strings, label->spelling ? label->spelling : text),
      .text = g_string_chunk_insert(self->strings, text),
  };
}

EverestAlphabet *everest_alphabet_new(EverestModelType type, const EverestLabel *labels,
                                      gsize count, EverestLabelId *ids)
{
  EverestAlphabet *self = g_atomic_rc_box_new0(EverestAlphabet);
  self->type = type;
  self->strings = g_string_chunk_new(256 + count);
  self->by_text = g_hash_table_new(g_str_hash, g_str_equal);
  self->internal_spellings = everest_strings_new();

  g_autofree EverestLabel *unsorted = everest_new(EverestLabel, count + 2);
  gsize total = 0;
  for (; total < count; total++) {
    const EverestLabel *label = &labels[total];
    unsorted[total] = completed(self, label);
    if (label->kind == EVEREST_LABEL_INTERNAL && label->spelling)
      g_ptr_array_add(self->internal_spellings, g_strdup(label->spelling));
  }
  unsorted[total++] = completed(self, &(EverestLabel){.kind = EVEREST_LABEL_INTERNAL});
  if (type == EVEREST_MODEL_IOLTS)
    unsorted[total++] = completed(self, &(EverestLabel){.kind = EVEREST_LABEL_QUIESCENCE});

  g_autofree guint64 *keys = everest_new(guint64, total);
  for (gsize i = 0; i < total; i++)
    keys[i] = i;
  sort_labels(unsorted, keys, total, 0);
  self->labels = everest_new(EverestLabel, total);
  for (gsize i = 0; i < total; i++) {
    guint32 index = everest_key_low(keys[i]);
    EverestLabelId id = everest_alphabet_find(self, unsorted[index].text);
    if (id == EVEREST_NONE) {
      id = self->count++;
      self->labels[id] = unsorted[index];
      g_hash_table_insert(self->by_text, (gpointer)unsorted[index].text, GUINT_TO_POINTER(id + 1));
    }
    if (ids && index < count)
      ids[index] = id;
  }
  self->delta = type == EVEREST_MODEL_IOLTS ? self->count - 1 : EVEREST_NONE;
  return self;
}

EverestAlphabet *everest_alphabet_new_growable(void)
{
  EverestAlphabet *self = everest_alphabet_new(EVEREST_MODEL_IOLTS, nullptr, 0, nullptr);
  self->capacity = self->count;
  return self;
}

EverestLabelId everest_alphabet_append(EverestAlphabet *self, const char *text)
{
  if (self->count == self->capacity) {
    self->capacity *= 2;
    self->labels = g_renew(EverestLabel, self->labels, self->capacity);
  }
  char *copy = g_string_chunk_insert(self->strings, text);
  self->labels[self->count++] = (EverestLabel){
      *text == '?' ? EVEREST_LABEL_INPUT : EVEREST_LABEL_OUTPUT, copy + 1, copy, copy};
  if (!g_hash_table_contains(self->by_text, copy))
    g_hash_table_insert(self->by_text, copy, GUINT_TO_POINTER(self->count));
  return self->count - 1;
}

EverestAlphabet *everest_alphabet_union(const EverestAlphabet *a, const EverestAlphabet *b)
{
  g_autoptr(GArray) both = g_array_new(FALSE, FALSE, sizeof(EverestLabel));
  g_array_append_vals(both, a->labels + 1, a->count - 1);
  g_array_append_vals(both, b->labels + 1, b->count - 1);
  return everest_alphabet_new(a->type, (const void *)both->data, both->len, NULL);
}

EverestAlphabet *everest_alphabet_ref(const EverestAlphabet *self)
{
  return g_atomic_rc_box_acquire((EverestAlphabet *)self);
}

static void clear(gpointer data)
{
  EverestAlphabet *self = data;
  g_free(self->labels);
  g_ptr_array_unref(self->internal_spellings);
  g_clear_pointer(&self->unmatched_entries, g_ptr_array_unref);
  g_clear_pointer(&self->unmatched_hidden_entries, g_ptr_array_unref);
  g_hash_table_unref(self->by_text);
  g_string_chunk_free(self->strings);
}

void everest_alphabet_unref(EverestAlphabet *self)
{
  g_atomic_rc_box_release_full(self, clear);
}

void everest_alphabet_set_spelling(EverestAlphabet *self, EverestLabelId id, const char *spelling)
{
  self->labels[id].spelling = g_string_chunk_insert(self->strings, spelling);
}

EverestLabelId everest_alphabet_find(const EverestAlphabet *self, const char *text)
{
  return GPOINTER_TO_UINT(g_hash_table_lookup(self->by_text, text)) - 1;
}

gboolean everest_alphabet_includes(const EverestAlphabet *self, const EverestAlphabet *part)
{
  for (EverestLabelId label = 0; label < part->count; label++)
    if (everest_alphabet_find(self, everest_alphabet_text(part, label)) == EVEREST_NONE)
      return FALSE;
  return TRUE;
}

EverestLabelId *everest_alphabet_map(const EverestAlphabet *from, const EverestAlphabet *to)
{
  EverestLabelId *map = everest_new(EverestLabelId, from->count);
  for (EverestLabelId id = 0; id < from->count; id++)
    map[id] = everest_alphabet_find(to, from->labels[id].text);
  return map;
}

GPtrArray *everest_alphabet_list(const EverestAlphabet *self, EverestLabelKind kind)
{
  GPtrArray *texts = everest_strings_new();
  for (EverestLabelId id = 0; id < self->count; id++)
    if (self->labels[id].kind == kind)
      g_ptr_array_add(texts, g_strdup(self->labels[id].text));
  return texts;
}

GPtrArray *everest_alphabet_spell(const EverestAlphabet *self, const EverestLabelId *ids,
                                  gsize count)
{
  GPtrArray *texts = everest_strings_new();
  for (gsize i = 0; i < count; i++)
    g_ptr_array_add(texts, g_strdup(self->labels[ids[i]].text));
  return texts;
}
