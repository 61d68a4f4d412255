/* Abbreviates a set of names so that distinct names stay distinct. */
#pragma once

#include "base/intern.h"

/* In characters. */
typedef struct {
  guint verbatim_length; /* a name that is no longer stays as it is */
  guint word_length, name_length;
} EverestAbbreviationLimits;

constexpr EverestAbbreviationLimits EVEREST_CROWDED_LIMITS = {23, 9, 36};

typedef struct EverestAbbreviations EverestAbbreviations;

/* Shortens the long words of `names`, each in the same way everywhere, and truncates the names that
 * are still too long. Borrows `names`. */
EverestAbbreviations *everest_abbreviations_new(const EverestInterner *names,
                                                EverestAbbreviationLimits limits);
void everest_abbreviations_free(EverestAbbreviations *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(EverestAbbreviations, everest_abbreviations_free)

/* Returns the abbreviation of the name with id `name`, and records it for the legend. */
const char *everest_abbreviations_use(EverestAbbreviations *self, guint32 name);
/* Returns the sorted lines "short = long" that explain the abbreviations used so far. */
GPtrArray *everest_abbreviations_list_legend(const EverestAbbreviations *self);
