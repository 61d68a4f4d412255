/* Users' POSIX expressions, as CADP and TGV have them in .io files and test purposes. */
#pragma once

#include <glib.h>
#include <regex.h>

enum {
  /* In bytes, with its repeats written out: regcomp() does that, and cannot be stopped. */
  EVEREST_MAX_POSIX_REGEX_SIZE = 5000,
};

/* Whether it is past that size, as a basic expression or as an extended one. */
gboolean everest_posix_regex_is_too_large(const char *text);

/* `text` is not too large, and `flags` are regcomp()'s. For a wrong expression it gives NULL, and
 * the reason in `problem` unless that is NULL. As in CADP, ? and \? are a question mark. */
regex_t *everest_posix_regex_new(const char *text, int flags, char **problem);
void everest_posix_regex_free(regex_t *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(regex_t, everest_posix_regex_free)

/* Whether it matches all of `text`. */
gboolean everest_posix_regex_matches(const regex_t *self, const char *text);
