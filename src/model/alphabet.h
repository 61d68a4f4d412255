/* Labels, and the immutable alphabet of a model.
 *
 * Ids follow the order in which tests are listed: by name, an input before an output of the same
 * name, δ last. τ is id 0 in every alphabet. So two alphabets always agree on order.
 *
 * Between models and in results a label is its `text`, and a trace is a list of texts
 * (base/string-list.h). */
#pragma once

#include "base/string-list.h"
#include "base/vec.h"

typedef guint32 EverestLabelId;

#define EVEREST_TAU ((EverestLabelId)0)
#define EVEREST_TAU_TEXT "τ"
#define EVEREST_DELTA_TEXT "δ"

typedef enum {
  EVEREST_MODEL_IOLTS,
  EVEREST_MODEL_LTS,
} EverestModelType;

typedef enum {
  EVEREST_LABEL_INTERNAL,
  EVEREST_LABEL_INPUT,
  EVEREST_LABEL_OUTPUT,
  EVEREST_LABEL_PLAIN, /* visible, in an LTS */
  EVEREST_LABEL_QUIESCENCE,
} EverestLabelKind;

typedef struct {
  EverestLabelKind kind;
  const char *name;     /* without a marker: "a" */
  const char *spelling; /* as the user's file has it: "a?" */
  const char *text;     /* as results show it: "?a", "!x", "δ", "τ"; in an LTS, the spelling */
} EverestLabel;

typedef struct {
  EverestModelType type;
  guint32 count;
  EverestLabel *labels;
  EverestLabelId delta;               /* the last id in an IOLTS; EVEREST_NONE in an LTS */
  GPtrArray *internal_spellings;      /* the labels that were read as τ */
  GPtrArray *unmatched_entries;       /* of a lone list of directions, or NULL */
  const struct EverestFormat *format; /* of the file that spelt the labels, or NULL */
  /* private */
  GStringChunk *strings;
  GHashTable *by_text;
  GPtrArray *unmatched_hidden_entries; /* of the internal and silent lists, or NULL */
  guint32 capacity;                    /* of `labels` if it is growable; otherwise 0 */
} EverestAlphabet;

/* Of each of `labels`, which may repeat and come in any order, takes `kind`, `name` and, unless it
 * is NULL, `spelling`. τ, and δ in an IOLTS, are always there. `ids`, unless NULL, receives the id
 * of each. */
EverestAlphabet *everest_alphabet_new(EverestModelType type, const EverestLabel *labels,
                                      gsize count, EverestLabelId *ids);
/* Both must be of one type. */
EverestAlphabet *everest_alphabet_union(const EverestAlphabet *a, const EverestAlphabet *b);
EverestAlphabet *everest_alphabet_ref(const EverestAlphabet *self);
void everest_alphabet_unref(EverestAlphabet *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(EverestAlphabet, everest_alphabet_unref)

/* An IOLTS alphabet for one thread, whose labels are in order of arrival, after τ and δ. */
EverestAlphabet *everest_alphabet_new_growable(void);
/* Appends the input or output `text` to such an alphabet. A text that repeats finds its first id.
 */
EverestLabelId everest_alphabet_append(EverestAlphabet *self, const char *text);

/* For an IOLTS alphabet that is not yet shared. */
void everest_alphabet_set_spelling(EverestAlphabet *self, EverestLabelId id, const char *spelling);

/* EVEREST_NONE when no label has this text. */
EverestLabelId everest_alphabet_find(const EverestAlphabet *self, const char *text);
gboolean everest_alphabet_includes(const EverestAlphabet *self, const EverestAlphabet *part);
/* For each id of `from`, its id in `to` or EVEREST_NONE. Free with g_free(). */
EverestLabelId *everest_alphabet_map(const EverestAlphabet *from, const EverestAlphabet *to);

/* The texts of all labels of one kind. */
GPtrArray *everest_alphabet_list(const EverestAlphabet *self, EverestLabelKind kind);
/* The texts of `ids`: a trace, or a set of labels. */
GPtrArray *everest_alphabet_spell(const EverestAlphabet *self, const EverestLabelId *ids,
                                  gsize count);

static inline const char *everest_alphabet_text(const EverestAlphabet *self, EverestLabelId id)
{
  return self->labels[id].text;
}

static inline gboolean everest_alphabet_is_input(const EverestAlphabet *self, EverestLabelId id)
{
  return self->labels[id].kind == EVEREST_LABEL_INPUT;
}

/* An output or δ. */
static inline gboolean everest_alphabet_is_observation(const EverestAlphabet *self,
                                                       EverestLabelId id)
{
  return self->labels[id].kind == EVEREST_LABEL_OUTPUT || id == self->delta;
}
