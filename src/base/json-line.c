#include "base/json-line.h"

#include "base/json.h"
#include "base/string-list.h"

JsonObject *everest_json_parse_line(JsonParser *parser, const char *line, int max_depth)
{
  if (*line != '{' || !everest_json_nests_within(line, max_depth) ||
      !json_parser_load_from_data(parser, line, -1, nullptr))
    return nullptr;
  JsonNode *root = json_parser_get_root(parser);
  return root && JSON_NODE_HOLDS_OBJECT(root) ? json_node_get_object(root) : nullptr;
}

GPtrArray *everest_json_get_strings(JsonObject *object, const char *name)
{
  JsonNode *member = json_object_get_member(object, name);
  if (!member || !JSON_NODE_HOLDS_ARRAY(member))
    return nullptr;
  JsonArray *array = json_node_get_array(member);
  g_autoptr(GPtrArray) strings = everest_strings_new();
  for (guint i = 0; i < json_array_get_length(array); i++) {
    JsonNode *item = json_array_get_element(array, i);
    if (json_node_get_value_type(item) != G_TYPE_STRING)
      return nullptr;
    g_ptr_array_add(strings, json_node_dup_string(item));
  }
  return g_steal_pointer(&strings);
}

char *everest_json_quote_string(const char *text)
{
  g_autoptr(JsonNode) node = json_node_init_string(json_node_alloc(), text);
  return everest_json_format(node, false);
}
