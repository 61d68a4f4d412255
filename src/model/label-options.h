/* How the labels in a user's file get their meaning. */
#pragma once

#include "base/budget.h"
#include "base/intern.h"
#include "model/alphabet.h"

/* {0} is the default: an IOLTS whose labels carry their own direction. Lists are as the user typed
 * them; NULL means "not given". */
typedef struct {
  EverestModelType type;
  gboolean type_from_labels; /* where either type serves: an LTS if no label has a direction */
  gboolean any_case;         /* lists match in any case; a notation that ignores case sets it */
  char *inputs;
  char *outputs;
  char *internal;
  char *silent;
  char *io_file;
} EverestLabelOptions;

EverestLabelOptions everest_label_options_copy(const EverestLabelOptions *self);
void everest_label_options_clear(EverestLabelOptions *self);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(EverestLabelOptions, everest_label_options_clear)

/* `self`, with `saved` in place of what it does not give. The strings are borrowed. */
EverestLabelOptions everest_label_options_or(const EverestLabelOptions *self,
                                             const EverestLabelOptions *saved);

/* Whether some list or file gives directions. */
gboolean everest_label_options_give_directions(const EverestLabelOptions *self);
/* Whether it is one of the spellings of δ. */
gboolean everest_label_is_delta(const char *spelling);

gboolean everest_label_is_tau(const char *spelling);
/* Whether it means "no output" as the output of a Mealy or Moore machine. */
gboolean everest_label_is_silence(const char *spelling);
/* Whether it ends in Lattest's _i or _o. */
gboolean everest_label_has_direction_suffix(const char *spelling);
/* Whether there are visible labels, and all have such a suffix. `spellings` is by id. */
gboolean everest_labels_have_direction_suffixes(const EverestAlphabet *alphabet,
                                                const GPtrArray *spellings);

/* Whether a spelling says what it is with no options: by a marker, or as τ or δ. */
gboolean everest_label_explains_itself(const char *spelling);

/* The alphabet of the file `path`, whose labels are `spellings`; `ids` receives the id of each. */
EverestAlphabet *everest_label_options_apply(const EverestLabelOptions *self, const char *path,
                                             const char *const *spellings, gsize count,
                                             EverestLabelId *ids, EverestBudget *budget,
                                             GError **error);
/* The same for a table of spellings. Free `*ids` with g_free(). */
EverestAlphabet *everest_label_options_apply_interned(const EverestLabelOptions *self,
                                                      const char *path,
                                                      const EverestInterner *spellings,
                                                      EverestLabelId **ids, EverestBudget *budget,
                                                      GError **error);

/* What each of `spellings` means in an IOLTS, with EVEREST_LABEL_PLAIN for one that has no
 * direction; in an LTS, only whether it is internal. The names are kept in `strings`. Free the
 * array with g_free(). */
EverestLabel *everest_label_options_classify(const EverestLabelOptions *self,
                                             const char *const *spellings, gsize count,
                                             GStringChunk *strings, EverestBudget *budget,
                                             GError **error);

/* Each label of `alphabet`, by id, as a file must spell it to mean the same with default options:
 * as the user spelt it where that does. τ is written as `internal`. */
GPtrArray *everest_labels_for_writing(const EverestAlphabet *alphabet, const char *internal);
