/* Regular expressions in GRegex's syntax whose matching is bounded in time. They use PCRE2 itself,
 * since GRegex has no limits and allocates for every match. */
#pragma once

#include <glib.h>

constexpr gint64 EVEREST_MATCH_TIMEOUT_US = G_TIME_SPAN_SECOND;

typedef struct EverestPattern EverestPattern;       /* immutable */
typedef struct EverestMatchState EverestMatchState; /* for one thread */

typedef enum {
  EVEREST_PATTERN_MISMATCH,
  EVEREST_PATTERN_MATCH,
  EVEREST_PATTERN_LIMIT,
} EverestPatternResult;

/* On failure sets `message`, which the caller frees, and the byte `offset` in `expression`. */
EverestPattern *everest_pattern_new(const char *expression, char **message, gsize *offset);
void everest_pattern_free(EverestPattern *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(EverestPattern, everest_pattern_free)
/* Returns 0 if no group, or more than one, has this name. */
guint everest_pattern_find_group(const EverestPattern *self, const char *name);
guint everest_pattern_count_groups(const EverestPattern *self);

/* For patterns of up to `group_count` groups. */
EverestMatchState *everest_match_state_new(guint group_count);
void everest_match_state_free(EverestMatchState *self);

EverestPatternResult everest_pattern_match(const EverestPattern *self, EverestMatchState *state,
                                           const char *subject, gsize length);
/* Of the latest match: returns the length of `group`, 0 if it is unset, and sets its `offset`. */
gsize everest_match_state_get_group(const EverestMatchState *self, guint group, gsize *offset);
