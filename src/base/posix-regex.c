#include "base/posix-regex.h"

#include "base/vec.h"

/* Of the "{n}", "{n,}" or "{n,m}" whose first number is at `at`. */
static guint64 copies_for_repeat(const char *at)
{
  char *end = NULL;
  guint64 least = g_ascii_strtoull(at, &end, 10);
  guint64 most = *end == ',' ? g_ascii_strtoull(end + 1, NULL, 10) : 0;
  guint64 copies = CLAMP(MAX(least, most), 1, EVEREST_MAX_POSIX_REGEX_SIZE + 1);
  return copies + (*end == ',' && !most);
}

/* The last byte of the "[…]" that opens at `at`. */
static const char *end_of_set(const char *at)
{
  at += 1 + (at[1] == '^');
  for (at += *at == ']'; *at && *at != ']'; at++) {
    if (at[0] != '[' || !at[1] || !strchr(":.=", at[1]))
      continue;
    const char *close = strstr(at + 2, (const char[]){at[1], ']', '\0'});
    at = close ? close + 1 : at;
  }
  return *at ? at : at - 1;
}

static gboolean is_too_large(const char *text, gboolean extended)
{
  g_auto(EverestKeys) groups = {0}; /* the size before each that is open */
  guint64 size = 0;
  guint64 last = 0; /* of what a repeat here would repeat */
  for (const char *at = text; *at && size <= EVEREST_MAX_POSIX_REGEX_SIZE; at++) {
    gboolean escaped = at[0] == '\\' && at[1];
    at += escaped;
    gboolean is_operator = escaped != extended;
    size++;
    if (is_operator && *at == '(') {
      everest_vec_push(&groups, size - 1);
    } else if (is_operator && *at == ')' && groups.len) {
      last = size - everest_vec_pop(&groups);
    } else if (is_operator && (*at == '{' || *at == '+')) {
      guint64 copies = *at == '+' ? 2 : copies_for_repeat(at + 1);
      size += last * (copies - 1);
      last *= copies;
      const char *close = *at == '{' ? strchr(at, '}') : NULL;
      at = close ? close : at;
    } else if ((is_operator && *at == '?') || (!escaped && *at == '*')) {
      last++;
    } else {
      const char *end = !escaped && *at == '[' ? end_of_set(at) : at;
      size += (guint64)(end - at);
      last = 1;
      at = end;
    }
  }
  return size > EVEREST_MAX_POSIX_REGEX_SIZE;
}

gboolean everest_posix_regex_is_too_large(const char *text)
{
  return is_too_large(text, FALSE) || is_too_large(text, TRUE);
}

/* glibc takes \? for an operator in a basic expression, and ? in an extended one. */
static char *quote_question_marks(const char *text)
{
  GString *quoted = g_string_new(nullptr);
  for (const char *at = text; *at; at++) {
    const char *last = *at == '[' ? end_of_set(at) : at + (*at == '\\' && at[1]);
    if (*last == '?' && *at != '[')
      g_string_append(quoted, "[?]");
    else
      g_string_append_len(quoted, at, last + 1 - at);
    at = last;
  }
  return g_string_free(quoted, FALSE);
}

regex_t *everest_posix_regex_new(const char *text, int flags, char **problem)
{
  g_autofree regex_t *self = g_new(regex_t, 1);
  g_autofree char *quoted = quote_question_marks(text);
  int code = regcomp(self, quoted, flags);
  if (!code)
    return g_steal_pointer(&self);
  char message[200];
  regerror(code, self, message, sizeof message);
  if (problem)
    *problem = g_strdup(message);
  return NULL;
}

void everest_posix_regex_free(regex_t *self)
{
  regfree(self);
  g_free(self);
}

gboolean everest_posix_regex_matches(const regex_t *self, const char *text)
{
  regmatch_t match;
  return regexec(self, text, 1, &match, 0) == 0 && match.rm_so == 0 && !text[match.rm_eo];
}
