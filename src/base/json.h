/* What JSON-GLib lacks. It recurses without a limit of its own, and overlooks what follows the
 * first value. So text is checked before it is parsed. */
#pragma once

#include <json-glib/json-glib.h>

/* FALSE too for text around the outermost brackets, and for the comments and single quotes that
 * JSON-GLib tolerates: they are no JSON, and could hide brackets. */
gboolean everest_json_nests_within(const char *text, int limit);

/* As json_to_string(), which leaves some control characters unescaped. */
char *everest_json_format(JsonNode *root, bool is_pretty);
