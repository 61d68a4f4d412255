/* Files with one JSON object on each line. */
#pragma once

#include <json-glib/json-glib.h>

/* Borrowed from `parser`. Null unless `line` is one object of at most `max_depth` levels. */
JsonObject *everest_json_parse_line(JsonParser *parser, const char *line, int max_depth);
/* Null unless the member `name` is an array of strings. */
GPtrArray *everest_json_get_strings(JsonObject *object, const char *name);
/* `text` as a JSON string. */
char *everest_json_quote_string(const char *text);
