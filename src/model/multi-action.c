#include "model/multi-action.h"

#include "base/string-list.h"

/* The end of the action that begins at `at`, or nullptr if none does. */
static const char *skip_action(const char *at)
{
  if (!g_ascii_isalpha(*at) && *at != '_')
    return nullptr;
  while (g_ascii_isalnum(*at) || *at == '_' || *at == '\'')
    at++;
  for (gsize depth = 0; depth || *at == '('; at++) {
    if (!*at)
      return nullptr;
    depth += *at == '(';
    depth -= *at == ')';
  }
  return at;
}

static int compare_actions(const void *first, const void *second)
{
  return strcmp(*(char *const *)first, *(char *const *)second);
}

GPtrArray *everest_multi_action_split(const char *label)
{
  if (!strchr(label, '|'))
    return nullptr;
  g_autoptr(GPtrArray) actions = everest_strings_new();
  for (const char *at = label;; at++) {
    const char *action = at + strspn(at, " "), *end = skip_action(action);
    if (!end)
      return nullptr;
    g_ptr_array_add(actions, g_strndup(action, (gsize)(end - action)));
    at = end + strspn(end, " ");
    if (*at == '|')
      continue;
    g_ptr_array_sort(actions, compare_actions);
    return !*at && actions->len > 1 ? g_steal_pointer(&actions) : nullptr;
  }
}

char *everest_multi_action_normalise(const char *label)
{
  g_autoptr(GPtrArray) actions = everest_multi_action_split(label);
  return actions ? everest_strings_join(actions, "|") : g_strdup(label);
}
