#include "parser/dot/moore.h"

#include "parser/dot/records.h"
#include "parser/dot/text.h"

/* The text of the label of `node`, with a newline between its lines or table cells. */
static char *get_label_text(const EverestDotNode *node)
{
  if (!node->has_html_label)
    return everest_dot_unescape(node->label);
  return g_strdelimit(everest_dot_strip_markup(node->label),
                      EVEREST_DOT_CELL_END EVEREST_DOT_ROW_END, '\n');
}

EverestNodeOutputKind everest_dot_node_parse_output(const EverestDotNode *node, char **output)
{
  g_autofree char *label = get_label_text(node);
  char *text = g_strstrip(label);
  if (*text == '{' && g_str_has_suffix(text, "}") && strchr(text, '|')) {
    text[strlen(text) - 1] = '\0';
    text++;
  }
  char *bar = strchr(text, '|'), *slash = strstr(text, " /");
  bool is_record = bar && strstr(node->shape, "record");
  bool is_spaced = slash && (slash[2] == ' ' || !slash[2]);
  char *separator = is_spaced ? slash + 1 : strpbrk(text, "|/\n");
  if (is_record)
    separator = bar;
  *output = g_strstrip(g_strdup(separator ? separator + 1 : text));
  if (!separator)
    return EVEREST_NODE_OUTPUT_NONE;
  bool is_line_break = *separator == '\n';
  *separator = '\0';
  return is_record || is_spaced || (!is_line_break && g_str_equal(g_strstrip(text), node->name))
             ? EVEREST_NODE_OUTPUT_CERTAIN
             : EVEREST_NODE_OUTPUT_POSSIBLE;
}
