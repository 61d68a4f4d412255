/* A list of labels as a user types it: entries between commas, each a label, a gate or a `*`
 * pattern. An entry in double quotes, with its own quotes doubled, is one exact spelling. */
#pragma once

#include "base/budget.h"
#include "model/alphabet.h"

typedef struct EverestLabelList EverestLabelList;

/* Ever closer fits. */
typedef enum {
  EVEREST_MATCH_NONE,
  EVEREST_MATCH_PATTERN,
  EVEREST_MATCH_GATE,
  EVEREST_MATCH_NAME,
  EVEREST_MATCH_SPELLING,
} EverestMatch;

/* `text` may be NULL, which is the empty list. An error blames `field`. */
EverestLabelList *everest_label_list_parse(const char *text, gboolean any_case, const char *field,
                                           GError **error);
void everest_label_list_free(EverestLabelList *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(EverestLabelList, everest_label_list_free)

/* Adds the expressions of a TGV .io file to the two lists, for a model that has `labels`. Those
 * that match none of them are also added to `unmatched`. An error blames "io". */
gboolean everest_label_lists_read_io(const char *path, const EverestLabel *labels, gsize count,
                                     EverestLabelList *inputs, EverestLabelList *outputs,
                                     GPtrArray *unmatched, EverestBudget *budget, GError **error);

gboolean everest_label_list_is_empty(const EverestLabelList *self);
/* `name` is `spelling` without its marker. A multi-action matches if all its actions do. */
EverestMatch everest_label_list_match(const EverestLabelList *self, const char *spelling,
                                      const char *name);

bool everest_label_list_matches_any(const EverestLabelList *self, const EverestLabel *labels,
                                    gsize count);
/* Removes those of `entries` that match one of `labels`. */
void everest_label_entries_remove_matching(GPtrArray *entries, const EverestLabel *labels,
                                           gsize count);

/* The entries that match none of `labels`. */
GPtrArray *everest_label_list_unmatched(const EverestLabelList *self, const EverestLabel *labels,
                                        gsize count);

/* Removes the hidden `entries` that need not match: names of τ, which are listed in case a file has
 * them, and exact spellings, which the window lists for all its files at once. */
void everest_label_list_drop_optional_entries(GPtrArray *entries);

/* Appends an entry that matches this spelling and no other. */
void everest_label_list_append_exact(GString *list, const char *spelling);
