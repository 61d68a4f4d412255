#include "base/string-list.h"

#include "base/i18n.h"

constexpr int COMPARED_BYTES = 64;

GPtrArray *everest_strings_new(void)
{
  return g_ptr_array_new_null_terminated(0, g_free, TRUE);
}

void everest_strings_add(GPtrArray *strings, const char *format, ...)
{
  va_list arguments;
  va_start(arguments, format);
  g_ptr_array_add(strings, g_strdup_vprintf(format, arguments));
  va_end(arguments);
}

void everest_strings_extend(GPtrArray *strings, const GPtrArray *more)
{
  for (guint i = 0; more && i < more->len; i++)
    g_ptr_array_add(strings, g_strdup(more->pdata[i]));
}

GPtrArray *everest_strings_prefix(const GPtrArray *strings, guint count)
{
  GPtrArray *prefix = everest_strings_new();
  for (guint i = 0; i < count; i++)
    g_ptr_array_add(prefix, g_strdup(strings->pdata[i]));
  return prefix;
}

gboolean everest_strings_contain(const GPtrArray *strings, const char *text)
{
  return strings->len && g_strv_contains((const char *const *)strings->pdata, text);
}

static char *join_first(const GPtrArray *strings, guint count, const char *separator)
{
  GString *joined = g_string_new(NULL);
  for (guint i = 0; i < count; i++) {
    if (i > 0)
      g_string_append(joined, separator);
    g_string_append(joined, strings->pdata[i]);
  }
  return g_string_free(joined, FALSE);
}

char *everest_strings_join(const GPtrArray *strings, const char *separator)
{
  return join_first(strings, strings->len, separator);
}

char *everest_strings_summarise(const GPtrArray *strings, guint most)
{
  if (strings->len <= most)
    return everest_strings_join(strings, ", ");
  g_autofree char *first = join_first(strings, most, ", ");
  return g_strdup_printf(_("%s and %s more"), first, everest_count(strings->len - most).text);
}

/* Swapping two neighbours is one edit, and case is ignored. */
static guint edit_distance(const char *a, const char *b)
{
  gsize height = strnlen(a, COMPARED_BYTES);
  gsize width = strnlen(b, COMPARED_BYTES);
  guint8 cost[COMPARED_BYTES + 1][COMPARED_BYTES + 1] = {{0}};
  for (gsize i = 0; i <= height; i++) {
    for (gsize j = 0; j <= width; j++) {
      guint least = (guint)(i + j);
      if (i > 0 && j > 0) {
        guint replaced =
            cost[i - 1][j - 1] + (g_ascii_tolower(a[i - 1]) != g_ascii_tolower(b[j - 1]));
        least = MIN(replaced, MIN(cost[i - 1][j], cost[i][j - 1]) + 1U);
      }
      if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1])
        least = MIN(least, cost[i - 2][j - 2] + 1U);
      cost[i][j] = (guint8)least;
    }
  }
  return cost[height][width];
}

const char *everest_strings_nearest(const GPtrArray *candidates, const char *text)
{
  const char *nearest = NULL;
  guint least = G_MAXUINT;
  for (guint i = 0; i < candidates->len; i++) {
    guint distance = 2 * edit_distance(text, candidates->pdata[i]);
    /* A part of a long name is less likely than one slip, and more than two. */
    if (strlen(text) > 2 && strstr(candidates->pdata[i], text))
      distance = MIN(distance, 3);
    if (distance < least) {
      least = distance;
      nearest = candidates->pdata[i];
    }
  }
  return nearest;
}

gboolean everest_string_is_blank(const char *text)
{
  return !text || !text[strspn(text, " \t\r\n")];
}
