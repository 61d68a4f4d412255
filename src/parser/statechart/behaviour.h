/* The text on a transition or in a state: `event [guard] / action, action`, or TnT's
 * `_conn?event ^_conn!event`. */
#pragma once

#include "base/error.h"
#include "base/string-list.h"

typedef struct {
  GPtrArray *triggers; /* "?event": any one of them starts it */
  char *guard;         /* or NULL */
  GPtrArray *steps;    /* "!action", a further "?event", or "=" and an assignment */
  bool is_ambiguous;   /* the text has another likely reading */
} EverestBehaviour;

void everest_behaviour_clear(EverestBehaviour *self);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(EverestBehaviour, everest_behaviour_clear)

/* `text` has no markup. On a `branch` of a choice, where no event can be, bare words are the guard.
 */
gboolean everest_behaviour_parse(const char *text, gboolean branch, EverestPlace place,
                                 EverestBehaviour *behaviour, GError **error);

static inline gboolean everest_chart_is_name_byte(char c)
{
  return g_ascii_isalnum(c) || c == '_' || c == '$' || (guchar)c >= 0x80;
}

static inline const char *everest_chart_skip_spaces(const char *text)
{
  return text + strspn(text, " \t");
}

/* What follows `word`, in any case, and the spaces after it; NULL unless `text` begins so. */
const char *everest_chart_after_word(const char *text, const char *word);
/* The ? or ! of `?event` or `_conn?event`, or NULL. */
const char *everest_chart_find_marker(const char *item);
/* Whether `text` has a comparison or a logical operator of C, outside brackets. */
bool everest_chart_is_condition(const char *text);
/* After the character at `at`, or after all of the brackets or quotes that it opens; NULL when
 * brackets stay open. */
const char *everest_chart_skip_token(const char *at);
