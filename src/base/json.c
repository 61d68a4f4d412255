#include "base/json.h"

#include "base/string-list.h"

#include <string.h>

gboolean everest_json_nests_within(const char *text, int limit)
{
  text += strspn(text, " \t\r\n");
  if (*text != '{' && *text != '[')
    return FALSE;
  int depth = 0;
  for (gboolean quoted = FALSE; *text && depth <= limit; text++) {
    if (quoted && text[0] == '\\' && text[1])
      text++;
    else if (*text == '"')
      quoted = !quoted;
    else if (!quoted && (*text == '\'' || *text == '/' || *text == '#'))
      return FALSE;
    else if (!quoted && (*text == '[' || *text == '{'))
      depth++;
    else if (!quoted && (*text == ']' || *text == '}') && --depth <= 0)
      return everest_string_is_blank(text + 1);
  }
  return depth <= limit;
}

char *everest_json_format(JsonNode *root, bool is_pretty)
{
  g_autofree char *text = json_to_string(root, is_pretty);
  GString *escaped = g_string_sized_new(strlen(text));
  for (const guchar *byte = (guchar *)text; *byte; byte++)
    if (g_ascii_iscntrl(*byte) && *byte != '\n')
      g_string_append_printf(escaped, "\\u%04x", *byte);
    else
      g_string_append_c(escaped, (char)*byte);
  return g_string_free(escaped, false);
}
