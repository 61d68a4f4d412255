/* Mermaid state diagrams in the fenced code blocks of a Markdown file. */
#pragma once

#include <glib.h>

bool everest_markdown_has_state_diagram(const char *text);
/* The state diagram that the selector of `path` chooses (see everest_path_find_selector()), or the
 * only one. `first_line` receives the line of `text` on which it begins. */
char *everest_markdown_extract_diagram(const char *path, const char *text, guint64 *first_line,
                                       GError **error);
